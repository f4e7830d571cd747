//! A game's overlay for one frame.

use super::{Game, World};
use crate::math::Rect;
use crate::render::Band;
use crate::ui::OverlayTracker;

/// A game's overlay as it is in one frame, ready to go on top of any band.
pub struct Overlay<'a, G> {
    pub(super) game: &'a G,
    pub(super) world: &'a World<'a>,
    pub(super) tracker: &'a OverlayTracker,
}

impl<G: Game> Overlay<'_, G> {
    /// The part of `area` that the overlay may draw on. It is empty if there is none.
    pub fn within(&self, area: Rect) -> Rect {
        self.tracker.within(area)
    }

    /// Draws on a band that already holds the scene.
    pub fn draw(&self, band: &mut Band<'_>) {
        self.tracker.paint(&self.world.state, band, |canvas| self.game.overlay(self.world, canvas));
    }
}
