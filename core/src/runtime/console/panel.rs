//! The console on the screen.

use super::{Console, Replier, Reply};
use crate::math::{Point, Rect, Rgb};
use crate::runtime::{Aspects, World};
use crate::ui::{Canvas, Text};
use core::fmt::{self, Write};

/// How many bytes of past lines are kept.
const HISTORY: usize = 512;
const MARGIN: i32 = 3;

/// A [`Console`] and its last lines, to draw over the top half of a game.
///
/// Give it the keyboard's bytes, or a serial port's, and draw it last in
/// [`Game::overlay`](crate::Game::overlay).
#[derive(Clone, Debug, Default)]
pub struct ConsolePanel {
    console: Console,
    history: History,
}

#[derive(Clone, Debug, Default)]
struct History(heapless::String<HISTORY>);

impl Write for History {
    /// Forgets the oldest lines to make space.
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            while self.0.push(character).is_err() {
                let end = self.0.find('\n').map_or(self.0.len(), |it| it + 1);
                self.0.drain(..end);
            }
        }
        Ok(())
    }
}

impl ConsolePanel {
    /// Takes one typed byte, as [`Console::feed`] does.
    pub fn feed(&mut self, world: &mut World<'_>, aspects: &mut Aspects<'_>, byte: u8) {
        self.feed_and_reply(world, aspects, byte, &mut |reply, _, _| reply.refuse());
    }

    /// [`Self::feed`] where there are files. For `shot`, `shoot` is given the file's name and
    /// somewhere to say why it failed.
    pub fn feed_with_shots(
        &mut self,
        world: &mut World<'_>,
        aspects: &mut Aspects<'_>,
        byte: u8,
        mut shoot: impl FnMut(&str, &mut dyn Write),
    ) {
        self.feed_and_reply(world, aspects, byte, &mut |reply, _, out| {
            let Reply::Shot(file) = reply else { return reply.refuse() };
            shoot(file, out);
            Ok(())
        });
    }

    /// As [`Self::feed_with_shots`], for `save` and `load` too: `finish` is given each command's
    /// [`Reply`].
    pub fn feed_with_files<'a>(
        &mut self,
        world: &mut World<'a>,
        aspects: &mut Aspects<'_>,
        byte: u8,
        mut finish: impl FnMut(Reply<'_>, &mut World<'a>, &mut dyn Write),
    ) {
        self.feed_and_reply(world, aspects, byte, &mut |reply, world, out| {
            finish(reply, world, out);
            Ok(())
        });
    }

    fn feed_and_reply<'a>(
        &mut self,
        world: &mut World<'a>,
        aspects: &mut Aspects<'_>,
        byte: u8,
        replier: Replier<'_, 'a>,
    ) {
        if matches!(byte, b'\r' | b'\n') && !self.console.typed().is_empty() {
            let _ = writeln!(self.history, "> {}", self.console.typed());
        }
        self.console.feed_and_reply(world, aspects, byte, &mut self.history, replier);
    }

    /// The line being typed.
    pub fn typed(&self) -> &str {
        self.console.typed()
    }

    /// The past lines that it still holds.
    pub fn history(&self) -> &str {
        &self.history.0
    }

    /// Draws the line being typed, and above it as many past lines as fit.
    pub fn draw(&self, world: &World<'_>, canvas: &mut Canvas<'_>) {
        let (width, height) = (world.screen().width, world.screen().height / 2);
        canvas.fill(Rect::new(0, 0, width, height), Rgb::BLACK);
        let mut prompt = History::default();
        let _ = write!(prompt, "> {}_", self.console.typed());
        let mut bottom = height as i32 - MARGIN;
        for text in [prompt.0.as_str(), self.history.0.trim_end()] {
            let at = |top| {
                Text::new(text, Point::new(MARGIN, top))
                    .wrap(width.saturating_sub(2 * MARGIN as u32))
            };
            bottom -= at(0).size().height as i32;
            canvas.text(at(bottom));
        }
    }
}
