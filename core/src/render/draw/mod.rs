//! Fills pixels from a plan, a tile at a time: up to 252 by 16 on a board, and by 32 elsewhere.
//!
//! For each face in a tile: a bit [`mask`] says which pixels it covers; each lamp's shadows go into
//! a second mask and its [`light`] is added to a sum for every cell of 4 by 2 pixels; then the sums
//! [`shade`] the texels. Only cells that an edge crosses are worked on pixel by pixel, so edges are
//! exact and still cheap. [`sprite`]s go on last.

mod beam;
mod blob;
mod debug;
mod detail;
mod fast;
mod light;
mod mask;
mod pixels;
mod shade;
mod silhouette;
mod soft;
mod sprite;
mod sums;
mod texture;

pub use debug::DebugView;
pub use fast::{limit_vectors, vectors};
pub(super) use mask::ROWS as TILE_ROWS;
pub(super) use sprite::Picture;

use super::Band;
use super::frame::{IsoView, View};
use super::plan::{Face, Outline, OutlineKind, Plan, PlannedSprite};
use super::shape::{Hex, shifted};
use crate::math::{Point, Rect};
use mask::{Mask, Pen, STRIPS, Spans, Tile};
use shade::Shader;
use sums::Sums;

/// Working memory for drawing, about 9 KB on a board and 22 KB elsewhere. Each core that draws
/// needs its own.
#[derive(Clone)]
pub struct Scratch {
    /// The pixels of the face or sprite being drawn.
    cover: Mask,
    /// The pixels that the lamp being added does not reach, or has already lit in detail.
    dark: Mask,
    /// Whether any of those may be set.
    has_shadows: bool,
    /// One outline on its way to another mask, or the cells that need detail.
    spare: Mask,
    /// The pixels that a fading shadow has been drawn on.
    claimed: Mask,
    cutaway: Mask,
    spans: Spans,
    sums: Sums,
}

#[cfg(all(target_os = "none", target_pointer_width = "32"))]
const _: () = assert!(size_of::<Scratch>() == Scratch::BYTES_ON_BOARDS);

impl Scratch {
    /// For tools on a desktop, where it is larger.
    #[doc(hidden)]
    pub const BYTES_ON_BOARDS: usize = 9532;

    /// Fresh working memory. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        Self {
            cover: Mask::EMPTY,
            dark: Mask::EMPTY,
            has_shadows: false,
            spare: Mask::EMPTY,
            claimed: Mask::EMPTY,
            cutaway: Mask::EMPTY,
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

/// As `fill`, which on a Cortex-M0 takes eight times as long.
pub(super) fn fill_bytes(bytes: &mut [u8], byte: u8) {
    let (before, blocks, after) = bytemuck::pod_align_to_mut(bytes);
    fast::fill(blocks, u32::from_ne_bytes([byte; 4]));
    before.fill(byte);
    after.fill(byte);
}

/// Where pixels go. All coordinates are in plan space.
trait Target {
    fn clear(&mut self, area: &Rect);
    /// Draws the covered pixels of `tile`.
    fn face(&mut self, face: &Face, tile: &Tile, scratch: &mut Scratch);
    fn sprite(&mut self, picture: &Picture<'_>, tint: u32, area: &Rect);
}

impl Plan<'_> {
    /// Draws the part of a band that lies in the plan's rectangle.
    pub fn draw(&self, scratch: &mut Scratch, band: &mut Band<'_>) {
        let area = band.rect().intersection(&self.rect());
        let view = match self.view {
            Some(View::Iso(view)) => view,
            Some(View::Room(room)) => return room.draw(area, band),
            None => return band.fill(&area, 0),
        };
        if let Some(mut shader) = Shader::new(self, view, band) {
            self.draw_tiles(view, area, scratch, &mut shader);
        }
    }

    fn draw_tiles(
        &self,
        view: &IsoView<'_>,
        area: Rect,
        scratch: &mut Scratch,
        target: &mut dyn Target,
    ) {
        if area.is_empty() {
            return;
        }
        let area = shifted(&area, self.offset());
        let whole = Hex::of_rect(&area);
        let mut faces =
            self.faces.iter().filter(|it| it.hex.may_overlap(&area) && it.see_through == 0);
        if !faces.any(|face| face.hex.get().contains(&whole)) {
            target.clear(&area);
        }
        // Soft shadows look at the pixels round a tile, so it must sit well inside its masks.
        let margin = view.key.softness();
        let margin = Point::new((margin.x + 3) & !3, margin.y);
        let mut top = area.top;
        while top < area.bottom {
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

    #[inline(never)]
    fn draw_tile(
        &self,
        view: &IsoView<'_>,
        tile: &Tile,
        scratch: &mut Scratch,
        target: &mut dyn Target,
    ) {
        if let Some(cutaway) = &view.cutaway {
            scratch.cutaway.draw_cutaway(tile, cutaway, self.origin);
        }
        let area = tile.area;
        for face in self.faces {
            if face.hex.may_overlap(&area) {
                self.draw_face(view, face, tile, scratch, target);
            }
        }
        for sprite in self.sprites {
            if sprite.rows[0] < area.bottom as u16 && (area.top as u16) < sprite.rows[1] {
                self.draw_sprite(view, sprite, tile, scratch, target);
            }
        }
    }

    #[inline(never)]
    fn draw_sprite(
        &self,
        view: &IsoView<'_>,
        sprite: &PlannedSprite,
        tile: &Tile,
        scratch: &mut Scratch,
        target: &mut dyn Target,
    ) -> Option<()> {
        let instance = view.sprites.get(usize::from(sprite.instance))?;
        let area = shifted(&instance.rect, -self.origin).intersection(&tile.area);
        let picture = (!area.is_empty())
            .then(|| Picture::new(instance, view.geometry.tables(), self.origin))??;
        let (tile, occluders) = (&Tile { area, ..*tile }, sprite.occluders.of(self.outlines));
        if sprite.see_through != 0 || occluders.iter().any(|it| it.hex.may_overlap(&area)) {
            scratch.cover.fill(u32::MAX);
            scratch.uncover(tile, occluders, sprite.see_through != 0);
            scratch.cover.each_rect(tile, &mut |part| target.sprite(&picture, sprite.tint, part));
        } else {
            target.sprite(&picture, sprite.tint, &area);
        }
        Some(())
    }

    #[inline(never)]
    fn draw_face(
        &self,
        view: &IsoView<'_>,
        face: &Face,
        tile: &Tile,
        scratch: &mut Scratch,
        target: &mut dyn Target,
    ) {
        let tile = &tile.within(&face.hex);
        if tile.area.is_empty() {
            return;
        }
        let (own, pen) = (
            Outline::of_hex(face.hex, OutlineKind::Plain),
            &mut Pen { edges: &[], spans: &mut scratch.spans },
        );
        scratch.cover.fill(0);
        scratch.cover.draw(tile, &[own], pen, true);
        scratch.uncover(tile, face.occluders.of(self.outlines), face.see_through != 0);
        let global = view.global[usize::from(face.facing).min(2)];
        if !fast::begin(&mut scratch.sums, tile, &scratch.cover, global) {
        } else if self.light_face(view, face, tile, scratch) {
            target.face(face, tile, scratch);
        } else {
            self.draw_by_strips(view, face, tile, scratch, target);
        }
    }

    /// Draws a few strips at a time, as only so many cells can have every pixel lit differently.
    #[cold]
    fn draw_by_strips(
        &self,
        view: &IsoView<'_>,
        face: &Face,
        tile: &Tile,
        scratch: &mut Scratch,
        target: &mut dyn Target,
    ) {
        let (global, mut part) = (view.global[usize::from(face.facing).min(2)], *tile);
        let rows = 2 * (sums::DETAILS / tile.cells().len().max(1)) as i32;
        while part.area.top < tile.area.bottom {
            part.area.bottom = tile.area.bottom.min((part.area.top & !1) + rows);
            if fast::begin(&mut scratch.sums, &part, &scratch.cover, global)
                && self.light_face(view, face, &part, scratch)
            {
                target.face(face, &part, scratch);
            }
            part.area.top = part.area.bottom;
        }
    }
}

impl Scratch {
    /// Takes from the cover whatever hides it, and the peephole if it is itself seen through.
    #[inline(always)]
    fn uncover(&mut self, tile: &Tile, occluders: &[Outline], see_through: bool) {
        let pen = &mut Pen { edges: &[], spans: &mut self.spans };
        if self.cover.draw(tile, occluders, pen, false) || see_through {
            self.open_cutaway(tile, occluders, see_through);
        }
    }

    #[inline(never)]
    fn open_cutaway(&mut self, tile: &Tile, occluders: &[Outline], see_through: bool) {
        let pen = &mut Pen { edges: &[], spans: &mut self.spans };
        self.spare.fill(0);
        for occluder in occluders.iter().filter(|it| it.is(OutlineKind::SeeThrough)) {
            self.spare.draw_as_plain(tile, occluder, pen);
        }
        self.spare.remove(tile, &self.cutaway);
        self.cover.remove(tile, &self.spare);
        if see_through {
            self.cover.remove(tile, &self.cutaway);
        }
    }
}
