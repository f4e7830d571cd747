//! Finding entities' paths. They take turns with one finder, which works a little in each tick.

use super::part_pool::Part;
use super::parts::{Following, Waypoint};
use super::store::Record;
use super::task::TaskFlags;
use super::{Entities, EntityEditor, EntityEvent, EntityView, Task};
use crate::error::Error;
use crate::math::{Fx, Vec3};
use crate::memory::{Handle, Pool};
use crate::pack::format::Setting;
use crate::sim::{PathFinder, PathNode, Route, Solver, Trip, WAITING};
use crate::world::{ActorId, WorldState};

/// The shared path finder, and whose turn it is. The requests are flags of the entities' tasks.
pub(crate) struct PathQueue<'a> {
    pub(super) finder: PathFinder<&'a mut [PathNode]>,
    /// The actor that the finder is working for.
    pub(super) searcher: Handle,
    /// Some entity may be waiting for the finder.
    pub(super) has_requests: bool,
    /// The slot from which the next request is looked for.
    pub(super) next_slot: u16,
    pub(crate) steps_per_tick: u16,
}

impl<'a> PathQueue<'a> {
    pub(super) fn new(nodes: &'a mut [PathNode]) -> Self {
        let (finder, searcher) = (PathFinder::new(nodes), Handle::default());
        Self { finder, searcher, has_requests: false, next_slot: 0, steps_per_tick: 4 }
    }

    pub(super) fn has_finder(&self) -> bool {
        self.finder.has_nodes()
    }
}

impl EntityView<'_, '_> {
    /// How near its task must come to a target; 0 if it has none.
    fn chase_range(self) -> Fx {
        match self.task() {
            Some(Task::Follow(_, range)) => range,
            Some(Task::Attack(_)) => self.setting(Setting::Range),
            _ => Fx::ZERO,
        }
    }

    /// Where its task wants a path to, if it is waiting for one.
    fn requested_trip(self) -> Option<Trip> {
        let flags = Some(self.task_flags()).filter(|it| it.contains(TaskFlags::WANTS_PATH))?;
        let trip = match self.task()? {
            // Steering takes no notice of its goal's height, and may stop short.
            Task::GoTo(goal) | Task::Patrol(goal) if flags.contains(TaskFlags::DRIVING) => {
                Trip::to(goal).at_any_height().within(self.setting(Setting::ArrivalRange))
            }
            Task::GoTo(goal) | Task::Walk(goal) | Task::Patrol(goal) => Trip::to(goal),
            Task::Follow(target, _) | Task::Attack(target) => {
                let target = self.world.actor(target)?;
                let range = if flags.contains(TaskFlags::STANDS_OFF) {
                    self.chase_range()
                } else {
                    Fx::ZERO
                };
                let range = range.max(self.contact_distance(target)) - Fx::ONE;
                Trip::to(target.position).within(range).at_any_height()
            }
            _ => return None,
        };
        // Characters are likely to have moved on, unless it has just been stopped by one.
        let trip = if flags.contains(TaskFlags::AVOIDS_CHARACTERS) {
            trip
        } else {
            trip.ignoring_characters()
        };
        Some(trip.with_physics(self.settings().physics()))
    }
}

impl EntityEditor<'_, '_> {
    pub(crate) fn walk_to(&mut self, trip: Trip) -> Result<(), Error> {
        if !self.entities.paths.has_finder() {
            return Err(Error::Full { pool: Pool::PathNodes, capacity: 0 });
        }
        let (id, trip) = (self.id(), trip.with_physics(self.view().settings().physics()));
        let paths = &mut self.entities.paths;
        paths.searcher = Handle::default();
        paths.finder.start(id, trip);
        paths.finder.work(self.solver.query(), u32::MAX)?;
        let (count, end) = (paths.finder.waypoints().count(), paths.finder.waypoints().last());
        self.reserve_parts(count + 2)?;
        self.order(Task::Walk(end.unwrap_or(self.position())))?;
        self.solver.set_priority(id, WAITING);
        self.take_walk(count)
    }

    pub(super) fn request_path(&mut self) {
        if self.entities.paths.has_finder() {
            self.set_task_flags(TaskFlags::WANTS_PATH);
            self.entities.paths.has_requests = true;
        }
    }

    pub(super) fn forget_path(&mut self) {
        self.remove_parts(|it| it.is::<Following>() || it.is::<Waypoint>());
        self.clear_task_flags(TaskFlags::WANTS_PATH | TaskFlags::DRIVING | TaskFlags::HAS_CORNERS);
        if self.entities.paths.searcher == self.id().0 {
            self.entities.paths.searcher = Handle::default();
        }
    }

    /// Takes the path that the finder has found. A vehicle keeps only its corners.
    fn take_path(&mut self) -> Result<(), Error> {
        let count = self.entities.paths.finder.waypoints().count();
        if count == 0 {
            // It is within range already, and still has no line of sight.
            self.clear_task_flags(TaskFlags::STANDS_OFF);
        }
        if !self.view().task_flags().contains(TaskFlags::DRIVING) {
            return self.take_walk(count);
        }
        self.forget_path();
        let corners = count.saturating_sub(1);
        let has_corners = if corners > 0 { TaskFlags::HAS_CORNERS } else { TaskFlags::empty() };
        self.set_task_flags(TaskFlags::DRIVING | has_corners);
        self.reserve_parts(corners)?;
        self.copy_waypoints(corners)
    }

    fn take_walk(&mut self, waypoints: usize) -> Result<(), Error> {
        self.forget_path();
        self.reserve_parts(waypoints + 1)?;
        self.set_part(Following(Route::new(1)))?;
        self.copy_waypoints(waypoints)
    }

    /// Copies the finder's first waypoints into parts.
    fn copy_waypoints(&mut self, count: usize) -> Result<(), Error> {
        let Entities { paths, parts, records, .. } = self.entities;
        let add = |it: Vec3| parts.push(&mut records[self.slot].parts, Part::of(Waypoint(it)));
        paths.finder.waypoints().take(count).try_for_each(add)
    }

    /// After a failed search, asks for less: a path to within range of its target, and then one
    /// through characters, who may yet move. It returns false if there is no less to ask for.
    fn relax_search(&mut self) -> bool {
        self.entities.paths.searcher = Handle::default();
        let (flags, range) = (self.view().task_flags(), self.view().chase_range());
        if range > Fx::ZERO && !flags.contains(TaskFlags::STANDS_OFF) {
            self.set_task_flags(TaskFlags::STANDS_OFF);
        } else if flags.contains(TaskFlags::AVOIDS_CHARACTERS) {
            self.clear_task_flags(TaskFlags::AVOIDS_CHARACTERS);
        } else {
            return false;
        }
        true
    }
}

impl<'a> Entities<'a> {
    /// Does this tick's share of the search, starting the next entity's if none is under way. If a
    /// task fails for want of a path, this gives its entity and the event.
    pub(crate) fn search(
        &mut self,
        solver: Solver<'_, 'a>,
    ) -> Result<Option<(ActorId, EntityEvent)>, Error> {
        let slot = self.slot_of(solver.world, ActorId(self.paths.searcher));
        let Some(slot) = slot.or_else(|| self.start_search(solver.world)) else { return Ok(None) };
        let found = self.paths.finder.work(solver.query(), self.paths.steps_per_tick.into());
        let mut entity = self.edit(solver, slot);
        match found {
            Ok(true) => entity.take_path().map(|()| None),
            Ok(false) => Ok(None),
            Err(_) if entity.relax_search() => Ok(None),
            Err(_) => Ok(entity.end_task(false)?.map(|event| (entity.id(), event))),
        }
    }

    /// Looks on from the last slot served, so that every entity gets its turn.
    fn start_search(&mut self, world: &WorldState<'a>) -> Option<usize> {
        if !self.paths.has_requests {
            return None;
        }
        let next = usize::from(self.paths.next_slot);
        let wants_path = |record: &Record| {
            self.parts
                .get(record.tasks)
                .is_some_and(|it| it.extra & TaskFlags::WANTS_PATH.bits() != 0)
        };
        let mut slots =
            (next..self.peak).chain(0..next).filter(|&it| wants_path(&self.records[it]));
        let request = slots.find_map(|slot| Some((slot, self.at(world, slot)?.requested_trip()?)));
        self.paths.has_requests = request.is_some();
        let (slot, trip) = request?;
        (self.paths.searcher, self.paths.next_slot) = (self.records[slot].actor, slot as u16 + 1);
        self.paths.finder.start(ActorId(self.paths.searcher), trip);
        Some(slot)
    }
}
