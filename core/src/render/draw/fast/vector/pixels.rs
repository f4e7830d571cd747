//! Lights and shades the patches whose pixels differ. A patch's eight are one vector.

use super::lanes::Lanes;
use super::packed_light::{dimmed, light_map_indices, saturated, square};
use crate::pack::format::{LIGHT_MAP_LEN, PATCH_PIXELS};
use crate::render::draw::fast::ShadeTables;
use crate::render::draw::fast::Texels;
use crate::render::draw::light::Sample;
use crate::render::draw::pixels::Pixels;
use crate::render::draw::shade::ShadeJob;
use crate::render::frame::{DISTANCE_BITS, Slopes};
use crate::render::packed_light::WHOLE;
use bytemuck::cast;
use core::hint::black_box;

/// The vector version of [`Pixels::add`].
#[inline(always)]
pub(super) fn add_pixels<L: Lanes>(pixels: &Pixels<'_>, extras: &mut [u32; PATCH_PIXELS]) {
    let mut lights = match (&pixels.steep, pixels.falloff.table) {
        (None, _) => L::splat(pixels.light),
        (Some(start), Some(table)) => sampled(start, &pixels.falloff.slopes, table),
        (Some(_), None) => return pixels.add(extras),
    };
    if let Some((tilts, toward)) = pixels.bumps {
        lights = bumped(lights, widened(tilts), toward);
    }
    let bits: L = cast([1, 2, 4, 8, 16, 32, 64, 128]);
    let lights = match &pixels.shares {
        Some(shares) => dimmed(lights, widened(shares)),
        None => lights.and(L::splat(pixels.lit.into()).and(bits).cmp_eq(bits)),
    };
    *extras = cast(lights.add(cast(*extras)));
}

#[inline(always)]
fn widened<L: Lanes>(bytes: &[u8; PATCH_PIXELS]) -> L {
    cast(bytes.map(u32::from))
}

/// `start` is in the first pixel.
#[inline(always)]
fn sampled<L: Lanes>(start: &Sample, slopes: &Slopes, table: &[u32; 256]) -> L {
    let (columns, lower): (L, L) = (cast([[0, 1, 2, 3]; 2]), cast([[0; 4], [-1; 4]]));
    let each = |value: i32| L::splat(value as u32);
    let across = each(start.across).add(columns.mul(each(slopes.across_by_column)));
    let across = square(across.add(lower.and(each(slopes.across_by_row))));
    let down = square(each(start.down).add(lower.and(each(slopes.down_by_row))));
    let steps = across.add(down).add(L::splat(start.height_squared)).shr(DISTANCE_BITS as i32 - 8);
    // Bytes come more quickly from memory than from a register.
    let places: [[u8; 4]; PATCH_PIXELS] = cast(steps);
    let found = black_box(&places).map(|step| table[usize::from(step[0])]);
    L::splat(256).cmp_gt(steps).and(cast(found))
}

/// The vector version of the portable `bumped`.
#[inline(always)]
fn bumped<L: Lanes>(lights: L, tilts: L, toward: [i32; 2]) -> L {
    let first = tilts.shl(28).sar(28).mul(L::splat((3 * toward[0]) as u32));
    let second = tilts.shl(24).sar(28).mul(L::splat((3 * toward[1]) as u32));
    let (gain, whole) = (first.add(second).add(L::splat(128)).sar(8), L::splat(WHOLE));
    let is_brighter = gain.cmp_gt(L::splat(0));
    // Gains are small, so limiting both shorts of a word limits the word.
    let share = gain.add(is_brighter.andnot(whole)).max_i16(L::splat(0));
    saturated(lights.and(is_brighter).add(dimmed(lights, share.min_i16(whole))))
}

/// The vector version of [`ShadeJob::shade_details`].
#[inline(always)]
pub(super) fn shade_details<L: Lanes>(job: &mut ShadeJob<'_>) {
    job.each_detail(shaded::<L>);
}

#[inline(always)]
fn shaded<L: Lanes>(
    shades: &ShadeTables<'_>,
    texels: &Texels,
    sum: u32,
    extras: &[u32; PATCH_PIXELS],
    &[even, odd]: &[u32; 2],
) -> Texels {
    let lights = saturated(L::splat(sum).add(cast(*extras)));
    let thresholds = cast([even, odd, even, odd, odd, even, odd, even]);
    let places: [u32; PATCH_PIXELS] = cast(light_map_indices(lights.sub(thresholds)));
    let places = black_box(&places);
    core::array::from_fn(|pixel| {
        let row = usize::from(shades.light_map()[places[pixel] as usize % LIGHT_MAP_LEN]);
        let table = shades.table((pixel ^ pixel >> 2) & 1);
        *table.get(row * shades.stride() + usize::from(texels[pixel])).unwrap_or(&0)
    })
}
