//! The serial port: UART0 on GPIO 0 and 1, at 115,200 baud, 8N1.

use crate::chip::{HERTZ, registers, restart};
use crate::pin::{Function, Pin, pad};
use core::fmt;

const BAUD: u32 = 115_200;

pub(crate) struct Serial;

impl Serial {
    pub(crate) fn start() {
        restart!(uart0);
        let uart = registers().UART0;
        // The divisor is of the clock by 16 times the rate, in 64ths.
        let divisor = (4 * HERTZ + BAUD / 2) / BAUD;
        // SAFETY: both parts of the divisor are in range, and 3 means 8 bits.
        unsafe {
            uart.uartibrd().write(|w| w.bits(divisor / 64));
            uart.uartfbrd().write(|w| w.bits(divisor % 64));
            uart.uartlcr_h().write(|w| w.wlen().bits(3).fen().set_bit());
        }
        uart.uartcr().write(|w| w.uarten().set_bit().txe().set_bit().rxe().set_bit());
        Pin::new(0, Function::Uart, pad::PLAIN);
        Pin::new(1, Function::Uart, pad::PULLED_UP);
    }

    pub(crate) fn send(byte: u8) {
        let uart = registers().UART0;
        while uart.uartfr().read().txff().bit_is_set() {}
        // SAFETY: any byte is valid.
        uart.uartdr().write(|w| unsafe { w.bits(byte.into()) });
    }

    pub(crate) fn line(text: impl fmt::Display) {
        // Sending cannot fail, and text whose formatting does is sent as far as it got.
        let _ = fmt::write(&mut Self, format_args!("{text}\r\n"));
    }
}

impl fmt::Write for Serial {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.bytes().for_each(Self::send);
        Ok(())
    }
}
