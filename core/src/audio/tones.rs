//! Sound on a buzzer: the one-voice form of each effect and tune, and the rule for which is heard.

use super::fade::Fade;
use super::music::Playlist;
use super::sequencer::{Cursor, Metronome};
use super::{BLOCK, Command, LOOPS, Note, SoundCommand, scale};
use crate::math::Fx;
use crate::pack::SoundBank;
use crate::pack::format::{FULL_VOLUME, SAMPLE_RATE, SILENCE, event};

/// The lowest and highest tones, in 256ths of a hertz.
const LOWEST: u32 = 100 << 8;
const HIGHEST: u32 = 8000 << 8;
/// A sample lasts `1_000_000 / SAMPLE_RATE` microseconds; both are divided by this to fit 32 bits.
const COMMON_FACTOR: u32 = 50;

/// A square wave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tone {
    /// In hertz, from 100 to 8,000.
    pub frequency: Fx,
    /// Its amplitude, from 1 to 255.
    pub volume: u8,
}

/// Plays [`SoundCommand`]s as one square wave, for a buzzer.
///
/// The effect of the highest priority is heard, or the newest of equals, and the others are dropped.
/// Music keeps time under it. An effect of priority 0 is heard only when there is no music, and the
/// loudest loop only when there is nothing else.
#[derive(Clone, Debug)]
pub struct TonePlayer {
    playlist: Playlist,
    music: Line,
    effect: EffectLine,
    priority: u8,
    loops: [Note; LOOPS],
    loudest_loop: EffectLine,
    music_level: u16,
    effects_level: u16,
    /// Time that has not yet made a whole sample, and samples that have not made a block.
    spare_time: u32,
    spare_samples: u32,
}

/// A one-voice form being played.
#[derive(Clone, Copy, Debug)]
struct Line {
    cursor: Cursor,
    metronome: Metronome,
}

impl Line {
    const START: Self = Self { cursor: Cursor::START, metronome: Metronome::START };

    /// Plays the ticks that start within so many samples, or at their end.
    fn advance(&mut self, events: &[u16], mut samples: u32) {
        while let Some(rest) = samples.checked_sub(self.metronome.left.into()) {
            self.cursor.tick(|| events, &mut self.metronome);
            self.metronome.begin_tick();
            samples = rest;
        }
        self.metronome.left -= samples as u16;
    }

    fn tone(&self, frequency: u32, level: u16) -> Option<Tone> {
        // The event's volume has two bits more than a tone's.
        let volume = (scale(self.cursor.volume, level) >> (event::VOLUME_BITS - 8)) as u8;
        let frequency = Fx::from_bits((frequency.clamp(LOWEST, HIGHEST) << 8) as i32);
        (volume > 0).then_some(Tone { frequency, volume })
    }
}

#[derive(Clone, Copy, Debug)]
struct EffectLine {
    line: Line,
    note: Note,
    fade: Fade,
}

impl EffectLine {
    const SILENT: Self = Self { line: Line::START, note: Note::SILENT, fade: Fade::steady(0) };

    fn start(note: Note, fade: u16) -> Self {
        Self { line: Line::START, note, fade: Fade::rising(note.volume, fade) }
    }

    fn is_playing(&self) -> bool {
        !self.fade.has_faded_out() && !self.line.cursor.has_ended()
    }

    fn advance(&mut self, bank: &SoundBank<'_>, samples: u32) {
        match bank.effects().get(usize::from(self.note.effect)).filter(|_| self.is_playing()) {
            Some(it) => self.line.advance(bank.track(it.tones), self.note.transpose(samples)),
            None => *self = Self::SILENT,
        }
    }

    fn tone(&self, level: u16) -> Option<Tone> {
        let frequency = self.note.transpose(event::step(self.line.cursor.pitch));
        self.line.tone(frequency, scale(self.fade.volume(), level))
    }
}

impl TonePlayer {
    /// A silent player.
    pub const fn new() -> Self {
        Self {
            playlist: Playlist::SILENT,
            music: Line::START,
            effect: EffectLine::SILENT,
            priority: 0,
            loops: [Note::SILENT; LOOPS],
            loudest_loop: EffectLine::SILENT,
            music_level: FULL_VOLUME,
            effects_level: FULL_VOLUME,
            spare_time: 0,
            spare_samples: 0,
        }
    }

    /// Takes a command from a world whose pack has this bank.
    pub fn apply(&mut self, bank: &SoundBank<'_>, command: SoundCommand) {
        match command.0 {
            Command::Play { note, priority, fade } => {
                if priority >= self.priority || !self.effect.is_playing() {
                    (self.effect, self.priority) = (EffectLine::start(note, fade), priority);
                    self.effect.advance(bank, 0);
                }
            }
            Command::Stop { effect, fade } => {
                if effect == self.effect.note.effect {
                    self.effect.fade.go_to(0, fade);
                }
            }
            Command::Loop { slot, note, fade } => {
                if let Some(held) = self.loops.get_mut(usize::from(slot)) {
                    *held = note;
                }
                let loudest = self.loudest();
                if loudest.effect == self.loudest_loop.note.effect {
                    self.loudest_loop.note = loudest;
                } else if loudest.effect != SILENCE {
                    self.loudest_loop = EffectLine::start(loudest, fade);
                }
                self.loudest_loop.fade.go_to(loudest.volume, fade);
            }
            Command::Music { tune, restart, fade_out, fade_in } => {
                self.playlist.change(tune, restart, fade_out, fade_in);
            }
            Command::Levels { music, effects } => {
                (self.music_level, self.effects_level) = (music, effects);
            }
        }
    }

    /// Lets up to a second pass, and gives what is to sound from now on. Call it every few
    /// milliseconds.
    pub fn advance(&mut self, bank: &SoundBank<'_>, micros: u32) -> Option<Tone> {
        let time = self.spare_time + micros.min(1_000_000) * (SAMPLE_RATE / COMMON_FACTOR);
        let samples = time / (1_000_000 / COMMON_FACTOR);
        self.spare_time = time - samples * (1_000_000 / COMMON_FACTOR);
        self.spare_samples += samples;
        while let Some(rest) = self.spare_samples.checked_sub(BLOCK as u32) {
            self.spare_samples = rest;
            self.playlist.fade.advance();
            self.effect.fade.advance();
            self.loudest_loop.fade.advance();
        }

        let is_new = self.playlist.start_next();
        if is_new {
            self.music = Line::START;
        }
        let tune = bank.tunes().get(usize::from(self.playlist.tune));
        if let Some(tune) = tune {
            self.music.advance(bank.track(tune.tones), if is_new { 0 } else { samples });
        }
        self.effect.advance(bank, samples);
        self.loudest_loop.advance(bank, samples);
        if self.loudest_loop.line.cursor.has_ended() {
            self.loudest_loop.line = Line::START;
            self.loudest_loop.advance(bank, 0);
        }

        let has_music = tune.is_some() && self.music_level > 0 && !self.music.cursor.has_ended();
        let has_effect = self.effect.is_playing() && self.effects_level > 0;
        if has_effect && (self.priority > 0 || !has_music) {
            self.effect.tone(self.effects_level)
        } else if has_music {
            let level = scale(self.playlist.fade.volume(), self.music_level);
            self.music.tone(event::step(self.music.cursor.pitch), level)
        } else {
            self.loudest_loop.tone(self.effects_level)
        }
    }

    fn loudest(&self) -> Note {
        self.loops.iter().copied().max_by_key(|it| it.volume).unwrap_or(Note::SILENT)
    }
}

impl Default for TonePlayer {
    fn default() -> Self {
        Self::new()
    }
}
