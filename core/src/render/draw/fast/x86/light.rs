//! Sums the light on eight cells at a time.

use super::Lanes;
use crate::render::draw::light::{Pass, Sample};
use crate::render::draw::mask::{CELLS, Mask, Tile};
use crate::render::draw::sums::{Sums, UNEVEN};
use crate::render::frame::DISTANCE_BITS;
use bytemuck::{cast, pod_read_unaligned};
use core::hint::black_box;

/// As [`Sums::begin`].
#[inline(always)]
pub(super) fn begin<L: Lanes>(sums: &mut Sums, tile: &Tile, cover: &Mask, global: u32) -> bool {
    let (words, mut any) = (tile.words(), 0);
    let before = |word: usize| ((1_u128 << (4 * word.min(CELLS / 4))) - 1) as u64;
    let within = before(words.end) & !before(words.start);
    for index in tile.strips() {
        let ([left, right], zero): ([L; 2], _) = (cast(cover.0[index]), L::splat(0));
        let bare = [left.bytes_equal(zero).byte_signs(), right.bytes_equal(zero).byte_signs()];
        let covered = within & !cast::<_, u64>(bare);
        let strip = &mut sums.strips[index];
        let extent = [covered.trailing_zeros() % 64, 64 - covered.leading_zeros()];
        (strip.extent, strip.index) = (extent.map(|it| it as u8), index as u8);
        // Filling it all is quicker than deciding how much to.
        strip.sums = cast([L::splat(global); CELLS / 8]);
        any |= covered;
    }
    any != 0
}

/// As [`Pass::add`], for the cells that are covered.
#[inline(always)]
pub(super) fn add_lamp<L: Lanes>(pass: &mut Pass<'_>) {
    let Pass { tile, cover, dark, table, mut start, by_cell, by_strip, .. } = *pass;
    let Sums { strips, details } = &mut *pass.sums;
    let (within, zero) = (tile.cells(), L::splat(0));
    let by_lane = cast::<_, L>([0, 1, 2, 3, 4, 5, 6, 7]).times(L::splat(by_cell as u32));
    let before = |cell: usize| -> [u64; CELLS / 8] {
        const ONES_THEN_ZEROS: &[u8] = [[u8::MAX; CELLS], [0; CELLS]].as_flattened();
        pod_read_unaligned(&ONES_THEN_ZEROS[CELLS - cell.min(CELLS)..][..CELLS])
    };
    let (left, up_to_end) = (before(within.start), before(within.end));
    let in_tile: [u64; CELLS / 8] = core::array::from_fn(|it| up_to_end[it] & !left[it]);
    for index in tile.strips() {
        let (strip, cover, dark) = (&mut strips[index], cover.cells(index), dark.cells(index));
        let cells = strip.extent().start.max(within.start)..strip.extent().end.min(within.end);
        let least = L::splat(Sample { across: 0, ..start }.distance_squared());
        for eight in cells.start / 8..cells.end.div_ceil(8) {
            let covered =
                cast::<_, u64>(cover.as_chunks::<8>().0[eight]) & in_tile[eight % in_tile.len()];
            let lit = covered & !cast::<_, u64>(dark.as_chunks::<8>().0[eight]);
            if lit == 0 {
                continue;
            }
            let across = start.across.wrapping_add(by_cell.wrapping_mul(8 * eight as i32));
            let coarse =
                by_lane.add(L::splat(across as u32)).right_signed(DISTANCE_BITS as i32 / 2);
            let steps = coarse.times(coarse).add(least).right(DISTANCE_BITS as i32 - 8);
            // Bytes come more quickly from memory than from a register.
            let bytes: [[u8; 4]; 8] = cast(steps);
            let bytes = black_box(&bytes);
            let lights: [u32; 8] = core::array::from_fn(|lane| table[usize::from(bytes[lane][0])]);
            let (light, pixels) = (cast::<_, L>(lights), L::widened(cast(lit)));
            let live = L::splat(256).exceeds(steps).and(pixels.exceeds(zero));
            let sums = &mut strip.sums.as_chunks_mut::<8>().0[eight];
            if lit == covered {
                *sums = cast(light.and(live).add(cast(*sums)));
                continue;
            }

            let (before, whole) = (cast::<_, L>(*sums), pixels.equals(L::widened(cast(covered))));
            let partly = whole.and_not_from(live);
            let fresh = before.right_signed(31).and_not_from(partly);
            *sums = cast(before.add(light.and(live).and(whole)).or(fresh.and(L::splat(UNEVEN))));
            let extras = &mut strip.extras.as_chunks_mut::<8>().0[eight];
            *extras = cast(fresh.choose(light, cast(*extras)));
            let brighter = &mut strip.brighter.as_chunks_mut::<8>().0[eight];
            let changed = fresh.right(24).narrowed();
            *brighter = cast(lit & changed | cast::<_, u64>(*brighter) & !changed);

            let mut again = before.and(partly).signs();
            while again != 0 {
                let lane = again.trailing_zeros() as usize % 8;
                let (light, lit) = (table[usize::from(bytes[lane][0])], lit >> (8 * lane));
                strip.add_to_uneven(8 * eight + lane, light, lit as u8, details);
                again &= again - 1;
            }
        }
        start.across = start.across.wrapping_add(by_strip[0]);
        start.down = start.down.wrapping_add(by_strip[1]);
    }
}
