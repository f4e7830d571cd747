//! Finds the lights on each face of a plan, and gathers the shadows that each throws there.

use super::Planner;
use super::cache::{Cache, Entry};
use super::shadow::Receiver;
use super::store::{Blob, Face, FaceLight, ListRange, OutlineKind, push};
use crate::math::{Point, Rect};
use crate::pack::format::{NONE, Piece, VIEW_BITS, ViewBox, facing, piece_flag};
use crate::render::Stats;
use crate::render::frame::{IsoView, LightInstance};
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
    casters: Casters<'a>,
    /// Some of the pieces that are wholly in its shadow.
    hidden: &'a [u16],
    /// The slots of the sprites that may cast from it.
    bodies: &'a [u16],
}

/// Where to find the pieces that may shade a face from a light.
#[derive(Clone, Copy)]
enum Casters<'a> {
    Cached(Entry<'a>),
    /// For all of the plan's faces at once.
    Listed(&'a [u16]),
    /// There are too many for that.
    InGrid,
}

impl<'v> Planner<'_, 'v> {
    #[inline(never)] // Its temporaries must be off the stack before drawing starts.
    pub(super) fn find_light(&mut self, cache: &mut Cache<'_>, stats: &mut Stats) {
        let view = self.view;
        // These lists are lent out while shadows are added to the others.
        let lists = &mut self.lists;
        let (mut faces, mut bodies, mut listed) =
            (take(&mut lists.faces), take(&mut lists.bodies), take(&mut lists.casters));
        for (slot, light) in (0..).zip(view.lights).filter(|(_, it)| it.is_on()) {
            let (rect, sphere) = (light.rect().intersection(&self.area.rect()), light.sphere());
            if self.has_failed() || rect.is_empty() {
                continue;
            }
            bodies.set_len(0);
            let near =
                if view.key.lighting.soft_shadows() { sphere.grown([BLUR; 2]) } else { sphere };
            for (slot, instance) in (0..).zip(view.sprites) {
                if instance.may_cast_within(&near) {
                    push(&mut bodies, slot, &mut self.lists.overflowed);
                }
            }
            let entry = cache.entry(view, light, stats);
            let (known, hidden) = entry.map(Entry::casters).unzip();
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
                casters: match entry {
                    Some(entry) if entry.is_by_receiver() => Casters::Cached(entry),
                    _ => self.list_casters(light, &near, known, &mut listed),
                },
                hidden: hidden.unwrap_or_default(),
                bodies: &bodies,
            };
            self.light_faces(&mut faces, &source);
        }
        if view.sprites.iter().any(|it| it.casts(Shadows::Blob)) {
            faces.iter_mut().for_each(|face| face.blobs = self.add_blobs(face));
        }
        self.lists.faces = faces;
    }

    #[inline(never)]
    fn list_casters<'l>(
        &self,
        light: &LightInstance,
        near: &ViewBox,
        known: Option<&[u16]>,
        listed: &'l mut SliceVec<'_, u16>,
    ) -> Casters<'l> {
        let (geometry, mut overflowed) = (&self.view.geometry, false);
        let seen = geometry.seen_within(&self.area.grown(self.view.key.softness()));
        let target = seen.intersection(&geometry.extent.grown([BLUR; 2])).intersection(near);
        listed.set_len(0);
        geometry.each_caster(light.position, &target, known, &mut |index, _| {
            push(listed, index, &mut overflowed);
        });
        if overflowed { Casters::InGrid } else { Casters::Listed(listed) }
    }

    #[inline(never)]
    fn light_faces(&mut self, faces: &mut [Face], source: &LightContext<'_>) {
        let (near, pieces) = (shifted(&source.rect, -self.origin), self.view.geometry.grid.pieces);
        for face in faces {
            if face.hex.may_overlap(&near)
                && let Some(piece) = pieces.get(usize::from(face.piece))
                && piece.view.touches(&source.sphere)
                && !self.has_failed()
            {
                self.light_face(face, piece, source);
            }
        }
    }

    #[inline(never)]
    #[allow(clippy::manual_contains, reason = "`contains` is larger and slower on a Cortex-M0")]
    fn light_face(
        &mut self,
        face: &mut Face,
        piece: &Piece,
        source: &LightContext<'_>,
    ) -> Option<()> {
        let (view, light) = (self.view, source.light);
        let plane = AxisPlane::of(piece);
        let height = plane.gap(&light.position);
        if height <= 0 || piece.flags & piece_flag::RECEIVES_LIGHTS == 0 {
            return None;
        }
        let height_squared = light.squared(height, plane.axis)?;
        let shaded = piece.flags & piece_flag::RECEIVES_SHADOWS != 0;
        if shaded && source.hidden.iter().any(|&it| it == face.piece) {
            return None;
        }
        let foot = plane.flat(&light.position);
        let mut hex = face.hex.get().moved(self.origin);
        if !light.is_sun() {
            hex = hex.intersection(&light.footprint_on(piece, height_squared)?)?;
        }

        let (receiver, next, start) = (face.piece, face.first_light, self.lists.outlines.len());
        if shaded {
            self.add_shadows((receiver, piece), &hex, source)?;
        }
        let shadows = ListRange::since(start, &self.lists.outlines);
        let outlines = shadows.of(&self.lists.outlines);
        let bumpy = light.bumps != 0
            && view
                .geometry
                .tables()
                .textures
                .get(usize::from(piece.texture))
                .is_some_and(|it| it.bump != NONE);
        let soft = view.key.lighting.soft_shadows() && !outlines.is_empty();

        // Measured from the whole pixel nearest the light's foot, so that every plan steps alike.
        let slopes = light.slopes(plane.axis);
        let [x, y] = plane.on_map(foot);
        let whole = self.origin - Point::new(x >> VIEW_BITS, y >> VIEW_BITS);
        let along = |slope: i32, whole: i32, exact: i32| {
            slope
                .wrapping_mul(whole)
                .wrapping_add(((slope >> 4) * (PIXEL / 2 - (exact & (PIXEL - 1)))) >> 4)
        };
        let lit = FaceLight {
            hex: PackedHex::new(&hex, self.origin),
            across: along(slopes.across_by_column, whole.x, x).wrapping_add(along(
                slopes.across_by_row,
                whole.y,
                y,
            )),
            down: along(slopes.down_by_row, whole.y, y),
            height_squared,
            shadows,
            light: source.slot,
            table: source.table.map_or(u16::MAX, |it| it as u16),
            next,
            detailed: source.detailed
                | (u16::from(soft) * FaceLight::BY_SHADOWS)
                | (u16::from(bumpy) * FaceLight::ANYWHERE),
        };
        let at = self.lists.face_lights.len() as u16;
        push(&mut self.lists.face_lights, lit, &mut self.lists.overflowed)
            .then(|| face.first_light = at)
    }

    /// Lists the shadows on part of a piece. `None`, with none listed, if one covers it all.
    #[inline(never)]
    fn add_shadows(
        &mut self,
        (index, piece): (u16, &Piece),
        lit: &Hex,
        source: &LightContext<'_>,
    ) -> Option<()> {
        let (view, lists) = (self.view, &mut self.lists);
        let before = (lists.outlines.len(), lists.edges.len(), lists.overflowed);
        let (position, soft) = (source.light.position, view.key.lighting.soft_shadows());
        let grown = soft.then(|| lit.grown(view.key.softness()));
        let area = grown.as_ref().unwrap_or(lit);
        let mut receiver = Receiver::new(piece, position, area, soft, self.origin, lists);
        let target = receiver.target();
        let mut shaft = Shaft::new(position, &target);
        receiver.plane.keep_beyond(&mut shaft.bounds);
        // First sift the casters, since one that blocks everything makes the rest pointless.
        let mut kept = heapless::Vec::<&Piece, 16>::new();
        let mut classify = |_, caster: &'v Piece| receiver.classify(&shaft, caster, &mut kept);
        let listed = match source.casters {
            Casters::Cached(entry) => Some(entry.casters_on(index)),
            Casters::Listed(listed) => Some(listed),
            Casters::InGrid => None,
        };
        match listed {
            Some(listed) => view.geometry.each_of(listed, &shaft.bounds, &mut classify),
            None => view.geometry.each_caster(position, &target, None, &mut classify),
        }
        if !receiver.all_dark {
            kept.iter().for_each(|caster| receiver.cast_piece(caster));
            receiver.cast_sprites(&shaft, source.bodies, view);
        }
        if receiver.all_dark {
            lists.rewind(before.0, before.1);
            lists.overflowed = before.2;
            return None;
        }
        Some(())
    }

    #[cold]
    #[inline(never)]
    fn add_blobs(&mut self, face: &Face) -> ListRange {
        let piece = &self.view.geometry.grid.pieces[usize::from(face.piece)];
        let (plane, start) = (AxisPlane::of(piece), self.lists.outlines.len());
        let takes_blobs =
            piece.facing == facing::FLOOR && piece.flags & piece_flag::RECEIVES_SHADOWS != 0;
        let hex = face.hex.get().moved(self.origin);
        for instance in self
            .view
            .sprites
            .iter()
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
