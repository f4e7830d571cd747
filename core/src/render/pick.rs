//! What is under a pixel, by the same rules that draw it.

use super::draw::SpriteImage;
use super::frame::{Frame, IsoView, View};
use super::plan::occluding_part;
use super::shape::{AxisPlane, Hex, PIXEL};
use crate::math::{Fx, Point, Rect, Vec3};
use crate::pack::ElementId;
use crate::pack::format::{Piece, PieceFlags, VIEW_BITS};
use crate::world::{ActorId, Facing};

/// The most hits that are reported. Any more are further away.
const MOST_HITS: usize = 32;

/// Something under a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pick {
    /// What it is.
    pub element: Picked,
    /// On a plane, the point that the pixel shows. For a sprite, the actor's position.
    pub point: Vec3,
}

/// A kind of thing that can be under a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Picked {
    /// An opaque pixel of an object or character.
    Actor(ActorId),
    /// A room's background, or a walk-behind that is in front of an actor.
    Background,
    /// A floor, a wall or a side of a box.
    #[non_exhaustive]
    Plane {
        /// Its id, if it has one.
        id: Option<ElementId>,
        /// Which way it faces.
        facing: Facing,
    },
}

#[derive(Clone, Copy)]
enum Layer<'f> {
    Piece(u16, &'f Piece),
    Sprite(u16),
}

type Layers<'f> = heapless::Vec<Layer<'f>, MOST_HITS>;

impl Frame<'_> {
    /// Visits what is under a pixel of the screen, nearest first: the first is what is drawn there.
    /// At most 32 things are visited.
    pub fn pick(&self, pixel: Point, mut visit: impl FnMut(Pick)) {
        let Some(view) = self.view.as_ref().filter(|_| self.rect().contains(pixel)) else { return };
        let view = match view {
            View::Iso(view) => view,
            View::Room(room) => {
                let point = self.world.to_world(pixel, Fx::ZERO).unwrap_or_default();
                let background = Pick { element: Picked::Background, point };
                let hit = |slot| self.actor_hit(slot);
                return room
                    .pick(pixel, &mut |slot| visit(slot.and_then(hit).unwrap_or(background)));
            }
        };
        let on_map = pixel + view.key.origin();
        layers(view, on_map)
            .iter()
            .filter_map(|&layer| self.hit(view, layer, on_map))
            .for_each(&mut visit);
    }

    fn actor_hit(&self, slot: u16) -> Option<Pick> {
        let (handle, actor) = self.world.actors.at(slot.into())?;
        Some(Pick { element: Picked::Actor(ActorId(handle)), point: actor.position() })
    }

    fn hit(&self, view: &IsoView<'_>, layer: Layer<'_>, pixel: Point) -> Option<Pick> {
        match layer {
            Layer::Sprite(slot) => self.actor_hit(slot),
            Layer::Piece(_, piece) => {
                let (plane, projection) = (AxisPlane::of(piece), view.geometry.scene.projection);
                let [u, v, w] = plane
                    .point(plane.under([pixel.x * PIXEL + PIXEL / 2, pixel.y * PIXEL + PIXEL / 2]));
                let unscaled = |length: i32, scale: Fx| {
                    Fx::from_wide((i64::from(length) << (32 - VIEW_BITS)) / scale.wide())
                };
                let point = Vec3::new(
                    unscaled(u, projection.horizontal),
                    unscaled(v, projection.horizontal),
                    unscaled(w, projection.vertical),
                );
                let record = view.geometry.tables().planes.get(piece.plane as usize);
                let id = record.map(|it| ElementId(it.id.hash)).filter(|it| it.0 != 0);
                let facing = [Facing::WallAlongY, Facing::WallAlongX, Facing::Floor][plane.axis];
                let point = point.zip(piece.bounds.min, Ord::max).zip(piece.bounds.max, Ord::min);
                Some(Pick { element: Picked::Plane { id, facing }, point })
            }
        }
    }
}

fn layers<'f>(view: &IsoView<'f>, pixel: Point) -> Layers<'f> {
    let (geometry, rect) = (&view.geometry, Rect::new(pixel.x, pixel.y, 1, 1));
    let hex = Hex::of_rect(&rect);
    let cutaway = view.cutaway.filter(|it| it.is_open_at(pixel));
    let mut layers = Layers::new();
    geometry.each_within(&hex, &mut |index, piece| {
        let opened = cutaway.is_some_and(|it| it.opens_piece(piece, geometry));
        let covers = Hex::of_box(&piece.view).contains(&hex);
        if piece.flags.contains(PieceFlags::DRAWN) && covers && !opened {
            let hides = |layer: &Layer<'_>| {
                let &Layer::Piece(nth, other) = layer else { return false };
                let part = occluding_part((index, piece), (nth, other));
                part.is_some_and(|it| Hex::of_box(&it).contains(&hex))
            };
            let place = layers.iter().rposition(hides).map_or(0, |it| it + 1);
            insert(&mut layers, place, Layer::Piece(index, piece));
        }
    });
    // Back to front, each sprite goes just behind the last plane that hides it.
    for &slot in view.order {
        let instance = &view.sprites[usize::from(slot)];
        let mut opaque = false;
        if let Some(picture) = SpriteImage::new(instance, geometry.tables(), Point::zero()) {
            picture.each_run(&rect, &mut |_, _| opaque = true);
        }
        if opaque && !cutaway.is_some_and(|it| it.opens_sprite(instance)) {
            let hides = |layer: &Layer<'f>| matches!(*layer, Layer::Piece(_, piece) if instance.is_behind(geometry.occluder_of(piece)));
            let place = layers.iter().rposition(hides).map_or(0, |it| it + 1);
            insert(&mut layers, place, Layer::Sprite(slot));
        }
    }
    layers
}

/// When the list is full, the furthest layer is the one lost.
fn insert<'f>(layers: &mut Layers<'f>, place: usize, layer: Layer<'f>) {
    if place < MOST_HITS {
        layers.truncate(MOST_HITS - 1);
        layers.insert(place, layer).ok();
    }
}
