//! Traces the pixels of a shadow back to a sprite's outline.

use super::fast;
use super::fast::Tile;
use super::mask::{Mask, ROWS, ScanBuffers};
use crate::pack::format::Silhouette;
use crate::render::plan::{Card, Outline};
use crate::render::shape::{Interval, each};

/// Reciprocals of depth: entry `n` is `2^15` over a depth of `n / 64`, where the silhouette's card
/// is at depth 1. The entries in front of the card are huge, so that no shadow falls there.
pub(super) static PER_DEPTH: [u16; 512] = {
    let mut table = [u16::MAX; 512];
    let mut step = 56;
    while step < 512 {
        table[step] = ((1 << 22) / (2 * step + 1)) as u16;
        step += 1;
    }
    table
};

/// Extends [`PER_DEPTH`] to any depth. A shadow ends 32 times as far from the light as its card.
#[inline(always)]
fn per_depth(depth: i32) -> u32 {
    let step = (depth as u32 >> (Card::BITS - 6)) as usize;
    match PER_DEPTH.get(step) {
        Some(&near) => near.into(),
        None => PER_DEPTH.get(step / 4).map_or(u16::MAX, |far| far / 4).into(),
    }
}

impl Mask {
    /// Sets the pixels within an outline that a card traces back to a silhouette, two at a time.
    /// This is the portable version of [`fast::draw_silhouette`].
    #[inline(never)]
    pub(super) fn trace_silhouette(
        &mut self,
        tile: &Tile,
        (outline, card): (&Outline, &Card),
        shape: &Silhouette,
        scan: &mut ScanBuffers<'_>,
    ) {
        let step = each(|n| card.by_column[n].wrapping_mul(2));
        for row in fast::trace(tile, outline, scan) {
            let span = scan.spans[row.min(ROWS - 1)];
            if span.is_empty() {
                continue;
            }
            let (first, y) = (span.start & !1, tile.origin().y + row as i32);
            let start = each(|n| {
                let across = card.by_column[n].wrapping_mul(tile.origin().x + first);
                let stepped = across.wrapping_add(card.by_row[n].wrapping_mul(y));
                card.start[n].wrapping_add(stepped).wrapping_add(card.by_column[n] >> 1)
            });
            let mut trace = CardStepper { at: start, step };
            // Runs of shadow are long, so it is their ends that are looked for.
            let mut x = first;
            while x < span.end {
                let run = trace.next_run(shape, x, span.end);
                self.set_span(row, run.intersection(span), u32::MAX);
                x = run.end;
            }
        }
    }
}

/// A [`Card`]'s column, row and depth, stepping along a row of pixels two at a time.
struct CardStepper {
    at: [i32; 3],
    step: [i32; 3],
}

impl CardStepper {
    /// Steps on from column `x` to the end of the next run of shadow, and returns that run.
    #[inline(never)]
    fn next_run(&mut self, shape: &Silhouette, mut x: i32, end: i32) -> Interval {
        while x < end && !self.is_dark(shape) {
            x = self.step_from(x);
        }
        let start = x;
        while x < end {
            x = self.step_from(x);
            if !self.is_dark(shape) {
                break;
            }
        }
        Interval::new(start, x)
    }

    #[inline(always)]
    fn step_from(&mut self, x: i32) -> i32 {
        self.at = each(|n| self.at[n].wrapping_add(self.step[n]));
        x + 2
    }

    #[inline(always)]
    fn is_dark(&self, shape: &Silhouette) -> bool {
        let [column, row, depth] = self.at;
        let per_depth = per_depth(depth);
        let on_card = |trace: i32| ((trace as u32 >> (Card::BITS - 4)) * per_depth) >> 19;
        let (across, down) = (on_card(column), on_card(row));
        across | down < 32 && shape.rows[down as usize % 32] >> (across % 32) & 1 != 0
    }
}
