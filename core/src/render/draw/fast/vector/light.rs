//! Sums the light on eight cells at a time.

use super::lanes::{Lanes, TIER, TIERS, each_bit};
use super::level::square;
use crate::render::draw::light::{Pass, Sample};
use crate::render::draw::mask::{CELLS, Mask, STRIPS, Tile};
use crate::render::draw::sums::{Strip, Sums};
use crate::render::frame::DISTANCE_BITS;
use bytemuck::{cast, cast_slice, pod_read_unaligned};
use core::mem::MaybeUninit;
use core::ops::Range;

/// Each run but a strip's last starts at least eight cells after the one before.
const MOST_RUNS: usize = STRIPS * CELLS / 8;

static EACH_CELL: [u32; CELLS] = {
    let mut cells = [0; CELLS];
    let mut cell = 0;
    while cell < CELLS {
        cells[cell] = cell as u32;
        cell += 1;
    }
    cells
};

/// A bit for each cell of a strip in which the two are alike.
#[inline(always)]
fn alike<L: Lanes>([a, b]: [L; 2], [c, d]: [L; 2]) -> u64 {
    u64::from(a.bytes_equal(c).byte_signs()) | u64::from(b.bytes_equal(d).byte_signs()) << 32
}

/// A bit for each of these cells, none of which is a strip's last.
#[inline(always)]
fn bits_for(cells: Range<usize>) -> u64 {
    (u64::MAX << (cells.start % CELLS)) & !(u64::MAX << cells.end.min(CELLS - 1))
}

/// As [`Sums::begin`].
#[inline(always)]
pub(super) fn begin<L: Lanes>(sums: &mut Sums, tile: &Tile, cover: &Mask, global: u32) -> bool {
    let mut any = 0;
    for index in tile.strips() {
        let covered = !alike(cast(cover.0[index]), [L::splat(0); 2]);
        let strip = &mut sums.strips[index];
        let extent = [covered.trailing_zeros() % 64, 64 - covered.leading_zeros()];
        (strip.extent, strip.index) = ([extent[0] as u8, extent[1] as u8], index as u8);
        any |= covered;
    }
    // Filling strips outside the tile is quicker than leaving them out.
    for run in tile.cells().start / 8..tile.cells().end.div_ceil(8) {
        for strip in &mut sums.strips {
            strip.sums.as_chunks_mut::<8>().0[run] = cast(L::splat(global));
        }
    }
    any != 0
}

/// Eight cells of a strip, and the light to add to them.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct Run {
    /// Each cell's place in the lamp's table.
    steps: [[u8; 4]; 8],
    /// Ones for the cells that are lit.
    lit: [u32; 8],
}

/// As [`Pass::add`], for the cells that are covered.
///
/// A value takes a long time to go from a vector to a branch or an address, so each step is done
/// for the whole tile before the next needs it.
#[inline(always)]
pub(super) fn add_lamp<L: Lanes>(pass: &mut Pass<'_>) {
    let Pass { tile, cover, dark, table, start, by_cell, by_strip, .. } = *pass;
    let Sums { strips, details } = &mut *pass.sums;
    let (within, zero) = (bits_for(tile.cells()), L::splat(0));
    let (mut whole, mut partly, mut with_edges) = ([0; STRIPS], [0; STRIPS], 0);
    for index in tile.strips() {
        let (covered, shaded): ([L; 2], [L; 2]) = (cast(cover.0[index]), cast(dark.0[index]));
        let lit = [shaded[0].and_not_from(covered[0]), shaded[1].and_not_from(covered[1])];
        let (any, even) = (within & !alike(lit, [zero; 2]), alike(lit, covered));
        (whole[index], partly[index]) = (any & even, any & !even);
        with_edges |= u64::from(any & !even != 0) << index;
    }

    let (mut across, mut least) = ([zero; TIERS], [zero; TIERS]);
    for tier in 0..TIERS {
        let from_top = L::splat((TIER * tier).wrapping_sub(tile.strips().start) as u32);
        let from_top = from_top.add(cast([0, 1, 2, 3, 4, 5, 6, 7]));
        let on_strips =
            |first: i32, by: i32| from_top.times(L::splat(by as u32)).add(L::splat(first as u32));
        across[tier] = on_strips(start.across, by_strip[0]);
        least[tier] =
            square(on_strips(start.down, by_strip[1])).add(L::splat(start.height_squared));
    }
    let [across, least]: [[u32; STRIPS]; 2] = cast([across, least]);

    let mut runs = [const { MaybeUninit::uninit() }; MOST_RUNS];
    let (mut places, mut len) = ([const { MaybeUninit::uninit() }; MOST_RUNS], 0);
    let lane_bits: L = cast([1, 2, 4, 8, 16, 32, 64, 128]);
    for index in tile.strips() {
        let mut rest = whole[index];
        while rest != 0 {
            let cell = (rest.trailing_zeros() as usize).min(CELLS - 8);
            let cells: L = pod_read_unaligned(cast_slice(&EACH_CELL[cell..cell + 8]));
            let along = cells.times(L::splat(by_cell as u32)).add(L::splat(across[index]));
            let steps = square(along).add(L::splat(least[index])).right(DISTANCE_BITS as i32 - 8);
            let chosen = L::splat((rest >> cell) as u32).and(lane_bits).equals(lane_bits);
            let lit = cast(L::splat(256).exceeds(steps).and(chosen));
            runs[len % MOST_RUNS].write(Run { steps: cast(steps), lit });
            places[len % MOST_RUNS].write((index * size_of::<Strip>() + 4 * cell) as u16);
            (rest, len) = (rest & !0xff << cell, len + 1);
        }
    }
    // SAFETY: those are the ones that were set.
    let (runs, places) =
        unsafe { (runs[..len].assume_init_ref(), places[..len].assume_init_ref()) };
    for (run, &place) in runs.iter().zip(places) {
        let lights: [u32; 8] = core::array::from_fn(|lane| table[usize::from(run.steps[lane][0])]);
        // SAFETY: it is the place of eight sums.
        unsafe {
            let sums = strips.as_mut_ptr().byte_add(place.into()).cast::<L>();
            sums.write_unaligned(
                cast::<_, L>(lights).and(cast(run.lit)).add(sums.read_unaligned()),
            );
        }
    }

    for index in each_bit(with_edges).map(|it| it % STRIPS) {
        for cell in each_bit(partly[index]) {
            let across = (across[index] as i32).wrapping_add(by_cell.wrapping_mul(cell as i32));
            let step = Sample { across, down: 0, height_squared: least[index] }.step();
            if let Some(&light) = table.get(step) {
                let lit = cover.cells(index)[cell] & !dark.cells(index)[cell];
                strips[index].add_to_some(cell, light, lit, details);
            }
        }
    }
}
