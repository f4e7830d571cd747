//! How fast to turn and how fast to go. Errors and turns are in 65536ths of a turn.

use super::Steering;
use crate::math::{Fx, Unit, product, wide_root};
use crate::time::{TICKS_PER_SECOND, over_ticks};

/// The highest speed, up to `top`, that can be held for `ticks` and still stop within `distance`.
/// A `braking` of 0 stops at once; otherwise `loss` is what it takes off in those ticks.
#[inline(always)]
fn stoppable(distance: Fx, top: Fx, braking: Fx, loss: Fx, ticks: u32) -> Fx {
    let mut speed = top;
    // Whole numbers are mostly enough to show that it need not brake yet.
    let whole = |it: Fx| it.floor() as u32;
    if braking > Fx::ZERO
        && (whole(top) + 1) * (whole(top) + whole(loss) + 2) > 2 * whole(braking) * whole(distance)
    {
        speed = speed.min(braked(distance, braking, loss));
    }
    if ticks != 1 {
        speed.min(covering(distance, ticks))
    } else if distance.to_bits() <= i32::MAX / TICKS_PER_SECOND as i32 {
        speed.min(Fx::from_bits(distance.to_bits() * TICKS_PER_SECOND as i32))
    } else {
        speed
    }
}

/// Braking by `d` a step from a speed of `s` a step covers `s²/2d + s/2`, this step included.
/// This solves that for the speed.
#[inline(never)]
fn braked(distance: Fx, braking: Fx, loss: Fx) -> Fx {
    let wide = |it: Fx| u64::from(it.to_bits() as u32);
    let root = wide_root(wide(loss.half()).pow(2) + 2 * wide(braking) * wide(distance));
    (root - loss.half()).not_negative()
}

/// The speed that covers `distance` in `ticks`.
#[inline(never)]
fn covering(distance: Fx, ticks: u32) -> Fx {
    let (bits, ticks) = (distance.to_bits() as u32, ticks.max(1));
    match bits >> 25 {
        0 => Fx::from_bits((bits * TICKS_PER_SECOND / ticks) as i32),
        _ => Fx::from_bits((bits / ticks) as i32) * TICKS_PER_SECOND as i32,
    }
}

/// `value`, moved toward `wanted` by at most `by`.
#[inline(always)]
fn toward(value: Fx, wanted: Fx, by: Fx) -> Fx {
    if wanted > value { wanted.min(value + by) } else { wanted.max(value - by) }
}

/// The bearing of a target swings by `speed * sine / distance` radians a second. To keep that to a
/// third of a turn, the speed may be the turn in degrees, times the distance, times this entry for
/// the sine in 128ths. Three radians are 172 degrees.
static SWINGS: [u16; 129] = {
    let (mut table, mut sine) = ([0; 129], 0);
    while sine < table.len() {
        table[sine] = ((128 << 16) / (172 * (sine + 1))) as u16;
        sine += 1;
    }
    table
};

impl Steering {
    /// Updates `spin`, and returns how far to turn.
    #[inline(always)]
    pub(super) fn turn(&self, spin: &mut Fx, error: i32, ticks: u32) -> i32 {
        if error == 0 && *spin == Fx::ZERO {
            return 0;
        }
        let wanted = self.spin_for(error, ticks);
        let wanted = Fx::from_bits(if error < 0 { -wanted.to_bits() } else { wanted.to_bits() });
        *spin = if self.turn_acceleration == Fx::ZERO {
            wanted
        } else {
            toward(*spin, wanted, over_ticks(self.turn_acceleration, ticks))
        };
        let angle = over_ticks(*spin, ticks).to_bits().unsigned_abs().min(180 << 16);
        // 46,603 is 2^24/360. The slowest turn is still a turn.
        let size = (((angle >> 8) * 46_603) >> 16).max(u32::from(angle != 0)) as i32;
        let turn = if *spin < Fx::ZERO { -size } else { size };
        if turn != 0 && (error - turn).abs() <= 1 { error } else { turn }
    }

    #[inline(always)]
    fn spin_for(&self, error: i32, ticks: u32) -> Fx {
        let (degrees, braking) = (Fx::from_bits(error.abs() * 360), self.turn_acceleration);
        let loss = if braking == Fx::ZERO { braking } else { over_ticks(braking, ticks) };
        stoppable(degrees, self.turn_rate, braking, loss, ticks)
    }

    /// The speed for the next `ticks`, with the target `distance` away and `error` off the nose.
    #[inline(always)]
    pub(super) fn throttle(&self, speed: Fx, distance: Fx, error: i32, ticks: u32) -> Fx {
        let gain = over_ticks(self.acceleration, ticks);
        let mut wanted = Fx::ZERO;
        if !self.is_near(distance) {
            wanted = self.max_speed.min(speed + gain);
            if error.abs() > 64 {
                wanted = wanted.min(self.cornering(distance, error.abs(), ticks));
            }
            wanted = stoppable(distance, wanted, self.acceleration, gain, ticks);
        }
        toward(speed, wanted, gain)
    }

    /// The top speed with the target off the nose.
    #[inline(never)]
    fn cornering(&self, distance: Fx, error: i32, ticks: u32) -> Fx {
        let off = Unit::roughly_at(error as u32);
        // Full speed dead ahead, half to the side, and a quarter behind.
        let share = Fx::from_bits((0x8000 + 2 * off.x).max(0x4000));
        let sine = if error < 0x4000 { off.y as usize >> 7 } else { 128 };
        let swing = Fx::from_bits(SWINGS[sine.min(128)].into());
        let turning = product(product(self.spin_for(error, ticks), swing), distance);
        product(self.max_speed, share).min(turning)
    }
}
