//! The only `unsafe` in the renderer: the inner loops, for CPUs where hand-written ones pay.
//!
//! Each function here has a portable version that gives the same bytes, and the `no-fast-path`
//! feature uses those everywhere. Tests compare the two, and `docs/performance.md` says what the
//! fast paths save. They can be audited without reading the rest of the renderer, as every
//! invariant that they rely on belongs to a type in [`checked`].

use super::light::LightJob;
use super::mask::{Mask, MaskStrip, ScanBuffers};
use super::pixels::{RimPatch, ScaledLight};
use super::shade::ShadeJob;
use super::sprite::SpriteJob;
use super::sums::{Details, Strip, Sums};
use crate::pack::format::{PATCH_PIXELS, Silhouette};
use crate::render::plan::{Card, Outline};
use core::ops::Range;

mod checked;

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

/// Runs a fast path if this build has one, and otherwise the portable version. A name that starts
/// with `vector::` or `thumb::` has no kernel of the other kind.
macro_rules! choose {
    (vector::$fast:ident($($argument:expr),*), $portable:expr) => {{
        with_vectors!(if vector::selected() != Vectors::None {
            return vector::$fast($($argument),*);
        });
        $portable
    }};
    (thumb::$fast:ident($($argument:expr),*), $portable:expr) => {{
        #[cfg(all(target_arch = "arm", target_os = "none", not(feature = "no-fast-path")))]
        if true {
            return thumb::$fast($($argument),*);
        }
        $portable
    }};
    ($fast:ident($($argument:expr),*), $portable:expr) => {
        choose!(thumb::$fast($($argument),*), choose!(vector::$fast($($argument),*), $portable))
    };
}

mod simd;

pub(super) use checked::{Coverage, Extent, ShadeRow, ShadeTables, Texels, TextureCursor, Tile};
pub use simd::{Vectors, limit_vectors, vectors};

#[inline(always)]
pub(super) fn fill(strips: &mut [MaskStrip], word: u32) {
    choose!(fill(strips, word), super::mask::fill_strips(strips, word))
}

#[inline(always)]
pub(super) fn shade(job: &mut ShadeJob<'_>) {
    choose!(shade(job), job.shade())
}

#[inline(always)]
pub(super) fn add_scaled(
    strip: &mut Strip,
    patch: usize,
    light: &ScaledLight,
    details: &mut Details,
) {
    choose!(add_scaled(strip, patch, light, details), light.add(strip, patch, details))
}

#[inline(always)]
pub(super) fn add_rim(rim: &RimPatch<'_>, extras: &mut [u32; PATCH_PIXELS]) {
    choose!(vector::add_rim(rim, extras), rim.add(extras))
}

#[inline(always)]
pub(super) fn make_headroom(sums: &mut Sums, tile: &Tile, columns: Range<usize>) {
    choose!(vector::make_headroom(sums, tile, columns), sums.make_headroom(tile, columns))
}

/// Adds a light. Its shadows are soft if it is given a mask to work in.
#[inline(always)]
pub(super) fn add_shadowed_light(job: &mut LightJob<'_>, near: Option<&mut Mask>) {
    choose!(
        thumb::add_shadowed_light(job, near),
        match near {
            Some(near) => job.add_softly(near),
            None => add_light(job),
        }
    )
}

#[inline(always)]
pub(super) fn shade_sprite(job: &mut SpriteJob<'_>) {
    choose!(vector::shade_sprite(job), job.shade())
}

#[inline(always)]
pub(super) fn draw_silhouette(
    mask: &mut Mask,
    tile: &Tile,
    shadow: (&Outline, &Card),
    shape: &Silhouette,
    scan: &mut ScanBuffers<'_>,
) {
    choose!(
        vector::draw_silhouette(mask, tile, shadow, shape, scan),
        mask.trace_silhouette(tile, shadow, shape, scan)
    )
}

#[inline(always)]
pub(super) fn add_light(job: &mut LightJob<'_>) {
    choose!(vector::add_light(job), job.add())
}

#[inline(always)]
pub(super) fn begin(sums: &mut Sums, tile: &Tile, cover: &Coverage, global: u32) -> bool {
    sums.details.len = 0;
    choose!(begin(sums, tile, cover, global), sums.begin(tile, cover, global))
}

#[inline(always)]
pub(super) fn draw_outlines(
    mask: &mut Mask,
    tile: &Tile,
    outlines: &[Outline],
    scan: &mut ScanBuffers<'_>,
    set: bool,
) -> bool {
    choose!(
        draw_outlines(mask, tile, outlines, scan, set),
        mask.draw_each(tile, outlines, scan, set)
    )
}

#[inline(always)]
pub(super) fn trace(tile: &Tile, outline: &Outline, scan: &mut ScanBuffers<'_>) -> Range<usize> {
    choose!(trace(tile, outline, scan), tile.trace(outline, scan))
}
