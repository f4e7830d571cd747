//! Turns texels and light into palette indices.

use super::mask::{CELLS, Mask, STRIPS, Tile};
use super::sprite::Picture;
use super::sums::{EACH_PIXEL, Sums, UNEVEN};
use super::texture::{Texels, TextureWalk};
use super::{Scratch, Target, fast};
use crate::math::{Point, Rect};
use crate::pack::format::{LIGHT_MAP_LEN, PATCH_PIXELS, Texture, packed_light_map_index};
use crate::render::Band;
use crate::render::frame::IsoView;
use crate::render::packed_light::{EACH, NEAREST, OVERFLOW, saturated};
use crate::render::plan::{Face, Plan};
use crate::render::shape::shifted;

pub(super) type ShadeRow = [u8; 256];

/// What is taken from a sum on the two colours of a checkerboard, on even strips and on odd. The
/// two are half a level apart, which the Thumb loop relies on.
const DITHER: Thresholds = [[13 * EACH, 5 * EACH], [9 * EACH, EACH]];

type Thresholds = [[u32; 2]; 2];

/// A scene's shade tables. Opening the pack checked that each row the light map names has 256
/// bytes after its start in both tables.
#[derive(Clone, Copy)]
pub(super) struct Shades<'a> {
    pub(super) light_map: &'a [u8; LIGHT_MAP_LEN],
    pub(super) stride: usize,
    /// For the two colours of the checkerboard.
    pub(super) tables: [&'a [u8]; 2],
}

impl<'a> Shades<'a> {
    #[inline(always)]
    fn row(&self, dithered: u32, phase: usize) -> &'a ShadeRow {
        static BLACK: ShadeRow = [0; 256];
        let start = usize::from(self.light_map[packed_light_map_index(dithered)]) * self.stride;
        self.tables[phase].get(start..).and_then(<[u8]>::first_chunk).unwrap_or(&BLACK)
    }

    /// Shades a cell whose pixels each have some light besides a saturated `sum`.
    #[inline(never)]
    fn each_pixel(
        &self,
        texels: &Texels,
        sum: u32,
        extras: &[u32; PATCH_PIXELS],
        thresholds: &[u32; 2],
    ) -> Texels {
        let mut indices = *texels;
        for (phase, &threshold) in thresholds.iter().enumerate() {
            let table = self.tables[phase];
            // This is written out, for the same reason as `shaded`.
            macro_rules! shade { ($($pixel:expr),*) => {$(
                let mut light = sum.wrapping_add(extras[$pixel]);
                if light & OVERFLOW != 0 {
                    light = saturated_rarely(light);
                }
                let row = self.light_map[packed_light_map_index(light.wrapping_sub(threshold))];
                let place = usize::from(row) * self.stride + usize::from(indices[$pixel]);
                indices[$pixel] = table.get(place).copied().unwrap_or(0);
            )*}}
            shade!(phase, 2 + phase, 5 - phase, 7 - phase);
        }
        indices
    }

    #[inline(always)]
    fn rows(&self, sum: u32, thresholds: [u32; 2]) -> [&'a ShadeRow; 2] {
        [self.row(sum.wrapping_sub(thresholds[0]), 0), self.row(sum.wrapping_sub(thresholds[1]), 1)]
    }
}

#[cold]
#[inline(never)]
fn saturated_rarely(light: u32) -> u32 {
    saturated(light)
}

/// A cell's pixels, by the rows for the two colours of the checkerboard. It is written out, as a
/// loop is not unrolled when optimising for size.
#[inline(always)]
fn shaded(&[a, b, c, d, e, f, g, h]: &Texels, [even, odd]: [&ShadeRow; 2]) -> Texels {
    let (even, odd) = (|it: u8| even[usize::from(it)], |it: u8| odd[usize::from(it)]);
    [even(a), odd(b), even(c), odd(d), odd(e), even(f), odd(g), even(h)]
}

/// One face in one tile, ready to be shaded.
pub(super) struct Cells<'a> {
    pub(super) tile: &'a Tile,
    /// Set only within the tile's area, which lies within the band.
    pub(super) cover: &'a mut Mask,
    pub(super) sums: &'a Sums,
    /// At the tile's first strip and cell.
    pub(super) texture: TextureWalk<'a>,
    /// The texture's least and greatest.
    #[allow(dead_code, reason = "only the vector loops need it")]
    pub(super) colours: [u8; 2],
    /// The sum of a cell that no lamp reaches.
    #[allow(dead_code, reason = "only the vector loops need it")]
    pub(super) global: u32,
    pub(super) shades: &'a Shades<'a>,
    /// For even strips of the tile and for odd.
    pub(super) thresholds: &'a Thresholds,
    /// At the masks' first cell, which may be outside the band.
    pub(super) out: Cursor<'a>,
}

/// The place in a band of a cell's top left pixel. Cells at the band's sides stick out of it.
pub(super) struct Cursor<'a> {
    pub(super) pixels: &'a mut [u8],
    pub(super) at: usize,
    pub(super) stride: usize,
}

impl<'a> Cells<'a> {
    /// Shades every covered cell but those whose pixels each have their own light.
    /// This is the safe twin of [`fast::shade`].
    #[inline(never)]
    pub(super) fn shade(&mut self) {
        let (sums, shades) = (self.sums, self.shades);
        self.each_cell(|out, strip, cell, cover, texels, thresholds| {
            let strip = &sums.strips[strip];
            let sum = strip.sums[cell];
            if cover == u8::MAX && sum & (OVERFLOW | UNEVEN) == 0 {
                out.put_cell(texels, shades.rows(sum, thresholds));
            } else if sum & UNEVEN == 0 {
                out.put_some(cover, texels, shades.rows(saturated(sum), thresholds));
            } else if strip.brighter[cell] != EACH_PIXEL {
                let (dim, brighter) = (saturated(sum), strip.brighter[cell]);
                let bright = saturated(dim + strip.extras[cell]);
                out.put_some(cover & !brighter, texels, shades.rows(dim, thresholds));
                out.put_some(cover & brighter, texels, shades.rows(bright, thresholds));
            }
        });
    }

    /// Shades the cells that [`Cells::shade`] leaves. This is the safe twin of [`fast::shade_details`].
    #[inline(always)]
    pub(super) fn shade_details(&mut self) {
        self.each_detail(Shades::each_pixel);
    }

    /// `shade` is as [`Shades::each_pixel`].
    #[inline(always)]
    pub(super) fn each_detail(
        &mut self,
        shade: impl Fn(&Shades<'a>, &Texels, u32, &[u32; PATCH_PIXELS], &[u32; 2]) -> Texels,
    ) {
        let (details, shades) = (&self.sums.details, self.shades);
        for (&[strip, cell], extras) in details.places.iter().zip(&details.extras).take(details.len)
        {
            let (strip, cell) = (usize::from(strip) % STRIPS, usize::from(cell) % CELLS);
            let [texels] = self.texture.at(self.tile.corner(strip, cell)).run(1) else { continue };
            let (sum, thresholds) =
                (saturated(self.sums.strips[strip].sums[cell]), self.thresholds[strip % 2]);
            let indices = shade(shades, texels, sum, extras, &thresholds);
            self.out.moved(strip, cell).put(self.cover.cells(strip)[cell], indices);
        }
    }

    /// Visits each covered cell with its strip, its place in that, its cover, texels and thresholds.
    #[inline(always)]
    fn each_cell(&mut self, visit: impl Fn(&mut Cursor<'_>, usize, usize, u8, &Texels, [u32; 2])) {
        for strip in self.tile.strips() {
            let cells = self.sums.strips[strip].extent();
            let mut walk = self.texture.at(self.tile.corner(strip, cells.start));
            let (mut out, mut cell) = (self.out.moved(strip, cells.start), cells.start);
            let (cover, thresholds) = (self.cover.cells(strip), self.thresholds[strip % 2]);
            while let run @ [_, ..] = walk.run(cells.end.saturating_sub(cell)) {
                for texels in run {
                    if cover[cell % CELLS] != 0 {
                        visit(
                            &mut out,
                            strip,
                            cell % CELLS,
                            cover[cell % CELLS],
                            texels,
                            thresholds,
                        );
                    }
                    (cell, out.at) = (cell + 1, out.at.wrapping_add(4));
                }
            }
        }
    }
}

impl Cursor<'_> {
    #[inline(always)]
    pub(super) fn moved(&mut self, strips: usize, cells: usize) -> Cursor<'_> {
        let at = self.at.wrapping_add(2 * strips * self.stride + 4 * cells);
        Cursor { pixels: self.pixels, at, stride: self.stride }
    }

    #[inline(always)]
    fn put_cell(&mut self, texels: &Texels, rows: [&ShadeRow; 2]) {
        let [a, b, c, d, e, f, g, h] = shaded(texels, rows);
        let mut put = |start: usize, line: [u8; 4]| {
            if let Some(out) = self.pixels.get_mut(start..).and_then(<[u8]>::first_chunk_mut) {
                *out = line;
            }
        };
        put(self.at, [a, b, c, d]);
        put(self.at.wrapping_add(self.stride), [e, f, g, h]);
    }

    #[inline(never)]
    fn put_some(&mut self, which: u8, texels: &Texels, rows: [&ShadeRow; 2]) {
        self.put(which, shaded(texels, rows));
    }

    /// Writes the pixels of a cell that are in `which`.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn put(&mut self, which: u8, indices: Texels) {
        if which == u8::MAX
            && let Some((upper, lower)) =
                self.pixels.get_mut(self.at..).and_then(|it| it.split_at_mut_checked(self.stride))
            && let ([a, b, c, d, ..], [e, f, g, h, ..]) = (upper, lower)
        {
            [*a, *b, *c, *d, *e, *f, *g, *h] = indices;
            return;
        }
        for (pixel, index) in indices.into_iter().enumerate() {
            let place = self.at.wrapping_add(pixel / 4 * self.stride + pixel % 4);
            if which >> pixel & 1 != 0
                && let Some(out) = self.pixels.get_mut(place)
            {
                *out = index;
            }
        }
    }
}

/// Draws into a band.
pub(super) struct Shader<'a, 'b> {
    textures: &'a [Texture],
    bytes: &'a [u8],
    background: u8,
    global: &'a [u32; 3],
    band: &'a mut Band<'b>,
    /// From the screen to plan space.
    offset: Point,
    for_faces: Shades<'a>,
    for_sprites: Shades<'a>,
    /// For tiles that start on an even strip of the map, and on an odd one.
    thresholds: &'a [Thresholds; 2],
}

impl<'a, 'b> Shader<'a, 'b> {
    pub(super) fn new(
        plan: &Plan<'_>,
        view: &'a IsoView<'a>,
        band: &'a mut Band<'b>,
    ) -> Option<Self> {
        let shading = &view.geometry.scene.shading;
        let from = |start: u32| view.geometry.world.shade_bytes(start);
        let for_sprites = Shades {
            light_map: from(shading.light_map)?.first_chunk()?,
            stride: shading.stride.into(),
            tables: [from(shading.tables[0])?; 2],
        };
        let (mut for_faces, mut thresholds) = (for_sprites, &[[[NEAREST; 2]; 2]; 2]);
        if view.key.lighting.dither() {
            (for_faces.tables, thresholds) = (
                [from(shading.tables[1])?, from(shading.tables[2])?],
                &[DITHER, [DITHER[1], DITHER[0]]],
            );
        }
        Some(Self {
            textures: view.geometry.tables().textures,
            bytes: view.geometry.tables().bytes,
            background: shading.background,
            global: &view.global,
            band,
            offset: plan.offset(),
            for_faces,
            for_sprites,
            thresholds,
        })
    }
}

impl Shader<'_, '_> {
    #[inline(always)]
    fn cells<'c>(
        &'c mut self,
        face: &Face,
        tile: &'c Tile,
        scratch: &'c mut Scratch,
    ) -> Option<Cells<'c>> {
        let record = self.textures.get(usize::from(face.texture))?;
        let texture = TextureWalk::new(face, record, self.bytes, record.texels)?;
        let corner = tile.origin - self.offset;
        Some(Cells {
            tile,
            cover: &mut scratch.cover,
            sums: &scratch.sums,
            texture: texture.at(Point::new(tile.area.left, tile.area.top)),
            colours: record.colours,
            global: self.global[usize::from(face.facing).min(2)],
            shades: &self.for_faces,
            thresholds: &self.thresholds[(tile.origin.y >> 1) as usize % 2],
            out: Cursor {
                at: self.band.index(corner.x, corner.y),
                stride: self.band.stride,
                pixels: self.band.pixels,
            },
        })
    }

    #[inline(never)]
    fn details(&mut self, face: &Face, tile: &Tile, scratch: &mut Scratch) {
        if let Some(mut cells) = self.cells(face, tile, scratch) {
            fast::shade_details(&mut cells);
        }
    }
}

impl Target for Shader<'_, '_> {
    fn clear(&mut self, area: &Rect) {
        self.band.fill(&shifted(area, -self.offset), self.background);
    }

    fn face(&mut self, face: &Face, tile: &Tile, scratch: &mut Scratch) {
        if let Some(mut cells) = self.cells(face, tile, scratch) {
            fast::shade(&mut cells);
        }
        if scratch.sums.details.len > 0 {
            self.details(face, tile, scratch);
        }
    }

    fn sprite(&mut self, picture: &Picture<'_>, tint: u32, area: &Rect) {
        let row = self.for_sprites.row(tint.wrapping_sub(NEAREST), 0);
        let (band, offset) = (&mut *self.band, self.offset);
        let at = band.index(area.left - offset.x, area.top - offset.y);
        picture.shade(
            area,
            (row, self.for_sprites.stride),
            band.pixels.get_mut(at..).unwrap_or_default(),
            band.stride,
        );
    }
}

/// Shades as many texels as there is room for.
#[inline(always)]
pub(crate) fn shade_run(out: &mut [u8], texels: &[u8], row: &ShadeRow) {
    // One index counting down leaves a Cortex-M0 enough registers.
    let mut left = texels.len().min(out.len());
    while left != 0 {
        left -= 1;
        out[left] = row[usize::from(texels[left])];
    }
}
