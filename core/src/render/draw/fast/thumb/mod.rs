//! Inner loops in Thumb-1, which every Cortex-M runs. With eight working registers the compiler
//! spills in these loops, and they take about twice as long.
//!
//! Each takes a record of words, which it copies to the stack and names by `.set`.

use crate::pack::format::{GATHER, PATCH_PIXELS, WHOLE_LEVELS};
use crate::render::draw::light::Pass;
use crate::render::draw::mask::{Block, CELLS, FROM, Mask, Pen, Tile};
use crate::render::draw::shade::Cells;
use crate::render::draw::sums::{Details, Strip, Sums, UNEVEN};
use crate::render::frame::DISTANCE_BITS;
use crate::render::packed_light::{EACH, OVERFLOW};
use crate::render::plan::{Edge, Outline, OutlineKind};
use crate::render::shape::PackedHex;
use core::arch::naked_asm;
use core::mem::offset_of;
use core::ops::Range;

/// As [`Cells::shade`].
#[inline(always)]
pub(in crate::render::draw) fn shade(cells: &mut Cells<'_>) {
    let Cells { tile, cover, sums, texture, shades, thresholds, out, .. } = cells;
    let strips = tile.strips();
    let Some(strip) = sums.strips.get(strips.clone()).filter(|it| !it.is_empty()) else { return };
    let out = out.moved(strips.start, 0);
    let [first, second] = [thresholds[strips.start % 2], thresholds[1 - strips.start % 2]];
    // It is pushed in three parts, so the last is lowest on the stack.
    let job: [usize; 15] = [
        first[1].wrapping_neg() as usize,
        texture.shift * PATCH_PIXELS,
        texture.cells.len() * PATCH_PIXELS,
        shades.light_map.as_ptr() as usize,
        shades.stride,
        first[0].wrapping_sub(first[1]) as usize,
        second[1].wrapping_neg() as usize,
        texture.cells.as_ptr() as usize,
        texture.width * PATCH_PIXELS,
        strip.as_ptr() as usize,
        cover.0[strips.start..].as_mut_ptr() as usize,
        out.pixels.as_mut_ptr().wrapping_add(out.at) as usize,
        texture.row * PATCH_PIXELS,
        strip.len(),
        texture.column.wrapping_sub(tile.cells().start).wrapping_mul(PATCH_PIXELS),
    ];
    // SAFETY: it reads cells within each strip's extent and the one after, which is bare and in the
    // strip; texels as `TextureWalk` would; and rows that `Shades` vouches for. It writes only
    // covered pixels, which `Cells` keeps within the band, and leaves the cover as it was.
    unsafe { shade_strips(&job, out.stride, shades.tables[0].as_ptr(), shades.tables[1].as_ptr()) }
}

#[unsafe(naked)]
unsafe extern "C" fn shade_strips(
    job: &[usize; 15],
    stride: usize,
    even: *const u8,
    odd: *const u8,
) {
    naked_asm!(
        include_str!("shade.s"),
        CELLS = const CELLS,
        STRIP_SIZE = const size_of::<Strip>(),
        EXTENT = const offset_of!(Strip, extent),
        EXTRAS = const offset_of!(Strip, extras),
        BRIGHTER = const offset_of!(Strip, brighter),
        UNUSUAL = const OVERFLOW | UNEVEN,
        KEY = const !(7 * EACH),
        EACH = const EACH,
        WHOLE_LEVELS = const WHOLE_LEVELS,
        GATHER = const GATHER,
    )
}

/// As [`Pass::add`].
#[inline(always)]
pub(in crate::render::draw) fn add_lamp(pass: &mut Pass<'_>) {
    let Pass { tile, cover, dark, sums, table, start, by_cell, by_strip } = pass;
    let (strips, cells) = (tile.strips(), tile.cells());
    let Some(strip) = sums.strips.get_mut(strips.clone()).filter(|it| !it.is_empty()) else {
        return;
    };
    let job: [usize; 14] = [
        start.across as usize,
        strip.as_mut_ptr() as usize,
        start.down as usize,
        dark.0[strips.start..].as_ptr() as usize,
        by_strip[0] as usize,
        by_strip[1] as usize,
        strip.as_ptr_range().end.wrapping_sub(1) as usize,
        cells.start,
        cells.end,
        (cover.0.as_ptr() as usize).wrapping_sub(dark.0.as_ptr() as usize),
        (start.height_squared | u32::MAX << DISTANCE_BITS) as usize,
        *by_cell as usize,
        table.as_ptr_range().end as usize,
        &raw mut sums.details as usize,
    ];
    // SAFETY: it touches only cells within each strip's extent, which is at most `CELLS`, and
    // checks each index into the table.
    unsafe { light_strips(&job) }
}

extern "C" fn add_to_uneven(
    strip: &mut Strip,
    lit_and_cell: u32,
    light: u32,
    details: &mut Details,
) {
    strip.add_to_uneven((lit_and_cell >> 8) as usize, light, lit_and_cell as u8, details);
}

#[unsafe(naked)]
unsafe extern "C" fn light_strips(job: &[usize; 14]) {
    naked_asm!(
        include_str!("light.s"),
        CELLS = const CELLS,
        STRIP_SIZE = const size_of::<Strip>(),
        EXTENT = const offset_of!(Strip, extent),
        EXTRAS = const offset_of!(Strip, extras),
        BRIGHTER = const offset_of!(Strip, brighter),
        UNEVEN = const UNEVEN,
        add_to_uneven = sym add_to_uneven,
    )
}

/// As [`Sums::begin`].
#[inline(always)]
pub(in crate::render::draw) fn begin(
    sums: &mut Sums,
    tile: &Tile,
    cover: &Mask,
    global: u32,
) -> bool {
    let (strips, words) = (tile.strips(), tile.words());
    let Some(strip) = sums.strips.get_mut(strips.clone()) else { return false };
    let job = [4 * words.start, 4 * words.end, strips.end, strips.start, global as usize];
    // SAFETY: there is at least one strip and one word, and `Tile::words` ends within a strip.
    !strip.is_empty()
        && !words.is_empty()
        && unsafe {
            begin_strips(strip.as_mut_ptr(), cover.0[strips.start..].as_ptr().cast(), &job) != 0
        }
}

const _: () = assert!(offset_of!(Strip, index) == offset_of!(Strip, extent) + 2);

#[unsafe(naked)]
unsafe extern "C" fn begin_strips(strips: *mut Strip, cover: *const u8, job: &[usize; 5]) -> u32 {
    naked_asm!(
        include_str!("begin.s"),
        CELLS = const CELLS,
        STRIP_SIZE = const size_of::<Strip>(),
        EXTENT = const offset_of!(Strip, extent),
    )
}

/// As [`slice::fill`].
#[inline(always)]
pub(in crate::render::draw) fn fill(blocks: &mut [Block], word: u32) {
    if !blocks.is_empty() {
        // SAFETY: it writes that many blocks.
        unsafe { fill_blocks(blocks.as_mut_ptr(), blocks.len(), word) }
    }
}

#[unsafe(naked)]
unsafe extern "C" fn fill_blocks(blocks: *mut Block, count: usize, word: u32) {
    naked_asm!(include_str!("fill.s"))
}

/// In place of whether to set or clear: only find the spans.
const TRACE: usize = 2;

/// As [`Mask::draw_each`].
#[inline(always)]
pub(in crate::render::draw) fn draw_outlines(
    mask: &mut Mask,
    tile: &Tile,
    outlines: &[Outline],
    pen: &mut Pen<'_>,
    set: bool,
) -> bool {
    run_outlines(&raw mut *mask as usize, tile, outlines, pen, set.into()) as u32 != 0
}

/// As [`Tile::trace`].
#[inline(always)]
pub(in crate::render::draw) fn trace(
    tile: &Tile,
    outline: &Outline,
    pen: &mut Pen<'_>,
) -> Range<usize> {
    let rows = run_outlines(0, tile, core::slice::from_ref(outline), pen, TRACE);
    rows as u32 as usize..(rows >> 32) as usize
}

#[inline(always)]
fn run_outlines(mask: usize, tile: &Tile, all: &[Outline], pen: &mut Pen<'_>, set: usize) -> u64 {
    let Range { start, end } = all.as_ptr_range();
    let job = [pen.edges.as_ptr() as usize, pen.spans.as_mut_ptr() as usize, mask, set];
    // SAFETY: it writes only the spans and mask words of the strips that the tile's area touches,
    // and a tile lies within the masks. An outline's edges are among its plan's.
    unsafe { trace_outlines(start, end, tile, &job) }
}

const _: () = assert!(offset_of!(Tile, origin.y) == 4 && offset_of!(Tile, area.left) == 8);
const _: () = assert!(offset_of!(Tile, area.top) == 12 && offset_of!(Tile, area.right) == 16);

#[unsafe(naked)]
unsafe extern "C" fn trace_outlines(
    outlines: *const Outline,
    end: *const Outline,
    tile: *const Tile,
    job: &[usize; 4],
) -> u64 {
    naked_asm!(
        include_str!("outlines.s"),
        CELLS = const CELLS,
        FROM = sym FROM,
        OFFSET = const PackedHex::OFFSET,
        OUTLINE_SIZE = const size_of::<Outline>(),
        EDGES = const offset_of!(Outline, edges),
        EDGE_SIZE = const size_of::<Edge>(),
        KIND = const offset_of!(Outline, kind),
        PLAIN = const OutlineKind::Plain as u16,
        TRACE = const TRACE,
    )
}
