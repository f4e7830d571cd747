//! The polygons that a game can ask about and switch: hotspots, exits and the rest.

use super::polygon::{Side, side};
use crate::error::Error;
use crate::math::{Angle, Fx, Vec3};
use crate::pack::format::{self, Corner, area_kind};
use crate::pack::{Data, ElementId, SceneId};
use crate::world::{ActorId, HoleId, WorldState};

/// What an [`Area`] is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AreaKind {
    /// A `<walkbox>`.
    Walkbox,
    /// An `<obstacle>`.
    Obstacle,
    /// An outline of what the scale map has painted.
    MapOutline,
    /// A `<hotspot>`.
    Hotspot,
    /// An `<exit>`.
    Exit,
    /// A `<tint>`.
    Tint,
    /// A `<walkbehind>`.
    WalkBehind,
}

/// A polygon of a scene, as it was when it was asked for.
#[derive(Clone, Copy, Debug)]
pub struct Area<'a> {
    record: &'a format::Area,
    outline: &'a [Corner],
    name: &'a str,
    data: Data<'a>,
    enabled: bool,
    /// Its place in the pack's areas, and the facings of them all.
    index: u32,
    facings: &'a [format::AreaFacing],
}

impl<'a> Area<'a> {
    /// Its id, if it has one.
    pub fn id(&self) -> Option<ElementId> {
        Some(ElementId(self.record.id.hash)).filter(|it| it.0 != 0)
    }

    /// What it is for.
    pub fn kind(&self) -> AreaKind {
        match self.record.kind {
            area_kind::WALKBOX => AreaKind::Walkbox,
            area_kind::OBSTACLE => AreaKind::Obstacle,
            area_kind::RIM => AreaKind::MapOutline,
            area_kind::EXIT => AreaKind::Exit,
            area_kind::TINT => AreaKind::Tint,
            area_kind::WALK_BEHIND => AreaKind::WalkBehind,
            _ => AreaKind::Hotspot,
        }
    }

    /// Its `name`, to show the player; else its id; else nothing.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// Its custom attributes and children.
    pub fn data(&self) -> Data<'a> {
        self.data
    }

    /// Whether it is switched on.
    pub fn is_enabled(&self) -> bool {
        self.enabled
    }

    /// Where to walk to use it: its `stand`, or else the middle of its lowest edge.
    pub fn stand(&self) -> Vec3 {
        let z = if self.kind() == AreaKind::Exit { self.record.length } else { Fx::ZERO };
        Vec3 { z, ..self.record.stand.point() }
    }

    /// The scene that an exit leads to, and the position there.
    pub fn destination(&self) -> Option<(SceneId, Vec3)> {
        (self.kind() == AreaKind::Exit).then_some((SceneId(self.record.scene), self.record.arrival))
    }

    /// Its `facing`: the heading to arrive in, for an exit, or to use it in, for a hotspot.
    pub fn facing(&self) -> Option<Angle> {
        self.facings.iter().find(|it| it.area == self.index).map(|it| it.heading)
    }

    /// The `y` above which feet are behind a walk-behind.
    pub fn baseline(&self) -> Option<Fx> {
        (self.kind() == AreaKind::WalkBehind).then_some(self.record.length)
    }

    /// Its corners, in order.
    pub fn corners(&self) -> impl Iterator<Item = Vec3> + use<'a> {
        self.outline.iter().map(|corner| corner.point())
    }

    /// Whether a point is inside it or on its outline, whatever the point's `z`.
    pub fn contains(&self, point: Vec3) -> bool {
        side(self.outline, Corner::under(point)) != Side::Outside
    }
}

impl<'a> WorldState<'a> {
    pub(crate) fn areas(&self) -> impl DoubleEndedIterator<Item = Area<'a>> {
        let (all, layout) = (&self.pack.tables, self.shown_layout());
        let span = layout.map(|it| it.record.areas).unwrap_or_default();
        span.of(all.areas).iter().enumerate().map(move |(nth, record)| Area {
            record,
            index: span.start + nth as u32,
            facings: all.facings,
            outline: record.corners.of(all.corners),
            name: all.text(record.name),
            data: Data::new(all, record.node),
            enabled: layout.is_some_and(|it| it.is_on(record)),
        })
    }

    pub(crate) fn find_area(&self, id: ElementId) -> Result<Area<'a>, Error> {
        self.areas().find(|it| it.id() == Some(id)).ok_or(Error::Unknown("area"))
    }

    pub(crate) fn set_area_enabled(&mut self, id: ElementId, enabled: bool) -> Result<(), Error> {
        let area = self.find_area(id)?;
        self.set_open(HoleId(area.record.hole), enabled != (area.kind() == AreaKind::Obstacle))
    }

    pub(crate) fn hotspot_at(&self, point: Vec3) -> Option<Area<'a>> {
        let usable = |it: &Area<'_>| matches!(it.kind(), AreaKind::Hotspot | AreaKind::Exit);
        self.areas().rfind(|it| usable(it) && it.enabled && it.contains(point))
    }

    /// The exit that an actor of the shown scene stands in.
    pub(crate) fn exit_under(&self, actor: ActorId) -> Option<Area<'a>> {
        let feet = self.actor(actor).filter(|it| self.is_shown(it.scene))?.position;
        self.areas().find(|it| {
            it.kind() == AreaKind::Exit
                && it.enabled
                && it.record.spans(feet.z)
                && it.contains(feet)
        })
    }
}
