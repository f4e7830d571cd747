//! One look at the world: everything about a picture that does not depend on how it is cut.

mod changes;
mod culling;
mod cutting;
mod dirty;
mod extract;
mod geometry;
mod light;
mod order;
mod shared;
mod sprite;
mod tint;
mod view;

pub use changes::Changes;
pub(crate) use extract::Extractor;
pub(crate) use geometry::{SceneGeometry, caster_bounds, each_blocker};
pub(super) use light::DISTANCES;
pub use light::Distance;
pub(crate) use light::{DISTANCE_BITS, LightInstance, LightTable, Slopes};
pub(crate) use order::is_behind;
pub use shared::SharedFrame;
pub(crate) use sprite::{Cutaway, SpriteInstance, outline_of};
pub(crate) use tint::is_point_shaded;
pub(crate) use view::{FrameKey, IsoView, View, softness};

use super::plan::{Cache, Plan, PlanStore};
use super::shape::{Hex, shifted};
use super::{Band, DebugView, Scratch, Stats};
use crate::math::{Point, Rect, Rgb};
use crate::memory::Capacities;
use crate::world::{Palette, WorldState};

/// The world at one moment, ready to be drawn in any number of parts.
pub struct Frame<'f> {
    pub(super) world: &'f WorldState<'f>,
    /// `None` when no scene is shown.
    pub(super) view: Option<View<'f>>,
    pub(super) changes: Changes,
    pub(super) capacities: &'f Capacities,
    pub(super) cache: Cache<'f>,
    pub(super) store: PlanStore<'f>,
    pub(super) pixels_per_plan: &'f mut u32,
    pub(super) stats: &'f mut Stats,
}

impl<'f> Frame<'f> {
    /// The colours to show it in.
    pub fn palette(&self) -> Palette<'f> {
        self.world.palette()
    }

    /// The whole screen.
    pub fn rect(&self) -> Rect {
        Rect::of(self.world.screen())
    }

    /// What differs from the renderer's last frame. Drawing only that gives the same picture.
    pub fn changed(&self) -> Changes {
        self.changes
    }

    /// A part of the screen outside which every pixel is the [`Frame::background`].
    pub fn occupied(&self) -> Rect {
        let Some(view) =
            self.view.as_ref().and_then(View::iso).filter(|_| self.world.particles.len == 0)
        else {
            return self.rect();
        };
        let sprites = view.order.iter().filter_map(|&slot| view.sprites.get(usize::from(slot)));
        let planes = Hex::of_box(&view.geometry.extent).rect();
        let on_map = sprites.fold(planes, |all, it| all.union(&it.rect));
        shifted(&on_map, -view.key.origin()).intersection(&self.rect())
    }

    /// The palette index that is drawn where there is nothing.
    pub fn background(&self) -> u8 {
        self.view.as_ref().map_or(0, View::background)
    }

    /// Cuts the part of `rect` that is on the screen into rectangles that fit the plan pools
    /// (usually it fits whole), and lends a plan for each in turn.
    pub fn plans(&mut self, rect: Rect, mut visit: impl FnMut(&Plan<'_>)) {
        self.each_plan(rect, &mut visit);
    }

    /// Draws the part of a band that is on the screen.
    pub fn draw(&mut self, scratch: &mut Scratch, band: &mut Band<'_>) {
        self.plans(band.rect(), |plan| plan.draw(scratch, band));
    }

    /// Draws `rect` a band at a time into `buffer`, with no gaps between rows, and hands each band
    /// to `send`. It stops at the first error. A good size of buffer is 16 rows of the screen on a
    /// board, and 32 on a desktop.
    pub fn bands<E>(
        &mut self,
        rect: Rect,
        scratch: &mut Scratch,
        buffer: &mut [u8],
        mut send: impl FnMut(&mut Band<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut result = Ok(());
        self.plans(rect, |plan| {
            for rect in plan.bands(buffer.len()) {
                if let (Ok(()), Some(mut band)) =
                    (&result, Band::new(rect, rect.width() as usize, buffer))
                {
                    plan.draw(scratch, &mut band);
                    result = send(&mut band);
                }
            }
        });
        result
    }

    /// Draws a debugging view of the whole screen. `put` is given every pixel at least once, and
    /// the last colour given for a pixel is the one that counts.
    pub fn debug(
        &mut self,
        view: DebugView,
        scratch: &mut Scratch,
        mut put: impl FnMut(Point, Rgb),
    ) {
        self.plans(self.rect(), |plan| plan.debug(view, scratch, &mut put));
    }
}
