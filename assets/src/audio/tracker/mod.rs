//! Tracker modules: ProTracker's MOD and FastTracker's XM, read into one model and played through.
//!
//! The mixer is mono, so panning is passed over. Where players differ, this follows OpenMPT, which the tests compare it with.

mod channel;
mod effects;
mod envelope;
mod player;
mod protracker;
mod xm;

use super::Waveform;
use crate::art::ArtError;
use envelope::Envelope;

/// So many bytes may be missing from the last sample, as they are from many modules that play well.
const TOLERATED_SHORTFALL: usize = 256;
const NOTES: usize = 96;

pub(crate) struct Module {
    format: Format,
    channels: usize,
    /// The pattern at each position of the song.
    orders: Vec<u8>,
    restart: usize,
    /// Each is its rows' cells, row by row.
    patterns: Vec<Vec<Cell>>,
    instruments: Vec<Instrument>,
    waveforms: Vec<Waveform>,
    /// Ticks a row.
    speed: u8,
    /// A tick lasts 2.5 seconds divided by this.
    tempo: u16,
    /// The amplitude of a channel at full volume.
    gain: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    /// With `is_amiga`, it keeps to ProTracker's four channels and three octaves.
    Mod { is_amiga: bool },
    /// With `is_linear`, slides move by semitones and not by periods.
    Xm { is_linear: bool },
}

impl Format {
    fn is_xm(self) -> bool {
        matches!(self, Self::Xm { .. })
    }
}

/// One channel of one row, as XM numbers it.
#[derive(Clone, Copy, Default)]
struct Cell {
    /// From 1, which is C-0. 0 is none.
    note: u8,
    /// From 1. 0 is none.
    instrument: u8,
    volume: u8,
    effect: u8,
    parameter: u8,
}

impl Cell {
    const KEY_OFF: u8 = 97;

    /// The effect as trackers write it: `0` to `9`, then `A` to `Z`.
    fn letter(&self) -> char {
        char::from_digit(self.effect.into(), 36).map_or('?', |it| it.to_ascii_uppercase())
    }

    /// The parameter's two hexadecimal digits.
    fn digits(&self) -> (u8, u8) {
        (self.parameter >> 4, self.parameter & 15)
    }
}

#[derive(Default)]
struct Instrument {
    /// The sample for each note. A note past its end plays the first.
    keymap: Vec<u8>,
    samples: Vec<Sample>,
    envelope: Option<Envelope>,
    /// What a released note loses in each tick, out of 32,768.
    fade_out: u16,
    vibrato: AutoVibrato,
}

#[derive(Clone, Copy, Default)]
struct AutoVibrato {
    shape: u8,
    /// The ticks that it takes to reach its depth.
    sweep: u8,
    depth: u8,
    rate: u8,
}

#[derive(Clone, Copy)]
struct Sample {
    waveform: u16,
    /// Its length in the file, which an offset is checked against.
    length: usize,
    volume: u8,
    /// In 128ths of a semitone.
    finetune: i8,
    transpose: i8,
}

impl Module {
    /// `None` if the bytes have neither format's signature.
    pub(super) fn decode(bytes: &[u8]) -> Option<Result<Self, ArtError>> {
        match xm::is_xm(bytes) {
            true => Some(xm::decode(bytes)),
            false => protracker::channels(bytes)
                .map(|channels| protracker::decode(bytes, Some(channels))),
        }
    }

    /// Reads the first kind of MOD, which has 15 samples and no signature.
    pub(super) fn decode_untagged(bytes: &[u8]) -> Result<Self, ArtError> {
        protracker::decode(bytes, None)
    }
}

fn damaged(cause: impl std::fmt::Display) -> ArtError {
    ArtError::new(
        format!("the module is damaged: {cause}"),
        "copy it again, or save it again in a tracker",
    )
}

/// Reads a file from front to back.
#[derive(Clone, Copy)]
struct Bytes<'a>(&'a [u8]);

impl<'a> Bytes<'a> {
    /// `part` names what is being read, for the error.
    fn take(&mut self, length: usize, part: &str) -> Result<&'a [u8], ArtError> {
        self.0.split_off(..length).ok_or_else(|| damaged(format!("it is cut short in its {part}")))
    }

    fn sample_data(&mut self, length: usize) -> Result<&'a [u8], ArtError> {
        let is_nearly_whole = length <= self.0.len() + TOLERATED_SHORTFALL;
        self.take(if is_nearly_whole { length.min(self.0.len()) } else { length }, "samples")
    }
}

fn check_channels(channels: usize) -> Result<(), ArtError> {
    let most = isolume_core::format::MAX_TRACKS;
    match (1..=most).contains(&channels) {
        true => Ok(()),
        false => Err(ArtError::new(
            format!("the module has {channels} channels"),
            format!("use 1 to {most}"),
        )),
    }
}
