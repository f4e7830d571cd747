//! Reading art files and finding them as authors name them.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::ArtError;

/// The largest art file, in bytes.
const MAX_BYTES: u64 = 64 << 20;

pub(super) fn read(path: &Path) -> Result<Vec<u8>, ArtError> {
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
    let mut bytes = Vec::new();
    File::open(path).and_then(|mut file| file.read_to_end(&mut bytes)).map_err(unreadable)?;
    Ok(bytes)
}

/// The entries of a folder, in an order that is the same on every system.
pub(super) fn list(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let here = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let entries = here.read_dir()?.map(|entry| Ok(folder.join(entry?.file_name())));
    let mut paths = entries.collect::<std::io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// `path` as it is spelt on disk, which may be in another letter case.
pub(super) fn locate(path: &Path) -> PathBuf {
    let (false, Some(parent), Some(name)) = (path.exists(), path.parent(), path.file_name()) else {
        return path.to_owned();
    };
    let same = |entry: &PathBuf| entry.file_name().is_some_and(|n| n.eq_ignore_ascii_case(name));
    let entries = list(&locate(parent)).unwrap_or_default();
    entries.into_iter().find(same).unwrap_or_else(|| path.to_owned())
}

/// The text of a file in UTF-8 or UTF-16, with line feeds ending its lines. Bytes of any other
/// encoding are replaced, which harms only names and comments.
pub(super) fn text(bytes: &[u8]) -> String {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = rest.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units)
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8_lossy(rest).into_owned(),
    };
    text.replace("\r\n", "\n").replace('\r', "\n")
}
