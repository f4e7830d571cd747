//! Pack records for fonts.

#![allow(missing_docs, reason = "part of the hidden pack format")]

use super::format::{Name, Span, records};

/// The widest and tallest glyph. With its outline, a row fits in 64 bits.
pub const LARGEST_GLYPH: u32 = 62;

records! {
    Font {
        name: Name,
        /// By rising character.
        glyphs: Span,
        /// The pixels from one line to the next.
        line_height: u8,
        /// The pixels from the top of a line to its baseline.
        ascent: u8,
        /// The furthest that any glyph reaches outside its line or its advance.
        overhang: u8,
        reserved: u8,
    }

    Glyph {
        /// Its code point, little-endian.
        character: [u8; 3],
        advance: u8,
        /// In `bytes`: its rows from the top, each in whole bytes, with the leftmost pixel in bit 0.
        rows: u32,
        width: u8,
        height: u8,
        /// Its top left, from the pen's place on the baseline.
        left: i8,
        top: i8,
    }
}

impl Glyph {
    pub fn code_point(&self) -> u32 {
        let [low, middle, high] = self.character;
        u32::from_le_bytes([low, middle, high, 0])
    }
}
