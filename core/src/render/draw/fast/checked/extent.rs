//! The range of a strip's patches that a face covers.

use crate::render::draw::mask::PATCHES;
use core::ops::Range;

/// From a strip's first covered patch to just past its last.
///
/// Invariant: `end` is less than [`PATCHES`], so the patch at `end` is itself within the strip.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Extent {
    start: u8,
    end: u8,
}

impl Extent {
    pub(crate) const EMPTY: Self = Self { start: 0, end: 0 };

    #[inline(always)]
    pub(crate) fn new(patches: Range<usize>) -> Self {
        Self { start: patches.start as u8, end: (patches.end % PATCHES) as u8 }
    }

    #[inline(always)]
    pub(crate) fn get(self) -> Range<usize> {
        // The remainder changes nothing, but spares the callers their bounds checks.
        usize::from(self.start)..usize::from(self.end) % PATCHES
    }
}
