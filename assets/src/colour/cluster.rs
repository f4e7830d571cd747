//! Choosing a few points to stand for many: split the worst group until there are enough, then
//! refine by k-means.
//!
//! Ready-made quantisers take no weights or pinned entries, and we need both. Only exactly rounded
//! arithmetic is used, so every system gets the same result.

use super::nearest::Nearest;

/// A colour or a light, in a space where distance is the error to be minimised.
pub(super) type Point = [f32; 3];

/// A point and how much it matters.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub point: Point,
    pub weight: f32,
}

const REFINEMENTS: usize = 8;

pub(super) fn distance_squared(a: Point, b: Point) -> f32 {
    let [x, y, z] = [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
    x * x + y * y + z * z
}

/// At most `count` centres for `samples`, starting with `pinned`, which do not move.
pub(super) fn cluster(samples: &[Sample], pinned: &[Point], count: usize) -> Vec<Point> {
    let mut groups = match mean(samples) {
        Some(centre) if pinned.is_empty() => vec![Group::new(centre, samples.to_vec())],
        Some(_) => grouped(samples, pinned),
        None => return pinned.to_vec(),
    };
    while groups.len() < count {
        let errors = groups.iter().enumerate().filter(|(_, group)| group.error > 0.0);
        let Some((worst, _)) = errors.max_by(|a, b| a.1.error.total_cmp(&b.1.error)) else { break };
        let other = groups[worst].split(worst < pinned.len());
        groups.extend(other);
    }
    for _ in 0..REFINEMENTS {
        let centres = groups.iter().enumerate().map(|(index, group)| {
            mean(&group.members).filter(|_| index >= pinned.len()).unwrap_or(group.centre)
        });
        groups = grouped(samples, &centres.collect::<Vec<_>>());
    }
    groups.iter().map(|group| group.centre).collect()
}

struct Group {
    centre: Point,
    members: Vec<Sample>,
    error: f32,
}

impl Group {
    fn new(centre: Point, members: Vec<Sample>) -> Self {
        let error = members.iter().map(|m| m.weight * distance_squared(m.point, centre)).sum();
        Self { centre, members, error }
    }

    /// Gives some members to a new group, or else marks this one as not worth splitting.
    fn split(&mut self, is_pinned: bool) -> Option<Self> {
        self.error = 0.0;
        let offset = |member: &Sample, axis: usize| member.point[axis] - self.centre[axis];
        let spread = |axis: usize, side: f32| -> f32 {
            let reach = |member: &Sample| (side * offset(member, axis)).max(0.0);
            self.members.iter().map(|member| member.weight * reach(member) * reach(member)).sum()
        };
        let ways = (0..3).flat_map(|axis| [-1.0, 1.0].map(|side| (spread(axis, side), axis, side)));
        let (_, axis, side) = ways.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let (beyond, within): (Vec<_>, Vec<_>) =
            self.members.iter().partition(|member| side * offset(member, axis) > 0.0);

        let new = mean(&beyond)?;
        let old = if is_pinned { self.centre } else { mean(&within)? };
        let (leaving, staying): (Vec<_>, Vec<_>) = (self.members.iter())
            .partition(|m| distance_squared(m.point, new) < distance_squared(m.point, old));
        if leaving.is_empty() {
            return None;
        }
        let old = mean(&staying).filter(|_| !is_pinned).unwrap_or(old);
        *self = Self::new(old, staying);
        Some(Self::new(mean(&leaving)?, leaving))
    }
}

fn grouped(samples: &[Sample], centres: &[Point]) -> Vec<Group> {
    let finder = Nearest::new(centres);
    let mut members = vec![Vec::new(); centres.len()];
    for sample in samples {
        members[finder.find(sample.point)].push(*sample);
    }
    centres.iter().zip(members).map(|(&centre, members)| Group::new(centre, members)).collect()
}

fn mean(samples: &[Sample]) -> Option<Point> {
    let (mut sum, mut total) = ([0.0; 3], 0.0);
    for sample in samples {
        let weight = f64::from(sample.weight);
        sum = [0, 1, 2].map(|axis| sum[axis] + weight * f64::from(sample.point[axis]));
        total += weight;
    }
    (total > 0.0).then(|| sum.map(|sum| (sum / total) as f32))
}
