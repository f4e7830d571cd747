//! Finding what a script names, in whichever scene it is.

use crate::error::Error;
use crate::math::{Bounds, Vec3};
use crate::pack::format::{Animation, Area, HAS_TRAVEL, Scene, area_kind};
use crate::pack::{AnimationId, SceneId};
use crate::runtime::World;
use crate::world::{ActorId, CameraId, HoleId, LightId};

/// Where a command says to go or look.
#[derive(Clone, Copy)]
pub(super) enum Place {
    /// The hash of the id of an actor, an area, an event region, a light or a camera.
    Named(u32),
    Point(Vec3),
}

/// Where a [`Place`] is now.
pub(super) struct Spot {
    /// Where to walk to.
    pub(super) stand: Vec3,
    /// Where to look.
    pub(super) middle: Vec3,
    pub(super) actor: Option<ActorId>,
}

pub(super) fn is_on_when_closed(area: &Area) -> bool {
    area.kind == area_kind::OBSTACLE
}

impl<'a> World<'a> {
    /// Does something in the scene that has an element with this id, which is loaded meanwhile.
    pub(super) fn in_scene_with<T>(
        &mut self,
        id: u32,
        act: impl FnOnce(&mut Self, u8) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if !HAS_TRAVEL {
            return act(self, self.state.shown()?.index);
        }
        let scene = self.scene_with(id)?;
        let was_loaded = self.state.is_loaded(scene);
        self.load(SceneId(self.record_of(scene).ok_or(Error::NoScene)?.name.hash))?;
        let result = act(self, scene);
        if !was_loaded && self.state.is_loaded(scene) && !self.state.is_shown(scene) {
            self.put_away(scene)?;
        }
        result
    }

    /// The shown scene comes first, then wherever an actor or a light with the id has got to, and
    /// then the first scene whose file has it.
    #[inline(never)]
    fn scene_with(&self, id: u32) -> Result<u8, Error> {
        let (all, shown) = (&self.state.pack.tables, self.state.shown()?.index);
        let scenes = 0..all.scenes.len() as u8;
        let holds = |it| self.actor_in(it, id).is_ok() || self.light_in(it, id).is_some();
        if holds(shown) || self.hole_in(shown, id).is_ok() {
            return Ok(shown);
        }
        let found = scenes.clone().find(|&it| holds(it));
        found
            .or_else(|| scenes.clone().find(|&it| self.file_has(it, id)))
            .ok_or(Error::Unknown("element"))
    }

    /// Whether a scene's file has an actor, a light, a hole or an area with this id.
    fn file_has(&self, scene: u8, id: u32) -> bool {
        let all = &self.state.pack.tables;
        self.record_of(scene).is_some_and(|record| {
            record.placements.of(all.placements).iter().any(|it| it.id.hash == id)
                || record.lights.of(all.lights).iter().any(|it| it.id.hash == id)
                || self.hole_in(scene, id).is_ok()
        })
    }

    #[inline(never)]
    fn record_of(&self, scene: u8) -> Option<&'a Scene> {
        self.state.pack.tables.scenes.get(usize::from(scene))
    }

    #[inline(never)]
    pub(super) fn actor_in(&self, scene: u8, id: u32) -> Result<ActorId, Error> {
        let found = self.state.actors.iter().find(|(_, it)| it.scene == scene && it.id == id);
        found.map(|(handle, _)| ActorId(handle)).ok_or(Error::Unknown("actor"))
    }

    #[inline(never)]
    pub(super) fn light_in(&self, scene: u8, id: u32) -> Option<LightId> {
        let found = self.state.lights.iter().find(|(_, it)| it.scene == scene && it.id == id);
        found.map(|(handle, _)| LightId(handle))
    }

    #[inline(never)]
    pub(super) fn area_in(&self, scene: u8, id: u32) -> Option<&'a Area> {
        let all = &self.state.pack.tables;
        all.layout(scene)?.areas.of(all.areas).iter().find(|it| it.id.hash == id)
    }

    /// The hole with this id, or else the first in the plane with it. An area's switch is a hole too.
    #[inline(never)]
    pub(super) fn hole_in(&self, scene: u8, id: u32) -> Result<HoleId, Error> {
        let all = &self.state.pack.tables;
        let span = self.record_of(scene).map(|it| it.holes).unwrap_or_default();
        let mut holes = (span.start..).zip(span.of(all.holes));
        let has_id = |plane: u32| all.planes.get(plane as usize).is_some_and(|it| it.id.hash == id);
        let own = holes.clone().find(|(_, it)| it.id.hash == id);
        let index = own.or_else(|| holes.find(|(_, it)| has_id(it.plane))).map(|(index, _)| index);
        index.map(HoleId).ok_or(Error::Unknown("hole"))
    }

    pub(super) fn animation_of(&self, actor: ActorId, id: AnimationId) -> Option<&'a Animation> {
        let all = &self.state.pack.tables;
        let animations = self.actor(actor)?.record(all)?.animations.of(all.animations);
        animations.iter().find(|it| it.name.hash == id.0)
    }

    pub(super) fn locate(&self, scene: u8, place: Place) -> Result<Spot, Error> {
        let at = |point| Spot { stand: point, middle: point, actor: None };
        let id = match place {
            Place::Point(point) => return Ok(at(point)),
            Place::Named(id) => id,
        };
        let all = &self.state.pack.tables;
        if let Ok(actor) = self.actor_in(scene, id) {
            let position = self.actor(actor).map_or(Vec3::ZERO, |it| it.position());
            return Ok(Spot { actor: Some(actor), ..at(position) });
        }
        if let Some(area) = self.area_in(scene, id) {
            let corners = area.corners.of(all.corners).iter().map(|it| it.point());
            let outline = corners.map(|it| Bounds { min: it, max: it }).reduce(|a, b| a.union(&b));
            let mut stand = area.stand.point();
            if area.kind == area_kind::EXIT {
                stand.z = area.length;
            }
            return Ok(Spot { middle: outline.unwrap_or_default().centre(), ..at(stand) });
        }
        let regions = self.record_of(scene).map_or(&[][..], |it| it.regions.of(all.regions));
        let region = regions.iter().find(|it| it.name.hash == id).map(|it| it.bounds);
        let camera = self.state.cameras.iter().find(|(_, it)| it.scene == scene && it.id == id);
        (region.map(|it| Vec3 { z: it.min.z, ..it.centre() }))
            .or_else(|| Some(self.light(self.light_in(scene, id)?)?.position()))
            .or_else(|| self.camera_position(CameraId(camera?.0)))
            .map(at)
            .ok_or(Error::Script("a script names a place that is not in the same scene"))
    }
}
