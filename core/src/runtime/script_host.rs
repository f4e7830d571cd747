//! How a game gives scripts commands and functions of its own.

use super::World;
use crate::error::Error;
use crate::gameplay::{Command, Value};

/// Whether one of the game's commands has finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommandStatus {
    /// The script goes on.
    Done,
    /// The script waits, and the game is given the command again in the next tick.
    Running,
}

/// The game's side of its scripts, for [`World::tick_dialogue`]. A game with no commands or
/// functions of its own passes `&mut ()`.
///
/// ```
/// use isolume_core::prelude::*;
/// struct Purse(Fx);
///
/// impl ScriptHost for Purse {
///     fn command(&mut self, _: &mut World<'_>, command: Command<'_>) -> Result<CommandStatus, Error> {
///         match (command.name(), command.argument(0)) {
///             ("pay", Some(Value::Number(price))) => self.0 -= price,
///             _ => return Err(Error::Unknown("command")),
///         }
///         Ok(CommandStatus::Done)
///     }
/// }
/// ```
#[expect(unused_variables, reason = "by default the game has none")]
pub trait ScriptHost {
    /// Carries out a `<<command>>` that is not built in.
    fn command(
        &mut self,
        world: &mut World<'_>,
        command: Command<'_>,
    ) -> Result<CommandStatus, Error> {
        Err(Error::Script("a script has a command that is neither built in nor the game's"))
    }

    /// Works out a function that is not built in. A string that it gives must be one that a script
    /// spells out.
    fn function<'a>(
        &mut self,
        world: &World<'a>,
        name: &str,
        arguments: &[Value<'a>],
    ) -> Result<Value<'a>, Error> {
        Err(Error::Script("a script calls a function that is neither built in nor the game's"))
    }
}

impl ScriptHost for () {}
