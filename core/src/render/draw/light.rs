//! Adds each light's light to a face, less its shadows.

use super::bounds::peak_at;
use super::fast::Coverage;
use super::fast::Tile;
use super::mask::{Mask, ScanBuffers};
use super::sums::Sums;
use super::{Scratch, fast};
use crate::math::{Point, Rect};
use crate::render::frame::{DISTANCE_BITS, IsoView, Slopes};
use crate::render::packed_light::{NO_HEADROOM, WHOLE};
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
    pub(super) fn moved_across(self, by: i32) -> Self {
        Self { across: self.across.wrapping_add(by), ..self }
    }

    #[inline(always)]
    pub(super) fn distance_squared(&self) -> u32 {
        square(self.across).wrapping_add(square(self.down).wrapping_add(self.height_squared))
    }

    /// No more than the squared distance to any pixel in an area.
    #[inline(always)]
    pub(super) fn nearest(lit: &FaceLight, slopes: &Slopes, area: &Rect) -> u32 {
        // A patch is sampled in its middle, which may lie a row outside the area.
        let down = |y: i32| Self::in_pixel(lit, slopes, Point::new(0, y)).down;
        square(down(area.top - 1).max(0).min(down(area.bottom))).wrapping_add(lit.height_squared)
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
        // No pixel has more light than `total`, which stops counting once it has no headroom.
        let (mut total, mut bounds) = (view.global[usize::from(face.facing).min(2)], None);
        let mut next = face.first_light;
        while let Some(lit) = self.face_lights.get(usize::from(next)) {
            next = lit.next;
            if lit.hex.may_overlap(tile.area())
                && let Some(peak) = self.add_light(view, face, lit, tile, scratch)
            {
                if !scratch.sums.is_complete() {
                    return false;
                }
                if total & NO_HEADROOM == 0 {
                    total += peak;
                }
                if total & NO_HEADROOM != 0 {
                    self.keep_headroom(view, (face, next), tile, &mut bounds, &mut scratch.sums);
                }
            }
        }
        if !face.blobs.is_empty() {
            self.add_blobs(face, tile, scratch);
        }
        scratch.sums.is_complete()
    }

    /// Draws one light's shadows and adds it to the sums. Returns the most that it can have added to
    /// any pixel, or `None` if it misses the tile.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn add_light(
        &self,
        view: &IsoView<'_>,
        face: &Face,
        lit: &FaceLight,
        tile: &Tile,
        scratch: &mut Scratch,
    ) -> Option<u32> {
        let tile = &tile.within(&lit.hex);
        if tile.area().is_empty() {
            return None;
        }
        if replace(&mut scratch.has_shadows, !lit.shadows.is_empty()) {
            scratch.dark.fill(0);
        }
        let scan = &mut ScanBuffers { edges: self.edges, spans: &mut scratch.spans };
        let shadows = lit.shadows.of(self.outlines);
        let is_soft = lit.has(FaceLight::BY_SHADOWS);
        let reach = if is_soft { &tile.grown(view.key.softness()) } else { tile };
        let is_fading = scratch.dark.draw(reach, shadows, scan)
            && self.draw_opaque_silhouettes(view, shadows, reach, &mut scratch.dark, scan);
        let is_detailed = is_fading || lit.has(FaceLight::ON_RIM | FaceLight::ANYWHERE);
        if is_detailed {
            self.add_light_in_detail(view, face, lit, (tile, is_fading), scratch)?;
        }
        let lamp = view.lights.get(usize::from(lit.light))?;
        if lit.has(FaceLight::ANYWHERE) {
            return Some(peak_at(lamp, lit.height_squared));
        }
        let table = &view.light_tables.get(usize::from(lit.table))?.lights;
        let slopes = lamp.slopes(face.facing.into());
        let (dark, near) = match is_detailed {
            true => (&scratch.spare, None),
            false => (&scratch.dark, is_soft.then_some(&mut scratch.spare)),
        };
        let job = &mut LightJob {
            tile,
            cover: &scratch.cover,
            dark,
            sums: &mut scratch.sums,
            table,
            start: Sample::in_patch(lit, slopes, Point::new(tile.origin().x, tile.area().top & !1)),
            by_patch: 4 * slopes.across_by_column,
            by_strip: [2 * slopes.across_by_row, 2 * slopes.down_by_row],
            is_halved: lit.has(FaceLight::HALVED),
        };
        fast::add_shadowed_light(job, near);
        Some(table[step_of(lit.height_squared) % 256])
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

/// One light on one face in one tile, to be sampled once in each patch, or in each half of one.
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
    pub(super) is_halved: bool,
}

impl LightJob<'_> {
    /// The light on each half of a patch, from the sample for patch 0 of its strip.
    #[inline(always)]
    pub(super) fn halves_at(&self, start: &Sample, patch: usize) -> [u32; 2] {
        let middle = start.moved_across(self.by_patch.wrapping_mul(patch as i32));
        let at = |by: i32| self.table.get(middle.moved_across(by).step()).copied().unwrap_or(0);
        if self.is_halved { [at(-self.by_patch / 4), at(self.by_patch / 4)] } else { [at(0); 2] }
    }

    /// This is the portable version of [`fast::add_light`].
    #[inline(never)]
    pub(super) fn add(&mut self) {
        let mut start = self.start;
        for index in self.tile.strips() {
            match self.is_halved {
                true => self.add_by_halves(index, &start),
                false => self.add_by_patches(index, &start),
            }
            start.across = start.across.wrapping_add(self.by_strip[0]);
            start.down = start.down.wrapping_add(self.by_strip[1]);
        }
    }

    #[inline(always)]
    fn add_by_patches(&mut self, index: usize, start: &Sample) {
        let strip = &mut self.sums.strips[index];
        let (cover, dark) = (self.cover.patches(index), self.dark.patches(index));
        for patch in strip.extent_within(&self.tile.patches()) {
            if dark[patch] == u8::MAX {
                continue;
            }
            let middle = start.moved_across(self.by_patch.wrapping_mul(patch as i32));
            let Some(&light) = self.table.get(middle.step()) else { continue };
            match dark[patch] {
                0 => strip.sums[patch] += light,
                dark => {
                    strip.add_partly(patch, light, [cover[patch], dark], &mut self.sums.details)
                }
            }
        }
    }

    #[inline(never)]
    fn add_by_halves(&mut self, index: usize, start: &Sample) {
        let (cover, dark) = (self.cover.patches(index), self.dark.patches(index));
        for patch in self.sums.strips[index].extent_within(&self.tile.patches()) {
            if cover[patch] & !dark[patch] != 0 {
                let (halves, masks) = (self.halves_at(start, patch), [cover[patch], dark[patch]]);
                self.sums.strips[index].add_halves(patch, halves, masks, &mut self.sums.details);
            }
        }
    }
}
