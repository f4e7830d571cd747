//! The console: a line of text in, text out. It knows no device, so a pipe, a serial port and the
//! screen can all use it.

mod commands;
mod error;
mod names;
mod panel;
mod sound;
mod variables;
mod words;

pub use error::ConsoleError;
pub use panel::ConsolePanel;

use super::{Aspects, World};
use crate::error::Error;
use crate::save::Saved;
use crate::world::SceneKind;
use core::fmt::Write;

/// The longest line that can be typed, in bytes.
const LINE: usize = 96;

/// Does what a command has left to be done, and writes what comes of it.
type Replier<'r, 'a> = &'r mut dyn FnMut(
    Reply<'_>,
    &mut World<'a>,
    &mut dyn Write,
) -> Result<(), ConsoleError<'static>>;

/// Runs commands on a world. `docs/console.md` lists them.
///
#[doc = example_world!()]
/// let (mut console, mut out) = (Console::new(), String::new());
/// for line in ["walk /usr/scene/hero 140 20", "tick 600", "get /usr/scene/hero position"] {
///     console.run(&mut world, &mut [], line, &mut out)?;
/// }
/// assert_eq!(out, "140 20 0\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Console {
    line: heapless::Vec<u8, LINE>,
    overflowed: bool,
    commands: u32,
    failures: u32,
}

/// What is left for the caller of [`Console::run`] to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply<'l> {
    /// Nothing.
    Done,
    /// Save the picture in the file of this name.
    Shot(&'l str),
    /// [Save](World::save_to) the game in the file of this name.
    Save(&'l str),
    /// [Load](World::load_from) the game from the file of this name.
    Load(&'l str),
}

impl Reply<'_> {
    /// The answer where there are no files.
    pub(super) fn refuse(self) -> Result<(), ConsoleError<'static>> {
        match self {
            Self::Done => Ok(()),
            Self::Shot(_) => Err(error::NO_FILES),
            Self::Save(_) | Self::Load(_) => Err(error::NO_SAVE_FILES),
        }
    }

    /// Saves or loads with a slot's number for a file's name, and refuses all else.
    pub(super) fn use_slot(
        self,
        world: &mut World<'_>,
        game: &mut dyn Saved,
        out: &mut dyn Write,
    ) -> Result<(), ConsoleError<'static>> {
        let (Self::Save(name) | Self::Load(name)) = self else { return self.refuse() };
        let slot = name.parse().map_err(|_| error::NOT_A_SLOT)?;
        if matches!(self, Self::Save(_)) {
            return Ok(world.save_game(slot, game).map_err(Error::from)?);
        }
        let report = world.load_game(slot, game).map_err(Error::from)?;
        if report.skipped() > 0 {
            writeln!(out, "{report}")?;
        }
        Ok(())
    }
}

impl Console {
    /// A console with nothing typed.
    pub const fn new() -> Self {
        Self { line: heapless::Vec::new(), overflowed: false, commands: 0, failures: 0 }
    }

    /// Runs one line, and writes what it prints to `out`. `tick` runs `aspects`.
    pub fn run<'l>(
        &mut self,
        world: &mut World<'_>,
        aspects: &mut Aspects<'_>,
        line: &'l str,
        out: &mut dyn Write,
    ) -> Result<Reply<'l>, ConsoleError<'l>> {
        self.run_observed(world, aspects, line, out, &mut |_| {})
    }

    /// The same, and calls `after_tick` after each tick that the line plays, as to record its sound.
    pub fn run_observed<'l>(
        &mut self,
        world: &mut World<'_>,
        aspects: &mut Aspects<'_>,
        line: &'l str,
        out: &mut dyn Write,
        after_tick: &mut dyn FnMut(&mut World<'_>),
    ) -> Result<Reply<'l>, ConsoleError<'l>> {
        let mut words = words::Words::new(line);
        words.flat = world.scene_kind().is_some_and(|kind| match kind {
            SceneKind::Isometric => false,
            SceneKind::Room => true,
        });
        let Some(command) = words.next().filter(|it| !it.starts_with('#')) else {
            return Ok(Reply::Done);
        };
        self.commands = self.commands.wrapping_add(1);
        let mut call = commands::Call { console: self, world, words, out, after_tick };
        let result = call.run(command, aspects);
        call.world.update_graph();
        self.failures = self.failures.wrapping_add(result.is_err().into());
        result
    }

    /// Takes one typed byte. A return or a line feed runs the line, and writes what it prints or
    /// why it failed to `out`; backspace and delete rub out. Nothing is echoed.
    pub fn feed(
        &mut self,
        world: &mut World<'_>,
        aspects: &mut Aspects<'_>,
        byte: u8,
        out: &mut dyn Write,
    ) {
        self.feed_and_reply(world, aspects, byte, out, &mut |reply, _, _| reply.refuse());
    }

    pub(super) fn feed_and_reply<'a>(
        &mut self,
        world: &mut World<'a>,
        aspects: &mut Aspects<'_>,
        byte: u8,
        out: &mut dyn Write,
        replier: Replier<'_, 'a>,
    ) {
        match byte {
            b'\r' | b'\n' => {
                let line = core::mem::take(&mut self.line);
                let result = match core::str::from_utf8(&line) {
                    _ if core::mem::take(&mut self.overflowed) => Err(error::TOO_LONG),
                    Ok(line) => self.run(world, aspects, line, out),
                    Err(_) => Err(error::NOT_TEXT),
                };
                let result = result.and_then(|reply| replier(reply, world, out));
                if let Err(error) = result {
                    // If the output has failed, there is nowhere to say so.
                    let _ = writeln!(out, "error: {error}");
                }
            }
            8 | 127 => while self.line.pop().is_some_and(|it| it & 0xc0 == 0x80) {},
            _ => self.overflowed |= self.line.push(byte).is_err(),
        }
    }

    /// What has been typed since the last line.
    pub fn typed(&self) -> &str {
        self.line.utf8_chunks().next().map_or("", |it| it.valid())
    }
}
