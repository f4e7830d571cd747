//! Turns texels and light into palette indices.

use super::mask::{CELLS, Mask, Tile};
use super::sprite::Picture;
use super::sums::{EACH_PIXEL, Sums, UNEVEN};
use super::{Scratch, Target};
use crate::math::{Point, Rect};
use crate::pack::format::{CELL_PIXELS, LIGHT_MAP_LEN, Texture, packed_light_map_index};
use crate::render::Band;
use crate::render::frame::{Figure, View};
use crate::render::level::{EACH, NEAREST, OVERFLOW, saturated};
use crate::render::plan::{Face, Plan};

type Texels = [u8; CELL_PIXELS];
type ShadeRow = [u8; 256];

/// What is taken from a sum on the two colours of a checkerboard, on even strips and on odd.
const DITHER: [[u32; 2]; 2] = [[13 * EACH, 5 * EACH], [9 * EACH, EACH]];

/// Steps through a texture, or its bump map, from cell to cell along a strip.
#[derive(Clone, Copy)]
pub(super) struct TextureWalk<'a> {
    cells: &'a [Texels],
    width: usize,
    /// In cells, as are `row` and `len`.
    shift: usize,
    len: usize,
    /// The plan-space cell that `column` and `row` are for.
    at: Point,
    column: usize,
    row: usize,
}

impl<'a> TextureWalk<'a> {
    pub(super) fn new(face: &Face, texture: &Texture, bytes: &'a [u8]) -> Self {
        let (width, corner) = (usize::from(texture.width), face.hex.get().rect());
        Self {
            cells: bytes.as_chunks().0,
            width,
            shift: usize::from(texture.shift) * width,
            len: usize::from(texture.height) * width,
            at: Point::new(corner.left >> 2, corner.top >> 1),
            column: face.texture_cell[0].into(),
            row: usize::from(face.texture_cell[1]) * width,
        }
    }

    /// Moves to the cell with this top left pixel, which is not above or left of where it is.
    #[inline(always)]
    pub(super) fn from(mut self, corner: Point) -> Self {
        let at = Point::new(corner.x >> 2, corner.y >> 1);
        self.column += (at.x - self.at.x).max(0) as usize;
        self.row += (at.y - self.at.y).max(0) as usize * self.width;
        while self.column >= self.width {
            (self.column, self.row) = (self.column - self.width, self.row + self.shift);
        }
        while self.row >= self.len {
            self.row -= self.len;
        }
        Self { at, ..self }
    }

    /// The cells from here to the texture's right side, at most `most` of them.
    #[inline(always)]
    fn run(&mut self, most: usize) -> &'a [Texels] {
        let count = most.min(self.width - self.column);
        let run = self
            .cells
            .get(self.row + self.column..)
            .and_then(|it| it.get(..count))
            .unwrap_or_default();
        self.column += count;
        if self.column == self.width {
            self.column = 0;
            self.row += self.shift;
            if self.row >= self.len {
                self.row -= self.len;
            }
        }
        run
    }
}

impl<'a> Iterator for TextureWalk<'a> {
    type Item = &'a Texels;
    fn next(&mut self) -> Option<Self::Item> {
        self.run(1).first()
    }
}

/// A scene's shade tables, set up for one strip's dither.
#[derive(Clone, Copy)]
struct Shades<'a> {
    light_map: &'a [u8; LIGHT_MAP_LEN],
    stride: usize,
    /// For the two colours of the checkerboard.
    tables: [&'a [u8]; 2],
    thresholds: [u32; 2],
}

impl<'a> Shades<'a> {
    #[inline(always)]
    fn row(&self, sum: u32, phase: usize) -> &'a ShadeRow {
        static BLACK: ShadeRow = [0; 256];
        let row = self.light_map[packed_light_map_index(sum.wrapping_sub(self.thresholds[phase]))];
        self.tables[phase]
            .get(usize::from(row) * self.stride..)
            .and_then(<[u8]>::first_chunk)
            .unwrap_or(&BLACK)
    }

    #[inline(always)]
    fn rows(&self, sum: u32) -> [&'a ShadeRow; 2] {
        [self.row(sum, 0), self.row(sum, 1)]
    }
}

/// Which colour of the checkerboard a pixel of a cell is on.
const fn phase(pixel: usize) -> usize {
    (pixel ^ pixel >> 2) & 1
}

/// Draws into a band.
pub(super) struct Shader<'a, 'b> {
    view: &'a View<'a>,
    band: &'a mut Band<'b>,
    /// From the screen to plan space, and from plan space to the map.
    offset: Point,
    origin: Point,
    /// For even strips and odd, then for sprites.
    shades: [Shades<'a>; 3],
}

impl<'a, 'b> Shader<'a, 'b> {
    pub(super) fn new(plan: &Plan<'_>, view: &'a View<'a>, band: &'a mut Band<'b>) -> Self {
        static NO_MAP: [u8; LIGHT_MAP_LEN] = [0; LIGHT_MAP_LEN];
        let shading = &view.scenery.scene.shading;
        let from =
            |start: u32| view.scenery.tables().bytes.get(start as usize..).unwrap_or_default();
        let plain = Shades {
            light_map: from(shading.light_map).first_chunk().unwrap_or(&NO_MAP),
            stride: shading.stride.into(),
            tables: [from(shading.tables[0]); 2],
            thresholds: [NEAREST; 2],
        };
        let tables = [from(shading.tables[1]), from(shading.tables[2])];
        let mut shades = [plain; 3];
        if view.setting.lighting.dither() {
            for (shades, thresholds) in shades.iter_mut().zip(DITHER) {
                (shades.tables, shades.thresholds) = (tables, thresholds);
            }
        }
        Self { view, band, offset: plan.offset(), origin: plan.origin, shades }
    }
}

impl Target for Shader<'_, '_> {
    fn clear(&mut self, area: &Rect) {
        self.band.fill(&area.moved(-self.offset), self.view.scenery.scene.shading.background);
    }

    fn face(&mut self, face: &Face, tile: &Tile, scratch: &Scratch, lit: bool) {
        let (all, piece) =
            (self.view.scenery.tables(), &self.view.scenery.grid.pieces[usize::from(face.piece)]);
        let Some(texture) = all.textures.get(usize::from(piece.texture)) else { return };
        let global = self.view.global[usize::from(piece.facing) % 3];
        let mut walk = TextureWalk::new(
            face,
            texture,
            all.bytes.get(texture.texels as usize..).unwrap_or_default(),
        );
        for index in tile.strips() {
            let cells = scratch.sums.strips[index].extent();
            walk = walk.from(tile.corner(index, tile.cells().start));
            if cells.is_empty() {
                continue;
            }
            let corner = tile.corner(index, cells.start);
            let mut out = Cursor {
                at: self.band.index(corner.x - self.offset.x, corner.y - self.offset.y),
                stride: self.band.stride,
                pixels: self.band.pixels,
            };
            let (shades, mut walk, mut cell) =
                (&self.shades[(corner.y >> 1) as usize % 2], walk.from(corner), cells.start);
            while let run @ [_, ..] = walk.run(cells.end - cell) {
                let cover = &scratch.cover.cells(index)[cell..];
                if lit {
                    shade_lit(&mut out, run, cover, (&scratch.sums, index, cell), shades);
                } else {
                    shade_evenly(&mut out, run, cover, shades.rows(global));
                }
                cell += run.len();
            }
        }
    }

    fn sprite(&mut self, figure: &Figure, tile: &Tile, cover: Option<&Mask>) {
        let Some(picture) = Picture::new(figure, self.view.scenery.tables(), self.origin) else {
            return;
        };
        let (row, band, offset) =
            (self.shades[2].row(figure.tint, 0), &mut *self.band, self.offset);
        picture.each_visible_run(tile, cover, &mut |at, texels| {
            let start = band.index(at.x - offset.x, at.y - offset.y);
            for (pixel, &texel) in
                band.pixels.get_mut(start..).unwrap_or_default().iter_mut().zip(texels)
            {
                *pixel = row[usize::from(texel)];
            }
        });
    }
}

/// The place in a band of a cell's top left pixel. Cells at the band's sides stick out of it.
struct Cursor<'a> {
    pixels: &'a mut [u8],
    at: usize,
    stride: usize,
}

impl Cursor<'_> {
    #[inline(always)]
    fn put_cell(&mut self, texels: &Texels, rows: [&ShadeRow; 2]) {
        for line in 0..2 {
            let start = self.at.wrapping_add(line * self.stride);
            if let Some(out) = self.pixels.get_mut(start..).and_then(<[u8]>::first_chunk_mut::<4>) {
                for (column, out) in out.iter_mut().enumerate() {
                    let pixel = 4 * line + column;
                    *out = rows[phase(pixel)][usize::from(texels[pixel])];
                }
            }
        }
    }

    #[inline(never)]
    fn put_some(&mut self, which: u8, texels: &Texels, rows: [&ShadeRow; 2]) {
        self.put_each(which, |pixel| rows[phase(pixel)][usize::from(texels[pixel])]);
    }

    #[inline(always)]
    fn put_each(&mut self, which: u8, index: impl Fn(usize) -> u8) {
        for pixel in 0..CELL_PIXELS {
            let place = self.at.wrapping_add(pixel / 4 * self.stride + pixel % 4);
            if which >> pixel & 1 != 0
                && let Some(out) = self.pixels.get_mut(place)
            {
                *out = index(pixel);
            }
        }
    }
}

#[inline(never)]
fn shade_evenly(out: &mut Cursor<'_>, run: &[Texels], cover: &[u8], rows: [&ShadeRow; 2]) {
    for (texels, &cover) in run.iter().zip(cover) {
        match cover {
            u8::MAX => out.put_cell(texels, rows),
            0 => {}
            _ => out.put_some(cover, texels, rows),
        }
        out.at = out.at.wrapping_add(4);
    }
}

#[inline(never)]
fn shade_lit(
    out: &mut Cursor<'_>,
    run: &[Texels],
    cover: &[u8],
    (sums, index, first): (&Sums, usize, usize),
    shades: &Shades<'_>,
) {
    let strip = &sums.strips[index];
    for (cell, (texels, &cover)) in (first..CELLS).zip(run.iter().zip(cover)) {
        let sum = strip.sums[cell];
        if cover == u8::MAX && sum & (OVERFLOW | UNEVEN) == 0 {
            out.put_cell(texels, shades.rows(sum));
        } else if cover == 0 {
        } else if sum & UNEVEN == 0 {
            out.put_some(cover, texels, shades.rows(saturated(sum)));
        } else if strip.brighter[cell] != EACH_PIXEL {
            out.put_some(cover & !strip.brighter[cell], texels, shades.rows(saturated(sum)));
            out.put_some(
                strip.brighter[cell],
                texels,
                shades.rows(saturated(saturated(sum) + strip.extras[cell])),
            );
        } else {
            out.put_each(cover, |pixel| {
                shades.row(sums.at(index, cell, pixel), phase(pixel))[usize::from(texels[pixel])]
            });
        }
        out.at = out.at.wrapping_add(4);
    }
}
