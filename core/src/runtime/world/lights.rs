//! Point lights, suns and the global light.

use super::World;
use crate::error::Error;
use crate::pack::ElementId;
use crate::world::{Light, LightId, Lighting};

/// # Lights
impl World<'_> {
    /// Adds a light to the shown scene.
    pub fn add_light(&mut self, light: Light) -> Result<LightId, Error> {
        self.state.add_light(light)
    }

    /// Removes a light, and says whether there was one.
    pub fn remove_light(&mut self, light: LightId) -> bool {
        self.state.remove_light(light)
    }

    /// The shown scene's light with this id.
    pub fn find_light(&self, id: ElementId) -> Result<LightId, Error> {
        self.state.find_light(id)
    }

    /// A light, unless it has been removed.
    pub fn light(&self, light: LightId) -> Option<&Light> {
        self.state.light(light)
    }

    /// A light to change, unless it has been removed.
    pub fn light_mut(&mut self, light: LightId) -> Option<&mut Light> {
        self.state.light_mut(light)
    }

    /// The shown scene's lights.
    pub fn lights(&self) -> impl Iterator<Item = (LightId, &Light)> {
        self.state.lights()
    }

    /// The shown scene's global light and picture quality.
    pub fn lighting(&self) -> Option<&Lighting> {
        self.state.lighting()
    }

    /// The shown scene's global light and picture quality, to change.
    pub fn lighting_mut(&mut self) -> Option<&mut Lighting> {
        self.state.lighting_mut()
    }
}
