//! Parsing a file into nodes and statements.

use isolume_core::format::binary;

use super::expression::{self, Tokens, is_name_letter};
use super::line::{self, keyword};
use super::syntax::{
    Assignment, Block, Expression, ExpressionKind, Fault, Guard, Line, Node, Parsed, Program,
    Statement, fault, unsupported,
};
use crate::diagnostic::Report;
use crate::limits;
use crate::xml::Text;

/// The commands that are part of the language.
pub(super) const KEYWORDS: [&str; 13] = [
    "if", "elseif", "else", "endif", "once", "endonce", "set", "declare", "jump", "detour",
    "return", "stop", "call",
];
const TAB_WIDTH: usize = 8;

/// A line of the file that is neither blank nor a comment.
#[derive(Clone, Copy)]
struct SourceLine<'a> {
    text: Text<'a>,
    indent: usize,
    follows_blank: bool,
}

impl Fault {
    pub fn report(self, report: &Report) {
        report.error(self.at, self.cause, self.remedy);
    }
}

/// Adds a file's nodes to a program.
pub(super) fn file<'a>(file: Text<'a>, program: &mut Program<'a>, report: &Report) {
    let lines = source_lines(file, report);
    let mut rest = &lines[..];
    while let Some(first) = rest.first() {
        let marker = |mark| move |it: &SourceLine<'_>| is_marker(it.text, mark);
        let end = rest.iter().position(marker("==="));
        let (node, after) = rest.split_at(end.unwrap_or(rest.len()));
        rest = after.get(1..).unwrap_or_default();
        let Some(start) = node.iter().position(marker("---")) else {
            let remedy = "write `title: Name`, then `---`, its lines, and `===`";
            if !node.iter().all(|it| it.text.value.starts_with('#')) {
                report.error(first.text.at, "this is not inside a node's body", remedy);
            }
            continue;
        };
        let (headers, body) = (&node[..start], &node[start + 1..]);
        if end.is_none() || body.iter().any(marker("---")) {
            report.error(first.text.at, "this node does not end", "add `===` after its last line");
            continue;
        }
        let body = Parser { lines: body.to_vec(), next: 0, program, report }.body();
        match title(headers, first.text) {
            Ok(title) => program.nodes.push(Node { title, body }),
            Err(fault) => fault.report(report),
        }
    }
}

fn is_marker(text: Text<'_>, mark: &str) -> bool {
    text.after(mark).is_some_and(|it| it.value.is_empty() || it.value.starts_with("//"))
}

fn source_lines<'a>(file: Text<'a>, report: &Report) -> Vec<SourceLine<'a>> {
    let (mut lines, mut follows_blank) = (Vec::new(), false);
    for whole in file.value.lines().flat_map(|it| it.trim_end_matches('\r').split('\r')) {
        // Files that have been joined have a byte order mark in the middle.
        let text = file.part(whole.trim_start_matches('\u{feff}').trim());
        let spaces = whole.chars().take_while(|it| it.is_whitespace());
        let indent = spaces.map(|it| if it == '\t' { TAB_WIDTH } else { 1 }).sum();
        if text.value.is_empty() || text.value.starts_with("//") {
            follows_blank |= text.value.is_empty();
        } else if text.value.len() > limits::LINE_BYTES {
            let cause = format!("this line is longer than {} bytes", limits::LINE_BYTES);
            report.error(text.at, cause, "split it into several");
        } else if let Some(at) = text.value.find(|it: char| it.is_ascii_control() && it != '\t') {
            report.error(text.split_at(at).1.at, "this is a control character", "remove it");
        } else {
            lines.push(SourceLine { text, indent, follows_blank });
            follows_blank = false;
        }
    }
    lines
}

/// Headers other than these are for editors.
fn title<'a>(headers: &[SourceLine<'a>], start: Text<'a>) -> Parsed<Text<'a>> {
    let mut title = None;
    for header in headers.iter().map(|it| it.text).filter(|it| !it.value.starts_with('#')) {
        let Some((key, value)) = header.value.split_once(':') else {
            return fault(header.at, "this is not a header", "put `---` before the node's lines");
        };
        let value = header.part(value.split("//").next().unwrap_or(value)).trim();
        match key.trim().to_lowercase().as_str() {
            "title" if title.is_some() => {
                return fault(header.at, "the node has two titles", "remove one");
            }
            "title" => title = Some(name(value)?),
            "when" => {
                let remedy = "give each node its own title, and choose with <<if>> and <<jump>>";
                return unsupported(header.at, "node groups (`when:`) are", remedy);
            }
            _ => {}
        }
    }
    title.map_or_else(|| fault(start.at, "this node has no title", "add `title: Name`"), Ok)
}

fn name(text: Text<'_>) -> Parsed<Text<'_>> {
    if text.value.is_empty() || !text.value.chars().all(|it| is_name_letter(it) || it == '.') {
        let cause = format!("`{}` cannot be the name of a node", text.value);
        return fault(text.at, cause, "use only letters, digits and `_`");
    }
    Ok(text)
}

/// Reads one node's body.
struct Parser<'a, 'p> {
    lines: Vec<SourceLine<'a>>,
    next: usize,
    program: &'p mut Program<'a>,
    report: &'p Report,
}

impl<'a> Parser<'a, '_> {
    fn body(mut self) -> Block<'a> {
        let mut body = self.block(None, 0);
        while let Some(line) = self.lines.get(self.next) {
            let remedy = "remove it, or add the <<if>> or <<once>> that it belongs to";
            self.report.error(line.text.at, "there is nothing for this to end", remedy);
            self.next += 1;
            body.extend(self.block(None, 0));
        }
        body
    }

    /// The keyword of the next line, if that ends a branch.
    fn branch_end(&self) -> Option<&'a str> {
        let text = self.lines.get(self.next)?.text;
        let (command, _) = line::enclosed(text.after("<<").map(|_| text)?, ["<<", ">>"]).ok()?;
        Some(keyword(command).0).filter(|it| ["elseif", "else", "endif", "endonce"].contains(it))
    }

    /// The statements up to the end of a branch, or to one that is not indented more than `parent`.
    fn block(&mut self, parent: Option<usize>, depth: usize) -> Block<'a> {
        let mut block = Vec::new();
        while let Some(&line) = self.lines.get(self.next)
            && parent < Some(line.indent)
            && self.branch_end().is_none()
        {
            if depth > limits::NESTING {
                let cause = format!("this is nested more than {} deep", limits::NESTING);
                self.report.error(line.text.at, cause, "move some of it to another node");
                self.next = self.lines.len();
                break;
            }
            match self.statement(line, depth) {
                Ok(statement) => block.extend(statement),
                Err(fault) => fault.report(self.report),
            }
        }
        block
    }

    fn statement(&mut self, line: SourceLine<'a>, depth: usize) -> Parsed<Option<Statement<'a>>> {
        Ok(Some(match line.text.value.get(..2) {
            Some("->") => Statement::Options(self.group("->", line.indent, depth)),
            Some("=>") => Statement::LineGroup(self.group("=>", line.indent, depth)),
            Some("<<") => return self.command(depth),
            _ => {
                self.next += 1;
                Statement::Line(self.line(line.text)?)
            }
        }))
    }

    fn line(&self, text: Text<'a>) -> Parsed<Line<'a>> {
        let line = line::parse(text, self.report)?;
        if line.template.text.is_empty() {
            return fault(text.at, "this has no words to show", "add some, or write \\# for a `#`");
        }
        Ok(line)
    }

    /// A blank line before an arrow starts another group.
    fn group(&mut self, arrow: &str, indent: usize, depth: usize) -> Vec<(Line<'a>, Block<'a>)> {
        let (mut group, first) = (Vec::new(), self.next);
        while let Some(&line) = self.lines.get(self.next)
            && let Some(text) = line.text.after(arrow)
            && line.indent == indent
            && (self.next == first || !line.follows_blank)
        {
            self.next += 1;
            let line = self.line(text).map_err(|it| it.report(self.report));
            let body = self.block(Some(indent), depth + 1);
            group.extend(line.ok().map(|line| (line, body)));
        }
        group
    }

    /// Takes the command that the next line starts with, and its tags. Another may follow on that line.
    fn take_command(&mut self) -> Parsed<(Text<'a>, Vec<Text<'a>>)> {
        self.next += 1;
        let (command, rest) = line::enclosed(self.lines[self.next - 1].text, ["<<", ">>"])?;
        let (tags, rest) = line::take_tags(rest);
        if !rest.value.is_empty() {
            self.next -= 1;
            self.lines[self.next].text = rest;
        }
        Ok((command, tags))
    }

    fn command(&mut self, depth: usize) -> Parsed<Option<Statement<'a>>> {
        let (command, tags) = self.take_command()?;
        let (word, rest) = keyword(command);
        Ok(Some(match word {
            "if" | "once" => self.branches(command, depth)?,
            "set" => {
                let assignment = assignment(rest)?;
                self.program.assignments.push(assignment.clone());
                Statement::Set(assignment)
            }
            "declare" => {
                self.program.declarations.push(declaration(rest)?);
                return Ok(None);
            }
            "jump" | "detour" => {
                Statement::Jump { node: target(rest)?, is_detour: word == "detour" }
            }
            "return" => Tokens::new(rest).end().map(|()| Statement::Return)?,
            "stop" if rest.value.is_empty() => Statement::Stop,
            "call" => Statement::Call(expression::parse(rest)?),
            "enum" => return unsupported(command.at, "enums are", "use strings"),
            "case" | "endenum" => return Ok(None),
            "local" => return unsupported(command.at, "local variables are", "use <<declare>>"),
            _ if command.value.is_empty() => {
                return fault(command.at, "this command is empty", "remove it");
            }
            _ => Statement::Command(command, tags),
        }))
    }

    fn branches(&mut self, opening: Text<'a>, depth: usize) -> Parsed<Statement<'a>> {
        let end = if keyword(opening).0 == "if" { "endif" } else { "endonce" };
        let (mut guard, mut branches, mut has_else) =
            (line::parse_guard(opening), Vec::new(), false);
        loop {
            let allows = guard.map_err(|it| it.report(self.report)).unwrap_or_default();
            branches.push((allows, self.block(None, depth + 1)));
            let word = self.branch_end().filter(|it| *it == end || it.starts_with("else"));
            let Some(word) = word else {
                return fault(opening.at, "this is never ended", format!("add <<{end}>>"));
            };
            let (command, _) = self.take_command()?;
            let rest = keyword(command).1;
            guard = match word {
                _ if word == end => return Ok(Statement::Branches(branches)),
                _ if has_else => fault(command.at, "this comes after <<else>>", "move it up"),
                "elseif" => {
                    expression::parse(rest).map(|it| Guard { condition: Some(it), is_once: false })
                }
                _ if rest.value.is_empty() => Ok(Guard::default()),
                _ => fault(rest.at, "<<else>> takes no condition", "write <<elseif ...>>"),
            };
            has_else |= word == "else";
        }
    }
}

/// `$name to value`, or with `=`, `+=` and the like.
fn assignment(text: Text<'_>) -> Parsed<Assignment<'_>> {
    let mut tokens = Tokens::new(text);
    let (variable, sign) = (tokens.variable()?, tokens.take());
    let operator = match sign.value {
        "=" | "to" => None,
        "+=" => Some(binary::ADD),
        "-=" => Some(binary::SUBTRACT),
        "*=" => Some(binary::MULTIPLY),
        "/=" => Some(binary::DIVIDE),
        "%=" => Some(binary::REMAINDER),
        _ => return fault(sign.at, "`to` or `=` is missing here", "write <<set $gold to 5>>"),
    };
    let mut value = tokens.expression()?;
    if let Some(operator) = operator {
        let old = Expression { kind: ExpressionKind::Variable(variable.value), at: variable.at };
        let kind = ExpressionKind::Binary(operator, Box::new([old, value]));
        value = Expression { kind, at: sign.at };
    }
    tokens.end().map(|()| Assignment { variable, value })
}

/// `$name = value`, and maybe `as type`.
fn declaration(text: Text<'_>) -> Parsed<(Assignment<'_>, Option<Text<'_>>)> {
    let mut tokens = Tokens::new(text);
    let variable = tokens.variable()?;
    if tokens.take_any(&["=", "to"]).is_none() {
        return fault(variable.at, "it has no initial value", "write <<declare $gold = 0>>");
    }
    let value = tokens.expression()?;
    let kind = tokens.take_any(&["as"]).map(|_| tokens.take());
    tokens.end().map(|()| (Assignment { variable, value }, kind))
}

/// A node's name, or an `{expression}` that gives one.
fn target(text: Text<'_>) -> Parsed<Expression<'_>> {
    if !text.value.starts_with('{') {
        let kind = ExpressionKind::String(name(text)?.value.to_owned());
        return Ok(Expression { kind, at: text.at });
    }
    let (inside, rest) = line::enclosed(text, ["{", "}"])?;
    Tokens::new(rest).end().and_then(|()| expression::parse(inside))
}
