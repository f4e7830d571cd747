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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub(crate) struct Interval {
    pub(crate) start: i32,
    pub(crate) end: i32,
}

impl Interval {
    #[inline(always)]
    pub(crate) const fn new(start: i32, end: i32) -> Self {
        Self { start, end }
    }

    /// The columns or rows whose middles lie in a range of view coordinates.
    #[inline(always)]
    pub(crate) fn of_pixels(start: i32, end: i32) -> Self {
        Self::new((start + PIXEL / 2 - 1) >> VIEW_BITS, (end + PIXEL / 2 - 1) >> VIEW_BITS)
    }

    #[inline(always)]
    pub(crate) fn intersection(self, other: Self) -> Self {
        Self::new(self.start.max(other.start), self.end.min(other.end))
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Hex {
    pub(crate) x: Interval,
    pub(crate) y: Interval,
    pub(crate) p: Interval,
    pub(crate) q: Interval,
}

impl Hex {
    /// The map pixels that a box covers.
    #[inline]
    pub(crate) fn of_box(solid: &ViewBox) -> Self {
        let ([u0, v0, w0], [u1, v1, w1]) = (solid.min, solid.max);
        // The middle of a pixel is at `u + w = 128p - 64` and `v - w = 128q + 192`.
        let p = Interval::new((u0 + w0 + 191) >> 7, (u1 + w1 + 191) >> 7);
        let q = Interval::new((v0 - w1 - 65) >> 7, (v1 - w0 - 65) >> 7);
        let y = Interval::new((q.start - p.end + 4) >> 2, (q.end - p.start + 3) >> 2);
        Self { x: Interval::of_pixels(u0 + v0, u1 + v1), y, p, q }
    }

    #[cfg_attr(not(target_os = "none"), inline)]
    pub(crate) fn of_rect(rect: &Rect) -> Self {
        let (x, y) = (Interval::new(rect.left, rect.right), Interval::new(rect.top, rect.bottom));
        let p = Interval::new(x.start - 2 * (y.end - 1), x.end - 2 * y.start);
        Self { x, y, p, q: Interval::new(x.start + 2 * y.start, x.end + 2 * (y.end - 1)) }
    }

    #[inline(always)]
    pub(crate) fn rect(&self) -> Rect {
        Rect { left: self.x.start, top: self.y.start, right: self.x.end, bottom: self.y.end }
    }

    /// The pixels in both, with `x` and `y` drawn in close. `None` if there are plainly none.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(crate) fn intersection(&self, other: &Self) -> Option<Self> {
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
    pub(crate) fn contains(&self, other: &Self) -> bool {
        self.x.contains(other.x)
            && self.p.contains(other.p)
            && self.q.contains(other.q)
            && self.y.contains(other.y)
    }

    /// Its pixels on row `y`, which must be one of its rows.
    #[inline(always)]
    pub(crate) fn row(&self, y: i32) -> Interval {
        self.x.intersection(self.p.moved(2 * y)).intersection(self.q.moved(-2 * y))
    }

    #[inline(always)]
    pub(crate) fn moved(&self, by: Point) -> Self {
        let (p, q) = (self.p.moved(by.x - 2 * by.y), self.q.moved(by.x + 2 * by.y));
        Self { x: self.x.moved(by.x), y: self.y.moved(by.y), p, q }
    }

    /// Everything within `by.x` columns and `by.y` rows of it.
    pub(crate) fn grown(&self, by: Point) -> Self {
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

    /// Its start and end along `x`, `y`, `p` or `q`, as the low and high halves of a word.
    #[inline(always)]
    fn ends(&self, nth: usize) -> u32 {
        bytemuck::cast_ref::<_, [u32; 4]>(self)[nth]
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

/// A [`PackedHex`] made ready to be compared with many others, both ends of a bound at once.
pub(crate) struct OverlapTest([u32; 4]);

impl OverlapTest {
    #[inline(always)]
    pub(crate) fn new(hex: &PackedHex) -> Self {
        let swapped = |nth: usize| hex.ends(nth).rotate_left(16).wrapping_add(0x8000);
        Self([swapped(0), swapped(1), swapped(2), swapped(3)])
    }

    /// A quick test of whether it might share a pixel with another of the same plan.
    #[inline(always)]
    pub(crate) fn may_overlap(&self, other: &PackedHex) -> bool {
        // The low half's sign is set if the other starts too late, and the high's if it ends too soon.
        let along = |nth: usize| other.ends(nth).wrapping_sub(self.0[nth]) & 0x8000_8000 == 0;
        both(both(along(0), || along(2)), || both(along(3), || along(1)))
    }
}

/// As `&&`. A microcontroller gains by stopping early, but a desktop loses more by guessing wrong.
#[inline(always)]
pub(crate) fn both(first: bool, second: impl FnOnce() -> bool) -> bool {
    if cfg!(target_os = "none") { first && second() } else { first & second() }
}
