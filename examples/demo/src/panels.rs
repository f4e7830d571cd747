//! What is shown while the world waits: conversations, the pause, losing and winning.

use isolume_core::prelude::*;

use crate::content::variables;
use crate::hud::{self, BLUE, CREAM, GOLD, INK, RED};
use crate::journey::Journey;

pub(crate) const TALK: DialogueBox = DialogueBox::new().theme(Theme {
    text: CREAM,
    accent: GOLD,
    muted: BLUE,
    panel: INK,
    border: GOLD,
    padding: 6,
    letters_per_second: 120,
    ..Theme::DEFAULT
});

pub(crate) fn paused(canvas: &mut Canvas<'_>) {
    let keys =
        "Arrows: walk   {B}: jump|{A}: use   {X}: torch||{Y}: play on|{B}: start this room again";
    notice("Paused", GOLD, keys, 66, canvas);
}

pub(crate) fn lost(canvas: &mut Canvas<'_>) {
    notice(
        "Snuffed out",
        RED,
        "The boats are still out there.|{A}: try this room again",
        166,
        canvas,
    );
}

pub(crate) fn won(hero: EntityRef<'_, '_>, journey: &Journey, canvas: &mut Canvas<'_>) {
    let coins = hero.get(variables::COINS).unwrap_or_default().round();
    let all = hero.world().scene_data().and_then(|it| it.get("coins")).unwrap_or_default();
    let (minutes, seconds) = (journey.seconds() / 60, journey.seconds() % 60);
    let retries = journey.retries();
    canvas.text(hud::outlined("The boats\nare home", Point::new(10, 6), GOLD).scale(2));
    let score = hud::format(format_args!(
        "★ {coins} of {all}    Time {minutes}:{seconds:02}    Retries {retries}"
    ));
    canvas.text(hud::centred(&score, Point::new(120, 214), CREAM));
    let again = hud::with_buttons("{A}: play again", canvas);
    canvas.text(hud::centred(&again, Point::new(120, 226), GOLD));
}

fn notice(heading: &str, colour: Rgb, words: &str, top: i32, canvas: &mut Canvas<'_>) {
    let words = hud::with_buttons(words, canvas);
    let text = hud::centred(&words, Point::new(120, top + 32), CREAM);
    panel(Rect::new(30, top, 180, text.size().height + 39), canvas);
    canvas.text(hud::centred(heading, Point::new(120, top + 5), colour).scale(2));
    canvas.text(text);
}

fn panel(area: Rect, canvas: &mut Canvas<'_>) {
    let (left, top, width, height) = (area.left(), area.top(), area.width(), area.height());
    canvas.fill(area, INK);
    for y in [top + 1, area.bottom() - 2] {
        canvas.fill(Rect::new(left + 3, y, width - 6, 1), GOLD);
    }
    for x in [left + 1, area.right() - 2] {
        canvas.fill(Rect::new(x, top + 3, 1, height - 6), GOLD);
    }
}
