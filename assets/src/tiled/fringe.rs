//! The pixels of a map that lie outside all of its geometry: tufts over its edge, and images behind it.
//!
//! They are shown on floors that lie under everything, and are only drawn.

use std::collections::{BTreeMap, HashMap};

use isolume_core::Point;
use isolume_core::format::{Piece, PieceFlags, ViewBox, facing};
use isolume_core::offline::{Hex, Interval};

use super::grid::{self, PIXEL};
use super::layout::{Item, Layout};
use super::pictures::{Opacity, Picture};
use super::solids::{Face, Solids};

/// A stretch of one row of the picture.
type Run = (i32, Interval);

/// The pixels to be shown within one square of the ground.
struct Patch {
    /// The least and greatest of `x - 2y` and of `x + 2y`.
    ranges: [[i32; 2]; 2],
    pixels: i32,
    has_decal: bool,
}

pub(super) fn faces(layout: &Layout<'_>, pictures: &[Picture], solids: &Solids) -> Vec<Face> {
    let side = (layout.grid.side().round() as i32).max(32);
    let (mut patches, mut overhangs) = (BTreeMap::new(), HashMap::new());
    for item in layout.items.iter().filter(|it| !it.is_sprite) {
        let corner = Point::new(item.at[0], item.at[1]);
        let own: Vec<_> = item.boxes.iter().map(|it| Hex::of_box(it).moved(-corner)).collect();
        let overhang = overhangs.entry((item.picture, own)).or_insert_with_key(|(picture, own)| {
            let mut runs = runs(&pictures[*picture]);
            own.iter().for_each(|it| remove(&mut runs, it));
            runs
        });
        if overhang.is_empty() {
            continue;
        }
        let (rect, mut uncovered) = (item.rect(pictures), overhang.clone());
        let near = solids.near(&rect).map(|it| Hex::of_box(&it.view));
        for hex in near.filter_map(|it| it.intersection(&Hex::of_rect(&rect))) {
            remove(&mut uncovered, &hex.moved(-corner));
        }
        for (y, run) in uncovered {
            for (x, y) in (run.start..run.end).map(|x| (x + corner.x, y + corner.y)) {
                let sums = [x - 2 * y, x + 2 * y];
                let new = Patch { ranges: sums.map(|it| [it; 2]), pixels: 0, has_decal: false };
                let patch = patches.entry(sums.map(|it| it.div_euclid(2 * side))).or_insert(new);
                patch.ranges = [0, 1]
                    .map(|n| [patch.ranges[n][0].min(sums[n]), patch.ranges[n][1].max(sums[n])]);
                patch.pixels += 1;
                patch.has_decal |= item.boxes.is_empty();
            }
        }
    }
    let level = solids.all.iter().map(|it| it.view.min[2]).fold(layout.ground, i32::min);
    let face = |Patch { ranges: [p, q], pixels, has_decal }| {
        let corner = |p: i32, q: i32| [p * (PIXEL / 2) - level, q * (PIXEL / 2) + level, level];
        let view = ViewBox { min: corner(p[0] - 1, q[0] + 1), max: corner(p[1], q[1] + 2) };
        let flags = PieceFlags::DRAWN | PieceFlags::RECEIVES_LIGHTS | PieceFlags::RECEIVES_SHADOWS;
        let piece = Piece { view, facing: facing::FLOOR, flags, ..Piece::default() };
        Face { piece, owner: None, is_sliver: !has_decal && 2 * pixels <= side * side }
    };
    patches.into_values().map(face).collect()
}

/// The pixels of a picture that are not clear.
fn runs(picture: &Picture) -> Vec<Run> {
    let mut runs = Vec::<Run>::new();
    for y in 0..picture.size[1] {
        for x in (0..picture.size[0]).filter(|&x| picture.opacity(x, y) != Opacity::Clear) {
            match runs.last_mut().filter(|(row, run)| *row == y && run.end == x) {
                Some((_, run)) => run.end += 1,
                None => runs.push((y, Interval::new(x, x + 1))),
            }
        }
    }
    runs
}

/// Takes a shape's pixels out of some runs, which do not keep their order.
fn remove(runs: &mut Vec<Run>, hex: &Hex) {
    for index in 0..runs.len() {
        let (y, run) = runs[index];
        let hole = run.intersection(hex.row(y));
        if !hole.is_empty() {
            runs[index].1.end = hole.start;
            runs.extend((hole.end < run.end).then_some((y, Interval::new(hole.end, run.end))));
        }
    }
    runs.retain(|it| !it.1.is_empty());
}

/// How far to move the geometry along `u` and `v` for the edges of its tops to lie where tiles meet.
///
/// Many tiles are drawn a little larger than their cell, and overlap. What shows of each is then a
/// diamond half a pixel further up, and a face that matches it shows nothing of its neighbours.
pub(super) fn nudge(layout: &Layout<'_>, pictures: &[Picture]) -> [i32; 2] {
    let mut uses = BTreeMap::<usize, (usize, &Item)>::new();
    for item in layout.items.iter().filter(|it| it.boxes.len() == 1) {
        uses.entry(item.picture).or_insert((0, item)).0 += 1;
    }
    let Some((_, item)) = uses.into_values().max_by_key(|it| it.0) else { return [0; 2] };
    let (picture, [across, down]) = (&pictures[item.picture], layout.grid.half.map(|it| it as i32));
    let mut top = item.boxes[0];
    top.min[2] = top.max[2];
    let strays = |[u, v]: [i32; 2]| {
        let hex =
            Hex::of_box(&grid::moved(&top, [u, v, 0])).moved(-Point::new(item.at[0], item.at[1]));
        let pixels = (hex.y.start..hex.y.end)
            .flat_map(|y| (hex.row(y).start..hex.row(y).end).map(move |x| (x, y)));
        let later = [[across, down], [-across, down], [0, 2 * down], [2 * across, 0]];
        let is_stray = |&(x, y): &(i32, i32)| {
            picture.opacity(x, y) != Opacity::Opaque
                || later.iter().any(|by| picture.opacity(x - by[0], y - by[1]) != Opacity::Clear)
        };
        pixels.filter(is_stray).count()
    };
    let steps = [0, 1, -1, 2, -2].map(|it| it * PIXEL / 2);
    let nudges = steps.into_iter().flat_map(|u| steps.map(|v| [u, v]));
    let best = nudges.min_by_key(|&it| strays(it)).unwrap_or_default();
    if 2 * strays(best) < strays([0; 2]) { best } else { [0; 2] }
}
