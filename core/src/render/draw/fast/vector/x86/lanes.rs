//! [`Lanes`] in one AVX2 register or two SSE2 ones.
//!
//! Every intrinsic here works on registers alone, so it is safe wherever the CPU has it. All
//! x86-64 CPUs have SSE2, and [`Avx2`] is named only where it has been checked for.

use crate::render::draw::fast::vector::lanes::{BinaryOps, Lanes, VariableShifts};
use bytemuck::{Pod, Zeroable, cast};
use core::arch::x86_64::*;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Avx2(__m256i);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Sse2([__m128i; 2]);

/// Implements the operations that are one instruction in both sets.
macro_rules! binary_ops {
    ($($name:ident: $sse2:ident, $avx2:ident;)*) => {
        impl BinaryOps for Sse2 {$(
            #[inline(always)]
            fn $name(self, other: Self) -> Self {
                unsafe { Self([$sse2(self.0[0], other.0[0]), $sse2(self.0[1], other.0[1])]) }
            }
        )*}
        impl BinaryOps for Avx2 {$(
            #[inline(always)]
            fn $name(self, other: Self) -> Self {
                unsafe { Self($avx2(self.0, other.0)) }
            }
        )*}
    };
}

binary_ops! {
    add: _mm_add_epi32, _mm256_add_epi32;
    sub: _mm_sub_epi32, _mm256_sub_epi32;
    and: _mm_and_si128, _mm256_and_si256;
    or: _mm_or_si128, _mm256_or_si256;
    xor: _mm_xor_si128, _mm256_xor_si256;
    andnot: _mm_andnot_si128, _mm256_andnot_si256;
    cmp_eq: _mm_cmpeq_epi32, _mm256_cmpeq_epi32;
    cmp_gt: _mm_cmpgt_epi32, _mm256_cmpgt_epi32;
    cmp_eq_u8: _mm_cmpeq_epi8, _mm256_cmpeq_epi8;
    sub_u8: _mm_sub_epi8, _mm256_sub_epi8;
    saturating_add_u8: _mm_adds_epu8, _mm256_adds_epu8;
    add_i16: _mm_add_epi16, _mm256_add_epi16;
    sub_i16: _mm_sub_epi16, _mm256_sub_epi16;
    min_i16: _mm_min_epi16, _mm256_min_epi16;
    max_i16: _mm_max_epi16, _mm256_max_epi16;
    cmp_gt_i16: _mm_cmpgt_epi16, _mm256_cmpgt_epi16;
    pack_i32: _mm_packs_epi32, _mm256_packs_epi32;
    pack_i16: _mm_packs_epi16, _mm256_packs_epi16;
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
    shifts!(shl: _mm_sll_epi32, shr: _mm_srl_epi32, sar: _mm_sra_epi32; on_halves);

    #[inline(always)]
    fn halves(self) -> [__m128i; 2] {
        self.0
    }

    #[inline(always)]
    fn from_halves(low: __m128i, high: __m128i) -> Self {
        Self([low, high])
    }

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let (mut words, others): ([u32; 8], [u32; 8]) = (cast(self), cast(other));
        for lane in 0..8 {
            words[lane] = words[lane].wrapping_mul(others[lane]);
        }
        cast(words)
    }

    #[inline(always)]
    fn movemask_u8(self) -> u32 {
        unsafe { (_mm_movemask_epi8(self.0[0]) | _mm_movemask_epi8(self.0[1]) << 16) as u32 }
    }

    #[inline(always)]
    fn movemask(self) -> u32 {
        let [low, high] = cast(self);
        unsafe { (_mm_movemask_ps(low) | _mm_movemask_ps(high) << 4) as u32 }
    }

    #[inline(always)]
    fn repeat_bytes(bytes: u32) -> Self {
        unsafe {
            let once = _mm_cvtsi32_si128(bytes as i32);
            let twice = _mm_unpacklo_epi8(once, once);
            let words = _mm_unpacklo_epi16(twice, twice);
            Self([_mm_unpacklo_epi32(words, words), _mm_unpackhi_epi32(words, words)])
        }
    }

    #[inline(always)]
    fn split_lines(self, _: [Self; 2]) -> Self {
        let [a, b] = cast(self);
        unsafe { cast([_mm_shuffle_ps::<0x88>(a, b), _mm_shuffle_ps::<0xdd>(a, b)]) }
    }

    #[inline(always)]
    fn shuffle(self, _: [[u8; 16]; 4]) -> Option<Self> {
        None
    }
}

impl Lanes for Avx2 {
    shifts!(shl: _mm256_sll_epi32, shr: _mm256_srl_epi32, sar: _mm256_sra_epi32; on_whole);

    #[inline(always)]
    fn halves(self) -> [__m128i; 2] {
        unsafe { [_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0)] }
    }

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        unsafe { Self(_mm256_mullo_epi32(self.0, other.0)) }
    }

    #[inline(always)]
    fn movemask_u8(self) -> u32 {
        unsafe { _mm256_movemask_epi8(self.0) as u32 }
    }

    #[inline(always)]
    fn movemask(self) -> u32 {
        unsafe { _mm256_movemask_ps(cast(self)) as u32 }
    }

    #[inline(always)]
    fn blend(self, yes: Self, no: Self) -> Self {
        unsafe { Self(_mm256_blendv_epi8(no.0, yes.0, self.0)) }
    }

    #[inline(always)]
    fn from_halves(low: __m128i, high: __m128i) -> Self {
        unsafe { Self(_mm256_set_m128i(high, low)) }
    }

    #[inline(always)]
    fn expand_mask_to_lines(patches: u32, [_, Self(order)]: [Self; 2]) -> Self {
        let bits: Self = cast([[0x0804_0201_u32; 4], [0x8040_2010; 4]]);
        unsafe {
            Self(_mm256_shuffle_epi8(Self::splat(patches).0, order)).and(bits).cmp_eq_u8(bits)
        }
    }

    #[inline(always)]
    fn repeat_bytes(bytes: u32) -> Self {
        let order = cast([[0_u8; 8], [1; 8], [2; 8], [3; 8]]);
        unsafe { Self(_mm256_shuffle_epi8(Self::splat(bytes).0, order)) }
    }

    #[inline(always)]
    fn split_lines(self, [order, _]: [Self; 2]) -> Self {
        unsafe { Self(_mm256_permutevar8x32_epi32(self.0, order.0)) }
    }

    #[inline(always)]
    fn shuffle(self, [a, b, c, d]: [[u8; 16]; 4]) -> Option<Self> {
        unsafe {
            // Each half of the register holds two patches, and has its own table.
            let even = _mm256_shuffle_epi8(_mm256_set_m128i(cast(c), cast(a)), self.0);
            let odd = _mm256_shuffle_epi8(_mm256_set_m128i(cast(d), cast(b)), self.0);
            Some(Self(_mm256_blend_epi32::<0b1100_1100>(even, odd)))
        }
    }
}

impl VariableShifts for Avx2 {
    #[inline(always)]
    fn shr_each(self, counts: Self) -> Self {
        unsafe { Self(_mm256_srlv_epi32(self.0, counts.0)) }
    }

    #[inline(always)]
    fn permute(self, words: &[u32; 32]) -> Self {
        let [a, b, c, d] = cast(*words);
        unsafe {
            let (eighth, sixteenth) = (cast(self.shl(31 - 3)), cast(self.shl(31 - 4)));
            let (a, b) = (_mm256_permutevar8x32_ps(a, self.0), _mm256_permutevar8x32_ps(b, self.0));
            let (c, d) = (_mm256_permutevar8x32_ps(c, self.0), _mm256_permutevar8x32_ps(d, self.0));
            let (low, high) = (_mm256_blendv_ps(a, b, eighth), _mm256_blendv_ps(c, d, eighth));
            cast(_mm256_blendv_ps(low, high, sixteenth))
        }
    }
}

/// The body of `ClipWindow::crop`.
#[inline(always)]
pub(crate) fn clip_hex(hex: __m128i, origin: __m128i, sides: __m128i) -> ([i16; 8], bool) {
    unsafe {
        let signs = cast([[1_i16, -1]; 4]);
        let both = _mm_max_epi16(_mm_mullo_epi16(_mm_sub_epi16(hex, origin), signs), sides);
        // This is each start less its end.
        let filled = _mm_movemask_ps(cast(_mm_madd_epi16(both, _mm_set1_epi16(1))));
        (cast(_mm_mullo_epi16(both, signs)), filled == 0xf)
    }
}
