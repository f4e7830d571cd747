//! Turns planes and their materials into the pieces, textures and grid that the engine draws from.
//!
//! A material is [laid out](layout) on a plane, which is [cut](pieces) round its holes. The appearance of
//! each part is [painted](paint) flat at screen size, then [sheared](shear) onto the map.

mod area;
mod artwork;
mod blocks;
mod grid;
mod isometric;
mod layout;
mod noise;
mod openings;
mod paint;
mod period;
mod pieces;
mod procedural;
mod scene;
mod shear;
mod stairs;
#[cfg(test)]
mod tests;
mod textures;
mod tilemaps;

use isolume_core::Bounds;
use isolume_core::format::{self, Span};

pub(crate) use area::Area;
pub(crate) use isometric::IsometricTile;
pub(crate) use paint::lcm;
pub(crate) use procedural::Procedurals;
pub use procedural::{Painting, Procedural, Surface};
pub(crate) use shear::{ShearedTexture, shape as texture_shape};
pub(crate) use stairs::ramp_piece;
pub(crate) use tilemaps::TextureAnimation;

use crate::art::Image;
use crate::model::{Material, MaterialId};
use layout::MaterialCache;
use textures::Textures;

/// Whole sections of a pack. The ids, nodes and material names are for the pack's writer to fill in.
#[derive(Debug, Default)]
pub(crate) struct Records {
    pub planes: Vec<format::Plane>,
    pub variants: Vec<format::Variant>,
    /// The material of each of `variants`.
    pub variant_materials: Vec<MaterialId>,
    pub holes: Vec<format::Hole>,
    pub pieces: Vec<format::Piece>,
    pub grid_levels: Vec<format::GridLevel>,
    pub grid_cells: Vec<format::GridCell>,
    pub textures: Vec<ShearedTexture>,
}

/// One scene's share of the [`Records`]. Its planes are in the order that it gave them.
#[derive(Debug)]
pub(crate) struct SceneSurfaces {
    pub projection: format::Projection,
    pub bounds: Bounds,
    pub planes: Span,
    pub holes: Span,
    pub pieces: Span,
    pub grid_levels: Span,
    pub gates: Span,
    /// The index of each texture that the scene draws.
    pub textures: Vec<usize>,
    pub animations: Vec<TextureAnimation>,
    /// How many of `pieces` are in the grid. The rest are the faces of tilemaps.
    pub grid_pieces: usize,
    /// How many of `planes` are its tilemaps', which come before its own.
    pub tilemap_planes: usize,
    /// The source of each of `holes`.
    pub hole_sources: Vec<HoleSource>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct HoleSource {
    /// The plane's index within its scene.
    pub plane: usize,
    /// The index among that plane's `<hole>`s, or `None` if a material made the hole.
    pub hole: Option<usize>,
    /// Whether it is a material's door, which takes the plane's id.
    pub door: bool,
}

/// The reason that a plane cannot be compiled.
#[derive(Debug)]
struct SurfaceError {
    cause: String,
    remedy: String,
}

impl SurfaceError {
    fn too_much_texture(cause: String) -> Self {
        let remedy = "use tile materials on large planes, as they repeat; or use smaller art, planes or zoom";
        Self { cause, remedy: remedy.into() }
    }
}

/// Gathers the surfaces of every scene in a pack, which share their textures.
pub(crate) struct Surfaces<'a> {
    cache: MaterialCache<'a>,
    textures: Textures,
    records: Records,
    /// How many gates have been allocated. They are numbered from 1.
    gates: u16,
}

impl<'a> Surfaces<'a> {
    pub fn new(
        materials: &'a [Material],
        images: &'a [Image],
        procedurals: &'a Procedurals,
    ) -> Self {
        let cache = MaterialCache::new(materials, images, procedurals);
        Self { cache, textures: Textures::default(), records: Records::default(), gates: 0 }
    }

    /// Gives the latest scene a hole that is in no plane, so that an area can be switched by its
    /// gate. Returns `None` if gates have run out.
    pub fn add_switch(
        &mut self,
        scene: &mut SceneSurfaces,
        bounds: Bounds,
        open: bool,
    ) -> Option<()> {
        self.gates = self.gates.checked_add(1)?;
        let (gate, open, plane) = (self.gates, open.into(), format::NONE);
        self.records.holes.push(format::Hole { plane, bounds, gate, open, ..Default::default() });
        scene.holes.len += 1;
        scene.gates.len += 1;
        Some(())
    }

    pub fn finish(self) -> Records {
        Records { textures: self.textures.all, ..self.records }
    }
}
