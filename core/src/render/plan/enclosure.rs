//! The nearest wall on each side of a light, and what those hide from it.
//!
//! A light in a small room reaches far into the next ones, where it lights almost nothing. What is
//! wholly behind one of its walls takes no light and needs no shadow. Walls are cut into pieces at
//! every doorway and corner, so the pieces in one plane are joined first.

use crate::pack::format::{Piece, VIEW_BITS, ViewBox};
use crate::render::frame::{IsoView, SceneGeometry};
use crate::render::shape::{FAR, Interval, PIXEL};

/// More than a projected shadow's error.
const MARGIN: i32 = PIXEL;
/// Lengths that are multiplied are in quarters of a pixel, and fit 15 bits.
const SHIFT: u32 = VIEW_BITS - 2;
const LONGEST: i32 = 1 << (14 + SHIFT);

/// Moves to the end of a list the casters that are hidden from a light, whatever the state of any
/// door, and says how many they are.
#[inline(never)]
pub(super) fn move_occluded_to_end(
    casters: &mut [u16],
    light: &[i32; 3],
    view: &IsoView<'_>,
) -> usize {
    let geometry = &view.geometry;
    let none = Wall {
        distance: FAR,
        heights: Interval::new(-FAR, FAR),
        stretches: Default::default(),
        len: 0,
    };
    let mut enclosure = Enclosure { light: *light, walls: [none; 4] };
    // A soft shadow is blurred from beyond the edges of pieces, where no wall hides anything.
    if view.key.lighting.soft_shadows() || !enclosure.find_walls(casters, geometry) {
        return 0;
    }
    let (mut next, mut hidden) = (0, 0);
    while let Some(rest @ [_, ..]) =
        casters.len().checked_sub(hidden).and_then(|end| casters.get_mut(next..end))
    {
        if geometry
            .grid
            .pieces
            .get(usize::from(rest[0]))
            .is_some_and(|it| enclosure.hides(&it.view))
        {
            rest.swap(0, rest.len() - 1);
            hidden += 1;
        } else {
            next += 1;
        }
    }
    hidden
}

struct Enclosure {
    light: [i32; 3],
    /// Toward `-u`, `+u`, `-v` and `+v`.
    walls: [Wall; 4],
}

/// The pieces in one plane that are level with the light, measured from the light.
#[derive(Clone, Copy)]
struct Wall {
    /// [`FAR`] if there is none.
    distance: i32,
    /// The heights that all of them cover.
    heights: Interval,
    /// Unbroken along the plane. Any more are forgotten.
    stretches: [Interval; 4],
    len: usize,
}

impl Enclosure {
    /// Says whether there are any.
    fn find_walls(&mut self, casters: &[u16], geometry: &SceneGeometry<'_>) -> bool {
        let (light, mut any) = (self.light, false);
        for joining in [false, true] {
            for &index in casters {
                let Some(Piece { view, facing: axis @ 0..2, gates: [0, 0], .. }) =
                    geometry.grid.pieces.get(usize::from(index))
                else {
                    continue;
                };
                let axis = usize::from(*axis);
                let ahead = view.min[axis] - light[axis];
                let (wall, distance) =
                    (&mut self.walls[2 * axis + usize::from(ahead > 0)], ahead.abs());
                if distance >= wall.distance + i32::from(joining)
                    || !(view.min[2] < light[2] && light[2] < view.max[2])
                {
                    continue;
                }
                let along = range(view, 1 - axis, &light);
                if joining {
                    if distance == wall.distance {
                        wall.join(along, heights(view, &light, &geometry.extent));
                    }
                } else if distance >= MARGIN && along.start < distance && -distance < along.end {
                    (wall.distance, any) = (distance, true);
                }
            }
            if !any {
                break;
            }
        }
        any
    }

    /// True only if all of a box lies in the shadow of one wall.
    #[inline(never)]
    fn hides(&self, solid: &ViewBox) -> bool {
        (0..2).any(|axis| {
            let Interval { start, end } = range(solid, axis, &self.light);
            let (wall, near, far) = match start > 0 {
                true => (&self.walls[2 * axis + 1], start, end),
                false => (&self.walls[2 * axis], -end, -start),
            };
            near >= wall.distance && wall.distance < far && far < LONGEST && {
                let depths = [wall.distance >> SHIFT, near >> SHIFT, far >> SHIFT];
                let along = range(solid, 1 - axis, &self.light);
                wall.stretches[..wall.len.min(4)].iter().any(|&it| passes(along, it, &depths))
                    && passes(range(solid, 2, &self.light), wall.heights, &depths)
            }
        })
    }
}

impl Wall {
    #[inline(never)]
    fn join(&mut self, mut along: Interval, heights: Interval) {
        self.heights = self.heights.intersection(heights);
        let mut kept = 0;
        for index in 0..self.len {
            let other = self.stretches[index % 4];
            if other.start <= along.end && along.start <= other.end {
                along = Interval::new(along.start.min(other.start), along.end.max(other.end));
            } else {
                (self.stretches[kept % 4], kept) = (other, kept + 1);
            }
        }
        if let Some(free) = self.stretches.get_mut(kept) {
            (*free, self.len) = (along, kept + 1);
        }
    }
}

#[inline(always)]
fn range(solid: &ViewBox, axis: usize, light: &[i32; 3]) -> Interval {
    Interval::new(solid.min[axis] - light[axis], solid.max[axis] - light[axis])
}

/// A ray that leaves the scene through its top or bottom lights nothing, so a piece that reaches
/// either may as well go on.
fn heights(solid: &ViewBox, light: &[i32; 3], extent: &ViewBox) -> Interval {
    let own = range(solid, 2, light);
    Interval::new(
        if solid.min[2] <= extent.min[2] { -FAR } else { own.start },
        if solid.max[2] >= extent.max[2] { FAR } else { own.end },
    )
}

/// Whether every ray to a range of a box passes well within a range of a wall. The depths are those
/// of the wall, and of the nearest and furthest of the box.
#[inline(never)]
fn passes(to: Interval, within: Interval, &[wall, near, far]: &[i32; 3]) -> bool {
    let is_short = |out: i32, limit: i32| {
        // Rays only spread, so this holds for a wall of any length.
        let limit = limit - MARGIN;
        out.max(0) < limit
            || (out < LONGEST && limit > -LONGEST && {
                let (out, limit) = ((out.max(-LONGEST) >> SHIFT) + 1, limit >> SHIFT);
                out * (wall + i32::from(out > 0)) < limit * if limit > 0 { near } else { far + 1 }
            })
    };
    is_short(to.end, within.end) && is_short(-to.start, -within.start)
}
