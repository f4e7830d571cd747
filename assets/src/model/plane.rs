//! Floors, walls and the boxes that they make up.

use super::{Custom, Flags, MaterialId};
use crate::diagnostic::Location;

/// Which way a plane lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Facing {
    /// z is constant; `u` is +x and `v` is +y. Seen from above.
    Floor,
    /// y is constant (`horizontal`); `u` is +x and `v` is +z. Seen from its +y side.
    WallX,
    /// x is constant (`vertical`); `u` is +y and `v` is +z. Seen from its -x side.
    WallY,
}

impl Facing {
    /// The world axes along which `u` and `v` run, with x as 0.
    pub fn axes(self) -> [usize; 2] {
        match self {
            Self::Floor => [0, 1],
            Self::WallX => [0, 2],
            Self::WallY => [1, 2],
        }
    }
}

/// A floor or wall, snapped to the grid. It lies within `0..=limits::EXTENT` on every axis.
#[derive(Clone, Debug)]
pub(crate) struct Plane {
    pub id: Option<String>,
    pub facing: Facing,
    /// The corner with the least x, y and z.
    pub origin: [i32; 3],
    /// The extent along `u` and `v`; at least one cell each.
    pub size: [i32; 2],
    pub material: MaterialId,
    /// Other materials that it can take at run time.
    pub swaps: Vec<MaterialId>,
    pub flags: Flags,
    /// Its `<hole>` children. Those that a material makes are not listed.
    pub holes: Vec<Hole>,
    pub side: Option<Side>,
    pub custom: Custom,
    pub at: Location,
}

/// A `<hole>`: not snapped, not empty, and wholly inside its plane.
#[derive(Clone, Debug)]
pub(crate) struct Hole {
    pub id: Option<String>,
    /// The least `u` and `v`, from the plane's origin; on a wall `v` runs up from its foot.
    pub origin: [f64; 2],
    pub size: [f64; 2],
    pub open: bool,
    /// What it shows while closed, if not the plane's material.
    pub cover: Option<MaterialId>,
    pub custom: Custom,
    pub at: Location,
}

/// Which face of which box a plane is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Side {
    /// An index into [`Geometry::boxes`](super::Geometry::boxes).
    pub block: usize,
    /// As in `src1` to `src6`: least y, greatest x, greatest y, least x, top, bottom.
    pub number: u8,
}

/// A `<box>`, snapped as a whole.
#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub origin: [i32; 3],
    pub size: [i32; 3],
}
