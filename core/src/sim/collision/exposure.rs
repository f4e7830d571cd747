//! How much light reaches a point, for games in which being seen matters.

use super::ColliderId;
use crate::math::{Fx, Rgb, Vec3};
use crate::pack::format::PieceFlags;
use crate::sim::Query;
use crate::world::{Light, Shadows};

impl Query<'_, '_> {
    pub(crate) fn light_at(self, point: Vec3) -> Rgb {
        let mut sum =
            self.world.lighting().map_or(Rgb::BLACK, |it| it.colour().dimmed(it.intensity()));
        for (_, light) in self.world.lights() {
            let Rgb { r, g, b } = unshaded(light, point);
            if r | g | b != 0 && !self.is_shaded(point, light.position()) {
                sum = Rgb::new(
                    sum.r.saturating_add(r),
                    sum.g.saturating_add(g),
                    sum.b.saturating_add(b),
                );
            }
        }
        sum
    }

    fn is_shaded(self, point: Vec3, light: Vec3) -> bool {
        let (Some(bounds), Some(lighting)) =
            (self.world.active.map(|it| it.record.bounds), self.world.lighting())
        else {
            return false;
        };
        // A sun is far away, and there is nothing to find on most of the way there.
        let furthest = point.distance(bounds.centre()) + bounds.min.distance(bounds.max);
        let end = if point.distance(light) > furthest {
            point + (light - point).with_length(furthest)
        } else {
            light
        };
        let Some(ray) = self.ray(point, end) else { return false };
        ray.hits(self, |piece| piece.flags.contains(PieceFlags::CASTS)).any(|hit| {
            let casts = match hit.id {
                ColliderId::Piece(_) => true,
                ColliderId::Actor(id) => self.world.actor(id).is_some_and(|actor| {
                    let kind = actor.shadows().unwrap_or(lighting.shadows());
                    actor.casts_shadows() && matches!(kind, Shadows::Body | Shadows::Silhouette)
                }),
            };
            casts && hit.at > 0 && hit.leaves
        })
    }
}

/// What a light would give a point with nothing in the way.
fn unshaded(light: &Light, point: Vec3) -> Rgb {
    let size = light.size();
    let share = if !light.is_on() {
        Fx::ZERO
    } else if size == Fx::ZERO {
        Fx::ONE
    } else {
        let inside = (size - light.position().distance(point)).not_negative();
        (inside / (size - size * light.decay()).max(Fx::EPSILON)).share()
    };
    light.colour().dimmed(light.intensity() * share)
}
