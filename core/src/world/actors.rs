//! Adding, finding and removing actors.

use super::{Actor, ActorId, WorldState};
use crate::error::Error;
use crate::math::{Bounds, Fx, Vec3};
use crate::pack::format::{ActorFlags, NONE, Placement};
use crate::pack::{Data, DefinitionId, ElementId};

impl<'a> WorldState<'a> {
    pub(crate) fn spawn(
        &mut self,
        definition: DefinitionId,
        position: Vec3,
    ) -> Result<ActorId, Error> {
        let mut definitions = (0..).zip(self.pack.tables.definitions);
        let found = definitions.find(|(_, it)| it.name.hash == definition.0);
        let (definition, record) = found.ok_or(Error::Unknown("definition"))?;
        let placement = Placement {
            definition,
            position,
            scale: Fx::ONE,
            flags: record.flags | ActorFlags::DYNAMIC,
            shadows: record.shadows,
            ..Placement::default()
        };
        let handle = self.actors.insert(Actor::placed(self.shown()?.index, NONE, &placement))?;
        Ok(ActorId(handle))
    }

    pub(crate) fn remove_actor(&mut self, actor: ActorId) -> bool {
        self.release_cameras(actor);
        let was_there = self.actors.remove(actor.0).is_some();
        self.removals = self.removals.wrapping_add(was_there.into());
        was_there
    }

    pub(crate) fn find_actor(&self, id: ElementId) -> Result<ActorId, Error> {
        self.find_actor_in(self.shown()?.index, id).ok_or(Error::Unknown("object or character"))
    }

    pub(super) fn find_actor_in(&self, scene: u8, id: ElementId) -> Option<ActorId> {
        let found =
            self.actors.iter().find(|(_, it)| it.scene == scene && it.id == id.0 && id.0 != 0);
        found.map(|(handle, _)| ActorId(handle))
    }

    pub(crate) fn actor(&self, actor: ActorId) -> Option<&Actor> {
        self.actors.get(actor.0)
    }

    pub(crate) fn actors(&self) -> impl Iterator<Item = (ActorId, &Actor)> {
        let shown = self.actors.iter().filter(|(_, actor)| self.is_shown(actor.scene));
        shown.map(|(handle, actor)| (ActorId(handle), actor))
    }

    pub(crate) fn actor_definition(&self, actor: ActorId) -> Option<DefinitionId> {
        Some(DefinitionId(self.actor(actor)?.record(&self.pack.tables)?.name.hash))
    }

    pub(crate) fn actor_data(&self, actor: ActorId) -> Option<Data<'a>> {
        let (actor, all) = (self.actor(actor)?, &self.pack.tables);
        let placed = all.placements.get(actor.placement as usize).map(|it| it.node);
        Some(Data::new(all, placed.or(actor.record(all).map(|it| it.node))?))
    }

    pub(crate) fn actor_bounds(&self, actor: ActorId) -> Option<Bounds> {
        Some(self.actor(actor)?.shape(&self.pack.tables).bounds())
    }

    /// The centre of an actor's body.
    pub(crate) fn centre_of(&self, actor: ActorId) -> Vec3 {
        self.actor(actor).map_or(Vec3::ZERO, |it| {
            it.position + Vec3 { z: it.shape(&self.pack.tables).height.half(), ..Vec3::ZERO }
        })
    }

    /// Moves the shown scene's animations on by one tick.
    pub(crate) fn advance_animations(&mut self) {
        let Some(shown) = self.active.as_ref().map(|it| it.index) else { return };
        for (_, actor) in self.actors.iter_mut().filter(|(_, it)| it.scene == shown) {
            actor.advance_animation();
        }
    }

    pub(crate) fn is_animation_over(&self, actor: ActorId) -> bool {
        self.actor(actor).is_none_or(|actor| {
            actor
                .direction(&self.pack.tables)
                .is_none_or(|(_, it)| actor.clock >= u32::from(it.ticks))
        })
    }
}
