//! Carrying whatever stands on a moving body.
//!
//! A load may be of any size and a board's stack is small, so neither carrying nor lifting recurses
//! up it, and no list of riders is kept.

use crate::math::{Fx, Vec3};
use crate::sim::collision::{Aabb, Collider};
use crate::sim::event::Events;
use crate::sim::{Query, Solver};
use crate::world::{Actor, ActorId, ActorState, BodyFlags};

/// The greatest depth that [`ActorState::CARRIED`] can hold.
pub(super) const MAX_CARRY_DEPTH: u8 = 7;

fn mark_for(depth: u8) -> ActorState {
    ActorState::from_bits_retain(depth << ActorState::CARRIED.bits().trailing_zeros())
}

fn is_marked(actor: &Actor, depth: u8) -> bool {
    actor.state & ActorState::CARRIED == mark_for(depth)
}

impl Query<'_, '_> {
    /// The first body that would ride on `support`, is less than `gap` above it, and is `wanted`.
    #[inline(never)]
    fn first_rider(
        self,
        scene: u8,
        support: &Collider,
        gap: Fx,
        wanted: &dyn Fn(&Actor) -> bool,
    ) -> Option<ActorId> {
        let (top, mut first) = (support.top(), None);
        self.each_actor_near(scene, &Aabb::around(support, 0, 0, 0), usize::MAX, &mut |id, it| {
            if (top..top + gap).contains(&it.position.z)
                && it.is_solid()
                && (it.is_pushable() || it.body.flags.contains(BodyFlags::FALLS))
                && first.is_none_or(|first| id < first)
                && wanted(it)
                && support.overlap(&Collider::of(self.world, it)).is_some()
            {
                first = Some(id);
            }
        });
        first
    }
}

impl Solver<'_, '_> {
    /// Marks the bodies that stand on `support` for [`Self::carry`], and says whether there are any.
    pub(super) fn mark_riders(&mut self, scene: u8, support: &Collider, depth: u8) -> bool {
        let (is_unmarked, mut has_any) = (|it: &Actor| !is_marked(it, depth), false);
        while let Some(id) = self.query().first_rider(scene, support, Fx::EPSILON, &is_unmarked) {
            let state = &mut self.world.actors.raw_mut(id.0.index()).state;
            *state = state.difference(ActorState::CARRIED).union(mark_for(depth));
            has_any = true;
        }
        has_any
    }

    /// Moves the bodies that are marked with `depth` by `offset`, and then what stands on those.
    #[inline(never)]
    pub(super) fn carry(&mut self, offset: Vec3, depth: u8, events: Events<'_>) {
        while let Some(id) = self.next_to_carry(offset, depth) {
            self.world.actors.raw_mut(id.0.index()).state.remove(ActorState::CARRIED);
            if offset == Vec3::ZERO {
                continue;
            }
            let rider = self.world.actors.raw(id.0.index());
            let (scene, before) = (rider.scene, Collider::of(self.world, rider));
            let moved = self.shove_with(id, offset, depth, false, events);
            if moved == offset {
                self.mark_riders(scene, &before, depth);
            } else if depth < MAX_CARRY_DEPTH && self.mark_riders(scene, &before, depth + 1) {
                // Something has held it back, so its own load goes only as far as it did.
                self.carry(moved, depth + 1, events);
            }
        }
    }

    /// The lowest goes first, so that a body on two supports is moved once, and then the one in
    /// front, so that none is in another's way.
    fn next_to_carry(&self, offset: Vec3, depth: u8) -> Option<ActorId> {
        let behind = |at: Fx, along: Fx| if along > Fx::ZERO { -at } else { at };
        let marked = self.world.actors.iter().filter(|it| is_marked(it.1, depth));
        let order = |Vec3 { x, y, z }| match offset.x.abs() > offset.y.abs() {
            true => (z, behind(x, offset.x), behind(y, offset.y)),
            false => (z, behind(y, offset.y), behind(x, offset.x)),
        };
        marked.min_by_key(|it| order(it.1.position)).map(|it| ActorId(it.0))
    }

    /// Lifts whatever is in the way of `support` rising by `height`, from the top down, as far as
    /// there is headroom.
    #[inline(never)]
    pub(super) fn lift_riders(
        &mut self,
        scene: u8,
        support: &Collider,
        mut height: Fx,
        depth: u8,
        events: Events<'_>,
    ) {
        loop {
            let (mut below, mut lift, mut topmost) = (*support, height, None);
            while let Some(id) = self.query().first_rider(scene, &below, lift, &|_| true) {
                let rider = Collider::of(self.world, self.world.actors.raw(id.0.index()));
                lift -= rider.base.z - below.top();
                (below, topmost) = (rider, Some(id));
            }
            let Some(id) = topmost else { return };
            let lifted = self.shove_with(id, Vec3 { z: lift, ..Vec3::ZERO }, depth, false, events);
            height -= lift - lifted.z;
        }
    }
}
