//! The model's numbers as the engine holds them.

use isolume_core::format::Projection;
use isolume_core::{Angle, Fx, Vec3};

use crate::model::View;

/// Rounds to the nearest, and saturates.
pub(crate) fn fx(value: f64) -> Fx {
    Fx::from_bits((value * 65_536.0).round() as i32)
}

pub(crate) fn vec3([x, y, z]: [f64; 3]) -> Vec3 {
    Vec3::new(fx(x), fx(y), fx(z))
}

pub(crate) fn angle(degrees: f64) -> Angle {
    Angle::from_bits((degrees / 360.0 * 65_536.0).round() as u32 as u16)
}

/// The nearest whole number of ticks.
pub(crate) fn ticks(millis: u32) -> u32 {
    (millis * 60 + 500) / 1000
}

pub(crate) fn projection(view: View) -> Projection {
    Projection { horizontal: fx(view.ground_scale()), vertical: fx(view.height_scale()) }
}
