//! Pack records for planes, the pieces they are cut into, and the grid that finds those.
//!
//! A *gate* is a bit that the world switches at run time. A piece exists while both of its gates
//! are set, and gate 0 is always set. One gate per closable hole and one per material of a plane
//! with several are all that doors and material swaps need.

#![allow(missing_docs, reason = "part of the hidden pack format")]

use super::format::{HAS_STAIRS, Name, Span, ViewBox, flags, records};
use crate::math::Bounds;

records! {
    /// A floor, a wall or one side of a box, as the author wrote it.
    Plane {
        id: Name,
        node: u32,
        bounds: Bounds,
        /// Its materials, the starting one first. Empty if it has only one.
        variants: Span,
        /// Its holes, within the scene's.
        holes: Span,
        /// One of [`facing`], not `BLOCK`.
        facing: u32,
    }

    /// A material that a plane can be given at run time.
    Variant {
        material: Name,
        gate: u32,
    }

    Hole {
        /// A door made by a material takes its plane's id.
        id: Name,
        node: u32,
        plane: u32,
        bounds: Bounds,
        /// Set while the hole is closed. 0 for a hole that cannot close.
        gate: u16,
        /// 1 if it starts open.
        open: u16,
    }

    /// A rectangle with no holes, a block or a ramp.
    Piece {
        bounds: Bounds,
        /// `bounds` through [`Projection::view_box`](super::view::Projection::view_box).
        view: ViewBox,
        /// In `planes`. Where coplanar pieces overlap, the later plane is the one seen.
        plane: u32,
        /// Where the texture's first cell lies, in screen cells from the world's origin.
        texture_origin: [i32; 2],
        /// In `textures`; read only if the piece is `DRAWN`.
        texture: u16,
        gates: [u16; 2],
        /// One of [`facing`].
        facing: u8,
        flags: PieceFlags,
    }

    /// One level of a scene's sparse grid.
    ///
    /// A level's cells are `1 << shift` world units along each axis. A piece is kept in exactly one
    /// cell: the one that holds its `min` corner, on a level whose cells are at least as large as
    /// the piece. Only occupied cells are stored, so the grid's size follows the number of pieces.
    GridLevel {
        /// Each at most 15.
        shift: [u8; 3],
        reserved: u8,
        /// In `grid_cells`, sorted by `at`.
        cells: Span,
    }

    GridCell {
        /// `min.floor() >> shift` for `x`, `y` and `z`.
        at: [u16; 3],
        /// The cell holds `count` pieces from `first`, which counts from the scene's first piece.
        first: u16,
        count: u16,
    }
}

/// Which way a piece faces; a flat piece's value is the index of the axis it is flat along.
pub mod facing {
    /// A wall along `y`, seen from `-x`.
    pub const WALL_Y: u8 = 0;
    /// A wall along `x`, seen from `+y`.
    pub const WALL_X: u8 = 1;
    pub const FLOOR: u8 = 2;
    /// A closed box, which hides and casts in one go on behalf of its sides; never `DRAWN` or `SOLID`.
    ///
    /// Sides 1 to 5 must be whole, opaque, casting and ungated. They lose `HIDES` and `CASTS` (as
    /// does side 6, if it is like them), and those that face away lose `DRAWN`.
    pub const BLOCK: u8 = 3;
    /// The slope that bodies meet in place of a flight of stairs, which is `SOLID`, a `GAP` and
    /// nothing else. This and the next three values rise toward `+x`, `-x`, `+y` and `-y`.
    pub const RAMP: u8 = 4;
}

impl Piece {
    #[inline(always)]
    pub fn is_ramp(&self) -> bool {
        HAS_STAIRS && self.facing >= facing::RAMP
    }
}

flags! {
    PieceFlags: u8 {
        const DRAWN = 1;
        /// Hides what is behind it. Set with `DRAWN`, except on the sides of a block.
        const HIDES = 1 << 1;
        const CASTS = 1 << 2;
        /// Stops bodies and bullets.
        const SOLID = 1 << 3;
        const RECEIVES_LIGHTS = 1 << 4;
        const RECEIVES_SHADOWS = 1 << 5;
        /// A block with no side 6, so that a light inside it shines downward.
        const OPEN_BELOW = 1 << 6;
        /// A face of a flight of stairs: it stops sight and bullets, and leaves bodies to the
        /// flight's ramp. It is never a block, so the two flags share a bit.
        const STEP = 1 << 6;
        /// A fence's gap: it is `SOLID` to bodies, but lets sight and bullets through.
        const GAP = 1 << 7;
    }
}
