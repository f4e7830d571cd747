//! Eight words, or 32 bytes, in one AVX2 register or two SSE2 ones.
//!
//! Every intrinsic here works on registers alone, so it is safe wherever the CPU has it. All
//! x86-64 CPUs have SSE2, and [`Avx2`] is named only where `dispatch!` has checked for it.

use crate::render::draw::mask::{STRIPS, Tile};
use bytemuck::{Pod, Zeroable, cast};
use core::arch::x86_64::*;
use core::hint::black_box;
use core::ops::Range;

/// The strips of a tier, whose rows fill a vector of shorts. A tile is one tier or more.
pub(super) const TIER: usize = 8;
pub(super) const TIERS: usize = STRIPS / TIER;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Avx2(__m256i);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Sse2([__m128i; 2]);

/// Declares the operations that are one instruction in both sets.
macro_rules! simple {
    ($($(#[$doc:meta])* $name:ident: $sse2:ident, $avx2:ident;)*) => {
        pub(super) trait Simple: Pod {
            $($(#[$doc])* fn $name(self, other: Self) -> Self;)*
        }
        impl Simple for Sse2 {$(
            #[inline(always)]
            fn $name(self, other: Self) -> Self {
                unsafe { Self([$sse2(self.0[0], other.0[0]), $sse2(self.0[1], other.0[1])]) }
            }
        )*}
        impl Simple for Avx2 {$(
            #[inline(always)]
            fn $name(self, other: Self) -> Self {
                unsafe { Self($avx2(self.0, other.0)) }
            }
        )*}
    };
}

simple! {
    add: _mm_add_epi32, _mm256_add_epi32;
    sub: _mm_sub_epi32, _mm256_sub_epi32;
    and: _mm_and_si128, _mm256_and_si256;
    or: _mm_or_si128, _mm256_or_si256;
    xor: _mm_xor_si128, _mm256_xor_si256;
    /// `!self & other`.
    and_not_from: _mm_andnot_si128, _mm256_andnot_si256;
    /// Comparisons give all ones for true.
    equals: _mm_cmpeq_epi32, _mm256_cmpeq_epi32;
    /// With signs.
    exceeds: _mm_cmpgt_epi32, _mm256_cmpgt_epi32;
    bytes_equal: _mm_cmpeq_epi8, _mm256_cmpeq_epi8;
    sub_bytes: _mm_sub_epi8, _mm256_sub_epi8;
    add_bytes_saturating: _mm_adds_epu8, _mm256_adds_epu8;
    /// Shorts are 16 bits, with signs.
    add_shorts: _mm_add_epi16, _mm256_add_epi16;
    sub_shorts: _mm_sub_epi16, _mm256_sub_epi16;
    lesser_shorts: _mm_min_epi16, _mm256_min_epi16;
    greater_shorts: _mm_max_epi16, _mm256_max_epi16;
    shorts_exceed: _mm_cmpgt_epi16, _mm256_cmpgt_epi16;
    /// Words as shorts: four of its own, four of the other's, and so again.
    packed: _mm_packs_epi32, _mm256_packs_epi32;
    /// Shorts as bytes, by eights. Packing keeps signs, and only 0 gives 0.
    packed_shorts: _mm_packs_epi16, _mm256_packs_epi16;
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
    fn halves(self) -> [__m128i; 2];
    fn of_halves(low: __m128i, high: __m128i) -> Self;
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

macro_rules! shifts {
    ($($name:ident: $instruction:ident),*; $each:ident) => {$(
        #[inline(always)]
        fn $name(self, bits: i32) -> Self {
            unsafe { $each!($instruction, self, _mm_cvtsi32_si128(bits)) }
        }
    )*};
}

macro_rules! on_halves {
    ($instruction:ident, $lanes:ident, $with:expr) => {
        Self([$instruction($lanes.0[0], $with), $instruction($lanes.0[1], $with)])
    };
}

macro_rules! on_whole {
    ($instruction:ident, $lanes:ident, $with:expr) => {
        Self($instruction($lanes.0, $with))
    };
}

impl Lanes for Sse2 {
    shifts!(left: _mm_sll_epi32, right: _mm_srl_epi32, right_signed: _mm_sra_epi32; on_halves);

    #[inline(always)]
    fn halves(self) -> [__m128i; 2] {
        self.0
    }

    #[inline(always)]
    fn of_halves(low: __m128i, high: __m128i) -> Self {
        Self([low, high])
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        let (mut words, others): ([u32; 8], [u32; 8]) = (cast(self), cast(other));
        for lane in 0..8 {
            words[lane] = words[lane].wrapping_mul(others[lane]);
        }
        cast(words)
    }

    #[inline(always)]
    fn byte_signs(self) -> u32 {
        unsafe { (_mm_movemask_epi8(self.0[0]) | _mm_movemask_epi8(self.0[1]) << 16) as u32 }
    }

    #[inline(always)]
    fn signs(self) -> u32 {
        let [low, high] = cast(self);
        unsafe { (_mm_movemask_ps(low) | _mm_movemask_ps(high) << 4) as u32 }
    }

    #[inline(always)]
    fn repeated(bytes: u32) -> Self {
        unsafe {
            let once = _mm_cvtsi32_si128(bytes as i32);
            let twice = _mm_unpacklo_epi8(once, once);
            let words = _mm_unpacklo_epi16(twice, twice);
            Self([_mm_unpacklo_epi32(words, words), _mm_unpackhi_epi32(words, words)])
        }
    }

    #[inline(always)]
    fn lines(self, _: [Self; 2]) -> Self {
        let [a, b] = cast(self);
        unsafe { cast([_mm_shuffle_ps::<0x88>(a, b), _mm_shuffle_ps::<0xdd>(a, b)]) }
    }

    #[inline(always)]
    fn looked_up(self, _: [[u8; 16]; 4]) -> Option<Self> {
        None
    }
}

impl Lanes for Avx2 {
    shifts!(left: _mm256_sll_epi32, right: _mm256_srl_epi32, right_signed: _mm256_sra_epi32; on_whole);

    #[inline(always)]
    fn halves(self) -> [__m128i; 2] {
        unsafe { [_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0)] }
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        unsafe { Self(_mm256_mullo_epi32(self.0, other.0)) }
    }

    #[inline(always)]
    fn byte_signs(self) -> u32 {
        unsafe { _mm256_movemask_epi8(self.0) as u32 }
    }

    #[inline(always)]
    fn signs(self) -> u32 {
        unsafe { _mm256_movemask_ps(cast(self)) as u32 }
    }

    #[inline(always)]
    fn choose(self, yes: Self, no: Self) -> Self {
        unsafe { Self(_mm256_blendv_epi8(no.0, yes.0, self.0)) }
    }

    #[inline(always)]
    fn of_halves(low: __m128i, high: __m128i) -> Self {
        unsafe { Self(_mm256_set_m128i(high, low)) }
    }

    #[inline(always)]
    fn lines_of_mask(cells: u32, [_, Self(order)]: [Self; 2]) -> Self {
        let bits: Self = cast([[0x0804_0201_u32; 4], [0x8040_2010; 4]]);
        unsafe {
            Self(_mm256_shuffle_epi8(Self::splat(cells).0, order)).and(bits).bytes_equal(bits)
        }
    }

    #[inline(always)]
    fn repeated(bytes: u32) -> Self {
        let order = cast([[0_u8; 8], [1; 8], [2; 8], [3; 8]]);
        unsafe { Self(_mm256_shuffle_epi8(Self::splat(bytes).0, order)) }
    }

    #[inline(always)]
    fn lines(self, [order, _]: [Self; 2]) -> Self {
        unsafe { Self(_mm256_permutevar8x32_epi32(self.0, order.0)) }
    }

    #[inline(always)]
    fn looked_up(self, [a, b, c, d]: [[u8; 16]; 4]) -> Option<Self> {
        unsafe {
            // Each half of the register holds two cells, and has its own table.
            let even = _mm256_shuffle_epi8(_mm256_set_m128i(cast(c), cast(a)), self.0);
            let odd = _mm256_shuffle_epi8(_mm256_set_m128i(cast(d), cast(b)), self.0);
            Some(Self(_mm256_blend_epi32::<0b1100_1100>(even, odd)))
        }
    }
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
