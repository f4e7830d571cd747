//! The firmware that `emulate rp2040` runs.
#![no_std]
#![no_main]

use isolume_pico::Board;

/// Waiting for the tearing signal would round every frame up to a sixtieth of a second.
static BOARD: Board = Board { tearing: None, ..isolume_picosystem::BOARD };

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    // SAFETY: this is the start of the program, and `emulate` has put a job after it in flash.
    unsafe { isolume_pico::bench(&BOARD) }
}
