//! Names the sets of vector instructions, and says which one is in use.

/// The vector instructions that drawing may use, from the least capable to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Vectors {
    /// Only the portable loops.
    None,
    /// What every CPU of its kind has: SSE2 on x86-64, and NEON on 64-bit Arm.
    Baseline,
    /// AVX2, with BMI1, BMI2 and LZCNT.
    Avx2,
    /// Those, and AVX-512 with its instructions for bytes, BW and VBMI.
    Avx512,
}

impl Vectors {
    /// Every set, in the order of their discriminants.
    pub const EVERY: [Self; 4] = [Self::None, Self::Baseline, Self::Avx2, Self::Avx512];
}

/// Makes every thread draw with the best set that this CPU has, up to `most`, and returns that set.
/// No pixel changes, so it is only for tests and benchmarks.
pub fn limit_vectors(most: Vectors) -> Vectors {
    with_vectors!(super::vector::limit(most));
    vectors().min(most)
}

/// The set in use, which is never more than the CPU has.
pub fn vectors() -> Vectors {
    with_vectors!(if true {
        return super::vector::selected();
    });
    Vectors::None
}
