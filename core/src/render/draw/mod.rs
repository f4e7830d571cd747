//! Fills pixels from a plan, a tile of up to 248 by 16 at a time.
//!
//! For each face in a tile: a bit [`mask`] says which pixels it covers; each lamp's shadows go into
//! a second mask and its [`light`] is added to a sum for every cell of 4 by 2 pixels; then the sums
//! [`shade`] the texels. Only cells that an edge crosses are worked on pixel by pixel, so edges are
//! exact and still cheap. [`sprite`]s go on last.

mod debug;
mod detail;
mod fast;
mod light;
mod mask;
mod shade;
mod sprite;
mod sums;
mod texture;

pub use debug::DebugView;
pub use fast::limit_vectors;
pub(super) use sprite::Picture;

use super::Band;
use super::frame::{Figure, View};
use super::plan::{Face, Outline, OutlineKind, Plan};
use super::shape::Hex;
use crate::math::{Point, Rect};
use mask::{Mask, STRIPS, Spans, Tile};
use shade::Shader;
use sums::Sums;

/// Working memory for drawing, about 9 KB. Each core that draws needs its own.
#[derive(Clone)]
pub struct Scratch {
    /// The pixels of the face or sprite being drawn.
    cover: Mask,
    /// The pixels that the lamp being added does not reach.
    dark: Mask,
    /// One outline, on its way to another mask.
    spare: Mask,
    /// The pixels that a fading shadow has been drawn on.
    claimed: Mask,
    peephole: Mask,
    spans: Spans,
    sums: Sums,
}

impl Scratch {
    /// Fresh working memory. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        Self {
            cover: Mask::EMPTY,
            dark: Mask::EMPTY,
            spare: Mask::EMPTY,
            claimed: Mask::EMPTY,
            peephole: Mask::EMPTY,
            spans: mask::NO_SPANS,
            sums: Sums::EMPTY,
        }
    }
}

impl Default for Scratch {
    fn default() -> Self {
        Self::new()
    }
}

/// Where pixels go. All coordinates are in plan space.
trait Target {
    fn clear(&mut self, area: &Rect);
    /// Draws the covered pixels of `tile`.
    fn face(&mut self, face: &Face, tile: &Tile, scratch: &Scratch);
    fn sprite(&mut self, figure: &Figure, tile: &Tile, cover: Option<&Mask>);
}

impl Plan<'_> {
    /// Draws the part of a band that lies in the plan's rectangle.
    pub fn draw(&self, scratch: &mut Scratch, band: &mut Band<'_>) {
        let area = band.rect().intersection(&self.rect());
        if let Some(View { room: Some(room), .. }) = self.view {
            return room.draw(area, band);
        }
        let Some(view) = self.view else { return band.fill(&area, 0) };
        if let Some(mut shader) = Shader::new(self, view, band) {
            self.draw_tiles(view, area, scratch, &mut shader);
        }
    }

    fn draw_tiles(
        &self,
        view: &View<'_>,
        area: Rect,
        scratch: &mut Scratch,
        target: &mut dyn Target,
    ) {
        let area = area.moved(self.offset());
        // Soft shadows look at the pixels round a tile, so it must sit well inside its masks.
        let margin = view.setting.softness();
        let margin = Point::new((margin.x + 3) & !3, margin.y);
        let mut top = area.top;
        while top < area.bottom && !area.is_empty() {
            let origin_y = (top - margin.y) & !1;
            let bottom = area.bottom.min(origin_y + 2 * STRIPS as i32 - margin.y);
            let mut left = area.left;
            while left < area.right {
                let origin = Point::new((left - margin.x) & !3, origin_y);
                let right = area.right.min(origin.x + mask::WIDTH - margin.x);
                self.draw_tile(
                    view,
                    &Tile { origin, area: Rect { left, top, right, bottom } },
                    scratch,
                    target,
                );
                left = right;
            }
            top = bottom;
        }
    }

    fn draw_tile(
        &self,
        view: &View<'_>,
        tile: &Tile,
        scratch: &mut Scratch,
        target: &mut dyn Target,
    ) {
        let whole = Hex::of_rect(&tile.area);
        let faces = || self.faces.iter().filter(|face| face.hex.nears(&tile.area));
        if !faces().any(|face| face.see_through == 0 && face.hex.get().holds(&whole)) {
            target.clear(&tile.area);
        }
        if let Some(peephole) = &view.peephole {
            scratch.peephole.draw_peephole(tile, peephole, self.origin);
        }
        for face in faces() {
            if let Some(tile) = tile.within(&face.hex) {
                self.draw_face(view, face, &tile, scratch, target);
            }
        }
        for sprite in self.sprites {
            let figure = &view.figures[usize::from(sprite.figure)];
            let tile =
                Tile { area: figure.rect.moved(-self.origin).intersection(&tile.area), ..*tile };
            if tile.area.is_empty() {
                continue;
            }
            let hiders = sprite.hiders.of(self.outlines);
            let masked =
                sprite.see_through != 0 || hiders.iter().any(|it| it.hex.nears(&tile.area));
            if masked {
                scratch.cover.fill(&tile, u32::MAX);
                scratch.uncover(&tile, hiders, sprite.see_through != 0);
            }
            target.sprite(figure, &tile, masked.then_some(&scratch.cover));
        }
    }

    fn draw_face(
        &self,
        view: &View<'_>,
        face: &Face,
        tile: &Tile,
        scratch: &mut Scratch,
        target: &mut dyn Target,
    ) {
        scratch.cover.fill(tile, 0);
        scratch.cover.draw(tile, &face.hex, &[], true, &mut scratch.spans);
        scratch.uncover(tile, face.hiders.of(self.outlines), face.see_through != 0);
        let global = view.global[usize::from(face.facing) % 3];
        // Only a strip's worth of cells can have every pixel lit differently at once.
        let (mut top, mut rows) = (tile.area.top, 2 * STRIPS as i32);
        while top < tile.area.bottom {
            let part = Tile {
                area: Rect { top, bottom: tile.area.bottom.min((top & !1) + rows), ..tile.area },
                ..*tile
            };
            if !fast::begin(&mut scratch.sums, &part, &scratch.cover, global) {
                top = part.area.bottom;
            } else if self.light_face(view, face, &part, scratch) {
                target.face(face, &part, scratch);
                top = part.area.bottom;
            } else if core::mem::replace(&mut rows, 2) == 2 {
                return;
            }
        }
    }
}

impl Scratch {
    /// Takes from the cover whatever hides it, and the peephole if it is itself seen through.
    fn uncover(&mut self, tile: &Tile, hiders: &[Outline], see_through: bool) {
        for hider in hiders.iter().filter(|it| it.hex.nears(&tile.area)) {
            if hider.is(OutlineKind::SeeThrough) {
                self.spare.fill(tile, 0);
                self.spare.draw(tile, &hider.hex, &[], true, &mut self.spans);
                self.spare.remove(tile, &self.peephole);
                self.cover.remove(tile, &self.spare);
            } else {
                self.cover.draw(tile, &hider.hex, &[], false, &mut self.spans);
            }
        }
        if see_through {
            self.cover.remove(tile, &self.peephole);
        }
    }
}
