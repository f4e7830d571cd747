//! A column of entries to choose from, which wraps them and scrolls.

use super::Selection;
use crate::input::{Button, Input};
use crate::math::{Point, Rect};
use crate::ui::{Canvas, Text, Theme, draw_arrow};
use crate::world::WorldState;

/// The pixels to the left of the entries, for the marker, and to their right, for scrolling.
const GUTTER: i32 = 7;

/// Lends the entry with an index: its text, and whether it can be chosen.
pub(super) type Entries<'e> = &'e dyn Fn(usize, &mut dyn FnMut(&str, bool));

pub(super) struct List<'e> {
    pub(super) world: &'e WorldState<'e>,
    pub(super) theme: &'e Theme,
    pub(super) len: usize,
    pub(super) entries: Entries<'e>,
    /// The panel that it is on.
    pub(super) panel: Rect,
}

impl List<'_> {
    /// The width and height of a panel that would hold it all, wrapped as it is in its own.
    pub(super) fn wanted_size(&self) -> [i32; 2] {
        let sizes = (0..self.len).map(|index| self.measure(index));
        let [width, height] =
            sizes.fold([0; 2], |all, it| [all[0].max(it[0]), all[1].saturating_add(it[1])]);
        [width + 2 * GUTTER, height].map(|it| it.saturating_add(2 * i32::from(self.theme.padding)))
    }

    /// Moves the selection by one tick's input, and gives the entry that is chosen.
    pub(super) fn update(&self, selection: &mut Selection, input: Input) -> Option<usize> {
        let (mut step, mut is_chosen) =
            (selection.step(input, [Button::Up, Button::Down]), input.pressed(Button::A));
        selection.index = selection.index.min(self.len.checked_sub(1)?);
        selection.first = selection.first.min(selection.index);
        if let Some(mouse) = selection.pointer(input).filter(|&it| self.panel.contains(it)) {
            let (is_clicked, end) = (input.pressed(Button::Click), self.end(selection.first));
            let is_scrolled = selection.first > 0 || end < self.len;
            if is_scrolled && mouse.x >= self.theme.inside(self.panel).right - GUTTER {
                if is_clicked {
                    let is_up = mouse.y < self.panel.top.midpoint(self.panel.bottom);
                    (selection.index, step) =
                        if is_up { (selection.first, -1) } else { (end - 1, 1) };
                }
            } else if let Some((index, _)) =
                self.rows(selection.first).find(|it| it.1.contains(mouse))
            {
                let is_enabled = self.is_enabled(index);
                selection.index = if is_enabled { index } else { selection.index };
                is_chosen |= is_clicked && is_enabled;
            }
        }
        // Entries that cannot be chosen are passed over, and the ends join.
        let way = if step < 0 { self.len - 1 } else { 1 };
        let steps = usize::from(step != 0)..=self.len;
        selection.index = steps
            .map(|n| (selection.index + n * way) % self.len)
            .find(|&it| self.is_enabled(it))?;
        selection.first = selection.first.min(selection.index);
        while self.end(selection.first) <= selection.index {
            selection.first += 1;
        }
        is_chosen.then_some(selection.index)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, selection: &Selection) {
        let (theme, inside, mut end) = (self.theme, self.theme.inside(self.panel), 0);
        theme.draw_panel(canvas, self.panel);
        let middle = theme.font_in(self.world).line_height() as i32 / 2;
        for (index, row) in self.rows(selection.first) {
            (self.entries)(index, &mut |label, is_enabled| {
                let colour = match is_enabled {
                    true if index == selection.index => {
                        let tip = Point::new(row.left + 3, row.top + middle);
                        draw_arrow(canvas, tip, Point::new(1, 0), theme.accent);
                        theme.accent
                    }
                    true => theme.text,
                    false => theme.muted,
                };
                canvas.text(self.text(label, row.top).colour(colour));
            });
            end = index + 1;
        }
        for (is_shown, y, way) in
            [(selection.first > 0, inside.top, -1), (end < self.len, inside.bottom - 1, 1)]
        {
            if is_shown {
                draw_arrow(canvas, Point::new(inside.right - 3, y), Point::new(0, way), theme.text);
            }
        }
    }

    fn text<'t>(&'t self, label: &'t str, top: i32) -> Text<'t> {
        let inside = self.theme.inside(self.panel);
        let text = self.theme.text_at(self.world, label, Point::new(inside.left + GUTTER, top));
        text.wrap(inside.width().saturating_sub(2 * GUTTER as u32))
    }

    fn measure(&self, index: usize) -> [i32; 2] {
        let mut size = [0; 2];
        (self.entries)(index, &mut |label, _| {
            let own = self.text(label, 0).size();
            size = [own.width, own.height.max(self.theme.font_in(self.world).line_height())];
        });
        size.map(|it| it.min(1 << 16) as i32)
    }

    fn is_enabled(&self, index: usize) -> bool {
        let mut is_enabled = false;
        (self.entries)(index, &mut |_, it| is_enabled = it);
        is_enabled
    }

    /// The entries from `first` that fit, and their places. The first is there even if it does not.
    fn rows(&self, first: usize) -> impl Iterator<Item = (usize, Rect)> {
        let inside = self.theme.inside(self.panel);
        (first..self.len).scan(inside.top, move |bottom, index| {
            let top = core::mem::replace(bottom, *bottom + self.measure(index)[1]);
            (index == first || *bottom <= inside.bottom)
                .then_some((index, Rect { top, bottom: *bottom, ..inside }))
        })
    }

    /// The index after the last entry that is shown.
    fn end(&self, first: usize) -> usize {
        first + self.rows(first).count()
    }
}
