//! The usual stride: on a floor, touching nothing. It ends as a [`Mover`](super::mover::Mover)'s
//! would, for a fraction of the work.

use super::event::Events;
use super::mover::{cut_to, longest};
use super::nearby::{Area, Clearance, Site};
use super::solid::Solid;
use super::triggers::cross_boundaries;
use crate::math::{Bounds, Fx, Vec3};
use crate::pack::format::piece_flag;
use crate::{ActorId, World};

/// In 256ths of a unit, rounded down, where sums cannot overflow.
fn coarse(value: Fx) -> i32 {
    value.to_bits() >> 8
}

impl World<'_> {
    /// Takes as many strides of the level move `left` as are plainly free, and gives the rest,
    /// or `None` if they all were.
    #[inline(never)]
    pub(super) fn glide(
        &mut self,
        id: ActorId,
        mut left: Vec3,
        memory: &Clearance,
        events: Events<'_>,
    ) -> Option<Vec3> {
        self.file_lent_actor();
        let actor = self.actor(id)?;
        let (mut body, site) = (self.solid_of(actor), self.site(actor.scene)?);
        let reach = body.reach();
        loop {
            let (from, stride) = (body.base, cut_to(left, body.stride()));
            let length = longest(stride).ceil();
            let area = Area::around(&body, length, 0, 0);
            (body.base.x, body.base.y) = (from.x + stride.x, from.y + stride.y);
            if !memory.covers(site.index, &area) || !self.stands_free(&site, memory, &body) {
                return Some(left);
            } else if length == 0 {
                return None;
            }
            let mut is_alone = true;
            self.each_actor_near(site.index, &area, id.0.index(), &mut |_, other| {
                let other = self.solid_of(other);
                is_alone &= other.base.z > body.top()
                    || other.top() < from.z
                    || (other.base.z != body.top() && body.overlap(&other).is_none());
            });
            if !is_alone {
                return Some(left);
            }
            self.actors.get_mut(id.0)?.position = body.base;
            self.crowd.file(id.0.index(), site.index, body.base, reach);
            let regions = self.regions_of(&site, memory.has_regions());
            cross_boundaries(id, site.record, regions, [&from, &body.base], true, events);
            if stride == left {
                return None;
            }
            left -= stride;
        }
    }

    /// Whether a remembered piece is under the body's centre, and no other is near enough to matter.
    #[inline(never)]
    fn stands_free(&self, site: &Site<'_>, memory: &Clearance, body: &Solid) -> bool {
        let radius = if body.axis.is_none() { body.half[0] } else { Fx::from_int(body.reach()) };
        let (Vec3 { x, y, z: feet }, head) = (body.base, body.top());
        let (x, y, radius) = (coarse(x), coarse(y), coarse(radius) + 2);
        // Whether the centre is inside a box grown by `margin`.
        let is_in = |Bounds { min, max }: &Bounds, margin: i32| {
            coarse(min.x) - margin < x
                && x < coarse(max.x) + margin
                && coarse(min.y) - margin < y
                && y < coarse(max.y) + margin
        };
        let mut is_held = false;
        for &index in memory.pieces() {
            let Some(piece) = site.pieces.get(usize::from(index)) else { return false };
            let bounds = &piece.bounds;
            if is_in(bounds, radius)
                && bounds.max.z >= feet
                && bounds.min.z < head
                && self.gates.admit(piece)
            {
                if bounds.max.z > feet || piece.flags & piece_flag::SOLID == 0 {
                    return false;
                }
                is_held = is_held || is_in(bounds, 0);
            }
        }
        is_held && is_in(&site.record.bounds, -radius)
    }
}
