//! Remembers which vector instructions to use.

use super::ask_cpu;
use crate::bench::Vectors;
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
        1 => Some(Vectors::Baseline),
        2 => Some(Vectors::Avx2),
        3 => Some(Vectors::Avx512),
        _ => None,
    }
}
