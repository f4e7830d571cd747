//! Finds which vector instructions the CPU has.

use crate::bench::Vectors;
use core::arch::x86_64::{__cpuid, __cpuid_count, _xgetbv};
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

const UNKNOWN: u8 = u8::MAX;
static CHOSEN: AtomicU8 = AtomicU8::new(UNKNOWN);

/// The vectors in use, which are never more than the CPU has.
#[inline(always)]
pub(crate) fn chosen() -> Vectors {
    known(&CHOSEN).unwrap_or_else(|| limit(Vectors::Avx512))
}

/// Uses the best vectors that the CPU has, up to `most`, and gives them.
#[cold]
pub(crate) fn limit(most: Vectors) -> Vectors {
    // In a virtual machine, asking the CPU takes a good part of a frame.
    static BEST: AtomicU8 = AtomicU8::new(UNKNOWN);
    let best = known(&BEST).unwrap_or_else(ask_cpu);
    BEST.store(best as u8, Relaxed);
    CHOSEN.store(best.min(most) as u8, Relaxed);
    best.min(most)
}

#[inline(always)]
fn known(vectors: &AtomicU8) -> Option<Vectors> {
    match vectors.load(Relaxed) {
        0 => Some(Vectors::None),
        1 => Some(Vectors::Sse2),
        2 => Some(Vectors::Avx2),
        3 => Some(Vectors::Avx512),
        _ => None,
    }
}

fn ask_cpu() -> Vectors {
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
        return Vectors::Sse2;
    }
    // SAFETY: the lines above found that the system has turned this instruction on.
    let (saved, more) = (unsafe { _xgetbv(0) } as u32, __cpuid_count(7, 0));
    if !(has(saved, YMM) && has(more.ebx, AVX2_AND_BMI) && has(__cpuid(0x8000_0001).ecx, LZCNT)) {
        Vectors::Sse2
    } else if has(saved, ZMM) && has(more.ebx, AVX512_F_AND_BW) && has(more.ecx, VBMI) {
        Vectors::Avx512
    } else {
        Vectors::Avx2
    }
}
