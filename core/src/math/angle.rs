//! Angles, and their sines and arctangents.

use super::{Fx, Vec3};
use bytemuck::{Pod, Zeroable};
use core::ops;

/// A direction in 65536ths of a turn. Sums wrap round.
///
/// On the ground, 0 degrees is `+x` (up and right on screen) and 90 is `+y` (down and right).
///
/// ```
/// use isolume_core::{Angle, Fx};
/// assert_eq!(Angle::from_degrees(-270).sin(), Fx::ONE);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Angle(u16);

const QUARTER: u16 = 0x4000;

/// A quarter wave in 256 steps, in 2^-20ths; the last entry is repeated for interpolation.
pub(super) static SINES: [u32; 258] = {
    const HALF_PI: i64 = 1_686_629_713; // In 2^-30ths, as are the terms of the series.
    let mut table = [1 << 20; 258];
    let mut step = 0;
    while step < 256 {
        let x = HALF_PI * step as i64 / 256;
        let (mut term, mut sum, mut n) = (x, 0, 1);
        while term != 0 {
            sum += term;
            term = -((((term * x) >> 30) * x) >> 30) / ((n + 1) * (n + 2));
            n += 2;
        }
        table[step] = ((sum + 512) >> 10) as u32;
        step += 1;
    }
    table
};

/// `atan(2^-n)` in 2^-24ths of a turn.
const ARCTANGENTS: [i32; 16] = [
    2_097_152, 1_238_021, 654_136, 332_050, 166_669, 83_416, 41_718, 20_860, 10_430, 5_215, 2_608,
    1_304, 652, 326, 163, 81,
];

impl Angle {
    /// No turn.
    pub const ZERO: Self = Self(0);

    /// The angle nearest to a whole number of degrees.
    pub const fn from_degrees(degrees: i32) -> Self {
        Self(((degrees.rem_euclid(360) * 65536 + 180) / 360) as u16)
    }

    /// The angle nearest to a fractional number of degrees.
    pub const fn from_fx_degrees(degrees: Fx) -> Self {
        Self(((degrees.to_bits().rem_euclid(360 << 16) + 180) / 360) as u16)
    }

    /// The angle in degrees, from 0 up to 360.
    pub const fn degrees(self) -> Fx {
        Fx::from_bits(self.0 as i32 * 360)
    }

    /// The angle that is `bits` 65536ths of a turn.
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// The angle in 65536ths of a turn.
    pub const fn to_bits(self) -> u16 {
        self.0
    }

    /// The sine, within 1/65536.
    pub fn sin(self) -> Fx {
        let within_half = self.0 % (2 * QUARTER);
        let folded = within_half.min(2 * QUARTER - within_half);
        let (step, between) = (usize::from(folded >> 6), u32::from(folded & 63));
        let size = (SINES[step] * (64 - between) + SINES[step + 1] * between + 512) >> 10;
        Fx::from_bits(if self.0 < 2 * QUARTER { size as i32 } else { -(size as i32) })
    }

    /// The cosine, within 1/65536.
    pub fn cos(self) -> Fx {
        (self + Self(QUARTER)).sin()
    }

    /// The horizontal vector of length 1 that points this way.
    pub fn direction(self) -> Vec3 {
        Vec3::new(self.cos(), self.sin(), Fx::ZERO)
    }

    /// The angle of the vector `(x, y)`, within one step. Zero gives 0.
    pub fn atan2(y: Fx, x: Fx) -> Self {
        let (across, along) = (y.to_bits().unsigned_abs(), x.to_bits().unsigned_abs());
        let mut turned = 0;
        if across != 0 {
            // CORDIC, on a vector scaled to leave headroom for its growth.
            let spare = (across | along).leading_zeros();
            let [mut along, mut across] = [along, across].map(|part| (part << spare >> 3) as i32);
            for (n, arctangent) in ARCTANGENTS.into_iter().enumerate() {
                (along, across, turned) = if across > 0 {
                    (along + (across >> n), across - (along >> n), turned + arctangent)
                } else {
                    (along - (across >> n), across + (along >> n), turned - arctangent)
                };
            }
        }
        let acute = Self(((turned + 128) >> 8) as u16);
        let upper = if x < Fx::ZERO { Self(2 * QUARTER) - acute } else { acute };
        if y < Fx::ZERO { -upper } else { upper }
    }

    /// The shorter turn from this angle to `other`, in signed 65536ths of a turn.
    pub(crate) const fn turn_to(self, other: Self) -> i32 {
        other.0.wrapping_sub(self.0) as i16 as i32
    }
}

impl ops::Add for Angle {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl ops::Sub for Angle {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl ops::Neg for Angle {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}
