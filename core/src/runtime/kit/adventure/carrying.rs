//! Lights and objects that have `carried="true"`, such as a lantern.

use crate::math::{Fx, Vec3};
use crate::pack::{Data, ElementId};
use crate::runtime::World;
use crate::world::{ActorId, LightId};

/// The most lights that are carried at once, and the most objects.
const MOST: usize = 8;

/// Puts those of the shown scene in the hero's hand, each at the `z` that its file gives it.
pub(super) fn carry(world: &mut World<'_>, hero: ActorId) -> Option<()> {
    let (all, scene) = (&world.state.pack.tables, world.state.active?.record);
    let is_carried = |node| Data::new(all, node).get("carried") == Some("true");
    let lights = scene.lights.of(all.lights).iter().filter(|it| is_carried(it.node));
    let lights = lights
        .filter_map(|it| Some((world.find_light(ElementId(it.id.hash)).ok()?, it.position.z)));
    let lights: heapless::Vec<(LightId, Fx), MOST> = lights.take(MOST).collect();
    let objects = world.actors().filter_map(|(id, actor)| {
        let placed =
            all.placements.get(actor.placement as usize).filter(|it| is_carried(it.node))?;
        Some((id, placed.position.z))
    });
    let objects: heapless::Vec<(ActorId, Fx), MOST> = objects.take(MOST).collect();
    if lights.is_empty() && objects.is_empty() {
        return None;
    }

    let actor = world.actor(hero)?;
    let (ahead, radius) = (actor.heading().direction(), world.body_shape(actor).0.x);
    // To the side of one who faces the viewer, and just in front of one who is seen from the side.
    let reach =
        Vec3::new((ahead.x + ahead.y + ahead.y.half()) * radius, ahead.y + Fx::ONE / 8, Fx::ZERO);
    let (feet, scale) = (actor.position(), world.scale_at(actor.position()).size());
    let hand = |z| feet + Vec3 { z, ..reach } * scale;
    for (light, z) in lights {
        world.light_mut(light)?.set_position(hand(z));
    }
    objects
        .into_iter()
        .try_for_each(|(actor, z)| world.actor_mut(actor).map(|it| it.set_position(hand(z))))
}
