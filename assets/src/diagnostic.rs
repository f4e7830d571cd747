//! Errors and warnings: gathered by position while compiling, then given their file and line.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::fmt;
use std::path::{Path, PathBuf};

/// How many errors are listed before the rest are only counted.
const ERRORS_SHOWN: usize = 20;
/// How many warnings of one topic are listed before the rest are only counted.
const WARNINGS_SHOWN: usize = 5;
/// The most characters kept at each end of a message, which may hold an author's text.
const MESSAGE_END: usize = 250;
/// The longest stretch of a source line that is quoted, in characters.
const QUOTE_WIDTH: usize = 160;

/// A stretch of a source file, in bytes of its decoded text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Location {
    pub file: u32,
    pub offset: u32,
    pub length: u32,
}

/// Whether a [`Diagnostic`] stops the pack from being made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// The pack is made, but may not be what the author meant.
    Warning,
    /// No pack is made.
    Error,
}

/// One problem with the input: where it is, its cause and its remedy.
///
/// `Display` gives all of that on several lines, with the source line quoted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    severity: Severity,
    message: String,
    help: String,
    file: PathBuf,
    place: Option<Place>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Place {
    line: usize,
    column: usize,
    quote: String,
    /// The characters of `quote` to underline.
    marked: std::ops::Range<usize>,
}

impl Diagnostic {
    /// Whether this is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// The cause, on one line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The remedy, on one line.
    pub fn help(&self) -> &str {
        &self.help
    }

    /// The file at fault, or the one that names it.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// The line, counted from 1, unless the problem is with the file as a whole.
    pub fn line(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.line)
    }

    /// The column in characters, counted from 1, unless the problem is with the file as a whole.
    pub fn column(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.column)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = if self.severity == Severity::Error { "error" } else { "warning" };
        write!(f, "{label}: {}\n  --> {}", self.message, self.file.display())?;
        if let Some(Place { line, column, quote, marked }) = &self.place {
            let margin = " ".repeat(line.to_string().len());
            let (indent, carets) = (" ".repeat(marked.start), "^".repeat(marked.len().max(1)));
            write!(f, ":{line}:{column}\n {line} | {quote}\n {margin} | {indent}{carets}")?;
        }
        write!(f, "\n  help: {}", self.help)
    }
}

/// The text of a file that a [`Location`] can point into.
#[derive(Debug)]
pub(crate) struct Source {
    pub path: PathBuf,
    pub text: String,
}

impl Source {
    fn place(&self, at: Location) -> Option<Place> {
        let (before, after) = self.text.split_at_checked(at.offset as usize)?;
        if self.text.is_empty() {
            return None;
        }
        let head = before.rsplit(['\n', '\r']).next().unwrap_or_default();
        let tail = after.split(['\n', '\r']).next().unwrap_or_default();
        let column = head.chars().count() + 1;
        let head = head.trim_start();
        let lead = head.chars().count();
        let kept = lead.min(QUOTE_WIDTH * 3 / 4);
        let quote: String =
            head.chars().skip(lead - kept).chain(tail.chars()).take(QUOTE_WIDTH).collect();
        let width = tail.char_indices().take_while(|(i, _)| *i < at.length as usize).count();
        let line = crate::text::line_at(&self.text, before.len());
        let marked = kept..(kept + width).min(QUOTE_WIDTH);
        Some(Place { line, column, quote: printable(&quote), marked })
    }
}

fn abridged(text: &str) -> String {
    let mut starts = text.char_indices().map(|(at, _)| at);
    match (starts.nth(MESSAGE_END), starts.nth_back(MESSAGE_END)) {
        (Some(head), Some(tail)) => format!("{}...{}", &text[..head], &text[tail..]),
        _ => text.to_owned(),
    }
}

/// Keeps a file's control characters away from terminals and from Cargo's line protocol.
fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { ' ' } else { c }).collect()
}

#[derive(Debug)]
struct Entry {
    /// A warning's topic; none for an error.
    topic: Option<&'static str>,
    at: Location,
    message: String,
    help: String,
}

/// Where every stage of the compiler reports problems. A stage carries on after an error if it can,
/// so that the author sees several at once. Repeats are dropped and long runs of one kind are cut short.
#[derive(Debug, Default)]
pub(crate) struct Report(RefCell<Log>);

#[derive(Debug, Default)]
struct Log {
    entries: Vec<Entry>,
    /// The topic, place and message of each entry. A repeat with another remedy adds nothing.
    seen: HashSet<(Option<&'static str>, Location, String)>,
    counts: HashMap<Option<&'static str>, usize>,
}

impl Report {
    /// Records an error, with its cause and its remedy.
    pub fn error(&self, at: Location, message: impl Into<String>, help: impl Into<String>) {
        self.add(Entry { topic: None, at, message: message.into(), help: help.into() });
    }

    /// Records a warning. Only the first few of each `topic` are shown.
    pub fn warning(
        &self,
        topic: &'static str,
        at: Location,
        message: impl Into<String>,
        help: impl Into<String>,
    ) {
        self.add(Entry { topic: Some(topic), at, message: message.into(), help: help.into() });
    }

    pub fn has_errors(&self) -> bool {
        self.error_count() > 0
    }

    /// How many errors there have been. A check that would only follow from one of them can be skipped.
    pub fn error_count(&self) -> usize {
        self.0.borrow().counts.get(&None).copied().unwrap_or(0)
    }

    /// Whether further errors, or warnings of a topic, will only be counted: costly advice can be skipped.
    pub fn is_only_counting(&self, topic: Option<&'static str>) -> bool {
        self.0.borrow().counts.get(&topic).is_some_and(|count| *count >= shown(topic))
    }

    /// Takes over what `other` recorded, with its errors as warnings that begin with `prefix`.
    pub fn absorb_as_warnings(&self, other: Report, topic: &'static str, prefix: &str) {
        for mut entry in other.0.into_inner().entries {
            if entry.topic.is_none() {
                entry.topic = Some(topic);
                entry.message.insert_str(0, prefix);
            }
            self.add(entry);
        }
    }

    fn add(&self, entry: Entry) {
        let mut log = self.0.borrow_mut();
        let key = (entry.topic, entry.at, entry.message.clone());
        if log.seen.contains(&key) {
            return;
        }
        let count = log.counts.entry(entry.topic).or_default();
        *count += 1;
        if *count <= shown(entry.topic) {
            log.seen.insert(key);
            log.entries.push(entry);
        }
    }

    /// Everything recorded: warnings then errors, each in the order of the files.
    pub fn finish(self, sources: &[Source]) -> Vec<Diagnostic> {
        let Log { mut entries, counts, .. } = self.0.into_inner();
        entries.sort_by_key(|entry| (entry.topic.is_none(), entry.at.file, entry.at.offset));
        let mut listed = HashMap::new();
        let describe = |Entry { topic, at, mut message, help }| {
            let listed = listed.entry(topic).or_insert(0);
            *listed += 1;
            let hidden = counts[&topic].saturating_sub(shown(topic));
            if *listed == shown(topic) && hidden > 0 {
                let kind = if topic.is_some() { "like this" } else { "errors" };
                message += &format!(" (and {hidden} more {kind})");
            }
            let source = sources.get(at.file as usize);
            Diagnostic {
                severity: if topic.is_some() { Severity::Warning } else { Severity::Error },
                message: printable(&abridged(&message)),
                help: printable(&abridged(&help)),
                file: source.map(|source| source.path.clone()).unwrap_or_default(),
                place: source.and_then(|source| source.place(at)),
            }
        };
        entries.into_iter().map(describe).collect()
    }
}

fn shown(topic: Option<&str>) -> usize {
    if topic.is_some() { WARNINGS_SHOWN } else { ERRORS_SHOWN }
}
