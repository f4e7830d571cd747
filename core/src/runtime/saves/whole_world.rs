//! Saving and loading a whole game.

use super::restore::Needs;
use super::scene_record::{SavedScene, SceneWriter};
use super::{LoadReport, Saves, tag};
use crate::error::Error;
use crate::gameplay::Entities;
use crate::math::Vec3;
use crate::memory::Pool;
use crate::pack::SceneId;
use crate::pack::format::{Tables, area_kind};
use crate::runtime::{SIMULATION_VERSION, World};
use crate::save::{Fields, Record, SaveError, Saved, file};
use crate::world::{Actor, ActorId, Light, SceneRef};

/// # Saves
impl<'a> World<'a> {
    /// Saves the whole world and the game's own [fields](crate::Game::fields) in a slot.
    ///
    /// ```
    /// # use isolume_core::prelude::*;
    /// struct Quest {
    ///     hero: ActorId,
    ///     keys: u8,
    /// }
    ///
    /// impl Game for Quest {
    ///     const SAVE_NAME: Option<&'static str> = Some("quest");
    ///
    ///     fn fields(&mut self, fields: &mut Fields<'_>) {
    ///         fields.field("hero", &mut self.hero);
    ///         fields.field("keys", &mut self.keys);
    ///     }
    ///
    ///     fn tick(&mut self, world: &mut World<'_>, input: Input) -> Result<(), Error> {
    ///         if input.pressed(Button::X) {
    ///             world.save_game(0, self)?;
    ///         } else if input.pressed(Button::Y) && world.load_game(0, self).is_err() {
    ///             world.flash(Rgb::WHITE, Fx::ONE, 8);
    ///         }
    ///         Ok(())
    ///     }
    /// #   fn start(_: &mut World<'_>) -> Result<Self, Error> { Err(Error::NoScene) }
    /// }
    /// ```
    pub fn save_game(&mut self, slot: u8, game: &mut dyn Saved) -> Result<(), SaveError> {
        let mut saves = core::mem::take(&mut self.saves);
        let result = saves.write(slot, &mut |buffer| self.save_to(buffer, game));
        self.saves = saves;
        result
    }

    /// Replaces the world, and the game's own fields, with those in a slot. Handles mean what they
    /// did when it was saved. If it fails, nothing has changed.
    pub fn load_game(&mut self, slot: u8, game: &mut dyn Saved) -> Result<LoadReport, SaveError> {
        let mut saves = core::mem::take(&mut self.saves);
        let result = saves.read(slot).and_then(|save| self.load_from(save, game));
        self.saves = saves;
        result
    }

    /// The game's slots: to ask what is in one, to erase it, or to keep a record.
    pub fn saves(&mut self) -> &mut Saves<'a> {
        &mut self.saves
    }

    /// As [`World::save_game`], into a buffer. It gives the bytes that a slot would hold.
    pub fn save_to<'b>(
        &mut self,
        buffer: &'b mut [u8],
        game: &mut dyn Saved,
    ) -> Result<&'b [u8], SaveError> {
        let all = self.state.pack.tables;
        file::build(buffer, Some(&all), &mut |fields| {
            fields.put(tag::CACHE_KEY, self.cache_key());
            game.exchange(tag::GAME, fields);
            fields.group(tag::WORLD, &mut |fields| self.write_world(fields));
        })
    }

    /// As [`World::load_game`], from the bytes of a save.
    pub fn load_from(
        &mut self,
        save: &[u8],
        game: &mut dyn Saved,
    ) -> Result<LoadReport, SaveError> {
        let save = file::open(save)?;
        let world = save.record(tag::WORLD).ok_or(SaveError::NotAGame)?;
        if self.is_in_entity_tick {
            return Err(SaveError::InEntityTick);
        }
        let (all, mut report) = (self.state.pack.tables, LoadReport::default());
        let keeps_caches = save.get(tag::CACHE_KEY, [0; 2]) == self.cache_key();
        let reading = |record| {
            let mut fields = Fields::loading(record, Some(&all));
            fields.keeps_caches = keeps_caches;
            fields
        };
        let (mut world_fields, mut game_fields) = (reading(world), reading(save));
        self.check_world(world, &mut report)
            .and_then(|()| self.restore_world(&mut world_fields))
            .map_err(|error| match error {
            Error::Full { pool, capacity } => SaveError::Full { pool, capacity },
            _ => SaveError::Damaged,
        })?;
        game.exchange(tag::GAME, &mut game_fields);
        (0..world_fields.skipped).for_each(|_| report.skip("value", None, None));
        (0..game_fields.skipped).for_each(|_| report.skip("field of the game", None, None));
        Ok(report)
    }

    fn cache_key(&self) -> [u32; 2] {
        [self.pack().checksum(), SIMULATION_VERSION]
    }

    /// Saves or loads the state that belongs to no one scene.
    fn fields(&mut self, fields: &mut Fields<'_>) {
        fields.tagged(tag::TICKS, &mut self.state.ticks);
        fields.group(tag::STATE, &mut |fields| self.state.fields(fields));
        fields.tagged(tag::LEAVING, &mut self.scene_memory.leaving);
        if let Some(dialogue) = self.dialogue_mut() {
            if fields.is_loading() {
                dialogue.reset();
            }
            fields.tagged(tag::DIALOGUE, dialogue);
        }
    }

    fn write_world(&mut self, fields: &mut Fields<'_>) {
        if let Some(scene) = self.scene() {
            fields.put(tag::SHOWN_SCENE, scene);
        }
        self.fields(fields);
        fields.group(tag::ENTITIES, &mut |fields| self.entities.fields(&self.state, fields));
        for scene in self.state.loaded_scenes() {
            SceneWriter { world: &self.state, entities: &self.entities, scene, is_exact: true }
                .write(fields);
        }
        fields.bytes(tag::REMEMBERED, self.scene_memory.contents().0);
        fields.group(tag::BROAD_PHASE, &mut |fields| self.broad_phase.save(&self.state, fields));
    }

    /// Finds out whether a saved world fits, and what of it no longer exists.
    fn check_world(&self, world: Record<'_>, report: &mut LoadReport) -> Result<(), Error> {
        let all = &self.state.pack.tables;
        let (mut needs, mut slots, mut remembered) = (Needs::default(), Needs::default(), 0);
        for (record, is_exact) in scene_records(world) {
            let Some(saved) = SavedScene::open(all, record, is_exact) else {
                report.skip("scene", record.record(tag::SCENE_NAME), None);
                continue;
            };
            let scene = Some(all.text(saved.scene.record.name.text));
            let skip = &mut |kind, name: Option<Record<'_>>| report.skip(kind, name, scene);
            if is_exact {
                needs.add_scene(all, &saved, None, (&mut slots, skip));
            } else {
                Needs::default().add_scene(all, &saved, None, (&mut Needs::default(), skip));
                remembered += record.size_as_field();
            }
        }
        if let Some(refuge) = refuge(all, world) {
            needs.add_scene(all, &refuge, None, (&mut slots, &mut |_, _| {}));
            let is_of_refuge = |(record, is_exact)| {
                SavedScene::open(all, record, is_exact)
                    .filter(|it| it.scene.index == refuge.scene.index)
            };
            let own = scene_records(world).find_map(is_of_refuge);
            let own = own.unwrap_or(SavedScene::fresh(refuge.scene));
            if !own.is_exact {
                needs.add_scene(all, &own, None, (&mut Needs::default(), &mut |_, _| {}));
            }
        }
        let entities = world.record(tag::ENTITIES).unwrap_or_default();
        Entities::count_system(entities, &mut |pool, count| needs.add(pool, count));
        if remembered > self.scene_memory.capacity() {
            return Err(Error::Full {
                pool: Pool::SceneMemory,
                capacity: self.scene_memory.capacity(),
            });
        }
        self.ensure_space(&needs, None).and(self.ensure_space(&slots, None))
    }

    fn restore_world(&mut self, fields: &mut Fields<'_>) -> Result<(), Error> {
        let (all, world) = (self.state.pack.tables, fields.record().unwrap_or_default());
        let scenes = |wanted: bool| {
            let records = scene_records(world).filter(move |it| it.1 == wanted);
            records.filter_map(|(record, is_exact)| SavedScene::open(&all, record, is_exact))
        };
        self.state.clear();
        self.fields(fields);
        let entities = world.record(tag::ENTITIES).unwrap_or_default();
        let mut entity_fields = Fields::loading(entities, Some(&all));
        entity_fields.keeps_caches = fields.keeps_caches;
        self.entities.fields(&self.state, &mut entity_fields);
        self.scene_memory.clear();
        scenes(false).try_for_each(|it| self.scene_memory.add_record(it.record))?;

        let floors = self.state.floors().map(|it| *it);
        scenes(true).try_for_each(|it| self.revive_scene(&it, fields.keeps_caches))?;
        let refuge = refuge(&all, world);
        let visitor = refuge.as_ref().map(|it| self.revive_visitors(it)).transpose()?.flatten();
        self.state.floors().into_iter().zip(floors).for_each(|(floor, saved)| *floor = saved);
        self.entities.restore_system(&self.state, entities)?;
        scenes(true).try_for_each(|it| self.finish_scene(&it))?;
        let broad_phase = world.record(tag::BROAD_PHASE).filter(|_| fields.keeps_caches);
        self.broad_phase.restore(&self.state, broad_phase);

        if let Some(SavedScene { scene, .. }) = refuge {
            if !self.state.is_loaded(scene.index) {
                self.enter(scene)?;
            }
            self.state.show(SceneId(scene.record.name.hash))?;
            visitor
                .filter(|_| scene.record.cameras.len == 0)
                .into_iter()
                .for_each(|it| self.follow(it));
        } else if let Some(shown) = world.word(tag::SHOWN_SCENE) {
            // It is missing only from a save that the engine did not write.
            let _ = self.state.show(SceneId(shown));
        }
        self.restart_particles();
        self.enable_loads();
        Ok(())
    }

    /// Rescues from a scene that has gone whoever came from elsewhere or was followed by a camera, with
    /// what they carried. It gives one of them to follow.
    fn revive_visitors(&mut self, saved: &SavedScene<'_, 'a>) -> Result<Option<ActorId>, Error> {
        let (all, mut first) = (self.state.pack.tables, None);
        self.each_entry::<Actor>(saved, &mut |world, mut entry| {
            let is_followed = saved.has_camera_on(entry.handle);
            let is_carried = entry.entity.is_some_and(Entities::is_attached);
            let is_placed = all.placements.get(entry.value.placement as usize).is_some();
            if is_followed || (is_placed && first.is_none()) {
                first = Some(ActorId(entry.handle));
            }
            if is_followed || is_carried || is_placed {
                entry.value.position = way_in(&all, saved.scene, &entry.value);
                world.revive_actor(&entry, false)?;
            }
            Ok(())
        })?;
        self.each_entry::<Light>(saved, &mut |world, it| {
            Ok(_ = it.value.id != 0 && world.revive(&it))
        })?;
        Ok(first)
    }
}

/// The record of each scene in a saved world, and whether that was loaded.
fn scene_records(world: Record<'_>) -> impl Iterator<Item = (Record<'_>, bool)> {
    let remembered = world.record(tag::REMEMBERED).unwrap_or_default().records(tag::SCENE);
    world.records(tag::SCENE).map(|it| (it, true)).chain(remembered.map(|it| (it, false)))
}

/// Where the game goes on, if the scene that was shown no longer exists.
fn refuge<'b, 'a>(all: &Tables<'a>, world: Record<'b>) -> Option<SavedScene<'b, 'a>> {
    let shown = world.word(tag::SHOWN_SCENE).filter(|&it| SceneRef::named(all, it).is_none())?;
    SavedScene::refuge(
        all,
        world.records(tag::SCENE).find(|it| it.word(tag::SCENE_ID) == Some(shown))?,
    )
}

/// Somewhere in a scene for an actor to stand: where the file places it, or where an exit arrives.
fn way_in(all: &Tables<'_>, scene: SceneRef<'_>, actor: &Actor) -> Vec3 {
    let placements = scene.record.placements;
    let own =
        placements.of(all.placements).get(actor.placement.wrapping_sub(placements.start) as usize);
    let exit = all
        .areas
        .iter()
        .find(|it| it.kind == area_kind::EXIT && it.scene == scene.record.name.hash);
    own.map(|it| it.position).or(exit.map(|it| it.arrival)).unwrap_or(scene.record.bounds.centre())
}
