//! Damage on touch, and the time of safety that follows it.

use super::parts::LastTouched;
use super::{Entities, EntityEvent, EntityView};
use crate::error::Error;
use crate::math::Fx;
use crate::pack::format::feature_kind;
use crate::pack::{DamageId, VariableId};
use crate::sim::{Query, Solver};
use crate::world::ActorId;

impl EntityView<'_, '_> {
    pub(crate) fn is_safe(self) -> bool {
        self.part().is_some_and(|LastTouched(tick)| {
            let ticks = self.get(VariableId::SAFE_TICKS).unwrap_or_default().ceil().max(1);
            self.entities.now.wrapping_sub(tick) < ticks as u32
        })
    }

    /// Hazards that are on no side do not hurt one another.
    fn is_hurt_by_touching(self, hazard: Self) -> bool {
        let is_hazard = || self.features(feature_kind::TOUCH).next().is_some();
        self.actor().is_character()
            && !self.is_dying()
            && hazard.parent() != Some(self.id())
            && self.parent() != Some(hazard.id())
            && !self.shares_side_with(hazard.id()).unwrap_or_else(is_hazard)
            && !self.is_safe()
    }
}

impl<'a> Entities<'a> {
    /// If the entity in a slot is a hazard, hurts the first that is touching it and is not safe.
    pub(crate) fn hurt_by_touch(
        &mut self,
        solver: &mut Solver<'_, 'a>,
        slot: usize,
    ) -> Result<Option<(ActorId, EntityEvent)>, Error> {
        solver.broad_phase.update(solver.world);
        let Some((victim, by, strength, kind)) = self.next_touch(solver.query(), slot) else {
            return Ok(None);
        };
        let now = self.now;
        let mut victim = self.edit(solver.reborrow(), victim);
        victim.set_part(LastTouched(now))?;
        let damage = victim.hit(strength, kind);
        Ok(Some((victim.id(), EntityEvent::Hit { by, damage, kind })))
    }

    /// The victim's slot, the hazard, and the strength and type of its damage.
    fn next_touch(
        &self,
        query: Query<'_, 'a>,
        slot: usize,
    ) -> Option<(usize, ActorId, Fx, DamageId)> {
        let hazard = self.at(query.world, slot).filter(|it| !it.is_dying())?;
        let touch = hazard.features(feature_kind::TOUCH).next()?;
        (query.world.is_shown(hazard.actor().scene) && !hazard.actor().is_hidden()).then_some(())?;
        let mut first = None;
        query.each_actor_touching(hazard.id(), &mut |other| {
            if let Some(it) =
                self.find(query.world, other).filter(|it| it.is_hurt_by_touching(hazard))
            {
                first = Some(first.map_or(it.slot, |first| it.slot.min(first)));
            }
        });
        Some((first?, hazard.id(), touch.number, DamageId(touch.name.hash)))
    }
}
