//! Finds the lamps on each face of a plan, and gathers the shadows that each throws there.

use super::Planner;
use super::cache::{Cache, Entry};
use super::shadow::Screen;
use super::shaft::Shaft;
use super::store::{Blob, Face, Lit, Outline, OutlineKind, Run, push};
use crate::math::Point;
use crate::pack::format::{NONE, Piece, VIEW_BITS, ViewBox, facing, piece_flag};
use crate::render::Stats;
use crate::render::frame::Lamp;
use crate::render::shape::{Hex, PIXEL, PackedHex, Ratio, Sheet};
use crate::world::Shadows;

/// A lamp, and what is known of it throughout one plan.
struct Source<'a> {
    slot: u16,
    lamp: &'a Lamp,
    sphere: ViewBox,
    table: Option<usize>,
    steep: bool,
    casters: Casters<'a>,
}

/// Where to find the pieces that may shade a face from a lamp.
#[derive(Clone, Copy)]
enum Casters<'a> {
    Cached(Entry<'a>),
    /// In the plan's list, for all its faces at once.
    Listed,
    /// There are too many for that.
    InGrid,
}

impl<'v> Planner<'_, 'v> {
    #[inline(never)] // Its temporaries must be off the stack before drawing starts.
    pub(super) fn find_light(&mut self, cache: &mut Cache<'_>, stats: &mut Stats) {
        let view = self.view;
        let area = self.area.rect();
        for (slot, lamp) in (0..).zip(view.lamps) {
            if self.has_failed() || !lamp.is_on() || lamp.rect().intersection(&area).is_empty() {
                continue;
            }
            let source = Source {
                slot,
                lamp,
                sphere: lamp.sphere(),
                table: view.light_tables.iter().position(|it| it.suits(lamp)),
                steep: lamp.steep_ring().is_some(),
                casters: cache
                    .entry(view, lamp, stats)
                    .map_or_else(|| self.list_casters(lamp), Casters::Cached),
            };
            self.lists.bodies.set_len(0);
            let near = source.sphere.grown([12 * PIXEL; 2]);
            for (slot, figure) in (0..).zip(view.figures) {
                if figure.caster().is_some_and(|it| it.touches(&near)) {
                    push(&mut self.lists.bodies, slot, &mut self.lists.overflowed);
                }
            }
            for face in 0..self.lists.faces.len() {
                if !self.has_failed() {
                    self.light_face(face, &source);
                }
            }
        }
        if view.figures.iter().any(|it| it.casts(Shadows::Blob)) {
            for face in 0..self.lists.faces.len() {
                self.lists.faces[face].blobs = self.add_blobs(&{ self.lists.faces[face] });
            }
        }
    }

    #[inline(never)]
    fn list_casters(&mut self, lamp: &Lamp) -> Casters<'static> {
        let (scenery, mut overflowed) = (&self.view.scenery, false);
        let seen = scenery.seen_within(&self.area.grown(self.view.setting.softness()));
        let target = seen.meet(&scenery.extent.meet(&lamp.sphere()).grown([12 * PIXEL; 2]));
        self.lists.casters.set_len(0);
        scenery.each_caster(lamp.position, &target, &mut |index, _| {
            push(&mut self.lists.casters, index, &mut overflowed);
        });
        if overflowed { Casters::InGrid } else { Casters::Listed }
    }

    fn light_face(&mut self, index: usize, source: &Source<'_>) -> Option<()> {
        let (view, lamp, face) = (self.view, source.lamp, &self.lists.faces[index]);
        let piece = &view.scenery.grid.pieces[usize::from(face.piece)];
        let sheet = Sheet::of(piece);
        let height = sheet.gap(&lamp.position);
        if height <= 0
            || piece.flags & piece_flag::RECEIVES_LIGHTS == 0
            || !piece.view.touches(&source.sphere)
        {
            return None;
        }
        let height_squared = lamp.squared(height, sheet.axis)?;
        let foot = sheet.flat(&lamp.position);
        let mut hex = face.hex.get().moved(self.origin);
        if !lamp.is_sun() {
            let disc = ViewBox::at(sheet.point(foot)).grown(lamp.reach_at(height_squared));
            let disc = ViewBox {
                min: sheet.point(sheet.flat(&disc.min)),
                max: sheet.point(sheet.flat(&disc.max)),
            };
            hex = hex.meet(&Hex::of_box(&disc))?.meet(&Hex::of_rect(&lamp.rect()))?;
        }

        let (receiver, next, start) = (face.piece, face.first_lit, self.lists.outlines.len());
        if piece.flags & piece_flag::RECEIVES_SHADOWS != 0 {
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
            detailed: (source.steep || bumpy || soft || source.table.is_none()).into(),
        };
        let at = self.lists.lits.len() as u16;
        push(&mut self.lists.lits, lit, &mut self.lists.overflowed)
            .then(|| self.lists.faces[index].first_lit = at)
    }

    /// Lists the shadows on part of a piece. `None`, with none listed, if one covers it all.
    fn add_shadows(
        &mut self,
        (index, piece): (u16, &Piece),
        lit: &Hex,
        source: &Source<'_>,
    ) -> Option<()> {
        let (scenery, figures) = (&self.view.scenery, self.view.figures);
        let area = lit.grown(self.view.setting.softness());
        let lists = &mut self.lists;
        let before = (lists.outlines.len(), lists.edges.len(), lists.overflowed);
        let light = source.lamp.position;
        // The list is lent out while shadows are added to the others.
        let listed = core::mem::take(&mut lists.casters);
        let mut screen = Screen::new(piece, light, area, self.origin, lists);
        let (target, shaft) = (screen.target, Shaft::new(light, screen.target));
        let casters = match source.casters {
            Casters::Cached(entry) => Some(entry.casters_on(index)),
            Casters::Listed => Some(&*listed),
            Casters::InGrid => None,
        };
        // First sift the casters, since one that blocks everything makes the rest pointless.
        let mut sifted = heapless::Vec::<&Piece, 16>::new();
        let mut sift = |_, caster: &'v Piece| {
            if screen.all_dark
                || screen.sheet.gaps(&caster.view)[1] <= 0
                || !shaft.may_hit(&caster.view)
            {
            } else if shaft.is_blocked_by(&caster.view) {
                screen.all_dark = true;
            } else if let Err(caster) = sifted.push(caster) {
                screen.cast_piece(caster);
            }
        };
        match casters {
            None => scenery.each_caster(light, &target, &mut sift),
            Some(casters) => {
                for &index in casters {
                    let caster = scenery.grid.pieces.get(usize::from(index));
                    if let Some(caster) =
                        caster.filter(|it| shaft.nears(&it.view) && scenery.exists(it))
                    {
                        sift(index, caster);
                    }
                }
            }
        }
        sifted.iter().for_each(|caster| screen.cast_piece(caster));
        screen.lists.casters = listed;
        for body in 0..screen.lists.bodies.len() {
            let figure = &figures[usize::from(screen.lists.bodies[body])];
            if screen.all_dark {
                break;
            } else if figure.casts(Shadows::Silhouette) {
                screen.cast_silhouette(figure, scenery.tables(), &shaft);
            } else if shaft.nears(&figure.body) && shaft.may_hit(&figure.body) {
                screen.cast_body(figure);
            }
        }
        if screen.all_dark {
            lists.rewind(before.0, before.1);
            lists.overflowed = before.2;
            return None;
        }
        Some(())
    }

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
                let edges = Run::since(edges, &self.lists.edges);
                let outline = Outline::new(
                    PackedHex::new(&part, self.origin),
                    edges,
                    OutlineKind::Blob,
                    figure.opacity,
                );
                push(&mut self.lists.outlines, outline, &mut self.lists.overflowed);
            }
        }
        Run::since(start, &self.lists.outlines)
    }
}
