//! The slope that bodies meet in place of a flight of stairs.
//!
//! Any part of a footprint holds a body up, so a body stands as high as the slope is under its
//! uphill edge. It is therefore level with a landing by the time that it touches it.

use super::scene::Candidate;
use super::{Candidates, Collider};
use crate::math::{Fx, Unit};
use crate::pack::format::{HAS_STAIRS, Piece, facing};
use crate::sim::Query;

/// The way that a ramp rises. Its collider is the box round it.
#[derive(Clone, Copy)]
pub(crate) struct Ramp(u8);

impl Ramp {
    #[inline(always)]
    pub(super) fn of(piece: &Piece) -> Option<Self> {
        piece.is_ramp().then(|| Self(piece.facing - facing::RAMP))
    }

    pub(crate) fn uphill(self) -> Unit {
        if self.0 < 2 { Unit::X } else { Unit::Y }.reversed_if(self.0 % 2 == 1)
    }

    /// How far it rises over a horizontal distance, up to its whole height.
    #[inline(never)]
    fn rise_over(self, shape: &Collider, distance: Fx) -> Fx {
        let length = (shape.extent(self.uphill()) * 2).max(Fx::EPSILON);
        let distance = distance.not_negative().min(length);
        Fx::from_wide(shape.height.wide() * distance.wide() / length.wide())
    }

    #[inline(never)]
    fn height_under(self, shape: &Collider, body: &Collider) -> Fx {
        let (uphill, offset) = (self.uphill(), body.base - shape.base);
        let along = if uphill.y == 0 { offset.x } else { offset.y };
        let along = if uphill.x + uphill.y > 0 { along } else { -along };
        shape.base.z + self.rise_over(shape, along + shape.extent(uphill) + body.extent(uphill))
    }
}

impl Candidate {
    /// The height at which it would hold up `body`, if they overlap as seen from above.
    #[inline(always)]
    pub(crate) fn top_under(&self, body: &Collider) -> Fx {
        match self.ramp {
            Some(ramp) if HAS_STAIRS => ramp.height_under(&self.shape, body),
            _ => self.shape.top(),
        }
    }

    /// A body that is placed on a tread, or that turns or grows there, has its uphill edge in the
    /// slope. It must be lifted out, and not fall through.
    #[inline(always)]
    pub(super) fn is_ramp_under_centre(&self, body: &Collider) -> bool {
        let centre = || Collider { half: [Fx::ZERO; 2], ..*body };
        HAS_STAIRS && self.ramp.is_some() && self.top_under(&centre()) <= body.base.z
    }
}

impl Candidates<'_> {
    /// The most that any of its ramps rises over a horizontal distance.
    pub(crate) fn steepest_rise(&self, query: Query<'_, '_>, distance: Fx) -> Fx {
        let mut most = Fx::ZERO;
        if HAS_STAIRS {
            self.each(query, &mut |it| {
                most = most.max(it.ramp.map_or(most, |ramp| ramp.rise_over(&it.shape, distance)));
            });
        }
        most
    }
}
