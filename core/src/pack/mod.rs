//! Compiled content, checked once and then read where it lies.

mod art;
mod audio;
mod backdrop;
mod baked;
mod check;
mod data;
mod entity;
mod font;
#[doc(hidden)]
pub mod format;
mod framing;
mod geometry;
mod ids;
mod include;
mod optional;
mod particles;
mod platform;
mod room;
mod scene;
mod script;
mod shade;
mod tiles;
mod view;

pub use audio::{SAMPLE_RATE, SoundBank};
pub use data::Data;
pub use ids::FontId;
pub use ids::{AnimationId, DefinitionId, ElementId, MaterialId, SceneId};
pub use ids::{AspectId, DamageId, MessageId, SideId, VariableId};
pub use ids::{ItemId, LanguageId, NodeId};
pub use ids::{MusicId, SoundId};
pub use particles::Particles;

use core::fmt;
use format::{Header, MAGIC, Section, Tables, VERSION};

/// Scenes and their art, as made by the compiler.
#[derive(Clone, Copy)]
pub struct Pack<'a> {
    pub(crate) tables: Tables<'a>,
    checksum: u32,
}

/// Why bytes are not a usable pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PackError {
    /// They do not start as a pack does.
    NotAPack,
    /// They do not lie on a multiple of 4 in memory.
    Misaligned,
    /// They are in a format version that this engine does not know.
    Version(u32),
    /// They are shorter or longer than the pack says it is.
    WrongLength,
    /// They fail their checksum.
    Damaged,
    /// The named part contradicts the rest.
    Invalid(&'static str),
}

impl fmt::Display for PackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const REMEDY: &str = "copy it again, or rebuild it with `isolume pack`";
        match self {
            Self::NotAPack => write!(f, "this is not a pack; make one with `isolume pack`"),
            Self::Misaligned => write!(f, "the pack is not 4-byte aligned; use `include_pack!`"),
            Self::Version(version) => write!(
                f,
                "the pack has format version {version} and this engine reads up to {VERSION}; \
                 update the engine, or rebuild the pack"
            ),
            Self::WrongLength => write!(f, "the pack is cut short or has extra bytes; {REMEDY}"),
            Self::Damaged => write!(f, "the pack fails its checksum; {REMEDY}"),
            Self::Invalid(part) => write!(f, "the pack has invalid {part}; {REMEDY}"),
        }
    }
}

impl core::error::Error for PackError {}

impl<'a> Pack<'a> {
    /// Checks the bytes, in time proportional to their length, and borrows them.
    pub fn open(bytes: &'a [u8]) -> Result<Self, PackError> {
        if !bytes.starts_with(&MAGIC) {
            return Err(PackError::NotAPack);
        }
        let (header, body) =
            bytes.split_at_checked(size_of::<Header>()).ok_or(PackError::WrongLength)?;
        let header: &Header =
            bytemuck::try_from_bytes(header).map_err(|_| PackError::Misaligned)?;
        if !(1..=VERSION).contains(&header.version) {
            return Err(PackError::Version(header.version));
        }
        if header.length as usize != bytes.len() || !bytes.len().is_multiple_of(4) {
            return Err(PackError::WrongLength);
        }
        if header.checksum != format::checksum(body) {
            return Err(PackError::Damaged);
        }
        let tables = read_sections(bytes, header).ok_or(PackError::Invalid("sections"))?;
        check::tables(&tables).map_err(PackError::Invalid)?;
        Ok(Self { tables, checksum: header.checksum })
    }

    /// The scenes, in the order they were compiled, each with its name.
    pub fn scenes(&self) -> impl Iterator<Item = (SceneId, &'a str)> + use<'a> {
        let (scenes, text) = (self.tables.scenes, self.tables.text);
        scenes
            .iter()
            .map(move |it| (SceneId(it.name.hash), it.name.text.of_text(text).unwrap_or("")))
    }

    /// A number that tells this content from any other.
    pub fn checksum(&self) -> u32 {
        self.checksum
    }

    /// The raw records, for the engine's own tools.
    #[doc(hidden)]
    pub fn tables(&self) -> &Tables<'a> {
        &self.tables
    }
}

impl fmt::Debug for Pack<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pack").field("checksum", &self.checksum).finish_non_exhaustive()
    }
}

fn read_sections<'a>(bytes: &'a [u8], header: &Header) -> Option<Tables<'a>> {
    let length = (header.sections as usize).checked_mul(size_of::<Section>())?;
    let directory = bytes.get(size_of::<Header>()..)?.get(..length)?;
    let mut tables = Tables::default();
    for section in bytemuck::try_cast_slice::<u8, Section>(directory).ok()? {
        let content = format::Span { start: section.offset, len: section.length }.get(bytes)?;
        section.offset.is_multiple_of(4).then_some(())?;
        tables.insert(section.tag, content)?;
    }
    Some(tables)
}
