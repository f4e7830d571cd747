//! One bit for each pixel of a tile, laid out so that a cell is a byte.

use crate::math::{Point, Rect};
use crate::pack::format::Silhouette;
use crate::render::frame::Peephole;
use crate::render::plan::{Card, Edge};
use crate::render::shape::{Interval, PackedHex};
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

/// For an upper row, the bits of a word from each of its pixels on.
static FROM: [u32; 16] = {
    let mut table = [0; 16];
    let mut pixel = 0;
    while pixel < 16 {
        table[pixel] = (0x0f0f_0f00 | (0x0f << (pixel % 4) & 0x0f)) << (pixel / 4 * 8);
        pixel += 1;
    }
    table
};

/// `2^22 / n`, for depths of 1 to 16 in 64ths; 0 where a silhouette has no shadow.
static PER_DEPTH: [u16; 1024] = {
    let mut table = [0; 1024];
    let mut step = 56;
    while step < 1024 {
        table[step] = ((1 << 22) / (2 * step + 1)) as u16;
        step += 1;
    }
    table
};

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

    /// Sets every word that the tile touches.
    #[inline(never)]
    pub(super) fn fill(&mut self, tile: &Tile, bits: u32) {
        let (strips, words) = (tile.strips(), tile.words());
        // Column by column, so that these few words do not become calls to `memset`.
        for word in words {
            for strip in self.0.get_mut(strips.clone()).unwrap_or_default() {
                strip[word % WORDS] = bits;
            }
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
    #[inline(never)]
    pub(super) fn draw<const SET: bool>(&mut self, tile: &Tile, hex: &PackedHex, edges: &[Edge]) {
        let mut spans = [Interval::default(); ROWS];
        for row in trace(tile, hex, edges, &mut spans) {
            let span = spans[row % ROWS];
            if span.is_empty() {
                continue;
            }
            let (words, shift) = (&mut self.0[row / 2 % STRIPS], row % 2 * 4);
            let (start, end) = (span.start as usize, span.end as usize);
            let (mut word, last) = (start / 16 % WORDS, end / 16 % WORDS);
            let mut bits = FROM[start % 16] << shift;
            while word < last {
                words[word] = if SET { words[word] | bits } else { words[word] & !bits };
                (word, bits) = (word + 1, FROM[0] << shift);
            }
            bits ^= FROM[end % 16] << shift;
            words[last] = if SET { words[last] | bits } else { words[last] & !bits };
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
    ) {
        let mut spans = [Interval::default(); ROWS];
        for row in trace(tile, hex, edges, &mut spans) {
            let span = spans[row % ROWS];
            let (first, y) = (span.start & !1, tile.origin.y + row as i32);
            let [mut column, mut line, mut depth] = [0, 1, 2].map(|n| {
                let stepped = card.by_column[n]
                    .wrapping_mul(tile.origin.x + first)
                    .wrapping_add(card.by_row[n].wrapping_mul(y));
                card.start[n].wrapping_add(stepped).wrapping_add(card.by_column[n] >> 1) as u32
            });
            let step = card.by_column.map(|it| (it as u32).wrapping_mul(2));
            let cells = self.cells_mut(row / 2);
            for x in (first..span.end).step_by(2) {
                let per_depth = u32::from(
                    PER_DEPTH.get((depth >> (Card::BITS - 6)) as usize).copied().unwrap_or(0),
                );
                let on_card = |trace: u32| (trace >> (Card::BITS - 4)) * (per_depth >> 1) >> 18;
                let (across, down) = (on_card(column), on_card(line));
                if per_depth != 0
                    && across | down < 32
                    && shape.rows[down as usize % 32] >> (across % 32) & 1 != 0
                {
                    let pair = u8::from(x >= span.start) | u8::from(x + 1 < span.end) << 1;
                    cells[x as usize / 4 % CELLS] |= pair << (x as usize % 4 + row % 2 * 4);
                }
                (column, line, depth) = (
                    column.wrapping_add(step[0]),
                    line.wrapping_add(step[1]),
                    depth.wrapping_add(step[2]),
                );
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

/// Finds an outline's span on each row of a tile, and gives the rows. All count from its origin.
#[inline(always)]
fn trace(
    tile: &Tile,
    hex: &PackedHex,
    edges: &[Edge],
    spans: &mut [Interval; ROWS],
) -> Range<usize> {
    let Tile { origin, area } = *tile;
    let mut hex = hex.get();
    hex.x = hex.x.meet(Interval::new(area.left, area.right));
    let rows = hex.y.meet(Interval::new(area.top, area.bottom));
    let hex = hex.moved(-origin);
    for y in rows.start - origin.y..rows.end - origin.y {
        spans[y as usize % ROWS] = hex.row(y);
    }
    for edge in edges {
        let rows = rows.meet(Interval::new(edge.top.into(), (edge.bottom & !Edge::ENDS).into()));
        let Some(spans) =
            spans.get_mut((rows.start - origin.y) as usize..(rows.end - origin.y) as usize)
        else {
            continue;
        };
        let mut x = edge
            .x
            .wrapping_add(edge.slope.wrapping_mul(rows.start - i32::from(edge.top)))
            .wrapping_sub(origin.x << 16);
        if edge.bottom & Edge::ENDS != 0 {
            for span in spans {
                (span.end, x) = (span.end.min(x >> 16), x.wrapping_add(edge.slope));
            }
        } else {
            for span in spans {
                (span.start, x) = (span.start.max(x >> 16), x.wrapping_add(edge.slope));
            }
        }
    }
    (rows.start - origin.y) as usize..(rows.end - origin.y).max(0) as usize
}
