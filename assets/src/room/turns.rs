//! The points of a floor that a walk may turn at or end on, whichever areas are switched on.

use std::collections::BTreeSet;
use std::f64::consts::{PI, TAU};

use isolume_core::format::area_kind::{OBSTACLE, RIM, WALKBOX};

use super::polygon::{
    TINY, contains, crossing, distance, distance_to_edge, edges, surrounds, touches, turn, winding,
};
use crate::model::{Area, Point2};

/// How far clear of an obstacle's corner a path goes, in pixels.
const CLEARANCE: f64 = 1.0 / 8.0;
/// An edge this near to a point passes through it.
const ON_EDGE: f64 = 1e-5;
/// How far from a point the floor is sampled. The engine joins edges that are less than this apart.
const PROBE: f64 = 1.0 / 32.0;
/// The most switches at one point whose combinations are all tried.
const MAX_SWITCHES: usize = 6;

#[derive(Default)]
pub(crate) struct Waypoints {
    /// The vertices of the visibility graph: the corners that may stick into the floor.
    pub turns: Vec<Point2>,
    /// The points where outlines cross, at which a walk toward an unreachable goal may end.
    pub nooks: Vec<Point2>,
}

impl Waypoints {
    pub fn of(areas: &[Area]) -> Self {
        let borders: Vec<_> = areas.iter().filter(|it| it.kind <= RIM).collect();
        let fixed_floor = || borders.iter().filter(|it| it.kind == WALKBOX && it.id.is_none());
        let is_covered = |point| {
            fixed_floor().any(|it| surrounds(&it.corners, point) && !touches(&it.corners, point))
        };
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
                let waypoint = match area.kind {
                    OBSTACLE if bend > TINY => clear_of(before, corner, after),
                    WALKBOX | RIM if bend < -TINY => corner,
                    WALKBOX if joins() => corner,
                    _ => continue,
                };
                this.turns.extend(may_be_reflex(&borders, corner).then_some(waypoint));
            }
            for other in &borders[..index] {
                let pairs =
                    edges(ring).flat_map(|own| edges(&other.corners).map(move |it| (own, it)));
                let crossings = pairs.filter_map(|(own, other)| crossing(own, other));
                if area.kind == WALKBOX && other.kind == WALKBOX {
                    this.turns.extend(
                        crossings.filter(|&it| !is_covered(it) && may_be_reflex(&borders, it)),
                    );
                } else {
                    this.nooks.extend(crossings);
                }
            }
        }
        for list in [&mut this.turns, &mut this.nooks] {
            list.sort_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
            list.dedup();
        }
        this
    }
}

/// Whether a shortest path may turn at a point, with some choice of areas switched on. It may if
/// the floor there spans more than half a turn but not a whole one, or is in two parts that meet.
fn may_be_reflex(borders: &[&Area], point: Point2) -> bool {
    let mut angles = Vec::new();
    for edge in borders.iter().flat_map(|it| edges(&it.corners)) {
        match distance_to_edge(point, edge) {
            ..ON_EDGE => {
                let ends = edge.into_iter().filter(|&end| distance(end, point) > ON_EDGE);
                angles.extend(ends.map(|end| libm::atan2(end[1] - point[1], end[0] - point[0])));
            }
            // The engine's rounding decides what joins here, so the point is kept to be safe.
            ..=PROBE => return true,
            _ => {}
        }
    }
    angles.sort_by(f64::total_cmp);
    angles.extend(angles.first().map(|first| first + TAU));
    // The edges cut the point's surroundings into sectors, each wholly in or out of every area.
    let sectors = angles.windows(2).filter(|pair| pair[1] - pair[0] > TINY).map(|pair| {
        let (sin, cos) = libm::sincos(pair[0].midpoint(pair[1]));
        let probe = [point[0] + cos * PROBE, point[1] + sin * PROBE];
        let within = (0..borders.len()).filter(|&n| surrounds(&borders[n].corners, probe));
        (pair[1] - pair[0], within.collect::<Vec<_>>())
    });
    let sectors: Vec<_> = sectors.collect();
    let present = sectors.iter().flat_map(|(_, within)| within.iter().copied());
    let switches: BTreeSet<usize> = present.filter(|&n| borders[n].id.is_some()).collect();
    let has_map = borders.iter().any(|it| it.kind == RIM);
    let is_reflex = |choice: usize| {
        let is_on = |n: &&usize| {
            switches.iter().position(|it| it == *n).is_none_or(|bit| choice >> bit & 1 == 1)
        };
        let floor = sectors.iter().map(|(angle, within)| {
            let count =
                |kind| within.iter().filter(is_on).filter(|&&n| borders[n].kind == kind).count();
            (
                *angle,
                count(WALKBOX) > 0 && count(OBSTACLE) == 0 && (!has_map || count(RIM) % 2 == 1),
            )
        });
        let parts = floor
            .clone()
            .zip(floor.clone().cycle().skip(1))
            .filter(|(own, next)| own.1 && !next.1)
            .count();
        let span: f64 = floor.filter(|it| it.1).map(|it| it.0).sum();
        parts > 1 || (parts == 1 && span > PI + TINY)
    };
    switches.len() > MAX_SWITCHES || (0..1 << switches.len()).any(is_reflex)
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
    let near_rim = of(RIM).flat_map(|it| edges(it)).any(|it| distance_to_edge(point, it) < 1.5);
    of(WALKBOX).any(|it| contains(it, point))
        && !of(OBSTACLE).any(|it| contains(it, point))
        && (of(RIM).count() == 0
            || near_rim
            || of(RIM).filter(|it| surrounds(it, point)).count() % 2 == 1)
}
