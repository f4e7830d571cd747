//! Voices, priorities, fades, levels and tunes.

use super::modules::{Kind, module};
use super::signal::{amplitude, duration, frequency, loudness};
use super::*;

const A: SoundId = SoundId::named("a");
const TUNES: &str = r#"<music name="one" wave="sine" tempo="120">A4 A5</music>
    <music name="two" wave="sine" loop="false">E5</music>"#;
/// Nine notes that are far enough apart to measure, and their frequencies.
const NOTES: [(&str, f64); 9] = [
    ("C4", 261.63),
    ("E4", 329.63),
    ("G4", 392.0),
    ("B4", 493.88),
    ("D5", 587.33),
    ("F5", 698.46),
    ("A5", 880.0),
    ("C6", 1046.5),
    ("E6", 1318.5),
];

#[test]
fn an_effect_has_its_pitch_volume_and_length() {
    let mut studio = Studio::new(&sine("a", "A4", 1, ""), "");
    assert_eq!(loudness(&studio.record(10)), 0.0);
    studio.play("a");
    let plain = studio.record(90);
    assert_near(frequency(&plain[..20_000]), 440.0, 0.001);
    assert_near(duration(&plain), 1.0, 0.02);
    studio.world.play_sound(Sound::new(A).with_pitch(Fx::lit("1.5")).with_volume(Fx::lit("0.25")));
    let changed = studio.record(90);
    assert_near(frequency(&changed[..14_000]), 660.0, 0.001);
    assert_near(loudness(&changed[..14_000]), loudness(&plain[..14_000]) / 4.0, 0.02);
}

#[test]
fn a_ninth_effect_takes_the_voice_of_the_oldest_of_the_lowest_priority() {
    let head: String =
        NOTES.iter().map(|(note, _)| sine(note, note, 2, r#"volume="20""#)).collect();
    let mut studio = Studio::new(&head, "");
    for (priorities, dropped) in
        [([5; 9], 0), ([5, 5, 4, 5, 4, 5, 5, 5, 5], 2), ([5, 5, 5, 5, 5, 5, 5, 5, 4], 8)]
    {
        // All in one tick the world chooses, and otherwise the mixer does.
        for gap in [0, 1] {
            for ((note, _), priority) in NOTES.iter().zip(priorities) {
                studio.world.play_sound(Sound::new(SoundId::named(note)).with_priority(priority));
                studio.record(gap);
            }
            let heard = studio.record(130);
            let missing = (0..9).filter(|&it| amplitude(&heard[..8000], NOTES[it].1) < 0.03);
            assert_eq!(missing.collect::<Vec<_>>(), [dropped], "{priorities:?}");
        }
    }
}

#[test]
fn a_loop_fades_in_goes_on_and_fades_out() {
    let mut studio = Studio::new(&sine("a", "A4", 1, ""), "");
    studio.world.play_sound(Sound::new(A).looping().fading_in(30));
    let heard = studio.record(200);
    let (full, around) = (loudness(&heard[50_000..60_000]), |at: usize| at - 500..at + 500);
    assert_near(loudness(&heard[around(RATE / 4)]), full / 2.0, 0.05);
    studio.world.fade_out_sound(A, 20);
    let heard = studio.record(60);
    assert_near(loudness(&heard[around(RATE / 6)]), full / 2.0, 0.05);
    assert_near(duration(&heard), 1.0 / 3.0, 0.03);
    studio.play("a");
    studio.record(5);
    studio.world.stop_sound(A);
    assert_eq!(duration(&studio.record(10)), 0.0);
}

#[test]
fn music_and_effects_have_separate_levels() {
    let mut studio = Studio::new(&(sine("a", "E6", 9, "") + TUNES), "");
    studio.play("a");
    studio.world.play_music(MusicId::named("one"));
    let mut levels = |music: &str, effects: &str| {
        studio.world.set_music_volume(music.parse().unwrap());
        studio.world.set_effects_volume(effects.parse().unwrap());
        let heard = studio.record(60);
        [440.0, 1318.5].map(|it| amplitude(&heard[..8000], it))
    };
    let (full, quiet_music, quiet_effects) =
        (levels("1", "1"), levels("0.5", "1"), levels("1", "0.25"));
    for (level, wanted) in [quiet_music, quiet_effects].concat().into_iter().zip([
        full[0] / 2.0,
        full[1],
        full[0],
        full[1] / 4.0,
    ]) {
        assert_near(level, wanted, 0.02);
    }
}

#[test]
fn notes_keep_their_pitch_and_time_round_the_loop() {
    let head = r#"<music name="tune" tempo="133" steps="2" wave="triangle">
        <track>C4 - f#5 | . Bb2 --</track><track repeat="2">. . .</track></music>"#;
    let mut studio = Studio::new(head, "");
    studio.world.play_music(MusicId::named("tune"));
    let (heard, step) = (studio.record(1500), RATE as f64 * 60.0 / 266.0);
    for lap in [0.0, 14.0] {
        let part = |from: f64, to: f64| {
            &heard[((7.0 * lap + from) * step) as usize..((7.0 * lap + to) * step) as usize]
        };
        assert_near(frequency(part(0.05, 1.8)), 261.63, 0.001);
        assert_near(frequency(part(2.05, 2.8)), 739.99, 0.001);
        assert_eq!(loudness(part(3.05, 3.95)), 0.0);
        assert_near(frequency(part(4.05, 6.8)), 116.54, 0.001);
    }
}

#[test]
fn music_goes_on_unbroken_into_a_scene_with_the_same_tune() {
    let scenes = [r#"music="one""#, r#"music="one""#, "", r#"music="two""#, r#"music="off""#]
        .map(|it| scene(it, TUNES, ""));
    let named: Vec<_> =
        ["a", "b", "c", "d", "e"].into_iter().zip(scenes.iter().map(String::as_str)).collect();
    let compiled = Project::default().compiler(&named).compile().unwrap();
    let (mut still, mut moving) = (Studio::of(compiled.clone()), Studio::of(compiled));
    for scene in ["a", "b", "c", "a"] {
        moving.world.show(SceneId::named(scene)).unwrap();
        let heard = moving.record(22);
        assert!(loudness(&heard) > 0.05 && heard == still.record(22), "{scene}");
    }
    moving.world.show(SceneId::named("d")).unwrap();
    let heard = moving.record(70);
    assert_near(frequency(&heard[8000..16_000]), 659.26, 0.001);
    assert_near(duration(&heard), 1.0 / 3.0 + 0.5, 0.03);
    moving.world.play_music(MusicId::named("two"));
    assert_near(duration(&moving.record(60)), 0.5, 0.03);
    moving.world.show(SceneId::named("e")).unwrap();
    assert_eq!(moving.world.music(), None);
}

#[test]
fn a_sum_that_is_too_loud_is_turned_down_rather_than_clipped() {
    let mut studio = Studio::new(&sine("a", "A4", 2, ""), "");
    (0..8).for_each(|_| studio.play("a"));
    let heard = &studio.record(60)[2000..];
    assert!(amplitude(heard, 440.0) > 0.95 && amplitude(heard, 1320.0) < 0.01);
}

#[test]
fn the_samples_do_not_depend_on_how_they_are_cut_and_play_does_not_depend_on_them() {
    let song = module(Kind::LinearXm, "C-4 i3|E-5 i4 47F;;off|C-3 i2;;G-4 i1 A02;;");
    let head = sine("a", "A4", 1, "") + r#"<music name="song" src="song"/>"#;
    let compiled =
        Project::default().file("art/song.xm", song).compile(&scene(r#"music="song""#, &head, ""));
    let render = |longest: usize| {
        let Studio { mut world, bank, mut mixer } = Studio::of(compiled.clone());
        (0..8)
            .for_each(|_| world.play_sound(Sound::new(A).fading_in(40).with_pitch(Fx::lit("0.7"))));
        let hash = world.hash();
        world.emit_sound(&mut |command| mixer.apply(&bank, command));
        assert_eq!(world.hash(), hash);
        let (mut samples, mut random) = (vec![0; 3 * RATE], fastrand::Rng::with_seed(1));
        let mut rest = &mut samples[..];
        while let Some(part) = rest
            .split_off_mut(..random.usize(1..=longest).min(rest.len()))
            .filter(|it| !it.is_empty())
        {
            mixer.render(&bank, part);
        }
        samples
    };
    let whole = render(100_000);
    assert!(whole == render(3) && whole == render(300));
}

#[test]
fn a_world_with_no_sound_ignores_it() {
    let compiled = isolume_tests::compile("", "");
    let mut world = Rig::new(&compiled, [8, 8]).world;
    let hash = world.hash();
    world.play_sound(Sound::new(A).looping());
    world.play_music(MusicId::named("one"));
    world.emit_sound(&mut |command| panic!("{command:?}"));
    assert!(world.pack().sound_bank().is_none() && world.hash() == hash);
}

#[test]
fn a_damaged_bank_causes_no_panic() {
    let head = sine("a", "A7", 1, "") + TUNES;
    let Studio { mut world, bank, .. } = Studio::new(&head.replace("\"60\"", "\"900\""), "");
    let mut commands = Vec::new();
    world.play_music(MusicId::named("one"));
    world.play_sound(Sound::new(A).with_pitch(Fx::from_int(8)));
    world.play_sound(Sound::new(A).looping());
    world.emit_sound(&mut |command| commands.push(command));
    for seed in isolume_tests::seeds(0..1500) {
        let (mut words, mut random) = (bank.words().to_vec(), fastrand::Rng::with_seed(seed));
        for _ in 0..random.usize(1..6) {
            words[random.usize(..100)] =
                [random.u32(..), random.u32(..300), 0, u32::MAX][random.usize(..4)];
        }
        let (bank, mut mixer, mut player) =
            (SoundBank::new(&words).unwrap(), Mixer::<4>::new(), TonePlayer::new());
        for &command in &commands {
            mixer.apply(&bank, command);
            player.apply(&bank, command);
        }
        mixer.render(&bank, &mut [0; 1000]);
        player.advance(&bank, u32::MAX);
        player.advance(&bank, u32::MAX);
    }
}
