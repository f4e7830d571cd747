//! How particles look and move, and the pack record for an emitter of them.

#![allow(missing_docs, reason = "the records are part of the hidden pack format")]

use super::format::{Name, flags, records};
use crate::math::{Bounds, Fx, Rgb};
use bytemuck::{Pod, Zeroable};

/// A kind of particle, for [`World::emit`](crate::World::emit). Start from one of the four
/// constants, and change what you need.
///
/// ```
/// use isolume_core::{Particles, Rgb};
/// const MAGIC: Particles = Particles::SPARKS.with_colours(&[Rgb::WHITE, Rgb::hex(0x60c0ff)]).with_gravity(-20);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Particles {
    /// For each quarter of its life.
    pub(crate) colours: [Rgb; 4],
    pub(crate) speed: i16,
    pub(crate) velocity: [i16; 3],
    pub(crate) gravity: i16,
    pub(crate) life: u8,
    /// At birth and at death.
    pub(crate) sizes: [u8; 2],
    pub(crate) flags: ParticleFlags,
}

flags! {
    ParticleFlags: u8 {
        const EMISSIVE = 1;
        /// It is a pixel wide, and its size is its height.
        const STREAK = 1 << 1;
        /// It is dithered away in the second half of its life.
        const FADES = 1 << 2;
    }
}

impl Particles {
    /// Bright specks that fly up, fall, and cool from white to red.
    pub const SPARKS: Self = Self::BLANK
        .with_colours(&[
            Rgb::hex(0xfffad0),
            Rgb::hex(0xffd040),
            Rgb::hex(0xff8820),
            Rgb::hex(0xdc3c18),
        ])
        .with_speed(36)
        .with_velocity(0, 0, 70)
        .with_gravity(240)
        .with_life(40)
        .with_size(2, 1)
        .with_emissive(true);
    /// Sooty puffs that rise slowly, swell and thin away.
    pub const SMOKE: Self = Self { flags: ParticleFlags::FADES, ..Self::BLANK }
        .with_colours(&[Rgb::hex(0x44404c), Rgb::hex(0x5c5864), Rgb::hex(0x78747c)])
        .with_speed(4)
        .with_velocity(1, 1, 16)
        .with_life(150)
        .with_size(2, 7);
    /// Streaks that fall fast, until they meet a floor or a roof.
    pub const RAIN: Self = Self { flags: ParticleFlags::STREAK, ..Self::BLANK }
        .with_colours(&[Rgb::hex(0xdcecff)])
        .with_velocity(0, 0, -220)
        .with_life(255)
        .with_size(5, 5);
    /// Motes that drift, and show where there is light.
    pub const DUST: Self = Self::BLANK
        .with_colours(&[
            Rgb::hex(0xb0a488),
            Rgb::hex(0xf0e4c8),
            Rgb::hex(0xf0e4c8),
            Rgb::hex(0xb0a488),
        ])
        .with_speed(5)
        .with_velocity(0, 0, 2)
        .with_life(180);

    /// The largest particle, in pixels.
    pub const MAX_SIZE: u8 = 8;
    /// The greatest speed, velocity along an axis and gravity.
    pub const MAX_RATE: i16 = 1000;

    const BLANK: Self = Self {
        colours: [Rgb::WHITE; 4],
        speed: 0,
        velocity: [0; 3],
        gravity: 0,
        life: 1,
        sizes: [1; 2],
        flags: ParticleFlags::empty(),
    };

    /// With up to four colours, which it goes through as it ages. Each is shown as the nearest that
    /// the scene has.
    #[must_use]
    pub const fn with_colours(mut self, colours: &[Rgb]) -> Self {
        let mut quarter = 0;
        while quarter < 4 && !colours.is_empty() {
            self.colours[quarter] = colours[(2 * quarter + 1) * colours.len() / 8];
            quarter += 1;
        }
        self
    }

    /// Scattering at up to this many units a second: any way along the ground, and half as fast up
    /// or down.
    #[must_use]
    pub const fn with_speed(self, speed: i16) -> Self {
        Self { speed: limited(speed), ..self }
    }

    /// With this velocity besides, in units a second.
    #[must_use]
    pub const fn with_velocity(self, x: i16, y: i16, z: i16) -> Self {
        Self { velocity: [limited(x), limited(y), limited(z)], ..self }
    }

    /// With this pull downward, in units a second squared.
    #[must_use]
    pub const fn with_gravity(self, gravity: i16) -> Self {
        Self { gravity: limited(gravity), ..self }
    }

    /// Lasting from half of this many ticks to all of them, or until it lands.
    #[must_use]
    pub const fn with_life(self, ticks: u8) -> Self {
        Self { life: if ticks == 0 { 1 } else { ticks }, ..self }
    }

    /// This many pixels across at its birth and at its death, from 1 to [`Particles::MAX_SIZE`].
    #[must_use]
    pub const fn with_size(self, first: u8, last: u8) -> Self {
        Self { sizes: [first, last], ..self }
    }

    /// Shown in its own colours whatever the light, or not.
    #[must_use]
    pub const fn with_emissive(self, on: bool) -> Self {
        let others = self.flags.difference(ParticleFlags::EMISSIVE);
        Self { flags: if on { others.union(ParticleFlags::EMISSIVE) } else { others }, ..self }
    }

    /// Its colour in each quarter of its life.
    pub const fn colours(&self) -> [Rgb; 4] {
        self.colours
    }

    /// Whether it ignores light.
    #[inline(always)]
    pub const fn is_emissive(&self) -> bool {
        self.flags.0 & ParticleFlags::EMISSIVE.0 != 0
    }
}

const fn limited(rate: i16) -> i16 {
    match rate {
        Particles::MAX_RATE.. => Particles::MAX_RATE,
        _ if rate < -Particles::MAX_RATE => -Particles::MAX_RATE,
        _ => rate,
    }
}

records! {
    /// A `<particles>` element.
    Emitter {
        id: Name,
        /// In `scenes`.
        scene: u32,
        /// The hash of the id of the actor that `area` is measured from, or 0.
        follow: u32,
        /// Where they are born.
        area: Bounds,
        /// How many are born each tick, in all of `area`.
        rate: Fx,
        kind: Particles,
        reserved: [u8; 2],
    }
}
