//! Scenes: loading and showing them, and the geometry of each kind.

mod area;
mod iso;
mod kind;
mod layout;
pub(crate) mod polygon;
mod room;
mod scaling;
mod tile;

pub use area::{Area, AreaKind};
pub use kind::SceneKind;
pub use scaling::Scale;
pub use tile::Tile;

pub(super) use kind::Focus;
pub(crate) use layout::SceneLayout;

use super::{Actor, Camera, CameraId, Light, Lighting, WorldState};
use crate::error::Error;
use crate::grid::Grid;
use crate::math::Bounds;
use crate::memory::Handle;
use crate::pack::format::{self, Layout};
use crate::pack::{Data, ElementId, SceneId};
use bytemuck::{Pod, Zeroable};

/// The shown scene.
#[derive(Clone, Copy)]
pub(crate) struct ActiveScene<'a> {
    /// Among the pack's scenes.
    pub(crate) index: u8,
    pub(crate) record: &'a format::Scene,
    /// `None` in a pack with no rooms, scaling or areas.
    layout: Option<&'a Layout>,
    /// `None` in a pack whose rooms are all plain backgrounds.
    pub(crate) backdrop: Option<&'a format::Backdrop>,
    pub(crate) grid: Grid<'a>,
    pub(super) state: Handle,
}

/// What a loaded scene remembers besides the things in it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct LoadedScene {
    pub(super) lighting: Lighting,
    pub(super) camera: Handle,
    pub(super) index: u32,
}

impl<'a> WorldState<'a> {
    /// Loads a scene unless it is loaded already, and says whether it did.
    pub(crate) fn load(&mut self, scene: SceneId) -> Result<bool, Error> {
        let (index, record) = self.scene_record(scene)?;
        let is_new = self.loaded(index).is_none();
        if is_new {
            self.populate(index, record)?;
        }
        Ok(is_new)
    }

    /// Shows a scene that is loaded.
    pub(crate) fn show(&mut self, scene: SceneId) -> Result<(), Error> {
        let (index, record) = self.scene_record(scene)?;
        let (state, all) = (self.loaded(index).ok_or(Error::NoScene)?, &self.pack.tables);
        let (layout, grid) = (all.layout(index), Grid::new(all, record));
        self.shades.hold(record.shading.extent(), all.bytes);
        self.textures.hold(record, all);
        let backdrop = all.backdrop(index);
        if !self.is_shown(index) {
            self.start_scene_sound(index);
        }
        self.active = Some(ActiveScene { index, record, layout, backdrop, grid, state });
        Ok(())
    }

    /// Forgets the scene with this index in the pack, and everything in it.
    pub(crate) fn unload(&mut self, index: u8) {
        self.actors.retain(|actor| actor.scene != index);
        self.removals = self.removals.wrapping_add(1);
        self.lights.retain(|light| light.scene != index);
        self.cameras.retain(|camera| camera.scene != index);
        self.scenes.retain(|state| state.index != u32::from(index));
        self.active.take_if(|scene| scene.index == index);
    }

    pub(crate) fn shown(&self) -> Result<&ActiveScene<'a>, Error> {
        self.active.as_ref().ok_or(Error::NoScene)
    }

    /// Whether the scene with this index in the pack is the one shown.
    pub(crate) fn is_shown(&self, scene: u8) -> bool {
        self.active.as_ref().is_some_and(|active| active.index == scene)
    }

    pub(crate) fn scene(&self) -> Option<SceneId> {
        Some(SceneId(self.active.as_ref()?.record.name.hash))
    }

    pub(crate) fn regions(&self) -> impl Iterator<Item = (ElementId, Bounds, Data<'a>)> {
        let all = &self.pack.tables;
        let regions = self.active.map_or(&[][..], |scene| scene.record.regions.of(all.regions));
        regions.iter().map(|it| (ElementId(it.name.hash), it.bounds, Data::new(all, it.node)))
    }

    pub(crate) fn data(&self, id: ElementId) -> Option<Data<'a>> {
        let (all, scene) = (&self.pack.tables, self.active?.record);
        let placements = scene.placements.of(all.placements).iter().map(|it| (it.id, it.node));
        let lights = scene.lights.of(all.lights).iter().map(|it| (it.id, it.node));
        let planes = scene.planes.of(all.planes).iter().map(|it| (it.id, it.node));
        let holes = scene.holes.of(all.holes).iter().map(|it| (it.id, it.node));
        let regions = scene.regions.of(all.regions).iter().map(|it| (it.name, it.node));
        let mut named = placements.chain(lights).chain(planes).chain(holes).chain(regions);
        named.find(|(name, _)| name.hash == id.0).map(|(_, node)| Data::new(all, node))
    }

    pub(crate) fn lighting(&self) -> Option<&Lighting> {
        Some(&self.scenes.get(self.active.as_ref()?.state)?.lighting)
    }

    pub(crate) fn lighting_mut(&mut self) -> Option<&mut Lighting> {
        Some(&mut self.scenes.get_mut(self.active.as_ref()?.state)?.lighting)
    }

    /// A scene's index in the pack, and its record.
    pub(crate) fn scene_record(&self, id: SceneId) -> Result<(u8, &'a format::Scene), Error> {
        let mut scenes = (0..u8::MAX).zip(self.pack.tables.scenes);
        scenes.find(|(_, scene)| scene.name.hash == id.0).ok_or(Error::Unknown("scene"))
    }

    fn loaded(&self, index: u8) -> Option<Handle> {
        self.scenes.iter().find(|(_, it)| it.index == u32::from(index)).map(|(handle, _)| handle)
    }

    fn populate(&mut self, index: u8, scene: &'a format::Scene) -> Result<Handle, Error> {
        let all = self.pack.tables;
        self.scenes.ensure_space(1)?;
        self.actors.ensure_space(scene.placements.len as usize)?;
        self.lights.ensure_space(scene.lights.len as usize)?;
        self.cameras.ensure_space(scene.cameras.len.max(1) as usize)?;
        self.ensure_space_for_platforms(scene)?;
        self.ensure_space_for_emitters(index)?;
        self.gates.reset(&all, scene)?;

        for (placement, record) in scene.placements.of(all.placements).iter().enumerate() {
            self.actors.insert(Actor::placed(
                index,
                scene.placements.start + placement as u32,
                record,
            ))?;
        }
        for record in scene.lights.of(all.lights) {
            self.lights.insert(Light::placed(index, record))?;
        }
        let mut first = None;
        for (number, record) in (scene.cameras.start..).zip(scene.cameras.of(all.cameras)) {
            let camera = CameraId(self.cameras.insert(Camera::placed(&all, index, number))?);
            if let Some(target) = self.find_actor_in(index, ElementId(record.follow)) {
                self.follow_from_here(camera, target);
            }
            first.get_or_insert(camera.0);
        }
        let camera = match first {
            Some(camera) => camera,
            None => self.add_default_camera(index, scene)?,
        };
        let lighting = Lighting::of(scene);
        self.scenes.insert(LoadedScene { lighting, camera, index: index.into() })
    }
}
