//! Light as one word: three channels of 10 bits, each a level in 16ths (see the pack format).
//!
//! A channel that has been [`saturated`] is at most 255, so three more lights can be added to it
//! before it must be saturated again. Sums carry [`ROUNDING`], from which dither is subtracted;
//! that way one saturation serves every threshold.

use crate::math::Rgb;
use crate::pack::format::{FULL_LIGHT, Shading, sixteenths};

/// 1 in every channel.
pub(crate) const EACH: u32 = 1 << 20 | 1 << 10 | 1;
pub(crate) const ROUNDING: u32 = 15 * EACH;
/// The threshold that rounds a sum to the nearest level.
pub(crate) const NEAREST: u32 = 7 * EACH;
/// The bits that are set in a channel above 255.
pub(crate) const OVERFLOW: u32 = 0x300 * EACH;
/// The most that [`dimmed`] takes.
pub(crate) const WHOLE: u32 = 16;

pub(crate) fn pack([r, g, b]: [u32; 3]) -> u32 {
    r << 20 | g << 10 | b
}

/// What a point light of this colour adds to a sum.
pub(crate) fn of_light(colour: Rgb) -> [u32; 3] {
    <[u8; 3]>::from(colour).map(sixteenths)
}

/// The sum for a global light alone.
pub(crate) fn of_global(shading: &Shading, colour: Rgb) -> u32 {
    let light = <[u8; 3]>::from(colour);
    pack([0, 1, 2].map(|channel| shading.level_of(channel, light[channel]))) + ROUNDING
}

/// Limits each channel to 255, and clears the two bits above the channels.
#[inline(always)]
pub(crate) fn saturated(light: u32) -> u32 {
    let over = (light | light >> 1) & (0x100 * EACH);
    (light | (over - (over >> 8))) & (0xff * EACH)
}

/// A saturated light times `share / WHOLE`.
#[inline]
pub(crate) fn dimmed(light: u32, share: u32) -> u32 {
    const GREEN: u32 = 0xff << 10;
    const OTHERS: u32 = 0xff << 20 | 0xff;
    (((light & OTHERS) * share) >> 4 & OTHERS) | (((light & GREEN) * share) >> 4 & GREEN)
}

/// The light, from 0 to 255 a channel, that a saturated sum stands for.
pub(crate) fn to_rgb(shading: &Shading, sum: u32) -> Rgb {
    Rgb::from([0, 1, 2].map(|channel| {
        let level = (sum >> (20 - 10 * channel) & 0xff).saturating_sub(15);
        let bias = u32::from(shading.bias[channel]);
        let light = if level < 16 { level * (16 - bias) / 16 } else { level - bias };
        ((light * 255 + FULL_LIGHT / 2) / FULL_LIGHT).min(255) as u8
    }))
}
