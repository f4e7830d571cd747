//! Finding the nearest of a set of points.

use super::cluster::{Point, distance_squared};

/// Points sorted by brightness, the way colours differ most, so that a search can stop once that
/// alone puts the rest too far away.
#[derive(Debug)]
pub(super) struct Nearest {
    sorted: Vec<Entry>,
}

#[derive(Debug)]
struct Entry {
    brightness: f32,
    point: Point,
    penalty: f32,
    index: usize,
}

impl Nearest {
    pub fn new(points: &[Point]) -> Self {
        Self::with_penalties(points.iter().map(|&point| (point, 0.0)))
    }

    /// Each point's penalty is added to its squared distance.
    pub fn with_penalties(points: impl Iterator<Item = (Point, f32)>) -> Self {
        let entry = |(index, (point, penalty))| Entry {
            brightness: brightness(point),
            point,
            penalty,
            index,
        };
        let mut sorted: Vec<_> = points.enumerate().map(entry).collect();
        sorted.sort_by(|a, b| a.brightness.total_cmp(&b.brightness));
        Self { sorted }
    }

    /// The index of the nearest point, the lowest such if several tie, or 0 if there are none.
    pub fn find(&self, target: Point) -> usize {
        let target_brightness = brightness(target);
        let middle = self.sorted.partition_point(|entry| entry.brightness < target_brightness);
        let (mut least, mut best) = (f32::INFINITY, 0);
        let mut is_in_reach = |entry: &Entry| {
            let cost = distance_squared(entry.point, target) + entry.penalty;
            if cost <= least && (cost < least || entry.index < best) {
                (least, best) = (cost, entry.index);
            }
            (entry.brightness - target_brightness) * (entry.brightness - target_brightness) <= least
        };
        for step in 0.. {
            let above = self.sorted.get(middle + step).is_some_and(&mut is_in_reach);
            let below = step < middle && is_in_reach(&self.sorted[middle - 1 - step]);
            if !above && !below {
                break;
            }
        }
        best
    }
}

/// Distance along the grey axis, scaled a little short so that rounding never overstates it.
fn brightness(point: Point) -> f32 {
    (point[0] + point[1] + point[2]) * 0.577
}
