//! Traces a word of a mask, which is sixteen pixels of a row, back to a silhouette at once.

use super::lanes::{VariableShifts, each_bit};
use super::mask::trace;
use crate::pack::format::Silhouette;
use crate::render::draw::fast::Tile;
use crate::render::draw::mask::{BITS_FROM, Mask, ROWS, STRIPS, ScanBuffers, WORDS};
use crate::render::draw::silhouette::PER_DEPTH;
use crate::render::plan::{Card, Outline};
use bytemuck::cast;
use core::hint::black_box;

/// Turns a bit for each of eight samples into a mask's word, with two pixels on both rows for each.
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

/// The vector version of [`Mask::trace_silhouette`].
#[inline(always)]
pub(super) fn draw_silhouette<L: VariableShifts>(
    mask: &mut Mask,
    tile: &Tile,
    (outline, card): (&Outline, &Card),
    shape: &Silhouette,
    scan: &mut ScanBuffers<'_>,
) {
    let rows = trace::<L>(tile, outline, scan);
    // A loop along each row would end with a mispredicted branch, so the words are listed first.
    let mut words = [0_u16; ROWS];
    for row in rows.map(|it| it % ROWS) {
        let span = scan.spans[row];
        let (first, last) = (span.start as u32 / 16, (span.end - 1) as u32 / 16);
        let within = 2_u32.wrapping_shl(last).wrapping_sub(1_u32.wrapping_shl(first));
        words[row] = if span.is_empty() { 0 } else { within as u16 };
    }
    let pairs: L = cast([0, 2, 4, 6, 8, 10, 12, 14]);
    let in_first_word = |nth: usize| {
        let (by_column, by_row) = (card.by_column[nth], card.by_row[nth]);
        let stepped = by_column
            .wrapping_mul(tile.origin().x)
            .wrapping_add(by_row.wrapping_mul(tile.origin().y));
        let first = card.start[nth].wrapping_add(stepped).wrapping_add(by_column >> 1);
        pairs.mul(L::splat(by_column as u32)).add(L::splat(first as u32))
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
            let (span, from) = (scan.spans[row % ROWS], &BITS_FROM[1 + row % 2]);
            let onward = |x: i32| match x - 16 * word as i32 {
                pixel @ ..16 => from[pixel.max(0) as usize],
                _ => 0,
            };
            mask.strips[row / 2 % STRIPS][word] |= dark & onward(span.start) & !onward(span.end);
        }
    }
}

/// Projects eight points onto the card, and returns a bit for each that lands on the silhouette.
#[inline(always)]
fn dark_samples<L: VariableShifts>([column, row, depth]: [L; 3], shape: &Silhouette) -> u32 {
    let per_depth = per_depth(depth);
    let on_card = |trace: L| trace.shr(Card::BITS as i32 - 4).mul(per_depth).shr(19);
    let (across, down) = (on_card(column), on_card(row));
    let dark = down.permute(&shape.rows).shr_each(across);
    dark.shl(31).and(L::splat(32).cmp_gt(down)).movemask()
}

/// The vector version of the portable `per_depth`.
#[inline(always)]
fn per_depth<L: VariableShifts>(depth: L) -> L {
    let (step, len) = (depth.shr(Card::BITS as i32 - 6), PER_DEPTH.len() as u32);
    let quartering = step.cmp_gt(L::splat(len - 1)).and(L::splat(2));
    let beyond = step.cmp_gt(L::splat(4 * len - 1));
    let places: [u32; 8] = cast(step.shr_each(quartering));
    // Words come more quickly from memory than from a register.
    let places = black_box(&places);
    let found: [u32; 8] =
        core::array::from_fn(|lane| PER_DEPTH[(places[lane] % len) as usize].into());
    cast::<_, L>(found).shr_each(quartering).or(beyond.shr(16))
}
