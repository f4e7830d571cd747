//! Finds the pieces and sprites in a plan's rectangle, and the outlines of what hides each.

use super::Planner;
use super::store::{Candidate, Face, ListRange, NO_LIGHT, OutlineKind, PlannedSprite, push};
use crate::pack::format::{Piece, ViewBox, piece_flag};
use crate::render::frame::{IsoView, SpriteInstance};
use crate::render::packed_light::WHOLE;
use crate::render::shape::{AxisPlane, Hex, OverlapTest, PackedHex};
use core::slice::Iter;

/// In [`Candidate::hides`].
const HIDES_SPRITES: u8 = 1 << 3;
const HIDES_ALL: u8 = u8::MAX;

/// What may be hidden.
#[derive(Clone, Copy)]
enum Subject<'a> {
    /// With its index.
    Face(u16, &'a Piece),
    Sprite(&'a SpriteInstance),
}

/// The part of `other` that is in front of the plane of `piece`. Each comes with its index.
#[inline(always)]
pub(crate) fn occluding_part(
    (index, piece): (u16, &Piece),
    (other_index, other): (u16, &Piece),
) -> Option<ViewBox> {
    let plane = AxisPlane::of(piece);
    plane.front_part(&other.view).or_else(|| {
        let coplanar = other.facing == piece.facing && AxisPlane::of(other) == plane;
        (coplanar && (other.plane, other_index) > (piece.plane, index)).then_some(other.view)
    })
}

impl<'v> Planner<'_, 'v> {
    /// As a last resort the plan is one pixel and may have more pieces than can be listed. Each
    /// either hides another wholly or not at all, so the grid is asked again instead.
    pub(super) fn find_visible(&mut self) {
        let (view, area) = (self.view, self.area);
        if self.is_single_pixel {
            view.geometry.each_within(&area, &mut |index, piece, hex| {
                let candidate = self.candidate(index, piece, hex);
                self.add_face(&candidate);
            });
        } else {
            view.geometry.each_within(&area, &mut |index, piece, hex| {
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
        let see_through = self.view.cutaway.as_ref().is_some_and(|cutaway| {
            cutaway.rect().meets(&hex.rect()) && cutaway.opens_piece(piece, &self.view.geometry)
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
        let geometry = &self.view.geometry;
        let piece = &geometry.grid.pieces[usize::from(candidate.piece)];
        if piece.flags & piece_flag::DRAWN == 0 {
            return;
        }
        let hex = candidate.hex.get().moved(self.origin);
        let occluders =
            self.add_occluders(&hex, &candidate.hex, Subject::Face(candidate.piece, piece));
        let (Some(occluders), Some(texture)) =
            (occluders, geometry.tables().textures.get(usize::from(piece.texture)))
        else {
            return;
        };
        let [column, row] =
            texture.patch_at(piece.texture_origin, [hex.x.start >> 2, hex.y.start >> 1]);
        let face = Face {
            hex: candidate.hex,
            occluders,
            blobs: ListRange::default(),
            texture_patch: [column as u16, row as u16],
            piece: candidate.piece,
            first_light: NO_LIGHT,
            texture: piece.texture,
            facing: piece.facing,
            see_through: candidate.see_through,
        };
        push(&mut self.lists.faces, face, &mut self.lists.overflowed);
    }

    fn add_sprite(&mut self, slot: u16) {
        let view = self.view;
        let instance = &view.sprites[usize::from(slot)];
        let rect = instance.rect.intersection(&self.area.rect());
        if rect.is_empty() {
            return;
        }
        let hex = Hex::of_rect(&rect);
        let occluders =
            self.add_occluders(&hex, &PackedHex::new(&hex, self.origin), Subject::Sprite(instance));
        if let Some(occluders) = occluders {
            let rows = [rect.top, rect.bottom].map(|row| (row - self.origin.y) as u16);
            let see_through =
                view.cutaway.as_ref().is_some_and(|it| it.opens_sprite(instance)).into();
            push(
                &mut self.lists.sprites,
                PlannedSprite { occluders, rows, instance: slot, see_through, tint: instance.tint },
                &mut self.lists.overflowed,
            );
        }
    }

    /// Lists the outlines of the pieces that hide a subject within `hex`. `None` if one hides it all.
    #[inline(never)]
    fn add_occluders(
        &mut self,
        hex: &Hex,
        packed: &PackedHex,
        subject: Subject<'_>,
    ) -> Option<ListRange> {
        let (view, start, overflowed) =
            (self.view, self.lists.outlines.len(), self.lists.overflowed);
        let kind = match subject {
            Subject::Face(_, piece) => 1 << (piece.facing % 4),
            Subject::Sprite(_) => HIDES_SPRITES,
        };
        let mut hidden = false;
        if self.is_single_pixel {
            view.geometry.each_within(hex, &mut |index, piece, part| {
                let other = self.candidate(index, piece, part);
                hidden =
                    hidden || (other.hides & kind != 0 && self.add_occluder(hex, &other, subject));
            });
        } else {
            // The list is lent out while outlines are added to another.
            let candidates = core::mem::take(&mut self.lists.candidates);
            let (mut rest, search) = (candidates.iter(), Search::new(packed, kind, subject, view));
            while !hidden && let Some(other) = search.next_over(&mut rest) {
                hidden = self.add_occluder(hex, other, subject);
            }
            self.lists.candidates = candidates;
        }
        if hidden {
            self.lists.outlines.set_len(start);
            self.lists.overflowed = overflowed;
        }
        (!hidden).then(|| ListRange::since(start, &self.lists.outlines))
    }

    /// Says whether it hides all of `hex`.
    #[inline(never)]
    fn add_occluder(&mut self, hex: &Hex, other: &Candidate, subject: Subject<'_>) -> bool {
        let piece = &self.view.geometry.grid.pieces[usize::from(other.piece)];
        let part = match subject {
            Subject::Face(index, _) if index == other.piece => None,
            // A block hides for its sides, except from what lies in the same plane.
            Subject::Face(_, own)
                if other.hides != HIDES_ALL && AxisPlane::of(own) != AxisPlane::of(piece) =>
            {
                None
            }
            Subject::Face(index, own) => occluding_part((index, own), (other.piece, piece)),
            Subject::Sprite(instance) => instance.is_behind(piece).then_some(piece.view),
        };
        let Some(cover) = part.as_ref().map(Hex::of_box) else { return false };
        if other.see_through == 0 && cover.contains(hex) {
            return true;
        }
        if let Some(part) = cover.intersection(hex) {
            let kind =
                if other.see_through == 0 { OutlineKind::Plain } else { OutlineKind::SeeThrough };
            self.lists.add_outline(&part, self.origin, self.lists.edges.len(), kind, WHOLE as u16);
        }
        false
    }
}

/// Quick tests that most candidates fail, of whether they may hide a subject.
struct Search<'v> {
    probe: OverlapTest,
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
    fn new(hex: &PackedHex, kind: u8, subject: Subject<'_>, view: &IsoView<'v>) -> Self {
        let (piece, far_corner) = match subject {
            Subject::Face(index, Piece { view: own, facing, .. }) => {
                // One in the same plane may still be on top.
                let slack = |axis: u8| i32::from(*facing == axis);
                (Some(index), [own.max[0] + slack(0), own.min[1] - slack(1), own.min[2] - slack(2)])
            }
            Subject::Sprite(_) => (None, [i32::MAX, i32::MIN, i32::MIN]),
        };
        Self {
            probe: OverlapTest::new(hex),
            kind,
            piece,
            far_corner,
            pieces: view.geometry.grid.pieces,
        }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn next_over<'c>(&self, rest: &mut Iter<'c, Candidate>) -> Option<&'c Candidate> {
        let mut own = rest.clone();
        let found = own.find(|it| self.probe.may_overlap(&it.hex) && self.may_hide(it));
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
