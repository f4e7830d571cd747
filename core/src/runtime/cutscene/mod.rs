//! The built-in commands and functions of scripts, which act on the world.

mod actions;
mod lookup;
mod walk;

use super::World;
use crate::error::Error;
use crate::gameplay::{Action, ActionKind, Subject, Word};
use crate::math::{Angle, Fx, Rgb, Vec3};
use crate::pack::format::{HAS_CUTSCENES, builtin, query};
use crate::pack::{AnimationId, ItemId, MusicId, SceneId, SoundId};
use crate::time::TICKS_PER_SECOND;
use crate::world::{Actor, ActorId, HoleId, SceneKind};
use lookup::Place;

/// The most arguments that a built-in command has.
const ARGUMENTS: usize = 5;

/// A command's arguments, as the compiler orders them.
#[derive(Clone, Copy)]
struct Arguments([Option<Word>; ARGUMENTS]);

impl Arguments {
    fn get(&self, index: usize) -> Option<Word> {
        *self.0.get(index)?
    }

    #[inline(never)]
    fn word(&self, index: usize) -> Word {
        self.get(index).unwrap_or_default()
    }

    #[inline(never)]
    fn number(&self, index: usize) -> Fx {
        self.word(index).number()
    }

    /// An argument in seconds, as ticks.
    #[inline(never)]
    fn ticks(&self, index: usize) -> u16 {
        let seconds = self.number(index).clamp(Fx::ZERO, Fx::from_int(1000));
        ((seconds.to_bits() as u32 * TICKS_PER_SECOND + 0x8000) >> 16) as u16
    }

    fn place(&self, index: usize) -> Place {
        let point = Vec3::new(self.number(index), self.number(index + 1), self.number(index + 2));
        self.word(index).name().map_or(Place::Point(point), Place::Named)
    }
}

impl World<'_> {
    /// Does or starts the current command, and says whether it could. If not, it is waiting for an
    /// action to end.
    #[inline(never)]
    pub(super) fn run_builtin(&mut self, command: u8, waits: bool) -> Result<bool, Error> {
        let Some(dialogue) = self.dialogue() else { return Ok(false) };
        let runner = &dialogue.runner;
        let arguments = Arguments(core::array::from_fn(|index| runner.value(index)));
        // What must have no action under way.
        let named = |index| Subject(arguments.word(index).name().unwrap_or(0));
        let subjects: &[Subject] = match command {
            builtin::WALK => &[named(0), named(2)],
            builtin::PLACE | builtin::FACE => &[named(0), named(1)],
            builtin::FACE_ON_SCREEN
            | builtin::FACE_HEADING
            | builtin::ANIMATE
            | builtin::APPEAR => &[named(0)],
            builtin::WAIT => &[Subject::TIMER],
            builtin::CAMERA => &[Subject::CAMERA],
            builtin::FADE => &[Subject::FADE],
            _ => &[],
        };
        let waits_for_all = matches!(command, builtin::WAIT_FOR_ALL | builtin::SCENE);
        let can_start = !(waits_for_all && runner.has_actions())
            && subjects.iter().all(|&it| it == Subject::NONE || runner.is_free(it));
        if can_start {
            let action = self.start_builtin(command, &arguments)?;
            if let Some(dialogue) = self.dialogue_mut() {
                dialogue.finish_builtin(action, waits);
            }
        }
        Ok(can_start)
    }

    /// Gives the action that finishes the command, if it takes time.
    fn start_builtin(&mut self, command: u8, given: &Arguments) -> Result<Option<Action>, Error> {
        let (id, count) = (given.word(0).bits, given.number(1).round().max(0) as u16);
        match command {
            builtin::WAIT => {
                let timer = Action::new(ActionKind::TIMER, Subject::TIMER, given.ticks(0));
                return Ok(Some(timer).filter(|it| it.duration > 0));
            }
            builtin::GIVE => self.give_item(ItemId(id), count)?,
            builtin::TAKE => self.take_item(ItemId(id), count)?,
            _ if !HAS_CUTSCENES => {}
            builtin::CAMERA => return self.start_pan(given.place(1), given.ticks(0)),
            builtin::FADE => {
                let colour = given.get(2).map_or(self.state.fade.colour(), |it| Rgb::hex(it.bits));
                self.fade(colour, given.number(0), given.ticks(1));
                return Ok(self
                    .is_fading()
                    .then(|| Action::new(ActionKind::FADE, Subject::FADE, 0)));
            }
            builtin::SCENE => self.go_to_scene(SceneId(id), given)?,
            builtin::SOUND => self.play_sound(SoundId(id)),
            builtin::MUSIC => self.fade_to_music(given.word(1).name().map(MusicId), given.ticks(0)),
            builtin::WAIT_FOR_ALL => {}
            _ => return self.in_scene_with(id, |world, it| world.act_on(it, command, given)),
        }
        Ok(None)
    }

    /// Runs a command whose first argument is an element of a scene, which is loaded.
    fn act_on(
        &mut self,
        scene: u8,
        command: u8,
        given: &Arguments,
    ) -> Result<Option<Action>, Error> {
        let (id, is_on) = (given.word(0).bits, given.word(1).is_true());
        match command {
            builtin::OPEN => self.set_open(self.hole_in(scene, id)?, is_on)?,
            builtin::ENABLE => {
                let area = self.area_in(scene, id).ok_or(Error::Unknown("area"))?;
                self.set_open(HoleId(area.hole), is_on != lookup::is_on_when_closed(area))?;
            }
            builtin::LIGHT => {
                let light = self.light_in(scene, id).and_then(|it| self.light_mut(it));
                light.ok_or(Error::Unknown("light"))?.set_on(is_on);
            }
            _ => return self.direct(self.actor_in(scene, id)?, scene, command, given),
        }
        Ok(None)
    }

    /// Runs a command whose first argument is an actor.
    fn direct(
        &mut self,
        actor: ActorId,
        scene: u8,
        command: u8,
        given: &Arguments,
    ) -> Result<Option<Action>, Error> {
        let subject = Subject(given.word(0).bits);
        let degrees = Angle::from_fx_degrees(given.number(1));
        let heading = match command {
            builtin::WALK => {
                return self.start_walk(actor, subject, given.place(2), given.number(1));
            }
            builtin::PLACE => {
                let place = self.locate(scene, given.place(1))?;
                self.teleport(actor, place.stand, |_| {});
                return Ok(None);
            }
            builtin::APPEAR => {
                self.change_actor(actor)?.set_hidden(!given.word(1).is_true());
                return Ok(None);
            }
            builtin::ANIMATE => {
                let animation = AnimationId(given.word(1).bits);
                // Posing first makes it start again if it is playing already.
                let body = self.change_actor(actor)?;
                body.pose(animation, 0);
                body.play(animation);
                let ends = self.animation_of(actor, animation).is_some_and(|it| it.looping == 0);
                return Ok(ends.then(|| Action::new(ActionKind::ANIMATE, subject, 0)));
            }
            builtin::FACE => {
                let target = self.locate(scene, given.place(1))?.middle;
                (target - self.change_actor(actor)?.position()).heading()
            }
            // The screen's right lies between an isometric scene's two axes.
            builtin::FACE_ON_SCREEN if self.state.kind_of(scene) == SceneKind::Isometric => {
                degrees + Angle::from_degrees(45)
            }
            _ => degrees,
        };
        self.change_actor(actor)?.set_heading(heading);
        Ok(None)
    }

    #[inline(never)]
    fn change_actor(&mut self, actor: ActorId) -> Result<&mut Actor, Error> {
        self.actor_mut(actor).ok_or(Error::Unknown("actor"))
    }

    fn go_to_scene(&mut self, scene: SceneId, given: &Arguments) -> Result<(), Error> {
        let Some(traveller) = given.get(1) else { return self.show(scene) };
        let id = traveller.bits;
        // The place may be something that only exists once the scene is loaded.
        let actor = self.in_scene_with(id, |world, home| {
            let actor = world.actor_in(home, id)?;
            world.travel(actor, scene, Vec3::ZERO).map(|()| actor)
        })?;
        let place = self.locate(self.state.shown()?.index, given.place(2))?;
        self.travel(actor, scene, place.stand)
    }

    #[inline(never)]
    pub(super) fn answer_query(&mut self, question: u8, argument: Word) -> Result<Word, Error> {
        let id = argument.bits;
        Ok(match question {
            query::ITEM_COUNT => {
                Fx::from_int(self.dialogue().map_or(0, |it| it.item_count(id)).into()).into()
            }
            _ if !HAS_CUTSCENES => false.into(),
            query::IN_SCENE => (self.scene() == Some(SceneId(id))).into(),
            _ => self.in_scene_with(id, |world, it| Ok(world.state_of(it, question, id)))?.into(),
        })
    }

    fn state_of(&self, scene: u8, question: u8, id: u32) -> bool {
        match (question, self.area_in(scene, id)) {
            (query::IS_OPEN, _) => self.hole_in(scene, id).is_ok_and(|it| self.is_open(it)),
            (query::IS_ON, Some(area)) => self.state.layout(scene).is_some_and(|it| it.is_on(area)),
            (query::IS_ON, None) => {
                self.light_in(scene, id).and_then(|it| self.light(it)).is_some_and(|it| it.is_on())
            }
            _ => {
                let actor = self.actor_in(scene, id).ok().and_then(|it| self.actor(it));
                actor.is_some_and(|it| !it.is_hidden())
            }
        }
    }
}
