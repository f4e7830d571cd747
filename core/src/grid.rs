//! Finds the pieces of a scene that touch a box, through the pack's sparse grid.

use crate::math::{Bounds, Fx};
use crate::pack::format::{GridCell, GridLevel, Piece, Scene, Tables};

/// The geometry of one scene.
#[derive(Clone, Copy, Default)]
pub(crate) struct Grid<'a> {
    pub(crate) pieces: &'a [Piece],
    levels: &'a [GridLevel],
    cells: &'a [GridCell],
}

impl<'a> Grid<'a> {
    pub(crate) fn new(tables: &Tables<'a>, scene: &Scene) -> Self {
        let levels = scene.grid_levels.of(tables.grid_levels);
        Self { pieces: scene.pieces.of(tables.pieces), levels, cells: tables.grid_cells }
    }

    /// Visits once each piece that touches `area`, with its index in `pieces`, whatever its gates.
    pub(crate) fn each_touching(&self, area: &Bounds, visit: &mut dyn FnMut(u16, &'a Piece)) {
        let (least, most) = (<[Fx; 3]>::from(area.min), <[Fx; 3]>::from(area.max));
        if most.iter().any(|&side| side < Fx::ZERO) {
            return;
        }
        for level in self.levels {
            let cell = |corner: &[Fx; 3], axis: usize| {
                (corner[axis].floor().max(0) >> level.shift[axis]) as u16
            };
            // A piece can reach into the next cell along each axis, but no further.
            let low = [0, 1, 2].map(|axis| cell(&least, axis).saturating_sub(1));
            let high = [0, 1, 2].map(|axis| cell(&most, axis));
            let mut cells = from(level.cells.of(self.cells), low[0], low[1]);
            while let [cell, rest @ ..] = cells {
                let [x, y, z] = cell.at;
                if x > high[0] {
                    break;
                } else if y < low[1] {
                    cells = from(rest, x, low[1]);
                } else if y > high[1] {
                    cells = from(rest, x + 1, low[1]);
                } else {
                    cells = rest;
                    if low[2] <= z && z <= high[2] {
                        self.each_in(cell, area, visit);
                    }
                }
            }
        }
    }

    fn each_in(&self, cell: &GridCell, area: &Bounds, visit: &mut dyn FnMut(u16, &'a Piece)) {
        let pieces = self.pieces.get(cell.first.into()..).unwrap_or(&[]);
        for (offset, piece) in (0..cell.count).zip(pieces) {
            if piece.bounds.touches(area) {
                visit(cell.first + offset, piece);
            }
        }
    }
}

/// The cells from column `(x, y)` on.
fn from(cells: &[GridCell], x: u16, y: u16) -> &[GridCell] {
    let key = |x: u16, y: u16| u32::from(x) << 16 | u32::from(y);
    &cells[cells.partition_point(|cell| key(cell.at[0], cell.at[1]) < key(x, y))..]
}
