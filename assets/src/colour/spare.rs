//! The palette entries that a scene keeps for sprites which visit from other scenes.
//!
//! A scene's own art never uses them, even when it is compiled alone, so that their colours can
//! follow the rest of the pack without changing how the scene looks.

use super::cluster::{Point, Sample, cluster, distance_squared};
use super::nearest::Nearest;
use super::palette::{Palette, SIZE, shaded_art};
use super::rows::Rows;
use super::{Lighting, Rgb, WHITE, lit, point, rounded, sensitivity};

/// How many entries a scene spares. One with varied light spares only what its declared lights do not use.
pub(super) const USUAL: usize = 16;
/// How many a scene with flat light spares if its declared lights do not use them.
const MOST: usize = 32;

/// The fitted entries that the scene's own art misses least.
pub(super) fn choose(scene: &Lighting<'_>, rows: &Rows, palette: &Palette) -> Vec<u8> {
    let points: Vec<Point> =
        palette.colours[..palette.fitted.end].iter().copied().map(point).collect();
    if points.is_empty() {
        return Vec::new();
    }
    let nearest = Nearest::new(&points);
    let (mut usage, mut is_declared) = (vec![0.0; points.len()], vec![false; points.len()]);
    for (row, is_row_declared) in rows.lights.iter().zip(&rows.is_declared) {
        for &(colour, count) in scene.counts.iter().filter(|it| it.1 > 0) {
            let shade = lit(colour, row.point);
            let entry = nearest.find(shade);
            usage[entry] += (row.weight * count as f32).sqrt() * sensitivity(shade);
            is_declared[entry] |= is_row_declared;
        }
    }
    // Light that varies little needs few shades, and leaves a palette with few hues for visitors.
    let is_flat = scene.global == WHITE || scene.surfaces.is_empty();
    let wanted = if is_flat { MOST } else { USUAL };
    let (unused, mut spare) = (SIZE - palette.colours.len(), Vec::new());
    while unused + spare.len() < wanted {
        let may_be_declared = is_flat && unused + spare.len() < USUAL;
        let is_kept = |entry: &usize| !spare.contains(&(*entry as u8));
        let candidates = palette.fitted.clone().filter(is_kept);
        let losses =
            candidates.filter(|&it| may_be_declared || !is_declared[it]).filter_map(|it| {
                let others = (0..points.len()).filter(|other| *other != it).filter(is_kept);
                let gaps = others.map(|other| (distance_squared(points[it], points[other]), other));
                let (gap, substitute) = gaps.min_by(|a, b| a.0.total_cmp(&b.0))?;
                Some((usage[it] * gap, it, substitute))
            });
        let Some((_, entry, substitute)) =
            losses.min_by(|a, b| is_declared[a.1].cmp(&is_declared[b.1]).then(a.0.total_cmp(&b.0)))
        else {
            break;
        };
        usage[substitute] += usage[entry];
        spare.push(entry as u8);
    }
    spare
}

/// Fits the spare entries of a fitted palette, and any that it leaves unused, to the visitors' colours.
pub(super) fn fill(
    scene: &Lighting<'_>,
    rows: &Rows,
    palette: &mut Palette,
    spare: &[u8],
    visitors: &[(Rgb, u64)],
) {
    if scene.head.palette.is_some() {
        return;
    }
    let kept = (0..=u8::MAX).zip(&palette.colours[..palette.fitted.end]);
    let mut pinned: Vec<Point> =
        kept.filter(|(entry, _)| !spare.contains(entry)).map(|it| point(*it.1)).collect();
    let (own, free) = (pinned.len(), spare.len() + SIZE - palette.colours.len());
    if scene.global == WHITE {
        let missing: Vec<Point> =
            visitors.iter().map(|it| point(it.0)).filter(|it| !pinned.contains(it)).collect();
        pinned.extend(missing.iter().filter(|_| missing.len() <= free));
    }
    // With so few entries to give, unlikely lights get less of a say than they do for the scene's own art.
    let likely = rows.lights.iter().map(|row| Sample { weight: row.weight * row.weight, ..*row });
    let samples = shaded_art(visitors, &likely.collect::<Vec<_>>());
    let mut colours = cluster(&samples, &pinned, own + free).into_iter().skip(own).map(rounded);
    for (&entry, colour) in spare.iter().zip(&mut colours) {
        palette.colours[usize::from(entry)] = colour;
    }
    palette.colours.extend(colours);
}
