//! How often each entity is updated.

use super::store::EntityFlags;
use super::{Entities, EntityView};
use crate::math::{Fx, Rect, Vec3, longest};
use crate::pack::format::Setting;
use crate::world::{ActorId, WorldState};

/// An entity's period is chosen again once in this many ticks. No period is longer.
const REVIEW_TICKS: u32 = 16;

impl<'a> Entities<'a> {
    /// Counts a tick for the entity in a slot, if that is in the shown scene. When it is time for
    /// its update, this gives it and the ticks since the last.
    #[inline(always)]
    pub(crate) fn take_turn(
        &mut self,
        world: &WorldState<'a>,
        slot: usize,
        camera: &Vec3,
    ) -> Option<(ActorId, u32)> {
        let id = ActorId(self.records[slot].actor);
        let actor = world.actor(id).filter(|it| world.is_shown(it.scene))?;
        // Adding the slot spreads the entities evenly over the ticks.
        let turn = self.now.wrapping_add(slot as u32);
        if turn.is_multiple_of(REVIEW_TICKS) {
            let period = EntityFlags::from_bits_retain(self.view(world, slot).halvings(*camera));
            let flags = &mut self.records[slot].flags;
            *flags = flags.difference(EntityFlags::PERIOD).union(period);
        }
        let record = &mut self.records[slot];
        record.waited += 1;
        // One that the game moves is kept in step, so that it owes its physics no earlier ticks.
        let is_due = self.far == Fx::ZERO
            || record.flags.contains(EntityFlags::DESTROYED)
            || actor.body.ticks_ahead != 0
            || turn & ((1 << (record.flags & EntityFlags::PERIOD).bits()) - 1) == 0;
        self.updated += u32::from(is_due);
        is_due.then(|| (id, core::mem::take(&mut record.waited).into()))
    }
}

impl EntityView<'_, '_> {
    /// Whether any of its sprite's area is on the screen, behind a wall or not.
    pub(crate) fn is_visible(self) -> bool {
        let screen = Rect::of(self.world.screen());
        self.world.screen_area(self.actor()).is_some_and(|it| it.meets(&screen))
    }

    /// How many times its rate of updates is halved.
    #[inline(never)]
    fn halvings(self, camera: Vec3) -> u8 {
        let (importance, far) = (self.setting(Setting::Importance), self.entities.far);
        if far == Fx::ZERO || importance >= Fx::from_int(2) {
            return 0;
        }
        let (unseen, distance) = (!self.is_visible(), longest(self.actor().position - camera));
        let reasons = [
            importance < Fx::ONE,
            unseen,
            unseen && distance > far,
            unseen && distance.half() > far,
        ];
        reasons.into_iter().map(u8::from).sum()
    }
}
