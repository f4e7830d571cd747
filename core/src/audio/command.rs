//! What the world tells a mixer.

/// The most loops and hums that sound at once. The other voices are left for short effects.
pub(crate) const LOOPS: usize = 4;
/// The pitch at which an effect sounds as it was made.
pub(crate) const NORMAL_PITCH: u16 = 1 << 12;

/// A change to what is sounding, from [`World::emit_sound`](crate::World::emit_sound) for a
/// [`Mixer`](crate::Mixer) or a [`TonePlayer`](crate::TonePlayer).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoundCommand(pub(crate) Command);

impl SoundCommand {
    /// The most that one call of [`World::emit_sound`](crate::World::emit_sound) gives.
    pub const MOST_PER_CALL: usize = 20;
}

/// Effects and tunes are indices in the bank, and fades are in game ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Play {
        note: Note,
        priority: u8,
        fade: u16,
    },
    /// Stops whatever [`Command::Play`] has started of one effect.
    Stop {
        effect: u16,
        fade: u16,
    },
    /// Starts, changes or, with `SILENCE`, ends the loop in one of [`LOOPS`] slots.
    Loop {
        slot: u8,
        note: Note,
        fade: u16,
    },
    /// A tune that is playing already goes on, unless it is to restart.
    Music {
        tune: u16,
        restart: bool,
        fade_out: u16,
        fade_in: u16,
    },
    Levels {
        music: u16,
        effects: u16,
    },
}

/// An effect, and how to play it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Note {
    pub(crate) effect: u16,
    pub(crate) volume: u16,
    pub(crate) pitch: u16,
}

impl Note {
    pub(crate) const SILENT: Self =
        Self { effect: crate::pack::format::SILENCE, volume: 0, pitch: NORMAL_PITCH };

    /// A rate of up to 2^23, raised or lowered by the pitch.
    pub(super) fn transpose(&self, rate: u32) -> u32 {
        let (pitch, unit) = (u32::from(self.pitch), u32::from(NORMAL_PITCH));
        (rate / unit).wrapping_mul(pitch).wrapping_add(rate % unit * pitch / unit)
    }
}
