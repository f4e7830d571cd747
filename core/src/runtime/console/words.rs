//! Reading a command's arguments.

use super::error::{ConsoleError, mistake};
use crate::math::{Fx, Vec3};

/// The rest of a line. Words are parted by white space, unless it is in double quotes.
#[derive(Clone)]
pub(super) struct Words<'l> {
    rest: &'l str,
    /// The remedy for too few or too many.
    pub(super) usage: &'static str,
    /// Whether a point may leave out its `z`, as it may in a room.
    pub(super) flat: bool,
}

impl<'l> Iterator for Words<'l> {
    type Item = &'l str;

    fn next(&mut self) -> Option<&'l str> {
        let text = Some(self.rest.trim_ascii_start()).filter(|it| !it.is_empty())?;
        let (word, rest) = match text.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
            None => text.split_once(|it: char| it.is_ascii_whitespace()).unwrap_or((text, "")),
        };
        self.rest = rest;
        Some(word)
    }
}

impl<'l> Words<'l> {
    pub(super) fn new(line: &'l str) -> Self {
        Self { rest: line, usage: "", flat: false }
    }

    pub(super) fn has_more(&self) -> bool {
        self.clone().next().is_some()
    }

    pub(super) fn word(&mut self) -> Result<&'l str, ConsoleError<'l>> {
        self.next().filter(|it| !it.is_empty()).ok_or(mistake(
            "an argument is missing",
            "",
            self.usage,
        ))
    }

    pub(super) fn number(&mut self) -> Result<Fx, ConsoleError<'l>> {
        match self.word()? {
            "true" | "on" => Ok(Fx::ONE),
            "false" | "off" => Ok(Fx::ZERO),
            word => word
                .parse()
                .map_err(|_| mistake("there is no number", word, "give one from -32767 to 32767")),
        }
    }

    pub(super) fn point(&mut self) -> Result<Vec3, ConsoleError<'l>> {
        let (x, y) = (self.number()?, self.number()?);
        Ok(Vec3::new(x, y, if self.flat && !self.has_more() { Fx::ZERO } else { self.number()? }))
    }

    pub(super) fn count(&mut self) -> Result<u32, ConsoleError<'l>> {
        let word = self.word()?;
        word.parse().map_err(|_| mistake("cannot count", word, "give a whole number from 0 up"))
    }

    /// Reads what must be the last arguments.
    pub(super) fn finally<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, ConsoleError<'l>>,
    ) -> Result<T, ConsoleError<'l>> {
        let value = read(self)?;
        self.next()
            .map_or(Ok(value), |extra| Err(mistake("there is no use for", extra, self.usage)))
    }
}
