//! The one place where the size of every pool is stated.

use core::fmt;

macro_rules! pools {
    ($($(#[$doc:meta])* $pool:ident, $name:literal, $small:literal, $large:literal;)*) => {
        /// Something that the engine keeps a fixed number of.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Pool {$(
            $(#[$doc])*
            #[doc = concat!("\n\nSmall: ", $small, ". Large: ", $large, ".")]
            $pool,
        )*}

        impl Pool {
            /// Every pool.
            pub const ALL: &'static [Self] = &[$(Self::$pool),*];
        }

        impl fmt::Display for Pool {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(match self { $(Self::$pool => $name),* })
            }
        }

        impl Capacities {
            /// For a handheld. This is what a game gets unless it asks for more.
            pub const SMALL: Self = Self([$($small),*]);
            /// For a desktop tool that must open any scene.
            pub const LARGE: Self = Self([$($large),*]);
        }
    };
}

pools! {
    /// Scenes loaded at once.
    Scenes, "scenes", 8, 255;
    /// Objects and characters, over all loaded scenes.
    Actors, "actors", 32, 65535;
    /// Point lights and suns, over all loaded scenes.
    Lights, "lights", 16, 10000;
    /// Cameras, over all loaded scenes. Every scene has at least one.
    Cameras, "cameras", 8, 1024;
    /// Platforms in any one scene, at 8 bytes each.
    Platforms, "platforms", 8, 10000;
    /// Actors that are being carried, at 12 bytes each.
    Loads, "carried loads", 2, 1024;
    /// Particles, at 16 bytes each, and 612 bytes more if there are any. When it is full, a burst
    /// replaces others and emitters wait.
    Particles, "particles", 0, 4096;
    /// Closable holes and swappable materials in the whole pack, at one bit each.
    Gates, "gates", 1023, 65535;
    /// Bytes for what has changed in the scenes that have been left: about 35 for each, and 7 to 30
    /// for each change. A pack of one scene does not use them.
    SceneMemory, "scene memory bytes", 12288, 65535;
    /// Actors that are entities, over all loaded scenes, at 40 bytes each.
    Entities, "entities", 0, 65535;
    /// What only some entities need, at 16 bytes each: tasks, waypoints, changed variables and
    /// attachments.
    Parts, "entity parts", 0, 65535;
    /// Messages on their way, at 28 bytes each.
    Messages, "messages", 0, 16384;
    /// Shots of entities' weapons in flight, at 54 bytes each.
    Shots, "shots", 0, 4096;
    /// Places that an entity's search for a path can look at, at 32 bytes each. With none,
    /// entities walk in straight lines.
    PathNodes, "path nodes", 0, 65535;
    /// 32-bit words for scripts' state: one for each number, string, item and counted node, and a
    /// bit for each other variable, node and `once`. A pack with no scripts uses none.
    ScriptWords, "script words", 64, 65535;
    /// Lights whose falloff is kept as a table, at 1 KB each. More lights than this in one view
    /// only take longer.
    LightTables, "light tables", 4, 64;
    /// Lights for which the cell cache can list the pieces that cast shadows, at 24 bytes each.
    CacheEntries, "cache entries", 24, 256;
    /// 16-bit words in an average cache entry. A light that needs over a quarter of all the entries'
    /// words goes uncached.
    CacheEntrySize, "cache entry words", 32, 1024;
    /// Visible pieces of planes in one plan. A busier view is drawn in several plans.
    PlanPieces, "plan pieces", 56, 512;
    /// Outlines in one plan: a piece hiding another or a sprite, or a shadow on a piece.
    PlanOutlines, "plan outlines", 192, 8192;
}

/// The size of each of the engine's pools.
///
/// ```
/// use isolume_core::{Capacities, Pool};
/// const BUSY: Capacities = Capacities::SMALL.with(Pool::Actors, 100);
/// let mut memory = [0_u32; BUSY.words()];
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capacities([u16; Pool::ALL.len()]);

impl Capacities {
    /// These capacities, with one changed.
    #[must_use]
    pub const fn with(mut self, pool: Pool, capacity: u16) -> Self {
        self.0[pool as usize] = capacity;
        self
    }

    /// The capacity of one pool.
    pub const fn of(&self, pool: Pool) -> usize {
        self.0[pool as usize] as usize
    }
}

impl Default for Capacities {
    fn default() -> Self {
        Self::SMALL
    }
}
