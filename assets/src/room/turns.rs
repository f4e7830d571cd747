//! The points of a floor that a walk may turn at or end on, whichever areas are switched on.

use isolume_core::format::area_kind::{OBSTACLE, RIM, WALKBOX};

use super::polygon::{
    TINY, contains, crossing, distance, edges, surrounds, touches, turn, winding,
};
use crate::model::{Area, Point2};

/// How far clear of an obstacle's corner a path goes, in pixels.
const CLEARANCE: f64 = 1.0 / 8.0;

#[derive(Default)]
pub(crate) struct Waypoints {
    pub turns: Vec<Point2>,
    pub nooks: Vec<Point2>,
}

impl Waypoints {
    pub fn of(areas: &[Area]) -> Self {
        let borders: Vec<_> = areas.iter().filter(|it| it.kind <= RIM).collect();
        let mut this = Self::default();
        for (index, area) in borders.iter().enumerate() {
            let others = || borders.iter().enumerate().filter(|it| it.0 != index).map(|it| it.1);
            let (ring, sense) = (&area.corners, winding(&area.corners).signum());
            for n in 0..ring.len() {
                let [before, corner, after] =
                    [n + ring.len() - 1, n, n + 1].map(|n| ring[n % ring.len()]);
                let bend = turn(before, corner, after) * if area.kind == RIM { 1.0 } else { sense };
                let joins =
                    || others().any(|it| it.kind == WALKBOX && touches(&it.corners, corner));
                match area.kind {
                    OBSTACLE if bend > TINY => this.turns.push(clear_of(before, corner, after)),
                    WALKBOX | RIM if bend < -TINY => this.turns.push(corner),
                    WALKBOX if joins() => this.turns.push(corner),
                    _ => {}
                }
            }
            for other in &borders[..index] {
                let pairs =
                    edges(ring).flat_map(|own| edges(&other.corners).map(move |it| (own, it)));
                let both_floor = area.kind == WALKBOX && other.kind == WALKBOX;
                let list = if both_floor { &mut this.turns } else { &mut this.nooks };
                list.extend(pairs.filter_map(|(own, other)| crossing(own, other)));
            }
        }
        for list in [&mut this.turns, &mut this.nooks] {
            list.sort_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
            list.dedup();
        }
        this
    }
}

/// A point just beyond the tip of a corner.
fn clear_of(before: Point2, corner: Point2, after: Point2) -> Point2 {
    let away =
        |from: Point2| [0, 1].map(|axis| (corner[axis] - from[axis]) / distance(from, corner));
    let out = [0, 1].map(|axis| away(before)[axis] + away(after)[axis]);
    [0, 1].map(|axis| corner[axis] + out[axis] / distance(out, [0.0; 2]) * CLEARANCE)
}

/// Whether one could stand at a point, with the areas as the scene starts. The edge of a map's
/// paint is a little outside its outline, so a point near that outline passes.
pub(crate) fn is_walkable(areas: &[Area], point: Point2) -> bool {
    let of =
        |kind| areas.iter().filter(move |it| it.kind == kind && it.enabled).map(|it| &it.corners);
    let near_rim = of(RIM)
        .flat_map(|it| edges(it))
        .any(|it| super::polygon::distance_to_edge(point, it) < 1.5);
    of(WALKBOX).any(|it| contains(it, point))
        && !of(OBSTACLE).any(|it| contains(it, point))
        && (of(RIM).count() == 0
            || near_rim
            || of(RIM).filter(|it| surrounds(it, point)).count() % 2 == 1)
}
