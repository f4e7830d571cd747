//! The projection of a room: `x` runs right and `y` down, in pixels of the background, and `z`
//! lifts a sprite up the screen.

use super::{ActiveScene, Focus};
use crate::math::{Point, Size, Vec3};
use crate::pack::format::{Projection, VIEW_BITS, scaled};

#[inline(never)]
pub(super) fn to_map(projection: &Projection, point: Vec3) -> Point {
    let pixel = |length| scaled(length, projection.horizontal) >> VIEW_BITS;
    Point::new(pixel(point.x), pixel(point.y - point.z))
}

/// The screen stays within the background, and a background that is smaller is put in its middle.
pub(super) fn window_origin(scene: &ActiveScene<'_>, focus: &Focus, screen: Size) -> Point {
    let point = match *focus {
        Focus::Point(point) => point,
        Focus::Actor { position, offset } => position + offset,
    };
    let centre = to_map(&scene.record.projection, point);
    let (width, height) = scene.layout.map_or((0, 0), |it| (it.width, it.height));
    let along = |centre: i32, screen: u32, picture: u16| match i32::from(picture) - screen as i32 {
        spare @ ..0 => spare / 2,
        spare => (centre - screen as i32 / 2).max(0).min(spare),
    };
    Point::new(along(centre.x, screen.width, width), along(centre.y, screen.height, height))
}
