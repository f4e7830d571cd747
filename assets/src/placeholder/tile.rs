//! Stand-in textures.

use super::{hash, mentions, ramp, scatter};
use crate::art::Image;
use crate::model::View;

/// The side of every pattern.
const SIDE: u32 = 32;

/// The tone, from 0 (darkest) to 3, at a point of a pattern.
type Pattern = fn(u32, u32) -> usize;

/// Words in a name, and the pattern, hue, saturation and value that they call for.
const LOOKS: [(&str, Pattern, [f64; 3]); 10] = [
    ("door gate", panels, [12.0, 0.6, 0.6]),
    ("crate box barrel", braces, [40.0, 0.58, 0.82]),
    ("roof slate", bricks, [220.0, 0.25, 0.55]),
    ("wood plank timber board fence", planks, [24.0, 0.55, 0.66]),
    ("brick", bricks, [10.0, 0.55, 0.72]),
    ("grass lawn moss leaf", speckle, [105.0, 0.55, 0.66]),
    ("water sea river", speckle, [205.0, 0.6, 0.8]),
    ("ground sand dirt earth mud", speckle, [42.0, 0.27, 0.86]),
    ("stone rock cobble floor", slabs, [215.0, 0.1, 0.72]),
    ("metal iron steel", panels, [200.0, 0.15, 0.66]),
];

/// A seamless texture for the material or image called `name`.
pub(crate) fn tile(name: &str, view: View) -> Image {
    let seed = hash(name);
    let spread = |shift: u32| f64::from(seed >> shift & 255) / 255.0 - 0.5;
    let (pattern, tones) = match LOOKS.iter().find(|(words, ..)| mentions(name, words)) {
        Some(&(_, pattern, [hue, saturation, value])) => {
            (pattern, ramp(hue + 12.0 * spread(0), saturation, value + 0.14 * spread(8)))
        }
        None => {
            let patterns: [Pattern; 4] = [slabs, bricks, planks, panels];
            (patterns[(seed >> 16) as usize % 4], ramp(360.0 * spread(0), 0.38, 0.76))
        }
    };
    // Enlarged until a line of the pattern is about a pixel wide on screen.
    let scale = (1.0 / view.ground_scale()).round().clamp(1.0, 16.0) as u32;
    Image::from_fn(SIDE * scale, SIDE * scale, |x, y| tones[pattern(x / scale, y / scale)])
}

fn chance(x: u32, y: u32, one_in: u32) -> bool {
    scatter(y * 97 + x + 1).is_multiple_of(one_in)
}

fn speckle(x: u32, y: u32) -> usize {
    match (chance(x / 2, y / 2, 29), chance(x / 2 + 40, y / 2, 17)) {
        (true, _) => 1,
        (_, true) => 3,
        _ => 2,
    }
}

fn slabs(x: u32, y: u32) -> usize {
    match (x % 16, y % 16) {
        (0, _) | (_, 0) => 1,
        (1, _) | (_, 1) => 3,
        _ => 2,
    }
}

fn bricks(x: u32, y: u32) -> usize {
    let x = (x + y / 8 % 2 * 8) % SIDE;
    match (x % 16, y % 8) {
        (0, _) | (_, 7) => 0,
        (_, 0) => 3,
        _ if chance(x / 16, y / 8, 3) => 1,
        _ => 2,
    }
}

fn planks(x: u32, y: u32) -> usize {
    match x % 8 {
        0 => 0,
        _ if y == x / 8 * 13 % SIDE => 0,
        1 => 3,
        _ if chance(x, y / 8, 7) => 1,
        _ => 2,
    }
}

fn panels(x: u32, y: u32) -> usize {
    match (x % 16, y % 16) {
        (3, 3..=12) | (3..=12, 3) => 0,
        (12, 3..=12) | (3..=12, 12) => 3,
        (3..=12, 3..=12) => 1,
        _ => 2,
    }
}

fn braces(x: u32, y: u32) -> usize {
    match (x.min(y).min(SIDE - x).min(SIDE - y), x.abs_diff(y)) {
        (0, _) => 0,
        (1..=3, _) => 3,
        (4, _) | (_, 3) => 0,
        (_, 0..=2) => 3,
        _ if x.is_multiple_of(4) => 1,
        _ => 2,
    }
}
