//! The shown scene's geometry, as the renderer asks for it: in view space, and only what exists now.

use crate::grid::Grid;
use crate::math::{Bounds, Fx, Vec3};
use crate::pack::format::{Piece, Scene, Tables, ViewBox, facing, piece_flag};
use crate::render::shape::{AxisPlane, FAR, Hex, PIXEL, Ratio};
use crate::world::{ActiveScene, WorldState};

#[derive(Clone, Copy)]
pub(crate) struct SceneGeometry<'f> {
    pub(crate) world: &'f WorldState<'f>,
    pub(crate) scene: &'f Scene,
    pub(crate) grid: Grid<'f>,
    /// Holds every plane.
    pub(crate) extent: ViewBox,
    /// World units per pixel, horizontally and vertically.
    unscale: [Ratio; 2],
}

impl<'f> SceneGeometry<'f> {
    pub(crate) fn new(world: &'f WorldState<'f>, active: ActiveScene<'f>) -> Self {
        let (scene, projection) = (active.record, active.record.projection);
        let unscale = [projection.level, projection.upright]
            .map(|it| Ratio::new(1 << 16, it.to_bits() as u32));
        Self {
            world,
            scene,
            grid: active.grid,
            extent: projection.view_box(&scene.bounds),
            unscale,
        }
    }

    pub(crate) fn tables(&self) -> &'f Tables<'f> {
        &self.world.pack.tables
    }

    #[inline(always)]
    pub(crate) fn exists(&self, piece: &Piece) -> bool {
        piece.gates == [0, 0] || self.admits(piece)
    }

    #[inline(never)]
    fn admits(&self, piece: &Piece) -> bool {
        self.world.gates.admit(piece)
    }

    /// Visits the pieces that have any of `flags` and touch `area`, whether or not they exist now.
    pub(crate) fn each_possible(
        &self,
        area: &ViewBox,
        flags: u8,
        visit: &mut dyn FnMut(u16, &'f Piece),
    ) {
        self.grid.each_near(&self.in_world(area), &mut |first, pieces| {
            for (offset, piece) in pieces.iter().enumerate() {
                if piece.flags & flags != 0 && piece.view.touches(area) {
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

    /// Visits the pieces that are drawn or hide others within an outline on the map, each with the
    /// part of that outline that it covers.
    pub(crate) fn each_within(&self, area: &Hex, visit: &mut dyn FnMut(u16, &'f Piece, &Hex)) {
        let prism = self.seen_within(area);
        self.each_possible(&prism, piece_flag::DRAWN | piece_flag::HIDES, &mut |index, piece| {
            if let Some(hex) = &self.part_within(piece, area) {
                visit(index, piece, hex);
            }
        });
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn part_within(&self, piece: &Piece, area: &Hex) -> Option<Hex> {
        if self.exists(piece) { Hex::of_box(&piece.view).intersection(area) } else { None }
    }

    /// Visits those of the listed pieces that touch `area` and exist.
    #[inline(never)]
    pub(crate) fn each_of(
        &self,
        listed: &[u16],
        area: &ViewBox,
        visit: &mut dyn FnMut(u16, &'f Piece),
    ) {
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

    /// Visits at least the pieces that cast a shadow on `target` from a light. They are looked for
    /// in the grid, unless they are known to be among those `listed`.
    pub(crate) fn each_caster(
        &self,
        light: [i32; 3],
        target: &ViewBox,
        listed: Option<&[u16]>,
        visit: &mut dyn FnMut(u16, &'f Piece),
    ) {
        let mut between = target.union(&ViewBox::at(light));
        let headroom = (self.extent.max[2] - target.min[2]).max(0) + PIXEL;
        if light[2] - target.min[2] > headroom {
            // Nothing stands above the scene, so a sun's rays matter only until they rise out of it.
            let share =
                Ratio::new((headroom + (headroom >> 9)) as u32, (light[2] - target.min[2]) as u32);
            for (axis, &toward) in light.iter().enumerate().take(2) {
                between.min[axis] =
                    target.min[axis] + share.of((toward - target.min[axis]).min(0)) - PIXEL;
                between.max[axis] =
                    target.max[axis] + share.of((toward - target.max[axis]).max(0)) + PIXEL;
            }
        }
        if let Some(listed) = listed {
            return self.each_of(listed, &between, visit);
        }
        self.each_possible(&between, piece_flag::CASTS, &mut |index, piece| {
            if self.exists(piece) {
                visit(index, piece);
            }
        });
    }

    /// The block that hides on a piece's behalf, or else the piece itself.
    pub(crate) fn occluder_of(&self, piece: &'f Piece) -> &'f Piece {
        let mut occluder = piece;
        if piece.flags & piece_flag::HIDES == 0 {
            self.each_possible(&piece.view, piece_flag::HIDES, &mut |_, block| {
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

#[inline(never)]
fn is_side_of(piece: &Piece, block: &Piece) -> bool {
    let (plane, whole) = (AxisPlane::of(piece), &block.view);
    let fits = plane.flat(&whole.min) == plane.flat(&piece.view.min)
        && plane.flat(&whole.max) == plane.flat(&piece.view.max);
    block.facing == facing::BLOCK && fits && plane.gaps(whole)[1] == 0
}

/// Visits the boxes that a piece blocks a light with: itself, or an open block's sides from inside.
#[inline]
pub(crate) fn each_blocker(piece: &Piece, light: [i32; 3], mut visit: impl FnMut(&ViewBox)) {
    if piece.flags & piece_flag::OPEN_BELOW == 0 || !piece.view.surrounds(light) {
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
