//! Why saving or loading failed.

use crate::capacities::Pool;
use core::fmt;

/// Why a save could not be made or loaded. The world and the slot are left as they were.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SaveError {
    /// The slot holds nothing.
    Empty,
    /// The bytes are not a whole save.
    Damaged,
    /// It is in this format version, which is later than [`SAVE_VERSION`](crate::SAVE_VERSION).
    Version(u32),
    /// The slot holds a record, and no world.
    NotAGame,
    /// It does not fit in the buffer.
    TooLarge,
    /// What it holds does not fit in one of the world's pools.
    Full {
        /// Which one.
        pool: Pool,
        /// How many that holds.
        capacity: usize,
    },
    /// A game cannot be loaded from within [`World::tick_entities`](crate::World::tick_entities).
    InEntityTick,
    /// The game has been lent no [`Storage`](crate::Storage).
    NoStorage,
    /// The storage has no space for it.
    StorageFull,
    /// The storage could not be read or written.
    StorageFailed,
}

impl SaveError {
    /// Its cause and remedy.
    pub(crate) const fn message(self) -> &'static str {
        match self {
            Self::Empty => "the slot is empty; save in it first",
            Self::Damaged => "the save is damaged, or is not a save; load another, or a backup",
            Self::Version(_) => "the save is from a later engine; update the game",
            Self::NotAGame => "this is a record and not a saved game; use `read_record`",
            Self::TooLarge => "the save does not fit in its buffer; raise `Game::SAVE_BYTES`",
            Self::Full { .. } => "the save does not fit in the game's pools",
            Self::InEntityTick => "an aspect cannot load a game; load it in `Game::tick`",
            Self::NoStorage => {
                "there is nowhere to save; set `Game::SAVE_NAME`, or use `Engine::start_with_saves`"
            }
            Self::StorageFull => "there is no space left for saves; erase a slot",
            Self::StorageFailed => "the saves cannot be read or written; check the disk or flash",
        }
    }
}

impl fmt::Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())?;
        match self {
            Self::Version(version) => write!(f, " (the save has format version {version})"),
            Self::Full { pool, capacity } => write!(
                f,
                ", as that of {pool} is full at {capacity}; raise it with `Capacities::with(Pool::{pool:?}, n)`"
            ),
            _ => Ok(()),
        }
    }
}

impl core::error::Error for SaveError {}
