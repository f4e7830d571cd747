//! Walking from waypoint to waypoint.

use crate::math::{Fx, Unit, Vec3, hypot, longest};
use crate::sim::Solver;
use crate::sim::collision::Collider;
use crate::sim::room::speed_factor;
use crate::time::{TICKS_PER_SECOND, over_ticks};
use crate::world::{ActorId, SceneKind};
use bytemuck::{Pod, Zeroable};

/// How a body is getting on along its [`Route`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RouteProgress {
    /// It is on its way.
    Moving,
    /// It is at the last waypoint.
    Arrived,
    /// It has come no nearer for a second, has ended up on another storey, or is gone. The scene
    /// has changed since the search, so search again.
    Blocked,
}

/// How far a body has got along a list of waypoints that is kept elsewhere, in 8 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Route {
    /// The nearest that it has been to the next waypoint; 0 before it sets off for it.
    nearest: Fx,
    /// Ticks since it came nearer.
    stalled: u16,
    next: u8,
    len: u8,
}

/// Nearer than this to a waypoint is on it.
const REACHED: Fx = Fx::from_bits(1 << 8);
/// While stalled for this many ticks it veers, to slip past a body that it has met head on.
const VEER: core::ops::Range<u16> = 4..20;

impl Route {
    /// The most waypoints in a route.
    pub const MAX_WAYPOINTS: usize = u8::MAX as usize;

    /// A route through the first `waypoints` of a list, such as a patrol written by hand.
    pub fn new(waypoints: usize) -> Self {
        Self { len: waypoints.min(Self::MAX_WAYPOINTS) as u8, ..Self::default() }
    }

    /// The part of its list that it has yet to reach.
    pub fn remaining<'w>(&self, waypoints: &'w [Vec3]) -> &'w [Vec3] {
        waypoints.get(self.next.into()..waypoints.len().min(self.len.into())).unwrap_or(&[])
    }

    /// Turns an actor toward its next waypoint, and gives the horizontal velocity that takes it
    /// there over the next `ticks`.
    pub(crate) fn next_velocity(
        &mut self,
        solver: &mut Solver<'_, '_>,
        actor: ActorId,
        waypoints: &[Vec3],
        speed: Fx,
        ticks: u32,
    ) -> (RouteProgress, Vec3) {
        let offset = match self.pass_reached_waypoints(solver, actor, waypoints) {
            Ok(offset) => offset,
            Err(progress) => return (progress, Vec3::ZERO),
        };
        let (distance, speed) = (hypot(offset.x, offset.y), speed.not_negative());
        let walker = solver.world.actors.raw(actor.0.index());
        let factor = solver.world.layout(walker.scene).map(|it| speed_factor(it, walker, offset));
        let step = factor.map_or(over_ticks(speed, ticks), |it| over_ticks(speed, ticks) * it);
        if step == Fx::ZERO {
            return (RouteProgress::Moving, Vec3::ZERO);
        }
        if self.nearest == Fx::ZERO || self.stalled > 0 {
            solver.world.actors.raw_mut(actor.0.index()).body.heading = offset.heading();
        }
        // Far off, `distance` alone is too coarse to show a slow body's progress in one tick.
        let fine = (offset.x.abs().to_bits() >> 9) + (offset.y.abs().to_bits() >> 9);
        let gap = distance.half() + Fx::from_bits(fine);
        if self.nearest == Fx::ZERO || gap < self.nearest {
            (self.nearest, self.stalled) = (gap, 0);
        } else if u32::from(self.stalled) >= TICKS_PER_SECOND {
            return (RouteProgress::Blocked, Vec3::ZERO);
        } else {
            self.stalled = self.stalled.saturating_add(ticks.min(VEER.start.into()) as u16);
        }
        let direction = Unit::toward(offset.x, offset.y, distance);
        let velocity = if VEER.contains(&self.stalled) && self.stalled.is_multiple_of(4) {
            direction.across().times(speed.min(Fx::from_int(30)))
        } else if step < distance {
            direction.times(speed)
        } else {
            factor
                .map_or(offset, |factor| offset.map(|it| it / factor))
                .map(|it| Fx::from_wide(it.wide() * i64::from(TICKS_PER_SECOND) / i64::from(ticks)))
        };
        (RouteProgress::Moving, velocity)
    }

    /// The offset to the first waypoint that the actor is not on, or why it is not to walk now.
    fn pass_reached_waypoints(
        &mut self,
        solver: &mut Solver<'_, '_>,
        actor: ActorId,
        waypoints: &[Vec3],
    ) -> Result<Vec3, RouteProgress> {
        loop {
            let walker = solver.world.actor(actor).ok_or(RouteProgress::Blocked)?;
            if !walker.is_grounded() {
                return Err(RouteProgress::Moving);
            }
            let &waypoint = self.remaining(waypoints).first().ok_or(RouteProgress::Arrived)?;
            let offset = waypoint - walker.position;
            if longest(offset) > REACHED {
                return Ok(offset);
            }
            match solver.world.kind_of(walker.scene) {
                SceneKind::Isometric
                    if offset.z.abs() > Collider::of(solver.world, walker).height =>
                {
                    return Err(RouteProgress::Blocked);
                }
                SceneKind::Isometric => {}
                // A room's waypoints lie on the floor's edge, so a near miss could be off it.
                SceneKind::Room => {
                    let walker = solver.actor_mut(actor).ok_or(RouteProgress::Blocked)?;
                    (walker.position.x, walker.position.y) = (waypoint.x, waypoint.y);
                }
            }
            *self = Self { next: self.next + 1, len: self.len, ..Self::default() };
        }
    }
}
