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

pub(super) fn window_origin(projection: &Projection, focus: &Focus, screen: Size) -> Point {
    const HALF: i32 = 1 << (VIEW_BITS - 1);
    let centre = match *focus {
        Focus::Point(point) => to_map(projection, point, HALF),
        // Rounding exactly as the actor's sprite does holds that sprite still on the screen.
        Focus::Actor { position, offset } => {
            to_map(projection, position, 0) + to_map(projection, offset, HALF)
        }
    };
    centre - screen / 2
}
