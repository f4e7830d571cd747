//! Fonts from PNG sheets, BDF files and TrueType or OpenType files, as bitmaps of one bit a pixel.

mod bdf;
mod outline;
mod sheet;

use std::collections::BTreeMap;

use isolume_core::format::LARGEST_GLYPH;

use crate::art::ArtError;
use crate::diagnostic::Location;
pub(crate) use sheet::SheetFont;

/// A `<font>`, or several of one name. The first face that has a character gives it.
pub(crate) struct Font {
    pub name: String,
    pub faces: Vec<Face>,
    /// Characters to keep, though the pack's text may not have them.
    pub kept: String,
    /// Where each face is declared.
    pub declared_at: Vec<Location>,
}

/// One font file.
pub(crate) struct Face {
    /// The pixels of a line above and below its baseline.
    pub ascent: i32,
    pub descent: i32,
    glyphs: Glyphs,
}

enum Glyphs {
    Bitmaps(BTreeMap<char, Glyph>),
    /// These are drawn only when they are wanted, as a font may have tens of thousands.
    Outlines(Box<outline::OutlineFont>),
}

/// A character's pixels, trimmed to its ink.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Glyph {
    /// From the top, with the leftmost pixel in bit 0.
    pub rows: Vec<u64>,
    pub width: u32,
    /// Its top left, from the pen's place on the baseline; `y` grows downward.
    pub left: i32,
    pub top: i32,
    pub advance: i32,
}

impl Face {
    /// Reads a BDF, TrueType or OpenType file, whatever it is called. `size` is the pixels to the em
    /// at which outlines are drawn.
    pub fn parse(bytes: Vec<u8>, size: Option<u32>) -> Result<Self, ArtError> {
        // Comments are often in Latin-1, and nothing that is read can be outside ASCII.
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(64)]);
        match text.trim_start().starts_with("STARTFONT") {
            true => bdf::parse(&encoding_rs::UTF_8.decode(&bytes).0),
            false => outline::parse(bytes, size),
        }
    }

    pub fn glyph(&self, character: char) -> Result<Option<Glyph>, ArtError> {
        match &self.glyphs {
            Glyphs::Bitmaps(all) => Ok(all.get(&character).cloned()),
            Glyphs::Outlines(font) => font.glyph(character),
        }
    }
}

impl Glyph {
    /// From a bitmap of `size` pixels whose top left is at `corner`.
    fn new(
        character: char,
        [width, height]: [u32; 2],
        [left, top]: [i32; 2],
        advance: i32,
        is_ink: impl Fn(u32, u32) -> bool,
    ) -> Result<Self, ArtError> {
        let span = |length: u32, has_ink: &dyn Fn(u32) -> bool| {
            let first = (0..length).find(|&it| has_ink(it)).unwrap_or(0);
            first..(0..length).rfind(|&it| has_ink(it)).map_or(0, |last| last + 1)
        };
        let columns = span(width, &|x| (0..height).any(|y| is_ink(x, y)));
        let rows = span(height, &|y| (0..width).any(|x| is_ink(x, y)));
        let (left, top) = match rows.is_empty() {
            true => (0, 0),
            false => (left + columns.start as i32, top + rows.start as i32),
        };
        if columns.len().max(rows.len()) > LARGEST_GLYPH as usize
            || left.abs().max(top.abs()) > i32::from(i8::MAX)
            || !(0..=u8::MAX.into()).contains(&advance)
        {
            return Err(too_large(character));
        }
        let row = |y| columns.clone().rfold(0, |bits, x| bits << 1 | u64::from(is_ink(x, y)));
        Ok(Self { rows: rows.map(row).collect(), width: columns.len() as u32, left, top, advance })
    }
}

fn too_large(character: char) -> ArtError {
    ArtError::new(
        format!("the glyph for {character:?} is too large, or too far from its baseline"),
        format!("keep glyphs within {LARGEST_GLYPH} pixels each way; `Text::scale` enlarges them"),
    )
}
