//! Calls `light.s`, which `soft.s` continues.

use super::scaled::add_scaled_light;
use crate::render::draw::light::LightJob;
use crate::render::draw::mask::{Mask, MaskStrip, PATCHES, STRIPS};
use crate::render::draw::pixels::ScaledLight;
use crate::render::draw::soft::NEAR;
use crate::render::draw::sums::{Details, HALVED, RIGHT_HALF, Strip, UNEVEN, add_each};
use crate::render::frame::DISTANCE_BITS;
use core::arch::naked_asm;
use core::mem::offset_of;

#[repr(C)]
struct Arguments {
    // The kernel steps these four from strip to strip.
    across: i32,
    strip: *mut Strip,
    down: i32,
    /// The pixels to leave out. With soft shadows, the kernel first writes each strip of these.
    dark: *const MaskStrip,

    across_by_strip: i32,
    down_by_strip: i32,
    last_strip: *mut Strip,
    first_patch: usize,
    end_patch: usize,
    /// What to add to an address in the dark mask for the same patch of the cover.
    dark_to_cover: usize,
    /// The light's squared height less its squared reach, so that adding the rest of the squared
    /// distance carries when a patch is out of reach.
    height_less_reach: u32,
    across_by_patch: i32,
    /// The same, or half of it if each half of a patch is sampled.
    across_by_sample: i32,
    /// The end of the falloff table, which is indexed backward from there.
    table_end: *const u32,
    details: *mut Details,
    /// What to add to an address in the dark mask for the same patch of the soft shadows, or 0.
    dark_to_soft: usize,
}

assert_consecutive!(Arguments: across, strip, down, dark, across_by_strip, down_by_strip, last_strip);
const _: () = assert!(offset_of!(Arguments, across) == 0 && size_of::<Arguments>() == 16 * 4);
const _: () = assert!(offset_of!(ScaledLight, gains) == 8 && offset_of!(ScaledLight, lit) == 16);

/// The Thumb version of [`LightJob::add`], and with `near` of [`LightJob::add_softly`].
#[inline(always)]
pub(in crate::render::draw) fn add_shadowed_light(job: &mut LightJob<'_>, near: Option<&mut Mask>) {
    let LightJob { tile, cover, dark: shadows, sums, table, start, by_patch, by_strip, is_halved } =
        job;
    let to_half = if *is_halved { *by_patch >> 2 } else { 0 };
    let (rows, patches) = (tile.strips(), tile.patches());
    if rows.is_empty() || patches.is_empty() {
        return;
    }
    let dark: *const Mask = match near {
        None => *shadows,
        Some(near) if rows.start > 0 && rows.end < STRIPS && patches.start > 0 => &raw mut *near,
        Some(_) => return,
    };
    let strips = sums.strips.as_mut_ptr();
    let arguments = Arguments {
        across: start.across.wrapping_sub(to_half),
        strip: strips.wrapping_add(rows.start),
        down: start.down,
        dark: dark.cast::<MaskStrip>().wrapping_add(rows.start),
        across_by_strip: by_strip[0],
        down_by_strip: by_strip[1],
        last_strip: strips.wrapping_add(rows.end - 1),
        first_patch: patches.start,
        end_patch: patches.end,
        dark_to_cover: (cover.strips.as_ptr() as usize).wrapping_sub(dark as usize),
        height_less_reach: start.height_squared | u32::MAX << DISTANCE_BITS,
        across_by_patch: *by_patch,
        across_by_sample: *by_patch - 2 * to_half,
        table_end: table.as_ptr_range().end,
        details: &raw mut sums.details,
        dark_to_soft: (shadows.strips.as_ptr() as usize).wrapping_sub(dark as usize),
    };
    // SAFETY: it touches only the tile's strips, and in each only the patches within its `Extent`.
    // It reads the table only when the sum of squares has not carried, and then the top 8 bits of
    // `height_less_reach` put the index among the table's 256 entries. Soft shadows write only to
    // `near`. They read one strip and one word further each way, which the check above and a mask's
    // padding allow.
    unsafe { light_strips(&arguments) }
}

/// The kernel calls this for a patch that is uneven already. `patch_and_lit` is `patch << 8 | lit`.
extern "C" fn add_to_uneven(
    strip: &mut Strip,
    patch_and_lit: u32,
    light: u32,
    details: &mut Details,
) {
    strip.add_to_uneven((patch_and_lit >> 8) as usize, light, patch_and_lit as u8, details);
}

/// The kernel calls this for a patch whose halves have their own lights, and that needs details.
extern "C" fn add_halves_in_detail(
    strip: &mut Strip,
    patch_and_lit: u32,
    halves: &[u32; 2],
    details: &mut Details,
) {
    add_each(
        strip.each_pixel((patch_and_lit >> 8) as usize, details),
        *halves,
        patch_and_lit as u8,
    );
}

#[unsafe(naked)]
unsafe extern "C" fn light_strips(arguments: &Arguments) {
    naked_asm!(
        include_str!("light.s"),
        include_str!("soft.s"),
        PATCHES = const PATCHES,
        STRIP_SIZE = const size_of::<Strip>(),
        EXTENT = const offset_of!(Strip, extent),
        EXTRAS = const offset_of!(Strip, extras),
        EXTRA_PIXELS = const offset_of!(Strip, extra_pixels),
        UNEVEN = const UNEVEN,
        HALVED = const HALVED,
        RIGHT_HALF = const RIGHT_HALF,
        STRIP = const offset_of!(Arguments, strip),
        ACROSS_BY_STRIP = const offset_of!(Arguments, across_by_strip),
        FIRST_PATCH = const offset_of!(Arguments, first_patch),
        END_PATCH = const offset_of!(Arguments, end_patch),
        DARK_TO_COVER = const offset_of!(Arguments, dark_to_cover),
        HEIGHT_LESS_REACH = const offset_of!(Arguments, height_less_reach),
        ACROSS_BY_PATCH = const offset_of!(Arguments, across_by_patch),
        ACROSS_BY_SAMPLE = const offset_of!(Arguments, across_by_sample),
        TABLE_END = const offset_of!(Arguments, table_end),
        DETAILS = const offset_of!(Arguments, details),
        ACROSS = const offset_of!(Arguments, across),
        DARK = const offset_of!(Arguments, dark),
        DARK_TO_SOFT = const offset_of!(Arguments, dark_to_soft),
        NEAR = sym NEAR,
        add_scaled_light = sym add_scaled_light,
        add_to_uneven = sym add_to_uneven,
        add_halves_in_detail = sym add_halves_in_detail,
    )
}
