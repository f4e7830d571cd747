//! Finding the palette entries that best show a texel in a light.

use super::cluster::{Nearest, Point, distance_squared};
use super::palette::Palette;
use super::{Lighting, Rgb, lit, point};

/// In a palette this small, any two colours may be mixed. In a larger one, the nearest is one.
const SMALL: usize = 32;
/// What the contrast within a pair costs, beside the error of its mean. At 1/4 nothing mixes.
const FITTED_CONTRAST_COST: f32 = 0.06;
const FIXED_CONTRAST_COST: f32 = 0.04;
/// A palette whose hues stray less than this from one line has only tones to offer.
const RAMP_WIDTH: f32 = 20.0;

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
    /// The palette's index of each of `points`. Cycling entries are left out.
    entries: Vec<u8>,
    points: Vec<Point>,
    nearest: Nearest,
}

impl Matcher {
    pub fn new(scene: &Lighting<'_>, palette: &Palette) -> Self {
        let is_still = |&entry: &u8| {
            palette.cycles.iter().all(|cycle| entry.wrapping_sub(cycle.first) >= cycle.count)
        };
        let mut entries: Vec<u8> = (0..=255).take(palette.colours.len()).filter(is_still).collect();
        if entries.is_empty() {
            entries.push(0);
        }
        let colours: Vec<Rgb> = entries.iter().map(|&n| palette.colours[usize::from(n)]).collect();
        let space = Space::suited_to(scene, &colours);
        let points: Vec<Point> = colours.iter().map(|&colour| space.place(point(colour))).collect();
        Self { space, entries, nearest: Nearest::new(&points), points }
    }

    /// The nearest entry, then two that are to alternate in a checkerboard.
    pub fn find(&self, texel: Rgb, light: Point) -> [u8; 3] {
        let target = self.space.target(texel, light);
        let nearest = self.nearest.find(target);
        let is_fitted = matches!(self.space, Space::Rgb);
        let contrast_cost = if is_fitted { FITTED_CONTRAST_COST } else { FIXED_CONTRAST_COST };
        let is_small = !is_fitted && self.points.len() <= SMALL;

        let mut best = (distance_squared(self.points[nearest], target), nearest, nearest);
        for first in if is_small { 0..self.points.len() } else { nearest..nearest + 1 } {
            // The cost grows with the partner's distance from one ideal point, beyond the target.
            let from = self.points[first];
            let beyond = 2.0 / (1.0 + 4.0 * contrast_cost);
            let second =
                self.nearest.find([0, 1, 2].map(|c| from[c] + (target[c] - from[c]) * beyond));
            let to = self.points[second];
            let mean = [0, 1, 2].map(|c| (from[c] + to[c]) / 2.0);
            let cost = distance_squared(mean, target) + contrast_cost * distance_squared(from, to);
            if cost < best.0 {
                best = (cost, first, second);
            }
        }
        // With the darker always on the same squares, the pattern runs on across texels and rows.
        let (_, first, second) = best;
        let swap = is_small && self.points[first][0] > self.points[second][0];
        let found = if swap { [nearest, second, first] } else { [nearest, first, second] };
        found.map(|index| self.entries[index])
    }
}

impl Space {
    fn suited_to(scene: &Lighting<'_>, colours: &[Rgb]) -> Self {
        if scene.palette.is_none() {
            return Self::Rgb;
        }
        let mut points: Vec<Point> = colours.iter().map(|&c| perceived(point(c))).collect();
        points.sort_by(|a, b| a[0].total_cmp(&b[0]));
        if !is_ramp(&points) {
            return Self::Perceived;
        }
        let (darkest, lightest) = (points[0][0], points[points.len() - 1][0]);
        let is_native =
            scene.art_counts().iter().all(|(c, count)| *count == 0 || colours.contains(c));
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
    [brightness, 0.5 * (blue - brightness), 0.6 * (red - brightness)]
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
