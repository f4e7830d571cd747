//! Art: images, animations and models, from the files people already have.

mod alpha;
mod aseprite;
mod atlas;
mod bake;
mod clip;
mod error;
mod file;
mod image;
mod media;
mod model;
mod palette_file;
mod png_file;
mod resample;

pub(crate) use bake::Bake;
pub(crate) use clip::{Clip, Frame, Sheet};
pub use error::ArtError;
pub(crate) use error::report_art;
pub(crate) use file::{read as read_file, read_image, read_text, text as decode_text};
pub(crate) use image::Rgb;
pub use image::{Image, Rgba};
pub(crate) use media::Media;
pub(crate) use palette_file::read_palette;

#[cfg(test)]
pub(crate) mod tests;
