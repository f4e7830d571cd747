//! The simulation: collision, movement, bullets, steering and path finding.
//!
//! Its only state is the [`BroadPhase`], which is a cache. Everything else is a function of the
//! world, which it borrows as a [`Query`] to ask about and as a [`Solver`] to change.

mod bullet;
mod collision;
mod event;
mod movement;
mod path;
mod room;
mod steering;

pub use bullet::Bullet;
pub use collision::Crossing;
pub use event::{BodyEvent, Obstacle};
pub use movement::{Motion, Physics};
pub use path::{PathFinder, PathNode, Route, RouteProgress, Trip};
pub use steering::{Helm, Steering, aim_ahead};

pub(crate) use collision::{BroadPhase, ContactCache, Ignored};
pub(crate) use movement::Integration;
pub(crate) use path::WAITING;
pub(crate) use room::WalkableArea;
pub(crate) use steering::intercept_point;

use crate::error::Error;
use crate::math::Vec3;
use crate::pack::DefinitionId;
use crate::world::{Actor, ActorId, WorldState};

/// The world and its broad phase, borrowed for scene queries.
#[derive(Clone, Copy)]
pub(crate) struct Query<'w, 'a> {
    pub(crate) world: &'w WorldState<'a>,
    pub(crate) broad_phase: &'w BroadPhase<'a>,
}

/// The world and its broad phase, borrowed to move, add and remove actors.
pub(crate) struct Solver<'w, 'a> {
    pub(crate) world: &'w mut WorldState<'a>,
    pub(crate) broad_phase: &'w mut BroadPhase<'a>,
}

impl<'a> Solver<'_, 'a> {
    #[inline(always)]
    pub(crate) fn query(&self) -> Query<'_, 'a> {
        Query { world: self.world, broad_phase: self.broad_phase }
    }

    #[inline(always)]
    pub(crate) fn reborrow(&mut self) -> Solver<'_, 'a> {
        Solver { world: self.world, broad_phase: self.broad_phase }
    }
}

impl<'w> Solver<'w, '_> {
    /// An actor whose position, size or scene may be changed.
    pub(crate) fn into_actor_mut(self, actor: ActorId) -> Option<&'w mut Actor> {
        self.broad_phase.mark_dirty(self.world, actor.0.index());
        self.world.actors.get_mut(actor.0)
    }

    /// See [`Self::into_actor_mut`].
    pub(crate) fn actor_mut(&mut self, actor: ActorId) -> Option<&mut Actor> {
        self.reborrow().into_actor_mut(actor)
    }

    pub(crate) fn spawn(&mut self, definition: DefinitionId, at: Vec3) -> Result<ActorId, Error> {
        let actor = self.world.spawn(definition, at)?;
        self.broad_phase.mark_dirty(self.world, actor.0.index());
        Ok(actor)
    }

    pub(crate) fn remove_actor(&mut self, actor: ActorId) -> bool {
        self.broad_phase.mark_dirty(self.world, actor.0.index());
        self.world.remove_actor(actor)
    }
}
