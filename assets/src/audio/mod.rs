//! Sound: recordings, jsfxr's recipes, tracker modules and plain notes.
//!
//! An effect becomes a [`Recording`], and a tune a [`Score`]. Floats go through `libm`, so that the
//! pack is the same on every machine.

mod file;
mod notes;
pub(crate) mod one_voice;
mod pitch;
mod recording;
mod score;
mod sfxr;
mod tracker;
mod wav;

pub(crate) use file::{Source, find, is_sound_file, names, read};
pub(crate) use notes::{Part, Wave, compose, parse_notes};
pub(crate) use recording::Recording;
pub(crate) use score::{Score, Sequence, Start, Tick, Waveform};

/// Samples a second of the mixer's output.
const RATE: f64 = isolume_core::SAMPLE_RATE as f64;

/// Seeded noise from -1 to 1.
struct Noise(u32);

impl Noise {
    fn new() -> Self {
        Self(0x2545_f491)
    }

    fn sample(&mut self) -> f64 {
        // Marsaglia's xorshift.
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        f64::from(self.0 as i32) / -f64::from(i32::MIN)
    }
}

/// The ratio of two frequencies that are so many semitones apart.
fn interval(semitones: f64) -> f64 {
    libm::exp2(semitones / 12.0)
}

fn root_mean_square(values: &[f32]) -> f32 {
    (values.iter().map(|it| it * it).sum::<f32>() / values.len().max(1) as f32).sqrt()
}
