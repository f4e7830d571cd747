//! Running Yarn scripts.

use super::World;
use crate::error::Error;
use crate::gameplay::{Dialogue, Line, Request, Value};
use crate::math::Fx;
use crate::pack::format::{HAS_CUTSCENES, HAS_SCRIPTS};
use crate::pack::{NodeId, VariableId};
use crate::runtime::{CommandStatus, ScriptHost};

/// The most instructions in one tick. A line takes about three.
const INSTRUCTIONS_PER_TICK: u32 = 10_000;

/// # Dialogue
///
/// One dialogue runs at a time. `docs/dialogue.md` describes the language.
impl<'a> World<'a> {
    /// Starts a node, in place of any that is running. Its first statements run in the next
    /// [`World::tick_dialogue`].
    pub fn start_dialogue(&mut self, node: NodeId) -> Result<(), Error> {
        self.dialogue_mut().ok_or(Error::Unknown("node"))?.start(node.0)
    }

    /// Moves the cutscene's actions on, and runs the script until it has to wait. Call it once in
    /// every [`Game::tick`](crate::Game::tick), after acting on the player's input. An error ends
    /// the dialogue.
    #[inline(never)]
    pub fn tick_dialogue(&mut self, host: &mut dyn ScriptHost) -> Result<(), Error> {
        let Some(dialogue) = self.dialogue_mut().filter(|it| it.is_running()) else {
            return Ok(());
        };
        dialogue.count_tick();
        self.advance_actions();
        self.run_script(host).inspect_err(|_| self.stop_dialogue())
    }

    /// Whether a script is running: showing a line or options, or playing a cutscene.
    pub fn is_dialogue_running(&self) -> bool {
        self.dialogue().is_some_and(Dialogue::is_running)
    }

    /// Ends the dialogue where it is. Actors stop where they have got to.
    pub fn stop_dialogue(&mut self) {
        if HAS_CUTSCENES {
            self.halt_walkers();
        }
        self.dialogue_mut().map(Dialogue::stop);
    }

    /// Puts the scripts' variables, visits and `once`s, and the inventory, as they are in a new game.
    /// The language stays as it is.
    pub fn reset_scripts(&mut self) {
        self.stop_dialogue();
        if let Some(dialogue) = self.dialogue_mut() {
            let language = dialogue.language;
            dialogue.reset();
            dialogue.language = language;
        }
    }

    /// The line to show now.
    pub fn dialogue_line(&self) -> Option<Line<'a>> {
        self.dialogue()?.shown_line()
    }

    /// Goes past the line that is showing, if one is.
    pub fn advance_dialogue(&mut self) {
        self.dialogue_mut().map(Dialogue::advance);
    }

    /// The options to choose from now, [available](Line::is_available) or not. A group that has
    /// none available is passed over.
    pub fn dialogue_options(&self) -> impl Iterator<Item = Line<'a>> {
        self.dialogue().into_iter().flat_map(Dialogue::shown_options)
    }

    /// While options are showing, the line that came straight before them.
    pub fn dialogue_prompt(&self) -> Option<Line<'a>> {
        self.dialogue()?.shown_prompt()
    }

    /// Chooses an available option, by its index among all of [`World::dialogue_options`].
    pub fn choose_option(&mut self, index: usize) -> Result<(), Error> {
        self.dialogue_mut().ok_or(Error::Unknown("option"))?.choose(index)
    }

    /// Skips to the next options, or to the end of the dialogue. [`Engine::tick`](crate::Engine::tick)
    /// plays every tick up to there without drawing, with no buttons held and each line dismissed at
    /// once, so the world is the same as if they had been watched.
    pub fn skip_cutscene(&mut self) {
        if let Some(dialogue) = self.dialogue_mut() {
            dialogue.set_skipping(true);
        }
    }

    /// Whether this tick is one that [`World::skip_cutscene`] hides.
    pub fn is_skipping_cutscene(&self) -> bool {
        self.dialogue().is_some_and(Dialogue::is_skipping)
    }

    /// A script's variable, named without its `$`.
    pub fn script_variable(&self, variable: VariableId) -> Option<Value<'a>> {
        let dialogue = self.dialogue()?;
        Some(dialogue.to_value(dialogue.read(dialogue.find_variable(variable.0)?)))
    }

    /// Sets a script's variable to a value of its type. A string must be one that a script spells out.
    pub fn set_script_variable(
        &mut self,
        variable: VariableId,
        value: Value<'_>,
    ) -> Result<(), Error> {
        const UNKNOWN: Error = Error::Unknown("script variable");
        let dialogue = self.dialogue_mut().ok_or(UNKNOWN)?;
        dialogue
            .assign(dialogue.find_variable(variable.0).ok_or(UNKNOWN)?, dialogue.to_word(value)?)
    }

    #[inline(always)]
    pub(in crate::runtime) fn dialogue(&self) -> Option<&Dialogue<'a>> {
        self.dialogue.as_ref().filter(|_| HAS_SCRIPTS)
    }

    #[inline(always)]
    pub(in crate::runtime) fn dialogue_mut(&mut self) -> Option<&mut Dialogue<'a>> {
        self.dialogue.as_mut().filter(|_| HAS_SCRIPTS)
    }

    fn run_script(&mut self, host: &mut dyn ScriptHost) -> Result<(), Error> {
        let mut budget = INSTRUCTIONS_PER_TICK;
        while let Some(dialogue) = self.dialogue_mut() {
            let answer = match dialogue.run(&mut budget)? {
                Request::Nothing => break,
                Request::Builtin { builtin, waits } if self.run_builtin(builtin, waits)? => {
                    continue;
                }
                Request::Builtin { .. } => break,
                Request::Command(command)
                    if host.command(self, command)? == CommandStatus::Done =>
                {
                    let waiting = self.dialogue_mut().filter(|it| it.is_at_command());
                    waiting.map(Dialogue::finish_command);
                    continue;
                }
                Request::Command(_) => break,
                Request::Query { query, argument } => self.answer_query(query, argument)?,
                Request::Random(None) => self.random().fraction().into(),
                Request::Random(Some([a, b])) => {
                    Fx::from_int(self.random().range(a.min(b)..=a.max(b))).into()
                }
                Request::Function { name, arguments, count } => {
                    let value = host.function(self, name, arguments.get(..count).unwrap_or(&[]))?;
                    self.dialogue().ok_or(Error::Unknown("node"))?.to_word(value)?
                }
            };
            if let Some(dialogue) = self.dialogue_mut() {
                dialogue.push(answer);
            }
        }
        Ok(())
    }
}
