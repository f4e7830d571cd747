//! The soft edges of shadows.

use super::fast;
use super::light::{LightJob, Sample};
use super::mask::{Mask, MaskStrip, Neighbourhood, PATCHES, WORDS, WordSet};
use super::pixels::{EACH_BYTE, Gains, ScaledLight};
use core::ops::Range;

impl LightJob<'_> {
    /// Adds the light with soft edges to its shadows. `near` is working memory.
    /// This is the portable version of [`fast::add_shadowed_light`].
    #[inline(never)]
    pub(super) fn add_softly(&mut self, near: &mut Mask) {
        let mut start = self.start;
        for index in self.tile.strips() {
            if let Some(dark) = self.dark.neighbourhood(index) {
                self.add_edges(index, &start, dark, &mut near.strips[index]);
            }
            start.across = start.across.wrapping_add(self.by_strip[0]);
            start.down = start.down.wrapping_add(self.by_strip[1]);
        }
        fast::add_light(&mut LightJob { dark: near, sums: self.sums, ..*self });
    }

    /// Lights the patches of one strip that are near a shadow, and marks them in `near`.
    #[inline(always)]
    fn add_edges(
        &mut self,
        index: usize,
        start: &Sample,
        dark: &Neighbourhood,
        near: &mut MaskStrip,
    ) {
        let within = self.sums.strips[index].extent_within(&self.tile.patches());
        let mut words = surround(near, dark, within.start / 4..within.end.div_ceil(4));
        while words != 0 {
            let word = words.trailing_zeros() as usize % WORDS;
            words &= words - 1;
            let lit = near[word] & self.cover.strips[index][word] & !dark[1][word];
            for (patch, lit) in (4 * word..).zip(lit.to_le_bytes()) {
                if lit == 0 || !within.contains(&patch) {
                    continue;
                }
                let halves = self.halves_at(start, patch);
                if halves != [0; 2] {
                    let light = ScaledLight { halves, gains: openness(dark, patch), lit };
                    let (strip, details) = (&mut self.sums.strips[index], &mut self.sums.details);
                    fast::add_scaled(strip, patch, &light, details);
                }
            }
        }
    }
}

/// Makes some words of `out` full at the patches that a dark pixel is near enough to dim, and empty
/// elsewhere. Returns the words in which that takes in a pixel that is not dark.
#[inline(never)]
pub(super) fn surround(out: &mut MaskStrip, dark: &Neighbourhood, words: Range<usize>) -> WordSet {
    let column = |word: usize| {
        let [above, own, below] = dark;
        above[word % WORDS] & (0xf0 * EACH_BYTE)
            | own[word % WORDS]
            | below[word % WORDS] & (0x0f * EACH_BYTE)
    };
    let (mut before, mut own, mut found) =
        (column(words.start.wrapping_sub(1)), column(words.start), 0);
    for word in words.start..words.end.min(WORDS) {
        let after = column(word + 1);
        // The far column of the patch to either side is four pixels away, which is too far.
        let from_left = (before >> 24 | own << 8) & (0xee * EACH_BYTE);
        let from_right = (own >> 8 | after << 24) & (0x77 * EACH_BYTE);
        let near = from_left | own | from_right;
        let nibbles = (near | near >> 4) & (0x0f * EACH_BYTE);
        out[word] = ((nibbles + 0x0f * EACH_BYTE) >> 4 & EACH_BYTE) * 0xff;
        found |= WordSet::from(out[word] != dark[1][word]) << word;
        (before, own) = (own, after);
    }
    found
}

/// A quick test that most patches fail. If it does, [`openness`] is unity.
#[inline(never)]
pub(super) fn may_near_shadow(dark: &Neighbourhood, patch: usize) -> bool {
    let around = |strip: usize| {
        let patches: &[u8; PATCHES] = bytemuck::cast_ref(&dark[strip]);
        let at = |patch: usize| patches[patch % PATCHES];
        at(patch.wrapping_sub(1)) | at(patch) | at(patch + 1)
    };
    around(0) | around(1) | around(2) != 0
}

/// How much light each pixel of a patch keeps for being near a shadow. It falls with the number of
/// dark pixels among the 7 by 3 around it, which are round on a floor. Shadows only grow, so
/// softening them cannot let light through a wall.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub(super) fn openness(dark: &Neighbourhood, patch: usize) -> Gains {
    let row = |strip: usize, shift: u8| near_counts(bytemuck::cast_ref(&dark[strip]), patch, shift);
    let both = row(1, 0) + row(1, 4) + EACH_BYTE;
    // Next to an upright edge, 9 of the 21 are dark. Each byte is 8 less 3/4 of that, or else 0.
    let open = |thrice: u32| {
        let left = 0x88 * EACH_BYTE - (thrice >> 2 & (0x1f * EACH_BYTE));
        left & ((left >> 7 & EACH_BYTE) * 0x7f)
    };
    Gains([open(both + row(0, 4)), open(both + row(2, 0))])
}

/// For one row of a strip, three times the dark pixels within three columns of each of a patch's
/// four, a byte each.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
fn near_counts(patches: &[u8; PATCHES], patch: usize, shift: u8) -> u32 {
    let at = |patch: usize| usize::from(patches[patch % PATCHES] >> shift) % 16;
    NEAR[at(patch.wrapping_sub(1))][0] + NEAR[at(patch)][1] + NEAR[at(patch + 1)][2]
}

/// For four bits of the patch to the left, the patch itself or the one to the right: three times as
/// many as are within three columns of each of the middle patch's pixels. The fourth word is padding.
pub(super) static NEAR: [[u32; 4]; 16] = {
    let mut table = [[0; 4]; 16];
    let mut n: usize = 0;
    while n < 3 * 16 * 4 {
        let (patch, bits, pixel) = (n / 64, n / 4 % 16, n % 4);
        let count = (bits << (4 * patch) & 0x7f << (pixel + 1)).count_ones();
        table[bits][patch] += (3 * count) << (8 * pixel);
        n += 1;
    }
    table
};
