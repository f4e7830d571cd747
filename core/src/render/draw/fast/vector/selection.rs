//! Remembers which vector instructions to use.

use super::detect_vectors;
use crate::render::draw::Vectors;
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

const UNKNOWN: u8 = u8::MAX;
static SELECTED: AtomicU8 = AtomicU8::new(UNKNOWN);

/// The vectors in use, which are never more than the CPU has.
#[inline(always)]
pub(crate) fn selected() -> Vectors {
    known(&SELECTED).unwrap_or_else(|| limit(Vectors::Avx512))
}

/// Uses the best vectors that the CPU has, up to `most`, and returns them.
#[cold]
pub(crate) fn limit(most: Vectors) -> Vectors {
    // In a virtual machine, asking the CPU takes a good part of a frame.
    static BEST: AtomicU8 = AtomicU8::new(UNKNOWN);
    let best = known(&BEST).unwrap_or_else(detect_vectors);
    BEST.store(best as u8, Relaxed);
    SELECTED.store(best.min(most) as u8, Relaxed);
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
