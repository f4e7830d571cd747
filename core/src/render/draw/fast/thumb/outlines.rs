//! Calls `outlines.s`.

use crate::render::draw::fast::Tile;
use crate::render::draw::mask::{BITS_FROM, Mask, PATCHES, ScanBuffers};
use crate::render::plan::{Edge, Outline, OutlineKind};
use crate::render::shape::{Interval, PackedHex};
use core::arch::naked_asm;
use core::mem::offset_of;
use core::ops::Range;

/// What the kernel does with the spans that it finds.
#[repr(u32)]
enum Mode {
    Clear = 0,
    Set = 1,
    /// It leaves the first outline's spans for the caller, and touches no mask.
    Trace = 2,
}

#[repr(C)]
struct Arguments {
    edges: *const Edge,
    edge_count: usize,
    spans: *mut Interval,
    mask: *mut Mask,
    mode: Mode,
}

assert_consecutive!(Arguments: edges, edge_count, spans, mask, mode);
const _: () = assert!(offset_of!(Outline, hex) == 0 && size_of::<Edge>() == 12);
assert_consecutive!(Edge: x, slope, top);

/// The Thumb version of [`Mask::draw_each`].
#[inline(always)]
pub(in crate::render::draw) fn draw_outlines(
    mask: &mut Mask,
    tile: &Tile,
    outlines: &[Outline],
    scan: &mut ScanBuffers<'_>,
    set: bool,
) -> bool {
    let arguments = Arguments::new(scan, mask, if set { Mode::Set } else { Mode::Clear });
    let Range { start, end } = outlines.as_ptr_range();
    // SAFETY: every span is clipped to the tile's area, and edges only narrow it. `Tile` keeps that
    // area within the spans and the mask. The kernel checks each outline's range of edges.
    unsafe { trace_outlines(start, end, tile, &arguments) as u32 != 0 }
}

/// The Thumb version of [`Tile::trace`].
#[inline(always)]
pub(in crate::render::draw) fn trace(
    tile: &Tile,
    outline: &Outline,
    scan: &mut ScanBuffers<'_>,
) -> Range<usize> {
    let arguments = Arguments::new(scan, core::ptr::null_mut(), Mode::Trace);
    let Range { start, end } = core::slice::from_ref(outline).as_ptr_range();
    // SAFETY: the same holds as for `draw_outlines`, and in this mode the mask is not used.
    let rows = unsafe { trace_outlines(start, end, tile, &arguments) };
    rows as u32 as usize..(rows >> 32) as usize
}

impl Arguments {
    #[inline(always)]
    fn new(scan: &mut ScanBuffers<'_>, mask: *mut Mask, mode: Mode) -> Self {
        let (edges, edge_count) = (scan.edges.as_ptr(), scan.edges.len());
        Self { edges, edge_count, spans: scan.spans.as_mut_ptr(), mask, mode }
    }
}

#[unsafe(naked)]
unsafe extern "C" fn trace_outlines(
    outlines: *const Outline,
    end: *const Outline,
    tile: *const Tile,
    arguments: &Arguments,
) -> u64 {
    naked_asm!(
        include_str!("outlines.s"),
        PATCHES = const PATCHES,
        BITS_FROM = sym BITS_FROM,
        OFFSET = const PackedHex::OFFSET,
        OUTLINE_SIZE = const size_of::<Outline>(),
        EDGES = const offset_of!(Outline, edges),
        EDGE_SIZE = const size_of::<Edge>(),
        KIND = const offset_of!(Outline, kind),
        PLAIN = const OutlineKind::Plain as u16,
        TRACE = const Mode::Trace as u32,
        ALL_EDGES = const offset_of!(Arguments, edges),
        EDGE_COUNT = const offset_of!(Arguments, edge_count),
        SPANS = const offset_of!(Arguments, spans),
        MASK = const offset_of!(Arguments, mask),
        MODE = const offset_of!(Arguments, mode),
    )
}
