//! Walking from waypoint to waypoint.

use super::avoidance::{Neighbours, WAITING, draw_priority};
use crate::math::{Fx, Unit, Vec3, hypot, longest};
use crate::pack::format::Corner;
use crate::sim::collision::{Collider, Ignored};
use crate::sim::room::speed_factor;
use crate::sim::{Query, Solver, WalkableArea};
use crate::time::{TICKS_PER_SECOND, over_ticks};
use crate::world::{ActorId, BodyFlags, SceneKind};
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
    /// has changed since the search, so search again. For other walkers it waits up to a minute.
    Blocked,
}

/// How far a body has got along a list of waypoints that is kept elsewhere, in 12 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Route {
    /// The nearest that it has been to the next waypoint; 0 before it sets off for it.
    least_gap: Fx,
    /// Ticks since it came nearer.
    stalled: u16,
    next: u8,
    len: u8,
    /// Its own right of way, or 0 until that is drawn.
    priority: u8,
    /// Ticks for which it stands, having given way.
    pause: u8,
    /// Seconds that it has been held up by other walkers, since its last waypoint.
    waited: u8,
    /// Counts the steps that it takes in a crowd.
    crowded_steps: u8,
}

/// Nearer than this to a waypoint is on it.
const REACHED: Fx = Fx::from_bits(1 << 8);
/// While stalled for this many ticks it veers, to slip past a body that it has met head on.
const VEER: core::ops::Range<u16> = 4..20;
/// How long it stands after giving way, in ticks, so that it does not step straight back.
const PAUSE: u8 = 12;
/// How many seconds it waits for other walkers before it counts as blocked.
const PATIENCE: u8 = 60;
/// In a crowd, it looks for a way past its waypoint once in this many steps.
const LOOK_AHEAD_STEPS: u8 = 4;

/// One step of a walk.
#[derive(Clone, Copy)]
struct Step {
    actor: ActorId,
    speed: Fx,
    ticks: u32,
    /// How far it goes, once the scene's scaling has been applied.
    length: Fx,
}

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

    /// Starts on a new list that has `len` of the waypoints that it has yet to reach.
    pub(crate) fn rebase(&mut self, len: usize) {
        (self.next, self.len) = (0, len as u8);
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
        let velocity = self.pass_reached_waypoints(solver, actor, waypoints).and_then(|offset| {
            let (speed, factor) = (speed.not_negative(), scaling(solver.query(), actor, offset));
            match over_ticks(speed, ticks) * factor {
                length if length == Fx::ZERO => Ok(Vec3::ZERO),
                length => {
                    self.take_step(solver, Step { actor, speed, ticks, length }, waypoints, offset)
                }
            }
        });
        if velocity.is_err_and(|it| it != RouteProgress::Moving) {
            solver.set_priority(actor, 0);
        }
        velocity.map_or_else(|progress| (progress, Vec3::ZERO), |it| (RouteProgress::Moving, it))
    }

    /// The velocity of a walker that is still waiting for its path: zero, unless it must give way.
    pub(crate) fn stand_by(
        solver: &mut Solver<'_, '_>,
        actor: ActorId,
        speed: Fx,
        ticks: u32,
    ) -> Vec3 {
        let (mut route, length) =
            (Self { priority: WAITING, ..Self::default() }, over_ticks(speed, ticks));
        let neighbours = solver.query().neighbours(actor, WAITING, length);
        let step = Step { actor, speed, ticks, length };
        route.give_way(solver, step, &neighbours, Vec3::ZERO).unwrap_or_default()
    }

    /// `offset` is to the next waypoint.
    fn take_step(
        &mut self,
        solver: &mut Solver<'_, '_>,
        step: Step,
        waypoints: &[Vec3],
        mut offset: Vec3,
    ) -> Result<Vec3, RouteProgress> {
        let Step { actor, speed, ticks, length } = step;
        if self.priority == 0 {
            self.priority = draw_priority(actor, 0);
        }
        let neighbours = solver.query().neighbours(actor, self.priority, length);
        if neighbours.is_crowded {
            offset = self.look_past_waypoint(solver.query(), actor, waypoints).unwrap_or(offset);
        }
        if let Some(velocity) = self.give_way(solver, step, &neighbours, offset) {
            return Ok(velocity);
        }
        if self.least_gap == Fx::ZERO || self.stalled > 0 || neighbours.is_crowded {
            solver.world.actors.raw_mut(actor.0.index()).body.heading = offset.heading();
        }
        let distance = hypot(offset.x, offset.y);
        if self.has_stalled(offset, distance, ticks) {
            let waypoint = solver.world.actors.raw(actor.0.index()).position + offset;
            let is_held_up = neighbours.is_crowded && self.waited < PATIENCE;
            if !(is_held_up && solver.query().can_walk(actor, waypoint, Ignored::Walkers)) {
                return Err(RouteProgress::Blocked);
            }
            (self.priority, self.least_gap) = (draw_priority(actor, self.priority), Fx::ZERO);
            self.waited += 1;
        }
        let direction = Unit::toward(offset.x, offset.y, distance);
        if VEER.contains(&self.stalled) && self.stalled.is_multiple_of(4) {
            return Ok(direction.across().times(speed.min(Fx::from_int(30))));
        } else if length < distance {
            return Ok(direction.times(speed));
        }
        let offset =
            self.round_corners(solver, actor, waypoints, length - distance).unwrap_or(offset);
        let factor = scaling(solver.query(), actor, offset);
        Ok(offset.map(|it| {
            Fx::from_wide((it / factor).wide() * i64::from(TICKS_PER_SECOND) / i64::from(ticks))
        }))
    }

    /// Notes its progress, and says whether it has made none for a second.
    fn has_stalled(&mut self, offset: Vec3, distance: Fx, ticks: u32) -> bool {
        // Far off, `distance` alone is too coarse to show a slow body's progress in one tick.
        let fine = (offset.x.abs().to_bits() >> 9) + (offset.y.abs().to_bits() >> 9);
        let gap = distance.half() + Fx::from_bits(fine);
        if self.least_gap == Fx::ZERO || gap < self.least_gap {
            (self.least_gap, self.stalled) = (gap, 0);
        } else if u32::from(self.stalled) >= TICKS_PER_SECOND {
            return true;
        } else {
            self.stalled += ticks.min(VEER.start.into()) as u16;
        }
        false
    }

    /// Shows other walkers its priority. If it must give way to one, or wait after doing so, this
    /// gives its velocity. `wanted` is the direction that it would rather go in.
    fn give_way(
        &mut self,
        solver: &mut Solver<'_, '_>,
        step: Step,
        neighbours: &Neighbours,
        wanted: Vec3,
    ) -> Option<Vec3> {
        let Some(oncoming) = neighbours.oncoming else {
            let is_paused = self.pause > 0;
            self.pause = self.pause.saturating_sub(step.ticks.min(PAUSE.into()) as u8);
            solver.set_priority(step.actor, if is_paused { WAITING } else { self.priority });
            return is_paused.then_some(Vec3::ZERO);
        };
        solver.set_priority(step.actor, self.priority.max(oncoming.priority - 1));
        let away = Unit::toward(
            oncoming.offset.x,
            oncoming.offset.y,
            hypot(oncoming.offset.x, oncoming.offset.y),
        );
        if away.dot(wanted) > Fx::ZERO && self.pause == 0 && self.stalled < VEER.start {
            // Going on its way takes it out of the other's.
            return None;
        }
        (self.pause, self.least_gap, self.stalled) = (PAUSE, Fx::ZERO, 0);
        let Some(direction) = solver.query().escape(step.actor, &oncoming, step.length) else {
            return Some(Vec3::ZERO);
        };
        solver.world.actors.raw_mut(step.actor.0.index()).body.heading =
            direction.vector().heading();
        Some(direction.times(step.speed))
    }

    /// A crowd cannot all tread on one corner, so a walker that is near its waypoint makes for the
    /// next one as soon as the line to that is clear. This gives the offset to it.
    fn look_past_waypoint(
        &mut self,
        query: Query<'_, '_>,
        actor: ActorId,
        waypoints: &[Vec3],
    ) -> Option<Vec3> {
        self.crowded_steps = self.crowded_steps.wrapping_add(1);
        let (walker, &[near, next]) =
            (query.world.actor(actor)?, self.remaining(waypoints).first_chunk()?);
        let may_pass = self.crowded_steps.is_multiple_of(LOOK_AHEAD_STEPS)
            && longest(near - walker.position).floor()
                <= 6 * Collider::of(query.world, walker).bounding_radius()
            && near.z == next.z
            && query.can_walk(actor, next, Ignored::Walkers);
        may_pass.then(|| {
            self.pass_waypoint();
            next - walker.position
        })
    }

    /// In a room, a step that reaches a waypoint with a length `left` over goes on round it. This
    /// passes the waypoints that it goes round, and gives the offset to where it ends.
    fn round_corners(
        &mut self,
        solver: &mut Solver<'_, '_>,
        actor: ActorId,
        waypoints: &[Vec3],
        mut left: Fx,
    ) -> Option<Vec3> {
        let (walker, mut route) = (solver.world.actor(actor)?, *self);
        let (floor, start) =
            (WalkableArea::for_actor(solver.world, walker)?, walker.position.level());
        let is_clear =
            |from, to| !walker.is_solid() || floor.is_clear(Corner::under(from), Corner::under(to));
        let mut end = self.remaining(waypoints).first()?.level();
        is_clear(start, end).then_some(())?;
        while left > Fx::ZERO
            && let Some(&[_, next]) = route.remaining(waypoints).first_chunk()
        {
            let leg = next.level() - end;
            let length = hypot(leg.x, leg.y);
            let to = if length <= left { next.level() } else { end + leg.with_length(left) };
            if !is_clear(end, to) {
                break;
            }
            route.pass_waypoint();
            (end, left) = (to, left - length);
        }
        (route.next != self.next).then_some(())?;
        *self = route;
        solver.world.actors.raw_mut(actor.0.index()).body.flags.insert(BodyFlags::ROUNDS_CORNER);
        Some(end - start)
    }

    fn pass_waypoint(&mut self) {
        *self = Self { next: self.next + 1, least_gap: Fx::ZERO, stalled: 0, waited: 0, ..*self };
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
            if walker.body.flags.contains(BodyFlags::AIRBORNE | BodyFlags::FALLS) {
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
            self.pass_waypoint();
        }
    }
}

/// What the scene's scaling multiplies an actor's speed by along `offset`.
fn scaling(query: Query<'_, '_>, actor: ActorId, offset: Vec3) -> Fx {
    let walker = query.world.actors.raw(actor.0.index());
    query.world.layout(walker.scene).map_or(Fx::ONE, |it| speed_factor(it, walker, offset))
}

impl Solver<'_, '_> {
    /// Tells other walkers an actor's right of way. With 0, it is no longer a walker.
    pub(crate) fn set_priority(&mut self, actor: ActorId, priority: u8) {
        if let Some(actor) = self.world.actors.get_mut(actor.0) {
            actor.priority = priority;
            actor.body.flags.set(BodyFlags::ON_ROUTE, priority != 0);
        }
    }
}
