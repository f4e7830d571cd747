//! Points that fly straight until they hit something.

use super::nearby::Thing;
use super::ray::{Crossing, Ray, stops_bullets};
use crate::math::{Angle, Fx, Point, Vec3, over_ticks};
use crate::memory::Handle;
use crate::{ActorId, World};
use bytemuck::{Pod, Zeroable};
use embedded_graphics_core::draw_target::DrawTarget;
use embedded_graphics_core::geometry::Size;
use embedded_graphics_core::primitives::Rectangle;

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
    sprite: Handle,
    heading: Angle,
    scene: u8,
    /// 0 when spent, 1 when just fired, 2 once it has flown.
    age: u8,
}

/// How [`Bullet::draw`] shows a bullet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BulletLook {
    /// A square this many pixels wide.
    Dot(u8),
    /// A line this many pixels wide, as long as one tick's flight.
    Line(u8),
}

/// How far above the tallest plane a bullet is lost, in units. Bodies may stand on that plane.
const SKY: Fx = Fx::from_int(512);

impl Bullet {
    /// A bullet in the shown scene, with a velocity in units a second.
    pub fn fire(world: &World<'_>, position: Vec3, velocity: Vec3) -> Self {
        world.stage.as_ref().map_or_else(Self::default, |stage| Self {
            position,
            velocity,
            heading: velocity.heading(),
            scene: stage.index,
            age: 1,
            ..Self::default()
        })
    }

    /// Fired by `shooter`, which it never hits and whose scene it flies in.
    #[must_use]
    pub fn by(self, world: &World<'_>, shooter: ActorId) -> Self {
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

    /// Ends its flight, and removes its sprite.
    pub fn spend(&mut self, world: &mut World<'_>) {
        self.age = 0;
        world.remove_actor(ActorId(core::mem::take(&mut self.sprite)));
    }

    /// Lets `ticks` pass. In order, it reports each non-solid body that it enters and then the
    /// solid thing that stops it.
    pub fn fly(&mut self, world: &mut World<'_>, ticks: u32, mut events: impl FnMut(Crossing)) {
        if self.is_flying() && ticks > 0 && !self.advance(world, ticks, &mut events) {
            self.spend(world);
        } else if let Some(sprite) = world.actor_mut(ActorId(self.sprite)) {
            (sprite.position, sprite.heading) = (self.position, self.heading);
            sprite.set_solid(false);
        }
    }

    /// Says whether it flies on.
    fn advance(&mut self, world: &World<'_>, ticks: u32, events: &mut dyn FnMut(Crossing)) -> bool {
        let Some(site) = world.site(self.scene) else { return false };
        let to = self.position + self.velocity.map(|part| over_ticks(part, ticks));
        let ray = Ray::new(site, self.position, to);
        let own = [self.shooter, self.sprite].map(|it| Thing::Actor(ActorId(it)));
        for mark in ray.marks(world, stops_bullets).filter(|it| !own.contains(&it.thing)) {
            let crossing = ray.crossing(world, mark);
            if crossing.is_solid || mark.at > 0 || self.age == 1 {
                events(crossing);
            }
            if crossing.is_solid {
                self.position = crossing.point;
                return false;
            }
        }
        (self.position, self.age) = (to, 2);
        let (min, max) = (site.record.bounds.min, site.record.bounds.max);
        let leaves = |at: Fx, speed: Fx, min: Fx, max: Fx| {
            (at < min && speed < Fx::ZERO) || (at >= max && speed > Fx::ZERO)
        };
        !(leaves(to.x, self.velocity.x, min.x, max.x)
            || leaves(to.y, self.velocity.y, min.y, max.y)
            || leaves(to.z, self.velocity.z, Fx::ZERO, max.z + SKY))
    }

    /// Draws it, unlit, on a target whose pixels are the screen's, leaving out what planes and
    /// solid bodies hide.
    pub fn draw<D: DrawTarget>(
        &self,
        world: &World<'_>,
        look: BulletLook,
        colour: D::Color,
        target: &mut D,
    ) -> Result<(), D::Error> {
        let (BulletLook::Dot(width) | BulletLook::Line(width)) = look;
        let Some([tail, head]) = self.visible_part(world, look) else { return Ok(()) };
        let (across, down) = (head.x - tail.x, head.y - tail.y);
        let count = across.abs().max(down.abs());
        let along = |span: i32, n: i32| (2 * span * n + count).div_euclid(2 * count.max(1));
        (0..=count).try_for_each(|n| {
            let corner = [tail.x + along(across, n), tail.y + along(down, n)];
            let corner = corner.map(|it| it - i32::from(width / 2)).into();
            target.fill_solid(&Rectangle::new(corner, Size::new_equal(width.into())), colour)
        })
    }

    fn visible_part(&self, world: &World<'_>, look: BulletLook) -> Option<[Point; 2]> {
        if !self.is_flying() || !world.is_shown(self.scene) {
            return None;
        }
        let mut ends = [self.position; 2];
        let head_shows = world.is_uncovered(self.position);
        let mut tail_shows = head_shows;
        if matches!(look, BulletLook::Line(_)) && self.age > 1 {
            ends[0] -= self.velocity.map(|part| over_ticks(part, 1));
            tail_shows = world.is_uncovered(ends[0]);
        }
        if head_shows != tail_shows {
            let (mut seen, mut hidden) =
                (ends[usize::from(head_shows)], ends[usize::from(tail_shows)]);
            for _ in 0..4 {
                let middle = seen.zip(hidden, |a, b| a.half() + b.half());
                *if world.is_uncovered(middle) { &mut seen } else { &mut hidden } = middle;
            }
            ends[usize::from(tail_shows)] = seen;
        }
        (head_shows || tail_shows).then_some([world.to_screen(ends[0])?, world.to_screen(ends[1])?])
    }
}
