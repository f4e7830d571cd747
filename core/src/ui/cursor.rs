//! A pointer for machines with a mouse and machines without.

use super::Canvas;
use crate::input::{Button, Input};
use crate::math::{Point, Rect, Rgb, Size};
use crate::save::{Fields, Saved};

/// The D-pad moves it one more pixel a tick after each spell of this many ticks, up to three.
const SPEED_UP_TICKS: u8 = 12;

/// A cross that follows the mouse when that moves, and the D-pad when that is held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cursor {
    pixel: Point,
    mouse: Option<Point>,
    ticks_held: u8,
}

impl Cursor {
    /// A cursor on a pixel of the screen.
    pub fn new(pixel: Point) -> Self {
        Self { pixel, ..Self::default() }
    }

    /// Moves it by one tick's input, within a screen of this size, and says whether it was clicked.
    pub(crate) fn take_input(&mut self, screen: Size, input: Input) -> bool {
        if let Some(mouse) = input.pointer()
            && (self.mouse != Some(mouse) || input.pressed(Button::Click))
        {
            self.pixel = mouse;
        }
        self.mouse = input.pointer();
        let step = input.pad() * i32::from(1 + self.ticks_held / SPEED_UP_TICKS);
        let held = (self.ticks_held + 1).min(2 * SPEED_UP_TICKS);
        self.ticks_held = if step == Point::zero() { 0 } else { held };
        let last = Point::new(-1, -1) + screen;
        let within = |it: Point| it.component_min(last).component_max(Point::zero());
        self.pixel = within(within(self.pixel) + step);
        input.pressed(Button::Click) || input.pressed(Button::A)
    }

    pub(crate) fn has_mouse(&self) -> bool {
        self.mouse.is_some()
    }

    /// The pixel of the screen that it is on.
    pub fn pixel(&self) -> Point {
        self.pixel
    }

    /// Draws it, edged with black so that it shows on anything.
    pub fn draw(&self, canvas: &mut Canvas<'_>, colour: Rgb) {
        for (colour, edge) in [(Rgb::BLACK, 1), (colour, 0)] {
            for (x, y, width, height) in [(-4, 0, 3, 1), (2, 0, 3, 1), (0, -4, 1, 3), (0, 2, 1, 3)]
            {
                let arm = Rect::new(
                    x - edge as i32,
                    y - edge as i32,
                    width + 2 * edge,
                    height + 2 * edge,
                );
                canvas.fill(arm.moved(self.pixel), colour);
            }
        }
    }
}

impl Saved for Cursor {
    fn fields(&mut self, fields: &mut Fields<'_>) {
        fields.tagged(1, &mut self.pixel);
        fields.tagged(2, &mut self.mouse);
        fields.tagged(3, &mut self.ticks_held);
    }
}
