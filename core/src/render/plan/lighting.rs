//! Takes each light in turn across the faces of a plan.
//!
//! A light that is where the compiler saw it comes from [`baked`](super::baked) records, and any
//! other is worked out [`live`](super::live). Either way a face has its lights in slot order.

use super::Planner;
use super::cache::Cache;
use super::store::{Face, FaceLight, ListRange, Mark, push};
use crate::math::Rect;
use crate::pack::format::{NONE, ViewBox};
use crate::render::Stats;
use crate::render::frame::{Distance, LightInstance, caster_bounds};
use crate::render::shape::{Hex, PIXEL, PackedHex, shifted};
use crate::world::Shadows;
use core::mem::take;
use tinyvec::SliceVec;

/// A soft shadow that falls within this of a place, on any plane, may darken it.
pub(super) const BLUR: i32 = 12 * PIXEL;

/// A light, and what is known of it throughout one plan.
pub(super) struct LightContext<'a> {
    pub(super) light: &'a LightInstance,
    /// The slots of the sprites that may cast from it.
    pub(super) bodies: &'a [u16],
    /// The pieces that may shade the plan's faces, unless they must be looked for in the grid.
    pub(super) casters: Option<&'a [u16]>,
    /// These three are as in [`FaceLight`], for any face.
    slot: u16,
    table: u16,
    detailed: u16,
    /// What [`FaceLight::detailed`] gains on a face that has shadows.
    detailed_if_shaded: u16,
    /// Holds all that it lights, in plan space and in view space.
    pub(super) rect: Rect,
    pub(super) sphere: ViewBox,
    /// Holds all that it lights in the plan.
    pub(super) seen: ViewBox,
}

impl Planner<'_, '_> {
    #[inline(never)] // Its temporaries must be off the stack before drawing starts.
    pub(super) fn find_light(&mut self, cache: &mut Cache<'_>, stats: &mut Stats) {
        let view = self.view;
        // These lists are lent out while shadows are added to the others.
        let lists = &mut self.lists;
        let (mut faces, mut bodies, mut listed) =
            (take(&mut lists.faces), take(&mut lists.bodies), take(&mut lists.casters));
        let (soft, geometry) = (view.key.lighting.soft_shadows(), &view.geometry);
        let seen = geometry.seen_within(&self.area.grown(view.key.softness()));
        let seen = seen.intersection(&geometry.extent.grown([BLUR; 2]));
        let has_baked_lights = self.is_baked && geometry.baked_softness == view.key.softness();
        for (slot, light) in view.each_light() {
            let rect = light.rect();
            if self.has_failed() || !rect.meets(&self.area.rect()) {
                continue;
            }
            let sphere = light.sphere();
            let target = seen.intersection(&if soft { sphere.grown([BLUR; 2]) } else { sphere });
            let near = caster_bounds(light.position, &target, view.ceiling);
            self.list_bodies(light, &near, &mut bodies);
            let is_baked = has_baked_lights && light.baked != NONE;
            let mut casters = None;
            if !is_baked {
                let cached = cache.casters((geometry, &view.key), (slot, light), stats);
                casters = self.list_casters(&near, cached.map(|it| it.pieces), &mut listed);
            }
            let table = view.light_tables.iter().position(|it| it.suits(light));
            let source = LightContext {
                light,
                bodies: &bodies,
                casters,
                slot,
                table: table.map_or(u16::MAX, |it| it as u16),
                detailed: FaceLight::detail_for(light, table.is_some()),
                detailed_if_shaded: u16::from(soft) * FaceLight::BY_SHADOWS,
                rect: shifted(&rect, -self.origin),
                sphere,
                seen: target,
            };
            if is_baked {
                self.add_baked_light(&mut faces, &source);
            } else {
                self.add_live_light(&mut faces, &source);
            }
        }
        if view.each_sprite().any(|(_, it)| it.casts(Shadows::Blob)) {
            faces.iter_mut().for_each(|face| face.blobs = self.add_blobs(face));
        }
        self.lists.faces = faces;
    }

    /// Lists the sprites within `near` that cast a shadow from a light.
    #[inline(never)]
    fn list_bodies(
        &mut self,
        light: &LightInstance,
        near: &ViewBox,
        bodies: &mut SliceVec<'_, u16>,
    ) {
        bodies.set_len(0);
        for (slot, sprite) in self.view.each_sprite() {
            if sprite.may_cast_within(near) && !super::body::holds(sprite, light.position) {
                push(bodies, slot, &mut self.lists.overflowed);
            }
        }
    }

    /// Narrows a light's cached casters, or the grid's, to those that exist within `near`.
    #[inline(never)]
    fn list_casters<'l>(
        &self,
        near: &ViewBox,
        cached: Option<&'l [u16]>,
        listed: &'l mut SliceVec<'_, u16>,
    ) -> Option<&'l [u16]> {
        let mut overflowed = false;
        listed.set_len(0);
        self.view.geometry.each_caster(near, cached, &mut |index, _| {
            push(listed, index, &mut overflowed);
        });
        if overflowed { cached } else { Some(listed) }
    }

    /// Lists a light on the part of a face that it may reach, with the shadows since `mark`.
    #[inline(always)]
    pub(super) fn push_face_light(
        &mut self,
        face: &mut Face,
        source: &LightContext<'_>,
        (hex, Distance { across, down, height_squared }): (PackedHex, Distance),
        mark: Mark,
    ) -> Option<()> {
        let (shadows, mut detailed) =
            (ListRange::since(mark.outlines, &self.lists.outlines), source.detailed);
        if !shadows.is_empty() {
            detailed |= source.detailed_if_shaded;
        }
        let texture = || self.view.geometry.tables().textures.get(usize::from(face.texture));
        if source.light.bumps != 0 && texture().is_some_and(|it| it.bump != NONE) {
            detailed |= FaceLight::ANYWHERE;
        }
        let (light, table, next) = (source.slot, source.table, face.first_light);
        let lit =
            FaceLight { hex, across, down, height_squared, shadows, light, table, next, detailed };
        let at = self.lists.face_lights.len() as u16;
        push(&mut self.lists.face_lights, lit, &mut self.lists.overflowed)
            .then(|| face.first_light = at)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn on_map(&self, hex: &PackedHex) -> Hex {
        hex.get().moved(self.origin)
    }
}
