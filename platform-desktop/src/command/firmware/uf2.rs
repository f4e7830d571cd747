//! UF2, the file that an RP2040 or RP2350 takes when it is plugged in as a drive.

use std::collections::BTreeMap;

/// Where both chips show their flash.
pub const FLASH: u64 = 0x1000_0000;
/// The boot ROMs take exactly this much from each block.
const PAGE: usize = 256;
const BLOCK: usize = 512;

/// Makes a file for one `family` of chip that writes each run of bytes at its address.
pub fn encode<'a>(family: u32, runs: impl IntoIterator<Item = (u64, &'a [u8])>) -> Vec<u8> {
    let mut pages = BTreeMap::<u64, [u8; PAGE]>::new();
    for (address, &byte) in runs.into_iter().flat_map(|(start, bytes)| (start..).zip(bytes)) {
        let within = address % PAGE as u64;
        pages.entry(address - within).or_insert([0; PAGE])[within as usize] = byte;
    }
    // The RP2040's boot ROM tells when to erase from a block's number and not from its address
    // (erratum E14), so no page may be left out.
    let (first, last) = (pages.keys().next().copied(), pages.keys().last().copied());
    for address in (first.unwrap_or(0)..last.unwrap_or(0)).step_by(PAGE) {
        pages.entry(address).or_insert([0; PAGE]);
    }
    const HAS_FAMILY: u32 = 0x2000;
    let (mut file, count) = (Vec::new(), pages.len() as u32);
    for (number, (address, page)) in (0..).zip(pages) {
        let header = [
            0x0a32_4655,
            0x9e5d_5157,
            HAS_FAMILY,
            address as u32,
            PAGE as u32,
            number,
            count,
            family,
        ];
        file.extend(header.into_iter().flat_map(u32::to_le_bytes).chain(page));
        file.resize(file.len().next_multiple_of(BLOCK) - 4, 0);
        file.extend(0x0ab1_6f30_u32.to_le_bytes());
    }
    file
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_between_runs_is_filled_with_pages() {
        let file = encode(0, [(FLASH + 4, &[1][..]), (FLASH + 800, &[2][..])]);
        let address = |block: &[u8]| u32::from_le_bytes(*block[12..].first_chunk().unwrap());
        let addresses: Vec<_> = file.chunks(BLOCK).map(|it| u64::from(address(it))).collect();
        assert_eq!(addresses, [0, 256, 512, 768].map(|it| FLASH + it));
        assert_eq!([file[32 + 4], file[3 * BLOCK + 32 + 32]], [1, 2]);
    }
}
