//! Calls `fill.s`.

use crate::render::draw::mask::MaskStrip;
use core::arch::naked_asm;

/// The Thumb version of [`crate::render::draw::mask::fill_strips`].
#[inline(always)]
pub(in crate::render::draw) fn fill(strips: &mut [MaskStrip], word: u32) {
    const { assert!(size_of::<MaskStrip>() == 64) };
    if !strips.is_empty() {
        // SAFETY: it writes exactly that many strips, given at least one.
        unsafe { fill_strips(strips.as_mut_ptr(), strips.len(), word) }
    }
}

#[unsafe(naked)]
unsafe extern "C" fn fill_strips(strips: *mut MaskStrip, count: usize, word: u32) {
    naked_asm!(include_str!("fill.s"))
}
