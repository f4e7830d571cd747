//! Aiming at where a moving target will be.

use crate::math::{Fx, Vec3, polar, product, wide_root};

/// Where something leaving `from` at `speed` meets a target that keeps its velocity. Speeds are in
/// units a second. For a target that cannot be caught, it is where the target is now.
///
/// ```
/// use isolume_core::{Fx, Vec3, aim_ahead};
/// let (target, velocity) = (Vec3::from_ints(400, 0, 0), Vec3::from_ints(0, 30, 0));
/// assert_eq!(aim_ahead(Vec3::ZERO, Fx::from_int(50), target, velocity), Vec3::from_ints(400, 300, 0));
/// ```
pub fn aim_ahead(from: Vec3, speed: Fx, target: Vec3, target_velocity: Vec3) -> Vec3 {
    if target_velocity == Vec3::ZERO {
        return target;
    }
    // Match the target's speed across the line between them, and close in with what is left.
    let line = (target - from).with_length(Fx::ONE);
    let across = line.cross(target_velocity).length();
    let Some(along) = (speed.not_negative().wide().pow(2) - across.wide().pow(2)).checked_isqrt()
    else {
        return target;
    };
    let (closing, distance) = (along - line.dot(target_velocity).wide(), from.distance(target));
    if closing <= 0 {
        return target;
    }
    target + target_velocity.map(|part| Fx::from_wide(part.wide() * distance.wide() / closing))
}

/// A rough, horizontal [`aim_ahead`], cheap enough for every tick of a chase. It looks no more
/// than a minute ahead.
pub(crate) fn intercept_point(from: Vec3, speed: Fx, target: Vec3, velocity: Vec3) -> Vec3 {
    if velocity.level() == Vec3::ZERO {
        return target;
    }
    let (distance, line) = polar(target.x - from.x, target.y - from.y);
    let (away, across) = (line.dot(velocity), line.across().dot(velocity).abs());
    if across >= speed {
        return target;
    }
    let closing = wide_root(((speed - across).wide() * (speed + across).wide()) as u64) - away;
    if closing <= Fx::from_bits(distance.to_bits() >> 6).max(Fx::from_bits(256)) {
        return target;
    }
    let seconds = (distance.to_bits() as u32 / (closing.to_bits() as u32 >> 8)) << 8;
    let ahead = |part: Fx| {
        let size = product(part.abs(), Fx::from_bits(seconds as i32));
        if part < Fx::ZERO { -size } else { size }
    };
    Vec3::new(target.x + ahead(velocity.x), target.y + ahead(velocity.y), target.z)
}
