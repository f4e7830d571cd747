//! Pack records for sound. They share one section, so that a platform can hand it to an audio
//! thread or an interrupt without the rest of the pack.
//!
//! The compiler plays each tune through and keeps what each channel does as a *track* of events.
//! The engine therefore knows nothing of tracker effects, envelopes or notes.

#![allow(missing_docs, reason = "part of the hidden pack format")]

use super::format::{Name, Span, records};
use super::optional::HAS_SOUND;
use super::{MusicId, Pack, SoundId};
use crate::math::Fx;
use bytemuck::Pod;

/// Samples a second, on every platform.
pub const SAMPLE_RATE: u32 = 22_050;
/// Full volume in records and commands.
pub const FULL_VOLUME: u16 = 1 << 12;
/// The most tracks in a tune.
pub const MAX_TRACKS: usize = 32;
/// Stands for "none" in the index of a sound or a tune.
pub const SILENCE: u16 = u16::MAX;

records! {
    /// The section is an [`AudioHeader`] and the arrays that it points to.
    AudioWord {
        bits: u32,
    }

    /// Each span is in bytes from the start of the section, and starts on a multiple of 4.
    AudioHeader {
        effects: Span,
        tunes: Span,
        /// A [`Span`] of `events` for each track.
        tracks: Span,
        samples: Span,
        /// 16-bit [`event`]s.
        events: Span,
        /// Signed 8-bit samples.
        pcm: Span,
        /// By rising `owner`.
        hums: Span,
        frame_sounds: Span,
        scene_music: Span,
    }

    /// A `<sound>`.
    Effect {
        name: Name,
        /// Samples of `pcm` for each one of output, in 16.16.
        step: u32,
        /// The distance at which it fades out, or 0 to go by the screen's size.
        range: Fx,
        /// The track that is its one-voice form.
        tones: u32,
        /// What it adds to the pack.
        bytes: u32,
        sample: u16,
        volume: u16,
        priority: u8,
        looping: u8,
        reserved: u16,
    }

    /// A `<music>`.
    Tune {
        name: Name,
        tracks: Span,
        /// The track that is its one-voice form.
        tones: u32,
        /// What it adds to the pack.
        bytes: u32,
        /// Its events count samples from this one.
        first_sample: u16,
        /// What the greatest volume of an event stands for.
        volume: u16,
        looping: u32,
    }

    /// A run of `pcm`. The value at `end` is there only to interpolate toward.
    Sample {
        start: u32,
        end: u32,
        /// How far it goes back on reaching its end, or 0 if it stops there.
        loop_length: u32,
        /// How far in it begins to play.
        offset: u32,
    }

    Hum {
        /// The index of a placement, or that of a definition plus [`Hum::DEFINITION`].
        owner: u32,
        /// In `effects`, or [`SILENCE`] for a placement that overrides its definition.
        effect: u32,
    }

    /// An effect that starts with a frame of an animation.
    FrameSound {
        /// The hash of the animation's name.
        animation: u32,
        definition: u16,
        frame: u16,
        effect: u32,
    }

    SceneMusic {
        scene: u32,
        /// The hash of a tune's name, or 0 for none.
        tune: u32,
    }
}

impl Hum {
    pub const DEFINITION: u32 = 1 << 31;
}

/// What a track is made of. An event is one of these plus an operand in its low bits, and the
/// events up to the next wait happen at one tick of the tune. A track ends where its events do.
pub mod event {
    /// 15 bits: see [`step`].
    pub const PITCH: u16 = 0;
    /// 4 bits of ticks to wait afterwards, which may be 0, and then 10 bits of volume.
    pub const VOLUME: u16 = 0x8000;
    /// 12 bits: the ticks to wait.
    pub const WAIT: u16 = 0xc000;
    /// 12 bits: the sample to start.
    pub const START: u16 = 0xd000;
    /// 12 bits: how many earlier events to play again, from the index in the next word. They hold
    /// no `REPEAT` or `JUMP`.
    pub const REPEAT: u16 = 0xe000;
    /// 12 bits, not 0: the length of a tick from now on, in samples of output.
    pub const TICK_LENGTH: u16 = 0xf000;
    /// Goes on from the index in the next word.
    pub const JUMP: u16 = 0xf000;

    pub const MAX_OPERAND: u16 = 0xfff;
    pub const VOLUME_BITS: u32 = 10;
    pub const MAX_VOLUME: u16 = (1 << VOLUME_BITS) - 1;

    /// A pitch is 4 bits of exponent and 11 of mantissa. It stands for a 16.16 step through a
    /// sample, or in a one-voice form for 256ths of a hertz.
    pub const fn step(pitch: u16) -> u32 {
        (0x800 | pitch as u32 & 0x7ff) << (pitch >> 11 & 15) >> 4
    }
}

/// The effects and tunes of a [`Pack`], read in place.
#[derive(Clone, Copy)]
pub struct SoundBank<'a> {
    header: &'a AudioHeader,
    words: &'a [u32],
}

impl<'a> Pack<'a> {
    /// The pack's sound, if it has any.
    #[inline]
    pub fn sound_bank(&self) -> Option<SoundBank<'a>> {
        if HAS_SOUND {
            SoundBank::new(bytemuck::try_cast_slice(self.tables.audio).ok()?)
        } else {
            None
        }
    }
}

impl<'a> SoundBank<'a> {
    /// Opens a copy of another bank's [`words`](SoundBank::words).
    pub fn new(words: &'a [u32]) -> Option<Self> {
        let header = words.get(..size_of::<AudioHeader>() / 4)?;
        Some(Self { header: bytemuck::try_cast_slice(header).ok()?.first()?, words })
    }

    /// All of it, for a thread that needs a copy of its own.
    pub fn words(&self) -> &'a [u32] {
        self.words
    }

    /// The most tracks that any of its tunes has.
    pub fn tracks(&self) -> usize {
        self.tunes().iter().map(|it| it.tracks.len as usize).max().unwrap_or(0)
    }

    #[doc(hidden)]
    pub fn effects(&self) -> &'a [Effect] {
        self.table(self.header.effects)
    }

    #[doc(hidden)]
    pub fn tunes(&self) -> &'a [Tune] {
        self.table(self.header.tunes)
    }

    pub(crate) fn find_effect(&self, id: SoundId) -> Option<(u16, &'a Effect)> {
        (0..SILENCE).zip(self.effects()).find(|(_, it)| it.name.hash == id.0)
    }

    pub(crate) fn find_tune(&self, id: MusicId) -> Option<(u16, &'a Tune)> {
        (0..SILENCE).zip(self.tunes()).find(|(_, it)| it.name.hash == id.0)
    }

    /// The events of a track.
    pub(crate) fn track(&self, index: u32) -> &'a [u16] {
        let track = self.table::<Span>(self.header.tracks).get(index as usize);
        track.map_or(&[], |it| it.of(self.table(self.header.events)))
    }

    pub(crate) fn samples(&self) -> &'a [Sample] {
        self.table(self.header.samples)
    }

    pub(crate) fn pcm(&self) -> &'a [i8] {
        self.table(self.header.pcm)
    }

    pub(crate) fn hums(&self) -> &'a [Hum] {
        self.table(self.header.hums)
    }

    pub(crate) fn frame_sounds(&self) -> &'a [FrameSound] {
        self.table(self.header.frame_sounds)
    }

    pub(crate) fn scene_music(&self) -> &'a [SceneMusic] {
        self.table(self.header.scene_music)
    }

    /// Nothing in the section is checked when a pack is opened: whatever is out of range is empty.
    fn table<T: Pod>(&self, span: Span) -> &'a [T] {
        let bytes: &[u8] = bytemuck::cast_slice(self.words);
        bytemuck::try_cast_slice(span.of(bytes)).unwrap_or_default()
    }
}

impl core::fmt::Debug for SoundBank<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("SoundBank").field("bytes", &size_of_val(self.words)).finish()
    }
}
