//! Random numbers that are the same on every CPU and in every release.

use super::{Angle, Fx};
use bytemuck::{Pod, Zeroable};

/// A stream of random numbers that depends only on its seed, so that a game replays.
///
/// A world has two: [`World::random`](crate::World::random) and
/// [`World::effects_random`](crate::World::effects_random). It is not for secrets.
///
/// ```
/// use isolume_core::Random;
/// let (mut dice, mut same) = (Random::seeded(7), Random::seeded(7));
/// let roll = dice.range(1..=6);
/// assert!((1..=6).contains(&roll) && roll == same.range(1..=6));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Random {
    seed: u32,
    /// Goes up by an odd number at each draw, so it repeats only after 2^32 of them.
    counter: u32,
}

impl Random {
    /// The start of a stream. Seeds that differ at all give unrelated streams.
    pub const fn seeded(seed: u32) -> Self {
        Self { seed, counter: 0 }
    }

    /// 32 random bits.
    pub fn bits(&mut self) -> u32 {
        self.counter = self.counter.wrapping_add(0x9e37_79b9);
        mix(mix(self.counter).wrapping_add(self.seed))
    }

    /// A whole number from 0 up to but not including `limit`; 0 if that is 0.
    pub fn below(&mut self, limit: u32) -> u32 {
        ((u64::from(self.bits()) * u64::from(limit)) >> 32) as u32
    }

    /// A whole number in a range, both ends included; the start if the range is empty.
    pub fn range(&mut self, range: core::ops::RangeInclusive<i32>) -> i32 {
        let (start, end) = range.into_inner();
        let count = u64::from(end.max(start).abs_diff(start)) + 1;
        start.wrapping_add(((u64::from(self.bits()) * count) >> 32) as i32)
    }

    /// A number from 0 up to but not including 1.
    pub fn fraction(&mut self) -> Fx {
        Fx::from_bits((self.bits() >> 16) as i32)
    }

    /// A number between two others, both included, which may be given in either order.
    pub fn between(&mut self, a: Fx, b: Fx) -> Fx {
        Fx::from_bits(self.range(a.min(b).to_bits()..=a.max(b).to_bits()))
    }

    /// True with a probability from 0 (never) to 1 (always).
    pub fn chance(&mut self, probability: Fx) -> bool {
        self.fraction() < probability
    }

    /// Any direction.
    pub fn angle(&mut self) -> Angle {
        Angle::from_bits((self.bits() >> 16) as u16)
    }

    /// One of some items, unless there are none.
    pub fn pick<'i, T>(&mut self, items: &'i [T]) -> Option<&'i T> {
        items.get(self.below(items.len() as u32) as usize)
    }

    /// Puts items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}

/// A hash in which each bit of the input affects every bit of the output. It needs only the 32-bit
/// multiply that a Cortex-M0 has.
fn mix(mut bits: u32) -> u32 {
    bits = (bits ^ bits >> 16).wrapping_mul(0x7feb_352d);
    bits = (bits ^ bits >> 15).wrapping_mul(0x846c_a68b);
    bits ^ bits >> 16
}
