//! Local avoidance: how actors that are following routes get past one another.
//!
//! Each walker has a priority. One that is in the lane of a higher one steps aside, or backs off if
//! it cannot. Meanwhile it inherits that priority, less one, so those behind it make space too. A
//! walker that stays stuck draws a new priority, which ends any deadlock that is left.

use super::Trip;
use super::walk_test::WalkTest;
use crate::math::{Angle, Fx, Unit, Vec3, hypot};
use crate::pack::format::Corner;
use crate::sim::collision::{Collider, Ignored};
use crate::sim::room::Footprints;
use crate::sim::{Query, WalkableArea};
use crate::world::{Actor, ActorId};

/// The priority of a walker that is standing and waiting. Nobody gives way to it.
pub(crate) const WAITING: u8 = 1;
/// How much space a walker wants in front of it, in units, besides the length of its step.
const HEADWAY: Fx = Fx::from_int(2);

/// A priority above [`WAITING`], drawn from the actor and the priority that it had.
pub(super) fn draw_priority(actor: ActorId, last: u8) -> u8 {
    let mixed = (actor.0.index() as u32 * 257 + u32::from(last) + 1).wrapping_mul(0x9e37_79b1);
    let random = (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 24;
    16 + (random * 240 / 256) as u8
}

/// The walkers round one walker.
#[derive(Default)]
pub(super) struct Neighbours {
    pub(super) is_crowded: bool,
    /// Of those that have the right of way and are heading for it, the one with the most.
    pub(super) oncoming: Option<Oncoming>,
}

#[derive(Clone, Copy)]
pub(super) struct Oncoming {
    pub(super) priority: u8,
    heading: Unit,
    /// From it to the walker that is in its way.
    pub(super) offset: Vec3,
    /// How far apart their centres must be to pass.
    lane: Fx,
}

impl Query<'_, '_> {
    /// Looks round a walker whose own priority is `priority`, and whose steps are `step` long.
    pub(super) fn neighbours(self, id: ActorId, priority: u8, step: Fx) -> Neighbours {
        let (me, mut found) = (self.world.actors.raw(id.0.index()), Neighbours::default());
        let mut consider = |other_id: ActorId, other: &Actor, own: &Collider, shape: &Collider| {
            let offset = (own.base - shape.base).level();
            let (half, radius) = own.configuration_obstacle(shape);
            let lane = hypot(half[0], half[1]) + radius;
            let overlaps_in_height = shape.base.z < own.top() && own.base.z < shape.top();
            if other.priority == 0
                || !overlaps_in_height
                || hypot(offset.x, offset.y) > lane + HEADWAY + step
            {
                return;
            }
            found.is_crowded = true;
            let heading = Unit::at(other.body.heading);
            if other.priority > WAITING
                && (other.priority, id) > (priority, other_id)
                && found.oncoming.is_none_or(|it| other.priority > it.priority)
                && heading.dot(offset) > Fx::ZERO
                && heading.across().dot(offset).abs() < lane
            {
                found.oncoming = Some(Oncoming { priority: other.priority, heading, offset, lane });
            }
        };
        match WalkableArea::of(self.world, me.scene) {
            _ if !me.is_solid() => {}
            Some(floor) => {
                Footprints::each(floor.layout, id, HEADWAY + step, &mut |id, other, it| {
                    consider(id, other, &it.own, &it.other);
                })
            }
            None => {
                let own = Collider::of(self.world, me);
                let range = own.bounding_radius() + (HEADWAY + step).ceil();
                self.each_actor_within(me.scene, me.position, range, &mut |other_id, other| {
                    if other_id != id && other.priority != 0 && other.is_solid() {
                        consider(other_id, other, &own, &Collider::of(self.world, other));
                    }
                });
            }
        }
        found
    }

    /// Whether another walker is within a body's width of this one.
    pub(crate) fn is_in_crowd(self, id: ActorId) -> bool {
        let width =
            2 * Collider::of(self.world, self.world.actors.raw(id.0.index())).bounding_radius();
        self.neighbours(id, u8::MAX, Fx::from_int(width)).is_crowded
    }

    /// The direction in which a walker can get out of another's way, unless it is cornered.
    pub(super) fn escape(self, id: ActorId, from: &Oncoming, step: Fx) -> Option<Unit> {
        let position = self.world.actors.raw(id.0.index()).position;
        let off_line = from.heading.across().dot(from.offset);
        let side = if off_line < Fx::ZERO { -1 } else { 1 };
        let turned = |degrees| from.heading.turned(Unit::at(Angle::from_degrees(degrees * side)));
        // Stepping aside is of use only if it can go all the way out of the lane.
        let aside = (turned(90), from.lane - off_line.abs() + Fx::ONE, Ignored::Nobody);
        let back = [45, 0, -45, 90].map(|it| (turned(it), step.max(Fx::ONE), Ignored::Walkers));
        let mut choices = [aside].into_iter().chain(back);
        let is_free = |it: &(Unit, Fx, _)| self.can_walk(id, position + it.0.times(it.1), it.2);
        choices.find(is_free).map(|it| it.0)
    }

    /// Whether an actor can walk straight to over `to`. In a room, only the floor counts.
    pub(super) fn can_walk(self, id: ActorId, to: Vec3, ignored: Ignored) -> bool {
        let actor = self.world.actors.raw(id.0.index());
        match WalkableArea::for_actor(self.world, actor) {
            Some(floor) => floor.is_clear(Corner::under(actor.position), Corner::under(to)),
            None => WalkTest::new(self, id, &Trip { ignored, ..Trip::default() })
                .is_some_and(|it| it.walk(actor.position, to, true).is_some()),
        }
    }
}
