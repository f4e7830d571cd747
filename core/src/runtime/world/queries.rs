//! Ray casts.

use super::World;
use crate::math::{Rgb, Vec3};
use crate::sim::Crossing;

/// # Sight and light
impl World<'_> {
    /// The solid planes and all the bodies that a line in the shown scene crosses, nearest first.
    ///
    /// It passes through open holes and the gaps of fences. A body that it starts in is crossed
    /// at `from`; a plane that it starts on or runs along is not crossed.
    pub fn crossings(&self, from: Vec3, to: Vec3) -> impl Iterator<Item = Crossing> {
        self.query().crossings(from, to)
    }

    /// Whether no solid plane or body lies between two points of the shown scene. Bodies that
    /// hold either point do not count, so look from the middle of one actor to that of another.
    ///
    #[doc = example_world!()]
    /// let eye = Vec3::from_ints(20, 20, 20);
    /// assert!(world.line_of_sight(eye, Vec3::from_ints(20, 140, 20)));
    /// assert!(!world.line_of_sight(eye, Vec3::from_ints(140, 20, 20)), "the wall is at x = 80");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn line_of_sight(&self, from: Vec3, to: Vec3) -> bool {
        self.query().line_of_sight(from, to)
    }

    /// The light at a point of the shown scene: the global light, and each other that reaches it.
    ///
    /// Whatever casts a shadow blocks light here too, except a body that holds the point or the
    /// light. A silhouette counts as its body, and flicker is left out. It costs a
    /// [line of sight](World::line_of_sight) for each light in reach.
    ///
    #[doc = example_world!()]
    /// world.lighting_mut().unwrap().set_intensity(Fx::ZERO);
    /// world.add_light(Light::new(Vec3::from_ints(60, 40, 20), Fx::from_int(100), Rgb::WHITE))?;
    /// assert!(world.light_at(Vec3::from_ints(60, 60, 20)).r > 200);
    /// assert_eq!(world.light_at(Vec3::from_ints(90, 40, 20)), Rgb::BLACK, "behind the wall");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn light_at(&self, point: Vec3) -> Rgb {
        self.query().light_at(point)
    }
}
