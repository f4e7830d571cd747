//! Vehicles. One sets off straight for its goal while a path is sought. If the path has corners, it
//! then drives from each to the next, stopping to turn so that it keeps to lines that are clear.

use super::EntityEditor;
use super::parts::Waypoint;
use super::task::TaskFlags;
use super::variables::Settings;
use crate::error::Error;
use crate::math::{Fx, Vec3};
use crate::pack::format::Setting;
use crate::sim::{Helm, RouteProgress, Steering};

/// A vehicle that keeps colliding asks for a new path once in this many ticks.
const REPATH_TICKS: u32 = 64;
/// How near it comes to a corner of its path, in units.
const CORNER_RANGE: Fx = Fx::lit("0.5");

impl Settings {
    #[inline(always)]
    fn steering(&self) -> Steering {
        use Setting::*;
        Steering::new(self[MaxSpeed], self[Acceleration], self[TurnRate])
            .with_turn_acceleration(self[TurnAcceleration])
            .with_arrival_range(self[ArrivalRange])
    }
}

fn progress(has_arrived: bool) -> RouteProgress {
    if has_arrived { RouteProgress::Arrived } else { RouteProgress::Moving }
}

impl EntityEditor<'_, '_> {
    /// Steers straight for a point.
    #[inline(always)]
    pub(super) fn steer(
        &mut self,
        goal: &Vec3,
        keeps_line: bool,
        settings: &Settings,
        ticks: u32,
    ) -> Result<RouteProgress, Error> {
        if settings[Setting::Gravity] <= Fx::ZERO {
            return self.fly(goal, settings, ticks);
        }
        Ok(progress(self.steer_by(&settings.steering(), goal, keeps_line, ticks)))
    }

    #[inline(always)]
    fn steer_by(&mut self, steering: &Steering, goal: &Vec3, keeps_line: bool, ticks: u32) -> bool {
        let record = &mut self.entities.records[self.slot];
        // Steering changes only a heading and a velocity, which the broad phase does not depend on.
        let actor = self.solver.world.actors.raw_mut(record.actor.index());
        steering.drive(actor, &mut record.spin, goal, keeps_line, ticks)
    }

    #[inline(never)]
    fn fly(
        &mut self,
        goal: &Vec3,
        settings: &Settings,
        ticks: u32,
    ) -> Result<RouteProgress, Error> {
        let (me, mut helm) = (self.view(), Helm::default());
        helm.set_spin(me.record().spin);
        helm.set_pitch(me.pitch());
        let actor = self.solver.world.actors.raw_mut(me.id().0.index());
        let has_arrived = helm.fly_body(actor, &settings.steering(), *goal, ticks);
        self.record_mut().spin = helm.spin();
        self.set_pitch(helm.pitch()).map(|()| progress(has_arrived))
    }

    /// Steers for a point by a path that is clear. `flags` are its task's.
    #[inline(always)]
    pub(super) fn drive(
        &mut self,
        goal: &Vec3,
        flags: TaskFlags,
        settings: &Settings,
        ticks: u32,
    ) -> Result<RouteProgress, Error> {
        if flags != TaskFlags::DRIVING && self.drive_path(flags, settings, ticks) {
            return Ok(RouteProgress::Moving);
        }
        self.steer(goal, flags.contains(TaskFlags::HAS_CORNERS), settings, ticks)
    }

    /// Asks for a path, waits for one or drives to its next corner. It returns false if the vehicle
    /// is to head straight for its goal.
    #[inline(always)]
    fn drive_path(&mut self, flags: TaskFlags, settings: &Settings, ticks: u32) -> bool {
        if !flags.contains(TaskFlags::DRIVING) {
            self.set_task_flags(TaskFlags::DRIVING);
            if settings[Setting::Gravity] > Fx::ZERO {
                self.request_path();
            }
            return false;
        }
        let steering = settings.steering().with_arrival_range(CORNER_RANGE);
        if self.entities.paths.searcher == self.id().0 {
            // It stops, as the path will start from where it was when the search began.
            self.steer_by(&steering, &self.position(), true, ticks);
        } else if let Some(Waypoint(corner)) = self.view().part() {
            if self.steer_by(&steering, &corner, true, ticks) {
                self.pass_waypoint();
            }
        } else {
            return false;
        }
        true
    }

    /// Its last move collided, so a vehicle's path may have closed.
    #[inline(never)]
    pub(super) fn note_collision(&mut self, ticks: u32) {
        let (me, turn) = (self.view(), self.entities.now.wrapping_add(self.slot as u32));
        if turn % REPATH_TICKS < ticks
            && me.setting(Setting::Gravity) > Fx::ZERO
            && me.task_flags().contains(TaskFlags::DRIVING)
        {
            self.request_path();
        }
    }
}
