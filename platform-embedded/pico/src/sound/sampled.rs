//! The mixer's samples, as the widths of pulses far above hearing.
//!
//! DMA channel 1 goes round a ring of two blocks for ever, paced by a DMA timer. Each block is mixed
//! afresh as soon as DMA has left it, so the interrupt can be late by nearly a block: 5.8 ms, where
//! writing a page of flash takes 3 at most.

use super::{Output, slice};
use crate::chip::registers;
use core::sync::atomic::{Ordering, fence};
use isolume_core::{Mixer, SAMPLE_RATE, SoundBank, SoundCommand};

const CHANNEL: u8 = 1;
const BLOCK_SAMPLES: usize = 128;
const SAMPLE_MICROS: u32 = 1_000_000_u32.div_ceil(SAMPLE_RATE);
/// The pulses then come at 122 kHz or more.
const PULSE_BITS: u32 = 10;

/// Each word holds two samples, so that they can be converted together. DMA wraps an address only at a multiple of the ring's size.
#[repr(align(512))]
struct Ring([[u32; BLOCK_SAMPLES / 2]; 2]);

static mut RING: Ring = Ring([[0; _]; _]);

pub(super) struct Sampled {
    mixer: Mixer,
    /// The block of the ring that is to be mixed next.
    next: usize,
}

static mut SAMPLED: Sampled = Sampled { mixer: Mixer::new(), next: 0 };

/// Turns a pair of signed samples into a pair of widths.
#[inline(always)]
fn pulse_widths(samples: u32) -> u32 {
    ((samples ^ 0x8000_8000) >> (16 - PULSE_BITS)) & (((1 << PULSE_BITS) - 1) * 0x1_0001)
}

/// Starts the longest transfer. That is endless on an RP2350, and lasts 54 hours on an RP2040.
fn start_transfer() {
    let dma = registers().DMA;
    let channel = dma.ch(CHANNEL.into());
    // SAFETY: the transfer only reads the ring, and writes to the PWM slice.
    unsafe {
        channel.ch_trans_count().write(|w| w.bits(u32::MAX));
        channel.ch_ctrl_trig().write(|w| {
            // A channel that is chained to itself starts no other.
            w.chain_to().bits(CHANNEL).ring_size().bits(size_of::<Ring>().ilog2() as u8);
            w.treq_sel().timer0().data_size().size_halfword().incr_read().set_bit().en().set_bit()
        });
    }
}

/// The sample of the ring that DMA will read next.
fn position() -> usize {
    let address = registers().DMA.ch(CHANNEL.into()).ch_read_addr().read().bits();
    address as usize % size_of::<Ring>() / size_of::<u16>()
}

impl Output for Sampled {
    fn start(pin: u8, megahertz: u32) {
        let (dma, ring) = (registers().DMA, &raw mut RING);
        let cycles_per_sample = (megahertz * 1_000_000 + SAMPLE_RATE / 2) / SAMPLE_RATE;
        // SAFETY: nothing else uses the ring yet, and the values are valid. A halfword written to
        // the compare register goes to both of the slice's channels.
        unsafe {
            (*ring).0.as_flattened_mut().fill(pulse_widths(0));
            slice(pin).top().write(|w| w.bits((1 << PULSE_BITS) - 1));
            dma.timer0().write(|w| w.x().bits(1).y().bits(cycles_per_sample as u16));
            let channel = dma.ch(CHANNEL.into());
            channel.ch_read_addr().write(|w| w.bits(ring as u32));
            channel.ch_write_addr().write(|w| w.bits(slice(pin).cc().as_ptr() as u32));
        }
        fence(Ordering::Release);
        start_transfer();
    }

    unsafe fn apply(bank: &SoundBank<'_>, command: SoundCommand) {
        let sampled = &raw mut SAMPLED;
        // SAFETY: the caller vouches that nothing else is using it.
        unsafe { (*sampled).mixer.apply(bank, command) };
    }

    unsafe fn service(bank: &SoundBank<'_>, _pin: u8) -> u32 {
        let (sampled, ring) = (&raw mut SAMPLED, &raw mut RING);
        // SAFETY: the caller vouches that nothing else is using it.
        let Self { mixer, next } = unsafe { &mut *sampled };
        if position() / BLOCK_SAMPLES != *next {
            // SAFETY: DMA is reading the other block.
            let block = unsafe { &mut (*ring).0[*next % 2] };
            mixer.render(bank, bytemuck::cast_slice_mut(block));
            block.iter_mut().for_each(|it| *it = pulse_widths(*it));
            fence(Ordering::Release);
            *next ^= 1;
        }
        if registers().DMA.ch(CHANNEL.into()).ch_ctrl_trig().read().busy().bit_is_clear() {
            start_transfer();
        }
        let position = position();
        let is_late = position / BLOCK_SAMPLES != *next;
        SAMPLE_MICROS * if is_late { 1 } else { (BLOCK_SAMPLES - position % BLOCK_SAMPLES) as u32 }
    }
}
