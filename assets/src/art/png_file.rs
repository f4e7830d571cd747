//! PNG files of any depth and colour type.

use std::io::Cursor;

use png::{ColorType, Decoder, Transformations};

use super::{ArtError, Image};

impl Image {
    /// Decodes a PNG. Samples are taken as they are stored: gamma and profiles are not applied.
    ///
    /// # Errors
    /// If the file is damaged, or larger than [`Self::MAX_SIDE`] or [`Self::MAX_PIXELS`] allow.
    pub fn from_png(bytes: &[u8]) -> Result<Self, ArtError> {
        let damaged = |cause| {
            ArtError::new(format!("not a valid PNG: {cause}"), "export the image again as a PNG")
        };
        let mut decoder = Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(Transformations::normalize_to_color8());
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
        Self::check_size(width, height)?;

        let mut reader = decoder.read_info().map_err(damaged)?;
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut samples).map_err(damaged)?;
        let channels = frame.color_type.samples();
        Ok(Self::from_fn(frame.width, frame.height, |x, y| {
            let s = &samples[y as usize * frame.line_size + x as usize * channels..];
            match frame.color_type {
                ColorType::Rgba => [s[0], s[1], s[2], s[3]],
                ColorType::Rgb => [s[0], s[1], s[2], 255],
                ColorType::GrayscaleAlpha => [s[0], s[0], s[0], s[1]],
                // The decoder has already expanded indexed pixels.
                ColorType::Grayscale | ColorType::Indexed => [s[0], s[0], s[0], 255],
            }
        }))
    }

    /// Encodes the image as an RGBA PNG.
    ///
    /// # Errors
    /// If the image is empty.
    pub fn to_png(&self) -> Result<Vec<u8>, ArtError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width(), self.height());
        encoder.set_color(ColorType::Rgba);
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(self.pixels().as_flattened()))
            .map_err(|cause| ArtError::new(cause.to_string(), "give the image a pixel or more"))?;
        Ok(bytes)
    }
}

pub(super) fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

/// The colour table of an indexed PNG.
pub(super) fn colour_table(bytes: &[u8]) -> Option<Vec<[u8; 3]>> {
    let reader = Decoder::new(Cursor::new(bytes)).read_info().ok()?;
    let info = reader.info();
    let table = info.palette.as_ref().filter(|_| info.color_type == ColorType::Indexed)?;
    Some(table.as_chunks().0.to_vec())
}

/// The palette index of each pixel of an indexed PNG, row by row.
pub(super) fn indices(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut reader = Decoder::new(Cursor::new(bytes)).read_info().ok()?;
    let (width, height) = reader.info().size();
    Image::check_size(width, height)
        .ok()
        .filter(|()| reader.info().color_type == ColorType::Indexed)?;
    let mut samples = vec![0; reader.output_buffer_size()?];
    let frame = reader.next_frame(&mut samples).ok()?;
    let bits = frame.bit_depth as usize;
    let index = move |row: &[u8], x: usize| row[x * bits / 8] << (x * bits % 8) >> (8 - bits);
    let rows = samples.chunks(frame.line_size).take(height as usize);
    Some(rows.flat_map(|row| (0..width as usize).map(move |x| index(row, x))).collect())
}
