//! The tiles of Tiled maps.

use super::World;
use crate::math::Vec3;
use crate::world::Tile;

/// # Tiles
impl<'a> World<'a> {
    /// The uppermost of [`World::tiles_at`]: for an actor's position, the tile that it stands on.
    ///
    #[doc = example_world!()]
    /// let feet = world.actor(hero).unwrap().position();
    /// let is_wet = world.tile_at(feet).is_some_and(|tile| tile.data().get("ground") == Some("water"));
    /// assert!(!is_wet, "this scene has no map");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tile_at(&self, point: Vec3) -> Option<Tile<'a>> {
        self.tiles_at(point).next()
    }

    /// The tiles of the shown scene whose cells hold a point or lie under it, from the last layer to
    /// the first. Layers above the point are left out, and hidden ones are not.
    pub fn tiles_at(&self, point: Vec3) -> impl Iterator<Item = Tile<'a>> {
        self.state.tiles_at(point)
    }
}
