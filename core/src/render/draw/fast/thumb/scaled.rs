//! Calls `scaled.s`.

use crate::pack::format::PATCH_PIXELS;
use crate::render::draw::mask::PATCHES;
use crate::render::draw::pixels::ScaledLight;
use crate::render::draw::sums::{DETAILS, Details, EACH_PIXEL, Strip, UNEVEN};
use crate::render::packed_light::EACH;
use core::arch::naked_asm;
use core::mem::offset_of;

const _: () = assert!(offset_of!(Details, len) == 0 && offset_of!(Details, extras) == 4);
const _: () = assert!(offset_of!(ScaledLight, halves) == 0 && DETAILS.is_power_of_two());

/// The Thumb version of [`ScaledLight::add`].
#[inline(always)]
pub(in crate::render::draw) fn add_scaled(
    strip: &mut Strip,
    patch: usize,
    light: &ScaledLight,
    details: &mut Details,
) {
    // SAFETY: the patch is in the strip.
    unsafe { add_scaled_light(strip, patch % PATCHES, light, details) }
}

/// The kernel calls this for a patch that is uneven already.
extern "C" fn each_pixel<'d>(
    strip: &mut Strip,
    patch: usize,
    details: &'d mut Details,
) -> &'d mut [u32; PATCH_PIXELS] {
    strip.each_pixel(patch, details)
}

/// # Safety
/// `patch` must be less than [`PATCHES`]. The kernel masks its index into the details.
#[unsafe(naked)]
pub(super) unsafe extern "C" fn add_scaled_light(
    strip: &mut Strip,
    patch: usize,
    light: &ScaledLight,
    details: &mut Details,
) {
    naked_asm!(
        include_str!("scaled.s"),
        EXTRAS = const offset_of!(Strip, extras),
        EXTRA_PIXELS = const offset_of!(Strip, extra_pixels),
        UNEVEN = const UNEVEN,
        EACH_PIXEL = const EACH_PIXEL,
        EACH = const EACH,
        DETAIL_BITS = const DETAILS.ilog2(),
        GAINS = const offset_of!(ScaledLight, gains),
        LIT = const offset_of!(ScaledLight, lit),
        each_pixel = sym each_pixel,
    )
}
