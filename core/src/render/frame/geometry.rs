//! The shown scene's geometry, as the renderer asks for it: in view space, and only what exists now.

use crate::grid::Grid;
use crate::math::{Bounds, Fx, Point, Rect, Vec3};
use crate::pack::format::{
    BakedLight, BvhNode, NONE, Piece, PieceFlags, Scene, Tables, ViewBox, facing,
};
use crate::render::shape::{AxisPlane, FAR, Hex, PIXEL, Ratio, each_leaf, same};
use crate::world::{ActiveScene, WorldState};

#[derive(Clone, Copy)]
pub(crate) struct SceneGeometry<'f> {
    pub(crate) world: &'f WorldState<'f>,
    pub(crate) scene: &'f Scene,
    pub(crate) grid: Grid<'f>,
    /// Holds every plane.
    pub(crate) extent: ViewBox,
    /// These are as [`BakedScene`](crate::pack::format::BakedScene) has them, and empty in a pack
    /// that has no baked data.
    piece_tree: &'f [BvhNode],
    ground_tree: &'f [BvhNode],
    pub(crate) fragment_tree: &'f [BvhNode],
    baked_lights: &'f [BakedLight],
    pub(crate) baked_softness: Point,
    /// World units per pixel, horizontally and vertically.
    pub(super) unscale: [Ratio; 2],
}

impl<'f> SceneGeometry<'f> {
    pub(crate) fn new(world: &'f WorldState<'f>, active: ActiveScene<'f>) -> Self {
        let (scene, projection) = (active.record, active.record.projection);
        let unscale = [projection.horizontal, projection.vertical]
            .map(|it| Ratio::new(1 << 16, it.to_bits() as u32));
        let all = &world.pack.tables;
        let baked = all.baked_scenes.get(usize::from(active.index)).copied().unwrap_or_default();
        Self {
            world,
            scene,
            grid: active.grid,
            extent: projection.view_box(&scene.bounds),
            piece_tree: baked.piece_tree.of(all.bvh_nodes),
            ground_tree: baked.ground_tree.of(all.bvh_nodes),
            fragment_tree: baked.fragment_tree.of(all.bvh_nodes),
            baked_lights: baked.lights.of(all.baked_lights),
            baked_softness: baked.softness.into(),
            unscale,
        }
    }

    pub(crate) fn tables(&self) -> &'f Tables<'f> {
        &self.world.pack.tables
    }

    /// The index of a light among the scene's baked lights, or `NONE`.
    #[inline(never)]
    pub(super) fn find_baked_light(&self, light: &BakedLight) -> u32 {
        let index = self.baked_lights.partition_point(|it| it.key < light.key);
        if self.baked_lights.get(index).is_some_and(|it| same(it, light)) {
            index as u32
        } else {
            NONE
        }
    }

    #[inline(always)]
    pub(crate) fn exists(&self, piece: &Piece) -> bool {
        piece.gates == [0, 0] || self.admits(piece)
    }

    #[inline(never)]
    fn admits(&self, piece: &Piece) -> bool {
        self.world.gates.admit(piece)
    }

    /// Visits the floors and casters that have any of `flags` and touch `area`, whether or not they
    /// exist now. It may visit other such pieces too.
    #[inline(never)]
    pub(crate) fn each_possible(
        &self,
        area: &ViewBox,
        flags: PieceFlags,
        visit: &mut dyn FnMut(u16, &'f Piece),
    ) {
        if self.ground_tree.is_empty() {
            return self.each_in_grid(area, flags, visit);
        }
        let ([left, top, _], [right, bottom, _]) = (area.min, area.max);
        let ground = Rect { left, top, right: right + 1, bottom: bottom + 1 };
        each_leaf(self.ground_tree, &ground, &mut |index| {
            if let Some(piece) = self.grid.pieces.get(index as usize)
                && piece.flags.intersects(flags)
                && piece.view.min[2] <= area.max[2]
                && area.min[2] <= piece.view.max[2]
            {
                visit(index as u16, piece);
            }
        });
    }

    /// Visits the pieces that have any of `flags` and touch `area`, in a pack with no baked data.
    #[cold]
    #[inline(never)]
    fn each_in_grid(
        &self,
        area: &ViewBox,
        flags: PieceFlags,
        visit: &mut dyn FnMut(u16, &'f Piece),
    ) {
        self.grid.each_near(&self.in_world(area), &mut |first, pieces| {
            for (offset, piece) in pieces.iter().enumerate() {
                if piece.flags.intersects(flags) && piece.view.touches(area) {
                    visit(first + offset as u16, piece);
                }
            }
        });
    }

    /// A box that holds all of the scene that is seen within an outline on the map.
    pub(crate) fn seen_within(&self, area: &Hex) -> ViewBox {
        let (bottom, top) = (self.extent.min[2], self.extent.max[2]);
        let [u, v] = AxisPlane { axis: AxisPlane::FLOOR, at: bottom }.within(area);
        let rise = top - bottom;
        ViewBox { min: [u.start - rise, v.start, bottom], max: [u.end, v.end + rise, top] }
    }

    /// Visits at least the pieces that exist, and are drawn or hide others, within an area of the map.
    #[inline(never)]
    pub(crate) fn each_within(&self, area: &Hex, visit: &mut dyn FnMut(u16, &'f Piece)) {
        let mut visit = |index: u16, piece: &'f Piece| {
            if self.exists(piece) {
                visit(index, piece);
            }
        };
        if self.piece_tree.is_empty() {
            let flags = PieceFlags::DRAWN | PieceFlags::HIDES;
            return self.each_in_grid(&self.seen_within(area), flags, &mut visit);
        }
        each_leaf(self.piece_tree, &area.rect(), &mut |index| {
            if let Some(piece) = self.grid.pieces.get(index as usize) {
                visit(index as u16, piece);
            }
        });
    }

    /// Visits the pieces that exist, cast shadows and touch `area`. They are looked for in the scene,
    /// unless they are known to be among those `listed`.
    #[inline(never)]
    pub(crate) fn each_caster(
        &self,
        area: &ViewBox,
        listed: Option<&[u16]>,
        visit: &mut dyn FnMut(u16, &'f Piece),
    ) {
        let Some(listed) = listed else {
            return self.each_possible(area, PieceFlags::CASTS, &mut |index, piece| {
                if self.exists(piece) {
                    visit(index, piece);
                }
            });
        };
        let pieces = self.grid.pieces;
        for &index in listed {
            if let Some(piece) = pieces.get(usize::from(index))
                && piece.view.touches(area)
                && self.exists(piece)
            {
                visit(index, piece);
            }
        }
    }

    /// The block that hides on a piece's behalf, or else the piece itself.
    pub(crate) fn occluder_of(&self, piece: &'f Piece) -> &'f Piece {
        let mut occluder = piece;
        if !piece.flags.contains(PieceFlags::HIDES) {
            self.each_possible(&piece.view, PieceFlags::HIDES, &mut |_, block| {
                if is_side_of(piece, block) {
                    occluder = block;
                }
            });
        }
        occluder
    }

    /// A box in the world that holds a box in view space.
    fn in_world(&self, area: &ViewBox) -> Bounds {
        #[inline(never)]
        fn unscaled(unscale: Ratio, view: i32, outward: i32) -> Fx {
            let length = unscale.of(view.clamp(-FAR, FAR) + outward);
            let length = length + outward * (2 + (length.abs() >> 12));
            Fx::from_bits(length.clamp(-1 << 23, (1 << 23) - 1) << 8)
        }
        let corner = |view: &[i32; 3], outward: i32| {
            let part = |axis: usize| unscaled(self.unscale[axis / 2], view[axis], outward);
            Vec3::new(part(0), part(1), part(2))
        };
        Bounds { min: corner(&area.min, -1), max: corner(&area.max, 1) }
    }
}

/// A box that anything must touch to shade `target` from a light, if it is no higher than `ceiling`.
#[inline(never)]
pub(crate) fn caster_bounds(light: [i32; 3], target: &ViewBox, ceiling: i32) -> ViewBox {
    let mut between = target.union(&ViewBox::at(light));
    let headroom = (ceiling - target.min[2]).max(0) + PIXEL;
    if light[2] - target.min[2] > headroom + 16 * PIXEL {
        // The rays of a light that is high above matter only until they rise through the ceiling.
        let share =
            Ratio::new((headroom + (headroom >> 9)) as u32, (light[2] - target.min[2]) as u32);
        for (axis, &toward) in light.iter().enumerate().take(2) {
            between.min[axis] =
                target.min[axis] + share.of((toward - target.min[axis]).min(0)) - PIXEL;
            between.max[axis] =
                target.max[axis] + share.of((toward - target.max[axis]).max(0)) + PIXEL;
        }
    }
    between
}

#[inline(never)]
fn is_side_of(piece: &Piece, block: &Piece) -> bool {
    let (plane, whole) = (AxisPlane::of(piece), &block.view);
    // A block that was joined from tiles has several faces on each side.
    let fits = whole.intersection(&piece.view) == piece.view;
    block.facing == facing::BLOCK && fits && plane.gaps(whole)[1] == 0
}

/// Visits the boxes that a piece blocks a light with: itself, or an open block's sides from inside.
#[inline]
pub(crate) fn each_blocker(piece: &Piece, light: [i32; 3], mut visit: impl FnMut(&ViewBox)) {
    if !piece.flags.contains(PieceFlags::OPEN_BELOW) || !piece.view.surrounds(light) {
        return visit(&piece.view);
    }
    for side in 0..5 {
        let (mut blocker, axis) = (piece.view, side / 2);
        if side % 2 == 0 {
            blocker.min[axis] = blocker.max[axis];
        } else {
            blocker.max[axis] = blocker.min[axis];
        }
        visit(&blocker);
    }
}
