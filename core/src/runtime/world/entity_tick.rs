//! One tick of the entities: each step of the entity system, and the game's aspects in between.

use super::World;
use crate::error::Error;
use crate::gameplay::{EntityEvent, UpdateEvents};
use crate::pack::format::HAS_TOUCH;
use crate::runtime::{Aspect, Aspects, EntityMut};
use crate::world::ActorId;

impl<'a> World<'a> {
    pub(in crate::runtime) fn step_entities(
        &mut self,
        aspects: &mut Aspects<'_>,
    ) -> Result<(), Error> {
        let was_in_tick = core::mem::replace(&mut self.is_in_entity_tick, true);
        let result = self.run_stages(aspects);
        self.is_in_entity_tick = was_in_tick;
        result
    }

    fn run_stages(&mut self, aspects: &mut Aspects<'_>) -> Result<(), Error> {
        let (entities, mut solver) = self.systems();
        entities.begin_tick(&mut solver)?;
        self.deliver_messages(aspects)?;
        for slot in 0..self.entities.shot_slots() {
            let (entities, mut solver) = self.systems();
            if let Some((victim, event)) = entities.fly_shot(&mut solver, slot) {
                self.notify(victim, event, aspects)?;
            }
        }
        let camera = self.current_camera().ok().and_then(|it| self.camera_position(it));
        let camera = camera.unwrap_or_default();
        for slot in 0..self.entities.peak {
            if let Some((actor, ticks)) = self.entities.take_turn(&self.state, slot, &camera) {
                self.update_entity(actor, slot, ticks, aspects)?;
            }
        }
        let (entities, solver) = self.systems();
        if let Some((actor, event)) = entities.search(solver)? {
            self.notify(actor, event, aspects)?;
        }
        self.update_graph();
        if HAS_TOUCH && self.has_touch_damage { self.apply_touches(aspects) } else { Ok(()) }
    }

    #[inline(never)]
    fn apply_touches(&mut self, aspects: &mut Aspects<'_>) -> Result<(), Error> {
        let mut slot = 0;
        while slot < self.entities.peak {
            let (entities, mut solver) = self.systems();
            // A hit makes its victim safe, so each hazard runs out of victims.
            match entities.hurt_by_touch(&mut solver, slot)? {
                Some((victim, event)) => self.notify(victim, event, aspects)?,
                None => slot += 1,
            }
        }
        Ok(())
    }

    pub(in crate::runtime) fn update_graph(&mut self) {
        let (entities, mut solver) = self.systems();
        entities.update_graph(&mut solver);
    }

    fn deliver_messages(&mut self, aspects: &mut Aspects<'_>) -> Result<(), Error> {
        while let Some(delivery) = self.entities.next_delivery(&self.state) {
            let mut reached = 0;
            for slot in delivery.slots.clone() {
                let (entities, solver) = self.systems();
                if let Some(actor) = entities.deliver(solver, &delivery, slot) {
                    reached += 1;
                    self.notify(actor, EntityEvent::Message(delivery.message), aspects)?;
                }
            }
            self.entities.messages.count_delivery(reached);
        }
        Ok(())
    }

    #[inline(never)]
    fn update_entity(
        &mut self,
        actor: ActorId,
        slot: usize,
        ticks: u32,
        aspects: &mut Aspects<'_>,
    ) -> Result<(), Error> {
        let has_listeners = !aspects.is_empty();
        if has_listeners {
            self.each_aspect(actor, aspects, |aspect, me| aspect.update(me, ticks))?;
            if self.entities.slot_of(&self.state, actor) != Some(slot) {
                return Ok(());
            }
        }
        let (mut events, (entities, solver)) = (UpdateEvents::new(has_listeners), self.systems());
        entities.edit(solver, slot).update(ticks, &mut events)?;
        if has_listeners {
            self.report(actor, &mut events, aspects)?;
        }
        if events.is_dying { self.die(actor, aspects) } else { Ok(()) }
    }

    #[inline(never)]
    fn report(
        &mut self,
        actor: ActorId,
        events: &mut UpdateEvents,
        aspects: &mut Aspects<'_>,
    ) -> Result<(), Error> {
        let mut result = Ok(());
        while result.is_ok()
            && let Some(event) = self.entities.next_body_event(events)
        {
            result = self.notify(event.actor(), EntityEvent::Body(event), aspects);
        }
        let were_all_kept = self.entities.finish_events(events);
        result?;
        events.task.map_or(Ok(()), |event| self.notify(actor, event, aspects)).and(were_all_kept)
    }

    /// Takes a destroyed entity toward its removal.
    #[inline(never)]
    fn die(&mut self, actor: ActorId, aspects: &mut Aspects<'_>) -> Result<(), Error> {
        if self.entity_mut(actor).is_some_and(|mut it| it.edit().begin_dying()) {
            self.notify(actor, EntityEvent::Dying, aspects)?;
        }
        let may_go = self.entity(actor).is_some_and(|me| {
            let is_held = aspects.iter().any(|it| me.has_aspect(it.id()) && it.holds(me));
            // An aspect may have put it to sleep and woken it afresh.
            !is_held && me.is_dying() && me.view().has_finished_dying()
        });
        if may_go {
            self.remove_actor(actor);
        }
        Ok(())
    }

    pub(super) fn pre_render(&mut self, aspects: &mut Aspects<'_>) -> Result<(), Error> {
        for slot in 0..if aspects.is_empty() { 0 } else { self.entities.peak } {
            if let Some(me) = self.entities.at(&self.state, slot)
                && aspects.iter().any(|it| me.has_aspect(it.id()))
                && me.is_visible()
            {
                self.each_aspect(me.id(), aspects, |aspect, me| {
                    aspect.pre_render(me);
                    Ok(())
                })?;
            }
        }
        Ok(())
    }

    fn notify(
        &mut self,
        actor: ActorId,
        event: EntityEvent,
        aspects: &mut Aspects<'_>,
    ) -> Result<(), Error> {
        self.each_aspect(actor, aspects, |aspect, me| aspect.event(me, event))
    }

    /// Calls each of an entity's aspects, until one of them removes it.
    fn each_aspect(
        &mut self,
        actor: ActorId,
        aspects: &mut Aspects<'_>,
        mut call: impl FnMut(&mut dyn Aspect, EntityMut<'_, 'a>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        for aspect in aspects {
            if let Some(entity) = self.entity_mut(actor).filter(|it| it.has_aspect(aspect.id())) {
                call(*aspect, entity)?;
            }
        }
        Ok(())
    }
}
