//! Waking a panel, which `mipidsi` knows how to do.

use super::{Controller, Link, PanelError, PanelSettings, Rotation};
use embedded_hal::delay::DelayNs;
use mipidsi::interface::{Interface, InterfaceKind};
use mipidsi::models::{ILI9341Rgb565, Model, ST7789};
use mipidsi::options::{self, ColorInversion, ColorOrder, Orientation};
use mipidsi::{Builder, InitError};

const TEARING_SIGNAL_ON: u8 = 0x35;

pub(super) fn wake<L: Link>(
    link: &mut L,
    settings: &PanelSettings,
    delay: &mut impl DelayNs,
) -> Result<(), PanelError<L::Error>> {
    match settings.controller {
        Controller::St7789 => wake_model(ST7789, link, settings, delay),
        Controller::Ili9341 => wake_model(ILI9341Rgb565, link, settings, delay),
    }?;
    // The signal is harmless where it is not wired. 0 asks for one pulse a frame.
    let extras = settings.tuning.iter().copied().chain([(TEARING_SIGNAL_ON, &[0][..])]);
    for (command, arguments) in extras {
        link.command(command, arguments).map_err(PanelError::Link)?;
    }
    Ok(())
}

fn wake_model<L: Link>(
    model: impl Model<ColorFormat: mipidsi::interface::InterfacePixelFormat<u8>>,
    link: &mut L,
    settings: &PanelSettings,
    delay: &mut impl DelayNs,
) -> Result<(), PanelError<L::Error>> {
    let rotation = match settings.rotation {
        Rotation::Deg0 => options::Rotation::Deg0,
        Rotation::Deg90 => options::Rotation::Deg90,
        Rotation::Deg180 => options::Rotation::Deg180,
        Rotation::Deg270 => options::Rotation::Deg270,
    };
    let inversion =
        if settings.inversion { ColorInversion::Inverted } else { ColorInversion::Normal };
    let builder = Builder::new(model, Commands(link))
        .orientation(Orientation::new().rotate(rotation))
        .invert_colors(inversion)
        .color_order(if settings.blue_first { ColorOrder::Bgr } else { ColorOrder::Rgb });
    match builder.init(delay) {
        Ok(_) => Ok(()),
        Err(InitError::Interface(error)) => Err(PanelError::Link(error)),
        Err(_) => Err(PanelError::OffTheGlass),
    }
}

/// A link, as `mipidsi` sees it. It is used only for set-up, which sends no pixels.
struct Commands<'a, L>(&'a mut L);

impl<L: Link> Interface for Commands<'_, L> {
    type Word = u8;
    type Error = L::Error;
    const KIND: InterfaceKind = InterfaceKind::Serial4Line;

    fn send_command(&mut self, command: u8, arguments: &[u8]) -> Result<(), L::Error> {
        self.0.command(command, arguments)
    }

    fn send_pixels<const N: usize>(
        &mut self,
        _: impl IntoIterator<Item = [u8; N]>,
    ) -> Result<(), L::Error> {
        Ok(())
    }

    fn send_repeated_pixel<const N: usize>(&mut self, _: [u8; N], _: u32) -> Result<(), L::Error> {
        Ok(())
    }
}
