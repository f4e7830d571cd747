//! Palette files, recognised by their content.

use std::collections::HashSet;
use std::path::Path;

use super::Rgb;
use super::{ArtError, Image, aseprite, file, png_file};

const MAX_COLOURS: usize = 256;

/// The colours of a GIMP, JASC, Adobe, RIFF, Paint.NET or hex palette, or of an image, in the file's order.
pub(crate) fn read_palette(path: &Path) -> Result<Vec<Rgb>, ArtError> {
    parse(&file::read(path)?).map_err(|error| error.in_file(path))
}

pub(super) fn parse(bytes: &[u8]) -> Result<Vec<Rgb>, ArtError> {
    let colours = recognise(bytes)?;
    match colours.len() {
        0 => Err(ArtError::new("the palette has no colours", "add at least one")),
        1..=MAX_COLOURS => Ok(colours),
        count => Err(ArtError::new(
            format!("the palette has {count} colours"),
            format!("reduce it to {MAX_COLOURS} or fewer"),
        )),
    }
}

fn recognise(bytes: &[u8]) -> Result<Vec<Rgb>, ArtError> {
    if png_file::is_png(bytes) {
        let image = Image::from_png(bytes)?;
        return Ok(png_file::colour_table(bytes).unwrap_or_else(|| distinct_colours(&image)));
    }
    if aseprite::is_aseprite(bytes) {
        return aseprite::palette(bytes);
    }
    if bytes.starts_with(b"RIFF") && bytes.get(8..16) == Some(b"PAL data") {
        return riff(bytes);
    }
    // An Adobe table has no signature, only a length, which a text file may share.
    let is_named = bytes.starts_with(b"GIMP") || bytes.starts_with(b"JASC");
    let may_be_adobe = matches!(bytes.len(), 768 | 772) && !is_named;
    let text = match file::text(bytes) {
        Err(_) if may_be_adobe => return Ok(adobe(bytes)),
        text => text?,
    };
    let lines = (1..).zip(text.lines().map(str::trim));
    let mut lines = lines.filter(|(_, line)| !line.is_empty()).peekable();
    if lines.next_if(|(_, line)| line.eq_ignore_ascii_case("GIMP Palette")).is_some() {
        return gimp(lines);
    }
    if lines.next_if(|(_, line)| line.eq_ignore_ascii_case("JASC-PAL")).is_some() {
        return jasc(lines);
    }
    let is_hex = lines.clone().find(is_not_remark).is_some_and(|(_, l)| hex_colour(l).is_some());
    if is_hex {
        hex(lines)
    } else if may_be_adobe {
        Ok(adobe(bytes))
    } else {
        Err(ArtError::new(
            "not a palette in a known format",
            "use a GIMP .gpl, JASC .pal, Adobe .act, Paint.NET .txt or .hex file, a PNG or an Aseprite file",
        ))
    }
}

/// A line's number and its trimmed text.
type Line<'a> = (usize, &'a str);

fn is_not_remark((_, line): &Line<'_>) -> bool {
    !(line.starts_with(';') || line.starts_with("//") || line.starts_with("# "))
}

fn gimp<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Rgb>, ArtError> {
    let is_header = |line: &str| {
        let key = line.split_once(':').map_or("", |(key, _)| key);
        ["Name", "Columns", "Channels"].iter().any(|known| key.eq_ignore_ascii_case(known))
    };
    lines.filter(|(_, line)| !line.starts_with('#') && !is_header(line)).map(decimal).collect()
}

fn jasc<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Rgb>, ArtError> {
    let (number, count) = lines.nth(1).unwrap_or((3, ""));
    let colours = lines.map(decimal).collect::<Result<Vec<_>, _>>()?;
    if count.parse() == Ok(colours.len()) {
        return Ok(colours);
    }
    let cause = format!("the count here is not that of the {} colours that follow", colours.len());
    Err(ArtError::new(cause, "correct the count, or export the palette again").on_line(number))
}

/// Reads `R G B`, leaving any alpha or name after them.
fn decimal((number, line): Line<'_>) -> Result<Rgb, ArtError> {
    let mut channels = line.split_whitespace().map(|word| word.parse().ok());
    match [(); 3].map(|()| channels.next().flatten()) {
        [Some(red), Some(green), Some(blue)] => Ok([red, green, blue]),
        _ => Err(not_a_colour(number, "write red, green and blue as whole numbers from 0 to 255")),
    }
}

fn hex<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Rgb>, ArtError> {
    let remedy = "write one colour a line as six hex digits, such as ff8000";
    let colour = |(number, line)| hex_colour(line).ok_or_else(|| not_a_colour(number, remedy));
    lines.filter(is_not_remark).map(colour).collect()
}

fn hex_colour(line: &str) -> Option<Rgb> {
    let digits = ["#", "0x", "0X"].iter().find_map(|p| line.strip_prefix(p)).unwrap_or(line);
    // Paint.NET writes alpha first.
    let has_alpha = digits == line && digits.len() == 8 && u32::from_str_radix(digits, 16).is_ok();
    let digits = if has_alpha { &digits[2..] } else { digits };
    crate::xml::value::colour(&format!("#{digits}")).ok()
}

fn not_a_colour(line: usize, remedy: &str) -> ArtError {
    ArtError::new("this line is not a colour", remedy).on_line(line)
}

/// 256 colours, then optionally how many are used and which is transparent.
fn adobe(bytes: &[u8]) -> Vec<Rgb> {
    let (table, tail) = bytes.split_at(768);
    let stated = tail.first_chunk().map(|&count| usize::from(u16::from_be_bytes(count)));
    let count = stated.filter(|&count| count > 0).unwrap_or(MAX_COLOURS);
    table.as_chunks().0.iter().copied().take(count).collect()
}

/// Microsoft's format, which shares the `.pal` extension with JASC's.
fn riff(bytes: &[u8]) -> Result<Vec<Rgb>, ArtError> {
    let entries = bytes.get(22..).and_then(<[u8]>::split_first_chunk).and_then(|(count, rest)| {
        rest.as_chunks::<4>().0.get(..usize::from(u16::from_le_bytes(*count)))
    });
    let entries =
        entries.ok_or_else(|| ArtError::new("the palette is cut short", "export it again"))?;
    Ok(entries.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect())
}

fn distinct_colours(image: &Image) -> Vec<Rgb> {
    let mut seen = HashSet::new();
    let opaque = image.pixels().iter().filter(|&&pixel| Image::is_opaque(pixel));
    opaque.map(|&[r, g, b, _]| [r, g, b]).filter(|&colour| seen.insert(colour)).collect()
}
