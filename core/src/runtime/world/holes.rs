//! Holes that open and close, and planes that change their material.

use super::World;
use crate::error::Error;
use crate::math::Bounds;
use crate::pack::{ElementId, MaterialId};
use crate::world::HoleId;

/// # Doors and materials
impl World<'_> {
    /// The shown scene's holes.
    pub fn holes(&self) -> impl Iterator<Item = HoleId> + use<> {
        self.state.holes()
    }

    /// The shown scene's hole with this id, or else the first hole in the plane with this id.
    pub fn find_hole(&self, id: ElementId) -> Result<HoleId, Error> {
        self.state.find_hole(id)
    }

    /// Where a hole is.
    pub fn hole_bounds(&self, hole: HoleId) -> Option<Bounds> {
        self.state.hole_bounds(hole)
    }

    /// Whether sight, light and bodies pass through a hole.
    pub fn is_open(&self, hole: HoleId) -> bool {
        self.state.is_open(hole)
    }

    /// Opens or closes a hole. Light changes with it at once.
    pub fn set_open(&mut self, hole: HoleId, open: bool) -> Result<(), Error> {
        self.state.set_open(hole, open)
    }

    /// Reports each of the shown scene's holes that has opened (`true`) or closed since the last
    /// call, whoever did it.
    pub fn take_hole_changes(&mut self, changed: impl FnMut(HoleId, bool)) {
        self.state.take_hole_changes(changed)
    }

    /// Gives a plane of the shown scene its first material again, or one that its `swap` lists.
    pub fn set_material(&mut self, plane: ElementId, material: MaterialId) -> Result<(), Error> {
        self.state.set_material(plane, material)
    }
}
