//! Parsing the text of a line, an option or a command: escapes, `{expressions}`, markup and tags.

use isolume_core::format::MOST_VALUES;

use super::expression::{self, string_length};
use super::syntax::{Guard, Line, Parsed, Template, fault, unsupported};
use crate::diagnostic::Report;
use crate::xml::Text;

/// The offset of the first `end` that is outside strings and braces.
fn find_end(text: &str, end: &str) -> Option<usize> {
    let (mut at, mut depth) = (0, 0_usize);
    while let Some(letter) = text[at..].chars().next() {
        let rest = &text[at..];
        if depth == 0 && rest.starts_with(end) {
            return Some(at);
        }
        at += match letter {
            '"' => string_length(rest).unwrap_or(1),
            '\\' => 1 + rest[1..].chars().next().map_or(0, char::len_utf8),
            _ => letter.len_utf8(),
        };
        depth = (depth + usize::from(letter == '{')).saturating_sub(usize::from(letter == '}'));
    }
    text.find(end)
}

/// Splits a text that starts with `open` into what is before its `close` and what is after it.
pub(super) fn enclosed<'a>(
    text: Text<'a>,
    [open, close]: [&str; 2],
) -> Parsed<(Text<'a>, Text<'a>)> {
    let (opening, rest) = text.split_at(open.len());
    let Some(end) = find_end(rest.value, close) else {
        let remedy = format!("add `{close}`, or write `\\{open}` to show it");
        return fault(opening.at, format!("this `{open}` is not closed"), remedy);
    };
    let (inside, rest) = rest.split_at(end);
    Ok((inside.trim(), rest.split_at(close.len()).1))
}

/// The words of a command. Quotes and braces keep several together.
pub(super) fn words(mut text: Text<'_>) -> Vec<Text<'_>> {
    let mut words = Vec::new();
    while !text.value.is_empty() {
        let ends = [" ", "\t"].map(|it| find_end(&format!("{}{it}", text.value), it));
        let (word, rest) = text.split_at(ends.into_iter().flatten().min().unwrap_or(0));
        words.push(word);
        text = rest.trim();
    }
    words
}

/// A whole line or option, after any arrow.
pub(super) fn parse<'a>(text: Text<'a>, report: &Report) -> Parsed<Line<'a>> {
    let (template, rest) = prose(text, &["#", "//", "<<"], report)?;
    if rest.value.starts_with("//")
        && text.value[..text.value.len() - rest.value.len()].ends_with(':')
    {
        let cause = "`//` starts a comment, so the rest of this line is not shown";
        report.warning("comment", rest.at, cause, "write \\/\\/ to show it");
    }
    let (mut tags, mut rest) = take_tags(rest);
    let mut guard = Guard::default();
    if rest.value.starts_with("<<") {
        let (inside, after) = enclosed(rest, ["<<", ">>"])?;
        guard = parse_guard(inside)?;
        let later_tags;
        (later_tags, rest) = take_tags(after);
        tags.extend(later_tags);
    }
    if !rest.value.is_empty() {
        let remedy = "move it before them, or write \\# or \\<\\< to show those signs";
        return fault(rest.at, "there is text after the line's tags or condition", remedy);
    }
    Ok(Line { template, guard, tags, at: text.at })
}

/// The `#tags` that a text starts with, and whatever follows them other than a comment.
pub(super) fn take_tags(text: Text<'_>) -> (Vec<Text<'_>>, Text<'_>) {
    let (mut tags, mut rest) = (Vec::new(), text.trim());
    while let Some(tagged) = rest.after("#") {
        let word = tagged.split_word().0.value;
        let ends = ["//", "#", "<<"].into_iter().filter_map(|it| word.find(it));
        let (tag, after) = tagged.split_at(ends.min().unwrap_or(word.len()));
        tags.push(tag);
        rest = after.trim();
    }
    (tags, if rest.value.starts_with("//") { rest.split_at(0).0 } else { rest })
}

/// The name that a command starts with, and the rest of it. `if(x)` needs no space.
pub(super) fn keyword(command: Text<'_>) -> (&str, Text<'_>) {
    let end = command.value.find(|it: char| it.is_whitespace() || "($!".contains(it));
    let (word, rest) = command.split_at(end.unwrap_or(command.value.len()));
    (word.value, rest.trim())
}

/// `if ...`, `once` or `once if ...`.
pub(super) fn parse_guard(text: Text<'_>) -> Parsed<Guard<'_>> {
    let (is_once, rest) = match keyword(text) {
        ("once", rest) => (true, rest),
        _ => (false, text),
    };
    match keyword(rest) {
        ("if", condition) => Ok(Guard { condition: Some(expression::parse(condition)?), is_once }),
        _ if is_once && rest.value.is_empty() => Ok(Guard { condition: None, is_once }),
        _ => {
            let cause = "only `if ...`, `once` or `once if ...` can go here";
            fault(text.at, cause, "put any other command on a line of its own")
        }
    }
}

/// The text of one of the game's commands, which has no markup.
pub(super) fn command(mut text: Text<'_>) -> Parsed<Template<'_>> {
    let mut template = Template::default();
    while let Some(start) = text.value.find('{') {
        let (literal, rest) = text.split_at(start);
        template.text.push_str(literal.value);
        text = template.take_expression(rest)?;
    }
    template.text.push_str(text.value);
    Ok(template)
}

/// Words to show, up to the first of `ends`, and the rest of the text from there.
pub(super) fn prose<'a>(
    text: Text<'a>,
    ends: &[&str],
    report: &Report,
) -> Parsed<(Template<'a>, Text<'a>)> {
    let (mut template, mut rest) = (Template::default(), text);
    let mut open_markers: Vec<Text<'_>> = Vec::new();
    while let Some(letter) = rest.value.chars().next()
        && !ends.iter().any(|it| rest.value.starts_with(it))
    {
        let is_literal = open_markers.last().is_some_and(|it| it.value == "nomarkup")
            && !rest.value.starts_with("[/nomarkup]");
        rest = match letter {
            '\\' => template.take_escape(rest)?,
            '{' => template.take_expression(rest)?,
            '[' if !is_literal => template.take_marker(rest, &mut open_markers)?,
            _ => {
                if letter == ':' {
                    template.colon.get_or_insert(template.text.len());
                }
                if !(template.text.is_empty() && letter.is_whitespace()) {
                    template.text.push(letter);
                }
                rest.split_at(letter.len_utf8()).1
            }
        };
    }
    for Text { value, at } in open_markers {
        let cause = format!("`[{value}]` is markup that is never closed, and is not shown");
        report.warning("markup", at, cause, format!("add [/{value}], or write \\[ to show it"));
    }
    template.text.truncate(template.text.trim_end().len());
    Ok((template, rest))
}

// Each of these takes something from the start of `text`, and returns the rest.
impl<'a> Template<'a> {
    fn take_escape(&mut self, text: Text<'a>) -> Parsed<Text<'a>> {
        let Some(letter) = text.value.chars().nth(1).filter(char::is_ascii_punctuation) else {
            let cause = "a backslash must be followed by the sign that it escapes";
            return fault(text.split_at(1).0.at, cause, "write \\\\ to show a backslash");
        };
        self.text.push(letter);
        Ok(text.split_at(2).1)
    }

    fn take_expression(&mut self, text: Text<'a>) -> Parsed<Text<'a>> {
        let (inside, rest) = enclosed(text, ["{", "}"])?;
        if self.values.len() == MOST_VALUES {
            let cause = format!("there are more than {MOST_VALUES} {{expressions}} here");
            return fault(inside.at, cause, "split it in two");
        }
        self.values.push(expression::parse(inside)?);
        self.text.push(char::from(self.values.len() as u8));
        Ok(rest)
    }

    fn take_marker(&mut self, text: Text<'a>, open: &mut Vec<Text<'a>>) -> Parsed<Text<'a>> {
        let (inside, rest) = enclosed(text, ["[", "]"])?;
        let tag = inside.after("/").unwrap_or(inside);
        let end = tag.value.find(|it| !expression::is_name_letter(it));
        let name = tag.split_at(end.unwrap_or(tag.value.len())).0;
        match name.value {
            _ if inside.value.starts_with('[') => {
                let remedy = "use `-> option` and <<jump Node>>";
                return unsupported(inside.at, "the [[links]] of Yarn 1 are", remedy);
            }
            "select" | "plural" | "ordinal" => {
                let feature = format!("`[{}]` is", name.value);
                return unsupported(name.at, &feature, "write a line for each case, with <<if>>");
            }
            "" if inside.value == "/" => open.clear(),
            "" => return fault(inside.at, "this is not markup", "write \\[ to show a bracket"),
            _ if inside.value.starts_with('/') => open.retain(|it| it.value != name.value),
            _ if !inside.value.ends_with('/') => open.push(name),
            // One that closes itself stands for a word, so one of the spaces round it goes too.
            _ if self.text.ends_with(' ') && rest.value.starts_with(' ') => _ = self.text.pop(),
            _ => {}
        }
        Ok(rest)
    }
}
