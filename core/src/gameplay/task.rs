//! The AI: a queue of tasks, of which only the first runs.

use super::part_pool::Part;
use super::variables::Settings;
use super::{EntityEditor, EntityEvent, EntityView};
use crate::error::Error;
use crate::math::{Angle, Fx, Vec3, hypot, polar};
use crate::memory::Pool;
use crate::pack::format::{Setting, feature_kind};
use crate::sim::{RouteProgress, aim_ahead, intercept_point};
use crate::world::{Actor, ActorId};

/// Something for an entity to do. It walks, unless its `vehicle` variable has it steer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Task {
    /// Find a path to a point, and go there.
    GoTo(Vec3),
    /// Find a path to a point and walk it, even if it is a vehicle.
    Walk(Vec3),
    /// Turn and accelerate straight toward a point, even if it is not a vehicle.
    Steer(Vec3),
    /// Go to a point, and then join the back of the queue. Several of these make a round.
    Patrol(Vec3),
    /// Keep within this many units of an actor, until that is gone, dying or in another scene.
    Follow(ActorId, Fx),
    /// Come within range and sight of an actor and fire at it, leading it, for as long as
    /// [`Task::Follow`] would follow.
    Attack(ActorId),
    /// Do nothing for this many ticks.
    Wait(u32),
}

impl Task {
    fn encode(self) -> Part {
        let word = |actor: ActorId| bytemuck::cast::<_, u32>(actor.0);
        match self {
            Self::GoTo(point) => Part::new(0, point),
            Self::Walk(point) => Part::new(1, point),
            Self::Steer(point) => Part::new(2, point),
            Self::Patrol(point) => Part::new(3, point),
            Self::Follow(actor, range) => Part::new(4, [word(actor), bytemuck::cast(range)]),
            Self::Attack(actor) => Part::new(5, actor.0),
            Self::Wait(ticks) => Part::new(6, ticks),
        }
    }

    #[inline(always)]
    fn decode(part: &Part) -> Self {
        match part.kind {
            0 => Self::GoTo(part.read()),
            1 => Self::Walk(part.read()),
            2 => Self::Steer(part.read()),
            3 => Self::Patrol(part.read()),
            4 => Self::Follow(ActorId(part.read()), part.read::<[Fx; 2]>()[1]),
            5 => Self::Attack(ActorId(part.read())),
            _ => Self::Wait(part.read()),
        }
    }
}

impl Part {
    /// Whether it is a task whose first word is an actor's handle.
    pub(super) fn is_chase(&self) -> bool {
        matches!(Task::decode(self), Task::Follow(..) | Task::Attack(_))
    }
}

bitflags::bitflags! {
    /// How far a task has got with finding its path.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub(super) struct TaskFlags: u8 {
        /// A number: how many times in a row its path has been blocked.
        const RETRIES = 3;
        /// It is waiting for the path finder.
        const WANTS_PATH = 1 << 2;
        /// A vehicle has set off.
        const DRIVING = 1 << 3;
        /// A vehicle's path has corners, so it must keep to straight lines between them.
        const HAS_CORNERS = 1 << 4;
        /// Its target cannot be reached, so it seeks only to come within range.
        const STANDS_OFF = 1 << 5;
        /// It has been blocked, so its path goes round characters that are standing still.
        const AVOIDS_CHARACTERS = 1 << 6;
    }
}

impl<'w, 'a> EntityView<'w, 'a> {
    #[inline(always)]
    pub(crate) fn task(self) -> Option<Task> {
        self.entities.parts.get(self.record().tasks).map(Task::decode)
    }

    pub(crate) fn has_task(self) -> bool {
        self.record().tasks != 0
    }

    pub(crate) fn tasks(self) -> impl Iterator<Item = Task> + use<'w, 'a> {
        self.entities.parts.chain(self.record().tasks).map(Task::decode)
    }

    /// Those of its running task; none if it has no task.
    pub(super) fn task_flags(self) -> TaskFlags {
        TaskFlags::from_bits_retain(
            self.entities.parts.get(self.record().tasks).map_or(0, |it| it.extra),
        )
    }

    /// How near it can surely come to an actor.
    pub(super) fn contact_distance(self, other: &Actor) -> Fx {
        let radius = |actor: &Actor| {
            let shape = actor.shape(&self.world.pack.tables);
            if shape.turn.is_some() {
                hypot(shape.half_width, shape.half_depth)
            } else {
                shape.half_width
            }
        };
        radius(self.actor()) + radius(other) + Fx::from_int(2)
    }
}

impl EntityEditor<'_, '_> {
    pub(crate) fn queue(&mut self, task: Task) -> Result<(), Error> {
        if self.view().is_dying() {
            return Ok(());
        }
        self.reserve_parts(1)?;
        self.entities.parts.push(&mut self.entities.records[self.slot].tasks, task.encode())
    }

    pub(crate) fn order(&mut self, task: Task) -> Result<(), Error> {
        self.drop_tasks();
        self.queue(task)
    }

    pub(crate) fn interrupt(&mut self, task: Task) -> Result<(), Error> {
        if self.view().is_dying() {
            return Ok(());
        }
        self.reserve_parts(1)?;
        self.forget_path();
        self.halt();
        self.entities.parts.push_front(&mut self.entities.records[self.slot].tasks, task.encode())
    }

    pub(crate) fn stop(&mut self) {
        self.drop_tasks();
        self.halt();
    }

    fn drop_tasks(&mut self) {
        self.forget_path();
        self.entities.parts.remove(&mut self.entities.records[self.slot].tasks, |_| true);
    }

    /// Stops it moving and turning. Unless it flies, it goes on rising or falling.
    fn halt(&mut self) {
        let flies = self.view().setting(Setting::Gravity) <= Fx::ZERO;
        let body = self.body_mut();
        body.velocity = Vec3 { z: if flies { Fx::ZERO } else { body.velocity.z }, ..Vec3::ZERO };
        self.record_mut().spin = Fx::ZERO;
        self.solver.set_priority(self.id(), 0);
    }

    fn running_task(&mut self) -> Option<&mut Part> {
        self.entities.parts.get_mut(self.entities.records[self.slot].tasks)
    }

    /// Clears some of its running task's flags, and then sets some.
    pub(super) fn change_task_flags(&mut self, clear: TaskFlags, set: TaskFlags) {
        if let Some(task) = self.running_task() {
            task.extra =
                TaskFlags::from_bits_retain(task.extra).difference(clear).union(set).bits();
        }
    }

    pub(super) fn set_task_flags(&mut self, flags: TaskFlags) {
        self.change_task_flags(TaskFlags::empty(), flags);
    }

    pub(super) fn clear_task_flags(&mut self, flags: TaskFlags) {
        self.change_task_flags(flags, TaskFlags::empty());
    }

    pub(super) fn start_patrol(&mut self) -> Result<(), Error> {
        self.view()
            .features(feature_kind::PATROL)
            .try_for_each(|it| self.queue(Task::Patrol(it.point)))
    }

    /// Says how the task is getting on. With none, that is `Moving`.
    #[inline(always)]
    pub(super) fn run_task(
        &mut self,
        settings: &Settings,
        ticks: u32,
    ) -> Result<RouteProgress, Error> {
        let Some(part) = self.entities.parts.get(self.view().record().tasks) else {
            return Ok(RouteProgress::Moving);
        };
        let (task, flags) = (Task::decode(part), TaskFlags::from_bits_retain(part.extra));
        let steers = settings[Setting::Vehicle] != Fx::ZERO;
        Ok(match task {
            Task::Steer(goal) => self.steer(&goal, false, settings, ticks)?,
            Task::GoTo(goal) | Task::Patrol(goal) if steers => {
                self.drive(&goal, flags, settings, ticks)?
            }
            Task::GoTo(goal) | Task::Patrol(goal) | Task::Walk(goal) => {
                self.walk(goal, settings, ticks)?
            }
            Task::Follow(target, range) => self.chase(target, range, false, settings, ticks)?,
            Task::Attack(target) => {
                self.chase(target, settings[Setting::Range], true, settings, ticks)?
            }
            Task::Wait(left) if left <= ticks => RouteProgress::Arrived,
            Task::Wait(left) => {
                self.running_task().into_iter().for_each(|it| it.write(left - ticks));
                RouteProgress::Moving
            }
        })
    }

    #[inline(never)]
    pub(super) fn end_task(&mut self, is_done: bool) -> Result<Option<EntityEvent>, Error> {
        let Some(task) = self.view().task() else { return Ok(None) };
        self.forget_path();
        self.entities.parts.remove_one(&mut self.entities.records[self.slot].tasks, |_| true);
        if !matches!(task, Task::Wait(_)) {
            self.halt();
        }
        if matches!(task, Task::Patrol(_)) {
            self.queue(task)?;
        }
        Ok(Some(if is_done { EntityEvent::Done(task) } else { EntityEvent::Failed(task) }))
    }

    /// Follows an actor to within `range`, and if it `attacks` fires at it from there.
    #[inline(never)]
    fn chase(
        &mut self,
        target: ActorId,
        range: Fx,
        attacks: bool,
        settings: &Settings,
        ticks: u32,
    ) -> Result<RouteProgress, Error> {
        let (me, query) = (self.view(), self.solver.query());
        let is_dying = me.entities.find(me.world, target).is_some_and(EntityView::is_dying);
        let is_present = |it: &&Actor| it.scene == me.actor().scene && !is_dying;
        let Some(actor) = me.world.actor(target).filter(is_present) else {
            return Ok(RouteProgress::Arrived);
        };
        let (here, there, velocity) = (me.actor().position, actor.position, actor.body.velocity);
        let (offset, touch) = (there - here, me.contact_distance(actor));
        let ((distance, direction), range) = (polar(offset.x, offset.y), range.max(touch));
        let steers = settings[Setting::Vehicle] != Fx::ZERO;
        // It tests its line of sight only when it could fire, and stands still in between.
        let line = (attacks && distance <= range && me.can_fire())
            .then(|| (me.world.centre_of(me.id()), me.world.centre_of(target)));
        if distance > range || line.is_some_and(|(eye, mark)| !query.line_of_sight(eye, mark)) {
            if !steers {
                return self.walk_after(there, touch, range, settings, ticks);
            }
            let ahead = intercept_point(here, settings[Setting::MaxSpeed], there, velocity);
            let stop = if distance > range { range.half().max(touch) } else { touch };
            // Steering stops up to its arrival range short.
            let stop = (stop - settings[Setting::ArrivalRange]).not_negative();
            self.drive(&(ahead - direction.times(stop)), me.task_flags(), settings, ticks)?;
            return Ok(RouteProgress::Moving);
        }
        self.forget_path();
        if steers && settings[Setting::Acceleration] > Fx::ZERO {
            self.steer(&here, false, settings, ticks)?;
        } else {
            self.halt();
            self.body_mut().heading = Angle::from_bits(direction.bearing() as u16);
        }
        if let Some((eye, mark)) = line {
            match self.fire(aim_ahead(eye, settings[Setting::ShotSpeed], mark, velocity)) {
                // It holds its fire until another shot has landed.
                Err(Error::Full { pool: Pool::Shots | Pool::Actors, capacity: 1.. }) | Ok(_) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(RouteProgress::Moving)
    }
}
