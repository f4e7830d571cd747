//! Playing a track's [`event`]s.

use crate::pack::format::event::{self, MAX_OPERAND, MAX_VOLUME, VOLUME_BITS};

/// No tick of a compiled track has more, so a damaged one cannot hold the mixer up.
const MOST_EVENTS_IN_A_TICK: usize = 16;

/// A place in a track, and the pitch and volume that its events have set.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor {
    pub(super) pitch: u16,
    pub(super) volume: u16,
    at: u16,
    /// How many events of a repeat are left, and where the track then goes on.
    repeat_left: u16,
    resume_at: u16,
    ticks_to_wait: u16,
}

/// Counts out the ticks of a tune.
#[derive(Clone, Copy, Debug)]
pub(super) struct Metronome {
    tick_length: u16,
    /// Samples until the next tick.
    pub(super) left: u16,
}

impl Metronome {
    pub(super) const START: Self = Self { tick_length: MAX_OPERAND, left: 0 };

    /// Call it once every track has played its tick.
    pub(super) fn begin_tick(&mut self) {
        self.left = self.tick_length;
    }
}

impl Cursor {
    pub(super) const START: Self =
        Self { pitch: 0, volume: 0, at: 0, repeat_left: 0, resume_at: 0, ticks_to_wait: 0 };
    /// No track is long enough to have an event here.
    const END: u16 = u16::MAX;

    pub(super) fn has_ended(&self) -> bool {
        self.at == Self::END
    }

    /// Plays one tick, and gives the sample that it starts, if any. `events` is called only if
    /// they are needed, as most ticks have none and flash is slow.
    #[inline]
    pub(super) fn tick<'a>(
        &mut self,
        events: impl FnOnce() -> &'a [u16],
        metronome: &mut Metronome,
    ) -> Option<u16> {
        self.ticks_to_wait = self.ticks_to_wait.saturating_sub(1);
        if self.ticks_to_wait > 0 { None } else { self.play(events(), metronome) }
    }

    fn play(&mut self, events: &[u16], metronome: &mut Metronome) -> Option<u16> {
        let mut started = None;
        for _ in 0..MOST_EVENTS_IN_A_TICK {
            let Some(word) = self.read(events) else {
                *self = Self { at: Self::END, ticks_to_wait: u16::MAX, ..Self::START };
                return None;
            };
            let operand = word & MAX_OPERAND;
            match word {
                event::PITCH..event::VOLUME => self.pitch = word,
                event::VOLUME..event::WAIT => {
                    self.volume = word & MAX_VOLUME;
                    self.ticks_to_wait = (word - event::VOLUME) >> VOLUME_BITS;
                }
                event::WAIT..event::START => self.ticks_to_wait = operand,
                event::START..event::REPEAT => started = Some(operand),
                event::REPEAT..=event::JUMP => {
                    let target = self.read(events).unwrap_or(Self::END);
                    (self.resume_at, self.repeat_left, self.at) = (self.at, operand, target);
                }
                _ => metronome.tick_length = operand,
            }
            if self.ticks_to_wait > 0 {
                break;
            }
        }
        started
    }

    fn read(&mut self, events: &[u16]) -> Option<u16> {
        let word = *events.get(usize::from(self.at))?;
        self.at = if self.repeat_left == 1 { self.resume_at } else { self.at.saturating_add(1) };
        self.repeat_left = self.repeat_left.saturating_sub(1);
        Some(word)
    }
}
