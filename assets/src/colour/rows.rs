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

/// Art of many colours gets fewer rows, to keep each table near this many bytes.
const TABLE_BYTES: usize = 16 << 10;
const MIN_ROWS: usize = 128;
const MAX_ROWS: usize = 256;

/// The most rows that a scene with this many art colours has.
pub(super) fn most_rows(colours: usize) -> usize {
    (TABLE_BYTES / colours).clamp(MIN_ROWS, MAX_ROWS)
}

/// How many columns make a table of the usual size, for a scene with this many art colours.
pub(super) fn usual_columns(colours: usize) -> usize {
    TABLE_BYTES / most_rows(colours)
}

pub(super) struct Rows {
    /// The light of each row, and the share of the picture expected to use it.
    pub lights: Vec<Sample>,
    /// For each row, whether the lights that the scene has or declares were seen to use it.
    pub is_declared: Vec<bool>,
    pub light_map: Vec<u8>,
}

impl Rows {
    /// No light, full light and the global light each get a row that is exactly theirs.
    pub fn fit(scale: &Shading, scene: &Lighting<'_>) -> Self {
        let count = most_rows(scene.art.colours().len());
        let (mut mixes, undeclared) = sample_lights(scene);
        let mut entries = likelihoods(scale, &mixes);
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
        mixes.drain(undeclared);
        let mut is_declared = vec![false; lights.len()];
        for entry in mixes.iter().flat_map(|mix| dithered(scale, mix.point)) {
            is_declared[usize::from(light_map[entry])] = true;
        }
        Self { lights, is_declared, light_map }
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
        dithered(scale, mix.point).for_each(|entry| entries[entry].weight += mix.weight / 16.0);
    }
    entries
}

/// The entries of the light map over which the dither's 16 thresholds spread one light.
fn dithered(scale: &Shading, light: Point) -> impl Iterator<Item = usize> {
    let levels = [0, 1, 2].map(|channel| scale.level_of(channel, (light[channel] + 0.5) as u8));
    let whole = move |threshold: u32| levels.map(|level| ((level + threshold) / 16).min(15) as u8);
    (0..16).map(whole).map(light_map_index)
}
