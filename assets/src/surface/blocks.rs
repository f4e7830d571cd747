//! Lets each closed box hide and cast as one piece, and drops the sides that are never seen.

use std::collections::HashSet;

use isolume_core::format::PieceFlags;
use isolume_core::format::{Piece, Projection, facing};
use isolume_core::{Bounds, Vec3};

use super::area::Area;
use crate::model::Geometry;

/// Which of sides 1 to 6 face the camera.
const SEEN: [bool; 6] = [false, false, true, true, true, false];

/// Adds a block for each closed box. `pieces` are one scene's, grouped by plane, and that scene's
/// planes are numbered from `first_plane`.
pub(super) fn close(
    geometry: &Geometry,
    projection: Projection,
    first_plane: u32,
    pieces: &mut Vec<Piece>,
) {
    let mut sides = vec![[None; 6]; geometry.boxes.len()];
    for (index, piece) in pieces.iter().enumerate() {
        let plane = &geometry.planes[(piece.plane - first_plane) as usize];
        let is_plain = piece.gates == [0; 2]
            && piece.flags & (PieceFlags::DRAWN | PieceFlags::CASTS)
                == PieceFlags::DRAWN | PieceFlags::CASTS;
        if let Some(side) =
            plane.side.filter(|_| is_plain && piece.bounds == Area::of(plane).on(plane))
        {
            sides[side.block][usize::from(side.number) - 1] = Some(index);
        }
    }
    let (mut fronts, mut backs) = (Vec::new(), HashSet::new());
    for (block, sides) in geometry.boxes.iter().zip(sides) {
        let [Some(_), Some(_), Some(_), Some(_), Some(top), bottom] = sides else { continue };
        for (index, seen) in sides.into_iter().zip(SEEN).filter_map(|(it, seen)| Some((it?, seen)))
        {
            pieces[index].flags &= !(PieceFlags::HIDES | PieceFlags::CASTS);
            if seen {
                fronts.push(index);
            } else {
                pieces[index].flags &= !PieceFlags::DRAWN;
                backs.insert(corners(&pieces[index].bounds));
            }
        }
        let [min, size] = [block.origin, block.size].map(|[x, y, z]| Vec3::from_ints(x, y, z));
        let bounds = Bounds { min, max: min + size };
        backs.insert(corners(&Bounds { min, max: min + size.level() }));
        pieces.push(Piece {
            bounds,
            view: projection.view_box(&bounds),
            plane: pieces[top].plane,
            facing: facing::BLOCK,
            flags: PieceFlags::HIDES
                | PieceFlags::CASTS
                | if bottom.is_none() { PieceFlags::OPEN_BELOW } else { PieceFlags::empty() },
            ..Piece::default()
        });
    }
    // In a stack or a row of boxes, each hides the side that it stands against.
    for index in fronts {
        if backs.contains(&corners(&pieces[index].bounds)) {
            pieces[index].flags &= !PieceFlags::DRAWN;
        }
    }
    pieces.retain(|piece| {
        piece.flags.intersects(PieceFlags::DRAWN | PieceFlags::CASTS | PieceFlags::SOLID)
    });
}

fn corners(bounds: &Bounds) -> [i32; 6] {
    bytemuck::cast(*bounds)
}
