//! Adds one light to each pixel of one patch.

use super::fast::Texels;
use super::light::{Sample, step_of};
use super::sums::add_each;
use crate::pack::format::PATCH_PIXELS;
use crate::render::frame::{LightInstance, Slopes};
use crate::render::packed_light::{self, WHOLE};

/// How a light's light changes across a face.
pub(super) struct Falloff<'a> {
    pub(super) lamp: &'a LightInstance,
    pub(super) table: Option<&'a [u32; 256]>,
    pub(super) slopes: Slopes,
}

impl Falloff<'_> {
    #[inline(always)]
    pub(super) fn light_at(&self, distance_squared: u32) -> u32 {
        match self.table {
            Some(table) => table.get(step_of(distance_squared)).copied().unwrap_or(0),
            None => self.lamp.light_at(distance_squared),
        }
    }

    /// The light on each pixel of a patch, from the sample in its first.
    #[inline(never)]
    fn sample_each(&self, start: &Sample, lights: &mut [u32; PATCH_PIXELS]) {
        let (mut start, step) = (*start, self.slopes.across_by_column);
        for row in lights.as_chunks_mut::<4>().0 {
            let mut sample = start;
            for light in row {
                *light = self.light_at(sample.distance_squared());
                sample.across = sample.across.wrapping_add(step);
            }
            start.across = start.across.wrapping_add(self.slopes.across_by_row);
            start.down = start.down.wrapping_add(self.slopes.down_by_row);
        }
    }
}

/// What makes a patch's pixels differ.
pub(super) struct Pixels<'a> {
    pub(super) falloff: &'a Falloff<'a>,
    /// In the middle of the patch.
    pub(super) light: u32,
    /// The sample in its first pixel, if the light is steep there.
    pub(super) steep: Option<Sample>,
    /// Its tilts, and the part within the plane of the unit vector to the light, in 256ths.
    pub(super) bumps: Option<(&'a Texels, [i32; 2])>,
    /// A bit for each pixel that the light reaches.
    pub(super) lit: u8,
    /// What each pixel gets, out of [`WHOLE`], unless all that are `lit` get it all.
    pub(super) shares: Option<[u8; PATCH_PIXELS]>,
}

impl Pixels<'_> {
    /// This is the portable version of [`super::fast::add_pixels`].
    #[inline(always)]
    pub(super) fn add(&self, extras: &mut [u32; PATCH_PIXELS]) {
        let mut lights = [self.light; PATCH_PIXELS];
        if let Some(start) = &self.steep {
            self.falloff.sample_each(start, &mut lights);
        }
        if let Some((tilts, toward)) = self.bumps {
            bump(&mut lights, tilts, toward);
        }
        match self.shares {
            Some(shares) => add_dimmed(extras, &lights, shares),
            None => add_each(extras, &lights, self.lit),
        }
    }
}

#[inline(never)]
fn bump(lights: &mut [u32; PATCH_PIXELS], tilts: &Texels, toward: [i32; 2]) {
    for (light, &tilt) in lights.iter_mut().zip(tilts).filter(|(_, tilt)| **tilt != 0) {
        *light = bumped(*light, tilt, toward);
    }
}

/// Adds to each pixel its own share of its light.
#[inline(never)]
fn add_dimmed(
    extras: &mut [u32; PATCH_PIXELS],
    lights: &[u32; PATCH_PIXELS],
    shares: [u8; PATCH_PIXELS],
) {
    let mut pixel = PATCH_PIXELS;
    while pixel != 0 {
        pixel -= 1;
        extras[pixel] =
            extras[pixel].wrapping_add(packed_light::dimmed(lights[pixel], shares[pixel].into()));
    }
}

/// Brightens a slope that faces the light, and dims one that faces away. A flat texel is unchanged.
#[inline]
fn bumped(light: u32, tilt: u8, toward: [i32; 2]) -> u32 {
    let (first, second) = (i32::from((tilt << 4) as i8 >> 4), i32::from(tilt as i8 >> 4));
    match ((first * toward[0] + second * toward[1]) * 3 + 128) >> 8 {
        0 => light,
        gain @ 1.. => packed_light::saturated(
            light + packed_light::dimmed(light, gain.min(WHOLE as i32) as u32),
        ),
        loss => packed_light::dimmed(light, (WHOLE as i32 + loss).max(0) as u32),
    }
}
