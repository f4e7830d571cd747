//! Finding the palette entries that best show a texel in a light.

use std::collections::BTreeSet;

use super::cluster::{Point, distance_squared};
use super::nearest::Nearest;
use super::palette::Palette;
use super::{Lighting, Rgb, lit, point};

/// How many other colours each may be mixed with.
const PARTNERS: usize = 15;
/// What a pair's contrast in brightness and in hue costs, beside the error of its mean. At 1/4,
/// nothing would mix.
const CONTRAST_COSTS: [f32; 3] = [0.04, 0.13, 0.13];
/// A palette whose hues stray less than this from one line has only tones to offer.
const RAMP_WIDTH: f32 = 25.0;

/// How the difference between colours is measured.
#[derive(Clone, Copy)]
enum Space {
    /// For a fitted palette, which has something near every colour.
    Rgb,
    /// For a fixed palette. Brightness counts for more than hue, as it carries the shapes.
    Perceived,
    /// For a ramp like the Game Boy's: brightness alone. Art whose brightness runs from `black`
    /// to `white` is spread over the whole ramp, which runs from `darkest` to `lightest`.
    Tone { black: f32, white: f32, darkest: f32, lightest: f32 },
}

pub(super) struct Matcher {
    space: Space,
    /// The palette's index of each of `singles`. Cycling and spare entries are left out.
    entries: Vec<u8>,
    singles: Nearest,
    /// The two entries of each of `mixes`, darker first. A fitted palette has none: mixing made
    /// it noisier and doubled its tables, and took little off its error.
    pairs: Vec<[u8; 2]>,
    mixes: Nearest,
}

impl Matcher {
    pub fn new(scene: &Lighting<'_>, palette: &Palette, spare: &[u8]) -> Self {
        let is_still = |&entry: &u8| {
            palette.cycles.iter().all(|cycle| entry.wrapping_sub(cycle.first) >= cycle.count)
        };
        let mut entries: Vec<u8> = (0..=255).take(palette.colours.len()).filter(is_still).collect();
        entries.retain(|entry| !spare.contains(entry));
        if entries.is_empty() {
            entries.push(0);
        }
        let colours: Vec<Rgb> = entries.iter().map(|&n| palette.colours[usize::from(n)]).collect();
        let space = Space::suited_to(scene, &colours);
        let points: Vec<Point> = colours.iter().map(|&colour| space.place(point(colour))).collect();
        let pairs = if matches!(space, Space::Rgb) { Vec::new() } else { close_pairs(&points) };
        let mixes = Nearest::with_penalties(pairs.iter().map(|pair| {
            let [a, b] = pair.map(|n| points[n]);
            ([0, 1, 2].map(|axis| (a[axis] + b[axis]) / 2.0), contrast_cost(a, b))
        }));
        let pairs = pairs.iter().map(|pair| pair.map(|n| entries[n])).collect();
        Self { space, entries, singles: Nearest::new(&points), pairs, mixes }
    }

    /// The nearest entry, then two that are to alternate in a checkerboard.
    pub fn find(&self, texel: Rgb, light: Point) -> [u8; 3] {
        let target = self.space.target(texel, light);
        let nearest = self.entries[self.singles.find(target)];
        let [even, odd] =
            self.pairs.get(self.mixes.find(target)).unwrap_or(&[nearest; 2]).to_owned();
        [nearest, even, odd]
    }
}

/// Each colour with itself and with those it mixes with best. The darker always comes first, so
/// that the pattern runs on unbroken across texels and rows.
fn close_pairs(points: &[Point]) -> Vec<[usize; 2]> {
    let mut pairs = BTreeSet::new();
    for (first, &point) in points.iter().enumerate() {
        let mut others: Vec<usize> = (0..points.len()).collect();
        let cost = |other: &usize| contrast_cost(point, points[*other]);
        others.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
        pairs.extend(others.iter().take(1 + PARTNERS).map(|&second| {
            if (point[0], first) < (points[second][0], second) {
                [first, second]
            } else {
                [second, first]
            }
        }));
    }
    pairs.into_iter().collect()
}

fn contrast_cost(a: Point, b: Point) -> f32 {
    (0..3).map(|axis| CONTRAST_COSTS[axis] * (a[axis] - b[axis]) * (a[axis] - b[axis])).sum()
}

impl Space {
    fn suited_to(scene: &Lighting<'_>, colours: &[Rgb]) -> Self {
        if scene.head.palette.is_none() {
            return Self::Rgb;
        }
        let mut points: Vec<Point> = colours.iter().map(|&c| perceived(point(c))).collect();
        points.sort_by(|a, b| a[0].total_cmp(&b[0]));
        if !is_ramp(&points) {
            return Self::Perceived;
        }
        let (darkest, lightest) = (points[0][0], points[points.len() - 1][0]);
        let is_native = scene.used_colours().all(|colour| colours.contains(&colour));
        let (black, white) = if is_native { (darkest, lightest) } else { (0.0, 255.0) };
        Self::Tone { black, white, darkest, lightest }
    }

    fn place(self, colour: Point) -> Point {
        match self {
            Self::Rgb => colour,
            Self::Perceived => perceived(colour),
            Self::Tone { .. } => [perceived(colour)[0], 0.0, 0.0],
        }
    }

    fn target(self, texel: Rgb, light: Point) -> Point {
        let Self::Tone { black, white, darkest, lightest } = self else {
            return self.place(lit(texel, light));
        };
        let tone = (perceived(point(texel))[0] - black) / (white - black).max(1.0);
        // With no hue to show it, a red or blue light must count for more than its brightness.
        let strength = (perceived(light)[0] + light[0].max(light[1]).max(light[2])) / 510.0;
        [darkest + (lightest - darkest) * tone * strength, 0.0, 0.0]
    }
}

/// Brightness, then two axes of hue.
fn perceived([red, green, blue]: Point) -> Point {
    let brightness = 0.299 * red + 0.587 * green + 0.114 * blue;
    [brightness, 0.65 * (blue - brightness), 0.75 * (red - brightness)]
}

/// Whether colours, darkest first, have too few hues to choose by: there are at most four, or
/// they all lie near the line from the first to the last.
fn is_ramp(points: &[Point]) -> bool {
    let (first, last) = (points[0], points[points.len() - 1]);
    let is_on_line = |point: &Point| {
        let along = (point[0] - first[0]) / (last[0] - first[0]).max(1.0);
        let on_line = [0, 1, 2].map(|axis| first[axis] + (last[axis] - first[axis]) * along);
        distance_squared(*point, on_line) < RAMP_WIDTH * RAMP_WIDTH
    };
    points.len() <= 4 || points.iter().all(is_on_line)
}
