//! Arithmetic on the ground in 32 bits, for work done on every body in every tick.
//!
//! A Cortex-M0 has neither a divide nor a long multiply, so these trade the last few bits of
//! precision for a fraction of the cost of [`Vec3`]'s.

use super::angle::SINES;
use super::roots::{excess_bits, hypot};
use super::{Angle, Fx, Vec3};

/// A horizontal direction of length 1, in 2^-14ths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Unit {
    pub(crate) x: i32,
    pub(crate) y: i32,
}

const WHOLE: i32 = 1 << 14;

impl Unit {
    pub(crate) const X: Self = Self { x: WHOLE, y: 0 };
    pub(crate) const Y: Self = Self { x: 0, y: WHOLE };

    /// A quarter of [`Angle::cos`] and [`Angle::sin`], found together.
    #[inline(always)]
    pub(crate) fn at(angle: Angle) -> Self {
        let bits = u32::from(angle.to_bits());
        let (step, between) = ((bits >> 6) as usize & 255, bits as i32 & 63);
        let blend = |from: u32, to: u32| {
            (64 * from as i32 + (to as i32 - from as i32) * between + 512) >> 12
        };
        let x = blend(SINES[256 - step], SINES[255 - step]);
        let y = blend(SINES[step], SINES[step + 1]);
        let way = if bits & 0x4000 == 0 { Self { x, y } } else { Self { x, y }.across() };
        way.reversed_if(bits & 0x8000 != 0)
    }

    /// [`Unit::at`] to within half a degree, for 0 to half a turn in 65536ths.
    #[inline(always)]
    pub(crate) fn roughly_at(angle: u32) -> Self {
        let step = (angle as usize >> 6).min(511);
        let [x, y] = [(SINES[256 - step % 256] >> 6) as i32, (SINES[step % 256] >> 6) as i32];
        if step < 256 { Self { x, y } } else { Self { x, y }.across() }
    }

    /// The direction of `(x, y)`, whose [`hypot`] is `length`. Zero gives `+x`.
    pub(crate) fn toward(x: Fx, y: Fx, length: Fx) -> Self {
        if y == Fx::ZERO {
            return Self::X.reversed_if(x < Fx::ZERO);
        } else if x == Fx::ZERO {
            return Self::Y.reversed_if(y < Fx::ZERO);
        }
        let shift = excess_bits(length.to_bits().unsigned_abs());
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

    /// This direction, relative to `forward`: the dot products with that and with its
    /// perpendicular.
    #[inline(always)]
    pub(crate) fn seen_from(self, forward: Self) -> Self {
        Self {
            x: (self.x * forward.x + self.y * forward.y) >> 14,
            y: (self.y * forward.x - self.x * forward.y) >> 14,
        }
    }

    /// A quicker [`Unit::times`] that rounds down, for a length that is not negative.
    #[inline(always)]
    pub(crate) fn scaled(self, length: Fx) -> [Fx; 2] {
        let (high, low) = (length.to_bits() >> 14, length.to_bits() & 0x3fff);
        let part = |share: i32| Fx::from_bits(high * share + ((low * share) >> 14));
        [part(self.x), part(self.y)]
    }

    /// The horizontal length of `vector`, which is quick if that points this way.
    #[inline(always)]
    pub(crate) fn length_of(self, vector: &Vec3) -> Fx {
        let (x, y) = (vector.x.to_bits(), vector.y.to_bits());
        if (x.unsigned_abs() | y.unsigned_abs()) >> 30 == 0 {
            let dot = |way: Self| {
                (x >> 14) * way.x
                    + (y >> 14) * way.y
                    + (((x & 0x3fff) * way.x + (y & 0x3fff) * way.y) >> 14)
            };
            let along = dot(self);
            if dot(self.across()).abs() < along >> 7 {
                return Fx::from_bits(along);
            }
        }
        hypot(vector.x, vector.y)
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

/// The longer of a vector's horizontal parts.
pub(crate) fn longest(vector: Vec3) -> Fx {
    let (x, y) = (vector.x.to_bits().unsigned_abs(), vector.y.to_bits().unsigned_abs());
    Fx::from_bits(x.max(y).min(i32::MAX as u32) as i32)
}

/// `vector`, halved until neither of its horizontal parts is longer than `limit`.
pub(crate) fn cut_to(mut vector: Vec3, limit: Fx) -> Vec3 {
    while longest(vector) > limit {
        vector = vector.map(Fx::half);
    }
    vector
}

/// `a * b`, for numbers that are not negative.
#[inline(always)]
pub(crate) fn product(a: Fx, b: Fx) -> Fx {
    let (a, b) = (a.to_bits() as u32, b.to_bits() as u32);
    let (high, low) = (a >> 16, a & 0xffff);
    let whole = high * (b >> 16);
    let rest = (high * (b & 0xffff) + low * (b >> 16)).wrapping_add((low * (b & 0xffff)) >> 16);
    let sum = (whole << 16).wrapping_add(rest);
    if whole >> 15 != 0 || (rest | sum) >> 31 != 0 { Fx::MAX } else { Fx::from_bits(sum as i32) }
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
        fn a_product_is_exact(a in any_size(), b in any_size()) {
            prop_assert_eq!(product(a.abs(), b.abs()), a.abs() * b.abs());
        }

        #[test]
        fn a_length_is_the_same_whichever_way_is_guessed(
            bits in any::<u16>(), off in -400..400_i32, length in any_size()
        ) {
            let vector = Angle::from_bits(bits).direction() * length;
            let guess = Unit::at(Angle::from_bits(bits.wrapping_add(off as u16)));
            let exact = vector.length().to_bits();
            prop_assert!((exact - guess.length_of(&vector).to_bits()).abs() <= (exact >> 12) + 1);
        }

        #[test]
        fn a_unit_has_the_angles_cosine_and_sine(bits in any::<u16>()) {
            let angle = Angle::from_bits(bits);
            let (x, y) = (angle.cos().to_bits() / 4, angle.sin().to_bits() / 4);
            prop_assert_eq!(Unit::at(angle), Unit { x, y });
        }
    }
}
