//! The light on each patch of a face, and on each pixel where a patch's pixels differ.

use super::fast::Extent;
use super::fast::Tile;
use super::mask::{Mask, PATCHES, STRIPS};
use crate::pack::format::PATCH_PIXELS;
use crate::render::packed_light::{
    self, CHANNELS, NO_HEADROOM, OVERFLOW, ROUNDING, TONE_MAPPED_ROUNDING,
};
use core::ops::Range;

/// Set in a patch's sum when some of its pixels have another light than that.
pub(super) const UNEVEN: u32 = 1 << 31;
/// Set as well when a steep light has made those pixels the [`RIGHT_HALF`], which kernels draw faster.
pub(super) const HALVED: u32 = 1 << 30;
pub(super) const RIGHT_HALF: u8 = 0xcc;
/// The value of [`Strip::extra_pixels`] for a patch in which each pixel has its own extra light.
pub(super) const EACH_PIXEL: u8 = u8::MAX;

/// The most patches of a tile whose pixels can each have their own light. A whole strip fits.
pub(super) const DETAILS: usize = if cfg!(target_os = "none") { 2 * PATCHES } else { 4 * PATCHES };

/// The light on one row of patches.
///
/// Most patches have one light for all of their pixels. A patch that a shadow's edge crosses, or
/// that a steep light reaches, is [`UNEVEN`] and has two. Any other goes in the [`Details`].
/// A pixel's light is its patch's sum plus its extra. An extra may be negative in any channel, so it
/// means something only in that wrapping addition.
#[derive(Clone)]
#[repr(C)]
#[cfg_attr(not(target_os = "none"), repr(align(64)))]
pub(super) struct Strip {
    pub(super) sums: [u32; PATCHES],
    /// For an uneven patch, the extra light on its `extra_pixels`, or its index in the details.
    pub(super) extras: [u32; PATCHES],
    /// For an uneven patch, a bit for each pixel that has the extra light, or else [`EACH_PIXEL`].
    pub(super) extra_pixels: [u8; PATCHES],
    pub(super) extent: Extent,
    /// Lets a vector loop read past the last patch.
    pub(super) padding: u16,
}

/// The extra light on each pixel of the patches that have more than two different lights.
#[derive(Clone)]
#[repr(C)]
pub(super) struct Details {
    /// How many are in use. It is more than [`DETAILS`] once they have run out.
    pub(super) len: usize,
    pub(super) extras: [[u32; PATCH_PIXELS]; DETAILS],
}

#[derive(Clone)]
pub(super) struct Sums {
    pub(super) strips: [Strip; STRIPS],
    pub(super) details: Details,
    /// Whether light past full is clipped channel by channel, as the light view shows it.
    pub(super) clips_channels: bool,
}

impl Sums {
    pub(super) const EMPTY: Self = Self {
        strips: [const {
            Strip {
                sums: [0; PATCHES],
                extras: [0; PATCHES],
                extra_pixels: [0; PATCHES],
                extent: Extent::EMPTY,
                padding: 0,
            }
        }; STRIPS],
        details: Details { len: 0, extras: [[0; PATCH_PIXELS]; DETAILS] },
        clips_channels: false,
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
            strip.extent = Extent::EMPTY;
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

    /// Lowers every pixel in some columns of a tile that has too much light for another to be added.
    /// This is the portable version of [`super::fast::make_headroom`].
    #[inline(never)]
    pub(super) fn make_headroom(&mut self, tile: &Tile, columns: Range<usize>) {
        for strip in self.strips.get_mut(tile.strips()).unwrap_or_default() {
            let Range { start: mut patch, end } = strip.extent_within(&columns);
            while let Some(next) = strip.next_without_headroom(patch..end) {
                strip.make_headroom(next, &mut self.details, self.clips_channels);
                patch = next + 1;
            }
        }
    }

    /// Whether every patch that needed details got them. If not, the sums must not be used.
    pub(super) fn is_complete(&self) -> bool {
        self.details.len <= DETAILS
    }

    /// The light on one pixel of a patch, which may be past full.
    pub(super) fn at(&self, strip: usize, patch: usize, pixel: usize) -> u32 {
        let strip = &self.strips[strip];
        let extra = match strip.extra_pixels[patch] {
            _ if strip.sums[patch] & UNEVEN == 0 => 0,
            EACH_PIXEL => self.details.extras[strip.extras[patch] as usize % DETAILS][pixel],
            pixels => strip.extras[patch] * u32::from(pixels >> pixel & 1),
        };
        strip.sums[patch].wrapping_add(extra) & CHANNELS
    }
}

/// Brings a light that is past full down to full.
#[inline(never)]
pub(super) fn at_most_full(light: u32, clips_channels: bool) -> u32 {
    match light & OVERFLOW {
        0 => light,
        _ if clips_channels => packed_light::clipped(light),
        _ => packed_light::tone_mapped(light) + (ROUNDING - TONE_MAPPED_ROUNDING),
    }
}

impl Strip {
    /// The patches from the first that the face covers to the last.
    #[inline(always)]
    pub(super) fn extent(&self) -> Range<usize> {
        self.extent.get()
    }

    #[inline(always)]
    pub(super) fn extent_within(&self, patches: &Range<usize>) -> Range<usize> {
        self.extent().start.max(patches.start)..self.extent().end.min(patches.end)
    }

    /// The first of some patches that has no headroom, or is in the details and so may have none.
    #[cfg_attr(target_os = "none", inline(never))]
    fn next_without_headroom(&self, patches: Range<usize>) -> Option<usize> {
        (patches.start..patches.end.min(PATCHES)).find(|&patch| {
            let sum = self.sums[patch];
            sum & NO_HEADROOM != 0
                || (sum & UNEVEN != 0
                    && (sum.wrapping_add(self.extras[patch]) & NO_HEADROOM != 0
                        || self.extra_pixels[patch] == EACH_PIXEL))
        })
    }

    #[inline(never)]
    pub(super) fn make_headroom(&mut self, patch: usize, details: &mut Details, clips: bool) {
        let lowered = |light: u32| match light & NO_HEADROOM {
            0 => light,
            _ if clips => packed_light::clipped(light),
            _ => packed_light::with_headroom(light),
        };
        let patch = patch % PATCHES;
        let (flags, old) = (self.sums[patch] & !CHANNELS, self.sums[patch] & CHANNELS);
        let new = lowered(old);
        self.sums[patch] = new | flags;
        let extras = match self.extra_pixels[patch] {
            _ if flags == 0 => return,
            EACH_PIXEL => &mut details.extras[self.extras[patch] as usize % DETAILS],
            _ => core::slice::from_mut(&mut self.extras[patch]),
        };
        for extra in extras {
            *extra = lowered(old.wrapping_add(*extra)).wrapping_sub(new);
        }
    }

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

    /// Does the same with one light for the patch's left half and another for its right.
    #[inline(always)]
    pub(super) fn add_halves(
        &mut self,
        patch: usize,
        [left, right]: [u32; 2],
        [cover, dark]: [u8; 2],
        details: &mut Details,
    ) {
        let (patch, difference) = (patch % PATCHES, right.wrapping_sub(left));
        let sum = self.sums[patch];
        if difference == 0 {
            if left != 0 {
                self.add_partly(patch, left, [cover, dark], details);
            }
        } else if cover & dark == 0 && sum & UNEVEN == 0 {
            self.sums[patch] = (sum + left) | UNEVEN | HALVED;
            (self.extras[patch], self.extra_pixels[patch]) = (difference, RIGHT_HALF);
        } else if cover & dark == 0 && sum & HALVED != 0 {
            self.sums[patch] = sum + left;
            self.extras[patch] = self.extras[patch].wrapping_add(difference);
        } else if cover & !dark != 0 {
            add_each(self.each_pixel(patch, details), [left, right], cover & !dark);
        }
    }

    /// Adds light to some of a patch's covered pixels, but not to all.
    #[inline(always)]
    pub(super) fn add_to_some(&mut self, patch: usize, light: u32, lit: u8, details: &mut Details) {
        if self.sums[patch] & UNEVEN == 0 {
            self.sums[patch] |= UNEVEN;
            (self.extras[patch], self.extra_pixels[patch]) = (light, lit);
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
        if self.extra_pixels[patch] == lit {
            self.extras[patch] = self.extras[patch].wrapping_add(light);
        } else {
            add_each(self.each_pixel(patch, details), [light; 2], lit);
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
        let (sum, extra, pixels) = (self.sums[patch], self.extras[patch], self.extra_pixels[patch]);
        if sum & UNEVEN != 0 && pixels == EACH_PIXEL {
            return &mut details.extras[extra as usize % DETAILS];
        }
        let place = details.len % DETAILS;
        details.len += 1;
        self.sums[patch] = sum & CHANNELS | UNEVEN;
        (self.extras[patch], self.extra_pixels[patch]) = (place as u32, EACH_PIXEL);
        let extras = &mut details.extras[place];
        // A plain 0 would make this a call to `memset`, which takes several times as long.
        let zero = core::hint::black_box(0);
        let [a, b, c, d, e, f, g, h] = extras;
        (*a, *b, *c, *d, *e, *f, *g, *h) = (zero, zero, zero, zero, zero, zero, zero, zero);
        if sum & UNEVEN != 0 {
            add_each(extras, [extra; 2], pixels);
        }
        extras
    }
}

/// Adds a light for each half of a patch to the pixels that are in `lit`.
#[inline(never)]
pub(super) fn add_each(extras: &mut [u32; PATCH_PIXELS], halves: [u32; 2], lit: u8) {
    // It is written out, as a loop is not unrolled when optimising for size.
    macro_rules! add { ($($pixel:literal)*) => {$(
        if lit & 1 << $pixel != 0 {
            extras[$pixel] = extras[$pixel].wrapping_add(halves[$pixel / 2 % 2]);
        }
    )*}}
    add!(0 1 2 3 4 5 6 7);
}
