//! Turning real time into ticks.

use crate::time::TICKS_PER_SECOND;

const MICROS_PER_SECOND: u32 = 1_000_000;
/// A longer gap than this slows the game down, so that catching up cannot cause the next gap.
const LONGEST_GAP_MICROS: u32 = 100_000;

pub(super) struct Pacer {
    last: u32,
    /// Time that no tick has been given for, in millionths of a tick.
    owed: u32,
}

impl Pacer {
    pub(super) fn new(micros: u32) -> Self {
        Self { last: micros, owed: 0 }
    }

    /// How many ticks have come due since the last call.
    pub(super) fn due(&mut self, micros: u32) -> u32 {
        let gap = micros.wrapping_sub(self.last).min(LONGEST_GAP_MICROS);
        let owed = self.owed + gap * TICKS_PER_SECOND;
        *self = Self { last: micros, owed: owed % MICROS_PER_SECOND };
        owed / MICROS_PER_SECOND
    }

    /// Microseconds from the last call of [`Self::due`] to the next tick.
    pub(super) fn until_next(&self) -> u32 {
        (MICROS_PER_SECOND - self.owed).div_ceil(TICKS_PER_SECOND)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_exact_time_across_the_clock_wrapping() {
        let start = u32::MAX - 3_000_000;
        let mut pacer = Pacer::new(start);
        let ticks: u32 = (1..=400).map(|n| pacer.due(start.wrapping_add(n * 25_000))).sum();
        assert_eq!(ticks, 10 * TICKS_PER_SECOND);
    }

    #[test]
    fn plays_sixty_ticks_a_second_at_any_frame_rate() {
        for micros in [1_000, 7_000, 16_000, 17_000, 50_000] {
            let (mut pacer, times) = (Pacer::new(0), (0..10_000_000).step_by(micros));
            assert_eq!(times.chain([10_000_000]).map(|it| pacer.due(it)).sum::<u32>(), 600);
        }
    }

    #[test]
    fn says_exactly_when_the_next_tick_is_due() {
        let mut pacer = Pacer::new(0);
        pacer.due(20_000);
        let next = 20_000 + pacer.until_next();
        assert_eq!([pacer.due(next - 1), pacer.due(next)], [0, 1]);
    }

    #[test]
    fn does_not_try_to_make_up_a_long_stall() {
        let mut pacer = Pacer::new(0);
        assert_eq!([pacer.due(5_000_000), pacer.due(5_000_001)], [6, 0]);
    }
}
