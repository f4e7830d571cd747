//! The interface kit: a dialogue box, menus, an inventory, and a whole point-and-click interface.
//!
//! Each part is a small value that a game keeps. Its `update` takes one tick's input, from the D-pad
//! or the mouse. Its `draw` works its layout out afresh from the screen's size and the font, so it
//! can be called for every band.

mod actors;
mod adventure;
mod dialogue_box;
mod inventory;
mod list;
mod menu;

pub use adventure::Adventure;
pub use dialogue_box::DialogueBox;
pub use inventory::Inventory;
pub use menu::{Menu, MenuEntry};

use crate::input::{Button, Input};
use crate::math::Point;

/// The pixels between a panel and the screen's edge.
const MARGIN: i32 = 2;
/// The bytes of a line with `{expressions}` that are shown.
const LINE_BYTES: usize = 512;
/// A direction that is held repeats after this many ticks, and then this often.
const REPEAT: [u8; 2] = [20, 6];

/// What the player did with a [`Menu`] or an [`Inventory`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choice<T> {
    /// Chose this, with A or a click.
    Chosen(T),
    /// Asked about this item, with B or a right click.
    Examined(T),
    /// Backed out.
    Cancelled,
}

/// Which of a row or column of things is selected, and how far that is scrolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Selection {
    index: usize,
    first: usize,
    /// Where the mouse was in the last tick, if there has been one. A mouse that rests on an entry
    /// must not undo the D-pad's moves.
    mouse: Option<Option<Point>>,
    ticks_held: u8,
}

impl Selection {
    const FIRST: Self = Self { index: 0, first: 0, mouse: None, ticks_held: 0 };

    /// The step that a pair of directions asks for in this tick.
    fn step(&mut self, input: Input, [back, on]: [Button; 2]) -> isize {
        let held = isize::from(input.held(on)) - isize::from(input.held(back));
        let is_pressed = input.pressed(back) || input.pressed(on);
        self.ticks_held = if held == 0 || is_pressed { 0 } else { self.ticks_held + 1 };
        let repeats = self.ticks_held == REPEAT[0];
        if repeats {
            self.ticks_held -= REPEAT[1];
        }
        if is_pressed || repeats { held } else { 0 }
    }

    /// Where the mouse is, if it has moved or been clicked.
    fn pointer(&mut self, input: Input) -> Option<Point> {
        let has_moved = self.mouse.replace(input.pointer()).is_some_and(|it| it != input.pointer());
        let is_clicked = input.pressed(Button::Click) || input.pressed(Button::RightClick);
        input.pointer().filter(|_| has_moved || is_clicked)
    }
}

fn is_confirmed(input: Input) -> bool {
    input.pressed(Button::A) || input.pressed(Button::Click)
}

fn is_declined(input: Input) -> bool {
    input.pressed(Button::B) || input.pressed(Button::RightClick)
}
