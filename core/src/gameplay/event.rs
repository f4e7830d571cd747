//! What happens to entities.

use super::{Message, Task};
use crate::math::Fx;
use crate::pack::DamageId;
use crate::sim::BodyEvent;
use crate::world::ActorId;

/// Something that has happened to an entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EntityEvent {
    /// A message has come.
    Message(Message),
    /// Its body has met something or come somewhere new.
    Body(BodyEvent),
    /// A shot has hit it, or it has touched something that hurts.
    #[non_exhaustive]
    Hit {
        /// Who fired or was touched, who may be gone by now.
        by: ActorId,
        /// The hit points that it lost, after armour.
        damage: Fx,
        /// The type of damage.
        kind: DamageId,
    },
    /// It has finished a task.
    Done(Task),
    /// It has given up a task, as there is no path or its path stays blocked.
    Failed(Task),
    /// It has been destroyed, and goes once no aspect [holds](crate::Aspect::holds) it.
    Dying,
}
