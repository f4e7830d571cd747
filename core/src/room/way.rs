//! The shortest way across a room: straight lines between the corners that stick into its floor.

use super::Place;
use super::polygon::{WHOLE, share};
use crate::math::{Fx, Vec3};
use crate::pack::format::{Corner, MOST_TURNS};
use crate::{ActorId, PathError, Route, World};

/// Stands for the start in place of a turn's number.
const START: u8 = MOST_TURNS as u8;
const UNREACHED: u32 = u32::MAX;

/// The shortest way from one point to every turn.
struct Ways<'w> {
    room: Place<'w>,
    turns: &'w [Corner],
    start: Corner,
    /// In 256ths of a pixel.
    lengths: [u32; 256],
    previous: [u8; 256],
}

impl Ways<'_> {
    fn at(&self, turn: u8) -> Corner {
        self.turns.get(usize::from(turn)).copied().unwrap_or(self.start)
    }

    /// The length of the way to `point` through `turn`, if it is clear and less than `limit`.
    #[inline(never)]
    fn through(&self, turn: u8, point: Corner, limit: u32) -> Option<u32> {
        let so_far = Some(self.lengths[usize::from(turn)]).filter(|&it| it < limit)?;
        let length = so_far + (self.at(turn).to(point).length().to_bits() >> 8) as u32 + 1;
        (length < limit && self.room.is_clear(self.at(turn), point)).then_some(length)
    }

    /// Dijkstra's algorithm, looking along a line only if it would be an improvement.
    fn spread(&mut self) {
        let mut waiting = [false; 256];
        for (waiting, &turn) in waiting.iter_mut().zip(self.turns) {
            *waiting = self.room.is_walkable(turn);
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

    /// Where the shortest way to `point` last turns.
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

impl World<'_> {
    /// Finds the shortest way for an actor in a room to walk to within `range` pixels of `goal`,
    /// and writes it into `waypoints`. A goal that cannot be reached becomes the nearest point that
    /// can. [`PathFinder`](crate::PathFinder) calls this in a room, so a game needs it only to do
    /// without the code for isometric scenes.
    pub fn route_in_room(
        &self,
        actor: ActorId,
        goal: Vec3,
        range: Fx,
        waypoints: &mut [Vec3],
    ) -> Result<Route, PathError> {
        self.way_in_room(actor, goal, range, waypoints, &mut |_, _| {})
    }

    /// As [`World::route_in_room`], and tells `note` each waypoint and its number, from the last,
    /// whether or not they fit.
    #[inline(never)]
    pub(crate) fn way_in_room(
        &self,
        actor: ActorId,
        goal: Vec3,
        range: Fx,
        waypoints: &mut [Vec3],
        note: &mut dyn FnMut(usize, Vec3),
    ) -> Result<Route, PathError> {
        let actor = self.actor(actor).ok_or(PathError::NoPath)?;
        let room = self.place(actor.scene).filter(Place::is_room).ok_or(PathError::NoPath)?;
        let (feet, goal) = (Corner::under(actor.position), Corner::under(goal));
        let start = room.nearest(feet, &|_| true).ok_or(PathError::NoPath)?;
        let turns = room.layout.turns.of(room.tables().corners);
        let mut ways =
            Ways { room, turns, start, lengths: [UNREACHED; 256], previous: [START; 256] };
        ways.lengths[usize::from(START)] = 0;
        if !(room.is_walkable(goal) && room.is_clear(start, goal)) {
            ways.spread();
        }
        let end = room.nearest(goal, &|it| ways.last_turn(it).is_some()).unwrap_or(start);
        let last = ways.last_turn(end).unwrap_or(START);
        let spare = range - end.to(goal).length();
        let leg = ways.at(last).to(end).length();
        let end = ways.at(last).toward(end, WHOLE - share(spare.wide(), leg.wide()));

        // An actor that is off the floor first steps back on to it.
        let each_backward = |visit: &mut dyn FnMut(Corner)| {
            visit(end);
            let mut turn = last;
            while turn != START {
                visit(ways.at(turn));
                turn = ways.previous[usize::from(turn)];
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
