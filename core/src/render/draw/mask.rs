//! One bit for each pixel of a tile, laid out so that a patch is a byte.

use super::fast::{self, Tile};
use crate::math::{Point, Rect};
use crate::render::frame::Cutaway;
use crate::render::plan::{Edge, Outline, OutlineKind};
use crate::render::shape::{Interval, shifted, square_root};
use core::ops::Range;

/// The strips in a mask. A strip is a row of patches, and so two rows of pixels. Setting up a face
/// costs a desktop more than a board, and a desktop has the memory for taller tiles. A board's hold
/// a band of 16 rows, and the strip above and below it that soft shadows look at.
pub(super) const STRIPS: usize = if cfg!(target_os = "none") { 10 } else { 16 };
/// The patches in a strip.
pub(super) const PATCHES: usize = 64;
/// The columns that can be used. The last word is never full, so every row can end inside it.
pub(super) const WIDTH: i32 = 4 * PATCHES as i32 - 4;
pub(super) const WORDS: usize = PATCHES / 4;
pub(crate) const ROWS: usize = 2 * STRIPS;

impl Tile {
    /// Finds an outline's span on each of its rows in the tile, and returns those rows. Rows and
    /// columns count from the tile's origin. This is the portable version of [`fast::trace`].
    #[inline(always)]
    pub(super) fn trace(&self, outline: &Outline, scan: &mut ScanBuffers<'_>) -> Range<usize> {
        let (origin, area, spans) = (self.origin(), *self.area(), &mut *scan.spans);
        let (mut hex, edges) = (outline.hex.get(), outline.edges.of(scan.edges));
        hex.x = hex.x.intersection(Interval::new(area.left, area.right));
        let rows = hex.y.intersection(Interval::new(area.top, area.bottom));
        let places = |rows: Interval| {
            (rows.start - origin.y) as usize..(rows.end - origin.y).max(0) as usize
        };
        let hex = hex.moved(-origin);
        for row in places(rows) {
            spans[row.min(ROWS - 1)] = hex.row(row as i32);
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
}

/// One bit for each pixel of a tile. Each byte is a patch: its low four bits are the upper pixels
/// from left to right, and its high four bits are the lower.
#[derive(Clone)]
#[cfg_attr(not(target_os = "none"), repr(align(64)))]
#[repr(C)]
pub(crate) struct Mask {
    pub(super) strips: [MaskStrip; STRIPS],
    /// Lets a vector loop read past the last patch.
    pub(super) padding: u32,
}

/// One strip of a mask, which is also the unit in which memory is filled.
pub(super) type MaskStrip = [u32; WORDS];

/// A strip of a mask, between the strips above and below it.
pub(super) type Neighbourhood = [MaskStrip; 3];

/// A bit for each word of a strip.
pub(super) type WordSet = u32;

#[inline(always)]
pub(super) fn word_set(words: Range<usize>) -> WordSet {
    (1_u32 << words.end).saturating_sub(1 << words.start)
}

/// `BITS_FROM[rows][x]` is the bits of a mask's word from its column `x` rightward. `rows` is 0 for
/// both rows of the strip, 1 for the upper and 2 for the lower.
pub(super) static BITS_FROM: [[u32; 16]; 3] = {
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

/// What scan conversion of an outline needs besides the outline.
pub(crate) struct ScanBuffers<'a> {
    /// All of the plan's edges, among which each outline names its own.
    pub(super) edges: &'a [Edge],
    pub(super) spans: &'a mut Spans,
}

impl Mask {
    pub(super) const EMPTY: Self = Self { strips: [[0; WORDS]; STRIPS], padding: 0 };

    #[inline(always)]
    pub(super) fn patches(&self, strip: usize) -> &[u8; PATCHES] {
        bytemuck::cast_ref(&self.strips[strip.min(STRIPS - 1)])
    }

    /// With soft shadows, a tile leaves a strip free above and below it, so this always exists.
    #[inline(always)]
    pub(super) fn neighbourhood(&self, strip: usize) -> Option<&Neighbourhood> {
        self.strips.get(strip.wrapping_sub(1)..)?.first_chunk()
    }

    /// Sets every word to `bits`.
    #[inline(always)]
    pub(super) fn fill(&mut self, bits: u32) {
        fast::fill(&mut self.strips, bits);
    }

    /// Clears the bits that are set in another mask, in the words that the tile touches.
    pub(super) fn remove(&mut self, tile: &Tile, other: &Self) {
        self.combine(tile, other, |own, other| own & !other);
    }

    /// Sets the bits that are set in another mask, in the words that the tile touches.
    pub(super) fn add(&mut self, tile: &Tile, other: &Self) {
        self.combine(tile, other, |own, other| own | other);
    }

    #[inline(always)]
    fn combine(&mut self, tile: &Tile, other: &Self, join: impl Fn(u32, u32) -> u32) {
        for strip in tile.strips() {
            for word in tile.words() {
                self.strips[strip][word] =
                    join(self.strips[strip][word], other.strips[strip][word]);
            }
        }
    }

    /// Sets the tile's pixels within each plain outline. Returns whether any outline of another
    /// kind may overlap the tile.
    #[inline(always)]
    pub(super) fn draw(
        &mut self,
        tile: &Tile,
        outlines: &[Outline],
        scan: &mut ScanBuffers<'_>,
    ) -> bool {
        !outlines.is_empty() && fast::draw_outlines(self, tile, outlines, scan, true)
    }

    /// Does the same as [`Mask::draw`], or clears the pixels if `set` is false. This is the portable
    /// version of [`fast::draw_outlines`].
    #[inline(never)]
    pub(super) fn draw_each(
        &mut self,
        tile: &Tile,
        outlines: &[Outline],
        scan: &mut ScanBuffers<'_>,
        set: bool,
    ) -> bool {
        let mut others = false;
        for outline in outlines.iter().filter(|it| it.hex.may_overlap(tile.area())) {
            if !outline.is(OutlineKind::Plain) {
                others = true;
                continue;
            }
            for row in tile.trace(outline, scan) {
                match set {
                    true => self.change_span(row, scan.spans[row.min(ROWS - 1)], u32::MAX, true),
                    false => self.change_span(row, scan.spans[row.min(ROWS - 1)], u32::MAX, false),
                }
            }
        }
        others
    }

    /// Sets the tile's pixels within an outline of any kind.
    #[inline(never)]
    pub(super) fn draw_as_plain(
        &mut self,
        tile: &Tile,
        outline: &Outline,
        scan: &mut ScanBuffers<'_>,
    ) {
        let mut plain = *outline;
        plain.kind = OutlineKind::Plain as u16;
        self.draw(tile, &[plain], scan);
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
        let (words, from) = (&mut self.strips[(row / 2).min(STRIPS - 1)], &BITS_FROM[1 + row % 2]);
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
        let (origin, area, mut last) = (tile.origin(), *tile.area(), Rect::default());
        let (left, right) = ((area.left - origin.x) as usize, (area.right - origin.x) as usize);
        for y in area.top..area.bottom {
            let (row, mut end) = ((y - origin.y) as usize, left);
            while let start = self.next_change(0, row, end, right)
                && start < right
            {
                end = self.next_change(u8::MAX, row, start, right);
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

    /// Finds the first pixel of a row, from `x` on, whose bit differs from `bits`; or else `end`.
    #[inline(never)]
    fn next_change(&self, bits: u8, row: usize, mut x: usize, end: usize) -> usize {
        let (patches, shift) = (self.patches(row / 2), row % 2 * 4);
        while x < end {
            match usize::from((patches[x / 4 % PATCHES] ^ bits) >> shift & 15) >> (x % 4) {
                0 => x = (x | 3) + 1,
                // The constant is a table of each nibble's trailing zeros, in two bits an entry.
                others => return end.min(x + (0x1213_1210 >> (2 * others) & 3)),
            }
        }
        end
    }

    /// Makes the mask the pixels of the tile at which the cutaway is open.
    #[inline(never)]
    pub(super) fn draw_cutaway(&mut self, tile: &Tile, cutaway: &Cutaway, plan_origin: Point) {
        self.fill(0);
        let area = shifted(&cutaway.rect(), -plan_origin - tile.origin())
            .intersection(&shifted(tile.area(), -tile.origin()));
        let centre = cutaway.centre - plan_origin - tile.origin();
        for y in (area.top..area.bottom).filter(|_| !area.is_empty()) {
            // Both origins are whole patches, so a column of the masks has one place in the pattern.
            for column in 0..4 {
                let radius_squared = cutaway.radius_squared_at(column, tile.origin().y + y);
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

/// This is the portable version of [`fast::fill`].
#[inline(never)]
pub(super) fn fill_strips(strips: &mut [MaskStrip], word: u32) {
    for quad in strips.as_flattened_mut().as_chunks_mut::<4>().0 {
        let [a, b, c, d] = quad;
        (*a, *b, *c, *d) = (word, word, word, word);
    }
}
