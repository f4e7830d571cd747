//! A whole frame in memory.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use isolume_core::{Rgb, Size};

use crate::Error;
use crate::aligned::Aligned;

/// A finished frame, as palette indices and as 32-bit colour, in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub(crate) size: Size,
    pub(crate) palette: Vec<Rgb>,
    pub(crate) indices: Aligned<u8>,
    pub(crate) colours: Aligned<u32>,
}

impl Default for Picture {
    /// One black pixel.
    fn default() -> Self {
        Self {
            size: Size::new(1, 1),
            palette: vec![Rgb::BLACK],
            indices: Aligned::filled(0, 1),
            colours: Aligned::filled(0, 1),
        }
    }
}

impl Picture {
    /// Its size in pixels.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The colour of each index.
    pub fn palette(&self) -> &[Rgb] {
        &self.palette
    }

    /// The palette index of each pixel.
    pub fn indices(&self) -> &[u8] {
        &self.indices
    }

    /// The colour of each pixel, as `0x00RRGGBB`.
    pub fn colours(&self) -> &[u32] {
        &self.colours
    }

    /// An indexed PNG file, with each pixel `scale` (1 to 16) pixels wide.
    pub fn to_png(&self, scale: u32) -> Vec<u8> {
        png(self.size, scale, &self.indices, Some(&self.palette))
    }
}

/// The most that a picture is enlarged by.
pub(crate) const MAX_SCALE: u32 = 16;

/// A PNG file of indices if there is a palette, and else of [`Rgb`] pixels.
pub(crate) fn png<P>(size: Size, scale: u32, pixels: &[P], palette: Option<&[Rgb]>) -> Vec<u8>
where
    P: bytemuck::Pod,
{
    let (scale, mut file) = (scale.clamp(1, MAX_SCALE), Vec::new());
    let mut encoder = png::Encoder::new(&mut file, size.width * scale, size.height * scale);
    encoder.set_color(palette.map_or(png::ColorType::Rgb, |_| png::ColorType::Indexed));
    if let Some(palette) = palette {
        encoder.set_palette(bytemuck::cast_slice(palette));
    }
    let pixels = enlarged(pixels.chunks(size.width as usize), scale);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(bytemuck::cast_slice(&pixels)))
        .expect("a picture is never empty, and has as many pixels as its size says");
    file
}

/// Rows joined up, with each pixel repeated `scale` times each way.
pub(crate) fn enlarged<'a, P>(rows: impl Iterator<Item = &'a [P]>, scale: u32) -> Vec<P>
where
    P: Copy + 'a,
{
    let mut pixels = Vec::new();
    for row in rows {
        let start = pixels.len();
        pixels.extend(row.iter().flat_map(|&pixel| std::iter::repeat_n(pixel, scale as usize)));
        let end = pixels.len();
        (1..scale).for_each(|_| pixels.extend_from_within(start..end));
    }
    pixels
}

/// Writes a file that is not there yet.
pub(crate) fn save_new(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    // Half a picture is of no use, and the first failure is the one worth reporting.
    File::create_new(path)?.write_all(bytes).inspect_err(|_| drop(std::fs::remove_file(path)))
}

/// Writes the first of `title-1.extension`, `title-2.extension` and so on that is not yet in the
/// current folder, and gives its full path.
pub(crate) fn save_numbered(title: &str, extension: &str, bytes: &[u8]) -> Result<PathBuf, Error> {
    let title: String = title.to_lowercase().chars().take(40).collect();
    let words: Vec<_> =
        title.split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty()).collect();
    let stem = if words.is_empty() { "isolume".to_owned() } else { words.join("-") };
    let mut number = 0;
    loop {
        number += 1;
        let path = PathBuf::from(format!("{stem}-{number}.{extension}"));
        let path = std::path::absolute(&path).unwrap_or(path);
        match save_new(&path, bytes) {
            Ok(()) => return Ok(path),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            Err(error) => return Err(Error::Write(path, error)),
        }
    }
}
