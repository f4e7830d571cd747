//! Carrying a running game over to edited content.

use super::World;
use crate::math::{Angle, Vec3};
use crate::pack::format::{Hole, NONE, Scene};
use crate::pack::{DefinitionId, ElementId, SceneId};
use crate::world::{Actor, ActorId, Camera, CameraId, HoleId, Load, SoundState, WorldItem};

impl World<'_> {
    /// Takes over what play has changed in `earlier`, a world on an older version of this pack.
    /// Whatever no longer exists, or no longer fits, is passed over.
    pub(super) fn resume(&mut self, earlier: &World<'_>) {
        self.set_screen(earlier.screen());
        self.resume_travels(earlier);
        self.set_music_volume(earlier.music_volume());
        self.set_effects_volume(earlier.effects_volume());
        earlier.state.visit(&mut |item| match item {
            WorldItem::Time { ticks, .. } => self.state.ticks = ticks,
            WorldItem::LoadedScene { scene, .. } => _ = self.load(scene),
            WorldItem::Hole { scene, record, is_open, .. } => {
                _ = self.resume_hole(scene, record, is_open)
            }
            WorldItem::ShownScene(scene) => _ = self.show(scene),
            WorldItem::Actor(id, actor) => _ = self.resume_actor(earlier, id, actor),
            WorldItem::Camera(id, camera) => _ = self.resume_camera(earlier, id, *camera),
            WorldItem::Random(random) => self.state.random = *random,
            WorldItem::Sound(sound) => self.resume_sound(earlier, sound),
            WorldItem::Load(load) => _ = self.resume_load(earlier, load),
            // A platform takes up its edited path from where it has got to.
            WorldItem::Platform(_) => {}
            // These start afresh, so that edits to them are seen.
            WorldItem::Material { .. } | WorldItem::Light(..) => {}
        });
        if let (Some(dialogue), Some(earlier)) = (self.dialogue_mut(), earlier.dialogue()) {
            dialogue.reset();
            earlier.visit(&mut |item| _ = dialogue.restore(item));
        }
    }

    fn resume_hole(&mut self, scene: SceneId, old: &Hole, is_open: bool) -> Option<()> {
        let (_, scene) =
            self.state.scene_record(scene).ok().filter(|_| is_open != (old.open != 0))?;
        let holes = || (scene.holes.start..).zip(scene.holes.of(self.state.pack.tables.holes));
        // A door's id may be its wall's, which the wall's other doors share.
        let (index, _) = holes()
            .find(|(_, it)| it.bounds == old.bounds)
            .or_else(|| holes().find(|(_, it)| it.id.hash == old.id.hash && old.id.hash != 0))?;
        self.set_open(HoleId(index), is_open).ok()
    }

    fn resume_actor(&mut self, earlier: &World<'_>, id: ActorId, actor: &Actor) -> Option<()> {
        let same = earlier.has_moved(actor).then(|| self.counterpart(earlier, id, true))??;
        let scene = earlier.state.pack.tables.scenes.get(usize::from(actor.scene))?;
        self.move_to_scene(same, SceneId(scene.name.hash), actor.position).ok()?;
        self.actor_mut(same).map(|it| it.set_heading(actor.heading()))
    }

    /// The music goes on, unless the scene has been edited to name another tune.
    fn resume_sound(&mut self, earlier: &World<'_>, sound: &SoundState) {
        let named = self.state.shown_scene_music();
        let music = if named == earlier.state.shown_scene_music() {
            None
        } else {
            Some(named.unwrap_or(0))
        };
        let listener = self.counterpart(earlier, ActorId(sound.listener), false);
        let listener = listener.map_or(self.state.sounds.state.listener, |it| it.0);
        self.state.sounds.restore(&SoundState {
            music: music.unwrap_or(sound.music),
            listener,
            ..*sound
        });
    }

    fn resume_load(&mut self, earlier: &World<'_>, load: &Load) -> Option<bool> {
        let same = |handle| self.counterpart(earlier, ActorId(handle), false);
        let (carrier, actor) = (same(load.carrier)?, same(load.actor)?);
        self.pick_up(carrier, actor).ok()
    }

    /// Only the camera that the screen shows is carried over.
    fn resume_camera(
        &mut self,
        earlier: &World<'_>,
        id: CameraId,
        mut camera: Camera,
    ) -> Option<()> {
        (earlier.current_camera() == Ok(id) && self.scene() == earlier.scene()).then_some(())?;
        if camera.id != 0
            && let Ok(same) = self.find_camera(ElementId(camera.id))
        {
            self.switch_camera(same).ok()?;
        }
        match self.counterpart(earlier, ActorId(camera.target), false) {
            Some(target) => camera.target = target.0,
            None => camera.look_at(earlier.camera_position(id)?),
        }
        // Settings that the XML gives start afresh, so that edits to them are seen.
        let are_fresh = [&*self, earlier].iter().any(|it| it.state.has_camera_settings());
        let current = self.state.cameras.get_mut(self.current_camera().ok()?.0)?;
        if are_fresh {
            camera.configure(&current.settings());
        }
        (camera.scene, camera.id) = (current.scene, current.id);
        *current = camera;
        Some(())
    }

    /// Where the scene's file puts an actor, and facing which way; `None` if the game made it.
    fn start_of(&self, actor: &Actor) -> Option<(Vec3, Angle)> {
        self.state
            .pack
            .tables
            .placements
            .get(actor.placement as usize)
            .map(|it| (it.position, it.heading))
    }

    fn has_moved(&self, actor: &Actor) -> bool {
        self.start_of(actor) != Some((actor.position, actor.heading()))
    }

    /// The name of the scene whose file an actor is in.
    fn home_of(&self, actor: &Actor) -> Option<u32> {
        let holds =
            |it: &&Scene| actor.placement.wrapping_sub(it.placements.start) < it.placements.len;
        self.state.pack.tables.scenes.iter().find(holds).map(|scene| scene.name.hash)
    }

    /// The actors of one definition that the game has made.
    fn spawned(&self, definition: Option<DefinitionId>) -> impl Iterator<Item = ActorId> {
        let made =
            self.state.actors.iter().filter(|(_, it)| it.placement == NONE).map(|it| ActorId(it.0));
        made.filter(move |&it| self.actor_definition(it) == definition)
    }

    /// The actor here that stands for one of `earlier`'s. With `unedited`, one that the author has
    /// since moved does not count, so that the edit is seen.
    pub(super) fn counterpart(
        &self,
        earlier: &World<'_>,
        actor: ActorId,
        unedited: bool,
    ) -> Option<ActorId> {
        let (old, definition) = (earlier.actor(actor)?, earlier.actor_definition(actor));
        let Some(start) = earlier.start_of(old) else {
            let nth = earlier.spawned(definition).position(|it| it == actor)?;
            return self.spawned(definition).nth(nth);
        };
        let same = self.state.actors.iter().find(|&(handle, new)| {
            let in_place = self.start_of(new) == Some(start);
            let alike = match old.id {
                0 => in_place && self.actor_definition(ActorId(handle)) == definition,
                _ => in_place || !unedited,
            };
            new.id == old.id && alike && self.home_of(new) == earlier.home_of(old)
        });
        same.map(|(handle, _)| ActorId(handle))
    }
}
