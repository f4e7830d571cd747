//! A vector of eight 32-bit words, and the operations that each instruction set provides on it.
//!
//! Operations are named as in SSE. With no suffix they work on words; `_i16` and `_u8` name
//! narrower lanes.

use super::Half;
use crate::render::draw::fast::Tile;
use crate::render::draw::mask::STRIPS;
use bytemuck::{Pod, cast};
use core::hint::black_box;
use core::ops::Range;

/// The strips in a row block. Its 16 rows fill a vector of `i16`, and a tile is one block or more.
pub(super) const BLOCK_STRIPS: usize = 8;
pub(super) const ROW_BLOCKS: usize = STRIPS / BLOCK_STRIPS;

/// The operations on two vectors that treat each 128-bit half separately.
pub(super) trait BinaryOps: Pod {
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// `!self & other`.
    fn andnot(self, other: Self) -> Self;
    /// Comparisons give all ones for true.
    fn cmp_eq(self, other: Self) -> Self;
    /// This compares words as signed.
    fn cmp_gt(self, other: Self) -> Self;
    fn cmp_eq_u8(self, other: Self) -> Self;
    fn sub_u8(self, other: Self) -> Self;
    fn saturating_add_u8(self, other: Self) -> Self;

    fn add_i16(self, other: Self) -> Self;
    fn sub_i16(self, other: Self) -> Self;
    fn min_i16(self, other: Self) -> Self;
    fn max_i16(self, other: Self) -> Self;
    fn cmp_gt_i16(self, other: Self) -> Self;
    /// Narrows words to `i16` with saturation: four of `self`, then four of `other`, in each half.
    fn pack_i32(self, other: Self) -> Self;
    /// Narrows `i16` to `i8` in the same way. Saturation keeps each sign, and only 0 gives 0.
    fn pack_i16(self, other: Self) -> Self;
}

pub(super) trait Lanes: BinaryOps {
    fn shl(self, bits: i32) -> Self;
    fn shr(self, bits: i32) -> Self;
    fn sar(self, bits: i32) -> Self;
    fn mul(self, other: Self) -> Self;
    /// Gathers the top bit of each byte.
    fn movemask_u8(self) -> u32;
    /// Gathers the top bit of each word.
    fn movemask(self) -> u32;
    fn halves(self) -> [Half; 2];
    fn from_halves(low: Half, high: Half) -> Self;
    /// Repeats each of four bytes eight times.
    fn repeat_bytes(bytes: u32) -> Self;
    /// Reorders four patches of pixels into their upper line of 16, followed by their lower line.
    fn split_lines(self, shuffle_orders: [Self; 2]) -> Self;
    /// Looks each patch's bytes up in its own table, if the CPU can. A byte's low four bits are its
    /// index, and a byte with its top bit set gives 0.
    fn shuffle(self, tables: [[u8; 16]; 4]) -> Option<Self>;

    #[inline(always)]
    fn splat(word: u32) -> Self {
        cast([word; 8])
    }

    /// Takes `yes` where `self` has a byte of ones, and `no` where it has 0.
    #[inline(always)]
    fn blend(self, yes: Self, no: Self) -> Self {
        self.and(yes).or(self.andnot(no))
    }

    /// Does [`Lanes::expand_mask`] and then [`Lanes::split_lines`].
    #[inline(always)]
    fn expand_mask_to_lines(patches: u32, shuffle_orders: [Self; 2]) -> Self {
        Self::expand_mask(patches).split_lines(shuffle_orders)
    }

    /// The shuffle controls for [`Lanes::split_lines`] and [`Lanes::expand_mask_to_lines`]. They are
    /// hidden from the compiler, which would otherwise turn each shuffle into two or three.
    #[inline(always)]
    fn shuffle_orders() -> [Self; 2] {
        black_box([cast([0, 2, 4, 6, 1, 3, 5, 7]), cast([[[0_u8; 4], [1; 4], [2; 4], [3; 4]]; 2])])
    }

    /// Returns a bit for each word that is not 0.
    #[inline(always)]
    fn nonzero_words(self) -> u32 {
        self.cmp_eq(Self::splat(0)).movemask() ^ 0xff
    }

    /// Expands each bit of four patches of a mask to a byte of all ones or all zeros.
    #[inline(always)]
    fn expand_mask(patches: u32) -> Self {
        let bits: Self = cast([0x8040_2010_0804_0201_u64; 4]);
        Self::repeat_bytes(patches).and(bits).cmp_eq_u8(bits)
    }
}

/// The operations with a count or an index for each word, which SSE2 lacks.
pub(super) trait VariableShifts: Lanes {
    /// Shifts each word by its own count, which may be 32 or more.
    fn shr_each(self, counts: Self) -> Self;
    /// Looks each word up in `words`, by its low five bits.
    fn permute(self, words: &[u32; 32]) -> Self;
}

/// The indices of the bits that are set, from the lowest.
#[inline(always)]
pub(super) fn each_bit(mut bits: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let place = core::num::NonZero::new(bits)?.trailing_zeros();
        bits &= bits - 1;
        Some(place as usize)
    })
}

/// The blocks that hold a tile's strips.
#[inline(always)]
pub(super) fn row_blocks_of(tile: &Tile) -> Range<usize> {
    tile.strips().start / BLOCK_STRIPS..tile.strips().end.div_ceil(BLOCK_STRIPS)
}
