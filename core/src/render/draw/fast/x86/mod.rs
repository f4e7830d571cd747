//! Inner loops for x86-64, written once over [`Lanes`] and built for SSE2 and for AVX2.
//!
//! None uses AVX2's gathers, which on many CPUs are slower than loading the words one by one.

mod groups;
mod lanes;
mod light;
mod mask;
mod rows;
mod shade;

use crate::bench::Vectors;
use crate::render::draw::light::Pass;
use crate::render::draw::mask::{Block, Mask, Pen, Tile};
use crate::render::draw::shade::Cells;
use crate::render::draw::sums::Sums;
use crate::render::plan::Outline;
use core::arch::x86_64::{__cpuid, __cpuid_count, _xgetbv};
use core::ops::Range;
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};
use lanes::{Avx2, Lanes, Sse2};

const UNKNOWN: u8 = u8::MAX;
/// The [`Vectors`] in use, which are never more than the CPU has.
static CHOSEN: AtomicU8 = AtomicU8::new(UNKNOWN);

/// Uses the best vectors that the CPU has, up to `most`, and gives them.
#[cold]
pub(crate) fn limit(most: Vectors) -> Vectors {
    // In a virtual machine, asking the CPU takes as long as a frame.
    static HAS_AVX2: AtomicU8 = AtomicU8::new(UNKNOWN);
    if HAS_AVX2.load(Relaxed) == UNKNOWN {
        HAS_AVX2.store(has_avx2().into(), Relaxed);
    }
    let chosen = most.min(if HAS_AVX2.load(Relaxed) == 1 { Vectors::Avx2 } else { Vectors::Sse2 });
    CHOSEN.store(chosen as u8, Relaxed);
    chosen
}

fn has_avx2() -> bool {
    const XSAVE_AND_AVX: u32 = 1 << 27 | 1 << 28;
    const AVX2_AND_BMI: u32 = 1 << 3 | 1 << 5 | 1 << 8;
    const LZCNT: u32 = 1 << 5;
    const SAVES_REGISTERS: u64 = 0b110;
    __cpuid(0).eax >= 7
        && __cpuid(1).ecx & XSAVE_AND_AVX == XSAVE_AND_AVX
        // SAFETY: the line above found that the system has turned this instruction on.
        && unsafe { _xgetbv(0) } & SAVES_REGISTERS == SAVES_REGISTERS
        && __cpuid_count(7, 0).ebx & AVX2_AND_BMI == AVX2_AND_BMI
        && __cpuid(0x8000_0001).ecx & LZCNT != 0
}

/// Whether to use this module at all. Only tests and benchmarks say no.
#[inline(always)]
pub(super) fn is_on() -> bool {
    match CHOSEN.load(Relaxed) {
        UNKNOWN => limit(Vectors::Avx2) != Vectors::None,
        chosen => chosen != Vectors::None as u8,
    }
}

/// Builds each loop twice, and picks one when it is called.
macro_rules! dispatch {
    ($($module:ident::$name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        #[inline(always)]
        pub(super) fn $name($($argument: $type),*) $(-> $result)? {
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt")]
            fn avx2($($argument: $type),*) $(-> $result)? {
                $module::$name::<Avx2>($($argument),*)
            }
            #[inline(never)]
            fn sse2($($argument: $type),*) $(-> $result)? {
                $module::$name::<Sse2>($($argument),*)
            }
            if CHOSEN.load(Relaxed) == Vectors::Avx2 as u8 {
                // SAFETY: `limit` found these instructions.
                unsafe { avx2($($argument),*) }
            } else {
                sse2($($argument),*)
            }
        }
    )*};
}

dispatch! {
    shade::shade(cells: &mut Cells<'_>);
    light::add_lamp(pass: &mut Pass<'_>);
    light::begin(sums: &mut Sums, tile: &Tile, cover: &Mask, global: u32) -> bool;
    mask::draw_outlines(mask: &mut Mask, tile: &Tile, outlines: &[Outline], pen: &mut Pen<'_>, set: bool) -> bool;
    mask::trace(tile: &Tile, outline: &Outline, pen: &mut Pen<'_>) -> Range<usize>;
    mask::fill(blocks: &mut [Block], word: u32);
}
