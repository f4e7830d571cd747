//! A Raspberry Pi Pico (an RP2040 with 2 MB of flash) on Waveshare's Pico-LCD-1.3.
#![no_std]

pub use isolume_pico::firmware;
use isolume_pico::{Board, Button::*, Rotation, SQUARE_ST7789, Spi};

/// How it is wired.
pub const BOARD: Board = Board {
    name: "pico-lcd-1.3",
    // The glass is mounted on its side. The voltages are Waveshare's for it.
    panel: SQUARE_ST7789.with_rotation(Rotation::Deg90).with_tuning(&[
        (0xb7, &[0x35]),
        (0xbb, &[0x19]),
        (0xc3, &[0x12]),
    ]),
    spi: Spi::One,
    clock: 10,
    data: 11,
    chip_select: 9,
    data_or_command: 8,
    reset: 12,
    backlight: 13,
    tearing: None,
    buttons: [(Up, 2), (Down, 18), (Left, 16), (Right, 20), (A, 15), (B, 17), (X, 19), (Y, 21)],
};
