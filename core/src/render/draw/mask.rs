//! One bit for each pixel of a tile, laid out so that a cell is a byte.

use super::fast;
use crate::math::{Point, Rect};
use crate::pack::format::Silhouette;
use crate::render::frame::Peephole;
use crate::render::plan::{Card, Edge};
use crate::render::shape::{Interval, PackedHex, each};
use core::ops::Range;

/// A strip is a row of cells, so two rows of pixels.
pub(super) const STRIPS: usize = 8;
pub(super) const CELLS: usize = 64;
/// The columns that can be used. The last word is never full, so every row can end inside it.
pub(super) const WIDTH: i32 = 4 * CELLS as i32 - 4;
const WORDS: usize = CELLS / 4;
const ROWS: usize = 2 * STRIPS;

/// A part of a plan, and where the masks lie while it is drawn.
#[derive(Clone, Copy)]
pub(super) struct Tile {
    /// The top left of the masks' first cell.
    pub(super) origin: Point,
    /// Within the masks.
    pub(super) area: Rect,
}

impl Tile {
    #[inline(always)]
    pub(super) fn strips(&self) -> Range<usize> {
        ((self.area.top - self.origin.y) >> 1) as usize
            ..(((self.area.bottom - self.origin.y + 1) >> 1) as usize).min(STRIPS)
    }

    #[inline(always)]
    pub(super) fn cells(&self) -> Range<usize> {
        ((self.area.left - self.origin.x) >> 2) as usize
            ..(((self.area.right - self.origin.x + 3) >> 2) as usize).min(CELLS)
    }

    #[inline(always)]
    pub(super) fn words(&self) -> Range<usize> {
        let cells = self.cells();
        cells.start / 4..cells.end.div_ceil(4)
    }

    /// The top left pixel of a cell.
    #[inline(always)]
    pub(super) fn corner(&self, strip: usize, cell: usize) -> Point {
        self.origin + Point::new(4 * cell as i32, 2 * strip as i32)
    }

    /// Finds an outline's span on each of its rows, and gives the rows. All count from its origin.
    /// This is the safe twin of [`fast::trace`].
    #[inline(always)]
    pub(super) fn trace(&self, hex: &PackedHex, edges: &[Edge], spans: &mut Spans) -> Range<usize> {
        let Self { origin, area } = *self;
        let mut hex = hex.get();
        hex.x = hex.x.meet(Interval::new(area.left, area.right));
        let rows = hex.y.meet(Interval::new(area.top, area.bottom));
        let places = |rows: Interval| {
            (rows.start - origin.y) as usize..(rows.end - origin.y).max(0) as usize
        };
        let hex = hex.moved(-origin);
        for row in places(rows) {
            spans[row % ROWS] = hex.row(row as i32);
        }
        for edge in edges {
            let rows =
                rows.meet(Interval::new(edge.top.into(), (edge.bottom & !Edge::ENDS).into()));
            let stepped = edge.slope.wrapping_mul(rows.start - i32::from(edge.top));
            let mut x = edge.x.wrapping_add(stepped).wrapping_sub(origin.x << 16);
            for span in spans.get_mut(places(rows)).unwrap_or_default() {
                if edge.bottom & Edge::ENDS != 0 {
                    span.end = span.end.min(x >> 16);
                } else {
                    span.start = span.start.max(x >> 16);
                }
                x = x.wrapping_add(edge.slope);
            }
        }
        places(rows)
    }

    /// The smallest part that holds all of it within a shape.
    #[inline(never)]
    pub(super) fn within(&self, hex: &PackedHex) -> Option<Self> {
        let hex = hex.get();
        let mut area = self.area.intersection(&hex.rect());
        let (first, last) = (2 * area.top, 2 * (area.bottom - 1));
        area.left = area.left.max(hex.p.start + first).max(hex.q.start - last);
        area.right = area.right.min(hex.p.end + last).min(hex.q.end - first);
        (!area.is_empty()).then_some(Self { origin: self.origin, area })
    }
}

/// In each byte, the low four bits are a cell's upper pixels from the left, and the rest its lower.
#[derive(Clone)]
pub(super) struct Mask(pub(super) [[u32; WORDS]; STRIPS]);

/// For an upper row and a lower, the bits of a word from each of its pixels on.
pub(super) static FROM: [[u32; 16]; 2] = {
    let mut table = [[0; 16]; 2];
    let mut pixel = 0;
    while pixel < 16 {
        table[0][pixel] = (0x0f0f_0f00 | (0x0f << (pixel % 4) & 0x0f)) << (pixel / 4 * 8);
        table[1][pixel] = table[0][pixel] << 4;
        pixel += 1;
    }
    table
};

/// The columns that an outline covers on each row of the masks. Each lies within [`WIDTH`] or is empty.
pub(super) type Spans = [Interval; ROWS];
pub(super) const NO_SPANS: Spans = [Interval::new(0, 0); ROWS];

/// `2^15` over a depth of up to 8, in 64ths. It is huge in front of a silhouette's card, where there
/// is no shadow.
static PER_DEPTH: [u16; 512] = {
    let mut table = [u16::MAX; 512];
    let mut step = 56;
    while step < 512 {
        table[step] = ((1 << 22) / (2 * step + 1)) as u16;
        step += 1;
    }
    table
};

/// As [`PER_DEPTH`], for any depth. A shadow ends 32 times as far from the light as its card.
#[inline(always)]
fn per_depth(depth: i32) -> u32 {
    let step = (depth as u32 >> (Card::BITS - 6)) as usize;
    match PER_DEPTH.get(step) {
        Some(&near) => near.into(),
        None => PER_DEPTH.get(step / 4).map_or(u16::MAX, |far| far / 4).into(),
    }
}

impl Mask {
    pub(super) const EMPTY: Self = Self([[0; WORDS]; STRIPS]);

    #[inline(always)]
    pub(super) fn cells(&self, strip: usize) -> &[u8; CELLS] {
        bytemuck::cast_ref(&self.0[strip % STRIPS])
    }

    #[inline(always)]
    fn cells_mut(&mut self, strip: usize) -> &mut [u8; CELLS] {
        bytemuck::cast_mut(&mut self.0[strip % STRIPS])
    }

    /// Sets at least every word that the tile touches.
    #[inline(always)]
    pub(super) fn fill(&mut self, tile: &Tile, bits: u32) {
        fast::fill(self, tile, bits);
    }

    /// This is the safe twin of [`fast::fill`].
    #[inline(never)]
    pub(super) fn fill_words(&mut self, tile: &Tile, bits: u32) {
        // Whole columns unroll, where rows of so few words would become calls to `memset`.
        let [a, b, c, d, e, f, g, h] = &mut self.0;
        for word in tile.words().map(|word| word % WORDS) {
            (a[word], b[word], c[word], d[word]) = (bits, bits, bits, bits);
            (e[word], f[word], g[word], h[word]) = (bits, bits, bits, bits);
        }
    }

    pub(super) fn remove(&mut self, tile: &Tile, other: &Self) {
        self.combine(tile, other, |own, other| own & !other);
    }

    pub(super) fn add(&mut self, tile: &Tile, other: &Self) {
        self.combine(tile, other, |own, other| own | other);
    }

    #[inline(always)]
    fn combine(&mut self, tile: &Tile, other: &Self, join: impl Fn(u32, u32) -> u32) {
        for strip in tile.strips() {
            for word in tile.words() {
                self.0[strip][word] = join(self.0[strip][word], other.0[strip][word]);
            }
        }
    }

    /// Sets, or clears, the tile's pixels within an outline.
    #[inline(always)]
    pub(super) fn draw(
        &mut self,
        tile: &Tile,
        hex: &PackedHex,
        edges: &[Edge],
        set: bool,
        spans: &mut Spans,
    ) {
        let rows = fast::trace(tile, hex, edges, spans);
        fast::apply(self, spans, rows, set);
    }

    /// Sets, or clears, the spans on some rows. This is the safe twin of [`fast::apply`].
    #[inline(always)]
    pub(super) fn apply(&mut self, spans: &Spans, rows: Range<usize>, set: bool) {
        for row in rows {
            apply_span(&mut self.0[row / 2 % STRIPS], &FROM[row % 2], spans[row % ROWS], set);
        }
    }

    /// Sets the pixels within an outline that a card traces back to a silhouette, two at a time.
    #[inline(never)]
    pub(super) fn draw_silhouette(
        &mut self,
        tile: &Tile,
        hex: &PackedHex,
        edges: &[Edge],
        card: &Card,
        shape: &Silhouette,
        spans: &mut Spans,
    ) {
        for row in fast::trace(tile, hex, edges, spans) {
            let span = spans[row % ROWS];
            if span.is_empty() {
                continue;
            }
            let (first, y) = (span.start & !1, tile.origin.y + row as i32);
            let start = each(|n| {
                let across = card.by_column[n].wrapping_mul(tile.origin.x + first);
                let stepped = across.wrapping_add(card.by_row[n].wrapping_mul(y));
                card.start[n].wrapping_add(stepped).wrapping_add(card.by_column[n] >> 1)
            });
            let mut trace = Trace { at: start, step: each(|n| card.by_column[n].wrapping_mul(2)) };
            let (words, from) = (&mut self.0[row / 2 % STRIPS], &FROM[row % 2]);
            // Runs of shadow are long, so it is their ends that are looked for.
            let mut x = first;
            while x < span.end {
                x = trace.skip(shape, x, span.end, 0);
                let start = x.max(span.start);
                x = trace.skip(shape, x, span.end, 1);
                apply_span(words, from, Interval::new(start, x.min(span.end)), true);
            }
        }
    }

    /// Makes it the pixels of the tile at which the peephole is open.
    pub(super) fn draw_peephole(&mut self, tile: &Tile, peephole: &Peephole, plan_origin: Point) {
        self.fill(tile, 0);
        let corner = plan_origin + tile.origin;
        let area = peephole.rect().moved(-plan_origin).intersection(&tile.area).moved(-tile.origin);
        for y in area.top..area.bottom {
            let cells = self.cells_mut(y as usize / 2);
            for x in area.left..area.right {
                let open = u8::from(peephole.is_open_at(corner.x + x, corner.y + y));
                cells[x as usize / 4 % CELLS] |= open << (x % 4 + y % 2 * 4);
            }
        }
    }
}

#[inline(always)]
fn apply_span(words: &mut [u32; WORDS], from: &[u32; 16], span: Interval, set: bool) {
    if span.is_empty() {
        return;
    }
    let change = |word: &mut u32, bits: u32| *word = if set { *word | bits } else { *word & !bits };
    let (start, end) = (span.start as usize, span.end as usize);
    let (mut word, last, mut bits) = (start / 16 % WORDS, end / 16 % WORDS, from[start % 16]);
    while word < last {
        change(&mut words[word], bits);
        (word, bits) = (word + 1, from[0]);
    }
    change(&mut words[last], bits ^ from[end % 16]);
}

/// A [`Card`]'s column, row and depth, stepping along a row of pixels two at a time.
struct Trace {
    at: [i32; 3],
    step: [i32; 3],
}

impl Trace {
    /// Steps on from column `x` while the silhouette's bit is `bit`, and gives where it stopped.
    #[inline(never)]
    fn skip(&mut self, shape: &Silhouette, mut x: i32, end: i32, bit: u32) -> i32 {
        let [mut column, mut row, mut depth] = self.at;
        while x < end {
            let per_depth = per_depth(depth);
            let on_card = |trace: i32| ((trace as u32 >> (Card::BITS - 4)) * per_depth) >> 19;
            let (across, down) = (on_card(column), on_card(row));
            let found = if across | down < 32 {
                shape.rows[down as usize % 32] >> (across % 32) & 1
            } else {
                0
            };
            if found != bit {
                break;
            }
            column = column.wrapping_add(self.step[0]);
            row = row.wrapping_add(self.step[1]);
            (depth, x) = (depth.wrapping_add(self.step[2]), x + 2);
        }
        self.at = [column, row, depth];
        x
    }
}
