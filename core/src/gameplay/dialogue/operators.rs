//! Yarn's operators, and its functions that depend only on their arguments.

use super::Word;
use super::value::TOLERANCE;
use crate::math::Fx;
use crate::pack::format::{binary, unary, value_kind};

#[inline(never)]
fn floor(number: Fx) -> i32 {
    (number + TOLERANCE).floor()
}

#[inline(never)]
fn ceil(number: Fx) -> i32 {
    (number - TOLERANCE).ceil()
}

pub(super) fn apply_unary(operator: u8, operand: Word) -> Word {
    let number = operand.number();
    let truncated = if number < Fx::ZERO { ceil(number) } else { floor(number) };
    let whole = match operator {
        unary::NOT => return (!operand.is_true()).into(),
        unary::TO_BOOL => return operand.is_true().into(),
        unary::NEGATE => return (-number).into(),
        unary::ABS => return number.abs().into(),
        unary::DECIMAL => return (number - Fx::from_int(truncated)).into(),
        unary::FLOOR => floor(number),
        unary::CEIL => ceil(number),
        unary::ROUND => number.round(),
        unary::INT => truncated,
        unary::INC => floor(number) + 1,
        unary::DEC => ceil(number) - 1,
        _ => return number.into(),
    };
    Fx::from_int(whole).into()
}

pub(super) fn apply_binary(operator: u8, left: Word, right: Word) -> Word {
    let (a, b) = (left.number(), right.number());
    let is_equal = match left.kind {
        value_kind::STRING => left.bits == right.bits,
        _ => (a - b).abs() <= TOLERANCE,
    };
    match operator {
        binary::ADD => (a + b).into(),
        binary::SUBTRACT => (a - b).into(),
        binary::MULTIPLY => (a * b).into(),
        binary::DIVIDE => (a / b).into(),
        binary::REMAINDER => {
            Fx::from_bits(a.to_bits().checked_rem(b.to_bits()).unwrap_or(0)).into()
        }
        binary::MIN => a.min(b).into(),
        binary::MAX => a.max(b).into(),
        binary::ROUND_PLACES => {
            let (scale, whole) =
                (10_i32.pow(b.round().clamp(0, 4) as u32), Fx::from_int(a.floor()));
            (whole + Fx::ratio(((a - whole) * scale).round(), scale)).into()
        }
        binary::EQUAL => is_equal.into(),
        binary::NOT_EQUAL => (!is_equal).into(),
        binary::LESS => (a < b && !is_equal).into(),
        binary::LESS_OR_EQUAL => (a < b || is_equal).into(),
        binary::GREATER => (a > b && !is_equal).into(),
        binary::GREATER_OR_EQUAL => (a > b || is_equal).into(),
        binary::AND => (left.is_true() && right.is_true()).into(),
        binary::OR => (left.is_true() || right.is_true()).into(),
        _ => (left.is_true() != right.is_true()).into(),
    }
}
