//! Where actors are on the screen, for a game to point at them.

use super::{Actor, ActorId, WorldState};
use crate::math::{Fx, Point, Rect, Vec3};

impl WorldState<'_> {
    pub(crate) fn actor_at(&self, pixel: Point) -> Option<ActorId> {
        self.actor_at_of(pixel, |_| true)
    }

    /// The nearest on a pixel of the actors that are wanted.
    pub(crate) fn actor_at_of(
        &self,
        pixel: Point,
        is_wanted: impl Fn(ActorId) -> bool,
    ) -> Option<ActorId> {
        let is_under = |actor: &Actor| self.screen_area(actor).is_some_and(|it| it.contains(pixel));
        let kind = self.active.as_ref().filter(|_| self.viewport().contains(pixel))?.kind();
        let under = self.actors().filter(|it| is_under(it.1) && is_wanted(it.0));
        let sorted_at = |actor: &Actor| {
            let baseline =
                self.pack.tables.prop(actor.placement).map_or(Fx::ZERO, |it| it.baseline);
            Vec3 { y: actor.position.y + baseline, ..actor.position }
        };
        under.max_by_key(|it| kind.nearness(sorted_at(it.1))).map(|it| it.0)
    }

    /// The pixels that an actor's sprite takes, unless it is hidden or its scene is not shown.
    pub(crate) fn screen_area(&self, actor: &Actor) -> Option<Rect> {
        (!actor.is_hidden() && self.is_shown(actor.scene)).then_some(())?;
        let (all, feet) = (&self.pack.tables, self.to_screen(actor.position)?);
        let (_, step) = actor.turned(self.active.as_ref()?.sprite_turn()).step(all)?;
        let (sprite, scale) = (all.sprites.get(step.sprite as usize)?, self.drawn_scale(actor));
        let scaled = |pixels: i32| pixels.saturating_mul(scale.to_bits() >> 8) >> 8;
        let [x, y] = sprite.anchor.map(|it| scaled(it.into()));
        let [width, height] = [sprite.width, sprite.height].map(|it| scaled(it.into()).max(1));
        let corner = feet + self.parallax_of(actor) - Point::new(x, y);
        Some(Rect::new(corner.x, corner.y, width as u32, height as u32))
    }
}
