//! A track's ticks as the [`event`]s that the engine's sequencer plays.

use std::collections::HashMap;

use isolume_core::format::event::{self, MAX_OPERAND, VOLUME_BITS};

/// The longest wait that fits in a volume's event.
const SHORT_WAIT: usize = 15;
/// A short repeat splits up events that a longer one could have used, so several least lengths are tried.
const LEAST_REPEATS: [usize; 3] = [4, 10, 24];
/// The earlier places that are tried for each repeat.
const CANDIDATES: usize = 24;

/// One tick of a track, in the events' units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct State {
    /// Only a tune's first track has this; it is 0 in the others.
    pub tick_length: u16,
    pub start: Option<u16>,
    /// `None` while it is silent and any pitch will do.
    pub pitch: Option<u16>,
    pub volume: u16,
}

/// The pitch that is nearest to a value of [`event::step`].
pub(super) fn pitch(step: f64) -> u16 {
    let scaled = (step * 16.0).clamp(2048.0, f64::from(4095 << 15));
    let exponent = (scaled as u32).ilog2() - 11;
    // A mantissa that rounds up to the next power of two carries into the exponent.
    (exponent << 11) as u16 + (scaled / f64::from(1 << exponent)).round() as u16 - 2048
}

/// `None` if the events are too many for a track.
pub(super) fn encode(mut states: &[State], loop_start: Option<usize>) -> Option<Vec<u16>> {
    let mut start = loop_start.unwrap_or(states.len());
    // A loop can start earlier for as long as what leads into it is the same as its end.
    while loop_start.is_some() && start > 0 && states[start - 1] == states[states.len() - 1] {
        (start, states) = (start - 1, &states[..states.len() - 1]);
    }
    let (intro, body) = (events(&states[..start]), events(&states[start..]));
    let compressed = LEAST_REPEATS.map(|least| {
        let mut writer = Compressor { least, ..Compressor::default() };
        writer.add(&intro);
        let target = writer.words.len() as u16;
        writer.add(&body);
        if loop_start.is_some() {
            writer.words.extend([event::JUMP, target]);
        }
        writer.words
    });
    compressed.into_iter().min_by_key(Vec::len).filter(|it| it.len() < usize::from(u16::MAX))
}

/// The events of some ticks, which assume nothing of what came before.
fn events(states: &[State]) -> Vec<u16> {
    let (mut words, mut tick_length, mut pitch, mut volume) = (Vec::new(), 0, None, None);
    let is_held = |before: &State, it: &State| *it == State { start: None, ..*before };
    for run in states.chunk_by(is_held) {
        let (state, mut wait) = (run[0], run.len());
        if std::mem::replace(&mut tick_length, state.tick_length) != state.tick_length {
            words.push(event::TICK_LENGTH | tick_length);
        }
        if let Some(sample) = state.start {
            words.push(event::START | sample);
        }
        if let Some(new) = state.pitch.filter(|&it| pitch.replace(it) != Some(it)) {
            words.push(event::PITCH | new);
        }
        if volume.replace(state.volume) != Some(state.volume) {
            let short = if wait <= SHORT_WAIT { std::mem::take(&mut wait) } else { 0 };
            words.push(event::VOLUME | (short as u16) << VOLUME_BITS | state.volume);
        }
        while wait > 0 {
            let ticks = wait.min(MAX_OPERAND.into());
            words.push(event::WAIT | ticks as u16);
            wait -= ticks;
        }
    }
    words
}

/// Replaces events that have come before with repeats of them.
#[derive(Default)]
struct Compressor {
    least: usize,
    words: Vec<u16>,
    /// Whether each word is a plain event, which a repeat may cover.
    is_plain: Vec<bool>,
    /// Where each run of `least` plain events starts.
    places: HashMap<Vec<u16>, Vec<usize>>,
}

impl Compressor {
    fn add(&mut self, mut events: &[u16]) {
        while let Some(&first) = events.first() {
            if let Some((length, place)) = self.longest_match(events) {
                self.words.extend([event::REPEAT | length as u16, place as u16]);
                self.is_plain.extend([false; 2]);
                events = &events[length..];
                continue;
            }
            self.words.push(first);
            self.is_plain.push(true);
            events = &events[1..];
            if let Some(start) = self.words.len().checked_sub(self.least)
                && !self.is_plain[start..].contains(&false)
            {
                self.places.entry(self.words[start..].to_vec()).or_default().push(start);
            }
        }
    }

    fn longest_match(&self, events: &[u16]) -> Option<(usize, usize)> {
        let length = |place: usize| {
            let earlier = self.words[place..].iter().zip(&self.is_plain[place..]);
            let pairs = earlier.zip(events).take(MAX_OPERAND.into());
            pairs.take_while(|((word, is_plain), event)| **is_plain && word == event).count()
        };
        let places = self.places.get(events.get(..self.least)?)?;
        places.iter().take(CANDIDATES).map(|&place| (length(place), place)).max()
    }
}
