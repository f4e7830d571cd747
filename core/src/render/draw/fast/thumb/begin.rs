//! Calls `begin.s`.

use crate::render::draw::fast::{Coverage, Tile};
use crate::render::draw::mask::{MaskStrip, PATCHES};
use crate::render::draw::sums::{Strip, Sums};
use core::arch::naked_asm;
use core::mem::offset_of;

#[repr(C)]
struct Arguments {
    /// The bytes of each strip of the mask to search, which are whole words.
    first_patch: usize,
    end_patch: usize,
    end_strip: usize,
    first_strip: usize,
    global: u32,
}

assert_consecutive!(Arguments: first_patch, end_patch, end_strip, first_strip, global);
const _: () = assert!(offset_of!(Strip, sums) == 0);

/// The Thumb version of [`Sums::begin`].
#[inline(always)]
pub(in crate::render::draw) fn begin(
    sums: &mut Sums,
    tile: &Tile,
    cover: &Coverage,
    global: u32,
) -> bool {
    let (rows, words) = (tile.strips(), tile.words());
    if rows.is_empty() || words.is_empty() {
        return false;
    }
    let arguments = Arguments {
        first_patch: 4 * words.start,
        end_patch: 4 * words.end,
        end_strip: rows.end,
        first_strip: rows.start,
        global,
    };
    let strips = sums.strips.as_mut_ptr().wrapping_add(rows.start);
    let cover = cover.strips.as_ptr().wrapping_add(rows.start);
    // SAFETY: there is at least one strip and one word, and `Tile` keeps both within the masks and
    // the sums. A `Coverage` never has a strip's last patch set, so each `Extent` written is valid.
    unsafe { begin_strips(strips, cover, &arguments) != 0 }
}

#[unsafe(naked)]
unsafe extern "C" fn begin_strips(
    strips: *mut Strip,
    cover: *const MaskStrip,
    arguments: &Arguments,
) -> u32 {
    naked_asm!(
        include_str!("begin.s"),
        PATCHES = const PATCHES,
        STRIP_SIZE = const size_of::<Strip>(),
        EXTENT = const offset_of!(Strip, extent),
        FIRST_PATCH = const offset_of!(Arguments, first_patch),
        END_PATCH = const offset_of!(Arguments, end_patch),
        END_STRIP = const offset_of!(Arguments, end_strip),
    )
}
