//! What a moving body reports.

use crate::math::Vec3;
use crate::pack::ElementId;
use crate::world::{ActorId, HoleId};

/// Something that a body or a bullet can meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// A wall, a floor or a side of a box, with its id if it has one.
    Plane(Option<ElementId>),
    /// A closed door or trapdoor.
    Door(HoleId),
    /// An object or a character.
    Actor(ActorId),
    /// A side of the scene, or its bottom at `z = 0` where there is no floor.
    Edge,
}

/// Something that happened during a move.
///
/// `actor` is the body that it happened to, which may be one that the mover pushed or carried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum BodyEvent {
    /// It ran into, pushed or landed on something solid. `normal` has length 1 and points from
    /// that thing to the body. Standing on a floor is not a collision.
    #[non_exhaustive]
    Collide { actor: ActorId, with: Obstacle, normal: Vec3 },
    /// It overlaps something that is not solid. Every move that does so reports it.
    WalkOver { actor: ActorId, over: Obstacle },
    /// The centre of its base left an event region.
    Leave { actor: ActorId, region: ElementId },
    /// The centre of its base is in another cell of the scene's grid.
    NewCell { actor: ActorId, cell: [i32; 3] },
    /// The centre of its base entered an event region.
    Enter { actor: ActorId, region: ElementId },
}

impl BodyEvent {
    /// The body that it happened to.
    pub(crate) fn actor(&self) -> ActorId {
        let (Self::Collide { actor, .. }
        | Self::WalkOver { actor, .. }
        | Self::Leave { actor, .. }
        | Self::NewCell { actor, .. }
        | Self::Enter { actor, .. }) = *self;
        actor
    }
}

/// Where events go.
pub(crate) type Events<'e> = &'e mut dyn FnMut(BodyEvent);
