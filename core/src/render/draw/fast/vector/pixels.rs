//! Lights and shades the patches whose pixels differ. A patch's eight are one vector.

use super::lanes::{Lanes, each_bit};
use super::light::{alike, bits_for};
use super::packed_light::{exposed, light_map_indices, square};
use crate::pack::format::{LIGHT_MAP_LEN, PATCH_PIXELS};
use crate::render::draw::fast::ShadeTables;
use crate::render::draw::fast::Texels;
use crate::render::draw::light::Sample;
use crate::render::draw::mask::PATCHES;
use crate::render::draw::pixels::{Gains, RimPatch, ScaledLight};
use crate::render::draw::shade::ShadeJob;
use crate::render::draw::sums::{DETAILS, Details, EACH_PIXEL, Strip, UNEVEN};
use crate::render::frame::{DISTANCE_BITS, Slopes};
use crate::render::packed_light::EACH;
use bytemuck::cast;
use core::hint::black_box;

/// The vector version of [`ScaledLight::add`].
#[inline(always)]
pub(super) fn add_scaled<L: Lanes>(
    strip: &mut Strip,
    patch: usize,
    light: &ScaledLight,
    details: &mut Details,
) {
    let ScaledLight { halves: [left, right], gains, lit } = *light;
    add_each::<L>(
        strip.each_pixel(patch, details),
        cast([[left, left, right, right]; 2]),
        gains,
        lit,
    );
}

/// The vector version of [`RimPatch::add`].
#[inline(always)]
pub(super) fn add_rim<L: Lanes>(rim: &RimPatch<'_>, extras: &mut [u32; PATCH_PIXELS]) {
    let Some(table) = rim.falloff.table else { return rim.add(extras) };
    add_each::<L>(extras, sampled(&rim.start, &rim.falloff.slopes, table), rim.gains, rim.lit);
}

#[inline(always)]
fn add_each<L: Lanes>(extras: &mut [u32; PATCH_PIXELS], lights: L, gains: Gains, lit: u8) {
    let (gains, bits): (L, L) =
        (cast(gains.bytes().map(u32::from)), cast([1, 2, 4, 8, 16, 32, 64, 128]));
    let eighths = lights.shr(3).and(L::splat(0x1f * EACH));
    let scaled = eighths.mul(gains).add(lights.and(L::splat(7 * EACH)));
    *extras = cast(scaled.and(L::splat(lit.into()).and(bits).cmp_eq(bits)).add(cast(*extras)));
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

/// Shades the patches that are in the details.
#[inline(always)]
pub(super) fn shade_details<L: Lanes>(job: &mut ShadeJob<'_>) {
    for index in job.tile.strips() {
        let strip = &job.sums.strips[index];
        let marked = alike::<L>(cast(strip.extra_pixels), cast([EACH_PIXEL; PATCHES]));
        let mut last = strip.extent().start;
        let mut cursor = job.texture.at(job.tile.corner(index, last));
        // A mark may be left from an earlier face, and means nothing unless the patch is uneven.
        for patch in each_bit(marked & bits_for(strip.extent())) {
            let sum = strip.sums[patch];
            if sum & UNEVEN == 0 {
                continue;
            }
            cursor.advance(patch - core::mem::replace(&mut last, patch));
            let Some(texels) = cursor.here() else { continue };
            let extras = &job.sums.details.extras[strip.extras[patch] as usize % DETAILS];
            let indices = shaded::<L>(job.shades, texels, sum, extras, job.thresholds[index % 2]);
            job.out.moved(index, patch).put(job.cover.patches(index)[patch], indices);
        }
    }
}

#[inline(always)]
fn shaded<L: Lanes>(
    shades: &ShadeTables<'_>,
    texels: &Texels,
    sum: u32,
    extras: &[u32; PATCH_PIXELS],
    [larger, smaller]: [u32; 2],
) -> Texels {
    let (lights, gap) = (exposed(L::splat(sum).add(cast(*extras)), smaller), larger - smaller);
    let gaps = cast([gap, 0, gap, 0, 0, gap, 0, gap]);
    let places: [u32; PATCH_PIXELS] = cast(light_map_indices(lights.sub(gaps)));
    let places = black_box(&places);
    core::array::from_fn(|pixel| {
        let row = usize::from(shades.light_map()[places[pixel] as usize % LIGHT_MAP_LEN]);
        let table = shades.table((pixel ^ pixel >> 2) & 1);
        *table.get(row * shades.stride() + usize::from(texels[pixel])).unwrap_or(&0)
    })
}
