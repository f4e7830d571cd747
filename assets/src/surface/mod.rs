//! The interface through which planes become pieces and textures. It makes none as yet.

use std::collections::BTreeMap;

use isolume_core::Bounds;
use isolume_core::format::{self, Span};

use crate::art::{Image, Rgba};
use crate::diagnostic::Report;
use crate::model::{Geometry, Material, MaterialId};

/// A material that the game's own code paints.
pub trait Procedural: Send + Sync {}
pub(crate) type Procedurals = BTreeMap<String, Box<dyn Procedural>>;

pub(crate) struct Surfaces;

#[derive(Default)]
pub(crate) struct SceneSurfaces {
    pub projection: format::Projection,
    pub bounds: Bounds,
    pub planes: Span,
    pub holes: Span,
    pub pieces: Span,
    pub grid_levels: Span,
    pub gates: Span,
    pub textures: Vec<usize>,
    pub hole_sources: Vec<HoleSource>,
}
pub(crate) struct HoleSource {
    pub plane: usize,
    pub hole: Option<usize>,
    pub door: bool,
}
pub(crate) struct Sheared {
    pub record: format::Texture,
    pub texels: Vec<Rgba>,
    pub bump: Option<Vec<u8>>,
    pub material: MaterialId,
}
#[derive(Default)]
pub(crate) struct Records {
    pub planes: Vec<format::Plane>,
    pub variants: Vec<format::Variant>,
    pub variant_materials: Vec<MaterialId>,
    pub holes: Vec<format::Hole>,
    pub pieces: Vec<format::Piece>,
    pub grid_levels: Vec<format::GridLevel>,
    pub grid_cells: Vec<format::GridCell>,
    pub textures: Vec<Sheared>,
}

impl Surfaces {
    pub fn new(_: &[Material], _: &[Image], _: &Procedurals) -> Self {
        Self
    }
    pub fn add_scene(&mut self, geometry: &Geometry, _: &Report) -> SceneSurfaces {
        SceneSurfaces { projection: crate::write::projection(geometry.view), ..Default::default() }
    }
    pub fn finish(self) -> Records {
        Records::default()
    }
}
