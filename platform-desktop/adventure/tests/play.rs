//! Plays the game with no window.

use game::{Main, PACK};
use isolume_core::prelude::*;
use isolume_core::{Controls, Engine, Pack};

#[test]
fn the_opening_plays_and_can_be_skipped() -> Result<(), Error> {
    let mut memory = vec![0; Main::CAPACITIES.words()];
    let mut engine = Engine::<Main>::start(Pack::open(PACK)?, &Main::CAPACITIES, &mut memory)?;
    let mut controls = Controls::default();
    engine.tick(controls.take())?;
    assert!(engine.world().is_dialogue_running());

    controls.set(Button::Y, true);
    engine.tick(controls.take())?;
    assert!(!engine.world().is_dialogue_running());
    Ok(())
}
