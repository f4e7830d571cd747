//! Fitting a palette to a scene's art, as its lights shade it.

use std::collections::BTreeSet;
use std::ops::Range;

use isolume_core::format::Cycle;

use super::cluster::{Point, Sample, cluster};
use super::{BLACK, Lighting, Rgb, WHITE, lit, point, rounded, sensitivity};
use crate::art::ArtError;
use crate::model::Colours;
use crate::units::ticks;

pub(super) const SIZE: usize = 256;
/// The most art colours that are kept exact in a scene that also needs entries for their shades.
const MAX_EXACT: usize = SIZE / 2;
/// Kept for text and gauges, unless the scene lists its own.
const HUD: [Rgb; 6] =
    [[128, 128, 128], [255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 0], [0, 255, 255]];
/// The weight that every art colour has however few its pixels, as a share of the mean.
const LEAST_WEIGHT: f32 = 0.02;
/// The most samples that the palette is fitted to, which bounds the time taken.
const MAX_SAMPLES: usize = 12_000;

pub(super) struct Palette {
    pub colours: Vec<Rgb>,
    pub cycles: Vec<Cycle>,
    /// The entries whose colours were free to be fitted: neither exact nor cycling.
    pub fitted: Range<usize>,
}

impl Palette {
    /// The scene's own palette if it names one, else one fitted to `rows`.
    pub fn of(scene: &Lighting<'_>, rows: &[Sample]) -> Result<Self, ArtError> {
        let fixed = scene.head.palette.clone();
        let (colours, fitted) = fixed.map_or_else(|| fitted(scene, rows), |it| (it, 0..0));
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
        Ok(Self { cycles: cycles.collect::<Result<_, _>>()?, colours, fitted })
    }
}

/// How many entries of a fitted palette do not cycle.
pub(super) fn capacity(head: &Colours) -> usize {
    SIZE - head.cycling().count().min(SIZE - 1)
}

/// The colours that a fitted palette keeps however full it is: black for margins and outlines, white
/// for speech, and the emissive and HUD colours.
pub(super) fn reserved(head: &Colours) -> Vec<Rgb> {
    let hud = if head.hud.is_empty() { &HUD[..] } else { &head.hud };
    distinct(
        [BLACK, WHITE]
            .iter()
            .chain(&head.emissive)
            .chain(hud)
            .chain(&head.particles)
            .chain(&head.overlay),
        capacity(head),
    )
}

fn distinct<'a>(colours: impl Iterator<Item = &'a Rgb>, most: usize) -> Vec<Rgb> {
    let mut seen = BTreeSet::new();
    colours.copied().filter(|&colour| seen.insert(colour)).take(most).collect()
}

fn fitted(scene: &Lighting<'_>, rows: &[Sample]) -> (Vec<Rgb>, Range<usize>) {
    let mut art = scene.counts.clone();
    art.retain(|(colour, _)| scene.head.unlit().all(|unlit| unlit != *colour));

    let pinned: Vec<Point> = exact_colours(scene, &art).into_iter().map(point).collect();
    let centres = cluster(&shaded_art(&art, rows), &pinned, capacity(scene.head));
    let colours = centres.iter().copied().map(rounded).chain(scene.head.cycling().take(SIZE - 1));
    (colours.collect(), pinned.len()..centres.len())
}

/// The colours that must be in the palette as they are, with black first.
fn exact_colours(scene: &Lighting<'_>, art: &[(Rgb, u64)]) -> Vec<Rgb> {
    let mut used: Vec<Rgb> = art.iter().filter(|entry| entry.1 > 0).map(|entry| entry.0).collect();
    if used.len() > MAX_EXACT && scene.global != WHITE {
        used.clear();
    }
    let head = scene.head;
    let kept = distinct(reserved(head).iter().chain(&used), capacity(head));
    let order = [BLACK].iter().chain(&head.emissive).chain(&head.hud).chain(&used).chain(&kept);
    distinct(order.filter(|colour| kept.contains(colour)), SIZE)
}

/// Each art colour in each row's light, weighed by how much of the picture it is likely to fill.
pub(super) fn shaded_art(art: &[(Rgb, u64)], rows: &[Sample]) -> Vec<Sample> {
    // The root stops a large texture from crowding out the few pixels of a sprite.
    let roots: Vec<f32> = art.iter().map(|&(_, count)| (count as f32).sqrt()).collect();
    let floor = LEAST_WEIGHT * roots.iter().sum::<f32>().max(1.0) / art.len() as f32;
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
