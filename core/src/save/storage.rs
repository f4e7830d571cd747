//! Where saves are kept.

use super::SaveError;

/// Numbered slots of bytes that outlast the program. The desktop and the boards each have one.
///
/// A world holds its storage, so this must be `Send` and `Sync` for the world to be.
pub trait Storage: Send + Sync {
    /// Copies a slot to the start of `buffer`, and gives its length. It fails with
    /// [`SaveError::Empty`] if there is nothing, and [`SaveError::TooLarge`] if that does not fit.
    fn read(&mut self, slot: u8, buffer: &mut [u8]) -> Result<usize, SaveError>;

    /// Replaces a slot. Whatever goes wrong, the slot then holds either the old bytes or the new.
    fn write(&mut self, slot: u8, bytes: &[u8]) -> Result<(), SaveError>;

    /// Empties a slot, which may be empty already.
    fn erase(&mut self, slot: u8) -> Result<(), SaveError>;
}

/// A [`Storage`] in an array or a vector of bytes, for tests and replays. A slot takes five bytes
/// more than it holds.
#[derive(Clone, Debug)]
pub struct MemoryStorage<B> {
    buffer: B,
    len: usize,
}

/// A slot's number, and its length as a little-endian word.
const PREFIX: usize = 5;

/// The slot that `bytes` start with, and its length with its prefix.
fn first_entry(bytes: &[u8]) -> Option<(u8, usize)> {
    let (&[slot, length @ ..], rest) = bytes.split_first_chunk::<PREFIX>()?;
    Some((slot, PREFIX + rest.get(..u32::from_le_bytes(length) as usize)?.len()))
}

/// Each slot of a [`MemoryStorage`]'s contents, and its bytes.
pub(crate) fn slots_in(mut contents: &[u8]) -> impl Iterator<Item = (u8, &[u8])> {
    core::iter::from_fn(move || {
        let (slot, length) = first_entry(contents)?;
        Some((slot, &contents.split_off(..length)?[PREFIX..]))
    })
}

impl<B: AsRef<[u8]> + AsMut<[u8]>> MemoryStorage<B> {
    /// With every slot empty.
    pub fn new(buffer: B) -> Self {
        Self { buffer, len: 0 }
    }

    /// With the slots that [`MemoryStorage::contents`] or [`Replay::saves`](crate::Replay::saves) gave.
    pub fn holding(mut buffer: B, contents: &[u8]) -> Result<Self, SaveError> {
        if slots_in(contents).map(|it| PREFIX + it.1.len()).sum::<usize>() != contents.len() {
            return Err(SaveError::Damaged);
        }
        let place = buffer.as_mut().get_mut(..contents.len()).ok_or(SaveError::StorageFull)?;
        place.copy_from_slice(contents);
        Ok(Self { buffer, len: contents.len() })
    }

    /// Every slot, as one run of bytes.
    pub fn contents(&self) -> &[u8] {
        &self.buffer.as_ref()[..self.len]
    }

    /// Where a slot lies, with its prefix.
    fn find(&self, slot: u8) -> Option<core::ops::Range<usize>> {
        let mut start = 0;
        loop {
            let (found, length) = first_entry(&self.contents()[start..])?;
            if found == slot {
                return Some(start..start + length);
            }
            start += length;
        }
    }
}

impl<B: AsRef<[u8]> + AsMut<[u8]> + Send + Sync> Storage for MemoryStorage<B> {
    fn read(&mut self, slot: u8, buffer: &mut [u8]) -> Result<usize, SaveError> {
        let bytes = &self.contents()[self.find(slot).ok_or(SaveError::Empty)?][PREFIX..];
        buffer.get_mut(..bytes.len()).ok_or(SaveError::TooLarge)?.copy_from_slice(bytes);
        Ok(bytes.len())
    }

    fn write(&mut self, slot: u8, bytes: &[u8]) -> Result<(), SaveError> {
        let start = self.len - self.find(slot).map_or(0, |it| it.len());
        let end = start + PREFIX + bytes.len();
        if end > self.buffer.as_ref().len() {
            return Err(SaveError::StorageFull);
        }
        self.erase(slot)?;
        let (prefix, rest) = self.buffer.as_mut()[start..end].split_at_mut(PREFIX);
        prefix[0] = slot;
        prefix[1..].copy_from_slice(&(bytes.len() as u32).to_le_bytes());
        rest.copy_from_slice(bytes);
        self.len = end;
        Ok(())
    }

    fn erase(&mut self, slot: u8) -> Result<(), SaveError> {
        if let Some(entry) = self.find(slot) {
            self.buffer.as_mut().copy_within(entry.end..self.len, entry.start);
            self.len -= entry.len();
        }
        Ok(())
    }
}
