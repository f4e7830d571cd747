//! Calls `light.s`.

use crate::render::draw::light::LightJob;
use crate::render::draw::mask::{MaskStrip, PATCHES};
use crate::render::draw::sums::{Details, Strip, UNEVEN};
use crate::render::frame::DISTANCE_BITS;
use core::arch::naked_asm;
use core::mem::offset_of;

#[repr(C)]
struct Arguments {
    // The kernel steps these four from strip to strip.
    across: i32,
    strip: *mut Strip,
    down: i32,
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
    /// The end of the falloff table, which is indexed backward from there.
    table_end: *const u32,
    details: *mut Details,
}

assert_consecutive!(Arguments: across, strip, down, dark, across_by_strip, down_by_strip, last_strip);
const _: () = assert!(offset_of!(Arguments, across) == 0 && size_of::<Arguments>() == 14 * 4);

/// The Thumb version of [`LightJob::add`].
#[inline(always)]
pub(in crate::render::draw) fn add_light(job: &mut LightJob<'_>) {
    let LightJob { tile, cover, dark, sums, table, start, by_patch, by_strip } = job;
    let (rows, patches) = (tile.strips(), tile.patches());
    if rows.is_empty() || patches.is_empty() {
        return;
    }
    let strips = sums.strips.as_mut_ptr();
    let arguments = Arguments {
        across: start.across,
        strip: strips.wrapping_add(rows.start),
        down: start.down,
        dark: dark.strips.as_ptr().wrapping_add(rows.start),
        across_by_strip: by_strip[0],
        down_by_strip: by_strip[1],
        last_strip: strips.wrapping_add(rows.end - 1),
        first_patch: patches.start,
        end_patch: patches.end,
        dark_to_cover: (cover.strips.as_ptr() as usize).wrapping_sub(dark.strips.as_ptr() as usize),
        height_less_reach: start.height_squared | u32::MAX << DISTANCE_BITS,
        across_by_patch: *by_patch,
        table_end: table.as_ptr_range().end,
        details: &raw mut sums.details,
    };
    // SAFETY: it touches only the tile's strips, and in each only the patches within its `Extent`.
    // It reads the table only when the sum of squares has not carried, and then the top 8 bits of
    // `height_less_reach` put the index among the table's 256 entries.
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

#[unsafe(naked)]
unsafe extern "C" fn light_strips(arguments: &Arguments) {
    naked_asm!(
        include_str!("light.s"),
        PATCHES = const PATCHES,
        STRIP_SIZE = const size_of::<Strip>(),
        EXTENT = const offset_of!(Strip, extent),
        EXTRAS = const offset_of!(Strip, extras),
        BRIGHTER = const offset_of!(Strip, brighter),
        UNEVEN = const UNEVEN,
        STRIP = const offset_of!(Arguments, strip),
        ACROSS_BY_STRIP = const offset_of!(Arguments, across_by_strip),
        FIRST_PATCH = const offset_of!(Arguments, first_patch),
        END_PATCH = const offset_of!(Arguments, end_patch),
        DARK_TO_COVER = const offset_of!(Arguments, dark_to_cover),
        HEIGHT_LESS_REACH = const offset_of!(Arguments, height_less_reach),
        ACROSS_BY_PATCH = const offset_of!(Arguments, across_by_patch),
        TABLE_END = const offset_of!(Arguments, table_end),
        DETAILS = const offset_of!(Arguments, details),
        add_to_uneven = sym add_to_uneven,
    )
}
