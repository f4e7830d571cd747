//! The usual substep: on a floor, touching nothing. It ends as a [`Mover`](super::Mover)'s would,
//! for a fraction of the work.

use super::triggers::{cross_boundaries, may_change_cell};
use crate::math::{Bounds, Fx};
use crate::pack::format::{PieceFlags, Scene};
use crate::sim::Solver;
use crate::sim::collision::{Collider, ContactCache};
use crate::sim::event::Events;
use crate::world::{ActorId, WorldState};

/// In 256ths of a unit, rounded down, where sums cannot overflow.
fn coarse(value: Fx) -> i32 {
    value.to_bits() >> 8
}

/// How far a coarse point is inside a box, seen from above; negative if it is outside.
#[inline(always)]
fn depth_in(Bounds { min, max }: &Bounds, x: i32, y: i32) -> i32 {
    (x - coarse(min.x)).min(coarse(max.x) - x).min(y - coarse(min.y)).min(coarse(max.y) - y)
}

/// How much of a move one substep has made.
#[derive(Clone, Copy, PartialEq)]
enum Progress {
    NotAtAll,
    Partly,
    Wholly,
}

impl Solver<'_, '_> {
    /// Takes as many substeps of the horizontal move `left` as surely touch nothing, subtracts them
    /// from it, and says whether that was all of them. The actor must exist.
    #[inline(always)]
    pub(super) fn move_freely(
        &mut self,
        id: ActorId,
        left: &mut [Fx; 2],
        contacts: &ContactCache,
        events: Events<'_>,
    ) -> bool {
        self.broad_phase.update(self.world);
        loop {
            match self.substep_freely(id, left, contacts, events) {
                Progress::Partly => {}
                progress => return progress == Progress::Wholly,
            }
        }
    }

    #[inline(never)]
    fn substep_freely(
        &mut self,
        id: ActorId,
        left: &mut [Fx; 2],
        contacts: &ContactCache,
        events: Events<'_>,
    ) -> Progress {
        let (slot, actor) = (id.0.index(), self.world.actors.raw(id.0.index()));
        let (mut body, index) = (Collider::of(self.world, actor), actor.scene);
        let (mut x, mut y, mut progress) = (left[0].to_bits(), left[1].to_bits(), Progress::Wholly);
        let mut length = x.unsigned_abs().max(y.unsigned_abs());
        while length > body.max_substep().to_bits() as u32 {
            (x, y, progress) = (x >> 1, y >> 1, Progress::Partly);
            length = x.unsigned_abs().max(y.unsigned_abs());
        }
        // A sum that wraps round is outside the scene, and so does not stand free.
        body.base.x = Fx::from_bits(body.base.x.to_bits().wrapping_add(x));
        body.base.y = Fx::from_bits(body.base.y.to_bits().wrapping_add(y));
        let Some(scene) = self.world.pack.tables.scenes.get(usize::from(index)) else {
            return progress;
        };
        let radius = body.bounding_radius();
        if !contacts.holds(index, &body, radius) || !stands_free(self.world, scene, contacts, &body)
        {
            return Progress::NotAtAll;
        } else if length == 0 {
            return progress;
        }
        // The search reaches back to where it was, as a rider would be there.
        let around = radius + ((length + 0xffff) >> 16) as i32;
        if self.query().is_any_actor_near(index, &body.base, around, slot, |it| {
            may_meet(self.world, &body, index, it)
        }) {
            return Progress::NotAtAll;
        }
        let position = &mut self.world.actors.raw_mut(slot).position;
        let from = *position;
        (position.x, position.y) = (body.base.x, body.base.y);
        self.broad_phase.move_proxy(slot, index, body.base, radius);
        if contacts.has_regions() || may_change_cell(scene, &from, &body.base) {
            let regions = if contacts.has_regions() {
                scene.regions.of(self.world.pack.tables.regions)
            } else {
                &[]
            };
            cross_boundaries(id, scene, regions, [&from, &body.base], true, events);
        }
        if progress == Progress::Partly {
            *left = [left[0] - Fx::from_bits(x), left[1] - Fx::from_bits(y)];
        }
        progress
    }
}

/// Whether `body` overlaps the actor in `slot`, or may be carrying it.
#[inline(never)]
fn may_meet(world: &WorldState<'_>, body: &Collider, scene: u8, slot: usize) -> bool {
    let actor = world.actors.raw(slot);
    let other = Collider::of(world, actor);
    actor.scene == scene
        && !actor.is_hidden()
        && other.base.z <= body.top()
        && other.top() >= body.base.z
        && (other.base.z == body.top() || body.overlap(&other).is_some())
}

/// Whether a cached piece is under the body's centre, and no other is near enough to matter.
#[cfg_attr(target_arch = "arm", inline(never))] // A Cortex-M0 has too few registers to inline it.
#[cfg_attr(not(target_arch = "arm"), inline(always))]
fn stands_free(
    world: &WorldState<'_>,
    scene: &Scene,
    contacts: &ContactCache,
    body: &Collider,
) -> bool {
    let radius =
        if body.axis.is_none() { coarse(body.half[0]) } else { body.bounding_radius() << 8 } + 2;
    let (x, y) = (coarse(body.base.x), coarse(body.base.y));
    let mut is_supported = false;
    for &index in contacts.pieces() {
        let index = (scene.pieces.start as usize).wrapping_add(index.into());
        let Some(piece) = world.pack.tables.pieces.get(index) else { return false };
        let (bounds, feet) = (&piece.bounds, body.base.z);
        let depth = depth_in(bounds, x, y);
        if depth > -radius && bounds.max.z >= feet && world.gates.admit(piece) {
            // A ramp is a `GAP`, so one test leaves it to the full solver.
            let is_floor = piece.flags & (PieceFlags::SOLID | PieceFlags::GAP) == PieceFlags::SOLID;
            if bounds.max.z == feet && is_floor {
                is_supported |= depth > 0;
            } else if bounds.min.z < body.top() {
                return false;
            }
        }
    }
    is_supported && (contacts.is_interior() || depth_in(&scene.bounds, x, y) > radius)
}
