//! Whether a body can walk a straight line, asked of the same shapes that would stop it.
//!
//! It is stricter than walking: the body may brush nothing, and there must be ground under its
//! very centre. So the answer holds wherever the strides of a real walk happen to fall.

use super::Trip;
use crate::math::{Bounds, Fx, Vec3, hypot};
use crate::physics::{Area, Nearby, Probe, Site, Solid, cut_to};
use crate::{ActorId, World};

/// What is near is gathered for a leg of at most this many units at a time.
const LEG: Fx = Fx::from_int(32);

pub(super) struct Tread<'w, 'a> {
    pub(super) world: &'w World<'a>,
    pub(super) site: Site<'a>,
    pub(super) body: Solid,
    pub(super) step: Fx,
    drop: Fx,
    actor: ActorId,
    ignores_characters: bool,
}

/// A body part of the way along a line.
struct Footing {
    body: Solid,
    /// The height of the ground under its centre; `None` until that has been near its feet.
    under: Option<Fx>,
    /// Whether it is so near something that the way to the next place needs a closer look.
    is_tight: bool,
}

impl<'w, 'a> Tread<'w, 'a> {
    pub(super) fn new(world: &'w World<'a>, actor: ActorId, trip: &Trip) -> Option<Self> {
        let (walker, all) = (world.actor(actor)?, &world.pack.tables);
        let (mut body, mut drop) = (world.solid_of(walker), trip.drop);
        let turns = |(animation, _): (&crate::format::Animation, _)| animation.directions.len > 1;
        if body.axis.is_some() && walker.direction(all).is_some_and(turns) {
            // A box turns with its sprite, so it needs room to face any way, and there is no
            // telling where it would leave a ledge.
            drop = Fx::ZERO;
            (body.half, body.axis) = ([hypot(body.half[0], body.half[1]); 2], None);
        }
        let (step, ignores_characters) = (trip.physics.step_for(&body), trip.ignores_characters);
        let (site, drop) = (world.site(walker.scene)?, drop.max(step));
        Some(Self { world, site, body, step, drop, actor, ignores_characters })
    }

    fn gather(&self, area: Area) -> Nearby<'a> {
        let mut nearby = Nearby::new(self.site, self.actor);
        nearby.ignores_characters = self.ignores_characters;
        nearby.gather(self.world, area, None);
        nearby
    }

    /// Where the body stands, or will when it has fallen.
    pub(super) fn start(&self) -> Vec3 {
        let nearby = self.gather(Area::around(&self.body, 0, self.body.base.z.ceil().max(0), 0));
        Vec3 { z: nearby.floor(self.world, &self.body).z, ..self.body.base }
    }

    pub(super) fn is_in_scene(&self, at: Vec3) -> bool {
        self.probe(&self.body, Fx::ZERO).past_edge(&self.site, at).is_none()
    }

    pub(super) fn fits(&self, at: Vec3) -> bool {
        let body = self.body.at(at);
        let nearby = self.gather(Area::around(&body, 0, 0, 0));
        self.probe(&body, Fx::MAX).at(self.world, &nearby, at).0.is_none()
    }

    fn probe<'b>(&self, body: &'b Solid, ease: Fx) -> Probe<'b> {
        Probe { body, step: self.step, ease }
    }

    /// The height at which a walk from `from` to over `to` ends, if it can be made. A body that
    /// `may_teeter` can start with nothing under its centre.
    pub(super) fn walk(&self, from: Vec3, to: Vec3, may_teeter: bool) -> Option<Fx> {
        let mut footing = Footing { body: self.body.at(from), under: None, is_tight: true };
        let mut is_first = true;
        while footing.body.base.level() != to.level() {
            let base = footing.body.base;
            let end = base + cut_to((to - base).level(), LEG);
            let lowest = footing.under.map_or(base.z - self.body.height, |it| it.min(base.z));
            let (down, spare) = ((base.z - lowest + self.drop).ceil(), self.body.stride().ceil());
            let around = |at| Area::around(&self.body.at(at), spare, down, self.step.ceil() + 1);
            let nearby = self.gather(around(base).union(&around(end)));
            let (is_flat, is_open) = self.survey(&nearby, base, end);
            if core::mem::take(&mut is_first) {
                footing.under = if is_flat { Some(base.z) } else { self.under(&nearby, base) };
                match footing.under {
                    Some(under) if may_teeter && base.z - under > self.step => footing.under = None,
                    None if !may_teeter => return None,
                    _ => {}
                }
            }
            if is_flat && is_open {
                footing = Footing { body: self.body.at(end), under: Some(base.z), is_tight: true };
            }
            // A change of height ends the leg, as other things are near then.
            while footing.body.base != end && footing.body.base.z == base.z {
                let stride = cut_to(end - footing.body.base, self.body.stride());
                self.stride(&nearby, &mut footing, stride, is_flat)?;
            }
        }
        self.is_in_scene(to).then_some(footing.body.base.z)
    }

    /// Whether one surface lies under a whole leg, and whether nothing near rises above it.
    fn survey(&self, nearby: &Nearby<'_>, from: Vec3, to: Vec3) -> (bool, bool) {
        let (mut is_flat, mut is_open) = (false, true);
        let leg = Bounds::between(from, to);
        nearby.each(self.world, &mut |it| {
            if it.blocks {
                is_open &= it.solid.top() <= from.z;
                is_flat |= it.solid.top() == from.z && it.solid.is_under(&leg);
            }
        });
        (is_flat, is_open)
    }

    fn under(&self, nearby: &Nearby<'_>, at: Vec3) -> Option<Fx> {
        let centre = Solid { half: [Fx::from_bits(1 << 12); 2], axis: None, ..self.body.at(at) };
        let surface = nearby.floor(self.world, &centre);
        surface.thing.map(|_| surface.z)
    }

    fn stride(
        &self,
        nearby: &Nearby<'_>,
        footing: &mut Footing,
        stride: Vec3,
        is_flat: bool,
    ) -> Option<()> {
        let (world, body) = (self.world, footing.body);
        let (to, feet) = (body.base + stride, body.base.z);
        // If a fatter body is clear at both ends of a stride, this one is all the way.
        let fat = Solid { half: body.half.map(|it| it + body.stride().half()), ..body };
        let (contact, mut z) = self.probe(&fat, Fx::MAX).at(world, nearby, to);
        let is_tight = contact.is_some() || z > feet;
        if core::mem::replace(&mut footing.is_tight, is_tight) || is_tight {
            let quarter = stride.map(|it| it.half().half());
            for at in [body.base + quarter, to - quarter - quarter, to - quarter, to] {
                let (None, climb) = self.probe(&body, Fx::ZERO).at(world, nearby, at) else {
                    return None;
                };
                if climb > feet && nearby.ceiling(world, &body.at(at)).z < climb + body.height {
                    return None;
                }
                z = climb;
            }
        }
        let mut under = Some(feet);
        if !is_flat || z > feet {
            z = nearby.floor(world, &body.at(Vec3 { z, ..to })).z;
            under = self.under(nearby, Vec3 { z, ..to });
        }
        footing.body.base = Vec3 { z, ..to };
        footing.under = match footing.under {
            Some(before) => {
                Some(under.filter(|&it| (-self.drop..=self.step).contains(&(it - before)))?)
            }
            None if z == feet => under.filter(|&it| z - it <= self.step),
            None => Some(under.filter(|&it| (it - feet).abs() <= self.step)?),
        };
        (feet - z <= self.drop).then_some(())
    }
}
