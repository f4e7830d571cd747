//! Platforms, which follow paths from the pack.
//!
//! A platform is kinematic: planes and fixed objects do not stop it. It carries its riders and
//! pushes other bodies out of its way, and waits for one that has nowhere to go.

use crate::math::{Fx, Vec3};
use crate::memory::Handle;
use crate::pack::format::{ActorFlags, PathPoint};
use crate::sim::collision::{Aabb, Collider};
use crate::sim::{Query, Solver};
use crate::time::{TICKS_PER_SECOND, over_ticks};
use crate::world::{Actor, ActorId, PlatformProgress};

impl Solver<'_, '_> {
    /// Moves the shown scene's platforms on by one tick.
    #[inline(never)]
    pub(crate) fn advance_platforms(&mut self) {
        for index in 0..self.world.platforms.len() {
            let progress = &self.world.platforms[index];
            if progress.actor != Handle::default() && !self.world.is_in_use(progress) {
                self.world.platforms[index] = PlatformProgress::default();
            }
        }
        let (mut slot, is_platform) = (0, |it: &Actor| it.flags.contains(ActorFlags::PLATFORM));
        while let Some((handle, actor)) = self.world.actors.next_where(&mut slot, is_platform) {
            if self.world.is_shown(actor.scene) {
                self.advance_platform(ActorId(handle));
            }
        }
    }

    fn advance_platform(&mut self, id: ActorId) -> Option<()> {
        let (all, actor) = (&self.world.pack.tables, *self.world.actor(id)?);
        let found = all.platform_paths.binary_search_by_key(&actor.placement, |it| it.placement);
        let path = all.platform_paths.get(found.ok()?)?;
        let (points, records) = (path.points.of(all.path_points), &mut *self.world.platforms);
        let index = records.iter().position(|it| it.actor == id.0).or_else(|| {
            let free = records.iter().position(|it| it.actor == Handle::default())?;
            records[free] = progress_from(id, &actor, points)?;
            Some(free)
        })?;
        let mut progress = records[index];
        let mut velocity = Vec3::ZERO;
        if actor.is_running() && progress.wait > 0 {
            progress.wait -= 1;
        } else if actor.is_running() {
            // A save may be of a path that had more points.
            let next = usize::from(progress.next).checked_rem(points.len())?;
            let (point, length) = (points[next], over_ticks(path.speed, 1));
            let left = point.position - actor.position;
            let step = if left.length() <= length { left } else { left.with_length(length) };
            if self.move_platform(id, step) {
                velocity = step * TICKS_PER_SECOND as i32;
                if step == left {
                    progress = leaving(id, next, points);
                    self.actor_mut(id)?.set_running(point.wait != PathPoint::STOP);
                }
            }
        }
        self.world.platforms[index] = progress;
        self.world.actors.get_mut(id.0).map(|it| it.body.velocity = velocity)
    }

    /// Says whether it could move.
    fn move_platform(&mut self, id: ActorId, step: Vec3) -> bool {
        self.broad_phase.update(self.world);
        let actor = self.world.actors.raw(id.0.index());
        let (scene, from) = (actor.scene, Collider::of(self.world, actor));
        let (to, is_solid) = (from.at(from.base + step), actor.is_solid() && !actor.is_hidden());
        let (mut is_clear, mut last, events) = (true, None, &mut |_| {});
        if is_solid {
            self.mark_riders(scene, &from, 1);
            if step.z > Fx::ZERO {
                self.lift_riders(scene, &from, step.z, 1, events);
            }
            while let Some(other) = self.query().next_in_the_way(scene, [&from, &to], last) {
                self.shove(other, step, 2, events);
                let pushed = Collider::of(self.world, self.world.actors.raw(other.0.index()));
                (is_clear, last) = (is_clear && !to.intersects(&pushed), Some(other));
            }
        }
        if let Some(actor) = self.actor_mut(id).filter(|_| is_clear) {
            actor.position = to.base;
        }
        // Rising has lifted its riders already.
        let carried = if is_clear { Vec3 { z: step.z.min(Fx::ZERO), ..step } } else { Vec3::ZERO };
        self.carry(carried, 1, events);
        is_clear
    }
}

impl Query<'_, '_> {
    /// The first movable body after `last` that a platform would run into between two places.
    fn next_in_the_way(
        self,
        scene: u8,
        [from, to]: [&Collider; 2],
        last: Option<ActorId>,
    ) -> Option<ActorId> {
        let mut first = None;
        self.each_actor_near(scene, &Aabb::around(to, 0, 0, 0), usize::MAX, &mut |id, it| {
            let body = Collider::of(self.world, it);
            if it.is_solid()
                && (it.is_character() || it.is_pushable())
                && Some(id) > last
                && first.is_none_or(|first| id < first)
                && to.intersects(&body)
                && !from.intersects(&body)
            {
                first = Some(id);
            }
        });
        first
    }
}

/// The progress of a platform that has just reached the point with this index.
fn leaving(id: ActorId, index: usize, points: &[PathPoint]) -> PlatformProgress {
    let wait = points[index].wait.try_into().unwrap_or(0);
    PlatformProgress { actor: id.0, next: ((index + 1) % points.len()) as u16, wait }
}

/// Takes up a path on the leg that a platform is nearest to, and going the way that it was.
#[cold]
fn progress_from(id: ActorId, actor: &Actor, points: &[PathPoint]) -> Option<PlatformProgress> {
    let at = actor.position;
    let misfit = |&index: &usize| {
        let (start, end) = (points[index].position, points[(index + 1) % points.len()].position);
        let detour = (at.distance(start) + at.distance(end) - start.distance(end)).round();
        (detour, at != start, actor.velocity().dot(end - start) < Fx::ZERO)
    };
    let leg = (0..points.len()).min_by_key(misfit)?;
    let progress = leaving(id, leg, points);
    let waits = at == points[leg].position && actor.is_running();
    Some(PlatformProgress { wait: if waits { progress.wait } else { 0 }, ..progress })
}
