//! The seam between a game and whatever runs it.

mod engine;
mod input;

pub use engine::Engine;
pub use input::{Button, Controls, Input};

use crate::math::Size;
use crate::{Capacities, Error, World};

/// How often [`Game::tick`] is called, on every platform.
pub const TICKS_PER_SECOND: u32 = 60;

/// A game: the same code on the desktop and on a board.
pub trait Game: Sized {
    /// How many of each thing the game needs room for.
    const CAPACITIES: Capacities = Capacities::SMALL;
    /// The size of its picture, in pixels.
    const SCREEN: Size = Size::new(240, 240);

    /// Sets the game up. The pack's first scene is already shown.
    fn start(world: &mut World<'_>) -> Result<Self, Error>;

    /// Plays one tick. An error stops the game, and the platform reports it.
    fn tick(&mut self, world: &mut World<'_>, input: Input) -> Result<(), Error>;
}
