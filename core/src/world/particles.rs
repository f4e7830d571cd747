//! The shown scene's particles. They are only seen, so they are not state: no hash or save has them.

use super::WorldState;
use crate::error::Error;
use crate::math::{Fx, Vec3};
use crate::memory::{Arena, Capacities, Pool, words_for};
use crate::pack::Particles;
use crate::pack::format::HAS_EMITTERS;
use bytemuck::{Pod, Zeroable};

/// How many kinds of particle can be alive at once.
const KINDS: usize = 16;

/// It has no velocity or position of its own: both follow from its kind, its seed and its age.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(4))]
pub(crate) struct Particle {
    /// Where it was born, in half units.
    pub(crate) origin: [i16; 3],
    /// Its shares of its kind's speed along `x` and `y`, in 128ths.
    pub(crate) scatter: [i8; 2],
    /// These two are in ticks.
    pub(crate) age: u8,
    pub(crate) life: u8,
    /// Among the pool's kinds.
    pub(crate) kind: u8,
    /// Bit `n % 8` is set if a plane shades it from the light in slot `n`.
    pub(crate) shaded: u8,
}

// The renderer keeps 4 bytes more for each.
const _: () = assert!(size_of::<Particle>() == 12);

impl Particle {
    /// Where it is, or would be, at an age in ticks.
    #[inline(always)]
    pub(crate) fn position_at(&self, kind: &Particles, age: u8) -> Vec3 {
        Vec3 {
            x: self.along(0, kind, i32::from(kind.speed) * i32::from(self.scatter[0]), age),
            y: self.along(1, kind, i32::from(kind.speed) * i32::from(self.scatter[1]), age),
            z: self.height_at(kind, age),
        }
    }

    #[inline(always)]
    pub(crate) fn height_at(&self, kind: &Particles, age: u8) -> Fx {
        let mixed = i32::from(self.scatter[0]) * 73 + i32::from(self.scatter[1]) * 151;
        // Its mean speed so far has lost half of what gravity has taken by now.
        let fall = (i32::from(kind.gravity) * i32::from(age)).wrapping_mul(128 * 128 / 120) >> 7;
        self.along(2, kind, i32::from(kind.speed) * (i32::from(mixed as i8) >> 1) - fall, age)
    }

    /// `own` is what it adds to its kind's velocity, in 128ths of a unit a second.
    #[inline(always)]
    fn along(&self, axis: usize, kind: &Particles, own: i32, age: u8) -> Fx {
        /// A unit a second, as the bits of an `Fx` a tick.
        const PER_TICK: i32 = 65_536 / 60;
        let speed = (i32::from(kind.velocity[axis]) << 7) + own;
        let moved = (speed.wrapping_mul(PER_TICK) >> 7).wrapping_mul(age.into());
        Fx::from_bits((i32::from(self.origin[axis]) << 15).wrapping_add(moved))
    }
}

/// A kind that is in use in the shown scene.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct KindSlot {
    pub(crate) kind: Particles,
    /// For each of its colours: a palette index if it is emissive, and otherwise a texel.
    pub(crate) indices: [u8; 4],
}

pub(crate) struct ParticlePool<'a> {
    /// The first `len` are alive.
    pub(crate) slots: &'a mut [Particle],
    pub(crate) len: usize,
    pub(crate) peak: usize,
    pub(crate) kinds: &'a mut [KindSlot],
    /// Goes up whenever any particle changes.
    pub(crate) version: u32,
    /// Counts ticks, to say which particles look for shade.
    pub(crate) turn: u8,
}

impl<'a> ParticlePool<'a> {
    const fn kinds(capacities: &Capacities) -> usize {
        if capacities.of(Pool::Particles) == 0 { 0 } else { KINDS }
    }

    pub(super) const fn words(capacities: &Capacities) -> usize {
        words_for::<Particle>(capacities.of(Pool::Particles))
            + words_for::<KindSlot>(Self::kinds(capacities))
    }

    pub(super) fn new(capacities: &Capacities, arena: &mut Arena<'a>) -> Result<Self, Error> {
        let slots = arena.take(capacities.of(Pool::Particles))?;
        Ok(Self {
            slots,
            len: 0,
            peak: 0,
            kinds: arena.take(Self::kinds(capacities))?,
            version: 0,
            turn: 0,
        })
    }

    pub(crate) fn alive(&self) -> &[Particle] {
        self.slots.get(..self.len).unwrap_or_default()
    }

    /// Fails if the pool can hold none at all.
    pub(crate) fn ensure_exists(&self) -> Result<(), Error> {
        if self.slots.is_empty() {
            Err(Error::Full { pool: Pool::Particles, capacity: 0 })
        } else {
            Ok(())
        }
    }
}

impl WorldState<'_> {
    pub(crate) fn ensure_space_for_emitters(&self, scene: u8) -> Result<(), Error> {
        if HAS_EMITTERS && self.pack.tables.emitters.iter().any(|it| it.scene == u32::from(scene)) {
            self.particles.ensure_exists()?;
        }
        Ok(())
    }
}
