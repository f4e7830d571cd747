//! Gives each solid flight of stairs the ramp that bodies meet in place of its steps.

use isolume_core::format::{Piece, PieceFlags, Projection, facing};
use isolume_core::{Bounds, Vec3};

use crate::model::{Geometry, Up};

/// `pieces` are one scene's, whose planes are numbered from `first_plane`.
pub(super) fn add_ramps(
    geometry: &Geometry,
    projection: Projection,
    first_plane: u32,
    pieces: &mut Vec<Piece>,
) {
    let mut is_step = vec![false; geometry.planes.len()];
    for flight in geometry.flights.iter().filter(|it| geometry.planes[it.planes.start].flags.solid)
    {
        is_step[flight.planes.clone()].fill(true);
        let [min, size] = [flight.origin, flight.size].map(|[x, y, z]| Vec3::from_ints(x, y, z));
        let plane = first_plane + flight.planes.start as u32;
        pieces.push(ramp_piece(Bounds { min, max: min + size }, flight.up, plane, projection));
    }
    for piece in pieces.iter_mut().filter(|it| it.facing < facing::BLOCK) {
        if is_step[(piece.plane - first_plane) as usize] {
            piece.flags |= PieceFlags::STEP;
        }
    }
}

/// The ramp that fills the lower half of a box. Bodies that run into it are told the id of `plane`.
pub(crate) fn ramp_piece(bounds: Bounds, up: Up, plane: u32, projection: Projection) -> Piece {
    Piece {
        bounds,
        view: projection.view_box(&bounds),
        plane,
        facing: facing::RAMP + up as u8,
        flags: PieceFlags::SOLID | PieceFlags::GAP,
        ..Piece::default()
    }
}
