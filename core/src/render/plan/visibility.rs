//! Finds the pieces and sprites in a plan's rectangle, and the outlines of what hides each.
//!
//! Sprites always come here. Pieces do only where baked visibility cannot be used: in a pack that
//! has none, and where a cutaway shows what is usually hidden.

use super::Planner;
use super::store::{Face, ListRange, NO_LIGHT, OutlineKind, PlannedSprite, push};
use crate::pack::format::{NONE, Piece, PieceFlags, ViewBox};
use crate::render::frame::{SpriteInstance, outline_of};
use crate::render::packed_light::WHOLE;
use crate::render::shape::{AxisPlane, Hex, PackedHex};

/// What may be hidden.
#[derive(Clone, Copy)]
enum Subject<'a> {
    /// A drawn piece and its index.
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
        (is_coplanar(piece, other) && (other.plane, other_index) > (piece.plane, index))
            .then_some(other.view)
    })
}

#[inline(always)]
fn is_coplanar(piece: &Piece, other: &Piece) -> bool {
    other.facing == piece.facing && AxisPlane::of(other) == AxisPlane::of(piece)
}

/// As [`occluding_part`], but a block hides for its sides, except from what lies in their planes.
#[inline(always)]
pub(super) fn face_occluder(face: (u16, &Piece), other: (u16, &Piece)) -> Option<ViewBox> {
    let may_hide = other.1.flags.contains(PieceFlags::HIDES) || is_coplanar(face.1, other.1);
    if may_hide { occluding_part(face, other) } else { None }
}

impl<'v> Planner<'_, 'v> {
    pub(super) fn find_visible(&mut self) {
        if self.is_baked {
            self.add_baked_faces();
        } else {
            self.add_live_faces();
        }
        for &slot in self.view.order {
            self.add_sprite(slot);
        }
    }

    #[cold]
    #[inline(never)]
    fn add_live_faces(&mut self) {
        let (view, area) = (self.view, self.area);
        view.geometry.each_within(&area, &mut |index, piece| {
            if piece.flags.contains(PieceFlags::DRAWN)
                && !self.has_failed()
                && let Some(hex) = part_within(&piece.view, &area)
                && let Some(occluders) = self.add_occluders(&hex, Subject::Face(index, piece))
            {
                let see_through = self.is_see_through(piece, &hex).into();
                let face = Face {
                    occluders,
                    piece: index,
                    fragment: NONE,
                    light_bits: u32::MAX,
                    see_through,
                    ..Face::default()
                };
                self.push_face(face, piece, &hex);
            }
        });
    }

    /// Completes a face, which shows a piece within `hex`, and lists it.
    #[inline(never)]
    pub(super) fn push_face(&mut self, mut face: Face, piece: &Piece, hex: &Hex) -> Option<()> {
        let all = self.view.geometry.tables();
        let index = all.texture_at(piece.texture, self.view.geometry.world.ticks);
        let texture = all.textures.get(usize::from(index))?;
        let [column, row] =
            texture.patch_at(piece.texture_origin, [hex.x.start >> 2, hex.y.start >> 1]);
        (face.hex, face.first_light) = (PackedHex::new(hex, self.origin), NO_LIGHT);
        (face.texture, face.texture_patch) = (index, [column as u16, row as u16]);
        face.facing = piece.facing;
        push(&mut self.lists.faces, face, &mut self.lists.overflowed).then_some(())
    }

    /// Whether the cutaway opens a piece, of which `hex` is the part in the plan.
    #[inline(never)]
    fn is_see_through(&self, piece: &'v Piece, hex: &Hex) -> bool {
        self.view.cutaway.as_ref().is_some_and(|cutaway| {
            cutaway.rect().meets(&hex.rect()) && cutaway.opens_piece(piece, &self.view.geometry)
        })
    }

    fn add_sprite(&mut self, slot: u16) {
        let view = self.view;
        let instance = &view.sprites[usize::from(slot)];
        let rect = instance.rect.intersection(&self.area.rect());
        if rect.is_empty() {
            return;
        }
        if let Some(occluders) = self.add_occluders(&Hex::of_rect(&rect), Subject::Sprite(instance))
        {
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
    fn add_occluders(&mut self, hex: &Hex, subject: Subject<'_>) -> Option<ListRange> {
        let (view, start, overflowed) =
            (self.view, self.lists.outlines.len(), self.lists.overflowed);
        let mut hidden = false;
        view.geometry.each_within(hex, &mut |index, piece| {
            let part = match subject {
                _ if hidden => None,
                Subject::Face(own_index, own) => face_occluder((own_index, own), (index, piece)),
                Subject::Sprite(instance) => {
                    let hides =
                        piece.flags.contains(PieceFlags::HIDES) && instance.is_behind(piece);
                    hides.then_some(piece.view)
                }
            };
            if let Some(part) = &part {
                hidden = self.add_occluder(hex, piece, part);
            }
        });
        if hidden {
            self.lists.outlines.set_len(start);
            self.lists.overflowed = overflowed;
        }
        (!hidden).then(|| ListRange::since(start, &self.lists.outlines))
    }

    /// Lists the outline of `part` of a piece, unless it hides all of `hex`, which is then the result.
    #[inline(never)]
    fn add_occluder(&mut self, hex: &Hex, piece: &'v Piece, part: &ViewBox) -> bool {
        let Some(cover) = part_within(part, hex) else { return false };
        let kind = match self.is_see_through(piece, &cover) {
            true => OutlineKind::SeeThrough,
            false if outline_of(part).contains(hex) => return true,
            false => OutlineKind::Plain,
        };
        self.lists.add_outline(&cover, self.origin, self.lists.edges.len(), kind, WHOLE as u16);
        false
    }
}

/// The part of an area of the map that a box covers.
#[inline(always)]
fn part_within(solid: &ViewBox, area: &Hex) -> Option<Hex> {
    outline_of(solid).intersection(area)
}
