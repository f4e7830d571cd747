//! Which pixels a change to a light or a sprite can touch.

use super::view::in_slots;
use super::{Changes, FrameKey, LightInstance, SceneGeometry, SpriteInstance};
use crate::math::{Point, Rect};
use crate::render::shape::shifted;
use crate::world::Shadows;

/// A shadow is marked in 2 to this power steps along its length.
const STEP_BITS: u32 = 2;

/// Collects changes that are given on the map.
pub(super) struct DirtyRegions<'c> {
    changes: &'c mut Changes,
    /// From the map to the screen.
    offset: Point,
    softness: Point,
    /// The whole screen is drawn anyway.
    everything: bool,
}

impl<'c> DirtyRegions<'c> {
    pub(super) fn new(changes: &'c mut Changes, key: &FrameKey, everything: bool) -> Self {
        Self { changes, offset: -key.origin(), softness: key.softness(), everything }
    }

    #[inline(never)]
    pub(super) fn add(&mut self, rect: &Rect) {
        if !self.everything {
            self.changes.add(shifted(rect, self.offset));
        }
    }

    #[inline(never)]
    pub(super) fn add_light(&mut self, light: &LightInstance) {
        if self.everything {
            return;
        }
        let rect = shifted(&light.rect(), self.offset);
        // It lights an oval, which lies within these. Each is so many 32nds in from the sides, and
        // from the top and bottom.
        for (across, down) in [(0, 8), (3, 4), (6, 0)] {
            let (x, y) =
                (((rect.right - rect.left) >> 5) * across, ((rect.bottom - rect.top) >> 5) * down);
            let Rect { left, top, right, bottom } = rect;
            self.changes.mark(&Rect {
                left: left + x,
                top: top + y,
                right: right - x,
                bottom: bottom - y,
            });
        }
        self.changes.add_marked(&rect);
    }

    #[inline(never)]
    pub(super) fn add_sprite(
        &mut self,
        instance: &SpriteInstance,
        (lights, slots): (&[LightInstance], &[u16]),
        geometry: &SceneGeometry<'_>,
    ) {
        self.add(&instance.rect);
        if instance.casts(Shadows::Blob) || instance.shades_a_body() {
            self.add(&instance.blob_outline().rect());
        }
        self.everything = self.everything || self.changes.is_everything();
        for (_, light) in in_slots(lights, slots) {
            if !self.everything
                && let Some(ends) = instance.shadow_ends(light, geometry, self.softness)
            {
                self.add_sweep(&ends, &light.rect());
            }
        }
    }

    /// Adds what a rectangle covers, within `limit`, as it moves and grows into another.
    fn add_sweep(&mut self, [from, to]: &[Rect; 2], limit: &Rect) {
        // Each side's step is rounded outward.
        let at = |step: i32| {
            let side = |from: i32, to: i32| from + (((to - from) >> STEP_BITS) * step);
            let short = (1 << STEP_BITS) - 1;
            Rect {
                left: side(from.left, to.left),
                top: side(from.top, to.top),
                right: side(from.right, to.right + short),
                bottom: side(from.bottom, to.bottom + short),
            }
        };
        let within = |a: &Rect, b: &Rect| shifted(&a.union(b).intersection(limit), self.offset);
        if from.meets(to) {
            // It is too short for steps to leave out much.
            return self.changes.add(within(from, to));
        }
        let mut last = *from;
        for step in 1..(1 << STEP_BITS) + 1 {
            let next = at(step);
            self.changes.mark(&within(&last, &next));
            last = next;
        }
        self.changes.add_marked(&within(from, to));
    }
}
