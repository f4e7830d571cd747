//! Colour.

/// Red, green and blue, 0 to 255.
pub(crate) type Rgb = [u8; 3];
