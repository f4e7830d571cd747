//! One move of one body: its substeps, its rise and fall, and its riders.

use super::riders::MAX_CARRY_DEPTH;
use super::triggers::cross_boundaries;
use crate::math::{Fx, Vec3, cut_to, longest};
use crate::sim::collision::{
    Aabb, Candidates, Collider, ColliderId, CollisionScene, ContactCache, SubstepHints, Surface,
};
use crate::sim::event::Events;
use crate::sim::{BodyEvent, Obstacle, Query, Solver, room};
use crate::world::{Actor, ActorId, WorldState};

/// The longest row of bodies that one can push. It limits recursion.
pub(super) const MAX_PUSH_DEPTH: u8 = 4;

const NOTHING: u32 = u32::MAX;

/// A body while it is being moved.
pub(super) struct Mover<'a> {
    pub(super) id: ActorId,
    pub(super) body: Collider,
    pub(super) candidates: Candidates<'a>,
    hints: SubstepHints,
    pub(super) velocity: Vec3,
    /// The tallest step that it can take now.
    pub(super) step: Fx,
    pub(super) collides: bool,
    /// False for a rider, whose own riders are moved by whatever is carrying it.
    pub(super) carries: bool,
    pub(super) falls: bool,
    pub(super) grounded: bool,
    /// How many bodies are pushing or carrying it.
    pub(super) push_depth: u8,
    /// What it last reported meeting, so that a move of many substeps reports each once.
    reported: [u32; 4],
}

impl<'a> Mover<'a> {
    #[inline(always)]
    pub(super) fn new(
        world: &WorldState<'a>,
        scene: CollisionScene<'a>,
        id: ActorId,
        actor: &Actor,
        push_depth: u8,
    ) -> Self {
        Self {
            id,
            body: Collider::of(world, actor),
            candidates: Candidates::new(scene, id),
            hints: SubstepHints::UNKNOWN,
            velocity: Vec3::ZERO,
            step: Fx::ZERO,
            collides: actor.is_solid(),
            carries: true,
            falls: false,
            grounded: actor.is_grounded(),
            push_depth,
            reported: [NOTHING; 4],
        }
    }

    pub(super) fn travel(
        &mut self,
        solver: &mut Solver<'_, 'a>,
        mut left: Vec3,
        mut cache: Option<&mut ContactCache>,
        events: Events<'_>,
    ) {
        loop {
            let substep = cut_to(left, self.body.max_substep());
            let from = self.body.base;
            self.substep(solver, substep, cache.as_deref_mut(), events);
            if substep == left {
                return;
            }
            left -= substep;
            if self.body.base.level() == from.level() {
                (left.x, left.y) = (Fx::ZERO, Fx::ZERO);
            }
            if self.grounded {
                left.z = Fx::ZERO;
            }
        }
    }

    /// As much of an offset as a room's floor and the actors on it allow.
    pub(super) fn slide_in_room(
        &mut self,
        query: Query<'_, '_>,
        offset: Vec3,
        events: Events<'_>,
    ) -> Vec3 {
        if !self.collides || offset.level() == Vec3::ZERO {
            return offset;
        }
        let id = self.id;
        let meet = &mut |other, normal| {
            self.collide(query, Some(ColliderId::Actor(other)), normal, events)
        };
        Vec3 { z: offset.z, ..room::slide(query.world, id, offset.level(), meet) }
    }

    /// Goes by an offset that [`Self::slide_in_room`] has allowed.
    pub(super) fn cross_room(
        &mut self,
        solver: &mut Solver<'_, 'a>,
        offset: Vec3,
        events: Events<'_>,
    ) {
        let (from, mut to) = (self.body.base, self.body.base + offset);
        self.grounded = !self.falls || to.z <= Fx::ZERO;
        if self.falls && self.grounded {
            (to.z, self.velocity.z) = (Fx::ZERO, Fx::ZERO);
        }
        self.place(solver, to);
        let scene = &self.candidates.scene;
        cross_boundaries(
            self.id,
            scene.record,
            scene.regions(solver.world),
            [&from, &to],
            true,
            events,
        );
    }

    fn substep(
        &mut self,
        solver: &mut Solver<'_, 'a>,
        substep: Vec3,
        cache: Option<&mut ContactCache>,
        events: Events<'_>,
    ) {
        let from = self.body.base;
        let (step, z) = (self.step.ceil(), substep.z.floor());
        let area = Aabb::around(
            &self.body,
            2 * longest(substep).ceil(),
            step - z.min(0),
            step + z.max(0) + 1,
        );
        self.candidates.gather(solver.query(), area, cache);

        self.hints = self.candidates.hints(
            solver.query(),
            &self.body,
            self.grounded && substep.z == Fx::ZERO,
        );
        let (scene, depth) = (self.candidates.scene.index, self.push_depth + 1);
        let has_riders = self.may_carry() && solver.mark_riders(scene, &self.body, depth);
        if longest(substep) != Fx::ZERO {
            let to = self.slide(solver, substep.level(), events);
            self.place(solver, to);
        }
        if substep.z > Fx::ZERO {
            self.rise(solver, substep.z, events);
        } else if !self.hints.is_supported {
            self.sink(solver, -substep.z, events);
        }
        let moved = self.body.base - from;
        if has_riders {
            // Rising has lifted them already.
            solver.carry(Vec3 { z: moved.z.min(Fx::ZERO), ..moved }, depth, events);
        }
        if moved != Vec3::ZERO {
            if self.hints.may_walk_over {
                self.walk_over(solver.query(), from, events);
            }
            let regions = if self.candidates.may_have_regions {
                self.candidates.scene.regions(solver.world)
            } else {
                &[]
            };
            let ends = [&from, &self.body.base];
            cross_boundaries(self.id, self.candidates.scene.record, regions, ends, true, events);
        }
    }

    pub(super) fn place(&mut self, solver: &mut Solver<'_, 'a>, base: Vec3) {
        self.body.base = base;
        if let Some(actor) = solver.world.actors.get_mut(self.id.0) {
            actor.position = base;
            solver.broad_phase.move_proxy(
                self.id.0.index(),
                actor.scene,
                base,
                self.body.bounding_radius(),
            );
        }
    }

    fn may_carry(&self) -> bool {
        self.hints.may_carry && self.collides && self.carries && self.push_depth < MAX_CARRY_DEPTH
    }

    /// Lifts its riders, and finds what it would then hit in rising by `height`.
    pub(super) fn make_headroom(
        &self,
        solver: &mut Solver<'_, 'a>,
        height: Fx,
        events: Events<'_>,
    ) -> Surface {
        if self.may_carry() {
            solver.lift_riders(
                self.candidates.scene.index,
                &self.body,
                height,
                self.push_depth + 1,
                events,
            );
        }
        self.candidates.ceiling(solver.query(), &self.body)
    }

    fn rise(&mut self, solver: &mut Solver<'_, 'a>, mut height: Fx, events: Events<'_>) {
        if self.collides {
            let ceiling = self.make_headroom(solver, height, events);
            if ceiling.z - self.body.top() < height {
                height = ceiling.z - self.body.top();
                self.velocity.z = self.velocity.z.min(Fx::ZERO);
                self.collide(solver.query(), ceiling.id, Vec3::from_ints(0, 0, -1), events);
            }
        }
        self.grounded = false;
        self.place(solver, Vec3 { z: self.body.base.z + height, ..self.body.base });
    }

    fn sink(&mut self, solver: &mut Solver<'_, 'a>, depth: Fx, events: Events<'_>) {
        let base = self.body.base;
        let floor = match self.collides {
            true => self.candidates.floor(solver.query(), &self.body),
            false => Surface { z: base.z.min(Fx::ZERO), id: None },
        };
        let mut snap = Fx::ZERO;
        if self.falls && self.grounded {
            snap = self.step;
            if base.z - floor.z > snap {
                // Going down a ramp takes no step, however steep that is.
                snap += self.candidates.steepest_rise(solver.query(), self.body.max_substep());
            }
        }
        let lands = base.z - floor.z <= depth.max(snap);
        if lands {
            if depth > Fx::ZERO && !(self.grounded && floor.z == base.z) {
                self.collide(solver.query(), floor.id, Vec3::from_ints(0, 0, 1), events);
            }
            self.velocity.z = self.velocity.z.max(Fx::ZERO);
        } else {
            self.step = Fx::ZERO;
        }
        self.grounded = lands;
        self.place(solver, Vec3 { z: if lands { floor.z } else { base.z - depth }, ..base });
    }

    /// Reports a collision with `collider`, or with the scene's edge.
    pub(super) fn collide(
        &mut self,
        query: Query<'_, '_>,
        collider: Option<ColliderId>,
        normal: Vec3,
        events: Events<'_>,
    ) {
        if let Some(with) = first_meeting(&mut self.reported, query, &self.candidates, collider) {
            events(BodyEvent::Collide { actor: self.id, with, normal });
        }
    }

    fn walk_over(&mut self, query: Query<'_, '_>, from: Vec3, events: Events<'_>) {
        let Self { id, body, candidates, reported, .. } = self;
        let (low, high) = (from.z.min(body.base.z), from.z.max(body.base.z) + body.height);
        candidates.each(query, &mut |it| {
            // A rug has no height, and is walked over at the very height of the feet.
            let above_feet = it.shape.top() > low || it.shape.base.z == low;
            if !it.blocks
                && above_feet
                && it.shape.base.z < high
                && body.overlap(&it.shape).is_some()
                && !candidates.is_skin_of_solid_plane(query, it.id)
                && let Some(over) = first_meeting(reported, query, candidates, Some(it.id))
            {
                events(BodyEvent::WalkOver { actor: *id, over });
            }
        });
    }
}

/// What `collider` is, unless it is among those `reported`, which it then joins.
fn first_meeting(
    reported: &mut [u32; 4],
    query: Query<'_, '_>,
    candidates: &Candidates<'_>,
    collider: Option<ColliderId>,
) -> Option<Obstacle> {
    let key = collider.map_or(NOTHING - 1, |it| candidates.scene.owner_of(it));
    let [a, b, c, d] = *reported;
    (key != a && key != b && key != c && key != d).then(|| {
        *reported = [key, a, b, c];
        collider.map_or(Obstacle::Edge, |it| candidates.scene.obstacle(query.world, it))
    })
}
