//! The carried items, as a row of icons.

use super::{Choice, MARGIN, Selection, is_declined};
use crate::gameplay::Item;
use crate::input::{Button, Input};
use crate::math::{Point, Rect, Rgb};
use crate::pack::ItemId;
use crate::runtime::World;
use crate::ui::{Align, Canvas, Sprite, Text, Theme, draw_arrow, inset};
use core::fmt::Write;

/// The height of an inventory that is given no place. It holds icons of 24 pixels.
const HEIGHT: i32 = 30;
/// The pixels at each end, for scrolling.
const GUTTER: i32 = 8;

/// Shows [`World::inventory`] as a row of icons that scrolls, and lets the player pick one with the
/// D-pad or the mouse. An item with no `icon` shows the start of its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inventory {
    theme: Theme,
    area: Option<Rect>,
    selection: Selection,
}

impl Inventory {
    /// An inventory along the foot of the screen.
    pub const fn new() -> Self {
        Self { theme: Theme::DEFAULT, area: None, selection: Selection::FIRST }
    }

    /// On this part of the screen. Its slots are squares of that height.
    #[must_use]
    pub const fn within(self, area: Rect) -> Self {
        self.placed(Some(area))
    }

    /// With `None`, along the foot of the screen.
    pub(super) const fn placed(self, area: Option<Rect>) -> Self {
        Self { area, ..self }
    }

    /// In another style.
    #[must_use]
    pub const fn theme(self, theme: Theme) -> Self {
        Self { theme, ..self }
    }

    /// Takes one tick's input. A or a click chooses an item, and B or a right click examines it. X,
    /// and a click anywhere else, cancel.
    pub fn update(&mut self, world: &World<'_>, input: Input) -> Option<Choice<ItemId>> {
        let (len, step) =
            (world.inventory().count(), self.selection.step(input, [Button::Left, Button::Right]));
        let mouse = self.selection.pointer(input);
        let under = mouse.and_then(|it| self.index_at(world, it));
        let is_clicked = input.pressed(Button::Click) || input.pressed(Button::RightClick);
        if let Some(mouse) = mouse.filter(|_| is_clicked && under.is_none()) {
            return (!self.scroll_at(world, mouse)).then_some(Choice::Cancelled);
        }
        let (selection, slots) = (self.selection, self.slots(world).1);
        let index =
            under.unwrap_or(selection.index.saturating_add_signed(step)).min(len.saturating_sub(1));
        self.selection.index = index;
        self.selection.first = self.first(world).min(index).max((index + 1).saturating_sub(slots));
        let item = world.inventory().nth(index).map(|it| it.id());
        match () {
            () if input.pressed(Button::X) => Some(Choice::Cancelled),
            () if super::is_confirmed(input) => {
                Some(item.map_or(Choice::Cancelled, Choice::Chosen))
            }
            () if is_declined(input) => Some(item.map_or(Choice::Cancelled, Choice::Examined)),
            () => None,
        }
    }

    /// Draws it, with the selected item marked and named.
    pub fn draw(&self, world: &World<'_>, canvas: &mut Canvas<'_>) {
        self.draw_marking(world, canvas, Some(self.selection.index));
        if let Some(item) = world.inventory().nth(self.selection.index) {
            draw_caption(world, canvas, &self.theme, item.name(), self.area(world).top);
        }
    }

    pub(super) fn draw_marking(
        &self,
        world: &World<'_>,
        canvas: &mut Canvas<'_>,
        marked: Option<usize>,
    ) {
        let (theme, area, first) = (&self.theme, self.area(world), self.first(world));
        let (slot, slots) = self.slots(world);
        theme.draw_panel(canvas, area);
        for (index, item) in world.inventory().enumerate().skip(first).take(slots) {
            let slot = slot.moved(Point::new((index - first) as i32 * slot.width() as i32, 0));
            if marked == Some(index) {
                Theme { border: theme.accent, ..*theme }.draw_panel(canvas, slot);
            }
            draw_item(world, canvas, theme, &item, inset(slot, 1, 1));
        }
        let ends = [
            (first > 0, area.left + 3, -1),
            (first + slots < world.inventory().count(), area.right - 4, 1),
        ];
        for (_, x, way) in ends.into_iter().filter(|it| it.0) {
            draw_arrow(
                canvas,
                Point::new(x, area.top.midpoint(area.bottom)),
                Point::new(way, 0),
                theme.text,
            );
        }
    }

    /// The place in [`World::inventory`] of the item on a pixel.
    pub(super) fn index_at(&self, world: &World<'_>, pixel: Point) -> Option<usize> {
        let (slot, slots) = self.slots(world);
        let nth = u32::try_from(pixel.x - slot.left).ok()?.checked_div(slot.width())? as usize;
        let index = self.first(world) + nth;
        (self.area(world).contains(pixel) && nth < slots && index < world.inventory().count())
            .then_some(index)
    }

    /// Scrolls if a pixel is at either end, and says whether it is.
    pub(super) fn scroll_at(&mut self, world: &World<'_>, pixel: Point) -> bool {
        let (area, slots) = (self.area(world), self.slots(world).1);
        let step = match pixel.x {
            _ if !area.contains(pixel) || world.inventory().count() <= slots => return false,
            x if x < area.left + GUTTER => -1,
            x if x >= area.right - GUTTER => 1,
            _ => return false,
        };
        self.selection.first = self.first(world).saturating_add_signed(step);
        let first = self.first(world);
        self.selection.index = self.selection.index.min(first + slots - 1).max(first);
        true
    }

    fn area(&self, world: &World<'_>) -> Rect {
        let screen = inset(Rect::of(world.screen()), MARGIN, MARGIN);
        self.area.unwrap_or(Rect { top: screen.bottom - HEIGHT, ..screen })
    }

    /// The first slot, and how many there are.
    fn slots(&self, world: &World<'_>) -> (Rect, usize) {
        let inside = inset(self.area(world), GUTTER, 2);
        let side = inside.height().min(inside.width()).max(1);
        (Rect::new(inside.left, inside.top, side, side), (inside.width() / side).max(1) as usize)
    }

    /// The first item shown. Items may have gone since it was scrolled.
    fn first(&self, world: &World<'_>) -> usize {
        self.selection.first.min(world.inventory().count().saturating_sub(self.slots(world).1))
    }
}

impl Default for Inventory {
    fn default() -> Self {
        Self::new()
    }
}

pub(super) fn draw_item(
    world: &World<'_>,
    canvas: &mut Canvas<'_>,
    theme: &Theme,
    item: &Item<'_>,
    slot: Rect,
) {
    let height = theme.font_in(&world.state).line_height() as i32;
    let text =
        |text, x, y| theme.text_at(&world.state, text, Point::new(x, y)).outline(theme.panel);
    match item.icon() {
        Some(icon) => canvas.sprite(Sprite::within(icon, slot)),
        None => {
            let start =
                text(item.name(), 0, 0).wrap(slot.width()).lines().next().unwrap_or_default();
            let (x, y) = (slot.left.midpoint(slot.right), slot.top.midpoint(slot.bottom));
            canvas.text(text(start, x, y - height / 2).align(Align::Centre));
        }
    }
    let mut count = heapless::String::<8>::new();
    if item.count() > 1 && write!(count, "{}", item.count()).is_ok() {
        canvas.text(text(&count, slot.right, slot.bottom - height + 2).align(Align::Right));
    }
}

/// Draws outlined text across the middle of the screen, ending just above the row `bottom`, or
/// else starting at the top.
pub(super) fn draw_caption(
    world: &World<'_>,
    canvas: &mut Canvas<'_>,
    theme: &Theme,
    caption: &str,
    bottom: i32,
) {
    let (font, width) = (theme.font_in(&world.state), world.screen().width);
    let at = |y| {
        Text::new(caption, Point::new(width as i32 / 2, y)).font(font).wrap(width.saturating_sub(4))
    };
    let top = (bottom - MARGIN).saturating_sub_unsigned(at(0).size().height).max(0);
    canvas.text(at(top).align(Align::Centre).colour(theme.accent).outline(Rgb::BLACK));
}
