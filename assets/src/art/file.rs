//! Reading art files.

use std::path::Path;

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
    std::fs::read(path).map_err(unreadable)
}

/// The text of a file, with line feeds ending its lines.
pub(super) fn text(bytes: &[u8]) -> Result<String, ArtError> {
    let text = crate::text::decode(bytes).map_err(|fault| {
        ArtError::new(&fault.cause, "save the file as UTF-8").on_line(fault.line())
    })?;
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
