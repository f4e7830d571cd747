//! The methods that take a [`World`], of the small values that a game keeps for itself.
//!
//! Their types belong to lower layers, which cannot name the facade.

use super::World;
use crate::error::PathError;
use crate::input::Input;
use crate::math::{Fx, Rgb, Vec3};
use crate::pack::AnimationId;
use crate::sim::{
    Bullet, Crossing, Helm, Motion, PathFinder, PathNode, Route, RouteProgress, Steering, Trip,
};
use crate::ui::{BulletLook, Canvas, Cursor, Font, Speech, Text, draw_bullet};
use crate::world::{Actor, ActorId};
use embedded_graphics_core::draw_target::DrawTarget;

impl Bullet {
    /// A bullet in the shown scene, with a velocity in units a second.
    pub fn fire(world: &World<'_>, position: Vec3, velocity: Vec3) -> Self {
        world
            .state
            .active
            .as_ref()
            .map_or_else(Self::default, |it| Self::new(it.index, position, velocity))
    }

    /// Fired by `shooter`, which it never hits and whose scene it flies in.
    #[must_use]
    pub fn by(self, world: &World<'_>, shooter: ActorId) -> Self {
        self.with_shooter(&world.state, shooter)
    }

    /// Ends its flight, and removes its sprite.
    pub fn spend(&mut self, world: &mut World<'_>) {
        self.end_flight(&mut world.solver());
    }

    /// Lets `ticks` pass. In order, it reports each non-solid body that it enters and then the
    /// solid thing that stops it.
    pub fn fly(&mut self, world: &mut World<'_>, ticks: u32, mut events: impl FnMut(Crossing)) {
        let ticks = world.unless_frozen(ticks);
        self.step(&mut world.solver(), ticks, &mut events);
    }

    /// Draws it, unlit, on a target whose pixels are the screen's, leaving out what planes and
    /// solid bodies hide.
    pub fn draw<D: DrawTarget>(
        &self,
        world: &World<'_>,
        look: BulletLook,
        colour: D::Color,
        target: &mut D,
    ) -> Result<(), D::Error> {
        draw_bullet(world.query(), self, look, colour, target)
    }
}

impl<S: AsMut<[PathNode]>> PathFinder<S> {
    /// Searches to the end at once, and writes the path into `waypoints`.
    pub fn find(
        &mut self,
        world: &World<'_>,
        actor: ActorId,
        trip: Trip,
        waypoints: &mut [Vec3],
    ) -> Result<Route, PathError> {
        self.start(actor, trip);
        self.advance(world, u32::MAX, waypoints)?.ok_or(PathError::NoPath)
    }

    /// Does up to `steps` of the search, each a node expanded or a corner smoothed, and gives
    /// `None` if there is more to do. Once it has an answer it gives the same on every call.
    ///
    /// `waypoints` is written only when there is a route. It leaves out the start.
    pub fn advance(
        &mut self,
        world: &World<'_>,
        steps: u32,
        waypoints: &mut [Vec3],
    ) -> Result<Option<Route>, PathError> {
        self.search(world.query(), steps, None, waypoints)
    }

    /// [`PathFinder::advance`] by the game's own costs: how many times dearer than plain ground it
    /// is to walk at a point (0 counts as 1), or `None` to keep off it.
    pub fn advance_with_costs(
        &mut self,
        world: &World<'_>,
        steps: u32,
        waypoints: &mut [Vec3],
        costs: impl Fn(Vec3) -> Option<u8>,
    ) -> Result<Option<Route>, PathError> {
        self.search(world.query(), steps, Some(&costs), waypoints)
    }
}

impl Route {
    /// Turns an actor and sets its horizontal velocity for the next `ticks` of walking at `speed` units
    /// a second; [`World::simulate`] then moves it. It never overshoots a waypoint, and falls
    /// straight down.
    pub fn follow(
        &mut self,
        world: &mut World<'_>,
        actor: ActorId,
        motion: &mut Motion,
        waypoints: &[Vec3],
        speed: Fx,
        ticks: u32,
    ) -> RouteProgress {
        let ticks = world.unless_frozen(ticks);
        let (progress, velocity) =
            self.next_velocity(&mut world.solver(), actor, waypoints, speed, ticks);
        motion.set_level_velocity(velocity);
        progress
    }
}

impl Helm {
    /// Turns an actor and sets its horizontal velocity for the next `ticks` of driving to `target`,
    /// whose height is ignored. It returns true when it is at rest within the arrival range, or
    /// the actor is gone.
    ///
    #[doc = example_world!()]
    /// const CART: Steering = Steering::new(Fx::from_int(90), Fx::from_int(120), Fx::from_int(180));
    /// let (mut helm, mut motion) = (Helm::default(), Motion::default());
    /// let target = Vec3::from_ints(30, 120, 0);
    /// while !helm.steer(&mut world, hero, &mut motion, &CART, target, 1) {
    ///     world.simulate(hero, &mut motion, &Physics::WALKER, 1, |_| {});
    /// }
    /// assert!(world.actor(hero).unwrap().position().distance(target) <= Fx::from_int(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn steer(
        &mut self,
        world: &mut World<'_>,
        actor: ActorId,
        motion: &mut Motion,
        steering: &Steering,
        target: Vec3,
        ticks: u32,
    ) -> bool {
        steer_motion(world, actor, motion, |it| self.steer_body(it, steering, target, ticks))
    }

    /// As [`Helm::steer`], for something that flies: it turns about the cross product of its nose
    /// and the direction of `target`, and so climbs and dives. Move it by [`Physics::FLYER`](crate::Physics::FLYER).
    pub fn fly(
        &mut self,
        world: &mut World<'_>,
        actor: ActorId,
        motion: &mut Motion,
        steering: &Steering,
        target: Vec3,
        ticks: u32,
    ) -> bool {
        steer_motion(world, actor, motion, |it| self.fly_body(it, steering, target, ticks))
    }
}

/// Has `steer` work on the velocity in `motion`, which reaches the body when that is simulated.
fn steer_motion(
    world: &mut World<'_>,
    actor: ActorId,
    motion: &mut Motion,
    steer: impl FnOnce(&mut Actor) -> bool,
) -> bool {
    let is_frozen = world.is_frozen();
    // Steering changes only a heading and a velocity, which the broad phase does not depend on.
    let Some(actor) = world.state.actors.get_mut(actor.0) else { return true };
    let own = core::mem::replace(&mut actor.body.velocity, motion.velocity);
    let has_arrived = !is_frozen && steer(actor);
    motion.velocity = core::mem::replace(&mut actor.body.velocity, own);
    has_arrived
}

impl Cursor {
    /// Moves it by one tick's input, within the screen, and says whether the mouse or
    /// [`Button::A`](crate::Button::A) was clicked.
    pub fn update(&mut self, world: &World<'_>, input: Input) -> bool {
        self.take_input(world.screen(), input)
    }

    /// The point of the shown scene's ground that it is on.
    pub fn point(&self, world: &World<'_>) -> Vec3 {
        world.to_world(self.pixel(), Fx::ZERO).unwrap_or_default()
    }
}

impl<'a> Speech<'a> {
    /// Starts now, and lasts a second and three ticks a letter.
    pub fn new(world: &World<'_>, speaker: ActorId, text: &'a str) -> Self {
        Self::starting_at(world.ticks(), speaker, text)
    }

    /// Whether its time is up.
    pub fn is_over(&self, world: &World<'_>) -> bool {
        self.has_ended(&world.state)
    }

    /// The words, wrapped, above the speaker's body at its present size and kept on the screen.
    /// `None` once it is over, or if the speaker is not in the shown scene.
    pub fn text<'t>(&self, world: &World<'t>) -> Option<Text<'t>>
    where
        'a: 't,
    {
        Speech::<'t>::layout(
            self,
            &world.state,
            self.font.map_or(Font::BUILT_IN, |it| world.font(it)),
        )
    }

    /// Has the speaker play its `talk` animation until the speech is over, and then `idle`, unless it
    /// is playing something else. Call it in every tick.
    pub fn animate(&self, world: &mut World<'_>) {
        match self.speaker {
            Some(speaker) if self.is_over(world) => world.stop_talking(speaker, AnimationId::IDLE),
            Some(speaker) => _ = world.start_talking(speaker),
            None => {}
        }
    }

    /// Draws it in a colour, outlined in black, until it is over.
    pub fn draw(&self, world: &World<'_>, canvas: &mut Canvas<'_>, colour: Rgb) {
        if let Some(text) = self.text(world) {
            canvas.text(text.colour(colour).outline(Rgb::BLACK));
        }
    }
}
