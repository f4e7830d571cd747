//! The projection of a room: `x` runs right and `y` down, in pixels of the background, and `z`
//! lifts a sprite up the screen.

use super::{ActiveScene, Focus};
use crate::math::{Point, Rect, Size, Vec3};
use crate::pack::format::{HAS_ROOMS, Projection, VIEW_BITS, parallax_offset, scaled};
use crate::world::{Actor, WorldState};

#[inline(never)]
pub(super) fn to_map(projection: &Projection, point: Vec3) -> Point {
    let pixel = |length| scaled(length, projection.horizontal) >> VIEW_BITS;
    Point::new(pixel(point.x), pixel(point.y - point.z))
}

/// The viewport stays within the background, and a background that is smaller is put in its middle.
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
    let view = scene.viewport(screen);
    let corner =
        Point::new(along(centre.x, view.width(), width), along(centre.y, view.height(), height));
    corner - Point::new(view.left, view.top)
}

impl ActiveScene<'_> {
    /// The part of the screen that shows it.
    pub(crate) fn viewport(&self, screen: Size) -> Rect {
        self.backdrop.filter(|_| HAS_ROOMS).map_or(Rect::of(screen), |it| it.viewport(screen))
    }
}

impl WorldState<'_> {
    pub(crate) fn viewport(&self) -> Rect {
        self.active.as_ref().map_or(Rect::of(self.screen), |it| it.viewport(self.screen))
    }

    /// How far the view has scrolled from the top left of the shown room.
    pub(crate) fn room_scroll(&self) -> Point {
        let view = self.viewport();
        let corner = self.window_origin().unwrap_or_default() + Point::new(view.left, view.top);
        corner.component_max(Point::zero())
    }

    /// How far parallax moves an actor's sprite from where the actor is.
    pub(crate) fn parallax_of(&self, actor: &Actor) -> Point {
        let prop = self.pack.tables.prop(actor.placement);
        prop.map_or(Point::zero(), |it| parallax_offset(it.parallax, self.room_scroll()))
    }
}
