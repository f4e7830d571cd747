//! Joins neighbouring pieces that look like one, such as the tops of a tile editor's blocks.
//!
//! Each face costs something to plan and to set up in every band, whatever its size. The joined
//! pieces are only drawn: the originals still hide, cast, collide and are picked.

use std::collections::BTreeMap;

use isolume_core::format::PieceFlags;
use isolume_core::format::{Piece, facing};
use isolume_core::{Bounds, Rect};

use super::Bvh;

/// The overlaps that may be looked at for each piece of a plane, so that compiling stays linear.
const OVERLAPS_FOR_EACH: usize = 16;

/// A scene's pieces, with the joined ones after its own.
pub(crate) struct Merged {
    pub pieces: Vec<Piece>,
    /// How many of them are the scene's own.
    pub own: usize,
    /// How many of those are in its grid. The rest are only drawn, on others that are.
    pub in_grid: usize,
    /// The indices of those that fragments are made from.
    pub drawn: Vec<usize>,
}

/// A rectangle that some pieces fill.
struct Group {
    /// The range of each of the plane's two coordinates, in view units.
    ranges: [[i32; 2]; 2],
    members: Vec<usize>,
}

pub(crate) fn merge(own: &[Piece], in_grid: usize) -> Merged {
    let mut merged = Merged { pieces: own.to_vec(), own: own.len(), in_grid, drawn: Vec::new() };
    let mut planes = BTreeMap::<_, Vec<usize>>::new();
    for (index, piece) in
        own.iter().enumerate().filter(|(_, it)| it.flags.contains(PieceFlags::DRAWN))
    {
        let depth = piece.view.min[usize::from(piece.facing)];
        planes.entry((piece.facing, depth)).or_default().push(index);
    }
    for plane in planes.into_values() {
        let mut alike = BTreeMap::<_, Vec<Group>>::new();
        for (index, is_free) in plane.iter().copied().zip(free_to_join(own, &plane)) {
            let piece = &own[index];
            if is_free {
                let look = (piece.texture, piece.texture_origin, lighting_flags(piece));
                let group = Group { ranges: ranges(piece), members: vec![index] };
                alike.entry(look).or_default().push(group);
            } else {
                merged.drawn.push(index);
            }
        }
        for groups in alike.into_values() {
            join_along(1, join_along(0, groups)).iter().for_each(|it| merged.add(&it.members));
        }
    }
    merged
}

impl Merged {
    fn add(&mut self, members: &[usize]) {
        if members.len() == 1 || self.pieces.len() >= usize::from(u16::MAX) {
            return self.drawn.extend(members);
        }
        let [first, last] = [members[0], members[members.len() - 1]].map(|it| self.pieces[it]);
        let mut piece = Piece { flags: lighting_flags(&first), ..first };
        piece.bounds = Bounds { min: first.bounds.min, max: last.bounds.max };
        piece.view.max = last.view.max;
        self.drawn.push(self.pieces.len());
        self.pieces.push(piece);
    }
}

fn lighting_flags(piece: &Piece) -> PieceFlags {
    piece.flags & (PieceFlags::RECEIVES_LIGHTS | PieceFlags::RECEIVES_SHADOWS)
}

fn ranges(piece: &Piece) -> [[i32; 2]; 2] {
    let axes = match piece.facing {
        facing::WALL_Y => [1, 2],
        facing::WALL_X => [0, 2],
        _ => [0, 1],
    };
    axes.map(|axis| [piece.view.min[axis], piece.view.max[axis]])
}

/// For each piece of a plane, whether it is always there and overlaps no other. Where pieces
/// overlap, their order decides which is seen, and a joined piece has no place in that order.
fn free_to_join(pieces: &[Piece], plane: &[usize]) -> Vec<bool> {
    let rect = |&index: &usize| {
        let [[left, right], [top, bottom]] = ranges(&pieces[index]);
        Rect::new(left, top, right.abs_diff(left).max(1), bottom.abs_diff(top).max(1))
    };
    let tree = Bvh::new(plane.iter().map(rect).zip(0..));
    let mut allowed = OVERLAPS_FOR_EACH * plane.len();
    let is_free = |index: &usize| {
        allowed > 0 && pieces[*index].gates == [0; 2] && {
            let overlaps = tree.search(&rect(index)).len();
            allowed = allowed.saturating_sub(overlaps);
            overlaps == 1
        }
    };
    plane.iter().map(is_free).collect()
}

/// Joins the rectangles that meet end to end along one coordinate and match along the other. Each
/// group's members run from its least corner to its greatest.
fn join_along(axis: usize, mut groups: Vec<Group>) -> Vec<Group> {
    groups.sort_by_key(|it| (it.ranges[1 - axis], it.ranges[axis]));
    groups.dedup_by(|next, group| {
        let meets = next.ranges[1 - axis] == group.ranges[1 - axis]
            && next.ranges[axis][0] == group.ranges[axis][1];
        if meets {
            group.ranges[axis][1] = next.ranges[axis][1];
            group.members.append(&mut next.members);
        }
        meets
    });
    groups
}
