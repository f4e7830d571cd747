//! The RP2040's bus to flash, the SSI, taken from its work of executing in place to send commands.
//!
//! The boot ROM has routines for this, but they cannot suspend an erase. Everything here is inlined
//! into code that is in RAM.

use crate::chip::registers;

/// Where flash can be read past the cache.
pub(super) const UNCACHED: u32 = 0x1300_0000;

/// `CTRLR0` for plain SPI: frames of 8 bits, sent and received.
const PLAIN_BYTES: u32 = 7 << 16;
/// The boot ROM's divisor of the clock for such commands.
const PLAIN_DIVISOR: u32 = 6;
/// `SPI_CTRLR0` for a read with a command: 8 bits of that on one wire, then 32 bits of address and
/// mode on four, and 4 clocks of waiting.
const READ_WITH_COMMAND: u32 = 4 << 11 | 2 << 8 | 8 << 2 | 1;
const QUAD_READ: u32 = 0xeb;
/// The mode in which the chip takes each later transfer for another read, with no command.
const CONTINUOUS: u32 = 0xa0;
/// As an address and a mode, this ends continuous reading.
const END_CONTINUOUS: u8 = 0xff;

/// How the boot block set the SSI up.
pub(super) struct Reading {
    control: u32,
    divisor: u32,
    transfer: u32,
}

/// # Safety
/// Nothing may read flash until [`start_reading`] has returned.
#[inline(always)]
pub(super) unsafe fn stop_reading() -> Reading {
    let ssi = registers().XIP_SSI;
    let reading = Reading {
        control: ssi.ctrlr0().read().bits(),
        divisor: ssi.baudr().read().bits(),
        transfer: ssi.spi_ctrlr0().read().bits(),
    };
    configure(PLAIN_BYTES, PLAIN_DIVISOR, 0);
    super::send(&mut [END_CONTINUOUS]);
    reading
}

/// Makes one read with a command, as the boot block does, which starts continuous reading again.
#[inline(always)]
pub(super) fn start_reading(Reading { control, divisor, transfer }: Reading) {
    let chip = registers();
    chip.IO_QSPI.gpio_qspiss().gpio_ctrl().modify(|_, w| w.outover().normal());
    configure(control, divisor, READ_WITH_COMMAND);
    // SAFETY: any word is valid. The address is 0.
    unsafe {
        chip.XIP_SSI.dr0().write(|w| w.bits(QUAD_READ));
        chip.XIP_SSI.dr0().write(|w| w.bits(CONTINUOUS));
    }
    configure(control, divisor, transfer);
}

/// Waits for any transfer to end, and empties the queues.
#[inline(always)]
fn configure(control: u32, divisor: u32, transfer: u32) {
    let ssi = registers().XIP_SSI;
    while {
        let status = ssi.sr().read();
        status.tfe().bit_is_clear() || status.busy().bit_is_set()
    } {}
    // SAFETY: these are valid values, and the SSI is off while it takes them.
    unsafe {
        ssi.ssienr().write(|w| w.bits(0));
        ssi.ctrlr0().write(|w| w.bits(control));
        ssi.baudr().write(|w| w.bits(divisor));
        ssi.spi_ctrlr0().write(|w| w.bits(transfer));
        ssi.ssienr().write(|w| w.bits(1));
    }
}

/// Left to itself, the SSI would end a command whenever its queue was empty.
#[inline(always)]
pub(super) fn select(is_selected: bool) {
    let pins = registers().IO_QSPI;
    let pin = pins.gpio_qspiss().gpio_ctrl();
    pin.modify(|_, w| if is_selected { w.outover().low() } else { w.outover().high() });
    // Reading back makes sure that the write has taken effect.
    pin.read();
}

#[inline(always)]
pub(super) fn exchange(byte: u8) -> u8 {
    let ssi = registers().XIP_SSI;
    // SAFETY: any byte is valid.
    ssi.dr0().write(|w| unsafe { w.bits(byte.into()) });
    while ssi.sr().read().rfne().bit_is_clear() {}
    ssi.dr0().read().bits() as u8
}
