//! Traces outlines on all of a tile's rows at once, and changes whole strips of a mask.

use super::Lanes;
use crate::render::draw::mask::{CELLS, Mask, STRIPS, Spans, Tile, WIDTH};
use crate::render::plan::Edge;
use crate::render::shape::{Interval, PackedHex};
use bytemuck::{cast, pod_read_unaligned};
use core::hint::black_box;
use core::mem::transmute;
use core::ops::Range;

/// The row of each word of [`Spans`], which holds starts and ends by turns.
const ROWS: [[i32; 8]; 4] = [
    [0, 0, 1, 1, 2, 2, 3, 3],
    [4, 4, 5, 5, 6, 6, 7, 7],
    [8, 8, 9, 9, 10, 10, 11, 11],
    [12, 12, 13, 13, 14, 14, 15, 15],
];

#[inline(always)]
fn splat<L: Lanes>(value: i32) -> L {
    L::splat(value as u32)
}

/// Ones in the words that are on these rows.
#[inline(always)]
fn among<L: Lanes>(row: L, start: i32, end: i32) -> L {
    splat::<L>(start).exceeds(row).and_not_from(splat::<L>(end).exceeds(row))
}

/// As [`Tile::trace`]. Ends are kept with their bits flipped, so that both a start and an end are
/// drawn in by taking the greater value.
#[inline(always)]
pub(super) fn trace<L: Lanes>(
    tile: &Tile,
    hex: &PackedHex,
    edges: &[Edge],
    spans: &mut Spans,
) -> Range<usize> {
    let (Tile { origin, area }, mut hex) = (*tile, hex.get());
    hex.x = hex.x.meet(Interval::new(area.left, area.right));
    hex.y = hex.y.meet(Interval::new(area.top, area.bottom));
    if hex.y.is_empty() {
        return 0..0;
    }
    let (hex, rows): (_, [L; 4]) = (hex.moved(-origin), cast(ROWS));
    let each = |it: Interval| cast::<_, L>([[it.start, it.end]; 4]);
    let (ends, mut sides) = (each(Interval::new(0, -1)), rows);
    for (side, row) in sides.iter_mut().zip(rows) {
        let (p, q) = (each(hex.p).add(row.add(row)), each(hex.q).sub(row.add(row)));
        *side = each(hex.x).xor(ends).greater(p.xor(ends)).greater(q.xor(ends));
    }
    for edge in edges {
        let top = i32::from(edge.top) - origin.y;
        let bottom = i32::from(edge.bottom & !Edge::ENDS) - origin.y;
        let own = ends.equals(splat(-i32::from(edge.bottom & Edge::ENDS != 0)));
        let first = edge.x.wrapping_sub(edge.slope.wrapping_mul(top)).wrapping_sub(origin.x << 16);
        let mut x = rows[0].times(splat(edge.slope)).add(splat(first));
        for (side, row) in sides.iter_mut().zip(rows) {
            let cut = side.greater(x.right_signed(16).xor(ends));
            *side = among(row, top, bottom).and(own).choose(cut, *side);
            x = x.add(splat(edge.slope << 2));
        }
    }
    for side in &mut sides {
        *side = side.xor(ends);
    }
    // SAFETY: an `Interval` is two words, of any value.
    *spans = unsafe { transmute::<[i32; 32], Spans>(cast(sides)) };
    hex.y.start as usize..hex.y.end as usize
}

/// For an upper row and a lower, and each pixel of a cell, a line of `2 * CELLS` bytes: the bits from
/// that pixel on, with the cell in the middle. Sliding along the line moves the cell.
static ONWARD: [[u8; 8 * CELLS]; 2] = {
    let mut table = [[0; 8 * CELLS]; 2];
    let mut n = 0;
    while n < 4 * CELLS {
        let (pixel, cell) = (n % 4, n / 4);
        let bits = if cell == 0 { 0x0f << pixel & 0x0f } else { 0x0f };
        let place = (2 * pixel + 1) * CELLS + cell;
        (table[0][place], table[1][place]) = (bits, bits << 4);
        n += 1;
    }
    table
};

/// As [`Mask::apply`].
#[inline(always)]
pub(super) fn apply<L: Lanes>(mask: &mut Mask, spans: &Spans, rows: Range<usize>, set: bool) {
    // SAFETY: an `Interval` is two words.
    let mut places: [L; 4] = cast(unsafe { transmute::<Spans, [i32; 32]>(*spans) });
    for (place, row) in places.iter_mut().zip(cast::<_, [L; 4]>(ROWS)) {
        let column = place.greater(splat(0)).lesser(splat(WIDTH));
        let column = column.and(among(row, rows.start as i32, rows.end as i32));
        let line = column.and(splat(3)).left((2 * CELLS).ilog2() as i32);
        *place = line.add(splat(CELLS as i32)).sub(column.right(2));
    }
    let places: [[[u32; 2]; 2]; STRIPS] = cast(places);
    let onward = |line: usize, place: u32| -> [L; 2] {
        let place = place as usize;
        // SAFETY: a place is at most `7 * CELLS`.
        pod_read_unaligned(unsafe { ONWARD[line].get_unchecked(place..place + CELLS) })
    };
    for strip in rows.start / 2..rows.end.div_ceil(2).min(STRIPS) {
        let [upper, lower] = black_box(&places)[strip];
        let starts = [onward(0, upper[0]), onward(1, lower[0])];
        let ends = [onward(0, upper[1]), onward(1, lower[1])];
        let mut halves: [L; 2] = cast(mask.0[strip]);
        for (half, own) in halves.iter_mut().enumerate() {
            let bits = ends[0][half].and_not_from(starts[0][half]);
            let bits = ends[1][half].and_not_from(starts[1][half]).or(bits);
            *own = if set { bits.or(*own) } else { bits.and_not_from(*own) };
        }
        mask.0[strip] = cast(halves);
    }
}

/// Sets every word, as [`Mask::fill`] may.
#[inline(always)]
pub(super) fn fill<L: Lanes>(mask: &mut Mask, bits: u32) {
    mask.0 = [cast([L::splat(bits); 2]); STRIPS];
}
