//! What the scene files mean, once read: plain data that is validated, snapped and resolved.
//!
//! Lengths are world units. +x runs right and up the screen, +y right and down, +z straight up.

mod audio;
mod definition;
mod entity;
mod layout;
mod library;
mod material;
mod plane;
mod scene;
mod stairs;
mod story;
mod tilemap;

pub(crate) use audio::*;
pub(crate) use definition::*;
pub(crate) use entity::*;
pub(crate) use layout::*;
pub(crate) use library::*;
pub(crate) use material::*;
pub(crate) use plane::*;
pub(crate) use scene::*;
pub(crate) use stairs::*;
pub(crate) use story::*;
pub(crate) use tilemap::*;

/// How world units become pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Projection {
    Ffilmation,
    Pixel,
}

/// A projection at a zoom: `X = a * (x + y)` and `Y = a * (y - x) / 2 - d * z`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct View {
    pub projection: Projection,
    pub zoom: f64,
}

impl View {
    /// `a`: pixels across the screen for a unit of x or y.
    pub fn ground_scale(self) -> f64 {
        match self.projection {
            Projection::Ffilmation => self.height_scale() * 2.0 / 5f64.sqrt(),
            Projection::Pixel => self.zoom,
        }
    }

    /// `d`: pixels up the screen for a unit of z.
    pub fn height_scale(self) -> f64 {
        match self.projection {
            Projection::Ffilmation => 0.7906 * self.zoom,
            Projection::Pixel => self.zoom,
        }
    }
}

/// The fixed geometry of one scene.
#[derive(Clone, Debug)]
pub(crate) struct Geometry {
    pub view: View,
    /// A cell's size along x and y; at least 1.
    pub grid_size: i32,
    /// A cell's size along z; at least 1.
    pub cell_height: i32,
    /// In document order, with boxes expanded in place.
    pub planes: Vec<Plane>,
    pub boxes: Vec<Block>,
    pub flights: Vec<Flight>,
    pub tilemaps: Vec<Tilemap>,
}

/// The four switches that planes, objects and characters share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Flags {
    pub solid: bool,
    pub receive_lights: bool,
    pub receive_shadows: bool,
    pub cast_shadows: bool,
}

impl Flags {
    pub const ALL: Self =
        Self { solid: true, receive_lights: true, receive_shadows: true, cast_shadows: true };
}

impl Default for Flags {
    fn default() -> Self {
        Self::ALL
    }
}
