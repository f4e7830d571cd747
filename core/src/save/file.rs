//! The header that frames a save. Words are little-endian.
//!
//! | Bytes | Hold |
//! |---|---|
//! | 8 | `ISOSAVE` and `0x1a` |
//! | 4 | The format's version |
//! | 4 | The length of the whole, a multiple of 4 |
//! | 4 | The checksum of all that follows, as in a pack |
//! | The rest | One record, padded with zeros |

use super::{Fields, Record, SaveError};
use crate::pack::format::{Tables, checksum};
use bytemuck::{Pod, Zeroable};

/// The version of the format of saves. Every earlier one can still be loaded.
pub const SAVE_VERSION: u32 = 1;

const MAGIC: [u8; 8] = *b"ISOSAVE\x1a";

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 8],
    version: u32,
    length: u32,
    checksum: u32,
}

const HEADER: usize = size_of::<Header>();

/// Makes a save in `buffer` of the fields that `write` gives.
pub(crate) fn build<'b>(
    buffer: &'b mut [u8],
    content: Option<&Tables<'_>>,
    write: &mut dyn FnMut(&mut Fields<'_>),
) -> Result<&'b [u8], SaveError> {
    let (header, body) = buffer.split_at_mut_checked(HEADER).ok_or(SaveError::TooLarge)?;
    let mut fields = Fields::saving(body, content);
    write(&mut fields);
    let used = fields.written().ok_or(SaveError::TooLarge)?;
    let body = body.get_mut(..used.next_multiple_of(4)).ok_or(SaveError::TooLarge)?;
    body[used..].fill(0);
    let length = HEADER + body.len();
    let made = Header {
        magic: MAGIC,
        version: SAVE_VERSION,
        length: length as u32,
        checksum: checksum(body),
    };
    header.copy_from_slice(bytemuck::bytes_of(&made));
    Ok(&buffer[..length])
}

/// Checks a save, and gives its record.
pub(crate) fn open(bytes: &[u8]) -> Result<Record<'_>, SaveError> {
    let (header, body) = bytes.split_at_checked(HEADER).ok_or(SaveError::Damaged)?;
    let header: Header = bytemuck::pod_read_unaligned(header);
    if header.magic == MAGIC && header.version > SAVE_VERSION {
        return Err(SaveError::Version(header.version));
    }
    let is_whole = header.magic == MAGIC
        && header.version != 0
        && header.length as usize == bytes.len()
        && bytes.len().is_multiple_of(4)
        && header.checksum == checksum(body);
    if is_whole { Ok(Record(body)) } else { Err(SaveError::Damaged) }
}
