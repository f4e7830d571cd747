//! Adds one light to each pixel of one patch.

use super::light::{Sample, step_of};
use super::sums::{Details, Strip};
use crate::pack::format::PATCH_PIXELS;
use crate::render::frame::{LightInstance, Slopes};
use crate::render::packed_light::EACH;

/// 1 in every byte of a word.
pub(super) const EACH_BYTE: u32 = 0x0101_0101;

/// What each pixel of a patch gets of a light, in eighths from 0 to 15. Each word is a row, with a
/// byte for each pixel.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Gains(pub(super) [u32; 2]);

impl Gains {
    pub(super) const UNITY: Self = Self([8 * EACH_BYTE; 2]);

    #[inline(always)]
    pub(super) fn is_unity(self) -> bool {
        self.0[0] == Self::UNITY.0[0] && self.0[1] == Self::UNITY.0[1]
    }

    #[inline(always)]
    pub(super) fn bytes(self) -> [u8; PATCH_PIXELS] {
        bytemuck::cast(self.0.map(u32::to_le))
    }

    /// The product of two sets of gains, of which the second is at most unity.
    #[inline(never)]
    pub(super) fn times(self, other: Self) -> Self {
        let mut product = self.bytes();
        for (own, other) in product.iter_mut().zip(other.bytes()) {
            *own = (*own * other + 4) >> 3;
        }
        Self(bytemuck::cast::<_, [u32; 2]>(product).map(u32::from_le))
    }

    /// Each gain times a `share` of less than 16 sixteenths.
    #[inline(always)]
    pub(super) fn dimmed(self, share: u32) -> Self {
        let dimmed = |row: u32| (row * share + 8 * EACH_BYTE) >> 4 & (0x0f * EACH_BYTE);
        Self([dimmed(self.0[0]), dimmed(self.0[1])])
    }
}

/// A light times a gain. What is left over from dividing by 8 is not scaled, so that unity changes
/// nothing and all three channels take one multiplication.
#[inline(always)]
fn scaled(light: u32, gain: u8) -> u32 {
    (light & (7 * EACH)) + (light >> 3 & (0x1f * EACH)) * u32::from(gain)
}

/// A light for each half of a patch, and what each pixel gets of it.
#[repr(C)]
pub(super) struct ScaledLight {
    pub(super) halves: [u32; 2],
    pub(super) gains: Gains,
    /// A bit for each pixel that the light reaches.
    pub(super) lit: u8,
}

impl ScaledLight {
    /// This is the portable version of [`super::fast::add_scaled`].
    #[inline(never)]
    pub(super) fn add(&self, strip: &mut Strip, patch: usize, details: &mut Details) {
        let (extras, gains) = (strip.each_pixel(patch, details), self.gains.bytes());
        // It is written out, as a loop is not unrolled when optimising for size.
        macro_rules! add { ($($pixel:literal)*) => {$(
            if self.lit & 1 << $pixel != 0 {
                let light = scaled(self.halves[$pixel / 2 % 2], gains[$pixel]);
                extras[$pixel] = extras[$pixel].wrapping_add(light);
            }
        )*}}
        add!(0 1 2 3 4 5 6 7);
    }
}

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
}

/// A patch on the rim of a light that is so sharp that each pixel must be sampled.
pub(super) struct RimPatch<'a> {
    pub(super) falloff: &'a Falloff<'a>,
    /// The sample in its first pixel.
    pub(super) start: Sample,
    pub(super) gains: Gains,
    /// A bit for each pixel that the light reaches.
    pub(super) lit: u8,
}

impl RimPatch<'_> {
    /// This is the portable version of [`super::fast::add_rim`].
    #[inline(never)]
    pub(super) fn add(&self, extras: &mut [u32; PATCH_PIXELS]) {
        let (mut start, slopes, mut lit) = (self.start, &self.falloff.slopes, self.lit);
        for (row, mut gains) in extras.as_chunks_mut::<4>().0.iter_mut().zip(self.gains.0) {
            let mut sample = start;
            for extra in row {
                if lit & 1 != 0 {
                    let light = self.falloff.light_at(sample.distance_squared());
                    *extra = extra.wrapping_add(scaled(light, gains as u8));
                }
                sample.across = sample.across.wrapping_add(slopes.across_by_column);
                (lit, gains) = (lit >> 1, gains >> 8);
            }
            start.across = start.across.wrapping_add(slopes.across_by_row);
            start.down = start.down.wrapping_add(slopes.down_by_row);
        }
    }
}
