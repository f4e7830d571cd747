//! Pictures of the renderer's own masks and sums.

use super::fast::Tile;
use super::sprite::SpriteImage;
use super::{Scratch, Target};
use crate::math::{Point, Rect, Rgb};
use crate::pack::format::PATCH_PIXELS;
use crate::render::frame::{IsoView, View};
use crate::render::packed_light;
use crate::render::plan::{Face, Plan};

/// Something to draw in place of the final image. Both are black where there is nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DebugView {
    /// Floors are blue, walls along `x` green, walls along `y` red, and sprites white.
    Facing,
    /// The light arriving at each pixel: after shadows, and before texture, dither and palette.
    /// Each channel stops at 255.
    Light,
}

struct Debugger<'a> {
    kind: DebugView,
    view: &'a IsoView<'a>,
    /// Takes points in plan space.
    put: &'a mut dyn FnMut(Point, Rgb),
}

impl Plan<'_> {
    pub(crate) fn debug(
        &self,
        kind: DebugView,
        scratch: &mut Scratch,
        put: &mut dyn FnMut(Point, Rgb),
    ) {
        let view = match self.view {
            Some(View::Iso(view)) => view,
            Some(View::Room(room)) => {
                blacken(&self.rect(), put);
                return room.debug(kind, self.rect(), put);
            }
            None => return blacken(&self.rect(), put),
        };
        let put = &mut |at, colour| put(at - self.offset(), colour);
        scratch.sums.clips_channels = true;
        self.draw_tiles(view, self.rect(), scratch, &mut Debugger { kind, view, put });
    }
}

fn blacken(area: &Rect, put: &mut dyn FnMut(Point, Rgb)) {
    for y in area.top..area.bottom {
        (area.left..area.right).for_each(|x| put(Point::new(x, y), Rgb::BLACK));
    }
}

impl Debugger<'_> {
    fn colour(&self, facing: u32, sum: u32) -> Rgb {
        match self.kind {
            DebugView::Facing => Rgb::hex(facing),
            DebugView::Light => packed_light::to_rgb(&self.view.geometry.scene.shading, sum),
        }
    }
}

impl Target for Debugger<'_> {
    fn clear(&mut self, area: &Rect) {
        blacken(area, self.put);
    }

    fn face(&mut self, face: &Face, tile: &Tile, scratch: &mut Scratch) {
        let facing = face.facing % 3;
        for strip in tile.strips() {
            for patch in scratch.sums.strips[strip].extent() {
                for pixel in (0..PATCH_PIXELS)
                    .filter(|pixel| scratch.cover.patches(strip)[patch] >> pixel & 1 != 0)
                {
                    let sum = scratch.sums.at(strip, patch, pixel);
                    let colour = self.colour(0xff_0000 >> (8 * facing), sum);
                    (self.put)(
                        tile.corner(strip, patch) + Point::new(pixel as i32 % 4, pixel as i32 / 4),
                        colour,
                    );
                }
            }
        }
    }

    fn sprite(&mut self, image: &SpriteImage<'_>, tint: u32, area: &Rect) {
        let colour = self.colour(0xff_ffff, tint);
        image.each_run(area, &mut |at, texels| {
            (0..texels.len() as i32).for_each(|n| (self.put)(at + Point::new(n, 0), colour));
        });
    }
}
