//! [`Lanes`] in two NEON registers.
//!
//! Every intrinsic here works on registers alone, and this is built only for targets that have them.

use super::lanes::{Lanes, Simple, WordByWord};
use crate::bench::Vectors;
use bytemuck::{Pod, Zeroable, cast};
use core::arch::aarch64::*;

pub(super) type Half = uint8x16_t;
pub(super) type Baseline = Neon;

pub(super) fn ask_cpu() -> Vectors {
    Vectors::Baseline
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Neon([Half; 2]);

impl Neon {
    /// Does the same to each half, with both taken as whatever type the instruction needs.
    #[inline(always)]
    fn paired<A: Pod, B: Pod, C: Pod>(self, other: Self, with: impl Fn(A, B) -> C) -> Self {
        let (Self([a, b]), Self([c, d])) = (self, other);
        Self([cast(with(cast(a), cast(c))), cast(with(cast(b), cast(d)))])
    }
}

macro_rules! simple {
    ($($name:ident: |$own:ident, $other:ident| $result:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            self.paired(other, |$own, $other| unsafe { $result })
        }
    )*};
}

impl Simple for Neon {
    simple! {
        add: |a, b| vaddq_u32(a, b);
        sub: |a, b| vsubq_u32(a, b);
        and: |a, b| vandq_u32(a, b);
        or: |a, b| vorrq_u32(a, b);
        xor: |a, b| veorq_u32(a, b);
        and_not_from: |a, b| vbicq_u32(b, a);
        equals: |a, b| vceqq_u32(a, b);
        exceeds: |a, b| vcgtq_s32(a, b);
        bytes_equal: |a, b| vceqq_u8(a, b);
        sub_bytes: |a, b| vsubq_u8(a, b);
        add_bytes_saturating: |a, b| vqaddq_u8(a, b);
        add_shorts: |a, b| vaddq_s16(a, b);
        sub_shorts: |a, b| vsubq_s16(a, b);
        lesser_shorts: |a, b| vminq_s16(a, b);
        greater_shorts: |a, b| vmaxq_s16(a, b);
        shorts_exceed: |a, b| vcgtq_s16(a, b);
        packed: |a, b| vqmovn_high_s32(vqmovn_s32(a), b);
        packed_shorts: |a, b| vqmovn_high_s16(vqmovn_s16(a), b);
    }
}

impl Lanes for Neon {
    simple! {
        times: |a, b| vmulq_u32(a, b);
    }

    #[inline(always)]
    fn left(self, bits: i32) -> Self {
        self.paired(Self::splat(bits as u32), |words, by| unsafe { vshlq_u32(words, by) })
    }

    /// NEON shifts right by a negative count.
    #[inline(always)]
    fn right(self, bits: i32) -> Self {
        self.left(-bits)
    }

    #[inline(always)]
    fn right_signed(self, bits: i32) -> Self {
        self.paired(Self::splat(-bits as u32), |words, by| unsafe { vshlq_s32(words, by) })
    }

    /// No instruction gathers signs, so each becomes its own bit and those are added up.
    #[inline(always)]
    fn byte_signs(self) -> u32 {
        let bits: Self = cast([0x8040_2010_0804_0201_u64; 4]);
        unsafe {
            let Self([low, high]) = self.paired(bits, |own, bits| vandq_u8(vcltzq_s8(own), bits));
            let twos = vpaddq_u8(low, high);
            let fours = vpaddq_u8(twos, twos);
            vgetq_lane_u32::<0>(cast(vpaddq_u8(fours, fours)))
        }
    }

    #[inline(always)]
    fn signs(self) -> u32 {
        let ([low, high], bits) = (cast(self), cast([1_u16, 2, 4, 8, 16, 32, 64, 128]));
        unsafe { vaddvq_u16(vandq_u16(vcltzq_s16(vuzp2q_s16(low, high)), bits)).into() }
    }

    #[inline(always)]
    fn halves(self) -> [Half; 2] {
        self.0
    }

    #[inline(always)]
    fn of_halves(low: Half, high: Half) -> Self {
        Self([low, high])
    }

    #[inline(always)]
    fn repeated(bytes: u32) -> Self {
        let order = cast([[0_u8; 8], [1; 8], [2; 8], [3; 8]]);
        Self::splat(bytes).paired(order, |bytes, order| unsafe { vqtbl1q_u8(bytes, order) })
    }

    #[inline(always)]
    fn lines(self, _: [Self; 2]) -> Self {
        let [low, high] = cast(self);
        unsafe { cast([vuzp1q_u32(low, high), vuzp2q_u32(low, high)]) }
    }

    #[inline(always)]
    fn lines_of_mask(cells: u32, [_, Self([order, _])]: [Self; 2]) -> Self {
        let spread = unsafe { vqtbl1q_u8(cast([cells; 4]), order) };
        let bits = cast([[0x0804_0201_u32; 4], [0x8040_2010; 4]]);
        Self([spread; 2]).paired(bits, |spread, bits| unsafe { vtstq_u8(spread, bits) })
    }

    #[inline(always)]
    fn choose(self, yes: Self, no: Self) -> Self {
        let half = |nth: usize| unsafe { vbslq_u8(self.0[nth], yes.0[nth], no.0[nth]) };
        Self([half(0), half(1)])
    }

    /// Each half holds two cells, whose tables make one of 32 bytes. A place past that gives 0.
    #[inline(always)]
    fn looked_up(self, [a, b, c, d]: [[u8; 16]; 4]) -> Option<Self> {
        let seconds = cast([[[0_u8; 8], [16; 8]]; 2]);
        let Self([low, high]) = self.and(Self::splat(0x8f8f_8f8f)).or(seconds);
        let (first, second) = (uint8x16x2_t(cast(a), cast(b)), uint8x16x2_t(cast(c), cast(d)));
        unsafe { Some(Self([vqtbl2q_u8(first, low), vqtbl2q_u8(second, high)])) }
    }
}

impl WordByWord for Neon {
    simple! {
        right_by: |words, by| vshlq_u32(words, vnegq_s32(cast(vminq_u32(by, vdupq_n_u32(32)))));
    }

    #[inline(always)]
    fn picked_from(self, words: &[u32; 32]) -> Self {
        let [a, b, c, d, e, f, g, h] = cast(*words);
        let (first, second) = (uint8x16x4_t(a, b, c, d), uint8x16x4_t(e, f, g, h));
        let starts = self.and(Self::splat(31)).times(Self::splat(0x0404_0404));
        let places = starts.add(Self::splat(0x0302_0100));
        places.paired(places.xor(Self::splat(0x4040_4040)), |in_first, in_second| unsafe {
            vorrq_u8(vqtbl4q_u8(first, in_first), vqtbl4q_u8(second, in_second))
        })
    }
}

/// As `Window::crop`.
#[inline(always)]
pub(super) fn cropped(hex: Half, origin: Half, sides: Half) -> ([i16; 8], bool) {
    let signs = cast([[1_i16, -1]; 4]);
    unsafe {
        let both = vmaxq_s16(vmulq_s16(vsubq_s16(cast(hex), cast(origin)), signs), cast(sides));
        // Each pair adds up to a start less its end.
        (cast(vmulq_s16(both, signs)), vmaxvq_s32(vpaddlq_s16(both)) < 0)
    }
}
