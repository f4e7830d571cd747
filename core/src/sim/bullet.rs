//! Points that fly straight until they hit something.

use super::collision::{ColliderId, CollisionScene, Crossing, Ray, stops_bullets};
use super::{Query, Solver};
use crate::math::{Angle, Fx, Vec3};
use crate::memory::Handle;
use crate::save::{Fields, Saved};
use crate::time::over_ticks;
use crate::world::{ActorId, WorldState};
use bytemuck::{Pod, Zeroable};

/// A point that flies straight, at any speed, until it hits something solid or leaves the scene.
///
/// A game keeps as many as it needs, at 36 bytes each. The default one is spent.
///
#[doc = example_world!()]
/// let mut bullet = Bullet::fire(&world, Vec3::from_ints(20, 20, 12), Vec3::from_ints(900, 0, 0))
///     .by(&world, hero);
/// let mut hits = Vec::new();
/// while bullet.is_flying() {
///     bullet.fly(&mut world, 1, |crossing| hits.push(crossing.point));
/// }
/// assert_eq!(hits, [Vec3::from_ints(80, 20, 12)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Bullet {
    position: Vec3,
    velocity: Vec3,
    shooter: Handle,
    pub(crate) sprite: Handle,
    heading: Angle,
    scene: u8,
    /// 0 when spent, 1 when just fired, 2 once it has flown.
    age: u8,
}

/// One whose scene has gone is spent.
impl Saved for Bullet {
    fn fields(&mut self, fields: &mut Fields<'_>) {
        let Self { position, velocity, shooter, sprite, heading, scene, age } = self;
        fields.tagged(1, position);
        fields.tagged(2, velocity);
        fields.tagged(3, shooter);
        fields.tagged(4, sprite);
        fields.tagged(5, heading);
        fields.tagged(6, age);
        if !fields.scene(7, scene) {
            *age = 0;
        }
    }
}

/// How far above the tallest plane a bullet is lost, in units. Bodies may stand on that plane.
const SKY: Fx = Fx::from_int(512);

impl Bullet {
    /// A bullet in the scene with this index in the pack.
    pub(crate) fn new(scene: u8, position: Vec3, velocity: Vec3) -> Self {
        Self { position, velocity, heading: velocity.heading(), scene, age: 1, ..Self::default() }
    }

    pub(crate) fn with_shooter(self, world: &WorldState<'_>, shooter: ActorId) -> Self {
        let scene = world.actor(shooter).map_or(self.scene, |it| it.scene);
        Self { shooter: shooter.0, scene, ..self }
    }

    /// Shown as an actor, which it moves, turns, makes non-solid, and removes when it is spent.
    #[must_use]
    pub fn with_sprite(self, sprite: ActorId) -> Self {
        Self { sprite: sprite.0, ..self }
    }

    /// Where it is, or where it ended.
    pub fn position(&self) -> Vec3 {
        self.position
    }

    /// Its velocity, in units a second.
    pub fn velocity(&self) -> Vec3 {
        self.velocity
    }

    /// Who fired it, if that was given.
    pub fn shooter(&self) -> Option<ActorId> {
        (self.shooter != Handle::default()).then_some(ActorId(self.shooter))
    }

    /// Whether it has yet to hit something or leave the scene.
    pub fn is_flying(&self) -> bool {
        self.age != 0
    }

    pub(crate) fn end_flight(&mut self, solver: &mut Solver<'_, '_>) {
        self.age = 0;
        solver.remove_actor(ActorId(core::mem::take(&mut self.sprite)));
    }

    pub(crate) fn step(
        &mut self,
        solver: &mut Solver<'_, '_>,
        ticks: u32,
        events: &mut dyn FnMut(Crossing),
    ) {
        if self.is_flying() && ticks > 0 && !self.advance(solver.query(), ticks, events) {
            self.end_flight(solver);
        } else if let Some(sprite) = solver.actor_mut(ActorId(self.sprite)) {
            (sprite.position, sprite.body.heading) = (self.position, self.heading);
            sprite.set_solid(false);
        }
    }

    /// Says whether it flies on.
    fn advance(
        &mut self,
        query: Query<'_, '_>,
        ticks: u32,
        events: &mut dyn FnMut(Crossing),
    ) -> bool {
        let Some(scene) = CollisionScene::new(query.world, self.scene) else { return false };
        let to = self.position + self.velocity.map(|part| over_ticks(part, ticks));
        let ray = Ray::new(scene, self.position, to);
        let own = [self.shooter, self.sprite].map(|it| ColliderId::Actor(ActorId(it)));
        for hit in ray.hits(query, stops_bullets).filter(|it| !own.contains(&it.id)) {
            let crossing = ray.crossing(query, hit);
            if crossing.is_solid || hit.at > 0 || self.age == 1 {
                events(crossing);
            }
            if crossing.is_solid {
                self.position = crossing.point;
                return false;
            }
        }
        (self.position, self.age) = (to, 2);
        let (min, max) = (scene.record.bounds.min, scene.record.bounds.max);
        let leaves = |at: Fx, speed: Fx, min: Fx, max: Fx| {
            (at < min && speed < Fx::ZERO) || (at >= max && speed > Fx::ZERO)
        };
        !(leaves(to.x, self.velocity.x, min.x, max.x)
            || leaves(to.y, self.velocity.y, min.y, max.y)
            || leaves(to.z, self.velocity.z, Fx::ZERO, max.z + SKY))
    }

    /// Where it was a tick ago and where it is, if it is flying in the shown scene. One that has
    /// just been fired has no trail.
    pub(crate) fn trail(&self, world: &WorldState<'_>) -> Option<[Vec3; 2]> {
        let flown = self.velocity.map(|part| over_ticks(part, u32::from(self.age > 1)));
        let is_shown = self.is_flying() && world.is_shown(self.scene);
        is_shown.then_some([self.position - flown, self.position])
    }
}
