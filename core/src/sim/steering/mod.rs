//! Turning and accelerating toward a point, as a vehicle does.
//!
//! Steering only sets a heading and a velocity; integration then moves the body.
//! It always arrives because it never goes so fast that the bearing of the target swings round more
//! quickly than it can turn. So the error in its heading shrinks, and it cannot orbit.

mod lead;
mod throttle;

pub use lead::aim_ahead;

pub(crate) use lead::intercept_point;

use crate::math::{Angle, Fx, Unit, Vec3, polar};
use crate::save::{Fields, Saved};
use crate::world::Actor;
use bytemuck::{Pod, Zeroable};

/// Within this many 65536ths of a turn of its target, a vehicle is heading straight there.
const STRAIGHT: i32 = 512;

/// What a kind of vehicle can do. Many can share one.
///
/// Negative values count as 0. One that cannot accelerate or turn may never arrive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Steering {
    max_speed: Fx,
    acceleration: Fx,
    turn_rate: Fx,
    turn_acceleration: Fx,
    arrival_range: Fx,
}

impl Steering {
    /// A top speed in units a second, an acceleration (which is also its braking) in units a
    /// second squared, and a turn rate in degrees a second. It arrives within 2 units.
    pub const fn new(max_speed: Fx, acceleration: Fx, turn_rate: Fx) -> Self {
        Self {
            max_speed: max_speed.not_negative(),
            acceleration: acceleration.not_negative(),
            turn_rate: turn_rate.not_negative(),
            turn_acceleration: Fx::ZERO,
            arrival_range: Fx::from_int(2),
        }
    }

    /// Gaining and losing its turn rate at this many degrees a second squared; 0 is at once.
    #[must_use]
    pub const fn with_turn_acceleration(self, degrees: Fx) -> Self {
        Self { turn_acceleration: degrees.not_negative(), ..self }
    }

    /// Stopping within this many units of the target. Less than 1/16 counts as 1/16.
    #[must_use]
    pub const fn with_arrival_range(self, range: Fx) -> Self {
        Self { arrival_range: range, ..self }
    }

    fn is_near(&self, distance: Fx) -> bool {
        distance <= self.arrival_range || distance <= Fx::from_bits(1 << 12)
    }

    /// Steers an actor on the ground. One that `keeps_line` stops to turn, and so goes nowhere but straight.
    pub(crate) fn drive(
        &self,
        actor: &mut Actor,
        spin: &mut Fx,
        target: &Vec3,
        keeps_line: bool,
        ticks: u32,
    ) -> bool {
        let (distance, direction) = polar(target.x - actor.position.x, target.y - actor.position.y);
        // The length runs a little short, which must not count as arriving.
        let distance = distance + Fx::from_bits((distance.to_bits() >> 11) + 4);
        let (is_near, mut forward) = (self.is_near(distance), Unit::at(actor.body.heading));
        let (direction, speed) =
            (direction.seen_from(forward), forward.length_of(&actor.body.velocity));
        let error = if is_near || direction.x > 0 && direction.y.abs() <= 8 {
            0
        } else {
            direction.bearing()
        };
        let turn = self.turn(spin, error, ticks);
        if turn != 0 {
            actor.body.heading = actor.body.heading + Angle::from_bits(turn as u16);
            forward = Unit::at(actor.body.heading);
        }
        // The speed is measured a little low too, which must not keep it from cruising.
        let top = self.max_speed.to_bits();
        let is_top = top.wrapping_sub(speed.to_bits()) as u32 <= top as u32 >> 11;
        let speed = if is_top { self.max_speed } else { speed };
        let waits = keeps_line && (error - turn).abs() > STRAIGHT;
        let ahead = if waits { Fx::ZERO } else { distance };
        let speed = self.throttle(speed, ahead, error - turn, ticks);
        [actor.body.velocity.x, actor.body.velocity.y] = forward.scaled(speed);
        is_near && speed == Fx::ZERO && *spin == Fx::ZERO
    }
}

/// One vehicle's turn and pitch, in 8 bytes. Its heading is its actor's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Helm {
    spin: Fx,
    pitch: Angle,
    reserved: u16,
}

impl Saved for Helm {
    fn fields(&mut self, fields: &mut Fields<'_>) {
        fields.tagged(1, &mut self.spin);
        fields.tagged(2, &mut self.pitch);
    }
}

impl Helm {
    /// How fast it is turning, in degrees a second. On the ground, positive raises the heading.
    pub fn spin(&self) -> Fx {
        self.spin
    }

    /// Sets how fast it is turning, in degrees a second.
    pub fn set_spin(&mut self, degrees: Fx) {
        self.spin = degrees;
    }

    /// How far a flyer's nose is raised.
    pub fn pitch(&self) -> Angle {
        self.pitch
    }

    /// Raises a flyer's nose.
    pub fn set_pitch(&mut self, pitch: Angle) {
        self.pitch = pitch;
    }

    /// Steers on the ground, and says whether it is at rest within the arrival range.
    pub(crate) fn steer_body(
        &mut self,
        actor: &mut Actor,
        steering: &Steering,
        target: Vec3,
        ticks: u32,
    ) -> bool {
        steering.drive(actor, &mut self.spin, &target, false, ticks)
    }

    /// Steers in the air, turning about the cross product of its nose and the direction of `target`.
    pub(crate) fn fly_body(
        &mut self,
        actor: &mut Actor,
        steering: &Steering,
        target: Vec3,
        ticks: u32,
    ) -> bool {
        let offset = target - actor.position;
        let (distance, forward) = (offset.length(), self.nose(actor.body.heading));
        // Long vectors keep the precision that a cross product of nearly equal ones would lose.
        let wanted = offset.with_length(Fx::from_int(1024));
        let axis = forward.cross(wanted);
        let error = i32::from(Angle::atan2(axis.length(), forward.dot(wanted)).to_bits());
        let is_near = steering.is_near(distance);
        let turn = steering.turn(&mut self.spin, if is_near { 0 } else { error }, ticks);
        if turn != 0 {
            // With the target dead ahead or behind any axis would do, so it turns horizontally.
            let toward =
                match axis.length() < Fx::ONE.half() && error > 0x4000 || axis == Vec3::ZERO {
                    true => (actor.body.heading + Angle::from_degrees(90)).direction(),
                    false => axis.cross(forward).with_length(Fx::ONE),
                };
            let angle = Angle::from_bits(turn as u16);
            let nose = forward * angle.cos() + toward * angle.sin();
            actor.body.heading = nose.heading();
            self.pitch = Angle::atan2(nose.z, nose.level().length());
        }
        let speed = steering.throttle(actor.body.velocity.length(), distance, error - turn, ticks);
        actor.body.velocity = self.nose(actor.body.heading) * speed;
        is_near && speed == Fx::ZERO && self.spin == Fx::ZERO
    }

    fn nose(&self, heading: Angle) -> Vec3 {
        Vec3 { z: self.pitch.sin(), ..heading.direction() * self.pitch.cos() }
    }
}
