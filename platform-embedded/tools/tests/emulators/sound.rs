//! Sound on the emulated pins, held against the desktop's.

use crate::boards::{BUILDS, Board, WHOLE_SCREEN};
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

/// The frequency of each period on the pin, since it was last asked.
fn hertz_after(board: &mut Board, commands: &str) -> Vec<f64> {
    let mut answer = board.ask(&format!("{commands}; pulses"));
    let pulses: Vec<[f64; 2]> = serde_json::from_value(answer["pulses"].take()).unwrap();
    assert!(pulses.iter().all(|[_, width]| *width <= 100.5));
    pulses.windows(2).map(|it| 1e6 / (it[1][0] - it[0][0])).collect()
}

#[test]
fn the_piezo_plays_the_starters_tune_within_two_cents_until_an_effect_takes_over() {
    const E5: f64 = 659.255;
    let mut board = Board::with_starter("picosystem");
    let music = hertz_after(&mut board, &format!("listen 11; {WHOLE_SCREEN}; run 20"));
    assert!(music.len() > 20, "{music:?}");
    assert!(music.iter().all(|it| 1200.0 * (it / E5).log2().abs() < 2.0), "{music:?}");

    // The jump slides up from an octave lower.
    let mut jump = hertz_after(&mut board, "hold A; run 100");
    jump.retain(|it| (it / E5).log2().abs() > 0.01);
    assert!((320.0..360.0).contains(&jump[0]) && jump[jump.len() - 1] > 1.1 * jump[0], "{jump:?}");
}

#[test]
fn firmware_links_only_the_sound_and_the_journal_that_it_uses() {
    let links = |nth: usize, name| BUILDS[nth].0.functions.iter().any(|it| it.1.contains(name));
    assert!(links(0, "sound::piezo") && !links(0, "audio::mixer") && !links(0, "journal"));
    assert!(!links(1, "isolume_pico::sound") && !links(1, "audio::mixer"));
}
