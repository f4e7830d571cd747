//! The records of the scenes that have been left, one after another in a pool of bytes.

use super::scene_record::SavedScene;
use super::{Leaving, tag};
use crate::error::Error;
use crate::memory::{Arena, Capacities, Pool, words_for};
use crate::pack::SceneId;
use crate::pack::format::{HAS_TRAVEL, Tables};
use crate::runtime::World;
use crate::save::{Fields, Record};
use crate::world::SceneRef;

/// Loads a scene if it is remembered, and says whether it was.
type Recall = fn(&mut World<'_>, SceneId) -> Result<bool, Error>;

#[derive(Default)]
pub(in crate::runtime) struct SceneMemory<'a> {
    bytes: &'a mut [u8],
    len: usize,
    peak: usize,
    pub(in crate::runtime) leaving: Leaving,
    /// Set once there is something to recall, so that a game which never leaves a scene and never
    /// loads a save links none of this.
    pub(in crate::runtime) recall: Option<Recall>,
}

impl<'a> SceneMemory<'a> {
    pub(in crate::runtime) const fn words(capacities: &Capacities) -> usize {
        if HAS_TRAVEL { words_for::<u8>(capacities.of(Pool::SceneMemory)) } else { 0 }
    }

    /// With only one scene in the pack, its words are left for other uses.
    pub(in crate::runtime) fn new(
        all: &Tables<'_>,
        capacities: &Capacities,
        arena: &mut Arena<'a>,
    ) -> Result<Self, Error> {
        let is_needed = HAS_TRAVEL && all.scenes.len() > 1;
        let bytes = arena.take(if is_needed { capacities.of(Pool::SceneMemory) } else { 0 })?;
        Ok(Self { bytes, ..Self::default() })
    }

    /// Every scene's record, each tagged as one.
    pub(in crate::runtime) fn contents(&self) -> Record<'_> {
        Record(&self.bytes[..self.len])
    }

    pub(in crate::runtime) fn peak(&self) -> usize {
        self.peak
    }

    pub(super) fn capacity(&self) -> usize {
        self.bytes.len()
    }

    pub(super) fn find(&self, scene: SceneId) -> Option<Record<'_>> {
        self.contents().records(tag::SCENE).find(|it| it.word(tag::SCENE_ID) == Some(scene.0))
    }

    /// A scene as it is remembered, or else as its file has it.
    pub(super) fn saved<'p>(&self, scene: SceneRef<'p>) -> SavedScene<'_, 'p> {
        let record = self.find(SceneId(scene.record.name.hash)).unwrap_or_default();
        SavedScene { record, ..SavedScene::fresh(scene) }
    }

    /// Adds the record that `write` gives the fields of.
    pub(super) fn add(
        &mut self,
        all: Option<&Tables<'_>>,
        write: &mut dyn FnMut(&mut Fields<'_>),
    ) -> Result<(), Error> {
        let full = Error::Full { pool: Pool::SceneMemory, capacity: self.capacity() };
        let mut fields = Fields::saving(&mut self.bytes[self.len..], all);
        write(&mut fields);
        self.len += fields.written().ok_or(full)?;
        self.peak = self.peak.max(self.len);
        self.recall = Some(|world, scene| world.recall(scene));
        Ok(())
    }

    /// Adds a record that has been written before.
    pub(super) fn add_record(&mut self, record: Record<'_>) -> Result<(), Error> {
        self.add(None, &mut |fields| _ = fields.bytes(tag::SCENE, record.0))
    }

    pub(in crate::runtime) fn forget(&mut self, scene: SceneId) {
        let (mut rest, mut start) = (self.contents(), 0);
        while let Some(record) = rest.take_record(tag::SCENE) {
            let end = self.len - rest.0.len();
            if record.word(tag::SCENE_ID) == Some(scene.0) {
                self.bytes.copy_within(end..self.len, start);
                self.len -= end - start;
                return;
            }
            start = end;
        }
    }

    pub(super) fn clear(&mut self) {
        self.len = 0;
    }
}
