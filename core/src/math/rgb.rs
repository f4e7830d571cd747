//! Colours.

use super::Fx;
use bytemuck::{Pod, Zeroable};

/// A colour with 8 bits a channel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Rgb {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
}

impl Rgb {
    /// No light.
    pub const BLACK: Self = Self::hex(0);
    /// Full light.
    pub const WHITE: Self = Self::hex(0xff_ffff);

    /// A colour from its channels.
    pub const fn new(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b }
    }

    /// A colour written as `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self::new((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    /// The colour times a share from 0 to 1, to the nearest.
    #[must_use]
    pub fn dimmed(self, share: Fx) -> Self {
        Self::new(share.of_byte(self.r), share.of_byte(self.g), share.of_byte(self.b))
    }

    /// The colour as `0xRRGGBB`.
    pub const fn to_hex(self) -> u32 {
        u32::from_be_bytes([0, self.r, self.g, self.b])
    }
}

impl From<Rgb> for [u8; 3] {
    fn from(colour: Rgb) -> Self {
        [colour.r, colour.g, colour.b]
    }
}

impl From<[u8; 3]> for Rgb {
    fn from([r, g, b]: [u8; 3]) -> Self {
        Self { r, g, b }
    }
}
