//! Traces a word of a mask, which is sixteen pixels of a row, back to a silhouette at once.

use super::lanes::{WordByWord, each_bit};
use super::mask::trace;
use crate::pack::format::Silhouette;
use crate::render::draw::mask::{FROM, Mask, Pen, ROWS, STRIPS, Tile, WORDS};
use crate::render::draw::silhouette::PER_DEPTH;
use crate::render::plan::{Card, Outline};
use bytemuck::cast;
use core::hint::black_box;

/// For eight samples, the two pixels of each on both rows of a word.
static PIXELS: [u32; 256] = {
    let mut table = [0; 256];
    let mut n = 0;
    while n < 256 * 8 {
        let (samples, nth) = (n / 8, n % 8);
        table[samples] |= (samples as u32 >> nth & 1) * (0x33 << (nth / 2 * 8 + nth % 2 * 2));
        n += 1;
    }
    table
};

/// As [`Mask::trace_silhouette`].
#[inline(always)]
pub(super) fn draw_silhouette<L: WordByWord>(
    mask: &mut Mask,
    tile: &Tile,
    (outline, card): (&Outline, &Card),
    shape: &Silhouette,
    pen: &mut Pen<'_>,
) {
    let rows = trace::<L>(tile, outline, pen);
    // A loop along each row would end at a wrong guess, so the words are listed first.
    let mut words = [0_u16; ROWS];
    for row in rows.map(|it| it % ROWS) {
        let span = pen.spans[row];
        let (first, last) = (span.start as u32 / 16, (span.end - 1) as u32 / 16);
        let within = 2_u32.wrapping_shl(last).wrapping_sub(1_u32.wrapping_shl(first));
        words[row] = if span.is_empty() { 0 } else { within as u16 };
    }
    let pairs: L = cast([0, 2, 4, 6, 8, 10, 12, 14]);
    let in_first_word = |nth: usize| {
        let (by_column, by_row) = (card.by_column[nth], card.by_row[nth]);
        let stepped =
            by_column.wrapping_mul(tile.origin.x).wrapping_add(by_row.wrapping_mul(tile.origin.y));
        let first = card.start[nth].wrapping_add(stepped).wrapping_add(by_column >> 1);
        pairs.times(L::splat(by_column as u32)).add(L::splat(first as u32))
    };
    let first = [in_first_word(0), in_first_word(1), in_first_word(2)];
    for (top, four) in (0..).step_by(4).zip(cast::<_, [u64; ROWS / 4]>(words)) {
        for bit in each_bit(four) {
            let (row, word) = (top + bit / WORDS, bit % WORDS);
            let at = |nth: usize| {
                let across = card.by_column[nth].wrapping_mul(16 * word as i32);
                let stepped = across.wrapping_add(card.by_row[nth].wrapping_mul(row as i32));
                first[nth].add(L::splat(stepped as u32))
            };
            let dark = PIXELS[dark_samples([at(0), at(1), at(2)], shape) as usize % 256];
            let (span, from) = (pen.spans[row % ROWS], &FROM[1 + row % 2]);
            let onward = |x: i32| match x - 16 * word as i32 {
                pixel @ ..16 => from[pixel.max(0) as usize],
                _ => 0,
            };
            mask.0[row / 2 % STRIPS][word] |= dark & onward(span.start) & !onward(span.end);
        }
    }
}

/// A bit for each of eight columns, rows and depths that is in the shadow.
#[inline(always)]
fn dark_samples<L: WordByWord>([column, row, depth]: [L; 3], shape: &Silhouette) -> u32 {
    let per_depth = per_depth(depth);
    let on_card = |trace: L| trace.right(Card::BITS as i32 - 4).times(per_depth).right(19);
    let (across, down) = (on_card(column), on_card(row));
    let dark = down.picked_from(&shape.rows).right_by(across);
    dark.left(31).and(L::splat(32).exceeds(down)).signs()
}

/// As the twin's `per_depth`.
#[inline(always)]
fn per_depth<L: WordByWord>(depth: L) -> L {
    let (step, len) = (depth.right(Card::BITS as i32 - 6), PER_DEPTH.len() as u32);
    let quartering = step.exceeds(L::splat(len - 1)).and(L::splat(2));
    let beyond = step.exceeds(L::splat(4 * len - 1));
    let places: [u32; 8] = cast(step.right_by(quartering));
    // Words come more quickly from memory than from a register.
    let places = black_box(&places);
    let found: [u32; 8] =
        core::array::from_fn(|lane| PER_DEPTH[(places[lane] % len) as usize].into());
    cast::<_, L>(found).right_by(quartering).or(beyond.right(16))
}
