//! The outline of a box, or of any part of one.
//!
//! A box's edges run three ways on the map, so its outline bounds three sums of a pixel's
//! coordinates: `x`, `p = x - 2y` and `q = x + 2y`. With `y` bounded too, these shapes are closed
//! under intersection and hold the screen's rectangles as well.
//!
//! ```text
//!      q.start /\ p.end
//!     x.start |  | x.end
//!      p.start \/ q.end
//! ```
//!
//! Each bound is half-open and is rounded by one rule, so two shapes that share an edge never
//! share a pixel or leave one out.

use super::solid::PIXEL;
use crate::math::{Point, Rect};
use crate::pack::format::{VIEW_BITS, ViewBox};
use bytemuck::{Pod, Zeroable};

/// From `start` up to, but not including, `end`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Interval {
    /// The first value in it.
    pub start: i32,
    /// The first value beyond it.
    pub end: i32,
}

impl Interval {
    /// It is empty unless `start` is less than `end`.
    #[inline(always)]
    pub const fn new(start: i32, end: i32) -> Self {
        Self { start, end }
    }

    /// The columns or rows whose middles lie in a range of view coordinates.
    #[inline(always)]
    pub(crate) fn of_pixels(start: i32, end: i32) -> Self {
        Self::new((start + PIXEL / 2 - 1) >> VIEW_BITS, (end + PIXEL / 2 - 1) >> VIEW_BITS)
    }

    /// The values that are in both.
    #[inline(always)]
    pub fn intersection(self, other: Self) -> Self {
        Self::new(self.start.max(other.start), self.end.min(other.end))
    }

    /// Whether it has no values.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.start >= self.end
    }

    #[inline(always)]
    fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    #[inline(always)]
    fn moved(self, by: i32) -> Self {
        Self::new(self.start + by, self.end + by)
    }

    #[inline(always)]
    pub(crate) fn grown(self, by: i32) -> Self {
        Self::new(self.start - by, self.end + by)
    }
}

/// A convex set of map pixels whose sides are vertical, horizontal or along the edges of boxes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Hex {
    /// Its columns.
    pub x: Interval,
    /// Its rows.
    pub y: Interval,
    /// Its range of `x - 2y`.
    pub p: Interval,
    /// Its range of `x + 2y`.
    pub q: Interval,
}

impl Hex {
    /// The map pixels that a box covers.
    #[inline]
    pub fn of_box(solid: &ViewBox) -> Self {
        let ([u0, v0, w0], [u1, v1, w1]) = (solid.min, solid.max);
        // The middle of a pixel is at `u + w = 128p - 64` and `v - w = 128q + 192`.
        let p = Interval::new((u0 + w0 + 191) >> 7, (u1 + w1 + 191) >> 7);
        let q = Interval::new((v0 - w1 - 65) >> 7, (v1 - w0 - 65) >> 7);
        let y = Interval::new((q.start - p.end + 4) >> 2, (q.end - p.start + 3) >> 2);
        Self { x: Interval::of_pixels(u0 + v0, u1 + v1), y, p, q }
    }

    /// The pixels of a rectangle.
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn of_rect(rect: &Rect) -> Self {
        let (x, y) = (Interval::new(rect.left, rect.right), Interval::new(rect.top, rect.bottom));
        let p = Interval::new(x.start - 2 * (y.end - 1), x.end - 2 * y.start);
        Self { x, y, p, q: Interval::new(x.start + 2 * y.start, x.end + 2 * (y.end - 1)) }
    }

    /// The rectangle that its columns and rows make.
    #[inline(always)]
    pub fn rect(&self) -> Rect {
        Rect { left: self.x.start, top: self.y.start, right: self.x.end, bottom: self.y.end }
    }

    /// The pixels in both, with `x` and `y` drawn in close. `None` if there are plainly none.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn intersection(&self, other: &Self) -> Option<Self> {
        let filled = |it: &Interval| !it.is_empty();
        let x = Some(self.x.intersection(other.x)).filter(filled)?;
        let p = Some(self.p.intersection(other.p)).filter(filled)?;
        let q = Some(self.q.intersection(other.q)).filter(filled)?;
        let x = x.intersection(Interval::new((p.start + q.start + 1) >> 1, (p.end + q.end) >> 1));
        let y = self
            .y
            .intersection(other.y)
            .intersection(Interval::new((q.start - p.end + 4) >> 2, (q.end - p.start + 3) >> 2))
            .intersection(Interval::new((x.start - p.end + 2) >> 1, (x.end - p.start + 1) >> 1))
            .intersection(Interval::new((q.start - x.end + 2) >> 1, (q.end - x.start + 1) >> 1));
        (filled(&x) && filled(&y)).then_some(Self { x, y, p, q })
    }

    /// Whether it plainly holds every pixel of `other`. For a single pixel, the answer is exact.
    #[inline]
    pub fn contains(&self, other: &Self) -> bool {
        self.x.contains(other.x)
            && self.p.contains(other.p)
            && self.q.contains(other.q)
            && self.y.contains(other.y)
    }

    /// Its pixels on row `y`, which must be one of its rows.
    #[inline(always)]
    pub fn row(&self, y: i32) -> Interval {
        self.x.intersection(self.p.moved(2 * y)).intersection(self.q.moved(-2 * y))
    }

    /// The same shape, elsewhere on the map.
    #[inline(always)]
    pub fn moved(&self, by: Point) -> Self {
        let (p, q) = (self.p.moved(by.x - 2 * by.y), self.q.moved(by.x + 2 * by.y));
        Self { x: self.x.moved(by.x), y: self.y.moved(by.y), p, q }
    }

    /// Everything within `by.x` columns and `by.y` rows of it.
    pub fn grown(&self, by: Point) -> Self {
        let slant = by.x + 2 * by.y;
        Self {
            x: self.x.grown(by.x),
            y: self.y.grown(by.y),
            p: self.p.grown(slant),
            q: self.q.grown(slant),
        }
    }
}

/// A [`Hex`] in plan space, at half the size.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(4))]
pub(crate) struct PackedHex([u16; 8]);

impl PackedHex {
    /// Added to `p` and `q` to keep them positive: a Cortex-M0 loads those in one instruction.
    pub(crate) const OFFSET: i32 = 1 << 15;

    /// Stores a shape on the map that lies in or near the plan whose corner is `origin`.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(crate) fn new(hex: &Hex, origin: Point) -> Self {
        let Hex { x, y, p, q } = hex.moved(-origin);
        let (p, q) = (p.moved(Self::OFFSET), q.moved(Self::OFFSET));
        let pair = |it: Interval| [it.start as u16, it.end as u16];
        Self(bytemuck::cast([pair(x), pair(y), pair(p), pair(q)]))
    }

    /// The shape in plan space.
    #[inline(always)]
    pub(crate) fn get(&self) -> Hex {
        let at = |n: usize| Interval::new(self.0[n].into(), self.0[n + 1].into());
        Hex { x: at(0), y: at(2), p: at(4).moved(-Self::OFFSET), q: at(6).moved(-Self::OFFSET) }
    }

    /// A shape from a pack, moved by an offset that leaves all of its bounds within 16 bits.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(crate) fn moved(&[x, y, p, q]: &[u32; 4], offset: Point) -> Self {
        // Each word holds a start and an end, and one addition moves both.
        let both = |by: i32| (by as u32).wrapping_mul(0x1_0001);
        let (across, down) = (both(offset.x), both(offset.y));
        Self(bytemuck::cast([
            x.wrapping_add(across),
            y.wrapping_add(down),
            p.wrapping_add(across).wrapping_sub(down << 1),
            q.wrapping_add(across).wrapping_add(down << 1),
        ]))
    }

    /// A quick test of whether it might share a pixel with a rectangle in plan space.
    #[inline(always)]
    pub(crate) fn may_overlap(&self, rect: &Rect) -> bool {
        let at = |n: usize| i32::from(self.0[n]);
        both(both(at(2) < rect.bottom, || rect.top < at(3)), || {
            both(at(0) < rect.right, || rect.left < at(1))
        })
    }
}

/// As `&&`. A microcontroller gains by stopping early, but a desktop loses more by guessing wrong.
#[inline(always)]
pub(crate) fn both(first: bool, second: impl FnOnce() -> bool) -> bool {
    if cfg!(target_os = "none") { first && second() } else { first & second() }
}
