//! What a linked firmware holds.

use super::Failure;
use isolume_core::{Pack, format};
use object::elf::{PT_LOAD, SHF_ALLOC};
use object::read::elf::{ElfFile32, ProgramHeader, SectionHeader};
use object::{Endianness, Object, ObjectSection, ObjectSymbol, SectionKind, SymbolKind};
use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

pub struct Firmware {
    pub path: PathBuf,
    /// Code, constants, and the first values of statics.
    pub flash_bytes: u64,
    pub static_bytes: u64,
    /// In order of address, with their mangled names.
    pub functions: Vec<(Range<u64>, String)>,
    /// The mangled name and the size of each static.
    pub statics: Vec<(String, u64)>,
    /// What goes into flash, by address.
    pub segments: Vec<(u64, Vec<u8>)>,
    /// The size of each section, by name.
    pub sections: HashMap<String, u64>,
    symbols: HashMap<String, u64>,
}

impl Firmware {
    pub fn read(path: &Path) -> Result<Self, Failure> {
        Self::parse(path).map_err(|error| Failure::file(path, error, "delete it, and build again"))
    }

    fn parse(path: &Path) -> Result<Self, Box<dyn std::error::Error>> {
        let bytes = std::fs::read(path)?;
        let file = ElfFile32::<Endianness>::parse(&*bytes)?;
        let (mut flash_bytes, mut static_bytes) = (0, 0);
        let mut sections = HashMap::new();
        for section in file.sections() {
            sections.insert(section.name()?.to_owned(), section.size());
            if section.elf_section_header().sh_flags(file.endian()).contains(SHF_ALLOC) {
                let zeroed = section.kind() == SectionKind::UninitializedData;
                flash_bytes += if zeroed { 0 } else { section.size() };
                let changes = zeroed || section.kind() == SectionKind::Data;
                static_bytes += if changes { section.size() } else { 0 };
            }
        }
        let (mut segments, endian) = (Vec::new(), file.endian());
        for header in file.elf_program_headers().iter().filter(|it| it.p_type(endian) == PT_LOAD) {
            let content = header.data(endian, &*bytes).map_err(|()| "a segment is cut short")?;
            if !content.is_empty() {
                segments.push((header.p_paddr(endian).into(), content.to_vec()));
            }
        }
        let (mut functions, mut statics, mut symbols) = (Vec::new(), Vec::new(), HashMap::new());
        for symbol in file.symbols() {
            let (name, mut address) = (symbol.name()?, symbol.address());
            if symbol.kind() == SymbolKind::Text {
                // On Arm, the lowest bit says "Thumb".
                address &= !1;
                functions.push((address..address + symbol.size(), name.to_owned()));
            } else if symbol.kind() == SymbolKind::Data {
                statics.push((name.to_owned(), symbol.size()));
            }
            symbols.insert(name.to_owned(), address);
        }
        functions.sort_by_key(|(range, _)| (range.start, range.end));
        Ok(Self {
            path: path.to_owned(),
            flash_bytes,
            static_bytes,
            functions,
            statics,
            segments,
            sections,
            symbols,
        })
    }

    pub fn runs(&self) -> impl Iterator<Item = (u64, &[u8])> {
        self.segments.iter().map(|(address, bytes)| (*address, &**bytes))
    }

    /// The size of each tier of code that runs from RAM.
    pub fn ram_code_tiers(&self) -> impl Iterator<Item = usize> {
        (1..).map_while(|tier| {
            self.sections.get(&format!(".ram_code.{tier}")).map(|&it| it as usize)
        })
    }

    pub fn ram_code_bytes(&self) -> usize {
        self.ram_code_tiers().sum()
    }

    /// The address after its last byte.
    pub fn end_of_flash(&self) -> u64 {
        self.runs().map(|(start, bytes)| start + bytes.len() as u64).max().unwrap_or(0)
    }

    pub fn address_of(&self, symbol: &str) -> Result<u64, Failure> {
        self.symbols.get(symbol).copied().ok_or_else(|| {
            let remedy = "build the game with the same version of the engine as this command";
            Failure::file(&self.path, format!("the firmware has no `{symbol}`"), remedy)
        })
    }

    /// The value of a 32-bit static in flash.
    pub fn word_at(&self, symbol: &str) -> Option<u32> {
        let address = self.symbols.get(symbol)?;
        let bytes = self.runs().find_map(|(start, bytes)| {
            bytes.get(usize::try_from(address.checked_sub(start)?).ok()?..)?.first_chunk()
        })?;
        Some(u32::from_le_bytes(*bytes))
    }

    /// The bytes of the first pack in it.
    pub fn pack(&self) -> Option<Vec<u32>> {
        self.segments.iter().find_map(|(_, bytes)| {
            let words: Vec<_> =
                bytes.as_chunks().0.iter().map(|it| u32::from_ne_bytes(*it)).collect();
            (0..words.len()).find_map(|start| {
                let rest: &[u8] = bytemuck::cast_slice(&words[start..]);
                let header = rest.get(..size_of::<format::Header>())?;
                let length = bytemuck::from_bytes::<format::Header>(header).length as usize;
                Pack::open(rest.get(..length)?).ok()?;
                Some(words[start..][..length / 4].to_vec())
            })
        })
    }

    /// The function that an address lies in, as an index into `functions`.
    pub fn function_at(&self, address: u64) -> usize {
        self.functions.partition_point(|(range, _)| range.start <= address).saturating_sub(1)
    }
}
