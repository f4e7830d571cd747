//! What scaling and the floor do to a step, and what a step does to the walk cycle.

use super::{Place, Scale};
use crate::math::{Fx, Unit, Vec3, hypot, over_ticks};
use crate::pack::format::Corner;
use crate::{Actor, ActorId, AnimationId, World};

const WALK: AnimationId = AnimationId::named("walk");
const IDLE: AnimationId = AnimationId::named("idle");

/// The length of an offset once each part is divided by its own scale.
#[inline(never)]
fn unscaled(offset: Vec3, x: Fx, y: Fx) -> Fx {
    hypot(offset.x / x.max(Fx::EPSILON), offset.y / y.max(Fx::EPSILON))
}

impl Scale {
    /// What a speed in the direction of `offset` is multiplied by. Scaling `x` and `y` apart would
    /// bend a diagonal, so this keeps the direction and lies between the two.
    fn pace(&self, offset: Vec3) -> Fx {
        if self.speed_x() == self.speed_y() || offset.y == Fx::ZERO {
            return self.speed_x();
        }
        let way = Unit::toward(offset.x, offset.y, hypot(offset.x, offset.y)).times(Fx::ONE);
        Fx::ONE / unscaled(way, self.speed_x(), self.speed_y()).max(Fx::EPSILON)
    }
}

impl Place<'_> {
    /// What an actor's speed is multiplied by as it sets off along `offset`. It is more than 0.
    #[inline(never)]
    pub(crate) fn pace(&self, actor: &Actor, offset: Vec3) -> Fx {
        self.scale_under(actor).pace(offset).max(Fx::EPSILON)
    }

    /// The level move that an actor makes when it tries to go by `offset`.
    #[inline(never)]
    pub(crate) fn stride(&self, actor: &Actor, offset: Vec3) -> Vec3 {
        let (from, offset) = (actor.position.level(), offset.level());
        if offset == Vec3::ZERO {
            return offset;
        }
        let offset = offset * self.pace(actor, offset);
        if !self.is_room() || !actor.is_solid() {
            return offset;
        }
        self.step(Corner::under(from), Corner::under(from + offset)).point() - from
    }

    /// The ticks of its walk cycle that a stride stands for, if the actor has one.
    fn cycle_ticks(&self, actor: &Actor, stride: Vec3) -> Option<Fx> {
        let mut animations =
            actor.record(self.tables())?.animations.of(self.tables().animations).iter();
        animations.find(|it| it.name.hash == WALK.0)?;
        // Where the floor is foreshortened, a pixel of `y` is more ground than one of `x`.
        let scale = self.scale_under(actor);
        let ground = unscaled(stride, scale.size(), scale.size().min(scale.speed_y()));
        Some(ground / (over_ticks(self.layout.walk_speed, 1) * actor.scale).max(Fx::EPSILON))
    }
}

impl World<'_> {
    /// Moves on the walk cycle of an actor that is about to make `stride`, or ends it.
    #[inline(never)]
    pub(crate) fn turn_walk_cycle(&mut self, id: ActorId, stride: Vec3) -> Option<()> {
        let actor = self.actor(id)?;
        let ticks = match stride == Vec3::ZERO {
            true => None,
            false => self.place(actor.scene)?.cycle_ticks(actor, stride),
        };
        let actor = self.actors.get_mut(id.0)?;
        match ticks {
            Some(ticks) => actor.stride(WALK, ticks),
            None if actor.is_striding() => actor.play(IDLE),
            None => {}
        }
        Some(())
    }

    /// Puts an actor in a room exactly on the waypoint that it has all but reached.
    pub(crate) fn settle(&mut self, actor: ActorId, waypoint: Vec3) {
        if let Some(actor) = self.actor_mut(actor) {
            (actor.position.x, actor.position.y) = (waypoint.x, waypoint.y);
        }
    }
}
