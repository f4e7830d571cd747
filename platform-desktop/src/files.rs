//! Replacing a file so that a crash or a power cut leaves either the old one or the new.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// Replaces the file at `path` in one step and keeps its permissions, or leaves it as it was.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // `File::create_new` gives the usual permissions, where `tempfile` would make the file private.
    let mut draft =
        tempfile::Builder::new().make_in(path.with_file_name(""), |it| File::create_new(it))?;
    if let Ok(old) = fs::metadata(path) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}
