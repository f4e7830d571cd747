//! The public [`Entity`], whose methods forward to the entity system.

use super::World;
use crate::error::Error;
use crate::gameplay::{EntityEditor, EntityView, Task};
use crate::math::{Angle, Fx, Rect, Vec3};
use crate::pack::format::ActorFlags;
use crate::pack::{AspectId, DamageId, DefinitionId, SideId, VariableId};
use crate::sim::Trip;
use crate::world::{Actor, ActorId, LightId};
use core::ops::Deref;

/// A living actor, borrowed from its world: an [`EntityRef`] or an [`EntityMut`].
///
/// Keep its [`ActorId`] between ticks. Entities need space in [`Pool::Entities`](crate::Pool) and
/// the pools after it, and live when the game calls [`World::tick_entities`].
///
#[doc = example_world!()]
/// world.wake(hero)?.order(Task::GoTo(Vec3::from_ints(140, 20, 0)))?; // Behind a wall.
/// while world.wake(hero)?.task().is_some() {
///     world.tick_entities(&mut [])?;
/// }
/// assert_eq!(world.wake(hero)?.position(), Vec3::from_ints(140, 20, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Entity<W> {
    pub(super) world: W,
    pub(super) slot: usize,
}

/// An [`Entity`] to read.
pub type EntityRef<'w, 'a> = Entity<&'w World<'a>>;
/// An [`Entity`] to change.
pub type EntityMut<'w, 'a> = Entity<&'w mut World<'a>>;

/// # Reading
impl<'a, W: Deref<Target = World<'a>>> Entity<W> {
    /// Its handle.
    #[inline(always)]
    pub fn id(&self) -> ActorId {
        self.view().id()
    }

    /// Its actor: where it is and how it is drawn.
    #[inline(always)]
    pub fn actor<'s>(&'s self) -> &'s Actor
    where
        'a: 's,
    {
        self.view().actor()
    }

    /// The world that it is in.
    pub fn world(&self) -> &World<'a> {
        &self.world
    }

    /// The centre of its base.
    pub fn position(&self) -> Vec3 {
        self.actor().position
    }

    /// Its velocity, in units a second.
    pub fn velocity(&self) -> Vec3 {
        self.actor().velocity()
    }

    /// The force on it: its mass times units a second squared.
    pub fn force(&self) -> Vec3 {
        self.view().force()
    }

    /// A variable, if it has one of that name.
    pub fn get(&self, variable: VariableId) -> Option<Fx> {
        self.view().get(variable)
    }

    /// Its hit points.
    pub fn hp(&self) -> Fx {
        self.view().hp()
    }

    /// Whether it has an aspect.
    pub fn has_aspect(&self, aspect: AspectId) -> bool {
        self.view().has_aspect(aspect)
    }

    /// What it is doing.
    pub fn task(&self) -> Option<Task> {
        self.view().task()
    }

    /// Its queue of tasks, the running one first.
    pub fn tasks<'s>(&'s self) -> impl Iterator<Item = Task> + use<'s, 'a, W>
    where
        'a: 's,
    {
        self.view().tasks()
    }

    /// What it is attached to.
    pub fn parent(&self) -> Option<ActorId> {
        self.view().parent()
    }

    /// Its side, if it is on one.
    pub fn side(&self) -> Option<SideId> {
        self.view().side()
    }

    /// Whether the two are on the same side.
    pub fn is_friend(&self, other: ActorId) -> bool {
        self.view().shares_side_with(other) == Some(true)
    }

    /// Whether the two are on different sides. An entity on no side is nobody's foe.
    pub fn is_foe(&self, other: ActorId) -> bool {
        self.view().shares_side_with(other) == Some(false)
    }

    /// The nearest living, unhidden foe in its scene within `range` units.
    ///
    #[doc = example_world!()]
    /// world.wake(hero)?.set_side(Some(SideId::named("good")))?;
    /// let mut orc = world.spawn_entity(DefinitionId::named("Hero"), Vec3::from_ints(20, 120, 0))?;
    /// orc.set_side(Some(SideId::named("evil")))?;
    /// orc.set(VariableId::DAMAGE, Fx::from_int(25))?;
    /// let foe = orc.nearest_foe(Fx::from_int(200)).ok_or("nobody is near")?;
    /// orc.order(Task::Attack(foe))?;
    /// for _ in 0..3 * TICKS_PER_SECOND {
    ///     world.tick_entities(&mut [])?;
    /// }
    /// assert!(world.entity(hero).is_none(), "four shots have hit");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn nearest_foe(&self, range: Fx) -> Option<ActorId> {
        self.view().nearest_foe(&self.world.broad_phase, range)
    }

    /// Whether it has been destroyed. If so it has no tasks, and shots and messages do nothing.
    pub fn is_dying(&self) -> bool {
        self.view().is_dying()
    }

    /// Whether a `<touch>` has hurt it within its last `safe_ticks`, so that no other can. A game
    /// usually has it blink meanwhile.
    pub fn is_safe(&self) -> bool {
        self.view().is_safe()
    }

    /// Whether its weapon has cooled down.
    pub fn can_fire(&self) -> bool {
        self.view().can_fire()
    }

    /// The pixels that its sprite takes, on the screen or off it. `None` if it is hidden or its
    /// scene is not shown.
    pub fn screen_area(&self) -> Option<Rect> {
        self.world.state.screen_area(self.actor())
    }

    /// Whether any of its [area](Self::screen_area) is on the screen, behind a wall or not.
    pub fn is_visible(&self) -> bool {
        self.view().is_visible()
    }

    #[inline(always)]
    pub(super) fn view(&self) -> EntityView<'_, 'a> {
        self.world.entities.view(&self.world.state, self.slot)
    }
}

/// # Changing its body and variables
impl<'w, 'a> EntityMut<'w, 'a> {
    /// Its actor, to change.
    pub fn actor_mut(&mut self) -> &mut Actor {
        self.edit().into_actor_mut()
    }

    /// Lets go of the entity, to change anything else in its world.
    pub fn into_world(self) -> &'w mut World<'a> {
        self.world
    }

    /// Sets a variable, adding it if it is new. The first change to one takes a part, except for
    /// `hp`, `heading`, `angular_velocity` and `scale`.
    pub fn set(&mut self, variable: VariableId, value: Fx) -> Result<(), Error> {
        self.edit().set(variable, value)
    }

    /// Puts it somewhere, whatever is in the way. If it was walking, it finds its path afresh.
    pub fn set_position(&mut self, position: Vec3) {
        self.edit().set_position(position)
    }

    /// Sets its velocity, in units a second. A task that moves it sets the horizontal part again.
    pub fn set_velocity(&mut self, velocity: Vec3) {
        self.edit().set_velocity(velocity)
    }

    /// Sets the force that acts on it from now on. Any but zero takes a part.
    pub fn set_force(&mut self, force: Vec3) -> Result<(), Error> {
        self.edit().set_force(force)
    }

    /// Adds or removes an aspect. Differing from its prototype takes a part.
    pub fn set_aspect(&mut self, aspect: AspectId, on: bool) -> Result<(), Error> {
        self.edit().set_aspect(aspect, on)
    }

    /// Gives it an id, by which [`World::find_actor`] and the console know it. That takes a part
    /// for every 12 bytes.
    pub fn set_name(&mut self, id: &str) -> Result<(), Error> {
        self.edit().set_name(id)
    }

    /// Shares another definition's art and body, as a link node does, keeping its own variables
    /// and aspects.
    #[doc(alias = "link")]
    pub fn set_visual(&mut self, visual: DefinitionId) -> Result<(), Error> {
        self.edit().set_visual(visual)
    }

    /// Has [`Aspect::draw`](crate::Aspect::draw) show it in place of its prototype's art and shadow. It stays solid.
    pub fn set_self_drawn(&mut self, on: bool) {
        self.actor_mut().flags.set(ActorFlags::SELF_DRAWN, on);
    }

    #[inline(always)]
    pub(super) fn edit(&mut self) -> EntityEditor<'_, 'a> {
        let (entities, solver) = self.world.systems();
        entities.edit(solver, self.slot)
    }
}

/// # Tasks
impl EntityMut<'_, '_> {
    /// Adds a task to the back of its queue, unless it is dying. That takes a part, and a walk
    /// takes one more and one for each waypoint.
    pub fn queue(&mut self, task: Task) -> Result<(), Error> {
        self.edit().queue(task)
    }

    /// Gives it a task in place of all that it has.
    pub fn order(&mut self, task: Task) -> Result<(), Error> {
        self.edit().order(task)
    }

    /// Stops it and gives it a task to do first, unless it is dying. Afterwards it takes up the
    /// rest, finding its path afresh. That takes a part.
    pub fn interrupt(&mut self, task: Task) -> Result<(), Error> {
        self.edit().interrupt(task)
    }

    /// Drops its tasks, and stops it moving along the ground and turning.
    pub fn stop(&mut self) {
        self.edit().stop()
    }

    /// Finds a path now, rather than over the next ticks, and walks it in place of its tasks.
    /// If there is none, it carries on as it was.
    pub fn walk_to(&mut self, trip: Trip) -> Result<(), Error> {
        self.edit().walk_to(trip)
    }
}

/// # Combat
impl EntityMut<'_, '_> {
    /// Changes its side, which takes a part.
    pub fn set_side(&mut self, side: Option<SideId>) -> Result<(), Error> {
        self.edit().set_side(side)
    }

    /// Takes a hit, and gives the damage that its armour let through.
    pub fn hit(&mut self, strength: Fx, kind: DamageId) -> Fx {
        self.edit().hit(strength, kind)
    }

    /// Fires from its middle toward a point, and says whether its weapon was ready to.
    /// The first shot takes a part.
    pub fn fire(&mut self, at: Vec3) -> Result<bool, Error> {
        self.edit().fire(at)
    }

    /// Has it die in its next update: it goes once its death animation and its persistent aspects
    /// have finished. [`World::remove_actor`] removes it at once.
    pub fn destroy(&mut self) {
        self.edit().destroy()
    }
}

/// # Children and carried lights
impl EntityMut<'_, '_> {
    /// Makes it a child of another entity: it keeps `offset` from that (up to 2,047 units, with +x
    /// straight ahead) and `turn` from its heading, and is removed with it. That takes a part.
    ///
    /// A child is not solid, and has no physics or tasks of its own until it is detached.
    ///
    #[doc = example_world!()]
    /// world.wake(hero)?.set(VariableId::HEADING, Fx::from_int(90))?;
    /// let mut pet = world.spawn_entity(DefinitionId::named("Hero"), Vec3::ZERO)?;
    /// pet.attach(hero, Vec3::from_ints(10, 0, 0), Angle::ZERO)?;
    /// assert_eq!(pet.position(), Vec3::from_ints(20, 30, 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn attach(&mut self, parent: ActorId, offset: Vec3, turn: Angle) -> Result<(), Error> {
        self.edit().attach(parent, offset, turn)
    }

    /// Leaves its parent, where it is and as solid as it was before.
    pub fn detach(&mut self) {
        self.edit().detach()
    }

    /// Carries a light as it would a child. That takes a part.
    pub fn carry_light(&mut self, light: LightId, offset: Vec3) -> Result<(), Error> {
        self.edit().carry_light(light, offset)
    }

    /// Leaves a carried light where it is.
    pub fn drop_light(&mut self, light: LightId) {
        self.edit().drop_light(light)
    }
}
