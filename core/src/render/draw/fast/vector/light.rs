//! Sums the light on eight patches at a time.

use super::lanes::{BLOCK_STRIPS, Lanes, ROW_BLOCKS, each_bit};
use super::packed_light::{square, with_headroom};
use crate::render::draw::fast::{Extent, Tile};
use crate::render::draw::light::{LightJob, Sample};
use crate::render::draw::mask::{Mask, PATCHES, STRIPS};
use crate::render::draw::sums::{EACH_PIXEL, Strip, Sums};
use crate::render::frame::DISTANCE_BITS;
use crate::render::packed_light::{CHANNELS, NO_HEADROOM};
use bytemuck::{cast, cast_slice, pod_read_unaligned};
use core::mem::MaybeUninit;
use core::ops::Range;

/// Each run but a strip's last starts at least eight patches after the one before.
const MOST_RUNS: usize = STRIPS * PATCHES / 8;

static EACH_PATCH: [u32; PATCHES] = {
    let mut patches = [0; PATCHES];
    let mut patch = 0;
    while patch < PATCHES {
        patches[patch] = patch as u32;
        patch += 1;
    }
    patches
};

/// Compares two strips of masks, and returns a bit for each patch in which they are equal.
#[inline(always)]
pub(super) fn alike<L: Lanes>([a, b]: [L; 2], [c, d]: [L; 2]) -> u64 {
    u64::from(a.cmp_eq_u8(c).movemask_u8()) | u64::from(b.cmp_eq_u8(d).movemask_u8()) << 32
}

/// Returns a bit for each patch of a range. A strip's last patch is never covered, and is left out.
#[inline(always)]
pub(super) fn bits_for(patches: Range<usize>) -> u64 {
    (u64::MAX << (patches.start % PATCHES)) & !(u64::MAX << patches.end.min(PATCHES - 1))
}

/// The vector version of [`Sums::begin`].
#[inline(always)]
pub(super) fn begin<L: Lanes>(sums: &mut Sums, tile: &Tile, cover: &Mask, global: u32) -> bool {
    let mut any = 0;
    for index in tile.strips() {
        let covered = !alike(cast(cover.strips[index]), [L::splat(0); 2]);
        let strip = &mut sums.strips[index];
        let (start, end) = (covered.trailing_zeros() % 64, 64 - covered.leading_zeros());
        strip.extent = Extent::new(start as usize..end as usize);
        any |= covered;
    }
    // Filling strips outside the tile is quicker than leaving them out.
    for run in tile.patches().start / 8..tile.patches().end.div_ceil(8) {
        for strip in &mut sums.strips {
            strip.sums.as_chunks_mut::<8>().0[run] = cast(L::splat(global));
        }
    }
    any != 0
}

/// The vector version of [`Sums::make_headroom`]. It takes whole runs of eight patches, as it changes
/// no pixel that has headroom.
#[inline(always)]
pub(super) fn make_headroom<L: Lanes>(sums: &mut Sums, tile: &Tile, columns: Range<usize>) {
    if sums.clips_channels {
        return sums.make_headroom(tile, columns);
    }
    for strip in &mut sums.strips[tile.strips()] {
        let within = strip.extent_within(&columns);
        let is_detailed = alike::<L>(cast(strip.extra_pixels), cast([EACH_PIXEL; PATCHES]));
        let mut one_by_one = 0;
        for run in within.start / 8..within.end.div_ceil(8) {
            let own = &mut strip.sums.as_chunks_mut::<8>().0[run];
            let (all, extras): (L, L) = (cast(*own), cast(strip.extras.as_chunks::<8>().0[run]));
            let (uneven, limit) = (all.sar(31), L::splat(NO_HEADROOM));
            let lacks = all.or(all.add(extras.and(uneven))).and(limit).nonzero_words();
            let suspects = u64::from(lacks) << (8 * run) | is_detailed;
            one_by_one |= suspects & u64::from(uneven.movemask()) << (8 * run);
            if lacks & !uneven.movemask() != 0 {
                *own = cast(uneven.blend(all, with_headroom(all).and(L::splat(CHANNELS))));
            }
        }
        for patch in each_bit(one_by_one & bits_for(within)) {
            strip.make_headroom(patch, &mut sums.details, false);
        }
    }
}

/// Eight patches of a strip, and the light to add to them.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct Samples {
    /// Each patch's index in the light's table, in the first of four bytes.
    steps: [[u8; 4]; 8],
    /// All ones for the patches that are lit.
    lit: [u32; 8],
}

/// The vector version of [`LightJob::add`], for the patches that are covered.
///
/// A value takes a long time to go from a vector to a branch or an address, so each step is done
/// for the whole tile before the next needs it.
#[inline(always)]
pub(super) fn add_light<L: Lanes>(job: &mut LightJob<'_>) {
    if job.is_halved {
        return job.add();
    }
    let LightJob { tile, cover, dark, table, start, by_patch, by_strip, .. } = *job;
    let Sums { strips, details, .. } = &mut *job.sums;
    let (within, zero) = (bits_for(tile.patches()), L::splat(0));
    let (mut whole, mut partly, mut with_edges) = ([0; STRIPS], [0; STRIPS], 0);
    for index in tile.strips() {
        let (covered, shaded): ([L; 2], [L; 2]) =
            (cast(cover.strips[index]), cast(dark.strips[index]));
        let lit = [shaded[0].andnot(covered[0]), shaded[1].andnot(covered[1])];
        let (any, even) = (within & !alike(lit, [zero; 2]), alike(lit, covered));
        (whole[index], partly[index]) = (any & even, any & !even);
        with_edges |= u64::from(any & !even != 0) << index;
    }

    // For each strip, find `across` at patch 0 and the part of the squared distance that is constant.
    let (mut across, mut least) = ([zero; ROW_BLOCKS], [zero; ROW_BLOCKS]);
    for block in 0..ROW_BLOCKS {
        let from_top = L::splat((BLOCK_STRIPS * block).wrapping_sub(tile.strips().start) as u32);
        let from_top = from_top.add(cast([0, 1, 2, 3, 4, 5, 6, 7]));
        let on_strips =
            |first: i32, by: i32| from_top.mul(L::splat(by as u32)).add(L::splat(first as u32));
        across[block] = on_strips(start.across, by_strip[0]);
        least[block] =
            square(on_strips(start.down, by_strip[1])).add(L::splat(start.height_squared));
    }
    let [across, least]: [[u32; STRIPS]; 2] = cast([across, least]);

    // List runs of eight patches that hold all those with no shadow's edge in them.
    let mut runs = [const { MaybeUninit::uninit() }; MOST_RUNS];
    let (mut places, mut len) = ([const { MaybeUninit::uninit() }; MOST_RUNS], 0);
    let lane_bits: L = cast([1, 2, 4, 8, 16, 32, 64, 128]);
    for index in tile.strips() {
        let mut rest = whole[index];
        while rest != 0 {
            let patch = (rest.trailing_zeros() as usize).min(PATCHES - 8);
            let patches: L = pod_read_unaligned(cast_slice(&EACH_PATCH[patch..patch + 8]));
            let along = patches.mul(L::splat(by_patch as u32)).add(L::splat(across[index]));
            let steps = square(along).add(L::splat(least[index])).shr(DISTANCE_BITS as i32 - 8);
            let chosen = L::splat((rest >> patch) as u32).and(lane_bits).cmp_eq(lane_bits);
            let lit = cast(L::splat(256).cmp_gt(steps).and(chosen));
            runs[len % MOST_RUNS].write(Samples { steps: cast(steps), lit });
            places[len % MOST_RUNS].write((index * size_of::<Strip>() + 4 * patch) as u16);
            (rest, len) = (rest & !0xff << patch, len + 1);
        }
    }
    // SAFETY: the loop above initialised the first `len` of each.
    let (runs, places) =
        unsafe { (runs[..len].assume_init_ref(), places[..len].assume_init_ref()) };
    for (run, &place) in runs.iter().zip(places) {
        let lights: [u32; 8] = core::array::from_fn(|lane| table[usize::from(run.steps[lane][0])]);
        // SAFETY: `place` is the offset of a strip's sum that has at least seven more after it.
        unsafe {
            let sums = strips.as_mut_ptr().byte_add(place.into()).cast::<L>();
            sums.write_unaligned(
                cast::<_, L>(lights).and(cast(run.lit)).add(sums.read_unaligned()),
            );
        }
    }

    // The patches that a shadow's edge crosses are lit one at a time.
    for index in each_bit(with_edges).map(|it| it % STRIPS) {
        for patch in each_bit(partly[index]) {
            let across = (across[index] as i32).wrapping_add(by_patch.wrapping_mul(patch as i32));
            let step = Sample { across, down: 0, height_squared: least[index] }.step();
            if let Some(&light) = table.get(step) {
                let lit = cover.patches(index)[patch] & !dark.patches(index)[patch];
                strips[index].add_to_some(patch, light, lit, details);
            }
        }
    }
}
