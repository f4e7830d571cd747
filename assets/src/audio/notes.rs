//! Tunes and effects that are written as plain notes.

use std::f64::consts::{PI, TAU};

use super::{Noise, RATE, Score, Sequence, Start, Tick, Waveform, interval};
use crate::art::ArtError;
use crate::limits;

/// The lengths that a tick may have, in samples: about a hundredth of a second.
const TICK_LENGTHS: std::ops::RangeInclusive<f64> = 160.0..=320.0;
/// How a note's last ticks fall away, so that it does not click or run into the next.
const RELEASE: [f64; 3] = [0.0, 0.25, 0.6];
const NOISE_LENGTH: usize = 4096;
/// Noise has no pitch, so a note sets how often it changes: so many times the note's frequency.
const NOISE_CYCLE: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wave {
    Square,
    Pulse,
    Triangle,
    Saw,
    Sine,
    Noise,
}

/// A note or a rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Note {
    frequency: Option<f64>,
    steps: usize,
}

/// One `<track>`.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub notes: Vec<Note>,
    pub repeat: usize,
    pub wave: Wave,
    /// The amplitude at the start of a note.
    pub volume: f64,
    /// The seconds in which a note dies away.
    pub decay: Option<f64>,
    /// Semitones a second.
    pub slide: f64,
}

impl Part {
    fn steps(&self) -> usize {
        self.notes.iter().map(|it| it.steps).sum::<usize>() * self.repeat
    }
}

/// Reads such text as `C4 E4 G4 - | . F#3`.
pub(crate) fn parse_notes(text: &str) -> Result<Vec<Note>, ArtError> {
    const REMEDY: &str = "write a letter, any # or b, and an octave from 0 to 8, as in C4 or F#5; \
                          `-` holds the note before and `.` is a rest";
    let mut notes: Vec<Note> = Vec::new();
    let words = text.split(|it: char| it.is_whitespace() || it == '|' || it == ',');
    for (index, word) in words.filter(|it| !it.is_empty()).enumerate() {
        // Holds and rests need no spaces before them.
        let (name, marks) = word.split_at(word.trim_end_matches(['-', '.']).len());
        if !name.is_empty() {
            let fault = || {
                ArtError::new(
                    format!("`{word}`, word {} of the notes, is not a note", index + 1),
                    REMEDY,
                )
            };
            notes.push(Note { frequency: Some(frequency(name).ok_or_else(fault)?), steps: 1 });
        }
        for mark in marks.chars() {
            match notes.last_mut() {
                Some(last) if mark == '-' => last.steps += 1,
                _ => notes.push(Note { frequency: None, steps: 1 }),
            }
        }
    }
    Ok(notes)
}

fn frequency(name: &str) -> Option<f64> {
    let mut letters = name.chars();
    let semitone = "C D EF G A B".find(letters.next()?.to_ascii_uppercase())? as f64;
    let octave = f64::from(letters.next_back()?.to_digit(9)?);
    let accidental = match letters.as_str() {
        "" => 0.0,
        "#" | "♯" => 1.0,
        "b" | "♭" => -1.0,
        _ => return None,
    };
    Some(440.0 * interval((octave - 4.0) * 12.0 + semitone + accidental - 9.0))
}

/// Plays parts together, at so many steps a minute. Also gives each waveform's period, if it has one.
pub(crate) fn compose(
    parts: &[Part],
    steps_a_minute: f64,
    looping: bool,
) -> Result<(Score, Vec<Option<f64>>), ArtError> {
    let steps = parts.iter().map(Part::steps).max().unwrap_or(0);
    let seconds = steps as f64 * 60.0 / steps_a_minute;
    if steps == 0 {
        return Err(ArtError::new(
            "there are no notes",
            "write some, as in C4 E4 G4, or name a file with `src`",
        ));
    } else if seconds > limits::SOUND_SECONDS as f64 {
        let remedy = format!("the limit is {} seconds; shorten it", limits::SOUND_SECONDS);
        return Err(ArtError::new(format!("the notes last {seconds:.0} seconds"), remedy));
    }
    let (ticks_a_step, tick_length) = divide(RATE * 60.0 / steps_a_minute);
    let (ticks, mut cycles) = (steps * ticks_a_step, Vec::new());
    let mut play = |part: &Part| {
        let mut track = Vec::with_capacity(ticks);
        for note in part.notes.iter().cycle().take(part.notes.len() * part.repeat) {
            let length = note.steps * ticks_a_step;
            let Some(frequency) = note.frequency else {
                track.resize(track.len() + length, Tick::default());
                continue;
            };
            let cycle = (part.wave, cycle_length(part.wave, frequency));
            if !cycles.contains(&cycle) {
                cycles.push(cycle);
            }
            let waveform = cycles.iter().position(|it| *it == cycle).unwrap_or(0) as u16;
            // A short note has no time for all of the release.
            let release = &RELEASE[..RELEASE.len().min(length / 4)];
            track.extend((0..length).map(|tick| {
                let time = tick as f64 * f64::from(tick_length) / RATE;
                let left = part.decay.map_or(1.0, |decay| (1.0 - time / decay).max(0.0));
                let volume =
                    part.volume * left * left * release.get(length - 1 - tick).unwrap_or(&1.0);
                let frequency = (frequency * interval(part.slide * time)).clamp(8.0, RATE / 2.0);
                let start = (tick == 0).then_some(Start { waveform, offset: 0 });
                Tick {
                    start,
                    step: (frequency * cycle.1 as f64 / RATE) as f32,
                    volume: volume as f32,
                }
            }));
        }
        track.resize(ticks, Tick::default());
        track
    };
    let tracks = parts.iter().map(&mut play).collect();
    let sequence = Sequence {
        tick_lengths: vec![tick_length; ticks],
        tracks,
        loop_start: looping.then_some(0),
    };
    let periods =
        cycles.iter().map(|&(wave, length)| (wave != Wave::Noise).then_some(length as f64));
    let waveforms = cycles.iter().map(|&(wave, length)| waveform(wave, length)).collect();
    Ok((Score { waveforms, sequence }, periods.collect()))
}

/// Cuts a step of so many samples into ticks of whole samples, as exactly as can be.
fn divide(step: f64) -> (usize, u16) {
    let fewest = (step / TICK_LENGTHS.end()).ceil().max(1.0) as usize;
    let counts = fewest..=fewest.max((step / TICK_LENGTHS.start()) as usize);
    let length = |count: usize| (step / count as f64).round().max(1.0);
    let error = |count: &usize| (length(*count) * *count as f64 - step).abs();
    let count = counts.min_by(|a, b| error(a).total_cmp(&error(b))).unwrap_or(fewest);
    (count, length(count) as u16)
}

/// The values in one cycle: so many that one or two are played for each sample of output.
fn cycle_length(wave: Wave, frequency: f64) -> usize {
    match wave {
        Wave::Noise => NOISE_CYCLE,
        _ => ((RATE / frequency).ceil() as usize).next_power_of_two().clamp(8, 256),
    }
}

/// One cycle, with only the harmonics that the mixer's rate can hold at the notes that use it.
fn waveform(wave: Wave, length: usize) -> Waveform {
    let value = |index: usize| {
        let angle = TAU * index as f64 / length as f64;
        let harmonic = |number: usize| {
            let (n, is_odd) = (number as f64, number % 2 == 1);
            let sine = libm::sin(n * angle);
            match wave {
                Wave::Square if is_odd => 4.0 / PI * sine / n,
                Wave::Pulse => 2.0 / PI * (sine - libm::sin(n * (angle - PI / 2.0))) / n,
                Wave::Triangle if is_odd => {
                    12.0 / (PI * PI) * libm::sin(n * PI / 2.0) * sine / (n * n)
                }
                Wave::Saw => 3.0 / PI * sine / n,
                Wave::Sine if number == 1 => 1.3 * sine,
                _ => 0.0,
            }
        };
        (1..length / 4).map(harmonic).sum::<f64>() as f32
    };
    let mut noise = Noise::new();
    let values = match wave {
        Wave::Noise => (0..NOISE_LENGTH).map(|_| noise.sample() as f32 * 1.5).collect(),
        _ => (0..length).map(value).collect(),
    };
    Waveform::new(values, Some(0))
}
