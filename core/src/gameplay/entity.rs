//! One entity, borrowed with the world that it is in.

use super::Entities;
use super::store::{EntityFlags, Record};
use crate::math::Vec3;
use crate::pack::format::{Feature, Prototype};
use crate::sim::Solver;
use crate::world::{Actor, ActorId, Body, WorldState};

/// A living entity, to read.
#[derive(Clone, Copy)]
pub(crate) struct EntityView<'w, 'a> {
    pub(super) entities: &'w Entities<'a>,
    pub(super) world: &'w WorldState<'a>,
    pub(crate) slot: usize,
}

/// A living entity, to change.
pub(crate) struct EntityEditor<'w, 'a> {
    pub(super) entities: &'w mut Entities<'a>,
    pub(super) solver: Solver<'w, 'a>,
    pub(super) slot: usize,
}

impl<'a> Entities<'a> {
    /// An actor's slot, unless it is gone or is not an entity.
    pub(crate) fn slot_of(&self, world: &WorldState<'_>, actor: ActorId) -> Option<usize> {
        let slot = usize::from(*self.by_actor.get(actor.0.index())?);
        (self.records[slot].actor == actor.0 && world.actor(actor).is_some()).then_some(slot)
    }

    /// The entity in a slot that is known to hold one.
    #[inline(always)]
    pub(crate) fn view<'w>(&'w self, world: &'w WorldState<'a>, slot: usize) -> EntityView<'w, 'a> {
        EntityView { entities: self, world, slot }
    }

    /// The entity in a slot that is known to hold one.
    #[inline(always)]
    pub(crate) fn edit<'w>(
        &'w mut self,
        solver: Solver<'w, 'a>,
        slot: usize,
    ) -> EntityEditor<'w, 'a> {
        EntityEditor { entities: self, solver, slot }
    }

    pub(crate) fn find<'w>(
        &'w self,
        world: &'w WorldState<'a>,
        actor: ActorId,
    ) -> Option<EntityView<'w, 'a>> {
        Some(self.view(world, self.slot_of(world, actor)?))
    }

    /// The entity in a slot below [`Self::peak`], if there is one.
    #[inline(always)]
    pub(crate) fn at<'w>(
        &'w self,
        world: &'w WorldState<'a>,
        slot: usize,
    ) -> Option<EntityView<'w, 'a>> {
        world.actors.get(self.records[slot].actor).map(|_| self.view(world, slot))
    }
}

impl<'w, 'a> EntityView<'w, 'a> {
    #[inline(always)]
    pub(crate) fn id(self) -> ActorId {
        ActorId(self.record().actor)
    }

    #[inline(always)]
    pub(crate) fn actor(self) -> &'w Actor {
        self.world.actors.raw(self.record().actor.index())
    }

    #[inline(always)]
    pub(super) fn record(self) -> &'w Record {
        &self.entities.records[self.slot]
    }

    #[inline(always)]
    pub(super) fn is(self, flags: EntityFlags) -> bool {
        self.record().flags.contains(flags)
    }

    #[inline(always)]
    pub(super) fn prototype(self) -> &'a Prototype {
        let prototypes = self.world.pack.tables.prototypes;
        prototypes.get(usize::from(self.record().prototype)).unwrap_or(&Prototype::PLAIN)
    }

    /// Its prototype's features of one kind.
    pub(super) fn features(self, kind: u32) -> impl Iterator<Item = &'a Feature> + use<'a> {
        let all = self.prototype().features.of(self.world.pack.tables.features);
        all.iter().filter(move |it| it.kind == kind)
    }
}

impl<'w, 'a> EntityEditor<'w, 'a> {
    #[inline(always)]
    pub(crate) fn view(&self) -> EntityView<'_, 'a> {
        self.entities.view(self.solver.world, self.slot)
    }

    #[inline(always)]
    pub(crate) fn id(&self) -> ActorId {
        self.view().id()
    }

    pub(super) fn position(&self) -> Vec3 {
        self.view().actor().position
    }

    pub(crate) fn into_actor_mut(self) -> &'w mut Actor {
        let index = self.id().0.index();
        self.solver.broad_phase.mark_dirty(self.solver.world, index);
        self.solver.world.actors.raw_mut(index)
    }

    pub(super) fn actor_mut(&mut self) -> &mut Actor {
        self.entities.edit(self.solver.reborrow(), self.slot).into_actor_mut()
    }

    /// Changing only this leaves the broad phase as it is.
    #[inline(always)]
    pub(super) fn body_mut(&mut self) -> &mut Body {
        let index = self.id().0.index();
        &mut self.solver.world.actors.raw_mut(index).body
    }

    #[inline(always)]
    pub(super) fn record_mut(&mut self) -> &mut Record {
        &mut self.entities.records[self.slot]
    }
}
