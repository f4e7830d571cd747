//! Boxes and planes in view space, and which is in front.

use super::hex::{Hex, Interval, both};
use crate::pack::format::{Piece, VIEW_BITS, ViewBox, facing};

/// One pixel, in view units.
pub(crate) const PIXEL: i32 = 1 << VIEW_BITS;

impl ViewBox {
    pub(crate) fn at(point: [i32; 3]) -> Self {
        Self { min: point, max: point }
    }

    #[inline(always)]
    pub(crate) fn touches(&self, other: &Self) -> bool {
        let along = |axis: usize| {
            both(self.min[axis] <= other.max[axis], || other.min[axis] <= self.max[axis])
        };
        both(both(along(0), || along(1)), || along(2))
    }

    #[inline(always)]
    pub(crate) fn intersection(&self, other: &Self) -> Self {
        Self {
            min: each(|n| self.min[n].max(other.min[n])),
            max: each(|n| self.max[n].min(other.max[n])),
        }
    }

    #[inline(always)]
    pub(crate) fn union(&self, other: &Self) -> Self {
        Self {
            min: each(|n| self.min[n].min(other.min[n])),
            max: each(|n| self.max[n].max(other.max[n])),
        }
    }

    /// Grown by `level` along `u` and `v`, and by `upright` along `w`.
    #[inline(always)]
    pub(crate) fn grown(&self, [level, upright]: [i32; 2]) -> Self {
        let margin = [level, level, upright];
        Self { min: each(|n| self.min[n] - margin[n]), max: each(|n| self.max[n] + margin[n]) }
    }

    #[inline(always)]
    pub(crate) fn centre(&self) -> [i32; 3] {
        each(|n| (self.min[n] + self.max[n]) >> 1)
    }

    pub(crate) fn surrounds(&self, point: [i32; 3]) -> bool {
        (0..3).all(|n| self.min[n] < point[n] && point[n] < self.max[n])
    }

    /// Whether a piece hides the sprite of this body where they overlap.
    #[inline(always)]
    pub(crate) fn is_behind(&self, piece: &Piece) -> bool {
        let (body, other) = (self, &piece.view);
        let axis = usize::from(piece.facing);
        if axis < 3 && (body.is_nearer_along(other, axis) || other.is_nearer_along(body, axis)) {
            return !body.is_nearer_along(other, axis);
        }
        if body.is_nearer_on_any_axis(other) || other.is_nearer_on_any_axis(body) {
            return !body.is_nearer_on_any_axis(other);
        }
        let centre = Self::at(body.centre());
        if axis < 3 {
            !centre.is_nearer_along(other, axis)
        } else {
            !centre.is_nearer_on_any_axis(other)
        }
    }

    /// Whether it is wholly on the viewer's side of `other` along one axis.
    #[inline(always)]
    pub(crate) fn is_nearer_along(&self, other: &Self, axis: usize) -> bool {
        if axis == 0 { self.max[0] <= other.min[0] } else { self.min[axis] >= other.max[axis] }
    }

    pub(crate) fn is_nearer_on_any_axis(&self, other: &Self) -> bool {
        self.is_nearer_along(other, 0)
            || self.is_nearer_along(other, 1)
            || self.is_nearer_along(other, 2)
    }
}

/// As `array::from_fn`, which is not inlined when optimising for size.
#[inline(always)]
pub(crate) fn each(part: impl Fn(usize) -> i32) -> [i32; 3] {
    [part(0), part(1), part(2)]
}

/// The endless plane that a flat piece lies in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct AxisPlane {
    /// The axis that it is flat along, which is also its [`facing`].
    pub(crate) axis: usize,
    pub(crate) at: i32,
}

impl AxisPlane {
    pub(crate) const FLOOR: usize = facing::FLOOR as usize;

    /// The piece must not be a block.
    #[inline(always)]
    pub(crate) fn of(piece: &Piece) -> Self {
        let axis = usize::from(piece.facing).min(2);
        Self { axis, at: piece.view.min[axis] }
    }

    /// How far a point stands out from the side that is seen.
    #[inline(always)]
    pub(crate) fn gap(self, point: &[i32; 3]) -> i32 {
        match self.axis {
            0 => self.at - point[0],
            1 => point[1] - self.at,
            _ => point[2] - self.at,
        }
    }

    /// The least and greatest [`AxisPlane::gap`] of a box.
    #[inline(always)]
    pub(crate) fn gaps(self, solid: &ViewBox) -> [i32; 2] {
        let (of_min, of_max) = (self.gap(&solid.min), self.gap(&solid.max));
        if self.axis == 0 { [of_max, of_min] } else { [of_min, of_max] }
    }

    /// A point's two coordinates within the plane: `u, v` on a floor; along and up on a wall.
    #[inline(always)]
    pub(crate) fn flat(self, point: &[i32; 3]) -> [i32; 2] {
        match self.axis {
            0 => [point[1], point[2]],
            1 => [point[0], point[2]],
            _ => [point[0], point[1]],
        }
    }

    /// The inverse of [`AxisPlane::flat`].
    #[inline(always)]
    pub(crate) fn point(self, [s, t]: [i32; 2]) -> [i32; 3] {
        match self.axis {
            0 => [self.at, s, t],
            1 => [s, self.at, t],
            _ => [s, t, self.at],
        }
    }

    /// Where a point of the plane is on the map, in view units.
    #[inline(always)]
    pub(crate) fn on_map(self, flat: [i32; 2]) -> [i32; 2] {
        let [u, v, w] = self.point(flat);
        [u + v, ((v - u) >> 1) - w]
    }

    /// The inverse of [`AxisPlane::on_map`].
    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) fn under(self, [x, y]: [i32; 2]) -> [i32; 2] {
        let (p, q) = (x / 2 - y, x / 2 + y);
        match self.axis {
            0 => [x - self.at, p - self.at],
            1 => [x - self.at, self.at - q],
            _ => [p - self.at, q + self.at],
        }
    }

    /// Along each of its coordinates, a range that holds the part of it seen within an outline.
    #[inline(always)]
    pub(crate) fn within(self, hex: &Hex) -> [Interval; 2] {
        let (at, half) = (self.at, PIXEL / 2);
        let x = || Interval::new(hex.x.start * PIXEL - at, hex.x.end * PIXEL - at);
        let p = || Interval::new((hex.p.start - 1) * half - at, hex.p.end * half - at);
        let q = || Interval::new((hex.q.start + 1) * half, (hex.q.end + 2) * half);
        match self.axis {
            0 => [x(), p()],
            1 => [x(), Interval::new(at - q().end, at - q().start)],
            _ => [p(), Interval::new(q().start + at, q().end + at)],
        }
    }

    /// The flat box with these ranges of its coordinates.
    #[inline(always)]
    pub(crate) fn flat_box(self, [s, t]: [Interval; 2]) -> ViewBox {
        ViewBox { min: self.point([s.start, t.start]), max: self.point([s.end, t.end]) }
    }

    /// Leaves the part of a box that is on the side that is seen, and not in the plane.
    #[inline(always)]
    pub(crate) fn keep_beyond(self, part: &mut ViewBox) {
        match self.axis {
            0 => part.max[0] = part.max[0].min(self.at - 1),
            1 => part.min[1] = part.min[1].max(self.at + 1),
            _ => part.min[2] = part.min[2].max(self.at + 1),
        }
    }

    /// The part of a box that stands out from the plane, which is all that can hide or shade it.
    #[inline(always)]
    pub(crate) fn front_part(self, solid: &ViewBox) -> Option<ViewBox> {
        let mut part = *solid;
        match self.axis {
            0 => part.max[0] = part.max[0].min(self.at),
            1 => part.min[1] = part.min[1].max(self.at),
            _ => part.min[2] = part.min[2].max(self.at),
        }
        (self.gaps(solid)[1] > 0).then_some(part)
    }
}
