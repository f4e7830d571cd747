//! Sampled sound: eight voices of effects over the tracks of a tune.

use super::fade::Fade;
use super::music::Playlist;
use super::sequencer::{Cursor, Metronome};
use super::voice::{SUM_SHIFT, Samples, Voice};
use super::{BLOCK, Command, Note, SoundCommand, scale};
use crate::pack::SoundBank;
use crate::pack::format::{FULL_VOLUME, MAX_TRACKS, SILENCE, Tune, event};

/// Effects that can sound at once.
const VOICES: usize = 8;
/// What the limiter gives back in each block: from half volume it recovers in a second and a half.
const LIMITER_RELEASE: u16 = 8;

/// Plays [`SoundCommand`]s as mono samples at [`SAMPLE_RATE`](crate::SAMPLE_RATE). They are the same
/// on every CPU, however the output is cut into buffers.
///
/// It is plain data, so it can be a `static` that an interrupt uses. Each of `TRACKS` takes 20
/// bytes, and a tune's tracks past those are silent: see [`SoundBank::tracks`].
///
/// ```
/// use isolume_core::{Mixer, World};
///
/// fn sound_a_frame(world: &mut World<'_>, mixer: &mut Mixer, out: &mut [i16]) {
///     if let Some(bank) = world.pack().sound_bank() {
///         world.emit_sound(&mut |command| mixer.apply(&bank, command));
///         mixer.render(&bank, out);
///     }
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Mixer<const TRACKS: usize = MAX_TRACKS> {
    effects: [EffectVoice; VOICES],
    tracks: [Track; TRACKS],
    playlist: Playlist,
    metronome: Metronome,
    music_level: u16,
    effects_level: u16,
    /// Scales everything, and falls when the sum clips.
    limiter: u16,
    /// How much of the present block has been rendered.
    block_done: u16,
    /// The greatest magnitude that has clipped in the present block.
    clipped: u32,
    /// Counts the effects started, to tell which is the oldest.
    started: u16,
}

#[derive(Clone, Copy, Debug)]
struct Track {
    cursor: Cursor,
    voice: Voice,
}

impl Track {
    const START: Self = Self { cursor: Cursor::START, voice: Voice::SILENT };
}

#[derive(Clone, Copy, Debug)]
struct EffectVoice {
    voice: Voice,
    step: u32,
    fade: Fade,
    /// The effect's own volume.
    volume: u16,
    effect: u16,
    /// The value of [`Mixer::started`] when it did.
    serial: u16,
    priority: u8,
    repeats: bool,
    /// The loop slot that holds it. Nothing takes the voice from a slot.
    slot: Option<u8>,
}

impl EffectVoice {
    const FREE: Self = Self {
        voice: Voice::SILENT,
        step: 0,
        fade: Fade::steady(0),
        volume: 0,
        effect: SILENCE,
        serial: 0,
        priority: 0,
        repeats: false,
        slot: None,
    };

    /// Fades it out, and lets any other effect take its voice meanwhile.
    fn release(&mut self, ticks: u16) {
        self.fade.go_to(0, ticks);
        (self.priority, self.slot) = (0, None);
    }
}

impl<const TRACKS: usize> Mixer<TRACKS> {
    /// A silent mixer.
    pub const fn new() -> Self {
        const { assert!(TRACKS <= MAX_TRACKS, "no tune has more than 32 tracks") };
        Self {
            effects: [EffectVoice::FREE; VOICES],
            tracks: [Track::START; TRACKS],
            playlist: Playlist::SILENT,
            metronome: Metronome::START,
            music_level: FULL_VOLUME,
            effects_level: FULL_VOLUME,
            limiter: FULL_VOLUME,
            block_done: 0,
            clipped: 0,
            started: 0,
        }
    }

    /// Takes a command from a world whose pack has this bank. It counts from the next sample.
    pub fn apply(&mut self, bank: &SoundBank<'_>, command: SoundCommand) {
        match command.0 {
            Command::Play { note, priority, fade } => self.start(bank, note, priority, fade, None),
            Command::Stop { effect, fade } => {
                for voice in &mut self.effects {
                    if voice.slot.is_none() && voice.effect == effect {
                        voice.release(fade);
                    }
                }
            }
            Command::Loop { slot, note, fade } => {
                if let Some(voice) = self.effects.iter_mut().find(|it| it.slot == Some(slot)) {
                    match bank.effects().get(usize::from(note.effect)) {
                        Some(effect) if voice.effect == note.effect => {
                            voice.step = note.transpose(effect.step);
                            return voice.fade.go_to(note.volume, fade);
                        }
                        _ => voice.release(fade),
                    }
                }
                self.start(bank, note, u8::MAX, fade, Some(slot));
            }
            Command::Music { tune, restart, fade_out, fade_in } => {
                self.playlist.change(tune, restart, fade_out, fade_in);
                self.start_next_tune();
            }
            Command::Levels { music, effects } => {
                (self.music_level, self.effects_level) = (music, effects);
            }
        }
    }

    /// Fills `out` with the next samples. Multiples of 128 cost least.
    pub fn render(&mut self, bank: &SoundBank<'_>, mut out: &mut [i16]) {
        let samples = Samples { records: bank.samples(), pcm: bank.pcm() };
        let mut sums = [0; BLOCK];
        while !out.is_empty() {
            let count = out.len().min(BLOCK - usize::from(self.block_done) % BLOCK);
            let ((part, rest), sums) = (out.split_at_mut(count), &mut sums[..count]);
            if let Some(tune) = bank.tunes().get(usize::from(self.playlist.tune)) {
                self.mix_music(bank, tune, &samples, sums);
            }
            let level = scale(self.effects_level, self.limiter);
            for it in self.effects.iter_mut().filter(|it| !it.voice.is_silent()) {
                let volume = scale(scale(it.volume, it.fade.volume()), level);
                it.voice.mix(&samples, it.step, volume, it.repeats, sums);
            }
            self.clipped = self.clipped.max(drain(sums, part));
            self.block_done += count as u16;
            if usize::from(self.block_done) == BLOCK {
                self.end_block();
            }
            out = rest;
        }
    }

    /// Takes a free voice, or else the oldest of the lowest priority, if that is no higher.
    fn start(
        &mut self,
        bank: &SoundBank<'_>,
        note: Note,
        priority: u8,
        fade: u16,
        slot: Option<u8>,
    ) {
        let Some(effect) = bank.effects().get(usize::from(note.effect)) else { return };
        let serial = self.started.wrapping_add(1);
        let claim = |it: &&mut EffectVoice| match it.voice.is_silent() {
            true => 0,
            false => (u32::from(it.priority) + 1) << 16 | u32::from(it.serial.wrapping_sub(serial)),
        };
        let weakest = self.effects.iter_mut().filter(|it| it.slot.is_none()).min_by_key(claim);
        if let Some(voice) = weakest.filter(|it| it.voice.is_silent() || it.priority <= priority) {
            self.started = serial;
            *voice = EffectVoice {
                voice: Voice::start(effect.sample),
                step: note.transpose(effect.step),
                fade: Fade::rising(note.volume, fade),
                volume: effect.volume,
                effect: note.effect,
                serial,
                priority,
                repeats: slot.is_some(),
                slot,
            };
        }
    }

    fn start_next_tune(&mut self) {
        if self.playlist.start_next() {
            self.tracks.fill(Track::START);
            self.metronome = Metronome::START;
        }
    }

    fn mix_music(
        &mut self,
        bank: &SoundBank<'_>,
        tune: &Tune,
        samples: &Samples<'_>,
        mut sums: &mut [i32],
    ) {
        let tracks = &mut self.tracks[..TRACKS.min(tune.tracks.len as usize)];
        let level = scale(scale(self.music_level, self.limiter), self.playlist.fade.volume());
        let level = u32::from(scale(tune.volume, level));
        while !sums.is_empty() {
            if self.metronome.left == 0 {
                for (index, track) in tracks.iter_mut().enumerate() {
                    let events = || bank.track(tune.tracks.start.wrapping_add(index as u32));
                    if let Some(sample) = track.cursor.tick(events, &mut self.metronome) {
                        track.voice = samples.voice(tune.first_sample.saturating_add(sample));
                    }
                }
                self.metronome.begin_tick();
            }
            let (part, rest) = sums.split_at_mut(sums.len().min(self.metronome.left.into()));
            for Track { cursor, voice } in tracks.iter_mut().filter(|it| !it.voice.is_silent()) {
                let volume = (u32::from(cursor.volume) * level) >> event::VOLUME_BITS;
                voice.mix(samples, event::step(cursor.pitch), volume as u16, false, part);
            }
            self.metronome.left -= part.len() as u16;
            sums = rest;
        }
    }

    fn end_block(&mut self) {
        self.block_done = 0;
        self.playlist.fade.advance();
        self.start_next_tune();
        for it in self.effects.iter_mut().filter(|it| !it.voice.is_silent()) {
            it.fade.advance();
            if it.slot.is_none() && it.fade.has_faded_out() {
                it.voice = Voice::SILENT;
            }
        }
        self.limiter = match core::mem::take(&mut self.clipped) {
            0 => (self.limiter + LIMITER_RELEASE).min(FULL_VOLUME),
            peak => (u32::from(self.limiter) * i16::MAX as u32 / peak) as u16,
        };
    }
}

impl<const TRACKS: usize> Default for Mixer<TRACKS> {
    fn default() -> Self {
        Self::new()
    }
}

/// Turns sums into samples and zeroes them. Gives the greatest magnitude that clipped, or 0.
#[inline(never)]
fn drain(sums: &mut [i32], out: &mut [i16]) -> u32 {
    let mut clipped = 0;
    for (sum, out) in sums.iter_mut().zip(out) {
        let value = core::mem::take(sum) >> SUM_SHIFT;
        *out = i16::try_from(value).unwrap_or_else(|_| {
            clipped = value.unsigned_abs().max(clipped);
            if value < 0 { i16::MIN } else { i16::MAX }
        });
    }
    clipped
}
