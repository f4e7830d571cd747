//! The parts of the screen that need drawing again.

use crate::math::Rect;
use crate::render::Plan;

const MOST_RECTS: usize = 12;
/// The screen is this many blocks each way, at most.
const BLOCKS: usize = u32::BITS as usize;
/// The most rows in a band that is trimmed. Drawing goes by as many at a time.
const TRIMMED_ROWS: usize = 16;

/// How one frame differs from the last.
#[derive(Clone, Copy, Debug)]
pub struct Changes {
    screen: Rect,
    rects: [Rect; MOST_RECTS],
    len: usize,
    /// A bit for each block with a change in it. A shadow or a light fills little of its rectangle.
    blocks: [u32; BLOCKS],
    /// A block is 2 to this power pixels each way.
    shift: u32,
    pub(super) palette: bool,
}

impl Changes {
    pub(in crate::render) const BLOCKS: usize = BLOCKS;

    pub(super) fn none(screen: Rect) -> Self {
        let shift = crate::render::shape::excess_bits(
            (screen.right.max(screen.bottom) - 1) as u32,
            BLOCKS.ilog2(),
        );
        Self {
            screen,
            rects: Default::default(),
            len: 0,
            blocks: [0; BLOCKS],
            shift,
            palette: false,
        }
    }

    /// Rectangles of the screen, none overlapping another, that hold every changed index.
    pub fn rects(&self) -> &[Rect] {
        self.rects.get(..self.len).unwrap_or_default()
    }

    /// As [`Plan::bands`], but leaving out much of what has not changed. Drawing these for each of
    /// [`Changes::rects`] is enough.
    pub fn bands(&self, plan: &Plan<'_>, pixels: usize) -> impl Iterator<Item = Rect> + use<'_> {
        let trimmed = plan.rect().width() as usize * TRIMMED_ROWS;
        let bands = plan.bands(if self.is_everything() { pixels } else { pixels.min(trimmed) });
        bands.filter_map(|band| self.trimmed(band))
    }

    /// Whether the palette changed. A display with none of its own then needs the whole screen.
    pub fn palette_changed(&self) -> bool {
        self.palette
    }

    /// Counts another rectangle as changed.
    #[inline(never)]
    pub fn add(&mut self, rect: Rect) {
        self.mark(&rect);
        self.add_marked(&rect);
    }

    #[inline(never)]
    pub(super) fn is_everything(&self) -> bool {
        let all = u32::MAX >> (BLOCKS - 1 - self.block_of(self.screen.right - 1));
        self.rects().first() == Some(&self.screen)
            && self.blocks[..=self.block_of(self.screen.bottom - 1)].iter().all(|&it| it == all)
    }

    /// Counts a rectangle as changed, which [`Changes::add_marked`] must then be given all of.
    #[inline(never)]
    pub(super) fn mark(&mut self, rect: &Rect) {
        let rect = rect.intersection(&self.screen);
        if !rect.is_empty() {
            let (first, last) = (self.block_of(rect.left), self.block_of(rect.right - 1));
            for row in self.block_of(rect.top)..self.block_of(rect.bottom - 1) + 1 {
                self.blocks[row] |= (u32::MAX << first) & !(u32::MAX << 1 << last);
            }
        }
    }

    /// Adds a rectangle in which only the marked parts have changed.
    #[inline(never)]
    pub(super) fn add_marked(&mut self, rect: &Rect) {
        let mut rect = rect.intersection(&self.screen);
        if rect.is_empty() {
            return;
        }
        while let Some(index) = self.partner_of(&rect) {
            rect = rect.union(&self.rects[index]);
            self.len -= 1;
            // A plain copy would link in `memmove`, which is over a kilobyte.
            self.rects[index] = core::hint::black_box(self.rects[self.len]);
        }
        self.rects[self.len] = rect;
        self.len += 1;
    }

    /// Adds many small rectangles, and the blocks that such rectangles filled in the `last` frame.
    /// It leaves their own blocks in `last`.
    pub(in crate::render) fn add_scattered(
        &mut self,
        rects: &mut dyn Iterator<Item = Rect>,
        last: &mut [u32],
    ) {
        if self.is_everything() {
            // Marking them is wasted while the picture scrolls, and costs one frame when it stops.
            return last.iter_mut().zip(&self.blocks).for_each(|(last, all)| *last = *all);
        }
        let others = core::mem::take(&mut self.blocks);
        rects.for_each(|it| self.mark(&it));
        let mut changed = core::mem::replace(&mut self.blocks, others);
        for (changed, last) in changed.iter_mut().zip(last) {
            *changed |= core::mem::replace(last, *changed);
        }
        // Each run of rows gives a rectangle for each run of columns.
        let mut top = 0;
        for rows in changed.chunk_by(|a, b| (*a == 0) == (*b == 0)) {
            let (mut columns, bottom) =
                (rows.iter().fold(0, |all, row| all | row), top + rows.len());
            self.blocks[top..bottom].iter_mut().zip(rows).for_each(|(own, row)| *own |= row);
            while columns != 0 {
                let left = columns.trailing_zeros();
                let right = left + (columns >> left).trailing_ones();
                columns &= u32::MAX.checked_shl(right).unwrap_or(0);
                let [left, top, right, bottom] =
                    [left, top as u32, right, bottom as u32].map(|it| (it << self.shift) as i32);
                self.add_marked(&Rect { left, top, right, bottom });
            }
            top = bottom;
        }
    }

    /// One that overlaps `rect`, or if the list is full the one that wastes least when joined to it.
    fn partner_of(&self, rect: &Rect) -> Option<usize> {
        let area = |it: &Rect| (it.right - it.left) * (it.bottom - it.top);
        let mut best = None;
        for (index, other) in self.rects().iter().enumerate() {
            if other.meets(rect) {
                return Some(index);
            } else if self.len == MOST_RECTS {
                let waste = area(&other.union(rect)) - area(other);
                best = best.filter(|&(least, _)| least <= waste).or(Some((waste, index)));
            }
        }
        best.map(|(_, index)| index)
    }

    /// The columns of a band from its first changed block to its last.
    #[inline(never)]
    fn trimmed(&self, band: Rect) -> Option<Rect> {
        let rows = self.blocks.get(self.block_of(band.top)..=self.block_of(band.bottom - 1))?;
        let changed = rows.iter().fold(0, |all, row| all | row);
        let columns = self.block_of(band.left)..self.block_of(band.right - 1) + 1;
        let mut columns = columns.filter(|column| changed >> column & 1 != 0);
        let first = columns.next()? as i32;
        let last = columns.next_back().map_or(first, |it| it as i32);
        let (left, right) = (first << self.shift, (last + 1) << self.shift);
        Some(Rect { left: band.left.max(left), right: band.right.min(right), ..band })
    }

    #[inline(always)]
    fn block_of(&self, pixel: i32) -> usize {
        (pixel >> self.shift) as usize % BLOCKS
    }
}
