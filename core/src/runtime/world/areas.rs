//! A scene's polygons and scaling, and a room's floor.

use super::World;
use crate::error::{Error, PathError};
use crate::math::{Fx, Rect, Vec3};
use crate::pack::ElementId;
use crate::pack::format::Corner;
use crate::sim::{Ignored, Route, WalkableArea};
use crate::world::{ActorId, Area, Scale};

/// # Areas and rooms
impl<'a> World<'a> {
    /// The shown scene's areas, on or off, in the order of its file.
    pub fn areas(&self) -> impl DoubleEndedIterator<Item = Area<'a>> {
        self.state.areas()
    }

    /// The shown scene's area with this id.
    pub fn find_area(&self, id: ElementId) -> Result<Area<'a>, Error> {
        self.state.find_area(id)
    }

    /// Switches the shown scene's area with this id on or off. Routes found before do not change.
    pub fn set_area_enabled(&mut self, id: ElementId, enabled: bool) -> Result<(), Error> {
        self.state.set_area_enabled(id, enabled)
    }

    /// The hotspot or exit at a point, of those that are on. The later in the file is on top.
    pub fn hotspot_at(&self, point: Vec3) -> Option<Area<'a>> {
        self.state.hotspot_at(point)
    }

    /// The part of the screen that shows the scene: all of it, unless a room has a `viewport`.
    pub fn viewport(&self) -> Rect {
        self.state.viewport()
    }

    /// The shown scene's scaling at a point. It is 1 wherever no `<scaling>` applies.
    pub fn scale_at(&self, point: Vec3) -> Scale {
        self.state.scale_at(point)
    }

    /// The size that an actor is drawn at: its [own scale](crate::Actor::scale) times the scaling
    /// under its feet.
    pub fn scale_of(&self, actor: ActorId) -> Option<Fx> {
        self.actor(actor).map(|it| self.state.drawn_scale(it))
    }

    /// Whether a point is on the shown room's walkable area. In an isometric scene, none is.
    pub fn is_walkable(&self, point: Vec3) -> bool {
        self.floor().is_some_and(|it| it.is_walkable(Corner::under(point)))
    }

    /// The nearest point of the shown room's walkable area, if it has any.
    pub fn nearest_walkable(&self, point: Vec3) -> Option<Vec3> {
        self.floor()?.nearest(Corner::under(point), &|_| true).map(Corner::point)
    }

    /// Finds the shortest path for an actor in a room to walk to within `range` pixels of `goal`,
    /// and writes it into `waypoints`. A goal that cannot be reached becomes the nearest point that
    /// can. [`PathFinder`](crate::PathFinder) calls this in a room, so a game needs it only to do
    /// without the code for isometric scenes.
    pub fn route_in_room(
        &self,
        actor: ActorId,
        goal: Vec3,
        range: Fx,
        waypoints: &mut [Vec3],
    ) -> Result<Route, PathError> {
        self.query().route_in_room(actor, goal, range, Ignored::Walkers, waypoints, &mut |_, _| {})
    }

    fn floor(&self) -> Option<WalkableArea<'_>> {
        WalkableArea::of(&self.state, self.state.active.as_ref()?.index)
    }
}
