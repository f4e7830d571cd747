//! Saving and loading what the world holds besides its [elements](super::Element).

use super::element::{SceneRef, key_of};
use super::scene::LoadedScene;
use super::{ActorId, Camera, CameraId, Element, HoleId, LightId, Lighting, WorldState};
use crate::error::Error;
use crate::memory::{Handle, Pool};
use crate::pack::format::{Hole, Tables};
use crate::save::{Fields, Record, Saved, saved_as, saved_option};
use bytemuck::bytes_of;

saved_as!(ActorId, |it: ActorId| it.0, ActorId);
saved_as!(LightId, |it: LightId| it.0, LightId);
saved_as!(CameraId, |it: CameraId| it.0, CameraId);
saved_option!(
    ActorId = ActorId(Handle::default()),
    LightId = LightId(Handle::default()),
    CameraId = CameraId(Handle::default()),
    HoleId = NO_HOLE,
);

const NO_HOLE: HoleId = HoleId(u32::MAX);

/// What tells apart holes that have no id, or share their wall's.
fn key_by_place(hole: &Hole) -> u32 {
    key_of(&[bytes_of(&hole.id.hash), bytes_of(&hole.bounds)])
}

fn hole_key(all: &Tables<'_>, scene: SceneRef<'_>, hole: &Hole) -> u32 {
    let namesakes = scene.record.holes.of(all.holes).iter().filter(|it| it.id.hash == hole.id.hash);
    if hole.id.hash != 0 && namesakes.count() == 1 { hole.id.hash } else { key_by_place(hole) }
}

fn find_hole<'a>(all: &Tables<'a>, scene: SceneRef<'_>, key: u32) -> Option<(HoleId, &'a Hole)> {
    let mut holes = (scene.record.holes.start..).map(HoleId).zip(scene.record.holes.of(all.holes));
    holes.find(|(_, it)| it.id.hash == key || key_by_place(it) == key)
}

/// One whose hole has gone is stale.
impl Saved for HoleId {
    fn fields(&mut self, fields: &mut Fields<'_>) {
        let Some(all) = fields.content else { return };
        let mut scenes = (0..u8::MAX).map_while(|it| SceneRef::at(all, it));
        let scene =
            scenes.find(|it| self.0.wrapping_sub(it.record.holes.start) < it.record.holes.len);
        let key =
            scene.zip(all.holes.get(self.0 as usize)).map(|(it, hole)| hole_key(all, it, hole));
        let scene = fields.word(1, scene.map_or(0, |it| it.record.name.hash));
        if let Some((scene, key)) = scene.zip(fields.word(2, key.unwrap_or(0))) {
            let found = SceneRef::named(all, scene).and_then(|it| find_hole(all, it, key));
            *self = found.map_or(NO_HOLE, |it| it.0);
        }
    }
}

/// The tags that this file gives a scene's record. Those from 16 on are the runtime's.
mod tag {
    pub(super) const HANDLE: u32 = 1;
    pub(super) const LIGHTING: u32 = 2;
    pub(super) const CAMERA: u32 = 3;
    pub(super) const HOLE: u32 = 4;
    pub(super) const MATERIAL: u32 = 5;
}

/// The tags of a hole's or a material's record.
mod gate {
    pub(super) const KEY: u32 = 1;
    pub(super) const NAME: u32 = 2;
    pub(super) const IS_OPEN: u32 = 3;
    pub(super) const IS_REPORTED: u32 = 4;
    pub(super) const MATERIAL: u32 = 5;
}

/// Hears of something saved that no longer exists: what kind of thing, and its name if that is known.
pub(crate) type Skip<'s> = &'s mut dyn FnMut(&'static str, Option<Record<'_>>);

impl<'a> WorldState<'a> {
    pub(crate) fn loaded_scenes(&self) -> impl Iterator<Item = SceneRef<'a>> {
        self.scenes.iter().filter_map(|(_, it)| SceneRef::at(&self.pack.tables, it.index as u8))
    }

    pub(crate) fn is_loaded(&self, index: u8) -> bool {
        self.loaded_scenes().any(|it| it.index == index)
    }

    /// How much of a pool is in use, and its capacity; `None` for other systems' pools.
    pub(crate) fn usage(&self, pool: Pool) -> Option<[usize; 2]> {
        Some(match pool {
            Pool::Scenes => self.scenes.usage(),
            Pool::Actors => self.actors.usage(),
            Pool::Lights => self.lights.usage(),
            Pool::Cameras => self.cameras.usage(),
            Pool::Gates => [0, self.gates.capacity],
            _ => return None,
        })
    }

    /// Unloads every scene, ready for a save to be loaded.
    pub(crate) fn clear(&mut self) {
        self.scenes.clear();
        self.actors.clear();
        self.lights.clear();
        self.cameras.clear();
        self.active = None;
    }

    /// The generations that freed slots go on from. Reviving a whole saved world must not move them.
    pub(crate) fn floors(&mut self) -> [&mut u16; 3] {
        [&mut self.actors.floor, &mut self.lights.floor, &mut self.cameras.floor]
    }

    /// Saves or loads what belongs to no scene. Of the pools, that is which handles they have given out.
    pub(crate) fn fields(&mut self, fields: &mut Fields<'_>) {
        fields.tagged(1, &mut self.clock);
        fields.tagged(2, &mut self.fade);
        fields.tagged(3, &mut self.scenes);
        fields.tagged(4, &mut self.actors);
        fields.tagged(5, &mut self.lights);
        fields.tagged(6, &mut self.cameras);
        fields.tagged(7, &mut self.random);
        self.sound_fields(12, fields);
        records(fields, 8, bytemuck::cast_slice_mut(self.platforms));
        records(fields, 9, bytemuck::cast_slice_mut(self.loads));
    }

    /// Saves how a loaded scene's global light, current camera, holes and materials differ from its
    /// file's. `is_exact` is as for the rest of the scene's record.
    pub(crate) fn save_scene(&self, scene: SceneRef<'_>, is_exact: bool, fields: &mut Fields<'_>) {
        let all = &self.pack.tables;
        let mut scenes = self.scenes.iter();
        let Some((handle, loaded)) = scenes.find(|(_, it)| it.index == u32::from(scene.index))
        else {
            return;
        };
        if is_exact {
            fields.put(tag::HANDLE, handle);
        }
        let (mut lighting, initial) = (loaded.lighting, Lighting::of(scene.record));
        if lighting != initial {
            fields.group(tag::LIGHTING, &mut |fields| lighting.save_changes(&initial, fields));
        }
        if is_exact || Camera::origin(self, loaded.camera).is_none_or(|it| it.index != 0) {
            fields.put(tag::CAMERA, loaded.camera);
        }
        let save_name = |fields: &mut Fields<'_>, text| {
            if is_exact {
                fields.bytes(gate::NAME, all.text(text).as_bytes());
            }
        };
        for hole in scene.record.holes.of(all.holes).iter().filter(|it| it.gate != 0) {
            let is_open = !self.gates.is_set(hole.gate.into());
            let mut is_reported = !self.gates.has_changed(hole.gate.into());
            if is_open != (hole.open != 0) || !is_reported {
                fields.group(tag::HOLE, &mut |fields| {
                    fields.word(gate::KEY, hole_key(all, scene, hole));
                    save_name(fields, hole.id.text);
                    fields.put(gate::IS_OPEN, is_open);
                    fields.changed(gate::IS_REPORTED, &mut is_reported, true);
                });
            }
        }
        for plane in scene.record.planes.of(all.planes) {
            let mut others = plane.variants.of(all.variants).iter().skip(1);
            if let Some(variant) = others.find(|it| self.gates.is_set(it.gate)) {
                fields.group(tag::MATERIAL, &mut |fields| {
                    fields.word(gate::KEY, plane.id.hash);
                    save_name(fields, plane.id.text);
                    fields.word(gate::MATERIAL, variant.material.hash);
                });
            }
        }
    }

    /// Adds a scene with no elements yet, as [`Self::save_scene`] left it.
    pub(crate) fn restore_scene(
        &mut self,
        scene: SceneRef<'_>,
        saved: Record<'_>,
    ) -> Result<(), Error> {
        let (all, initial) = (self.pack.tables, Lighting::of(scene.record));
        self.gates.reset(&all, scene.record)?;
        each_saved_gate(&all, scene, saved, &mut |_, _| {}, &mut |gate, is_set, is_reported| {
            self.gates.restore(gate, is_set, is_reported);
        });
        let mut lighting = initial;
        let changes = saved.record(tag::LIGHTING).unwrap_or_default();
        lighting.save_changes(&initial, &mut Fields::loading(changes, None));
        let camera = saved.get(tag::CAMERA, Handle::default());
        let loaded = LoadedScene { lighting, camera, index: scene.index.into() };
        if !self.scenes.revive(saved.get(tag::HANDLE, Handle::default()), loaded) {
            self.scenes.insert(loaded)?;
        }
        Ok(())
    }

    /// Gives a restored scene its first camera, unless its current one is there.
    pub(crate) fn choose_camera(&mut self, scene: SceneRef<'_>) -> Result<(), Error> {
        let placed = scene.origins::<Camera>().find_map(|it| Camera::instance(self, it));
        let any = self.cameras.iter().find(|(_, it)| it.scene == scene.index).map(|it| it.0);
        let first = match placed.or(any) {
            Some(first) => first,
            None => self.add_default_camera(scene.index, scene.record)?,
        };
        for (_, loaded) in
            self.scenes.iter_mut().filter(|(_, it)| it.index == u32::from(scene.index))
        {
            if self.cameras.get(loaded.camera).is_none_or(|it| it.scene != scene.index) {
                loaded.camera = first;
            }
        }
        Ok(())
    }

    /// Points what refers to an element of this pool at its new handle.
    pub(crate) fn replace_handle(&mut self, pool: Pool, old: Handle, new: Handle) {
        if pool == Pool::Actors && self.pack.sound_bank().is_some() {
            self.sounds.state.listener.replace(old, new);
        }
        match pool {
            Pool::Actors => {
                self.cameras.iter_mut().for_each(|(_, it)| it.target.replace(old, new));
                self.platforms.iter_mut().for_each(|it| it.actor.replace(old, new));
                let loads = self.loads.iter_mut().flat_map(|it| [&mut it.carrier, &mut it.actor]);
                loads.for_each(|it| it.replace(old, new));
            }
            Pool::Cameras => self.scenes.iter_mut().for_each(|(_, it)| it.camera.replace(old, new)),
            _ => {}
        }
    }
}

/// Saves or loads a pool of plain records, of which the free ones are zeroed.
fn records(fields: &mut Fields<'_>, tag: u32, words: &mut [u32]) {
    let used = words.iter().rposition(|&it| it != 0).map_or(0, |last| last + 1);
    if fields.is_loading() || used > 0 {
        let loaded = fields.integers(tag, &mut words[..used].iter().map(|&it| it.into()));
        if fields.is_loading() {
            let mut loaded = loaded.unwrap_or_default().integers();
            words.iter_mut().for_each(|it| *it = loaded.next().unwrap_or(0) as u32);
        }
    }
}

/// Gives `set` each gate that a scene's record changes: whether it is set, and has been reported.
pub(crate) fn each_saved_gate(
    all: &Tables<'_>,
    scene: SceneRef<'_>,
    saved: Record<'_>,
    skip: Skip<'_>,
    set: &mut dyn FnMut(u32, bool, bool),
) {
    for it in saved.records(tag::HOLE) {
        match it.word(gate::KEY).and_then(|key| find_hole(all, scene, key)) {
            Some((_, hole)) => {
                set(
                    hole.gate.into(),
                    !it.get(gate::IS_OPEN, false),
                    it.get(gate::IS_REPORTED, true),
                );
            }
            None => skip("door or area", it.record(gate::NAME)),
        }
    }
    for it in saved.records(tag::MATERIAL) {
        let (key, material) = (it.word(gate::KEY), it.word(gate::MATERIAL));
        let plane = scene.record.planes.of(all.planes).iter().find(|it| Some(it.id.hash) == key);
        let variants = plane.map_or(&[][..], |it| it.variants.of(all.variants));
        match variants.iter().find(|it| Some(it.material.hash) == material) {
            Some(chosen) => {
                variants.iter().for_each(|it| set(it.gate, it.gate == chosen.gate, true))
            }
            None => skip("material of the plane", it.record(gate::NAME)),
        }
    }
}
