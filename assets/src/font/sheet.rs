//! A font drawn as a grid of cells in one picture.

use std::collections::BTreeMap;

use super::{Face, Glyph, Glyphs};
use crate::art::{ArtError, Clip, Image, Rgba, Sheet};

/// How a picture is read as a font.
pub(crate) struct SheetFont {
    pub sheet: Sheet,
    /// The character in each cell, in reading order; by default, ASCII.
    pub characters: Option<Vec<char>>,
    /// The rows of a cell above the baseline; by default, where most glyphs end.
    pub baseline: Option<u32>,
    /// Whether each glyph takes its whole cell, and not its ink and one pixel more.
    pub is_monospace: bool,
}

impl SheetFont {
    pub fn read(&self, image: &Image) -> Result<Face, ArtError> {
        let cells = Clip::from_sheet(image, &self.sheet)?.frames;
        let ([width, height], is_ink) = (self.sheet.frame, ink_of(image));
        let is_blank = |cell: usize| {
            cells.get(cell).is_some_and(|it| !it.image.pixels().iter().any(|&it| is_ink(it)))
        };
        let characters = self.characters.clone().unwrap_or_else(|| {
            // The space shows where ASCII starts. Cells past it could be in any code page.
            let first = match cells.len() {
                128.. if is_blank(32) => '\0',
                _ if is_blank(0) => ' ',
                _ => '!',
            };
            (first..='~').take(cells.len()).collect()
        });
        if self.characters.is_none() && cells.len() < 59 || characters.len() > cells.len() {
            let cause = match self.characters {
                Some(_) => {
                    format!("it has {} cells, for {} characters", cells.len(), characters.len())
                }
                None => format!("it has {} cells, which are too few to be ASCII", cells.len()),
            };
            return Err(ArtError::new(
                cause,
                "list what is in its cells, in order, in `characters`",
            ));
        }

        let mut glyphs = BTreeMap::new();
        for (character, cell) in characters.into_iter().zip(&cells) {
            let is_ink = |x, y| is_ink(cell.image.get(x, y));
            let mut glyph = Glyph::new(character, [width, height], [0, 0], width as i32, is_ink)?;
            if !self.is_monospace {
                let ink = if glyph.rows.is_empty() { width / 3 } else { glyph.width };
                (glyph.left, glyph.advance) = (0, ink as i32 + 1);
            }
            if !glyph.rows.is_empty() || character.is_whitespace() {
                glyphs.entry(character).or_insert(glyph);
            }
        }
        let inked = glyphs.values().filter(|it| !it.rows.is_empty());
        let Some(usual) = commonest(inked.map(|it| it.top + it.rows.len() as i32)) else {
            return Err(ArtError::new(
                "its cells are all blank",
                "draw on a clear or plain ground",
            ));
        };
        let ascent = self.baseline.map_or(usual, |it| it as i32);
        glyphs.values_mut().for_each(|glyph| glyph.top -= ascent);
        Ok(Face { ascent, descent: height as i32 - ascent, glyphs: Glyphs::Bitmaps(glyphs) })
    }
}

/// Tells the letters from the ground, which is clear or else the commonest colour.
fn ink_of(image: &Image) -> impl Fn(Rgba) -> bool + use<> {
    let pixels = || image.pixels().iter().copied();
    // On a clear ground, black beside a lighter colour is an outline or a shadow.
    let ground = match pixels().all(Image::is_opaque) {
        true => commonest(pixels()).unwrap_or_default(),
        false => [0; 4],
    };
    let contrast =
        move |pixel: Rgba| (0..3).map(|it| pixel[it].abs_diff(ground[it])).max().unwrap_or(0);
    let most = pixels().filter(|&it| Image::is_opaque(it)).map(contrast).max().unwrap_or(0);
    let least = match Image::is_opaque(ground) {
        true => (most / 2).max(1),
        false => most / 4,
    };
    move |pixel| Image::is_opaque(pixel) && contrast(pixel) >= least
}

fn commonest<T: Ord>(items: impl Iterator<Item = T>) -> Option<T> {
    let mut counts = BTreeMap::<T, usize>::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts.into_iter().max_by_key(|it| it.1).map(|it| it.0)
}
