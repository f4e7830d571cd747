//! Fitting a palette to a scene's art, as its lights shade it.

use isolume_core::format::Cycle;

use super::cluster::{Point, Sample, cluster};
use super::{BLACK, Lighting, Rgb, WHITE, lit, point, sensitivity};
use crate::art::ArtError;
use crate::units::ticks;

const SIZE: usize = 256;
/// The most art colours that are kept exact in a scene that also needs entries for their shades.
const MAX_EXACT: usize = SIZE / 2;
/// Kept for text and gauges, unless the scene lists its own.
const HUD: [Rgb; 7] =
    [WHITE, [128, 128, 128], [255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 0], [0, 255, 255]];
/// How much the pack's other art counts, in case the game brings it into this scene.
const ABSENT_ART: f32 = 0.02;
/// The most samples that the palette is fitted to, which bounds the time taken.
const MAX_SAMPLES: usize = 12_000;

pub(super) struct Palette {
    pub colours: Vec<Rgb>,
    pub cycles: Vec<Cycle>,
}

impl Palette {
    /// The scene's own palette if it names one, else one fitted to `rows`.
    pub fn of(scene: &Lighting<'_>, rows: &[Sample]) -> Result<Self, ArtError> {
        let colours = scene.head.palette.clone().unwrap_or_else(|| fitted(scene, rows));
        let cycles = scene.head.cycles.iter().map(|cycle| {
            let count = u8::try_from(cycle.colours.len()).ok().filter(|&count| count > 0);
            // From the end, as that is where a fitted palette keeps them.
            let first = |count: u8| colours.windows(count.into()).rposition(|c| c == cycle.colours);
            let (count, first) =
                count.and_then(|n| Some((n, first(n)? as u8))).ok_or_else(|| {
                    ArtError::new(
                        "the colours of a cycle are not side by side in the palette",
                        "list them as they follow one another there, or let the palette be fitted",
                    )
                })?;
            Ok(Cycle { first, count, ticks: ticks(cycle.millis).max(1) as u16 })
        });
        Ok(Self { cycles: cycles.collect::<Result<_, _>>()?, colours })
    }
}

fn fitted(scene: &Lighting<'_>, rows: &[Sample]) -> Vec<Rgb> {
    let cycling: Vec<Rgb> =
        scene.head.cycles.iter().flat_map(|cycle| cycle.colours.clone()).take(SIZE - 1).collect();
    let capacity = SIZE - cycling.len();
    let mut art = scene.counts.clone();
    art.retain(|(colour, _)| !cycling.contains(colour) && !scene.head.emissive.contains(colour));

    let exact = exact_colours(scene, &art, capacity);
    let pinned: Vec<Point> = exact.iter().copied().map(point).collect();
    let centres = cluster(&shaded_art(&art, rows), &pinned, capacity);
    let mut colours: Vec<Rgb> =
        centres.iter().map(|c| c.map(|channel| channel.round() as u8)).collect();
    colours.extend(cycling);
    colours
}

/// The colours that must be in the palette as they are, with black first.
fn exact_colours(scene: &Lighting<'_>, art: &[(Rgb, u64)], capacity: usize) -> Vec<Rgb> {
    let mut used: Vec<Rgb> = art.iter().filter(|entry| entry.1 > 0).map(|entry| entry.0).collect();
    if used.len() > MAX_EXACT && scene.global != WHITE {
        used.clear();
    }
    let hud = if scene.head.hud.is_empty() { &HUD[..] } else { &scene.head.hud };
    let declared = scene.head.emissive.iter().chain(&scene.head.hud);
    let mut exact = Vec::new();
    for &colour in declared.chain(&used).chain(&[BLACK]).chain(hud) {
        if exact.len() < capacity && !exact.contains(&colour) {
            exact.push(colour);
        }
    }
    exact.sort_by_key(|&colour| colour != BLACK);
    exact
}

/// Each art colour in each row's light, weighed by how much of the picture it is likely to fill.
fn shaded_art(art: &[(Rgb, u64)], rows: &[Sample]) -> Vec<Sample> {
    // The root stops a large texture from crowding out the few pixels of a sprite.
    let roots: Vec<f32> = art.iter().map(|&(_, count)| (count as f32).sqrt()).collect();
    let floor = ABSENT_ART * roots.iter().sum::<f32>().max(1.0) / art.len() as f32;
    let stride = (art.len() * rows.len()).div_ceil(MAX_SAMPLES);
    let mut samples = Vec::new();
    for (skip, (&(colour, _), root)) in art.iter().zip(roots).enumerate() {
        for (index, row) in rows.iter().enumerate() {
            // Rare rows are thinned, with each colour taking different ones.
            let every = if row.weight * rows.len() as f32 > 4.0 { 1 } else { stride };
            if (index + skip) % every == 0 {
                let point = lit(colour, row.point);
                let weight = (root + floor) * row.weight.sqrt() * every as f32 * sensitivity(point);
                samples.push(Sample { point, weight });
            }
        }
    }
    samples
}
