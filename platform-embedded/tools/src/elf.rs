//! What a linked firmware holds.

use crate::Result;
use object::elf::SHF_ALLOC;
use object::read::elf::{ElfFile32, SectionHeader};
use object::{Endianness, Object, ObjectSection, ObjectSymbol, SectionKind, SymbolKind};
use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

pub struct Firmware {
    pub path: PathBuf,
    /// Code, constants, and the first values of statics.
    pub flash_bytes: u64,
    pub static_bytes: u64,
    /// In order of address, with their names as the source has them.
    pub functions: Vec<(Range<u64>, String)>,
    symbols: HashMap<String, u64>,
}

impl Firmware {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = std::fs::read(path)?;
        let file = ElfFile32::<Endianness>::parse(&*bytes)?;
        let (mut flash_bytes, mut static_bytes) = (0, 0);
        for section in file.sections() {
            if section.elf_section_header().sh_flags(file.endian()).contains(SHF_ALLOC) {
                let zeroed = section.kind() == SectionKind::UninitializedData;
                flash_bytes += if zeroed { 0 } else { section.size() };
                let changes = zeroed || section.kind() == SectionKind::Data;
                static_bytes += if changes { section.size() } else { 0 };
            }
        }
        let (mut functions, mut symbols) = (Vec::new(), HashMap::new());
        for symbol in file.symbols() {
            let (name, mut address) = (symbol.name()?, symbol.address());
            if symbol.kind() == SymbolKind::Text {
                // On Arm, the lowest bit says "Thumb".
                address &= !1;
                let name = addr2line::demangle_auto(name.into(), None).into_owned();
                functions.push((address..address + symbol.size(), name));
            }
            symbols.insert(name.to_owned(), address);
        }
        functions.sort_by_key(|(range, _)| (range.start, range.end));
        Ok(Self { path: path.to_owned(), flash_bytes, static_bytes, functions, symbols })
    }

    pub fn address_of(&self, symbol: &str) -> Result<u64> {
        Ok(*self.symbols.get(symbol).ok_or(format!("the firmware has no `{symbol}`"))?)
    }

    /// The function that an address lies in, as an index into `functions`.
    pub fn function_at(&self, address: u64) -> usize {
        self.functions.partition_point(|(range, _)| range.start <= address).saturating_sub(1)
    }
}
