//! The mixes of light that get a row of the shade table.
//!
//! The light map has 4,096 entries and there are at most 256 rows, so rows go where the scene's own
//! lights are likely to land, with a share kept for lights of any other colour.

use isolume_core::format::{LIGHT_MAP_LEN, Shading, light_map_index};

use super::cluster::{Point, Sample, cluster};
use super::light_sampling::sample_lights;
use super::nearest::Nearest;
use super::{BLACK, Lighting, WHITE, point, sensitivity};

/// The share of the picture spread over every entry, so that none is left far from a row.
const ANYTHING: f32 = 0.01;

pub(super) struct Rows {
    /// The light of each row, and the share of the picture expected to use it.
    pub lights: Vec<Sample>,
    pub light_map: Vec<u8>,
}

impl Rows {
    /// No light, full light and the global light each get a row that is exactly theirs.
    pub fn fit(scale: &Shading, scene: &Lighting<'_>, count: usize) -> Self {
        let mut entries = likelihoods(scale, &sample_lights(scene));
        // A step is coarser than a byte, so the global light's own entry may be off by one.
        let steps = [0, 1, 2].map(|c| (scale.level_of(c, scene.global[c]) / 16) as u8);
        entries[light_map_index(steps)].point = point(scene.global);
        let mut exact = vec![BLACK, scene.global, WHITE];
        exact.dedup();
        let mut exact: Vec<Point> = exact.into_iter().map(point).collect();
        // A room's tints and shadows are not dithered, so a row that is a little off would show.
        for light in scene.head.room_lights.iter().rev().take(count / 8) {
            let steps = [0, 1, 2].map(|c| ((scale.level_of(c, light[c]) + 8) / 16).min(15) as u8);
            let light = entries[light_map_index(steps)].point;
            exact.extend((!exact.contains(&light)).then_some(light));
        }
        let weighed =
            entries.iter().map(|c| Sample { weight: c.weight * sensitivity(c.point), ..*c });
        let centres = cluster(&weighed.collect::<Vec<_>>(), &exact, count);

        let nearest = Nearest::new(&centres);
        let light_map: Vec<u8> =
            entries.iter().map(|entry| nearest.find(entry.point) as u8).collect();
        let mut lights: Vec<_> =
            centres.iter().map(|&point| Sample { point, weight: 0.0 }).collect();
        for (entry, &row) in entries.iter().zip(&light_map) {
            lights[usize::from(row)].weight += entry.weight;
        }
        Self { lights, light_map }
    }
}

/// For each entry of the light map, the light it stands for and how often it is likely to be read.
fn likelihoods(scale: &Shading, mixes: &[Sample]) -> Vec<Sample> {
    let mut entries = vec![Sample { point: [0.0; 3], weight: 0.0 }; LIGHT_MAP_LEN];
    for entry in 0..LIGHT_MAP_LEN {
        let steps = [entry >> 8, entry >> 4 & 15, entry & 15].map(|step| step as u8);
        let light = [0, 1, 2].map(|channel| scale.light_at(channel, steps[channel]));
        let weight = ANYTHING / LIGHT_MAP_LEN as f32;
        entries[light_map_index(steps)] = Sample { point: point(light), weight };
    }
    for mix in mixes {
        let step =
            [0, 1, 2].map(|channel| scale.level_of(channel, (mix.point[channel] + 0.5) as u8));
        // The dither spreads one light over neighbouring entries.
        for threshold in 0..16 {
            let whole = step.map(|step| ((step + threshold) / 16).min(15) as u8);
            entries[light_map_index(whole)].weight += mix.weight / 16.0;
        }
    }
    entries
}
