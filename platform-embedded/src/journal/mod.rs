//! Saves in NOR flash, safe against a power cut at any moment.
//!
//! The flash is two *banks*, of which one is in use. It holds a header and then a log of records,
//! and the last record for a slot is what that slot holds.
//!
//! ```text
//! bank:    "ISLJ" format generation | record | record | ... | blank
//! record:  game slot length | bytes, padded to a multiple of 32
//! ```
//!
//! - A record's header is written after its bytes, so a record that was cut short does not exist.
//! - A sector is erased as the log first reaches it, which includes the place of the next header.
//!   So the log always ends at a header that is not valid, whatever older bytes lie beyond.
//! - When the bank is full, or the end of its log is not blank, it is *compacted*: the latest
//!   records and the new one go to the other bank, whose header is written last, with the next
//!   generation. Until then the old bank is in use, untouched.

mod header;

use embedded_storage::nor_flash::NorFlash;
use header::HEADER_BYTES;
use isolume_core::format::name_hash;
use isolume_core::{SaveError, Storage};

const MAGIC: u32 = u32::from_le_bytes(*b"ISLJ");
const FORMAT: u32 = 1;
const HEADER: u32 = HEADER_BYTES as u32;
/// How much is read or copied at a time: a page, on most chips.
const CHUNK_BYTES: usize = 256;

/// A [`Storage`] that takes over a [`NorFlash`], and wears all of its sectors evenly.
///
/// After a power cut, a slot holds either what was being written or what it held before. All the
/// slots together can hold half of the flash, less 32 bytes, and less up to 63 for each slot.
/// Other games' slots are kept for as long as there is space for them.
///
/// The flash must have at least two sectors, read single bytes, and write 32 or fewer at a time.
pub struct Journal<F> {
    flash: F,
    game: u32,
}

/// Which game and which of its slots. Keys are ordered only so that they can be listed.
type Key = (u32, u32);

#[derive(Clone, Copy)]
struct Record {
    key: Key,
    /// Where its header is.
    start: u32,
    /// 0 says that the slot has been emptied.
    length: u32,
}

/// The flash that a record with so many bytes takes.
fn footprint(length: u32) -> u32 {
    HEADER + length.next_multiple_of(HEADER)
}

#[derive(Clone, Copy)]
struct Bank {
    start: u32,
    end: u32,
    generation: u32,
}

impl<F: NorFlash> Journal<F> {
    /// The slots of the game with this [`SAVE_NAME`](isolume_core::Game::SAVE_NAME). Flash that
    /// holds no journal counts as empty, and nothing is written until a slot is.
    pub fn new(flash: F, save_name: &str) -> Self {
        const {
            assert!(F::READ_SIZE == 1, "a journal must be able to read single bytes");
            assert!(
                HEADER_BYTES.is_multiple_of(F::WRITE_SIZE),
                "a journal writes 32 bytes at a time"
            );
        }
        Self { flash, game: name_hash(save_name) }
    }

    fn bank_bytes(&self) -> u32 {
        (self.flash.capacity() / F::ERASE_SIZE / 2 * F::ERASE_SIZE) as u32
    }

    fn read_at(&mut self, at: u32, bytes: &mut [u8]) -> Result<(), SaveError> {
        self.flash.read(at, bytes).map_err(|_| SaveError::StorageFailed)
    }

    fn header_at(&mut self, at: u32) -> Result<Option<[u32; 3]>, SaveError> {
        let mut bytes = [0; HEADER_BYTES];
        self.read_at(at, &mut bytes)?;
        Ok(header::decode(&bytes))
    }

    fn bank_in_use(&mut self) -> Result<Option<Bank>, SaveError> {
        let (size, mut latest) = (self.bank_bytes(), None::<Bank>);
        for start in [0, size] {
            if let Some([MAGIC, FORMAT, generation]) = self.header_at(start)?
                && latest.is_none_or(|it| generation > it.generation)
            {
                latest = Some(Bank { start, end: start + size, generation });
            }
        }
        Ok(latest)
    }

    /// Visits the records from the oldest, and gives where the log ends.
    fn scan(&mut self, bank: Bank, visit: &mut dyn FnMut(Record)) -> Result<u32, SaveError> {
        let mut start = bank.start + HEADER;
        while start < bank.end
            && let Some([game, slot, length]) = self.header_at(start)?
            && length <= bank.end - start - HEADER
        {
            visit(Record { key: (game, slot), start, length });
            start += footprint(length);
        }
        Ok(start)
    }

    /// The latest record of the lowest key from `least` up. Listing keys this way needs no memory.
    fn latest_from(&mut self, bank: Option<Bank>, least: Key) -> Result<Option<Record>, SaveError> {
        let (Some(bank), mut found) = (bank, None::<Record>) else { return Ok(None) };
        self.scan(bank, &mut |record| {
            if record.key >= least && found.is_none_or(|it| record.key <= it.key) {
                found = Some(record);
            }
        })?;
        Ok(found)
    }

    fn find(&mut self, slot: u8) -> Result<Option<Record>, SaveError> {
        let (bank, key) = (self.bank_in_use()?, (self.game, slot.into()));
        Ok(self.latest_from(bank, key)?.filter(|it| it.key == key && it.length > 0))
    }

    /// Whether flash holds `length` bytes at `at` that are each as `expected` says for its index.
    fn holds(
        &mut self,
        at: u32,
        length: usize,
        expected: &dyn Fn(usize) -> u8,
    ) -> Result<bool, SaveError> {
        let mut chunk = [0; CHUNK_BYTES];
        for start in (0..length).step_by(CHUNK_BYTES) {
            let chunk = &mut chunk[..CHUNK_BYTES.min(length - start)];
            self.read_at(at + start as u32, chunk)?;
            if !(start..).zip(chunk).all(|(index, byte)| *byte == expected(index)) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Writes and reads back, since worn flash fails without saying so.
    fn write_at(&mut self, at: u32, bytes: &[u8]) -> Result<(), SaveError> {
        let (whole, rest) = bytes.split_at(bytes.len() - bytes.len() % F::WRITE_SIZE);
        let mut padded = [0xff; HEADER_BYTES];
        padded[..rest.len()].copy_from_slice(rest);
        let padded = &padded[..rest.len().next_multiple_of(F::WRITE_SIZE)];
        for (at, part) in [(at, whole), (at + whole.len() as u32, padded)] {
            if !part.is_empty() {
                self.flash.write(at, part).map_err(|_| SaveError::StorageFailed)?;
            }
        }
        self.holds(at, bytes.len(), &|it| bytes[it])?.then_some(()).ok_or(SaveError::StorageFailed)
    }

    /// The end of the sectors that are erased for a log that ends at `end`.
    fn erased_for(bank: Bank, end: u32) -> u32 {
        (end + HEADER).next_multiple_of(F::ERASE_SIZE as u32).min(bank.end)
    }

    fn erase_between(&mut self, from: u32, to: u32) -> Result<(), SaveError> {
        if from < to { self.flash.erase(from, to) } else { Ok(()) }
            .map_err(|_| SaveError::StorageFailed)
    }

    fn write_record(&mut self, at: u32, (game, slot): Key, bytes: &[u8]) -> Result<(), SaveError> {
        self.write_at(at + HEADER, bytes)?;
        self.write_at(at, &header::encode([game, slot, bytes.len() as u32]))
    }

    /// Fails if the bank is full, or if a write that was cut short has left its marks in the way.
    fn append(&mut self, bank: Bank, key: Key, bytes: &[u8]) -> Result<(), SaveError> {
        let start = self.scan(bank, &mut |_| ())?;
        let (end, erased) = (start + footprint(bytes.len() as u32), Self::erased_for(bank, start));
        let must_be_blank = (erased.min(end + HEADER) - start) as usize;
        if end > bank.end || !self.holds(start, must_be_blank, &|_| 0xff)? {
            return Err(SaveError::StorageFull);
        }
        self.erase_between(erased, Self::erased_for(bank, end))?;
        self.write_record(start, key, bytes)
    }

    /// Visits what each slot holds, in every game, apart from the slot with the key `except`.
    fn each_slot(
        &mut self,
        bank: Option<Bank>,
        except: Key,
        visit: &mut dyn FnMut(&mut Self, Record) -> Result<(), SaveError>,
    ) -> Result<(), SaveError> {
        let mut least = Some((0, 0));
        while let Some(key) = least
            && let Some(record) = self.latest_from(bank, key)?
        {
            if record.key != except && record.length > 0 {
                visit(self, record)?;
            }
            least = record.key.1.checked_add(1).map(|slot| (record.key.0, slot));
        }
        Ok(())
    }

    fn compact(&mut self, old: Option<Bank>, key: Key, bytes: &[u8]) -> Result<(), SaveError> {
        let (size, game) = (self.bank_bytes(), self.game);
        let mut own = HEADER + footprint(bytes.len() as u32);
        self.each_slot(old, key, &mut |_, record| {
            own += if record.key.0 == game { footprint(record.length) } else { 0 };
            Ok(())
        })?;
        let mut spare = size.checked_sub(own).ok_or(SaveError::StorageFull)?;
        let (start, generation) = old.map_or((0, 0), |it| (size - it.start, it.generation + 1));
        let new = Bank { start, end: start + size, generation };

        let (mut end, mut erased) = (start + HEADER, start);
        let mut reserve = |journal: &mut Self, bytes: u32| {
            end += bytes;
            let to = Self::erased_for(new, end);
            journal.erase_between(core::mem::replace(&mut erased, to), to).map(|()| end - bytes)
        };
        self.each_slot(old, key, &mut |journal, record| {
            let bytes = footprint(record.length);
            if record.key.0 != game {
                let Some(left) = spare.checked_sub(bytes) else { return Ok(()) };
                spare = left;
            }
            let to = reserve(journal, bytes)?;
            journal.copy(record.start, to, bytes)
        })?;
        let at = reserve(self, footprint(bytes.len() as u32))?;
        self.write_record(at, key, bytes)?;
        self.write_at(start, &header::encode([MAGIC, FORMAT, generation]))
    }

    fn copy(&mut self, from: u32, to: u32, length: u32) -> Result<(), SaveError> {
        let mut chunk = [0; CHUNK_BYTES];
        for offset in (0..length).step_by(CHUNK_BYTES) {
            let chunk = &mut chunk[..CHUNK_BYTES.min((length - offset) as usize)];
            self.read_at(from + offset, chunk)?;
            self.write_at(to + offset, chunk)?;
        }
        Ok(())
    }
}

impl<F: NorFlash + Send + Sync> Storage for Journal<F> {
    fn read(&mut self, slot: u8, buffer: &mut [u8]) -> Result<usize, SaveError> {
        let record = self.find(slot)?.ok_or(SaveError::Empty)?;
        let bytes = buffer.get_mut(..record.length as usize).ok_or(SaveError::TooLarge)?;
        self.read_at(record.start + HEADER, bytes)?;
        Ok(bytes.len())
    }

    fn write(&mut self, slot: u8, bytes: &[u8]) -> Result<(), SaveError> {
        if bytes.len() >= self.bank_bytes() as usize {
            return Err(SaveError::StorageFull);
        }
        let (bank, key) = (self.bank_in_use()?, (self.game, slot.into()));
        match bank.map(|it| self.append(it, key, bytes)) {
            Some(Ok(())) => Ok(()),
            _ => self.compact(bank, key, bytes),
        }
    }

    fn erase(&mut self, slot: u8) -> Result<(), SaveError> {
        if self.find(slot)?.is_some() { self.write(slot, &[]) } else { Ok(()) }
    }
}
