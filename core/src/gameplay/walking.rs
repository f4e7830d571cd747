//! Walking a path that has been found.

use super::EntityEditor;
use super::part_pool::Part;
use super::parts::{Following, Waypoint};
use super::task::TaskFlags;
use super::variables::Settings;
use crate::error::Error;
use crate::math::{Fx, Vec3, longest};
use crate::pack::format::Setting;
use crate::sim::{Route, RouteProgress};

/// How many times in a row a blocked walker finds a new path before it gives up.
const MAX_RETRIES: u8 = 3;
/// How far, in units, a target may stray from the end of the path before a new one is sought.
const STRAY: Fx = Fx::from_int(24);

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
        self.body_mut().set_horizontal_velocity(Vec3::ZERO);
        let Some(Following(mut route)) = self.view().part() else {
            return Ok(RouteProgress::Moving);
        };
        let (id, speed) = (self.id(), settings[Setting::MaxSpeed]);
        while let Some(Waypoint(waypoint)) = self.view().part() {
            match route.next_velocity(&mut self.solver, id, &[waypoint], speed, ticks) {
                (RouteProgress::Moving, velocity) => {
                    self.body_mut().set_horizontal_velocity(velocity);
                    return self.set_part(Following(route)).map(|()| RouteProgress::Moving);
                }
                (RouteProgress::Arrived, _) => {
                    self.pass_waypoint();
                    self.clear_task_flags(TaskFlags::RETRIES);
                    route = Route::new(1);
                }
                (RouteProgress::Blocked, _) => {
                    self.forget_path();
                    let retries = (self.view().task_flags() & TaskFlags::RETRIES).bits();
                    if retries == MAX_RETRIES {
                        return Ok(RouteProgress::Blocked);
                    }
                    self.change_task_flags(
                        TaskFlags::RETRIES,
                        TaskFlags::from_bits_retain(retries + 1),
                    );
                    return Ok(RouteProgress::Moving);
                }
            }
        }
        Ok(RouteProgress::Arrived)
    }
}
