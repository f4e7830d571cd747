//! Flights of stairs, which are drawn as boxes and climbed as ramps.

use std::ops::Range;

use super::{Block, Facing, Geometry, Plane, Side};

/// The way that stairs rise, in the order of the pack's ramps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Up {
    PlusX,
    MinusX,
    PlusY,
    MinusY,
}

impl Up {
    /// As the `up` attribute has them.
    pub const NAMES: [(&str, Self); 4] =
        [("+x", Self::PlusX), ("-x", Self::MinusX), ("+y", Self::PlusY), ("-y", Self::MinusY)];

    /// The world axis that the stairs run along, with x as 0.
    pub fn axis(self) -> usize {
        usize::from(matches!(self, Self::PlusY | Self::MinusY))
    }
}

/// A flight of stairs, which fills the lower half of a box.
#[derive(Clone, Debug)]
pub(crate) struct Flight {
    pub origin: [i32; 3],
    /// At least 1 each way.
    pub size: [i32; 3],
    pub up: Up,
    /// The faces of its steps, in [`Geometry::planes`].
    pub planes: Range<usize>,
}

impl Flight {
    /// The most steps that it can be cut into, as each is at least a unit long and a unit high.
    pub fn most_steps(&self) -> i32 {
        self.size[self.up.axis()].min(self.size[2])
    }

    /// Steps about 4 units high, and all alike if that is possible. Each costs as much to draw as
    /// a box, so a tall flight gets taller steps.
    pub fn default_steps(&self) -> i32 {
        let (length, height) = (self.size[self.up.axis()], self.size[2]);
        let misfit = |&steps: &i32| {
            let uneven = i32::from(length % steps != 0) + i32::from(height % steps != 0);
            (16 * height / steps - 64).abs() + 24 * uneven
        };
        (1..=self.most_steps().min(16)).min_by_key(misfit).unwrap_or(1)
    }

    /// The box under the `nth` of `steps` treads, counting from the lowest.
    fn step(&self, nth: i32, steps: i32) -> Block {
        let (axis, mut origin, mut size) = (self.up.axis(), self.origin, self.size);
        let place = if matches!(self.up, Up::PlusX | Up::PlusY) { nth } else { steps - 1 - nth };
        let [start, end] = [place, place + 1].map(|it| self.size[axis] * it / steps);
        origin[axis] += start;
        (size[axis], size[2]) = (end - start, self.size[2] * (nth + 1) / steps);
        Block { origin, size }
    }
}

/// A box's sides 1 to 6: the facing of each, and the axis along which it lies at the box's far side.
pub(crate) const BOX_SIDES: [(Facing, Option<usize>); 6] = [
    (Facing::WallX, None),
    (Facing::WallY, Some(0)),
    (Facing::WallX, Some(1)),
    (Facing::WallY, None),
    (Facing::Floor, Some(2)),
    (Facing::Floor, None),
];

impl Geometry {
    /// Adds a flight and a box for each of its steps. Their faces are as `template` but for where
    /// they lie, and are given back.
    pub fn add_stairs(&mut self, flight: Flight, steps: i32, template: &Plane) -> &mut [Plane] {
        let first = self.planes.len();
        for step in (0..steps).map(|nth| flight.step(nth, steps)) {
            for (number, (facing, far_axis)) in (1..=5).zip(BOX_SIDES) {
                let far = |axis| if far_axis == Some(axis) { step.size[axis] } else { 0 };
                self.planes.push(Plane {
                    facing,
                    origin: [0, 1, 2].map(|axis| step.origin[axis] + far(axis)),
                    size: facing.axes().map(|axis| step.size[axis]),
                    side: Some(Side { block: self.boxes.len(), number }),
                    ..template.clone()
                });
            }
            self.boxes.push(step);
        }
        self.flights.push(Flight { planes: first..self.planes.len(), ..flight });
        &mut self.planes[first..]
    }
}
