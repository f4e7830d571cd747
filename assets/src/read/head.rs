//! A scene's `<head>` and everything that it includes: the names that its body may use.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet, VecDeque};
use std::io::{Error, ErrorKind};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::files::{Files, remedy_for};
use super::{BODY, colours, story, warn_of_misplaced};
use crate::art::{Media, read_palette, report_art};
use crate::diagnostic::Report;
use crate::model::Colours;
use crate::xml::{Fields, Node, Text};
use crate::{limits, suggest};

/// Definitions of one kind, by name. The last one loaded under a name wins.
#[derive(Default)]
pub(super) struct Names {
    nodes: Vec<(String, Rc<Node>)>,
    exact: HashMap<String, usize>,
    folded: HashMap<String, usize>,
}

impl Names {
    /// Returns the definition that this one replaces.
    fn insert(&mut self, name: &str, node: &Rc<Node>) -> Option<Rc<Node>> {
        let index = *self.exact.entry(name.to_owned()).or_insert(self.nodes.len());
        self.folded.insert(name.to_lowercase(), index);
        if let Some((_, old)) = self.nodes.get_mut(index) {
            return Some(std::mem::replace(old, node.clone()));
        }
        self.nodes.push((name.to_owned(), node.clone()));
        None
    }

    /// The name as it was defined, and its definition. Letter case counts only if it has to.
    pub fn get(&self, name: &str) -> Option<(&str, &Rc<Node>)> {
        let index = self.exact.get(name).or_else(|| self.folded.get(&name.to_lowercase()))?;
        self.nodes.get(*index).map(|(name, node)| (name.as_str(), node))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.nodes.iter().map(|(name, _)| name.as_str())
    }
}

#[derive(Default)]
pub(super) struct Head {
    pub materials: Names,
    pub objects: Names,
    pub noises: Names,
    pub fonts: Vec<Rc<Node>>,
    pub sounds: Names,
    pub music: Names,
    /// The files and folders that `<media>` elements name, in their order.
    pub media_paths: Vec<PathBuf>,
    pub media: RefCell<Media>,
    pub colours: Colours,
    /// Scripts, items and the like, which are read once all the scenes have been.
    pub story: Vec<Rc<Node>>,
    /// Whether what is missing gets a stand-in.
    placeholders: bool,
    /// Whether a file failed to load, so that any name may be missing through no fault of its own.
    incomplete: bool,
    media_count: usize,
}

impl Head {
    /// Reads `head` and then, breadth first, the files that it includes.
    pub fn read(
        head: Option<&Rc<Node>>,
        files: &mut Files,
        placeholders: bool,
        report: &Report,
    ) -> Self {
        let mut this = Self { placeholders, ..Self::default() };
        let mut queue: VecDeque<_> = head.cloned().into_iter().collect();
        let (mut seen, mut includes) = (HashSet::new(), 0);
        while let Some(node) = queue.pop_front() {
            let fields = Fields::new(&node, report);
            this.define(&fields);
            colours::read(&mut this.colours, &fields);
            this.add_palette(&fields, files);
            this.fonts.extend(fields.children("font").cloned());
            this.story.extend(story::ELEMENTS.iter().flat_map(|it| fields.children(it)).cloned());
            for media in fields.children("media") {
                this.add_media(&Fields::new(media, report), files);
            }
            let others = node.children.iter().filter(|child| !child.is("light"));
            warn_of_misplaced(others.clone(), &BODY, "body", report);
            warn_of_misplaced(
                others,
                &[
                    "walkbox",
                    "obstacle",
                    "walkbehind",
                    "tint",
                    "hotspot",
                    "exit",
                    "scaling",
                    "layer",
                ],
                "body",
                report,
            );
            for include in fields.children("definitions") {
                includes += 1;
                if includes > limits::INCLUDES {
                    let cause = format!("the scene has more than {} includes", limits::INCLUDES);
                    report.error(include.at, cause, "merge some of the files");
                    this.incomplete = true;
                    return this;
                }
                queue.extend(this.include(include, files, report).filter(|it| seen.insert(it.at)));
            }
        }
        this
    }

    fn define(&mut self, parent: &Fields<'_>) {
        for (element, names) in [
            ("materialDefinition", &mut self.materials),
            ("objectDefinition", &mut self.objects),
            ("noiseDefinition", &mut self.noises),
            ("sound", &mut self.sounds),
            ("music", &mut self.music),
        ] {
            let itself = parent.node.is(element);
            if itself {
                let cause = format!("<{element}> is the root of this file, so it defines nothing");
                parent.error(cause, "wrap it in <definitions>");
            }
            for node in parent.children(element) {
                let fields = Fields::new(node, parent.report);
                let Some(name) = fields.required("name") else { continue };
                if names.insert(name.value, node).is_some_and(|old| old.at.file == node.at.file) {
                    let cause = format!("`{}` is defined twice in this file", name.value);
                    parent.report.warning("repeat", name.at, cause, "the later one is used");
                }
            }
        }
    }

    fn include(&mut self, node: &Rc<Node>, files: &mut Files, report: &Report) -> Option<Rc<Node>> {
        let fields = Fields::new(node, report);
        if !node.children.is_empty() && !fields.has("src") {
            return Some(node.clone());
        }
        let src = fields.required("src")?;
        let path = files.resolve(src);
        // Reading a pipe or a device might never end.
        let is_other = path.exists() && !path.is_file();
        let loaded = if is_other {
            Err(Error::other("it is not a file"))
        } else {
            files.load(&path, report)
        };
        match loaded {
            Ok(Some(root)) => return Some(root),
            Ok(None) => self.incomplete = true,
            Err(error) if error.kind() == ErrorKind::NotFound => self.absent(src, &path, report),
            Err(error) => {
                let cause = format!("cannot read `{}`: {error}", path.display());
                report.error(src.at, cause, "name an XML file that you may read");
                self.incomplete = true;
            }
        }
        None
    }

    fn add_media(&mut self, fields: &Fields<'_>, files: &mut Files) {
        let Some(src) = fields.required("src") else { return };
        self.media_count += 1;
        if self.media_count > limits::INCLUDES {
            let cause = format!("the scene has more than {} <media> elements", limits::INCLUDES);
            return fields.error(cause, "name folders rather than single files");
        }
        let is_library = src.value.to_ascii_lowercase().ends_with(".swf");
        let value = &src.value[..src.value.len() - if is_library { 4 } else { 0 }];
        let path = files.resolve(Text { value, ..src });
        files.inputs.insert(path.clone());
        self.media_paths.push(path.clone());
        if !path.exists() {
            self.absent(src, &path, fields.report);
        } else if !(path.is_file() && crate::audio::is_sound_file(&path))
            && let Err(error) = self.media.get_mut().add(&path)
        {
            report_art(fields.report, src.at, &error);
            self.incomplete = true;
        }
    }

    /// The first palette is kept.
    fn add_palette(&mut self, parent: &Fields<'_>, files: &mut Files) {
        let report = parent.report;
        let palette = parent.child("palette").filter(|_| self.colours.palette.is_none());
        let Some(src) = palette.and_then(|it| Fields::new(it, report).required("src")) else {
            return;
        };
        let path = files.resolve(src);
        if path.exists() {
            self.colours.palette =
                read_palette(&path).map_err(|it| report_art(report, src.at, &it)).ok();
        } else {
            self.absent(src, &path, report);
        }
        files.inputs.insert(path);
    }

    fn absent(&mut self, src: Text<'_>, path: &Path, report: &Report) {
        let cause = format!("`{}` does not exist", path.display());
        let otherwise = "paths start from the folder of the file that they are written in";
        let remedy = remedy_for(path, otherwise);
        if self.placeholders {
            report.warning("missing file", src.at, cause, remedy);
        } else {
            report.error(src.at, cause, format!("{remedy} (or use --placeholders)"));
            self.incomplete = true;
        }
    }

    /// Reports a name that nothing defines. `kind` is "material", "image" or the like.
    pub fn undefined<'a>(
        &self,
        kind: &'static str,
        name: Text<'_>,
        known: impl IntoIterator<Item = &'a str>,
        otherwise: &str,
        report: &Report,
    ) {
        let cause = format!("there is no {kind} called `{}`", name.value);
        let remedy = match report.is_only_counting(self.placeholders.then_some(kind)) {
            true => otherwise.to_owned(),
            false => suggest::remedy(name.value, known, otherwise),
        };
        if self.placeholders {
            report.warning(kind, name.at, cause + ", so a stand-in is used", remedy);
        } else if !self.incomplete {
            report.error(name.at, cause, remedy);
        }
    }

    /// Whether the media hold `name`. If not, that is reported.
    pub fn has_art(&self, name: Text<'_>, report: &Report) -> bool {
        let media = self.media.borrow();
        let found = media.contains(name.value);
        if !found {
            let stem = Path::new(name.value).file_stem().unwrap_or_default().to_string_lossy();
            let otherwise = match media.contains(&stem) {
                true => format!("write just `{stem}`: art is named without folder or extension"),
                false => "put the file in a folder that a <media src=\"...\"/> names".into(),
            };
            self.undefined("image", name, media.names(), &otherwise, report);
        }
        found
    }
}
