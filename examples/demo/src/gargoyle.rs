//! Gargoyles, which spit fire straight ahead in a steady rhythm, seen or unseen.

use isolume_core::prelude::*;

use crate::content::{animations, aspects, sounds, variables};

/// The ticks of warning that its glowing mouth gives.
const WARNING: u32 = 30;

pub(crate) struct Gargoyle;

impl Aspect for Gargoyle {
    fn id(&self) -> AspectId {
        aspects::GARGOYLE
    }

    fn update(&mut self, mut me: EntityMut<'_, '_>, _: u32) -> Result<(), Error> {
        if me.task().is_none() { wait(&mut me, variables::DELAY) } else { Ok(()) }
    }

    fn event(&mut self, mut me: EntityMut<'_, '_>, event: EntityEvent) -> Result<(), Error> {
        if let EntityEvent::Done(_) = event {
            let Some(body) = me.world().actor_bounds(me.id()) else { return Ok(()) };
            me.fire(body.centre() + me.actor().heading().direction())?;
            wait(&mut me, variables::PAUSE)?;
            me.into_world().play_sound(Sound::new(sounds::SPIT).at(body.centre()));
        }
        Ok(())
    }

    fn pre_render(&mut self, mut me: EntityMut<'_, '_>) {
        let is_ready = matches!(me.task(), Some(Task::Wait(..WARNING)));
        me.actor_mut().play(if is_ready { animations::AIM } else { animations::IDLE });
    }
}

fn wait(me: &mut EntityMut<'_, '_>, ticks: VariableId) -> Result<(), Error> {
    me.order(Task::Wait(me.get(ticks).unwrap_or_default().round() as u32))
}
