//! A pack's scripts, items, phrases and translations, once compiled.

use std::collections::{BTreeMap, BTreeSet};

use isolume_core::format::{ResumePoint, ScriptVariable};

use super::Custom;
use crate::diagnostic::{Location, Report};
use crate::suggest;

#[derive(Debug, Default)]
pub(crate) struct Story {
    pub code: Vec<u8>,
    /// By rising address.
    pub nodes: Vec<StoryNode>,
    pub lines: Vec<StoryLine>,
    pub variables: Vec<ScriptVariable>,
    /// The 32-bit words that the variables take.
    pub words: u32,
    /// By hash.
    pub strings: BTreeMap<u32, String>,
    pub items: Vec<StoryItem>,
    /// Text that is translated and is not a line, with where it was first met.
    pub phrases: BTreeMap<String, Location>,
    /// The first is the one that the scripts are written in, and has no translations. There
    /// are none if the pack has no scripts, items or phrases.
    pub languages: Vec<Language>,
    pub resume_points: Vec<ResumePoint>,
    pub has_walks: bool,
    /// Whether a built-in command or function acts on scenes.
    pub has_cutscenes: bool,
    /// The scripts, items, phrases and translations that the scenes' heads list.
    pub elements: Vec<std::rc::Rc<crate::xml::Node>>,
}

#[derive(Debug)]
pub(crate) struct StoryNode {
    pub name: String,
    pub address: u32,
    /// The variable that holds its visits.
    pub visits: u32,
}

/// In its texts, the control characters from U+0001 up stand for values.
#[derive(Debug)]
pub(crate) struct StoryLine {
    /// What translations know it by.
    pub id: String,
    /// An index into the nodes.
    pub node: usize,
    /// Empty if it has none.
    pub speaker: String,
    /// The colon and any space after the speaker.
    pub separator: String,
    pub words: String,
    pub actor: Option<String>,
    /// Separated by spaces.
    pub tags: String,
    pub values: usize,
    pub at: Location,
}

#[derive(Debug)]
pub(crate) struct StoryItem {
    pub id: String,
    pub name: String,
    pub icon: Option<String>,
    /// How many are carried at the start.
    pub count: u32,
    pub variable: u32,
    pub custom: Custom,
    pub at: Location,
}

#[derive(Debug, Default)]
pub(crate) struct Language {
    pub code: String,
    pub name: String,
    /// The words of each line that is translated, by its index.
    pub lines: BTreeMap<usize, String>,
    pub phrases: BTreeMap<String, String>,
}

impl Story {
    /// Makes a text known to `World::translate`, and exports it with the lines.
    pub fn add_phrase(&mut self, text: &str, at: Location) {
        if !text.is_empty() && !self.phrases.contains_key(text) {
            self.phrases.insert(text.to_owned(), at);
        }
    }

    /// Whether a node exists. If not, that is reported.
    pub fn check_node(&self, name: &str, at: Location, report: &Report) -> bool {
        let known = self.nodes.iter().map(|it| it.name.as_str());
        check("node", name, at, known, "add a node with that `title:`", report)
    }

    /// Whether an item exists. If not, that is reported.
    pub fn check_item(&self, name: &str, at: Location, report: &Report) -> bool {
        let known = self.items.iter().map(|it| it.id.as_str());
        check("item", name, at, known, "add an <item> with that id to <head>", report)
    }
}

fn check<'a>(
    kind: &str,
    name: &str,
    at: Location,
    known: impl Iterator<Item = &'a str> + Clone,
    otherwise: &str,
    report: &Report,
) -> bool {
    let exists = known.clone().any(|it| it == name);
    if !exists {
        let known: BTreeSet<_> = known.filter(|_| !report.is_only_counting(None)).collect();
        let cause = format!("there is no {kind} called `{name}`");
        report.error(at, cause, suggest::remedy(name, known, otherwise));
    }
    exists
}
