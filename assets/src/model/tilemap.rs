//! A Tiled map, already cut into pieces and painted.

use isolume_core::format::{Piece, Texture};
use isolume_core::{Bounds, Vec3};

use super::{Custom, MaterialId};
use crate::art::Rgba;
use crate::diagnostic::Location;

#[derive(Clone, Debug)]
pub(crate) struct Tilemap {
    pub bounds: Bounds,
    /// The pieces that hide, cast or collide and are not drawn. None has its plane yet.
    pub unseen: Vec<Piece>,
    /// The pieces that are drawn, and neither cast nor collide. Their textures index `textures`.
    pub drawn: Vec<Piece>,
    pub textures: Vec<TileTexture>,
    /// What the textures count as, in a pack's list of sizes.
    pub material: MaterialId,
    /// In drawing order.
    pub layers: Vec<TileLayer>,
    pub kinds: Vec<TileKind>,
    pub at: Location,
}

#[derive(Clone, Debug)]
pub(crate) struct TileTexture {
    pub shape: Texture,
    /// At least one: its texels, and the tick at which it ends.
    pub frames: Vec<(Vec<Rgba>, u32)>,
}

/// As [`format::TileLayer`](isolume_core::format::TileLayer).
#[derive(Clone, Debug)]
pub(crate) struct TileLayer {
    pub name: String,
    pub origin: Vec3,
    pub cells_per_unit: [f64; 2],
    pub first_cell: [i32; 2],
    pub columns: usize,
    /// Row by row: 0, or one more than an index into the map's `kinds`.
    pub cells: Vec<u16>,
}

/// A tile of a tileset.
#[derive(Clone, Debug)]
pub(crate) struct TileKind {
    pub id: u32,
    pub tileset: String,
    pub class: String,
    pub custom: Custom,
}
