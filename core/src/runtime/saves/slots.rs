//! The numbered slots that hold a game's saves and records.

use super::tag;
use crate::pack::SceneId;
use crate::save::{Fields, SaveError, Saved, Storage, file};

/// A [`Storage`], and the buffer that one save at a time is made or read in.
///
/// A game gets its own from [`World::saves`](crate::World::saves). A *record* is a value saved
/// without the world, for scores and settings. Games and records share the slots, 0 to 255.
///
/// ```
/// use isolume_core::{MemoryStorage, Saves, SlotContents};
///
/// let (mut storage, mut buffer) = (MemoryStorage::new([0; 256]), [0; 64]);
/// let mut saves = Saves::new(&mut storage, &mut buffer);
/// saves.write_record(3, &mut [900_u32, 450])?;
///
/// let mut scores = [0_u32; 3];
/// saves.read_record(3, &mut scores)?;
/// assert_eq!((scores, saves.contents(4)?), ([900, 450, 0], SlotContents::Empty));
/// # Ok::<(), isolume_core::SaveError>(())
/// ```
#[derive(Default)]
pub struct Saves<'a> {
    storage: Option<&'a mut (dyn Storage + 'static)>,
    buffer: &'a mut [u8],
}

/// What is in a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SlotContents {
    /// Nothing.
    Empty,
    /// A record.
    Record,
    /// A saved game. [`Saves::read_record`] reads its own fields without loading it.
    #[non_exhaustive]
    Game {
        /// The scene that was shown.
        scene: Option<SceneId>,
        /// The world's [ticks](crate::World::ticks).
        ticks: u32,
    },
}

impl SlotContents {
    /// What the bytes of a save hold, or why they cannot be loaded.
    pub fn of(save: &[u8]) -> Result<Self, SaveError> {
        Ok(file::open(save)?.record(tag::WORLD).map_or(Self::Record, |world| Self::Game {
            scene: world.word(tag::SHOWN_SCENE).map(SceneId),
            ticks: world.get(tag::TICKS, 0),
        }))
    }
}

impl<'a> Saves<'a> {
    /// Saves in `storage`. A game's `buffer` needs [`Game::SAVE_BYTES`](crate::Game::SAVE_BYTES).
    pub fn new(storage: &'a mut (dyn Storage + 'static), buffer: &'a mut [u8]) -> Self {
        Self { storage: Some(storage), buffer }
    }

    /// What is in a slot. It is an error if that is damaged, or from a later engine.
    pub fn contents(&mut self, slot: u8) -> Result<SlotContents, SaveError> {
        match self.read(slot) {
            Err(SaveError::Empty) => Ok(SlotContents::Empty),
            save => SlotContents::of(save?),
        }
    }

    /// Replaces a slot with a record.
    pub fn write_record(&mut self, slot: u8, record: &mut dyn Saved) -> Result<(), SaveError> {
        self.write(slot, &mut |buffer| {
            file::build(buffer, None, &mut |fields| record.exchange(tag::GAME, fields))
        })
    }

    /// Reads a record, or a saved game's own fields. If this fails, `record` is left as it was.
    pub fn read_record(&mut self, slot: u8, record: &mut dyn Saved) -> Result<(), SaveError> {
        record.exchange(tag::GAME, &mut Fields::loading(file::open(self.read(slot)?)?, None));
        Ok(())
    }

    /// Empties a slot.
    pub fn erase(&mut self, slot: u8) -> Result<(), SaveError> {
        self.storage.as_mut().ok_or(SaveError::NoStorage)?.erase(slot)
    }

    pub(super) fn read(&mut self, slot: u8) -> Result<&[u8], SaveError> {
        let length = self.storage.as_mut().ok_or(SaveError::NoStorage)?.read(slot, self.buffer)?;
        self.buffer.get(..length).ok_or(SaveError::TooLarge)
    }

    /// Replaces a slot with what `build` makes in the buffer.
    pub(super) fn write(&mut self, slot: u8, build: Build<'_>) -> Result<(), SaveError> {
        self.storage.as_mut().ok_or(SaveError::NoStorage)?.write(slot, build(self.buffer)?)
    }
}

type Build<'f> = &'f mut dyn FnMut(&mut [u8]) -> Result<&[u8], SaveError>;
