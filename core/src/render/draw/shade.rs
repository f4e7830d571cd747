//! Turns texels and light into palette indices.

use super::fast::{Coverage, ShadeRow, ShadeTables, Texels, TextureCursor, Tile};
use super::mask::PATCHES;
use super::sprite::SpriteImage;
use super::sums::{DETAILS, EACH_PIXEL, Sums, UNEVEN};
use super::{Scratch, Target, fast};
use crate::math::{Point, Rect};
use crate::pack::format::{PATCH_PIXELS, Texture};
use crate::render::Band;
use crate::render::frame::IsoView;
use crate::render::packed_light::{EACH, NEAREST, OVERFLOW, exposed};
use crate::render::plan::{Face, Plan};
use crate::render::shape::shifted;
use crate::world::WorldState;

/// The ordered dither: what is subtracted from a sum on each colour of a checkerboard, for even strips
/// and for odd. A strip's two thresholds are half a step of the shade table apart, which the Thumb
/// kernel relies on. Light past full is tone mapped after the smaller has been subtracted.
const DITHER: Thresholds = [[13 * EACH, 5 * EACH], [9 * EACH, EACH]];

type Thresholds = [[u32; 2]; 2];

impl<'a> ShadeTables<'a> {
    /// Shades a patch whose pixels each have their own extra light.
    #[inline(never)]
    fn each_pixel(
        &self,
        texels: &Texels,
        sum: u32,
        extras: &[u32; PATCH_PIXELS],
        thresholds: [u32; 2],
    ) -> Texels {
        let mut indices = *texels;
        for (pixel, (index, extra)) in indices.iter_mut().zip(extras).enumerate() {
            let phase = (pixel ^ pixel >> 2) & 1;
            let light = dithered(sum.wrapping_add(*extra), thresholds)[phase];
            *index = self.row(light, phase)[usize::from(*index)];
        }
        indices
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn rows(&self, sum: u32, thresholds: [u32; 2]) -> [&'a ShadeRow; 2] {
        let [even, odd] = dithered(sum, thresholds);
        [self.row(even, 0), self.row(odd, 1)]
    }
}

/// The light that picks the shade row for each colour of the checkerboard.
#[inline(always)]
pub(super) fn dithered(sum: u32, [larger, smaller]: [u32; 2]) -> [u32; 2] {
    let odd = exposed(sum, smaller);
    [odd.wrapping_sub(larger - smaller), odd]
}

/// Looks a patch's texels up in the rows for the two colours of the checkerboard. It is written out, as a
/// loop is not unrolled when optimising for size.
#[inline(always)]
fn shaded(&[a, b, c, d, e, f, g, h]: &Texels, [even, odd]: [&ShadeRow; 2]) -> Texels {
    let (even, odd) = (|it: u8| even[usize::from(it)], |it: u8| odd[usize::from(it)]);
    [even(a), odd(b), even(c), odd(d), odd(e), even(f), odd(g), even(h)]
}

/// One face in one tile, ready to be shaded.
pub(super) struct ShadeJob<'a> {
    pub(super) tile: &'a Tile,
    pub(super) cover: &'a mut Coverage,
    pub(super) sums: &'a Sums,
    /// The texture, at the top left patch of the tile's area.
    pub(super) texture: TextureCursor<'a>,
    /// The lowest and highest art colours that the texture uses.
    #[allow(dead_code, reason = "only the vector loops need it")]
    pub(super) colours: [u8; 2],
    /// The sum of a patch that only the global light reaches.
    #[allow(dead_code, reason = "only the vector loops need it")]
    pub(super) global: u32,
    pub(super) shades: &'a ShadeTables<'a>,
    /// The dither thresholds for the tile's even strips and for its odd ones.
    pub(super) thresholds: &'a Thresholds,
    /// The band, at the masks' first patch, which may lie outside it.
    pub(super) out: Destination<'a>,
}

/// A band, and the index in it of a patch's top left pixel. A patch at the band's side sticks out of
/// it, so the index may have wrapped, and only covered pixels may be written.
pub(super) struct Destination<'a> {
    pub(super) pixels: &'a mut [u8],
    pub(super) at: usize,
    pub(super) stride: usize,
}

impl<'a> ShadeJob<'a> {
    /// This is the portable version of [`fast::shade`].
    #[inline(never)]
    pub(super) fn shade(&mut self) {
        let (sums, shades) = (self.sums, self.shades);
        self.each_patch(|out, strip, patch, cover, texels, thresholds| {
            let strip = &sums.strips[strip];
            let sum = strip.sums[patch];
            if cover == u8::MAX && sum & (OVERFLOW | UNEVEN) == 0 {
                let row = |phase: usize| shades.row(sum.wrapping_sub(thresholds[phase]), phase);
                out.put_patch(texels, [row(0), row(1)]);
            } else if sum & UNEVEN == 0 {
                out.put_some(cover, texels, shades.rows(sum, thresholds));
            } else if strip.extra_pixels[patch] != EACH_PIXEL {
                let (other, pixels) =
                    (sum.wrapping_add(strip.extras[patch]), strip.extra_pixels[patch]);
                out.put_some(cover & !pixels, texels, shades.rows(sum, thresholds));
                out.put_some(cover & pixels, texels, shades.rows(other, thresholds));
            } else {
                let extras = &sums.details.extras[strip.extras[patch] as usize % DETAILS];
                out.put(cover, shades.each_pixel(texels, sum, extras, thresholds));
            }
        });
    }

    /// Visits each covered patch with its strip, its index in that, its cover, texels and thresholds.
    #[inline(always)]
    fn each_patch(
        &mut self,
        visit: impl Fn(&mut Destination<'_>, usize, usize, u8, &Texels, [u32; 2]),
    ) {
        for strip in self.tile.strips() {
            let patches = self.sums.strips[strip].extent();
            let mut cursor = self.texture.at(self.tile.corner(strip, patches.start));
            let (mut out, mut patch) = (self.out.moved(strip, patches.start), patches.start);
            let (cover, thresholds) = (self.cover.patches(strip), self.thresholds[strip % 2]);
            while let run @ [_, ..] = cursor.run(patches.end.saturating_sub(patch)) {
                for texels in run {
                    if cover[patch % PATCHES] != 0 {
                        visit(
                            &mut out,
                            strip,
                            patch % PATCHES,
                            cover[patch % PATCHES],
                            texels,
                            thresholds,
                        );
                    }
                    (patch, out.at) = (patch + 1, out.at.wrapping_add(4));
                }
            }
        }
    }
}

impl Destination<'_> {
    #[inline(always)]
    pub(super) fn moved(&mut self, strips: usize, patches: usize) -> Destination<'_> {
        let at = self.at.wrapping_add(2 * strips * self.stride + 4 * patches);
        Destination { pixels: self.pixels, at, stride: self.stride }
    }

    #[inline(always)]
    fn put_patch(&mut self, texels: &Texels, rows: [&ShadeRow; 2]) {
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

    /// Writes the pixels of a patch that are in `which`.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn put(&mut self, which: u8, indices: Texels) {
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
    world: &'a WorldState<'a>,
    background: u8,
    global: &'a [u32; 3],
    band: &'a mut Band<'b>,
    /// What to add to a point on the screen to have it in plan space.
    offset: Point,
    for_faces: ShadeTables<'a>,
    for_sprites: ShadeTables<'a>,
    /// The dither for tiles that start on an even strip of the map, and for those on an odd one.
    thresholds: &'a [Thresholds; 2],
}

impl<'a, 'b> Shader<'a, 'b> {
    pub(super) fn new(
        plan: &Plan<'_>,
        view: &'a IsoView<'a>,
        band: &'a mut Band<'b>,
    ) -> Option<Self> {
        let shading = &view.geometry.scene.shading;
        let for_sprites = ShadeTables::new(&view.geometry, false)?;
        let (for_faces, thresholds) = if view.key.lighting.dither() {
            (ShadeTables::new(&view.geometry, true)?, &[DITHER, [DITHER[1], DITHER[0]]])
        } else {
            (for_sprites, &[[[NEAREST; 2]; 2]; 2])
        };
        Some(Self {
            textures: view.geometry.tables().textures,
            world: view.geometry.world,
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
    fn job<'c>(
        &'c mut self,
        face: &Face,
        tile: &'c Tile,
        scratch: &'c mut Scratch,
    ) -> Option<ShadeJob<'c>> {
        let record = self.textures.get(usize::from(face.texture))?;
        let texture = TextureCursor::new(face, record, self.world.texels(face.texture, record), 0)?;
        let corner = tile.origin() - self.offset;
        Some(ShadeJob {
            tile,
            cover: &mut scratch.cover,
            sums: &scratch.sums,
            texture: texture.at(Point::new(tile.area().left, tile.area().top)),
            colours: record.colours,
            global: self.global[usize::from(face.facing).min(2)],
            shades: &self.for_faces,
            thresholds: &self.thresholds[(tile.origin().y >> 1) as usize % 2],
            out: Destination {
                at: self.band.index(corner.x, corner.y),
                stride: self.band.stride,
                pixels: self.band.pixels,
            },
        })
    }
}

impl Target for Shader<'_, '_> {
    fn clear(&mut self, area: &Rect) {
        self.band.fill(&shifted(area, -self.offset), self.background);
    }

    fn face(&mut self, face: &Face, tile: &Tile, scratch: &mut Scratch) {
        if let Some(mut job) = self.job(face, tile, scratch) {
            fast::shade(&mut job);
        }
    }

    fn sprite(&mut self, image: &SpriteImage<'_>, tint: u32, area: &Rect) {
        let (light, band, offset) = (exposed(tint, NEAREST), &mut *self.band, self.offset);
        let at = band.index(area.left - offset.x, area.top - offset.y);
        let mut remapped;
        let shades = match self.world.remap(image.index) {
            None => (self.for_sprites.row(light, 0), self.for_sprites.stride()),
            Some(remap) => {
                remapped = [0; 256];
                let colours = self.world.fill_row(remap, light, &mut remapped);
                (&remapped, colours.unwrap_or(0))
            }
        };
        image.shade(area, shades, band.pixels.get_mut(at..).unwrap_or_default(), band.stride);
    }
}

/// Shades a run of texels, or as many of them as fit in `out`.
#[inline(always)]
pub(crate) fn shade_run(out: &mut [u8], texels: &[u8], row: &ShadeRow) {
    // One index counting down leaves a Cortex-M0 enough registers.
    let mut left = texels.len().min(out.len());
    while left != 0 {
        left -= 1;
        out[left] = row[usize::from(texels[left])];
    }
}
