//! How the interface kit looks.

use super::{Canvas, Font, Text};
use crate::math::{Point, Rect, Rgb};
use crate::pack::FontId;
use crate::world::WorldState;

/// The font, colours and spacing of a [`DialogueBox`](crate::DialogueBox), [`Menu`](crate::Menu),
/// [`Inventory`](crate::Inventory) or [`Adventure`](crate::Adventure). List new colours in the
/// scenes' `<hud>` to have them exactly.
///
/// ```
/// use isolume_core::{Rgb, Theme};
/// const PARCHMENT: Theme = Theme { panel: Rgb::hex(0xe8d8a8), text: Rgb::BLACK, ..Theme::DEFAULT };
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    /// With `None`, the pack's first `<font>`, or else the built-in one.
    pub font: Option<FontId>,
    /// The colour of text on a panel.
    pub text: Rgb,
    /// The colour of a speaker's name, and of what is selected.
    pub accent: Rgb,
    /// The colour of what cannot be chosen.
    pub muted: Rgb,
    /// The colour of a panel.
    pub panel: Rgb,
    /// The colour of the line round a panel.
    pub border: Rgb,
    /// The pixels between a panel's edge and what is on it.
    pub padding: u8,
    /// How fast dialogue is typed out; 0 shows it at once.
    pub letters_per_second: u16,
}

impl Theme {
    /// White and yellow on black, which every fitted palette has.
    pub const DEFAULT: Self = Self {
        font: None,
        text: Rgb::WHITE,
        accent: Rgb::hex(0xff_ff00),
        muted: Rgb::hex(0x80_8080),
        panel: Rgb::BLACK,
        border: Rgb::hex(0x80_8080),
        padding: 4,
        letters_per_second: 60,
    };

    /// Draws an empty panel with cut corners, as the kit does.
    pub fn draw_panel(&self, canvas: &mut Canvas<'_>, area: Rect) {
        canvas.fill(inset(area, 1, 0), self.border);
        canvas.fill(inset(area, 0, 1), self.border);
        canvas.fill(inset(area, 1, 1), self.panel);
    }

    pub(crate) fn font_in<'a>(&self, world: &WorldState<'a>) -> Font<'a> {
        let all = &world.pack.tables;
        let record =
            all.fonts.iter().find(|it| self.font.is_none_or(|font| it.name.hash == font.0));
        record.map_or(Font::BUILT_IN, |it| Font::new(all, it))
    }

    pub(crate) fn text_at<'a>(&self, world: &WorldState<'a>, text: &'a str, at: Point) -> Text<'a> {
        Text::new(text, at).font(self.font_in(world)).colour(self.text)
    }

    /// The part of a panel that is within its padding.
    pub(crate) fn inside(&self, panel: Rect) -> Rect {
        inset(panel, self.padding.into(), self.padding.into())
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self::DEFAULT
    }
}

pub(crate) fn inset(area: Rect, x: i32, y: i32) -> Rect {
    Rect {
        left: area.left.saturating_add(x),
        top: area.top.saturating_add(y),
        right: area.right.saturating_sub(x),
        bottom: area.bottom.saturating_sub(y),
    }
}

/// Draws a triangle 5 pixels across whose tip is at `tip`, and which points along `way`.
pub(crate) fn draw_arrow(canvas: &mut Canvas<'_>, tip: Point, way: Point, colour: Rgb) {
    for back in 0..3 {
        let (middle, reach) = (tip - way * back, Point::new(way.y.abs(), way.x.abs()) * back);
        let (near, far) = (middle - reach, middle + reach);
        canvas
            .fill(Rect { left: near.x, top: near.y, right: far.x + 1, bottom: far.y + 1 }, colour);
    }
}
