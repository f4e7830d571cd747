//! Finds the pieces of a scene that touch a box, through the pack's sparse grid.

use crate::math::{Bounds, Fx};
use crate::pack::format::{GridCell, GridLevel, Piece, Scene, Span, Tables};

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
        self.each_near(area, &mut |first, pieces| {
            for (offset, piece) in pieces.iter().enumerate() {
                if piece.bounds.touches(area) {
                    visit(first + offset as u16, piece);
                }
            }
        });
    }

    /// Visits runs of pieces, each with the index of its first, that hold all that touch `area`.
    pub(crate) fn each_near(&self, area: &Bounds, visit: &mut dyn FnMut(u16, &'a [Piece])) {
        let (least, most) = (<[Fx; 3]>::from(area.min), <[Fx; 3]>::from(area.max));
        let whole = |corner: [Fx; 3]| [corner[0].floor(), corner[1].floor(), corner[2].floor()];
        let (least, most) = (whole(least), whole(most));
        if most[0] | most[1] | most[2] < 0 {
            return;
        }
        for level in self.levels {
            // A piece can reach into the next cell along each axis, but no further.
            let low = |axis: usize| ((least[axis] >> level.shift[axis]) - 1).max(0) as u16;
            let high = |axis: usize| (most[axis] >> level.shift[axis]) as u16;
            let (low, high) = ([low(0), low(1), low(2)], [high(0), high(1), high(2)]);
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
                        let run = Span { start: cell.first.into(), len: cell.count.into() };
                        visit(cell.first, run.of(self.pieces));
                    }
                }
            }
        }
    }
}

/// The cells from column `(x, y)` on.
fn from(cells: &[GridCell], x: u16, y: u16) -> &[GridCell] {
    let key = |x: u16, y: u16| u32::from(x) << 16 | u32::from(y);
    let is_before = |cell: &GridCell| key(cell.at[0], cell.at[1]) < key(x, y);
    // Most skips are short.
    match cells.iter().take(3).position(|cell| !is_before(cell)) {
        Some(skip) => &cells[skip..],
        None => &cells[cells.partition_point(is_before)..],
    }
}
