//! Pack records for rooms, and for the scaling and areas that any scene may have.

#![allow(missing_docs, reason = "part of the hidden pack format")]

use super::format::{HAS_ROOMS, NONE, Name, Span, Tables, records};
use crate::math::{Angle, Fx, Rgb, Vec3};
use core::ops::RangeInclusive;

/// Where a [`Corner`] may be. It keeps products of distances within 64 bits.
pub const CORNER_RANGE: RangeInclusive<Fx> = Fx::from_int(-4100)..=Fx::from_int(16_388);
/// The most corners that a path in one room may turn at.
pub const MOST_TURNS: usize = 254;
/// The share of the light that is left in a blob shadow.
pub const BLOB_LIGHT: Fx = Fx::lit("0.6");
/// Fractional bits of a [`Facet`]'s slopes.
pub const SLOPE_BITS: u32 = 26;

records! {
    /// What a scene has besides planes. A pack has none, or one for each scene and in their order.
    Layout {
        /// In `bytes`: `width` by `height` texels, row by row.
        background: u32,
        /// In pixels, zoom included. 0 in an isometric scene.
        width: u16,
        height: u16,
        areas: Span,
        /// Each lies over those before it.
        scalings: Span,
        /// In `corners`: where a shortest path may turn. At most [`MOST_TURNS`].
        turns: Span,
        /// In `corners`: where the outlines of areas meet, so that a walk may have to end there.
        nooks: Span,
        /// The speed, in pixels a second at scale 1, that walk cycles were drawn for.
        walk_speed: Fx,
        /// Added to a heading to choose a sprite.
        sprite_turn: Angle,
        reserved: u16,
    }

    Corner {
        x: Fx,
        y: Fx,
    }

    /// A polygon that means something.
    Area {
        id: Name,
        /// In `text`: what the player is told it is.
        name: Span,
        node: u32,
        /// In `holes`, or `NONE` if it is always on. An obstacle is on while its hole is closed,
        /// and the other kinds while theirs is open.
        hole: u32,
        corners: Span,
        /// One of [`area_kind`].
        kind: u8,
        /// A tint's light, at its intensity.
        colour: Rgb,
        /// A tint's blend, a walk-behind's baseline, or an exit's `z`.
        length: Fx,
        /// Where to stand to use it.
        stand: Corner,
        /// The hash of the name of an exit's scene.
        scene: u32,
        /// Where an exit puts an actor.
        arrival: Vec3,
        /// A walk-behind's picture, anchored at the background's top left, or `NONE`. An exit has
        /// the bits of its height here, or `NONE` if it is at every height.
        sprite: u32,
    }

    /// One way of finding size, horizontal speed and vertical speed from a position.
    Scaling {
        /// In `corners`: where it applies. Empty for everywhere.
        region: Span,
        /// How far outside `region` it fades away.
        blend: Fx,
        /// By rising key, which is `y`, or the map's alpha if there is a map.
        knots: Span,
        /// If there are any, they are used in place of `knots`.
        facets: Span,
        /// In `bytes`: `map_rows` little-endian `u32` offsets from its start, each to a row of
        /// [`MapRun`]s. Rows that are alike share their ramps.
        map: Span,
        map_rows: u16,
        map_columns: u16,
        /// 1 if a point off its facets or its map takes the nearest value.
        extends: u32,
    }

    Knot {
        key: Fx,
        values: [Fx; 3],
    }

    /// A triangle over which the values change evenly.
    Facet {
        corners: [Corner; 3],
        /// At the first corner.
        values: [Fx; 3],
        /// Each value's change for a unit of `x` and of `y`, with [`SLOPE_BITS`].
        slopes: [[i32; 2]; 3],
    }

    /// Pixels of a map that change evenly.
    MapRun {
        len: u8,
        first: u8,
        /// How far the first pixel is toward the next whole number, in 256ths.
        fraction: u8,
        /// A little-endian `i16`: the change from each pixel to the next, in 256ths.
        step: [u8; 2],
    }

    /// For each of `sprites`, in a pack with rooms: its thin lines alone.
    Detail {
        /// In `sprites`, or `NONE`.
        sprite: u32,
    }
}

impl<'a> Tables<'a> {
    /// The layout of the scene with this index, unless the pack has no rooms, scaling or areas.
    #[inline]
    pub fn layout(&self, scene: u8) -> Option<&'a Layout> {
        self.layouts.get(usize::from(scene)).filter(|_| HAS_ROOMS)
    }
}

impl Area {
    /// Whether feet at this height are within an exit.
    pub fn spans(&self, z: Fx) -> bool {
        self.sprite == NONE
            || (self.length..self.length + Fx::from_bits(self.sprite as i32)).contains(&z)
    }
}

impl MapRun {
    /// The alpha of its nth pixel.
    pub fn at(&self, n: u8) -> u8 {
        let change = (i32::from(i16::from_le_bytes(self.step)) * i32::from(n)
            + i32::from(self.fraction))
            >> 8;
        self.first.wrapping_add(change as u8)
    }
}

pub mod area_kind {
    pub const WALKBOX: u8 = 0;
    pub const OBSTACLE: u8 = 1;
    /// An outline of what a map has painted. A point inside an odd number of them is painted.
    pub const RIM: u8 = 2;
    pub const HOTSPOT: u8 = 3;
    pub const EXIT: u8 = 4;
    pub const TINT: u8 = 5;
    pub const WALK_BEHIND: u8 = 6;
}

/// Whether the engine can trust these records. Spans are read as empty if they are out of range.
pub(super) fn is_valid(all: &Tables<'_>) -> bool {
    if !HAS_ROOMS {
        return true;
    }
    let layout = |it: &Layout| {
        let len = u32::from(it.width) * u32::from(it.height);
        Span { start: it.background, len }.get(all.bytes).is_some()
            && it.turns.len as usize <= MOST_TURNS
    };
    let placed = |corners: &[Corner]| {
        corners.iter().all(|it| CORNER_RANGE.contains(&it.x) && CORNER_RANGE.contains(&it.y))
    };
    all.layouts.iter().all(layout)
        && placed(all.corners)
        && all.facets.iter().all(|it| placed(&it.corners))
        && all.areas.iter().all(|it| it.hole == NONE || (it.hole as usize) < all.holes.len())
}
