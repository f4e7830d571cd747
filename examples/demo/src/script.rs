//! Using things and talking, as the children of an actor's element say:
//!
//! ```xml
//! <use verb="Talk" if="!met" set="met" who="Maud" next="ask">Who's there?</use>
//! <line id="ask" who="Maud">Well? <reply if="fish" next="cat">About the cat...</reply></line>
//! <use verb="Douse" if="fire" set="!fire" undo="fire" after="10"/>
//! ```
//!
//! The first `<use>` that its [`if`](crate::switches) allows is the one on offer. Its words, if it
//! has any, start a conversation, and `after` so many seconds `undo` is set.

use isolume_core::prelude::*;

use crate::{guard, switches};

const UNDO: MessageId = MessageId::named("undo");
/// How near the hero must be, unless the thing has a `reach` of its own.
const REACH: Fx = Fx::from_int(21);
const LETTERS_PER_TICK: usize = 2;

/// A `<use>` or a `<line>`, and how far the player has got with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub(crate) actor: ActorId,
    /// Among the children of the actor's element.
    index: usize,
    /// How many bytes of its words have appeared.
    pub(crate) shown: usize,
    /// Which of its replies is picked out.
    pub(crate) choice: usize,
}

/// What the hero would use now. Nothing can be used while the alarm is up.
pub(crate) fn nearest(world: &World<'_>, hero: ActorId) -> Option<Line> {
    let feet = world.actor(hero).filter(|_| !guard::is_alarm_up(world))?.position();
    let offers = world.actors().filter_map(|(id, actor)| {
        let data =
            world.actor_data(id).filter(|it| !actor.is_hidden() && it.child("use").is_some())?;
        let distance = actor.position().distance(feet);
        (distance < data.number("reach").unwrap_or(REACH)).then_some(())?;
        let allowed = |it: Data<'_>| it.name() == "use" && switches::allow(world, hero, it);
        Some((distance, Line::new(id, data.children().position(allowed)?)))
    });
    offers.min_by_key(|it| it.0).map(|it| it.1)
}

/// Uses the nearest thing, and gives the line that is then to be read.
pub(crate) fn use_nearest(world: &mut World<'_>, hero: ActorId) -> Result<Option<Line>, Error> {
    let Some(line) = nearest(world, hero) else { return Ok(None) };
    world.play_sound(crate::content::sounds::USE);
    line.begin(world, hero)
}

impl Line {
    fn new(actor: ActorId, index: usize) -> Self {
        Self { actor, index, shown: 0, choice: 0 }
    }

    pub(crate) fn data<'a>(self, world: &World<'a>) -> Option<Data<'a>> {
        world.actor_data(self.actor)?.children().nth(self.index)
    }

    pub(crate) fn replies<'a>(
        self,
        world: &World<'a>,
        hero: ActorId,
    ) -> impl Iterator<Item = Data<'a>> {
        let all = self.data(world).into_iter().flat_map(|it| it.children());
        all.filter(move |&it| switches::allow(world, hero, it))
    }

    /// Gives the line that is showing after this tick's input.
    pub(crate) fn tick(
        mut self,
        world: &mut World<'_>,
        hero: ActorId,
        input: Input,
    ) -> Result<Option<Self>, Error> {
        let Some(data) = self.data(world) else { return Ok(None) };
        let length = data.text().len();
        if self.shown < length {
            let wanted =
                if input.pressed(Button::A) { length } else { self.shown + LETTERS_PER_TICK };
            self.shown = data.text().ceil_char_boundary(wanted);
        } else if input.pressed(Button::A) {
            let chosen = self.replies(world, hero).nth(self.choice).unwrap_or(data);
            return self.go_to(world, hero, chosen.get("next"));
        } else if input.pressed(Button::Down) || input.pressed(Button::Up) {
            let count = self.replies(world, hero).count().max(1);
            let step = if input.pressed(Button::Down) { 1 } else { count - 1 };
            self.choice = (self.choice + step) % count;
        }
        Ok(Some(self))
    }

    fn go_to(
        self,
        world: &mut World<'_>,
        hero: ActorId,
        id: Option<&str>,
    ) -> Result<Option<Self>, Error> {
        let (Some(all), Some(_)) = (world.actor_data(self.actor), id) else { return Ok(None) };
        let index = all.children().position(|it| it.get("id") == id);
        Self::new(self.actor, index.ok_or(Error::Game("a `next` names no line"))?)
            .begin(world, hero)
    }

    fn begin(self, world: &mut World<'_>, hero: ActorId) -> Result<Option<Self>, Error> {
        let Some(data) = self.data(world) else { return Ok(None) };
        switches::set(world, hero, data.get("set").unwrap_or_default())?;
        if let Some(seconds) = data.number("after") {
            let message = Message::new(UNDO).with_value(Fx::from_int(self.index as i32));
            let ticks = (seconds * TICKS_PER_SECOND as i32).round() as u32;
            world.wake(self.actor)?;
            world.send(Address::Entity(self.actor), message, ticks)?;
        }
        if data.text().is_empty() {
            return Ok(None);
        }
        world.wake(hero)?.actor_mut().play(crate::content::animations::IDLE);
        Ok(Some(self))
    }
}

/// Sets a line's `undo` when its time comes.
pub(crate) struct Undo {
    pub(crate) hero: ActorId,
}

impl Aspect for Undo {
    fn event(&mut self, me: EntityMut<'_, '_>, event: EntityEvent) -> Result<(), Error> {
        let EntityEvent::Message(Message { id: UNDO, value, .. }) = event else { return Ok(()) };
        let line = Line::new(me.id(), value.round() as usize).data(me.world());
        switches::set(
            me.into_world(),
            self.hero,
            line.and_then(|it| it.get("undo")).unwrap_or_default(),
        )
    }
}
