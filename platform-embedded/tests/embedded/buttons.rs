use embedded_hal::digital::{ErrorType, InputPin};
use isolume_core::{Button, Controls};
use isolume_embedded::Buttons;
use std::{cell::Cell, convert::Infallible};

struct Wire<'a>(&'a Cell<bool>);

impl ErrorType for Wire<'_> {
    type Error = Infallible;
}

impl InputPin for Wire<'_> {
    fn is_high(&mut self) -> Result<bool, Infallible> {
        Ok(self.0.get())
    }

    fn is_low(&mut self) -> Result<bool, Infallible> {
        Ok(!self.0.get())
    }
}

#[test]
fn a_bouncing_press_counts_at_once_and_only_once_even_as_the_clock_wraps() {
    // A millisecond a letter; `_` is low.
    let levels = "--_-_-_________________-_-_------------";
    let (level, mut controls) = (Cell::new(true), Controls::default());
    let mut buttons = Buttons::new([(Button::A, Wire(&level))]);
    let seen: String = (0..)
        .zip(levels.chars())
        .map(|(millis, letter)| {
            level.set(letter == '-');
            let Ok(()) = buttons.poll((u32::MAX - 3500).wrapping_add(1000 * millis), &mut controls);
            let input = controls.take();
            ['-', '_', 'P']
                [usize::from(input.held(Button::A)) + usize::from(input.pressed(Button::A))]
        })
        .collect();
    assert_eq!(seen, "--P____________________----------------");
}
