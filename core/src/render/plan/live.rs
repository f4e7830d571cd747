//! Works out the light and the shadows that the compiler cannot: those of lights that have moved,
//! and the shadows of sprites from any light.

use super::Planner;
use super::lighting::{BLUR, LightContext};
use super::shadow::Receiver;
use super::store::Face;
use crate::pack::format::{Piece, PieceFlags, ViewBox};
use crate::render::frame::{IsoView, LightInstance, SpriteInstance, caster_bounds};
use crate::render::shape::{AxisPlane, Hex, PackedHex, Shaft, ShaftOverlap, is_in_wedge};
use crate::world::Shadows;
use core::slice::Iter;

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

impl Planner<'_, '_> {
    /// Adds a light to each face that it reaches.
    #[inline(never)]
    pub(super) fn add_live_light(&mut self, faces: &mut [Face], source: &LightContext<'_>) {
        let pieces = self.view.geometry.grid.pieces;
        for face in faces {
            if face.hex.may_overlap(&source.rect)
                && let Some(piece) = pieces.get(usize::from(face.piece))
                && AxisPlane::of(piece).gap(&source.light.position) > 0
                && piece.view.touches(&source.sphere)
                && !self.has_failed()
            {
                self.light_face(face, piece, source);
            }
        }
    }

    /// Adds a light to a face, with its shadows, unless none of the light gets there.
    #[inline(never)]
    fn light_face(
        &mut self,
        face: &mut Face,
        piece: &Piece,
        source: &LightContext<'_>,
    ) -> Option<()> {
        let (light, mark) = (source.light, self.lists.mark());
        let height_squared = light.squared_height_above(piece)?;
        let lit = lit_part(light, piece, height_squared, &self.on_map(&face.hex))?;
        if self.add_shadows(piece, &lit, source).is_none() {
            self.lists.rewind(mark);
            return None;
        }
        let distance = light.distance_on(piece, height_squared, self.origin);
        self.push_face_light(face, source, (PackedHex::new(&lit, self.origin), distance), mark)
    }

    /// Lists the shadows of pieces and sprites on part of a piece. `None` if one covers it all.
    #[inline(never)]
    fn add_shadows(&mut self, piece: &Piece, lit: &Hex, source: &LightContext<'_>) -> Option<()> {
        if !piece.flags.contains(PieceFlags::RECEIVES_SHADOWS) {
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
        view.geometry.each_caster(&shaft.bounds, source.casters, &mut |_, caster| {
            receiver.classify(&shaft, caster, &mut kept);
        });
        if !receiver.all_dark {
            kept.iter().for_each(|caster| receiver.cast_piece(caster));
            let boxes = [&shaft.target, &shaft.bounds];
            let mut slots = source.bodies.iter();
            while let Some(sprite) = next_caster(&mut slots, view, &position, boxes) {
                receiver.cast_sprite(sprite, view);
            }
        }
        (!receiver.all_dark).then_some(())
    }

    /// Lists the shadows of sprites on the part of a face that a baked light reaches. `None` if one
    /// covers it all.
    #[inline(never)]
    pub(super) fn add_sprite_shadows(
        &mut self,
        face: &Face,
        lit: &PackedHex,
        source: &LightContext<'_>,
    ) -> Option<()> {
        let (view, light) = (self.view, &source.light.position);
        let piece = view.geometry.grid.pieces.get(usize::from(face.piece))?;
        if !piece.flags.contains(PieceFlags::RECEIVES_SHADOWS) {
            return Some(());
        }
        // Most faces have no such shadow, so nothing else is set up until one is likely.
        let soft = view.key.lighting.soft_shadows();
        let mut target = piece.view.intersection(&source.seen);
        if soft {
            target = target.grown([BLUR; 2]);
        }
        let mut near = caster_bounds(*light, &target, view.ceiling);
        AxisPlane::of(piece).keep_beyond(&mut near);
        let mut slots = source.bodies.iter();
        let Some(mut sprite) = next_caster(&mut slots, view, light, [&target, &near]) else {
            return Some(());
        };
        let mut area = self.area.intersection(&self.on_map(lit))?;
        if soft {
            area = area.grown(view.key.softness());
        }
        let mut receiver = Receiver::new(piece, *light, &area, soft, self.origin, &mut self.lists);
        let target = receiver.target();
        loop {
            receiver.cast_sprite(sprite, view);
            match next_caster(&mut slots, view, light, [&target, &near]) {
                Some(next) => sprite = next,
                None => return (!receiver.all_dark).then_some(()),
            }
        }
    }
}

/// Skips to the next sprite that may shade `target` from a light. Any that does touches `near`.
#[inline(never)]
fn next_caster<'v>(
    slots: &mut Iter<'_, u16>,
    view: &IsoView<'v>,
    light: &[i32; 3],
    [target, near]: [&ViewBox; 2],
) -> Option<&'v SpriteInstance> {
    for &slot in slots {
        let sprite = view.sprites.get(usize::from(slot))?;
        let card;
        let bounds = if sprite.casts(Shadows::Body) {
            &sprite.body
        } else {
            card = sprite.billboard_bounds();
            &card
        };
        if bounds.touches(near) && is_in_wedge(target, bounds, light) {
            return Some(sprite);
        }
    }
    None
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

    #[inline(always)]
    fn cast_sprite(&mut self, sprite: &SpriteInstance, view: &IsoView<'_>) {
        if sprite.casts(Shadows::Body) {
            self.cast_body(sprite);
        } else {
            self.cast_silhouette(sprite, view.geometry.tables());
        }
    }
}
