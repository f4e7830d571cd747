//! The mixes of light that get a row of the shade table.
//!
//! The light map has 4,096 cells and there are at most 256 rows, so rows go where the scene's own
//! lights are likely to land, with a share kept for lights of any other colour.

use isolume_core::format::{LIGHT_MAP_LEN, Shading, light_map_index};

use super::cluster::{Nearest, Point, Sample, cluster};
use super::{BLACK, Rgb, WHITE, point, sensitivity};

/// How many imagined pixels the likelihoods come from, for each kind of lighting.
const TRIALS: u32 = 6000;
/// How much of a picture is expected under each kind of lighting.
const GLOBAL_ONLY: f32 = 0.25;
const DECLARED_LIGHTS: f32 = 1.0;
const OTHER_LIGHTS: f32 = 0.15;
const OTHER_GLOBAL: f32 = 0.04;
const ANYTHING: f32 = 0.01;

pub(super) struct Rows {
    /// The light of each row, and the share of the picture expected to use it.
    pub lights: Vec<Sample>,
    pub light_map: Vec<u8>,
}

impl Rows {
    /// No light, full light and the global light each get a row that is exactly theirs.
    pub fn fit(scale: &Shading, global: Rgb, lights: &[Rgb], count: usize) -> Self {
        let cells = likelihoods(scale, global, lights);
        let mut exact = vec![BLACK, global, WHITE];
        exact.dedup();
        let exact: Vec<Point> = exact.into_iter().map(point).collect();
        let weighed =
            cells.iter().map(|c| Sample { weight: c.weight * sensitivity(c.point), ..*c });
        let centres = cluster(&weighed.collect::<Vec<_>>(), &exact, count);

        let nearest = Nearest::new(&centres);
        let light_map: Vec<u8> = cells.iter().map(|cell| nearest.find(cell.point) as u8).collect();
        let mut lights: Vec<_> =
            centres.iter().map(|&point| Sample { point, weight: 0.0 }).collect();
        for (cell, &row) in cells.iter().zip(&light_map) {
            lights[usize::from(row)].weight += cell.weight;
        }
        Self { lights, light_map }
    }
}

/// For each cell of the light map, the light it stands for and how often it is likely to be read.
fn likelihoods(scale: &Shading, global: Rgb, lights: &[Rgb]) -> Vec<Sample> {
    let mut cells = vec![Sample { point: [0.0; 3], weight: 0.0 }; LIGHT_MAP_LEN];
    for cell in 0..LIGHT_MAP_LEN {
        let levels = [cell >> 8, cell >> 4 & 15, cell & 15].map(|level| level as u8);
        let light = [0, 1, 2].map(|channel| scale.light_at(channel, levels[channel]));
        let weight = ANYTHING / LIGHT_MAP_LEN as f32;
        cells[light_map_index(levels)] = Sample { point: point(light), weight };
    }
    // Sixteen pixels of one light, as the dither spreads them over neighbouring cells.
    let mut expect = |light: Point, weight: f32| {
        let level = [0, 1, 2].map(|channel| scale.level_of(channel, (light[channel] + 0.5) as u8));
        for threshold in 0..16 {
            let whole = level.map(|level| ((level + threshold) / 16).min(15) as u8);
            cells[light_map_index(whole)].weight += weight / 16.0;
        }
    };

    let global = point(global);
    expect(global, GLOBAL_ONLY);
    let mut dice = Dice(1);
    let share = |kind: f32| kind / TRIALS as f32;
    for _ in 0..TRIALS {
        if !lights.is_empty() {
            let overlapping = [1, 1, 2, 2, 3, 3, 3, 4][dice.below(8)].min(lights.len());
            let first = dice.below(lights.len());
            let stride = 1 + dice.below(lights.len() / overlapping);
            let reaching = (0..overlapping).map(|n| lights[(first + n * stride) % lights.len()]);
            let sum = reaching.fold(global, |sum, light| added(sum, point(light), dice.falloff()));
            expect(sum, share(DECLARED_LIGHTS));
        }
        expect(added(global, dice.colour(), dice.falloff()), share(OTHER_LIGHTS));
        let dawn = if dice.below(2) == 0 { global } else { point(WHITE) };
        expect(added(point(BLACK), dawn, dice.fraction()), share(OTHER_GLOBAL));
    }
    cells
}

fn added(sum: Point, light: Point, strength: f32) -> Point {
    [0, 1, 2].map(|channel| sum[channel] + light[channel] * strength)
}

/// The same pseudo-random sequence every time.
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % limit
    }

    fn fraction(&mut self) -> f32 {
        self.below(1025) as f32 / 1024.0
    }

    /// A light's strength at some pixel: mostly weak, as its rim is larger than its middle, but
    /// full under a sun or within its decay.
    fn falloff(&mut self) -> f32 {
        match self.below(16) {
            0 => 1.0,
            1..8 => self.fraction(),
            _ => self.fraction().min(self.fraction()),
        }
    }

    /// A light of any hue, at full strength.
    fn colour(&mut self) -> Point {
        let mut colour = [(); 3].map(|()| 255.0 * self.fraction());
        colour[self.below(3)] = 255.0;
        colour
    }
}
