//! What is remembered of the overlay from one frame to the next.

use super::colour_cache::ColourCache;
use super::digest::Digest;
use super::{ButtonNames, Canvas};
use crate::input::Button;
use crate::math::{Rect, Size};
use crate::pack::SceneId;
use crate::render::Band;
use crate::world::WorldState;

pub(crate) struct OverlayTracker {
    digest: Digest,
    colours: ColourCache,
    /// The scene whose palette the colours are from.
    scene: Option<SceneId>,
    pub(crate) names: ButtonNames,
}

impl OverlayTracker {
    pub(crate) fn new() -> Self {
        let (digest, colours) = (Digest::new(Size::zero()), ColourCache::default());
        Self { digest, colours, scene: None, names: Button::NAMES }
    }

    /// Runs the digest pass of `overlay`, and reports where it differs from last time. A new scene
    /// or screen size is not reported, as the renderer then redraws everything anyway.
    pub(crate) fn update(
        &mut self,
        world: &WorldState<'_>,
        overlay: impl FnOnce(&mut Canvas<'_>),
        mut changed: impl FnMut(Rect),
    ) {
        if self.scene != world.scene() {
            (self.colours, self.scene) = (ColourCache::default(), world.scene());
        }
        self.colours.clear_if_full();
        let mut digest = Digest::new(world.screen());
        overlay(&mut Canvas::for_digest(world, &self.names, &mut digest, &mut self.colours));
        if !(digest.is_empty() && self.digest.is_empty()) {
            let screen = Rect::of(world.screen());
            digest.changes(&self.digest, |area| changed(area.intersection(&screen)));
            self.digest = digest;
        }
    }

    /// The part of `area` that the overlay may draw on. It is empty if there is none.
    pub(crate) fn within(&self, area: Rect) -> Rect {
        if self.digest.is_empty() { Rect::default() } else { self.digest.within(area) }
    }

    /// Runs `overlay` on a band, if it touches that.
    pub(crate) fn paint(
        &self,
        world: &WorldState<'_>,
        band: &mut Band<'_>,
        overlay: impl FnOnce(&mut Canvas<'_>),
    ) {
        let clip = self.within(band.rect());
        if !clip.is_empty() {
            overlay(&mut Canvas::for_band(world, &self.names, band, clip, &self.colours));
        }
    }
}
