//! Plays the mixer's samples on the default sound device, from a thread of its own.
//!
//! The game's thread only ever waits for a block to be mixed, so a slow frame cannot starve the
//! device, and a device that is missing, lost or stuck cannot hold up the game.

#[cfg_attr(any(windows, target_os = "macos"), path = "cpal.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "alsa.rs")]
mod device;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use isolume_core::{Game, Mixer, Pack, Runner, SAMPLE_RATE, SoundBank};

use crate::stderr::tell;
use device::Device;

const BLOCK_SAMPLES: usize = 128;
const BLOCK: Duration =
    Duration::from_nanos(1_000_000_000 * BLOCK_SAMPLES as u64 / SAMPLE_RATE as u64);
/// How much sound the device is asked to hold. With a block and a tick, that is under 60 ms.
const BUFFER: Duration = Duration::from_millis(30);
/// How often to look for a device while there is none.
const RETRY: Duration = Duration::from_secs(1);

type Block = [i16; BLOCK_SAMPLES];

/// What the two threads share.
#[derive(Default)]
struct Playback {
    /// A copy of the pack's sound, since the thread may outlast a pack that is reloaded.
    bank: Vec<u32>,
    mixer: Box<Mixer>,
    is_muted: bool,
}

impl Playback {
    /// Music keeps its place while it is muted.
    fn next_block(&mut self) -> Block {
        let mut block = [0; _];
        if let Some(bank) = SoundBank::new(&self.bank) {
            self.mixer.render(&bank, &mut block);
        }
        if self.is_muted { [0; _] } else { block }
    }
}

#[derive(Default)]
pub(crate) struct Audio {
    playback: Arc<Mutex<Playback>>,
    has_thread: bool,
}

impl Audio {
    /// Takes up a pack's sound. If that is as it was, whatever is playing goes on unbroken. No
    /// device is opened until a pack has any.
    pub(crate) fn load(&mut self, pack: &Pack<'_>) {
        let bank = pack.sound_bank().map_or(&[][..], |it| it.words());
        let mut playback = lock(&self.playback);
        if playback.bank != bank {
            (playback.bank, playback.mixer) = (bank.to_vec(), Box::default());
        }
        if !bank.is_empty() && !std::mem::replace(&mut self.has_thread, true) {
            let playback = Arc::downgrade(&self.playback);
            // It is never joined, as a stuck device would then keep the game from closing.
            let thread = std::thread::Builder::new().name("audio".into());
            if let Err(error) = thread.spawn(move || feed_device(&playback)) {
                tell(format!("There is no sound: {error}"));
            }
        }
    }

    /// Plays what the latest ticks have asked for.
    pub(crate) fn play<G: Game>(&self, runner: &mut Runner<'_, G>) {
        let mut commands = Vec::new();
        runner.emit_sound(&mut |command| commands.push(command));
        let Playback { bank, mixer, .. } = &mut *lock(&self.playback);
        if let Some(bank) = SoundBank::new(bank) {
            commands.into_iter().for_each(|command| mixer.apply(&bank, command));
        }
    }

    /// Gives whether it is now muted.
    pub(crate) fn toggle_mute(&self) -> bool {
        let mut playback = lock(&self.playback);
        playback.is_muted = !playback.is_muted;
        playback.is_muted
    }
}

fn lock(playback: &Mutex<Playback>) -> MutexGuard<'_, Playback> {
    playback.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs until the [`Audio`] is dropped. With no device it mixes all the same, by the clock, so that
/// one that is plugged in later joins the music where it has got to.
fn feed_device(playback: &Weak<Mutex<Playback>>) {
    let (mut device, mut has_reported) = (None, false);
    let (mut block_due, mut retry_due) = (Instant::now(), Instant::now());
    loop {
        if device.is_none() && Instant::now() >= retry_due {
            device = Device::open();
            retry_due = Instant::now() + RETRY;
            if device.is_none() && !has_reported {
                tell("There is no sound device, so the game is silent until one appears");
            }
            has_reported = device.is_none();
        }
        let Some(block) = playback.upgrade().map(|it| lock(&it).next_block()) else { return };
        device.take_if(|it| it.write(&block).is_none());
        if device.as_ref().is_some_and(Device::keeps_time) {
            block_due = Instant::now();
        } else {
            block_due += BLOCK;
            std::thread::sleep(block_due.saturating_duration_since(Instant::now()));
        }
    }
}
