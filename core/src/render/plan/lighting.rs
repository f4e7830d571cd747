//! Finds the lights on each face of a plan, and gathers the shadows that each throws there.

use super::Planner;
use super::cache::Cache;
use super::shadow::Receiver;
use super::store::{Blob, Face, FaceLight, ListRange, OutlineKind, push};
use crate::math::{Point, Rect};
use crate::pack::format::{NONE, Piece, VIEW_BITS, ViewBox, facing, piece_flag};
use crate::render::Stats;
use crate::render::frame::{IsoView, LightInstance, caster_bounds};
use crate::render::shape::{AxisPlane, Hex, PIXEL, PackedHex, Ratio, Shaft, ShaftOverlap, shifted};
use crate::world::Shadows;
use core::mem::take;
use tinyvec::SliceVec;

/// A soft shadow that falls within this of a place, on any plane, may darken it.
const BLUR: i32 = 12 * PIXEL;

/// A light, and what is known of it throughout one plan.
struct LightContext<'a> {
    slot: u16,
    light: &'a LightInstance,
    sphere: ViewBox,
    /// Holds all that it lights on the map.
    rect: Rect,
    table: Option<usize>,
    /// As [`FaceLight::detailed`], for any face.
    detailed: u16,
    /// Its index among the scene's baked lights, if it is where it was baked.
    baked: Option<u16>,
    /// The pieces that may shade the plan's faces, unless they must be looked for in the grid.
    casters: Option<&'a [u16]>,
    /// The slots of the sprites that may cast from it.
    bodies: &'a [u16],
}

/// The part of `area` on a piece that a light may reach from a squared height above it.
#[inline(always)]
pub(super) fn lit_part(
    light: &LightInstance,
    piece: &Piece,
    height_squared: u32,
    area: &Hex,
) -> Option<Hex> {
    match light.is_sun() {
        true => Some(*area),
        false => area.intersection(&light.footprint_on(piece, height_squared)?),
    }
}

impl<'v> Planner<'_, 'v> {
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
            let rect = light.rect().intersection(&self.area.rect());
            if self.has_failed() || rect.is_empty() {
                continue;
            }
            let sphere = light.sphere();
            let target = seen.intersection(&if soft { sphere.grown([BLUR; 2]) } else { sphere });
            let near = caster_bounds(light.position, &target, view.ceiling);
            bodies.set_len(0);
            for (slot, instance) in view.each_sprite() {
                if instance.may_cast_within(&near) {
                    push(&mut bodies, slot, &mut self.lists.overflowed);
                }
            }
            let baked = if has_baked_lights { self.find_baked_light(light) } else { None };
            let mut casters = None;
            if baked.is_none() {
                let cached = cache.casters((geometry, &view.key), (slot, light), stats);
                casters = self.list_casters(&near, cached.map(|it| it.pieces), &mut listed);
            }
            let table = view.light_tables.iter().position(|it| it.suits(light));
            let source = LightContext {
                slot,
                light,
                sphere,
                rect,
                table,
                detailed: match (table, light.steep_ring()) {
                    (Some(_), None) => 0,
                    (Some(_), Some(ring)) if !LightInstance::is_wide(ring) => FaceLight::IN_RING,
                    _ => FaceLight::ANYWHERE,
                },
                baked,
                casters,
                bodies: &bodies,
            };
            self.light_faces(&mut faces, &source);
        }
        if view.each_sprite().any(|(_, it)| it.casts(Shadows::Blob)) {
            faces.iter_mut().for_each(|face| face.blobs = self.add_blobs(face));
        }
        self.lists.faces = faces;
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

    #[inline(never)]
    fn light_faces(&mut self, faces: &mut [Face], source: &LightContext<'_>) {
        let near = shifted(&source.rect, -self.origin);
        for face in faces {
            if face.hex.may_overlap(&near) && !self.has_failed() {
                self.light_face(face, source);
            }
        }
    }

    /// Adds a light to a face, with its shadows, unless none of the light gets there.
    #[inline(never)]
    fn light_face(&mut self, face: &mut Face, source: &LightContext<'_>) -> Option<()> {
        let (lists, light) = (&self.lists, source.light);
        let before = (lists.outlines.len(), lists.edges.len(), lists.overflowed);
        let baked = match source.baked {
            Some(index) if face.fragment != NONE => {
                Some(self.add_baked_shadows(face.fragment, index)?)
            }
            _ => None,
        };
        let piece = self.view.geometry.grid.pieces.get(usize::from(face.piece))?;
        if baked.is_none() && !piece.view.touches(&source.sphere) {
            return None;
        }
        let Some((height_squared, hex)) = light.squared_height_above(piece).and_then(|height| {
            let hex = match baked {
                Some(hex) => self.add_sprite_shadows(piece, &hex, source).map(|()| hex),
                None => self.add_all_shadows(piece, &face.hex, height, source),
            };
            Some((height, hex?))
        }) else {
            self.lists.rewind(before.0, before.1);
            self.lists.overflowed = before.2;
            return None;
        };
        let shadows = ListRange::since(before.0, &self.lists.outlines);
        self.push_face_light(
            face,
            piece,
            source,
            FaceLight { hex, height_squared, shadows, ..Default::default() },
        )
    }

    /// Completes a light on a face, and lists it.
    #[inline(always)]
    fn push_face_light(
        &mut self,
        face: &mut Face,
        piece: &Piece,
        source: &LightContext<'_>,
        lit: FaceLight,
    ) -> Option<()> {
        let (view, light, plane) = (self.view, source.light, AxisPlane::of(piece));
        let texture = || view.geometry.tables().textures.get(usize::from(piece.texture));
        let bumpy = light.bumps != 0 && texture().is_some_and(|it| it.bump != NONE);
        let soft = view.key.lighting.soft_shadows() && !lit.shadows.is_empty();

        // Distances are measured from the whole pixel nearest the light's foot, so that every plan
        // steps them alike.
        let slopes = light.slopes(plane.axis);
        let [x, y] = plane.on_map(plane.flat(&light.position));
        let whole = self.origin - Point::new(x >> VIEW_BITS, y >> VIEW_BITS);
        let along = |slope: i32, whole: i32, exact: i32| {
            slope
                .wrapping_mul(whole)
                .wrapping_add(((slope >> 4) * (PIXEL / 2 - (exact & (PIXEL - 1)))) >> 4)
        };
        let lit = FaceLight {
            across: along(slopes.across_by_column, whole.x, x).wrapping_add(along(
                slopes.across_by_row,
                whole.y,
                y,
            )),
            down: along(slopes.down_by_row, whole.y, y),
            light: source.slot,
            table: source.table.map_or(u16::MAX, |it| it as u16),
            next: face.first_light,
            detailed: source.detailed
                | (u16::from(soft) * FaceLight::BY_SHADOWS)
                | (u16::from(bumpy) * FaceLight::ANYWHERE),
            ..lit
        };
        let at = self.lists.face_lights.len() as u16;
        push(&mut self.lists.face_lights, lit, &mut self.lists.overflowed)
            .then(|| face.first_light = at)
    }

    /// Lists the shadows of pieces and sprites on a face, and gives the part of the face that the
    /// light may reach. `None` if it reaches none.
    #[inline(always)]
    fn add_all_shadows(
        &mut self,
        piece: &Piece,
        face: &PackedHex,
        height_squared: u32,
        source: &LightContext<'_>,
    ) -> Option<PackedHex> {
        let lit = lit_part(source.light, piece, height_squared, &self.on_map(face))?;
        self.add_shadows(piece, &lit, source.casters, source)?;
        Some(PackedHex::new(&lit, self.origin))
    }

    /// Lists the shadows of sprites on the lit part of a piece. `None` if one covers it all.
    #[inline(always)]
    fn add_sprite_shadows(
        &mut self,
        piece: &Piece,
        lit: &PackedHex,
        source: &LightContext<'_>,
    ) -> Option<()> {
        if source.bodies.is_empty() || !self.may_have_sprite_shadows(piece, source) {
            return Some(());
        }
        let lit = self.area.intersection(&self.on_map(lit))?;
        self.add_shadows(piece, &lit, Some(&[]), source)
    }

    /// A quick test that most faces fail.
    #[inline(never)]
    fn may_have_sprite_shadows(&self, piece: &Piece, source: &LightContext<'_>) -> bool {
        let (view, blurred) = (self.view, piece.view.grown([BLUR; 2]));
        let target = if view.key.lighting.soft_shadows() { &blurred } else { &piece.view };
        let mut near = caster_bounds(source.light.position, target, view.ceiling);
        AxisPlane::of(piece).keep_beyond(&mut near);
        let may_cast = |slot: &u16| {
            view.sprites.get(usize::from(*slot)).is_some_and(|it| it.may_cast_within(&near))
        };
        source.bodies.iter().any(may_cast)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn on_map(&self, hex: &PackedHex) -> Hex {
        hex.get().moved(self.origin)
    }

    /// Lists the shadows of sprites, and of `casters` or else the grid's pieces, on part of a piece.
    /// `None` if one covers it all.
    #[inline(never)]
    fn add_shadows(
        &mut self,
        piece: &Piece,
        lit: &Hex,
        casters: Option<&[u16]>,
        source: &LightContext<'_>,
    ) -> Option<()> {
        if piece.flags & piece_flag::RECEIVES_SHADOWS == 0 {
            return Some(());
        }
        let (view, lists) = (self.view, &mut self.lists);
        let (position, soft) = (source.light.position, view.key.lighting.soft_shadows());
        let grown = soft.then(|| lit.grown(view.key.softness()));
        let area = grown.as_ref().unwrap_or(lit);
        let mut receiver = Receiver::new(piece, position, area, soft, self.origin, lists);
        let shaft = receiver.shaft(view.ceiling);
        // The casters are classified first, since one that blocks everything makes the rest pointless.
        let mut kept = heapless::Vec::<&Piece, 16>::new();
        view.geometry.each_caster(&shaft.bounds, casters, &mut |_, caster| {
            receiver.classify(&shaft, caster, &mut kept);
        });
        if !receiver.all_dark {
            kept.iter().for_each(|caster| receiver.cast_piece(caster));
            receiver.cast_sprites(&shaft, source.bodies, view);
        }
        (!receiver.all_dark).then_some(())
    }

    #[cold]
    #[inline(never)]
    fn add_blobs(&mut self, face: &Face) -> ListRange {
        let piece = &self.view.geometry.grid.pieces[usize::from(face.piece)];
        let (plane, start) = (AxisPlane::of(piece), self.lists.outlines.len());
        let takes_blobs =
            piece.facing == facing::FLOOR && piece.flags & piece_flag::RECEIVES_SHADOWS != 0;
        let hex = self.on_map(&face.hex);
        for instance in self
            .view
            .each_sprite()
            .map(|(_, it)| it)
            .filter(|it| takes_blobs && it.casts(Shadows::Blob) && it.ground == plane.at)
        {
            let (centre, radius) = instance.blob();
            let Some(part) = instance.blob_outline().intersection(&hex).filter(|_| radius >= PIXEL)
            else {
                continue;
            };
            let [x, y] = plane.on_map(centre);
            let centre = [x - self.origin.x * PIXEL, y - self.origin.y * PIXEL];
            // A circle on the ground is sqrt(2) as wide on the map.
            let blob = Blob { centre, per_width: Ratio::new(181 << 16, radius as u32).of(1) };
            let edges = self.lists.edges.len();
            if self.lists.push_as_edges(&blob) {
                self.lists.add_outline(
                    &part,
                    self.origin,
                    edges,
                    OutlineKind::Blob,
                    instance.opacity,
                );
            }
        }
        ListRange::since(start, &self.lists.outlines)
    }
}

impl Receiver<'_, '_> {
    /// Keeps a piece for later if it may shade part of the screen.
    #[inline(never)]
    fn classify<'v>(
        &mut self,
        shaft: &Shaft,
        caster: &'v Piece,
        kept: &mut heapless::Vec<&'v Piece, 16>,
    ) {
        match if self.all_dark { ShaftOverlap::Misses } else { shaft.classify(&caster.view) } {
            ShaftOverlap::Misses => {}
            ShaftOverlap::Between if shaft.is_blocked_by(&caster.view) => self.all_dark = true,
            _ => kept.push(caster).unwrap_or_else(|caster| self.cast_piece(caster)),
        }
    }

    #[inline(never)]
    fn cast_sprites(&mut self, shaft: &Shaft, slots: &[u16], view: &IsoView<'_>) {
        let may_hit = |bounds: &ViewBox| {
            shaft.may_overlap(bounds) && shaft.classify(bounds) != ShaftOverlap::Misses
        };
        for instance in slots.iter().filter_map(|&it| view.sprites.get(usize::from(it))) {
            if instance.casts(Shadows::Body) {
                if may_hit(&instance.body) {
                    self.cast_body(instance);
                }
            } else if instance.caster().as_ref().is_some_and(may_hit) {
                self.cast_silhouette(instance, view.geometry.tables());
            }
        }
    }
}
