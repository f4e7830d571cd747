//! The seam between a game and whatever runs it.

use super::World;
use crate::capacities::Capacities;
use crate::error::Error;
use crate::input::Input;
use crate::math::Size;
use crate::ui::Canvas;

/// A game: the same code on the desktop and on a board.
pub trait Game: Sized {
    /// The size of each of the engine's pools.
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
