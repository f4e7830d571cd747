//! Point lights on a painted background.
//!
//! A light is a disc on the picture, round the place where it would be drawn. Light is summed once
//! for each cell of 2x2 pixels of the map, and an ordered dither rounds it to a level for each pixel.

use super::blit::{TexelSpan, shade_plain};
use super::{RoomView, common, moved};
use crate::math::{Fx, Point, Rect};
use crate::pack::format::{BLOB_LIGHT, VIEW_BITS, scaled};
use crate::render::frame::{Changes, DISTANCES};
use crate::render::packed_light::{self, EACH};
use crate::world::{ActiveScene, Light, WorldState};
use bytemuck::{Pod, Zeroable};

/// Distances are in 4096ths of a light's radius, as [`DISTANCES`] has them.
const RADIUS: u32 = 1 << 12;
/// The radius of a sun, in pixels: it reaches every part of any background.
const EVERYWHERE: i32 = 1 << 20;
/// By row and column. None is above what tone mapping leaves in a sum for rounding.
const THRESHOLDS: [[u32; 2]; 2] = [[EACH, 9 * EACH], [12 * EACH, 5 * EACH]];

/// A light as it falls on the background.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct RoomLight {
    /// The square round its disc, on the map.
    rect: Rect,
    centre: [i32; 2],
    /// The distance across a pixel, in 256ths; 0 for a sun.
    per_pixel: i32,
    /// How steeply it fades: 256 takes the whole radius.
    slope: u32,
    /// What it adds to each channel of a sum at full strength.
    colour: [u32; 3],
}

impl RoomLight {
    fn new(scene: &ActiveScene<'_>, light: &Light, colour: [u32; 3]) -> Self {
        let centre = scene.project(light.position());
        let (radius, per_pixel, fade) = if light.size() == Fx::ZERO {
            (EVERYWHERE, 0, 0)
        } else {
            let radius =
                (scaled(light.size(), scene.record.projection.horizontal) >> VIEW_BITS).max(1);
            (radius, ((RADIUS as i32) << 8) / radius, (Fx::ONE - light.decay()).to_bits() as u32)
        };
        // One more each way takes in the whole of a cell that it reaches.
        let reach = radius + 1;
        let rect = moved(&Rect { left: -reach, top: -reach, right: reach, bottom: reach }, centre);
        Self { rect, centre: centre.into(), per_pixel, slope: (1 << 24) / fade.max(1 << 8), colour }
    }

    /// What it adds to the cell whose middle is this corner of a pixel.
    #[inline(always)]
    fn at(&self, middle: Point) -> u32 {
        if !self.rect.contains(middle) {
            return 0;
        }
        let squared = |offset: i32| ((offset * self.per_pixel) >> 8).pow(2) as u32;
        let squared = squared(middle.x - self.centre[0]) + squared(middle.y - self.centre[1]);
        let Some(&distance) = DISTANCES.get(squared as usize >> 16) else { return 0 };
        let strength = (((RADIUS - u32::from(distance)) * self.slope) >> 12).min(256);
        packed_light::pack(self.colour.map(|it| (it * strength) >> 8))
    }

    /// Puts the lights that reach `window` in `lights`, whose first `before` are those of the last
    /// frame, and gives how many there are.
    #[inline(never)]
    pub(super) fn extract(
        world: &WorldState<'_>,
        scene: &ActiveScene<'_>,
        window: &Rect,
        (lights, before): (&mut [Self], usize),
        changes: &mut Changes,
    ) -> usize {
        let shining = world.lights().filter_map(|(handle, light)| {
            let colour =
                packed_light::of_light(light.shine(world.ticks(), handle.0.index() as u32));
            let light = Self::new(scene, light, colour);
            (colour != [0; 3] && common(&light.rect, window).is_some()).then_some(light)
        });
        let (mut shining, mut count) = (shining.fuse(), 0);
        for (slot, light) in lights.iter_mut().enumerate() {
            let now = shining.next();
            if now.is_none() && slot >= before {
                break;
            }
            count += usize::from(now.is_some());
            let last = core::mem::replace(light, now.unwrap_or_default());
            if bytemuck::bytes_of(&last) != bytemuck::bytes_of(light) {
                for rect in [&last.rect, &light.rect] {
                    changes.add(moved(rect, -Point::new(window.left, window.top)));
                }
            }
        }
        count
    }
}

impl RoomView<'_> {
    /// The sum of the light on a pixel of the background, with no channel above 255.
    #[inline(always)]
    pub(super) fn light_at(&self, pixel: Point, is_shadowed: bool) -> u32 {
        let (middle, mut sum) =
            (Point::new(pixel.x | 1, pixel.y | 1), self.global[usize::from(is_shadowed)]);
        for light in self.lights {
            let mut light = light.at(middle);
            if is_shadowed {
                light = packed_light::dimmed(light, BLOB_LIGHT.to_bits() as u32 >> 12);
            }
            // Adding nothing must change nothing, or a pixel would depend on which lights are in view.
            if light != 0 {
                sum = packed_light::added(sum, light);
            }
        }
        packed_light::exposed(sum, 0)
    }

    /// Shades a run of the background or of a layer.
    #[inline(never)]
    pub(super) fn shade_lit(&self, run: &TexelSpan<'_>, is_shadowed: bool, pixels: &mut [u8]) {
        let (texels, row) =
            (run.unscaled_texels(), Rect::new(run.at.x, run.at.y, run.len as u32, 1));
        let plain = self.row(self.global[usize::from(is_shadowed)]);
        let reached = self.lights.iter().filter_map(|it| common(&it.rect, &row));
        let Some(lit) = reached.reduce(|all, it| all.union(&it)) else {
            return shade_plain(pixels, texels, plain);
        };
        let [start, end] = [lit.left, lit.right].map(|x| (x - row.left) as usize);
        for part in [0..start, end..pixels.len()] {
            if let (Some(pixels), Some(texels)) = (pixels.get_mut(part.clone()), texels.get(part)) {
                shade_plain(pixels, texels, plain);
            }
        }
        let thresholds =
            if self.dither { THRESHOLDS[row.top as usize & 1] } else { [packed_light::NEAREST; 2] };
        let (mut last, mut rows) = (0, [plain; 2]);
        let each = pixels.iter_mut().zip(texels).take(end).skip(start);
        for (x, (pixel, &texel)) in (lit.left..).zip(each) {
            if x & 1 == 0 || x == lit.left {
                let sum = self.light_at(Point::new(x, row.top), is_shadowed);
                if core::mem::replace(&mut last, sum) != sum {
                    rows = thresholds.map(|it| self.shades.row(sum - it));
                }
            }
            *pixel = rows[x as usize & 1][usize::from(texel)];
        }
    }
}
