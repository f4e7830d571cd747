//! The only `unsafe` in the crate: the inner loops, for CPUs where hand-written ones pay.
//!
//! Each function here has a safe twin that gives the same bytes, and the `no-fast-path` feature
//! uses the twins everywhere. Tests compare the two, and `docs/performance.md` has what each saves.

use crate::bench::Vectors;

use super::light::Pass;
use super::mask::{Block, Mask, Pen, Tile};
use super::pixels::Pixels;
use super::shade::Cells;
use super::sprite::Stamp;
use super::sums::Sums;
use crate::pack::format::{PATCH_PIXELS, Silhouette};
use crate::render::plan::{Card, Outline};
use core::ops::Range;

#[cfg(all(target_arch = "arm", target_os = "none", not(feature = "no-fast-path")))]
#[allow(unsafe_code)]
mod thumb;
#[cfg(all(
    any(target_feature = "sse2", target_feature = "neon"),
    any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little")),
    not(any(target_os = "none", feature = "no-fast-path"))
))]
#[allow(unsafe_code)]
mod vector;

/// Keeps a statement only in the builds that have `mod vector`.
macro_rules! with_vectors {
    ($statement:expr) => {
        #[cfg(all(
            any(target_feature = "sse2", target_feature = "neon"),
            any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little")),
            not(any(target_os = "none", feature = "no-fast-path"))
        ))]
        $statement;
    };
}

/// Runs a fast path if this build has one, and otherwise its twin. Some are for vectors alone.
macro_rules! choose {
    (vector::$fast:ident($($argument:expr),*), $twin:expr) => {{
        with_vectors!(if vector::chosen() != Vectors::None {
            return vector::$fast($($argument),*);
        });
        $twin
    }};
    ($fast:ident($($argument:expr),*), $twin:expr) => {{
        #[cfg(all(target_arch = "arm", target_os = "none", not(feature = "no-fast-path")))]
        if true {
            return thumb::$fast($($argument),*);
        }
        choose!(vector::$fast($($argument),*), $twin)
    }};
}

/// Has every thread draw with the best vectors that this CPU has, up to `most`, and gives them.
/// No pixel changes, so it is only for tests and benchmarks.
pub fn limit_vectors(most: Vectors) -> Vectors {
    with_vectors!(vector::limit(most));
    vectors().min(most)
}

/// The vectors in use, which are never more than the CPU has.
pub fn vectors() -> Vectors {
    with_vectors!(if true {
        return vector::chosen();
    });
    Vectors::None
}

#[inline(always)]
pub(super) fn fill(blocks: &mut [Block], word: u32) {
    choose!(fill(blocks, word), super::mask::fill_blocks(blocks, word))
}

#[inline(always)]
pub(super) fn shade(cells: &mut Cells<'_>) {
    choose!(shade(cells), cells.shade())
}

#[inline(always)]
pub(super) fn shade_details(cells: &mut Cells<'_>) {
    choose!(vector::shade_details(cells), cells.shade_details())
}

#[inline(always)]
pub(super) fn add_pixels(pixels: &Pixels<'_>, extras: &mut [u32; PATCH_PIXELS]) {
    choose!(vector::add_pixels(pixels, extras), pixels.add(extras))
}

#[inline(always)]
pub(super) fn shade_sprite(stamp: &mut Stamp<'_>) {
    choose!(vector::shade_sprite(stamp), stamp.shade())
}

#[inline(always)]
pub(super) fn draw_silhouette(
    mask: &mut Mask,
    tile: &Tile,
    shadow: (&Outline, &Card),
    shape: &Silhouette,
    pen: &mut Pen<'_>,
) {
    choose!(
        vector::draw_silhouette(mask, tile, shadow, shape, pen),
        mask.trace_silhouette(tile, shadow, shape, pen)
    )
}

#[inline(always)]
pub(super) fn add_lamp(pass: &mut Pass<'_>) {
    choose!(add_lamp(pass), pass.add())
}

#[inline(always)]
pub(super) fn begin(sums: &mut Sums, tile: &Tile, cover: &Mask, global: u32) -> bool {
    sums.details.len = 0;
    choose!(begin(sums, tile, cover, global), sums.begin(tile, cover, global))
}

#[inline(always)]
pub(super) fn draw_outlines(
    mask: &mut Mask,
    tile: &Tile,
    outlines: &[Outline],
    pen: &mut Pen<'_>,
    set: bool,
) -> bool {
    choose!(draw_outlines(mask, tile, outlines, pen, set), mask.draw_each(tile, outlines, pen, set))
}

#[inline(always)]
pub(super) fn trace(tile: &Tile, outline: &Outline, pen: &mut Pen<'_>) -> Range<usize> {
    choose!(trace(tile, outline, pen), tile.trace(outline, pen))
}
