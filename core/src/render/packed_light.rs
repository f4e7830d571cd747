//! Light as one word: three channels of 10 bits, each a level in 16ths (see the pack format).
//!
//! Lights are added as they are, and a sum that is past full is [`tone_mapped`] when it is shaded.
//! Sums carry [`ROUNDING`], from which dither is subtracted, so no channel of one is less than 15.

use crate::math::Rgb;
use crate::pack::format::{FULL_LIGHT, Shading, sixteenths};

/// 1 in every channel.
pub(crate) const EACH: u32 = 1 << 20 | 1 << 10 | 1;
pub(crate) const ROUNDING: u32 = 15 * EACH;
/// The threshold that rounds a sum to the nearest level.
pub(crate) const NEAREST: u32 = 7 * EACH;
/// The bits that are set in a channel above 255.
pub(crate) const OVERFLOW: u32 = 0x300 * EACH;
/// The bits that are set in a channel above 511. A light adds at most 427, where bumps brighten it,
/// so one more can be added to any sum that has none of these.
pub(crate) const NO_HEADROOM: u32 = 0x200 * EACH;
pub(crate) const CHANNELS: u32 = 0x3ff * EACH;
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

/// Limits each channel to 255 by itself, which changes the hue.
#[inline(always)]
pub(crate) fn clipped(light: u32) -> u32 {
    let over = (light | light >> 1) & (0x100 * EACH);
    (light | (over - (over >> 8))) & (0xff * EACH)
}

/// Entry `n` is the factor, in 4096ths, that brings a channel of up to `8 * n` down to 240.
pub(crate) static TONE_SCALES: [u16; 128] = {
    let mut table = [1 << 12; 128];
    let mut n = 31;
    while n < 128 {
        table[n] = ((240 << 12) / (8 * n) + 1) as u16;
        n += 1;
    }
    table
};

/// Takes the rounding off a sum, and scales every channel alike so that the largest is `240 << bits`.
#[inline(always)]
fn scaled_down(sum: u32, bits: u32) -> u32 {
    let light = sum.wrapping_sub(ROUNDING);
    let (r, g, b) = (light >> 20 & 0x3ff, light >> 10 & 0x3ff, light & 0x3ff);
    let scale = u32::from(TONE_SCALES[((r.max(g).max(b) + 7) >> 3) as usize % 128]) << bits;
    pack([(r * scale) >> 12, (g * scale) >> 12, (b * scale) >> 12])
}

/// What [`tone_mapped`] leaves of [`ROUNDING`]: all but the mean of the thresholds.
pub(crate) const TONE_MAPPED_ROUNDING: u32 = 12 * EACH;

/// Brings a sum that has [`OVERFLOW`], less a threshold of up to 7, down to full light of the same
/// hue. It ignores each channel's three lowest bits, so that a kernel may reuse the result for a
/// neighbouring patch.
#[inline(never)]
pub(crate) fn tone_mapped(sum: u32) -> u32 {
    scaled_down(sum | (7 * EACH), 0) + TONE_MAPPED_ROUNDING
}

/// Brings a sum that has [`NO_HEADROOM`] down to twice full light of the same hue.
#[inline(never)]
pub(crate) fn with_headroom(sum: u32) -> u32 {
    scaled_down(sum, 1) + ROUNDING
}

/// Adds a light of up to 255 to a sum of any size.
#[inline(always)]
pub(crate) fn added(sum: u32, light: u32) -> u32 {
    let is_above_767 = sum & sum << 1 & NO_HEADROOM != 0;
    light + if is_above_767 { with_headroom(sum) } else { sum }
}

/// Subtracts a threshold of up to 7 from a sum, and leaves no channel above 255.
#[inline(always)]
pub(crate) fn exposed(sum: u32, threshold: u32) -> u32 {
    let light = sum.wrapping_sub(threshold);
    if light & OVERFLOW == 0 { light } else { tone_mapped(light) }
}

/// A light with no [`OVERFLOW`], times `share / WHOLE`.
#[inline]
pub(crate) fn dimmed(light: u32, share: u32) -> u32 {
    const GREEN: u32 = 0xff << 10;
    const OTHERS: u32 = 0xff << 20 | 0xff;
    (((light & OTHERS) * share) >> 4 & OTHERS) | (((light & GREEN) * share) >> 4 & GREEN)
}

/// The light, from 0 to 255 a channel, that a sum stands for, with each channel clipped.
pub(crate) fn to_rgb(shading: &Shading, sum: u32) -> Rgb {
    Rgb::from([0, 1, 2].map(|channel| {
        let level = (clipped(sum) >> (20 - 10 * channel) & 0xff).saturating_sub(15);
        let bias = u32::from(shading.bias[channel]);
        let light = if level < 16 { level * (16 - bias) / 16 } else { level - bias };
        ((light * 255 + FULL_LIGHT / 2) / FULL_LIGHT).min(255) as u8
    }))
}
