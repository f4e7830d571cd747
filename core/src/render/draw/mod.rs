//! Fills pixels from a plan, a tile at a time: up to 252 by 20 on a board, and by 32 elsewhere.
//!
//! Each face in a tile goes through three steps:
//!
//! 1. A bit [`mask`] is drawn of the pixels that it covers, less those that occluders hide.
//! 2. Each [`light`] is added to the [`sums`], once for every *patch* of 4 by 2 pixels, wherever a
//!    second mask shows no shadow.
//! 3. The sums [`shade`] the texels, which gives palette indices.
//!
//! A row of patches is a *strip*. Only the patches that an edge crosses are worked on pixel by pixel,
//! so edges are exact and still cheap. The [`sprite`]s are drawn last.

mod blob;
mod body_top;
mod bounds;
mod bumps;
mod debug;
mod detail;
mod detailed_light;
mod fast;
mod light;
mod mask;
mod pixels;
mod shade;
mod silhouette;
mod soft;
mod sprite;
mod sums;

pub use debug::DebugView;
pub use fast::{Vectors, limit_vectors, vectors};
pub(super) use mask::ROWS as TILE_ROWS;
pub(super) use sprite::SpriteImage;

use super::Band;
use super::frame::{IsoView, View};
use super::plan::{Face, FaceLight, Outline, OutlineKind, Plan, PlannedSprite};
use super::shape::{Hex, PackedHex, shifted};
use crate::math::{Point, Rect};
use fast::{Coverage, Tile};
use mask::{Mask, STRIPS, ScanBuffers, Spans};
use shade::Shader;
use sums::Sums;

/// Working memory for drawing, about 13 KB on a board and 22 KB elsewhere. Each core that draws
/// needs its own.
#[derive(Clone)]
pub struct Scratch {
    /// The pixels of the face or sprite being drawn.
    cover: Coverage,
    /// The pixels that the light being added does not reach.
    dark: Mask,
    /// Whether any of those may be set.
    has_shadows: bool,
    /// Holds outlines that are about to be combined with another mask, or the dark pixels and
    /// the patches that are lit in detail.
    spare: Mask,
    /// The pixels that a fading shadow has been drawn on.
    claimed: Mask,
    /// The pixels at which see-through faces and sprites are left out.
    cutaway: Mask,
    spans: Spans,
    sums: Sums,
}

#[cfg(all(target_os = "none", target_pointer_width = "32"))]
const _: () = assert!(size_of::<Scratch>() == Scratch::BYTES_ON_BOARDS);

impl Scratch {
    /// Its size in firmware, for tools that run on a desktop, where it is larger.
    #[doc(hidden)]
    pub const BYTES_ON_BOARDS: usize = 13312;

    /// Fresh working memory. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        Self {
            cover: Coverage::EMPTY,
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

/// Does the same as [`slice::fill`], which on a Cortex-M0 takes eight times as long.
pub(super) fn fill_bytes(bytes: &mut [u8], byte: u8) {
    let (before, aligned, after) = bytemuck::pod_align_to_mut(bytes);
    fast::fill(aligned, u32::from_ne_bytes([byte; 4]));
    before.fill(byte);
    after.fill(byte);
}

/// Soft shadows look at the pixels round a tile, so it must leave this much of its masks free on
/// each side. It is whole patches.
#[inline(always)]
pub(super) fn tile_margin(view: &IsoView<'_>) -> Point {
    let Point { x, y } = view.key.softness();
    Point::new((x + 3) & !3, (y + 1) & !1)
}

/// Where pixels go. All coordinates are in plan space.
trait Target {
    fn clear(&mut self, area: &Rect);
    /// Draws the covered pixels of `tile`.
    fn face(&mut self, face: &Face, tile: &Tile, scratch: &mut Scratch);
    fn sprite(&mut self, image: &SpriteImage<'_>, tint: u32, area: &Rect);
}

impl Plan<'_> {
    /// Draws the part of a band that lies in the plan's rectangle.
    pub fn draw(&self, scratch: &mut Scratch, band: &mut Band<'_>) {
        let area = band.rect().intersection(&self.rect());
        let view = match self.view {
            Some(View::Iso(view)) => view,
            Some(View::Room(_)) if !crate::pack::format::HAS_ROOMS => return,
            Some(View::Room(room)) => {
                room.draw(area, band);
                return self.draw_particles(room.particles, band);
            }
            None => return band.fill(&area, 0),
        };
        if let Some(mut shader) = Shader::new(self, view, band) {
            scratch.sums.clips_channels = false;
            self.draw_tiles(view, area, scratch, &mut shader);
        }
        self.draw_particles(view.particles, band);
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
        let margin = tile_margin(view);
        let mut top = area.top;
        while top < area.bottom {
            let origin_y = (top - margin.y) & !1;
            let bottom = area.bottom.min(origin_y + 2 * STRIPS as i32 - margin.y);
            let mut left = area.left;
            while left < area.right {
                let origin = Point::new((left - margin.x) & !3, origin_y);
                let right = area.right.min(origin.x + mask::WIDTH - margin.x);
                let tile = Tile::new(origin, &Rect { left, top, right, bottom });
                self.draw_tile(view, &tile, scratch, target);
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
        let area = *tile.area();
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
        let tile = &tile.clipped(&shifted(&instance.rect, -self.origin));
        let area = tile.area();
        if area.is_empty() {
            return None;
        }
        let image = SpriteImage::new(instance, view.geometry.tables(), self.origin)?;
        let occluders = sprite.occluders.of(self.outlines);
        let mut draw = |part: &Rect| {
            target.sprite(&image, sprite.tint, part);
            if view.has_shadows_on_bodies {
                self.shade_top(view, instance, part, &mut |share, row| {
                    target.sprite(&image, body_top::dimmed(sprite.tint, share), row);
                });
            }
        };
        if sprite.see_through != 0 || occluders.iter().any(|it| it.hex.may_overlap(area)) {
            let whole = PackedHex::new(&Hex::of_rect(area), Point::zero());
            scratch.find_cover(tile, whole, occluders, sprite.see_through != 0);
            scratch.cover.each_rect(tile, &mut draw);
        } else {
            draw(area);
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
        if tile.area().is_empty() {
            return;
        }
        scratch.find_cover(tile, face.hex, face.occluders.of(self.outlines), face.see_through != 0);
        let global = view.global[usize::from(face.facing).min(2)];
        let mut rows = self.rows_at_once(face, tile);
        if rows >= TILE_ROWS as i32 {
            if !fast::begin(&mut scratch.sums, tile, &scratch.cover, global) {
                return;
            } else if self.light_face(view, face, tile, scratch) {
                return target.face(face, tile, scratch);
            }
            rows = half_of(tile);
        }
        self.draw_in_parts(view, face, (tile, rows), scratch, target);
    }

    /// Draws a face some rows at a time, as only so many patches can have every pixel lit differently.
    #[inline(never)]
    fn draw_in_parts(
        &self,
        view: &IsoView<'_>,
        face: &Face,
        (tile, mut rows): (&Tile, i32),
        scratch: &mut Scratch,
        target: &mut dyn Target,
    ) {
        let (mut rest, global) = (*tile.area(), view.global[usize::from(face.facing).min(2)]);
        while rest.top < rest.bottom {
            let part = &tile.clipped(&Rect { bottom: (rest.top & !1) + rows, ..rest });
            if fast::begin(&mut scratch.sums, part, &scratch.cover, global) {
                if !self.light_face(view, face, part, scratch) {
                    rows = half_of(part);
                    continue;
                }
                target.face(face, part, scratch);
            }
            rest.top = part.area().bottom;
        }
    }

    /// How many rows of a face are likely to fit in the details.
    #[inline(always)]
    fn rows_at_once(&self, face: &Face, tile: &Tile) -> i32 {
        let (mut next, mut widest) = (face.first_light, 0);
        while let Some(lit) = self.face_lights.get(usize::from(next)) {
            if lit.has(FaceLight::ANYWHERE) && lit.hex.may_overlap(tile.area()) {
                widest = tile.within(&lit.hex).patches().len().max(widest);
            }
            next = lit.next;
        }
        sums::DETAILS.checked_div(widest).map_or(TILE_ROWS, |strips| 2 * strips) as i32
    }
}

/// Half of a tile's rows, in whole strips. One strip always fits in the details.
fn half_of(tile: &Tile) -> i32 {
    2 * (tile.strips().len() as i32 / 2).max(1)
}

impl Scratch {
    /// Makes the cover the pixels of a shape that no occluder hides. A shape that is itself
    /// see-through also loses those in the cutaway.
    #[inline(always)]
    fn find_cover(
        &mut self,
        tile: &Tile,
        hex: PackedHex,
        occluders: &[Outline],
        see_through: bool,
    ) {
        let scan = &mut ScanBuffers { edges: &[], spans: &mut self.spans };
        self.cover.set(tile, hex, scan);
        if self.cover.remove_outlines(occluders, scan) || see_through {
            self.apply_cutaway(occluders, see_through);
        }
    }

    /// Applies the see-through occluders, which hide only what is outside the cutaway.
    #[inline(never)]
    fn apply_cutaway(&mut self, occluders: &[Outline], see_through: bool) {
        let scan = &mut ScanBuffers { edges: &[], spans: &mut self.spans };
        let tile = self.cover.tile();
        self.spare.fill(0);
        for occluder in occluders.iter().filter(|it| it.is(OutlineKind::SeeThrough)) {
            self.spare.draw_as_plain(tile, occluder, scan);
        }
        self.spare.remove(tile, &self.cutaway);
        self.cover.remove(&self.spare);
        if see_through {
            self.cover.remove(&self.cutaway);
        }
    }
}
