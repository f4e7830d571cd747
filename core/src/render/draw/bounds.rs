//! Keeps the sums from overflowing, however many lights are added.
//!
//! A pixel that has lost its headroom must be lowered straight after the light that took it. Any
//! later, and its colour would depend on which other lights the tile holds. Searching the sums for
//! such pixels is slow, so it is done only where a bound says that there may be one.

use super::fast::{self, Tile};
use super::light::Sample;
use super::mask::PATCHES;
use super::sums::Sums;
use crate::render::frame::{IsoView, LightInstance};
use crate::render::packed_light::NO_HEADROOM;
use crate::render::plan::{Face, Plan};
use core::ops::Range;

/// The patches across each column of a tile that has its own bound.
const COLUMN: usize = 8;

/// What the lights on a face have added to a tile so far.
pub(super) struct Bounds {
    /// The most light that a pixel in each column can have. One with [`NO_HEADROOM`] is not known.
    peaks: [u32; PATCHES / COLUMN],
    /// The face's first light that has not been counted.
    next: u16,
}

impl Plan<'_> {
    /// Counts a face's lights up to `next`, and lowers the pixels that have lost their headroom to the
    /// last of those. It must be called after each light from the first that can have taken any.
    #[inline(never)]
    pub(super) fn keep_headroom(
        &self,
        view: &IsoView<'_>,
        (face, next): (&Face, u16),
        tile: &Tile,
        bounds: &mut Option<Bounds>,
        sums: &mut Sums,
    ) -> Option<()> {
        let bounds = bounds.get_or_insert_with(|| Bounds {
            peaks: [view.global[usize::from(face.facing).min(2)]; PATCHES / COLUMN],
            next: face.first_light,
        });
        while bounds.next != next {
            let lit = self.face_lights.get(usize::from(bounds.next))?;
            bounds.next = lit.next;
            if lit.hex.may_overlap(tile.area())
                && let part = &tile.within(&lit.hex)
                && !part.area().is_empty()
            {
                let lamp = view.lights.get(usize::from(lit.light))?;
                let nearest = Sample::nearest(lit, lamp.slopes(face.facing.into()), part.area());
                let patches = bounds.add(peak_at(lamp, nearest), part.patches());
                if !patches.is_empty() {
                    fast::make_headroom(sums, part, patches);
                }
            }
        }
        Some(())
    }
}

impl Bounds {
    /// Counts a light that gives some patches at most `peak`, and returns those that may have lost
    /// their headroom.
    #[inline(always)]
    fn add(&mut self, peak: u32, patches: Range<usize>) -> Range<usize> {
        let (mut start, mut end) = (PATCHES, 0);
        for column in columns_of(&patches) {
            self.peaks[column] += peak;
            if self.peaks[column] & NO_HEADROOM != 0 {
                self.peaks[column] = NO_HEADROOM;
                (start, end) = (start.min(COLUMN * column), COLUMN * (column + 1));
            }
        }
        start..end
    }
}

/// The most that a light gives from a squared distance on. Bumps may nearly double it.
#[inline(always)]
pub(super) fn peak_at(lamp: &LightInstance, distance_squared: u32) -> u32 {
    lamp.light_at(distance_squared) << lamp.bumps.min(1)
}

#[inline(always)]
fn columns_of(patches: &Range<usize>) -> Range<usize> {
    patches.start / COLUMN..patches.end.div_ceil(COLUMN).min(PATCHES / COLUMN)
}
