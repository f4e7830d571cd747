//! What the interface kit reads from elements' custom data: `<on>`, `portrait` and the rest.
//!
//! In a pack with no scripts these mean nothing, and stay the game's own data.

use std::collections::BTreeSet;

use crate::art::Rgb;
use crate::colour::Histogram;
use crate::diagnostic::{Location, Report};
use crate::model::{Custom, Library, Scene, Story};
use crate::suggest;
use crate::xml::{Fields, Node, value};

/// The words of `Adventure`'s own menus.
const PHRASES: [&str; 6] =
    ["Continue", "Save", "Load", "Could not save", "Could not load", "Use on…"];
const EVENTS: [(&str, ()); 2] = [("enter", ()), ("unreachable", ())];
/// The most colours of icons and portraits that every palette keeps.
const OVERLAY_COLOURS: usize = 48;

/// Checks the names that the kit will look up, and adds what it will show to the story's phrases.
/// Call it once the scripts are compiled, and before they are translated.
pub(crate) fn check(scenes: &mut [Scene], library: &mut Library, report: &Report) {
    if library.story.nodes.is_empty() || report.has_errors() {
        return;
    }
    let Library { story, definitions, .. } = library;
    let items: Vec<_> = story.items.iter().map(|it| it.custom.clone()).collect();
    let in_scenes = scenes.iter().flat_map(|scene| {
        let areas = scene.layout.areas.iter().filter(|it| !it.is_part).map(|it| &it.custom);
        areas.chain(scene.actors.iter().map(|it| &it.custom)).chain([&scene.custom])
    });
    let all = in_scenes.chain(definitions.iter().map(|it| &it.custom)).chain(&items);
    let mut seen = std::collections::HashSet::new();
    for handler in all.flat_map(|it| &it.children).filter(|it| it.is("on") && seen.insert(it.at)) {
        check_handler(handler, story, report);
    }

    let names: Vec<_> = definitions.iter().map(|it| it.name.clone()).collect();
    let mut overlay =
        Overlay { story, definitions: &names, report, art: BTreeSet::new(), colours: Vec::new() };
    let actors = scenes.iter_mut().flat_map(|it| &mut it.actors).map(|it| (&mut it.custom, it.at));
    for (custom, at) in actors.chain(definitions.iter_mut().map(|it| (&mut it.custom, it.at))) {
        overlay.read_actor(custom, at);
    }
    for light in scenes.iter_mut().flat_map(|it| &mut it.lights) {
        let is_carried = |it: &&mut (String, String)| it.0.eq_ignore_ascii_case("carried");
        let Some((_, text)) = light.custom.attributes.iter_mut().find(is_carried) else { continue };
        match value::switch(text.trim()) {
            Ok(true) if light.id.is_none() => {
                report.error(light.at, "a carried light has no id", "add id=\"...\"")
            }
            Ok(is_carried) => *text = is_carried.to_string(),
            Err((cause, remedy)) => {
                report.error(light.at, format!("carried=\"{text}\" {cause}"), remedy)
            }
        }
    }
    let colours = overlay.finish();
    let colours = overlay_colours(colours, library);
    scenes.iter_mut().for_each(|scene| scene.colours.overlay.clone_from(&colours));
}

fn check_handler(node: &Node, story: &mut Story, report: &Report) {
    let fields = Fields::new(node, report);
    let (verb, item, event) = (fields.text("verb"), fields.text("item"), fields.text("event"));
    if [verb, item, event].iter().flatten().count() != 1 {
        fields.error("<on> needs one of `verb`, `item` and `event`", "write one <on> for each");
    }
    fields.keyword("event", &EVENTS);
    if let Some(verb) = verb.filter(|it| it.value != "any") {
        story.add_phrase(verb.value, verb.at);
    }
    if let Some(item) = item.filter(|it| it.value != "any") {
        story.check_item(item.value, item.at, report);
    }
    if let Some(name) = fields.required("node") {
        story.check_node(name.value, name.at, report);
    }
    fields.warn_of_others();
    PHRASES.iter().for_each(|it| story.add_phrase(it, node.at));
}

/// Gathers what is drawn over the scene.
struct Overlay<'a> {
    story: &'a mut Story,
    definitions: &'a [String],
    report: &'a Report,
    /// The names of the definitions that are icons or portraits.
    art: BTreeSet<String>,
    colours: Vec<Rgb>,
}

impl Overlay<'_> {
    /// Also writes each value in the one form that the engine reads.
    fn read_actor(&mut self, custom: &mut Custom, at: Location) {
        for (name, text) in &mut custom.attributes {
            let trimmed = text.trim().to_owned();
            let tidied = match name.to_ascii_lowercase().as_str() {
                "name" => Ok(trimmed).inspect(|it| self.story.add_phrase(it, at)),
                "portrait" => Ok(trimmed).inspect(|it| self.add_portrait(it, at)),
                "carried" => value::switch(&trimmed).map(|it| it.to_string()),
                "stand" => value::pair(&trimmed).map(|[x, y]| format!("{x},{y}")),
                "textcolor" => value::colour(&trimmed).map(|colour @ [red, green, blue]| {
                    self.colours.push(colour);
                    format!("#{red:02x}{green:02x}{blue:02x}")
                }),
                _ => continue,
            };
            match tidied {
                Ok(tidied) => *text = tidied,
                Err((cause, remedy)) => {
                    self.report.error(at, format!("{name}=\"{text}\" {cause}"), remedy)
                }
            }
        }
    }

    fn add_portrait(&mut self, name: &str, at: Location) {
        if !self.definitions.iter().any(|it| it == name) {
            let known = self.definitions.iter().map(String::as_str);
            let remedy = suggest::remedy(name, known, "add an <objectDefinition> to draw it with");
            self.report.error(at, format!("there is no definition called `{name}`"), remedy);
        }
        self.art.insert(name.to_owned());
    }

    fn finish(mut self) -> (BTreeSet<String>, Vec<Rgb>) {
        let tags =
            self.story.lines.iter().flat_map(|line| line.tags.split(' ').map(|tag| (tag, line.at)));
        let tagged =
            tags.filter_map(|(tag, at)| Some((tag.strip_prefix("portrait:")?.to_owned(), at)));
        for (name, at) in tagged.collect::<Vec<_>>() {
            self.add_portrait(&name, at);
        }
        self.art.extend(self.story.items.iter().filter_map(|it| it.icon.clone()));
        (self.art, self.colours)
    }
}

/// The colours of speech, and the commonest of icons and portraits. These are drawn unlit, and a
/// dark scene's palette would otherwise have nothing bright enough.
fn overlay_colours((art, speech): (BTreeSet<String>, Vec<Rgb>), library: &Library) -> Vec<Rgb> {
    let mut histogram = Histogram::default();
    let definitions = library.definitions.iter().filter(|it| art.contains(&it.name));
    definitions
        .flat_map(|it| it.sprites())
        .for_each(|it| histogram.add(&library.sprites[it.0].image));
    let reduced = crate::colour::ArtColours::at_most(&histogram, OVERLAY_COLOURS, &BTreeSet::new());
    let speech: BTreeSet<_> = speech.into_iter().collect();
    let art = reduced.colours().iter().copied().filter(|_| histogram.len() > 0);
    speech.into_iter().take(OVERLAY_COLOURS).chain(art).collect()
}
