use embedded_storage::nor_flash::{self, ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use isolume_core::{SaveError, Storage};
use isolume_embedded::Journal;
use isolume_embedded::boards::JOURNAL_BYTES;
use std::collections::BTreeMap;

struct Random(u32);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (self.0 >> 8) as usize % limit
    }

    fn bytes(&mut self, length: usize) -> Vec<u8> {
        (0..length).map(|_| self.below(256) as u8).collect()
    }
}

/// NOR flash whose power fails after so many bytes have been written or erased.
#[derive(Clone)]
struct Flash<const SECTOR: usize, const UNIT: usize = 1> {
    bytes: Vec<u8>,
    /// Flash with error correction, for one, takes only one write between erases.
    is_written: Vec<bool>,
    erases: Vec<u32>,
    power: usize,
    /// What a cut does to the byte that it interrupts: these bits change, and the rest do not.
    torn_bits: u8,
    /// A byte that has worn out, and stays blank.
    worn: Option<usize>,
}

impl<const SECTOR: usize, const UNIT: usize> Flash<SECTOR, UNIT> {
    fn holding(bytes: Vec<u8>) -> Self {
        let (is_written, erases) = (vec![true; bytes.len()], vec![0; bytes.len() / SECTOR]);
        Self { bytes, is_written, erases, power: usize::MAX, torn_bits: 0, worn: None }
    }

    fn blank(sectors: usize) -> Self {
        Self::holding(vec![0xff; sectors * SECTOR])
    }

    fn set(&mut self, at: usize, value: u8) -> Result<(), NorFlashErrorKind> {
        let Some(left) = self.power.checked_sub(1) else {
            self.bytes[at] ^= (self.bytes[at] ^ value) & std::mem::take(&mut self.torn_bits);
            return Err(NorFlashErrorKind::Other);
        };
        (self.power, self.bytes[at]) = (left, if self.worn == Some(at) { 0xff } else { value });
        Ok(())
    }

    /// Each use is a new journal, as after a reset.
    fn journal(&mut self, game: &str) -> Journal<&mut Self> {
        Journal::new(self, game)
    }

    fn store(&mut self, slot: u8, bytes: &[u8]) -> Result<(), SaveError> {
        let mut journal = self.journal("game");
        if bytes.is_empty() { journal.erase(slot) } else { journal.write(slot, bytes) }
    }

    fn slot(&mut self, game: &str, slot: u8) -> Vec<u8> {
        let mut buffer = vec![0; self.bytes.len().min(8 << 10)];
        match self.journal(game).read(slot, &mut buffer) {
            Err(SaveError::Empty) => Vec::new(),
            length => buffer[..length.unwrap()].to_vec(),
        }
    }

    fn slots(&mut self) -> [Vec<u8>; 3] {
        [0, 1, 2].map(|slot| self.slot("game", slot))
    }
}

impl<const SECTOR: usize, const UNIT: usize> ErrorType for Flash<SECTOR, UNIT> {
    type Error = NorFlashErrorKind;
}

impl<const SECTOR: usize, const UNIT: usize> ReadNorFlash for Flash<SECTOR, UNIT> {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        bytes.copy_from_slice(&self.bytes[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.bytes.len()
    }
}

impl<const SECTOR: usize, const UNIT: usize> NorFlash for Flash<SECTOR, UNIT> {
    const WRITE_SIZE: usize = UNIT;
    const ERASE_SIZE: usize = SECTOR;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        nor_flash::check_erase(self, from, to).unwrap();
        for sector in from as usize / SECTOR..to as usize / SECTOR {
            self.erases[sector] += 1;
            // A chip erases in no stated order, so every other erase goes backwards.
            let flip = if self.erases[sector].is_multiple_of(2) { SECTOR - 1 } else { 0 };
            (0..SECTOR).try_for_each(|nth| self.set(sector * SECTOR + (nth ^ flip), 0xff))?;
            self.is_written[sector * SECTOR..][..SECTOR].fill(false);
        }
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        nor_flash::check_write(self, offset, bytes.len()).unwrap();
        (offset as usize..).zip(bytes).try_for_each(|(at, byte)| {
            assert!(!self.is_written[at], "{at} was written with no erase");
            let result = self.set(at, self.bytes[at] & byte);
            self.is_written[at] = self.bytes[at] != 0xff;
            result
        })
    }
}

/// Stores at random. Each store is tried with a cut after every one of its bytes, and some go on
/// from a cut, so that recovering is cut as well.
fn cut_everywhere<const SECTOR: usize, const UNIT: usize>(
    mut flash: Flash<SECTOR, UNIT>,
    stores: usize,
    longest: usize,
) {
    let mut random = Random(SECTOR as u32);
    flash.journal("other").write(0, b"kept").unwrap();
    for _ in 0..stores {
        let (slot, length) = (random.below(3), random.below(longest * 9 / 8));
        let (old, bytes) = (flash.slots(), random.bytes(length.saturating_sub(longest / 8)));
        let (mut new, mut outcomes) = (old.clone(), Vec::new());
        new[slot] = bytes.clone();
        for power in 0.. {
            let mut cut = Flash { power, torn_bits: random.below(256) as u8, ..flash.clone() };
            let result = cut.store(slot as u8, &bytes);
            cut.power = usize::MAX;
            let found = cut.slots();
            assert!(found == new || (result.is_err() && found == old), "cut after {power}");
            assert_eq!(cut.slot("other", 0), b"kept");
            if result.is_ok() {
                flash = outcomes.pop().filter(|_| random.below(4) == 0).unwrap_or(cut);
                break;
            }
            if random.below(power + 1) == 0 {
                outcomes = vec![cut.clone()];
            }
            let mut next = found;
            next[(slot + 1) % 3] = b"after the cut".to_vec();
            cut.store((slot as u8 + 1) % 3, b"after the cut").unwrap();
            assert!(cut.slots() == next, "cut after {power}");
        }
    }
    assert!(flash.erases.iter().all(|&it| it > 0), "{:?}", flash.erases);
}

#[test]
fn a_power_cut_after_any_byte_leaves_the_old_save_or_the_new() {
    cut_everywhere(Flash::<256>::blank(10), 60, 300);
    cut_everywhere(Flash::<128, 32>::holding(Random(7).bytes(128 * 12)), 40, 150);
    cut_everywhere(Flash::<4096>::blank(4), 16, 2048);
}

#[test]
fn ten_thousand_saves_wear_the_sectors_evenly() {
    let (mut flash, mut random) = (Flash::<4096>::blank(JOURNAL_BYTES / 4096), Random(1));
    let (kept, noise) = (random.bytes(3000), random.bytes(4096));
    flash.store(2, &kept).unwrap();
    for nth in 0..10_000 {
        let (slot, length) = if nth % 5 == 0 { (1, 24) } else { (0, 1024 + random.below(1024)) };
        let bytes = &noise[random.below(2048)..][..length];
        flash.store(slot, bytes).unwrap();
        assert!(flash.slot("game", slot) == bytes);
    }
    assert!(flash.slot("game", 2) == kept);
    let (least, most) = (flash.erases.iter().min().unwrap(), flash.erases.iter().max().unwrap());
    assert!(most - least <= 1 && *most <= 110, "{:?}", flash.erases);
}

#[test]
fn it_holds_what_a_map_would_and_refuses_only_what_cannot_fit() {
    let (mut flash, mut random) = (Flash::<256, 4>::blank(8), Random(2));
    let (mut model, mut refusals) = (BTreeMap::<u8, Vec<u8>>::new(), 0);
    for _ in 0..3000 {
        let (slot, length) = ([0, 1, 7, 254, 255][random.below(5)], random.below(500));
        let bytes = random.bytes(length.saturating_sub(100));
        let others = model.iter().filter(|it| *it.0 != slot && !it.1.is_empty()).map(|it| it.1);
        let needed: usize =
            others.chain([&bytes]).map(|it| 32 + it.len().next_multiple_of(32)).sum();
        let before = flash.bytes.clone();
        if needed <= 1024 - 32 || bytes.is_empty() {
            flash.store(slot, &bytes).unwrap();
            model.insert(slot, bytes);
        } else {
            assert_eq!(flash.store(slot, &bytes), Err(SaveError::StorageFull));
            assert!(flash.bytes == before);
            refusals += 1;
        }
        assert!(model.iter().all(|(&slot, bytes)| flash.slot("game", slot) == *bytes));
    }
    assert!(refusals > 100, "{refusals}");
    assert_eq!(flash.store(0, &[0; 5000]), Err(SaveError::StorageFull));
}

#[test]
fn another_games_saves_are_hidden_and_are_kept_until_their_space_is_needed() {
    let mut flash = Flash::<256>::blank(8);
    flash.journal("other").write(0, &[1; 400]).unwrap();
    assert!(flash.slot("game", 0).is_empty());
    (0..20).for_each(|nth| flash.store(0, &[nth; 400]).unwrap());
    assert_eq!(flash.slot("other", 0), [1; 400]);
    flash.store(1, &[2; 400]).unwrap();
    assert_eq!(flash.slots(), [vec![19; 400], vec![2; 400], vec![]]);
    assert!(flash.slot("other", 0).is_empty());
}

#[test]
fn damage_to_any_byte_touches_one_slot_at_most() {
    let mut flash = Flash::<256>::blank(4);
    (0..5).for_each(|nth| flash.store(nth % 3, &[nth; 40]).unwrap());
    let whole = flash.slots();
    for at in 0..flash.bytes.len() {
        let mut damaged = flash.clone();
        damaged.bytes[at] ^= 0x10;
        let found = damaged.slots();
        assert!(found.iter().all(|it| it.len() == 40), "{at}");
        let differences = found.concat().into_iter().zip(whole.concat()).filter(|(a, b)| a != b);
        assert!(differences.count() <= 1, "{at}");
    }
}

#[test]
fn a_worn_byte_is_noticed_and_loses_nothing() {
    for worn in 0..512 {
        let mut flash = Flash::<256>::blank(4);
        flash.store(0, b"old").unwrap();
        flash.worn = Some(worn + 96);
        flash.store(1, &[0; 100]).unwrap();
        assert_eq!(flash.slots(), [b"old".to_vec(), vec![0; 100], vec![]]);
    }
}

/// Players' saves must outlive updates, so these bytes may never change their meaning.
#[test]
fn the_first_format_is_read_and_written() {
    let (bank, record) = ([0x4a4c_5349, 1, 0, 0x3421_c76f], [0x4249_d707, 3, 4, 0x5aaf_e08e]);
    let headers = [bank, bank, record, record].concat().into_iter().flat_map(u32::to_le_bytes);
    let mut flash = Flash::<256>::blank(2);
    flash.store(3, b"save").unwrap();
    assert_eq!(flash.bytes[..69], headers.chain(*b"save\xff").collect::<Vec<_>>());
    assert_eq!(flash.slot("game", 3), b"save");
    assert_eq!(flash.journal("game").read(3, &mut [0; 3]), Err(SaveError::TooLarge));
}
