//! Finds the pieces and sprites in a plan's rectangle, and the outlines of what hides each.

use super::Planner;
use super::store::{Candidate, Face, NO_LIT, OutlineKind, PlannedSprite, Run, push};
use crate::pack::format::{Piece, ViewBox, piece_flag};
use crate::render::frame::{Figure, View};
use crate::render::level::WHOLE;
use crate::render::shape::{Hex, PackedHex, Probe, Sheet};
use core::slice::Iter;

/// In [`Candidate::hides`].
const HIDES_SPRITES: u8 = 1 << 3;
const HIDES_ALL: u8 = u8::MAX;

/// What may be hidden.
#[derive(Clone, Copy)]
enum Subject<'a> {
    /// With its index.
    Face(u16, &'a Piece),
    Sprite(&'a Figure),
}

/// The part of `other` that is in front of the plane of `piece`. Each comes with its index.
#[inline(always)]
pub(crate) fn hiding_part(
    (index, piece): (u16, &Piece),
    (other_index, other): (u16, &Piece),
) -> Option<ViewBox> {
    let sheet = Sheet::of(piece);
    sheet.front_part(&other.view).or_else(|| {
        let coplanar = other.facing == piece.facing && Sheet::of(other) == sheet;
        (coplanar && (other.plane, other_index) > (piece.plane, index)).then_some(other.view)
    })
}

impl<'v> Planner<'_, 'v> {
    /// As a last resort the plan is one pixel and may have more pieces than can be listed. Each
    /// either hides another wholly or not at all, so the grid is asked again instead.
    pub(super) fn find_visible(&mut self) {
        let (view, area) = (self.view, self.area);
        if self.last_resort {
            view.scenery.each_within(&area, &mut |index, piece, hex| {
                let candidate = self.candidate(index, piece, hex);
                self.add_face(&candidate);
            });
        } else {
            view.scenery.each_within(&area, &mut |index, piece, hex| {
                let candidate = self.candidate(index, piece, hex);
                push(&mut self.lists.candidates, candidate, &mut self.lists.overflowed);
            });
            for index in 0..self.lists.candidates.len() {
                if self.lists.overflowed {
                    return;
                }
                self.add_face(&{ self.lists.candidates[index] });
            }
        }
        for &slot in view.order {
            self.add_sprite(slot);
        }
    }

    fn candidate(&self, index: u16, piece: &'v Piece, hex: &Hex) -> Candidate {
        let see_through = self.view.peephole.as_ref().is_some_and(|peephole| {
            peephole.rect().meets(&hex.rect()) && peephole.opens_piece(piece, &self.view.scenery)
        });
        Candidate {
            hex: PackedHex::new(hex, self.origin),
            piece: index,
            see_through: see_through.into(),
            hides: if piece.flags & piece_flag::HIDES != 0 {
                HIDES_ALL
            } else {
                1 << piece.facing.min(2)
            },
        }
    }

    fn add_face(&mut self, candidate: &Candidate) {
        let scenery = &self.view.scenery;
        let piece = &scenery.grid.pieces[usize::from(candidate.piece)];
        if piece.flags & piece_flag::DRAWN == 0 {
            return;
        }
        let hex = candidate.hex.get().moved(self.origin);
        let hiders = self.add_hiders(&hex, &candidate.hex, Subject::Face(candidate.piece, piece));
        let (Some(hiders), Some(texture)) =
            (hiders, scenery.tables().textures.get(usize::from(piece.texture)))
        else {
            return;
        };
        let [column, row] =
            texture.cell_at(piece.texture_origin, [hex.x.start >> 2, hex.y.start >> 1]);
        let face = Face {
            hex: candidate.hex,
            hiders,
            blobs: Run::default(),
            texture_cell: [column as u16, row as u16],
            piece: candidate.piece,
            first_lit: NO_LIT,
            texture: piece.texture,
            facing: piece.facing,
            see_through: candidate.see_through,
        };
        push(&mut self.lists.faces, face, &mut self.lists.overflowed);
    }

    fn add_sprite(&mut self, slot: u16) {
        let view = self.view;
        let figure = &view.figures[usize::from(slot)];
        let rect = figure.rect.intersection(&self.area.rect());
        if rect.is_empty() {
            return;
        }
        let hex = Hex::of_rect(&rect);
        let hiders =
            self.add_hiders(&hex, &PackedHex::new(&hex, self.origin), Subject::Sprite(figure));
        if let Some(hiders) = hiders {
            let rows = [rect.top, rect.bottom].map(|row| (row - self.origin.y) as u16);
            let see_through =
                view.peephole.as_ref().is_some_and(|it| it.opens_figure(figure)).into();
            push(
                &mut self.lists.sprites,
                PlannedSprite { hiders, rows, figure: slot, see_through, tint: figure.tint },
                &mut self.lists.overflowed,
            );
        }
    }

    /// Lists the outlines of the pieces that hide a subject within `hex`. `None` if one hides it all.
    #[inline(never)]
    fn add_hiders(&mut self, hex: &Hex, packed: &PackedHex, subject: Subject<'_>) -> Option<Run> {
        let (view, start, overflowed) =
            (self.view, self.lists.outlines.len(), self.lists.overflowed);
        let kind = match subject {
            Subject::Face(_, piece) => 1 << (piece.facing % 4),
            Subject::Sprite(_) => HIDES_SPRITES,
        };
        let mut hidden = false;
        if self.last_resort {
            view.scenery.each_within(hex, &mut |index, piece, part| {
                let other = self.candidate(index, piece, part);
                hidden =
                    hidden || (other.hides & kind != 0 && self.add_hider(hex, &other, subject));
            });
        } else {
            // The list is lent out while outlines are added to another.
            let candidates = core::mem::take(&mut self.lists.candidates);
            let (mut rest, search) = (candidates.iter(), Search::new(packed, kind, subject, view));
            while !hidden && let Some(other) = search.next_over(&mut rest) {
                hidden = self.add_hider(hex, other, subject);
            }
            self.lists.candidates = candidates;
        }
        if hidden {
            self.lists.outlines.set_len(start);
            self.lists.overflowed = overflowed;
        }
        (!hidden).then(|| Run::since(start, &self.lists.outlines))
    }

    /// Says whether it hides all of `hex`.
    #[inline(never)]
    fn add_hider(&mut self, hex: &Hex, other: &Candidate, subject: Subject<'_>) -> bool {
        let piece = &self.view.scenery.grid.pieces[usize::from(other.piece)];
        let part = match subject {
            Subject::Face(index, _) if index == other.piece => None,
            // A block hides for its sides, except from what lies in the same plane.
            Subject::Face(_, own)
                if other.hides != HIDES_ALL && Sheet::of(own) != Sheet::of(piece) =>
            {
                None
            }
            Subject::Face(index, own) => hiding_part((index, own), (other.piece, piece)),
            Subject::Sprite(figure) => figure.is_behind(piece).then_some(piece.view),
        };
        let Some(cover) = part.as_ref().map(Hex::of_box) else { return false };
        if other.see_through == 0 && cover.holds(hex) {
            return true;
        }
        if let Some(part) = cover.meet(hex) {
            let kind =
                if other.see_through == 0 { OutlineKind::Plain } else { OutlineKind::SeeThrough };
            self.lists.add_outline(&part, self.origin, self.lists.edges.len(), kind, WHOLE as u16);
        }
        false
    }
}

/// Quick tests that most candidates fail, of whether they may hide a subject.
struct Search<'v> {
    probe: Probe,
    /// A bit of [`Candidate::hides`].
    kind: u8,
    /// The subject's own piece, if it has one.
    piece: Option<u16>,
    /// A piece that lies beyond this along any axis is behind the subject.
    far_corner: [i32; 3],
    pieces: &'v [Piece],
}

impl<'v> Search<'v> {
    #[inline(always)]
    fn new(hex: &PackedHex, kind: u8, subject: Subject<'_>, view: &View<'v>) -> Self {
        let (piece, far_corner) = match subject {
            Subject::Face(index, Piece { view: own, facing, .. }) => {
                // One in the same plane may still be on top.
                let slack = |axis: u8| i32::from(*facing == axis);
                (Some(index), [own.max[0] + slack(0), own.min[1] - slack(1), own.min[2] - slack(2)])
            }
            Subject::Sprite(_) => (None, [i32::MAX, i32::MIN, i32::MIN]),
        };
        Self { probe: Probe::new(hex), kind, piece, far_corner, pieces: view.scenery.grid.pieces }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn next_over<'c>(&self, rest: &mut Iter<'c, Candidate>) -> Option<&'c Candidate> {
        let mut own = rest.clone();
        let found = own.find(|it| self.probe.nears(&it.hex) && self.may_hide(it));
        *rest = own;
        found
    }

    #[inline(always)]
    fn may_hide(&self, other: &Candidate) -> bool {
        let [u, v, w] = self.far_corner;
        other.hides & self.kind != 0
            && self.piece != Some(other.piece)
            && self.pieces.get(usize::from(other.piece)).is_some_and(|Piece { view, .. }| {
                view.max[2] > w && view.max[1] > v && view.min[0] < u
            })
    }
}
