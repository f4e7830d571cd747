//! View space: the world scaled so that every projection is the pixel projection.
//!
//! A view coordinate `[u, v, w]` is `[x, y, z]` times the scene's scale, in 256ths of a pixel. It
//! lands at `X = u + v`, `Y = (v - u) / 2 - w` on the *map*: the endless picture of the scene, of
//! which a camera shows a window. Map pixel `(i, j)` shows what lies at `(i + 0.5, j + 0.5)`.

#![allow(missing_docs, reason = "part of the hidden pack format")]

use super::format::records;
use crate::math::{Bounds, Fx, Point, Vec3};

/// Fractional bits of a view coordinate.
pub const VIEW_BITS: u32 = 8;
/// The least and greatest pixels per world unit. The greatest keeps view coordinates in 28 bits.
pub const MIN_SCALE: Fx = Fx::from_bits(1 << 9);
pub const MAX_SCALE: Fx = Fx::from_int(16);

records! {
    /// Pixels per world unit, zoom included.
    Projection {
        /// For `x` and `y`.
        horizontal: Fx,
        /// For `z`.
        vertical: Fx,
    }

    ViewBox {
        min: [i32; 3],
        max: [i32; 3],
    }
}

impl Projection {
    pub fn view(&self, point: Vec3) -> [i32; 3] {
        [
            scaled(point.x, self.horizontal),
            scaled(point.y, self.horizontal),
            scaled(point.z, self.vertical),
        ]
    }

    pub fn view_box(&self, bounds: &Bounds) -> ViewBox {
        ViewBox { min: self.view(bounds.min), max: self.view(bounds.max) }
    }
}

/// `length * scale` as a view coordinate, rounded down.
pub(crate) fn scaled(length: Fx, scale: Fx) -> i32 {
    if scale == Fx::ONE {
        return length.to_bits() >> (16 - VIEW_BITS);
    }
    #[inline(never)]
    fn wide(length: Fx, scale: Fx) -> i32 {
        ((length.wide() * scale.wide()) >> (32 - VIEW_BITS)) as i32
    }
    wide(length, scale)
}

/// The map pixel of a view coordinate, rounded down after adding `bias` 256ths of a pixel.
pub(crate) fn map_pixel([u, v, w]: [i32; 3], bias: i32) -> Point {
    Point::new((u + v + bias) >> VIEW_BITS, (((v - u) >> 1) - w + bias) >> VIEW_BITS)
}
