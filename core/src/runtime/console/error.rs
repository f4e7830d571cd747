//! Why a command failed.

use crate::error::Error;
use core::fmt;

/// Why a command failed. It shows as its cause and a remedy, on one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ConsoleError<'l>(Fault<'l>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fault<'l> {
    Refused(Error),
    Mistake { cause: &'static str, word: &'l str, remedy: &'static str },
}

pub(super) const TOO_LONG: ConsoleError<'_> = mistake("the line is too long", "", "shorten it");
pub(super) const NOT_TEXT: ConsoleError<'_> = mistake("the line is not UTF-8", "", "type it again");
pub(super) const NO_FILES: ConsoleError<'_> =
    mistake("`shot` cannot save a file here", "", "use the desktop");
pub(super) const NO_SAVE_FILES: ConsoleError<'_> =
    mistake("there is nowhere to save here", "", "use the desktop, or set `Game::SAVE_NAME`");
pub(super) const NOT_A_SLOT: ConsoleError<'_> =
    mistake("there are no files here", "", "give a slot from 0 to 255");

/// `word`, if there is one, is shown after `cause`.
pub(super) const fn mistake<'l>(
    cause: &'static str,
    word: &'l str,
    remedy: &'static str,
) -> ConsoleError<'l> {
    ConsoleError(Fault::Mistake { cause, word, remedy })
}

impl fmt::Display for ConsoleError<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Fault::Refused(error) => error.fmt(f),
            Fault::Mistake { cause, word: "", remedy } => write!(f, "{cause}; {remedy}"),
            Fault::Mistake { cause, word, remedy } => write!(f, "{cause} `{word}`; {remedy}"),
        }
    }
}

impl core::error::Error for ConsoleError<'_> {}

impl From<Error> for ConsoleError<'_> {
    fn from(error: Error) -> Self {
        Self(Fault::Refused(error))
    }
}

impl From<fmt::Error> for ConsoleError<'_> {
    fn from(_: fmt::Error) -> Self {
        mistake("the output was refused", "", "send it somewhere that has space")
    }
}
