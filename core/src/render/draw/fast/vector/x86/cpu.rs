//! Finds which vector instructions the CPU has.

use crate::render::draw::Vectors;
use core::arch::x86_64::{__cpuid, __cpuid_count, _xgetbv};

pub(crate) fn detect_vectors() -> Vectors {
    const XSAVE_AND_AVX: u32 = 1 << 27 | 1 << 28;
    const AVX2_AND_BMI: u32 = 1 << 3 | 1 << 5 | 1 << 8;
    const LZCNT: u32 = 1 << 5;
    const AVX512_F_AND_BW: u32 = 1 << 16 | 1 << 30;
    const VBMI: u32 = 1 << 1;
    // The registers that the system must save.
    const YMM: u32 = 0b110;
    const ZMM: u32 = 0b1110_0000;
    let has = |bits: u32, all: u32| bits & all == all;
    if __cpuid(0).eax < 7 || !has(__cpuid(1).ecx, XSAVE_AND_AVX) {
        return Vectors::Baseline;
    }
    // SAFETY: the lines above found that the system has turned this instruction on.
    let (saved, more) = (unsafe { _xgetbv(0) } as u32, __cpuid_count(7, 0));
    if !(has(saved, YMM) && has(more.ebx, AVX2_AND_BMI) && has(__cpuid(0x8000_0001).ecx, LZCNT)) {
        Vectors::Baseline
    } else if has(saved, ZMM) && has(more.ebx, AVX512_F_AND_BW) && has(more.ecx, VBMI) {
        Vectors::Avx512
    } else {
        Vectors::Avx2
    }
}
