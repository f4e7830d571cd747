//! The light on each cell of a face, and on each pixel where a cell's pixels differ.

use super::mask::{CELLS, Mask, STRIPS, Tile};
use crate::pack::format::PATCH_PIXELS;
use crate::render::packed_light::{OVERFLOW, saturated};
use core::ops::Range;
use core::slice::IterMut;

/// Set in a cell's sum when some of its pixels have more light than that.
pub(super) const UNEVEN: u32 = 1 << 31;
/// In place of a cell's brighter pixels: each pixel has its own extra light.
pub(super) const EACH_PIXEL: u8 = u8::MAX;

/// The most cells of a tile whose pixels can each have their own light. A whole strip fits.
pub(super) const DETAILS: usize = if cfg!(target_os = "none") { CELLS } else { 4 * CELLS };

#[derive(Clone)]
#[repr(C)]
#[cfg_attr(not(target_os = "none"), repr(align(64)))]
pub(super) struct Strip {
    /// The light that all of a cell's pixels have.
    pub(super) sums: [u32; CELLS],
    /// For an uneven cell: what its `brighter` pixels have besides, or its place in the details.
    pub(super) extras: [u32; CELLS],
    pub(super) brighter: [u8; CELLS],
    /// From the first cell that the face covers to just past the last.
    pub(super) extent: [u8; 2],
    /// Its place among the strips, once it has been begun.
    pub(super) index: u8,
}

impl Strip {
    #[inline(always)]
    pub(super) fn extent(&self) -> Range<usize> {
        usize::from(self.extent[0])..usize::from(self.extent[1]).min(CELLS)
    }
}

#[derive(Clone)]
pub(super) struct Details {
    pub(super) extras: [[u32; PATCH_PIXELS]; DETAILS],
    /// The strip and cell that each is for.
    pub(super) places: [[u8; 2]; DETAILS],
    /// More than there is room for, if it has run out.
    pub(super) len: usize,
}

#[derive(Clone)]
pub(super) struct Sums {
    pub(super) strips: [Strip; STRIPS],
    pub(super) details: Details,
}

impl Sums {
    pub(super) const EMPTY: Self = Self {
        strips: [const {
            Strip {
                sums: [0; CELLS],
                extras: [0; CELLS],
                brighter: [0; CELLS],
                extent: [0; 2],
                index: 0,
            }
        }; STRIPS],
        details: Details {
            extras: [[0; PATCH_PIXELS]; DETAILS],
            places: [[0; 2]; DETAILS],
            len: 0,
        },
    };

    /// Notes where each strip's covered cells start and end, gives those cells the global light,
    /// and says whether there are any. This is the safe twin of [`super::fast::begin`].
    pub(super) fn begin(&mut self, tile: &Tile, cover: &Mask, global: u32) -> bool {
        let (mut any, within) = (false, tile.words());
        for index in tile.strips() {
            let words = cover.0[index].get(within.clone()).unwrap_or_default();
            let ends =
                words.iter().position(|&it| it != 0).zip(words.iter().rposition(|&it| it != 0));
            let strip = &mut self.strips[index];
            (strip.extent, strip.index) = ([0; 2], index as u8);
            if let Some((first, last)) = ends {
                let (before, after) =
                    (words[first].trailing_zeros() / 8, words[last].leading_zeros() / 8);
                let (first, end) = (within.start + first, within.start + last + 1);
                strip.extent = [4 * first as u8 + before as u8, 4 * end as u8 - after as u8];
                for [a, b, c, d] in &mut strip.sums.as_chunks_mut().0[first..end] {
                    (*a, *b, *c, *d) = (global, global, global, global);
                }
                any = true;
            }
        }
        any
    }

    /// Makes room in every channel for three more lamps.
    pub(super) fn saturate(&mut self, tile: &Tile) {
        for strip in self.strips.get_mut(tile.strips()).unwrap_or_default() {
            let (extent, Strip { sums, extras, brighter, .. }) = (strip.extent(), strip);
            let mut rest = sums.get_mut(extent.clone()).unwrap_or_default().iter_mut();
            while let Some(sum) = next_to_saturate(&mut rest) {
                let (cell, uneven) = ((extent.end - 1 - rest.len()) % CELLS, *sum & UNEVEN);
                *sum = saturated(*sum) | uneven;
                if uneven != 0 && brighter[cell] != EACH_PIXEL {
                    extras[cell] = saturated(extras[cell]);
                }
            }
        }
        for extra in self.details.extras.iter_mut().take(self.details.len).flatten() {
            *extra = saturated(*extra);
        }
    }

    /// Whether every cell that needed details had them. If not, the sums are nonsense.
    pub(super) fn is_whole(&self) -> bool {
        self.details.len <= DETAILS
    }

    /// Counts the details as having run out.
    pub(super) fn give_up(&mut self) {
        self.details.len = DETAILS + 1;
    }

    /// The saturated light on one pixel of a cell.
    pub(super) fn at(&self, strip: usize, cell: usize, pixel: usize) -> u32 {
        let strip = &self.strips[strip];
        let extra = match strip.brighter[cell] {
            _ if strip.sums[cell] & UNEVEN == 0 => 0,
            EACH_PIXEL => self.details.extras[strip.extras[cell] as usize % DETAILS][pixel],
            brighter => strip.extras[cell] * u32::from(brighter >> pixel & 1),
        };
        saturated(saturated(strip.sums[cell]) + extra)
    }
}

impl Strip {
    /// Adds light to the pixels of a cell that are in `cover` and not in `dark`.
    #[inline(never)]
    pub(super) fn add_partly(
        &mut self,
        cell: usize,
        light: u32,
        [cover, dark]: [u8; 2],
        details: &mut Details,
    ) {
        let (cell, lit) = (cell % CELLS, cover & !dark);
        if lit == 0 {
        } else if lit == cover {
            self.sums[cell] += light;
        } else {
            self.add_to_some(cell, light, lit, details);
        }
    }

    /// Adds light to some of a cell's covered pixels, but not to all.
    #[inline(always)]
    pub(super) fn add_to_some(&mut self, cell: usize, light: u32, lit: u8, details: &mut Details) {
        if self.sums[cell] & UNEVEN == 0 {
            self.sums[cell] |= UNEVEN;
            (self.extras[cell], self.brighter[cell]) = (light, lit);
        } else {
            self.add_to_uneven(cell, light, lit, details);
        }
    }

    /// Adds light to some pixels of a cell that is uneven already.
    #[inline(never)]
    pub(super) fn add_to_uneven(
        &mut self,
        cell: usize,
        light: u32,
        lit: u8,
        details: &mut Details,
    ) {
        let cell = cell % CELLS;
        if self.brighter[cell] == lit {
            self.extras[cell] += light;
        } else {
            add_each(self.each_pixel(cell, details), &[light; PATCH_PIXELS], lit);
        }
    }

    /// The extra light on each pixel of a cell, to change.
    #[inline(never)]
    pub(super) fn each_pixel<'d>(
        &mut self,
        cell: usize,
        details: &'d mut Details,
    ) -> &'d mut [u32; PATCH_PIXELS] {
        let cell = cell % CELLS;
        let brighter = if self.sums[cell] & UNEVEN == 0 { 0 } else { self.brighter[cell] };
        if brighter != EACH_PIXEL {
            let place = details.len % DETAILS;
            (details.places[place], details.len) = ([self.index, cell as u8], details.len + 1);
            // A plain 0 would make this a call to `memset`, which takes several times as long.
            details.extras[place] = [core::hint::black_box(0); PATCH_PIXELS];
            if brighter != 0 {
                add_each(&mut details.extras[place], &[self.extras[cell]; PATCH_PIXELS], brighter);
            }
            self.sums[cell] |= UNEVEN;
            (self.extras[cell], self.brighter[cell]) = (place as u32, EACH_PIXEL);
        }
        &mut details.extras[self.extras[cell] as usize % DETAILS]
    }
}

/// Most cells need nothing, and a loop of its own passes them in a Cortex-M0's few registers.
#[cfg_attr(target_os = "none", inline(never))]
fn next_to_saturate<'s>(rest: &mut IterMut<'s, u32>) -> Option<&'s mut u32> {
    let mut own = core::mem::take(rest);
    let found = own.find(|sum| **sum & (OVERFLOW | UNEVEN) != 0);
    *rest = own;
    found
}

/// Adds lights to the pixels of a cell that are in `lit`.
#[inline(never)]
pub(super) fn add_each(extras: &mut [u32; PATCH_PIXELS], lights: &[u32; PATCH_PIXELS], lit: u8) {
    let mut rest = u32::from(lit);
    for (extra, light) in extras.iter_mut().zip(lights) {
        *extra = extra.wrapping_add(light * (rest & 1));
        rest >>= 1;
    }
}
