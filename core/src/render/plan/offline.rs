//! The planner's geometry, for the compiler to bake with. No firmware links this module.
//!
//! Baked outlines come from the same code as planned ones, which is why both give the same pixels.

use super::live::lit_part;
use super::shadow::Receiver;
use super::store::{Outline, PlanLists};
use super::visibility::face_occluder;
use crate::math::{Point, Rect, Rgb};
use crate::pack::format::{self, BakedLight, Edge, NONE, Piece, Projection, ViewBox};
use crate::render::frame::{LightInstance, SpriteInstance, caster_bounds, is_behind, softness};
use crate::render::shape::{AxisPlane, PackedHex, ShaftOverlap};
use crate::world::Light;
use tinyvec::SliceVec;

pub use crate::render::frame::Distance;
pub use crate::render::shape::{Hex, Interval, each_leaf};

/// The outline of the part of `other` that hides a drawn piece. Each comes with its index.
pub fn occluder(face: (u16, &Piece), other: (u16, &Piece)) -> Option<Hex> {
    face_occluder(face, other).as_ref().map(Hex::of_box)
}

/// Whether a piece hides the sprite of a body where they overlap.
pub fn hides_sprite(piece: &Piece, body: &ViewBox) -> bool {
    body.is_behind(piece)
}

/// Whether the sprite of one body is drawn under that of another, which was placed before it.
pub fn is_drawn_before(body: &ViewBox, other: &ViewBox) -> bool {
    let [this, other] = [body, other].map(|&body| {
        let mut instance = SpriteInstance::default();
        instance.body = body;
        instance
    });
    is_behind(&this, &other, false)
}

/// A shape on the map as a pack stores it, measured from `origin`.
pub fn packed(hex: &Hex, origin: Point) -> [u32; 4] {
    bytemuck::cast(PackedHex::new(hex, origin))
}

/// How far, in columns and rows, a shadow reaches beyond its hard edge.
pub fn shadow_softness(soft: bool) -> Point {
    softness(soft)
}

/// A light where its scene places it.
pub struct FixedLight(LightInstance);

impl FixedLight {
    /// `None` if it is too small to light anything. Whether it starts switched on does not matter.
    pub fn new(record: &format::Light, projection: &Projection) -> Option<Self> {
        let light = Light::new(record.position, record.size, Rgb::WHITE);
        LightInstance::default().updated((&light, Rgb::WHITE), projection, |_| NONE).map(Self)
    }

    /// The record by which the renderer recognises it.
    pub fn record(&self) -> BakedLight {
        self.0.baked_key()
    }

    /// Whether it has no falloff.
    pub fn is_sun(&self) -> bool {
        self.0.is_sun()
    }

    /// A rectangle of the map that holds all that it lights.
    pub fn rect(&self) -> Rect {
        self.0.rect()
    }

    /// The part of `area` on a drawn piece that it may reach, if nothing is in the way.
    pub fn lit_part(&self, piece: &Piece, area: &Hex) -> Option<Hex> {
        let height_squared = self.0.squared_height_above(piece)?;
        lit_part(&self.0, piece, height_squared, area)
    }

    /// Its distance from a drawn piece at a pixel of the map, or `None` if it cannot light the piece.
    pub fn distance(&self, piece: &Piece, pixel: Point) -> Option<Distance> {
        Some(self.0.distance_on(piece, self.0.squared_height_above(piece)?, pixel))
    }

    /// A box that every piece touches that shades `area` of a piece. No piece rises above `ceiling`.
    pub fn caster_bounds(&self, piece: &Piece, area: &Hex, ceiling: i32) -> ViewBox {
        let plane = AxisPlane::of(piece);
        caster_bounds(self.0.position, &plane.flat_box(plane.within(area)), ceiling)
    }

    /// Visits the shadows that `caster` throws on `area` of `piece`. Each is a shape on the map, and
    /// the edges that cut it, which are measured from `origin`.
    pub fn cast(
        &self,
        [piece, caster]: [&Piece; 2],
        area: &Hex,
        soft: bool,
        origin: Point,
        mut visit: impl FnMut(Hex, &[Edge]),
    ) {
        // An open box casts five shadows from inside, and each has at most two edges.
        let (mut outlines, mut edges) = ([Outline::default(); 5], [Edge::default(); 10]);
        let mut lists = PlanLists {
            outlines: SliceVec::from_slice_len(&mut outlines, 0),
            edges: SliceVec::from_slice_len(&mut edges, 0),
            ..PlanLists::default()
        };
        let mut receiver = Receiver::new(piece, self.0.position, area, soft, origin, &mut lists);
        let shaft = receiver.shaft(i32::MAX);
        if !shaft.may_overlap(&caster.view) || shaft.classify(&caster.view) == ShaftOverlap::Misses
        {
            return;
        }
        receiver.cast_piece(caster);
        if receiver.all_dark {
            return visit(*area, &[]);
        }
        for outline in lists.outlines.iter() {
            visit(outline.hex.get().moved(origin), outline.edges.of(&lists.edges));
        }
    }
}
