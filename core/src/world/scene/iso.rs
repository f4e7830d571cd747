//! The projection of an isometric scene.

use super::Focus;
use crate::math::{Point, Size, Vec3};
use crate::pack::format::{Projection, VIEW_BITS, map_pixel};

/// The map pixel of a point, rounded down after adding `bias` 256ths of a pixel.
pub(super) fn to_map(projection: &Projection, point: Vec3, bias: i32) -> Point {
    map_pixel(projection.view(point), bias)
}

/// The distances along `x` and `y`, in pixels, of the ground at a place on the map.
pub(super) fn to_ground(across: i64, down: i64) -> [i64; 2] {
    [across / 2 - down, across / 2 + down]
}

impl Focus {
    /// Its place across the map, and twice its place down it, in view units. Rounded down, that is
    /// the pixel at the middle of the screen.
    #[inline(never)]
    pub(in crate::world) fn on_map(&self, projection: &Projection) -> [i32; 2] {
        const HALF: i32 = 1 << (VIEW_BITS - 1);
        let (point, bias) = match *self {
            Self::Point(point) => (point, Point::new_equal(HALF)),
            // Rounding exactly as the actor's sprite does holds that sprite still on the screen.
            Self::Actor { position, offset } => {
                (position, to_map(projection, offset, HALF) * (1 << VIEW_BITS))
            }
        };
        let [u, v, w] = projection.view(point);
        [u + v + bias.x, v - u + 2 * (bias.y - w)]
    }
}

pub(super) fn window_origin(projection: &Projection, focus: &Focus, screen: Size) -> Point {
    let [across, down] = focus.on_map(projection);
    Point::new(across >> VIEW_BITS, down >> (VIEW_BITS + 1)) - screen / 2
}
