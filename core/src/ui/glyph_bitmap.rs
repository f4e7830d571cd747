//! The pixels of one glyph in its place.

use super::font::{Glyph, HEIGHT};
use crate::math::{Point, Rect};

/// A glyph's rows, with a margin of one font pixel all round for its outline.
pub(super) const ROWS: usize = HEIGHT + 2;

/// A glyph, as rows of bits with the leftmost in bit 0.
pub(super) struct GlyphBitmap {
    /// Of its margin, on the screen.
    pub(super) corner: Point,
    pub(super) letter: [u16; ROWS],
    /// It has no pixel of the letter, and reaches no pixel of the letters beside it.
    pub(super) outline: [u16; ROWS],
}

impl GlyphBitmap {
    pub(super) fn new(glyph: Glyph, corner: Point, outlined: bool) -> Self {
        let mut bitmap = Self { corner, letter: [0; ROWS], outline: [0; ROWS] };
        for (row, bits) in bitmap.letter[1..].iter_mut().zip(glyph.rows()) {
            *row = u16::from(bits) << 1;
        }
        if outlined {
            let mut above = 0;
            for row in 0..ROWS {
                let here = bitmap.letter[row];
                let near = above | here | bitmap.letter.get(row + 1).unwrap_or(&0);
                (bitmap.outline[row], above) = ((near << 1 | near | near >> 1) & !here, here);
            }
        }
        bitmap
    }

    /// Gives `rows`, its letter or its outline, as rectangles.
    pub(super) fn runs(&self, rows: &[u16; ROWS], scale: u32, fill: &mut dyn FnMut(Rect)) {
        for (row, mut bits) in (0..).zip(rows.map(u32::from)) {
            while bits != 0 {
                let start = bits.trailing_zeros();
                let length = (bits >> start).trailing_ones();
                let run =
                    Rect::new((start * scale) as i32, row * scale as i32, length * scale, scale);
                fill(run.moved(self.corner));
                bits &= u32::MAX << (start + length);
            }
        }
    }
}

/// Sets the pixels whose bits are set.
#[inline(always)]
pub(super) fn put(pixels: &mut [u8], mut bits: u32, index: u8) {
    let mut pixels = pixels.iter_mut();
    while bits != 0
        && let Some(pixel) = pixels.next()
    {
        if bits & 1 != 0 {
            *pixel = index;
        }
        bits >>= 1;
    }
}
