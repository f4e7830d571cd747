//! The rules that a body moves by, and the velocity that a game keeps for one.

use crate::math::{Fx, Vec3};
use crate::save::{Fields, Saved};
use crate::sim::collision::{Collider, ContactCache};
use crate::time::over_ticks;
use bytemuck::{Pod, Zeroable};

/// The rules that a kind of body moves by. Many bodies can share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Physics {
    pub(super) gravity: Fx,
    pub(super) friction: Fx,
    /// Negative for a third of the body's height.
    step: Fx,
}

impl Physics {
    /// Falls at 600 units a second squared, climbs steps a third of its own height, and has no
    /// friction.
    pub const WALKER: Self =
        Self { gravity: Fx::from_int(600), friction: Fx::ZERO, step: Fx::from_int(-1) };
    /// Neither falls nor climbs: a bird, a lift or a moving platform.
    pub const FLYER: Self = Self { gravity: Fx::ZERO, friction: Fx::ZERO, step: Fx::ZERO };

    /// With this pull downward, in units a second squared.
    #[must_use]
    pub const fn with_gravity(self, gravity: Fx) -> Self {
        Self { gravity: gravity.not_negative(), ..self }
    }

    /// With this braking while on the ground, in units a second squared.
    #[must_use]
    pub const fn with_friction(self, friction: Fx) -> Self {
        Self { friction: friction.not_negative(), ..self }
    }

    /// With this as the tallest step that it walks up, or down without falling, in units.
    #[must_use]
    pub const fn with_step(self, height: Fx) -> Self {
        Self { step: height.not_negative(), ..self }
    }

    pub(crate) fn step_for(&self, body: &Collider) -> Fx {
        // 86/256 errs upward, so that a body 24 high climbs 8.
        if self.step < Fx::ZERO {
            Fx::from_bits((body.height.to_bits() >> 8) * 86)
        } else {
            self.step
        }
    }
}

impl Default for Physics {
    fn default() -> Self {
        Self::WALKER
    }
}

/// The velocity that [`World::simulate`](crate::World::simulate) gives a body, and a cache of the
/// planes round it, in 32 bytes.
///
/// The cache checks itself, so the actor can be teleported, scaled or sent to another scene
/// freely. Use a `Motion` with one pack only.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Motion {
    pub(crate) velocity: Vec3,
    pub(super) contacts: ContactCache,
}

const _: () = assert!(size_of::<Motion>() == 32);

impl Motion {
    /// Its velocity, in units a second.
    pub fn velocity(&self) -> Vec3 {
        self.velocity
    }

    /// Sets its velocity, in units a second. An upward part makes it jump.
    pub fn set_velocity(&mut self, velocity: Vec3) {
        self.velocity = velocity;
    }

    /// Sets the horizontal part of its velocity, leaving it to rise or fall as it was.
    pub fn set_level_velocity(&mut self, velocity: Vec3) {
        self.velocity = Vec3 { z: self.velocity.z, ..velocity };
    }

    /// Applies `acceleration`, in units a second squared, for `ticks`.
    pub fn accelerate(&mut self, acceleration: Vec3, ticks: u32) {
        self.velocity += acceleration.map(|part| over_ticks(part, ticks));
    }
}

impl Saved for Physics {
    fn fields(&mut self, fields: &mut Fields<'_>) {
        let Self { gravity, friction, step } = self;
        fields.tagged(1, gravity);
        fields.tagged(2, friction);
        fields.tagged(3, step);
    }
}

impl Saved for Motion {
    fn fields(&mut self, fields: &mut Fields<'_>) {
        fields.tagged(1, &mut self.velocity);
        if let Some(saved) = fields.trimmed(2, bytemuck::bytes_of(&self.contacts)) {
            self.contacts =
                if fields.keeps_caches { saved.to_pod() } else { ContactCache::default() };
        }
    }
}
