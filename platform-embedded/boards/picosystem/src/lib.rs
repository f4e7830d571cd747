//! The Pimoroni PicoSystem: an RP2040 with 16 MB of flash.
#![no_std]

pub use isolume_pico::firmware;
use isolume_pico::{Board, Button::*, SQUARE_ST7789, Spi};

/// How it is wired.
pub const BOARD: Board = Board {
    name: "picosystem",
    // Gate voltages, common voltage and gamma voltage, as Pimoroni sets them for this glass.
    panel: SQUARE_ST7789.with_tuning(&[(0xb7, &[0x14]), (0xbb, &[0x25]), (0xc3, &[0x12])]),
    spi: Spi::Zero,
    clock: 6,
    data: 7,
    chip_select: 5,
    data_or_command: 9,
    reset: 4,
    backlight: 12,
    tearing: Some(8),
    buttons: [(Up, 23), (Down, 20), (Left, 22), (Right, 21), (A, 18), (B, 19), (X, 17), (Y, 16)],
};
