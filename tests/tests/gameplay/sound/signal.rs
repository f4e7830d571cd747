//! Measuring samples.

use super::RATE;
use std::f64::consts::TAU;

const WINDOW: usize = 1024;
const HOP: usize = WINDOW / 2;

/// The root mean square.
pub fn loudness(samples: &[f32]) -> f64 {
    (samples.iter().map(|&it| f64::from(it * it)).sum::<f64>() / samples.len() as f64).sqrt()
}

/// The amplitude of one frequency.
pub fn amplitude(samples: &[f32], hertz: f64) -> f64 {
    let (mut real, mut imaginary, count) = (0.0, 0.0, samples.len() as f64);
    for (time, &value) in samples.iter().enumerate() {
        let value = f64::from(value) * (1.0 - (TAU * time as f64 / count).cos());
        let (sine, cosine) = (TAU * hertz * time as f64 / RATE as f64).sin_cos();
        (real, imaginary) = (real + value * cosine, imaginary + value * sine);
    }
    2.0 * real.hypot(imaginary) / count
}

/// The frequency of a simple wave, from where it rises through zero.
pub fn frequency(samples: &[f32]) -> f64 {
    let rises = samples.windows(2).enumerate().filter(|(_, it)| it[0] < 0.0 && it[1] >= 0.0);
    let times: Vec<_> =
        rises.map(|(time, it)| time as f64 + f64::from(it[0] / (it[0] - it[1]))).collect();
    (times.len() - 1) as f64 * RATE as f64 / (times[times.len() - 1] - times[0])
}

/// The seconds up to the last sample that is not silent.
pub fn duration(samples: &[f32]) -> f64 {
    samples.iter().rposition(|&it| it != 0.0).map_or(0.0, |it| (it + 1) as f64 / RATE as f64)
}

/// The magnitudes of each window's spectrum.
pub fn spectrogram(samples: &[f32]) -> Vec<Vec<f32>> {
    let turn = |index: usize| (TAU * index as f64 / WINDOW as f64).sin_cos();
    let turns: Vec<_> =
        (0..WINDOW).map(turn).map(|(sine, cosine)| (cosine as f32, -sine as f32)).collect();
    let spectrum = |window: &[f32]| {
        let reversed = (0..WINDOW).map(|it| it.reverse_bits() >> (usize::BITS - WINDOW.ilog2()));
        let mut bins: Vec<_> = reversed.map(|it| (window[it] * (1.0 - turns[it].0), 0.0)).collect();
        for half in (0..WINDOW.ilog2()).map(|it| 1 << it) {
            for low in (0..WINDOW).filter(|it| it & half == 0) {
                let ((a, b), (c, d)) = (bins[low + half], turns[low % half * (WINDOW / 2 / half)]);
                let (even, odd) = (bins[low], (a * c - b * d, a * d + b * c));
                bins[low] = (even.0 + odd.0, even.1 + odd.1);
                bins[low + half] = (even.0 - odd.0, even.1 - odd.1);
            }
        }
        bins[2..WINDOW / 2].iter().map(|it| it.0.hypot(it.1)).collect()
    };
    samples.windows(WINDOW).step_by(HOP).map(spectrum).collect()
}

/// The cosine between two spectrograms: 1 if they have the same pitches at the same times.
pub fn likeness(a: &[Vec<f32>], b: &[Vec<f32>]) -> f64 {
    let dot = |a: &[Vec<f32>], b: &[Vec<f32>]| {
        a.iter().flatten().zip(b.iter().flatten()).map(|(a, b)| f64::from(a * b)).sum::<f64>()
    };
    dot(a, b) / (dot(a, a) * dot(b, b)).sqrt()
}
