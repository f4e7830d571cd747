//! The entry point: say what to compile and how, then compile it.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::compiled::{CompileError, Compiled};
use crate::diagnostic::Report;
use crate::model::Scene;
use crate::options::{Options, Progress, Stage};
use crate::read::{Reader, entities, link_audio};
use crate::surface::Procedural;
use crate::{interface, limits, write, yarn};

/// Compiles scenes into a pack. The same input always gives the same bytes.
///
/// ```
/// use isolume_assets::Compiler;
///
/// let xml = r#"<scene>
///   <head><light intensity="100"/></head>
///   <body><floor width="256" height="256"/></body>
/// </scene>"#;
/// let compiled = Compiler::new().scene_xml("yard.xml", xml).compile()?;
/// assert_eq!(compiled.pack().scenes().next().unwrap().1, "yard");
/// # Ok::<(), isolume_assets::CompileError>(())
/// ```
#[derive(Default)]
pub struct Compiler {
    /// Each scene's path, and its text if that is not to be read from there.
    scenes: Vec<(PathBuf, Option<Vec<u8>>)>,
    options: Options,
}

impl Compiler {
    /// A compiler with no scenes yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// A compiler of Yarn files that are to be played with no game, in one empty scene. The names of
    /// actors and the like are not checked, and built-in commands are given to the `ScriptHost`.
    pub fn scripts_alone(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let scene = r#"<scene><head><light intensity="100"/></head><body/></scene>"#;
        let mut compiler = Self::new().scene_xml("empty.xml", scene);
        compiler.options.scripts = paths.into_iter().map(|it| it.as_ref().to_owned()).collect();
        compiler
    }

    /// Adds a scene file. The scene takes the file's name, less its extension.
    #[must_use]
    pub fn scene(mut self, path: impl AsRef<Path>) -> Self {
        self.scenes.push((path.as_ref().to_owned(), None));
        self
    }

    /// Adds a scene from memory, as though it were the file at `path`, which need not exist.
    /// That gives the scene its name, and the folder that its includes and media are found from.
    #[must_use]
    pub fn scene_xml(mut self, path: impl AsRef<Path>, xml: impl AsRef<[u8]>) -> Self {
        self.scenes.push((path.as_ref().to_owned(), Some(xml.as_ref().to_owned())));
        self
    }

    /// Uses this zoom, from 0.05 to 8, in place of each scene's own.
    #[must_use]
    pub fn zoom(mut self, zoom: f64) -> Self {
        self.options.zoom = Some(zoom);
        self
    }

    /// Whether missing files, materials, definitions and art get stand-ins and warnings, not errors.
    #[must_use]
    pub fn placeholders(mut self, allowed: bool) -> Self {
        self.options.placeholders = allowed;
        self
    }

    /// Has `material` paint every `procedural` material whose `classname` is `class`.
    #[must_use]
    pub fn procedural(mut self, class: &str, material: impl Procedural + 'static) -> Self {
        self.options.procedurals.insert(class.to_owned(), Box::new(material));
        self
    }

    /// Calls `listener` before each step of a compile.
    #[must_use]
    pub fn on_progress(mut self, listener: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Self {
        self.options.progress = Some(Box::new(listener));
        self
    }

    /// Reads every file afresh and makes the pack. Call it again to take in edits.
    pub fn compile(&self) -> Result<Compiled, CompileError> {
        let report = Report::default();
        let mut reader = Reader::new(&self.options, &report);
        let mut scenes = self.read(&mut reader, &report);
        let Reader { mut files, mut library, .. } = reader;
        let tables = yarn::compile(&scenes, &mut library, &mut files, &self.options, &report);
        interface::check(&mut scenes, &mut library, &report);
        if !report.has_errors() {
            link_audio(&scenes, &mut library, &report);
            yarn::translate(&mut library.story, &tables, &mut files, &report);
        }
        // Each stage trusts the one before.
        let written = (!report.has_errors())
            .then(|| entities(&scenes, &library, &report))
            .filter(|_| !report.has_errors())
            .and_then(|it| write::pack(&scenes, &it, &library, &self.options, &report));
        let inputs = files.inputs.into_iter().collect();
        let diagnostics = report.finish(&files.sources);
        match written {
            Some(written) => Ok(Compiled::new(written, diagnostics, inputs)),
            None => Err(CompileError::new(diagnostics, inputs)),
        }
    }

    /// The scenes' lines and phrases as a CSV table, to be translated. It keeps the translations of
    /// the table at `earlier`, if that is given.
    pub fn export_lines(&self, earlier: Option<&Path>) -> Result<String, CompileError> {
        let report = Report::default();
        let mut reader = Reader::new(&self.options, &report);
        let mut scenes = self.read(&mut reader, &report);
        let Reader { mut files, mut library, .. } = reader;
        yarn::compile(&scenes, &mut library, &mut files, &self.options, &report);
        interface::check(&mut scenes, &mut library, &report);
        let table = yarn::export(&library.story, earlier, &mut files, &report);
        if !report.has_errors() {
            return Ok(table);
        }
        Err(CompileError::new(report.finish(&files.sources), files.inputs.into_iter().collect()))
    }

    /// The scenes that are read from files.
    pub(crate) fn scene_files(&self) -> impl Iterator<Item = &Path> {
        self.scenes.iter().filter(|(_, text)| text.is_none()).map(|(path, _)| path.as_path())
    }

    fn read(&self, reader: &mut Reader<'_>, report: &Report) -> Vec<Scene> {
        let count = self.scenes.len();
        let first = self.scenes.first().map_or(Path::new(""), |(path, _)| path);
        let (least, most) = limits::ZOOM.into_inner();
        let (cause, remedy) = if !(1..=limits::SCENES).contains(&count) {
            (format!("a pack cannot hold {count} scenes"), format!("give 1 to {}", limits::SCENES))
        } else if let Some(zoom) = self.options.zoom.filter(|zoom| !limits::ZOOM.contains(zoom)) {
            (format!("a zoom of {zoom} is out of range"), format!("use {least} to {most}"))
        } else {
            let read = |(index, (path, text)): (usize, &(PathBuf, Option<Vec<u8>>))| {
                self.options.announce(Stage::Reading, &crate::read::scene_name(path), index, count);
                reader.read(path, text.as_deref())
            };
            return self.scenes.iter().enumerate().filter_map(read).collect();
        };
        report.error(reader.files.whole_file(first), cause, remedy);
        Vec::new()
    }
}

impl fmt::Debug for Compiler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scenes: Vec<_> = self.scenes.iter().map(|(path, _)| path).collect();
        f.debug_struct("Compiler").field("scenes", &scenes).finish_non_exhaustive()
    }
}
