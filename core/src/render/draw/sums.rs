//! The light on each patch of a face, and on each pixel where a patch's pixels differ.

use super::fast::Extent;
use super::fast::Tile;
use super::mask::{Mask, PATCHES, STRIPS};
use crate::pack::format::PATCH_PIXELS;
use crate::render::packed_light::{OVERFLOW, saturated};
use core::ops::Range;
use core::slice::IterMut;

/// Set in a patch's sum when some of its pixels have more light than that.
pub(super) const UNEVEN: u32 = 1 << 31;
/// The value of [`Strip::brighter`] for a patch in which each pixel has its own extra light.
pub(super) const EACH_PIXEL: u8 = u8::MAX;

/// The most patches of a tile whose pixels can each have their own light. A whole strip fits.
pub(super) const DETAILS: usize = if cfg!(target_os = "none") { PATCHES } else { 4 * PATCHES };

/// The light on one row of patches.
///
/// Most patches have one light for all of their pixels. A patch that a shadow's edge crosses is
/// [`UNEVEN`], and has a second light for its `brighter` pixels. Any other goes in the [`Details`].
#[derive(Clone)]
#[repr(C)]
#[cfg_attr(not(target_os = "none"), repr(align(64)))]
pub(super) struct Strip {
    /// The light that all of a patch's pixels have.
    pub(super) sums: [u32; PATCHES],
    /// For an uneven patch, the light that its `brighter` pixels have as well, or its index in the
    /// details.
    pub(super) extras: [u32; PATCHES],
    /// For an uneven patch, a bit for each pixel that has the extra light, or else [`EACH_PIXEL`].
    pub(super) brighter: [u8; PATCHES],
    pub(super) extent: Extent,
    /// The strip's own index, which [`Sums::begin`] sets so that a new `Sums` can be all zeros.
    pub(super) index: u8,
}

impl Strip {
    /// The patches from the first that the face covers to the last.
    #[inline(always)]
    pub(super) fn extent(&self) -> Range<usize> {
        self.extent.get()
    }
}

/// The extra light on each pixel of the patches that have more than two different lights.
#[derive(Clone)]
pub(super) struct Details {
    pub(super) extras: [[u32; PATCH_PIXELS]; DETAILS],
    /// The strip and patch that each is for.
    pub(super) places: [[u8; 2]; DETAILS],
    /// How many are in use. It is more than [`DETAILS`] once they have run out.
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
                sums: [0; PATCHES],
                extras: [0; PATCHES],
                brighter: [0; PATCHES],
                extent: Extent::EMPTY,
                index: 0,
            }
        }; STRIPS],
        details: Details {
            extras: [[0; PATCH_PIXELS]; DETAILS],
            places: [[0; 2]; DETAILS],
            len: 0,
        },
    };

    /// Notes where each strip's covered patches start and end, gives those patches the global light,
    /// and says whether there are any. This is the portable version of [`super::fast::begin`].
    pub(super) fn begin(&mut self, tile: &Tile, cover: &Mask, global: u32) -> bool {
        let (mut any, within) = (false, tile.words());
        for index in tile.strips() {
            let words = cover.strips[index].get(within.clone()).unwrap_or_default();
            let ends =
                words.iter().position(|&it| it != 0).zip(words.iter().rposition(|&it| it != 0));
            let strip = &mut self.strips[index];
            (strip.extent, strip.index) = (Extent::EMPTY, index as u8);
            if let Some((first, last)) = ends {
                let (before, after) =
                    (words[first].trailing_zeros() / 8, words[last].leading_zeros() / 8);
                let (first, end) = (within.start + first, within.start + last + 1);
                strip.extent = Extent::new(4 * first + before as usize..4 * end - after as usize);
                for [a, b, c, d] in &mut strip.sums.as_chunks_mut().0[first..end] {
                    (*a, *b, *c, *d) = (global, global, global, global);
                }
                any = true;
            }
        }
        any
    }

    /// Limits every channel to 255, so that three more lights can be added without overflow.
    pub(super) fn saturate(&mut self, tile: &Tile) {
        for strip in self.strips.get_mut(tile.strips()).unwrap_or_default() {
            let (extent, Strip { sums, extras, brighter, .. }) = (strip.extent(), strip);
            let mut rest = sums.get_mut(extent.clone()).unwrap_or_default().iter_mut();
            while let Some(sum) = next_to_saturate(&mut rest) {
                let (patch, uneven) = ((extent.end - 1 - rest.len()) % PATCHES, *sum & UNEVEN);
                *sum = saturated(*sum) | uneven;
                if uneven != 0 && brighter[patch] != EACH_PIXEL {
                    extras[patch] = saturated(extras[patch]);
                }
            }
        }
        for extra in self.details.extras.iter_mut().take(self.details.len).flatten() {
            *extra = saturated(*extra);
        }
    }

    /// Whether every patch that needed details got them. If not, the sums must not be used.
    pub(super) fn is_complete(&self) -> bool {
        self.details.len <= DETAILS
    }

    /// Marks the details as having run out.
    pub(super) fn abandon(&mut self) {
        self.details.len = DETAILS + 1;
    }

    /// The saturated light on one pixel of a patch.
    pub(super) fn at(&self, strip: usize, patch: usize, pixel: usize) -> u32 {
        let strip = &self.strips[strip];
        let extra = match strip.brighter[patch] {
            _ if strip.sums[patch] & UNEVEN == 0 => 0,
            EACH_PIXEL => self.details.extras[strip.extras[patch] as usize % DETAILS][pixel],
            brighter => strip.extras[patch] * u32::from(brighter >> pixel & 1),
        };
        saturated(saturated(strip.sums[patch]) + extra)
    }
}

impl Strip {
    /// Adds light to the pixels of a patch that are in `cover` and not in `dark`.
    #[inline(never)]
    pub(super) fn add_partly(
        &mut self,
        patch: usize,
        light: u32,
        [cover, dark]: [u8; 2],
        details: &mut Details,
    ) {
        let (patch, lit) = (patch % PATCHES, cover & !dark);
        if lit == cover {
            self.sums[patch] += light;
        } else if lit != 0 {
            self.add_to_some(patch, light, lit, details);
        }
    }

    /// Adds light to some of a patch's covered pixels, but not to all.
    #[inline(always)]
    pub(super) fn add_to_some(&mut self, patch: usize, light: u32, lit: u8, details: &mut Details) {
        if self.sums[patch] & UNEVEN == 0 {
            self.sums[patch] |= UNEVEN;
            (self.extras[patch], self.brighter[patch]) = (light, lit);
        } else {
            self.add_to_uneven(patch, light, lit, details);
        }
    }

    /// Adds light to some pixels of a patch that is uneven already.
    #[inline(never)]
    pub(super) fn add_to_uneven(
        &mut self,
        patch: usize,
        light: u32,
        lit: u8,
        details: &mut Details,
    ) {
        let patch = patch % PATCHES;
        if self.brighter[patch] == lit {
            self.extras[patch] += light;
        } else {
            add_each(self.each_pixel(patch, details), &[light; PATCH_PIXELS], lit);
        }
    }

    /// Moves a patch into the details, if it is not there yet, and returns each pixel's extra light.
    #[inline(never)]
    pub(super) fn each_pixel<'d>(
        &mut self,
        patch: usize,
        details: &'d mut Details,
    ) -> &'d mut [u32; PATCH_PIXELS] {
        let patch = patch % PATCHES;
        let brighter = if self.sums[patch] & UNEVEN == 0 { 0 } else { self.brighter[patch] };
        if brighter != EACH_PIXEL {
            let place = details.len % DETAILS;
            (details.places[place], details.len) = ([self.index, patch as u8], details.len + 1);
            // A plain 0 would make this a call to `memset`, which takes several times as long.
            details.extras[place] = [core::hint::black_box(0); PATCH_PIXELS];
            if brighter != 0 {
                add_each(&mut details.extras[place], &[self.extras[patch]; PATCH_PIXELS], brighter);
            }
            self.sums[patch] |= UNEVEN;
            (self.extras[patch], self.brighter[patch]) = (place as u32, EACH_PIXEL);
        }
        &mut details.extras[self.extras[patch] as usize % DETAILS]
    }
}

/// Skips to the next sum that has overflowed or is uneven. Few are, and as a function of its own
/// this loop fits in a Cortex-M0's registers.
#[cfg_attr(target_os = "none", inline(never))]
fn next_to_saturate<'s>(rest: &mut IterMut<'s, u32>) -> Option<&'s mut u32> {
    let mut own = core::mem::take(rest);
    let found = own.find(|sum| **sum & (OVERFLOW | UNEVEN) != 0);
    *rest = own;
    found
}

/// Adds lights to the pixels of a patch that are in `lit`.
#[inline(never)]
pub(super) fn add_each(extras: &mut [u32; PATCH_PIXELS], lights: &[u32; PATCH_PIXELS], lit: u8) {
    let mut rest = u32::from(lit);
    for (extra, light) in extras.iter_mut().zip(lights) {
        *extra = extra.wrapping_add(light * (rest & 1));
        rest >>= 1;
    }
}
