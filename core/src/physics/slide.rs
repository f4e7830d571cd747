//! The level part of a stride: sliding, stepping up, pushing, and being nudged round corners.

use super::event::Events;
use super::mover::{LONGEST_CHAIN, Mover, longest};
use super::nearby::{Area, Nearby, Site, Thing};
use super::solid::{Overlap, Solid};
use crate::World;
use crate::math::{Fx, Unit, Vec3, hypot};

/// How many times a body is pushed out of things before its stride is refused.
const TRIES: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct Contact {
    /// `None` for the scene's edge.
    thing: Option<Thing>,
    overlap: Overlap,
}

/// A question about a place that a body might go.
#[derive(Clone, Copy)]
pub(crate) struct Probe<'b> {
    /// The body where it is now.
    pub(crate) body: &'b Solid,
    /// Things no more than this above its base are climbed.
    pub(crate) step: Fx,
    /// What it is already inside (a door has closed on it, say) must let go by this much.
    pub(crate) ease: Fx,
}

impl Probe<'_> {
    /// The deepest thing that it would be in at `to`, and the height that it would climb to.
    pub(crate) fn at(
        &self,
        world: &World<'_>,
        nearby: &Nearby<'_>,
        to: Vec3,
    ) -> (Option<Contact>, Fx) {
        let (moved, feet, head) = (self.body.at(to), self.body.base.z, self.body.top());
        let (mut deepest, mut climb) = (self.past_edge(&nearby.site, to), feet);
        nearby.each(world, &mut |it| {
            let top = it.solid.top();
            if !it.blocks || top <= feet || it.solid.base.z >= head {
                return;
            }
            let Some(mut overlap) = moved.overlap(&it.solid) else { return };
            if top - feet <= self.step && !world.is_pushable(it.thing) {
                climb = climb.max(top);
                return;
            }
            if let Some(before) = self.body.overlap(&it.solid) {
                overlap.depth -= (before.depth - self.ease).not_negative();
            }
            let contact = Contact { thing: Some(it.thing), overlap };
            let rank = |it: &Contact| (it.overlap.depth, it.overlap.breadth, it.thing);
            if overlap.depth > Fx::ZERO && deepest.is_none_or(|it| rank(&contact) > rank(&it)) {
                deepest = Some(contact);
            }
        });
        (deepest, climb)
    }

    /// A body that is outside the scene already may go anywhere but further out.
    pub(crate) fn past_edge(&self, site: &Site<'_>, to: Vec3) -> Option<Contact> {
        let (bounds, from) = (&site.record.bounds, self.body.base);
        if Area::of(bounds).is_within(-self.body.reach() - 1, to) {
            return None;
        }
        let axes = [
            (Unit::X, bounds.min.x, bounds.max.x, from.x, to.x),
            (Unit::Y, bounds.min.y, bounds.max.y, from.y, to.y),
        ];
        axes.into_iter().filter(|(_, min, max, ..)| min < max).find_map(
            |(way, min, max, from, to)| {
                let extent = self.body.extent(way);
                let past = to - to.clamp((min + extent).min(from), (max - extent).max(from));
                let normal = way.reversed_if(past > Fx::ZERO);
                let overlap = Overlap { depth: past.abs(), normal, breadth: Fx::MAX };
                (past != Fx::ZERO).then_some(Contact { thing: None, overlap })
            },
        )
    }
}

impl Overlap {
    /// The move that ends it. A slanting one goes a little further, to outdo its rounding.
    fn way_out(&self, body: &Solid) -> Vec3 {
        let is_exact = self.breadth != Fx::ZERO && (self.normal.x == 0 || self.normal.y == 0);
        let spare = if is_exact { 0 } else { 64 + body.reach() * 32 };
        self.normal.times(self.depth + Fx::from_bits(spare))
    }
}

/// Where a stride ends, and what was in its way.
struct Outcome {
    /// `None` if the stride is refused. `z` is the height to climb to.
    end: Option<Vec3>,
    contacts: heapless::Vec<Contact, TRIES>,
}

impl<'a> Mover<'a> {
    /// Where a level stride takes it.
    pub(super) fn slide(
        &mut self,
        world: &mut World<'a>,
        stride: Vec3,
        events: Events<'_>,
    ) -> Vec3 {
        let from = self.body.base;
        let mut outcome = self.resolve(world, stride, self.step);
        if outcome.contacts.is_empty() && outcome.end.is_some_and(|end| end.z == from.z) {
            return from + stride;
        }
        if self.push(world, &outcome, events) {
            outcome = self.resolve(world, stride, self.step);
            // It keeps its speed, so as to go on pushing.
            outcome.contacts.retain(|it| !it.thing.is_some_and(|it| world.is_pushable(it)));
        }
        let mut nudged = false;
        if let Some(aside) = self.nudge(world, stride, &outcome)
            && let Some(end) = self.resolve(world, aside, self.step).end
        {
            (outcome.end, nudged) = (Some(end), true);
        }
        if let Some(end) = outcome.end.filter(|end| end.z > from.z) {
            self.body.base = Vec3 { z: from.z, ..end };
            let headroom = self.make_headroom(world, end.z - from.z, events).z - self.body.top();
            self.body.base = from;
            if headroom < end.z - from.z {
                (outcome, nudged) = (self.resolve(world, stride, Fx::ZERO), false);
            }
        }
        for contact in &outcome.contacts {
            let normal = contact.overlap.normal;
            self.collide(world, contact.thing, normal.vector(), events);
            let into = normal.dot(self.velocity);
            if !nudged && into < Fx::ZERO && !self.is_corner(world, contact) {
                self.velocity -= normal.times(into);
            }
        }
        outcome.end.unwrap_or_else(|| {
            (self.velocity.x, self.velocity.y) = (Fx::ZERO, Fx::ZERO);
            from
        })
    }

    fn resolve(&self, world: &World<'_>, stride: Vec3, step: Fx) -> Outcome {
        let from = self.body.base;
        let mut probe = Probe { body: &self.body, step, ease: longest(stride).half() };
        let mut outcome = Outcome { end: None, contacts: heapless::Vec::new() };
        // What was gathered reaches this far, and it is less than the body is wide.
        let furthest = Fx::from_int(longest(stride).ceil()).min(self.body.stride());
        let furthest = furthest + furthest;
        let mut to = from + stride;
        while longest(to - from) <= furthest {
            let (contact, z) = match self.collides {
                true => probe.at(world, &self.nearby, to),
                false => (probe.past_edge(&self.nearby.site, to), from.z),
            };
            let Some(contact) = contact else {
                outcome.end = Some(Vec3 { z, ..to });
                break;
            };
            if outcome.contacts.push(contact).is_err() {
                break;
            }
            to += contact.overlap.way_out(&self.body);
            // One try at easing out: a body wedged between two things must still be able to walk.
            probe.ease = Fx::ZERO;
        }
        outcome
    }

    /// Shoves what is pushable out of the way, and says whether any of it moved.
    fn push(&mut self, world: &mut World<'a>, outcome: &Outcome, events: Events<'_>) -> bool {
        let mut moved = false;
        for (n, Contact { thing, overlap }) in outcome.contacts.iter().enumerate() {
            if let Some(Thing::Actor(id)) = *thing
                && world.is_pushable(Thing::Actor(id))
                && self.chain < LONGEST_CHAIN
                && outcome.contacts[..n].iter().all(|it| it.thing != *thing)
            {
                self.collide(world, *thing, overlap.normal.vector(), events);
                let away = -overlap.way_out(&self.body);
                moved |= world.shove(id, away, self.chain + 1, events) != Vec3::ZERO;
            }
        }
        moved
    }

    /// The box that a contact is with.
    fn box_of(&self, world: &World<'_>, contact: &Contact) -> Option<Solid> {
        let thing = contact.thing.filter(|&it| !world.is_pushable(it))?;
        Some(world.neighbour(&self.nearby.site, thing)?.solid).filter(|it| it.axis.is_some())
    }

    /// A body rolls round the corner of a plane or a box without losing speed.
    fn is_corner(&self, world: &World<'_>, contact: &Contact) -> bool {
        contact.overlap.breadth == Fx::ZERO && self.box_of(world, contact).is_some()
    }

    /// A better stride than one that only just fails to clear a corner.
    fn nudge(&self, world: &World<'_>, stride: Vec3, outcome: &Outcome) -> Option<Vec3> {
        let contact = outcome.contacts.first().filter(|_| self.chain == 0)?;
        let (obstacle, normal) = (self.box_of(world, contact)?, contact.overlap.normal);
        // Most contacts are with a long wall, far from its ends.
        let offset = self.body.base - obstacle.base;
        let to_end = if normal.y == 0 {
            obstacle.half[1] - offset.y.abs()
        } else {
            obstacle.half[0] - offset.x.abs()
        };
        let is_mid_wall = obstacle.axis == Some(Unit::X) && to_end.floor() > self.body.reach();
        if is_mid_wall || normal.dot(stride) >= Fx::ZERO {
            return None;
        }
        self.line_up(world, stride, &obstacle, normal).or_else(|| {
            // Dead on a corner, sliding has no side to prefer.
            let drift = normal.across().dot(stride);
            let is_stuck = contact.overlap.breadth == Fx::ZERO
                && outcome.contacts.len() == 1
                && drift.abs() < longest(stride).half().half();
            let aside = normal.across().reversed_if(drift < Fx::ZERO);
            is_stuck.then(|| aside.times(hypot(stride.x, stride.y).half()))
        })
    }

    /// For a body going nearly along an axis: a stride sideways, if there is room to pass
    /// `obstacle` within one and a half of its radii.
    #[inline(never)]
    fn line_up(
        &self,
        world: &World<'_>,
        stride: Vec3,
        obstacle: &Solid,
        normal: Unit,
    ) -> Option<Vec3> {
        let axis = if stride.x.abs() > stride.y.abs() { Unit::X } else { Unit::Y };
        let ahead = axis.reversed_if(axis.dot(stride) < Fx::ZERO);
        let speed = longest(stride);
        if ahead.across().dot(stride).abs() > speed.half() || ahead.dot(normal.vector()) >= Fx::ZERO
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
            if !is_near_miss || aside.dot(stride) < -speed.half().half() {
                return None;
            }
            let beyond =
                self.body.base + aside.times(needed) + ahead.times(self.body.extent(ahead) + speed);
            let mut there = Nearby::new(self.nearby.site, self.id);
            there.gather(world, Area::around(&self.body.at(beyond), 0, 0, 0), None);
            let probe = Probe { body: &self.body, step: self.step, ease: Fx::ZERO };
            probe.at(world, &there, beyond).0.is_none().then(|| {
                let sideways = needed.min(speed);
                aside.times(sideways) + ahead.times(speed - sideways)
            })
        })
    }
}

impl World<'_> {
    fn is_pushable(&self, thing: Thing) -> bool {
        matches!(thing, Thing::Actor(id) if self.actor(id).is_some_and(|it| it.is_pushable()))
    }
}
