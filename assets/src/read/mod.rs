//! From XML to the [`model`](crate::model): includes followed, names resolved, values checked.
//!
//! Each kind of element has a function that asks [`Fields`] for its attributes. To add an attribute,
//! ask for it there: spelling advice and the exclusion from custom data follow from that.

mod audio;
mod colours;
mod custom;
mod definitions;
mod display;
mod elements;
mod entities;
mod files;
mod fonts;
mod frames;
mod head;
mod inherit;
mod materials;
mod mistakes;
mod particles;
mod planes;
mod platforms;
mod room;
mod scene;
mod story;
mod tilemaps;

use std::ops::RangeInclusive;
use std::path::Path;
use std::rc::Rc;

use crate::diagnostic::Report;
use crate::limits;
use crate::model::{Flags, Library, Scene, Shadows};
use crate::options::Options;
use crate::xml::{Fields, Node};
pub(crate) use audio::link_audio;
pub(crate) use entities::entities;
pub(crate) use files::{Files, remedy_for};
pub(crate) use story::{StoryFile, story};

/// A size, or the position of something that must be inside the scene.
const LENGTH: RangeInclusive<f64> = 0.0..=limits::EXTENT as f64;
/// The position of something that may be anywhere.
const COORDINATE: RangeInclusive<f64> = -limits::REACH..=limits::REACH;

const SHADOWS: [(&str, Shadows); 4] = [
    ("none", Shadows::None),
    ("blob", Shadows::Blob),
    ("body", Shadows::Body),
    ("silhouette", Shadows::Silhouette),
];

/// The elements that belong in `<head>`, and those that belong in `<body>`.
const HEAD: [&str; 5] =
    ["definitions", "media", "palette", "materialDefinition", "objectDefinition"];
const BODY: [&str; 11] = [
    "platform",
    "particles",
    "floor",
    "wall",
    "box",
    "stairs",
    "object",
    "character",
    "light",
    "camera",
    "event",
];

/// Reads the scenes of one pack.
pub(crate) struct Reader<'a> {
    pub files: Files,
    pub library: Library,
    options: &'a Options,
    report: &'a Report,
}

impl<'a> Reader<'a> {
    pub fn new(options: &'a Options, report: &'a Report) -> Self {
        Self { files: Files::default(), library: Library::default(), options, report }
    }

    /// Reads the scene at `path`, or `text` as though it were there. Faults are reported.
    pub fn read(&mut self, path: &Path, text: Option<&[u8]>) -> Option<Scene> {
        if tilemaps::is_json_map(path) {
            let [cause, remedy] = tilemaps::JSON_MAP;
            self.report.error(self.files.whole_file(path), cause, remedy);
            return None;
        }
        let loaded = match text {
            Some(text) => Ok(self.files.add(path, text, self.report)),
            None => self.files.load(path, self.report),
        };
        let root = loaded.unwrap_or_else(|error| {
            let remedy = files::remedy_for(path, "give the path of a scene's XML file");
            let cause = format!("cannot read the scene: {error}");
            self.report.error(self.files.whole_file(path), cause, remedy);
            None
        })?;
        // A map by itself may name definitions that only the scene that places it has.
        match root.is("map") {
            true => self.scene(scene_name(path), &tilemaps::scene_of(&root), true),
            false => self.scene(scene_name(path), &root, self.options.placeholders),
        }
    }
}

pub(crate) fn scene_name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Warns of each of `nodes` that has one of the `names` of elements that belong in `home`.
fn warn_of_misplaced<'a>(
    nodes: impl Iterator<Item = &'a Rc<Node>>,
    names: &[&str],
    home: &str,
    report: &Report,
) {
    for node in nodes.filter(|node| names.iter().any(|name| node.is(name))) {
        let cause = format!("<{}> has no effect here", node.name);
        report.warning("misplaced", node.at, cause, format!("put it directly in <{home}>"));
    }
}

/// `base` with the element's own attributes laid over it.
fn read_flags(fields: &Fields<'_>, base: Flags) -> Flags {
    Flags {
        solid: fields.switch("solid").unwrap_or(base.solid),
        receive_lights: fields.switch("receiveLights").unwrap_or(base.receive_lights),
        receive_shadows: fields.switch("receiveShadows").unwrap_or(base.receive_shadows),
        cast_shadows: fields.switch("castShadows").unwrap_or(base.cast_shadows),
    }
}
