//! A short point-and-click adventure. Its rooms, puzzles and words are all in `content/`.
#![no_std]

use isolume_core::prelude::*;

isolume_core::include_content!();
pub use content::{PACK, SOURCES, ids};

/// The game that a board runs.
pub type Main = EveningBell;

const THEME: Theme = Theme {
    text: Rgb::hex(0xfff8e8),
    accent: Rgb::hex(0xe8b850),
    muted: Rgb::hex(0x857279),
    panel: Rgb::hex(0x14101f),
    border: Rgb::hex(0x62576f),
    ..Theme::DEFAULT
};

/// The state of the game. The scripts keep the rest.
pub struct EveningBell(Adventure);

impl Game for EveningBell {
    const SAVE_NAME: Option<&'static str> = Some(env!("CARGO_PKG_NAME"));
    const SAVE_BYTES: usize = 4096;

    fn start(_: &mut World<'_>) -> Result<Self, Error> {
        Ok(Self(Adventure::new(ids::WREN).theme(THEME).saving_in(0)))
    }

    fn tick(&mut self, world: &mut World<'_>, input: Input) -> Result<(), Error> {
        self.0.tick(world, input, &mut ())
    }

    fn overlay(&self, world: &World<'_>, canvas: &mut Canvas<'_>) {
        self.0.draw(world, canvas);
    }

    fn resume(&mut self, _: &mut World<'_>, earlier: Self) {
        *self = earlier;
    }
}
