//! Sound on the emulated pins, held against the desktop's.

use crate::boards::{Board, WHOLE_SCREEN};
use crate::{OnDesktop, boot};
use isolume_boards::sound::{BOARD, PIN, build_test_game};
use isolume_core::{Error, Game, Input, Mixer, MusicId, Pack, SAMPLE_RATE, World};

/// Plays the test game's music.
struct Jukebox;

impl Game for Jukebox {
    fn start(world: &mut World<'_>) -> Result<Self, Error> {
        world.play_music(MusicId::named("tune"));
        Ok(Self)
    }

    fn tick(&mut self, _: &mut World<'_>, _: Input) -> Result<(), Error> {
        Ok(())
    }
}

#[test]
fn no_sample_is_lost_to_a_slow_frame_a_change_of_scene_or_a_save_on_the_slowest_flash() {
    const SILENCE: i32 = 512;
    let (firmware, uf2) = build_test_game().unwrap();
    let mut board = Board(boot(BOARD, &uf2));
    let first = board.ask(&format!("flash slowest; listen {PIN}; {WHOLE_SCREEN}"));
    let before: Vec<i32> = serde_json::from_value(board.ask("samples")["samples"].take()).unwrap();
    board.ask("hold Down; run 90; hold Right; run 60; hold Left; writes 1; hold; writes 9");
    let mut last = board.ask("run 10; samples");
    assert_eq!(last["sectorsErased"], 1);
    let after: Vec<i32> = serde_json::from_value(last["samples"].take()).unwrap();
    let seconds = (last["micros"].as_f64().unwrap() - first["micros"].as_f64().unwrap()) / 1e6;
    assert!((after.len() as f64 - seconds * f64::from(SAMPLE_RATE)).abs() < 2.0, "{seconds}");

    let pack: &[u8] = bytemuck::cast_slice(firmware.pack().unwrap().leak());
    let (bank, mut mixer) = (Pack::open(pack).unwrap().sound_bank().unwrap(), <Mixer>::new());
    let world = &mut OnDesktop::<Jukebox>::with(pack).engine;
    world.world_mut().emit_sound(&mut |command| mixer.apply(&bank, command));
    let mut mixed = vec![0; before.len() + after.len()];
    mixer.render(&bank, &mut mixed);
    let expected = mixed.iter().map(|&it| SILENCE + (i32::from(it) >> 6));
    let heard = before.into_iter().chain(after).skip_while(|&it| it == 0 || it == SILENCE);
    let pairs: Vec<_> = heard.zip(expected.skip_while(|&it| it == SILENCE)).collect();
    assert!(pairs.len() > SAMPLE_RATE as usize / 2);
    assert_eq!(pairs.iter().position(|(heard, expected)| heard != expected), None);
}
