//! Effects and tunes, as the pack's audio section.

use std::collections::{BTreeMap, HashMap};

use bytemuck::Pod;
use isolume_core::format::{
    self, AudioHeader, AudioWord, Effect, FULL_VOLUME, Sample, Span, event,
};

use super::Builder;
use super::tracks::{self, State};
use crate::art::{ArtError, report_art};
use crate::audio::{Sequence, Start, Tick, Waveform};
use crate::diagnostic::Report;
use crate::limits;
use crate::model::{Audio, Sound, Tune};
use crate::units::fx;

/// A loop is repeated to at least this length, as the mixer spends time on each turn of it.
const SHORTEST_LOOP: usize = 64;

pub(super) fn write(pack: &mut Builder, audio: &Audio, report: &Report) {
    if audio.sounds.is_empty() && audio.tunes.is_empty() {
        return;
    }
    let (mut bank, mut sizes) = (Bank::default(), Vec::new());
    for sound in &audio.sounds {
        match bank.effect(pack, sound) {
            Ok(bytes) => sizes.push((("sound", sound.name.clone()), bytes)),
            Err(error) => return report_art(report, sound.at, &error),
        }
    }
    for tune in &audio.tunes {
        match bank.tune(pack, tune) {
            Ok(bytes) => sizes.push((("music", tune.name.clone()), bytes)),
            Err(error) => return report_art(report, tune.at, &error),
        }
    }
    let bytes = bank.finish(audio);
    pack.extend(&bytes.chunks(4).map(bytemuck::pod_read_unaligned).collect::<Vec<AudioWord>>());
    // All of the section is counted as tables first, and then each asset takes its share.
    let tables = ("sound tables", String::new());
    pack.record_size(tables.0, &tables.1);
    for (asset, bytes) in sizes {
        pack.sizes.entry(tables.clone()).and_modify(|it| *it -= bytes);
        pack.sizes.insert(asset, bytes);
    }
}

#[derive(Default)]
struct Bank {
    effects: Vec<Effect>,
    tunes: Vec<format::Tune>,
    tracks: Vec<Span>,
    samples: Vec<Sample>,
    events: Vec<u16>,
    pcm: Vec<i8>,
    /// Where each waveform's values are in `pcm`, so that equal ones are stored once.
    stored: HashMap<Vec<i8>, u32>,
}

impl Bank {
    /// Adds an effect, and gives the bytes that it takes.
    fn effect(&mut self, pack: &mut Builder, sound: &Sound) -> Result<usize, ArtError> {
        let before = self.bytes();
        let waveform = Waveform::new(sound.recording.values.clone(), None);
        let (sample, gain) = self.waveform(&waveform);
        self.samples.push(sample);
        let tones = self.tones(&sound.tones, sound.volume)?;
        let bytes = self.grown_since(before)? + size_of::<Effect>();
        self.effects.push(Effect {
            name: pack.name(&sound.name),
            step: (sound.recording.step() * 65536.0).round() as u32,
            range: fx(sound.range.unwrap_or(0.0)),
            tones,
            bytes: bytes as u32,
            sample: self.samples.len() as u16 - 1,
            volume: volume(gain * sound.volume),
            priority: sound.priority,
            looping: sound.looping.into(),
            reserved: 0,
        });
        Ok(bytes)
    }

    /// Adds a tune, and gives the bytes that it takes.
    fn tune(&mut self, pack: &mut Builder, tune: &Tune) -> Result<usize, ArtError> {
        let (before, first_sample) = (self.bytes(), self.samples.len());
        let (score, sequence) = (&tune.score, &tune.score.sequence);
        let heard = || sequence.tracks.iter().filter(|it| it.iter().any(|tick| tick.volume > 0.0));
        // Each place that a waveform is started from is a sample of its own.
        let (mut waveforms, mut samples) = (BTreeMap::new(), BTreeMap::new());
        for start @ Start { waveform, offset } in heard().flatten().filter_map(|it| it.start) {
            let index = usize::from(waveform);
            let (whole, _) =
                *waveforms.entry(index).or_insert_with(|| self.waveform(&score.waveforms[index]));
            samples.entry(start).or_insert_with(|| {
                self.samples.push(Sample { offset, ..whole });
                self.samples.len() - 1 - first_sample
            });
        }
        if samples.len() > usize::from(event::MAX_OPERAND) {
            let cause =
                format!("the tune starts its samples from {} different places", samples.len());
            return Err(ArtError::new(cause, format!("the limit is {}", event::MAX_OPERAND)));
        }
        // The volumes that make up for each waveform's having been raised to full scale.
        let scaled = |track: &Vec<Tick>| -> Vec<Tick> {
            let mut gain = 0.0;
            let scale = |tick: &Tick| {
                gain = tick.start.map_or(gain, |it| waveforms[&usize::from(it.waveform)].1);
                Tick { volume: tick.volume * gain as f32, ..*tick }
            };
            track.iter().map(scale).collect()
        };
        let ticks: Vec<_> = heard().map(scaled).collect();
        let loudest =
            ticks.iter().flatten().fold(f32::MIN_POSITIVE, |most, it| most.max(it.volume));
        let first_track = self.tracks.len() as u32;
        for (index, track) in ticks.iter().enumerate() {
            let state = |(tick, &length): (&Tick, &u16)| State {
                tick_length: if index == 0 { length } else { 0 },
                start: tick.start.map(|it| samples[&it] as u16),
                pitch: (tick.step > 0.0).then(|| tracks::pitch(f64::from(tick.step) * 65536.0)),
                volume: event_volume(tick.volume / loudest),
            };
            self.track(
                &track.iter().zip(&sequence.tick_lengths).map(state).collect::<Vec<_>>(),
                sequence,
            )?;
        }
        let tones = self.tones(&tune.tones, tune.volume)?;
        let bytes = self.grown_since(before)? + size_of::<format::Tune>();
        self.tunes.push(format::Tune {
            name: pack.name(&tune.name),
            tracks: Span { start: first_track, len: ticks.len() as u32 },
            tones,
            bytes: bytes as u32,
            first_sample: first_sample as u16,
            volume: volume(f64::from(loudest) * tune.volume),
            looping: sequence.loop_start.is_some().into(),
        });
        Ok(bytes)
    }

    /// Stores a waveform at full scale, to make the most of 8 bits. Also gives the volume that undoes that.
    fn waveform(&mut self, waveform: &Waveform) -> (Sample, f64) {
        let peak = waveform.values.iter().fold(f32::MIN_POSITIVE, |most, it| most.max(it.abs()));
        let mut values: Vec<i8> =
            waveform.values.iter().map(|it| (it / peak * 127.0).round() as i8).collect();
        let start = waveform.loop_start.unwrap_or(values.len());
        while (1..SHORTEST_LOOP).contains(&(values.len() - start)) {
            values.extend_from_within(start..);
        }
        let length = values.len() as u32;
        values.push(values.get(start).copied().unwrap_or(0));
        let place = *self.stored.entry(values).or_insert_with_key(|values| {
            self.pcm.extend(values);
            (self.pcm.len() - values.len()) as u32
        });
        let sample = Sample {
            start: place,
            end: place + length,
            loop_length: length - start as u32,
            offset: 0,
        };
        (sample, f64::from(peak) * 128.0 / 127.0)
    }

    /// Adds a one-voice form, and gives the index of its track.
    fn tones(&mut self, tones: &Sequence, volume: f64) -> Result<u32, ArtError> {
        let state = |(tick, &tick_length): (&Tick, &u16)| State {
            tick_length,
            start: None,
            pitch: (tick.volume > 0.0).then(|| tracks::pitch(f64::from(tick.step) * 256.0)),
            volume: event_volume(tick.volume * volume as f32),
        };
        self.track(
            &tones.tracks[0].iter().zip(&tones.tick_lengths).map(state).collect::<Vec<_>>(),
            tones,
        )?;
        Ok(self.tracks.len() as u32 - 1)
    }

    fn track(&mut self, states: &[State], sequence: &Sequence) -> Result<(), ArtError> {
        let events = tracks::encode(states, sequence.loop_start).ok_or_else(|| {
            ArtError::new(
                "one channel of the tune changes more than 65,000 times",
                "shorten it, or split it in two",
            )
        })?;
        self.tracks.push(Span { start: self.events.len() as u32, len: events.len() as u32 });
        self.events.extend(events);
        Ok(())
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.tracks[..])
            + size_of_val(&self.samples[..])
            + size_of_val(&self.events[..])
            + self.pcm.len()
    }

    fn grown_since(&self, before: usize) -> Result<usize, ArtError> {
        let cause = if self.bytes() > limits::SOUND_BYTES {
            format!("the pack's sound passes {} MB here", limits::SOUND_BYTES >> 20)
        } else if self.samples.len() >= usize::from(format::SILENCE) {
            format!("the pack's sound passes {} samples here", format::SILENCE)
        } else {
            return Ok(self.bytes() - before);
        };
        Err(ArtError::new(cause, "use less, or several packs"))
    }

    fn finish(&self, audio: &Audio) -> Vec<u8> {
        fn append<T: Pod>(bytes: &mut Vec<u8>, records: &[T]) -> Span {
            let span = Span { start: bytes.len() as u32, len: size_of_val(records) as u32 };
            bytes.extend(bytemuck::cast_slice::<T, u8>(records));
            bytes.resize(bytes.len().next_multiple_of(4), 0);
            span
        }
        let mut bytes = vec![0; size_of::<AudioHeader>()];
        let header = AudioHeader {
            effects: append(&mut bytes, &self.effects),
            tunes: append(&mut bytes, &self.tunes),
            tracks: append(&mut bytes, &self.tracks),
            samples: append(&mut bytes, &self.samples),
            hums: append(&mut bytes, &audio.hums),
            frame_sounds: append(&mut bytes, &audio.frame_sounds),
            scene_music: append(&mut bytes, &audio.scene_music),
            events: append(&mut bytes, &self.events),
            pcm: append(&mut bytes, &self.pcm),
        };
        bytes[..size_of::<AudioHeader>()].copy_from_slice(bytemuck::bytes_of(&header));
        bytes
    }
}

fn volume(share: f64) -> u16 {
    (share.min(1.0) * f64::from(FULL_VOLUME)).round() as u16
}

fn event_volume(share: f32) -> u16 {
    (share * f32::from(event::MAX_VOLUME)).round() as u16
}
