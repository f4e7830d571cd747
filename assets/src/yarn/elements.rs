//! Checking the names that scripts use against the nodes, the items and the scenes.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::PathBuf;

use isolume_core::format::{name_hash, op, value_kind};

use super::generate::Generator;
use super::syntax::{Expression, Parsed};
use crate::diagnostic::{Location, Report, Source};
use crate::model::{Definition, Library, Scene, StoryItem};
use crate::xml::Text;
use crate::{limits, paths, suggest, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Actor,
    Area,
    Region,
    Light,
    Camera,
    Hole,
    Scene,
    Sound,
    Tune,
}

impl Kind {
    pub const PLACES: &[Self] = &[Self::Actor, Self::Area, Self::Region, Self::Light, Self::Camera];
    pub const OPENABLE: &[Self] = &[Self::Hole, Self::Area];

    fn noun(self) -> &'static str {
        match self {
            Self::Actor => "actor",
            Self::Area => "area",
            Self::Region => "event",
            Self::Light => "light",
            Self::Camera => "camera",
            Self::Hole => "hole",
            Self::Scene => "scene",
            Self::Sound => "sound",
            Self::Tune => "music",
        }
    }
}

/// What the scenes have that a script can name.
pub(super) struct Elements<'a> {
    scenes: &'a [Scene],
    library: &'a Library,
    /// The indices of the scenes that have each name.
    names: BTreeMap<(Kind, &'a str), Vec<usize>>,
    /// Actors' ids, by their lower case.
    speakers: BTreeMap<String, &'a str>,
    unknown_speakers: RefCell<HashSet<String>>,
    sources: &'a [Source],
    /// The scene files beside the pack's own that are not in it, with their text.
    neighbours: OnceCell<Vec<(PathBuf, String)>>,
}

impl<'a> Elements<'a> {
    pub fn new(scenes: &'a [Scene], library: &'a Library, sources: &'a [Source]) -> Self {
        let mut names: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (index, scene) in scenes.iter().enumerate() {
            let planes = &scene.geometry.planes;
            let ids = (scene.actors.iter().map(|it| (Kind::Actor, &it.id)))
                .chain(scene.layout.areas.iter().map(|it| (Kind::Area, &it.id)))
                .chain(scene.lights.iter().map(|it| (Kind::Light, &it.id)))
                .chain(scene.cameras.iter().map(|it| (Kind::Camera, &it.id)))
                .chain(planes.iter().map(|it| (Kind::Hole, &it.id)))
                .chain(planes.iter().flat_map(|it| &it.holes).map(|it| (Kind::Hole, &it.id)));
            let all = (ids.filter_map(|(kind, id)| Some((kind, id.as_deref()?))))
                .chain(scene.events.iter().map(|it| (Kind::Region, it.name.as_str())))
                .chain([(Kind::Scene, scene.name.as_str())]);
            all.for_each(|it| names.entry(it).or_default().push(index));
        }
        let sounds = library.audio.sounds.iter().map(|it| (Kind::Sound, it.name.as_str()));
        let tunes = library.audio.tunes.iter().map(|it| (Kind::Tune, it.name.as_str()));
        names.extend(sounds.chain(tunes).map(|it| (it, Vec::new())));
        let actors = names.keys().filter(|it| it.0 == Kind::Actor);
        let speakers = actors.map(|it| (it.1.to_lowercase(), it.1)).collect();
        let (unknown_speakers, neighbours) = Default::default();
        Self { scenes, library, names, speakers, unknown_speakers, sources, neighbours }
    }

    /// Reports a name unless it is of one of `kinds`, in the scene called `within` if that is given.
    pub fn check(&self, name: Text<'_>, kinds: &[Kind], within: Option<&str>, report: &Report) {
        let scene = within.and_then(|name| self.scenes.iter().position(|it| it.name == name));
        let is_there = |scenes: &Vec<usize>| scene.is_none_or(|it| scenes.contains(&it));
        if kinds.iter().any(|&kind| self.names.get(&(kind, name.value)).is_some_and(is_there)) {
            return;
        }
        let nouns: Vec<_> = kinds.iter().map(|it| it.noun()).collect();
        let noun = if kinds == Kind::PLACES { "place".into() } else { nouns.join(" or ") };
        let place = within.filter(|_| scene.is_some()).map(|it| format!(" in `{it}`"));
        let cause =
            format!("there is no {noun} called `{}`{}", name.value, place.unwrap_or_default());
        if let Some(file) = self.neighbour_with(name.value, kinds).filter(|_| scene.is_none()) {
            let remedy = format!("{} has it: compile that too, to run this", file.display());
            return report.warning("other scene", name.at, cause + " in this pack", remedy);
        }
        let known =
            self.names.iter().filter(|(it, scenes)| kinds.contains(&it.0) && is_there(scenes));
        let known = known.map(|(it, _)| it.1).take_while(|_| !report.is_only_counting(None));
        let otherwise = match kinds {
            [Kind::Scene] => "a scene's name is its file's, less the extension".into(),
            [Kind::Sound | Kind::Tune] => format!("add a <{noun}> with that name to <head>"),
            _ => format!("use the id of one: {}", nouns.join(", ")),
        };
        report.error(name.at, cause, suggest::remedy(name.value, known, &otherwise));
    }

    /// One scene of a game can be viewed by itself, though its script names things in the others.
    fn neighbour_with(&self, name: &str, kinds: &[Kind]) -> Option<&PathBuf> {
        let spellings =
            [format!("id=\"{name}\""), format!("id='{name}'"), format!("name=\"{name}\"")];
        let has_names =
            kinds.iter().any(|it| matches!(it, Kind::Region | Kind::Sound | Kind::Tune));
        let spellings = &spellings[..if has_names { 3 } else { 2 }];
        let has_it = |(path, text): &&(PathBuf, String)| match kinds {
            [Kind::Scene] => crate::read::scene_name(path) == name,
            _ => spellings.iter().any(|it| text.contains(it)),
        };
        self.neighbours.get_or_init(|| self.read_neighbours()).iter().find(has_it).map(|it| &it.0)
    }

    fn read_neighbours(&self) -> Vec<(PathBuf, String)> {
        let files = self.scenes.iter().map(|it| &self.sources[it.at.file as usize].path);
        let folders: BTreeSet<_> =
            files.filter(|it| it.exists()).filter_map(|it| it.parent()).collect();
        let read: HashSet<_> =
            self.sources.iter().filter_map(|it| it.path.canonicalize().ok()).collect();
        let is_other_scene = |path: &PathBuf| {
            path.extension().is_some_and(|it| it.eq_ignore_ascii_case("xml"))
                && path
                    .metadata()
                    .is_ok_and(|it| it.is_file() && it.len() < limits::FILE_BYTES as u64)
                && path.canonicalize().is_ok_and(|it| !read.contains(&it))
        };
        let others = folders.into_iter().flat_map(|it| paths::list(it).unwrap_or_default());
        let with_text = |path| Some((text::decode(&std::fs::read(&path).ok()?).ok()?, path));
        let found = others.filter(is_other_scene).take(limits::SCENES).filter_map(with_text);
        found.map(|(text, path)| (path, text)).collect()
    }

    /// Reports an animation that no actor with this id has.
    pub fn check_animation(&self, actor: &str, name: Text<'_>, report: &Report) {
        let actors = self.scenes.iter().flat_map(|it| &it.actors);
        let definitions: Vec<&Definition> = (actors.filter(|it| it.id.as_deref() == Some(actor)))
            .map(|it| &self.library.definitions[it.definition.0])
            .filter(|it| !it.is_stand_in)
            .collect();
        let animations = definitions.iter().flat_map(|it| &it.directions[0].animations);
        let known: Vec<_> = animations.map(|it| it.name.as_str()).collect();
        if !known.is_empty() && !known.contains(&name.value) {
            let cause = format!("`{actor}` has no animation called `{}`", name.value);
            let all = format!("it has: {}", known.join(", "));
            report.error(name.at, cause, suggest::remedy(name.value, known, &all));
        }
    }

    /// The actor that a speaker's name stands for. A speaker need not be an actor.
    pub fn speaker(&self, name: &str, at: Location, report: &Report) -> Option<&'a str> {
        let found = self.speakers.get(&name.to_lowercase()).copied();
        if found.is_none()
            && self.unknown_speakers.borrow_mut().insert(name.to_owned())
            && !report.is_only_counting(Some("speaker"))
            && let Some(near) = suggest::nearest(name, self.speakers.values().copied())
        {
            let cause = format!("the speaker `{name}` is not an actor");
            report.warning("speaker", at, cause, format!("did you mean `{near}`?"));
        }
        found
    }
}

// Each of these pushes a name, and checks it if it is a constant.
impl<'a> Generator<'a> {
    fn name(&mut self, name: &Expression<'a>) -> Parsed<Option<String>> {
        let constant = name.constant_string();
        match &constant {
            Some(text) => {
                self.emit(op::PUSH_STRING, name_hash(text));
                self.height += 1;
            }
            None => _ = self.expression(name, Some(value_kind::STRING))?,
        }
        Ok(constant)
    }

    /// Gives the node's index, if that is known.
    pub fn node_name(&mut self, name: &Expression<'a>) -> Parsed<Option<usize>> {
        let Some(title) = self.name(name)? else { return Ok(None) };
        let index = self.titles.get(title.as_str()).copied();
        if index.is_none() {
            self.story.check_node(&title, name.at, self.report);
        }
        Ok(index)
    }

    /// With no scenes there is nowhere to list the items, so naming one makes it.
    pub fn item_name(&mut self, name: &Expression<'a>) -> Parsed<()> {
        let Some(id) = self.name(name)? else { return Ok(()) };
        if self.elements.is_some() {
            self.story.check_item(&id, name.at, self.report);
        } else if self.story.items.iter().all(|it| it.id != id) {
            let (icon, count, variable, custom) = Default::default();
            let (at, name) = (name.at, id.clone());
            self.story.items.push(StoryItem { id, name, icon, count, variable, custom, at });
        }
        Ok(())
    }

    pub fn element_name(&mut self, name: &Expression<'a>, kinds: &[Kind]) -> Parsed<()> {
        self.element_name_in(name, kinds, None)
    }

    pub fn element_name_in(
        &mut self,
        name: &Expression<'a>,
        kinds: &[Kind],
        scene: Option<&str>,
    ) -> Parsed<()> {
        if let (Some(value), Some(elements)) = (self.name(name)?, self.elements) {
            elements.check(Text { value: &value, at: name.at }, kinds, scene, self.report);
        }
        Ok(())
    }

    pub fn animation_name(&mut self, actor: &Expression<'_>, name: &Expression<'a>) -> Parsed<()> {
        if let (Some(value), Some(actor), Some(elements)) =
            (self.name(name)?, actor.constant_string(), self.elements)
        {
            elements.check_animation(&actor, Text { value: &value, at: name.at }, self.report);
        }
        Ok(())
    }
}
