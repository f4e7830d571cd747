//! A scripted walk through every room, for the test and for the README's picture.

use isolume_core::Button::{self, A, B, Down, Left, Right, Up};
use isolume_core::Controls;

// The diagonals run along the walls.
const NORTH: &[Button] = &[Up, Left];
const EAST: &[Button] = &[Up, Right];
const SOUTH: &[Button] = &[Down, Right];
const WEST: &[Button] = &[Down, Left];

/// How many ticks each step takes, and the buttons that it holds.
const STEPS: &[(u32, &[Button])] = &[
    // Open the door.
    (12, &[]),
    (17, WEST),
    (36, NORTH),
    (8, &[]),
    (1, &[A]),
    (30, &[]),
    // Go into the shrine, and push the crate under the breach.
    (62, NORTH),
    (16, EAST),
    (26, NORTH),
    (30, EAST),
    // Jump on to it, and over the wall into the cistern.
    (1, &[B]),
    (30, EAST),
    (1, &[B]),
    (50, EAST),
    // Come back through the store.
    (38, SOUTH),
    (40, EAST),
    (44, SOUTH),
    (28, WEST),
    (58, SOUTH),
    (80, WEST),
];

/// How many ticks the tour takes.
pub fn ticks() -> u32 {
    STEPS.iter().map(|(ticks, _)| ticks).sum()
}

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
