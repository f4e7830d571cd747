//! The palette, and what entities draw in the overlay.

use super::World;
use crate::math::{Fx, Rgb};
use crate::pack::FontId;
use crate::pack::format::ActorFlags;
use crate::render::{Frame, Renderer};
use crate::runtime::Aspect;
use crate::ui::{BulletLook, Canvas, Font, draw_in_scene};
use crate::world::Palette;

/// # Colours and drawing
impl<'a> World<'a> {
    /// The colours to show the picture in now. With no scene shown, there is only black.
    pub fn palette(&self) -> Palette<'a> {
        self.state.palette()
    }

    /// The pack's `<font>` of this name, or the built-in font if there is none.
    pub fn font(&self, font: FontId) -> Font<'a> {
        let all = &self.state.pack.tables;
        let record = all.fonts.iter().find(|it| it.name.hash == font.0);
        record.map_or(Font::BUILT_IN, |it| Font::new(all, it))
    }

    /// Fades the picture toward a colour until, after `ticks`, it is `strength` (0 to 1) of the way
    /// there. Fading to a strength of 0 brings the picture back.
    pub fn fade(&mut self, colour: Rgb, strength: Fx, ticks: u16) {
        self.state.fade.start(colour, strength, ticks);
    }

    /// Floods the picture with a colour at `strength` (0 to 1), which dies away over `ticks`.
    pub fn flash(&mut self, colour: Rgb, strength: Fx, ticks: u16) {
        self.fade(colour, strength, 0);
        self.fade(colour, Fx::ZERO, ticks);
    }

    /// Whether a fade or flash is still under way.
    pub fn is_fading(&self) -> bool {
        self.state.fade.is_running()
    }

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
            if me.actor().flags.contains(ActorFlags::SELF_DRAWN) && me.is_visible() {
                draw_in_scene(self.query(), me.actor(), canvas, |canvas| aspect.draw(me, canvas));
            }
        }
        for bullet in self.entities.bare_bullets() {
            let Ok(()) = bullet.draw(self, BulletLook::Line(1), Rgb::WHITE.into(), canvas);
        }
        for (me, aspect) in pairs().filter(|(me, _)| me.is_visible()) {
            aspect.post_render(me, canvas);
        }
    }
}

impl Renderer<'_> {
    /// Looks at the world as it is now, ready to draw it.
    pub fn frame<'f>(&'f mut self, world: &'f World<'_>) -> Frame<'f> {
        self.extract(&world.state, world.particle_system.map(|it| it.renderer))
    }
}
