//! Reading art files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::{ArtError, Image};
use crate::paths;

/// The largest art file, in bytes.
const MAX_BYTES: u64 = 64 << 20;

/// Reads the files that art refers to, and remembers every path that it tries.
#[derive(Debug, Default)]
pub(super) struct Inputs(pub BTreeSet<PathBuf>);

impl Inputs {
    pub fn read(&mut self, path: &Path) -> Result<Vec<u8>, ArtError> {
        self.0.insert(path.to_owned());
        read(path)
    }

    pub fn read_png(&mut self, path: &Path) -> Result<Image, ArtError> {
        Image::from_png(&self.read(path)?).map_err(|error| error.in_file(path))
    }

    /// The error for a file that [`find`] did not find. Making the file will change the result.
    pub fn not_found(&mut self, referrer: &Path, kind: &str, name: &str) -> ArtError {
        self.0.extend(candidates(referrer, name));
        let cause = format!("the {kind} `{name}` does not exist");
        ArtError::new(cause, "put it beside this file, or correct its path here").in_file(referrer)
    }
}

/// Finds the file that `referrer` calls `name`.
pub(super) fn find(referrer: &Path, name: &str) -> Option<PathBuf> {
    candidates(referrer, name).into_iter().map(|it| paths::locate(&it)).find(|it| it.is_file())
}

/// Exporters often write a path on the artist's own machine, so after the path itself come its
/// last few parts, counted from the referrer's folder.
fn candidates(referrer: &Path, name: &str) -> Vec<PathBuf> {
    const MAX_PARTS: usize = 4;
    let name = name.trim_matches('"').replace('\\', "/");
    let mut starts: Vec<_> =
        name.rmatch_indices('/').take(MAX_PARTS).map(|(at, _)| at + 1).collect();
    starts.push(0);
    starts.into_iter().rev().map(|at| referrer.with_file_name("").join(&name[at..])).collect()
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>, ArtError> {
    let unreadable = |cause| {
        ArtError::new(format!("cannot read the file: {cause}"), "check its name and permissions")
            .in_file(path)
    };
    // Opening a pipe or a device could wait for ever.
    let metadata = path.metadata().map_err(unreadable)?;
    if !metadata.is_file() || metadata.len() > MAX_BYTES {
        let cause = format!("not an ordinary file of at most {} MB", MAX_BYTES >> 20);
        return Err(ArtError::new(cause, "name a smaller file").in_file(path));
    }
    std::fs::read(path).map_err(unreadable)
}

/// The text of a file, with line feeds ending its lines.
pub(crate) fn text(bytes: &[u8]) -> Result<String, ArtError> {
    let text = crate::text::decode(bytes).map_err(|fault| {
        ArtError::new(&fault.cause, "save the file as UTF-8").on_line(fault.line())
    })?;
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// As [`text`], for the file at `path`.
pub(crate) fn read_text(path: &Path) -> Result<String, ArtError> {
    text(&read(path)?).map_err(|error| error.in_file(path))
}

/// A PNG, or the first frame of an Aseprite file.
pub(crate) fn read_image(path: &Path) -> Result<Image, ArtError> {
    let bytes = read(path)?;
    let image = match super::aseprite::is_aseprite(&bytes) {
        true => super::aseprite::clip(&bytes).map(|mut it| it.frames.swap_remove(0).image),
        false => Image::from_png(&bytes),
    };
    image.map_err(|error| error.in_file(path))
}
