//! The hooks that run for what is on the screen.

use super::{Aspect, Aspects, Entity, EntityMut, EntityRef};
use crate::math::{Rect, Rgb};
use crate::overlay::Veil;
use crate::pack::format::actor_flag;
use crate::{BulletLook, Canvas, Error, World};
use core::ops::Deref;

/// How many pixels beyond its sprite an entity can draw itself.
const MARGIN: i32 = 32;

impl<'a, W: Deref<Target = World<'a>>> Entity<W> {
    /// The pixels that its sprite takes, on the screen or off it. `None` if it is hidden or its
    /// scene is not shown.
    pub fn screen_area(&self) -> Option<Rect> {
        self.world.area_of(self.actor())
    }

    /// Whether any of its [area](Self::screen_area) is on the screen, behind a wall or not.
    pub fn is_visible(&self) -> bool {
        let screen = Rect::of(self.world.screen());
        self.screen_area().is_some_and(|it| it.meets(&screen))
    }
}

impl EntityMut<'_, '_> {
    /// Has [`Aspect::draw`] show it in place of its prototype's art and shadow. It stays solid.
    pub fn set_self_drawn(&mut self, on: bool) {
        let flags = &mut self.actor_mut().flags;
        *flags = *flags & !actor_flag::SELF_DRAWN | (u16::from(on) * actor_flag::SELF_DRAWN);
    }
}

fn draw_in_scene(me: EntityRef<'_, '_>, aspect: &dyn Aspect, canvas: &mut Canvas<'_>) {
    let Rect { left, top, right, bottom } = me.screen_area().unwrap_or_default();
    let (left, top, right, bottom) = (left - MARGIN, top - MARGIN, right + MARGIN, bottom + MARGIN);
    let area = Rect { left, top, right, bottom }.intersection(&canvas.clip());
    if !area.is_empty() {
        let veil = Veil::new(me.world(), me.actor(), area);
        aspect.draw(me, &mut canvas.filtered(area, &|mark, ink, fill| veil.show(mark, ink, fill)));
    }
}

impl World<'_> {
    /// Runs the aspects' draw hooks, and draws each shot that has no projectile as a white line.
    /// Call it from [`Game::overlay`](crate::Game::overlay).
    ///
    /// ```
    /// use isolume_core::prelude::*;
    /// struct HealthBar;
    ///
    /// impl Aspect for HealthBar {
    ///     fn post_render(&self, me: EntityRef<'_, '_>, canvas: &mut Canvas<'_>) {
    ///         let (area, width) = (me.screen_area().unwrap_or_default(), me.hp().ceil() / 5);
    ///         canvas.fill(Rect::new(area.left(), area.top() - 3, width as u32, 2), Rgb::WHITE);
    ///     }
    /// }
    ///
    /// fn overlay(world: &World<'_>, canvas: &mut Canvas<'_>) {
    ///     world.draw_entities(&[&HealthBar], canvas);
    /// }
    /// ```
    pub fn draw_entities(&self, aspects: &[&dyn Aspect], canvas: &mut Canvas<'_>) {
        let pairs = || {
            let all = self.entities().flat_map(|me| aspects.iter().map(move |aspect| (me, aspect)));
            all.filter(|(me, aspect)| me.has_aspect(aspect.id()))
        };
        for (me, aspect) in pairs() {
            if me.actor().flags & actor_flag::SELF_DRAWN != 0 && me.is_visible() {
                draw_in_scene(me, *aspect, canvas);
            }
        }
        for (_, shot) in self.entities.shots.iter().filter(|(_, it)| it.has_sprite == 0) {
            let Ok(()) = shot.bullet.draw(self, BulletLook::Line(1), Rgb::WHITE.into(), canvas);
        }
        for (me, aspect) in pairs().filter(|(me, _)| me.is_visible()) {
            aspect.post_render(me, canvas);
        }
    }

    pub(super) fn pre_render(&mut self, aspects: &mut Aspects<'_>) -> Result<(), Error> {
        for slot in 0..if aspects.is_empty() { 0 } else { self.entities.peak } {
            if let Some(me) = self.entity_at(slot)
                && aspects.iter().any(|it| me.has_aspect(it.id()))
                && me.is_visible()
            {
                self.each_aspect(me.id(), aspects, |aspect, me| {
                    aspect.pre_render(me);
                    Ok(())
                })?;
            }
        }
        Ok(())
    }
}
