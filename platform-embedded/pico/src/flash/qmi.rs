//! The RP2350's bus to flash, the QMI, in its direct mode.
//!
//! The boot ROM sets up reads that each start with a command, so the flash chip is always ready for
//! another. Everything here is inlined into code that is in RAM.

use crate::chip::registers;

/// Where flash can be read past the cache.
pub(super) const UNCACHED: u32 = 0x1400_0000;

/// The divisor of the clock that direct mode has at reset.
const DIVISOR: u8 = 6;

/// Direct mode leaves the settings for reading as they are.
pub(super) struct Reading;

/// # Safety
/// Nothing may read flash until [`start_reading`] has returned.
#[inline(always)]
pub(super) unsafe fn stop_reading() -> Reading {
    let qmi = registers().QMI;
    // SAFETY: any divisor is valid.
    qmi.direct_csr().write(|w| unsafe { w.clkdiv().bits(DIVISOR) }.en().set_bit());
    wait_until_idle();
    while qmi.direct_csr().read().rxempty().bit_is_clear() {
        qmi.direct_rx().read();
    }
    Reading
}

#[inline(always)]
pub(super) fn start_reading(_: Reading) {
    registers().QMI.direct_csr().modify(|_, w| w.en().clear_bit());
}

#[inline(always)]
pub(super) fn select(is_selected: bool) {
    wait_until_idle();
    registers().QMI.direct_csr().modify(|_, w| w.assert_cs0n().bit(is_selected));
}

#[inline(always)]
pub(super) fn exchange(byte: u8) -> u8 {
    let qmi = registers().QMI;
    // SAFETY: with the upper bits clear, this sends 8 bits on one wire and keeps the answer.
    qmi.direct_tx().write(|w| unsafe { w.bits(byte.into()) });
    while qmi.direct_csr().read().rxempty().bit_is_set() {}
    qmi.direct_rx().read().bits() as u8
}

#[inline(always)]
fn wait_until_idle() {
    while registers().QMI.direct_csr().read().busy().bit_is_set() {}
}
