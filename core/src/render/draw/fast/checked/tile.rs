//! The part of a plan that is being drawn, and where the masks lie over it.

use crate::math::{Point, Rect};
use crate::render::draw::mask::{PATCHES, ROWS, STRIPS, WIDTH};
use crate::render::shape::PackedHex;
use core::mem::offset_of;
use core::ops::Range;

/// A rectangle of plan space, and the position of the masks while it is drawn.
///
/// Invariant: `origin` is the corner of a patch, and `area` is empty or lies within the [`WIDTH`]
/// by [`ROWS`] pixels from there.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Tile {
    origin: Point,
    area: Rect,
}

// `outlines.s` reads a tile as the six words x, y, left, top, right and bottom.
const _: () = assert!(offset_of!(Tile, origin.y) == 4 && offset_of!(Tile, area.left) == 8);
const _: () = assert!(offset_of!(Tile, area.top) == 12 && offset_of!(Tile, area.right) == 16);

impl Tile {
    pub(crate) const EMPTY: Self =
        Self { origin: Point::zero(), area: Rect { left: 0, top: 0, right: 0, bottom: 0 } };

    /// Places the masks at the patch that holds `corner`, and takes as much of `area` as they reach.
    pub(crate) fn new(corner: Point, area: &Rect) -> Self {
        let origin = Point::new(corner.x & !3, corner.y & !1);
        let (right, bottom) = (origin.x + WIDTH, origin.y + ROWS as i32);
        Self { origin, area: Rect { left: origin.x, top: origin.y, right, bottom } }.clipped(area)
    }

    /// The top left pixel of the masks' first patch.
    #[inline(always)]
    pub(crate) fn origin(&self) -> Point {
        self.origin
    }

    #[inline(always)]
    pub(crate) fn area(&self) -> &Rect {
        &self.area
    }

    /// The part of the tile that lies in a rectangle. Its area may be empty.
    #[inline(always)]
    pub(crate) fn clipped(&self, rect: &Rect) -> Self {
        Self { origin: self.origin, area: self.area.intersection(rect) }
    }

    /// The tile with a margin round its area, as far as the masks reach.
    #[inline(never)]
    pub(crate) fn grown(&self, Point { x, y }: Point) -> Self {
        let Rect { left, top, right, bottom } = self.area;
        let area = Rect { left: left - x, top: top - y, right: right + x, bottom: bottom + y };
        Self::new(self.origin, &area)
    }

    /// The bounding rectangle of the part of the tile that lies in a shape. Its area may be empty.
    #[inline(always)]
    pub(crate) fn within(&self, hex: &PackedHex) -> Self {
        let (hex, area) = (hex.get(), &self.area);
        let (top, bottom) = (area.top.max(hex.y.start), area.bottom.min(hex.y.end));
        let (first, last) = (2 * top, 2 * (bottom - 1));
        let left = area.left.max(hex.x.start).max((hex.p.start + first).max(hex.q.start - last));
        let right = area.right.min(hex.x.end).min((hex.p.end + last).min(hex.q.end - first));
        Self { origin: self.origin, area: Rect { left, top, right, bottom } }
    }

    /// The strips of a mask that the area touches.
    #[inline(always)]
    pub(crate) fn strips(&self) -> Range<usize> {
        ((self.area.top - self.origin.y) >> 1) as usize
            ..(((self.area.bottom - self.origin.y + 1) >> 1) as usize).min(STRIPS)
    }

    /// The patches of each strip that the area touches.
    #[inline(always)]
    pub(crate) fn patches(&self) -> Range<usize> {
        ((self.area.left - self.origin.x) >> 2) as usize
            ..(((self.area.right - self.origin.x + 3) >> 2) as usize).min(PATCHES)
    }

    /// The words of each strip that the area touches. A word holds four patches.
    #[inline(always)]
    pub(crate) fn words(&self) -> Range<usize> {
        let patches = self.patches();
        patches.start / 4..patches.end.div_ceil(4)
    }

    /// The top left pixel of a patch, in plan space.
    #[inline(always)]
    pub(crate) fn corner(&self, strip: usize, patch: usize) -> Point {
        self.origin + Point::new(4 * patch as i32, 2 * strip as i32)
    }
}
