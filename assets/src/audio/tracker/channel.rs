//! One channel of a module as it plays: its note, and what that sounds like at each tick.

use std::f64::consts::TAU;

use super::effects::{Memory, Oscillator};
use super::{Cell, Format, Instrument, Module, Sample, protracker};
use crate::audio::{RATE, Start, Tick, interval};

/// The rate at which an XM's sample sounds C-4, and that note's number and two kinds of period.
const C4_RATE: f64 = 8363.0;
const C4: f64 = 48.0;
const C4_LINEAR_PERIOD: f64 = 4608.0;
const C4_PERIOD: f64 = 1712.0;
/// A PAL Amiga plays this many values a second at a period of 1.
const AMIGA_CLOCK: f64 = 3_546_895.0;

/// Periods are FastTracker's, which are four times the Amiga's. Volumes run from 0 to 64.
pub(super) struct Channel<'a> {
    pub module: &'a Module,
    /// The instrument that was last named, and the one that is sounding.
    named: Option<&'a Instrument>,
    instrument: Option<&'a Instrument>,
    sample: Option<Sample>,
    /// ProTracker changes to an instrument that has no note when the sample that is sounding ends.
    next_sample: Option<Sample>,
    finetune: i8,
    pub period: f64,
    /// Where a tone portamento is going.
    pub target: Option<f64>,
    pub volume: i32,
    pub memory: Memory,
    pub vibrato: Oscillator,
    pub tremolo: Oscillator,
    /// What effects add for this tick only.
    pub offsets: Offsets,
    pub envelope_time: usize,
    /// The ticks since the instrument was struck, and since it was released.
    age: u32,
    released_for: Option<u32>,
    start: Option<Start>,
    /// How far the sample has got, unless it has ended.
    position: Option<f64>,
}

#[derive(Default)]
pub(super) struct Offsets {
    pub period: f64,
    pub semitones: u8,
    pub volume: f64,
    /// Whether the pitch is rounded to a semitone.
    pub is_stepped: bool,
}

impl<'a> Channel<'a> {
    pub fn new(module: &'a Module) -> Self {
        Self {
            module,
            named: None,
            instrument: None,
            sample: None,
            next_sample: None,
            finetune: 0,
            period: 0.0,
            target: None,
            volume: 0,
            memory: Memory::default(),
            vibrato: Oscillator::default(),
            tremolo: Oscillator::default(),
            offsets: Offsets::default(),
            envelope_time: 0,
            age: 0,
            released_for: None,
            start: None,
            position: None,
        }
    }

    /// Plays a cell's note and instrument.
    pub fn strike(&mut self, cell: &Cell) {
        let is_xm = self.module.format.is_xm();
        if let Some(index) = cell.instrument.checked_sub(1) {
            self.named = self.module.instruments.get(usize::from(index));
        }
        let is_slide = matches!(cell.letter(), '3' | '5') || cell.volume >= 0xf0;
        if cell.note == Cell::KEY_OFF {
            return self.release();
        } else if let Some(note) = cell.note.checked_sub(1) {
            match is_slide && (is_xm || self.period > 0.0) {
                true => self.target = Some(self.period_of(note)),
                false => self.start_note(note, cell),
            }
        }
        if cell.instrument != 0 {
            let named = self.named.and_then(|it| it.samples.first()).copied();
            if let Some(sample) = if is_xm { self.sample } else { named } {
                self.volume = sample.volume.into();
            }
            let is_other = |it: &Sample| self.sample.is_some_and(|old| old.waveform != it.waveform);
            self.next_sample = named.filter(|it| self.is_amiga() && is_other(it));
            self.restart_envelope();
        }
    }

    /// Goes on with the loop of the sample that is waiting, if one is.
    fn swap_sample(&mut self) {
        if let Some(sample) = self.next_sample.take() {
            self.sample = Some(sample);
            self.start_sample(usize::MAX);
        }
    }

    fn start_note(&mut self, note: u8, cell: &Cell) {
        (self.instrument, self.next_sample) = (self.named, None);
        self.sample = self.instrument.and_then(|it| {
            it.samples
                .get(it.keymap.get(usize::from(note)).map_or(0, |&it| usize::from(it)))
                .copied()
        });
        self.finetune = match (cell.letter(), cell.digits()) {
            ('E', (5, tune)) if self.module.format.is_xm() => (tune << 4 ^ 0x80) as i8,
            ('E', (5, tune)) => (tune << 4) as i8,
            _ => self.sample.map_or(0, |it| it.finetune),
        };
        (self.period, self.offsets.is_stepped) = (self.period_of(note), false);
        self.vibrato.restart();
        self.tremolo.restart();
        let offset = if cell.letter() == '9' { self.memory.recall('9', cell.parameter) } else { 0 };
        self.start_sample(usize::from(offset) << 8);
    }

    pub fn start_sample(&mut self, offset: usize) {
        self.start = self.sample.and_then(|sample| {
            let waveform = &self.module.waveforms[usize::from(sample.waveform)];
            let offset = match self.module.format {
                Format::Xm { .. } => Some(offset).filter(|&it| it < sample.length),
                Format::Mod { .. } => {
                    Some(offset).filter(|&it| it < waveform.values.len()).or(waveform.loop_start)
                }
            };
            Some(Start { waveform: sample.waveform, offset: offset? as u32 })
        });
        self.position = self.start.map(|it| it.offset.into());
    }

    pub fn restart_envelope(&mut self) {
        (self.envelope_time, self.age, self.released_for) = (0, 0, None);
        self.memory.restart_tremor();
    }

    pub fn release(&mut self) {
        self.released_for.get_or_insert(0);
        if self.instrument.is_none_or(|it| it.envelope.is_none()) {
            self.volume = 0;
        }
    }

    fn period_of(&self, note: u8) -> f64 {
        let note = i32::from(note) + self.sample.map_or(0, |it| i32::from(it.transpose));
        // FastTracker ignores the three lowest bits.
        let finetune = f64::from(self.finetune & !7) / 128.0;
        let above_c4 = f64::from(note) + finetune - C4;
        match self.module.format {
            Format::Mod { .. } if self.finetune == 0 => 4.0 * protracker::period(note),
            Format::Xm { is_linear: true } => C4_LINEAR_PERIOD - 64.0 * above_c4,
            Format::Mod { .. } | Format::Xm { .. } => C4_PERIOD / interval(above_c4),
        }
    }

    /// Values of the sample a second.
    fn rate(&self, period: f64) -> f64 {
        match self.module.format {
            Format::Mod { .. } => 4.0 * AMIGA_CLOCK / period.max(1.0),
            Format::Xm { is_linear: true } => {
                C4_RATE * interval((C4_LINEAR_PERIOD - period) / 64.0)
            }
            Format::Xm { is_linear: false } => C4_RATE * C4_PERIOD / period.max(1.0),
        }
    }

    /// Ends a tick of so many samples, and gives what it sounded like.
    pub fn finish_tick(&mut self, global_volume: f64, length: u16) -> Tick {
        if self.position.is_none() {
            self.swap_sample();
        }
        let (offsets, start) = (std::mem::take(&mut self.offsets), self.start.take());
        // FastTracker stays on the note that a glissando has reached.
        self.offsets.is_stepped = offsets.is_stepped && self.module.format.is_xm();
        let (Some(instrument), Some(sample)) = (self.instrument, self.sample) else {
            return Tick::default();
        };
        let mut volume = (f64::from(self.volume) + offsets.volume).clamp(0.0, 64.0) / 64.0;
        if self.memory.is_muted {
            volume = 0.0;
        }
        let is_released = self.released_for.is_some();
        if let Some(envelope) = &instrument.envelope {
            volume *= envelope.step(&mut self.envelope_time, is_released);
        }
        if let Some(ticks) = &mut self.released_for {
            *ticks += 1;
            volume *= (1.0 - f64::from(*ticks) * f64::from(instrument.fade_out) / 32768.0).max(0.0);
        }
        self.age += 1;

        let mut rate = self.rate(self.period + offsets.period + self.auto_vibrato(instrument));
        if offsets.is_stepped {
            let c4 = self.rate(self.period_of(C4 as u8));
            // FastTracker takes the nearest note, and ProTracker the next one up.
            let slack = if self.module.format.is_xm() { 0.51 } else { 0.05 };
            rate = c4 * interval((12.0 * libm::log2(rate / c4) - slack).ceil());
        }
        let step = rate * interval(offsets.semitones.into()) / RATE;
        let Some(position) = self.position else { return Tick::default() };
        let waveform = &self.module.waveforms[usize::from(sample.waveform)];
        let reached = position + step * f64::from(length);
        self.position = waveform.wrap(reached);
        if reached >= waveform.values.len() as f64 {
            self.swap_sample();
        }
        Tick {
            start,
            step: step as f32,
            volume: (volume * global_volume * self.module.gain) as f32,
        }
    }

    fn auto_vibrato(&self, instrument: &Instrument) -> f64 {
        let vibrato = instrument.vibrato;
        if vibrato.depth == 0 {
            return 0.0;
        }
        let turn = f64::from(self.age * u32::from(vibrato.rate) % 256) / 256.0;
        let ramp = 2.0 * ((turn + 0.5) % 1.0) - 1.0;
        let wave = match vibrato.shape {
            1 if turn < 0.5 => -1.0,
            1 => 1.0,
            2 => ramp,
            3 => -ramp,
            _ => -libm::sin(turn * TAU),
        };
        let swept = (f64::from(self.age) / f64::from(vibrato.sweep.max(1))).min(1.0);
        wave * swept * f64::from(vibrato.depth)
    }
}
