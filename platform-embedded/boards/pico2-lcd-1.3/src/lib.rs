//! A Raspberry Pi Pico 2 (an RP2350 with 4 MB of flash) on Waveshare's Pico-LCD-1.3.
#![no_std]

use isolume_pico::Board;
pub use isolume_pico::firmware;

/// It has the Pico's pins.
pub const BOARD: Board = Board { name: "pico2-lcd-1.3", ..isolume_pico_lcd_1_3::BOARD };
