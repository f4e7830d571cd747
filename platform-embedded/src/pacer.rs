//! Turning time into ticks.

use isolume_core::TICKS_PER_SECOND;

const MICROS_PER_SECOND: u32 = 1_000_000;
/// A longer gap than this slows the game down, so that catching up cannot cause the next gap.
const LONGEST_GAP_MICROS: u32 = 100_000;

pub(crate) struct Pacer {
    last: u32,
    /// Time that no tick has been given for, in millionths of a tick.
    owed: u32,
}

impl Pacer {
    pub(crate) fn new(micros: u32) -> Self {
        Self { last: micros, owed: 0 }
    }

    /// How many ticks have come due since the last call.
    pub(crate) fn due(&mut self, micros: u32) -> u32 {
        let gap = micros.wrapping_sub(self.last).min(LONGEST_GAP_MICROS);
        let owed = self.owed + gap * TICKS_PER_SECOND;
        *self = Self { last: micros, owed: owed % MICROS_PER_SECOND };
        owed / MICROS_PER_SECOND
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
    fn does_not_try_to_make_up_a_long_stall() {
        let mut pacer = Pacer::new(0);
        assert_eq!([pacer.due(5_000_000), pacer.due(5_000_001)], [6, 0]);
    }
}
