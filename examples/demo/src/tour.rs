//! A scripted walk through every room, for the test and for the README's picture.

use isolume_core::Button::{self, A, B, Down, Left, Right, Up};
use isolume_core::Controls;

// The diagonals run along the walls.
const NORTH: &[Button] = &[Up, Left];
const EAST: &[Button] = &[Up, Right];
const SOUTH: &[Button] = &[Down, Right];
const WEST: &[Button] = &[Down, Left];

/// How many ticks each step takes, and the buttons that it holds.
const STEPS: &[(u32, &[Button])] = &[(20, &[]), (17, WEST), (40, NORTH), (1, &[A]), (20, SOUTH), (1, &[B]), (20, EAST)];

/// Sets the controls as they are at one tick of the tour. After its end, nothing is held.
pub fn steer(tick: u32, controls: &mut Controls) {
    let mut end = 0;
    let step = STEPS.iter().find(|(ticks, _)| {
        end += ticks;
        tick < end
    });
    for button in [Up, Down, Left, Right, A, B] {
        controls.set(button, step.is_some_and(|(_, held)| held.contains(&button)));
    }
}
