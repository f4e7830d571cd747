//! What a game adds to its entities.

use super::{EntityMut, EntityRef};
use crate::error::Error;
use crate::gameplay::EntityEvent;
use crate::pack::AspectId;
use crate::ui::Canvas;

/// A behaviour of the game's own. One value serves all the entities that have the aspect, so keep
/// what differs between them in their variables.
///
#[doc = example_world!()]
/// struct Poison;
///
/// impl Aspect for Poison {
///     fn id(&self) -> AspectId {
///         AspectId::named("poison")
///     }
///
///     fn update(&mut self, mut me: EntityMut<'_, '_>, ticks: u32) -> Result<(), Error> {
///         me.hit(Fx::ONE * ticks as i32, DamageId::PLAIN);
///         Ok(())
///     }
/// }
///
/// world.wake(hero)?.set_aspect(Poison.id(), true)?;
/// for _ in 0..30 {
///     world.tick_entities(&mut [&mut Poison])?;
/// }
/// assert_eq!(world.wake(hero)?.hp(), Fx::from_int(70));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[expect(unused_variables, reason = "by default each hook does nothing")]
pub trait Aspect {
    /// Its name in `<entity aspects>`. By default, every entity has it.
    fn id(&self) -> AspectId {
        AspectId::EVERY
    }

    /// Runs before the entity's task and physics, with the ticks since it last ran.
    fn update(&mut self, me: EntityMut<'_, '_>, ticks: u32) -> Result<(), Error> {
        Ok(())
    }

    /// Hears of what happens to the entity.
    fn event(&mut self, me: EntityMut<'_, '_>, event: EntityEvent) -> Result<(), Error> {
        Ok(())
    }

    /// Whether a destroyed entity must stay a while yet, which makes this a persistent aspect.
    fn holds(&self, me: EntityRef<'_, '_>) -> bool {
        false
    }

    /// Runs once everything has moved, for visible entities only: the place to pick animations.
    fn pre_render(&mut self, me: EntityMut<'_, '_>) {}

    /// Draws a visible entity that is [self-drawn](EntityMut::set_self_drawn). It is called for each
    /// band, and must draw the same each time.
    ///
    /// As on a sprite, the colours take the entity's light unless it is
    /// [unlit](crate::Actor::set_unlit), and nearer walls and floors hide them. Other sprites do
    /// not. The canvas reaches 32 pixels beyond its [area](EntityRef::screen_area).
    fn draw(&self, me: EntityRef<'_, '_>, canvas: &mut Canvas<'_>) {}

    /// Draws over a visible entity and all else in the scene, unlit: a health bar, say. It too is
    /// called for each band.
    fn post_render(&self, me: EntityRef<'_, '_>, canvas: &mut Canvas<'_>) {}
}

/// A game's aspects, in the order that they run.
pub type Aspects<'s> = [&'s mut dyn Aspect];
