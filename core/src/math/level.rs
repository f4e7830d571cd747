//! Arithmetic on the ground in 32 bits, for work done on every body in every tick.
//!
//! A Cortex-M0 has neither a divide nor a long multiply, so these trade the last few bits of
//! precision for a fraction of the cost of [`Vec3`]'s.

use super::{Angle, Fx, Vec3};

/// A level direction of length 1, in 2^-14ths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Unit {
    pub(crate) x: i32,
    pub(crate) y: i32,
}

const WHOLE: i32 = 1 << 14;

impl Unit {
    pub(crate) const X: Self = Self { x: WHOLE, y: 0 };
    pub(crate) const Y: Self = Self { x: 0, y: WHOLE };

    pub(crate) fn at(angle: Angle) -> Self {
        Self { x: angle.cos().to_bits() / 4, y: angle.sin().to_bits() / 4 }
    }

    /// The direction of `(x, y)`, whose [`hypot`] is `length`. Zero gives `+x`.
    pub(crate) fn toward(x: Fx, y: Fx, length: Fx) -> Self {
        if y == Fx::ZERO {
            return Self::X.reversed_if(x < Fx::ZERO);
        } else if x == Fx::ZERO {
            return Self::Y.reversed_if(y < Fx::ZERO);
        }
        let shift = excess_bits(length.to_bits().unsigned_abs(), 15);
        let inverse = (1_u32 << 30) / (length.to_bits() as u32 >> shift).max(1);
        let part = |it: Fx| (it.to_bits() >> shift) * inverse as i32 / (1 << 16);
        Self { x: part(x), y: part(y) }
    }

    /// A quarter turn on, as `+y` is from `+x`.
    pub(crate) fn across(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    pub(crate) fn reversed_if(self, reverse: bool) -> Self {
        if reverse { Self { x: -self.x, y: -self.y } } else { self }
    }

    /// This direction, turned as far as `turn` is from `+x`.
    pub(crate) fn turned(self, turn: Self) -> Self {
        Self {
            x: (self.x * turn.x - self.y * turn.y) / WHOLE,
            y: (self.x * turn.y + self.y * turn.x) / WHOLE,
        }
    }

    /// How far `vector` goes this way.
    pub(crate) fn dot(self, vector: Vec3) -> Fx {
        part(vector.x, self.x) + part(vector.y, self.y)
    }

    pub(crate) fn vector(self) -> Vec3 {
        Vec3::new(Fx::from_bits(self.x * 4), Fx::from_bits(self.y * 4), Fx::ZERO)
    }

    pub(crate) fn times(self, length: Fx) -> Vec3 {
        Vec3::new(part(length, self.x), part(length, self.y), Fx::ZERO)
    }
}

/// `value` times `share` 2^-14ths, for a share from about -1 to 1. It rounds toward zero.
fn part(value: Fx, share: i32) -> Fx {
    if share == 0 {
        return Fx::ZERO;
    }
    let (size, by) = (value.to_bits().unsigned_abs(), share.unsigned_abs());
    let product = ((size >> 14) * by + (((size & 0x3fff) * by) >> 14)).min(i32::MAX as u32) as i32;
    Fx::from_bits(if (value.to_bits() ^ share) < 0 { -product } else { product })
}

/// How far `value` must be shifted to fit in `bits` bits.
fn excess_bits(mut value: u32, bits: u32) -> u32 {
    let mut shift = 0;
    // A Cortex-M0 cannot count leading zeros either.
    while value >> bits >= 8 {
        (value, shift) = (value >> 4, shift + 4);
    }
    while value >> bits != 0 {
        (value, shift) = (value >> 1, shift + 1);
    }
    shift
}

/// The length of `(x, y)` to 13 bits or better, never too long and never less than either part.
pub(crate) fn hypot(x: Fx, y: Fx) -> Fx {
    let (x, y) = (x.to_bits().unsigned_abs(), y.to_bits().unsigned_abs());
    let mut root = 0;
    if x != 0 && y != 0 {
        let shift = excess_bits(x | y, 15);
        let square = (x >> shift).pow(2) + (y >> shift).pow(2);
        for bit in (0..16).rev() {
            let tried: u32 = root | 1 << bit;
            if tried * tried <= square {
                root = tried;
            }
        }
        root = root.min(i32::MAX as u32 >> shift) << shift;
    }
    Fx::from_bits(root.max(x).max(y).min(i32::MAX as u32) as i32)
}

/// What `rate` a second comes to in `ticks`. Each tick's share rounds toward zero.
pub(crate) fn over_ticks(rate: Fx, ticks: u32) -> Fx {
    const { assert!(crate::TICKS_PER_SECOND == 60) };
    // 1/60 is (1/64)(1 + 2^-4)(1 + 2^-8)(1 + 2^-16)..., and the remainder mends the rounding.
    let size = rate.to_bits().unsigned_abs();
    let mut share = (size >> 1) + (size >> 5);
    share += share >> 8;
    share = (share + (share >> 16)) >> 5;
    share += u32::from(size - share * 60 >= 60);
    let share = Fx::from_bits(if rate < Fx::ZERO { -(share as i32) } else { share as i32 });
    if ticks == 1 { share } else { repeated(share, ticks) }
}

/// Kept apart, or the compiler does this long multiply whether it is needed or not.
#[inline(never)]
fn repeated(share: Fx, ticks: u32) -> Fx {
    match (share.to_bits().unsigned_abs() >> 23, ticks >> 8) {
        (0, 0) => Fx::from_bits(share.to_bits() * ticks as i32),
        _ => share * ticks.min(i32::MAX as u32) as i32,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    fn any_size() -> impl Strategy<Value = Fx> {
        (any::<i32>(), 0..32_u32).prop_map(|(bits, shift): (i32, u32)| Fx::from_bits(bits >> shift))
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 20_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
        })]

        #[test]
        fn a_tick_is_exactly_a_sixtieth(rate in any_size()) {
            prop_assert_eq!(over_ticks(rate, 1), rate / 60);
        }

        #[test]
        fn hypot_is_just_short_of_the_length(x in any_size(), y in any_size()) {
            let exact = Vec3::new(x, y, Fx::ZERO).length().to_bits();
            prop_assert!((0..=exact >> 12).contains(&(exact - hypot(x, y).to_bits())));
        }
    }
}
