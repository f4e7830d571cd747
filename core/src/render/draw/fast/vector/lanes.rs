//! Eight words, or 32 bytes, and what each set of vector instructions must do with them.

use super::Half;
use crate::render::draw::mask::{STRIPS, Tile};
use bytemuck::{Pod, cast};
use core::hint::black_box;
use core::ops::Range;

/// The strips of a tier, whose rows fill a vector of shorts. A tile is one tier or more.
pub(super) const TIER: usize = 8;
pub(super) const TIERS: usize = STRIPS / TIER;

/// The operations that are the same on each half.
pub(super) trait Simple: Pod {
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// `!self & other`.
    fn and_not_from(self, other: Self) -> Self;
    /// Comparisons give all ones for true.
    fn equals(self, other: Self) -> Self;
    /// With signs.
    fn exceeds(self, other: Self) -> Self;
    fn bytes_equal(self, other: Self) -> Self;
    fn sub_bytes(self, other: Self) -> Self;
    fn add_bytes_saturating(self, other: Self) -> Self;
    /// Shorts are 16 bits, with signs.
    fn add_shorts(self, other: Self) -> Self;
    fn sub_shorts(self, other: Self) -> Self;
    fn lesser_shorts(self, other: Self) -> Self;
    fn greater_shorts(self, other: Self) -> Self;
    fn shorts_exceed(self, other: Self) -> Self;
    /// Words as shorts: four of its own, four of the other's, and so again.
    fn packed(self, other: Self) -> Self;
    /// Shorts as bytes, by eights. Packing keeps signs, and only 0 gives 0.
    fn packed_shorts(self, other: Self) -> Self;
}

pub(super) trait Lanes: Simple {
    fn left(self, bits: i32) -> Self;
    fn right(self, bits: i32) -> Self;
    fn right_signed(self, bits: i32) -> Self;
    fn times(self, other: Self) -> Self;
    /// The top bit of each byte.
    fn byte_signs(self) -> u32;
    /// The top bit of each word.
    fn signs(self) -> u32;
    fn halves(self) -> [Half; 2];
    fn of_halves(low: Half, high: Half) -> Self;
    /// Each of four bytes, eight times.
    fn repeated(bytes: u32) -> Self;
    /// Four cells of pixels, as their upper line and their lower.
    fn lines(self, orders: [Self; 2]) -> Self;
    /// Looks each cell's bytes up in its own table, if the CPU can. A byte's low four bits are its
    /// place, and with its top bit set it gives 0.
    fn looked_up(self, tables: [[u8; 16]; 4]) -> Option<Self>;

    #[inline(always)]
    fn splat(word: u32) -> Self {
        cast([word; 8])
    }

    /// `yes` where `self` has a byte of ones, and `no` where it has 0.
    #[inline(always)]
    fn choose(self, yes: Self, no: Self) -> Self {
        self.and(yes).or(self.and_not_from(no))
    }

    /// As [`Lanes::of_mask`], in [`Lanes::lines`].
    #[inline(always)]
    fn lines_of_mask(cells: u32, orders: [Self; 2]) -> Self {
        Self::of_mask(cells).lines(orders)
    }

    /// What [`Lanes::lines`] and [`Lanes::lines_of_mask`] shuffle by. If the compiler can see these,
    /// it turns each shuffle into two or three.
    #[inline(always)]
    fn orders() -> [Self; 2] {
        black_box([cast([0, 2, 4, 6, 1, 3, 5, 7]), cast([[[0_u8; 4], [1; 4], [2; 4], [3; 4]]; 2])])
    }

    /// A bit for each word that is not 0.
    #[inline(always)]
    fn set_words(self) -> u32 {
        self.equals(Self::splat(0)).signs() ^ 0xff
    }

    /// A byte of ones for each bit that is set in four cells of a mask.
    #[inline(always)]
    fn of_mask(cells: u32) -> Self {
        let bits: Self = cast([0x8040_2010_0804_0201_u64; 4]);
        Self::repeated(cells).and(bits).bytes_equal(bits)
    }
}

/// What SSE2 cannot do.
pub(super) trait WordByWord: Lanes {
    /// Shifts each word by its own count, which may be 32 or more.
    fn right_by(self, counts: Self) -> Self;
    /// The word at each place, of which only the low five bits count.
    fn picked_from(self, words: &[u32; 32]) -> Self;
}

/// The places of the bits that are set, from the lowest.
#[inline(always)]
pub(super) fn each_bit(mut bits: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let place = core::num::NonZero::new(bits)?.trailing_zeros();
        bits &= bits - 1;
        Some(place as usize)
    })
}

/// The tiers that hold a tile's strips.
#[inline(always)]
pub(super) fn tiers_of(tile: &Tile) -> Range<usize> {
    tile.strips().start / TIER..tile.strips().end.div_ceil(TIER)
}
