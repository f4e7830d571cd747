//! Where a map's cells are on the screen, and where the screen's pixels are in the world.
//!
//! The engine's ground is always 2:1 on the screen. Cells of any other shape keep their places in the
//! picture, so in the world their rows are slanted, and each has a square a little larger than itself.

use isolume_core::format::{Projection, VIEW_BITS, ViewBox};
use isolume_core::{Bounds, Fx, Vec3};

use super::shape::Part;

/// View units in a pixel.
pub(super) const PIXEL: i32 = 1 << VIEW_BITS;

#[derive(Clone, Copy)]
pub(super) struct Grid {
    /// Half of a cell's width and height on the screen.
    pub half: [f64; 2],
    /// The screen's pixels for each of the map's, across and down.
    pub scale: [f64; 2],
    /// The cell whose top corner is at `origin`, a pixel of the scene's picture.
    pub first_cell: [i32; 2],
    pub origin: [i32; 2],
}

impl Grid {
    /// Where a place, in columns and rows, is drawn on a layer that has `offset`.
    pub fn point(&self, place: [f64; 2], offset: [f64; 2]) -> [f64; 2] {
        let [column, row] = [0, 1].map(|n| place[n] - f64::from(self.first_cell[n]));
        let steps = [column - row, column + row];
        [0, 1].map(|n| {
            f64::from(self.origin[n])
                + steps[n] * self.half[n]
                + (offset[n] * self.scale[n]).round()
        })
    }

    /// The pixel at the bottom left of a cell's bounding rectangle, where its picture stands.
    pub fn corner(&self, [column, row]: [i32; 2], offset: [f64; 2]) -> [i32; 2] {
        let [x, y] = self.point([column.into(), (row + 1).into()], offset);
        // This is how Tiled rounds where a cell has an odd width or height.
        [0, 1].map(|n| {
            ([x, y + self.half[1]][n] + 1e-6).floor() as i32
                + i32::from(self.half[n].fract() == 0.5)
        })
    }

    /// The side of a cell's square on the ground, in pixels.
    pub fn side(&self) -> f64 {
        self.half[0] / 2.0 + self.half[1]
    }

    /// A height in the map's pixels, as whole pixels of the screen in view units.
    pub fn height(&self, pixels: f64) -> i32 {
        (pixels * self.scale[1]).round() as i32 * PIXEL
    }

    /// A part of a cell on a layer whose height is `level`. Its sides lie on half pixels.
    pub fn place(&self, part: &Part, cell: [i32; 2], offset: [f64; 2], level: i32) -> ViewBox {
        let middle = [0, 1].map(|n| (part.min[n] + part.max[n]) / 2.0);
        let place = [f64::from(cell[0]) + middle[1], f64::from(cell[1] + 1) - middle[0]];
        let [x, y] = self.point(place, offset);
        let centre = [x / 2.0 - y, x / 2.0 + y];
        let corner = |at: [f64; 3]| {
            let along = |n: usize| centre[n] + (at[n] - middle[n]) * self.side();
            let [u, v] = [0, 1].map(|n| (2.0 * along(n) + 0.5 + 1e-6).floor() as i32 * (PIXEL / 2));
            [u - level, v + level, level + self.height(at[2])]
        };
        ViewBox { min: corner(part.min), max: corner(part.max) }
    }
}

/// The view point at height `level` that is drawn at a place in the picture.
pub(super) fn under([x, y]: [f64; 2], level: i32) -> [i32; 3] {
    let [u, v] = [x / 2.0 - y, x / 2.0 + y].map(|it| (it * f64::from(PIXEL)).round() as i32);
    [u - level, v + level, level]
}

/// The pixel that holds a view point.
pub(super) fn pixel_of([u, v, w]: [i32; 3]) -> [i32; 2] {
    [(u + v) >> VIEW_BITS, (((v - u) >> 1) - w) >> VIEW_BITS]
}

pub(super) fn moved(view: &ViewBox, by: [i32; 3]) -> ViewBox {
    let [min, max] = [view.min, view.max].map(|corner| [0, 1, 2].map(|n| corner[n] + by[n]));
    ViewBox { min, max }
}

pub(super) fn union(a: ViewBox, b: ViewBox) -> ViewBox {
    ViewBox {
        min: [0, 1, 2].map(|n| a.min[n].min(b.min[n])),
        max: [0, 1, 2].map(|n| a.max[n].max(b.max[n])),
    }
}

/// The least point of the world that the engine projects to exactly this view point.
pub(super) fn in_world(view: [i32; 3], projection: &Projection) -> Vec3 {
    let scales = [projection.horizontal, projection.horizontal, projection.vertical];
    let [x, y, z] = [0, 1, 2].map(|n| {
        let bits =
            -(-(i64::from(view[n]) << (32 - VIEW_BITS))).div_euclid(scales[n].to_bits().into());
        Fx::from_bits(bits.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    });
    Vec3::new(x, y, z)
}

pub(super) fn bounds_of(view: &ViewBox, projection: &Projection) -> Bounds {
    Bounds { min: in_world(view.min, projection), max: in_world(view.max, projection) }
}

/// As [`in_world`], in the model's numbers.
pub(super) fn in_units(view: [i32; 3], projection: &Projection) -> [f64; 3] {
    <[Fx; 3]>::from(in_world(view, projection)).map(|it| f64::from(it.to_bits()) / 65_536.0)
}
