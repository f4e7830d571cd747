//! Solid actors in a room, which block one another with their bodies as those are drawn.

use super::WalkableArea;
use crate::math::{Fx, Vec3, cut_to, longest};
use crate::pack::format::Corner;
use crate::sim::Physics;
use crate::sim::collision::{Collider, Overlap};
use crate::world::scene::polygon::times;
use crate::world::{Actor, ActorId, BodyFlags, SceneLayout, WorldState};

/// How many times a body is pushed out of other actors before its substep is refused.
const TRIES: usize = 3;

/// The bodies of an actor and of another that can block it. Both have the scaling under the other's
/// feet, so that neither changes as the first one moves.
pub(crate) struct Footprints {
    pub(crate) own: Collider,
    pub(crate) other: Collider,
}

impl Footprints {
    /// Visits each actor that `id` cannot step over or pass under, and may be within `reach` of.
    #[inline(never)]
    pub(crate) fn each(
        layout: SceneLayout<'_>,
        id: ActorId,
        reach: Fx,
        visit: &mut dyn FnMut(ActorId, &Actor, &Self),
    ) {
        let (world, actor) = (layout.world, layout.world.actors.raw(id.0.index()));
        let own = Collider::of(world, actor);
        let lowest = own.base.z + Physics::WALKER.step_for(&own);
        for (handle, it) in world.actors.iter() {
            let other = Collider::of(world, it);
            let is_solid = it.is_solid() && !it.is_hidden() && it.scene == actor.scene;
            if handle == id.0 || !is_solid || other.top() <= lowest || other.base.z >= own.top() {
                continue;
            }
            let (radii, gap) = (
                own.bounding_radius() + other.bounding_radius(),
                longest(other.base - own.base) - reach,
            );
            // The first test spares most actors the work of finding their scale.
            if gap.floor() <= radii * Actor::MAX_SCALE.floor() {
                let size = layout.scale_under(it).size();
                let scaled =
                    |it: Collider| Collider { half: it.half.map(|half| times(half, size)), ..it };
                if gap <= times(Fx::from_int(radii), size) {
                    visit(ActorId(handle), it, &Self { own: scaled(own), other: scaled(other) });
                }
            }
        }
    }
}

/// How much of a horizontal `offset` a solid actor in a room can go, sliding along the floor's edge
/// and round other actors. It gives `meet` each of those that it runs into, and the normal.
#[inline(never)]
pub(crate) fn slide(
    world: &WorldState<'_>,
    id: ActorId,
    mut offset: Vec3,
    meet: &mut dyn FnMut(ActorId, Vec3),
) -> Vec3 {
    let actor = world.actors.raw(id.0.index());
    let Some(floor) = WalkableArea::for_actor(world, actor) else { return offset };
    let (start, reach, mut substep) = (actor.position.level(), longest(offset) * 2, Fx::MAX);
    Footprints::each(floor.layout, id, reach, &mut |_, _, it| {
        substep = substep.min(it.own.max_substep().max(Fx::ONE.half()));
    });
    let is_round_corner =
        |to| actor.body.flags.contains(BodyFlags::ROUNDS_CORNER) && floor.is_walkable(to);
    let mut at = start;
    while offset != Vec3::ZERO {
        let part = cut_to(offset, substep);
        offset -= part;
        let mut to = at + part;
        for _ in 0..TRIES {
            if !is_round_corner(Corner::under(to)) {
                to = floor.step(Corner::under(at), Corner::under(to)).point();
            }
            let Some((other, overlap, body)) = deepest_overlap(floor.layout, id, reach, [at, to])
            else {
                at = to;
                break;
            };
            meet(other, overlap.normal.vector());
            to += overlap.separation(&body);
        }
    }
    at - start
}

/// What a body would go furthest into between two places. One that starts inside another can walk
/// out of it, and cannot go deeper.
fn deepest_overlap(
    layout: SceneLayout<'_>,
    id: ActorId,
    reach: Fx,
    [from, to]: [Vec3; 2],
) -> Option<(ActorId, Overlap, Collider)> {
    let mut deepest: Option<(_, Overlap, _)> = None;
    Footprints::each(layout, id, reach, &mut |id, _, Footprints { own, other }| {
        if let Some(mut overlap) = own.at(to).overlap(other) {
            overlap.depth -= own.at(from).overlap(other).map_or(Fx::ZERO, |it| it.depth);
            if overlap.depth > deepest.map_or(Fx::ZERO, |it| it.1.depth) {
                deepest = Some((id, overlap, *own));
            }
        }
    });
    deepest
}
