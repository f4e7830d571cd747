//! A scale map: its alpha compressed without loss, and the outlines of its paint.

use std::collections::{BTreeSet, HashMap};

use isolume_core::format::MapRun;

use super::polygon::{between, distance, distance_to_edge, winding};
use crate::model::Point2;

/// How far inside the paint its outline runs, in pixels.
const INSET: f64 = 1.0 / 8.0;
/// How much further inside it may run to save corners.
const SLACK: f64 = 1.25;
/// The most corners of the pixels' own outline that one edge replaces.
const LOOK_AHEAD: usize = 512;

/// The bytes that the pack's `Scaling::map` describes.
pub(crate) fn compress(rows: &[Vec<u8>]) -> Vec<u8> {
    let (mut offsets, mut ramps, mut seen) = (Vec::new(), Vec::new(), HashMap::new());
    for row in rows {
        let offset = *seen.entry(row).or_insert_with(|| {
            let (offset, mut rest) = ((4 * rows.len() + size_of_val(&ramps[..])) as u32, &row[..]);
            while !rest.is_empty() {
                let tries = (0..=u8::MAX).step_by(8).map(|fraction| longest_ramp(rest, fraction));
                let ramp = tries.max_by_key(|it| it.len).unwrap_or_default();
                rest = &rest[ramp.len.into()..];
                ramps.push(ramp);
            }
            offset
        });
        offsets.extend(offset.to_le_bytes());
    }
    [&offsets, bytemuck::cast_slice(&ramps)].concat()
}

/// Each pixel narrows the range of steps that would give every pixel so far exactly.
fn longest_ramp(row: &[u8], fraction: u8) -> MapRun {
    let (mut least, mut most, mut len) = (i32::from(i16::MIN), i32::from(i16::MAX), 1);
    for (n, &alpha) in (1..i32::from(u8::MAX)).zip(&row[1..]) {
        let change = (i32::from(alpha) - i32::from(row[0])) * 256 - i32::from(fraction);
        let low = least.max((change + n - 1).div_euclid(n));
        let high = most.min((change + 255).div_euclid(n));
        if low > high {
            break;
        }
        (least, most, len) = (low, high, len + 1);
    }
    MapRun { len, first: row[0], fraction, step: (0.clamp(least, most) as i16).to_le_bytes() }
}

/// Gives each clear pixel the nearest paint in its row, and each clear row the nearest row's.
pub(crate) fn fill_gaps(rows: &mut [Vec<u8>]) {
    rows.iter_mut().for_each(|row| spread(row, |&alpha| alpha != 0));
    spread(rows, |row| row[0] != 0);
}

fn spread<T: Clone>(items: &mut [T], is_known: impl Fn(&T) -> bool) {
    let known: Vec<_> = (0..items.len()).filter(|&n| is_known(&items[n])).collect();
    for n in 0..items.len() {
        let after = known.partition_point(|&it| it < n);
        let near = known[after.saturating_sub(1)..].iter().take(2);
        if let Some(&nearest) = near.min_by_key(|it| it.abs_diff(n)) {
            items[n] = items[nearest].clone();
        }
    }
}

/// Polygons, with the paint on their right, that hold no clear pixel. `None` if they would have
/// more than `most` corners.
pub(crate) fn outlines(rows: &[Vec<u8>], most: usize) -> Option<Vec<Vec<Point2>>> {
    let painted = |x: i32, y: i32| {
        rows.get(y as usize).and_then(|row| row.get(x as usize)).is_some_and(|&alpha| alpha != 0)
    };
    // The upper sides of painted pixels that have none above. Every outline has one.
    let pixels = (0..).zip(rows).flat_map(|(y, row)| (0..row.len() as i32).map(move |x| [x, y]));
    let mut tops: BTreeSet<_> =
        pixels.filter(|&[x, y]| painted(x, y) && !painted(x, y - 1)).collect();
    let (mut all, mut corners) = (Vec::new(), 0);
    while let Some(&start) = tops.first() {
        let (mut ring, mut at, mut way) = (Vec::new(), start, [1, 0]);
        loop {
            if way == [1, 0] {
                tops.remove(&at);
            }
            at = [at[0] + way[0], at[1] + way[1]];
            let (right, left) = ([-way[1], way[0]], [way[1], -way[0]]);
            let ahead = |side: [i32; 2]| {
                painted(at[0] + ((way[0] + side[0]) >> 1), at[1] + ((way[1] + side[1]) >> 1))
            };
            let next = match (ahead(right), ahead(left)) {
                (false, _) => right,
                (true, true) => left,
                (true, false) => way,
            };
            if next != way {
                let inward = [right[0] - next[1], right[1] + next[0]];
                ring.push([0, 1].map(|axis| f64::from(at[axis]) + f64::from(inward[axis]) * INSET));
            }
            way = next;
            if (at, way) == (start, [1, 0]) {
                break;
            }
        }
        let ring = simplified(&ring, &|[x, y]| painted(x.floor() as i32, y.floor() as i32));
        corners += ring.len();
        (corners <= most).then(|| all.push(ring))?;
    }
    Some(all)
}

/// Joins each hole among some [`outlines`] to the outline round it, by a slit of no width straight
/// up through the paint. That leaves one polygon for each separate part.
pub(crate) fn without_holes(rings: Vec<Vec<Point2>>) -> Vec<Vec<Point2>> {
    // Outlines are found from the top, so the first is never a hole.
    let outer = rings.first().map_or(0.0, |it| winding(it).signum());
    let (mut polygons, mut holes): (Vec<_>, Vec<_>) =
        rings.into_iter().partition(|it| winding(it).signum() == outer);
    for hole in &mut holes {
        let top = (0..hole.len()).min_by(|&a, &b| hole[a][1].total_cmp(&hole[b][1]));
        hole.rotate_left(top.unwrap_or(0));
    }
    holes.sort_by(|a, b| a[0][1].total_cmp(&b[0][1]));
    for hole in holes {
        let [x, y] = hole[0];
        let crossings = polygons.iter().enumerate().flat_map(|(index, polygon)| {
            let each =
                (0..polygon.len()).map(|n| (n, polygon[n], polygon[(n + 1) % polygon.len()]));
            each.filter(|(_, from, to)| (from[0] > x) != (to[0] > x)).map(move |(n, from, to)| {
                (index, n + 1, between(from, to, (x - from[0]) / (to[0] - from[0]))[1])
            })
        });
        let above = crossings.filter(|it| it.2 < y).max_by(|a, b| a.2.total_cmp(&b.2));
        if let Some((index, corner, end)) = above {
            let detour = [&[[x, end]], &hole[..], &[[x, y], [x, end]]].concat();
            polygons[index].splice(corner..corner, detour);
            polygons[index].dedup();
        }
    }
    polygons
}

fn simplified(ring: &[Point2], painted: &dyn Fn(Point2) -> bool) -> Vec<Point2> {
    let at = |n: usize| ring[n % ring.len()];
    let stays_on_paint = |from: Point2, to: Point2| {
        let (margin, samples) = (INSET / 2.0, (distance(from, to) * 4.0 / INSET) as u32 + 1);
        (0..=samples).map(|n| between(from, to, f64::from(n) / f64::from(samples))).all(|[x, y]| {
            [-margin, margin]
                .iter()
                .all(|dx| painted([x + dx, y - margin]) && painted([x + dx, y + margin]))
        })
    };
    let (mut kept, mut from) = (Vec::new(), 0);
    while from < ring.len() {
        kept.push(at(from));
        let is_close =
            |&to: &usize| (from..to).all(|n| distance_to_edge(at(n), [at(from), at(to)]) <= SLACK);
        // No edge replaces more than a third, so that a small outline keeps an inside.
        let last = ring.len().min(from + LOOK_AHEAD.min(ring.len() / 3));
        let close: Vec<_> = (from + 2..=last).take_while(is_close).collect();
        from = close.into_iter().rfind(|&to| stays_on_paint(at(from), at(to))).unwrap_or(from + 1);
    }
    kept
}
