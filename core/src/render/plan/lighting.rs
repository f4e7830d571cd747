//! Finds the lamps on each face of a plan, and gathers the shadows that each throws there.

use super::Planner;
use super::cache::{Cache, Entry};
use super::shadow::Screen;
use super::store::{Blob, Face, Lit, OutlineKind, Run, push};
use crate::math::{Point, Rect};
use crate::pack::format::{NONE, Piece, VIEW_BITS, ViewBox, facing, piece_flag};
use crate::render::Stats;
use crate::render::frame::{Lamp, View};
use crate::render::shape::{Hex, PIXEL, PackedHex, Ratio, Shaft, Sheet, Verdict, shifted};
use crate::world::Shadows;
use core::mem::take;
use tinyvec::SliceVec;

/// A soft shadow that falls within this of a place, on any plane, may darken it.
const BLUR: i32 = 12 * PIXEL;

/// A lamp, and what is known of it throughout one plan.
struct Source<'a> {
    slot: u16,
    lamp: &'a Lamp,
    sphere: ViewBox,
    /// Holds all that it lights on the map.
    rect: Rect,
    table: Option<usize>,
    /// As [`Lit::detailed`], for any face.
    detailed: u16,
    casters: Casters<'a>,
    /// Some of the pieces that are wholly in its shadow.
    hidden: &'a [u16],
    /// The slots of the figures that may cast from it.
    bodies: &'a [u16],
}

/// Where to find the pieces that may shade a face from a lamp.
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
        for (slot, lamp) in (0..).zip(view.lamps).filter(|(_, it)| it.is_on()) {
            let (rect, sphere) = (lamp.rect().intersection(&self.area.rect()), lamp.sphere());
            if self.has_failed() || rect.is_empty() {
                continue;
            }
            bodies.set_len(0);
            let near =
                if view.setting.lighting.soft_shadows() { sphere.grown([BLUR; 2]) } else { sphere };
            for (slot, figure) in (0..).zip(view.figures) {
                if figure.may_cast_within(&near) {
                    push(&mut bodies, slot, &mut self.lists.overflowed);
                }
            }
            let entry = cache.entry(view, lamp, stats);
            let (known, hidden) = entry.map(Entry::casters).unzip();
            let table = view.light_tables.iter().position(|it| it.suits(lamp));
            let source = Source {
                slot,
                lamp,
                sphere,
                rect,
                table,
                detailed: match (table, lamp.steep_ring()) {
                    (Some(_), None) => 0,
                    (Some(_), Some(ring)) if !Lamp::is_wide(ring) => Lit::IN_RING,
                    _ => Lit::ANYWHERE,
                },
                casters: match entry {
                    Some(entry) if entry.is_by_receiver() => Casters::Cached(entry),
                    _ => self.list_casters(lamp, &near, known, &mut listed),
                },
                hidden: hidden.unwrap_or_default(),
                bodies: &bodies,
            };
            self.light_faces(&mut faces, &source);
        }
        if view.figures.iter().any(|it| it.casts(Shadows::Blob)) {
            faces.iter_mut().for_each(|face| face.blobs = self.add_blobs(face));
        }
        self.lists.faces = faces;
    }

    #[inline(never)]
    fn list_casters<'l>(
        &self,
        lamp: &Lamp,
        near: &ViewBox,
        known: Option<&[u16]>,
        listed: &'l mut SliceVec<'_, u16>,
    ) -> Casters<'l> {
        let (scenery, mut overflowed) = (&self.view.scenery, false);
        let seen = scenery.seen_within(&self.area.grown(self.view.setting.softness()));
        let target = seen.meet(&scenery.extent.grown([BLUR; 2])).meet(near);
        listed.set_len(0);
        scenery.each_caster(lamp.position, &target, known, &mut |index, _| {
            push(listed, index, &mut overflowed);
        });
        if overflowed { Casters::InGrid } else { Casters::Listed(listed) }
    }

    #[inline(never)]
    fn light_faces(&mut self, faces: &mut [Face], source: &Source<'_>) {
        let (near, pieces) = (shifted(&source.rect, -self.origin), self.view.scenery.grid.pieces);
        for face in faces {
            if face.hex.nears(&near)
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
    fn light_face(&mut self, face: &mut Face, piece: &Piece, source: &Source<'_>) -> Option<()> {
        let (view, lamp) = (self.view, source.lamp);
        let sheet = Sheet::of(piece);
        let height = sheet.gap(&lamp.position);
        if height <= 0 || piece.flags & piece_flag::RECEIVES_LIGHTS == 0 {
            return None;
        }
        let height_squared = lamp.squared(height, sheet.axis)?;
        let shaded = piece.flags & piece_flag::RECEIVES_SHADOWS != 0;
        if shaded && source.hidden.iter().any(|&it| it == face.piece) {
            return None;
        }
        let foot = sheet.flat(&lamp.position);
        let mut hex = face.hex.get().moved(self.origin);
        if !lamp.is_sun() {
            hex = hex.meet(&lamp.pool_on(piece, height_squared)?)?;
        }

        let (receiver, next, start) = (face.piece, face.first_lit, self.lists.outlines.len());
        if shaded {
            self.add_shadows((receiver, piece), &hex, source)?;
        }
        let shadows = Run::since(start, &self.lists.outlines);
        let outlines = shadows.of(&self.lists.outlines);
        let bumpy = lamp.bumps != 0
            && view
                .scenery
                .tables()
                .textures
                .get(usize::from(piece.texture))
                .is_some_and(|it| it.bump != NONE);
        let soft = view.setting.lighting.soft_shadows() && !outlines.is_empty();

        // Measured from the whole pixel nearest the lamp's foot, so that every plan steps alike.
        let slopes = lamp.slopes(sheet.axis);
        let [x, y] = sheet.on_map(foot);
        let whole = self.origin - Point::new(x >> VIEW_BITS, y >> VIEW_BITS);
        let along = |slope: i32, whole: i32, exact: i32| {
            slope
                .wrapping_mul(whole)
                .wrapping_add(((slope >> 4) * (PIXEL / 2 - (exact & (PIXEL - 1)))) >> 4)
        };
        let lit = Lit {
            hex: PackedHex::new(&hex, self.origin),
            across: along(slopes.across_by_column, whole.x, x).wrapping_add(along(
                slopes.across_by_row,
                whole.y,
                y,
            )),
            down: along(slopes.down_by_row, whole.y, y),
            height_squared,
            shadows,
            lamp: source.slot,
            table: source.table.map_or(u16::MAX, |it| it as u16),
            next,
            detailed: source.detailed
                | (u16::from(soft) * Lit::BY_SHADOWS)
                | (u16::from(bumpy) * Lit::ANYWHERE),
        };
        let at = self.lists.lits.len() as u16;
        push(&mut self.lists.lits, lit, &mut self.lists.overflowed).then(|| face.first_lit = at)
    }

    /// Lists the shadows on part of a piece. `None`, with none listed, if one covers it all.
    #[inline(never)]
    fn add_shadows(
        &mut self,
        (index, piece): (u16, &Piece),
        lit: &Hex,
        source: &Source<'_>,
    ) -> Option<()> {
        let (view, lists) = (self.view, &mut self.lists);
        let before = (lists.outlines.len(), lists.edges.len(), lists.overflowed);
        let (light, soft) = (source.lamp.position, view.setting.lighting.soft_shadows());
        let grown = soft.then(|| lit.grown(view.setting.softness()));
        let area = grown.as_ref().unwrap_or(lit);
        let mut screen = Screen::new(piece, light, area, soft, self.origin, lists);
        let target = screen.target();
        let mut shaft = Shaft::new(light, &target);
        screen.sheet.keep_beyond(&mut shaft.bounds);
        // First sift the casters, since one that blocks everything makes the rest pointless.
        let mut sifted = heapless::Vec::<&Piece, 16>::new();
        let mut sift = |_, caster: &'v Piece| screen.sift(&shaft, caster, &mut sifted);
        let listed = match source.casters {
            Casters::Cached(entry) => Some(entry.casters_on(index)),
            Casters::Listed(listed) => Some(listed),
            Casters::InGrid => None,
        };
        match listed {
            Some(listed) => view.scenery.each_of(listed, &shaft.bounds, &mut sift),
            None => view.scenery.each_caster(light, &target, None, &mut sift),
        }
        if !screen.all_dark {
            sifted.iter().for_each(|caster| screen.cast_piece(caster));
            screen.cast_figures(&shaft, source.bodies, view);
        }
        if screen.all_dark {
            lists.rewind(before.0, before.1);
            lists.overflowed = before.2;
            return None;
        }
        Some(())
    }

    #[cold]
    #[inline(never)]
    fn add_blobs(&mut self, face: &Face) -> Run {
        let piece = &self.view.scenery.grid.pieces[usize::from(face.piece)];
        let (sheet, start) = (Sheet::of(piece), self.lists.outlines.len());
        let takes_blobs =
            piece.facing == facing::FLOOR && piece.flags & piece_flag::RECEIVES_SHADOWS != 0;
        let hex = face.hex.get().moved(self.origin);
        for figure in self
            .view
            .figures
            .iter()
            .filter(|it| takes_blobs && it.casts(Shadows::Blob) && it.ground == sheet.at)
        {
            let (centre, radius) = figure.blob();
            let Some(part) = figure.blob_outline().meet(&hex).filter(|_| radius >= PIXEL) else {
                continue;
            };
            let [x, y] = sheet.on_map(centre);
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
                    figure.opacity,
                );
            }
        }
        Run::since(start, &self.lists.outlines)
    }
}

impl Screen<'_, '_> {
    /// Keeps a piece for later if it may shade part of the screen.
    #[inline(never)]
    fn sift<'v>(
        &mut self,
        shaft: &Shaft,
        caster: &'v Piece,
        kept: &mut heapless::Vec<&'v Piece, 16>,
    ) {
        match if self.all_dark { Verdict::Misses } else { shaft.sift(&caster.view) } {
            Verdict::Misses => {}
            Verdict::Between if shaft.is_blocked_by(&caster.view) => self.all_dark = true,
            _ => kept.push(caster).unwrap_or_else(|caster| self.cast_piece(caster)),
        }
    }

    #[inline(never)]
    fn cast_figures(&mut self, shaft: &Shaft, slots: &[u16], view: &View<'_>) {
        let may_hit =
            |bounds: &ViewBox| shaft.nears(bounds) && shaft.sift(bounds) != Verdict::Misses;
        for figure in slots.iter().filter_map(|&it| view.figures.get(usize::from(it))) {
            if figure.casts(Shadows::Body) {
                if may_hit(&figure.body) {
                    self.cast_body(figure);
                }
            } else if figure.caster().as_ref().is_some_and(may_hit) {
                self.cast_silhouette(figure, view.scenery.tables());
            }
        }
    }
}
