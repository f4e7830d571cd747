//! The soft edges of shadows.

use super::mask::{CELLS, Mask, STRIPS, Tile, WORDS};
use crate::render::packed_light::WHOLE;

/// The [`openness`] of a row that is far from any shadow.
pub(super) const ALL_OPEN: u32 = WHOLE * 0x0101_0101;

impl Mask {
    /// Makes a tile's cells full where [`nears_shadow`], and empty elsewhere. Says whether any is full.
    #[inline(never)]
    pub(super) fn surround(&mut self, tile: &Tile, dark: &Self) -> bool {
        let (words, mut any) = (tile.words(), 0);
        for strip in tile.strips() {
            let (above, below) =
                (&dark.0[strip.wrapping_sub(1) % STRIPS], &dark.0[(strip + 1) % STRIPS]);
            let column = |word: usize| {
                above[word % WORDS] | dark.0[strip][word % WORDS] | below[word % WORDS]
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
                (self.0[strip][word % WORDS], before, own) = (near, own, after);
            }
        }
        any != 0
    }
}

/// Whether a cell, or any next to it, has a dark pixel.
#[inline(never)]
pub(super) fn nears_shadow(dark: &Mask, strip: usize, cell: usize) -> bool {
    let (left, right) = (cell.wrapping_sub(1) % CELLS, (cell + 1) % CELLS);
    let around = |cells: &[u8; CELLS]| cells[left] | cells[cell % CELLS] | cells[right];
    around(dark.cells(strip.wrapping_sub(1)))
        | around(dark.cells(strip))
        | around(dark.cells(strip + 1))
        != 0
}

/// How much light each pixel of a cell keeps for being near a shadow, a byte each, by rows. Shadows
/// only grow, so softening them cannot let light through a wall.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub(super) fn openness(dark: &Mask, strip: usize, cell: usize) -> [u32; 2] {
    let counts = |strip: usize| near_counts(dark.cells(strip), cell);
    let ([first, a], [b, c], [d, last]) =
        (counts(strip.wrapping_sub(1)), counts(strip), counts(strip + 1));
    // Next to a straight edge, 15 of the 35 are dark. Each byte is 16 less 7/8 of that, or else 0.
    let open = |counts: u32| {
        let left = 0x9090_9090 - (counts - (counts >> 3 & 0x1f1f_1f1f));
        left & ((left >> 7 & 0x0101_0101) * 0x7f)
    };
    [open(a + b + c + d + first), open(a + b + c + d + last)]
}

/// For both rows of a strip, the dark pixels within three columns of each of a cell's four, a byte each.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
fn near_counts(cells: &[u8; CELLS], cell: usize) -> [u32; 2] {
    let at = |cell: usize| usize::from(cells[cell % CELLS]);
    let (left, own, right) = (at(cell.wrapping_sub(1)), at(cell), at(cell + 1));
    let [a, b, c] = &NEAR;
    [a[left % 16] + b[own % 16] + c[right % 16], a[left / 16] + b[own / 16] + c[right / 16]]
}

/// For the four bits of the cell to the left, the cell itself and the one to the right: how many
/// are within three columns of each of the middle cell's pixels.
static NEAR: [[u32; 16]; 3] = {
    let mut table = [[0; 16]; 3];
    let mut n = 0;
    while n < 3 * 16 * 4 {
        let (cell, bits, pixel) = (n / 64, n / 4 % 16, n % 4);
        table[cell][bits] += (bits << (4 * cell) & 0x7f << (pixel + 1)).count_ones() << (8 * pixel);
        n += 1;
    }
    table
};
