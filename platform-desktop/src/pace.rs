//! Keeping ticks in step with the clock.

use std::time::{Duration, Instant};

use isolume_core::TICKS_PER_SECOND;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// The most ticks between two frames. Past that, the game slows down rather than leaps ahead.
const MAX_CATCH_UP: u32 = 5;

pub(crate) struct Pace {
    next_tick: Instant,
}

impl Pace {
    pub(crate) fn new(now: Instant) -> Self {
        Self { next_tick: now }
    }

    /// How many ticks to play now.
    pub(crate) fn take(&mut self, now: Instant) -> u32 {
        let mut ticks = 0;
        while self.next_tick <= now && ticks < MAX_CATCH_UP {
            (self.next_tick, ticks) = (self.next_tick + TICK, ticks + 1);
        }
        if self.next_tick <= now {
            self.next_tick = now + TICK;
        }
        ticks
    }

    pub(crate) fn until_next(&self, now: Instant) -> Duration {
        self.next_tick.saturating_duration_since(now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plays_sixty_ticks_a_second_at_any_frame_rate() {
        for millis in [1, 7, 16, 17, 50] {
            let start = Instant::now();
            let mut pace = Pace::new(start);
            let frames = (0..9_990).step_by(millis).chain([9_990]).map(Duration::from_millis);
            assert_eq!(frames.map(|time| pace.take(start + time)).sum::<u32>(), 600);
        }
    }

    #[test]
    fn forgets_the_time_lost_in_a_stall() {
        let start = Instant::now();
        let (mut pace, later) = (Pace::new(start), start + Duration::from_secs(60));
        assert_eq!([pace.take(later), pace.take(later), pace.take(later + TICK)], [5, 0, 1]);
    }
}
