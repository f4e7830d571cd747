//! Keeps the sums from overflowing, however many lights are added.
//!
//! A pixel that has lost its headroom must be lowered straight after the light that took it. Any
//! later, and its colour would depend on which other lights the tile holds. Searching the sums for
//! such pixels is slow, so it is done only where a bound says that there may be one.

use super::fast::{self, Tile};
use super::mask::PATCHES;
use super::sums::Sums;
use crate::render::packed_light::NO_HEADROOM;
use core::ops::Range;

/// The patches across each column of a tile that has its own bound.
const COLUMN: usize = 8;

/// The most light that a pixel in each column can have. One that has [`NO_HEADROOM`] is not known.
pub(super) struct Bounds([u32; PATCHES / COLUMN]);

impl Bounds {
    #[inline(always)]
    pub(super) fn new(global: u32) -> Self {
        Self([global, global, global, global, global, global, global, global])
    }

    /// Counts a light that gives some patches at most `peak`. Says whether any may have lost its
    /// headroom.
    #[inline(always)]
    pub(super) fn add(&mut self, peak: u32, patches: Range<usize>) -> bool {
        let mut all = 0;
        for bound in self.0.get_mut(columns_of(&patches)).unwrap_or_default() {
            *bound += peak;
            all |= *bound;
        }
        all & NO_HEADROOM != 0
    }

    /// Lowers the pixels that have lost their headroom to the last light, which was added to `tile`.
    #[inline(never)]
    pub(super) fn make_headroom(&mut self, sums: &mut Sums, tile: &Tile) {
        let (mut start, mut end) = (PATCHES, 0);
        for column in columns_of(&tile.patches()) {
            if self.0[column] & NO_HEADROOM != 0 {
                self.0[column] = NO_HEADROOM;
                (start, end) = (start.min(COLUMN * column), COLUMN * (column + 1));
            }
        }
        fast::make_headroom(sums, tile, start..end);
    }
}

#[inline(always)]
fn columns_of(patches: &Range<usize>) -> Range<usize> {
    patches.start / COLUMN..patches.end.div_ceil(COLUMN).min(PATCHES / COLUMN)
}
