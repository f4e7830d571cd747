//! The headers of banks and of records, as they lie in flash.

use isolume_core::format::checksum;

/// A header takes this much, and every record starts at a multiple of it.
pub(super) const HEADER_BYTES: usize = 32;
const COPY_BYTES: usize = HEADER_BYTES / 2;

/// Three little-endian words and their checksum, twice over. Either copy is enough, so damage to
/// one cannot hide the records that follow.
pub(super) fn encode(words: [u32; 3]) -> [u8; HEADER_BYTES] {
    let [first, second, third] = words.map(u32::to_le_bytes);
    let check = checksum([first, second, third].as_flattened()).to_le_bytes();
    bytemuck::cast([[first, second, third, check]; 2])
}

/// Gives `None` for blank flash, and for a header that was cut short within its first copy.
pub(super) fn decode(bytes: &[u8; HEADER_BYTES]) -> Option<[u32; 3]> {
    bytes.as_chunks::<COPY_BYTES>().0.iter().find_map(|copy| {
        let word = |nth: usize| u32::from_le_bytes(copy.as_chunks().0[nth]);
        (word(3) == checksum(&copy[..12])).then(|| [word(0), word(1), word(2)])
    })
}
