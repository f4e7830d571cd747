//! Finding, loading and remembering the XML files of one pack.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use crate::diagnostic::{Location, Report, Source};
use crate::xml::{self, Node, Text};
use crate::{limits, paths, suggest, text};

const ENCODING_REMEDY: &str = "save it as UTF-8, or name its encoding at its very start, as in \
                               <?xml version=\"1.0\" encoding=\"windows-1252\"?>";

/// Every XML file read so far. Each is parsed once, however many scenes include it.
#[derive(Default)]
pub(crate) struct Files {
    /// Indexed by [`Location::file`].
    pub sources: Vec<Source>,
    /// Every file and folder that the result depends on, found or not.
    pub inputs: BTreeSet<PathBuf>,
    parsed: HashMap<PathBuf, Option<Rc<Node>>>,
    /// The index in `sources` of each file that is not XML.
    texts: HashMap<PathBuf, Option<u32>>,
    bytes_read: usize,
}

impl Files {
    /// Loads a file. `Ok(None)` means that it was read but is faulty, which has been reported.
    pub fn load(&mut self, path: &Path, report: &Report) -> io::Result<Option<Rc<Node>>> {
        self.inputs.insert(path.to_owned());
        let identity = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if let Some(root) = self.parsed.get(&identity) {
            return Ok(root.clone());
        }
        let mut bytes = Vec::new();
        fs::File::open(path)?.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        let root = self.add(path, &bytes, report);
        self.parsed.insert(identity, root.clone());
        Ok(root)
    }

    /// Parses `bytes` as though they were the file at `path`.
    pub fn add(&mut self, path: &Path, bytes: &[u8], report: &Report) -> Option<Rc<Node>> {
        let mut at = self.whole_file(path);
        self.bytes_read += bytes.len();
        let (cause, remedy) = if bytes.len() > limits::FILE_BYTES {
            (format!("it is larger than {} MB", limits::FILE_BYTES >> 20), "split it up")
        } else if self.bytes_read > limits::TOTAL_BYTES {
            let cause = format!("it takes the pack's XML past {} MB", limits::TOTAL_BYTES >> 20);
            (cause, "use several packs")
        } else {
            match text::decode(bytes) {
                Ok(text) => {
                    let root = xml::parse(&text, at.file, report);
                    self.sources[at.file as usize].text = text;
                    return root;
                }
                Err(text::Undecodable { text, offset, cause }) => {
                    self.sources[at.file as usize].text = text;
                    at = Location { offset: offset as u32, length: 1, ..at };
                    (cause, ENCODING_REMEDY)
                }
            }
        };
        report.error(at, format!("cannot read this file: {cause}"), remedy);
        None
    }

    /// Loads a script or a table that is named at `named`, and gives its index in `sources`.
    /// Faults are reported.
    pub fn load_text(&mut self, path: &Path, named: Location, report: &Report) -> Option<u32> {
        self.inputs.insert(path.to_owned());
        let identity = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if let Some(&file) = self.texts.get(&identity) {
            return file;
        }
        let file = self.read_text(path, named, report);
        self.texts.insert(identity, file);
        file
    }

    fn read_text(&mut self, path: &Path, named: Location, report: &Report) -> Option<u32> {
        let read = || match path.metadata()? {
            // Reading a pipe or a device might never end.
            found if !found.is_file() => Err(io::Error::other("it is not a file")),
            found if found.len() > limits::FILE_BYTES as u64 => {
                Err(io::Error::other(format!("it is larger than {} MB", limits::FILE_BYTES >> 20)))
            }
            _ => fs::read(path),
        };
        let bytes = read().map_err(|error| {
            let remedy = remedy_for(path, "check its path");
            report.error(named, format!("cannot read `{}`: {error}", path.display()), remedy);
        });
        let (decoded, at) = (text::decode(&bytes.ok()?), self.whole_file(path));
        let is_text = decoded.is_ok();
        self.sources[at.file as usize].text = decoded.unwrap_or_else(|fault| {
            let at = Location { offset: fault.offset as u32, length: 1, ..at };
            report.error(at, format!("cannot read this file: {}", fault.cause), "save it as UTF-8");
            fault.text
        });
        is_text.then_some(at.file)
    }

    /// A location that stands for a file as a whole.
    pub fn whole_file(&mut self, path: &Path) -> Location {
        self.sources.push(Source { path: path.to_owned(), text: String::new() });
        Location { file: self.sources.len() as u32 - 1, offset: 0, length: 0 }
    }

    /// The path that `src` names, from the folder of the file that it is written in.
    pub fn resolve(&self, src: Text<'_>) -> PathBuf {
        let written = src.value.replace('\\', "/");
        let written = Path::new(written.strip_prefix("file://").unwrap_or(&written));
        if written.is_absolute() && written.exists() {
            return written.to_owned();
        }
        let file = &self.sources[src.at.file as usize].path;
        let mut path = file.parent().unwrap_or(Path::new("")).to_owned();
        for part in written.components() {
            match part {
                // To FFilmation a leading slash means nothing.
                Component::RootDir | Component::CurDir => {}
                part => path = paths::locate(&path.join(part)),
            }
        }
        if path.as_os_str().is_empty() { ".".into() } else { path }
    }
}

/// A remedy for a file that is not there: one beside it with a similar name, or else `otherwise`.
pub(crate) fn remedy_for(path: &Path, otherwise: &str) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let siblings = paths::list(path.parent().unwrap_or(path)).unwrap_or_default();
    let others = siblings.iter().filter_map(|it| it.file_name()?.to_str()).filter(|it| *it != name);
    suggest::remedy(&name, others, otherwise)
}
