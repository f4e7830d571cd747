//! Points and directions in the world.

use super::{Angle, Fx};
use bytemuck::{Pod, Zeroable};
use core::ops;

/// A point or a direction, in world units.
///
/// Lengths are worked out in 64 bits, so they are right across the largest scene.
///
/// ```
/// use isolume_core::{Fx, Vec3};
/// assert_eq!(Vec3::from_ints(12_000, 16_000, 0).length(), Fx::from_int(20_000));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Vec3 {
    /// Right and up the screen.
    pub x: Fx,
    /// Right and down the screen, toward the viewer.
    pub y: Fx,
    /// Straight up.
    pub z: Fx,
}

impl Vec3 {
    /// The origin.
    pub const ZERO: Self = Self::from_ints(0, 0, 0);

    /// A vector from its parts.
    pub const fn new(x: Fx, y: Fx, z: Fx) -> Self {
        Self { x, y, z }
    }

    /// A vector from whole numbers.
    pub const fn from_ints(x: i32, y: i32, z: i32) -> Self {
        Self::new(Fx::from_int(x), Fx::from_int(y), Fx::from_int(z))
    }

    /// The same vector with `z` set to 0.
    #[must_use]
    pub const fn level(self) -> Self {
        Self { z: Fx::ZERO, ..self }
    }

    /// The length, rounded down. It saturates at [`Fx::MAX`].
    pub fn length(self) -> Fx {
        Fx::from_wide(self.wide_length())
    }

    /// The distance to `other`.
    pub fn distance(self, other: Self) -> Fx {
        (other - self).length()
    }

    /// The dot product. It saturates, so scale one side to length 1 when the other is long.
    pub fn dot(self, other: Self) -> Fx {
        let term = |a: Fx, b: Fx| (a.wide() * b.wide()) >> 2;
        let sum = term(self.x, other.x) + term(self.y, other.y) + term(self.z, other.z);
        Fx::from_wide(sum >> 14)
    }

    /// The cross product. It saturates as [`Vec3::dot`] does.
    #[must_use]
    pub fn cross(self, other: Self) -> Self {
        let minor = |a: Fx, b: Fx, c: Fx, d: Fx| {
            Fx::from_wide((((a.wide() * b.wide()) >> 1) - ((c.wide() * d.wide()) >> 1)) >> 15)
        };
        Self::new(
            minor(self.y, other.z, self.z, other.y),
            minor(self.z, other.x, self.x, other.z),
            minor(self.x, other.y, self.y, other.x),
        )
    }

    /// The vector of this direction and the given length. Zero stays zero.
    #[must_use]
    pub fn with_length(self, length: Fx) -> Self {
        match self.wide_length() {
            0 => Self::ZERO,
            own => self.map(|part| Fx::from_wide(part.wide() * length.wide() / own)),
        }
    }

    /// The direction on the ground: 0 is `+x` and a quarter turn is `+y`. Zero gives 0.
    pub fn heading(self) -> Angle {
        Angle::atan2(self.y, self.x)
    }

    fn wide_length(self) -> i64 {
        let square = |part: Fx| (part.wide() * part.wide()) as u64;
        (square(self.x) + square(self.y) + square(self.z)).isqrt() as i64
    }

    #[inline]
    pub(crate) fn map(self, change: impl Fn(Fx) -> Fx) -> Self {
        Self::new(change(self.x), change(self.y), change(self.z))
    }

    #[inline]
    pub(crate) fn zip(self, other: Self, join: impl Fn(Fx, Fx) -> Fx) -> Self {
        Self::new(join(self.x, other.x), join(self.y, other.y), join(self.z, other.z))
    }
}

impl From<Vec3> for [Fx; 3] {
    fn from(vector: Vec3) -> Self {
        [vector.x, vector.y, vector.z]
    }
}

impl From<[Fx; 3]> for Vec3 {
    fn from([x, y, z]: [Fx; 3]) -> Self {
        Self { x, y, z }
    }
}

impl ops::Add for Vec3 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        self.zip(other, ops::Add::add)
    }
}

impl ops::Sub for Vec3 {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, ops::Sub::sub)
    }
}

impl ops::Neg for Vec3 {
    type Output = Self;
    fn neg(self) -> Self {
        self.map(ops::Neg::neg)
    }
}

impl ops::Mul<Fx> for Vec3 {
    type Output = Self;
    fn mul(self, factor: Fx) -> Self {
        self.map(|part| part * factor)
    }
}

impl ops::Mul<i32> for Vec3 {
    type Output = Self;
    fn mul(self, factor: i32) -> Self {
        self.map(|part| part * factor)
    }
}

impl ops::Div<i32> for Vec3 {
    type Output = Self;
    fn div(self, divisor: i32) -> Self {
        self.map(|part| part / divisor)
    }
}

impl ops::AddAssign for Vec3 {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl ops::SubAssign for Vec3 {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
