//! Expands indices with the best vectors that the CPU has.

use std::arch::x86_64::*;

use bytemuck::cast;
use isolume_core::{Vectors, vectors};

use super::{Colours, Job};

/// Gives the job back if the CPU has nothing better than plain loads.
#[allow(unsafe_code)]
pub(super) fn run<'a>(table: &Colours, job: Job<'a>) -> Result<(), Job<'a>> {
    // SAFETY: `vectors` gives only what the CPU has.
    match vectors() {
        Vectors::Avx512 => unsafe { with_avx512(table, job) },
        Vectors::Avx2 => unsafe { with_avx2(table, job) },
        Vectors::Baseline | Vectors::None => return Err(job),
    }
    Ok(())
}

/// Builds each vector from four loads, which on many CPUs beats a gather.
#[target_feature(enable = "avx2")]
fn with_avx2(table: &Colours, job: Job<'_>) {
    job.run(table, |block, out| {
        for (four, out) in block.as_chunks().0.iter().zip(out.as_chunks_mut::<4>().0) {
            let [a, b, c, d] = cast(table.of_four(four));
            *out = cast(_mm_setr_epi32(a, b, c, d));
        }
    });
}

/// The whole palette fits in registers, a channel in four.
#[target_feature(enable = "avx512bw,avx512vbmi")]
fn with_avx512(table: &Colours, job: Job<'_>) {
    let [blues, greens, reds]: [[__m512i; 4]; 3] = cast(table.channels);
    // Interleaving stays within each quarter of a register, so groups of four pixels are permuted first.
    let order = _mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
    job.run(table, |block, out| {
        let indices = _mm512_permutexvar_epi32(order, cast(*block));
        let looked_up = |[a, b, c, d]: [__m512i; 4]| {
            let low = _mm512_permutex2var_epi8(a, indices, b);
            let high = _mm512_permutex2var_epi8(c, indices, d);
            _mm512_mask_blend_epi8(_mm512_movepi8_mask(indices), low, high)
        };
        let (blue, green, red) = (looked_up(blues), looked_up(greens), looked_up(reds));
        let words =
            |low, high| [_mm512_unpacklo_epi16(low, high), _mm512_unpackhi_epi16(low, high)];
        let zero = _mm512_setzero_si512();
        *out = cast([
            words(_mm512_unpacklo_epi8(blue, green), _mm512_unpacklo_epi8(red, zero)),
            words(_mm512_unpackhi_epi8(blue, green), _mm512_unpackhi_epi8(red, zero)),
        ]);
    });
}
