//! Saved games, and the memory of scenes that have been left.
//!
//! Both hold a *scene's record*: how it differs from its file, by ids and names. That of a loaded
//! scene in a save is *exact*, and brings back the very same state. That of a scene which has been
//! left drops what no player would miss, such as how far a looping animation had got.

mod memory;
mod report;
mod restore;
mod resume;
mod scene_record;
mod slots;
mod travel;
mod whole_world;

pub use report::LoadReport;
pub use slots::{Saves, SlotContents};
pub use travel::Leaving;

pub(super) use memory::SceneMemory;

/// The tags of a save's records. Those of elements are in [`scene_record`].
mod tag {
    // The save.
    pub(super) const GAME: u32 = 1;
    pub(super) const WORLD: u32 = 2;
    /// The pack's checksum and the simulation's version, which say whether caches still hold.
    pub(super) const CACHE_KEY: u32 = 3;

    // The world.
    pub(super) const SHOWN_SCENE: u32 = 1;
    pub(super) const TICKS: u32 = 2;
    pub(super) const STATE: u32 = 3;
    pub(super) const ENTITIES: u32 = 4;
    /// A loaded scene or, within `REMEMBERED`, one that has been left.
    pub(super) const SCENE: u32 = 5;
    pub(super) const REMEMBERED: u32 = 6;
    pub(super) const LEAVING: u32 = 7;
    pub(super) const BROAD_PHASE: u32 = 8;
    pub(super) const DIALOGUE: u32 = 16;

    // A scene. Those below 16 are the world layer's.
    pub(super) const SCENE_ID: u32 = 16;
    pub(super) const SCENE_NAME: u32 = 17;
    /// A hash of the keys of all that its file places, in order.
    pub(super) const LAYOUT: u32 = 18;
    pub(super) const MESSAGE: u32 = 19;
    /// The first of three for each kind of element.
    pub(super) const ELEMENTS: u32 = 20;
}
