//! Brightens the slopes of a bump map that face a light, and dims those that face away.

use super::fast::{Texels, TextureCursor};
use super::pixels::{EACH_BYTE, Gains};
use crate::math::Point;
use crate::render::shape::{AxisPlane, PIXEL};

/// The length of the vector toward the light. With any longer, a row's sums would not fit in bytes.
const UNIT: u32 = 12;
const LENGTH_BITS: u32 = 11;

/// Entry `n` is `UNIT << LENGTH_BITS` over the longest length whose square, shifted right by
/// [`LENGTH_BITS`], is `n`.
static PER_LENGTH: [u8; 128] = {
    let mut table = [u8::MAX; 128];
    let mut n = 4;
    while n < 128 {
        table[n] = ((UNIT << LENGTH_BITS) / (((n as u32 + 1) << LENGTH_BITS).isqrt() + 1)) as u8;
        n += 1;
    }
    table
};

/// One light on one bump map, a strip at a time.
pub(super) struct Bumps<'a> {
    /// At the last patch that was asked for, or else at the start of the strip.
    cursor: TextureCursor<'a>,
    /// The patch of the strip that the cursor is at.
    patch: usize,
    /// The step from the middle of the strip's patch 0 to the light's foot, along the plane.
    to_foot: [i32; 2],
    /// How that changes from one patch to the next.
    by_patch: [i32; 2],
    height: u32,
    /// The shift that leaves the height 8 bits.
    least_shift: u32,
    /// At the top left of the face.
    texture: TextureCursor<'a>,
    plane: AxisPlane,
    foot: [i32; 2],
    plan_origin: Point,
}

impl<'a> Bumps<'a> {
    #[inline(always)]
    pub(super) fn new(
        texture: TextureCursor<'a>,
        plane: AxisPlane,
        light: &[i32; 3],
        plan_origin: Point,
    ) -> Self {
        let (from, to) = (plane.under([0, 0]), plane.under([4 * PIXEL, 0]));
        let height = plane.gap(light).unsigned_abs();
        Self {
            cursor: texture,
            patch: 0,
            to_foot: [0; 2],
            by_patch: [from[0] - to[0], from[1] - to[1]],
            height,
            least_shift: shift_for(height, 0),
            texture,
            plane,
            foot: plane.flat(light),
            plan_origin,
        }
    }

    /// Moves to the strip whose patch 0 has this top left pixel. `first` must lie on the face, and
    /// no patch before it may be asked for.
    #[inline(never)]
    pub(super) fn start_strip(&mut self, corner: Point, first: usize) {
        let middle = (self.plan_origin + corner + Point::new(2, 1)) * PIXEL;
        let here = self.plane.under([middle.x, middle.y]);
        self.to_foot = [self.foot[0] - here[0], self.foot[1] - here[1]];
        (self.cursor, self.patch) =
            (self.texture.at(corner + Point::new(4 * first as i32, 0)), first);
    }

    /// The gains of a patch of the strip. Patches must be asked for from left to right.
    #[inline(never)]
    pub(super) fn gains(&mut self, patch: usize) -> Gains {
        self.cursor.advance(patch - self.patch);
        self.patch = patch;
        let [upper, lower] = self.cursor.here().map_or([0; 2], rows_of);
        if upper | lower == 0 {
            return Gains::UNITY;
        }
        let [s, t] = self.toward_light(patch as i32);
        // Each tilt is read as 8 more than it is, so that it needs no sign.
        let offset = ((128 + 4 - 8 * (s + t)) as u32).wrapping_mul(EACH_BYTE);
        let gains = |tilts: u32| {
            let tilts = tilts ^ (0x88 * EACH_BYTE);
            let first = (tilts & (0x0f * EACH_BYTE)).wrapping_mul(s as u32);
            let second = (tilts >> 4 & (0x0f * EACH_BYTE)).wrapping_mul(t as u32);
            // Each byte becomes 16 more than the gain, which is then clamped from 0 to 15.
            let raised = offset.wrapping_add(first).wrapping_add(second) >> 3 & (0x1f * EACH_BYTE);
            let raised = raised + 8 * EACH_BYTE;
            raised & ((raised >> 4 & EACH_BYTE) * 15) | ((raised >> 5 & EACH_BYTE) * 15)
        };
        Gains([gains(upper), gains(lower)])
    }

    /// The part within the plane of the vector of length [`UNIT`] from a patch toward the light.
    #[inline(always)]
    fn toward_light(&self, patch: i32) -> [i32; 2] {
        let along = |axis: usize| self.to_foot[axis] + self.by_patch[axis] * patch;
        let (s, t) = (along(0), along(1));
        let shift = shift_for(s.unsigned_abs() | t.unsigned_abs(), self.least_shift);
        let (s, t, height) = (s >> shift, t >> shift, self.height >> shift);
        let squared = (s * s + t * t) as u32 + height * height;
        let per_length = i32::from(PER_LENGTH[(squared >> LENGTH_BITS) as usize % 128]);
        let scaled = |part: i32| (part * per_length + (1 << (LENGTH_BITS - 1))) >> LENGTH_BITS;
        [scaled(s), scaled(t)]
    }
}

#[inline(always)]
fn rows_of(&[a, b, c, d, e, f, g, h]: &Texels) -> [u32; 2] {
    [u32::from_le_bytes([a, b, c, d]), u32::from_le_bytes([e, f, g, h])]
}

/// The least shift, from `shift` up, that leaves a size 8 bits.
#[inline(always)]
fn shift_for(size: u32, mut shift: u32) -> u32 {
    while size >> shift > 0xff {
        shift += 1;
    }
    shift
}
