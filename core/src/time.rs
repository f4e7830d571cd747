//! Ticks, the clock that pauses and scales them, and rates a second.

use crate::math::Fx;
use crate::save::{Fields, Saved};

/// How often [`Game::tick`](crate::Game::tick) is called, on every platform.
pub const TICKS_PER_SECOND: u32 = 60;

/// How fast the world's time runs against the platform's 60 ticks a second.
///
/// A tick is always the same length: slow motion leaves some out, and fast motion runs several.
/// [`Game::tick`](crate::Game::tick) is called regardless, so a pause menu still gets its input.
///
#[doc = example_world!()]
/// world.clock_mut().set_scale(Fx::lit("0.25"));
/// (0..60).for_each(|_| world.advance());
/// assert_eq!(world.ticks(), 15);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    scale: Fx,
    /// The 65536ths of a tick that are owed.
    owed: u16,
    paused: bool,
}

impl Clock {
    /// The fastest that time can run.
    pub const MAX_SCALE: Fx = Fx::from_int(16);

    pub(crate) const REAL_TIME: Self = Self { scale: Fx::ONE, owed: 0, paused: false };

    /// Whether time stands still.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Stops or restarts time.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// The world's ticks for each of the platform's.
    pub fn scale(&self) -> Fx {
        self.scale
    }

    /// Sets how fast time runs, from 0 to [`Clock::MAX_SCALE`].
    pub fn set_scale(&mut self, scale: Fx) {
        self.scale = scale.clamp(Fx::ZERO, Self::MAX_SCALE);
    }

    /// How many of the world's ticks pass in this one of the platform's.
    pub fn due(&self) -> u32 {
        self.total() >> 16
    }

    /// Its whole state, for hashing.
    pub(crate) fn to_bytes(self) -> [u8; 8] {
        bytemuck::cast([
            self.scale.to_bits() as u32,
            u32::from(self.owed) << 1 | u32::from(self.paused),
        ])
    }

    fn total(&self) -> u32 {
        u32::from(self.owed) + if self.paused { 0 } else { self.scale.to_bits() as u32 }
    }

    /// Uses up the ticks that are [due](Self::due), and returns their number.
    pub(crate) fn take(&mut self) -> u32 {
        let total = self.total();
        self.owed = total as u16;
        total >> 16
    }
}

impl Saved for Clock {
    fn fields(&mut self, fields: &mut Fields<'_>) {
        fields.tagged(1, &mut self.scale);
        fields.tagged(2, &mut self.owed);
        fields.tagged(3, &mut self.paused);
        self.set_scale(self.scale);
    }
}

/// What `rate` a second comes to in `ticks`. Each tick's share rounds toward zero.
#[inline(always)]
pub(crate) fn over_ticks(rate: Fx, ticks: u32) -> Fx {
    const { assert!(TICKS_PER_SECOND == 60) };
    let share = if cfg!(target_has_atomic = "32") {
        Fx::from_bits(rate.to_bits() / 60)
    } else {
        sixtieth(rate)
    };
    if ticks == 1 { share } else { repeated(share, ticks) }
}

/// For a Cortex-M0, which has no divide and no long multiply to replace one.
#[inline(always)]
fn sixtieth(rate: Fx) -> Fx {
    // 1/60 is (1/64)(1 + 2^-4)(1 + 2^-8)(1 + 2^-16)..., and the remainder corrects the rounding.
    let size = rate.to_bits().unsigned_abs();
    let mut share = (size >> 1) + (size >> 5);
    share += share >> 8;
    share = (share + (share >> 16)) >> 5;
    share += (size - share * 60 + 4) >> 6;
    Fx::from_bits(if rate < Fx::ZERO { -(share as i32) } else { share as i32 })
}

/// This is not inlined, or the compiler does this long multiply whether it is needed or not.
#[inline(never)]
fn repeated(share: Fx, ticks: u32) -> Fx {
    match (share.to_bits().unsigned_abs() >> 23, ticks >> 8) {
        (0, 0) => Fx::from_bits(share.to_bits() * ticks as i32),
        _ => share * ticks.min(i32::MAX as u32) as i32,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 20_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
        })]

        #[test]
        fn a_tick_is_exactly_a_sixtieth(bits in any::<i32>(), shift in 0..32_u32) {
            let rate = Fx::from_bits(bits >> shift);
            prop_assert_eq!([over_ticks(rate, 1), sixtieth(rate)], [rate / 60; 2]);
        }
    }
}
