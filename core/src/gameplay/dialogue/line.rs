//! Lines, options and commands as a game sees them, with their values filled in.

use super::{Dialogue, Subject, Value};
use crate::pack::ElementId;
use crate::pack::format::{MOST_VALUES, ScriptLine, Span, Wording, name_hash, op};
use core::fmt::{self, Write};

/// The values of a text's `{expressions}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Values<'a>([Value<'a>; MOST_VALUES]);

impl<'a> Values<'a> {
    /// The value that a byte of a stored text stands for.
    fn get(&self, byte: u8) -> Option<Value<'a>> {
        self.0.get(usize::from(byte).wrapping_sub(1)).copied()
    }

    /// The value of a text that is one expression and nothing else.
    fn sole(&self, text: &str) -> Option<Value<'a>> {
        if let &[byte] = text.as_bytes() { self.get(byte) } else { None }
    }

    #[inline(never)]
    fn write(&self, mut text: &str, to: &mut dyn Write) -> fmt::Result {
        while let Some((at, value)) =
            text.bytes().enumerate().find_map(|(at, byte)| Some((at, self.get(byte)?)))
        {
            to.write_str(text.get(..at).unwrap_or_default())?;
            write!(to, "{value}")?;
            text = text.get(at + 1..).unwrap_or_default();
        }
        to.write_str(text)
    }
}

/// Takes as much text as fits, in whole characters.
struct Buffer<'b> {
    bytes: &'b mut [u8],
    len: usize,
}

impl Write for Buffer<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let room = self.bytes.get_mut(self.len..).unwrap_or_default();
        let len = text.floor_char_boundary(room.len());
        room.iter_mut().zip(text.bytes().take(len)).for_each(|(to, byte)| *to = byte);
        self.len += len;
        if len == text.len() { Ok(()) } else { Err(fmt::Error) }
    }
}

/// A line of dialogue or an option, in the current language. It is displayed whole, with its speaker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    record: ScriptLine,
    wording: Wording,
    whole: &'a str,
    tags: &'a str,
    values: Values<'a>,
    ticks: u32,
    is_available: bool,
    is_speech: bool,
    is_prompt: bool,
}

impl<'a> Line<'a> {
    /// The name before its colon, to show. An option has none.
    pub fn speaker(&self) -> Option<&'a str> {
        let name = self.whole.get(..self.wording.speaker.into()).filter(|it| !it.is_empty())?;
        Some(if let Some(Value::Text(name)) = self.values.sole(name) { name } else { name })
    }

    /// The speaker's name as the script has it, in lower case, whatever the language. Choose a
    /// portrait or a colour by this.
    pub fn speaker_id(&self) -> Option<ElementId> {
        Some(ElementId(self.record.speaker)).filter(|it| it.0 != 0)
    }

    /// The actor that says it: the one that `<<say>>` names, or whose id is the speaker's name in any
    /// letter case.
    pub fn actor(&self) -> Option<ElementId> {
        Some(ElementId(self.record.actor)).filter(|it| it.0 != 0)
    }

    /// Its words, without the speaker. `buffer` is used only if it has `{expressions}`, and then
    /// what does not fit is left out.
    pub fn text<'b>(&self, buffer: &'b mut [u8]) -> &'b str
    where
        'a: 'b,
    {
        if self.record.values == 0 {
            return self.words();
        }
        let mut buffer = Buffer { bytes: buffer, len: 0 };
        _ = self.values.write(self.words(), &mut buffer);
        buffer.bytes.get(..buffer.len).and_then(|it| str::from_utf8(it).ok()).unwrap_or_default()
    }

    /// Its `#tags`, without the `#`.
    pub fn tags(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.tags.split_ascii_whitespace()
    }

    /// How long it has been showing.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Whether it can be chosen. This is false only for an option whose condition fails.
    pub fn is_available(&self) -> bool {
        self.is_available
    }

    /// Whether it comes from `<<say>>`, and so belongs over its actor and ends by itself.
    pub fn is_speech(&self) -> bool {
        self.is_speech
    }

    /// Whether options come straight after it. To show them with it, advance as soon as it is read.
    pub fn is_prompt(&self) -> bool {
        self.is_prompt
    }

    fn words(&self) -> &'a str {
        self.whole.get(self.wording.words.into()..).unwrap_or_default()
    }

    pub(super) fn letters(&self) -> usize {
        self.words().bytes().filter(|byte| !matches!(byte, 0x80..0xc0)).count()
    }
}

impl fmt::Display for Line<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.values.write(self.whole, f)
    }
}

/// A `<<command>>` that is not built in. It is displayed as it is written, with its values filled in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Command<'a> {
    text: &'a str,
    values: Values<'a>,
    ticks: u32,
}

impl<'a> Command<'a> {
    /// Its first word.
    pub fn name(&self) -> &'a str {
        self.words().next().unwrap_or_default()
    }

    /// One of the words after its name, from 0. A number, `true`, `false` or an `{expression}` gives
    /// its value, and anything else is text. Quotes make one word of several.
    pub fn argument(&self, index: usize) -> Option<Value<'a>> {
        let word = self.words().nth(index.checked_add(1)?)?;
        Some(match word.strip_prefix('"') {
            Some(quoted) => {
                let text = quoted.strip_suffix('"').unwrap_or(quoted);
                self.values.sole(text).unwrap_or(Value::Text(text))
            }
            None => (self.values.sole(word))
                .or_else(|| word.parse().ok().map(Value::Bool))
                .or_else(|| word.parse().ok().map(Value::Number))
                .unwrap_or(Value::Text(word)),
        })
    }

    /// How long it has been [running](crate::CommandStatus::Running); 0 the first time.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let mut rest = self.text;
        core::iter::from_fn(move || {
            rest = rest.trim_ascii_start();
            let mut is_quoted = false;
            let end = rest.bytes().position(|byte| {
                is_quoted ^= byte == b'"';
                byte.is_ascii_whitespace() && !is_quoted
            });
            let word;
            (word, rest) = rest.split_at_checked(end.unwrap_or(rest.len()))?;
            Some(word).filter(|it| !it.is_empty())
        })
    }
}

impl fmt::Display for Command<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.values.write(self.text, f)
    }
}

impl<'a> Dialogue<'a> {
    /// `count` values from a place in the stack.
    #[inline(never)]
    fn values(&self, first: usize, count: usize) -> Values<'a> {
        let mut values = [Value::Text(""); MOST_VALUES];
        for (index, value) in values.iter_mut().take(count).enumerate() {
            *value = self.to_value(self.runner.value(first + index).unwrap_or_default());
        }
        Values(values)
    }

    /// A line or a phrase in the current language.
    #[inline(never)]
    fn wording(&self, index: usize) -> Option<(Wording, &'a str)> {
        let language = self.script.languages().get(self.language)?;
        let wording: Wording = *self.script.table(language.wordings).get(index)?;
        let span = Span { start: wording.start, len: wording.len.into() };
        Some((wording, span.of_text(self.script.text)?))
    }

    /// A line whose values start at a place in the stack.
    #[inline(never)]
    pub(super) fn line(&self, index: u32, first_value: usize) -> Line<'a> {
        let record = self.script.lines().get(index as usize).copied().unwrap_or_default();
        let (wording, whole) = self.wording(index as usize).unwrap_or_default();
        Line {
            record,
            wording,
            whole,
            tags: self.script.string(record.tags).unwrap_or_default(),
            values: self.values(first_value, record.values as usize),
            ticks: self.runner.ticks,
            is_available: true,
            is_speech: false,
            is_prompt: false,
        }
    }

    pub(super) fn command(&self, hash: u32) -> Command<'a> {
        let text = self.script.string(hash).unwrap_or_default();
        Command {
            text,
            values: self.values(0, self.runner.height.into()),
            ticks: self.runner.ticks,
        }
    }

    pub(crate) fn shown_line(&self) -> Option<Line<'a>> {
        if let Some(speech) = self.runner.action_on(Subject::SPEECH) {
            let line = self.line(speech.detail, 0);
            return Some(Line { is_speech: true, ticks: speech.elapsed.into(), ..line });
        }
        let (opcode, index, _) =
            self.started().filter(|it| matches!(it.0, op::LINE | op::PROMPT))?;
        Some(Line { is_prompt: opcode == op::PROMPT, ..self.line(index, 0) })
    }

    pub(crate) fn shown_prompt(&self) -> Option<Line<'a>> {
        let (_, operand, _) = self.started().filter(|it| it.0 == op::OPTIONS)?;
        Some(Line { is_prompt: true, ..self.line(operand.checked_sub(1)?, 0) })
    }

    /// The line of each option of the current instruction, which is `OPTIONS`.
    pub(super) fn options(&self) -> impl Iterator<Item = u32> + use<'a> {
        let script = self.script;
        let mut address = self.runner.address().map(|it| script.instruction(it).2);
        core::iter::from_fn(move || {
            let (opcode, line, jump) = script.instruction(address?);
            address = Some(script.instruction(jump).2);
            (opcode == op::OPTION).then_some(line)
        })
    }

    pub(crate) fn shown_options(&self) -> impl Iterator<Item = Line<'a>> {
        let is_shown = matches!(self.started(), Some((op::OPTIONS, ..)));
        let mut first_value = self.shown_prompt().map_or(0, |it| it.record.values as usize);
        (0..if is_shown { u32::BITS } else { 0 }).zip(self.options()).map(move |(number, index)| {
            let line = self.line(index, first_value);
            first_value = first_value.saturating_add(line.record.values as u8 as usize);
            Line { is_available: self.runner.available >> number & 1 != 0, ..line }
        })
    }

    /// A phrase in the current language.
    pub(crate) fn translate(&self, text: &str) -> Option<&'a str> {
        let phrases: &[u32] = self.script.table(self.script.record.phrases);
        let index = phrases.binary_search(&name_hash(text)).ok()?;
        Some(self.wording(self.script.lines().len() + index)?.1)
    }
}
