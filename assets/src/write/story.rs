//! Scripts, items and translations.

use bytemuck::Pod;
use isolume_core::format::{
    self, Name, Script, ScriptItem, ScriptLine, ScriptNode, Span, Wording, checksum, name_hash,
};

use super::builder::Builder;
use crate::diagnostic::Report;
use crate::limits;
use crate::model::{Language, Scene, Story, StoryLine};

pub(super) fn write(pack: &mut Builder, story: &Story, scenes: &[Scene], report: &Report) {
    if story.languages.is_empty() {
        return;
    }
    let mut phrases: Vec<&str> = story.phrases.keys().map(String::as_str).collect();
    phrases.sort_by_key(|it| name_hash(it));
    for pair in phrases.windows(2).filter(|it| name_hash(it[0]) == name_hash(it[1])) {
        let cause = format!("by rare chance `{}` has the same hash as `{}`", pair[0], pair[1]);
        report.error(story.phrases[pair[0]], cause, "change a letter of either");
    }
    for (_, at) in story.phrases.iter().filter(|it| it.0.len() > limits::LINE_BYTES) {
        report.error(*at, format!("this is over {} bytes long", limits::LINE_BYTES), "shorten it");
    }
    let languages: Vec<_> =
        story.languages.iter().map(|it| language(pack, story, &phrases, it)).collect();
    let nodes = story.nodes.iter();
    let nodes: Vec<_> = nodes
        .map(|it| ScriptNode { name: pack.name(&it.name), address: it.address, visits: it.visits })
        .collect();
    let strings: Vec<Name> = story.strings.values().map(|it| pack.name(it)).collect();
    let items = story.items.iter().map(|item| ScriptItem {
        id: pack.name(&item.id),
        name: pack.text(&item.name),
        icon: item.icon.as_deref().map_or(0, name_hash),
        node: pack.node(&item.custom),
        variable: item.variable,
    });
    let items: Vec<_> = items.collect();
    let has_isometric_scene = scenes.iter().any(|it| it.layout.room.is_none());
    let script = Script {
        code: pack.bytes(&story.code),
        nodes: table(pack, &nodes),
        lines: table(pack, &story.lines.iter().map(line).collect::<Vec<_>>()),
        variables: table(pack, &story.variables),
        strings: table(pack, &strings),
        items: table(pack, &items),
        languages: table(pack, &languages),
        phrases: table(pack, &phrases.iter().map(|it| name_hash(it)).collect::<Vec<_>>()),
        resume_points: table(pack, &story.resume_points),
        words: story.words,
        // The resume points' keys stand for the words of the lines, which the code only numbers.
        checksum: checksum(
            &[bytemuck::cast_slice(&story.resume_points), &story.code[..], &[0; 3]].concat(),
        ),
        has_cutscenes: story.has_cutscenes.into(),
        has_isometric_walks: (story.has_walks && has_isometric_scene).into(),
    };
    pack.push(script);
    pack.record_size("scripts", "");
}

fn table<T: Pod>(pack: &mut Builder, records: &[T]) -> Span {
    pack.bytes(bytemuck::cast_slice(records))
}

fn line(line: &StoryLine) -> ScriptLine {
    let speaker = Some(&line.speaker).filter(|it| !it.is_empty()).or(line.actor.as_ref());
    ScriptLine {
        speaker: speaker.map_or(0, |it| name_hash(&it.to_lowercase())),
        actor: line.actor.as_deref().map_or(0, name_hash),
        tags: name_hash(&line.tags),
        values: line.values as u32,
    }
}

fn language(
    pack: &mut Builder,
    story: &Story,
    phrases: &[&str],
    language: &Language,
) -> format::Language {
    let translated = |text| language.phrases.get(text).map_or(text, String::as_str);
    let lines = story.lines.iter().enumerate().map(|(index, line)| {
        let words = language.lines.get(&index).unwrap_or(&line.words);
        [translated(&line.speaker), &line.separator, words]
    });
    let all = lines.chain(phrases.iter().map(|it| ["", "", translated(it)]));
    let wordings: Vec<_> = all.map(|parts| wording(pack, parts)).collect();
    let record = format::Language {
        code: pack.name(&language.code),
        name: pack.text(&language.name),
        wordings: table(pack, &wordings),
    };
    pack.record_size("lines in", &language.code);
    record
}

/// A wording has a byte for where its words start, so a longer name or run of spaces is cut.
fn wording(pack: &mut Builder, [speaker, separator, words]: [&str; 3]) -> Wording {
    let speaker = &speaker[..speaker.floor_char_boundary(200)];
    let separator = &separator[..separator.floor_char_boundary(55)];
    let Span { start, len } = pack.text(&[speaker, separator, words].concat());
    let words = (speaker.len() + separator.len()) as u8;
    Wording { start, len: len as u16, speaker: speaker.len() as u8, words }
}
