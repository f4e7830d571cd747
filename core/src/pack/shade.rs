//! How light and an art colour become a palette index.
//!
//! 1. Each channel of the light at a pixel is a *level* from 0 to 15, with 4 fractional bits. Full
//!    light is 14 levels. A per-scene bias slides the scale so that the scene's global light falls
//!    exactly on a level, which keeps unlit surfaces free of dither. See [`Shading::light_at`].
//! 2. An ordered dither, with the same threshold for all three channels, rounds to whole levels.
//!    With dither off, and on sprites, they round to the nearest.
//! 3. The three levels pick an entry of the light map ([`light_map_index`]), which names a row.
//! 4. The palette index is `row[texel]`, unless the texel is of a sprite that has a [`Remap`].

#![allow(missing_docs, reason = "part of the hidden pack format")]

use super::format::{Span, records};

/// Full light, in 16ths of a level.
pub const FULL_LIGHT: u32 = 14 * 16;
pub const LIGHT_MAP_LEN: usize = 4096;

records! {
    /// A scene's palette and shade tables. Offsets are in `bytes`.
    Shading {
        /// `colours` triples of red, green and blue.
        palette: u32,
        /// [`LIGHT_MAP_LEN`] row numbers, each less than `rows`.
        light_map: u32,
        /// Three tables of `rows` rows, `stride` bytes apart; they may be the same table. The first
        /// holds nearest colours, and is used with dither off. With dither on, pixels whose `i + j`
        /// is even use the second and the rest use the third, so a small palette can mix pairs.
        /// `bytes` must go on for at least 256 bytes from the start of each table's last row.
        tables: [u32; 3],
        /// In `cycles`.
        cycles: Span,
        /// From 1 to 256.
        colours: u16,
        /// From 1 to 256.
        rows: u16,
        /// At least the number of art colours.
        stride: u16,
        /// The palette index drawn where there is nothing: the nearest to black.
        background: u8,
        /// From 0 to 15 for each channel: [`Shading::bias_for`] the scene's global light.
        bias: [u8; 3],
        reserved: [u8; 2],
    }

    /// For each of `sprites`, in a pack that has remaps. Sprites that number their colours alike
    /// are a bank, and share them.
    SpriteBank {
        /// In `remaps`: the first of one for each scene, in their order; or `NONE`.
        remaps: u32,
    }

    /// How a scene shades sprites whose texels are not its own art colours.
    Remap {
        /// In `bytes`: pairs of a texel and its column of the table, by rising texel. It is empty
        /// if the texels are the scene's own art colours after all.
        columns: Span,
        /// In `bytes`: a table of nearest colours, whose rows the scene's light map names.
        table: u32,
        stride: u32,
    }

    /// Palette entries whose colours rotate.
    Cycle {
        first: u8,
        count: u8,
        /// Ticks between moves; at least 1.
        ticks: u16,
    }
}

impl Shading {
    /// The part of `bytes` that drawing reads: the light map and the tables.
    pub fn extent(&self) -> Span {
        let table = u32::from(self.rows.saturating_sub(1)) * u32::from(self.stride) + 256;
        let ends = self.tables.map(|start| start.saturating_add(table));
        let end =
            ends.into_iter().fold(self.light_map.saturating_add(LIGHT_MAP_LEN as u32), u32::max);
        let start = self.tables.into_iter().fold(self.light_map, u32::min);
        Span { start, len: end - start }
    }

    /// The bias that puts one channel of a global light, from 0 to 255, exactly on a level.
    pub const fn bias_for(global: u8) -> u8 {
        (sixteenths(global).wrapping_neg() % 16) as u8
    }

    /// The light, from 0 to 255, that a whole level of a channel stands for.
    pub const fn light_at(&self, channel: usize, level: u8) -> u8 {
        let above_black = (level as u32 * 16).saturating_sub(self.bias[channel] as u32);
        let light = (above_black * 255 + FULL_LIGHT / 2) / FULL_LIGHT;
        if light > 255 { 255 } else { light as u8 }
    }

    /// The level, in 16ths, for a light from 0 to 255: the inverse of [`Shading::light_at`].
    pub const fn level_of(&self, channel: usize, light: u8) -> u32 {
        let bias = self.bias[channel] as u32 % 16;
        match sixteenths(light) {
            // The first and last steps are shorter than the rest.
            dim if dim + bias < 16 => dim * 16 / (16 - bias),
            FULL_LIGHT if bias != 0 => FULL_LIGHT + 16,
            light => light + bias,
        }
    }
}

/// A light from 0 to 255 in 16ths of a level, before bias. The factor is `FULL_LIGHT / 255`.
pub(crate) const fn sixteenths(light: u8) -> u32 {
    (light as u32 * 57_569 + 0x8000) >> 16
}

/// Selects the three whole levels of a packed light, whose channels start at bits 20, 10 and 0.
pub(crate) const WHOLE_LEVELS: u32 = 0xf0 << 20 | 0xf0 << 10 | 0xf0;
/// One multiplication by this gathers those levels into the top 12 bits, with no two alike.
pub(crate) const GATHER: u32 = 0x4_4001;

/// Where the light map keeps the row for these red, green and blue levels, each from 0 to 15.
pub const fn light_map_index([r, g, b]: [u8; 3]) -> usize {
    packed_light_map_index((r as u32) << 24 | (g as u32) << 14 | (b as u32) << 4)
}

#[inline(always)]
pub(crate) const fn packed_light_map_index(light: u32) -> usize {
    ((light & WHOLE_LEVELS).wrapping_mul(GATHER) >> 20) as usize
}
