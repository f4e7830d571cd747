//! Picking up, carrying and putting down, and whether a body fits at a place.

use super::{Probe, passive};
use crate::error::Error;
use crate::math::{Fx, Unit, Vec3, hypot};
use crate::memory::Pool;
use crate::pack::format::Corner;
use crate::sim::collision::{Aabb, Candidates, Collider, CollisionScene};
use crate::sim::{Query, Solver, WalkableArea};
use crate::world::{Actor, ActorId, Load};

/// The gap that is left between a carrier and what it puts down, in units.
const GAP: Fx = Fx::lit("0.25");

impl<'a> Query<'_, 'a> {
    pub(crate) fn fits(self, id: ActorId, at: Vec3) -> bool {
        self.world
            .actor(id)
            .is_some_and(|it| self.has_space(id, &Collider::of(self.world, it).at(at)))
    }

    /// Whether a shape is in an actor's scene, and clear of everything solid but that actor.
    fn has_space(self, id: ActorId, body: &Collider) -> bool {
        let Some(candidates) = self.near(id, body, 0) else { return false };
        // A body on a tread stands a little higher, on the ramp.
        let at = Vec3 { z: candidates.floor(self, body).z.max(body.base.z), ..body.base };
        let scene = &candidates.scene;
        if let Some(floor) = WalkableArea::of(self.world, scene.index) {
            let mut is_clear = at.z >= Fx::ZERO && floor.is_walkable(Corner::under(at));
            candidates.each(self, &mut |it| is_clear &= !(it.blocks && body.intersects(&it.shape)));
            return is_clear;
        }
        // Only a body that is inside the scene is kept from crossing its edge.
        let inside = &body.at(Vec3 { z: at.z, ..scene.record.bounds.centre() });
        let probe = Probe { body: inside, step: Fx::MIN, ease: Fx::MAX };
        at.z >= Fx::ZERO && probe.at(self, &candidates, at).0.is_none()
    }

    /// What a shape in an actor's scene may touch, or is up to `down` units above.
    fn near(self, id: ActorId, body: &Collider, down: i32) -> Option<Candidates<'a>> {
        let scene = CollisionScene::new(self.world, self.world.actor(id)?.scene)?;
        let mut candidates = Candidates::new(scene, id);
        candidates.gather(self, Aabb::around(body, 0, down, 0), None);
        Some(candidates)
    }

    pub(crate) fn actor_ahead(
        self,
        id: ActorId,
        reach: Fx,
        wanted: &dyn Fn(ActorId, &Actor) -> bool,
    ) -> Option<ActorId> {
        let (actor, mut nearest) = (self.world.actor(id)?, None);
        let (body, forward) = (Collider::of(self.world, actor), Unit::at(actor.heading()));
        let swept = |share: i32| body.at(body.base + forward.times(reach * share / 4));
        let area = Aabb::around(&body, reach.ceil().max(0), 0, 0);
        self.each_actor_near(actor.scene, &area, id.0.index(), &mut |other, it| {
            let (shape, offset) = (Collider::of(self.world, it), it.position - actor.position);
            let found = (hypot(offset.x, offset.y), offset.z.abs(), other);
            if forward.dot(offset) >= Fx::ZERO
                && (0..=4).any(|share| swept(share).intersects(&shape))
                && nearest.is_none_or(|it| found < it)
                && wanted(other, it)
                && self.line_of_sight(self.world.centre_of(id), self.world.centre_of(other))
            {
                nearest = Some(found);
            }
        });
        nearest.map(|(.., other)| other)
    }

    /// Where a carrier would put its load down, if there is space there.
    fn place_ahead(self, carrier: ActorId, load: ActorId) -> Option<Vec3> {
        let (actor, item) = (self.world.actor(carrier)?, self.world.actor(load)?);
        let (body, shape) = (Collider::of(self.world, actor), Collider::of(self.world, item));
        let forward = Unit::at(actor.heading());
        let offset = forward.times(body.extent(forward) + shape.extent(forward) + GAP);
        let held = shape.at(Vec3 { z: body.top(), ..body.base + offset });
        let floor = self.near(load, &held, held.base.z.ceil().max(0))?.floor(self, &held).z;
        // What is pushable falls the rest of the way by itself.
        let z = if item.is_pushable() { floor.max(body.base.z) } else { floor };
        // A wall has no thickness, so one may stand between the two bodies.
        let middle = body.base + forward.times(body.extent(forward));
        let between =
            Collider::cylinder(Vec3 { z: z.max(body.base.z), ..middle }, GAP, shape.height);
        let at = Vec3 { z, ..held.base };
        (self.has_space(carrier, &between) && self.has_space(load, &shape.at(at))).then_some(at)
    }
}

impl Solver<'_, '_> {
    pub(crate) fn pick_up(&mut self, carrier: ActorId, load: ActorId) -> Result<bool, Error> {
        self.update_loads();
        let actor = self.world.actor(carrier).and(self.world.actor(load));
        let was_solid = actor.ok_or(Error::Unknown("actor"))?.is_solid().into();
        let is_busy =
            |it: &Load| [carrier.0, load.0].iter().any(|id| [it.carrier, it.actor].contains(id));
        if carrier == load || self.world.loads.iter().any(is_busy) {
            return Ok(false);
        }
        let full = Error::Full { pool: Pool::Loads, capacity: self.world.loads.len() };
        let record = self.world.loads.iter_mut().find(|it| it.is_free()).ok_or(full)?;
        *record = Load { carrier: carrier.0, actor: load.0, was_solid };
        self.actor_mut(load).into_iter().for_each(|it| it.set_solid(false));
        self.update_loads();
        Ok(true)
    }

    pub(crate) fn put_down(&mut self, carrier: ActorId, at: Option<Vec3>) -> Option<ActorId> {
        self.update_loads();
        let (load, query) = (self.world.carried_by(carrier)?, self.query());
        let at = match at {
            Some(at) => query.fits(load, at).then_some(at)?,
            None => query.place_ahead(carrier, load)?,
        };
        self.actor_mut(load)?.position = at;
        self.release(self.world.loads.iter().position(|it| it.actor == load.0)?);
        Some(load)
    }

    /// Keeps each load over its carrier's head, and lets go of any whose carrier is gone.
    pub(crate) fn update_loads(&mut self) {
        for index in 0..self.world.loads.len() {
            let load = self.world.loads[index];
            if !load.is_free() && self.hold(&load).is_none() {
                self.release(index);
            }
        }
    }

    fn hold(&mut self, load: &Load) -> Option<()> {
        let carrier = self.world.actors.get(load.carrier)?;
        let (scene, body) = (carrier.scene, Collider::of(self.world, carrier));
        let actor = self.actor_mut(ActorId(load.actor))?;
        (actor.scene, actor.position) = (scene, Vec3 { z: body.top(), ..body.base });
        actor.body.velocity = Vec3::ZERO;
        Some(())
    }

    #[inline(never)]
    fn release(&mut self, index: usize) {
        let load = core::mem::take(&mut self.world.loads[index]);
        if let Some(actor) = self.actor_mut(ActorId(load.actor)) {
            actor.set_solid(load.was_solid != 0);
            passive::disturb(actor);
        }
    }
}
