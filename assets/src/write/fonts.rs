//! Fonts, cut down to the glyphs that the pack's text uses.

use std::collections::BTreeSet;

use isolume_core::Text;
use isolume_core::format;

use super::Builder;
use crate::art::{ArtError, report_art};
use crate::diagnostic::Report;
use crate::font::{Font, Glyph};
use crate::model::Library;

/// The rows of the built-in font above its baseline. Its glyphs stand in for those that a font lacks.
const BUILT_IN_ASCENT: i32 = 10;

/// Call it once all the pack's text is stored. Scripts that are played on a terminal have no screen.
pub(super) fn write(pack: &mut Builder, library: &Library, has_screen: bool, report: &Report) {
    // A game's own code may print numbers and English.
    let used: BTreeSet<char> =
        pack.characters().chain(' '..='~').filter(|it| !it.is_control()).collect();
    let mut missing: BTreeSet<char> =
        used.iter().copied().filter(|&it| !isolume_core::Font::BUILT_IN.has(it)).collect();
    for font in &library.fonts {
        let wanted = used.iter().copied().chain(font.kept.chars()).collect();
        match glyphs(font, &wanted) {
            Ok(glyphs) => {
                glyphs.iter().for_each(|(character, _)| _ = missing.remove(character));
                store(pack, font, &glyphs);
            }
            Err(error) => report_art(report, font.declared_at[0], &error),
        }
        pack.record_size("font", &font.name);
    }
    let (font, line) = (library.fonts.first(), library.story.lines.first().filter(|_| has_screen));
    let at = font.map(|it| it.declared_at[0]).or(line.map(|it| it.at));
    if let Some(at) = at.filter(|_| !missing.is_empty()) {
        let some: String = missing.iter().take(24).collect();
        let cause =
            format!("no font has {} of the characters in the game's text: {some}", missing.len());
        let remedy =
            format!("add a <font name=\"{}\"> that has them", font.map_or("speech", |it| &it.name));
        report.warning("font", at, cause, remedy);
    }
}

fn glyphs(font: &Font, wanted: &BTreeSet<char>) -> Result<Vec<(char, Glyph)>, ArtError> {
    let find = |character| font.faces.iter().find_map(|it| it.glyph(character).transpose());
    wanted.iter().filter_map(|&it| Some(find(it)?.map(|glyph| (it, glyph)))).collect()
}

fn store(pack: &mut Builder, font: &Font, glyphs: &[(char, Glyph)]) {
    let ascent = font.faces.iter().map(|it| it.ascent).fold(0, i32::max).min(127);
    let descent = font.faces.iter().map(|it| it.descent).fold(0, i32::max).min(127);
    let built_in = [BUILT_IN_ASCENT - ascent, Text::LINE_HEIGHT as i32 - BUILT_IN_ASCENT - descent];
    let overhangs = glyphs.iter().flat_map(|(_, it)| {
        let right = it.left + it.width as i32 - it.advance;
        [-it.left, right, -it.top - ascent, it.top + it.rows.len() as i32 - descent]
    });
    let (mut bitmaps, mut records) = (Vec::new(), Vec::new());
    for (character, glyph) in glyphs {
        let [low, middle, high, _] = u32::from(*character).to_le_bytes();
        records.push(format::Glyph {
            character: [low, middle, high],
            advance: glyph.advance as u8,
            rows: bitmaps.len() as u32,
            width: glyph.width as u8,
            height: glyph.rows.len() as u8,
            left: glyph.left as i8,
            top: glyph.top as i8,
        });
        let stride = glyph.width.div_ceil(8) as usize;
        bitmaps
            .extend(glyph.rows.iter().flat_map(|row| row.to_le_bytes().into_iter().take(stride)));
    }
    let start = pack.bytes(&bitmaps).start;
    records.iter_mut().for_each(|record| record.rows += start);
    let record = format::Font {
        name: pack.name(&font.name),
        glyphs: pack.extend(&records),
        line_height: (ascent + descent).max(1) as u8,
        ascent: ascent as u8,
        overhang: overhangs.chain(built_in).fold(0, i32::max).min(255) as u8,
        reserved: 0,
    };
    pack.push(record);
}
