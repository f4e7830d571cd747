//! Art: images, animations and models, from the files people already have.

mod error;
mod image;
mod png_file;
mod resample;

pub use error::ArtError;
pub use image::{Image, Rgba};
