//! One bit for each pixel of a tile, laid out so that a cell is a byte.

use super::fast;
use crate::math::{Point, Rect};
use crate::render::frame::Cutaway;
use crate::render::plan::{Edge, Outline, OutlineKind};
use crate::render::shape::{Interval, PackedHex, shifted, square_root};
use core::ops::Range;

/// A strip is a row of cells, so two rows of pixels. Starting on a face costs a desktop more than a
/// board, and it has the memory to do so less often.
pub(super) const STRIPS: usize = if cfg!(target_os = "none") { 8 } else { 16 };
pub(super) const CELLS: usize = 64;
/// The columns that can be used. The last word is never full, so every row can end inside it.
pub(super) const WIDTH: i32 = 4 * CELLS as i32 - 4;
pub(super) const WORDS: usize = CELLS / 4;
pub(crate) const ROWS: usize = 2 * STRIPS;

/// A part of a plan, and where the masks lie while it is drawn.
#[derive(Clone, Copy)]
#[repr(C)]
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
    pub(super) fn trace(&self, outline: &Outline, pen: &mut Pen<'_>) -> Range<usize> {
        let (Self { origin, area }, spans) = (*self, &mut *pen.spans);
        let (mut hex, edges) = (outline.hex.get(), outline.edges.of(pen.edges));
        hex.x = hex.x.intersection(Interval::new(area.left, area.right));
        let rows = hex.y.intersection(Interval::new(area.top, area.bottom));
        let places = |rows: Interval| {
            (rows.start - origin.y) as usize..(rows.end - origin.y).max(0) as usize
        };
        let hex = hex.moved(-origin);
        for row in places(rows) {
            spans[row % ROWS] = hex.row(row as i32);
        }
        for edge in edges {
            let rows = rows
                .intersection(Interval::new(edge.top.into(), (edge.bottom & !Edge::ENDS).into()));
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

    /// The smallest part that holds all of it within a shape. Its area may be empty.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(super) fn within(&self, hex: &PackedHex) -> Self {
        let (hex, area) = (hex.get(), &self.area);
        let (top, bottom) = (area.top.max(hex.y.start), area.bottom.min(hex.y.end));
        let (first, last) = (2 * top, 2 * (bottom - 1));
        let left = area.left.max(hex.x.start).max((hex.p.start + first).max(hex.q.start - last));
        let right = area.right.min(hex.x.end).min((hex.p.end + last).min(hex.q.end - first));
        Self { origin: self.origin, area: Rect { left, top, right, bottom } }
    }
}

/// In each byte, the low four bits are a cell's upper pixels from the left, and the rest its lower.
#[derive(Clone)]
#[cfg_attr(not(target_os = "none"), repr(align(64)))]
#[repr(C)]
pub(super) struct Mask(
    pub(super) [Block; STRIPS],
    /// Room for a vector loop to read past the last cell.
    pub(super) u32,
);

/// A strip of a mask, which is also the most words that are filled at once.
pub(super) type Block = [u32; WORDS];

/// For both rows, the upper and the lower: the bits of a word from each of its pixels on.
pub(super) static FROM: [[u32; 16]; 3] = {
    let mut table = [[0; 16]; 3];
    let mut pixel = 0;
    while pixel < 16 {
        let upper = (0x0f0f_0f00 | (0x0f << (pixel % 4) & 0x0f)) << (pixel / 4 * 8);
        (table[0][pixel], table[1][pixel], table[2][pixel]) = (upper * 0x11, upper, upper << 4);
        pixel += 1;
    }
    table
};

/// The columns that an outline covers on each row of the masks. Each lies within [`WIDTH`] or is empty.
pub(super) type Spans = [Interval; ROWS];
pub(super) const NO_SPANS: Spans = [Interval::new(0, 0); ROWS];

/// What drawing an outline needs.
pub(super) struct Pen<'a> {
    /// All of the plan's.
    pub(super) edges: &'a [Edge],
    pub(super) spans: &'a mut Spans,
}

impl Mask {
    pub(super) const EMPTY: Self = Self([[0; WORDS]; STRIPS], 0);

    #[inline(always)]
    pub(super) fn cells(&self, strip: usize) -> &[u8; CELLS] {
        bytemuck::cast_ref(&self.0[strip % STRIPS])
    }

    /// Sets every word.
    #[inline(always)]
    pub(super) fn fill(&mut self, bits: u32) {
        fast::fill(&mut self.0, bits);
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

    /// Sets, or clears, the tile's pixels within each plain outline. Says whether any other nears it.
    #[inline(always)]
    pub(super) fn draw(
        &mut self,
        tile: &Tile,
        outlines: &[Outline],
        pen: &mut Pen<'_>,
        set: bool,
    ) -> bool {
        !outlines.is_empty() && fast::draw_outlines(self, tile, outlines, pen, set)
    }

    /// This is the safe twin of [`fast::draw_outlines`].
    #[inline(never)]
    pub(super) fn draw_each(
        &mut self,
        tile: &Tile,
        outlines: &[Outline],
        pen: &mut Pen<'_>,
        set: bool,
    ) -> bool {
        let mut others = false;
        for outline in outlines.iter().filter(|it| it.hex.may_overlap(&tile.area)) {
            if !outline.is(OutlineKind::Plain) {
                others = true;
                continue;
            }
            for row in tile.trace(outline, pen) {
                match set {
                    true => self.change_span(row, pen.spans[row % ROWS], u32::MAX, true),
                    false => self.change_span(row, pen.spans[row % ROWS], u32::MAX, false),
                }
            }
        }
        others
    }

    /// Sets the tile's pixels within an outline of any kind.
    #[inline(never)]
    pub(super) fn draw_as_plain(&mut self, tile: &Tile, outline: &Outline, pen: &mut Pen<'_>) {
        let mut plain = *outline;
        plain.kind = OutlineKind::Plain as u16;
        self.draw(tile, &[plain], pen, true);
    }

    /// Sets the bits of `pattern` in a span of a row.
    #[inline]
    pub(super) fn set_span(&mut self, row: usize, span: Interval, pattern: u32) {
        self.change_span(row, span, pattern, true);
    }

    #[inline(always)]
    fn change_span(&mut self, row: usize, span: Interval, pattern: u32, set: bool) {
        if span.is_empty() {
            return;
        }
        let (words, from) = (&mut self.0[row / 2 % STRIPS], &FROM[1 + row % 2]);
        let change = |word: &mut u32, bits: u32| {
            *word = if set { *word | bits & pattern } else { *word & !(bits & pattern) };
        };
        let (start, end) = (span.start as usize, span.end as usize);
        let (mut word, last, mut bits) = (start / 16 % WORDS, end / 16 % WORDS, from[start % 16]);
        while word < last {
            change(&mut words[word], bits);
            (word, bits) = (word + 1, from[0]);
        }
        change(&mut words[last], bits ^ from[end % 16]);
    }

    /// Visits rectangles that make up the set pixels of a tile. Rows that are alike are joined.
    #[inline(never)]
    pub(super) fn each_rect(&self, tile: &Tile, visit: &mut dyn FnMut(&Rect)) {
        let (Tile { origin, area }, mut last) = (*tile, Rect::default());
        let (left, right) = ((area.left - origin.x) as usize, (area.right - origin.x) as usize);
        for y in area.top..area.bottom {
            let (row, mut end) = ((y - origin.y) as usize, left);
            while let start = self.next_not(0, row, end, right)
                && start < right
            {
                end = self.next_not(u8::MAX, row, start, right);
                let (left, right) = (origin.x + start as i32, origin.x + end as i32);
                if last.bottom == y && last.left == left && last.right == right {
                    last.bottom += 1;
                    continue;
                } else if !last.is_empty() {
                    visit(&last);
                }
                last = Rect { left, top: y, right, bottom: y + 1 };
            }
        }
        if !last.is_empty() {
            visit(&last);
        }
    }

    /// The first pixel of a row from `x` on whose bit is not as in `bits`, or else `end`.
    #[inline(never)]
    fn next_not(&self, bits: u8, row: usize, mut x: usize, end: usize) -> usize {
        let (cells, shift) = (self.cells(row / 2), row % 2 * 4);
        while x < end {
            match usize::from((cells[x / 4 % CELLS] ^ bits) >> shift & 15) >> (x % 4) {
                0 => x = (x | 3) + 1,
                // Two bits for each value: how many zeros it ends in.
                others => return end.min(x + (0x1213_1210 >> (2 * others) & 3)),
            }
        }
        end
    }

    /// Makes it the pixels of the tile at which the peephole is open.
    #[inline(never)]
    pub(super) fn draw_cutaway(&mut self, tile: &Tile, cutaway: &Cutaway, plan_origin: Point) {
        self.fill(0);
        let area = shifted(&cutaway.rect(), -plan_origin - tile.origin)
            .intersection(&shifted(&tile.area, -tile.origin));
        let centre = cutaway.centre - plan_origin - tile.origin;
        for y in (area.top..area.bottom).filter(|_| !area.is_empty()) {
            // Both origins are whole cells, so a column of the masks has one place in the pattern.
            for column in 0..4 {
                let radius_squared = cutaway.radius_squared_at(column, tile.origin.y + y);
                if let Ok(square) = u32::try_from(radius_squared - (y - centre.y) * (y - centre.y))
                {
                    let half = square_root(square) as i32;
                    let span = Interval::new(centre.x - half, centre.x + half + 1);
                    let span = span.intersection(Interval::new(area.left, area.right));
                    self.set_span(y as usize, span, 0x1111_1111 << column);
                }
            }
        }
    }
}

/// This is the safe twin of [`fast::fill`].
#[inline(never)]
pub(super) fn fill_blocks(blocks: &mut [Block], word: u32) {
    for quad in blocks.as_flattened_mut().as_chunks_mut::<4>().0 {
        let [a, b, c, d] = quad;
        (*a, *b, *c, *d) = (word, word, word, word);
    }
}
