//! [`Lanes`] in two NEON registers.
//!
//! Every intrinsic here works on registers alone, and this is built only for targets that have them.

use super::lanes::{BinaryOps, Lanes, VariableShifts};
use crate::render::draw::Vectors;
use bytemuck::{Pod, Zeroable, cast};
use core::arch::aarch64::*;

pub(super) type Half = uint8x16_t;
pub(super) type Baseline = Neon;

pub(super) fn detect_vectors() -> Vectors {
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

macro_rules! binary_ops {
    ($($name:ident: |$own:ident, $other:ident| $result:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            self.paired(other, |$own, $other| unsafe { $result })
        }
    )*};
}

impl BinaryOps for Neon {
    binary_ops! {
        add: |a, b| vaddq_u32(a, b);
        sub: |a, b| vsubq_u32(a, b);
        and: |a, b| vandq_u32(a, b);
        or: |a, b| vorrq_u32(a, b);
        xor: |a, b| veorq_u32(a, b);
        andnot: |a, b| vbicq_u32(b, a);
        cmp_eq: |a, b| vceqq_u32(a, b);
        cmp_gt: |a, b| vcgtq_s32(a, b);
        cmp_eq_u8: |a, b| vceqq_u8(a, b);
        sub_u8: |a, b| vsubq_u8(a, b);
        saturating_add_u8: |a, b| vqaddq_u8(a, b);
        add_i16: |a, b| vaddq_s16(a, b);
        sub_i16: |a, b| vsubq_s16(a, b);
        min_i16: |a, b| vminq_s16(a, b);
        max_i16: |a, b| vmaxq_s16(a, b);
        cmp_gt_i16: |a, b| vcgtq_s16(a, b);
        pack_i32: |a, b| vqmovn_high_s32(vqmovn_s32(a), b);
        pack_i16: |a, b| vqmovn_high_s16(vqmovn_s16(a), b);
    }
}

impl Lanes for Neon {
    binary_ops! {
        mul: |a, b| vmulq_u32(a, b);
    }

    #[inline(always)]
    fn shl(self, bits: i32) -> Self {
        self.paired(Self::splat(bits as u32), |words, by| unsafe { vshlq_u32(words, by) })
    }

    /// NEON shifts right by a negative count.
    #[inline(always)]
    fn shr(self, bits: i32) -> Self {
        self.shl(-bits)
    }

    #[inline(always)]
    fn sar(self, bits: i32) -> Self {
        self.paired(Self::splat(-bits as u32), |words, by| unsafe { vshlq_s32(words, by) })
    }

    /// No instruction gathers signs, so each becomes its own bit and those are added up.
    #[inline(always)]
    fn movemask_u8(self) -> u32 {
        let bits: Self = cast([0x8040_2010_0804_0201_u64; 4]);
        unsafe {
            let Self([low, high]) = self.paired(bits, |own, bits| vandq_u8(vcltzq_s8(own), bits));
            let twos = vpaddq_u8(low, high);
            let fours = vpaddq_u8(twos, twos);
            vgetq_lane_u32::<0>(cast(vpaddq_u8(fours, fours)))
        }
    }

    #[inline(always)]
    fn movemask(self) -> u32 {
        let ([low, high], bits) = (cast(self), cast([1_u16, 2, 4, 8, 16, 32, 64, 128]));
        unsafe { vaddvq_u16(vandq_u16(vcltzq_s16(vuzp2q_s16(low, high)), bits)).into() }
    }

    #[inline(always)]
    fn halves(self) -> [Half; 2] {
        self.0
    }

    #[inline(always)]
    fn from_halves(low: Half, high: Half) -> Self {
        Self([low, high])
    }

    #[inline(always)]
    fn repeat_bytes(bytes: u32) -> Self {
        let order = cast([[0_u8; 8], [1; 8], [2; 8], [3; 8]]);
        Self::splat(bytes).paired(order, |bytes, order| unsafe { vqtbl1q_u8(bytes, order) })
    }

    #[inline(always)]
    fn split_lines(self, _: [Self; 2]) -> Self {
        let [low, high] = cast(self);
        unsafe { cast([vuzp1q_u32(low, high), vuzp2q_u32(low, high)]) }
    }

    #[inline(always)]
    fn expand_mask_to_lines(patches: u32, [_, Self([order, _])]: [Self; 2]) -> Self {
        let spread = unsafe { vqtbl1q_u8(cast([patches; 4]), order) };
        let bits = cast([[0x0804_0201_u32; 4], [0x8040_2010; 4]]);
        Self([spread; 2]).paired(bits, |spread, bits| unsafe { vtstq_u8(spread, bits) })
    }

    #[inline(always)]
    fn blend(self, yes: Self, no: Self) -> Self {
        let half = |nth: usize| unsafe { vbslq_u8(self.0[nth], yes.0[nth], no.0[nth]) };
        Self([half(0), half(1)])
    }

    /// Each half holds two patches, whose tables make one of 32 bytes. A place past that gives 0.
    #[inline(always)]
    fn shuffle(self, [a, b, c, d]: [[u8; 16]; 4]) -> Option<Self> {
        let seconds = cast([[[0_u8; 8], [16; 8]]; 2]);
        let Self([low, high]) = self.and(Self::splat(0x8f8f_8f8f)).or(seconds);
        let (first, second) = (uint8x16x2_t(cast(a), cast(b)), uint8x16x2_t(cast(c), cast(d)));
        unsafe { Some(Self([vqtbl2q_u8(first, low), vqtbl2q_u8(second, high)])) }
    }
}

impl VariableShifts for Neon {
    binary_ops! {
        shr_each: |words, by| vshlq_u32(words, vnegq_s32(cast(vminq_u32(by, vdupq_n_u32(32)))));
    }

    #[inline(always)]
    fn permute(self, words: &[u32; 32]) -> Self {
        let [a, b, c, d, e, f, g, h] = cast(*words);
        let (first, second) = (uint8x16x4_t(a, b, c, d), uint8x16x4_t(e, f, g, h));
        let starts = self.and(Self::splat(31)).mul(Self::splat(0x0404_0404));
        let places = starts.add(Self::splat(0x0302_0100));
        places.paired(places.xor(Self::splat(0x4040_4040)), |in_first, in_second| unsafe {
            vorrq_u8(vqtbl4q_u8(first, in_first), vqtbl4q_u8(second, in_second))
        })
    }
}

/// The body of `ClipWindow::crop`.
#[inline(always)]
pub(super) fn clip_hex(hex: Half, origin: Half, sides: Half) -> ([i16; 8], bool) {
    let signs = cast([[1_i16, -1]; 4]);
    unsafe {
        let both = vmaxq_s16(vmulq_s16(vsubq_s16(cast(hex), cast(origin)), signs), cast(sides));
        // Each pair adds up to a start less its end.
        (cast(vmulq_s16(both, signs)), vmaxvq_s32(vpaddlq_s16(both)) < 0)
    }
}
