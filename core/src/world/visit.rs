//! The one walk over the world's state, which the hash and reloading share.
//!
//! State is whatever decides what happens next and is not in the pack. Anything that could be
//! worked out again from those is a cache, and is not visited.

use super::palette::Fade;
use super::sound::SoundState;
use super::{Actor, ActorId, Camera, CameraId, HoleId, Light, LightId, Lighting, WorldState};
use super::{Load, PlatformProgress};
use crate::math::Random;
use crate::pack::SceneId;
use crate::pack::format::{HAS_SOUND, Hole, Plane, Variant};
use crate::time::Clock;
use bytemuck::Zeroable;

/// One record of the world's state. They are visited in the order of the variants, so each comes
/// after whatever it refers to; a scene's holes and materials follow that scene.
#[derive(Clone, Copy)]
pub(crate) enum WorldItem<'s> {
    Time {
        ticks: u32,
        clock: &'s Clock,
        fade: &'s Fade,
    },
    LoadedScene {
        scene: SceneId,
        lighting: &'s Lighting,
        camera: CameraId,
    },
    /// A hole that can close. `is_reported` is false until the game has heard of its last change.
    Hole {
        scene: SceneId,
        record: &'s Hole,
        is_open: bool,
        is_reported: bool,
    },
    /// The present material of a plane that has several.
    Material {
        plane: &'s Plane,
        variant: &'s Variant,
    },
    ShownScene(SceneId),
    Actor(ActorId, &'s Actor),
    Light(LightId, &'s Light),
    Camera(CameraId, &'s Camera),
    /// Only if there is music, a loop or a listener.
    Sound(&'s SoundState),
    /// The game's random numbers, once it has seeded or drawn any.
    Random(&'s Random),
    Platform(&'s PlatformProgress),
    Load(&'s Load),
}

impl WorldState<'_> {
    pub(crate) fn visit(&self, visit: &mut dyn FnMut(WorldItem<'_>)) {
        let all = &self.pack.tables;
        visit(WorldItem::Time { ticks: self.ticks, clock: &self.clock, fade: &self.fade });
        for (_, loaded) in self.scenes.iter() {
            let Some(record) = all.scenes.get(loaded.index as usize) else { continue };
            let (scene, camera) = (SceneId(record.name.hash), CameraId(loaded.camera));
            visit(WorldItem::LoadedScene { scene, lighting: &loaded.lighting, camera });
            let holes = (record.holes.start..).zip(record.holes.of(all.holes));
            for (index, record) in holes.filter(|(_, it)| it.gate != 0) {
                let is_open = self.is_open(HoleId(index));
                let is_reported = !self.gates.has_changed(record.gate.into());
                visit(WorldItem::Hole { scene, record, is_open, is_reported });
            }
            for plane in record.planes.of(all.planes) {
                let mut variants = plane.variants.of(all.variants).iter();
                if let Some(variant) = variants.find(|it| self.gates.is_set(it.gate)) {
                    visit(WorldItem::Material { plane, variant });
                }
            }
        }
        if let Some(scene) = self.scene() {
            visit(WorldItem::ShownScene(scene));
        }
        self.actors.iter().for_each(|(id, it)| visit(WorldItem::Actor(ActorId(id), it)));
        self.lights.iter().for_each(|(id, it)| visit(WorldItem::Light(LightId(id), it)));
        self.cameras.iter().for_each(|(id, it)| visit(WorldItem::Camera(CameraId(id), it)));
        if HAS_SOUND && self.sounds.state != Zeroable::zeroed() {
            visit(WorldItem::Sound(&self.sounds.state));
        }
        if self.random != Random::default() {
            visit(WorldItem::Random(&self.random));
        }
        let platforms = self.platforms.iter().filter(|it| self.is_in_use(it));
        platforms.for_each(|it| visit(WorldItem::Platform(it)));
        self.loads.iter().filter(|it| !it.is_free()).for_each(|it| visit(WorldItem::Load(it)));
    }
}
