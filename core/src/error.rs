//! What can go wrong while a game sets up or changes its world.

use crate::capacities::Pool;
use crate::pack::PackError;
use crate::save::SaveError;
use core::fmt;

/// Why a request was refused. The world is left as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A pool is full.
    Full {
        /// Which one.
        pool: Pool,
        /// How many it holds.
        capacity: usize,
    },
    /// The memory lent is smaller than the capacities need.
    TooLittleMemory,
    /// The pack could not be opened.
    Pack(PackError),
    /// The pack or the shown scene has no such thing; the text says what kind of thing.
    Unknown(&'static str),
    /// No scene is shown yet.
    NoScene,
    /// The hole has no cover, as a window has none.
    CannotClose,
    /// A search gave no route.
    Path(PathError),
    /// An entity would be its own ancestor, or have too many.
    Cycle,
    /// A save could not be made or loaded; the text is that of the [`SaveError`].
    Save(&'static str),
    /// A script cannot go on, or cannot do what was asked of it; the text says why.
    Script(&'static str),
    /// The game has a reason of its own to stop. The engine never gives this.
    Game(&'static str),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Full { pool, capacity } => write!(
                f,
                "the pool of {pool} is full at {capacity}; raise it with `Capacities::with(Pool::{pool:?}, n)`"
            ),
            Self::TooLittleMemory => f.write_str("too little memory; lend `Capacities::words()`"),
            Self::Pack(error) => error.fmt(f),
            Self::Path(error) => error.fmt(f),
            Self::Unknown(kind) => write!(f, "no such {kind}; check its name and its scene"),
            Self::Cycle => f.write_str("an entity would be attached to itself, or too deeply"),
            Self::Game(reason) | Self::Save(reason) | Self::Script(reason) => f.write_str(reason),
            Self::NoScene => f.write_str("no scene is shown; call `World::show` first"),
            Self::CannotClose => f.write_str("this hole has no cover, so it cannot close"),
        }
    }
}

impl core::error::Error for Error {}

/// Why a search gave no route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PathError {
    /// The body cannot get there, or it is gone.
    NoPath,
    /// Every node was used before it could tell. There may be a path.
    OutOfNodes {
        /// How many there are.
        capacity: usize,
    },
    /// There is a path, with more waypoints than were lent or than
    /// [`Route::MAX_WAYPOINTS`](crate::Route::MAX_WAYPOINTS).
    OutOfWaypoints {
        /// How many it has.
        needed: usize,
    },
}

impl fmt::Display for PathError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoPath => f.write_str("no path: the body cannot walk there"),
            Self::OutOfNodes { capacity } => {
                write!(f, "out of room: the search used all {capacity} path nodes; lend more")
            }
            Self::OutOfWaypoints { needed } => {
                write!(f, "out of room: the path has {needed} waypoints; lend more, or go part way")
            }
        }
    }
}

impl core::error::Error for PathError {}

impl From<PackError> for Error {
    fn from(error: PackError) -> Self {
        Self::Pack(error)
    }
}

impl From<PathError> for Error {
    fn from(error: PathError) -> Self {
        Self::Path(error)
    }
}

impl From<SaveError> for Error {
    fn from(error: SaveError) -> Self {
        match error {
            SaveError::Full { pool, capacity } => Self::Full { pool, capacity },
            // Only the text is kept, so that a game which never saves links none of it.
            _ => Self::Save(error.message()),
        }
    }
}
