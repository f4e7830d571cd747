//! Picking up, carrying and putting down.

use super::World;
use crate::error::Error;
use crate::math::{Fx, Vec3};
use crate::world::{Actor, ActorId};

/// # Carrying
///
#[doc = example_world!()]
/// let block = world.spawn(DefinitionId::named("Hero"), Vec3::from_ints(30, 20, 0))?;
/// // When the player presses a button:
/// if world.carried_by(hero).is_some() {
///     world.put_down(hero);
/// } else if let Some(load) = world.actor_ahead(hero, Fx::from_int(6), |_, it| it.is_solid()) {
///     world.pick_up(hero, load)?;
/// }
/// assert_eq!(world.carried_by(hero), Some(block));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl World<'_> {
    /// Whether an actor's body, with its base at `position`, would be inside its scene and clear
    /// of every solid plane and other solid body. Touching counts as clear, and it needs no floor
    /// under it. In a room, the place must be walkable.
    pub fn fits(&self, actor: ActorId, position: Vec3) -> bool {
        self.query().fits(actor, position)
    }

    /// The nearest `wanted` actor that `actor` can see, and would touch by going up to `reach`
    /// units the way it faces. It is meant for an arm's length.
    pub fn actor_ahead(
        &self,
        actor: ActorId,
        reach: Fx,
        wanted: impl Fn(ActorId, &Actor) -> bool,
    ) -> Option<ActorId> {
        self.query().actor_ahead(actor, reach, &wanted)
    }

    /// Has one actor hold another over its head, from any distance, and says whether it did. It
    /// does not if either is already carrying or carried.
    ///
    /// A load is not solid, goes with its carrier from scene to scene, and is let go where it is
    /// if the carrier is removed. It takes a place in [`Pool::Loads`](crate::Pool::Loads).
    pub fn pick_up(&mut self, carrier: ActorId, load: ActorId) -> Result<bool, Error> {
        self.enable_loads();
        self.solver().pick_up(carrier, load)
    }

    /// What an actor is carrying.
    pub fn carried_by(&self, carrier: ActorId) -> Option<ActorId> {
        self.state.carried_by(carrier)
    }

    /// Puts an actor's load down just ahead of it, on whatever is there that is no higher than its
    /// head, and gives that load. If it does not [fit](World::fits), the actor keeps it.
    pub fn put_down(&mut self, carrier: ActorId) -> Option<ActorId> {
        self.solver().put_down(carrier, None)
    }

    /// [`World::put_down`] at a place of the game's choosing, such as the middle of a cell.
    pub fn put_down_at(&mut self, carrier: ActorId, position: Vec3) -> Option<ActorId> {
        self.solver().put_down(carrier, Some(position))
    }

    pub(in crate::runtime) fn enable_loads(&mut self) {
        self.load_updater = Some(|solver| solver.update_loads());
    }

    pub(super) fn update_loads(&mut self) {
        if let Some(update) = self.load_updater {
            update(&mut self.solver());
        }
    }
}
