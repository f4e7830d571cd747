//! How fast to turn and how fast to go. Errors and turns are in 65536ths of a turn.

use super::Steering;
use crate::TICKS_PER_SECOND;
use crate::math::{Angle, Fx, over_ticks};

/// The highest speed, up to `top`, that can be held for `ticks` and still stop within `distance`.
///
/// Braking by `d` a step from a speed of `s` a step covers `s²/2d + s/2`, this step included.
/// A `braking` of 0 stops at once.
fn stoppable(distance: Fx, top: Fx, braking: Fx, ticks: u32) -> Fx {
    let mut speed = top;
    if braking > Fx::ZERO {
        let wide = |it: Fx| u64::from(it.to_bits().unsigned_abs());
        let (loss, room) = (over_ticks(braking, ticks), 2 * wide(braking) * wide(distance));
        if wide(speed) * wide(speed + loss) > room {
            speed = Fx::from_wide((wide(loss.half()).pow(2) + room).isqrt() as i64) - loss.half();
        }
    }
    if over_ticks(speed, ticks) > distance {
        speed = Fx::from_wide(distance.wide() * i64::from(TICKS_PER_SECOND) / i64::from(ticks));
    }
    speed
}

fn degrees(error: i32) -> Fx {
    Fx::from_bits(error.abs() * 360)
}

/// `value`, moved toward `wanted` by at most `by`.
fn toward(value: Fx, wanted: Fx, by: Fx) -> Fx {
    wanted.clamp(value - by, value + by)
}

impl Steering {
    /// Updates `spin`, and returns how far to turn.
    pub(super) fn turn(&self, spin: &mut Fx, error: i32, ticks: u32) -> i32 {
        if error == 0 && *spin == Fx::ZERO {
            return 0;
        }
        let wanted = self.spin_for(error, ticks);
        let wanted = if error < 0 { -wanted } else { wanted };
        *spin = if self.turn_acceleration == Fx::ZERO {
            wanted
        } else {
            toward(*spin, wanted, over_ticks(self.turn_acceleration, ticks))
        };
        let angle = over_ticks(*spin, ticks).abs().min(Fx::from_int(180)).to_bits() as u32;
        // 46,603 is 2^24/360. The slowest turn is still a turn.
        let size = (((angle >> 8) * 46_603) >> 16).max(u32::from(angle != 0)) as i32;
        let turn = if *spin < Fx::ZERO { -size } else { size };
        if turn != 0 && (error - turn).abs() <= 1 { error } else { turn }
    }

    fn spin_for(&self, error: i32, ticks: u32) -> Fx {
        stoppable(degrees(error), self.turn_rate, self.turn_acceleration, ticks)
    }

    /// The speed for the next `ticks`, with the target `distance` away and `error` off the nose.
    pub(super) fn throttle(&self, speed: Fx, distance: Fx, error: i32, ticks: u32) -> Fx {
        let gain = over_ticks(self.acceleration, ticks);
        if self.is_near(distance) {
            return toward(speed, Fx::ZERO, gain);
        }
        let mut top = self.max_speed;
        // Whole numbers are enough to show that a cruising vehicle need not brake yet.
        if speed == top && error == 0 {
            let (whole, room) =
                (speed.ceil() as u32, distance.floor() - over_ticks(top, ticks).ceil());
            if whole * whole / 2 < room.max(0) as u32 * self.acceleration.floor() as u32 {
                return top;
            }
        }
        if error.abs() > 64 {
            let off = Angle::from_bits(error.abs().min(0x8000) as u16);
            // Full speed dead ahead, half abeam, and a quarter astern.
            top = top * (Fx::ONE + off.cos()).half().max(Fx::ONE.half().half());
            // The way to the target swings by speed * sine / distance radians a second. Keep that
            // to a third of the turn; three radians are 172 degrees.
            let sine = if error.abs() < 0x4000 { off.sin() } else { Fx::ONE };
            let (turning, swing) =
                (self.spin_for(error, ticks).wide() * distance.wide(), sine.wide() * 172);
            if top.wide() * swing > turning {
                top = Fx::from_wide(turning / swing);
            }
        }
        toward(speed, stoppable(distance, top.min(speed + gain), self.acceleration, ticks), gain)
    }
}
