//! Compiled Yarn scripts, with their items and translations.
//!
//! A pack has at most one [`Script`], which lists where its tables lie in the `bytes` section. They
//! are read through accessors that treat anything out of range as absent, so none is checked.

#![allow(missing_docs, reason = "part of the hidden pack format")]

use super::format::{Name, Span, Tables, records};
use bytemuck::Pod;

/// Nodes that can be under way at once: the one that runs, and those that have detoured to it.
pub const SCRIPT_FRAMES: usize = 12;
/// Values on the runner's stack.
pub const SCRIPT_STACK: usize = 24;
/// Options in one group.
pub const MOST_OPTIONS: usize = 32;
/// `{expressions}` in one line or command, and arguments of one function. In a stored text, the
/// control characters from U+0001 up stand for them.
pub const MOST_VALUES: usize = 8;

records! {
    /// Each span is in bytes, of `bytes`.
    Script {
        /// Instructions: see [`op`].
        code: Span,
        /// [`ScriptNode`]s, by rising address.
        nodes: Span,
        /// [`ScriptLine`]s.
        lines: Span,
        /// [`ScriptVariable`]s.
        variables: Span,
        /// [`Name`]s, by rising hash: string values, commands, functions and tags.
        strings: Span,
        /// [`ScriptItem`]s.
        items: Span,
        /// [`Language`]s. The first is the one that the scripts are written in.
        languages: Span,
        /// The hash of each phrase, rising. A language's phrases follow its lines.
        phrases: Span,
        /// [`ResumePoint`]s, by rising address.
        resume_points: Span,
        /// The 32-bit words that the variables take.
        words: u32,
        /// Equal for two scripts only if an address means the same in both.
        checksum: u32,
        /// 1 if a script has `<<walk>>` and a scene is isometric.
        has_isometric_walks: u16,
        /// 1 if a script has a built-in command or function that acts on scenes.
        has_cutscenes: u16,
    }

    ScriptNode {
        name: Name,
        address: u32,
        /// The variable that counts its visits, or is a flag if no script asks how many.
        visits: u32,
    }

    /// What a line or an option has in every language.
    ScriptLine {
        /// The hash of its speaker's name in lower case, or 0.
        speaker: u32,
        /// The hash of the id of the actor that says it, or 0.
        actor: u32,
        /// The hash of the string that lists its tags, or 0.
        tags: u32,
        /// How many values it takes from the stack.
        values: u32,
    }

    /// A line or a phrase in one language, in `text`.
    Wording {
        start: u32,
        len: u16,
        /// Where the speaker's name ends.
        speaker: u8,
        /// Where the words start.
        words: u8,
    }

    Language {
        code: Name,
        /// In `text`.
        name: Span,
        /// [`Wording`]s, in bytes of `bytes`.
        wordings: Span,
    }

    /// A `$variable`, a `once`, a node's visits or an item's count.
    ScriptVariable {
        /// The hash that saves know it by. For a `$variable`, that of its name, which is in `strings`.
        key: u32,
        initial: u32,
        /// The first bit that holds it.
        bit: u32,
        /// A [`value_kind`].
        kind: u32,
    }

    ScriptItem {
        id: Name,
        /// The phrase that is its name, in `text`.
        name: Span,
        /// The hash of a definition's name, or 0.
        icon: u32,
        /// In `nodes`, or `NONE`.
        node: u32,
        variable: u32,
    }

    /// An address at which the stack is empty, and from which an edited script can carry on.
    ResumePoint {
        /// A hash of what is written there.
        key: u32,
        address: u32,
    }
}

/// What a 32-bit value holds.
pub mod value_kind {
    /// 0 or 1. As a variable it takes one bit.
    pub const BOOL: u8 = 0;
    /// An `Fx`.
    pub const NUMBER: u8 = 1;
    /// The hash of a string.
    pub const STRING: u8 = 2;
    /// An item's place in the inventory from 1, above 16 bits of count.
    pub const ITEM: u8 = 3;
}

/// An instruction is one of these bytes and a little-endian operand, whose size the top two bits give.
pub mod op {
    /// The operand's size in bytes.
    pub const fn operand_size(op: u8) -> usize {
        (1 << (op >> 6)) >> 1
    }

    /// Ends every node under way.
    pub const STOP: u8 = 0x00;
    pub const RETURN: u8 = 0x01;
    /// Ends every node under way, and starts the one whose name it pops.
    pub const JUMP_TO_NODE: u8 = 0x02;
    pub const DETOUR: u8 = 0x03;
    pub const POP: u8 = 0x04;
    /// Pops a node's name, and pushes how often it has been left.
    pub const VISITS: u8 = 0x05;

    pub const PUSH_BOOL: u8 = 0x40;
    pub const PUSH_SMALL_NUMBER: u8 = 0x41;
    /// Applies a [`unary`](super::unary) operator.
    pub const UNARY: u8 = 0x42;
    /// Applies a [`binary`](super::binary) operator.
    pub const BINARY: u8 = 0x43;
    /// Pops whether the option with this number is available.
    pub const OFFER: u8 = 0x44;
    /// Runs a [`builtin`](super::builtin) command on the whole stack.
    pub const BUILTIN: u8 = 0x45;
    pub const BUILTIN_NOWAIT: u8 = 0x46;
    /// Replaces the top of the stack by the answer to a [`query`](super::query).
    pub const QUERY: u8 = 0x47;
    /// Pushes a random fraction or, with an operand of 1, a whole number between two that it pops.
    pub const RANDOM: u8 = 0x48;

    pub const LOAD: u8 = 0x80;
    pub const STORE: u8 = 0x81;
    /// Shows a line, whose values are the whole stack.
    pub const LINE: u8 = 0x82;
    /// The same, and leaves its values for the options that follow.
    pub const PROMPT: u8 = 0x83;
    pub const SAY: u8 = 0x84;
    pub const SAY_NOWAIT: u8 = 0x85;
    /// Waits for a choice. Its operand is 0, or 1 more than its prompt's line. An [`OPTION`] and a
    /// [`JUMP`] follow for each option, and then what runs if none is available.
    pub const OPTIONS: u8 = 0x86;
    pub const OPTION: u8 = 0x87;

    pub const PUSH_NUMBER: u8 = 0xc0;
    pub const PUSH_STRING: u8 = 0xc1;
    pub const JUMP: u8 = 0xc2;
    pub const JUMP_IF_FALSE: u8 = 0xc3;
    /// Gives the game the command with this hash, whose values are the whole stack.
    pub const COMMAND: u8 = 0xc4;
    /// Pops a count and as many arguments, and pushes what the game's function gives.
    pub const FUNCTION: u8 = 0xc5;
}

/// Declares modules of consecutive bytes.
macro_rules! codes {
    ($($(#[$doc:meta])* $module:ident { $($(#[$each:meta])* $name:ident,)* })*) => {$(
        $(#[$doc])*
        pub mod $module {
            #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
            enum Order { $($name),* }
            $($(#[$each])* pub const $name: u8 = Order::$name as u8;)*
        }
    )*};
}

// Packs store these, so add only at the end of each list.
codes! {
    unary { NOT, NEGATE, FLOOR, CEIL, ROUND, INT, INC, DEC, DECIMAL, TO_NUMBER, TO_BOOL, ABS, }

    binary {
        ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER, MIN, MAX, ROUND_PLACES,
        EQUAL, NOT_EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL, AND, OR, XOR,
    }

    /// Each lists its arguments. A place is an id, or two or three numbers.
    builtin {
        /// Actor, speed or 0, place.
        WALK,
        /// Actor, place.
        PLACE,
        /// Actor, place.
        FACE,
        /// Actor, degrees clockwise from the screen's right.
        FACE_ON_SCREEN,
        /// Actor, heading in degrees.
        FACE_HEADING,
        /// Actor, animation.
        ANIMATE,
        /// Seconds.
        WAIT,
        WAIT_FOR_ALL,
        /// Seconds, place.
        CAMERA,
        /// Strength, seconds, and a colour or none for that of the last fade.
        FADE,
        /// Hole or area, whether.
        OPEN,
        /// Light, whether.
        LIGHT,
        /// Actor, whether.
        APPEAR,
        /// Area, whether.
        ENABLE,
        /// Item, count.
        GIVE,
        /// Item, count.
        TAKE,
        /// Scene, and maybe an actor and a place.
        SCENE,
        /// Sound.
        SOUND,
        /// Seconds, and a tune or none.
        MUSIC,
    }

    /// Each takes a name.
    query { ITEM_COUNT, IS_OPEN, IS_ON, IS_VISIBLE, IN_SCENE, }
}

/// A pack's [`Script`], and what it points into.
#[derive(Clone, Copy)]
pub struct ScriptTables<'a> {
    pub record: &'a Script,
    bytes: &'a [u8],
    pub text: &'a str,
}

impl<'a> Tables<'a> {
    /// `None` if the pack has no scripts, items or phrases.
    pub fn script(&self) -> Option<ScriptTables<'a>> {
        Some(ScriptTables { record: self.scripts.first()?, bytes: self.bytes, text: self.text })
    }
}

// Here and in the runner, `inline(never)` keeps the code within its 16 KB on a board.
impl<'a> ScriptTables<'a> {
    pub fn table<T: Pod>(&self, span: Span) -> &'a [T] {
        bytemuck::try_cast_slice(span.of(self.bytes)).unwrap_or_default()
    }

    #[inline(never)]
    pub fn nodes(&self) -> &'a [ScriptNode] {
        self.table(self.record.nodes)
    }

    #[inline(never)]
    pub fn variables(&self) -> &'a [ScriptVariable] {
        self.table(self.record.variables)
    }

    pub fn strings(&self) -> &'a [Name] {
        self.table(self.record.strings)
    }

    pub fn items(&self) -> &'a [ScriptItem] {
        self.table(self.record.items)
    }

    #[inline(never)]
    pub fn languages(&self) -> &'a [Language] {
        self.table(self.record.languages)
    }

    #[inline(never)]
    pub(crate) fn lines(&self) -> &'a [ScriptLine] {
        self.table(self.record.lines)
    }

    #[inline(never)]
    pub(crate) fn resume_points(&self) -> &'a [ResumePoint] {
        self.table(self.record.resume_points)
    }

    pub(crate) fn node(&self, hash: u32) -> Option<&'a ScriptNode> {
        self.nodes().iter().find(|it| it.name.hash == hash)
    }

    /// The node whose code holds an address.
    pub(crate) fn node_at(&self, address: u32) -> Option<&'a ScriptNode> {
        self.nodes().iter().rfind(|it| it.address <= address)
    }

    #[inline(never)]
    pub(crate) fn string(&self, hash: u32) -> Option<&'a str> {
        let all = self.strings();
        all.get(all.binary_search_by_key(&hash, |it| it.hash).ok()?)?.text.of_text(self.text)
    }

    /// The opcode and operand at an address, and the address after them.
    #[inline(never)]
    pub(crate) fn instruction(&self, address: u32) -> (u8, u32, u32) {
        let code = self.record.code.of(self.bytes).get(address as usize..).unwrap_or_default();
        let Some((&opcode, rest)) = code.split_first() else { return (op::STOP, 0, address) };
        let size = op::operand_size(opcode);
        let operand = rest.iter().take(size).rfold(0, |all, &byte| all << 8 | u32::from(byte));
        (opcode, operand, address + 1 + size as u32)
    }
}
