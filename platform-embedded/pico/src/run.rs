//! What a board does once it has power: play, or show its test card.

use crate::chip::{self, Delay, micros};
use crate::link::{DmaLink, Wire};
use crate::{Board, memory::Memory, panic, pin::Pin, serial::Serial};
use isolume_core::{Button, Controls, Game};
use isolume_embedded::{Buttons, Panel, PanelSettings, Platform, show_test_card};

pub(crate) struct Handheld {
    buttons: Buttons<Pin, 8>,
    /// The backlight, until it has been switched on.
    backlight: Option<Pin>,
    pub(crate) wire: Wire,
}

impl Platform for Handheld {
    fn micros(&mut self) -> u32 {
        micros()
    }

    fn poll(&mut self, controls: &mut Controls) {
        let Ok(()) = self.buttons.poll(micros(), controls);
    }

    /// The backlight waits for the first frame, because until then the panel holds noise.
    fn shown(&mut self, _ticks: u32) {
        if let Some(backlight) = self.backlight.take() {
            self.wire.drain();
            backlight.set(true);
        }
    }
}

/// A handheld whose serial port is the console's.
struct WithConsole(Handheld);

impl Platform for WithConsole {
    fn micros(&mut self) -> u32 {
        self.0.micros()
    }

    fn poll(&mut self, controls: &mut Controls) {
        self.0.poll(controls);
    }

    fn shown(&mut self, ticks: u32) {
        self.0.shown(ticks);
    }

    fn read(&mut self) -> Option<u8> {
        Serial::read()
    }

    fn write(&mut self, text: &str) {
        Serial::write(text);
    }
}

/// # Safety
/// Call it once.
pub(crate) unsafe fn start(board: &'static Board, megahertz: u32) -> (Handheld, Panel<DmaLink>) {
    chip::start(megahertz);
    Serial::start();
    panic::show_on(board);
    let buttons = Buttons::new(board.buttons.map(|(button, pin)| (button, Pin::input(pin))));
    let backlight = Some(Pin::output(board.backlight, false));
    // SAFETY: this is the first link.
    let link = unsafe { DmaLink::start(board) };
    (Handheld { buttons, backlight, wire: link.wire() }, start_panel(link, &board.panel))
}

fn start_panel(link: DmaLink, settings: &PanelSettings) -> Panel<DmaLink> {
    Panel::start(link, settings, &mut Delay).unwrap_or_else(|error| panic::stop(&error))
}

/// Plays a game; [`firmware!`](crate::firmware) calls it.
///
/// # Safety
/// It takes over the chip, so call it first and once.
pub unsafe fn play<G: Game, const CONSOLE: bool>(
    board: &'static Board,
    pack: &'static [u8],
    second_core_bytes: usize,
) -> ! {
    // SAFETY: this runs once.
    let (mut handheld, mut panel) = unsafe { start(board, board.megahertz) };
    let mut controls = Controls::default();
    handheld.poll(&mut controls);
    if controls.take().held(Button::Y) {
        test_card(board, handheld, panel, controls);
    }
    // SAFETY: this runs once.
    let Memory { mut painter, pack, pools, .. } =
        unsafe { Memory::take(pack, &G::CAPACITIES, second_core_bytes, handheld.wire) };
    let (painter, panel) = (&mut painter, &mut panel);
    let Err(stop) = if CONSOLE {
        isolume_embedded::play::<G, _>(pack, pools, painter, panel, &mut WithConsole(handheld))
    } else {
        isolume_embedded::play::<G, _>(pack, pools, painter, panel, &mut handheld)
    };
    panic::stop(&stop)
}

#[inline(never)]
fn test_card(
    board: &Board,
    mut handheld: Handheld,
    mut panel: Panel<DmaLink>,
    mut controls: Controls,
) -> ! {
    let (mut settings, mut shown) = (board.panel, None);
    loop {
        handheld.poll(&mut controls);
        let input = controls.take();
        if input.pressed(Button::A) {
            settings = settings.with_rotation(settings.rotation().next());
            panel = start_panel(panel.release(), &settings);
        }
        if shown.replace(input) != Some(input) {
            let (name, degrees) = (board.name, settings.rotation().degrees());
            let title = format_args!("{name}, rotation {degrees}\nA turns the picture");
            let Ok(()) = show_test_card(&mut panel, title, input);
            handheld.shown(0);
        }
    }
}
