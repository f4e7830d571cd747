//! Loading, showing and leaving scenes.

use super::World;
use crate::error::Error;
use crate::math::{Bounds, Vec3};
use crate::pack::{Data, ElementId, SceneId};
use crate::runtime::Leaving;
use crate::world::{ActorId, Area, SceneKind};

/// # Scenes
impl<'a> World<'a> {
    /// Shows a scene, loading it first if need be. A scene shown again is as it was left.
    pub fn show(&mut self, scene: SceneId) -> Result<(), Error> {
        self.load(scene)?;
        self.state.show(scene)?;
        self.restart_particles();
        Ok(())
    }

    /// Makes a scene's objects, characters, lights and cameras, unless it is loaded already.
    /// If they do not all fit, none is made. One that is [remembered](Leaving) is as it was left.
    pub fn load(&mut self, scene: SceneId) -> Result<(), Error> {
        if let Some(recall) = self.scene_memory.recall {
            recall(self, scene)?;
        }
        if self.state.load(scene)? {
            self.broad_phase.mark_all_dirty();
            self.entities.has_new_scene = true;
        }
        Ok(())
    }

    /// Forgets a scene and everything in it, whether it is loaded or remembered. If it was shown, nothing is. Loading it again makes
    /// all that its file places, even an actor that has since been sent to another scene.
    pub fn unload(&mut self, scene: SceneId) {
        let Ok((index, _)) = self.state.scene_record(scene) else { return };
        self.scene_memory.forget(scene);
        self.state.unload(index);
        self.broad_phase.mark_all_dirty();
        self.entities.remove_shots_in(index);
    }

    /// The shown scene.
    pub fn scene(&self) -> Option<SceneId> {
        self.state.scene()
    }

    /// The kind of the shown scene.
    pub fn scene_kind(&self) -> Option<SceneKind> {
        Some(self.state.active.as_ref()?.kind())
    }

    /// Whether the shown scene is a `<room>`.
    pub fn is_room(&self) -> bool {
        self.scene_kind() == Some(SceneKind::Room)
    }

    /// The box that holds the shown scene's planes.
    pub fn bounds(&self) -> Option<Bounds> {
        Some(self.state.active.as_ref()?.record.bounds)
    }

    /// The attributes of the shown scene's root element.
    pub fn scene_data(&self) -> Option<Data<'a>> {
        Some(Data::new(&self.state.pack.tables, self.state.active.as_ref()?.record.node))
    }

    /// The XML of the shown scene's element with this id, or of its event region with this name.
    pub fn data(&self, id: ElementId) -> Option<Data<'a>> {
        self.state.data(id)
    }

    /// The shown scene's event regions: each one's name, extent and XML.
    pub fn regions(&self) -> impl Iterator<Item = (ElementId, Bounds, Data<'a>)> {
        self.state.regions()
    }

    /// Moves an actor to another scene, loading that if need be.
    pub fn move_to_scene(
        &mut self,
        actor: ActorId,
        scene: SceneId,
        position: Vec3,
    ) -> Result<(), Error> {
        self.actor(actor).ok_or(Error::Unknown("actor"))?;
        self.load(scene)?;
        let (index, _) = self.state.scene_record(scene)?;
        if let Some(actor) = self.actor_mut(actor) {
            (actor.scene, actor.position) = (index, position);
        }
        self.update_loads();
        Ok(())
    }

    /// Carries an actor through a doorway: it moves to another scene with all that is attached to
    /// it, and that scene is shown. The camera follows it, unless the scene places a `<camera>`
    /// of its own. Whatever the scene places with the id of one of the travellers is not made.
    ///
    /// By default the scene that it left frees its pools and is [remembered](Leaving::Remember).
    /// Handles to what is there are stale until it is loaded again.
    pub fn travel(&mut self, actor: ActorId, scene: SceneId, position: Vec3) -> Result<(), Error> {
        self.change_scene(actor, scene)?;
        self.move_to_scene(actor, scene, position)?;
        self.show(scene)?;
        if self.state.shown()?.record.cameras.len == 0 {
            self.follow(actor);
        }
        self.state.snap_cameras_to(actor);
        if let Some(mut entity) = self.entity_mut(actor) {
            entity.detach();
            entity.stop();
        }
        self.update_graph();
        Ok(())
    }

    /// Sets what becomes of the scenes that are left from now on.
    pub fn set_leaving(&mut self, leaving: Leaving) {
        self.scene_memory.leaving = leaving;
    }

    /// If an actor of the shown scene stands in an exit, has it [travel](World::travel) to the scene
    /// beyond, and gives that scene. Call it each tick for the player.
    pub fn take_exit(&mut self, actor: ActorId) -> Result<Option<SceneId>, Error> {
        self.state.exit_under(actor).map_or(Ok(None), |exit| self.go_through(actor, &exit))
    }

    /// Has an actor take an exit, wherever it stands.
    pub(in crate::runtime) fn go_through(
        &mut self,
        actor: ActorId,
        exit: &Area<'_>,
    ) -> Result<Option<SceneId>, Error> {
        let Some((scene, arrival)) = exit.destination() else { return Ok(None) };
        self.travel(actor, scene, arrival)?;
        if let Some(facing) = exit.facing()
            && let Some(actor) = self.actor_mut(actor)
        {
            actor.set_heading(facing);
        }
        self.solver().update_walk_cycle(actor, Vec3::ZERO);
        Ok(Some(scene))
    }
}
