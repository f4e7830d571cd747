//! Cutting a face into triangles.

use super::Vector;

/// The triangles of a polygon that is flat or nearly so, as indices of its corners.
pub(super) fn triangulate(polygon: &[Vector]) -> Vec<[usize; 3]> {
    let count = polygon.len();
    let flat = flattened(polygon);
    let turn = |n: usize| {
        let [a, b, c] = [n, n + 1, n + 2].map(|n| flat[n % count]);
        (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0])
    };
    let is_convex = (0..count).all(|n| turn(n) >= 0.0) || (0..count).all(|n| turn(n) <= 0.0);
    if is_convex {
        return (2..count).map(|n| [0, n - 1, n]).collect();
    }
    let mut indices: Vec<usize> = Vec::new();
    earcut::Earcut::new().earcut(flat, &[], &mut indices);
    indices.as_chunks().0.to_vec()
}

/// The polygon as seen along the axis from which it looks largest.
fn flattened(polygon: &[Vector]) -> Vec<[f64; 2]> {
    let along =
        |axis: usize| polygon.iter().map(move |it| [1, 2].map(|n| f64::from(it[(axis + n) % 3])));
    let area = |axis: usize| {
        let edges = along(axis).zip(along(axis).cycle().skip(1));
        edges.map(|(from, to)| from[0] * to[1] - from[1] * to[0]).sum::<f64>().abs()
    };
    along((0..3).max_by(|&a, &b| area(a).total_cmp(&area(b))).unwrap_or(0)).collect()
}
