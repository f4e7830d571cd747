//! The arithmetic of light, on eight values at once.

use super::lanes::Lanes;
use crate::pack::format::{GATHER, LIGHT_MAP_LEN, WHOLE_LEVELS};
use crate::render::frame::DISTANCE_BITS;
use crate::render::packed_light::{
    EACH, NO_HEADROOM, OVERFLOW, ROUNDING, TONE_MAPPED_ROUNDING, TONE_SCALES,
};
use bytemuck::cast;

/// The vector version of [`crate::pack::format::packed_light_map_index`].
#[inline(always)]
pub(super) fn light_map_indices<L: Lanes>(dithered: L) -> L {
    const { assert!(LIGHT_MAP_LEN == 1 << 12) };
    dithered.and(L::splat(WHOLE_LEVELS)).mul(L::splat(GATHER)).shr(20)
}

/// The vector version of [`crate::render::packed_light::exposed`].
#[inline(always)]
pub(super) fn exposed<L: Lanes>(sums: L, threshold: u32) -> L {
    let light = sums.sub(L::splat(threshold));
    let fits = light.and(L::splat(OVERFLOW)).cmp_eq(L::splat(0));
    if fits.movemask() == 0xff {
        return light;
    }
    fits.blend(
        light,
        scaled_down(light.or(L::splat(7 * EACH)), 0).add(L::splat(TONE_MAPPED_ROUNDING)),
    )
}

/// Applies [`crate::render::packed_light::with_headroom`] to the sums that need it.
#[inline(always)]
pub(super) fn with_headroom<L: Lanes>(sums: L) -> L {
    sums.and(L::splat(NO_HEADROOM))
        .cmp_eq(L::splat(0))
        .blend(sums, scaled_down(sums, 1).add(L::splat(ROUNDING)))
}

#[inline(always)]
fn scaled_down<L: Lanes>(sums: L, bits: i32) -> L {
    let (light, channel) = (sums.sub(L::splat(ROUNDING)), L::splat(0x3ff));
    let (r, g, b) = (light.shr(20).and(channel), light.shr(10).and(channel), light.and(channel));
    let places: [u32; 8] = cast(r.max_i16(g).max_i16(b).add(L::splat(7)).shr(3));
    let scales: L = cast(places.map(|it| u32::from(TONE_SCALES[it as usize % 128]) << bits));
    let (r, g, b) = (r.mul(scales).shr(12), g.mul(scales).shr(12), b.mul(scales).shr(12));
    r.shl(20).or(g.shl(10)).or(b)
}

/// As [`crate::render::draw::light::Sample`] squares a distance.
#[inline(always)]
pub(super) fn square<L: Lanes>(distances: L) -> L {
    let coarse = distances.sar(DISTANCE_BITS as i32 / 2);
    coarse.mul(coarse)
}
