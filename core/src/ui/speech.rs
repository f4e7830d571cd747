//! Words above an actor's head.

use super::{Align, Font, Text};
use crate::math::{Fx, Point, Vec3};
use crate::pack::FontId;
use crate::save::{Fields, Saved};
use crate::time::TICKS_PER_SECOND;
use crate::world::{ActorId, WorldState};

/// Pixels kept clear above the head, and round the edge of the screen.
const MARGIN: i32 = 3;
const TICKS_PER_LETTER: u32 = 3;

/// A line that an actor says, in a room or an isometric scene. The default is silence.
///
#[doc = example_world!()]
/// let speech = Speech::new(&world, hero, "Hello.").lasting(30); // `draw` it in the overlay.
/// (0..30).for_each(|_| world.advance());
/// assert!(speech.is_over(&world));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Speech<'a> {
    pub(crate) speaker: Option<ActorId>,
    pub(crate) font: Option<FontId>,
    text: &'a str,
    start: u32,
    pub(crate) ticks: u32,
}

impl<'a> Speech<'a> {
    /// Starts at the world's tick `start`.
    pub(crate) fn starting_at(start: u32, speaker: ActorId, text: &'a str) -> Self {
        let letters = text.chars().count().min(1 << 16) as u32;
        let ticks = TICKS_PER_SECOND + TICKS_PER_LETTER * letters;
        Self { speaker: Some(speaker), font: None, text, start, ticks }
    }

    /// Lasting this many ticks instead.
    #[must_use]
    pub const fn lasting(self, ticks: u32) -> Self {
        Self { ticks, ..self }
    }

    /// In one of the pack's fonts.
    #[must_use]
    pub const fn font(self, font: FontId) -> Self {
        Self { font: Some(font), ..self }
    }

    /// The same speaker and timing, with other words. A game cannot keep words that it borrows
    /// from the pack, so it keeps `speech.saying("")` and puts them back to draw it.
    #[must_use]
    pub const fn saying(self, text: &str) -> Speech<'_> {
        Speech {
            speaker: self.speaker,
            font: self.font,
            text,
            start: self.start,
            ticks: self.ticks,
        }
    }

    pub(crate) fn has_ended(&self, world: &WorldState<'_>) -> bool {
        world.ticks().wrapping_sub(self.start) >= self.ticks
    }

    pub(crate) fn layout(&self, world: &WorldState<'_>, font: Font<'a>) -> Option<Text<'a>> {
        let actor = world.actor(self.speaker?).filter(|it| world.is_shown(it.scene))?;
        let height = actor.record(&world.pack.tables)?.height * world.drawn_scale(actor);
        let head = world.to_screen(actor.position + Vec3::new(Fx::ZERO, Fx::ZERO, height))?;
        let screen = world.screen();
        let wrapped =
            |at, width| Text::new(self.text, at).font(font).wrap(width).align(Align::Centre);
        // A long speech on a small screen takes the whole width.
        let is_tall =
            wrapped(Point::zero(), screen.width * 2 / 3).size().height > screen.height / 3;
        let width = if is_tall {
            screen.width.saturating_sub(2 * MARGIN as u32)
        } else {
            screen.width * 2 / 3
        };
        let at = |at| wrapped(at, width);
        let area = at(Point::zero()).area();
        let within = |wanted: i32, [before, after]: [i32; 2], side: u32| {
            wanted.min(side as i32 - MARGIN - after).max(MARGIN - before)
        };
        let x = within(head.x, [area.left, area.right], screen.width);
        let y = within(head.y - MARGIN - area.bottom, [area.top, area.bottom], screen.height);
        (!self.has_ended(world)).then(|| at(Point::new(x, y)))
    }
}

/// Its speaker and its timing, but not its words.
impl Saved for Speech<'_> {
    fn fields(&mut self, fields: &mut Fields<'_>) {
        fields.tagged(1, &mut self.speaker);
        fields.tagged(2, &mut self.start);
        fields.tagged(3, &mut self.ticks);
        fields.tagged(4, &mut self.font);
    }
}
