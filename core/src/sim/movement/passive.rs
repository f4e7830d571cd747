//! Bodies that nothing moves in a tick. A passive body is one that is pushable and that neither the
//! game nor an entity integrates: it falls by itself.

use super::{Integration, Physics};
use crate::math::Vec3;
use crate::pack::format::ActorFlags;
use crate::sim::Solver;
use crate::world::{Actor, ActorId, BodyFlags};

/// A passive body at rest checks that its floor is still there once in this many ticks.
const REST_TICKS: usize = 8;
/// An actor that has followed no route for this many ticks loses its priority. Even the least often
/// updated entity has a turn in that time.
const ROUTE_TICKS: u32 = 32;

fn is_passive(actor: &Actor) -> bool {
    actor.flags & (ActorFlags::PUSHABLE | ActorFlags::SOLID | ActorFlags::HIDDEN)
        == ActorFlags::PUSHABLE | ActorFlags::SOLID
        && !actor.body.flags.contains(BodyFlags::DRIVEN)
}

fn is_at_rest(actor: &Actor) -> bool {
    actor.body.flags & (BodyFlags::FALLS | BodyFlags::AIRBORNE | BodyFlags::JUMPING)
        == BodyFlags::FALLS
}

/// An actor has been shoved, so if it is passive it may no longer be at rest.
pub(super) fn disturb(actor: &mut Actor) {
    if actor.is_pushable() && !actor.body.flags.contains(BodyFlags::DRIVEN) {
        actor.body.flags.remove(BodyFlags::FALLS);
    }
}

impl Solver<'_, '_> {
    /// Ends a tick: passive bodies fall. If the game gets a turn next, the bodies that it did not
    /// move in its last turn come to a stop.
    pub(crate) fn settle_bodies(&mut self, is_games_turn_next: bool) {
        let phase = self.world.ticks() as usize % REST_TICKS;
        let checks_routes = self.world.ticks().is_multiple_of(ROUTE_TICKS);
        for slot in 0..self.world.actors.peak() {
            let actor = self.world.actors.raw_mut(slot);
            let flags = actor.body.flags;
            if flags.contains(BodyFlags::TRANSIENT_VELOCITY) && is_games_turn_next {
                actor.body.flags.remove(BodyFlags::MOVED);
                if !flags.contains(BodyFlags::MOVED) {
                    actor.body.end_transient_velocity();
                }
            }
            if checks_routes && actor.priority != 0 {
                if !flags.contains(BodyFlags::ON_ROUTE) {
                    actor.priority = 0;
                }
                actor.body.flags.remove(BodyFlags::ON_ROUTE);
            }
            if is_passive(actor) && (slot % REST_TICKS == phase || !is_at_rest(actor)) {
                self.drop_body(slot);
            }
        }
    }

    #[inline(never)]
    fn drop_body(&mut self, slot: usize) {
        let actor = self.world.actors.at(slot).filter(|it| self.world.is_shown(it.1.scene));
        let Some(id) = actor.map(|it| ActorId(it.0)) else { return };
        self.world.actors.raw_mut(slot).body.set_horizontal_velocity(Vec3::ZERO);
        let step = Integration { physics: &Physics::WALKER, ticks: 1, contacts: None };
        self.integrate(id, step, &mut |_| {});
        self.world.actors.raw_mut(slot).body.flags.remove(BodyFlags::DRIVEN);
    }
}
