//! Takes one light across a tile a patch at a time, and finds what each patch's pixels need.

use super::bumps::Bumps;
use super::fast::{TextureCursor, Tile};
use super::light::Sample;
use super::mask::{Neighbourhood, PATCHES, STRIPS, WORDS, WordSet};
use super::pixels::{Falloff, Gains, RimPatch, ScaledLight};
use super::soft::{may_near_shadow, openness, surround};
use super::sums::{Details, Strip, Sums};
use super::{Scratch, fast};
use crate::math::Point;
use crate::pack::format::NONE;
use crate::render::frame::IsoView;
use crate::render::packed_light::{self, WHOLE};
use crate::render::plan::{Face, FaceLight, Plan};
use crate::render::shape::AxisPlane;

/// One light on one face.
pub(super) struct DetailedLight<'a> {
    lit: &'a FaceLight,
    falloff: Falloff<'a>,
    /// The change in `across` from the middle of a patch to that of its right half, or 0 if the
    /// halves are not sampled apart.
    to_half: i32,
    /// The squared distances between which each pixel is sampled.
    rim: [u32; 2],
    bumps: Option<Bumps<'a>>,
}

/// The strip that a light is being added to.
struct StripTarget<'a> {
    strip: &'a mut Strip,
    details: &'a mut Details,
    cover: &'a [u8; PATCHES],
    /// The shadows around it, if they are soft.
    dark: Option<&'a Neighbourhood>,
    /// The top left pixel of its patch 0, and the sample in the middle of that patch.
    corner: Point,
    first: Sample,
    /// How much of the light to add, out of [`WHOLE`].
    share: u32,
}

impl<'a> DetailedLight<'a> {
    #[inline(always)]
    pub(super) fn new(
        plan: &Plan<'_>,
        view: &'a IsoView<'a>,
        face: &Face,
        lit: &'a FaceLight,
    ) -> Option<Self> {
        let lamp = view.lights.get(usize::from(lit.light))?;
        let slopes = *lamp.slopes(face.facing.into());
        let mut light = Self {
            lit,
            falloff: Falloff {
                lamp,
                table: view.light_tables.get(usize::from(lit.table)).map(|it| &it.lights),
                slopes,
            },
            to_half: if lit.has(FaceLight::HALVED) { slopes.across_by_column } else { 0 },
            rim: [0; 2],
            bumps: None,
        };
        if lit.has(FaceLight::ON_RIM) {
            light.rim = lamp.sharp_rim().unwrap_or_default();
        }
        if lamp.bumps != 0 {
            let (all, piece) =
                (view.geometry.tables(), view.geometry.grid.pieces.get(usize::from(face.piece))?);
            if let Some(texture) = all.textures.get(usize::from(piece.texture))
                && texture.bump != NONE
                && let Some(cursor) = TextureCursor::new(face, texture, all.bytes, texture.bump)
            {
                light.bumps =
                    Some(Bumps::new(cursor, AxisPlane::of(piece), &lamp.position, plan.origin));
            }
        }
        Some(light)
    }

    #[inline(always)]
    fn is_on_rim(&self, sample: &Sample) -> bool {
        let [inner, outer] = self.rim;
        outer != 0 && sample.distance_squared().wrapping_sub(inner) < outer - inner
    }

    /// Makes the spare mask the dark pixels and the patches that need detail, and notes the words of
    /// each strip that hold any of the latter.
    #[inline(always)]
    pub(super) fn sift(&self, tile: &Tile, scratch: &mut Scratch, found: &mut [WordSet; STRIPS]) {
        if self.lit.has(FaceLight::BY_SHADOWS) {
            for strip in tile.strips() {
                if let Some(dark) = scratch.dark.neighbourhood(strip) {
                    found[strip] = surround(&mut scratch.spare.strips[strip], dark, tile.words());
                }
            }
        } else {
            scratch.spare.fill(0);
            scratch.spare.add(tile, &scratch.dark);
        }
        if self.lit.has(FaceLight::ON_RIM) {
            self.sift_rim(tile, scratch, found);
        }
    }

    #[inline(never)]
    fn sift_rim(&self, tile: &Tile, scratch: &mut Scratch, found: &mut [WordSet; STRIPS]) {
        let step = 4 * self.falloff.slopes.across_by_column;
        for index in tile.strips() {
            let patches = scratch.sums.strips[index].extent_within(&tile.patches());
            let mut sample =
                Sample::in_patch(self.lit, &self.falloff.slopes, tile.corner(index, patches.start));
            let own: &mut [u8; PATCHES] = bytemuck::cast_mut(&mut scratch.spare.strips[index]);
            for patch in patches {
                if self.is_on_rim(&sample) {
                    own[patch] = u8::MAX;
                    found[index] |= 1 << (patch / 4);
                }
                sample.across = sample.across.wrapping_add(step);
            }
        }
    }

    /// Adds `share` of the light to the pixels in some words of the spare mask that are covered and
    /// not dark.
    #[inline(never)]
    pub(super) fn add(
        &mut self,
        tile: &Tile,
        scratch: &mut Scratch,
        words: &[WordSet; STRIPS],
        share: u32,
    ) {
        let Scratch { cover, dark, spare, sums: Sums { strips, details, .. }, .. } = scratch;
        for index in tile.strips().filter(|&it| words[it] != 0) {
            let (strip, corner) = (&mut strips[index], tile.corner(index, 0));
            let within = strip.extent_within(&tile.patches());
            if within.is_empty() {
                continue;
            }
            if let Some(bumps) = &mut self.bumps {
                bumps.start_strip(corner, within.start);
            }
            let mut target = StripTarget {
                strip,
                details,
                cover: cover.patches(index),
                dark: dark.neighbourhood(index).filter(|_| self.lit.has(FaceLight::BY_SHADOWS)),
                corner,
                first: Sample::in_patch(self.lit, &self.falloff.slopes, corner),
                share,
            };
            let (mut word, mut rest) = (within.start / 4, words[index] >> (within.start / 4));
            while rest != 0 {
                if rest & 1 != 0 {
                    let of = |mask: &[u32; WORDS]| mask[word % WORDS];
                    let chosen = of(&cover.strips[index]) & of(&spare.strips[index]);
                    let (mut four, mut patch) = (chosen & !of(&dark.strips[index]), 4 * word);
                    while four != 0 {
                        if four as u8 != 0 && within.contains(&patch) {
                            self.add_to_patch(&mut target, patch, four as u8);
                        }
                        (four, patch) = (four >> 8, patch + 1);
                    }
                }
                (word, rest) = (word + 1, rest >> 1);
            }
        }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn add_to_patch(&mut self, target: &mut StripTarget<'_>, patch: usize, lit: u8) {
        let along = (4 * self.falloff.slopes.across_by_column).wrapping_mul(patch as i32);
        let middle = target.first.moved_across(along);
        if self.is_on_rim(&middle) {
            return self.add_to_rim(target, patch, lit);
        }
        let light_at = |by: i32| {
            let light = self.falloff.light_at(middle.moved_across(by).distance_squared());
            if target.share == WHOLE { light } else { packed_light::dimmed(light, target.share) }
        };
        let left = light_at(-self.to_half);
        let halves = [left, if self.to_half == 0 { left } else { light_at(self.to_half) }];
        if halves[0] | halves[1] == 0 {
            return;
        }
        let gains = self.gains(target, patch);
        if gains.is_unity() {
            let cover = target.cover[patch % PATCHES];
            target.strip.add_halves(patch, halves, [cover, !lit], target.details);
        } else {
            fast::add_scaled(
                target.strip,
                patch,
                &ScaledLight { halves, gains, lit },
                target.details,
            );
        }
    }

    #[inline(never)]
    fn add_to_rim(&mut self, target: &mut StripTarget<'_>, patch: usize, lit: u8) {
        let gains = self.gains(target, patch);
        let corner = target.corner + Point::new(4 * patch as i32, 0);
        let rim = RimPatch {
            falloff: &self.falloff,
            start: Sample::in_pixel(self.lit, &self.falloff.slopes, corner),
            gains: if target.share == WHOLE { gains } else { gains.dimmed(target.share) },
            lit,
        };
        fast::add_rim(&rim, target.strip.each_pixel(patch, target.details));
    }

    #[inline(always)]
    fn gains(&mut self, target: &StripTarget<'_>, patch: usize) -> Gains {
        let dark = target.dark.filter(|dark| may_near_shadow(dark, patch));
        let open = dark.map_or(Gains::UNITY, |dark| openness(dark, patch));
        match &mut self.bumps {
            None => open,
            Some(bumps) if open.is_unity() => bumps.gains(patch),
            Some(bumps) => bumps.gains(patch).times(open),
        }
    }
}
