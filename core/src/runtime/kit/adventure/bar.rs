//! The space under a room's viewport, and the buttons in the screen's corner.

use crate::math::{Point, Rect, Rgb};
use crate::runtime::World;
use crate::ui::{Align, Canvas, Theme};

/// A bar must be this tall to hold the inventory.
const LEAST_HEIGHT: u32 = 16;
/// The most that the inventory takes of its height.
const INVENTORY_HEIGHT: u32 = 38;
const BUTTON: u32 = 13;

/// Where the verbs and the inventory are.
pub(super) struct Bar {
    pub(super) inventory: Rect,
    first_verb: Rect,
    verb_rows: usize,
}

impl Bar {
    /// `None` if the scene leaves no space for one.
    pub(super) fn of(world: &World<'_>, theme: &Theme, verbs: &[&str]) -> Option<Self> {
        let whole = Rect { top: world.viewport().bottom, ..Rect::of(world.screen()) };
        (whole.height() >= LEAST_HEIGHT).then_some(())?;
        let text = |verb| theme.text_at(&world.state, world.translate(verb), Point::zero());
        let width = verbs.iter().map(|it| text(it).size().width + 8).max().unwrap_or(0);
        let most_rows = (whole.height() / theme.font_in(&world.state).line_height()).max(1);
        let columns = verbs.len().div_ceil(most_rows as usize);
        let verb_rows = verbs.len().div_ceil(columns.max(1)).max(1);
        // Verbs that are too wide crowd one another, rather than leave no space for items.
        let width = width.min(whole.width() * 2 / 3 / columns.max(1) as u32);
        let first_verb = Rect::new(whole.left, whole.top, width, whole.height() / verb_rows as u32);
        let height = whole.height().min(INVENTORY_HEIGHT);
        let (left, top) =
            ((columns as u32 * width) as i32, whole.top + (whole.height() - height) as i32 / 2);
        Some(Self {
            inventory: Rect { left, top, bottom: top + height as i32, ..whole },
            first_verb,
            verb_rows,
        })
    }

    pub(super) fn verb(&self, index: usize) -> Rect {
        let (column, row) = ((index / self.verb_rows) as u32, (index % self.verb_rows) as u32);
        let cell = self.first_verb;
        cell.moved(Point::new((column * cell.width()) as i32, (row * cell.height()) as i32))
    }

    pub(super) fn draw_verb(
        &self,
        world: &World<'_>,
        canvas: &mut Canvas<'_>,
        theme: &Theme,
        (index, verb): (usize, &str),
        colour: Rgb,
    ) {
        let (cell, height) = (self.verb(index), theme.font_in(&world.state).line_height() as i32);
        let at = Point::new(cell.left.midpoint(cell.right), (cell.top + cell.bottom - height) / 2);
        canvas.fill(cell, theme.panel);
        canvas.text(
            theme
                .text_at(&world.state, world.translate(verb), at)
                .align(Align::Centre)
                .colour(colour),
        );
    }
}

/// What a player with only a mouse has in place of Y and X.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CornerButton {
    Menu,
    Inventory,
}

impl CornerButton {
    /// The inventory needs no button while it is in a bar.
    pub(super) fn all(has_bar: bool) -> impl Iterator<Item = Self> {
        [Self::Menu, Self::Inventory].into_iter().take(if has_bar { 1 } else { 2 })
    }

    pub(super) fn area(self, world: &World<'_>) -> Rect {
        let left = world.screen().width as i32 - (self as i32 + 1) * (BUTTON as i32 + 2);
        Rect::new(left, 2, BUTTON, BUTTON)
    }

    pub(super) fn draw(
        self,
        world: &World<'_>,
        canvas: &mut Canvas<'_>,
        theme: &Theme,
        colour: Rgb,
    ) {
        let area = self.area(world);
        theme.draw_panel(canvas, area);
        // Three lines, and a bag with a handle.
        let strokes = match self {
            Self::Menu => [(3, 4, 7, 1), (3, 6, 7, 1), (3, 8, 7, 1), (0, 0, 0, 0)],
            Self::Inventory => [(3, 6, 7, 4), (5, 3, 3, 1), (4, 4, 1, 2), (8, 4, 1, 2)],
        };
        for (x, y, width, height) in strokes {
            canvas.fill(Rect::new(area.left + x, area.top + y, width, height), colour);
        }
    }
}
