//! What scaling does to a step, and what a step does to the walk cycle.

use crate::math::{Fx, Unit, Vec3, hypot};
use crate::pack::AnimationId;
use crate::sim::Solver;
use crate::time::over_ticks;
use crate::world::{Actor, ActorId, SceneLayout};

/// The least that scaling may multiply a speed by, so that every walk ends.
const SLOWEST: Fx = Fx::lit("0.01");

/// The length of an offset once each part is divided by its own scale.
#[inline(never)]
fn unscaled(offset: Vec3, x: Fx, y: Fx) -> Fx {
    hypot(offset.x / x.max(Fx::EPSILON), offset.y / y.max(Fx::EPSILON))
}

/// What an actor's speed is multiplied by as it sets off along `offset`.
///
/// Scaling `x` and `y` apart would bend a diagonal, so this keeps the direction and lies between
/// the two.
#[inline(never)]
pub(crate) fn speed_factor(layout: SceneLayout<'_>, actor: &Actor, offset: Vec3) -> Fx {
    let scale = layout.scale_under(actor);
    if scale.speed_x() == scale.speed_y() || offset.y == Fx::ZERO {
        return scale.speed_x().max(SLOWEST);
    }
    let direction = Unit::toward(offset.x, offset.y, hypot(offset.x, offset.y)).times(Fx::ONE);
    let length = unscaled(direction, scale.speed_x(), scale.speed_y());
    (Fx::ONE / length.max(Fx::EPSILON)).max(SLOWEST)
}

/// The horizontal step that an actor takes when it tries to go by `[x, y]`.
#[inline(never)]
pub(crate) fn scaled_step(layout: SceneLayout<'_>, actor: &Actor, [x, y]: [Fx; 2]) -> [Fx; 2] {
    let mut step = Vec3::new(x, y, Fx::ZERO);
    if step != Vec3::ZERO {
        step = step * speed_factor(layout, actor, step);
    }
    [step.x, step.y]
}

/// The ticks of its walk cycle that a step stands for, if the actor has one.
fn cycle_ticks(layout: SceneLayout<'_>, actor: &Actor, step: Vec3) -> Option<Fx> {
    let all = layout.tables();
    actor
        .record(all)?
        .animations
        .of(all.animations)
        .iter()
        .find(|it| it.name.hash == AnimationId::WALK.0)?;
    // Where the floor is foreshortened, a pixel of `y` is more ground than one of `x`.
    let scale = layout.scale_under(actor);
    let ground = unscaled(step, scale.size(), scale.size().min(scale.speed_y()));
    Some(ground / (over_ticks(layout.record.walk_speed, 1) * actor.scale).max(Fx::EPSILON))
}

impl Solver<'_, '_> {
    /// Advances the walk cycle of an actor that is about to take `step`, or ends it.
    #[inline(never)]
    pub(crate) fn update_walk_cycle(&mut self, id: ActorId, step: Vec3) -> Option<()> {
        let actor = self.world.actor(id)?;
        let ticks = match step == Vec3::ZERO {
            true => None,
            false => cycle_ticks(self.world.layout(actor.scene)?, actor, step),
        };
        let actor = self.world.actors.get_mut(id.0)?;
        match ticks {
            Some(ticks) => {
                let from = actor.walk_cycle_ticks();
                actor.advance_walk_cycle(AnimationId::WALK, ticks);
                let passed = actor.walk_cycle_ticks().wrapping_sub(from);
                self.world.play_frame_sounds_of(id, from, passed);
            }
            None if actor.is_in_walk_cycle() => actor.play(AnimationId::IDLE),
            None => {}
        }
        Some(())
    }
}
