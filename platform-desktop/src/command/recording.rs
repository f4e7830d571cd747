//! What a world's ticks sound like, as a WAV file.

use isolume_core::{Mixer, SAMPLE_RATE, TICKS_PER_SECOND, World};

use super::Failure;

const MOST_MINUTES: u64 = 60;

#[derive(Default)]
pub(super) struct Recording {
    mixer: Mixer,
    samples: Vec<i16>,
    ticks: u64,
}

impl Recording {
    /// Adds the sound of the tick that has just been played.
    pub(super) fn add_tick(&mut self, world: &mut World<'_>) {
        self.ticks += 1;
        if self.is_too_long() {
            return;
        }
        // A tick is not a whole number of samples.
        let (start, end) =
            (self.samples.len(), self.ticks * u64::from(SAMPLE_RATE) / u64::from(TICKS_PER_SECOND));
        self.samples.resize(end as usize, 0);
        if let Some(bank) = world.pack().sound_bank() {
            world.emit_sound(&mut |command| self.mixer.apply(&bank, command));
            self.mixer.render(&bank, &mut self.samples[start..]);
        }
    }

    pub(super) fn into_wav(self) -> Result<Vec<u8>, Failure> {
        if self.is_too_long() {
            let cause = format!("the sound would last more than {MOST_MINUTES} minutes");
            return Err(Failure::input(cause, "play fewer ticks, or leave out --audio"));
        }
        let data: &[u8] = bytemuck::cast_slice(&self.samples);
        let length = data.len() as u32;
        let (pcm, channels, bytes_a_sample, bits) = (1_u16, 1_u16, 2_u16, 16_u16);
        let parts: [&[u8]; _] = [
            b"RIFF",
            &(36 + length).to_le_bytes(),
            b"WAVEfmt ",
            &16_u32.to_le_bytes(),
            &pcm.to_le_bytes(),
            &channels.to_le_bytes(),
            &SAMPLE_RATE.to_le_bytes(),
            &(SAMPLE_RATE * u32::from(bytes_a_sample)).to_le_bytes(),
            &bytes_a_sample.to_le_bytes(),
            &bits.to_le_bytes(),
            b"data",
            &length.to_le_bytes(),
            data,
        ];
        Ok(parts.concat())
    }

    fn is_too_long(&self) -> bool {
        self.ticks > MOST_MINUTES * 60 * u64::from(TICKS_PER_SECOND)
    }
}
