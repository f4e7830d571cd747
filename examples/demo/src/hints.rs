//! The words that help: the scene's `title`, its hint, and the verb for what is in reach.

use isolume_core::prelude::*;

use crate::guard;
use crate::hud::{self, CREAM, GOLD, Words};
use crate::journey::Journey;

/// Ticks from one choice of words to the next. Choosing is too slow for the overlay, which runs
/// for every band of the screen.
const REFRESH: u32 = 8;
const TITLE_TICKS: u32 = 150;
const ALARM: &str = "Seen! Nothing opens until you are hidden again.";

#[derive(Default)]
pub(crate) struct Hints {
    shows_title: bool,
    is_alarm_up: bool,
    hint: Words,
    verb: Words,
}

impl Hints {
    pub(crate) fn update(&mut self, world: &mut World<'_>, journey: &Journey) -> Result<(), Error> {
        if journey.ticks_here().is_multiple_of(REFRESH) && !world.is_dialogue_running() {
            *self = Self {
                shows_title: journey.ticks_here() < TITLE_TICKS,
                is_alarm_up: guard::is_alarm_up(world),
                hint: journey.host().hint(world)?,
                verb: journey.host().verb(world)?,
            };
        }
        Ok(())
    }

    pub(crate) fn draw(&self, world: &World<'_>, hero: ActorId, canvas: &mut Canvas<'_>) {
        if let Some(title) =
            world.scene_data().filter(|_| self.shows_title).and_then(|it| it.get("title"))
        {
            canvas.text(hud::centred(title, Point::new(120, 3), GOLD));
        }
        if !self.verb.is_empty()
            && let Some(sprite) = world.screen_area(hero)
        {
            let (key, verb) = (canvas.button_name(Button::A), &self.verb);
            let words = hud::format(format_args!("{key}: {verb}"));
            let middle = (sprite.left() + sprite.right()) / 2;
            let above = Point::new(middle.clamp(40, 200), (sprite.top() - 14).max(2));
            canvas.text(hud::centred(&words, above, GOLD));
        }
        let hint = if self.is_alarm_up { ALARM } else { &self.hint };
        if !hint.is_empty() {
            let words = hud::with_buttons(hint, canvas);
            let top = if hint.contains('|') { 213 } else { 225 };
            canvas.text(hud::centred(&words, Point::new(120, top), CREAM));
        }
    }
}
