//! Going from one scene to another: remembering the one, and recalling the other.

use super::restore::Needs;
use super::scene_record::SceneWriter;
use crate::error::Error;
use crate::memory::Pool;
use crate::pack::SceneId;
use crate::runtime::World;
use crate::save::{Fields, Saved};
use crate::world::{Actor, ActorId, Camera, Element, Light, SceneRef};

/// What becomes of a scene that an actor [travels](World::travel) out of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Leaving {
    /// Its pools are freed, and what has changed in it is kept in [`Pool::SceneMemory`].
    #[default]
    Remember,
    /// Its pools are freed, and it starts afresh on the next visit.
    Forget,
    /// It stays loaded, so its actors can still be reached by their handles and by messages.
    KeepLoaded,
}

impl Saved for Leaving {
    fn fields(&mut self, fields: &mut Fields<'_>) {
        let all =
            [("remember", Self::Remember), ("forget", Self::Forget), ("keep", Self::KeepLoaded)];
        fields.choice("", self, &all);
    }
}

impl<'a> World<'a> {
    /// Moves an actor and what it carries to another scene, which is then loaded, and leaves its own.
    pub(in crate::runtime) fn change_scene(
        &mut self,
        actor: ActorId,
        to: SceneId,
    ) -> Result<(), Error> {
        let from = self.actor(actor).ok_or(Error::Unknown("actor"))?.scene;
        let from = SceneRef::at(&self.state.pack.tables, from).ok_or(Error::NoScene)?;
        let (index, record) = self.state.scene_record(to)?;
        let to = SceneRef { index, record };
        if from.index == to.index || self.scene_memory.leaving == Leaving::KeepLoaded {
            return Ok(());
        }
        self.update_graph();
        let was_loaded = self.state.is_loaded(to.index);
        // The travellers go first, so that they are no part of what is left.
        self.move_travellers(actor, to.index);
        if let Err(error) = self.prepare_to_leave(from, (!was_loaded).then_some(to)) {
            self.move_travellers(actor, from.index);
            return Err(error);
        }
        // Its parent stays behind, and would take it along when it is unloaded.
        self.entity_mut(actor).into_iter().for_each(|mut it| it.detach());
        self.free_scene(from.index);
        if !was_loaded {
            return self.enter(to);
        }
        self.remove_namesake(actor);
        Ok(())
    }

    /// Leaves a scene that was loaded only to change or look at something in it.
    pub(in crate::runtime) fn put_away(&mut self, index: u8) -> Result<(), Error> {
        let scene = SceneRef::at(&self.state.pack.tables, index).ok_or(Error::NoScene)?;
        if self.scene_memory.leaving != Leaving::KeepLoaded {
            self.prepare_to_leave(scene, None)?;
            self.free_scene(index);
        }
        Ok(())
    }

    fn move_travellers(&mut self, actor: ActorId, scene: u8) {
        for root in [Some(actor), self.carried_by(actor)].into_iter().flatten() {
            self.entities.move_family(&mut self.state, root, scene);
        }
    }

    /// Does all that can fail: checks that `next` will fit in a scene's place, and remembers that.
    fn prepare_to_leave(
        &mut self,
        scene: SceneRef<'a>,
        next: Option<SceneRef<'a>>,
    ) -> Result<(), Error> {
        if let Some(next) = next {
            self.state.ensure_space_for_platforms(next.record)?;
            self.state.ensure_space_for_emitters(next.index)?;
            self.ensure_space(&self.needs_of(next), Some(&self.held_by(scene.index)))?;
        }
        if self.scene_memory.leaving == Leaving::Remember {
            let writer = SceneWriter {
                world: &self.state,
                entities: &self.entities,
                scene,
                is_exact: false,
            };
            self.scene_memory
                .add(Some(&self.state.pack.tables), &mut |fields| writer.write(fields))?;
        }
        Ok(())
    }

    pub(super) fn free_scene(&mut self, index: u8) {
        self.entities.remove_messages_to(&self.state, index);
        self.entities.remove_shots_in(index);
        self.state.unload(index);
        self.broad_phase.mark_all_dirty();
        // Its entities must be gone before any of their handles can come back.
        self.update_graph();
    }

    /// Loads a scene if it is remembered, and says whether it was.
    pub(super) fn recall(&mut self, scene: SceneId) -> Result<bool, Error> {
        if self.scene_memory.find(scene).is_none() {
            return Ok(false);
        }
        let (index, record) = self.state.scene_record(scene)?;
        self.enter_if_it_fits(SceneRef { index, record }).map(|()| true)
    }

    pub(super) fn enter_if_it_fits(&mut self, scene: SceneRef<'a>) -> Result<(), Error> {
        self.ensure_space(&self.needs_of(scene), Some(&Needs::default()))?;
        self.enter(scene)
    }

    /// Loads a scene as it is remembered or else afresh, less whatever has arrived in it already.
    pub(super) fn enter(&mut self, scene: SceneRef<'a>) -> Result<(), Error> {
        // The record is read from the memory while the rest of the world changes.
        let memory = core::mem::take(&mut self.scene_memory);
        let saved = memory.saved(scene);
        let result = self.revive_scene(&saved, false).and_then(|()| self.finish_scene(&saved));
        self.scene_memory = memory;
        self.scene_memory.forget(SceneId(scene.record.name.hash));
        result
    }

    fn needs_of(&self, scene: SceneRef<'a>) -> Needs {
        let (mut needs, saved) = (Needs::default(), self.scene_memory.saved(scene));
        let all = &self.state.pack.tables;
        needs.add_scene(all, &saved, Some(&self.state), (&mut Needs::default(), &mut |_, _| {}));
        needs
    }

    /// What unloading a scene would free.
    fn held_by(&self, scene: u8) -> Needs {
        fn add<E: Element>(held: &mut Needs, world: &World<'_>, scene: u8) {
            held.add(
                E::POOL,
                E::pool(&world.state).iter().filter(|it| it.1.scene() == scene).count(),
            );
        }
        let mut held = Needs::default();
        held.add(Pool::Scenes, 1);
        add::<Actor>(&mut held, self, scene);
        add::<Light>(&mut held, self, scene);
        add::<Camera>(&mut held, self, scene);
        self.entities.count_in_scene(&self.state, scene, &mut |pool, count| held.add(pool, count));
        held
    }

    /// Removes the actor that a traveller's new scene placed with the traveller's own id.
    fn remove_namesake(&mut self, traveller: ActorId) {
        let Some(&Actor { id: id @ 1.., scene, .. }) = self.actor(traveller) else { return };
        let is_native =
            |handle| Actor::origin(&self.state, handle).is_some_and(|it| it.scene.index == scene);
        let namesake = self.state.actors.iter().find(|&(handle, it)| {
            handle != traveller.0 && it.id == id && it.scene == scene && is_native(handle)
        });
        if let Some((namesake, _)) = namesake {
            self.state.replace_handle(Pool::Actors, namesake, traveller.0);
            self.remove_actor(ActorId(namesake));
        }
    }
}
