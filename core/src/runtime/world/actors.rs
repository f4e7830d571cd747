//! Objects and characters.

use super::World;
use crate::error::Error;
use crate::math::{Angle, Bounds, Vec3};
use crate::pack::{Data, DefinitionId, ElementId};
use crate::world::{Actor, ActorId};

/// # Actors
impl<'a> World<'a> {
    /// Makes a character in the shown scene.
    pub fn spawn(&mut self, definition: DefinitionId, position: Vec3) -> Result<ActorId, Error> {
        self.solver().spawn(definition, position)
    }

    /// Removes an actor, and says whether there was one. Cameras that followed it stay put.
    pub fn remove_actor(&mut self, actor: ActorId) -> bool {
        self.solver().remove_actor(actor)
    }

    /// The shown scene's object or character with this id.
    pub fn find_actor(&self, id: ElementId) -> Result<ActorId, Error> {
        self.state.find_actor(id)
    }

    /// An actor, unless it has been removed.
    pub fn actor(&self, actor: ActorId) -> Option<&Actor> {
        self.state.actor(actor)
    }

    /// An actor to change, unless it has been removed.
    pub fn actor_mut(&mut self, actor: ActorId) -> Option<&mut Actor> {
        self.solver().into_actor_mut(actor)
    }

    /// The shown scene's actors.
    pub fn actors(&self) -> impl Iterator<Item = (ActorId, &Actor)> {
        self.state.actors()
    }

    /// The definition that an actor was made from.
    pub fn actor_definition(&self, actor: ActorId) -> Option<DefinitionId> {
        self.state.actor_definition(actor)
    }

    /// An actor's element in the scene's XML; for one made by the game, its definition's.
    pub fn actor_data(&self, actor: ActorId) -> Option<Data<'a>> {
        self.state.actor_data(actor)
    }

    /// The box round an actor's body.
    pub fn actor_bounds(&self, actor: ActorId) -> Option<Bounds> {
        self.state.actor_bounds(actor)
    }

    /// Whether an actor's animation has run to its end at least once, or the actor is gone.
    pub fn is_animation_over(&self, actor: ActorId) -> bool {
        self.state.is_animation_over(actor)
    }

    /// For the engine's own tools: an actor's half width, half depth and height, and how far it is
    /// turned if it is a box.
    #[doc(hidden)]
    pub fn body_shape(&self, actor: &Actor) -> (Vec3, Option<Angle>) {
        let shape = actor.shape(&self.state.pack.tables);
        (Vec3::new(shape.half_width, shape.half_depth, shape.height), shape.turn)
    }
}
