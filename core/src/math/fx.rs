//! The engine's one fractional number type.

use bytemuck::{Pod, Zeroable};
use core::{fmt, ops, str::FromStr};
use fixed::types::I16F16;

/// A number from -32768 to just under 32768, in steps of 1/65536.
///
/// Every operation saturates. Products round down and quotients round toward zero.
///
/// ```
/// use isolume_core::Fx;
/// const HALF: Fx = Fx::lit("0.5");
/// assert_eq!((Fx::from_int(-3) * HALF).floor(), -2);
/// assert_eq!(Fx::from_int(300) * Fx::from_int(300), Fx::MAX);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Fx(I16F16);

impl Fx {
    /// 0.
    pub const ZERO: Self = Self(I16F16::ZERO);
    /// 1.
    pub const ONE: Self = Self(I16F16::ONE);
    /// The smallest step, 1/65536.
    pub const EPSILON: Self = Self(I16F16::DELTA);
    /// -32768.
    pub const MIN: Self = Self(I16F16::MIN);
    /// Just under 32768.
    pub const MAX: Self = Self(I16F16::MAX);

    /// A decimal constant. Use it in a `const`, where bad text fails the build.
    ///
    /// # Panics
    /// If `decimal` is not a number in range. [`str::parse`] is the fallible form.
    pub const fn lit(decimal: &str) -> Self {
        Self(I16F16::lit(decimal))
    }

    /// A whole number.
    pub const fn from_int(value: i32) -> Self {
        if value > i16::MAX as i32 {
            Self::MAX
        } else if value < i16::MIN as i32 {
            Self::MIN
        } else {
            Self::from_bits(value << 16)
        }
    }

    /// `numerator / denominator`, for whole numbers of any size.
    pub const fn ratio(numerator: i32, denominator: i32) -> Self {
        if denominator == 0 {
            return Self::from_wide((numerator as i64) << 32);
        }
        Self::from_wide(((numerator as i64) << 16) / denominator as i64)
    }

    /// The number that is `bits` 65536ths.
    pub const fn from_bits(bits: i32) -> Self {
        Self(I16F16::from_bits(bits))
    }

    /// The number in 65536ths.
    pub const fn to_bits(self) -> i32 {
        self.0.to_bits()
    }

    pub(crate) const fn from_wide(bits: i64) -> Self {
        if bits > i32::MAX as i64 {
            Self::MAX
        } else if bits < i32::MIN as i64 {
            Self::MIN
        } else {
            Self::from_bits(bits as i32)
        }
    }

    pub(crate) const fn wide(self) -> i64 {
        self.to_bits() as i64
    }

    /// The nearest whole number at or below.
    pub const fn floor(self) -> i32 {
        self.to_bits() >> 16
    }

    /// The nearest whole number at or above.
    pub const fn ceil(self) -> i32 {
        self.floor() + (self.to_bits() & 0xffff != 0) as i32
    }

    /// The nearest whole number, with halves going up.
    pub const fn round(self) -> i32 {
        ((self.to_bits() >> 15) + 1) >> 1
    }

    /// The size, without its sign.
    #[must_use]
    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    /// Half, rounded down. Far cheaper than dividing on a small CPU.
    #[must_use]
    pub const fn half(self) -> Self {
        Self::from_bits(self.to_bits() >> 1)
    }

    pub(crate) const fn not_negative(self) -> Self {
        if self.to_bits() < 0 { Self::ZERO } else { self }
    }

    /// Limited to 0 to 1.
    pub(crate) fn share(self) -> Self {
        self.clamp(Self::ZERO, Self::ONE)
    }

    /// This share of a byte, to the nearest.
    pub(crate) fn of_byte(self, byte: u8) -> u8 {
        ((self.share().to_bits() * i32::from(byte) + 0x8000) >> 16) as u8
    }

    /// The square root, rounded down; 0 for a negative number.
    #[must_use]
    pub const fn sqrt(self) -> Self {
        Self(self.0.saturating_sqrt())
    }
}

impl From<i16> for Fx {
    fn from(value: i16) -> Self {
        Self::from_int(value.into())
    }
}

impl ops::Add for Fx {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl ops::Sub for Fx {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl ops::Neg for Fx {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl ops::Mul for Fx {
    type Output = Self;
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn mul(self, other: Self) -> Self {
        // `I16F16::saturating_mul` costs four times as much on a Cortex-M0.
        Self::from_wide((self.wide() * other.wide()) >> I16F16::FRAC_NBITS)
    }
}

impl ops::Mul<i32> for Fx {
    type Output = Self;
    #[inline]
    fn mul(self, factor: i32) -> Self {
        Self::from_wide(self.wide() * i64::from(factor))
    }
}

/// Dividing by zero gives the limit with the dividend's sign, or 0 for 0.
impl ops::Div for Fx {
    type Output = Self;
    fn div(self, other: Self) -> Self {
        Self::ratio(self.to_bits(), other.to_bits())
    }
}

/// Dividing by zero gives the limit with the dividend's sign, or 0 for 0.
impl ops::Div<i32> for Fx {
    type Output = Self;
    fn div(self, divisor: i32) -> Self {
        match divisor {
            0 => self / Self::ZERO,
            _ => Self(self.0.saturating_div_int(divisor)),
        }
    }
}

impl ops::AddAssign for Fx {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl ops::SubAssign for Fx {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

/// Prints the shortest decimal that parses back to the same number.
impl fmt::Display for Fx {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Fx {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The text was not a decimal number in the range of [`Fx`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseFxError;

impl fmt::Display for ParseFxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("expected a decimal number from -32768 to 32767, such as 12.5")
    }
}

impl core::error::Error for ParseFxError {}

impl FromStr for Fx {
    type Err = ParseFxError;
    fn from_str(text: &str) -> Result<Self, ParseFxError> {
        I16F16::from_str(text).map(Self).map_err(|_| ParseFxError)
    }
}
