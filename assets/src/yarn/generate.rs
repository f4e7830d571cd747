//! From statements to bytecode.

use std::collections::HashMap;

use isolume_core::format::{MOST_OPTIONS, ResumePoint, binary, name_hash, op, unary, value_kind};

use super::elements::Elements;
use super::line;
use super::syntax::{Block, Guard, Line, Parsed, Program, Statement, Template, fault};
use super::variables::Variables;
use crate::diagnostic::{Location, Report};
use crate::limits;
use crate::model::{Story, StoryLine, StoryNode};
use crate::xml::Text;

/// The longest name before a colon that counts as a speaker's, in bytes.
const LONGEST_SPEAKER: usize = 120;

pub(super) struct Generator<'a> {
    pub story: &'a mut Story,
    pub variables: Variables<'a>,
    /// `None` for scripts that are compiled with no scenes.
    pub elements: Option<&'a Elements<'a>>,
    pub report: &'a Report,
    /// How many values are on the stack here.
    pub height: usize,
    /// Each node's index, by its title.
    pub titles: HashMap<&'a str, usize>,
    /// The smart variables whose formulas are being compiled.
    pub expanding: Vec<usize>,
    /// The index of the node that is being compiled.
    node: usize,
    /// How often each key has been given out in that node.
    keys: HashMap<String, u32>,
    line_ids: HashMap<String, usize>,
}

/// The operand of a jump whose target is not known yet.
#[must_use]
struct Patch(usize);

impl<'a> Generator<'a> {
    pub fn new(
        story: &'a mut Story,
        elements: Option<&'a Elements<'a>>,
        report: &'a Report,
    ) -> Self {
        let (variables, titles, expanding, keys, line_ids) = Default::default();
        Self {
            story,
            variables,
            elements,
            report,
            height: 0,
            titles,
            expanding,
            node: 0,
            keys,
            line_ids,
        }
    }

    pub fn program(mut self, program: &'a Program<'a>) {
        for title in program.nodes.iter().map(|it| it.title) {
            if self.titles.insert(title.value, self.story.nodes.len()).is_some() {
                let cause = format!("two nodes are called `{}`", title.value);
                self.report.error(title.at, cause, "rename one");
            }
            self.hash_name(title.value, title.at);
            let key = format!("visits:{}", title.value);
            let visits = self.variables.add(&key, value_kind::BOOL, title.at) as u32;
            self.story.nodes.push(StoryNode { name: title.value.to_owned(), address: 0, visits });
        }
        self.declare(program);
        for (index, node) in program.nodes.iter().enumerate() {
            (self.node, self.story.nodes[index].address) = (index, self.address());
            self.keys.clear();
            self.resume_point("start");
            self.block(&node.body);
            self.emit(op::RETURN, 0);
        }
        self.finish();
    }

    fn finish(mut self) {
        let mut place = 0;
        for item in &mut self.story.items {
            let index = self.variables.add(&format!("item:{}", item.id), value_kind::ITEM, item.at);
            item.variable = index as u32;
            place += u32::from(item.count > 0);
            self.variables.all[index].initial =
                (item.count > 0).then_some(place << 16 | item.count);
        }
        if let Some(extra) = self.variables.all.get(limits::SCRIPT_RECORDS) {
            let cause =
                format!("there are over {} variables, nodes and `once`s", limits::SCRIPT_RECORDS);
            return self.report.error(extra.at, cause, "use several packs");
        }
        self.variables.report_misspellings(self.report);
        (self.story.variables, self.story.words) = self.variables.lay_out();
        self.string("", Location::default());
        let mut keys = HashMap::new();
        for variable in std::mem::take(&mut self.variables.all) {
            if variable.is_named() && variable.formula.is_none() {
                self.string(&variable.key, variable.at);
            }
            if let Some(other) = keys.insert(name_hash(&variable.key), variable.key.clone()) {
                self.report_clash(&variable.key, &other, variable.at);
            }
        }
    }

    fn address(&self) -> u32 {
        self.story.code.len() as u32
    }

    pub fn emit(&mut self, opcode: u8, operand: u32) {
        self.story.code.push(opcode);
        self.story.code.extend(&operand.to_le_bytes()[..op::operand_size(opcode)]);
    }

    fn jump(&mut self, opcode: u8) -> Patch {
        self.emit(opcode, 0);
        Patch(self.story.code.len() - 4)
    }

    /// Makes jumps go to the next instruction.
    fn land(&mut self, jumps: impl IntoIterator<Item = Patch>) {
        let address = self.address().to_le_bytes();
        jumps.into_iter().for_each(|it| self.story.code[it.0..][..4].copy_from_slice(&address));
    }

    /// Stores a string for the runner to show, and gives its hash.
    pub fn string(&mut self, text: &str, at: Location) -> u32 {
        let hash = self.hash_name(text, at);
        self.story.strings.entry(hash).or_insert_with(|| text.to_owned());
        hash
    }

    fn hash_name(&mut self, text: &str, at: Location) -> u32 {
        let hash = name_hash(text);
        let other = self.story.strings.get(&hash).filter(|it| *it != text);
        other.into_iter().for_each(|other| self.report_clash(text, other, at));
        hash
    }

    fn report_clash(&self, name: &str, other: &str, at: Location) {
        let cause = format!("by rare chance `{name}` has the same hash as `{other}`");
        self.report.error(at, cause, "change a letter of either");
    }

    /// A key that no other statement has, and that stays the same when others are edited.
    fn unique_key(&mut self, kind: &str, text: &str) -> String {
        let key = format!("{kind}:{}:{text}", self.story.nodes[self.node].name);
        let uses = self.keys.entry(key.clone()).or_default();
        *uses += 1;
        format!("{key}:{uses}")
    }

    pub fn resume_point(&mut self, text: &str) {
        let key = name_hash(&self.unique_key("point", text));
        self.story.resume_points.push(ResumePoint { key, address: self.story.code.len() as u32 });
    }

    fn block(&mut self, block: &'a Block<'a>) {
        let mut prompt = None;
        for (index, statement) in block.iter().enumerate() {
            self.height = if prompt.is_some() { self.height } else { 0 };
            let compiled = match (statement, block.get(index + 1)) {
                (Statement::Line(line), Some(Statement::Options(_))) if line.guard.is_always() => {
                    self.show(op::PROMPT, line).map(|it| prompt = Some(it))
                }
                (Statement::Options(options), _) => self.options(options, prompt.take()),
                _ => self.statement(statement),
            };
            compiled.unwrap_or_else(|fault| fault.report(self.report));
        }
        self.height = 0;
    }

    fn statement(&mut self, statement: &'a Statement<'a>) -> Parsed<()> {
        match statement {
            Statement::Line(line) => {
                let skip = self.enter(&line.guard, &line.key(), line.at)?;
                self.show(op::LINE, line)?;
                self.land(skip);
            }
            Statement::Options(options) => self.options(options, None)?,
            Statement::LineGroup(items) => self.line_group(items)?,
            Statement::Branches(branches) => self.branches(branches),
            Statement::Set(assignment) => self.assign(assignment)?,
            Statement::Jump { node, is_detour } => {
                self.node_name(node)?;
                self.emit(if *is_detour { op::DETOUR } else { op::JUMP_TO_NODE }, 0);
                self.resume_point("return");
            }
            Statement::Return => self.emit(op::RETURN, 0),
            Statement::Stop => self.emit(op::STOP, 0),
            Statement::Call(call) => {
                self.expression(call, None)?;
                self.emit(op::POP, 0);
            }
            Statement::Command(text, tags) => self.command(*text, tags)?,
        }
        Ok(())
    }

    /// The flag that a guard sets when it is passed, if it is a `once`.
    fn once_flag(&mut self, guard: &Guard<'_>, text: &str, at: Location) -> Option<usize> {
        guard.is_once.then(|| self.flag("once", text, at))
    }

    fn flag(&mut self, kind: &str, text: &str, at: Location) -> usize {
        let key = self.unique_key(kind, text);
        self.variables.add(&key, value_kind::BOOL, at)
    }

    fn store_flag(&mut self, flag: usize, value: bool) {
        self.emit(op::PUSH_BOOL, value.into());
        self.emit(op::STORE, flag as u32);
    }

    /// Pushes whether a guard's condition holds and none of `flags` is set. It is for the next
    /// instruction to pop, so it is not counted in the height.
    fn test(&mut self, guard: &Guard<'a>, flags: impl IntoIterator<Item = usize>) -> Parsed<()> {
        let height = self.height;
        match &guard.condition {
            Some(condition) => _ = self.expression(condition, Some(value_kind::BOOL))?,
            None => self.emit(op::PUSH_BOOL, 1),
        }
        for flag in flags {
            self.emit(op::LOAD, flag as u32);
            self.emit(op::UNARY, unary::NOT.into());
            self.emit(op::BINARY, binary::AND.into());
        }
        self.height = height;
        Ok(())
    }

    /// Passes a guard, and gives the jump that is taken if it fails.
    fn enter(&mut self, guard: &Guard<'a>, text: &str, at: Location) -> Parsed<Option<Patch>> {
        if guard.is_always() {
            return Ok(None);
        }
        let flag = self.once_flag(guard, text, at);
        self.test(guard, flag)?;
        let skip = self.jump(op::JUMP_IF_FALSE);
        flag.into_iter().for_each(|it| self.store_flag(it, true));
        Ok(Some(skip))
    }

    fn branches(&mut self, branches: &'a [(Guard<'a>, Block<'a>)]) {
        let mut ends = Vec::new();
        for (index, (guard, block)) in branches.iter().enumerate() {
            let (text, at) = match block.first() {
                Some(Statement::Line(line)) => (line.key(), line.at),
                Some(Statement::Command(text, _)) => (text.value.to_owned(), text.at),
                _ => Default::default(),
            };
            let skip = self.enter(guard, &text, at).map_err(|it| it.report(self.report));
            self.block(block);
            if index + 1 < branches.len() {
                ends.push(self.jump(op::JUMP));
            }
            self.land(skip.unwrap_or_default());
        }
        self.land(ends);
    }

    fn options(&mut self, options: &'a [(Line<'a>, Block<'a>)], prompt: Option<u32>) -> Parsed<()> {
        if let Some((extra, _)) = options.get(MOST_OPTIONS) {
            let cause = format!("this group has more than {MOST_OPTIONS} options");
            return fault(extra.at, cause, "move some into a group of their own");
        }
        if let (None, Some((first, _))) = (prompt, options.first()) {
            self.resume_point(&first.key());
        }
        let mut offered = Vec::new();
        for (number, (option, _)) in (0..).zip(options) {
            let flag = self.once_flag(&option.guard, &option.key(), option.at);
            self.test(&option.guard, flag)?;
            self.emit(op::OFFER, number);
            self.values(&option.template)?;
            offered.push((self.add_line(option, None, None)?, flag));
        }
        self.emit(op::OPTIONS, prompt.map_or(0, |line| line + 1));
        let mut starts = Vec::new();
        for &(line, flag) in &offered {
            self.emit(op::OPTION, line);
            starts.push((self.jump(op::JUMP), flag));
        }
        let mut ends = Vec::new();
        for ((start, flag), (option, block)) in starts.into_iter().zip(options) {
            ends.push(self.jump(op::JUMP));
            self.land([start]);
            self.resume_point(&option.key());
            flag.into_iter().for_each(|it| self.store_flag(it, true));
            self.block(block);
        }
        self.land(ends);
        Ok(())
    }

    /// Runs the first available item that has not had its turn. When all have, the turns start again.
    fn line_group(&mut self, items: &'a [(Line<'a>, Block<'a>)]) -> Parsed<()> {
        let mut flags = Vec::new();
        for (line, _) in items {
            let once = self.once_flag(&line.guard, &line.key(), line.at);
            flags.push((once, self.flag("turn", &line.key(), line.at)));
        }
        let mut starts: Vec<Vec<Patch>> = items.iter().map(|_| Vec::new()).collect();
        for is_new_round in [false, true] {
            if is_new_round {
                flags.iter().for_each(|&(_, turn)| self.store_flag(turn, false));
            }
            for (((line, _), &(once, turn)), starts) in items.iter().zip(&flags).zip(&mut starts) {
                self.test(&line.guard, once.into_iter().chain([turn]))?;
                self.emit(op::UNARY, unary::NOT.into());
                starts.push(self.jump(op::JUMP_IF_FALSE));
            }
        }
        let mut ends = Vec::new();
        for (((line, block), (once, turn)), starts) in items.iter().zip(flags).zip(starts) {
            ends.push(self.jump(op::JUMP));
            self.land(starts);
            once.into_iter().chain([turn]).for_each(|it| self.store_flag(it, true));
            self.show(op::LINE, line)?;
            self.block(block);
        }
        self.land(ends);
        Ok(())
    }

    /// Shows a line that may have a speaker, and gives its index.
    fn show(&mut self, opcode: u8, line: &Line<'a>) -> Parsed<u32> {
        let text = line.template.text.as_str();
        let names_speaker = |&colon: &usize| {
            let (before, after) = (&text[..colon], &text[colon + 1..]);
            let is_digit = |it: char| it.is_ascii_digit();
            let is_time = before.ends_with(is_digit) && after.starts_with(is_digit);
            (1..=LONGEST_SPEAKER).contains(&colon) && !after.is_empty() && !is_time
        };
        self.resume_point(&line.key());
        self.values(&line.template)?;
        let index = self.add_line(line, line.template.colon.filter(names_speaker), None)?;
        self.emit(opcode, index);
        Ok(index)
    }

    pub fn values(&mut self, template: &Template<'a>) -> Parsed<()> {
        template.values.iter().try_for_each(|it| self.expression(it, None).map(drop))
    }

    /// Adds a line whose speaker's name ends at `colon`, or that `actor` says, and gives its index.
    pub fn add_line(
        &mut self,
        line: &Line<'_>,
        colon: Option<usize>,
        actor: Option<&str>,
    ) -> Parsed<u32> {
        let (text, index) = (line.template.text.as_str(), self.story.lines.len());
        if index >= limits::SCRIPT_RECORDS {
            let cause = format!("there are more than {} lines", limits::SCRIPT_RECORDS);
            return fault(line.at, cause, "use several packs");
        }
        if let Some(tag) = line.tags.iter().find(|it| it.value.starts_with("shadow:")) {
            return super::syntax::unsupported(tag.at, "shadow lines are", "remove the tag");
        }
        let speaker = text[..colon.unwrap_or(0)].trim_end();
        let words = text[colon.map_or(0, |it| it + 1)..].trim_start();
        let id = match line.id() {
            Some(id) if self.line_ids.insert(id.value.to_owned(), index).is_some() => {
                return fault(id.at, format!("two lines have the id `{}`", id.value), "change one");
            }
            Some(id) => id.value.to_owned(),
            None => format!("{}-{:08x}", self.story.nodes[self.node].name, name_hash(text)),
        };
        let named = self.elements.and_then(|it| it.speaker(speaker, line.at, self.report));
        if speaker.contains(char::is_alphabetic) && !speaker.contains(char::is_control) {
            self.story.add_phrase(speaker, line.at);
        }
        let tags: Vec<_> = line.tags.iter().map(|it| it.value).collect();
        let shown: Vec<_> = tags.into_iter().filter(|it| !it.starts_with("line:")).collect();
        let tags = shown.join(" ");
        self.string(&tags, line.at);
        self.story.lines.push(StoryLine {
            id,
            node: self.node,
            speaker: speaker.to_owned(),
            separator: text[speaker.len()..text.len() - words.len()].to_owned(),
            words: words.to_owned(),
            actor: actor.or(named).map(str::to_owned),
            tags,
            values: line.template.values.len(),
            at: line.at,
        });
        Ok(index as u32)
    }

    /// Gives the game a command.
    pub fn game_command(&mut self, text: Text<'a>) -> Parsed<()> {
        let template = line::command(text)?;
        self.values(&template)?;
        let hash = self.string(&template.text, text.at);
        self.emit(op::COMMAND, hash);
        self.height = 0;
        Ok(())
    }
}

impl Guard<'_> {
    fn is_always(&self) -> bool {
        self.condition.is_none() && !self.is_once
    }
}

impl<'a> Line<'a> {
    /// Its `#line:` tag.
    fn id(&self) -> Option<Text<'a>> {
        self.tags.iter().copied().find(|it| it.value.starts_with("line:"))
    }

    /// What tells it from the other lines of its node.
    fn key(&self) -> String {
        self.id().map_or_else(|| self.template.text.clone(), |it| it.value.to_owned())
    }
}
