//! Adobe's Glyph Bitmap Distribution Format.

use std::collections::BTreeMap;

use encoding_rs::{EUC_JP, EUC_KR, Encoding, GBK};

use super::{Face, Glyph, Glyphs};
use crate::art::ArtError;

/// The largest number in a glyph's metrics.
const MOST: i32 = 1024;

/// What has been read of one glyph. A font's own values are the defaults.
#[derive(Clone, Default)]
struct Record {
    code: Option<u32>,
    advance: Option<i32>,
    /// Width, height, left and bottom; `y` grows upward.
    bounds: [i32; 4],
    /// `None` until `BITMAP`.
    rows: Option<Vec<Vec<u8>>>,
}

pub(super) fn parse(text: &str) -> Result<Face, ArtError> {
    let (mut defaults, mut record) = (Record::default(), None::<Record>);
    let (mut ascent, mut descent, mut charset) = (None, None, [""; 2]);
    let mut glyphs = BTreeMap::new();
    let lines = text.split_terminator('\n').flat_map(|it| it.trim_end().split('\r'));
    for (number, line) in (1..).zip(lines) {
        let (word, rest) = line.trim().split_once([' ', '\t']).unwrap_or((line.trim(), ""));
        let fault = |cause: &str| damaged(cause).on_line(number);
        let numbers = |count: usize| {
            let all = rest.split_whitespace().take(count).map(|it| it.parse().ok());
            let all: Option<Vec<i32>> =
                all.map(|it| it.filter(|n| (-MOST..=MOST).contains(n))).collect();
            let cause = format!("`{word}` needs {count} whole numbers, of at most {MOST}");
            all.filter(|it| it.len() == count).ok_or_else(|| fault(&cause))
        };
        let current = record.as_mut().unwrap_or(&mut defaults);
        match word {
            "" | "COMMENT" => {}
            "ENDCHAR" => {
                let done = record.take().ok_or_else(|| fault("`ENDCHAR` has no `STARTCHAR`"))?;
                if let Some(character) =
                    done.code.map(|it| decode(it, charset)).transpose()?.flatten()
                {
                    glyphs
                        .insert(character, done.glyph(character).map_err(|it| it.on_line(number))?);
                }
            }
            _ if current.rows.is_some() => {
                let digits: Option<_> =
                    word.chars().map(|it| Some(it.to_digit(16)? as u8)).collect();
                let row = digits.ok_or_else(|| fault("a row of a bitmap is not hexadecimal"))?;
                current.rows.get_or_insert_default().push(row);
            }
            "STARTCHAR" => record = Some(defaults.clone()),
            // A glyph that stands for no character has -1.
            "ENCODING" => {
                current.code = rest.split_whitespace().next().and_then(|it| it.parse().ok())
            }
            "DWIDTH" => current.advance = Some(numbers(1)?[0]),
            "BBX" | "FONTBOUNDINGBOX" => current.bounds.copy_from_slice(&numbers(4)?),
            "BITMAP" => current.rows = Some(Vec::new()),
            "FONT_ASCENT" => ascent = Some(numbers(1)?[0]),
            "FONT_DESCENT" => descent = Some(numbers(1)?[0]),
            "CHARSET_REGISTRY" => charset[0] = rest.trim().trim_matches('"'),
            "CHARSET_ENCODING" => charset[1] = rest.trim().trim_matches('"'),
            "ENDFONT" if !glyphs.is_empty() => {
                let [_, height, _, bottom] = defaults.bounds;
                let (ascent, descent) =
                    (ascent.unwrap_or(height + bottom), descent.unwrap_or(-bottom));
                return Ok(Face { ascent, descent, glyphs: Glyphs::Bitmaps(glyphs) });
            }
            "ENDFONT" => return Err(fault("it has no glyphs")),
            _ => {}
        }
    }
    Err(damaged("it ends before `ENDFONT`"))
}

impl Record {
    fn glyph(&self, character: char) -> Result<Glyph, ArtError> {
        let ([width, height, left, bottom], rows) =
            (self.bounds, self.rows.as_deref().unwrap_or(&[]));
        if width < 0 || rows.len() as i32 != height && width > 0 {
            return Err(damaged(&format!(
                "the bitmap of {character:?} is not the size that `BBX` gives"
            )));
        }
        let is_ink = |x: u32, y: u32| {
            rows[y as usize].get(x as usize / 4).is_some_and(|digit| digit << (x % 4) & 8 != 0)
        };
        let (size, advance) = ([width as u32, rows.len() as u32], self.advance.unwrap_or(width));
        Glyph::new(character, size, [left, -bottom - height], advance, is_ink)
    }
}

/// The character that a code stands for in the font's character set, if it stands for one.
fn decode(code: u32, [registry, variant]: [&str; 2]) -> Result<Option<char>, ArtError> {
    let label = format!("{registry}-{variant}").to_ascii_lowercase();
    let label = label.replace("microsoft-cp", "windows-");
    let is = |start: &str| label.starts_with(start);
    let [.., high, low] = code.to_be_bytes();
    let double_byte = [("jisx0208", EUC_JP), ("ksc5601", EUC_KR), ("gb2312", GBK)];
    let (encoding, bytes) = match double_byte.iter().find(|it| is(it.0)) {
        Some(&(_, encoding)) => (encoding, vec![high | 0x80, low | 0x80]),
        None if code < 0x80 || label == "iso8859-1" => return Ok(char::from_u32(code)),
        None if ["-", "iso10646", "unicode", "fontspecific"].into_iter().any(is) => {
            return Ok(char::from_u32(code));
        }
        None => {
            let cause = format!("its character set, {registry}-{variant}, is not one that is read");
            let unknown = || ArtError::new(cause, "use the font's Unicode (ISO10646-1) version");
            (Encoding::for_label(label.as_bytes()).ok_or_else(unknown)?, vec![low])
        }
    };
    let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes);
    Ok(text.and_then(|it| it.chars().next()))
}

fn damaged(cause: &str) -> ArtError {
    ArtError::new(format!("not a valid BDF font: {cause}"), "export the font again")
}
