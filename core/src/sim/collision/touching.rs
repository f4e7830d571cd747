//! Which bodies are in contact.

use super::{Aabb, Collider};
use crate::math::{Fx, Vec3};
use crate::sim::Query;
use crate::world::ActorId;

/// Solid bodies never overlap, so those that are this near count as touching, in units.
const MARGIN: Fx = Fx::lit("0.25");

impl Query<'_, '_> {
    /// Visits the unhidden actors that overlap an actor, or are against any side of it.
    pub(crate) fn each_actor_touching(self, id: ActorId, visit: &mut dyn FnMut(ActorId)) {
        let Some(actor) = self.world.actor(id) else { return };
        let body = Collider::of(self.world, actor);
        let grown = Collider {
            base: Vec3 { z: body.base.z - MARGIN, ..body.base },
            height: body.height + MARGIN + MARGIN,
            half: body.half.map(|it| it + MARGIN),
            ..body
        };
        let area = Aabb::around(&grown, 0, 0, 0);
        self.each_actor_near(actor.scene, &area, id.0.index(), &mut |other, it| {
            if grown.intersects(&Collider::of(self.world, it)) {
                visit(other);
            }
        });
    }
}
