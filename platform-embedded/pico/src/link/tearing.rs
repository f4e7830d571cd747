//! Starting frames in step with the panel's scan, from its tearing signal.
//!
//! The signal rises as blanking starts. Blanking lasts 24 lines, and then the panel scans 320, at
//! 48 µs each, which is faster than the wire can send them. So a frame must stay behind one scan
//! and be finished before the next reaches the last row, 29.4 ms after the signal. The time that it
//! takes to draw is not bounded by that, because drawing starts earlier and fills the queue.

use super::with_queue;
use crate::chip::{self, pac::Interrupt, registers};
use crate::pin::{Function, Pin, pad};
use core::sync::atomic::{AtomicBool, Ordering};
use isolume_embedded::boards::{BAND_ROWS, SLICE_BANDS};

const LINE_MICROS: u32 = 49;
/// From the signal to the start of a frame. The scan gets a lead of one slice, because two cores
/// may send a slice before the one above it.
const START_MICROS: u32 = (24 + (SLICE_BANDS * BAND_ROWS) as u32) * LINE_MICROS;
/// With no signal for this long, which is a little over one refresh, frames stop waiting for it.
const TIMEOUT_MICROS: u32 = 20_000;

/// Whether the alarm was set by the signal. Otherwise it is the timeout.
static IS_SIGNALLED: AtomicBool = AtomicBool::new(false);

#[cold]
pub(super) fn start(pin: u8) {
    Pin::new(pin, Function::Software, pad::PLAIN);
    // Each register has four bits for each of eight pins, and the last is for a rising edge.
    let (register, edge) = (usize::from(pin / 8), 8 << (4 * (pin % 8)));
    // SAFETY: any bit is valid.
    registers().IO_BANK0.proc0_inte(register).write(|w| unsafe { w.bits(edge) });
    chip::timer().inte().modify(|_, w| w.alarm_0().set_bit());
    chip::enable_interrupt(Interrupt::IO_IRQ_BANK0);
    chip::enable_interrupt(chip::ALARM_INTERRUPTS[0]);
}

fn set_alarm(micros: u32) {
    // SAFETY: any time is valid.
    chip::timer().alarm0().write(|w| unsafe { w.bits(chip::micros().wrapping_add(micros)) });
}

#[unsafe(no_mangle)]
extern "C" fn IO_IRQ_BANK0() {
    for events in registers().IO_BANK0.intr_iter() {
        // SAFETY: writing ones clears the edges that have been seen.
        events.write(|w| unsafe { w.bits(u32::MAX) });
    }
    IS_SIGNALLED.store(true, Ordering::Relaxed);
    set_alarm(START_MICROS);
}

#[cfg_attr(rp2040, unsafe(export_name = "TIMER_IRQ_0"))]
#[cfg_attr(not(rp2040), unsafe(export_name = "TIMER0_IRQ_0"))]
extern "C" fn on_alarm() {
    chip::timer().intr().write(|w| w.alarm_0().clear_bit_by_one());
    let is_signalled = IS_SIGNALLED.load(Ordering::Relaxed);
    IS_SIGNALLED.store(false, Ordering::Relaxed);
    if is_signalled {
        set_alarm(TIMEOUT_MICROS);
    }
    with_queue(|queue| {
        queue.is_synchronised = is_signalled;
        queue.advance(true);
    });
}
