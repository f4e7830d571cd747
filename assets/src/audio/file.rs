//! Finding a sound's file, and telling what kind it is.

use std::path::{Path, PathBuf};

use super::tracker::Module;
use super::{Recording, sfxr, wav};
use crate::art::{ArtError, read_file};
use crate::paths;

/// Of two files with one name, the earlier kind is used. Those after `json` are found only to be
/// refused by name.
const EXTENSIONS: [&str; 16] = [
    "xm", "mod", "wav", "wave", "json", "ogg", "mp3", "flac", "opus", "m4a", "aif", "aiff", "it",
    "s3m", "mid", "midi",
];

/// Formats that are not read: where their signature is, the signature, and their name.
const OTHER_FORMATS: [(usize, &[u8], &str); 9] = [
    (0, b"OggS", "an Ogg"),
    (0, b"ID3", "an MP3"),
    (0, b"\xff\xfb", "an MP3"),
    (0, b"fLaC", "a FLAC"),
    (4, b"ftyp", "an MPEG-4"),
    (8, b"AIF", "an AIFF"),
    (0, b"IMPM", "an Impulse Tracker"),
    (44, b"SCRM", "a Scream Tracker"),
    (0, b"MThd", "a MIDI"),
];

/// What a file holds.
pub(crate) enum Source {
    Recording(Recording),
    Module(Module),
}

fn kind(path: &Path) -> Option<usize> {
    let extension = path.extension()?;
    EXTENSIONS.iter().position(|known| extension.eq_ignore_ascii_case(known))
}

/// Whether a file can only be sound. JSON may as well be an atlas.
pub(crate) fn is_sound_file(path: &Path) -> bool {
    kind(path).is_some_and(|kind| EXTENSIONS[kind] != "json")
}

/// The sound files that one `<media>` element brings in, each with its name.
fn files(media: &Path) -> impl Iterator<Item = (String, PathBuf)> {
    let all = if media.is_file() {
        vec![media.to_owned()]
    } else {
        paths::list(media).unwrap_or_default()
    };
    let named = |path: PathBuf| Some((path.file_stem()?.to_string_lossy().into_owned(), path));
    all.into_iter().filter(|it| kind(it).is_some()).filter_map(named)
}

pub(crate) fn names(media: &[PathBuf]) -> Vec<String> {
    media.iter().flat_map(|it| files(it)).map(|(name, _)| name).collect()
}

/// The file called `name`, in the last of `media` that has one. A tune prefers a module, and an
/// effect a recording.
pub(crate) fn find(media: &[PathBuf], name: &str, is_tune: bool) -> Option<PathBuf> {
    let found = media.iter().rev().enumerate().flat_map(|(age, media)| {
        let alike = files(media).filter(|(stem, _)| stem.to_lowercase() == name.to_lowercase());
        alike.map(move |(stem, path)| {
            let extension = kind(&path).map_or("", |kind| EXTENSIONS[kind]);
            let is_unsuitable = match extension {
                "xm" | "mod" => !is_tune,
                // A sprite's atlas may have the same name.
                "json" => !read_file(&path).is_ok_and(|bytes| sfxr::is_recipe(&bytes)),
                "wav" | "wave" => false,
                _ => true,
            };
            (is_unsuitable, stem != name, age, kind(&path), path)
        })
    });
    found.min().map(|(.., path)| path)
}

/// Reads a file as what it is, whatever its extension says.
pub(crate) fn read(path: &Path) -> Result<Source, ArtError> {
    let extension = kind(path).map_or("", |kind| EXTENSIONS[kind]);
    decode(&read_file(path)?, extension).map_err(|error| error.in_file(path))
}

fn decode(bytes: &[u8], extension: &str) -> Result<Source, ArtError> {
    const REMEDY: &str = "save it as WAV, or a tune as XM or MOD";
    let has =
        |at: usize, signature: &[u8]| bytes.get(at..).is_some_and(|it| it.starts_with(signature));
    if bytes.is_empty() {
        Err(ArtError::new("the file is empty", "save it again"))
    } else if has(8, b"WAVE") {
        wav::decode(bytes).map(Source::Recording)
    } else if let Some(module) = Module::decode(bytes) {
        module.map(Source::Module)
    } else if let Some((.., name)) = OTHER_FORMATS.iter().find(|(at, it, _)| has(*at, it)) {
        Err(ArtError::new(format!("this is {name} file, which is not read"), REMEDY))
    } else {
        match extension {
            "json" => sfxr::decode(bytes).map(Source::Recording),
            "mod" => Module::decode_untagged(bytes).map(Source::Module),
            _ => Err(ArtError::new("this is not a WAV, XM or MOD file", REMEDY)),
        }
    }
}
