//! Round shadows under actors, which darken a floor whatever lights it.

use super::Scratch;

use super::fast::Tile;
use super::sums::{UNEVEN, at_most_full};
use crate::math::Point;
use crate::pack::format::PATCH_PIXELS;
use crate::render::packed_light::{self, CHANNELS, ROUNDING, WHOLE};
use crate::render::plan::{Blob, Face, Outline, Plan};
use crate::render::shape::PIXEL;

impl Plan<'_> {
    #[inline(never)]
    pub(super) fn add_blobs(&self, face: &Face, tile: &Tile, scratch: &mut Scratch) {
        for blob in face.blobs.of(self.outlines) {
            let part = tile.within(&blob.hex);
            if !part.area().is_empty() {
                self.add_blob(blob, &part, scratch);
            }
        }
    }

    /// Darkens everything on the floor under a blob, the global light too.
    fn add_blob(&self, outline: &Outline, tile: &Tile, scratch: &mut Scratch) {
        let [edge] = outline.edges.of(self.edges) else { return };
        let blob: &Blob = bytemuck::cast_ref(edge);
        // In 256ths of its half-width; it is half as high as it is wide.
        let offset = |pixel: i32, axis: usize| {
            (((pixel * PIXEL + PIXEL / 2 - blob.centre[axis]) >> 2) * blob.per_width) >> (14 - axis)
        };
        for index in tile.strips() {
            for patch in tile.patches().filter(|&patch| scratch.cover.patches(index)[patch] != 0) {
                let shares: [u32; PATCH_PIXELS] = core::array::from_fn(|pixel| {
                    let at =
                        tile.corner(index, patch) + Point::new(pixel as i32 % 4, pixel as i32 / 4);
                    let (across, down) = (offset(at.x, 0), offset(at.y, 1));
                    // Flat in the middle, and easing out to nothing at the rim.
                    let depth =
                        ((65_536 - across * across - down * down).max(0) >> 11).min(26) as u32;
                    WHOLE - ((depth * u32::from(outline.opacity) + 16) >> 5)
                });
                if shares.iter().any(|&share| share != WHOLE) {
                    let (strip, clips) =
                        (&mut scratch.sums.strips[index], scratch.sums.clips_channels);
                    let base = strip.sums[patch] & CHANNELS;
                    let extras = strip.each_pixel(patch, &mut scratch.sums.details);
                    for (extra, share) in extras.iter_mut().zip(shares) {
                        let light = at_most_full(base.wrapping_add(*extra), clips);
                        *extra = packed_light::dimmed(light.wrapping_sub(ROUNDING), share);
                    }
                    strip.sums[patch] = ROUNDING | UNEVEN;
                }
            }
        }
    }
}
