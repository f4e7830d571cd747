//! Inner loops in Thumb-1, which every Cortex-M runs. With eight working registers the compiler
//! spills in these loops, and they take about twice as long.
//!
//! Each takes a record of words, which it copies to the stack and names by `.set`.

use crate::pack::format::{CELL_PIXELS, GATHER, WHOLE_LEVELS};
use crate::render::draw::light::Pass;
use crate::render::draw::mask::{CELLS, FROM, Mask, Spans, Tile};
use crate::render::draw::shade::Cells;
use crate::render::draw::sums::{Details, Strip, Sums, UNEVEN};
use crate::render::level::{EACH, OVERFLOW};
use crate::render::plan::Edge;
use crate::render::shape::{Interval, PackedHex};
use core::arch::naked_asm;
use core::mem::offset_of;
use core::ops::Range;

/// As [`Cells::shade`].
#[inline(always)]
pub(in crate::render::draw) fn shade(cells: &mut Cells<'_>) {
    let Cells { tile, cover, sums, texture, shades, thresholds, out } = cells;
    let strips = tile.strips();
    let Some(strip) = sums.strips.get(strips.clone()).filter(|it| !it.is_empty()) else { return };
    let out = out.moved(strips.start, 0);
    let [first, second] = [thresholds[strips.start % 2], thresholds[1 - strips.start % 2]];
    let job: [usize; 17] = [
        strip.as_ptr() as usize,
        cover.0[strips.start..].as_ptr() as usize,
        out.pixels.as_mut_ptr().wrapping_add(out.at) as usize,
        out.stride,
        strip.len(),
        texture.cells.as_ptr() as usize,
        texture.row * CELL_PIXELS,
        texture.column.wrapping_sub(tile.cells().start).wrapping_mul(CELL_PIXELS),
        texture.width * CELL_PIXELS,
        texture.shift * CELL_PIXELS,
        texture.cells.len() * CELL_PIXELS,
        shades.light_map.as_ptr() as usize,
        shades.stride,
        shades.tables[0].as_ptr() as usize,
        shades.tables[1].as_ptr() as usize,
        first[0].wrapping_neg() as usize,
        second[0].wrapping_neg() as usize,
    ];
    // SAFETY: it reads cells within each strip's extent, which is at most `CELLS`; texels as
    // `TextureWalk` would; and rows that `Shades` vouches for. It writes only covered pixels, which
    // `Cells` keeps within the band.
    unsafe { shade_strips(&job, first[0].wrapping_sub(first[1])) }
}

#[unsafe(naked)]
unsafe extern "C" fn shade_strips(job: &[usize; 17], between_thresholds: u32) {
    naked_asm!(
        include_str!("shade.s"),
        CELLS = const CELLS,
        STRIP_SIZE = const size_of::<Strip>(),
        EXTENT = const offset_of!(Strip, extent),
        EXTRAS = const offset_of!(Strip, extras),
        BRIGHTER = const offset_of!(Strip, brighter),
        UNUSUAL = const OVERFLOW | UNEVEN,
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
        strip.as_mut_ptr() as usize,
        dark.0[strips.start..].as_ptr() as usize,
        (cover.0.as_ptr() as usize).wrapping_sub(dark.0.as_ptr() as usize),
        strip.len(),
        cells.start,
        cells.end,
        start.across as usize,
        by_strip[0] as usize,
        start.down as usize,
        by_strip[1] as usize,
        start.height_squared as usize,
        *by_cell as usize,
        table.as_ptr() as usize,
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

/// As [`Mask::apply`].
#[inline(always)]
pub(in crate::render::draw) fn apply(
    mask: &mut Mask,
    spans: &Spans,
    rows: Range<usize>,
    set: bool,
) {
    let Some(spans) = spans.get(rows.clone()).filter(|it| !it.is_empty()) else { return };
    let Range { start, end } = spans.as_ptr_range();
    let words = mask.0[rows.start / 2..].as_mut_ptr().cast();
    // SAFETY: there is a row of the mask for each span, and one that is not empty lies within it.
    unsafe { (if set { set_rows } else { clear_rows })(words, start, end, rows.start % 2) }
}

macro_rules! rows {
    ($name:ident, $instruction:literal) => {
        #[unsafe(naked)]
        unsafe extern "C" fn $name(words: *mut u32, spans: *const Interval, end: *const Interval, lower: usize) {
            naked_asm!(
                ".macro isolume_apply",
                $instruction,
                ".endm",
                include_str!("mask.s"),
                CELLS = const CELLS,
                FROM = sym FROM,
            )
        }
    };
}

rows!(set_rows, "orrs r6, r4");
rows!(clear_rows, "bics r6, r4");

/// As [`Tile::trace`].
#[inline(always)]
pub(in crate::render::draw) fn trace(
    tile: &Tile,
    hex: &PackedHex,
    edges: &[Edge],
    spans: &mut Spans,
) -> Range<usize> {
    let Range { start, end } = edges.as_ptr_range();
    // SAFETY: it writes only the spans of rows in the tile's area, which lies within the masks.
    let rows = unsafe { trace_rows(tile, hex, spans, &[start, end]) };
    rows as u32 as usize..(rows >> 32) as usize
}

#[unsafe(naked)]
unsafe extern "C" fn trace_rows(
    tile: *const Tile,
    hex: *const PackedHex,
    spans: *mut Spans,
    edges: &[*const Edge; 2],
) -> u64 {
    naked_asm!(
        include_str!("trace.s"),
        AREA = const offset_of!(Tile, area),
        ORIGIN_X = const offset_of!(Tile, origin.x),
        ORIGIN_Y = const offset_of!(Tile, origin.y),
        OFFSET = const PackedHex::OFFSET,
    )
}
