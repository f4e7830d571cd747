//! Moving the actions of a cutscene on, tick by tick.

use super::lookup::Place;
use crate::error::Error;
use crate::gameplay::{ACTIONS, Action, ActionKind, Subject};
use crate::math::Fx;
use crate::pack::format::HAS_CUTSCENES;
use crate::runtime::World;
use crate::world::ActorId;
use bytemuck::Zeroable;

impl World<'_> {
    #[inline(never)]
    pub(in crate::runtime) fn advance_actions(&mut self) {
        let ticks = self.ticks_due() as u16;
        for slot in 0..ACTIONS {
            let Some(mut action) = self.dialogue().map(|it| it.runner.actions[slot]) else {
                return;
            };
            action.elapsed = action.elapsed.saturating_add(ticks);
            let goes_on = action.is_active() && self.advance_action(&mut action);
            if let Some(dialogue) = self.dialogue_mut() {
                dialogue.runner.actions[slot] = if goes_on { action } else { Action::zeroed() };
            }
        }
    }

    /// Says whether it has more to do.
    fn advance_action(&mut self, action: &mut Action) -> bool {
        if !HAS_CUTSCENES || action.kind == ActionKind::TIMER {
            return action.elapsed < action.duration;
        }
        let actor = self.shown_actor(action.subject.0);
        match action.kind {
            ActionKind::WALK => actor.is_some_and(|it| self.advance_walk(it, action)),
            ActionKind::ANIMATE => actor.is_some_and(|it| !self.is_animation_over(it)),
            ActionKind::FADE => self.is_fading(),
            _ => self.advance_pan(action),
        }
    }

    /// An action ends if its actor leaves the shown scene, as nothing moves elsewhere.
    pub(super) fn shown_actor(&self, id: u32) -> Option<ActorId> {
        self.actor_in(self.state.active.as_ref()?.index, id).ok().filter(|_| id != 0)
    }

    pub(super) fn start_pan(&mut self, place: Place, ticks: u16) -> Result<Option<Action>, Error> {
        let spot = self.locate(self.state.shown()?.index, place)?;
        let mut pan = Action::new(ActionKind::PAN, Subject::CAMERA, ticks);
        pan.goal = spot.middle;
        pan.waypoints[0] = self.camera_position(self.current_camera()?).unwrap_or(pan.goal);
        if let (Place::Named(id), Some(_)) = (place, spot.actor) {
            pan.detail = id;
        }
        Ok(self.advance_pan(&pan).then_some(pan))
    }

    /// The camera eases in and out. If it pans to an actor, it follows that from then on.
    fn advance_pan(&mut self, pan: &Action) -> bool {
        let (actor, is_over) = (self.shown_actor(pan.detail), pan.elapsed >= pan.duration);
        let (start, goal) =
            (pan.waypoints[0], actor.map_or(pan.goal, |it| self.state.centre_of(it)));
        let time = Fx::ratio(pan.elapsed.into(), pan.duration.into());
        let share = time * time * (Fx::from_int(3) - time - time);
        self.look_at(if is_over { goal } else { start + (goal - start) * share });
        if let Some(actor) = actor.filter(|_| is_over) {
            self.follow(actor);
        }
        !is_over
    }
}
