//! One square wave, straight from a PWM slice.

use super::{Output, slice};
use crate::chip::micros;
use isolume_core::{SoundBank, SoundCommand, Tone, TonePlayer};

/// With this divisor of the system clock, the 16-bit counter spans 100 Hz at 200 MHz, and is within
/// two cents of 8,000 Hz at 125 MHz.
const DIVISOR: u8 = 32;
/// A piezo rings at each edge, so it gets no louder once a pulse is this wide. Pimoroni's driver
/// stops here too.
const WIDEST_PULSE_MICROS: u32 = 100;
const UPDATE_MICROS: u32 = 4000;

pub(super) struct Piezo {
    player: TonePlayer,
    counts_per_second: u32,
    updated_at: u32,
}

static mut PIEZO: Piezo = Piezo { player: TonePlayer::new(), counts_per_second: 0, updated_at: 0 };

impl Piezo {
    /// The wave's period, and the width of its pulse, in counts.
    fn wave(&self, Tone { frequency, volume }: Tone) -> (u32, u32) {
        // In 256ths of a hertz, so that the division fits in 32 bits.
        let frequency = (frequency.to_bits() as u32 >> 8).max(1);
        let period =
            (((self.counts_per_second << 8) + frequency / 2) / frequency).clamp(2, 1 << 16);
        let widest = (self.counts_per_second / (1_000_000 / WIDEST_PULSE_MICROS)).min(period / 2);
        (period, (widest * u32::from(volume)).div_ceil(256))
    }
}

impl Output for Piezo {
    fn start(pin: u8, megahertz: u32) {
        // SAFETY: the divisor is valid, and the interrupt is not yet enabled.
        unsafe {
            slice(pin).div().write(|w| w.int().bits(DIVISOR));
            PIEZO.counts_per_second = megahertz * (1_000_000 / u32::from(DIVISOR));
            PIEZO.updated_at = micros();
        }
    }

    unsafe fn apply(bank: &SoundBank<'_>, command: SoundCommand) {
        let piezo = &raw mut PIEZO;
        // SAFETY: the caller vouches that nothing else is using it.
        unsafe { (*piezo).player.apply(bank, command) };
    }

    unsafe fn service(bank: &SoundBank<'_>, pin: u8) -> u32 {
        let (piezo, now) = (&raw mut PIEZO, micros());
        // SAFETY: the caller vouches that nothing else is using it.
        let piezo = unsafe { &mut *piezo };
        let elapsed = now.wrapping_sub(core::mem::replace(&mut piezo.updated_at, now));
        // Silence has a short period, so that the next note need not wait for a long one to end.
        let (period, width) =
            piezo.player.advance(bank, elapsed).map_or((4096, 0), |it| piezo.wave(it));
        // SAFETY: any counts are valid. They take effect when the period ends, so there is no click.
        unsafe {
            slice(pin).top().write(|w| w.bits(period - 1));
            slice(pin).cc().write(|w| w.bits(width << 16 | width));
        }
        UPDATE_MICROS
    }
}
