//! The one-voice form of an effect or a tune: the tones that stand for it on a buzzer.

use super::{Noise, RATE, Recording, Score, Sequence, Tick, Waveform, pitch, root_mean_square};

/// What a buzzer can sound, in hertz. A tone outside it is moved by octaves.
const LOWEST: f64 = 100.0;
const HIGHEST: f64 = 8000.0;
/// A buzzer has few distinct volumes, and fewer changes take less flash.
const VOLUMES: f32 = 15.0;
/// What is this much quieter than the loudest moment is left out.
const FLOOR: f32 = 0.02;
/// The samples of output that each tone of a recording lasts, unless that makes too many tones.
const TONE_LENGTH: usize = 220;
const MOST_TONES: usize = 4000;
/// The stretch of a recording in which a pitch is looked for, in seconds: two cycles at 80 Hz.
const WINDOW: f64 = 0.025;
/// A pitch that changes by less than this share is held.
const STEADY: f64 = 0.004;
/// The values of a waveform that are searched for its pitch, and that give its loudness at a place.
const WAVEFORM_WINDOW: usize = 1024;
const LOUDNESS_WINDOW: usize = 256;
/// A track is judged as a melody over this many ticks each way.
const PHRASE: usize = 48;

/// Follows the pitch and loudness of a recording. Noise becomes tones that leap about.
pub(crate) fn of_recording(recording: &Recording, looping: bool) -> Sequence {
    let Recording { rate, values } = recording;
    let total = (values.len() as f64 / recording.step()).round().max(1.0) as usize;
    let length = TONE_LENGTH.max(total / MOST_TONES);
    let around = |centre: f64, span: f64| {
        let span = (span as usize).clamp(1, values.len());
        &values[(centre as usize).saturating_sub(span / 2).min(values.len() - span)..][..span]
    };
    let (mut noise, mut held) = (Noise::new(), 0.0);
    let (mut tick_lengths, mut tones) = (Vec::new(), Vec::new());
    for start in (0..total).step_by(length) {
        let centre = (start + length / 2) as f64 * recording.step();
        let window = around(centre, rate * WINDOW);
        let loudness = root_mean_square(around(centre, length as f64 * recording.step()));
        let period = if loudness > 0.0 { pitch::period(window) } else { None };
        let period =
            period.unwrap_or_else(|| pitch::crossing_period(window) * (2.0 + noise.sample()));
        if (rate / period - held).abs() > held * STEADY {
            held = rate / period;
        }
        tick_lengths.push(length.min(total - start) as u16);
        tones.push((held, loudness));
    }
    Sequence { tick_lengths, tracks: vec![to_track(&tones)], loop_start: looping.then_some(0) }
}

/// For notes: at each moment, the first track that is sounding. Noise comes last.
pub(crate) fn of_notes(score: &Score, periods: &[Option<f64>]) -> Sequence {
    let voices = voices(score, periods);
    let choose = |tick: usize| {
        let sounding = voices.iter().map(|it| it[tick]).filter(|it| it.is_held);
        sounding.min_by_key(|it| !it.has_pitch)
    };
    sequence(score, choose)
}

/// For a module: the track that has been the loudest and highest lately, of those that are sounding.
pub(crate) fn of_module(score: &Score) -> Sequence {
    let periods: Vec<_> = score.waveforms.iter().map(|it| pitch::period(&excerpt(it))).collect();
    let voices = voices(score, &periods);
    let totals = |track: &Vec<Moment>| -> Vec<f64> {
        let sums = track.iter().scan(0.0, |sum, it| {
            *sum += it.prominence();
            Some(*sum)
        });
        sums.collect()
    };
    let totals: Vec<_> = voices.iter().map(totals).collect();
    let choose = |tick: usize| {
        let candidates = voices.iter().zip(&totals).filter_map(|(track, totals)| {
            let [from, to] = [tick.saturating_sub(PHRASE), (tick + PHRASE).min(track.len() - 1)];
            let usual = (totals[to] - totals[from]) / (2 * PHRASE) as f64;
            // A note that has nearly died away gives way to the accompaniment.
            (track[tick].prominence() > usual / 4.0).then_some((usual, track[tick]))
        });
        candidates.max_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
    };
    sequence(score, choose)
}

/// What one track sounds like at one tick.
#[derive(Clone, Copy, Default)]
struct Moment {
    frequency: f64,
    loudness: f32,
    has_pitch: bool,
    /// Whether a note is sounding, or was at the tick before: the gap that parts two notes is theirs.
    is_held: bool,
}

impl Moment {
    fn prominence(&self) -> f64 {
        let weight = if self.has_pitch { self.frequency.min(1000.0) } else { 10.0 };
        f64::from(self.loudness) * weight
    }
}

fn voices(score: &Score, periods: &[Option<f64>]) -> Vec<Vec<Moment>> {
    let describe = |(waveform, period): (&Waveform, &Option<f64>)| {
        let loudness: Vec<_> =
            waveform.values.chunks(LOUDNESS_WINDOW).map(root_mean_square).collect();
        (period.unwrap_or_else(|| pitch::crossing_period(&excerpt(waveform))), loudness)
    };
    let waveforms: Vec<_> = score.waveforms.iter().zip(periods).map(describe).collect();
    let moments = |track: &Vec<Tick>| {
        let mut was_sounding = false;
        let moment = |(tick, playing): (&Tick, Option<(usize, f64)>)| {
            let Some((index, position)) = playing else { return Moment::default() };
            let (period, loudness) = &waveforms[index];
            Moment {
                frequency: f64::from(tick.step) * RATE / period,
                loudness: tick.volume * loudness[position as usize / LOUDNESS_WINDOW],
                has_pitch: periods[index].is_some(),
                is_held: std::mem::replace(&mut was_sounding, tick.volume > 0.0)
                    || tick.volume > 0.0,
            }
        };
        track.iter().zip(score.positions(track)).map(moment).collect()
    };
    score.sequence.tracks.iter().map(moments).collect()
}

/// A steady stretch of a waveform: past its attack, and round its loop if it is short.
fn excerpt(waveform: &Waveform) -> Vec<f32> {
    let start = (waveform.values.len() / 8).min(WAVEFORM_WINDOW);
    (start..start + WAVEFORM_WINDOW).map(|index| waveform.at(index)).collect()
}

fn sequence(score: &Score, choose: impl Fn(usize) -> Option<Moment>) -> Sequence {
    let Sequence { tick_lengths, loop_start, .. } = &score.sequence;
    let moments = (0..tick_lengths.len()).map(|tick| choose(tick).unwrap_or_default());
    let tones: Vec<_> = moments.map(|it| (it.frequency, it.loudness)).collect();
    Sequence {
        tick_lengths: tick_lengths.clone(),
        tracks: vec![to_track(&tones)],
        loop_start: *loop_start,
    }
}

/// Brings frequencies and loudnesses into a buzzer's range. It is faint, so the loudest moment gets
/// full volume and quiet ones are raised.
fn to_track(tones: &[(f64, f32)]) -> Vec<Tick> {
    let loudest = tones.iter().fold(f32::MIN_POSITIVE, |most, it| most.max(it.1));
    let tick = |&(frequency, loudness): &(f64, f32)| {
        if loudness < loudest * FLOOR || frequency <= 0.0 {
            return Tick::default();
        }
        let octaves = |ratio: f64| libm::log2(ratio).ceil().max(0.0);
        let frequency =
            frequency * libm::exp2(octaves(LOWEST / frequency) - octaves(frequency / HIGHEST));
        let volume = ((loudness / loudest).sqrt() * VOLUMES).round() / VOLUMES;
        Tick { start: None, step: frequency as f32, volume }
    };
    tones.iter().map(tick).collect()
}
