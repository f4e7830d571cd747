//! Whether a body can walk a straight line, tested against the same colliders that would stop it.
//!
//! It is stricter than walking: the body may brush nothing, and there must be ground under its
//! very centre. So the answer holds wherever the substeps of a real walk happen to fall.

use super::Trip;
use crate::math::{Bounds, Fx, Vec3, cut_to, hypot};
use crate::pack::format::Animation;
use crate::sim::Query;
use crate::sim::collision::{Aabb, Candidates, Collider, CollisionScene, Ignored};
use crate::sim::movement::Probe;
use crate::world::ActorId;

/// What is near is gathered for a segment of at most this many units at a time.
const SEGMENT: Fx = Fx::from_int(32);

/// Tests straight walks for one body.
pub(super) struct WalkTest<'w, 'a> {
    pub(super) query: Query<'w, 'a>,
    pub(super) scene: CollisionScene<'a>,
    pub(super) body: Collider,
    pub(super) step: Fx,
    pub(super) drop: Fx,
    actor: ActorId,
    ignored: Ignored,
    is_turning_box: bool,
}

/// A body part of the way along a line.
struct Progress {
    body: Collider,
    /// The height of the ground under its centre; `None` until that has been near its feet.
    under: Option<Fx>,
    /// Whether it is so near something that the way to the next place needs a closer look.
    is_tight: bool,
}

impl<'w, 'a> WalkTest<'w, 'a> {
    pub(super) fn new(query: Query<'w, 'a>, actor: ActorId, trip: &Trip) -> Option<Self> {
        let world = query.world;
        let (walker, all) = (world.actor(actor)?, &world.pack.tables);
        let (mut body, mut drop) = (Collider::of(world, walker), trip.drop);
        let turns = |(animation, _): (&Animation, _)| animation.directions.len > 1;
        let is_turning_box = body.axis.is_some() && walker.direction(all).is_some_and(turns);
        if is_turning_box {
            // A box turns with its sprite, so it needs space to face any way, and there is no
            // telling where it would leave a ledge.
            drop = Fx::ZERO;
            (body.half, body.axis) = ([hypot(body.half[0], body.half[1]); 2], None);
        }
        let (step, ignored) = (trip.physics.step_for(&body), trip.ignored);
        let (scene, drop) = (CollisionScene::new(world, walker.scene)?, drop.max(step));
        Some(Self { query, scene, body, step, drop, actor, ignored, is_turning_box })
    }

    pub(super) fn gather(&self, area: Aabb) -> Candidates<'a> {
        let mut candidates = Candidates::new(self.scene, self.actor);
        candidates.ignored = self.ignored;
        candidates.gather(self.query, area, None);
        candidates
    }

    /// Where the body stands, or will when it has fallen.
    pub(super) fn start(&self) -> Vec3 {
        let candidates =
            self.gather(Aabb::around(&self.body, 0, self.body.base.z.ceil().max(0), 0));
        Vec3 { z: candidates.floor(self.query, &self.body).z, ..self.body.base }
    }

    pub(super) fn is_in_scene(&self, at: Vec3) -> bool {
        self.probe(&self.body, Fx::ZERO).past_edge(&self.scene, at).is_none()
    }

    pub(super) fn fits(&self, at: Vec3) -> bool {
        let body = self.body.at(at);
        let candidates = self.gather(Aabb::around(&body, 0, 0, 0));
        self.probe(&body, Fx::MAX).at(self.query, &candidates, at).0.is_none()
    }

    /// Whether the body is sure to stand as high as it is tested at, if it stops at `at`. A turning box is
    /// tested as the cylinder round it, which may rest on a step that the box itself misses.
    pub(super) fn has_sure_footing(&self, at: Vec3) -> bool {
        let candidates =
            || self.gather(Aabb::around(&self.body.at(at), 0, self.step.ceil(), self.step.ceil()));
        !self.is_turning_box || {
            let (candidates, body) = (candidates(), self.body.at(at));
            let (_, climb) = self.probe(&body, Fx::MAX).at(self.query, &candidates, at);
            self.under(&candidates, Vec3 { z: climb, ..at }) == Some(climb)
        }
    }

    fn probe<'b>(&self, body: &'b Collider, ease: Fx) -> Probe<'b> {
        Probe { body, step: self.step, ease }
    }

    /// The height at which a walk from `from` to over `to` ends, if it can be made. A body that
    /// `may_overhang` can start with nothing under its centre.
    pub(super) fn walk(&self, from: Vec3, to: Vec3, may_overhang: bool) -> Option<Fx> {
        let mut progress = Progress { body: self.body.at(from), under: None, is_tight: true };
        let mut is_first = true;
        while progress.body.base.level() != to.level() {
            let base = progress.body.base;
            let end = base + cut_to((to - base).level(), SEGMENT);
            let lowest = progress.under.map_or(base.z - self.body.height, |it| it.min(base.z));
            let (down, spare) =
                ((base.z - lowest + self.drop).ceil(), self.body.max_substep().ceil());
            let around = |at| Aabb::around(&self.body.at(at), spare, down, self.step.ceil() + 1);
            let candidates = self.gather(around(base).union(&around(end)));
            let (is_flat, is_open) = self.classify(&candidates, base, end);
            if core::mem::take(&mut is_first) {
                progress.under = if is_flat { Some(base.z) } else { self.under(&candidates, base) };
                match progress.under {
                    Some(under)
                        if may_overhang
                            && base.z - under > self.step + self.ramp_clearance(&candidates) =>
                    {
                        progress.under = None
                    }
                    None if !may_overhang => return None,
                    _ => {}
                }
            }
            if is_flat && is_open {
                progress =
                    Progress { body: self.body.at(end), under: Some(base.z), is_tight: true };
            }
            // A change of height ends the segment, as other colliders are near then.
            while progress.body.base != end && progress.body.base.z == base.z {
                let substep = cut_to(end - progress.body.base, self.body.max_substep());
                self.substep(&candidates, &mut progress, substep, is_flat)?;
            }
        }
        self.is_in_scene(to).then_some(progress.body.base.z)
    }

    /// Whether one surface lies under a whole segment, and whether nothing near rises above it.
    fn classify(&self, candidates: &Candidates<'_>, from: Vec3, to: Vec3) -> (bool, bool) {
        let (mut is_flat, mut is_open) = (false, true);
        let segment = Bounds::between(from, to);
        candidates.each(self.query, &mut |it| {
            if it.blocks {
                is_open &= it.shape.top() <= from.z;
                is_flat |=
                    it.ramp.is_none() && it.shape.top() == from.z && it.shape.is_under(&segment);
            }
        });
        (is_flat, is_open)
    }

    /// For a point on a tread, where the body stands there. Any other point is given back.
    pub(super) fn rested_on_stairs(&self, at: Vec3) -> Vec3 {
        let candidates = self.gather(Aabb::around(&self.body.at(at), 0, 0, 0));
        Vec3 { z: self.ramp_height(&candidates, at).unwrap_or(at.z), ..at }
    }

    /// The height of what is under the body, if that is a ramp.
    fn ramp_height(&self, candidates: &Candidates<'_>, at: Vec3) -> Option<Fx> {
        let floor = candidates.floor(self.query, &self.body.at(at));
        self.scene.candidate(self.query.world, floor.id?)?.ramp.map(|_| floor.z)
    }

    /// How far above the ground under its centre a ramp may hold the body.
    fn ramp_clearance(&self, candidates: &Candidates<'_>) -> Fx {
        candidates.steepest_rise(self.query, Fx::from_int(self.body.bounding_radius()))
    }

    fn under(&self, candidates: &Candidates<'_>, at: Vec3) -> Option<Fx> {
        let centre = Collider { half: [Fx::from_bits(1 << 12); 2], axis: None, ..self.body.at(at) };
        let surface = candidates.floor(self.query, &centre);
        surface.id.map(|_| surface.z)
    }

    fn substep(
        &self,
        candidates: &Candidates<'_>,
        progress: &mut Progress,
        substep: Vec3,
        is_flat: bool,
    ) -> Option<()> {
        let (query, body) = (self.query, progress.body);
        let (to, feet) = (body.base + substep, body.base.z);
        // If a fatter body is clear at both ends of a substep, this one is all the way.
        let fat = Collider { half: body.half.map(|it| it + body.max_substep().half()), ..body };
        let (contact, mut z) = self.probe(&fat, Fx::MAX).at(query, candidates, to);
        let is_tight = contact.is_some() || z > feet;
        if core::mem::replace(&mut progress.is_tight, is_tight) || is_tight {
            let quarter = substep.map(|it| it.half().half());
            for at in [body.base + quarter, to - quarter - quarter, to - quarter, to] {
                let (None, climb) = self.probe(&body, Fx::ZERO).at(query, candidates, at) else {
                    return None;
                };
                if climb > feet && candidates.ceiling(query, &body.at(at)).z < climb + body.height {
                    return None;
                }
                z = climb;
            }
        }
        let (mut under, mut slope) = (Some(feet), Fx::ZERO);
        if !is_flat || z > feet {
            slope = candidates.steepest_rise(query, body.max_substep());
            z = candidates.floor(query, &body.at(Vec3 { z, ..to })).z;
            under = self.under(candidates, Vec3 { z, ..to });
        }
        if slope > Fx::ZERO && z > feet && self.ramp_height(candidates, Vec3 { z, ..to }).is_some()
        {
            // It must not ride up the side of stairs on its rim, which a turning box may not have.
            let rim = if self.is_turning_box { Fx::ONE } else { self.step };
            (z - under? <= rim + self.ramp_clearance(candidates)).then_some(())?;
        }
        progress.body.base = Vec3 { z, ..to };
        let (step, drop) = (self.step + slope, self.drop + slope);
        progress.under = match progress.under {
            Some(before) => Some(under.filter(|&it| (-drop..=step).contains(&(it - before)))?),
            None if z == feet => under.filter(|&it| z - it <= self.step),
            None => Some(
                under.filter(|&it| (it - feet).abs() <= step + self.ramp_clearance(candidates))?,
            ),
        };
        (feet - z <= drop).then_some(())
    }
}
