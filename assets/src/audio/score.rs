//! A tune, played through: what each track does at each tick.

use super::{RATE, Recording};

#[derive(Clone, Debug)]
pub(crate) struct Score {
    pub waveforms: Vec<Waveform>,
    pub sequence: Sequence,
}

#[derive(Clone, Debug)]
pub(crate) struct Waveform {
    pub values: Vec<f32>,
    /// Where it goes back to from its end.
    pub loop_start: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Sequence {
    /// In samples of output.
    pub tick_lengths: Vec<u16>,
    /// Each has a [`Tick`] for every tick.
    pub tracks: Vec<Vec<Tick>>,
    /// The tick that follows the last.
    pub loop_start: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Tick {
    pub start: Option<Start>,
    /// Values of the waveform for each sample of output. In a one-voice form, hertz.
    pub step: f32,
    pub volume: f32,
}

/// The beginning of a note.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Start {
    pub waveform: u16,
    pub offset: u32,
}

impl Waveform {
    pub fn new(values: Vec<f32>, loop_start: Option<usize>) -> Self {
        Self { loop_start: loop_start.filter(|&it| it < values.len()), values }
    }

    /// Where it is after so many values have been played, unless it has ended.
    pub fn wrap(&self, position: f64) -> Option<f64> {
        let length = self.values.len() as f64;
        if position < length {
            return Some(position);
        }
        let start = self.loop_start? as f64;
        Some(start + (position - length) % (length - start))
    }

    /// The value at an index that may be past its end.
    pub fn at(&self, index: usize) -> f32 {
        self.wrap(index as f64).map_or(0.0, |it| self.values[it as usize])
    }
}

impl Score {
    /// For each tick of a track, the waveform that is playing and how far it has got.
    pub fn positions(&self, track: &[Tick]) -> Vec<Option<(usize, f64)>> {
        let mut playing = None;
        let position = |(tick, &length): (&Tick, &u16)| {
            let now =
                tick.start.map(|it| (usize::from(it.waveform), f64::from(it.offset))).or(playing);
            let now = now.and_then(|(index, at)| Some((index, self.waveforms[index].wrap(at)?)));
            playing = now.map(|(index, at)| (index, at + f64::from(tick.step) * f64::from(length)));
            now
        };
        track.iter().zip(&self.sequence.tick_lengths).map(position).collect()
    }

    /// Its tracks mixed, for an effect that is written as notes.
    pub fn record(&self) -> Recording {
        let lengths = || self.sequence.tick_lengths.iter().map(|&it| usize::from(it));
        let mut values = vec![0.0; lengths().sum()];
        for track in &self.sequence.tracks {
            let mut out = values.iter_mut();
            for ((tick, playing), length) in track.iter().zip(self.positions(track)).zip(lengths())
            {
                for (time, out) in out.by_ref().take(length).enumerate() {
                    let Some((waveform, start)) = playing else { continue };
                    let at = start + f64::from(tick.step) * time as f64;
                    let [a, b] = [0, 1].map(|it| self.waveforms[waveform].at(at as usize + it));
                    *out += (a + (b - a) * at.fract() as f32) * tick.volume;
                }
            }
        }
        Recording::new(RATE, values)
    }
}
