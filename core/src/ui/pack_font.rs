//! The fonts that a pack holds.

use super::font::{self, BASELINE, HEIGHT, is_invisible};
use super::text::Metrics;
use crate::math::{Point, Rect};
use crate::pack::format::{self, HAS_FONTS, LARGEST_GLYPH, Tables};

/// Characters that a line of Chinese or Japanese may not start with, and may not end with.
const CLOSING: &str = "、。，．・：；？！ー〜々）」』】〉》ぁぃぅぇぉっゃゅょァィゥェォッャュョ";
const OPENING: &str = "（「『【〈《";

/// A font for [`Text`](super::Text): the built-in one, or a `<font>` from
/// [`World::font`](crate::World::font). A character that it lacks is drawn in the built-in font.
#[derive(Clone, Copy)]
pub struct Font<'a> {
    record: Option<&'a format::Font>,
    glyphs: &'a [format::Glyph],
    bytes: &'a [u8],
}

/// A glyph of a pack's font, or the built-in one that stands in for it.
struct Shape<'a> {
    /// Its pixels, from the pen's place on the baseline.
    left: i32,
    top: i32,
    width: u32,
    height: usize,
    advance: u32,
    rows: Rows<'a>,
}

enum Rows<'a> {
    Packed(&'a [u8]),
    BuiltIn([u8; HEIGHT]),
}

impl Shape<'_> {
    /// One row, with the leftmost pixel in bit 1 so that the outline has a place. Rows outside it
    /// are empty.
    fn row(&self, row: usize) -> u64 {
        let (rows, stride) = match &self.rows {
            _ if row >= self.height => return 0,
            Rows::Packed(rows) => (*rows, self.width.div_ceil(8) as usize),
            Rows::BuiltIn(rows) => (&rows[..], 1),
        };
        let bytes = rows.get(row * stride..(row + 1) * stride).unwrap_or(&[]);
        bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte)) << 1
    }

    /// A row of the shape grown by a pixel all round.
    fn grown_row(&self, row: usize) -> u64 {
        let near = self.row(row.wrapping_sub(1)) | self.row(row) | self.row(row.wrapping_add(1));
        near << 1 | near | near >> 1
    }
}

impl<'a> Font<'a> {
    /// The font that needs no pack.
    pub const BUILT_IN: Self = Self { record: None, glyphs: &[], bytes: &[] };

    pub(crate) fn new(all: &Tables<'a>, record: &'a format::Font) -> Self {
        Self { record: Some(record), glyphs: record.glyphs.of(all.glyphs), bytes: all.bytes }
    }

    /// The pixels from one line to the next.
    pub fn line_height(&self) -> u32 {
        self.record().map_or(HEIGHT as u32, |it| it.line_height.max(1).into())
    }

    /// Whether it can show a character, by itself or with the built-in font's help.
    pub fn has(&self, character: char) -> bool {
        self.find(character).is_some() || font::has(character)
    }

    /// `None` for the built-in font.
    #[inline]
    pub(super) fn record(&self) -> Option<&'a format::Font> {
        self.record.filter(|_| HAS_FONTS)
    }

    fn find(&self, character: char) -> Option<&'a format::Glyph> {
        let code_point =
            u32::from(if matches!(character, '\t' | '\u{a0}') { ' ' } else { character });
        self.glyphs.get(self.glyphs.binary_search_by_key(&code_point, |it| it.code_point()).ok()?)
    }

    /// Takes the first glyph off `text`.
    #[inline(never)]
    fn take(&self, text: &mut &str) -> Option<Shape<'a>> {
        *text = text.trim_start_matches(is_invisible);
        let mut characters = text.chars();
        let Some(glyph) = self.find(characters.next()?) else {
            let glyph = font::Glyph::take(text)?;
            let (width, rows) = (glyph.width(), Rows::BuiltIn(glyph.rows()));
            let top = -(BASELINE as i32);
            return Some(Shape { left: 0, top, width, height: HEIGHT, advance: width + 1, rows });
        };
        *text = characters.as_str();
        Some(Shape {
            left: glyph.left.into(),
            top: glyph.top.into(),
            width: u32::from(glyph.width).min(LARGEST_GLYPH),
            height: glyph.height.into(),
            advance: glyph.advance.into(),
            rows: Rows::Packed(self.bytes.get(glyph.rows as usize..).unwrap_or(&[])),
        })
    }

    pub(super) fn take_metrics(&self, text: &mut &str) -> Option<Metrics> {
        let character = text.chars().next()?;
        let Shape { left, width, advance, .. } = self.take(text)?;
        // Chinese and Japanese have no spaces, and break between almost any two characters.
        let is_ideographic = |it| matches!(it, '\u{2e80}'..='\u{9fff}' | '\u{ff00}'..='\u{ffef}');
        let breaks_after = text.chars().next().is_some_and(|next| {
            (is_ideographic(character) || is_ideographic(next))
                && !OPENING.contains(character)
                && !CLOSING.contains(next)
                && !next.is_ascii_punctuation()
        });
        Some(Metrics { width: width.saturating_add_signed(left), advance, breaks_after })
    }

    /// Gives the pixels in and near `clip` of a line whose top left is at `corner`, as rectangles.
    /// With `grown`, they are those of the letters and their outline together.
    pub(super) fn each_run(
        &self,
        mut line: &str,
        (corner, scale): (Point, u32),
        grown: bool,
        clip: &Rect,
        fill: &mut dyn FnMut(Rect),
    ) {
        let (ascent, step) = (self.record.map_or(0, |it| i32::from(it.ascent)), scale as i32);
        let mut pen = corner.x;
        while let Some(shape) = self.take(&mut line) {
            let left = pen.saturating_add((shape.left - 1) * step);
            pen = pen.saturating_add_unsigned(shape.advance * scale);
            if left >= clip.right
                || left.saturating_add_unsigned((shape.width + 2) * scale) <= clip.left
            {
                continue;
            }
            for row in -1..=shape.height as i32 {
                let top = corner.y.saturating_add((ascent + shape.top + row) * step);
                let mut bits = match grown {
                    _ if top >= clip.bottom || top.saturating_add(step) <= clip.top => 0,
                    true => shape.grown_row(row as usize),
                    false => shape.row(row as usize),
                };
                while bits != 0 {
                    let start = bits.trailing_zeros();
                    let length = (bits >> start).trailing_ones();
                    fill(Rect::new(
                        left.saturating_add_unsigned(start * scale),
                        top,
                        length * scale,
                        scale,
                    ));
                    bits &= u64::MAX.unbounded_shl(start + length);
                }
            }
        }
    }
}

impl Default for Font<'_> {
    fn default() -> Self {
        Self::BUILT_IN
    }
}

impl core::fmt::Debug for Font<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Font").field("glyphs", &self.glyphs.len()).finish_non_exhaustive()
    }
}
