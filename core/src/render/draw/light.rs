//! Adds each light's light to a face, less its shadows.

use super::fast::Coverage;
use super::fast::Tile;
use super::mask::{Mask, ScanBuffers};
use super::sums::Sums;
use super::{Scratch, fast};
use crate::math::Point;
use crate::render::frame::{DISTANCE_BITS, IsoView, Slopes};
use crate::render::packed_light::WHOLE;
use crate::render::plan::{Face, FaceLight, Outline, OutlineKind, Plan};
use core::mem::replace;

/// The three parts of the distance from a light to one point on a face.
/// [`LightInstance`](crate::render::frame::LightInstance) explains them.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) across: i32,
    pub(super) down: i32,
    pub(super) height_squared: u32,
}

impl Sample {
    /// Samples at the middle of a pixel.
    #[inline(always)]
    pub(super) fn in_pixel(lit: &FaceLight, slopes: &Slopes, at: Point) -> Self {
        let across = lit.across.wrapping_add(slopes.across_by_column.wrapping_mul(at.x));
        Self {
            across: across.wrapping_add(slopes.across_by_row.wrapping_mul(at.y)),
            down: lit.down.wrapping_add(slopes.down_by_row.wrapping_mul(at.y)),
            height_squared: lit.height_squared,
        }
    }

    /// Samples at the middle of the patch with this top left pixel.
    #[inline(always)]
    pub(super) fn in_patch(lit: &FaceLight, slopes: &Slopes, corner: Point) -> Self {
        let first = Self::in_pixel(lit, slopes, corner);
        let across =
            first.across.wrapping_add((3 * slopes.across_by_column + slopes.across_by_row) >> 1);
        Self { across, down: first.down.wrapping_add(slopes.down_by_row >> 1), ..first }
    }

    #[inline(always)]
    pub(super) fn distance_squared(&self) -> u32 {
        square(self.across).wrapping_add(square(self.down).wrapping_add(self.height_squared))
    }

    /// The index into a light's falloff table, which is past the end if the point is out of reach.
    #[inline(always)]
    pub(super) fn step(&self) -> usize {
        step_of(self.distance_squared())
    }
}

#[inline(always)]
pub(super) fn step_of(distance_squared: u32) -> usize {
    (distance_squared >> (DISTANCE_BITS - 8)) as usize
}

#[inline(always)]
fn square(distance: i32) -> u32 {
    let coarse = distance >> (DISTANCE_BITS / 2);
    coarse.wrapping_mul(coarse) as u32
}

impl Plan<'_> {
    /// Sums the light on a face's covered patches. Returns false if too many needed details.
    #[inline(never)]
    pub(super) fn light_face(
        &self,
        view: &IsoView<'_>,
        face: &Face,
        tile: &Tile,
        scratch: &mut Scratch,
    ) -> bool {
        // This counts the lights that can still be added before a channel might overflow.
        let (mut headroom, mut has_saturated, mut next) = (3, false, face.first_light);
        while let Some(lit) = self.face_lights.get(usize::from(next)) {
            next = lit.next;
            if lit.hex.may_overlap(tile.area()) {
                if headroom == 0 {
                    scratch.sums.saturate(tile);
                    (headroom, has_saturated) = (3, true);
                }
                headroom -= u32::from(self.add_light(view, face, lit, tile, scratch));
                if !scratch.sums.is_complete() {
                    return false;
                }
            }
        }
        // Shading adds a patch's sum to its extras, which would be one light too many for a channel.
        if has_saturated && headroom == 0 {
            scratch.sums.saturate(tile);
        }
        if !face.blobs.is_empty() {
            self.add_blobs(face, tile, scratch);
        }
        scratch.sums.is_complete()
    }

    /// Draws one light's shadows and adds it to the sums. Returns false if it misses the tile.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn add_light(
        &self,
        view: &IsoView<'_>,
        face: &Face,
        lit: &FaceLight,
        tile: &Tile,
        scratch: &mut Scratch,
    ) -> bool {
        let tile = &tile.within(&lit.hex);
        if tile.area().is_empty() {
            return false;
        }
        if replace(&mut scratch.has_shadows, !lit.shadows.is_empty()) {
            scratch.dark.fill(0);
        }
        let scan = &mut ScanBuffers { edges: self.edges, spans: &mut scratch.spans };
        let shadows = lit.shadows.of(self.outlines);
        if lit.detailed != 0
            || (scratch.dark.draw(tile, shadows, scan)
                && self.draw_opaque_silhouettes(view, shadows, tile, &mut scratch.dark, scan))
        {
            self.add_light_in_detail(view, face, lit, tile, scratch);
        }
        if lit.detailed < FaceLight::ANYWHERE
            && let Some(table) = view.light_tables.get(usize::from(lit.table))
            && let Some(light) = view.lights.get(usize::from(lit.light))
        {
            let slopes = light.slopes(face.facing.into());
            let corner = Point::new(tile.origin().x, tile.area().top & !1);
            fast::add_light(&mut LightJob {
                tile,
                cover: &scratch.cover,
                dark: &scratch.dark,
                sums: &mut scratch.sums,
                table: &table.lights,
                start: Sample::in_patch(lit, slopes, corner),
                by_patch: 4 * slopes.across_by_column,
                by_strip: [2 * slopes.across_by_row, 2 * slopes.down_by_row],
            });
        }
        true
    }

    /// Draws the opaque silhouettes among the shadows. Returns whether any shadow near the tile is
    /// fading, and so has been left out.
    #[inline(never)]
    pub(super) fn draw_opaque_silhouettes(
        &self,
        view: &IsoView<'_>,
        shadows: &[Outline],
        tile: &Tile,
        mask: &mut Mask,
        scan: &mut ScanBuffers<'_>,
    ) -> bool {
        let mut fading = false;
        for shadow in shadows {
            if shadow.is(OutlineKind::Plain) || !shadow.hex.may_overlap(tile.area()) {
                continue;
            }
            if u32::from(shadow.opacity) == WHOLE {
                self.draw_shadow(view, shadow, tile, mask, scan);
            } else {
                fading = true;
            }
        }
        fading
    }

    #[inline(never)]
    pub(super) fn draw_shadow(
        &self,
        view: &IsoView<'_>,
        shadow: &Outline,
        tile: &Tile,
        mask: &mut Mask,
        scan: &mut ScanBuffers<'_>,
    ) -> Option<()> {
        if shadow.is(OutlineKind::Silhouette) {
            let (outline, card) = shadow.split_card(self.edges)?;
            let shape = view.geometry.tables().silhouettes.get(card.silhouette as usize)?;
            fast::draw_silhouette(mask, tile, (&outline, card), shape, scan);
        } else {
            mask.draw_as_plain(tile, shadow, scan);
        }
        Some(())
    }
}

/// One light on one face in one tile, to be sampled once in each patch.
pub(super) struct LightJob<'a> {
    pub(super) tile: &'a Tile,
    pub(super) cover: &'a Coverage,
    /// The pixels that the light does not reach.
    pub(super) dark: &'a Mask,
    pub(super) sums: &'a mut Sums,
    /// The light at each 256th of its squared reach.
    pub(super) table: &'a [u32; 256],
    /// The sample for patch 0 of the tile's first strip.
    pub(super) start: Sample,
    /// The change in `across` from one patch to the next, which is never negative.
    pub(super) by_patch: i32,
    /// The changes in `across` and `down` from one strip to the next.
    pub(super) by_strip: [i32; 2],
}

impl LightJob<'_> {
    /// This is the portable version of [`fast::add_light`].
    #[inline(never)]
    pub(super) fn add(&mut self) {
        let (mut start, within) = (self.start, self.tile.patches());
        for index in self.tile.strips() {
            let strip = &mut self.sums.strips[index];
            let (cover, dark) = (self.cover.patches(index), self.dark.patches(index));
            for patch in strip.extent().start.max(within.start)..strip.extent().end.min(within.end)
            {
                if dark[patch] == u8::MAX {
                    continue;
                }
                let across = start.across.wrapping_add(self.by_patch.wrapping_mul(patch as i32));
                let Some(&light) = self.table.get(Sample { across, ..start }.step()) else {
                    continue;
                };
                match dark[patch] {
                    0 => strip.sums[patch] += light,
                    dark => {
                        strip.add_partly(patch, light, [cover[patch], dark], &mut self.sums.details)
                    }
                }
            }
            start.across = start.across.wrapping_add(self.by_strip[0]);
            start.down = start.down.wrapping_add(self.by_strip[1]);
        }
    }
}
