//! The shortest path across a room, through a visibility graph of the floor's reflex corners,
//! which the pack calls turns.

use super::Floor;
use crate::error::PathError;
use crate::math::{Fx, Vec3};
use crate::pack::format::{Corner, MOST_TURNS};
use crate::sim::{Query, Route};
use crate::world::ActorId;
use crate::world::scene::polygon::{WHOLE, share};

/// Stands for the start in place of a turn's number.
const START: u8 = MOST_TURNS as u8;
const UNREACHED: u32 = u32::MAX;

/// The shortest path from one point to every turn.
struct PathTree<'w> {
    floor: Floor<'w>,
    turns: &'w [Corner],
    start: Corner,
    /// In 256ths of a pixel.
    lengths: [u32; 256],
    previous: [u8; 256],
}

impl PathTree<'_> {
    fn at(&self, turn: u8) -> Corner {
        self.turns.get(usize::from(turn)).copied().unwrap_or(self.start)
    }

    /// The length of the path to `point` through `turn`, if it is clear and less than `limit`.
    #[inline(never)]
    fn through(&self, turn: u8, point: Corner, limit: u32) -> Option<u32> {
        let so_far = Some(self.lengths[usize::from(turn)]).filter(|&it| it < limit)?;
        let length = so_far + (self.at(turn).to(point).length().to_bits() >> 8) as u32 + 1;
        (length < limit && self.floor.is_clear(self.at(turn), point)).then_some(length)
    }

    /// Dijkstra's algorithm, looking along a line only if it would be an improvement.
    fn search(&mut self) {
        let mut waiting = [false; 256];
        for (waiting, &turn) in waiting.iter_mut().zip(self.turns) {
            *waiting = self.floor.is_walkable(turn);
        }
        let mut nearest = Some(START);
        while let Some(from) = nearest.take() {
            waiting[usize::from(from)] = false;
            let mut least = UNREACHED;
            for (to, &turn) in self.turns.iter().enumerate().filter(|(n, _)| waiting[n % 256]) {
                let to = to % 256;
                if let Some(length) = self.through(from, turn, self.lengths[to]) {
                    (self.lengths[to], self.previous[to]) = (length, from);
                }
                if self.lengths[to] < least {
                    (nearest, least) = (Some(to as u8), self.lengths[to]);
                }
            }
        }
    }

    /// Where the shortest path to `point` last turns.
    fn last_turn(&self, point: Corner) -> Option<u8> {
        let mut best = (None, UNREACHED);
        for turn in (0..=START).rev() {
            if let Some(length) = self.through(turn, point, best.1) {
                best = (Some(turn), length);
            }
        }
        best.0
    }
}

impl Query<'_, '_> {
    /// Finds the shortest path for an actor in a room, and writes it into `waypoints`. It also
    /// gives `note` each waypoint and its number, from the last, whether or not they fit.
    #[inline(never)]
    pub(crate) fn route_in_room(
        self,
        actor: ActorId,
        goal: Vec3,
        range: Fx,
        waypoints: &mut [Vec3],
        note: &mut dyn FnMut(usize, Vec3),
    ) -> Result<Route, PathError> {
        let actor = self.world.actor(actor).ok_or(PathError::NoPath)?;
        let floor = Floor::of(self.world, actor.scene).ok_or(PathError::NoPath)?;
        let (feet, goal) = (Corner::under(actor.position), Corner::under(goal));
        let start = floor.nearest(feet, &|_| true).ok_or(PathError::NoPath)?;
        let turns = floor.layout.record.turns.of(self.world.pack.tables.corners);
        let mut tree =
            PathTree { floor, turns, start, lengths: [UNREACHED; 256], previous: [START; 256] };
        tree.lengths[usize::from(START)] = 0;
        if !(floor.is_walkable(goal) && floor.is_clear(start, goal)) {
            tree.search();
        }
        let end = floor.nearest(goal, &|it| tree.last_turn(it).is_some()).unwrap_or(start);
        let last = tree.last_turn(end).unwrap_or(START);
        let spare = range - end.to(goal).length();
        let leg = tree.at(last).to(end).length();
        let end = tree.at(last).toward(end, WHOLE - share(spare.wide(), leg.wide()));

        // An actor that is off the floor first steps back on to it.
        let each_backward = |visit: &mut dyn FnMut(Corner)| {
            visit(end);
            let mut turn = last;
            while turn != START {
                visit(tree.at(turn));
                turn = tree.previous[usize::from(turn)];
            }
            if start != feet {
                visit(start);
            }
        };
        let mut needed = 0;
        each_backward(&mut |_| needed += 1);
        let (fits, mut number) = (needed <= waypoints.len().min(Route::MAX_WAYPOINTS), needed);
        each_backward(&mut |corner| {
            number -= 1;
            note(number, corner.point());
            if fits {
                waypoints[number] = corner.point();
            }
        });
        if fits { Ok(Route::new(needed)) } else { Err(PathError::OutOfWaypoints { needed }) }
    }
}
