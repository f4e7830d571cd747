//! Estimates which mixes of light a scene will show, by Monte Carlo sampling.

use std::ops::Range;

use super::cluster::{Point, Sample, distance_squared};
use super::lighting::{Lighting, PointLight};
use super::{BLACK, Rgb, WHITE, point};

/// How many samples are taken for each kind of lighting.
const SAMPLES: usize = 4096;
/// The most lights whose surroundings are visited, and the most others seen from each.
const MAX_LIGHTS: usize = 64;
/// The light at the shade table's last level, which is one more than full.
const TOP_LEVEL: f32 = 255.0 * 15.0 / 14.0;

// How much of a picture is expected under each kind of lighting.
const GLOBAL_ONLY: f32 = 0.25;
const LIGHTS_IN_PLACE: f32 = 1.0;
const LIGHTS_MOVED: f32 = 0.2;
const ROOM_LIGHTS: f32 = 0.2;
const RUN_TIME_LIGHTS: f32 = 0.5;
const UNDECLARED_LIGHTS: f32 = 0.1;
const GLOBAL_CHANGED: f32 = 0.03;

/// Samples the light, from 0 to 255 or beyond. Each weight is the share of the picture expected to have it.
/// The range holds the samples of lights that the scene neither has nor declares.
pub(super) fn sample_lights(scene: &Lighting<'_>) -> (Vec<Sample>, Range<usize>) {
    let global = point(scene.global);
    let mut mixes = Vec::new();
    let mut expect = |share: f32, lights: Vec<Point>| {
        let weight = share / lights.len() as f32;
        mixes.extend(lights.into_iter().map(|point| Sample { point, weight }));
    };
    let facings = scene.head.global.map_or([100.0; 3], |light| light.facings);
    expect(
        GLOBAL_ONLY,
        facings.map(|part| added(point(BLACK), global, part as f32 / 100.0)).into(),
    );

    let random = &mut Random(1);
    let mut placed = in_place(scene, random);
    let is_overlit = placed.iter().flatten().any(|&channel| channel > TOP_LEVEL);
    expect(LIGHTS_IN_PLACE, placed.clone());
    // A light that the game makes falls on the global light half the time, and else among lights.
    placed.resize(2 * placed.len() + 1, global);
    let mut colours: Vec<Rgb> = scene.lights.iter().map(|light| light.colour).collect();
    let run_time = &scene.head.run_time_lights;
    colours.extend(run_time);
    if !colours.is_empty() {
        expect(LIGHTS_MOVED, random.samples(|random| overlap(global, &colours, random)));
    }
    if !run_time.is_empty() {
        expect(
            RUN_TIME_LIGHTS,
            random.samples(|random| overlap(*random.pick(&placed), run_time, random)),
        );
    }
    if !scene.head.room_lights.is_empty() {
        let blended = |random: &mut Random| {
            let (light, share) =
                (point(*random.pick(&scene.head.room_lights)), (2.0 * random.fraction()).min(1.0));
            added(added(point(BLACK), global, 1.0 - share), light, share)
        };
        expect(ROOM_LIGHTS, random.samples(blended));
        // The whole background has the global light.
        expect(LIGHTS_IN_PLACE, vec![global]);
    }
    let undeclared = |random: &mut Random| {
        overlap(*random.pick(&placed), &[random.colour(), random.colour()], random)
    };
    expect(UNDECLARED_LIGHTS, random.samples(undeclared));
    let changed = |random: &mut Random| {
        added(point(BLACK), *random.pick(&[global, point(WHITE)]), random.fraction())
    };
    expect(GLOBAL_CHANGED, random.samples(changed));
    // A scene whose own lights never sum past full has a palette that tone mapping plays no part in.
    if is_overlit {
        mixes.iter_mut().for_each(|mix| mix.point = tone_mapped(mix.point));
    }
    let undeclared = mixes.len() - 2 * SAMPLES..mixes.len() - SAMPLES;
    (mixes, undeclared)
}

/// The light at points of the planes around each light, with lights shaded now and then.
fn in_place(scene: &Lighting<'_>, random: &mut Random) -> Vec<Point> {
    let visited = scene.lights.iter().step_by(scene.lights.len().div_ceil(MAX_LIGHTS).max(1));
    let samples = SAMPLES / visited.len().max(1);
    let mut mixes = Vec::new();
    for light in visited {
        let is_near = |other: &&PointLight| {
            distance(light.position, other.position) < light.reach + other.reach
        };
        let near: Vec<&PointLight> = scene.lights.iter().filter(is_near).take(MAX_LIGHTS).collect();
        let lit_rectangles = lit_rectangles(&scene.surfaces, light);
        let Some(&(total_area, _)) = lit_rectangles.last() else { continue };
        for _ in 0..samples {
            let area = random.fraction() * total_area;
            let (_, [low, high]) = lit_rectangles[lit_rectangles.partition_point(|it| it.0 < area)];
            let at = [0, 1, 2].map(|axis| low[axis] + (high[axis] - low[axis]) * random.fraction());
            mixes.push(near.iter().fold(point(scene.global), |sum, light| {
                let is_shaded = random.below(8) == 0;
                added(sum, point(light.colour), if is_shaded { 0.0 } else { strength(light, at) })
            }));
        }
    }
    mixes
}

/// The parts of `surfaces` in the cube around a light's reach, each with the area so far.
fn lit_rectangles(surfaces: &[[Point; 2]], light: &PointLight) -> Vec<(f32, [Point; 2])> {
    let mut area = 0.0;
    let clipped = surfaces.iter().filter_map(|[low, high]| {
        let low = [0, 1, 2].map(|axis| low[axis].max(light.position[axis] - light.reach));
        let high = [0, 1, 2].map(|axis| high[axis].min(light.position[axis] + light.reach));
        let [x, y, z] = [0, 1, 2].map(|axis| high[axis] - low[axis]);
        (x.min(y).min(z) >= 0.0).then(|| {
            area += x * y + y * z + z * x;
            (area, [low, high])
        })
    });
    clipped.collect()
}

/// Scales a light that is past the top level down to that, as the renderer does.
fn tone_mapped(sum: Point) -> Point {
    added(point(BLACK), sum, TOP_LEVEL / sum.into_iter().fold(TOP_LEVEL, f32::max))
}

fn strength(light: &PointLight, at: Point) -> f32 {
    let left = 1.0 - distance(light.position, at) / light.reach;
    (left / (1.0 - light.decay).max(f32::EPSILON)).clamp(0.0, 1.0)
}

/// The light where a few of `colours` happen to meet.
fn overlap(base: Point, colours: &[Rgb], random: &mut Random) -> Point {
    let count = colours.len().min(*random.pick(&[1, 1, 1, 2, 2, 2, 3, 3]));
    let first = random.below(colours.len());
    let stride = 1 + random.below(colours.len() / count);
    let reaching = (0..count).map(|n| colours[(first + n * stride) % colours.len()]);
    reaching.fold(base, |sum, colour| added(sum, point(colour), random.falloff()))
}

fn distance(a: Point, b: Point) -> f32 {
    distance_squared(a, b).sqrt()
}

fn added(sum: Point, light: Point, strength: f32) -> Point {
    [0, 1, 2].map(|channel| sum[channel] + light[channel] * strength)
}

/// A pseudo-random generator with a fixed seed, so that packs are reproducible.
struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % limit
    }

    fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len())]
    }

    fn fraction(&mut self) -> f32 {
        self.below(1 << 16) as f32 / 65_536.0
    }

    fn samples(&mut self, mut sample: impl FnMut(&mut Self) -> Point) -> Vec<Point> {
        (0..SAMPLES).map(|_| sample(self)).collect()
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

    /// A light of any hue, at full strength. Most are fully saturated, as mixing pales them.
    fn colour(&mut self) -> Rgb {
        let mut colour = [(); 3].map(|()| self.below(256) as u8);
        colour[self.below(3)] = 0;
        colour[self.below(3)] = 255;
        colour
    }
}
