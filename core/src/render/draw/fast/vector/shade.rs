//! Shades four patches at a time, and blends them into the band under their cover.

use super::groups::{Batch, Columns, Group, LINE};
use super::lanes::Lanes;
use super::lookup::{Row, RowLookup};
use super::pixels::shade_details;
use super::{Baseline, Half};
use crate::pack::format::packed_light_map_index;
use crate::render::draw::fast::Texels;
use crate::render::draw::shade::{Destination, ShadeJob, dithered};
use bytemuck::cast;
use core::mem::MaybeUninit;

/// The vector version of [`ShadeJob::shade`].
#[inline(always)]
pub(super) fn shade<L: Lanes>(job: &mut ShadeJob<'_>) {
    // Groups keep their offsets in 32 bits, and in a narrower band their two lines would overlap.
    let sizes = job.out.stride | job.out.pixels.len() | job.texture.patches().len();
    if sizes >> 26 != 0 || job.out.stride < LINE {
        return job.shade();
    }
    // A shuffle looks up 16 bytes of a row at once, which pays for up to 64 colours.
    let [first, last] = job.colours;
    match last.saturating_sub(first) {
        _ if L::splat(0).shuffle([[0; 16]; 4]).is_none() => shade_by::<L, 0>(job),
        0..16 => shade_by::<L, 1>(job),
        16..32 => shade_by::<L, 2>(job),
        32..64 => shade_by::<L, 4>(job),
        _ => shade_by::<L, 0>(job),
    }
    // The patches in the details have been drawn with the wrong light, and are drawn again.
    if job.sums.details.len > 0 {
        shade_details::<L>(job);
    }
}

#[inline(always)]
fn shade_by<L: Lanes, const SHUFFLES: usize>(job: &mut ShadeJob<'_>) {
    let rows = RowLookup::<SHUFFLES>::new(job.shades, job.colours[0]);
    let unlit_row = |strip: usize, phase: usize| {
        let dithered = dithered(job.global, job.thresholds[strip])[phase];
        // SAFETY: `packed_light_map_index` returns 12 bits, and the light map has that many entries.
        unsafe { rows.at(packed_light_map_index(dithered), phase) }
    };
    let unlit = [[unlit_row(0, 0), unlit_row(0, 1)], [unlit_row(1, 0), unlit_row(1, 1)]];
    let (mut columns, mut memory) = (Columns::<L>::of(job), MaybeUninit::uninit());
    let batch = Batch::within(&mut memory);
    while !columns.is_empty() {
        batch.take(&mut columns, job);
        let mut shader = GroupShader::<L, SHUFFLES>::new(job, &rows);
        for (group, strip) in batch.unlit() {
            // SAFETY: an unlit group is not clipped.
            unsafe { shader.draw(&group, |_, phase| unlit[strip % 2][phase]) };
        }
        loop {
            let mut shader = GroupShader::<L, SHUFFLES>::new(job, &rows);
            // SAFETY: the places are in the light map, and these groups are not clipped.
            unsafe {
                for (group, places) in batch.lit(false) {
                    shader.draw(&group, |patch, phase| rows.at(places.of(patch, phase), phase));
                }
                for (group, places) in batch.lit(true) {
                    shader.draw_clipped(&group, |patch, phase| {
                        rows.at(places.of(patch, phase), phase)
                    });
                }
            }
            if !batch.keep_extras::<L>(job) {
                break;
            }
        }
    }
}

/// Shades groups from a texture into a band.
struct GroupShader<'a, L, const SHUFFLES: usize> {
    texture: &'a [Texels],
    rows: &'a RowLookup<'a, SHUFFLES>,
    shuffle_orders: [L; 2],
    pixels: &'a mut [u8],
    stride: usize,
}

impl<'a, L: Lanes, const SHUFFLES: usize> GroupShader<'a, L, SHUFFLES> {
    #[inline(always)]
    fn new(job: &'a mut ShadeJob<'_>, rows: &'a RowLookup<'a, SHUFFLES>) -> Self {
        let (texture, Destination { pixels, stride, .. }) = (job.texture.patches(), &mut job.out);
        Self { texture, rows, shuffle_orders: L::shuffle_orders(), pixels, stride: *stride }
    }

    /// Shades a group's covered pixels. `row` is passed to [`RowLookup::shaded`].
    ///
    /// # Safety
    /// Four patches must fit at the group's place in the texture, and in the band.
    #[inline(always)]
    unsafe fn draw(&mut self, group: &Group, row: impl Fn(usize, usize) -> Row) {
        // SAFETY: the caller's promise.
        unsafe {
            let texels =
                self.texture.as_ptr().add(group.texel as usize).cast::<L>().read_unaligned();
            let lines = self.rows.shaded(texels, row).split_lines(self.shuffle_orders);
            let upper = self.pixels.as_mut_ptr().offset(group.out as isize).cast::<Half>();
            let lower = upper.byte_add(self.stride);
            let under = L::from_halves(upper.read_unaligned(), lower.read_unaligned());
            let [first, second] = L::expand_mask_to_lines(group.cover, self.shuffle_orders)
                .blend(lines, under)
                .halves();
            upper.write_unaligned(first);
            lower.write_unaligned(second);
        }
    }

    /// Does the same for a group that may stick out of the texture or the band.
    #[inline(always)]
    fn draw_clipped(&mut self, group: &Group, row: impl Fn(usize, usize) -> Row) {
        let texels = cast(four_at_most(self.texture, group.texel as usize));
        let lines = self.rows.shaded::<L>(texels, row).split_lines(self.shuffle_orders);
        let (at, mask) =
            (group.out as usize, L::expand_mask_to_lines(group.cover, self.shuffle_orders));
        write_clipped(self.pixels, [at, at.wrapping_add(self.stride)], cast(lines), cast(mask));
    }
}

#[cold]
fn four_at_most(patches: &[Texels], from: usize) -> [Texels; 4] {
    core::array::from_fn(|patch| patches.get(from + patch).copied().unwrap_or_default())
}

/// Writes two lines under a mask, with bounds checks, as the first and last patches of a band can
/// stick out of its memory.
#[cold]
fn write_clipped(
    pixels: &mut [u8],
    places: [usize; 2],
    lines: [[u8; LINE]; 2],
    mask: [[u8; LINE]; 2],
) {
    for line in (0..2).filter(|&line| mask[line] != [0; LINE]) {
        if let Some(own) = pixels.get_mut(places[line]..).and_then(<[u8]>::first_chunk_mut::<LINE>)
        {
            let twice = |bytes: [u8; LINE]| cast::<_, Baseline>([bytes; 2]);
            *own = cast(twice(mask[line]).blend(twice(lines[line]), twice(*own)).halves()[0]);
            continue;
        }
        for column in (0..LINE).filter(|&it| mask[line][it] != 0) {
            if let Some(own) = pixels.get_mut(places[line].wrapping_add(column)) {
                *own = lines[line][column];
            }
        }
    }
}
