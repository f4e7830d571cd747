//! The shortest path across a room, through a visibility graph of the floor's reflex corners,
//! which the pack calls turns.

use super::{Footprints, WalkableArea};
use crate::error::PathError;
use crate::math::{Fx, Unit, Vec3};
use crate::pack::format::{Corner, MOST_TURNS};
use crate::sim::collision::Ignored;
use crate::sim::{Query, Route};
use crate::world::ActorId;
use crate::world::scene::polygon::{WHOLE, share};

/// Stands for the start in place of a turn's number.
const START: u8 = MOST_TURNS as u8;
const UNREACHED: u32 = u32::MAX;
/// The most actors that one route goes round. A walker slides round any others, or is blocked.
const MOST_ACTORS: usize = 16;
/// How far clear of an actor a route keeps, in pixels.
const CLEARANCE: Fx = Fx::lit("0.5");

/// The shortest path from one point to every turn.
struct PathTree<'w> {
    floor: WalkableArea<'w>,
    turns: &'w [Corner],
    start: Corner,
    /// Where the path that is wanted ends, and its last turn before that.
    end: (Corner, u8),
    /// In 256ths of a pixel.
    lengths: [u32; 256],
    previous: [u8; 256],
}

impl<'w> PathTree<'w> {
    /// The shortest path to within `range` of `goal`, or of the nearest point that can be reached.
    fn find(floor: WalkableArea<'w>, feet: Corner, goal: Corner, range: Fx) -> Option<Self> {
        // An actor that a gate has closed on first takes the shortest way out of it.
        let (escape, floor) = (floor, floor.for_anyone());
        let can_escape = |to| !escape.is_trapped() || escape.is_clear(feet, to);
        let start = floor.nearest(feet, &can_escape).or_else(|| floor.nearest(feet, &|_| true))?;
        let turns = floor.layout.record.turns.of(floor.layout.tables().corners);
        let (lengths, previous) = ([UNREACHED; 256], [START; 256]);
        let mut tree = Self { floor, turns, start, end: (start, START), lengths, previous };
        tree.lengths[usize::from(START)] = 0;
        if !(floor.is_walkable(goal) && floor.is_clear(start, goal)) {
            tree.search();
        }
        let end = floor.nearest(goal, &|it| tree.last_turn(it).is_some()).unwrap_or(start);
        let last = tree.last_turn(end).unwrap_or(START);
        let (spare, leg) = (range - end.to(goal).length(), tree.at(last).to(end).length());
        tree.end = (tree.at(last).toward(end, WHOLE - share(spare.wide(), leg.wide())), last);
        Some(tree)
    }

    /// The path's points, from its end back to its start.
    fn backward(&self) -> impl Iterator<Item = Corner> + Clone {
        let previous = |&it: &u8| (it != START).then(|| self.previous[usize::from(it)]);
        let turns = core::iter::successors(Some(self.end.1), previous);
        [self.end.0].into_iter().chain(turns.map(|it| self.at(it)))
    }

    /// Whether the path comes within `radius` of a point.
    fn passes(&self, point: Corner, radius: Fx) -> bool {
        let mut legs = self.backward().zip(self.backward().skip(1));
        legs.any(|leg| point.to(point.nearest_on(leg.into())).length() < radius)
    }

    /// The floor's own turns come first, and then the corners of the actors' outlines.
    fn turn_count(&self) -> u8 {
        (self.turns.len() + 8 * self.floor.actors.len()).min(MOST_TURNS) as u8
    }

    fn at(&self, turn: u8) -> Corner {
        let (turn, corners) = (usize::from(turn), self.floor.actors.as_flattened());
        let corner = self.turns.get(turn).or_else(|| corners.get(turn - self.turns.len()));
        corner.filter(|_| turn < MOST_TURNS).copied().unwrap_or(self.start)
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
        for turn in 0..self.turn_count() {
            waiting[usize::from(turn)] = self.floor.is_walkable(self.at(turn));
        }
        let mut nearest = Some(START);
        while let Some(from) = nearest.take() {
            waiting[usize::from(from)] = false;
            let mut least = UNREACHED;
            for turn in (0..self.turn_count()).filter(|&it| waiting[usize::from(it)]) {
                let to = usize::from(turn);
                if let Some(length) = self.through(from, self.at(turn), self.lengths[to]) {
                    (self.lengths[to], self.previous[to]) = (length, from);
                }
                if self.lengths[to] < least {
                    (nearest, least) = (Some(turn), self.lengths[to]);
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
        ignored: Ignored,
        waypoints: &mut [Vec3],
        note: &mut dyn FnMut(usize, Vec3),
    ) -> Result<Route, PathError> {
        let walker = self.world.actor(actor).ok_or(PathError::NoPath)?;
        let floor = WalkableArea::for_actor(self.world, walker).ok_or(PathError::NoPath)?;
        let (feet, goal) = (Corner::under(walker.position), Corner::under(goal));
        // Each actor that the path runs into becomes an obstacle, and the path is found again.
        let mut outlines = heapless::Vec::<_, MOST_ACTORS>::new();
        loop {
            let mut floor = floor;
            floor.actors = &outlines;
            let tree = PathTree::find(floor, feet, goal, range).ok_or(PathError::NoPath)?;
            let mut in_the_way = None;
            Footprints::each(
                floor.layout,
                actor,
                Fx::from_int(1 << 14),
                &mut |_, other, bodies| {
                    let radius =
                        Fx::from_int(bodies.own.bounding_radius() + bodies.other.bounding_radius());
                    if in_the_way.is_none()
                        && !ignored.includes(other)
                        && tree.passes(Corner::under(other.position), radius)
                    {
                        in_the_way = Some(bodies.outline()).filter(|it| !outlines.contains(it));
                    }
                },
            );
            match in_the_way.filter(|_| walker.is_solid() && !outlines.is_full()) {
                Some(outline) => _ = outlines.push(outline),
                None => return write_route(&tree, feet, waypoints, note),
            }
        }
    }
}

fn write_route(
    tree: &PathTree<'_>,
    feet: Corner,
    waypoints: &mut [Vec3],
    note: &mut dyn FnMut(usize, Vec3),
) -> Result<Route, PathError> {
    // The start is a waypoint only for an actor that must first step back on to the floor.
    let needed = tree.backward().count() - usize::from(tree.start == feet);
    let fits = needed <= waypoints.len().min(Route::MAX_WAYPOINTS);
    for (number, corner) in (0..needed).rev().zip(tree.backward()) {
        note(number, corner.point());
        if fits {
            waypoints[number] = corner.point();
        }
    }
    if fits { Ok(Route::new(needed)) } else { Err(PathError::OutOfWaypoints { needed }) }
}

impl Footprints {
    /// An octagon round the places at which the one would touch the other.
    fn outline(&self) -> [Corner; 8] {
        const TAN_22_5: Fx = Fx::lit("0.41422");
        let (half, radius) = self.own.configuration_obstacle(&self.other);
        let (far, near) = (radius + CLEARANCE, (radius + CLEARANCE) * TAN_22_5);
        let axis = self.other.axis.unwrap_or(Unit::X);
        [(1, 1), (-1, 1), (-1, -1), (1, -1)]
            .map(|(x, y)| {
                let margins =
                    if x == y { [(far, near), (near, far)] } else { [(near, far), (far, near)] };
                margins.map(|(along, across)| {
                    let offset = axis.times((half[0] + along) * x)
                        + axis.across().times((half[1] + across) * y);
                    Corner::under(self.other.base + offset)
                })
            })
            .as_flattened()
            .try_into()
            .unwrap_or_default()
    }
}
