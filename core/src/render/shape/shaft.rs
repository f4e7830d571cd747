//! Quick, cautious tests of boxes against the pyramid of light between a light and a target.
//!
//! Projecting a shadow costs ten times as much as these, and in a scene of several rooms most
//! casters either miss a face or hide it from the light altogether.

use super::{PIXEL, excess_bits};
use crate::pack::format::{VIEW_BITS, ViewBox};

/// More than a projected shadow's error.
const MARGIN: i32 = 2 * PIXEL;

const LEAST_SHIFT: u32 = VIEW_BITS - 2;

pub(crate) struct Shaft {
    light: [i32; 3],
    pub(crate) target: ViewBox,
    /// Holds the light and the target.
    pub(crate) bounds: ViewBox,
    /// Lengths are shifted down by this, to fit 15 bits.
    shift: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ShaftOverlap {
    /// The box shades none of the target.
    Misses,
    /// It is at the target, or nearly.
    Touches,
    /// It may stand between the target and the light.
    Between,
}

/// A share of the way from the target to the light.
#[derive(Clone, Copy)]
struct Share {
    part: i32,
    whole: i32,
}

impl Shaft {
    #[inline(never)]
    pub(crate) fn new(light: [i32; 3], target: &ViewBox) -> Self {
        let bounds = target.union(&ViewBox::at(light));
        let side = |axis: usize| (bounds.max[axis] - bounds.min[axis] + 2 * MARGIN) as u32;
        let shift = LEAST_SHIFT + excess_bits(side(0) | side(1) | side(2), 14 + LEAST_SHIFT);
        Self { light, target: *target, bounds, shift }
    }

    #[inline(always)]
    pub(crate) fn may_overlap(&self, solid: &ViewBox) -> bool {
        solid.touches(&self.bounds)
    }

    /// What a box that it [`may_overlap`](Self::may_overlap) may do to the target.
    #[inline(never)]
    pub(crate) fn classify(&self, solid: &ViewBox) -> ShaftOverlap {
        // Along each axis the pyramid overlaps the box over some range of its length. It misses
        // if it enters one range only after leaving another.
        let mut enter = Share { part: 0, whole: 1 };
        for axis in 0..3 {
            let (least, most) = (self.target.min[axis], self.target.max[axis]);
            let (part, whole) = if solid.min[axis] > most {
                (solid.min[axis] - most, self.light[axis] - most)
            } else if solid.max[axis] < least {
                (least - solid.max[axis], least - self.light[axis])
            } else {
                continue;
            };
            let part = (part - MARGIN) >> self.shift;
            let share = Share { part, whole: (whole >> self.shift) + 1 };
            if share.exceeds(enter) {
                enter = share;
            }
        }
        if enter.part == 0 {
            return ShaftOverlap::Touches;
        }
        for axis in 0..3 {
            let light = self.light[axis];
            let (clearance, whole) = if light > solid.max[axis] {
                (light - solid.max[axis], light - self.target.min[axis])
            } else if light < solid.min[axis] {
                (solid.min[axis] - light, self.target.max[axis] - light)
            } else {
                continue;
            };
            let part = ((whole - clearance + MARGIN) >> self.shift) + 2;
            if enter.exceeds(Share { part, whole: whole >> self.shift }) {
                return ShaftOverlap::Misses;
            }
        }
        ShaftOverlap::Between
    }

    /// True only if a box shades all of the target.
    #[inline(never)]
    pub(crate) fn is_blocked_by(&self, solid: &ViewBox) -> bool {
        let along = |axis: usize| {
            let (light, least, most) =
                (self.light[axis], self.target.min[axis], self.target.max[axis]);
            let (low, high) = (solid.min[axis], solid.max[axis]);
            let depths = if high < least && light < low {
                [low - light, least - light, most - light]
            } else if low > most && light > high {
                [light - high, light - most, light - least]
            } else {
                return false;
            };
            self.crosses_within(solid, axis, depths)
        };
        (0..3).any(along)
    }

    /// Whether every ray crosses the box's side that faces the light along `axis`. The depths are
    /// those of that side, and of the nearest and furthest of the target.
    #[inline(never)]
    fn crosses_within(&self, solid: &ViewBox, axis: usize, depths: [i32; 3]) -> bool {
        let [side, near, far] =
            [depths[0] >> self.shift, depths[1] >> self.shift, depths[2] >> self.shift];
        // Whether a ray that ends `out` from the light along another axis crosses short of `limit`.
        let is_short = |out: i32, limit: i32| {
            let (out, limit) = (
                ((out + MARGIN) >> self.shift) + 1,
                (limit >> self.shift).clamp(-1 << 15, 1 << 15),
            );
            let depth = if limit > 0 { near } else { far + 1 };
            out * (side + i32::from(out > 0)) < limit * depth
        };
        (0..3).filter(|&other| other != axis).all(|n| {
            is_short(self.target.max[n] - self.light[n], solid.max[n] - self.light[n])
                && is_short(self.light[n] - self.target.min[n], self.light[n] - solid.min[n])
        })
    }
}

/// Whether, seen from above, some of `target` may lie between the two lines from a light that graze
/// a box. It ignores heights, and takes a third of the time of [`Shaft::classify`].
#[inline(never)]
pub(crate) fn is_in_wedge(target: &ViewBox, solid: &ViewBox, light: &[i32; 3]) -> bool {
    const GROWTH: i32 = MARGIN + PIXEL / 2;
    let range = |n: usize| [solid.min[n] - GROWTH - light[n], solid.max[n] + GROWTH - light[n]];
    let ([u0, u1], [v0, v1]) = (range(0), range(1));
    // The corners at the least and the greatest bearing, measured from the light.
    let (first, last) = if u0 > 0 {
        ([if v0 > 0 { u1 } else { u0 }, v0], [if v1 < 0 { u1 } else { u0 }, v1])
    } else if u1 < 0 {
        ([if v1 < 0 { u0 } else { u1 }, v1], [if v0 > 0 { u0 } else { u1 }, v0])
    } else if v0 > 0 {
        ([u1, v0], [u0, v0])
    } else if v1 < 0 {
        ([u0, v1], [u1, v1])
    } else {
        return true;
    };
    let shift = excess_bits((u0.abs() | u1.abs() | v0.abs() | v1.abs()) as u32, 14);
    // Whether the target reaches the side of a grazing line that `normal` points to.
    let reaches = |corner: [i32; 2], normal: [i32; 2]| {
        let furthest = |n: usize| if normal[n] > 0 { target.max[n] } else { target.min[n] };
        let step = |n: usize| (furthest(n) - light[n] - corner[n]) >> LEAST_SHIFT;
        let (u, v) = (step(0), step(1));
        // Further off than this, the sum could overflow or be out by more than the margin.
        (u.abs() | v.abs()) >> 14 != 0 || (normal[0] >> shift) * u + (normal[1] >> shift) * v >= 0
    };
    reaches(first, [-first[1], first[0]]) && reaches(last, [last[1], -last[0]])
}

impl Share {
    #[inline(always)]
    fn exceeds(self, other: Self) -> bool {
        self.part * other.whole > other.part * self.whole
    }
}
