//! A menu on a panel of its own.

use super::list::List;
use super::{Choice, MARGIN, Selection, is_declined};
use crate::input::{Button, Input};
use crate::math::{Point, Rect};
use crate::runtime::World;
use crate::ui::{Canvas, Theme, inset};

/// One line of a [`Menu`]. A `&str` is an entry that can be chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MenuEntry<'a> {
    label: &'a str,
    is_enabled: bool,
}

impl<'a> MenuEntry<'a> {
    /// One that is not enabled is greyed, and passed over.
    pub const fn new(label: &'a str, is_enabled: bool) -> Self {
        Self { label, is_enabled }
    }
}

impl<'a> From<&'a str> for MenuEntry<'a> {
    fn from(label: &'a str) -> Self {
        Self::new(label, true)
    }
}

/// A column of entries, chosen with the D-pad and A or with the mouse. It is as large as they need,
/// and scrolls if the screen is too small. Labels are [translated](World::translate).
///
/// ```
/// use isolume_core::prelude::*;
/// const ENTRIES: [&str; 2] = ["New game", "Continue"];
///
/// fn tick(menu: &mut Menu, world: &World<'_>, input: Input) {
///     if let Some(Choice::Chosen(index)) = menu.update(world, input, &ENTRIES) {
///         println!("{}", ENTRIES[index]);
///     }
/// }
///
/// fn overlay(menu: &Menu, world: &World<'_>, canvas: &mut Canvas<'_>) {
///     menu.draw(world, canvas, &ENTRIES);
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Menu {
    theme: Theme,
    corner: Option<Point>,
    selection: Selection,
}

impl Menu {
    /// A menu in the middle of the screen, with its first entry selected.
    pub const fn new() -> Self {
        Self { theme: Theme::DEFAULT, corner: None, selection: Selection::FIRST }
    }

    /// With its top left on a pixel, or as near as keeps it on the screen.
    #[must_use]
    pub const fn at(self, corner: Point) -> Self {
        Self { corner: Some(corner), ..self }
    }

    /// In another style.
    #[must_use]
    pub const fn theme(self, theme: Theme) -> Self {
        Self { theme, ..self }
    }

    /// The index of the entry that is selected.
    pub fn selected(&self) -> usize {
        self.selection.index
    }

    /// Takes one tick's input. B, a right click and a click outside it cancel.
    pub fn update<'e>(
        &mut self,
        world: &World<'_>,
        input: Input,
        entries: &[impl Copy + Into<MenuEntry<'e>>],
    ) -> Option<Choice<usize>> {
        let (mut selection, mut choice) = (self.selection, None);
        self.with_list(world, entries.len(), &|index| entries[index].into(), &mut |list| {
            let is_outside = input.pointer().is_some_and(|it| !list.panel.contains(it));
            let is_cancelled = is_declined(input) || is_outside && input.pressed(Button::Click);
            let chosen = list.update(&mut selection, input).map(Choice::Chosen);
            choice = chosen.or(is_cancelled.then_some(Choice::Cancelled));
        });
        self.selection = selection;
        choice
    }

    /// Draws it, with the entries that [`Menu::update`] was given.
    pub fn draw<'e>(
        &self,
        world: &World<'_>,
        canvas: &mut Canvas<'_>,
        entries: &[impl Copy + Into<MenuEntry<'e>>],
    ) {
        let draw = &mut |list: &List<'_>| list.draw(canvas, &self.selection);
        self.with_list(world, entries.len(), &|index| entries[index].into(), draw);
    }

    fn with_list<'e>(
        &self,
        world: &World<'_>,
        len: usize,
        entry: &dyn Fn(usize) -> MenuEntry<'e>,
        act: &mut dyn FnMut(&List<'_>),
    ) {
        let entries = &|index, visit: &mut dyn FnMut(&str, bool)| {
            let MenuEntry { label, is_enabled } = entry(index);
            visit(world.translate(label), is_enabled);
        };
        let most = inset(Rect::of(world.screen()), MARGIN, MARGIN);
        let list = List { world: &world.state, theme: &self.theme, len, entries, panel: most };
        let [width, height] = list.wanted_size();
        let centred =
            Point::new(most.left + most.right - width, most.top + most.bottom - height) / 2;
        let corner = self.corner.unwrap_or(centred);
        let along = |start: i32, length: i32, least: i32, most: i32| {
            let start = start.min(most - length).max(least);
            (start, (start + length).min(most))
        };
        let (left, right) = along(corner.x, width, most.left, most.right);
        let (top, bottom) = along(corner.y, height, most.top, most.bottom);
        act(&List { panel: Rect { left, top, right, bottom }, ..list });
    }
}

impl Default for Menu {
    fn default() -> Self {
        Self::new()
    }
}
