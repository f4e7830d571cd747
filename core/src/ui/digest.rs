//! A summary of what an overlay drew, small enough to keep and compare with the next frame's.
//!
//! The screen is cut into 32 strips across and 32 down, and each mark made is hashed into the
//! strips it touches. A pixel can differ only if both of its strips do.

use crate::math::{Rect, Size};

const STRIPS: usize = 32;

/// The strips along one axis.
struct Strips {
    /// A strip is `1 << shift` pixels thick.
    shift: u32,
    /// A bit for each strip that has been marked.
    marked: u32,
    hashes: [u32; STRIPS],
}

impl Strips {
    fn new(length: u32) -> Self {
        let mut shift = 0;
        while (STRIPS as u32) << shift < length {
            shift += 1;
        }
        Self { shift, marked: 0, hashes: [0; STRIPS] }
    }

    fn add(&mut self, start: i32, end: i32, mark: u32) {
        for strip in (start >> self.shift) as usize..=((end - 1) >> self.shift) as usize {
            self.hashes[strip % STRIPS] = mix(self.hashes[strip % STRIPS], mark);
            self.marked |= 1 << (strip % STRIPS);
        }
    }

    fn differences(&self, other: &Self) -> u32 {
        let pairs = self.hashes.iter().zip(&other.hashes).rev();
        pairs.fold(0, |bits, (a, b)| bits << 1 | u32::from(a != b)) | (self.marked ^ other.marked)
    }

    /// The start and end, in pixels, of each run of set bits.
    fn runs(&self, mut bits: u32) -> impl Iterator<Item = (i32, i32)> {
        core::iter::from_fn(move || {
            let start = (bits != 0).then(|| bits.trailing_zeros())?;
            let end = start + (bits >> start).trailing_ones();
            bits &= u32::MAX.unbounded_shl(end);
            Some(((start << self.shift) as i32, (end << self.shift) as i32))
        })
    }
}

/// Changing either argument alone always changes the result.
pub(super) fn mix(hash: u32, value: u32) -> u32 {
    let mixed = (hash ^ value).wrapping_add(0x7f4a_7c15).wrapping_mul(0x9e37_79b1);
    mixed ^ mixed >> 15
}

pub(super) struct Digest {
    rows: Strips,
    columns: Strips,
}

impl Digest {
    pub(super) fn new(screen: Size) -> Self {
        Self { rows: Strips::new(screen.height), columns: Strips::new(screen.width) }
    }

    /// Notes a mark on `area`, which is on the screen and not empty. `look` and the area must
    /// between them settle its pixels.
    pub(super) fn add(&mut self, area: Rect, look: u32) {
        let [near, far] = [area.left << 16 | area.top, area.right << 16 | area.bottom];
        let mark = mix(mix(mix(0, look), near as u32), far as u32);
        self.rows.add(area.top, area.bottom, mark);
        self.columns.add(area.left, area.right, mark);
    }

    /// Gives rectangles that hold every pixel that differs from `earlier`, on the same screen.
    pub(super) fn changes(&self, earlier: &Self, mut changed: impl FnMut(Rect)) {
        let columns = self.columns.differences(&earlier.columns);
        for (top, bottom) in self.rows.runs(self.rows.differences(&earlier.rows)) {
            for (left, right) in self.columns.runs(columns) {
                changed(Rect { left, top, right, bottom });
            }
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rows.marked == 0
    }

    /// A rectangle within `area` that holds all the marks there. It may be empty.
    pub(super) fn within(&self, area: Rect) -> Rect {
        let span = |strips: &Strips, start: i32, end: i32| {
            let runs = strips.runs(strips.marked).filter(|run| run.0 < end && run.1 > start);
            runs.reduce(|first, last| (first.0, last.1)).unwrap_or_default()
        };
        let (left, right) = span(&self.columns, area.left, area.right);
        let (top, bottom) = span(&self.rows, area.top, area.bottom);
        Rect { left, top, right, bottom }.intersection(&area)
    }
}
