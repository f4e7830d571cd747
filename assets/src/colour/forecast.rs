//! Guessing which mixes of light a scene will show, by imagining some thousands of its pixels.

use super::cluster::{Point, Sample, distance_squared};
use super::lighting::{Lamp, Lighting};
use super::{BLACK, Rgb, WHITE, point};

/// How many pixels are imagined for each kind of lighting.
const TRIALS: usize = 4096;
/// The most lamps whose surroundings are visited, and the most others seen from each.
const MAX_LAMPS: usize = 64;

// How much of a picture is expected under each kind of lighting.
const GLOBAL_ONLY: f32 = 0.25;
const LAMPS_IN_PLACE: f32 = 1.0;
const LAMPS_MOVED: f32 = 0.2;
const ROOM_LIGHTS: f32 = 0.2;
const RUN_TIME_LIGHTS: f32 = 0.5;
const UNDECLARED_LIGHTS: f32 = 0.1;
const GLOBAL_CHANGED: f32 = 0.03;

/// Lights from 0 to 255 or beyond, each with the share of the picture expected to have it.
pub(super) fn forecast(scene: &Lighting<'_>) -> Vec<Sample> {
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

    let dice = &mut Dice(1);
    let mut placed = in_place(scene, dice);
    expect(LAMPS_IN_PLACE, placed.clone());
    // A light that the game makes falls on the global light half the time, and else among lamps.
    placed.resize(2 * placed.len() + 1, global);
    let mut colours: Vec<Rgb> = scene.lamps.iter().map(|lamp| lamp.colour).collect();
    let run_time = &scene.head.run_time_lights;
    colours.extend(run_time);
    if !colours.is_empty() {
        expect(LAMPS_MOVED, dice.trials(|dice| overlap(global, &colours, dice)));
    }
    if !run_time.is_empty() {
        expect(RUN_TIME_LIGHTS, dice.trials(|dice| overlap(*dice.pick(&placed), run_time, dice)));
    }
    if !scene.head.room_lights.is_empty() {
        let blended = |dice: &mut Dice| {
            let (light, share) =
                (point(*dice.pick(&scene.head.room_lights)), (2.0 * dice.fraction()).min(1.0));
            added(added(point(BLACK), global, 1.0 - share), light, share)
        };
        expect(ROOM_LIGHTS, dice.trials(blended));
        // The whole background has the global light.
        expect(LAMPS_IN_PLACE, vec![global]);
    }
    let undeclared =
        |dice: &mut Dice| overlap(*dice.pick(&placed), &[dice.colour(), dice.colour()], dice);
    expect(UNDECLARED_LIGHTS, dice.trials(undeclared));
    let changed =
        |dice: &mut Dice| added(point(BLACK), *dice.pick(&[global, point(WHITE)]), dice.fraction());
    expect(GLOBAL_CHANGED, dice.trials(changed));
    mixes
}

/// The light at points of the planes around each lamp, with lamps shaded now and then.
fn in_place(scene: &Lighting<'_>, dice: &mut Dice) -> Vec<Point> {
    let visited = scene.lamps.iter().step_by(scene.lamps.len().div_ceil(MAX_LAMPS).max(1));
    let trials = TRIALS / visited.len().max(1);
    let mut mixes = Vec::new();
    for lamp in visited {
        let is_near =
            |other: &&Lamp| distance(lamp.position, other.position) < lamp.reach + other.reach;
        let near: Vec<&Lamp> = scene.lamps.iter().filter(is_near).take(MAX_LAMPS).collect();
        let patches = patches(&scene.surfaces, lamp);
        let Some(&(total_area, _)) = patches.last() else { continue };
        for _ in 0..trials {
            let area = dice.fraction() * total_area;
            let (_, [low, high]) = patches[patches.partition_point(|patch| patch.0 < area)];
            let at = [0, 1, 2].map(|axis| low[axis] + (high[axis] - low[axis]) * dice.fraction());
            mixes.push(near.iter().fold(point(scene.global), |sum, lamp| {
                let is_shaded = dice.below(8) == 0;
                added(sum, point(lamp.colour), if is_shaded { 0.0 } else { strength(lamp, at) })
            }));
        }
    }
    mixes
}

/// The parts of `surfaces` in the cube around a lamp's reach, each with the area so far.
fn patches(surfaces: &[[Point; 2]], lamp: &Lamp) -> Vec<(f32, [Point; 2])> {
    let mut area = 0.0;
    let clipped = surfaces.iter().filter_map(|[low, high]| {
        let low = [0, 1, 2].map(|axis| low[axis].max(lamp.position[axis] - lamp.reach));
        let high = [0, 1, 2].map(|axis| high[axis].min(lamp.position[axis] + lamp.reach));
        let [x, y, z] = [0, 1, 2].map(|axis| high[axis] - low[axis]);
        (x.min(y).min(z) >= 0.0).then(|| {
            area += x * y + y * z + z * x;
            (area, [low, high])
        })
    });
    clipped.collect()
}

fn strength(lamp: &Lamp, at: Point) -> f32 {
    let left = 1.0 - distance(lamp.position, at) / lamp.reach;
    (left / (1.0 - lamp.decay).max(f32::EPSILON)).clamp(0.0, 1.0)
}

/// The light where a few of `colours` happen to meet.
fn overlap(base: Point, colours: &[Rgb], dice: &mut Dice) -> Point {
    let count = colours.len().min(*dice.pick(&[1, 1, 1, 2, 2, 2, 3, 3]));
    let first = dice.below(colours.len());
    let stride = 1 + dice.below(colours.len() / count);
    let reaching = (0..count).map(|n| colours[(first + n * stride) % colours.len()]);
    reaching.fold(base, |sum, colour| added(sum, point(colour), dice.falloff()))
}

fn distance(a: Point, b: Point) -> f32 {
    distance_squared(a, b).sqrt()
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

    fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len())]
    }

    fn fraction(&mut self) -> f32 {
        self.below(1 << 16) as f32 / 65_536.0
    }

    fn trials(&mut self, mut trial: impl FnMut(&mut Self) -> Point) -> Vec<Point> {
        (0..TRIALS).map(|_| trial(self)).collect()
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
