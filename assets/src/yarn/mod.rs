//! The compiler of Yarn scripts, with the items, phrases and translations that go with them.
//!
//! Text moves one way: `parse`, `line` and `expression` make the tree in `syntax`; `generate`,
//! `typing`, `functions` and `commands` check it and make bytecode. `docs/dialogue.md` describes the
//! language.

mod commands;
mod elements;
mod expression;
mod functions;
mod generate;
mod line;
mod parse;
mod syntax;
mod translation;
mod typing;
mod variables;

use std::path::Path;

use crate::diagnostic::Report;
use crate::model::{Library, Scene, Story};
use crate::options::Options;
use crate::read::{self, Files};
use elements::Elements;
use generate::Generator;
use syntax::Program;
use translation::Table;

/// Completes `library.story` from what the scenes' heads list, apart from its translations. It
/// returns the path of each language's table, and where that is named.
pub(crate) fn compile(
    scenes: &[Scene],
    library: &mut Library,
    files: &mut Files,
    options: &Options,
    report: &Report,
) -> Vec<read::StoryFile> {
    let mut story = std::mem::take(&mut library.story);
    if story.elements.is_empty() && options.scripts.is_empty() {
        return Vec::new();
    }
    let listed = read::story(&mut story, scenes, library, files, report);
    let loose = options.scripts.iter().map(|it| (it.clone(), files.whole_file(it)));
    let scripts: Vec<_> = loose.chain(listed.scripts).collect();
    let mut loaded: Vec<_> =
        scripts.iter().filter_map(|(path, at)| files.load_text(path, *at, report)).collect();
    loaded.sort_unstable();
    loaded.dedup();
    let mut program = Program::default();
    for file in loaded {
        parse::file(files.sources[file as usize].whole(file), &mut program, report);
    }
    // What fails to parse would make names that it defines look misspelt.
    if !report.has_errors() {
        let elements = Elements::new(scenes, library, &files.sources);
        let elements = Some(&elements).filter(|_| options.scripts.is_empty());
        Generator::new(&mut story, elements, report).program(&program);
    }
    library.story = story;
    listed.translations
}

/// Reads the tables of the languages after the first.
pub(crate) fn translate(
    story: &mut Story,
    tables: &[read::StoryFile],
    files: &mut Files,
    report: &Report,
) {
    let mut languages = std::mem::take(&mut story.languages);
    for (language, (path, at)) in languages.iter_mut().skip(1).zip(tables) {
        let errors = report.error_count();
        let Some(file) = files.load_text(path, *at, report) else { continue };
        let table = Table::parse(files.sources[file as usize].whole(file), report);
        if report.error_count() == errors {
            table.translate(story, language, report);
        }
    }
    story.languages = languages;
}

/// The table of every line and phrase, with the translations in the file at `old` if there is one.
pub(crate) fn export(
    story: &Story,
    old: Option<&Path>,
    files: &mut Files,
    report: &Report,
) -> String {
    let file = old.and_then(|path| {
        let at = files.whole_file(path);
        files.load_text(path, at, report)
    });
    let table = file.map(|it| Table::parse(files.sources[it as usize].whole(it), report));
    table.unwrap_or_default().updated(story)
}
