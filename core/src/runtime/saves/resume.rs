//! Carrying the scenes that have been left over to edited content.

use super::scene_record::SavedScene;
use super::{Leaving, tag};
use crate::runtime::World;
use crate::world::{Actor, ActorId, Element, Origin, SceneRef, WorldState};

impl<'a> World<'a> {
    /// Leaves the scenes that `earlier`, a world on an older version of this pack, has left, and
    /// loads those that it has gone on to. This world is as its game has just started it.
    pub(in crate::runtime) fn resume_travels(&mut self, earlier: &World<'_>) {
        let all = self.state.pack.tables;
        let same = |scene: SceneRef<'_>| SceneRef::named(&all, scene.record.name.hash);
        let loaded = || earlier.state.loaded_scenes().filter_map(same);
        let is_left = |scene: u8| loaded().all(|it| it.index != scene);
        self.scene_memory.leaving = earlier.scene_memory.leaving;
        let has_travelled = !earlier.scene_memory.contents().0.is_empty()
            || self.scene_memory.leaving == Leaving::Forget;
        if !has_travelled || loaded().next().is_none() {
            return;
        }
        // Entities take up their lights now, so as to bring those along. A failure comes again in the first tick.
        let _ = self.wake_placed();
        self.state.actors.continue_from(&earlier.state.actors);
        self.state.lights.continue_from(&earlier.state.lights);
        self.state.cameras.continue_from(&earlier.state.cameras);
        for (handle, old) in earlier.state.actors.iter() {
            let scene = SceneRef::at(&earlier.state.pack.tables, old.scene).and_then(same);
            if let Some((scene, actor)) =
                scene.zip(self.counterpart(earlier, ActorId(handle), false))
                && self.actor(actor).is_some_and(|it| is_left(it.scene))
            {
                self.entities.move_family(&mut self.state, actor, scene.index);
                self.actor_mut(actor).into_iter().for_each(|it| it.position = old.position);
            }
        }
        for scene in (0..all.scenes.len() as u8).filter(|&it| is_left(it)) {
            if self.state.is_loaded(scene) {
                self.free_scene(scene);
            }
        }
        // If the edit has moved a traveller to another slot, something remembered may have its handle.
        if self.state.actors.iter().all(|(handle, _)| earlier.state.actors.get(handle).is_some()) {
            let records = earlier.scene_memory.contents().records(tag::SCENE);
            for saved in records.filter_map(|it| SavedScene::open(&all, it, false)) {
                // One that does not fit starts afresh.
                let _ = self.scene_memory.add_record(saved.record);
            }
        }
        earlier
            .state
            .actors
            .iter()
            .for_each(|(handle, _)| _ = self.resume_visitor(&earlier.state, ActorId(handle)));
        for scene in loaded() {
            if !self.state.is_loaded(scene.index) {
                let _ = self.enter_if_it_fits(scene);
            }
        }
    }

    /// Makes again an actor that has come from a scene which is no longer loaded.
    fn resume_visitor(&mut self, earlier: &WorldState<'_>, actor: ActorId) -> Option<()> {
        let (all, old_all, old) =
            (&self.state.pack.tables, &earlier.pack.tables, earlier.actor(actor)?);
        let was =
            Actor::origin(earlier, actor.0).filter(|it| !earlier.is_loaded(it.scene.index))?;
        let home = SceneRef::named(all, was.scene.record.name.hash)?;
        let origin = Origin::find::<Actor>(
            all,
            home,
            Actor::key(old_all, was),
            was.repeat::<Actor>(old_all),
        )?;
        let scene = SceneRef::named(all, SceneRef::at(old_all, old.scene)?.record.name.hash)?;
        let new =
            Actor { position: old.position, ..Actor::initial(all, Some(origin), scene.index) };
        self.state.actors.iter().all(|(_, it)| it.placement != new.placement).then_some(())?;
        self.state.actors.insert(new).ok().map(drop)
    }
}
