//! Writing files so that a failure loses nothing.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};

/// Replaces the file at `path` with `bytes` in one step, or fails and leaves it as it was.
///
/// A symbolic link is followed and permissions are kept. A device or pipe is simply written to.
pub fn write_atomically(path: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    let path = path.as_ref();
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let count = COUNT.fetch_add(1, Ordering::Relaxed);
    let draft = path.with_file_name(format!(".isolume-{}-{count}.tmp", std::process::id()));
    let mut file = File::create_new(&draft)?;
    let written = old.map_or(Ok(()), |old| file.set_permissions(old.permissions()));
    let written = written.and_then(|()| file.write_all(bytes)).and_then(|()| file.sync_all());
    drop(file);
    written.and_then(|()| fs::rename(&draft, &path)).inspect_err(|_| {
        // The first failure is the one worth reporting.
        let _ = fs::remove_file(&draft);
    })
}
