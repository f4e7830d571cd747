//! Division without a divide instruction, which costs a Cortex-M0 over 400 instructions.

/// Beyond every view coordinate, with headroom to add two of them.
pub(crate) const FAR: i32 = 1 << 29;

/// `2^31 / d`, less 1, for `d` from `2^15` to `2^16` in 128 steps.
static RECIPROCALS: [u16; 129] = {
    let mut table = [0; 129];
    let mut step = 0;
    while step <= 128 {
        table[step] = (((1 << 23) + (128 + step as u32) / 2) / (128 + step as u32) - 1) as u16;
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
    pub(crate) const ZERO: Self = Self { mantissa: 0, shift: 16 };
    pub(crate) const INFINITE: Self = Self { mantissa: 1 << 15, shift: -31 };

    /// Dividing by zero gives [`Ratio::INFINITE`], unless the numerator is zero too.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(crate) fn new(numerator: u32, denominator: u32) -> Self {
        if numerator == 0 || denominator == 0 {
            return if numerator == 0 { Self::ZERO } else { Self::INFINITE };
        }
        let (bottom, bottom_zeros) = normalised(denominator);
        let step = (bottom >> 24) as usize & 127;
        let (above, below) = (u32::from(RECIPROCALS[step]), u32::from(RECIPROCALS[step + 1]));
        let reciprocal = above + 1 - (((above - below) * (bottom << 8 >> 16)) >> 16);
        let (top, top_zeros) = normalised(numerator);
        let mantissa = ((top >> 16) * reciprocal + 0x8000) >> 16;
        Self { mantissa, shift: 15 + top_zeros as i32 - bottom_zeros as i32 }
    }

    #[inline(always)]
    pub(crate) fn is_zero(self) -> bool {
        self.mantissa == 0
    }

    /// `value` times the quotient, rounded toward zero and limited to [`FAR`] either way.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(crate) fn of(self, value: i32) -> i32 {
        let size = self.of_size_inline(value.unsigned_abs()) as i32;
        if value < 0 { -size } else { size }
    }

    /// As [`Ratio::of_size`], with no call in the usual case.
    #[inline(always)]
    pub(crate) fn of_size_inline(self, size: u32) -> u32 {
        match size >> 16 == 0 && (3..32).contains(&self.shift) {
            true => (size * self.mantissa) >> self.shift,
            false => self.of_size(size),
        }
    }

    #[inline(never)]
    pub(crate) fn of_size(self, mut size: u32) -> u32 {
        let mut shift = self.shift;
        while size >> 16 != 0 {
            // A sun's distances are large enough for longer steps.
            let step = if size >> 18 != 0 { 3 } else { 1 };
            (size, shift) = (size >> step, shift - step);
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

/// Every Arm core with atomics but the Cortex-M23 has an instruction that counts zeros.
const COUNTS_ZEROS: bool =
    cfg!(any(not(target_os = "none"), all(target_arch = "arm", target_has_atomic = "32")));

/// Shifts a value up to the top of its word, and says how far.
#[inline(always)]
fn normalised(value: u32) -> (u32, u32) {
    static OF_BYTE: [u8; 256] = {
        let mut table = [0; 256];
        let mut byte = 0;
        while byte < 256 {
            table[byte] = (byte as u8).leading_zeros() as u8;
            byte += 1;
        }
        table
    };
    #[inline(never)]
    fn of_other(value: u32) -> u32 {
        let of_byte = |byte: u32| u32::from(OF_BYTE[byte as usize % 256]);
        match value {
            0x100_0000.. => of_byte(value >> 24),
            0x1_0000.. => 8 + of_byte(value >> 16),
            _ => 24 + of_byte(value),
        }
    }
    let zeros = match value >> 8 {
        _ if COUNTS_ZEROS => value.leading_zeros(),
        // Most lengths are from 1 to 256 pixels.
        byte @ 1..256 => 16 + u32::from(OF_BYTE[byte as usize]),
        _ => of_other(value),
    };
    (value.wrapping_shl(zeros), zeros)
}

/// How far a size must be shifted down to fit in `bits` bits.
#[inline(always)]
pub(crate) fn excess_bits(size: u32, bits: u32) -> u32 {
    if COUNTS_ZEROS {
        return u32::BITS - (size >> bits).leading_zeros();
    }
    let (mut rest, mut shift) = (size >> bits, 0);
    while rest != 0 {
        (rest, shift) = (rest >> 1, shift + 1);
    }
    shift
}

/// Rounds down. `u32::isqrt` divides.
#[inline(never)]
pub(crate) fn square_root(square: u32) -> u32 {
    /// For squares from `2^30` to `2^32`, in steps of `2^25`.
    static ROOTS: [u16; 97] = {
        let mut table = [u16::MAX; 97];
        let mut step = 0;
        while step < 96 {
            table[step] = ((32 + step as u32) << 25).isqrt() as u16;
            step += 1;
        }
        table
    };
    let (top, zeros) = normalised(square);
    let top = top >> (zeros % 2);
    let Some([below, above, ..]) = ROOTS.get(((top >> 25) as usize).wrapping_sub(32)..) else {
        return 0;
    };
    // A chord is never above the curve, so this is at most a little too small.
    let between = (u32::from(above - below) * (top << 7 >> 16)) >> 16;
    let mut root = (u32::from(*below) + between) >> (zeros / 2);
    while square - root * root > 2 * root {
        root += 1;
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
            prop_assert_eq!(Ratio::new(top, bottom).of_size_inline(value), found as u32);
            for square in [value, value.isqrt().pow(2), value.isqrt().pow(2).wrapping_sub(1)] {
                prop_assert_eq!(square_root(square), square.isqrt());
            }
        }
    }
}
