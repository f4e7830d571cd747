//! Moving actors.

use super::World;
use crate::math::{Fx, Vec3};
use crate::sim::{BodyEvent, Motion, Physics, Route, RouteProgress};
use crate::world::ActorId;

/// # Movement
///
/// All of these act on the actor's one body, as an [entity](World::wake)'s tasks and forces do. A
/// tick that the game has moved a body for is left out of its entity's physics, so it is never
/// integrated twice. While the [clock](World::clock) is paused, only [`World::shift`] and
/// [`World::teleport`] move anything.
impl World<'_> {
    /// Walks an actor at the horizontal part of `velocity`, in units a second, and turns it to face
    /// that way. It slides along walls, climbs steps, pushes what is pushable and falls, by
    /// [`Physics::WALKER`].
    ///
    /// Call it once in every [`Game::tick`](crate::Game::tick), with zero to stand still. It walks
    /// for as many ticks as are [due](crate::Clock::due). An entity that has a task carries on with
    /// that when it is given zero, and a removed actor is ignored.
    pub fn walk(&mut self, actor: ActorId, velocity: Vec3) {
        self.walk_with(actor, velocity, &Physics::WALKER, |_| {});
    }

    /// [`World::walk`] by other rules, reporting what happens.
    ///
    #[doc = example_world!()]
    /// let mut met = None;
    /// while met.is_none() {
    ///     world.walk_with(hero, Vec3::from_ints(60, 0, 0), &Physics::WALKER, |event| {
    ///         if let BodyEvent::Collide { with, .. } = event {
    ///             met = Some(with);
    ///         }
    ///     });
    /// }
    /// assert_eq!(met, Some(Obstacle::Plane(None)), "a wall with no id");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn walk_with(
        &mut self,
        actor: ActorId,
        velocity: Vec3,
        physics: &Physics,
        mut events: impl FnMut(BodyEvent),
    ) {
        self.walk_for(self.ticks_due(), actor, velocity, physics, &mut events);
    }

    /// [Walks](World::walk) an actor along a route, at `speed` units a second.
    pub fn walk_route(
        &mut self,
        actor: ActorId,
        route: &mut Route,
        waypoints: &[Vec3],
        speed: Fx,
    ) -> RouteProgress {
        // A step of no ticks only reports the progress, which is all that a paused clock allows.
        let (mut progress, due) = (RouteProgress::Moving, self.ticks_due());
        let ticks = due.min(1);
        for _ in 0..due.max(1) {
            let velocity;
            (progress, velocity) =
                route.next_velocity(&mut self.solver(), actor, waypoints, speed, ticks);
            if ticks > 0 {
                self.solver().walk(actor, velocity, &Physics::WALKER, &mut |_| {});
            }
        }
        self.solver().note_moved_by_game(actor, due);
        progress
    }

    /// Makes an actor leave the ground at `speed` units a second, however it is being moved, and
    /// says whether it did. It must be solid, on the ground and not attached to anything, with the
    /// clock running. Under the usual gravity, 200 clears 33 units.
    pub fn jump(&mut self, actor: ActorId, speed: Fx) -> bool {
        let is_attached = self.entities.find(&self.state, actor).is_some_and(|it| it.is_attached());
        !is_attached && !self.is_frozen() && self.solver().jump(actor, speed)
    }

    /// Lets `ticks` pass for one body, in whichever scene it is: gravity and friction act, and it
    /// moves at its velocity. Whatever it hits takes away the part of the velocity that ran into
    /// it. Its heading is left alone, and a removed actor is ignored.
    ///
    #[doc = example_world!()]
    /// let mut motion = Motion::default();
    /// motion.set_velocity(Vec3::from_ints(0, 60, 150));
    /// let mut landed = false;
    /// while !landed {
    ///     world.simulate(hero, &mut motion, &Physics::WALKER, 1, |event| {
    ///         landed |= matches!(event, BodyEvent::Collide { normal, .. } if normal.z > Fx::ZERO);
    ///     });
    /// }
    /// assert_eq!(motion.velocity(), Vec3::from_ints(0, 60, 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn simulate(
        &mut self,
        actor: ActorId,
        motion: &mut Motion,
        physics: &Physics,
        ticks: u32,
        mut events: impl FnMut(BodyEvent),
    ) {
        let ticks = self.unless_frozen(ticks);
        self.solver().simulate(actor, motion, physics, ticks, &mut events);
        self.solver().note_moved_by_game(actor, ticks);
    }

    /// Moves an actor by `offset` units at once, as far as it can go, and returns how far it went.
    /// It slides, pushes and carries its riders, but neither falls nor climbs.
    pub fn shift(
        &mut self,
        actor: ActorId,
        offset: Vec3,
        mut events: impl FnMut(BodyEvent),
    ) -> Vec3 {
        self.solver().shove(actor, offset, 0, &mut events)
    }

    /// Puts an actor somewhere, whatever is in the way, and reports the regions and the cell
    /// that it leaves and enters.
    pub fn teleport(&mut self, actor: ActorId, to: Vec3, mut events: impl FnMut(BodyEvent)) {
        self.solver().teleport(actor, to, &mut events);
    }

    fn walk_for(
        &mut self,
        ticks: u32,
        actor: ActorId,
        velocity: Vec3,
        physics: &Physics,
        events: &mut dyn FnMut(BodyEvent),
    ) {
        let has_task = || self.entities.find(&self.state, actor).is_some_and(|it| it.has_task());
        if velocity.level() == Vec3::ZERO && has_task() {
            return;
        }
        let mut solver = self.solver();
        (0..ticks).for_each(|_| solver.walk(actor, velocity, physics, events));
        solver.note_moved_by_game(actor, ticks);
    }
}
