//! Shades four cells at a time, and blends them into the band under their cover.

use super::lanes::Lanes;
use crate::pack::format::{GATHER, LIGHT_MAP_LEN, WHOLE_LEVELS};
use crate::render::draw::mask::{CELLS, STRIPS};
use crate::render::draw::shade::{Cells, Shades};
use crate::render::draw::sums::Strip;
use crate::render::draw::texture::{Texels, TextureWalk};
use crate::render::level::EACH;
use bytemuck::{cast, cast_ref, pod_read_unaligned};
use core::arch::x86_64::__m128i;
use core::hint::black_box;
use core::ops::Range;

/// For each cell, its places in the light map on the two colours of the checkerboard. Each is
/// less than [`LIGHT_MAP_LEN`].
type Places = [[[u16; 2]; 8]; CELLS / 8];

/// As [`Cells::shade`], except that the cells left for details get nonsense until then.
#[inline(always)]
pub(super) fn shade<L: Lanes>(cells: &mut Cells<'_>) {
    // Taking each step for every strip in turn lets one step's stores finish before the next loads.
    let (mut texels, strips) = ([[[0; 8]; CELLS + 4]; STRIPS], cells.tile.strips());
    let mut range = [L::splat(!0), L::splat(0)];
    for index in strips.clone() {
        let extent = cells.sums.strips[index].extent();
        let walk = cells.texture.at(cells.tile.corner(index, extent.start));
        fetch(walk, extent, &mut texels[index], &mut range);
    }
    let texels = texels.get(strips).unwrap_or_default();
    let (first, last) = (range[0].least_byte(), !range[1].xor(L::splat(!0)).least_byte());
    // A shuffle looks up 16 bytes of a row at once, which pays for art of up to 64 colours.
    match last.saturating_sub(first) {
        0..16 => shade_strips::<L, 1>(cells, texels, first.min(240)),
        16..32 => shade_strips::<L, 2>(cells, texels, first.min(224)),
        32..64 => shade_strips::<L, 4>(cells, texels, first.min(192)),
        _ => shade_strips::<L, 0>(cells, texels, 0),
    }
}

/// Every texel is within `SIXTEENS` sixteens from `first`, which end within a row; or else both
/// are 0.
#[inline(always)]
fn shade_strips<L: Lanes, const SIXTEENS: usize>(
    cells: &mut Cells<'_>,
    texels: &[[Texels; CELLS + 4]],
    first: u8,
) {
    let (mut dim, mut bright): (Places, Places) = Default::default();
    let shades = *cells.shades;
    for (index, texels) in cells.tile.strips().zip(texels) {
        let (strip, cover) = (&cells.sums.strips[index], &cells.cover.0[index]);
        let uneven = find_places::<L>(strip, cells.thresholds[index % 2], &mut dim, &mut bright);
        let (out, extent) = (cells.out.moved(index, 0), strip.extent());
        for four in extent.start / 4..extent.end.div_ceil(4) {
            let cover = cover[four % cover.len()];
            if cover == 0 {
                continue;
            }
            let texels: L = cast(texels.as_chunks::<4>().0[four]);
            let mut pixels = shaded::<L, SIXTEENS>(texels, &shades, &dim, four, first);
            if uneven >> (4 * four) & 15 != 0 {
                let brighter = L::of_mask(cast(strip.brighter.as_chunks::<4>().0[four]));
                let lit = shaded::<L, SIXTEENS>(texels, &shades, &bright, four, first);
                pixels = brighter.choose(lit, pixels);
            }
            let (at, lines) = (out.at.wrapping_add(16 * four), pixels.lines());
            let masks = L::of_mask(cover).lines();
            put(out.pixels, at, lines[0], masks[0]);
            put(out.pixels, at.wrapping_add(out.stride), lines[1], masks[1]);
        }
    }
}

/// Copies the texels of some cells, and a few more, and widens `range` to their least and greatest.
#[inline(always)]
fn fetch<L: Lanes>(
    mut walk: TextureWalk<'_>,
    mut cells: Range<usize>,
    texels: &mut [Texels; CELLS + 4],
    range: &mut [L; 2],
) {
    while !cells.is_empty() {
        let mut from = walk.row + walk.column;
        let end = cells.start + walk.run(cells.len()).len().max(1);
        while cells.start < end {
            let four = match walk.cells.get(from..from + 4) {
                Some(four) => pod_read_unaligned(four.as_flattened()),
                None => cast::<_, L>(last_few(walk.cells.get(from..).unwrap_or_default())),
            };
            texels[cells.start % CELLS..][..4].copy_from_slice(&cast::<_, [Texels; 4]>(four));
            *range = [range[0].lesser_bytes(four), range[1].greater_bytes(four)];
            (from, cells.start) = (from + 4, cells.start + 4);
        }
        cells.start = end;
    }
}

#[cold]
fn last_few(cells: &[Texels]) -> [Texels; 4] {
    core::array::from_fn(|cell| cells.get(cell).or(cells.last()).copied().unwrap_or_default())
}

/// Fills in the places for a strip's dimmer pixels and its brighter ones, which in an even cell next
/// to an uneven one are the same. Gives a bit for each uneven cell.
#[inline(always)]
fn find_places<L: Lanes>(
    strip: &Strip,
    thresholds: [u32; 2],
    dim: &mut Places,
    bright: &mut Places,
) -> u64 {
    let mut uneven = 0;
    for eight in strip.extent().start / 8..strip.extent().end.div_ceil(8) {
        let sums: L = cast(strip.sums.as_chunks::<8>().0[eight]);
        let extras = sums.right_signed(31).and(cast(strip.extras.as_chunks::<8>().0[eight]));
        let light = saturated(sums);
        dim[eight] = places(light, thresholds);
        if sums.signs() != 0 {
            bright[eight] = places(saturated(light.add(extras)), thresholds);
        }
        uneven |= u64::from(sums.signs()) << (8 * eight);
    }
    uneven
}

/// As [`crate::render::level::saturated`].
#[inline(always)]
fn saturated<L: Lanes>(light: L) -> L {
    let over = light.or(light.right(1)).and(L::splat(0x100 * EACH));
    light.or(over.sub(over.right(8))).and(L::splat(0xff * EACH))
}

/// As [`crate::pack::format::packed_light_map_index`], for both thresholds.
#[inline(always)]
fn places<L: Lanes>(light: L, thresholds: [u32; 2]) -> [[u16; 2]; 8] {
    const { assert!(LIGHT_MAP_LEN == 1 << 12) };
    let mut both = [light; 2];
    for phase in 0..2 {
        let levels = light.sub(L::splat(thresholds[phase])).and(L::splat(WHOLE_LEVELS));
        both[phase] = levels.times(L::splat(GATHER)).right(20);
    }
    cast(both[0].or(both[1].left(16)))
}

/// Shades the texels of four cells. `SIXTEENS` and `first` are as for [`shade_strips`].
#[inline(always)]
fn shaded<L: Lanes, const SIXTEENS: usize>(
    texels: L,
    shades: &Shades<'_>,
    places: &Places,
    four: usize,
    first: u8,
) -> L {
    let places = &cast_ref::<_, [[[u16; 2]; 4]; CELLS / 4]>(places)[four];
    let row = |cell: usize, phase: usize| {
        let table = shades.tables[phase].as_ptr().wrapping_add(first.into());
        // SAFETY: `Places` are within the light map.
        let row = unsafe { *shades.light_map.get_unchecked(usize::from(places[cell][phase])) };
        table.wrapping_add(usize::from(row) * shades.stride)
    };
    let mut phases = [L::splat(0); 2];
    let by_shuffles = SIXTEENS != 0 && texels.looked_up([[0; 16]; 4]).is_some();
    if !by_shuffles {
        let (texels, mut pixels): ([Texels; 4], _) = (cast(texels), [0_u64; 4]);
        for (cell, texels) in black_box(&texels).iter().enumerate() {
            let rows = [row(cell, 0), row(cell, 1)];
            for (pixel, &texel) in texels.iter().enumerate() {
                let row = rows[(pixel ^ pixel >> 2) & 1].wrapping_sub(first.into());
                // SAFETY: `Shades` vouches for 256 bytes from the start of the row.
                pixels[cell] |= u64::from(unsafe { *row.add(texel.into()) }) << (8 * pixel);
            }
        }
        return cast(pixels);
    }
    for (phase, pixels) in phases.iter_mut().enumerate() {
        let rows = [row(0, phase), row(1, phase), row(2, phase), row(3, phase)];
        // Pixels on the checkerboard's other colour get 0, as do texels outside the sixteen.
        let others = [0x70ff_70ff_ff70_ff70_u64, 0xff70_ff70_70ff_70ff];
        for sixteen in 0..SIXTEENS {
            let from_start = texels.sub_bytes(cast([first + 16 * sixteen as u8; 32]));
            let places = from_start.add_bytes_saturating(cast([others[phase]; 4]));
            // SAFETY: `Shades` vouches for 256 bytes from the start of the row, and these are in them.
            let table = |cell: usize| unsafe { *rows[cell].cast::<[u8; 16]>().add(sixteen) };
            let found = places.looked_up([table(0), table(1), table(2), table(3)]);
            *pixels = pixels.or(found.unwrap_or(places));
        }
    }
    phases[0].or(phases[1])
}

/// Writes the pixels of a line that are under a mask.
#[inline(always)]
fn put(pixels: &mut [u8], at: usize, line: __m128i, mask: __m128i) {
    let (line, mask): ([u8; 16], [u8; 16]) = (cast(line), cast(mask));
    if at < pixels.len().saturating_sub(15) {
        // SAFETY: all 16 are in the slice.
        let out = unsafe { &mut *pixels.as_mut_ptr().add(at).cast() };
        *out = super::lanes::blended(mask, line, *out);
    } else if mask != [0; 16] {
        put_at_an_end(pixels, at, line, mask);
    }
}

/// The first and last cells of a band can stick out of its memory.
#[cold]
fn put_at_an_end(pixels: &mut [u8], at: usize, line: [u8; 16], mask: [u8; 16]) {
    for column in (0..16).filter(|&it| mask[it] != 0) {
        if let Some(out) = pixels.get_mut(at.wrapping_add(column)) {
            *out = line[column];
        }
    }
}
