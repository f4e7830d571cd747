//! Making entities from prototypes, and freeing them.

use super::Entities;
use super::parts::CarriedLight;
use super::store::Record;
use crate::error::Error;
use crate::math::Vec3;
use crate::memory::{Handle, Pool};
use crate::pack::DefinitionId;
use crate::pack::format::{PLACED, Tables};
use crate::sim::{ContactCache, Solver};
use crate::world::{Actor, ActorId, ActorState, BodyFlags, WorldState};

/// How deep `<child>` elements may nest.
const GENERATIONS: u8 = 8;

/// The prototype of a definition or, with `PLACED`, of a placement.
pub(crate) fn find_prototype(all: &Tables<'_>, owner: u32) -> Option<usize> {
    all.prototypes.binary_search_by_key(&owner, |it| it.owner).ok()
}

pub(super) fn prototype_of(all: &Tables<'_>, actor: &Actor) -> Option<usize> {
    let own = find_prototype(all, actor.placement | PLACED);
    own.or_else(|| find_prototype(all, actor.definition.into()))
}

impl<'a> Entities<'a> {
    /// Makes an actor and its entity, with its children, and gives its slot.
    pub(crate) fn spawn(
        &mut self,
        solver: &mut Solver<'_, 'a>,
        definition: DefinitionId,
        position: Vec3,
    ) -> Result<usize, Error> {
        self.spawn_nested(solver, definition, position, GENERATIONS)
    }

    pub(super) fn spawn_nested(
        &mut self,
        solver: &mut Solver<'_, 'a>,
        definition: DefinitionId,
        position: Vec3,
        generations: u8,
    ) -> Result<usize, Error> {
        let generations = generations.checked_sub(1).ok_or(Error::Cycle)?;
        let actor = solver.spawn(definition, position)?;
        self.instantiate(solver, actor, generations).inspect_err(|_| _ = solver.remove_actor(actor))
    }

    /// An actor's slot, making it an entity if it is not yet one.
    pub(crate) fn wake(
        &mut self,
        solver: &mut Solver<'_, 'a>,
        actor: ActorId,
    ) -> Result<usize, Error> {
        match self.slot_of(solver.world, actor) {
            Some(slot) => Ok(slot),
            None => self.instantiate(solver, actor, GENERATIONS),
        }
    }

    /// Wakes each placed actor whose XML has an `<entity>`, unless the game has put it to sleep.
    pub(crate) fn wake_placed(&mut self, solver: &mut Solver<'_, 'a>) -> Result<(), Error> {
        if self.has_new_scene {
            for index in 0..solver.world.actors.peak() {
                let all = &solver.world.pack.tables;
                if let Some((handle, actor)) = solver.world.actors.at(index)
                    && (actor.placement as usize) < all.placements.len()
                    && !actor.state.contains(ActorState::ASLEEP)
                    && prototype_of(all, actor).is_some()
                {
                    self.wake(solver, ActorId(handle))?;
                }
            }
            self.has_new_scene = false;
        }
        Ok(())
    }

    /// Makes an entity a plain actor again, and says whether it was an entity.
    pub(crate) fn sleep(&mut self, solver: &mut Solver<'_, 'a>, actor: ActorId) -> bool {
        let Some(slot) = self.slot_of(solver.world, actor) else { return false };
        let mut entity = self.edit(solver.reborrow(), slot);
        entity.detach();
        entity.stop();
        let actor = entity.into_actor_mut();
        actor.state.insert(ActorState::ASLEEP);
        actor.body.flags.remove(BodyFlags::DRIVEN);
        self.free(slot);
        true
    }

    fn instantiate(
        &mut self,
        solver: &mut Solver<'_, 'a>,
        id: ActorId,
        generations: u8,
    ) -> Result<usize, Error> {
        let actor = *solver.world.actor(id).ok_or(Error::Unknown("actor"))?;
        let prototype = prototype_of(&solver.world.pack.tables, &actor);
        let prototype = prototype.and_then(|it| it.try_into().ok()).unwrap_or(u16::MAX);
        let slot = self.allocate(solver.world, id, prototype)?;
        let mut entity = self.edit(solver.reborrow(), slot);
        entity.body_mut().ticks_ahead = 0;
        entity.start_variables();
        let result = entity.start_patrol().and_then(|()| {
            // One that has been an entity before kept its children while it slept.
            if !actor.state.contains(ActorState::ASLEEP) {
                entity.spawn_children(generations)?;
            }
            entity.take_up_lights()
        });
        if result.is_err() {
            *entity.into_actor_mut() = actor;
            self.free(slot);
            self.update_graph(solver);
        }
        result.map(|()| slot)
    }

    fn allocate(
        &mut self,
        world: &mut WorldState<'_>,
        actor: ActorId,
        prototype: u16,
    ) -> Result<usize, Error> {
        let free = |all: &Self| {
            (all.first_free..all.records.len())
                .find(|&it| all.records[it].actor == Handle::default())
        };
        let slot = free(self).or_else(|| {
            self.free_removed(world);
            free(self)
        });
        let slot =
            slot.ok_or(Error::Full { pool: Pool::Entities, capacity: self.records.len() })?;
        self.records[slot] = Record { actor: actor.0, prototype, ..Record::default() };
        self.by_actor[actor.0.index()] = slot as u16;
        (self.first_free, self.peak) = (slot + 1, self.peak.max(slot + 1));
        Ok(slot)
    }

    fn free(&mut self, slot: usize) {
        let Record { mut tasks, mut parts, .. } = self.records[slot];
        (self.records[slot], self.contacts[slot]) = (Record::default(), ContactCache::default());
        self.parts.remove(&mut tasks, |_| true);
        self.parts.remove(&mut parts, |_| true);
        self.first_free = self.first_free.min(slot);
    }

    /// Frees the slots whose actors have been removed, and removes the lights that they carried.
    pub(super) fn free_removed(&mut self, world: &mut WorldState<'_>) {
        if core::mem::replace(&mut self.removals_seen, world.removals) == world.removals {
            return;
        }
        for slot in 0..self.peak {
            let Record { actor, parts, .. } = self.records[slot];
            if actor != Handle::default() && world.actors.get(actor).is_none() {
                for CarriedLight(joint) in self.parts.values(parts) {
                    world.lights.remove(joint.other);
                }
                self.free(slot);
            }
        }
    }

    /// Fails unless `count` more parts would fit.
    pub(super) fn reserve_parts(
        &mut self,
        world: &mut WorldState<'_>,
        count: usize,
    ) -> Result<(), Error> {
        self.parts.ensure_space(count).or_else(|_| {
            self.free_removed(world);
            self.parts.ensure_space(count)
        })
    }
}
