//! Takes one light across a tile a patch at a time, and finds what each patch's pixels need.

use super::fast::Tile;
use super::fast::{Texels, TextureCursor};
use super::light::Sample;
use super::mask::{PATCHES, WORDS};
use super::pixels::{Falloff, Pixels};
use super::soft::{ALL_OPEN, nears_shadow, openness};
use super::sums::Sums;
use super::{Scratch, fast};
use crate::math::Point;
use crate::pack::format::{NONE, PATCH_PIXELS};
use crate::render::frame::{IsoView, LightInstance};
use crate::render::packed_light::{self, WHOLE};
use crate::render::plan::{Face, FaceLight, Plan};
use crate::render::shape::{AxisPlane, PIXEL, Ratio, square_root};

/// One light on one face.
pub(super) struct DetailedLight<'a> {
    lit: &'a FaceLight,
    falloff: Falloff<'a>,
    steep_ring: [u32; 2],
    plane: AxisPlane,
    plan_origin: Point,
    bumps: Option<TextureCursor<'a>>,
}

impl<'a> DetailedLight<'a> {
    #[inline(always)]
    pub(super) fn new(
        plan: &Plan<'_>,
        view: &'a IsoView<'a>,
        face: &Face,
        lit: &'a FaceLight,
    ) -> Self {
        let (all, lamp) = (view.geometry.tables(), &view.lights[usize::from(lit.light)]);
        let piece = &view.geometry.grid.pieces[usize::from(face.piece)];
        let texture = all
            .textures
            .get(usize::from(piece.texture))
            .filter(|it| lamp.bumps != 0 && it.bump != NONE);
        Self {
            lit,
            falloff: Falloff {
                lamp,
                table: view.light_tables.get(usize::from(lit.table)).map(|it| &it.lights),
                slopes: *lamp.slopes(piece.facing.into()),
            },
            steep_ring: lamp.steep_ring().unwrap_or_default(),
            plane: AxisPlane::of(piece),
            plan_origin: plan.origin,
            bumps: texture.and_then(|it| TextureCursor::new(face, it, all.bytes, it.bump)),
        }
    }

    #[inline(always)]
    pub(super) fn is_mostly_detailed(&self) -> bool {
        self.bumps.is_some() || LightInstance::is_wide(self.steep_ring)
    }

    #[inline(always)]
    fn is_steep(&self, distance_squared: u32) -> bool {
        let [inner, outer] = self.steep_ring;
        distance_squared.wrapping_sub(inner) < outer.saturating_sub(inner)
    }

    /// Fills the tile's patches that need detail in the spare mask, and says whether there are any.
    #[inline(never)]
    pub(super) fn sift(&self, tile: &Tile, scratch: &mut Scratch) -> bool {
        let Scratch { dark, spare, sums, .. } = scratch;
        let mut any = self.lit.detailed & FaceLight::BY_SHADOWS != 0 && spare.surround(tile, dark);
        if self.lit.detailed & FaceLight::IN_RING == 0 {
            return any;
        }
        if !any {
            spare.fill(0);
        }
        let within = tile.patches();
        for index in tile.strips() {
            let extent = sums.strips[index].extent();
            let patches = extent.start.max(within.start)..extent.end.min(within.end);
            let first =
                Sample::in_patch(self.lit, &self.falloff.slopes, tile.corner(index, patches.start));
            let own: &mut [u8] = bytemuck::cast_slice_mut(&mut spare.strips[index]);
            any |= self.fill_ring(own.get_mut(patches).unwrap_or_default(), first);
        }
        any
    }

    /// Says whether any of a run of patches is in the steep ring.
    #[cfg_attr(target_os = "none", inline(never))]
    fn fill_ring(&self, patches: &mut [u8], mut sample: Sample) -> bool {
        let (step, mut any) = (4 * self.falloff.slopes.across_by_column, false);
        for patch in patches {
            if self.is_steep(sample.distance_squared()) {
                (*patch, any) = (u8::MAX, true);
            }
            sample.across = sample.across.wrapping_add(step);
        }
        any
    }

    /// Adds `share` of the light to the pixels of the spare mask that are covered and not dark.
    #[inline(never)]
    pub(super) fn add(&self, tile: &Tile, scratch: &mut Scratch, share: u32, soft: bool) {
        let Scratch { cover, dark, spare, sums: Sums { strips, details }, .. } = scratch;
        let is_sifted = self.lit.detailed == FaceLight::BY_SHADOWS && share == WHOLE;
        let (within, step) = (tile.patches(), 4 * self.falloff.slopes.across_by_column);
        for index in tile.strips() {
            let (strip, start) = (&mut strips[index], tile.corner(index, 0));
            let first = Sample::in_patch(self.lit, &self.falloff.slopes, start);
            let mut bumps = self.bumps;
            for word in tile.words().map(|it| it % WORDS) {
                let mut four = cover.strips[index][word]
                    & spare.strips[index][word]
                    & !dark.strips[index][word];
                let mut next = 4 * word;
                while four != 0 {
                    let (lit, patch) = (four as u8, next % PATCHES);
                    (four, next) = (four >> 8, next + 1);
                    if lit == 0 || !within.contains(&patch) {
                        continue;
                    }
                    let across = first.across.wrapping_add(step.wrapping_mul(patch as i32));
                    let distance = Sample { across, ..first }.distance_squared();
                    let steep = self.is_steep(distance);
                    let light = self.falloff.light_at(distance);
                    if light == 0 && !steep {
                        continue;
                    }
                    let softened = soft && (is_sifted || nears_shadow(dark, index, patch));
                    if !steep && bumps.is_none() && !softened {
                        let light =
                            if share == WHOLE { light } else { packed_light::dimmed(light, share) };
                        strip.add_partly(
                            patch,
                            light,
                            [cover.patches(index)[patch], !lit],
                            details,
                        );
                        continue;
                    }
                    let corner = tile.corner(index, patch);
                    let is_dimmed = softened || share != WHOLE;
                    let open = if softened { openness(dark, index, patch) } else { [ALL_OPEN; 2] };
                    let pixels = Pixels {
                        falloff: &self.falloff,
                        light,
                        steep: steep
                            .then(|| Sample::in_pixel(self.lit, &self.falloff.slopes, corner)),
                        bumps: bumps.as_mut().and_then(|cursor| self.bumps_at(corner, cursor)),
                        lit,
                        shares: is_dimmed.then(|| shares(open, lit, share)),
                    };
                    fast::add_pixels(&pixels, strip.each_pixel(patch, details));
                }
            }
        }
    }

    /// As [`Pixels::bumps`]. The patch is not above or left of the last one asked for.
    #[inline(never)]
    fn bumps_at<'t>(
        &self,
        corner: Point,
        cursor: &mut TextureCursor<'t>,
    ) -> Option<(&'t Texels, [i32; 2])> {
        *cursor = cursor.at(corner);
        Some((cursor.here()?, self.toward_lamp(corner)))
    }

    fn toward_lamp(&self, corner: Point) -> [i32; 2] {
        let at = (self.plan_origin + corner + Point::new(2, 1)) * PIXEL;
        let (here, foot) =
            (self.plane.under([at.x, at.y]), self.plane.flat(&self.falloff.lamp.position));
        let mut to =
            [foot[0] - here[0], foot[1] - here[1], self.plane.gap(&self.falloff.lamp.position)];
        while (to[0].abs() | to[1].abs() | to[2]) >> 14 != 0 {
            to = [to[0] >> 2, to[1] >> 2, to[2] >> 2];
        }
        let unit =
            Ratio::new(256, square_root((to[0] * to[0] + to[1] * to[1] + to[2] * to[2]) as u32));
        [unit.of(to[0]), unit.of(to[1])]
    }
}

/// For each pixel of a patch: its openness times `share`, or 0 if it is not `lit`.
#[inline(always)]
fn shares(open: [u32; 2], lit: u8, share: u32) -> [u8; PATCH_PIXELS] {
    let row = |open: u32, lit: u8| {
        // This spreads four bits over four bytes.
        let open = open & (((u32::from(lit) * 0x0020_4081) & 0x0101_0101) * 0x1f);
        if share == WHOLE { open } else { (open * share) >> 4 & 0x0f0f_0f0f }
    };
    bytemuck::cast([row(open[0], lit % 16), row(open[1], lit / 16)])
}
