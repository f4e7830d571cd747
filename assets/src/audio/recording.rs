//! Sampled sound, in mono.

use std::f64::consts::PI;

use super::{RATE, Score, Sequence, Start, Tick, Waveform};

/// Zero crossings on each side of the resampling filter, and its table's entries between two.
const LOBES: usize = 16;
const TABLE_STEPS: usize = 256;
/// The filter's cutoff, as a share of the highest frequency that the new rate can hold.
const CUTOFF: f64 = 0.92;

#[derive(Clone, Debug)]
pub(crate) struct Recording {
    /// Samples a second, at most the mixer's.
    pub rate: f64,
    /// From -1 to 1.
    pub values: Vec<f32>,
}

impl Recording {
    /// A higher rate than the mixer's is brought down to it. A lower one is kept, as it takes less flash.
    pub fn new(rate: f64, values: Vec<f32>) -> Self {
        match rate > RATE {
            true => Self { rate: RATE, values: downsample(&values, rate / RATE) },
            false => Self { rate, values },
        }
    }

    /// Its samples for each one of output.
    pub fn step(&self) -> f64 {
        self.rate / RATE
    }

    /// A tune that is only this, played once or round and round.
    pub fn into_score(self, looping: bool) -> Score {
        const TICK: u16 = 2205;
        let held = Tick { start: None, step: self.step() as f32, volume: 1.0 };
        let ticks = (self.values.len() as f64 / self.step() / f64::from(TICK)) as usize + 2;
        let mut track = vec![held; ticks];
        track[0].start = Some(Start { waveform: 0, offset: 0 });
        let loop_start = looping.then_some(ticks - 1);
        let sequence =
            Sequence { tick_lengths: vec![TICK; ticks], tracks: vec![track], loop_start };
        Score { waveforms: vec![Waveform::new(self.values, looping.then_some(0))], sequence }
    }
}

/// Takes one value in every `ratio`, through a windowed sinc filter.
fn downsample(values: &[f32], ratio: f64) -> Vec<f32> {
    let table: Vec<f64> = (0..=LOBES * TABLE_STEPS + 1)
        .map(|index| {
            let angle = PI * index as f64 / TABLE_STEPS as f64;
            let window = 0.5 + 0.5 * libm::cos(angle / LOBES as f64);
            if index == 0 { 1.0 } else { window * libm::sin(angle) / angle }
        })
        .collect();
    let lobe = ratio / CUTOFF;
    let (reach, steps_per_value) = (lobe * LOBES as f64, TABLE_STEPS as f64 / lobe);
    let filtered = |index: usize| {
        let centre = index as f64 * ratio;
        let (mut at, mut sum) = ((centre - reach).ceil() as usize, 0.0);
        let end = values.len().min((centre + reach) as usize + 1);
        while at < end {
            let entry = (at as f64 - centre).abs() * steps_per_value + 0.5;
            sum += f64::from(values[at]) * table[entry as usize];
            at += 1;
        }
        (sum / lobe) as f32
    };
    (0..(values.len() as f64 / ratio).round().max(1.0) as usize).map(filtered).collect()
}
