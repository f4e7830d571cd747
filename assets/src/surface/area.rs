//! Rectangles on a plane, and cutting holes out of them.

use std::collections::BTreeMap;

use isolume_core::{Bounds, Fx, Vec3};

use crate::model::Plane;

const UNIT: f64 = 65_536.0;

/// A rectangle in `u` and `v`, in 65,536ths of a world unit so that shared edges are exactly equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Area {
    pub min: [i32; 2],
    pub max: [i32; 2],
}

impl Area {
    /// Makes a rectangle from its least and greatest corners, in world units.
    pub fn between(min: [f64; 2], max: [f64; 2]) -> Self {
        let fixed = |units: f64| (units * UNIT).round() as i32;
        Self { min: min.map(fixed), max: max.map(fixed) }
    }

    /// Makes a rectangle from its least corner and its size, in world units.
    pub fn sized(min: [f64; 2], size: [f64; 2]) -> Self {
        Self::between(min, [min[0] + size[0], min[1] + size[1]])
    }

    pub fn of(plane: &Plane) -> Self {
        Self::between([0.0; 2], plane.size.map(f64::from))
    }

    /// The least corner, in world units.
    pub fn origin(self) -> [f64; 2] {
        self.min.map(|at| f64::from(at) / UNIT)
    }

    /// The extent along `u` and `v`, in world units.
    pub fn size(self) -> [f64; 2] {
        [0, 1].map(|axis| (f64::from(self.max[axis]) - f64::from(self.min[axis])) / UNIT)
    }

    /// The intersection of two rectangles, if they overlap.
    pub fn within(self, other: Self) -> Option<Self> {
        let min = [0, 1].map(|axis| self.min[axis].max(other.min[axis]));
        let max = [0, 1].map(|axis| self.max[axis].min(other.max[axis]));
        (min[0] < max[0] && min[1] < max[1]).then_some(Self { min, max })
    }

    /// Where it lies in the world, as a part of `plane`.
    pub fn on(self, plane: &Plane) -> Bounds {
        let corner = |at: [i32; 2]| {
            let mut point = plane.origin.map(Fx::from_int);
            for (axis, along) in plane.facing.axes().into_iter().zip(at) {
                point[axis] += Fx::from_bits(along);
            }
            Vec3::new(point[0], point[1], point[2])
        };
        Bounds { min: corner(self.min), max: corner(self.max) }
    }

    /// What is left once `holes` are cut out, as few rectangles that do not overlap.
    pub fn without(self, holes: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let holes: Vec<Self> = holes.into_iter().filter_map(|hole| hole.within(self)).collect();
        if holes.is_empty() {
            return vec![self];
        }
        let columns = self.swept(&holes);
        let rows =
            self.transposed().swept(&holes.iter().map(|it| it.transposed()).collect::<Vec<_>>());
        if rows.len() < columns.len() {
            rows.into_iter().map(Self::transposed).collect()
        } else {
            columns
        }
    }

    fn transposed(self) -> Self {
        Self { min: [self.min[1], self.min[0]], max: [self.max[1], self.max[0]] }
    }

    /// Sweeps along `u`, growing each free stretch of `v` for as long as it stays the same.
    fn swept(self, holes: &[Self]) -> Vec<Self> {
        let mut stops: Vec<i32> = holes.iter().flat_map(|it| [it.min[0], it.max[0]]).collect();
        stops.extend([self.min[0], self.max[0]]);
        stops.sort_unstable();
        stops.dedup();
        let mut waiting = holes.to_vec();
        waiting.sort_by_key(|hole| std::cmp::Reverse(hole.min[0]));
        let (mut crossed, mut strips) = (Vec::<Self>::new(), Strips::default());
        for u in stops {
            crossed.retain(|hole| hole.max[0] > u);
            while let Some(hole) = waiting.pop_if(|hole| hole.min[0] <= u) {
                crossed.push(hole);
            }
            crossed.sort_by_key(|hole| hole.min[1]);
            let (mut free, mut v) = (Vec::new(), self.min[1]);
            for hole in &crossed {
                free.push([v, hole.min[1]]);
                v = v.max(hole.max[1]);
            }
            free.push([v, self.max[1]]);
            free.retain(|[from, to]| from < to && u < self.max[0]);
            strips.advance(u, free);
        }
        strips.finished
    }
}

/// Joins equal stretches of `v` at successive values of `u` into rectangles.
#[derive(Default)]
pub(super) struct Strips {
    /// The `u` at which each unfinished strip began.
    growing: BTreeMap<[i32; 2], i32>,
    pub finished: Vec<Area>,
}

impl Strips {
    /// From `u` on, exactly these stretches are covered.
    pub fn advance(&mut self, u: i32, stretches: Vec<[i32; 2]>) {
        let carried = |stretch| (stretch, self.growing.remove(&stretch).unwrap_or(u));
        let growing = stretches.into_iter().map(carried).collect();
        for ([from, to], start) in std::mem::replace(&mut self.growing, growing) {
            self.finished.push(Area { min: [start, from], max: [u, to] });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn area([u, v, width, height]: [i32; 4]) -> Area {
        Area { min: [u, v], max: [u + width, v + height] }
    }

    #[test]
    fn usual_openings_leave_the_fewest_pieces() {
        let count = |holes: &[[i32; 4]]| {
            area([0, 0, 20, 10]).without(holes.iter().copied().map(area)).len()
        };
        assert_eq!(count(&[[0, 0, 20, 10]]), 0);
        assert_eq!(count(&[[0, 0, 4, 6]]), 2);
        assert_eq!(count(&[[8, 0, 4, 6]]), 3);
        assert_eq!(count(&[[8, 2, 4, 6]]), 4);
        assert_eq!(count(&[[2, 2, 2, 6], [8, 2, 2, 6], [14, 2, 2, 6]]), 6);
    }

    proptest! {
        #![proptest_config(super::super::tests::seeded())]
        #[test]
        fn pieces_cover_once_exactly_what_holes_do_not(
            holes in prop::collection::vec([-2..12, -2..12, 1..7, 1..7].prop_map(area), 0..8),
        ) {
            let whole = area([0, 0, 12, 12]);
            let pieces = whole.without(holes.iter().copied());
            for (u, v) in (-2..20).flat_map(|u| (-2..20).map(move |v| (u, v))) {
                let over = |all: &[Area]| all.iter().filter_map(|it| it.within(area([u, v, 1, 1]))).count();
                prop_assert_eq!(over(&pieces), if over(&holes) == 0 { over(&[whole]) } else { 0 });
            }
        }
    }
}
