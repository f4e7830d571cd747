//! Showing a script's lines and options.

use super::list::List;
use super::{LINE_BYTES, MARGIN, Selection, is_confirmed, is_declined};
use crate::error::Error;
use crate::gameplay::Line;
use crate::input::{Button, Input};
use crate::math::{Point, Rect, Rgb};
use crate::pack::{AnimationId, DefinitionId};
use crate::runtime::World;
use crate::time::TICKS_PER_SECOND;
use crate::ui::{Canvas, Speech, Sprite, Text, Theme, draw_arrow, inset};
use crate::world::ActorId;

/// The lines of text on a page.
const ROWS: usize = 3;
/// How long B or the right button is held to skip.
const SKIP_TICKS: u8 = 45;

/// Shows the world's dialogue, and takes the player's answers.
///
/// A line is typed out in a box at the foot of the screen, a page at a time, beside its speaker's
/// portrait. Options are listed above that. What is said with `<<say>>` appears over its actor.
/// Whoever is speaking plays its `talk` animation, as does the portrait.
///
/// ```
/// use isolume_core::prelude::*;
///
/// fn tick(talk: &mut DialogueBox, world: &mut World<'_>, input: Input) -> Result<(), Error> {
///     if !talk.update(world, input)? && input.pressed(Button::A) {
///         world.start_dialogue(NodeId::named("Start"))?;
///     }
///     world.tick_dialogue(&mut ())
/// }
///
/// fn overlay(talk: &DialogueBox, world: &World<'_>, canvas: &mut Canvas<'_>) {
///     talk.draw(world, canvas);
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DialogueBox {
    theme: Theme,
    speaks_over_actors: bool,
    shows_unavailable: bool,
    is_at_top: bool,
    reading: Reading,
    selection: Selection,
    /// The actor that is talking, and the animation to go back to.
    speaker: Option<(ActorId, AnimationId)>,
    ticks_held: u8,
}

/// How far the player has got through a line. Times are those of [`Line::ticks`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Reading {
    page: usize,
    page_start: u32,
    /// Whether the player has cut the typing of this page short.
    is_revealed: bool,
}

impl Reading {
    const START: Self = Self { page: 0, page_start: 0, is_revealed: false };
}

/// The box for one line.
struct Layout<'t> {
    panel: Rect,
    portrait: Option<(DefinitionId, Rect)>,
    name: Point,
    words: Point,
    /// All the words, wrapped.
    text: Text<'t>,
}

impl Layout<'_> {
    fn last_page(&self) -> usize {
        self.text.lines().count().saturating_sub(1) / ROWS
    }

    /// A change of language can leave the line with fewer pages than have been read.
    fn rows(&self, page: usize) -> impl Iterator<Item = &str> {
        self.text.lines().skip(page.min(self.last_page()) * ROWS).take(ROWS)
    }
}

impl DialogueBox {
    /// A box in the default theme.
    pub const fn new() -> Self {
        Self {
            theme: Theme::DEFAULT,
            speaks_over_actors: false,
            shows_unavailable: false,
            is_at_top: false,
            reading: Reading::START,
            selection: Selection::FIRST,
            speaker: None,
            ticks_held: 0,
        }
    }

    /// In another style.
    #[must_use]
    pub const fn theme(self, theme: Theme) -> Self {
        Self { theme, ..self }
    }

    /// Showing every line of an actor that has no portrait over its head, as `<<say>>` does.
    #[must_use]
    pub const fn over_actors(self) -> Self {
        Self { speaks_over_actors: true, ..self }
    }

    /// Listing the options whose conditions fail, greyed, in place of leaving them out.
    #[must_use]
    pub const fn showing_unavailable(self) -> Self {
        Self { shows_unavailable: true, ..self }
    }

    /// At the top of the screen with its options below it, or at the foot.
    #[must_use]
    pub const fn at_top(self, is_at_top: bool) -> Self {
        Self { is_at_top, ..self }
    }

    /// Takes one tick's input, and says whether a script is running, in which case the game should
    /// ignore that input. Call it before [`World::tick_dialogue`].
    ///
    /// A, B or a click goes on. Y, or holding B or the right button, [skips](World::skip_cutscene).
    pub fn update(&mut self, world: &mut World<'_>, input: Input) -> Result<bool, Error> {
        let is_running = world.is_dialogue_running();
        let is_held = is_running && (input.held(Button::B) || input.held(Button::RightClick));
        self.ticks_held = if is_held { self.ticks_held.saturating_add(1) } else { 0 };
        let line = world.dialogue_line();
        if line.is_none_or(|it| it.ticks() < self.reading.page_start) {
            self.reading = Reading::START;
        }
        let is_talking =
            line.is_some_and(|it| self.read(world, &it, is_confirmed(input) || is_declined(input)));
        let speaker = line.filter(|_| is_talking).and_then(|it| actor_of(world, &it));
        if let Some((last, before)) = self.speaker.take_if(|it| Some(it.0) != speaker) {
            world.stop_talking(last, before);
        }
        if let Some(speaker) = speaker {
            // One that was saved in the middle of a line is talking already.
            let before = world.start_talking(speaker).or(self.speaker.map(|it| it.1));
            self.speaker = Some((speaker, before.unwrap_or(AnimationId::IDLE)));
        }

        let (mut selection, mut chosen) = (self.selection, None);
        self.with_options(world, &mut |list| chosen = list.update(&mut selection, input));
        let is_choosing = chosen.is_none() && world.dialogue_options().next().is_some();
        self.selection = if is_choosing { selection } else { Selection::FIRST };
        if let Some((index, _)) = chosen.and_then(|it| self.options(world).nth(it)) {
            world.choose_option(index)?;
        } else if is_running && (input.pressed(Button::Y) || self.ticks_held == SKIP_TICKS) {
            world.skip_cutscene();
        }
        Ok(is_running)
    }

    /// Draws whatever the dialogue is showing, if anything.
    pub fn draw(&self, world: &World<'_>, canvas: &mut Canvas<'_>) {
        let shown = world.dialogue_line();
        if let Some(line) = shown.or_else(|| world.dialogue_prompt()) {
            let buffer = &mut [0; LINE_BYTES];
            let words = line.text(buffer);
            match self.speech(world, &line, words) {
                Some((speech, actor)) => {
                    let colour = world.actor_attribute(actor, "textColor").and_then(hex_colour);
                    if let Some(text) =
                        speech.layout(&world.state, self.theme.font_in(&world.state))
                    {
                        canvas.text(text.colour(colour.unwrap_or(Rgb::WHITE)).outline(Rgb::BLACK));
                    }
                }
                None if shown.is_some() => self.draw_box(world, canvas, &line, words, self.reading),
                None => {
                    let read = Reading { page: usize::MAX, page_start: 0, is_revealed: true };
                    self.draw_box(world, canvas, &line, words, read);
                }
            }
        }
        self.with_options(world, &mut |list| list.draw(canvas, &self.selection));
    }

    /// Moves through a line, and says whether its speaker is still talking.
    fn read(&mut self, world: &mut World<'_>, line: &Line<'_>, is_pressed: bool) -> bool {
        let buffer = &mut [0; LINE_BYTES];
        let words = line.text(buffer);
        let (is_over, is_talking) = match self.speech(world, line, words) {
            Some((speech, _)) => {
                (is_pressed || !line.is_speech() && line.ticks() >= speech.ticks, true)
            }
            None => {
                let layout = self.layout(world, line, words);
                let letters: usize =
                    layout.rows(self.reading.page).map(|it| it.chars().count()).sum();
                let is_typed = self.letters_shown(line, self.reading) >= letters;
                let is_last = self.reading.page >= layout.last_page();
                if is_pressed && !is_typed {
                    self.reading.is_revealed = true;
                } else if is_pressed && !is_last {
                    self.reading = Reading {
                        page: self.reading.page + 1,
                        page_start: line.ticks(),
                        is_revealed: false,
                    };
                }
                // A prompt stays in the box while its options are shown.
                (is_typed && is_last && (is_pressed || line.is_prompt()), !is_typed)
            }
        };
        if is_over {
            world.advance_dialogue();
            self.reading = Reading::START;
        }
        is_talking && !is_over && !world.is_skipping_cutscene()
    }

    fn letters_shown(&self, line: &Line<'_>, reading: Reading) -> usize {
        let (rate, ticks) =
            (self.theme.letters_per_second, line.ticks().saturating_sub(reading.page_start));
        match reading.is_revealed || rate == 0 || line.is_speech() {
            true => usize::MAX,
            false => (ticks.saturating_mul(rate.into()) / TICKS_PER_SECOND) as usize,
        }
    }

    /// The line as speech over its actor, if that is where it belongs.
    fn speech<'t>(
        &self,
        world: &World<'_>,
        line: &Line<'_>,
        words: &'t str,
    ) -> Option<(Speech<'t>, ActorId)> {
        let by_choice =
            || self.speaks_over_actors && !line.is_prompt() && portrait_of(world, line).is_none();
        let actor = actor_of(world, line).filter(|_| line.is_speech() || by_choice())?;
        Some((Speech::new(world, actor, words), actor))
    }

    fn layout<'a: 't, 't>(&self, world: &World<'a>, line: &Line<'_>, words: &'t str) -> Layout<'t> {
        let (theme, screen) = (&self.theme, inset(Rect::of(world.screen()), MARGIN, MARGIN));
        let (row, padding) =
            (theme.font_in(&world.state).line_height() as i32, i32::from(theme.padding));
        let name_row = if line.speaker().is_some() { row } else { 0 };
        let panel = self.at_edge(screen, name_row + ROWS as i32 * row + 2 * padding);
        let mut inside = theme.inside(panel);
        let portrait = portrait_of(world, line).map(|definition| {
            let side = inside.height().min(world.screen().width / 4);
            let frame = Rect::new(inside.left, inside.top, side, side);
            inside.left = frame.right + padding;
            (definition, frame)
        });
        let name = Point::new(inside.left, inside.top);
        // The last few pixels of each row are left for the arrow.
        let text = theme.text_at(&world.state, words, name).wrap(inside.width().saturating_sub(6));
        Layout { panel, portrait, name, words: name + Point::new(0, name_row), text }
    }

    fn draw_box(
        &self,
        world: &World<'_>,
        canvas: &mut Canvas<'_>,
        line: &Line<'_>,
        words: &str,
        reading: Reading,
    ) {
        let (theme, layout) = (&self.theme, self.layout(world, line, words));
        theme.draw_panel(canvas, layout.panel);
        if let Some(name) = line.speaker() {
            let text = |name| theme.text_at(&world.state, name, layout.name).colour(theme.accent);
            let width = theme.inside(layout.panel).right.abs_diff(layout.name.x);
            canvas.text(text(text(name).wrap(width).lines().next().unwrap_or_default()));
        }
        let (mut letters, mut at, mut is_typed) =
            (self.letters_shown(line, reading), layout.words, true);
        for row in layout.rows(reading.page) {
            let cut = row.char_indices().nth(letters).map(|it| it.0);
            canvas.text(theme.text_at(
                &world.state,
                cut.and_then(|it| row.get(..it)).unwrap_or(row),
                at,
            ));
            letters = letters.saturating_sub(row.chars().count());
            at.y += theme.font_in(&world.state).line_height() as i32;
            is_typed &= cut.is_none();
        }
        if let Some((definition, frame)) = layout.portrait {
            let animation = if is_typed { AnimationId::IDLE } else { AnimationId::TALK };
            canvas.sprite(Sprite::within(definition, frame).animation(animation, world.ticks()));
        }
        if is_typed && !line.is_speech() && (!line.is_prompt() || reading.page < layout.last_page())
        {
            let (inside, bob) = (theme.inside(layout.panel), (line.ticks() / 20 % 2) as i32);
            draw_arrow(
                canvas,
                Point::new(inside.right - 3, inside.bottom - 2 + bob),
                Point::new(0, 1),
                theme.accent,
            );
        }
    }

    /// The options that are listed, each with its index among them all.
    fn options<'a>(&self, world: &World<'a>) -> impl Iterator<Item = (usize, Line<'a>)> {
        world
            .dialogue_options()
            .enumerate()
            .filter(|it| self.shows_unavailable || it.1.is_available())
    }

    /// Lends the list of options, if there are any. It stands on the prompt's box, or else on the
    /// foot of the screen.
    fn with_options(&self, world: &World<'_>, act: &mut dyn FnMut(&List<'_>)) {
        let len = self.options(world).count();
        if len == 0 {
            return;
        }
        let entries = &|index, visit: &mut dyn FnMut(&str, bool)| {
            if let Some((_, option)) = self.options(world).nth(index) {
                visit(option.text(&mut [0; LINE_BYTES]), option.is_available());
            }
        };
        let mut most = inset(Rect::of(world.screen()), MARGIN, MARGIN);
        if let Some(prompt) = world.dialogue_prompt() {
            let panel = self.layout(world, &prompt, "").panel;
            match self.is_at_top {
                true => most.top = panel.bottom - 1,
                false => most.bottom = panel.top + 1,
            }
        }
        let list = List { world: &world.state, theme: &self.theme, len, entries, panel: most };
        let height = list.wanted_size()[1].min(most.height() as i32);
        act(&List { panel: self.at_edge(most, height), ..list });
    }

    /// The part of an area that is along its top or its foot, as the box is.
    fn at_edge(&self, area: Rect, height: i32) -> Rect {
        match self.is_at_top {
            true => Rect { bottom: area.top + height, ..area },
            false => Rect { top: area.bottom - height, ..area },
        }
    }
}

impl Default for DialogueBox {
    fn default() -> Self {
        Self::new()
    }
}

fn actor_of(world: &World<'_>, line: &Line<'_>) -> Option<ActorId> {
    world.find_actor(line.actor()?).ok()
}

/// The definition that the line's `#portrait:` tag names, or else its actor's `portrait`.
fn portrait_of(world: &World<'_>, line: &Line<'_>) -> Option<DefinitionId> {
    let tagged = line.tags().find_map(|it| it.strip_prefix("portrait:"));
    tagged
        .or_else(|| world.actor_attribute(actor_of(world, line)?, "portrait"))
        .map(DefinitionId::named)
}

/// The compiler has checked it, and written it as `#rrggbb`.
fn hex_colour(text: &str) -> Option<Rgb> {
    u32::from_str_radix(text.strip_prefix('#')?, 16).ok().map(Rgb::hex)
}
