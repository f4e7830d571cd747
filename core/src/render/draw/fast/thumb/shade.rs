//! Calls `shade.s`.

use crate::pack::format::{GATHER, PATCH_PIXELS, WHOLE_LEVELS};
use crate::render::draw::fast::Texels;
use crate::render::draw::mask::PATCHES;
use crate::render::draw::shade::ShadeJob;
use crate::render::draw::sums::{DETAILS, Strip, UNEVEN};
use crate::render::packed_light::{EACH, OVERFLOW, tone_mapped};
use core::arch::naked_asm;
use core::mem::offset_of;

/// Positions and sizes in the texture are in bytes.
#[repr(C)]
struct Arguments {
    // The kernel steps these five from strip to strip. The first three are at the strip's patch 0.
    strip: *const Strip,
    cover: *mut u8,
    out: *mut u8,
    texture_row: usize,
    strips_left: usize,

    /// The texture's column at patch 0, which may have wrapped below zero.
    texture_column: usize,
    texels: *const Texels,
    texture_width: usize,
    texture_shift: usize,
    texture_len: usize,
    light_map: *const u8,
    shade_stride: usize,
    /// A strip's larger dither threshold less its smaller.
    threshold_gap: u32,
    /// The smaller threshold, negated, of the next strip and of the first.
    next_threshold: u32,
    threshold: u32,
    details: *const [u32; PATCH_PIXELS],
}

assert_consecutive!(Arguments: strip, cover, out, texture_row, strips_left);
const _: () = assert!(offset_of!(Arguments, strip) == 0 && size_of::<Arguments>() == 16 * 4);
const _: () = assert!(DETAILS.is_power_of_two());

/// The Thumb version of [`ShadeJob::shade`].
#[inline(always)]
pub(in crate::render::draw) fn shade(job: &mut ShadeJob<'_>) {
    let rows = job.tile.strips();
    if rows.is_empty() || !is_cover_in_band(job) {
        return;
    }
    let ShadeJob { tile, cover, sums, texture, shades, thresholds, out, .. } = job;
    let out = out.moved(rows.start, 0);
    let (first, second) = (thresholds[rows.start % 2], thresholds[1 - rows.start % 2]);
    let arguments = Arguments {
        strip: sums.strips.as_ptr().wrapping_add(rows.start),
        cover: cover.as_mut_ptr().wrapping_add(rows.start * PATCHES),
        out: out.pixels.as_mut_ptr().wrapping_add(out.at),
        texture_row: texture.row() * PATCH_PIXELS,
        strips_left: rows.end - rows.start,
        texture_column: texture
            .column()
            .wrapping_sub(tile.patches().start)
            .wrapping_mul(PATCH_PIXELS),
        texels: texture.patches().as_ptr(),
        texture_width: texture.width() * PATCH_PIXELS,
        texture_shift: texture.shift() * PATCH_PIXELS,
        texture_len: texture.patches().len() * PATCH_PIXELS,
        light_map: shades.light_map().as_ptr(),
        shade_stride: shades.stride(),
        threshold_gap: first[0].wrapping_sub(first[1]),
        next_threshold: second[1].wrapping_neg(),
        threshold: first[1].wrapping_neg(),
        details: sums.details.extras.as_ptr(),
    };
    // SAFETY: in each of the tile's strips it reads the patches of the `Extent`, and clears the cover
    // of the one after, which ends the loop. It steps through the texture as `TextureCursor` does,
    // and reads only rows that `ShadeTables` vouches for. It writes only covered pixels, which were
    // checked above, and sets no bit of the cover that was clear. It masks each index into the details.
    unsafe {
        shade_strips(&arguments, out.stride, shades.table(0).as_ptr(), shades.table(1).as_ptr())
    }
}

/// Whether every pixel that the job's cover can hold lies in its destination.
#[inline(always)]
fn is_cover_in_band(job: &ShadeJob<'_>) -> bool {
    let (tile, out) = (job.cover.tile(), &job.out);
    let (origin, area) = (tile.origin(), tile.area());
    // A tile is small, so with this limit the offsets within one cannot overflow.
    if area.is_empty() || out.stride >> 24 != 0 {
        return false;
    }
    let offset = |x: i32, y: i32| (y - origin.y) as usize * out.stride + (x - origin.x) as usize;
    let first = out.at.wrapping_add(offset(area.left, area.top));
    let last = out.at.wrapping_add(offset(area.right - 1, area.bottom - 1));
    first <= last && last < out.pixels.len()
}

extern "C" fn tone_map(key: u32) -> u32 {
    tone_mapped(key)
}

#[unsafe(naked)]
unsafe extern "C" fn shade_strips(
    arguments: &Arguments,
    stride: usize,
    even_table: *const u8,
    odd_table: *const u8,
) {
    naked_asm!(
        include_str!("shade.s"),
        PATCHES = const PATCHES,
        STRIP_SIZE = const size_of::<Strip>(),
        EXTENT = const offset_of!(Strip, extent),
        EXTRAS = const offset_of!(Strip, extras),
        EXTRA_PIXELS = const offset_of!(Strip, extra_pixels),
        UNUSUAL = const OVERFLOW | UNEVEN,
        KEY = const !(7 * EACH),
        OVERFLOW = const OVERFLOW,
        DETAIL_BITS = const DETAILS.ilog2(),
        WHOLE_LEVELS = const WHOLE_LEVELS,
        GATHER = const GATHER,
        STRIP = const offset_of!(Arguments, strip),
        COVER = const offset_of!(Arguments, cover),
        TEXTURE_COLUMN = const offset_of!(Arguments, texture_column),
        TEXELS = const offset_of!(Arguments, texels),
        TEXTURE_WIDTH = const offset_of!(Arguments, texture_width),
        TEXTURE_SHIFT = const offset_of!(Arguments, texture_shift),
        TEXTURE_LEN = const offset_of!(Arguments, texture_len),
        LIGHT_MAP = const offset_of!(Arguments, light_map),
        SHADE_STRIDE = const offset_of!(Arguments, shade_stride),
        THRESHOLD_GAP = const offset_of!(Arguments, threshold_gap),
        NEXT_THRESHOLD = const offset_of!(Arguments, next_threshold),
        THRESHOLD = const offset_of!(Arguments, threshold),
        DETAILS = const offset_of!(Arguments, details),
        tone_map = sym tone_map,
    )
}
