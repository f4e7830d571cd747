//! Formatted text of any length, drawn through a small buffer.

use super::font::{Glyph, is_combining};
use super::{Canvas, Text};
use crate::math::{Point, Rgb};
use core::fmt::{self, Write};

impl Canvas<'_> {
    /// Draws formatted text, white with a black outline, with its top left at `position`.
    ///
    /// ```
    /// # use isolume_core::{Canvas, Point};
    /// # fn overlay(canvas: &mut Canvas<'_>, score: u32) {
    /// canvas.print(Point::new(4, 2), format_args!("Score {score}"));
    /// # }
    /// ```
    pub fn print(&mut self, position: Point, text: fmt::Arguments<'_>) {
        let mut printer = Printer {
            canvas: self,
            left: position.x,
            pen: position,
            buffer: heapless::String::new(),
        };
        // Only the game's own `Display` can fail, and then what it wrote is shown.
        let _ = printer.write_fmt(text);
        printer.flush();
    }
}

struct Printer<'p, 'c> {
    canvas: &'p mut Canvas<'c>,
    /// Where each line starts.
    left: i32,
    /// Where the text in the buffer starts.
    pen: Point,
    buffer: heapless::String<64>,
}

impl Printer<'_, '_> {
    fn flush(&mut self) {
        self.canvas.text(Text::new(&self.buffer, self.pen).outline(Rgb::BLACK));
        let mut rest = self.buffer.as_str();
        while let Some(glyph) = Glyph::take(&mut rest) {
            self.pen.x = self.pen.x.saturating_add_unsigned(glyph.width() + 1);
        }
        self.buffer.clear();
    }
}

impl Write for Printer<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            // The buffer is flushed early, so that an accent can stay with its letter.
            let spare = if is_combining(character) { character.len_utf8() } else { 16 };
            if character == '\n' || self.buffer.len() + spare > self.buffer.capacity() {
                self.flush();
            }
            match character {
                '\n' => {
                    self.pen =
                        Point::new(self.left, self.pen.y.saturating_add_unsigned(Text::LINE_HEIGHT))
                }
                _ => self.buffer.write_char(character)?,
            }
        }
        Ok(())
    }
}
