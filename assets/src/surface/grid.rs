//! The sparse grid that finds a scene's pieces.

use std::collections::BTreeMap;

use isolume_core::Fx;
use isolume_core::format::{GridCell, GridLevel, Piece, Span};

/// The finest cells are about this many pixels across: a screen then touches only a few.
const FINEST_PIXELS: f64 = 64.0;
/// Each level costs every query a search, so shapes rarer than this share one level.
const FEWEST_ON_A_LEVEL: usize = 16;
const COARSEST: u8 = 15;

/// Sorts at most 65,535 `pieces` into the grid's order, and appends the grid's records.
pub(super) fn build(
    pieces: &mut [Piece],
    pixels_per_unit: f64,
    levels: &mut Vec<GridLevel>,
    cells: &mut Vec<GridCell>,
) {
    let wide_enough = |&shift: &u8| f64::from(1 << shift) * pixels_per_unit * 1.5 >= FINEST_PIXELS;
    let finest = (0..COARSEST).find(wide_enough).unwrap_or(COARSEST);
    let mut by_shape = BTreeMap::<[u8; 3], Vec<Piece>>::new();
    for piece in pieces.iter() {
        let size = <[Fx; 3]>::from(piece.bounds.max - piece.bounds.min);
        let shift = size.map(|side| {
            let holds = |&shift: &u8| 1 << shift >= side.ceil();
            (finest..COARSEST).step_by(2).find(holds).unwrap_or(COARSEST)
        });
        by_shape.entry(shift).or_default().push(*piece);
    }
    let (mut shared, mut rare) = ([0; 3], Vec::new());
    for (shift, few) in by_shape.extract_if(.., |_, all| all.len() < FEWEST_ON_A_LEVEL) {
        shared = [0, 1, 2].map(|axis| shift[axis].max(shared[axis]));
        rare.extend(few);
    }
    if !rare.is_empty() {
        by_shape.entry(shared).or_default().extend(rare);
    }

    let mut first = 0;
    for (shift, mut level) in by_shape {
        let cell_of = |piece: &Piece| {
            let min = <[Fx; 3]>::from(piece.bounds.min);
            // A tile may lean out past the scene's least corner.
            [0, 1, 2].map(|axis| (min[axis].floor().max(0) >> shift[axis]) as u16)
        };
        level.sort_by_key(cell_of);
        let start = cells.len();
        for group in level.chunk_by(|a, b| cell_of(a) == cell_of(b)) {
            let count = group.len() as u16;
            cells.push(GridCell { at: cell_of(&group[0]), first: first as u16, count });
            pieces[first..][..group.len()].copy_from_slice(group);
            first += group.len();
        }
        levels.push(GridLevel { shift, reserved: 0, cells: since(start, cells) });
    }
}

/// The records added since there were `start` of them.
pub(super) fn since<T>(start: usize, records: &[T]) -> Span {
    Span { start: start as u32, len: (records.len() - start) as u32 }
}
