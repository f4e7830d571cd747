//! Making, finding and addressing entities.

use super::World;
use crate::error::Error;
use crate::gameplay::{Address, Message};
use crate::math::{Fx, Vec3};
use crate::pack::{DefinitionId, SideId};
use crate::runtime::{Aspects, Entity, EntityMut, EntityRef};
use crate::world::ActorId;

/// # Entities
impl<'a> World<'a> {
    /// Lets the shown scene's entities live for as many ticks as the [clock](World::clock) says.
    /// Call it once in [`Game::tick`](crate::Game::tick), after handling input.
    ///
    /// In each tick messages arrive, shots fly, each entity runs its aspects, its first task and its
    /// physics, and children follow their parents. Entities in other scenes only get messages.
    pub fn tick_entities(&mut self, aspects: &mut Aspects<'_>) -> Result<(), Error> {
        (0..self.clock().due()).try_for_each(|_| self.step_entities(aspects))?;
        self.pre_render(aspects)
    }

    /// Clones a prototype into the shown scene, with its children. If they do not all fit, none is
    /// made.
    ///
    #[doc = example_world!()]
    /// const GOLD: VariableId = VariableId::named("gold");
    /// let mut guard = world.spawn_entity(DefinitionId::named("Hero"), Vec3::from_ints(40, 40, 0))?;
    /// guard.set(GOLD, Fx::from_int(3))?;
    /// assert_eq!((guard.get(GOLD), guard.hp()), (Some(Fx::from_int(3)), Fx::from_int(100)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn spawn_entity(
        &mut self,
        definition: DefinitionId,
        position: Vec3,
    ) -> Result<EntityMut<'_, 'a>, Error> {
        let (entities, mut solver) = self.systems();
        let slot = entities.spawn(&mut solver, definition, position)?;
        Ok(Entity { world: self, slot })
    }

    /// An actor as an entity, making it one if it is not yet.
    pub fn wake(&mut self, actor: ActorId) -> Result<EntityMut<'_, 'a>, Error> {
        let (entities, mut solver) = self.systems();
        let slot = entities.wake(&mut solver, actor)?;
        Ok(Entity { world: self, slot })
    }

    /// Makes an entity of each placed actor whose XML has an `<entity>`. Every tick of the
    /// entities starts with this, so call it only to have them sooner.
    pub fn wake_placed(&mut self) -> Result<(), Error> {
        let (entities, mut solver) = self.systems();
        entities.wake_placed(&mut solver)
    }

    /// Makes an entity a plain actor again, and says whether it was an entity.
    ///
    /// It stops, leaves its parent and its carried lights, and loses its tasks, variables and hit
    /// points. Its children stay attached. Only [`World::wake`] makes it an entity again, afresh.
    pub fn sleep(&mut self, actor: ActorId) -> bool {
        let (entities, mut solver) = self.systems();
        entities.sleep(&mut solver, actor)
    }

    /// An entity, unless the actor is gone or is not one.
    pub fn entity(&self, actor: ActorId) -> Option<EntityRef<'_, 'a>> {
        Some(Entity { slot: self.entities.slot_of(&self.state, actor)?, world: self })
    }

    /// An entity to change, unless the actor is gone or is not one.
    pub fn entity_mut(&mut self, actor: ActorId) -> Option<EntityMut<'_, 'a>> {
        Some(Entity { slot: self.entities.slot_of(&self.state, actor)?, world: self })
    }

    /// The entities of every loaded scene.
    pub fn entities(&self) -> impl Iterator<Item = EntityRef<'_, 'a>> {
        let living =
            (0..self.entities.peak).filter(|&slot| self.entities.at(&self.state, slot).is_some());
        living.map(move |slot| Entity { world: self, slot })
    }

    /// The living members of a side, in every loaded scene.
    pub fn members(&self, side: SideId) -> impl Iterator<Item = EntityRef<'_, 'a>> {
        self.entities().filter(move |it| it.side() == Some(side) && !it.is_dying())
    }

    /// Sends a message, to arrive at the start of the entities' tick that is `delay` ticks on, or
    /// for 0 the next. If whom it is for is dead by then, it is dropped.
    ///
    #[doc = example_world!()]
    /// world.wake(hero)?;
    /// world.send(Address::Entity(hero), Message::new(MessageId::DESTROY), 2)?;
    /// world.tick_entities(&mut [])?;
    /// assert!(world.actor(hero).is_some());
    /// world.tick_entities(&mut [])?;
    /// assert!(world.actor(hero).is_none());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn send(&mut self, to: Address, message: Message, delay: u32) -> Result<(), Error> {
        self.entities.send(to, message, delay)
    }

    /// Sets how many units from the camera count as far (512 to begin with). With 0, every entity
    /// is updated every tick.
    ///
    /// An entity is updated half as often for each of these: it is off the screen, it is also far,
    /// it is twice that far, and its `importance` is below 1.
    pub fn set_far_distance(&mut self, distance: Fx) {
        self.entities.far = distance.not_negative();
    }

    /// Sets how many [steps](crate::PathFinder::advance) the entities' path finder does in a tick: 4 to
    /// begin with, and at least 1. More has walkers set off sooner, and makes those ticks longer.
    pub fn set_search_steps(&mut self, steps: u16) {
        self.entities.paths.steps_per_tick = steps.max(1);
    }
}
