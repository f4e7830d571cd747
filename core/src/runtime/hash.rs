//! The hash of a world's state.

use super::World;
use crate::gameplay::{DialogueItem, EntityItem};
use crate::math::Fnv;
use crate::world::WorldItem;
use bytemuck::{bytes_of, cast};

impl World<'_> {
    /// A hash of the world's state: the clock, the loaded and remembered scenes, and every actor, light, camera,
    /// door, entity, shot and message. It is the same on every CPU and with any capacities. Caches,
    /// and what a game keeps for itself, are not in it.
    pub fn hash(&self) -> u64 {
        let mut hash = Fnv::default();
        let mut add = |tag, words: &[u32], bytes: &[u8]| add_record(&mut hash, tag, words, bytes);
        self.state.visit(&mut |item| match item {
            WorldItem::Time { ticks, clock, fade } => {
                let [scale, owed] = cast(clock.to_bytes());
                add(0, &[ticks, scale, owed], bytes_of(fade));
            }
            WorldItem::LoadedScene { scene, lighting, camera } => {
                add(1, &[scene.0, cast(camera.0)], bytes_of(lighting));
            }
            WorldItem::Hole { is_open, is_reported, .. } => {
                add(2, &[], &[is_open.into(), is_reported.into()])
            }
            WorldItem::Material { plane, variant } => {
                add(3, &[plane.id.hash, variant.material.hash], &[])
            }
            WorldItem::ShownScene(scene) => add(4, &[scene.0], &[]),
            WorldItem::Actor(id, actor) => add(5, &[cast(id.0)], bytes_of(actor)),
            WorldItem::Light(id, light) => add(6, &[cast(id.0)], bytes_of(light)),
            WorldItem::Sound(sound) => add(60, &[], bytes_of(sound)),
            WorldItem::Camera(id, camera) => add(7, &[cast(id.0)], camera.content()),
            WorldItem::Random(random) => add(40, &[], bytes_of(random)),
            WorldItem::Platform(progress) => add(51, &[], bytes_of(progress)),
            WorldItem::Load(load) => add(52, &[], bytes_of(load)),
        });
        self.entities.visit(&self.state, &mut |item| match item {
            EntityItem::Schedule { now, far } => add(8, &[now, cast(far)], &[]),
            EntityItem::PathSearch { searcher, nodes_used, next_slot, steps_per_tick } => {
                add(9, &[cast(searcher.0)], bytes_of(&[nodes_used, next_slot, steps_per_tick]));
            }
            EntityItem::Entity { slot, record } => {
                add(10, &[slot.into()], bytes_of(&record.content()))
            }
            EntityItem::Task(task) => add(11, &[], task.content()),
            EntityItem::Part(part) => add(12, &[], part.content()),
            EntityItem::Message(message) => add(13, &[], bytes_of(message)),
            EntityItem::Shot(shot) => add(14, &[], bytes_of(shot)),
        });
        if let remembered @ [_, ..] = self.scene_memory.contents().0 {
            add(64, &[], remembered);
        }
        if let Some(dialogue) = self.dialogue() {
            dialogue.visit(&mut |item| match item {
                DialogueItem::Variable(record) => add(40, &record, &[]),
                DialogueItem::Language(code) => add(41, &[code], &[]),
                DialogueItem::Position(position) => add(42, &[], bytes_of(&position.runner)),
            });
        }
        hash.0
    }
}

/// The tag tells apart records of different kinds that happen to have the same bytes.
#[inline(never)]
fn add_record(hash: &mut Fnv, tag: u8, words: &[u32], bytes: &[u8]) {
    hash.add([tag].iter().chain(bytemuck::cast_slice(words)).chain(bytes).copied());
}
