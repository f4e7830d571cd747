//! `<dialogue>`, `<translation>`, `<item>` and `<phrase>`. They belong to the whole pack, whichever
//! scene's head lists them.

use std::collections::HashSet;
use std::path::PathBuf;

use isolume_core::format::name_hash;

use super::{Files, custom};
use crate::diagnostic::{Location, Report};
use crate::model::{Language, Library, Scene, Story, StoryItem};
use crate::xml::{Fields, Text};
use crate::{limits, suggest};

pub(super) const ELEMENTS: [&str; 4] = ["dialogue", "translation", "item", "phrase"];
/// The language of scripts that do not say.
const DEFAULT_LANGUAGE: [&str; 2] = ["en", "English"];

/// A path, and where it is written.
pub(crate) type StoryFile = (PathBuf, Location);

#[derive(Default)]
pub(crate) struct StoryFiles {
    pub scripts: Vec<StoryFile>,
    /// One for each language after the first.
    pub translations: Vec<StoryFile>,
}

/// Fills in a story's items, phrases and languages.
pub(crate) fn story(
    story: &mut Story,
    scenes: &[Scene],
    library: &Library,
    files: &Files,
    report: &Report,
) -> StoryFiles {
    let (mut listed, mut seen) = (StoryFiles::default(), HashSet::new());
    let elements = std::mem::take(&mut story.elements);
    story.languages = vec![Language::default()];
    for node in elements.iter().filter(|it| seen.insert(it.at)) {
        let fields = Fields::new(node, report);
        let file = || fields.required("src").map(|src| (files.resolve(src), src.at));
        if node.is("item") {
            item(story, &fields, library);
            continue;
        } else if node.is("phrase") {
            story.add_phrase(&node.text, node.at);
        } else if node.is("dialogue") {
            listed
                .scripts
                .extend(fields.required("src").map(|src| (script_path(src, files), src.at)));
            own_language(&mut story.languages[0], &fields);
        } else if let (Some(file), Some(code)) = (file(), fields.required("language")) {
            let name = fields.string("name").unwrap_or(code.value.to_owned());
            let is_repeat = |(it, old): (&Language, &StoryFile)| {
                it.code == code.value && old.0.canonicalize().ok() == file.0.canonicalize().ok()
            };
            if !story.languages.iter().skip(1).zip(&listed.translations).any(is_repeat) {
                story.languages.push(Language {
                    code: code.value.into(),
                    name,
                    ..Language::default()
                });
                listed.translations.push(file);
            }
        }
        fields.warn_of_others();
    }
    finish_languages(&mut story.languages, &listed.translations, report);
    for area in scenes.iter().flat_map(|it| &it.layout.areas) {
        story.add_phrase(area.name.as_deref().unwrap_or_default(), area.at);
    }
    listed
}

/// The extension may be left out, as it is for art and sounds.
fn script_path(src: Text<'_>, files: &Files) -> PathBuf {
    let (path, value) = (files.resolve(src), format!("{}.yarn", src.value));
    let completed = files.resolve(Text { value: &value, ..src });
    if !path.is_file() && completed.is_file() { completed } else { path }
}

fn own_language(language: &mut Language, fields: &Fields<'_>) {
    if let Some(code) = fields.text("language") {
        if !language.code.is_empty() && language.code != code.value {
            let cause = format!("another script is in `{}`", language.code);
            fields.report.error(code.at, cause, "write them all in one, and add a <translation>");
        }
        language.code = code.value.to_owned();
    }
    if let Some(name) = fields.string("name") {
        language.name = name;
    }
}

fn finish_languages(languages: &mut [Language], files: &[StoryFile], report: &Report) {
    let own = &mut languages[0];
    if own.code.is_empty() {
        own.code = DEFAULT_LANGUAGE[0].into();
    }
    if own.name.is_empty() {
        own.name =
            if own.code == DEFAULT_LANGUAGE[0] { DEFAULT_LANGUAGE[1] } else { &own.code }.into();
    }
    let mut codes = HashSet::from([name_hash(&own.code)]);
    for (language, (_, at)) in languages.iter().skip(1).zip(files) {
        if !codes.insert(name_hash(&language.code)) {
            let remedy =
                "give each language one file, and name the scripts' own in <dialogue language>";
            report.error(
                *at,
                format!("the pack already has the language `{}`", language.code),
                remedy,
            );
        }
    }
}

fn item(story: &mut Story, fields: &Fields<'_>, library: &Library) {
    let Some(id) = fields.required("id") else { return };
    let name = fields.string("name").unwrap_or(id.value.to_owned());
    let icon = fields.text("icon");
    let known = || library.definitions.iter().map(|it| it.name.as_str());
    if let Some(icon) = icon.filter(|icon| !known().any(|it| it == icon.value)) {
        let remedy =
            suggest::remedy(icon.value, known(), "add an <objectDefinition> to draw it with");
        fields.report.error(
            icon.at,
            format!("there is no definition called `{}`", icon.value),
            remedy,
        );
    }
    let item = StoryItem {
        id: id.value.to_owned(),
        name,
        icon: icon.map(|it| it.value.to_owned()),
        count: fields.whole("count", 0..=i16::MAX as u32).unwrap_or(0),
        variable: 0,
        custom: custom::read(fields),
        at: id.at,
    };
    let content =
        |it: &StoryItem| (it.name.clone(), it.icon.clone(), it.count, it.custom.describe());
    match story.items.iter().find(|it| name_hash(&it.id) == name_hash(&item.id)) {
        Some(old) if old.id == item.id && content(old) == content(&item) => {}
        Some(old) => fields.error(format!("there is already an item `{}`", old.id), "rename one"),
        None if story.items.len() == limits::ITEMS => {
            fields.error(format!("there are more than {} items", limits::ITEMS), "use fewer");
        }
        None => {
            story.add_phrase(&item.name, id.at);
            story.items.push(item);
        }
    }
}
