//! Walking a path that has been found.

use super::EntityEditor;
use super::part_pool::Part;
use super::parts::{Following, Waypoint};
use super::task::TaskFlags;
use super::variables::Settings;
use crate::error::Error;
use crate::math::{Fx, Vec3, longest};
use crate::pack::format::Setting;
use crate::sim::{Route, RouteProgress, WAITING};

/// How many times in a row a blocked walker finds a new path before it gives up.
const MAX_RETRIES: u8 = 3;
/// How far, in units, a target may stray from the end of the path before a new one is sought.
const STRAY: Fx = Fx::from_int(24);
/// How many of its waypoints a step is shown, to look ahead and to carry on round corners.
const LOOK_AHEAD: usize = 4;

impl EntityEditor<'_, '_> {
    #[inline(never)]
    pub(super) fn walk(
        &mut self,
        goal: Vec3,
        settings: &Settings,
        ticks: u32,
    ) -> Result<RouteProgress, Error> {
        if self.view().part::<Following>().is_none() {
            self.request_walk(goal)?;
        }
        self.follow_path(settings, ticks)
    }

    /// Walks after a moving target, which it can come within `touch` of and must come within
    /// `range` of. It never arrives.
    pub(super) fn walk_after(
        &mut self,
        target: Vec3,
        touch: Fx,
        range: Fx,
        settings: &Settings,
        ticks: u32,
    ) -> Result<RouteProgress, Error> {
        let me = self.view();
        let slack =
            if me.task_flags().contains(TaskFlags::STANDS_OFF) { range } else { touch + STRAY };
        if me.parts().last().is_none_or(|Waypoint(end)| longest(end - target) > slack) {
            self.request_walk(target)?;
        }
        Ok(match self.follow_path(settings, ticks)? {
            RouteProgress::Blocked => RouteProgress::Blocked,
            _ => RouteProgress::Moving,
        })
    }

    /// With no path nodes, the path is a straight line.
    fn request_walk(&mut self, goal: Vec3) -> Result<(), Error> {
        if !self.entities.paths.has_finder() {
            self.forget_path();
            self.reserve_parts(2)?;
            self.set_part(Following(Route::new(1)))?;
            return self.add_part(Part::of(Waypoint(goal)));
        }
        self.clear_task_flags(TaskFlags::DRIVING);
        self.request_path();
        Ok(())
    }

    pub(super) fn pass_waypoint(&mut self) {
        let head = &mut self.entities.records[self.slot].parts;
        self.entities.parts.remove_one(head, Part::is::<Waypoint>);
    }

    fn follow_path(&mut self, settings: &Settings, ticks: u32) -> Result<RouteProgress, Error> {
        let (id, speed) = (self.id(), settings[Setting::MaxSpeed]);
        let Some(Following(mut route)) = self.view().part() else {
            let velocity = Route::stand_by(&mut self.solver, id, speed, ticks);
            self.body_mut().set_horizontal_velocity(velocity);
            return Ok(RouteProgress::Moving);
        };
        loop {
            let waypoints: heapless::Vec<_, LOOK_AHEAD> =
                self.view().parts().map(|Waypoint(it)| it).take(LOOK_AHEAD).collect();
            route.rebase(waypoints.len());
            let (progress, velocity) =
                route.next_velocity(&mut self.solver, id, &waypoints, speed, ticks);
            self.body_mut().set_horizontal_velocity(velocity);
            for _ in route.remaining(&waypoints).len()..waypoints.len() {
                self.pass_waypoint();
                // A path through characters is no progress, as it may lead back to the same one.
                if self.view().task_flags().contains(TaskFlags::AVOIDS_CHARACTERS) {
                    self.clear_task_flags(TaskFlags::RETRIES);
                }
            }
            match progress {
                RouteProgress::Moving => return self.set_part(Following(route)).map(|()| progress),
                RouteProgress::Blocked => return Ok(self.retry()),
                RouteProgress::Arrived if waypoints.is_full() => {}
                RouteProgress::Arrived => return Ok(progress),
            }
        }
    }

    /// Has a blocked walker find a path round the characters that stand in its way, unless it has
    /// tried that too often.
    fn retry(&mut self) -> RouteProgress {
        self.forget_path();
        self.solver.set_priority(self.id(), WAITING);
        let flags = self.view().task_flags();
        // Being jostled off a good path by a crowd is not a failure of that path.
        let is_jostled = flags.contains(TaskFlags::AVOIDS_CHARACTERS)
            && self.solver.query().is_in_crowd(self.id());
        let retries = (flags & TaskFlags::RETRIES).bits() + u8::from(!is_jostled);
        if retries > MAX_RETRIES {
            return RouteProgress::Blocked;
        }
        self.change_task_flags(
            TaskFlags::RETRIES,
            TaskFlags::from_bits_retain(retries) | TaskFlags::AVOIDS_CHARACTERS,
        );
        RouteProgress::Moving
    }
}
