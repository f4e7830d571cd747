//! What the RP2040 and RP2350 boards share. A board's own crate only fills in a [`Board`].
//!
//! Holding Y at power-on shows the test card. A panic or a fault shows its message on the panel,
//! and sends it to the serial port.
#![no_std]

mod chip;
mod last_words;
mod link;
mod memory;
mod pin;
mod run;
#[cfg(feature = "second-core")]
mod second_core;
mod serial;

pub use isolume_core::{Button, Game};
pub use isolume_embedded::Rotation;
pub use run::{bench, play};

use isolume_core::Size;
use isolume_embedded::{Controller, PanelSettings};

/// A 240x240 IPS panel on an ST7789.
pub const SQUARE_ST7789: PanelSettings =
    PanelSettings::new(Controller::St7789, Size::new(240, 240)).with_inversion(true);

/// One of the chip's two SPI controllers.
#[derive(Clone, Copy)]
pub enum Spi {
    Zero,
    One,
}

/// How a board is wired. Numbers are GPIOs; 0 and 1 are the serial port's.
#[derive(Clone, Copy)]
pub struct Board {
    /// For the test card.
    pub name: &'static str,
    pub panel: PanelSettings,
    /// The controller that `clock` and `data` belong to.
    pub spi: Spi,
    pub clock: u8,
    pub data: u8,
    pub chip_select: u8,
    pub data_or_command: u8,
    pub reset: u8,
    pub backlight: u8,
    pub tearing: Option<u8>,
    /// Each reads low when pressed.
    pub buttons: [(Button, u8); 8],
}

/// Makes a whole program from a [`Board`], a [`Game`] and its pack.
#[macro_export]
macro_rules! firmware {
    ($board:expr, $game:ty, $pack:expr) => {
        #[unsafe(no_mangle)]
        extern "C" fn main() -> ! {
            const WORDS: usize = <$game as $crate::Game>::CAPACITIES.words();
            // A static, so that the linker checks that it fits.
            static mut POOLS: [u32; WORDS] = [0; WORDS];
            static BOARD: $crate::Board = $board;
            let pools = &raw mut POOLS;
            // SAFETY: this is the start of the program, and runs once.
            unsafe { $crate::play::<$game>(&BOARD, $pack, &mut *pools) }
        }
    };
}
