//! SSE2, and AVX2 if the CPU has it.
//!
//! No loop uses AVX2's gathers, which on many CPUs are slower than loading the words one by one.

mod cpu;
mod lanes;

pub(super) use core::arch::x86_64::__m128i as Half;
pub(super) use cpu::detect_vectors;
pub(super) use lanes::{Avx2, Sse2 as Baseline, clip_hex};
