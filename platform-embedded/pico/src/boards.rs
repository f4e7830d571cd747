//! How each board is wired.

use isolume_core::{Button, Button::*, Size};
use isolume_embedded::boards::{RP2040, RP2350};
use isolume_embedded::{Controller, PanelSettings, Rotation};

/// One of the chip's two SPI controllers.
#[derive(Clone, Copy)]
pub enum Spi {
    /// SPI0.
    Zero,
    /// SPI1.
    One,
}

/// What makes a board's sound, and its GPIO.
#[derive(Clone, Copy)]
pub enum SoundOutput {
    /// A piezo or buzzer, which is given one square wave.
    Piezo(u8),
    /// A low-pass filter and an amplifier, which are given the mixer's samples as PWM.
    Sampled(u8),
}

/// How a board is wired. Numbers are GPIOs; 0 and 1 are the serial port's.
///
/// End your own with `..PICO_LCD_1_3` or another, since fields may be added.
#[derive(Clone, Copy)]
pub struct Board {
    /// For the test card.
    pub name: &'static str,
    /// The panel, and how it is mounted.
    pub panel: PanelSettings,
    /// The controller that `clock` and `data` belong to.
    pub spi: Spi,
    /// The panel's SCL.
    pub clock: u8,
    /// Its SDA.
    pub data: u8,
    /// Its CS.
    pub chip_select: u8,
    /// Its D/C.
    pub data_or_command: u8,
    /// Its reset, which is active low.
    pub reset: u8,
    /// High to light it.
    pub backlight: u8,
    /// Its tearing signal, if that is wired.
    pub tearing: Option<u8>,
    /// Each reads low when pressed.
    pub buttons: [(Button, u8); 8],
    /// Where its sound goes. With none, no code for sound is linked.
    pub sound: Option<SoundOutput>,
    /// The size of its flash. Saves are kept at the end.
    pub flash_bytes: u32,
    /// The system clock: 125, or the chip's fastest, which is 200 on an RP2040 and 150 on an RP2350.
    pub megahertz: u32,
    /// 2 to draw on the second core as well, if there is RAM for that; or 1.
    pub cores: u32,
    /// Whether the console is on the serial port. Without it, none of its code is linked.
    pub console: bool,
}

impl Board {
    /// The same board, with sampled sound on this GPIO.
    ///
    /// # Panics
    /// If there is no such pin, or it has another use. In a constant, that fails the build.
    #[must_use]
    pub const fn with_sound_pin(self, pin: u8) -> Self {
        let Self { clock, data, chip_select, data_or_command, reset, backlight, .. } = self;
        let panel = [clock, data, chip_select, data_or_command, reset, backlight];
        let mut is_free = matches!(pin, 2..30) && !matches!(self.tearing, Some(it) if it == pin);
        let mut nth = 0;
        while nth < self.buttons.len() {
            is_free &= self.buttons[nth].1 != pin && panel[nth % panel.len()] != pin;
            nth += 1;
        }
        assert!(is_free, "sound needs a GPIO from 2 to 29 that the panel and buttons do not use");
        Self { sound: Some(SoundOutput::Sampled(pin)), ..self }
    }
}

/// A 240x240 IPS panel on an ST7789.
const SQUARE: PanelSettings =
    PanelSettings::new(Controller::St7789, Size::new(240, 240)).with_inversion(true);

/// Both makers give their glass these gamma curves.
const GAMMA: [(u8, &[u8]); 2] = [
    (0xe0, &[0xd0, 0x04, 0x0d, 0x11, 0x13, 0x2b, 0x3f, 0x54, 0x4c, 0x18, 0x0d, 0x0b, 0x1f, 0x23]),
    (0xe1, &[0xd0, 0x04, 0x0c, 0x11, 0x13, 0x2c, 0x3f, 0x44, 0x51, 0x2f, 0x1f, 0x1f, 0x20, 0x23]),
];

/// The Pimoroni PicoSystem: an RP2040 with 16 MB of flash.
pub const PICOSYSTEM: Board = Board {
    name: "picosystem",
    // Gate voltages, common voltage and gamma voltage, as Pimoroni sets them for this glass.
    panel: SQUARE.with_tuning(&[
        (0xb7, &[0x14]),
        (0xbb, &[0x25]),
        (0xc3, &[0x12]),
        GAMMA[0],
        GAMMA[1],
    ]),
    spi: Spi::Zero,
    clock: 6,
    data: 7,
    chip_select: 5,
    data_or_command: 9,
    reset: 4,
    backlight: 12,
    tearing: Some(8),
    buttons: [(Up, 23), (Down, 20), (Left, 22), (Right, 21), (A, 18), (B, 19), (X, 17), (Y, 16)],
    sound: Some(SoundOutput::Piezo(11)),
    flash_bytes: 16 << 20,
    megahertz: RP2040.megahertz,
    cores: 2,
    console: false,
};

/// A Raspberry Pi Pico (an RP2040 with 2 MB of flash) on Waveshare's Pico-LCD-1.3.
pub const PICO_LCD_1_3: Board = Board {
    name: "pico-lcd-1.3",
    // The glass is mounted on its side. The voltages are Waveshare's for it.
    panel: SQUARE.with_rotation(Rotation::Deg90).with_tuning(&[
        (0xb7, &[0x35]),
        (0xbb, &[0x19]),
        (0xc3, &[0x12]),
        GAMMA[0],
        GAMMA[1],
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
    sound: None,
    flash_bytes: 2 << 20,
    megahertz: RP2040.megahertz,
    cores: 2,
    console: false,
};

/// A Raspberry Pi Pico 2 (an RP2350 with 4 MB of flash) on the same.
pub const PICO2_LCD_1_3: Board = Board {
    name: "pico2-lcd-1.3",
    flash_bytes: 4 << 20,
    megahertz: RP2350.megahertz,
    ..PICO_LCD_1_3
};
