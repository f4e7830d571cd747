//! Turning [`SoundCommand`]s into samples, or into the tones of one square wave.
//!
//! Nothing here reads the world, and the world never reads anything back, so play cannot depend on
//! the audio clock. Volumes run from 0 to `FULL_VOLUME`, and times are in samples of output.

mod command;
mod fade;
mod mixer;
mod music;
mod sequencer;
#[cfg(all(target_arch = "arm", target_os = "none", not(feature = "no-fast-path")))]
#[allow(unsafe_code)]
mod thumb;
mod tones;
mod voice;

pub use command::SoundCommand;
pub use mixer::Mixer;
pub use tones::{Tone, TonePlayer};

pub(crate) use command::{Command, LOOPS, NORMAL_PITCH, Note};

use crate::pack::format::FULL_VOLUME;

/// Fades move on once in this many samples, which is 5.8 ms.
const BLOCK: usize = 128;

/// One volume scaled by another.
pub(crate) fn scale(volume: u16, by: u16) -> u16 {
    (u32::from(volume) * u32::from(by) / u32::from(FULL_VOLUME)) as u16
}
