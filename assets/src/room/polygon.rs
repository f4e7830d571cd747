//! Plane geometry.

use crate::model::Point2;

/// Lengths and areas smaller than this are rounding.
pub(crate) const TINY: f64 = 1e-6;

/// Twice the area of a triangle; positive if it goes clockwise on the screen.
pub(crate) fn turn(a: Point2, b: Point2, c: Point2) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

/// Twice a polygon's area, signed as [`turn`] is.
pub(crate) fn winding(polygon: &[Point2]) -> f64 {
    edges(polygon).map(|[from, to]| turn(polygon[0], from, to)).sum()
}

pub(crate) fn edges(polygon: &[Point2]) -> impl Iterator<Item = [Point2; 2]> + Clone {
    (0..polygon.len()).map(|n| [polygon[n], polygon[(n + 1) % polygon.len()]])
}

pub(crate) fn distance(a: Point2, b: Point2) -> f64 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt()
}

pub(crate) fn between(from: Point2, to: Point2, share: f64) -> Point2 {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

pub(crate) fn distance_to_edge(point: Point2, [from, to]: [Point2; 2]) -> f64 {
    let along: f64 = (0..2).map(|axis| (point[axis] - from[axis]) * (to[axis] - from[axis])).sum();
    let share = along / distance(from, to).powi(2).max(TINY);
    distance(point, between(from, to, share.clamp(0.0, 1.0)))
}

/// Where two edges pass through each other. Touching does not count.
pub(crate) fn crossing([a, b]: [Point2; 2], [c, d]: [Point2; 2]) -> Option<Point2> {
    let apart = |one: f64, other: f64| one.min(other) < -TINY && one.max(other) > TINY;
    let (before, after) = (turn(c, d, a), turn(c, d, b));
    (apart(before, after) && apart(turn(a, b, c), turn(a, b, d)))
        .then(|| between(a, b, before / (before - after)))
}

pub(crate) fn touches(polygon: &[Point2], point: Point2) -> bool {
    edges(polygon).any(|edge| distance_to_edge(point, edge) < 1.0 / 128.0)
}

/// Whether a point is inside a polygon or on its outline.
pub(crate) fn contains(polygon: &[Point2], point: Point2) -> bool {
    surrounds(polygon, point) || touches(polygon, point)
}

/// Whether a point is inside a polygon. On the outline it may go either way.
pub(crate) fn surrounds(polygon: &[Point2], point: Point2) -> bool {
    let crossed = edges(polygon).filter(|&[from, to]| {
        (from[1] > point[1]) != (to[1] > point[1])
            && (turn(point, from, to) > 0.0) == (to[1] > from[1])
    });
    crossed.count() % 2 == 1
}

/// The least and greatest `x` and `y`.
pub(crate) fn bounds(polygon: &[Point2]) -> [Point2; 2] {
    [f64::min, f64::max].map(|pick| {
        [0, 1].map(|axis| polygon.iter().map(|it| it[axis]).reduce(pick).unwrap_or(0.0))
    })
}
