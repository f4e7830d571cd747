//! The runner of compiled Yarn scripts, and the variables, items and language that go with them.
//!
//! It is a stack machine that never touches the world or calls a game's code: [`Dialogue::run`]
//! returns a [`Request`] for whatever needs either. An instruction that has to wait stays current,
//! with its values on the stack, so all of the state is one plain record and the variables.

mod action;
mod items;
mod line;
mod machine;
mod operators;
mod snapshot;
mod value;

pub use items::Item;
pub use line::{Command, Line};
pub use value::Value;

pub(crate) use action::{Action, ActionKind, Subject};
pub(crate) use machine::Request;
pub(crate) use snapshot::DialogueItem;
pub(crate) use value::Word;

use crate::capacities::{Capacities, Pool};
use crate::error::Error;
use crate::memory::{Arena, words_for};
use crate::pack::format::HAS_SCRIPTS;
use crate::pack::format::{
    SCRIPT_FRAMES, SCRIPT_STACK, ScriptTables, ScriptVariable, Tables, name_hash, value_kind,
};
use bytemuck::{Pod, Zeroable};

/// Commands that can run side by side. A further one waits for its turn.
pub(crate) const ACTIONS: usize = 4;

/// A pack's scripts, and how far they have got.
pub(crate) struct Dialogue<'a> {
    pub(crate) script: ScriptTables<'a>,
    pub(crate) runner: &'a mut Runner,
    /// Each variable is stored XOR its initial value, so zeroed memory is a new game.
    variables: &'a mut [u32],
    /// Among the pack's languages.
    pub(crate) language: usize,
}

/// The state of the dialogue that is running. It is all zero when none is. Saves store it as it is.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Runner {
    /// The next address of each node under way. The last is the one that runs.
    frames: [u32; SCRIPT_FRAMES],
    stack: [u32; SCRIPT_STACK],
    kinds: [u8; SCRIPT_STACK],
    /// A bit for each option of the current group.
    available: u32,
    /// How long the current instruction has waited.
    ticks: u32,
    pub(crate) actions: [Action; ACTIONS],
    depth: u8,
    height: u8,
    /// Whether the current instruction has shown its line or options, or started its action.
    has_started: u8,
    is_skipping: u8,
}

// The 48 bytes are for `Dialogue` itself and the pack's section, on a 32-bit CPU.
const _: () = assert!(size_of::<Runner>() + 48 <= 512);

impl<'a> Dialogue<'a> {
    pub(crate) const fn words(capacities: &Capacities) -> usize {
        match capacities.of(Pool::ScriptWords) {
            words @ 1.. if HAS_SCRIPTS => words + words_for::<Runner>(1),
            _ => 0,
        }
    }

    /// `None` for a pack with no scripts, which takes no memory.
    pub(crate) fn new(
        tables: &Tables<'a>,
        capacities: &Capacities,
        arena: &mut Arena<'a>,
    ) -> Result<Option<Self>, Error> {
        let Some(script) = tables.script().filter(|_| HAS_SCRIPTS) else { return Ok(None) };
        let (words, capacity) = (script.record.words as usize, capacities.of(Pool::ScriptWords));
        if words.max(1) > capacity {
            return Err(Error::Full { pool: Pool::ScriptWords, capacity });
        }
        let runner = arena.take(1)?.first_mut().ok_or(Error::TooLittleMemory)?;
        Ok(Some(Self { script, runner, variables: arena.take(words)?, language: 0 }))
    }

    /// Starts a node in place of whatever runs. Actions under way carry on.
    pub(crate) fn start(&mut self, node: u32) -> Result<(), Error> {
        let address = self.script.node(node).ok_or(Error::Unknown("node"))?.address;
        *self.runner = Runner { actions: self.runner.actions, depth: 1, ..Runner::zeroed() };
        self.runner.frames[0] = address;
        Ok(())
    }

    #[inline(never)]
    pub(crate) fn stop(&mut self) {
        *self.runner = Runner::zeroed();
    }

    #[inline(never)]
    pub(crate) fn is_running(&self) -> bool {
        self.runner.depth > 0 || self.runner.has_actions()
    }

    pub(crate) fn is_skipping(&self) -> bool {
        self.runner.is_skipping != 0
    }

    pub(crate) fn set_skipping(&mut self, is_skipping: bool) {
        self.runner.is_skipping = (is_skipping && self.is_running()).into();
    }

    /// The `$variable` whose name has this hash.
    #[inline(never)]
    pub(crate) fn find_variable(&self, key: u32) -> Option<&'a ScriptVariable> {
        self.script.variables().iter().find(|it| it.key == key)
    }

    #[inline(never)]
    pub(crate) fn read(&self, variable: &ScriptVariable) -> Word {
        let stored = self.variables.get(variable.bit as usize / 32).copied().unwrap_or(0);
        let bits = (stored >> (variable.bit % 32) & mask(variable)) ^ variable.initial;
        Word { kind: variable.kind as u8, bits }
    }

    #[inline(never)]
    pub(crate) fn write(&mut self, variable: &ScriptVariable, bits: u32) {
        if let Some(stored) = self.variables.get_mut(variable.bit as usize / 32) {
            let (mask, shift) = (mask(variable), variable.bit % 32);
            *stored = *stored & !(mask << shift) | ((bits ^ variable.initial) & mask) << shift;
        }
    }

    /// Sets a variable, unless the value is of another type.
    pub(crate) fn assign(&mut self, variable: &ScriptVariable, value: Word) -> Result<(), Error> {
        if u32::from(value.kind) != variable.kind {
            return Err(Error::Script("a variable was given a value of another type"));
        }
        self.write(variable, value.bits);
        Ok(())
    }

    /// Sets a variable if the value can stand for one of its type, as numbers and flags can.
    fn convert_and_write(&mut self, variable: &ScriptVariable, value: Word) {
        let bits = match (variable.kind as u8, value.kind) {
            (value_kind::BOOL, value_kind::NUMBER) => value.is_true().into(),
            (value_kind::NUMBER, value_kind::BOOL) => value.number().to_bits() as u32,
            (kind, given) if kind == given => value.bits,
            _ => return,
        };
        self.write(variable, bits);
    }

    pub(crate) fn to_value(&self, word: Word) -> Value<'a> {
        match word.kind {
            value_kind::BOOL => Value::Bool(word.is_true()),
            value_kind::STRING => Value::Text(self.script.string(word.bits).unwrap_or_default()),
            _ => Value::Number(word.number()),
        }
    }

    /// There is no heap to keep a string in, so only those in the pack can be stored.
    pub(crate) fn to_word(&self, value: Value<'_>) -> Result<Word, Error> {
        match value {
            Value::Bool(it) => Ok(it.into()),
            Value::Number(it) => Ok(it.into()),
            Value::Text(text) if self.script.string(name_hash(text)) == Some(text) => {
                Ok(Word { kind: value_kind::STRING, bits: name_hash(text) })
            }
            Value::Text(_) => Err(Error::Script("a string must be one that a script spells out")),
        }
    }
}

/// The bits that a variable takes, from its first.
fn mask(variable: &ScriptVariable) -> u32 {
    if variable.kind == u32::from(value_kind::BOOL) { 1 } else { u32::MAX }
}
