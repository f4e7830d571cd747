//! The seam between a game and whatever runs it.

mod engine;
mod input;
mod replay;

pub use engine::{Engine, GameFrame};
pub use input::{Button, Controls, Input};
pub use replay::{Recorder, Replay, ReplayError, SIMULATION_VERSION};

use crate::math::Size;
use crate::{Canvas, Capacities, Error, World};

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

    /// Draws text, gauges and menus over the scene.
    ///
    /// It is called several times a frame, and must draw the same each time. Draw everything every
    /// time: the engine works out what has changed.
    #[expect(unused_variables, reason = "by default there is no overlay")]
    fn overlay(&self, world: &World<'_>, canvas: &mut Canvas<'_>) {}

    /// Called on a game just started on edited content, to take what it wants (a score, say) from
    /// the game that was running. Handles in `earlier` are of no use in this world.
    #[expect(unused_variables, reason = "by default the game's own state starts afresh")]
    fn resume(&mut self, world: &mut World<'_>, earlier: Self) {}
}
