//! The shadow of a sprite's own outline.
//!
//! The outline stands on an upright card that is turned to face the light. The card's shadow is
//! convex, and within it each pixel is traced back to the card: `column / depth` and `row / depth`,
//! where all three are linear on the map.

use super::body::{Prism, UNIT_BITS, along};
use super::shadow::Receiver;
use super::store::OutlineKind;
use crate::math::Point;
use crate::pack::format::{Silhouette, Tables, VIEW_BITS, ViewBox};
use crate::render::frame::SpriteInstance;
use crate::render::shape::{PIXEL, Ratio};
use bytemuck::{Pod, Zeroable};

/// Column, row and depth. Depth is 1 at the card, and 1 is `1 << Card::BITS` for all three.
type Trace = [i32; 3];

/// Traces the pixels of a plan back to a silhouette.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Card {
    /// At the middle of the plan's first pixel. It may have wrapped.
    pub(crate) start: Trace,
    pub(crate) by_column: Trace,
    pub(crate) by_row: Trace,
    /// Among the pack's.
    pub(crate) silhouette: u32,
    /// Fills it out to a whole number of edges.
    spare: [u32; 2],
}

impl Card {
    pub(crate) const BITS: u32 = 20;
}

impl Receiver<'_, '_> {
    #[inline(never)]
    pub(super) fn cast_silhouette(
        &mut self,
        instance: &SpriteInstance,
        all: &Tables<'_>,
    ) -> Option<()> {
        let bounds = instance.caster()?;
        let index = all.steps.get(instance.step as usize)?.silhouette;
        let silhouette = all.silhouettes.get(index as usize)?;
        let prism = Prism::new(&bounds, self.light);
        let (distance, forward) = prism.bearing();
        let distance = Some(prism.unshifted(distance)).filter(|&it| it >= PIXEL)?;

        let aside = along([-forward[1], forward[0]], instance.caster_size[0]);
        let [u, v, _] = bounds.centre();
        let (width, depth) = (aside[0].abs(), aside[1].abs());
        let card = ViewBox {
            min: [u - width, v - depth, bounds.min[2]],
            max: [u + width, v + depth, bounds.max[2]],
        };
        let mut shape = self.bound(&card, None)?;
        let back = [-forward[0], -forward[1]];
        let filled = self.cut_to_sides(&mut shape, &prism, [[-aside[0], -aside[1]], aside])
            && self.cut_to_face(&mut shape, &prism, back, 0)
            && [forward, back].iter().all(|&side| self.cut_to_rims(&mut shape, &prism, side, 0))
            && {
                let tracer = Tracer::new(instance, silhouette, forward, distance, self.light[2]);
                let card = self.card(&tracer, [u, v, bounds.min[2]], index);
                self.lists.push_as_edges(&card)
            };
        self.finish(&shape, filled, OutlineKind::Silhouette, instance.opacity);
        Some(())
    }

    fn card(&self, tracer: &Tracer, feet: [i32; 3], silhouette: u32) -> Card {
        // Every plan steps from the pixel where the feet are nearest to the plane.
        let plane = self.plane;
        let [x, y] = plane.on_map(plane.flat(&feet));
        let pixel = Point::new(x >> VIEW_BITS, y >> VIEW_BITS);
        let under =
            |dx: i32, dy: i32| {
                plane.point(plane.under([
                    (pixel.x + dx) * PIXEL + PIXEL / 2,
                    (pixel.y + dy) * PIXEL + PIXEL / 2,
                ]))
            };
        let from = |to: [i32; 3], from: [i32; 3]| {
            tracer.change([to[0] - from[0], to[1] - from[1], to[2] - from[2]])
        };
        let (here, offset) = (under(0, 0), self.origin - pixel);
        let (by_column, by_row, moved) =
            (from(under(1, 0), here), from(under(0, 1), here), from(here, feet));
        let mut start = tracer.at_feet;
        for (n, start) in start.iter_mut().enumerate() {
            let stepped =
                by_column[n].wrapping_mul(offset.x).wrapping_add(by_row[n].wrapping_mul(offset.y));
            *start = start.wrapping_add(moved[n]).wrapping_add(stepped);
        }
        Card { start, by_column, by_row, silhouette, spare: [0; 2] }
    }
}

/// Traces points in view space back to a card.
struct Tracer {
    forward: [i32; 2],
    at_feet: Trace,
    /// Per view unit: columns across the card, rows down it, and depth away from the light.
    rates: [Ratio; 3],
    /// How far the light is above the feet, per view unit of distance, and whether it is above.
    elevation: (Ratio, bool),
}

impl Tracer {
    fn new(
        instance: &SpriteInstance,
        silhouette: &Silhouette,
        forward: [i32; 2],
        distance: i32,
        light_height: i32,
    ) -> Self {
        const SIDE: u32 = 32 << Card::BITS;
        let (width, height) = (u32::from(silhouette.width), u32::from(silhouette.height));
        let sized = |pixels: u32, units: u32| {
            Ratio::new(instance.scale.to_bits() as u32, 1 << 16).of_size(pixels * units)
        };
        let share = |anchor: i16, of: u32| Ratio::new(SIDE, of).of(anchor.into());
        let above = light_height - instance.body.min[2];
        Self {
            forward,
            at_feet: [
                share(silhouette.anchor[0], width),
                share(silhouette.anchor[1], height),
                1 << Card::BITS,
            ],
            rates: [
                Ratio::new(SIDE, sized(width, 181)),
                Ratio::new(SIDE, sized(height, PIXEL as u32)),
                Ratio::new(1 << Card::BITS, distance as u32),
            ],
            elevation: (Ratio::new(above.unsigned_abs(), distance as u32), above > 0),
        }
    }

    /// How the trace changes over a step in view space.
    #[inline(never)]
    fn change(&self, [du, dv, dw]: [i32; 3]) -> Trace {
        let [u, v] = self.forward;
        // Taking the whole units apart from the rest keeps the products in 32 bits.
        let part = |a: i32, b: i32| {
            let whole =
                a.wrapping_mul(du >> UNIT_BITS).wrapping_add(b.wrapping_mul(dv >> UNIT_BITS));
            whole.wrapping_add((a * (du & 1023) + b * (dv & 1023)) >> UNIT_BITS)
        };
        let (ahead, aside) = (part(u, v), part(-v, u));
        let rise = self.elevation.0.of(if self.elevation.1 { ahead } else { -ahead });
        let depth = self.rates[2].of(ahead);
        let at_depth =
            |n: usize| ((i64::from(self.at_feet[n]) * i64::from(depth)) >> Card::BITS) as i32;
        [
            at_depth(0).wrapping_add(self.rates[0].of(aside)),
            at_depth(1).wrapping_sub(self.rates[1].of(dw + rise)),
            depth,
        ]
    }
}
