//! Points round a collider's outline, for the gaps that the grid's points miss.
//!
//! Each obstacle is grown by the body's size and a little more. Any gap that the body clears by 2
//! units then holds a stretch of some obstacle's outline, so following outlines finds it.

use super::walk_test::WalkTest;
use crate::math::{Angle, Fx, Unit, Vec3, longest};
use crate::sim::collision::{Aabb, Collider, ColliderId};

/// How far clear of an obstacle its outline keeps, in units.
const CLEARANCE: Fx = Fx::lit("0.5");

/// The places that a body's centre can go round one collider: a box with rounded corners.
pub(super) struct Outline {
    pub(super) collider: ColliderId,
    centre: Vec3,
    axis: Unit,
    half: [Fx; 2],
    radius: Fx,
    /// For a surface too narrow to be sure of holding a point of the grid. Its points lie just off
    /// its ends, in line with it.
    is_bridge: bool,
}

impl Outline {
    /// The outline of the first collider after `after` that is near a body standing at `at`.
    pub(super) fn next(
        test: &WalkTest<'_, '_>,
        at: Vec3,
        spacing: Fx,
        after: Option<ColliderId>,
    ) -> Option<Self> {
        let body = test.body.at(at);
        let area = Aabb::around(&body, spacing.ceil() + 2, test.drop.ceil(), 0);
        let mut first: Option<Self> = None;
        test.gather(area).each(test.query, &mut |it| {
            let (shape, collider) = (&it.shape, it.id);
            let is_obstacle = shape.top() > at.z + test.step && shape.base.z < body.top();
            let narrowest = shape.half[0].min(shape.half[1]);
            let is_bridge =
                shape.top() <= at.z + test.step && narrowest > Fx::ZERO && narrowest * 2 < spacing;
            if it.blocks
                && (is_obstacle || is_bridge)
                && Some(collider) > after
                && first.as_ref().is_none_or(|it| collider < it.collider)
            {
                first = Some(Self::of(collider, shape, &body, is_bridge));
            }
        });
        first
    }

    fn of(collider: ColliderId, shape: &Collider, body: &Collider, is_bridge: bool) -> Self {
        let (half, radius) =
            if is_bridge { (shape.half, Fx::ZERO) } else { body.configuration_obstacle(shape) };
        let axis = shape.axis.unwrap_or(Unit::X);
        Self { collider, centre: shape.base, axis, half, radius: radius + CLEARANCE, is_bridge }
    }

    /// Visits its corners and points along its sides, of those that are near `at`.
    pub(super) fn each_point<E>(
        &self,
        at: Vec3,
        spacing: Fx,
        visit: &mut dyn FnMut(Vec3) -> Result<(), E>,
    ) -> Result<(), E> {
        let Self { half, radius, axis, .. } = *self;
        let reach = spacing * 2 + radius;
        // Each point is offered with its mirror images in the two axes.
        let mut offer = |along: Fx, across: Fx, mirrors: &[(i32, i32)]| {
            mirrors.iter().try_for_each(|&(x, y)| {
                let point = self.centre + axis.times(along * x) + axis.across().times(across * y);
                if longest(point - at) <= reach { visit(Vec3 { z: at.z, ..point }) } else { Ok(()) }
            })
        };
        let (both, sides, ends) =
            (&[(1, 1), (-1, 1), (1, -1), (-1, -1)], &[(1, 1), (1, -1)], &[(1, 1), (-1, 1)]);
        let offset = at - self.centre;
        let [along, across] =
            [(axis, half[0]), (axis.across(), half[1])].map(|(direction, half)| {
                let nearest = (direction.dot(offset) + spacing.half())
                    .to_bits()
                    .div_euclid(spacing.to_bits());
                (nearest - 2..=nearest + 2)
                    .map(move |it| spacing * it)
                    .filter(move |it| half * 2 > spacing && it.abs() < half)
            });
        if self.is_bridge {
            offer(half[0] + radius, Fx::ZERO, ends)?;
            offer(Fx::ZERO, half[1] + radius, sides)?;
            let points = along.map(|it| (it, Fx::ZERO)).chain(across.map(|it| (Fx::ZERO, it)));
            return { points }.try_for_each(|(along, across)| offer(along, across, &[(1, 1)]));
        }
        // A corner is a polygon round the arc, with enough sides to stay within 1.4 units of it.
        let halvings = [3, 17, 72, 290].into_iter().take_while(|&it| radius.ceil() > it).count();
        let half_step = 0x2000 >> halvings;
        let outer = radius / Angle::from_bits(half_step).cos();
        for turn in (half_step..0x4000).step_by(2 * usize::from(half_step)) {
            let [x, y] = Unit::at(Angle::from_bits(turn)).scaled(outer);
            offer(half[0] + x, half[1] + y, both)?;
        }
        { along }.try_for_each(|it| offer(it, half[1] + radius, sides))?;
        { across }.try_for_each(|it| offer(half[0] + radius, it, ends))
    }
}
