//! Running instructions.

use super::operators::{apply_binary, apply_unary};
use super::{Action, ActionKind, Command, Dialogue, Runner, Subject, Value, Word};
use crate::error::Error;
use crate::math::Fx;
use crate::pack::format::{MOST_VALUES, SCRIPT_FRAMES, SCRIPT_STACK, op, value_kind};
use crate::time::TICKS_PER_SECOND;

/// How long `<<say>>` shows each letter for, on top of a second.
const TICKS_PER_LETTER: usize = 3;

/// What the runner needs of the world or the game, before it can go on.
pub(crate) enum Request<'a> {
    /// Nothing more happens in this tick.
    Nothing,
    /// Answer with [`Dialogue::finish_command`], or not at all to be asked again in the next tick.
    Command(Command<'a>),
    /// Answer with [`Dialogue::finish_builtin`], or not at all. The arguments are on the stack.
    Builtin { builtin: u8, waits: bool },
    /// Answer with [`Dialogue::push`].
    Query { query: u8, argument: Word },
    /// Answer with [`Dialogue::push`]: a whole number from one bound to the other, or else a fraction.
    Random(Option<[i32; 2]>),
    /// Answer with [`Dialogue::push`].
    Function { name: &'a str, arguments: [Value<'a>; MOST_VALUES], count: usize },
}

impl Runner {
    /// The address of the current instruction.
    #[inline(never)]
    pub(super) fn address(&self) -> Option<u32> {
        self.frames.get(usize::from(self.depth).checked_sub(1)?).copied()
    }

    /// Makes another instruction the current one.
    #[inline(never)]
    fn go_to(&mut self, address: u32) {
        if let Some(frame) = self.frames.get_mut(usize::from(self.depth).wrapping_sub(1)) {
            *frame = address;
        }
        (self.has_started, self.ticks) = (0, 0);
    }

    /// The value at a place in the stack, from the bottom.
    #[inline(never)]
    pub(crate) fn value(&self, index: usize) -> Option<Word> {
        (index < usize::from(self.height).min(SCRIPT_STACK))
            .then(|| Word { kind: self.kinds[index], bits: self.stack[index] })
    }

    #[inline(never)]
    fn pop(&mut self) -> Word {
        let top = self.value(usize::from(self.height).wrapping_sub(1));
        self.height = self.height.saturating_sub(1);
        top.unwrap_or_default()
    }
}

impl<'a> Dialogue<'a> {
    /// Begins a tick.
    pub(crate) fn count_tick(&mut self) {
        self.runner.ticks = self.runner.ticks.saturating_add(self.runner.depth.min(1).into());
        if self.is_skipping() {
            self.leave_line();
        }
    }

    /// Runs until it needs something, or has used up `budget` instructions. A script that loops
    /// without waiting therefore slows down and does not hang the game.
    pub(crate) fn run(&mut self, budget: &mut u32) -> Result<Request<'a>, Error> {
        while *budget > 0
            && let Some(address) = self.runner.address()
        {
            *budget -= 1;
            if let Some(request) = self.execute(address)? {
                return Ok(request);
            }
        }
        if !self.is_running() {
            self.stop();
        }
        Ok(Request::Nothing)
    }

    fn execute(&mut self, address: u32) -> Result<Option<Request<'a>>, Error> {
        let (opcode, operand, next) = self.script.instruction(address);
        let shows_words = matches!(opcode, op::LINE..=op::OPTIONS);
        if self.runner.actions.iter().any(|it| it.is_awaited != 0)
            || shows_words && self.runner.action_on(Subject::SPEECH).is_some()
        {
            return Ok(Some(Request::Nothing));
        }
        let has_started = self.runner.has_started != 0;
        let request = match opcode {
            op::BUILTIN | op::SAY if has_started => {
                self.finish_command();
                return Ok(None);
            }
            op::BUILTIN | op::BUILTIN_NOWAIT => {
                Request::Builtin { builtin: operand as u8, waits: opcode == op::BUILTIN }
            }
            op::SAY | op::SAY_NOWAIT if self.runner.is_free(Subject::SPEECH) => {
                let letters = self.line(operand, 0).letters().min(10_000);
                let ticks = TICKS_PER_SECOND as usize + TICKS_PER_LETTER * letters;
                let action = Action::new(ActionKind::TIMER, Subject::SPEECH, ticks as u16);
                self.finish_builtin(Some(Action { detail: operand, ..action }), opcode == op::SAY);
                return Ok(None);
            }
            op::SAY | op::SAY_NOWAIT => Request::Nothing,
            op::OPTIONS if self.runner.available == 0 => {
                self.leave_options(self.options().count());
                return Ok(None);
            }
            op::LINE | op::PROMPT | op::OPTIONS | op::COMMAND => {
                if !has_started {
                    (self.runner.has_started, self.runner.ticks) = (1, 0);
                }
                // A choice is the player's, so skipping ends there.
                self.runner.is_skipping &= u8::from(opcode != op::OPTIONS);
                match opcode {
                    op::COMMAND => Request::Command(self.command(operand)),
                    _ => Request::Nothing,
                }
            }
            _ => {
                self.runner.go_to(next);
                return self.execute_at_once(opcode, operand);
            }
        };
        Ok(Some(request))
    }

    /// Runs an instruction that never waits.
    fn execute_at_once(&mut self, opcode: u8, operand: u32) -> Result<Option<Request<'a>>, Error> {
        let variable = self.script.variables().get(operand as usize);
        let result = match opcode {
            op::PUSH_BOOL => (operand != 0).into(),
            op::PUSH_SMALL_NUMBER => Fx::from_int(operand as i32).into(),
            op::PUSH_NUMBER => Fx::from_bits(operand as i32).into(),
            op::PUSH_STRING => Word { kind: value_kind::STRING, bits: operand },
            op::LOAD => variable.map(|it| self.read(it)).unwrap_or_default(),
            op::UNARY => apply_unary(operand as u8, self.runner.pop()),
            op::BINARY => {
                let right = self.runner.pop();
                apply_binary(operand as u8, self.runner.pop(), right)
            }
            op::VISITS => {
                let node = self.script.node(self.runner.pop().bits);
                let visits = node.and_then(|it| self.script.variables().get(it.visits as usize));
                visits.map_or(Fx::ZERO, |it| self.read(it).number()).into()
            }
            op::QUERY => {
                let argument = self.runner.pop();
                return Ok(Some(Request::Query { query: operand as u8, argument }));
            }
            op::RANDOM => {
                let bounds =
                    (operand != 0).then(|| [(); 2].map(|()| self.runner.pop().number().round()));
                return Ok(Some(Request::Random(bounds)));
            }
            op::FUNCTION => {
                let count = (self.runner.pop().number().floor() as usize).min(MOST_VALUES);
                let mut arguments = [Value::Bool(false); MOST_VALUES];
                for argument in arguments.iter_mut().take(count).rev() {
                    let word = self.runner.pop();
                    *argument = self.to_value(word);
                }
                let name = self.script.string(operand).unwrap_or_default();
                return Ok(Some(Request::Function { name, arguments, count }));
            }
            op::STORE => {
                let value = self.runner.pop();
                // Only a game's function can give a value of another type.
                variable.into_iter().for_each(|it| self.convert_and_write(it, value));
                return Ok(None);
            }
            _ => return self.execute_control(opcode, operand).map(|()| None),
        };
        self.push(result);
        Ok(None)
    }

    fn execute_control(&mut self, opcode: u8, operand: u32) -> Result<(), Error> {
        match opcode {
            op::POP => _ = self.runner.pop(),
            op::OFFER => {
                self.runner.available |= u32::from(self.runner.pop().is_true()) << (operand % 32)
            }
            op::JUMP_IF_FALSE if self.runner.pop().is_true() => {}
            op::JUMP | op::JUMP_IF_FALSE => self.runner.go_to(operand),
            op::RETURN => self.leave_nodes(1),
            op::JUMP_TO_NODE | op::DETOUR => {
                let node =
                    self.script.node(self.runner.pop().bits).ok_or(Error::Unknown("node"))?;
                if opcode == op::JUMP_TO_NODE {
                    self.leave_nodes(SCRIPT_FRAMES);
                } else if usize::from(self.runner.depth) >= SCRIPT_FRAMES {
                    return Err(Error::Script("detours are over 11 deep; make one a jump"));
                }
                self.runner.depth += 1;
                self.runner.go_to(node.address);
            }
            _ => self.leave_nodes(SCRIPT_FRAMES),
        }
        Ok(())
    }

    /// A node counts as visited once it is left.
    fn leave_nodes(&mut self, most: usize) {
        for _ in 0..most {
            let Some(address) = self.runner.address() else { return };
            // The address is past the instruction that ran last, and so may be the next node's.
            let node = self.script.node_at(address.saturating_sub(1));
            if let Some(visits) =
                node.and_then(|it| self.script.variables().get(it.visits as usize))
            {
                self.convert_and_write(visits, (self.read(visits).number() + Fx::ONE).into());
            }
            self.runner.go_to(0);
            self.runner.depth -= 1;
        }
    }

    #[inline(never)]
    pub(crate) fn push(&mut self, value: Word) {
        let top = usize::from(self.runner.height);
        if top < SCRIPT_STACK {
            (self.runner.stack[top], self.runner.kinds[top]) = (value.bits, value.kind);
            self.runner.height += 1;
        }
    }

    /// The opcode of the current instruction, its operand and the next address, once it has started.
    pub(super) fn started(&self) -> Option<(u8, u32, u32)> {
        let address = self.runner.address().filter(|_| self.runner.has_started != 0)?;
        Some(self.script.instruction(address))
    }

    /// Goes on to the next statement.
    #[inline(never)]
    pub(crate) fn finish_command(&mut self) {
        let Some(address) = self.runner.address() else { return };
        let (opcode, _, next) = self.script.instruction(address);
        self.runner.go_to(next);
        if opcode != op::PROMPT {
            self.runner.height = 0;
        }
    }

    /// Whether the game's command is still the current instruction, which it is not if the game has
    /// started or stopped a dialogue from within it.
    pub(crate) fn is_at_command(&self) -> bool {
        matches!(self.started(), Some((op::COMMAND, ..)))
    }

    /// Ends a built-in command that has been done, or has been started as `action`.
    pub(crate) fn finish_builtin(&mut self, action: Option<Action>, waits: bool) {
        if let Some(action) = action {
            self.runner.add_action(action, waits);
        }
        match action.is_some() && waits {
            true => self.runner.has_started = 1,
            false => self.finish_command(),
        }
    }

    /// Goes past the line that is showing.
    pub(crate) fn advance(&mut self) {
        self.leave_line();
        self.runner.end_actions(|it| it.subject == Subject::SPEECH);
    }

    fn leave_line(&mut self) {
        if let Some((op::LINE | op::PROMPT, ..)) = self.started() {
            self.finish_command();
        }
    }

    pub(crate) fn choose(&mut self, index: usize) -> Result<(), Error> {
        let option = self.shown_options().nth(index).filter(|it| it.is_available());
        option
            .map(|_| self.leave_options(index))
            .ok_or(Error::Script("that option is not on offer"))
    }

    /// Goes to the jump of the option with this index, or past the last option.
    fn leave_options(&mut self, index: usize) {
        let Some(address) = self.runner.address() else { return };
        let size = |opcode| 1 + op::operand_size(opcode) as u32;
        let entry =
            address + size(op::OPTIONS) + index as u32 * (size(op::OPTION) + size(op::JUMP));
        let target = match self.script.instruction(entry) {
            (op::OPTION, _, jump) => self.script.instruction(jump).1,
            _ => entry,
        };
        self.runner.go_to(target);
        (self.runner.height, self.runner.available) = (0, 0);
    }
}
