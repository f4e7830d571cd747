//! What a scene of either kind may have besides planes: scaling, and polygons that mean something.
//!
//! They are read from the pack as they are needed, so they take no RAM.

use crate::pack::format::{self, Corner, Layout, NONE, Tables, area_kind};
use crate::world::{HoleId, WorldState};

/// One scene's scaling and areas.
#[derive(Clone, Copy)]
pub(crate) struct SceneLayout<'w> {
    pub(crate) world: &'w WorldState<'w>,
    pub(crate) record: &'w Layout,
}

impl<'w> SceneLayout<'w> {
    pub(crate) fn tables(&self) -> &'w Tables<'w> {
        &self.world.pack.tables
    }

    /// All of its areas, on or off.
    pub(crate) fn areas(&self) -> &'w [format::Area] {
        self.record.areas.of(self.tables().areas)
    }

    pub(crate) fn is_on(&self, area: &format::Area) -> bool {
        area.hole == NONE
            || self.world.is_open(HoleId(area.hole)) != (area.kind == area_kind::OBSTACLE)
    }

    pub(crate) fn outline(&self, area: &format::Area) -> &'w [Corner] {
        area.corners.of(self.tables().corners)
    }
}

impl WorldState<'_> {
    /// `None` for every scene of a pack with no rooms, scaling or areas.
    #[inline]
    pub(crate) fn layout(&self, scene: u8) -> Option<SceneLayout<'_>> {
        Some(SceneLayout { world: self, record: self.pack.tables.layout(scene)? })
    }

    pub(crate) fn shown_layout(&self) -> Option<SceneLayout<'_>> {
        self.layout(self.active.as_ref()?.index)
    }
}
