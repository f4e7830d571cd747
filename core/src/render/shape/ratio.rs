//! Division without a divide instruction, which costs a Cortex-M0 over 400 instructions.

/// Beyond every view coordinate, with room to add two of them.
pub(crate) const FAR: i32 = 1 << 29;

/// `2^31 / d` for `d` from `2^15` to `2^16` in 128 steps.
static RECIPROCALS: [u32; 129] = {
    let mut table = [0; 129];
    let mut step = 0;
    while step <= 128 {
        table[step] = ((1 << 23) + (128 + step as u32) / 2) / (128 + step as u32);
        step += 1;
    }
    table
};

/// A positive quotient, good to one part in 8,000 and the same on every CPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Ratio {
    /// At most `2^16`.
    mantissa: u32,
    shift: i32,
}

impl Ratio {
    pub(crate) const ZERO: Self = Self { mantissa: 0, shift: 0 };
    pub(crate) const INFINITE: Self = Self { mantissa: 1 << 15, shift: -31 };

    /// Dividing by zero gives [`Ratio::INFINITE`], unless the numerator is zero too.
    #[inline(never)]
    pub(crate) fn new(numerator: u32, denominator: u32) -> Self {
        if numerator == 0 || denominator == 0 {
            return if numerator == 0 { Self::ZERO } else { Self::INFINITE };
        }
        let bottom_zeros = zeros(denominator);
        let bottom = denominator << bottom_zeros;
        let step = (bottom >> 24) as usize & 127;
        let (above, below) = (RECIPROCALS[step], RECIPROCALS[step + 1]);
        let reciprocal = above - (((above - below) * (bottom << 8 >> 16)) >> 16);
        let top_zeros = zeros(numerator);
        let mantissa = ((numerator << top_zeros >> 16) * reciprocal + 0x8000) >> 16;
        Self { mantissa, shift: 15 + top_zeros as i32 - bottom_zeros as i32 }
    }

    /// `value` times the quotient, rounded toward zero and limited to [`FAR`] either way.
    #[inline]
    pub(crate) fn of(self, value: i32) -> i32 {
        let size = self.of_size(value.unsigned_abs()) as i32;
        if value < 0 { -size } else { size }
    }

    #[inline(never)]
    pub(crate) fn of_size(self, mut size: u32) -> u32 {
        let mut shift = self.shift;
        while size >> 16 != 0 {
            (size, shift) = (size >> 1, shift - 1);
        }
        let product = size * self.mantissa;
        match shift {
            3..32 => product >> shift,
            32.. => 0,
            0..3 => (product >> shift).min(FAR as u32),
            -29..0 if product <= FAR as u32 >> -shift => product << -shift,
            _ if product == 0 => 0,
            _ => FAR as u32,
        }
    }
}

/// As `leading_zeros`, which costs three times as much on a CPU with no instruction for it.
#[inline(always)]
pub(crate) fn zeros(value: u32) -> u32 {
    static OF_BYTE: [u8; 256] = {
        let mut table = [0; 256];
        let mut byte = 0;
        while byte < 256 {
            table[byte] = (byte as u8).leading_zeros() as u8;
            byte += 1;
        }
        table
    };
    let of_byte = |byte: u32| u32::from(OF_BYTE[byte as usize % 256]);
    match value {
        _ if cfg!(not(target_os = "none")) => value.leading_zeros(),
        0..0x100 => 24 + of_byte(value),
        0x100..0x1_0000 => 16 + of_byte(value >> 8),
        0x1_0000..0x100_0000 => 8 + of_byte(value >> 16),
        _ => of_byte(value >> 24),
    }
}

/// Rounds down. `u32::isqrt` divides.
pub(crate) fn square_root(mut square: u32) -> u32 {
    let (mut root, mut bit) = (0, 1 << 30);
    while bit != 0 {
        let trial = root + bit;
        root >>= 1;
        if square >= trial {
            (square, root) = (square - trial, root + bit);
        }
        bit >>= 2;
    }
    root
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    fn any_size() -> impl Strategy<Value = u32> {
        (any::<u32>(), 0..32).prop_map(|(bits, shift)| bits >> shift)
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 20_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn agrees_with_wide_division(top in any_size(), bottom in any_size(), value in any_size()) {
            let bottom = bottom.max(1);
            let exact = (u64::from(value) * u64::from(top) / u64::from(bottom)).min(FAR as u64);
            let found = u64::from(Ratio::new(top, bottom).of_size(value));
            prop_assert!(found.abs_diff(exact) <= 1 + exact / 8000, "{found} for {exact}");
            prop_assert_eq!(square_root(value), value.isqrt());
        }
    }
}
