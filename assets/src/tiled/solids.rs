//! Joins the boxes of tiles into few large ones, which hide, cast and collide, and finds the faces
//! that are drawn.

use std::collections::BTreeMap;

use isolume_core::Rect;
use isolume_core::format::{Piece, PieceFlags, Projection, ViewBox, facing};
use isolume_core::offline::Hex;

use super::grid::{self, PIXEL};
use super::layout::Item;
use crate::bake::Bvh;
use crate::model::Up;
use crate::surface::{Area, ramp_piece};

/// Each side of a box: the axis that it is flat along, and whether it is at that axis's far end.
type Side = (usize, bool);

const SEEN_SIDES: [Side; 3] = [(2, true), (1, true), (0, false)];
const OTHER_SIDES: [Side; 3] = [(2, false), (1, false), (0, true)];
const LIGHTING: PieceFlags = PieceFlags::RECEIVES_LIGHTS.union(PieceFlags::RECEIVES_SHADOWS);

/// A rectangle that shows the map's picture.
pub(super) struct Face {
    /// It has no bounds or texture yet.
    pub piece: Piece,
    /// The item that it is a side of, and the index of the solid that it lies on.
    pub owner: Option<(usize, usize)>,
    /// Whether it shows only a sliver that sticks out of some tiles' boxes.
    pub is_sliver: bool,
}

pub(super) struct Solids {
    /// Blocks, and floors and walls that have no thickness. They have no bounds yet.
    pub all: Vec<Piece>,
    /// Whether each is a step of some stairs.
    is_step: Vec<bool>,
    /// Where each is in the picture.
    tree: Bvh,
    /// Each distinct box, with the last item that has it and the solid that holds it.
    boxes: BTreeMap<[i32; 6], (usize, usize)>,
}

impl Solids {
    pub fn new(items: &[Item]) -> Self {
        let mut boxes = BTreeMap::new();
        for (index, item) in items.iter().enumerate() {
            boxes.extend(
                item.boxes.iter().map(|it| (bytemuck::cast::<_, [i32; 6]>(*it), (index, 0))),
            );
        }
        let kinds = boxes.iter().map(|(&corners, &(item, _))| {
            let (view, item): (ViewBox, _) = (bytemuck::cast(corners), &items[item]);
            ((facing_of(&view), flags_of(item), item.up.is_some()), view, corners)
        });
        let (mut all, mut is_step) = (Vec::new(), Vec::new());
        for ((facing, flags, step), view, members) in joined(kinds.collect()) {
            for corners in members {
                boxes.entry(corners).and_modify(|it| it.1 = all.len());
            }
            all.push(Piece { view, facing, flags, ..Piece::default() });
            is_step.push(step);
        }
        let tree = Bvh::new(all.iter().map(|it| rect_of(&it.view)).zip(0..));
        Self { all, is_step, tree, boxes }
    }

    /// The solid that holds one of an item's boxes.
    pub fn holding(&self, view: &ViewBox) -> &Piece {
        &self.all[self.boxes[&bytemuck::cast::<_, [i32; 6]>(*view)].1]
    }

    /// Those that may be drawn within a rectangle of the picture.
    pub fn near(&self, area: &Rect) -> impl Iterator<Item = &Piece> + use<'_> {
        self.tree.search(area).into_iter().map(|it| &self.all[it])
    }

    /// The sides of each tile's boxes that face the viewer, less what other boxes bury.
    pub fn faces(&self) -> Vec<Face> {
        let mut faces = Vec::new();
        let has_top = |it: &Piece| {
            it.facing == facing::BLOCK
                && self.exposed(&it.view, (2, true), PieceFlags::empty()).is_some()
        };
        let has_top: Vec<_> = self.all.iter().map(has_top).collect();
        for (&corners, &owner) in &self.boxes {
            let (view, solid) = (bytemuck::cast(corners), &self.all[owner.1]);
            for side in SEEN_SIDES {
                // A buried part of a floor is kept, to be seen when the wall on it is cut away.
                let (view, flags) = match solid.facing {
                    facing::BLOCK if side.0 == 2 && has_top[owner.1] => {
                        (Some(side_of(&view, side)), solid.flags & LIGHTING)
                    }
                    facing::BLOCK => {
                        (self.exposed(&view, side, PieceFlags::empty()), solid.flags & LIGHTING)
                    }
                    facing if usize::from(facing) == side.0 => {
                        (Some(view), solid.flags & LIGHTING | PieceFlags::HIDES)
                    }
                    _ => continue,
                };
                let (facing, flags) = (side.0 as u8, flags | PieceFlags::DRAWN);
                let piece = view.map(|view| Piece { view, facing, flags, ..Piece::default() });
                faces.extend(piece.map(|piece| Face {
                    piece,
                    owner: Some(owner),
                    is_sliver: false,
                }));
            }
        }
        faces
    }

    /// The pieces that are not drawn. `ground` is the height below which nothing can go.
    pub fn pieces(&self, ground: i32) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for (solid, &is_step) in self.all.iter().zip(&self.is_step) {
            let casts = solid.flags & PieceFlags::CASTS;
            if solid.facing != facing::BLOCK {
                let flags = casts | solid.flags & PieceFlags::SOLID;
                pieces.extend((!flags.is_empty()).then_some(Piece { flags, ..*solid }));
                continue;
            }
            pieces.push(Piece { flags: casts | PieceFlags::HIDES, ..*solid });
            let flags =
                PieceFlags::SOLID | if is_step { PieceFlags::STEP } else { PieceFlags::empty() };
            let sides = SEEN_SIDES.into_iter().chain(OTHER_SIDES);
            for side in sides.filter(|_| solid.flags.contains(PieceFlags::SOLID)) {
                let view = self.exposed(&solid.view, side, PieceFlags::SOLID);
                let view = view.filter(|it| it.max[2] > ground || side == (2, true));
                pieces.extend(view.map(|view| Piece {
                    view,
                    facing: side.0 as u8,
                    flags,
                    ..*solid
                }));
            }
        }
        pieces
    }

    /// The bounding rectangle of what is left of a box's side by the blocks that stand against it and
    /// have `flags`. A top is kept whole, as it is a tile's picture however little of it shows.
    fn exposed(&self, view: &ViewBox, (axis, is_far): Side, flags: PieceFlags) -> Option<ViewBox> {
        let mut side = side_of(view, (axis, is_far));
        let (at, axes) = (side.min[axis], other_axes(axis));
        let area =
            |it: &ViewBox| Area { min: axes.map(|n| it.min[n]), max: axes.map(|n| it.max[n]) };
        let buries = |&index: &usize| {
            let Piece { view, flags: own, .. } = &self.all[index];
            // Bodies do not meet steps, so they must still meet what is behind them.
            let counts = own.contains(flags) && (flags.is_empty() || !self.is_step[index]);
            counts && (view.min[axis]..view.max[axis]).contains(&(at - i32::from(!is_far)))
        };
        let against = self.tree.search(&rect_of(&side)).into_iter().filter(buries);
        let rest = area(&side).without(against.map(|it| area(&self.all[it].view)));
        for (n, along) in axes.into_iter().enumerate().filter(|_| axis != 2) {
            side.min[along] = rest.iter().map(|it| it.min[n]).min()?;
            side.max[along] = rest.iter().map(|it| it.max[n]).max()?;
        }
        (!rest.is_empty()).then_some(side)
    }

    /// The height of the lowest top at a place in the picture that has nothing standing on it there.
    pub fn surface_at(&self, point: [f64; 2]) -> Option<i32> {
        let near: Vec<_> =
            self.near(&Rect::new(point[0] as i32 - 1, point[1] as i32 - 1, 3, 3)).collect();
        let is_free = |top: &&&Piece| {
            let [u, v, w] = grid::under(point, top.view.max[2]);
            let is_over = |it: &ViewBox| {
                (it.min[0]..=it.max[0]).contains(&u) && (it.min[1]..=it.max[1]).contains(&v)
            };
            let holds =
                |it: &&Piece| is_over(&it.view) && (it.view.min[2]..it.view.max[2]).contains(&w);
            is_over(&top.view) && !near.iter().any(holds)
        };
        near.iter().filter(is_free).map(|it| it.view.max[2]).min()
    }
}

/// The walls round some boxes, which stop bodies but let sight and bullets through.
pub(super) fn barriers(boxes: &[ViewBox]) -> Vec<Piece> {
    let flags = PieceFlags::SOLID | PieceFlags::GAP;
    let mut pieces = Vec::new();
    for (_, view, _) in joined(boxes.iter().map(|&it| ((), it, ())).collect()) {
        for side in SEEN_SIDES.into_iter().chain(OTHER_SIDES).filter(|it| it.0 != 2) {
            pieces.push(Piece {
                view: side_of(&view, side),
                facing: side.0 as u8,
                flags,
                ..Piece::default()
            });
        }
    }
    pieces
}

/// The slopes that bodies meet in place of stairs. Flights that are side by side share one.
pub(super) fn ramps(items: &[Item], projection: &Projection) -> Vec<Piece> {
    let flights = items.iter().filter(|it| it.flags.solid).filter_map(|item| {
        let (view, up): (_, Up) = item.boxes.iter().copied().reduce(grid::union).zip(item.up)?;
        (view.min[2] < view.max[2]).then_some((
            (up as u8, view.min[up.axis()], view.min[2]),
            view,
            up,
        ))
    });
    let ramp = |(_, view, ups): (_, ViewBox, Vec<Up>)| {
        ramp_piece(grid::bounds_of(&view, projection), ups[0], 0, *projection)
    };
    joined(flights.collect()).into_iter().map(ramp).collect()
}

/// Joins the boxes of each kind that meet face to face. Each result lists what it was made of, from
/// its least corner on.
pub(super) fn joined<K: Ord + Copy, T>(boxes: Vec<(K, ViewBox, T)>) -> Vec<(K, ViewBox, Vec<T>)> {
    let mut groups: Vec<_> =
        boxes.into_iter().map(|(kind, view, it)| (kind, view, vec![it])).collect();
    for axis in 0..3 {
        let section = |it: &ViewBox| other_axes(axis).map(|n| [it.min[n], it.max[n]]);
        groups.sort_by_key(|(kind, view, _)| (*kind, section(view), view.min[axis]));
        groups.dedup_by(|next, group| {
            let meets = next.0 == group.0
                && section(&next.1) == section(&group.1)
                && next.1.min[axis] == group.1.max[axis];
            if meets {
                group.1.max[axis] = next.1.max[axis];
                group.2.append(&mut next.2);
            }
            meets
        });
    }
    groups
}

/// The two axes that lie in a plane that is flat along `axis`.
pub(super) fn other_axes(axis: usize) -> [usize; 2] {
    [[1, 2], [0, 2], [0, 1]][axis]
}

fn side_of(view: &ViewBox, (axis, is_far): Side) -> ViewBox {
    let (mut side, at) = (*view, if is_far { view.max[axis] } else { view.min[axis] });
    (side.min[axis], side.max[axis]) = (at, at);
    side
}

fn facing_of(view: &ViewBox) -> u8 {
    (0..3).find(|&n| view.min[n] == view.max[n]).map_or(facing::BLOCK, |it| it as u8)
}

fn flags_of(item: &Item) -> PieceFlags {
    let switches = [
        (item.flags.solid, PieceFlags::SOLID),
        (item.flags.receive_lights, PieceFlags::RECEIVES_LIGHTS),
        (item.flags.receive_shadows, PieceFlags::RECEIVES_SHADOWS),
        (item.flags.cast_shadows, PieceFlags::CASTS),
    ];
    switches.into_iter().filter(|it| it.0).map(|it| it.1).collect()
}

/// A rectangle of the picture that holds a box, and is not empty however small that is.
fn rect_of(view: &ViewBox) -> Rect {
    Hex::of_box(&ViewBox { min: view.min.map(|it| it - PIXEL), max: view.max.map(|it| it + PIXEL) })
        .rect()
}
