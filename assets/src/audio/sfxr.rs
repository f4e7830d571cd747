//! jsfxr's JSON: the settings of a small synthesiser, which is run here.
//!
//! The settings mean nothing but what that synthesiser does with them, so the curves and constants
//! are its own.

use std::f64::consts::TAU;
use std::ops::RangeInclusive;

use serde_json::{Map, Value};

use super::{Noise, Recording};
use crate::art::{ArtError, decode_text};

const SYNTH_RATE: f64 = 44_100.0;
/// The oscillator and the filters run this many times for each sample.
const OVERSAMPLING: usize = 8;
const FLANGER_LENGTH: usize = 1024;
const REMEDY: &str = "in jsfxr, use Serialize and save the JSON that it shows";

pub(super) fn is_recipe(bytes: &[u8]) -> bool {
    decode_text(bytes).is_ok_and(|text| text.contains("\"wave_type\"") || text.contains("\"p_"))
}

pub(super) fn decode(bytes: &[u8]) -> Result<Recording, ArtError> {
    let json: Value = serde_json::from_str(&decode_text(bytes)?).map_err(|error| {
        ArtError::new(format!("this is not valid JSON: {error}"), REMEDY).on_line(error.line())
    })?;
    let settings = json.as_object().filter(|_| is_recipe(bytes));
    let settings =
        settings.ok_or_else(|| ArtError::new("this JSON is not a jsfxr sound", REMEDY))?;
    let values = Synth::new(&Settings(settings))?.run();
    if values.is_empty() {
        return Err(ArtError::new("the sound has no length", "raise its sustain or decay"));
    }
    Ok(Recording::new(SYNTH_RATE, values))
}

struct Settings<'a>(&'a Map<String, Value>);

impl Settings<'_> {
    /// jsfxr's sliders run from 0 or -1 to 1, but its Random and Mutate buttons go somewhat further.
    const RANGE: RangeInclusive<f64> = -4.0..=4.0;

    fn or(&self, name: &str, default: f64) -> Result<f64, ArtError> {
        let Some(value) = self.0.get(name).filter(|it| !it.is_null()) else { return Ok(default) };
        let number = value.as_f64().or_else(|| value.as_str()?.parse().ok());
        number.filter(|it| Self::RANGE.contains(it)).ok_or_else(|| {
            ArtError::new(
                format!("`{name}` is {value}"),
                "jsfxr's settings are numbers from -1 to 1",
            )
        })
    }

    fn get(&self, name: &str) -> Result<f64, ArtError> {
        self.or(name, 0.0)
    }

    /// A setting squared, with its sign.
    fn squared(&self, name: &str) -> Result<f64, ArtError> {
        self.get(name).map(|it| it * it.abs())
    }

    fn cubed(&self, name: &str) -> Result<f64, ArtError> {
        self.get(name).map(|it| it * it * it)
    }

    /// A speed as the samples between two events, unless it is at the value that turns it off.
    fn interval(&self, name: &str, off: f64) -> Result<Option<usize>, ArtError> {
        let speed = self.get(name)?;
        Ok((speed != off).then_some(((1.0 - speed) * (1.0 - speed) * 20_000.0 + 32.0) as usize))
    }
}

#[derive(Clone, Copy)]
enum Shape {
    Square,
    Sawtooth,
    Sine,
    Noise,
}

/// What goes back to its start at each repeat. Periods are in oversampled steps.
#[derive(Clone, Copy)]
struct Sweep {
    period: f64,
    slide: f64,
    duty: f64,
    /// The sample at which the pitch jumps.
    jump_at: Option<usize>,
}

struct Synth {
    shape: Shape,
    start: Sweep,
    repeat: Option<usize>,
    slide_change: f64,
    duty_change: f64,
    jump: f64,
    longest_period: f64,
    /// Whether the sound ends when it slides down to the longest period.
    stops_there: bool,
    vibrato_speed: f64,
    vibrato_depth: f64,
    /// The samples of attack, sustain and decay.
    stages: [usize; 3],
    punch: f64,
    filters: Filters,
    gain: f64,
}

/// A resonant low-pass, a high-pass and a flanger, in that order.
struct Filters {
    has_low_pass: bool,
    low_cutoff: f64,
    low_sweep: f64,
    damping: f64,
    low: f64,
    low_velocity: f64,
    high_cutoff: f64,
    high_sweep: f64,
    high: f64,
    delay: f64,
    delay_change: f64,
    history: Vec<f64>,
    written: usize,
}

impl Synth {
    fn new(settings: &Settings<'_>) -> Result<Self, ArtError> {
        let shapes = [Shape::Square, Shape::Sawtooth, Shape::Sine, Shape::Noise];
        let shape = settings.get("wave_type").ok().filter(|it| *it >= 0.0);
        let shape = *shape.and_then(|it| shapes.get(it as usize)).ok_or_else(|| {
            let remedy = "use 0 for square, 1 for sawtooth, 2 for sine or 3 for noise";
            ArtError::new("`wave_type` is not one of jsfxr's", remedy)
        })?;
        let period = |frequency: f64| 100.0 / (frequency * frequency + 0.001);
        let stage = |name, default| settings.or(name, default).map(|it| (it * it * 1e5) as usize);
        let (jump, limit) = (settings.squared("p_arp_mod")?, settings.get("p_freq_limit")?);
        Ok(Self {
            shape,
            start: Sweep {
                period: period(settings.or("p_base_freq", 0.3)?),
                slide: 1.0 - settings.cubed("p_freq_ramp")? * 0.01,
                duty: 0.5 - settings.get("p_duty")? * 0.5,
                jump_at: settings.interval("p_arp_speed", 1.0)?,
            },
            repeat: settings.interval("p_repeat_speed", 0.0)?,
            slide_change: settings.cubed("p_freq_dramp")? * -1e-6,
            duty_change: settings.get("p_duty_ramp")? * -5e-5,
            jump: 1.0 - jump * if jump >= 0.0 { 0.9 } else { 10.0 },
            longest_period: period(limit),
            stops_there: limit > 0.0,
            vibrato_speed: settings.squared("p_vib_speed")?.abs() * 0.01,
            vibrato_depth: settings.get("p_vib_strength")?.max(0.0) * 0.5,
            stages: [
                stage("p_env_attack", 0.0)?,
                stage("p_env_sustain", 0.3)?,
                stage("p_env_decay", 0.4)?,
            ],
            punch: settings.get("p_env_punch")?,
            filters: Filters::new(settings)?,
            gain: libm::expm1(settings.or("sound_vol", 0.5)?),
        })
    }

    fn run(mut self) -> Vec<f32> {
        let (mut sweep, mut noise, mut phase) = (self.start, Noise::new(), 0);
        let mut noise_cycle: [f64; 32] = std::array::from_fn(|_| noise.sample());
        let mut values = Vec::new();
        for time in 0..self.stages.iter().sum() {
            if self.repeat.is_some_and(|every| (time + 1) % every == 0) {
                sweep = self.start;
            }
            if sweep.jump_at.take_if(|at| time >= *at).is_some() {
                sweep.period *= self.jump;
            }
            sweep.slide += self.slide_change;
            sweep.period *= sweep.slide;
            if sweep.period > self.longest_period && self.stops_there {
                break;
            }
            sweep.period = sweep.period.min(self.longest_period);
            sweep.duty = (sweep.duty + self.duty_change).clamp(0.0, 0.5);
            let vibrato = libm::sin((time + 1) as f64 * self.vibrato_speed) * self.vibrato_depth;
            let period = ((sweep.period * (1.0 + vibrato)) as usize).max(OVERSAMPLING);
            self.filters.sweep();
            let mut sum = 0.0;
            for _ in 0..OVERSAMPLING {
                phase += 1;
                if phase >= period {
                    phase %= period;
                    noise_cycle.fill_with(|| noise.sample());
                }
                let (turn, duty) = (phase as f64 / period as f64, sweep.duty);
                sum += self.filters.pass(match self.shape {
                    Shape::Square if turn < duty => 0.5,
                    Shape::Square => -0.5,
                    Shape::Sawtooth if turn < duty => 2.0 * turn / duty - 1.0,
                    Shape::Sawtooth => 1.0 - 2.0 * (turn - duty) / (1.0 - duty),
                    Shape::Sine => libm::sin(turn * TAU),
                    Shape::Noise => noise_cycle[(turn * 32.0) as usize % 32],
                });
            }
            let value = sum / OVERSAMPLING as f64 * self.envelope(time) * self.gain;
            values.push(if value.is_nan() { 0.0 } else { value.clamp(-1.0, 1.0) as f32 });
        }
        values
    }

    fn envelope(&self, time: usize) -> f64 {
        let [attack, sustain, decay] = self.stages.map(|it| it as f64);
        match time as f64 {
            time if time < attack => time / attack,
            time if time < attack + sustain => {
                1.0 + (1.0 - (time - attack) / sustain) * 2.0 * self.punch
            }
            time => 1.0 - (time - attack - sustain) / decay,
        }
    }
}

impl Filters {
    fn new(settings: &Settings<'_>) -> Result<Self, ArtError> {
        let low = settings.or("p_lpf_freq", 1.0)?;
        let (low_cutoff, resonance) = (low * low * low * 0.1, settings.squared("p_lpf_resonance")?);
        Ok(Self {
            has_low_pass: low != 1.0,
            low_cutoff,
            low_sweep: 1.0 + settings.get("p_lpf_ramp")? * 1e-4,
            damping: (5.0 / (1.0 + resonance.abs() * 20.0) * (0.01 + low_cutoff)).min(0.8),
            low: 0.0,
            low_velocity: 0.0,
            high_cutoff: settings.squared("p_hpf_freq")?.abs() * 0.1,
            high_sweep: 1.0 + settings.get("p_hpf_ramp")? * 3e-4,
            high: 0.0,
            delay: settings.squared("p_pha_offset")? * 1020.0,
            delay_change: settings.squared("p_pha_ramp")?,
            history: vec![0.0; FLANGER_LENGTH],
            written: 0,
        })
    }

    /// What changes only once a sample.
    fn sweep(&mut self) {
        self.delay += self.delay_change;
        self.high_cutoff = (self.high_cutoff * self.high_sweep).clamp(1e-5, 0.1);
    }

    fn pass(&mut self, value: f64) -> f64 {
        let before = self.low;
        self.low_cutoff = (self.low_cutoff * self.low_sweep).clamp(0.0, 0.1);
        if self.has_low_pass {
            self.low_velocity += (value - self.low) * self.low_cutoff;
            self.low_velocity *= 1.0 - self.damping;
            self.low += self.low_velocity;
        } else {
            self.low = value;
        }
        self.high = (self.high + self.low - before) * (1.0 - self.high_cutoff);
        self.written = (self.written + 1) % FLANGER_LENGTH;
        self.history[self.written] = self.high;
        let delay = (self.delay.abs() as usize).min(FLANGER_LENGTH - 1);
        self.high + self.history[(self.written + FLANGER_LENGTH - delay) % FLANGER_LENGTH]
    }
}
