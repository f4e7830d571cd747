//! Axis-aligned bounding boxes for the broad phase.

use super::Collider;
use crate::math::{Bounds, Fx, Vec3};

/// A box in whole units, which needs no saturating arithmetic. It holds every point whose
/// coordinates round down to `min..=max`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Aabb {
    pub(crate) min: [i32; 3],
    pub(crate) max: [i32; 3],
}

fn floors(point: Vec3) -> [i32; 3] {
    [point.x.floor(), point.y.floor(), point.z.floor()]
}

impl Aabb {
    pub(crate) fn of(bounds: &Bounds) -> Self {
        Self { min: floors(bounds.min), max: floors(bounds.max) }
    }

    /// What `body` can touch by going `aside` whole units horizontally, or `down` or `up`.
    pub(crate) fn around(body: &Collider, aside: i32, down: i32, up: i32) -> Self {
        let ([x, y, z], reach) = (floors(body.base), body.bounding_radius() + aside);
        Self {
            min: [x - reach, y - reach, z - down],
            max: [x + reach, y + reach, z + body.height.ceil() + up],
        }
    }

    pub(crate) fn grown(&self, aside: i32, down: i32, up: i32) -> Self {
        let Self { min, max } = self;
        Self {
            min: [min[0] - aside, min[1] - aside, min[2] - down],
            max: [max[0] + aside, max[1] + aside, max[2] + up],
        }
    }

    pub(crate) fn union(&self, other: &Self) -> Self {
        Self {
            min: core::array::from_fn(|axis| self.min[axis].min(other.min[axis])),
            max: core::array::from_fn(|axis| self.max[axis].max(other.max[axis])),
        }
    }

    pub(super) fn bounds(&self) -> Bounds {
        let ([x, y, z], [far_x, far_y, far_z]) = (self.min, self.max);
        Bounds {
            min: Vec3::from_ints(x, y, z),
            max: Vec3::from_ints(far_x + 1, far_y + 1, far_z + 1),
        }
    }

    /// Whether `point` is within `reach` of it, seen from above.
    #[inline]
    pub(crate) fn is_within(&self, reach: i32, point: Vec3) -> bool {
        let near =
            |axis: usize, at: i32| self.min[axis] - reach <= at && at <= self.max[axis] + reach;
        near(0, point.x.floor()) && near(1, point.y.floor())
    }

    #[inline]
    pub(super) fn touches(&self, Bounds { min, max }: &Bounds) -> bool {
        let along = |axis: usize, min: Fx, max: Fx| {
            min.floor() <= self.max[axis] && self.min[axis] <= max.floor()
        };
        along(0, min.x, max.x) && along(1, min.y, max.y) && along(2, min.z, max.z)
    }

    /// Whether it lies in `bounds` grown by `margin`, seen from above.
    pub(super) fn is_inside(&self, Bounds { min, max }: &Bounds, margin: i32) -> bool {
        min.x.floor() - margin < self.min[0]
            && min.y.floor() - margin < self.min[1]
            && self.max[0] < max.x.floor() + margin
            && self.max[1] < max.y.floor() + margin
    }

    /// How far it must grow horizontally to touch `bounds`.
    pub(super) fn gap_to(&self, bounds: &Bounds) -> i32 {
        let other = Self::of(bounds);
        let gap =
            |axis: usize| (other.min[axis] - self.max[axis]).max(self.min[axis] - other.max[axis]);
        gap(0).max(gap(1))
    }
}
