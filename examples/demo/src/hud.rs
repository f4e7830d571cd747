//! The line of help at the foot of the screen. Its words are custom data in the scene's XML.

use isolume_core::{Align, Canvas, ElementId, Point, Rgb, TICKS_PER_SECOND, Text, World};

const INK: Rgb = Rgb::hex(0xf8ecd4);
const OUTLINE: Rgb = Rgb::hex(0x100c1c);
/// Pixels under the text.
const MARGIN: u32 = 6;
/// How long the scene's own hint is shown.
const WELCOME_TICKS: u32 = 5 * TICKS_PER_SECOND;

/// Shows the `hint` of the region that the hero is in, or at first the scene's.
pub(crate) fn draw(world: &World<'_>, region: Option<ElementId>, canvas: &mut Canvas<'_>) {
    let source = match region {
        Some(region) => world.data(region),
        None => world.scene_data().filter(|_| world.ticks() < WELCOME_TICKS),
    };
    let Some(hint) = source.and_then(|data| data.get("hint")) else { return };
    let screen = world.screen();
    let at =
        Point::new(screen.width as i32 / 2, (screen.height - Text::LINE_HEIGHT - MARGIN) as i32);
    canvas.text(Text::new(hint, at).align(Align::Centre).colour(INK).outline(OUTLINE));
}
