//! Walkboxes cut into triangles, over each of which the values change evenly.

use super::polygon::{TINY, distance, distance_to_edge, turn, winding};
use crate::model::{Point2, Values};

type Corner = (Point2, Values);

/// Triangles that cover `polygon`. Each of `joints` that lies on one of its edges becomes a corner
/// too, so that the values agree all along an edge that it shares with another polygon.
pub(crate) fn triangles(polygon: &[Corner], joints: &[Corner]) -> Vec<[Corner; 3]> {
    let mut ring: Vec<Corner> = Vec::new();
    for (&from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let on_edge =
            |it: &&Corner| it.0 != to.0 && distance_to_edge(it.0, [from.0, to.0]) < 1.0 / 128.0;
        let mut side: Vec<_> =
            std::iter::once(&from).chain(joints.iter().filter(on_edge)).collect();
        side.sort_by(|a, b| distance(from.0, a.0).total_cmp(&distance(from.0, b.0)));
        side.dedup_by_key(|it| it.0);
        ring.extend(side);
    }
    if winding(&ring.iter().map(|it| it.0).collect::<Vec<_>>()) < 0.0 {
        ring.reverse();
    }
    let mut triangles = Vec::new();
    while ring.len() >= 3 {
        let ear = |n: usize| [n + ring.len() - 1, n, n + 1].map(|n| ring[n % ring.len()]);
        // The shortest cut first keeps the triangles from being slivers.
        let cut = |&n: &usize| distance(ear(n)[0].0, ear(n)[2].0);
        let mut order: Vec<_> = (0..ring.len()).collect();
        order.sort_by(|a, b| cut(a).total_cmp(&cut(b)));
        let Some(tip) = order.into_iter().find(|&n| is_ear(ear(n).map(|it| it.0), &ring)) else {
            break;
        };
        triangles.push(ear(tip));
        ring.remove(tip);
    }
    triangles
}

fn is_ear([a, b, c]: [Point2; 3], ring: &[Corner]) -> bool {
    let holds =
        |it: Point2| [[a, b], [b, c], [c, a]].iter().all(|&[from, to]| turn(from, to, it) > -TINY);
    turn(a, b, c) > TINY && !ring.iter().any(|it| ![a, b, c].contains(&it.0) && holds(it.0))
}

/// How much each value changes for a unit of `x`, and of `y`.
pub(crate) fn slopes([(a, at_a), (b, at_b), (c, at_c)]: [Corner; 3]) -> [[f64; 2]; 3] {
    [0, 1, 2].map(|n| {
        let (to_b, to_c) = (at_b[n] - at_a[n], at_c[n] - at_a[n]);
        let x = to_b * (c[1] - a[1]) - to_c * (b[1] - a[1]);
        let y = to_c * (b[0] - a[0]) - to_b * (c[0] - a[0]);
        [x, y].map(|it| it / turn(a, b, c))
    })
}
