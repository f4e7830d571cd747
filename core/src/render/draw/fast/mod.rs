//! The only `unsafe` in the crate: the inner loops, for CPUs where hand-written ones pay.
//!
//! Each function here has a safe twin that gives the same bytes, and the `no-fast-path` feature
//! uses the twins everywhere. Tests compare the two, and `docs/performance.md` has what each saves.

use super::light::Pass;
use super::mask::{Mask, Spans, Tile};
use super::shade::Cells;
use super::sums::Sums;
use crate::render::plan::Edge;
use crate::render::shape::PackedHex;
use core::ops::Range;

#[cfg(all(target_arch = "arm", target_os = "none", not(feature = "no-fast-path")))]
#[allow(unsafe_code)]
mod thumb;

/// Runs a fast path if this build has one, and otherwise its twin.
macro_rules! choose {
    ($fast:ident($($argument:expr),*), $twin:expr) => {{
        #[cfg(all(target_arch = "arm", target_os = "none", not(feature = "no-fast-path")))]
        if true {
            return thumb::$fast($($argument),*);
        }
        $twin
    }};
}

#[inline(always)]
pub(super) fn shade(cells: &mut Cells<'_>) {
    choose!(shade(cells), cells.shade())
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
pub(super) fn apply(mask: &mut Mask, spans: &Spans, rows: Range<usize>, set: bool) {
    choose!(apply(mask, spans, rows, set), mask.apply(spans, rows, set))
}

#[inline(always)]
pub(super) fn trace(
    tile: &Tile,
    hex: &PackedHex,
    edges: &[Edge],
    spans: &mut Spans,
) -> Range<usize> {
    choose!(trace(tile, hex, edges, spans), tile.trace(hex, edges, spans))
}
