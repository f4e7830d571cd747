//! The horizontal part of a substep: sliding, stepping up, pushing, and being nudged round corners.

use super::mover::{MAX_PUSH_DEPTH, Mover};
use crate::math::{Fx, Unit, Vec3, hypot, longest};
use crate::pack::format::HAS_STAIRS;
use crate::sim::collision::{Aabb, Candidates, Collider, ColliderId, CollisionScene, Overlap};
use crate::sim::event::Events;
use crate::sim::{Query, Solver};

/// How many times a body is pushed out of what it overlaps before its substep is refused.
const TRIES: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct Contact {
    /// `None` for the scene's edge.
    id: Option<ColliderId>,
    overlap: Overlap,
}

/// A test of a place that a body might go to.
#[derive(Clone, Copy)]
pub(crate) struct Probe<'b> {
    /// The body where it is now.
    pub(crate) body: &'b Collider,
    /// Things no more than this above its base are climbed.
    pub(crate) step: Fx,
    /// If it is already inside something (a door has closed on it, say), the overlap must shrink
    /// by this much.
    pub(crate) ease: Fx,
}

impl Probe<'_> {
    /// The deepest contact that it would have at `to`, and the height that it would climb to.
    pub(crate) fn at(
        &self,
        query: Query<'_, '_>,
        candidates: &Candidates<'_>,
        to: Vec3,
    ) -> (Option<Contact>, Fx) {
        let (moved, feet, head) = (self.body.at(to), self.body.base.z, self.body.top());
        let (mut deepest, mut climb) = (self.past_edge(&candidates.scene, to), feet);
        candidates.each(query, &mut |it| {
            let top = it.top_under(&moved);
            if !it.blocks || top <= feet || it.shape.base.z >= head {
                return;
            }
            let Some(mut overlap) = moved.overlap(&it.shape) else { return };
            // Only getting on to a ramp takes a step. Going up it takes none.
            if it.top_under(self.body) - feet <= self.step && !query.is_pushable(it.id) {
                climb = climb.max(top);
                return;
            }
            if let Some(before) = self.body.overlap(&it.shape) {
                overlap.depth -= (before.depth - self.ease).not_negative();
            }
            let contact = Contact { id: Some(it.id), overlap };
            let rank = |it: &Contact| (it.overlap.depth, it.overlap.breadth, it.id);
            if overlap.depth > Fx::ZERO && deepest.is_none_or(|it| rank(&contact) > rank(&it)) {
                deepest = Some(contact);
            }
        });
        (deepest, climb)
    }

    /// A body that is outside the scene already may go anywhere but further out.
    pub(crate) fn past_edge(&self, scene: &CollisionScene<'_>, to: Vec3) -> Option<Contact> {
        let (bounds, from) = (&scene.record.bounds, self.body.base);
        if Aabb::of(bounds).is_within(-self.body.bounding_radius() - 1, to) {
            return None;
        }
        let axes = [
            (Unit::X, bounds.min.x, bounds.max.x, from.x, to.x),
            (Unit::Y, bounds.min.y, bounds.max.y, from.y, to.y),
        ];
        axes.into_iter().filter(|(_, min, max, ..)| min < max).find_map(
            |(direction, min, max, from, to)| {
                let extent = self.body.extent(direction);
                let past = to - to.clamp((min + extent).min(from), (max - extent).max(from));
                let normal = direction.reversed_if(past > Fx::ZERO);
                let overlap = Overlap { depth: past.abs(), normal, breadth: Fx::MAX };
                (past != Fx::ZERO).then_some(Contact { id: None, overlap })
            },
        )
    }
}

impl Overlap {
    /// The move that ends it. A slanting one goes a little further, to make up for rounding.
    pub(crate) fn separation(&self, body: &Collider) -> Vec3 {
        let is_exact = self.breadth != Fx::ZERO && (self.normal.x == 0 || self.normal.y == 0);
        let spare = if is_exact { 0 } else { 64 + body.bounding_radius() * 32 };
        self.normal.times(self.depth + Fx::from_bits(spare))
    }
}

/// Where a substep ends, and what was in its way.
struct Outcome {
    /// `None` if the substep is refused. `z` is the height to climb to.
    end: Option<Vec3>,
    contacts: heapless::Vec<Contact, TRIES>,
}

impl<'a> Mover<'a> {
    /// Where a horizontal substep takes it.
    pub(super) fn slide(
        &mut self,
        solver: &mut Solver<'_, 'a>,
        substep: Vec3,
        events: Events<'_>,
    ) -> Vec3 {
        let from = self.body.base;
        let mut outcome = self.resolve(solver.query(), substep, self.step);
        if outcome.contacts.is_empty() && outcome.end.is_some_and(|end| end.z == from.z) {
            return from + substep;
        }
        if self.push(solver, &outcome, events) {
            outcome = self.resolve(solver.query(), substep, self.step);
            // It keeps its speed, so as to go on pushing.
            outcome.contacts.retain(|it| !it.id.is_some_and(|it| solver.query().is_pushable(it)));
        }
        let mut nudged = false;
        if let Some(aside) = self.nudge(solver.query(), substep, &outcome)
            && let Some(end) = self.resolve(solver.query(), aside, self.step).end
        {
            (outcome.end, nudged) = (Some(end), true);
        }
        if let Some(end) = outcome.end.filter(|end| end.z > from.z) {
            self.body.base = Vec3 { z: from.z, ..end };
            let headroom = self.make_headroom(solver, end.z - from.z, events).z - self.body.top();
            self.body.base = from;
            if headroom < end.z - from.z {
                (outcome, nudged) = (self.resolve(solver.query(), substep, Fx::ZERO), false);
                // A ramp would lift it even so.
                outcome.end.take_if(|end| HAS_STAIRS && end.z > from.z);
            }
        }
        for contact in &outcome.contacts {
            let normal = contact.overlap.normal;
            self.collide(solver.query(), contact.id, normal.vector(), events);
            let into = normal.dot(self.velocity);
            if !nudged && into < Fx::ZERO && !self.is_corner(solver.query(), contact) {
                self.velocity -= normal.times(into);
            }
        }
        outcome.end.unwrap_or_else(|| {
            (self.velocity.x, self.velocity.y) = (Fx::ZERO, Fx::ZERO);
            from
        })
    }

    fn resolve(&self, query: Query<'_, '_>, substep: Vec3, step: Fx) -> Outcome {
        let from = self.body.base;
        let mut probe = Probe { body: &self.body, step, ease: longest(substep).half() };
        let mut outcome = Outcome { end: None, contacts: heapless::Vec::new() };
        // What was gathered reaches this far, and it is less than the body is wide.
        let furthest = Fx::from_int(longest(substep).ceil()).min(self.body.max_substep());
        let furthest = furthest + furthest;
        let mut to = from + substep;
        while longest(to - from) <= furthest {
            let (contact, z) = match self.collides {
                true => probe.at(query, &self.candidates, to),
                false => (probe.past_edge(&self.candidates.scene, to), from.z),
            };
            let Some(contact) = contact else {
                outcome.end = Some(Vec3 { z, ..to });
                break;
            };
            if outcome.contacts.push(contact).is_err() {
                break;
            }
            to += contact.overlap.separation(&self.body);
            // Only the first try must reduce an old overlap, as a body wedged between two things must still be able to walk.
            probe.ease = Fx::ZERO;
        }
        outcome
    }

    /// Shoves what is pushable out of the way, and says whether any of it moved.
    fn push(&mut self, solver: &mut Solver<'_, 'a>, outcome: &Outcome, events: Events<'_>) -> bool {
        let mut moved = false;
        for (n, Contact { id: collider, overlap }) in outcome.contacts.iter().enumerate() {
            if let Some(ColliderId::Actor(id)) = *collider
                && solver.query().is_pushable(ColliderId::Actor(id))
                && self.push_depth < MAX_PUSH_DEPTH
                && outcome.contacts[..n].iter().all(|it| it.id != *collider)
            {
                self.collide(solver.query(), *collider, overlap.normal.vector(), events);
                let away = -overlap.separation(&self.body);
                moved |= solver.shove(id, away, self.push_depth + 1, events) != Vec3::ZERO;
            }
        }
        moved
    }

    /// The box that a contact is with.
    fn box_of(&self, query: Query<'_, '_>, contact: &Contact) -> Option<Collider> {
        let collider = contact.id.filter(|&it| !query.is_pushable(it))?;
        Some(self.candidates.scene.candidate(query.world, collider)?.shape)
            .filter(|it| it.axis.is_some())
    }

    /// A body rolls round the corner of a plane or a box without losing speed.
    fn is_corner(&self, query: Query<'_, '_>, contact: &Contact) -> bool {
        contact.overlap.breadth == Fx::ZERO && self.box_of(query, contact).is_some()
    }

    /// A better substep than one that only just fails to clear a corner.
    fn nudge(&self, query: Query<'_, '_>, substep: Vec3, outcome: &Outcome) -> Option<Vec3> {
        let contact = outcome.contacts.first().filter(|_| self.push_depth == 0)?;
        let (obstacle, normal) = (self.box_of(query, contact)?, contact.overlap.normal);
        // Most contacts are with a long wall, far from its ends.
        let offset = self.body.base - obstacle.base;
        let to_end = if normal.y == 0 {
            obstacle.half[1] - offset.y.abs()
        } else {
            obstacle.half[0] - offset.x.abs()
        };
        let is_mid_wall =
            obstacle.axis == Some(Unit::X) && to_end.floor() > self.body.bounding_radius();
        if is_mid_wall || normal.dot(substep) >= Fx::ZERO {
            return None;
        }
        self.line_up(query, substep, &obstacle, normal).or_else(|| {
            // Dead on a corner, sliding has no side to prefer.
            let drift = normal.across().dot(substep);
            let is_stuck = contact.overlap.breadth == Fx::ZERO
                && outcome.contacts.len() == 1
                && drift.abs() < longest(substep).half().half();
            let aside = normal.across().reversed_if(drift < Fx::ZERO);
            is_stuck.then(|| aside.times(hypot(substep.x, substep.y).half()))
        })
    }

    /// For a body going nearly along an axis: a substep sideways, if there is space to pass
    /// `obstacle` within one and a half of its radii.
    #[inline(never)]
    fn line_up(
        &self,
        query: Query<'_, '_>,
        substep: Vec3,
        obstacle: &Collider,
        normal: Unit,
    ) -> Option<Vec3> {
        let axis = if substep.x.abs() > substep.y.abs() { Unit::X } else { Unit::Y };
        let ahead = axis.reversed_if(axis.dot(substep) < Fx::ZERO);
        let speed = longest(substep);
        if ahead.across().dot(substep).abs() > speed.half()
            || ahead.dot(normal.vector()) >= Fx::ZERO
        {
            return None;
        }
        let offset = ahead.across().dot(self.body.base - obstacle.base);
        [offset < Fx::ZERO, offset >= Fx::ZERO].into_iter().find_map(|reverse| {
            let aside = ahead.across().reversed_if(reverse);
            let radius = self.body.extent(aside);
            let needed =
                radius + (obstacle.extent(aside) - aside.dot(self.body.base - obstacle.base));
            let is_near_miss = Fx::ZERO < needed && needed <= radius + radius.half();
            if !is_near_miss || aside.dot(substep) < -speed.half().half() {
                return None;
            }
            let beyond =
                self.body.base + aside.times(needed) + ahead.times(self.body.extent(ahead) + speed);
            let mut there = Candidates::new(self.candidates.scene, self.id);
            there.gather(query, Aabb::around(&self.body.at(beyond), 0, 0, 0), None);
            let probe = Probe { body: &self.body, step: self.step, ease: Fx::ZERO };
            probe.at(query, &there, beyond).0.is_none().then(|| {
                let sideways = needed.min(speed);
                aside.times(sideways) + ahead.times(speed - sideways)
            })
        })
    }
}

impl Query<'_, '_> {
    fn is_pushable(self, collider: ColliderId) -> bool {
        matches!(collider, ColliderId::Actor(id) if self.world.actor(id).is_some_and(|it| it.is_pushable()))
    }
}
