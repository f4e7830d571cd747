//! The soft edges of shadows.

use super::fast::Tile;
use super::mask::{Mask, PATCHES, STRIPS, WORDS};
use crate::render::packed_light::WHOLE;

/// The [`openness`] of a row that is far from any shadow.
pub(super) const ALL_OPEN: u32 = WHOLE * 0x0101_0101;

impl Mask {
    /// Makes a tile's patches full where [`nears_shadow`], and empty elsewhere. Says whether any is full.
    #[inline(never)]
    pub(super) fn surround(&mut self, tile: &Tile, dark: &Self) -> bool {
        let (words, mut any) = (tile.words(), 0);
        for strip in tile.strips() {
            let (above, below) =
                (&dark.strips[strip.wrapping_sub(1) % STRIPS], &dark.strips[(strip + 1) % STRIPS]);
            let column = |word: usize| {
                above[word % WORDS] | dark.strips[strip][word % WORDS] | below[word % WORDS]
            };
            let (mut before, mut own) = (column(words.start.wrapping_sub(1)), column(words.start));
            for word in words.clone() {
                let after = column(word + 1);
                let mut near = before >> 24 | own >> 8 | own | own << 8 | after << 24;
                if near != 0 {
                    near |= near >> 4 & 0x0f0f_0f0f;
                    near = (((near & 0x0f0f_0f0f) + 0x0f0f_0f0f) >> 4 & 0x0101_0101) * 0xff;
                    any = near;
                }
                (self.strips[strip][word % WORDS], before, own) = (near, own, after);
            }
        }
        any != 0
    }
}

/// Whether a patch, or any next to it, has a dark pixel.
#[inline(never)]
pub(super) fn nears_shadow(dark: &Mask, strip: usize, patch: usize) -> bool {
    let (left, right) = (patch.wrapping_sub(1) % PATCHES, (patch + 1) % PATCHES);
    let around =
        |patches: &[u8; PATCHES]| patches[left] | patches[patch % PATCHES] | patches[right];
    around(dark.patches(strip.wrapping_sub(1)))
        | around(dark.patches(strip))
        | around(dark.patches(strip + 1))
        != 0
}

/// How much light each pixel of a patch keeps for being near a shadow, a byte each, by rows. Shadows
/// only grow, so softening them cannot let light through a wall.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub(super) fn openness(dark: &Mask, strip: usize, patch: usize) -> [u32; 2] {
    let counts = |strip: usize| near_counts(dark.patches(strip), patch);
    let ([first, a], [b, c], [d, last]) =
        (counts(strip.wrapping_sub(1)), counts(strip), counts(strip + 1));
    // Next to a straight edge, 15 of the 35 are dark. Each byte is 16 less 7/8 of that, or else 0.
    let open = |counts: u32| {
        let left = 0x9090_9090 - (counts - (counts >> 3 & 0x1f1f_1f1f));
        left & ((left >> 7 & 0x0101_0101) * 0x7f)
    };
    [open(a + b + c + d + first), open(a + b + c + d + last)]
}

/// For both rows of a strip, the dark pixels within three columns of each of a patch's four, a byte each.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
fn near_counts(patches: &[u8; PATCHES], patch: usize) -> [u32; 2] {
    let at = |patch: usize| usize::from(patches[patch % PATCHES]);
    let (left, own, right) = (at(patch.wrapping_sub(1)), at(patch), at(patch + 1));
    let [a, b, c] = &NEAR;
    [a[left % 16] + b[own % 16] + c[right % 16], a[left / 16] + b[own / 16] + c[right / 16]]
}

/// For the four bits of the patch to the left, the patch itself and the one to the right: how many
/// are within three columns of each of the middle patch's pixels.
static NEAR: [[u32; 16]; 3] = {
    let mut table = [[0; 16]; 3];
    let mut n = 0;
    while n < 3 * 16 * 4 {
        let (patch, bits, pixel) = (n / 64, n / 4 % 16, n % 4);
        table[patch][bits] +=
            (bits << (4 * patch) & 0x7f << (pixel + 1)).count_ones() << (8 * pixel);
        n += 1;
    }
    table
};
