//! The arithmetic of light, on eight values at once.

use super::lanes::Lanes;
use crate::pack::format::{GATHER, LIGHT_MAP_LEN, WHOLE_LEVELS};
use crate::render::frame::DISTANCE_BITS;
use crate::render::packed_light::EACH;

/// The vector version of [`crate::pack::format::packed_light_map_index`].
#[inline(always)]
pub(super) fn light_map_indices<L: Lanes>(dithered: L) -> L {
    const { assert!(LIGHT_MAP_LEN == 1 << 12) };
    dithered.and(L::splat(WHOLE_LEVELS)).mul(L::splat(GATHER)).shr(20)
}

/// The vector version of [`crate::render::packed_light::saturated`].
#[inline(always)]
pub(super) fn saturated<L: Lanes>(light: L) -> L {
    let over = light.or(light.shr(1)).and(L::splat(0x100 * EACH));
    light.or(over.sub(over.shr(8))).and(L::splat(0xff * EACH))
}

/// The vector version of [`crate::render::packed_light::dimmed`].
#[inline(always)]
pub(super) fn dimmed<L: Lanes>(light: L, share: L) -> L {
    let (green, others) = (L::splat(0xff << 10), L::splat(0xff << 20 | 0xff));
    let green = light.and(green).mul(share).shr(4).and(green);
    light.and(others).mul(share).shr(4).and(others).or(green)
}

/// As [`crate::render::draw::light::Sample`] squares a distance.
#[inline(always)]
pub(super) fn square<L: Lanes>(distances: L) -> L {
    let coarse = distances.sar(DISTANCE_BITS as i32 / 2);
    coarse.mul(coarse)
}
