//! The values that scripts work with.

use crate::math::Fx;
use crate::pack::format::value_kind;
use core::fmt;

/// Two numbers this close, which is just under 0.0001, are equal in a script. Most decimals have
/// no exact [`Fx`], and a writer expects `0.1 + 0.1 == 0.2`.
pub(super) const TOLERANCE: Fx = Fx::from_bits(6);

/// What a script's variable holds, or an expression gives. It is displayed as a line shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value<'a> {
    /// A number.
    Number(Fx),
    /// `true` or `false`.
    Bool(bool),
    /// A string.
    Text(&'a str),
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Number(number) => write_number(number, f),
            Self::Bool(it) => f.write_str(if it { "True" } else { "False" }),
            Self::Text(text) => f.write_str(text),
        }
    }
}

/// Writes the shortest decimal that a script finds equal to the number. `Fx`'s own `Display` would
/// show `0.1 * 3` as 0.30002.
fn write_number(number: Fx, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let size = number.to_bits().unsigned_abs();
    let (fraction, mut scale) = (size & 0xffff, 1);
    let rounded = |scale: u32| (fraction * scale + 0x8000) >> 16;
    while (rounded(scale) << 16).abs_diff(fraction * scale) > TOLERANCE.to_bits() as u32 * scale {
        scale *= 10;
    }
    let (mut left, mut digits) = ((size >> 16) * scale + rounded(scale), [b'-'; 12]);
    let (is_signed, mut start, mut place) = (number < Fx::ZERO && left > 0, digits.len(), 1);
    while left > 0 || place <= scale {
        if place == scale && scale > 1 {
            start -= 1;
            digits[start] = b'.';
        }
        start -= 1;
        digits[start] = b'0' + (left % 10) as u8;
        (left, place) = (left / 10, place * 10);
    }
    f.write_str(str::from_utf8(&digits[start - usize::from(is_signed)..]).unwrap_or_default())
}

/// A value as the runner keeps it. A string is its hash, so it is also the id of what it names.
#[derive(Clone, Copy, Default)]
pub(crate) struct Word {
    pub(crate) kind: u8,
    pub(crate) bits: u32,
}

impl Word {
    pub(crate) fn is_true(self) -> bool {
        self.bits != 0
    }

    /// A `bool` counts as 0 or 1.
    #[inline(never)]
    pub(crate) fn number(self) -> Fx {
        Fx::from_bits((self.bits << if self.kind == value_kind::BOOL { 16 } else { 0 }) as i32)
    }

    pub(crate) fn name(self) -> Option<u32> {
        (self.kind == value_kind::STRING).then_some(self.bits)
    }
}

impl From<bool> for Word {
    fn from(it: bool) -> Self {
        Self { kind: value_kind::BOOL, bits: it.into() }
    }
}

impl From<Fx> for Word {
    fn from(it: Fx) -> Self {
        Self { kind: value_kind::NUMBER, bits: it.to_bits() as u32 }
    }
}
