//! One-voice forms, and who wins the buzzer.

use super::files::{Encoding, wav};
use super::modules::{Kind, module};
use super::*;

struct Buzzer(Studio, TonePlayer);

impl Buzzer {
    /// The frequency after so many ticks, or 0 for silence.
    fn after(&mut self, ticks: u32) -> f64 {
        let (Self(studio, player), mut tone) = (self, None);
        for _ in 0..ticks {
            studio.world.advance();
            studio.world.emit_sound(&mut |command| player.apply(&studio.bank, command));
            tone = [4167; 4].map(|micros| player.advance(&studio.bank, micros))[3];
        }
        tone.map_or(0.0, |it| f64::from(it.frequency.to_bits()) / 65536.0)
    }
}

#[test]
fn effects_beat_music_by_priority_and_music_beats_hums() {
    let head = [
        sine("usual", "C5", 1, ""),
        sine("urgent", "E5", 1, r#"priority="200""#),
        sine("step", "G5", 1, r#"priority="0""#),
        sine("hum", "A2", 1, ""),
        r#"<music name="tune" tempo="60"><track>A4 A5 . B5</track><track>C3 C3 A3 C3</track></music>"#.into(),
    ];
    let mut buzzer = Buzzer(
        Studio::new(&head.concat(), r#"<object definition="Chest" hum="hum" x="60"/>"#),
        TonePlayer::new(),
    );
    assert_near(buzzer.after(90), 110.0, 0.001);
    buzzer.0.world.play_music(MusicId::named("tune"));
    // Each row is what is played, the ticks that then pass, and what is heard.
    for (sound, ticks, hertz) in [
        ("", 10, 440.0),
        ("step", 10, 440.0),
        ("usual", 10, 523.25),
        ("urgent", 10, 659.26),
        ("usual", 10, 659.26),
        ("", 50, 880.0),
        ("", 50, 220.0),
        ("", 60, 987.77),
        ("", 60, 440.0),
    ] {
        buzzer.0.play(sound);
        assert_near(buzzer.after(ticks), hertz, 0.001);
    }
    buzzer.0.world.stop_music();
    buzzer.0.world.play_sound(Sound::new(SoundId::named("step")).with_pitch(Fx::from_int(2)));
    assert_near(buzzer.after(20), 2.0 * 783.99, 0.001);
    assert_near(buzzer.after(20), 110.0, 0.001);
}

#[test]
fn a_recording_keeps_its_pitches_and_its_gaps() {
    let pitches = [147.0, 440.0, 0.0, 1234.0, 3520.0];
    let value = |time: f64| {
        let angle = std::f64::consts::TAU * pitches[(time * 5.0) as usize % 5] * time;
        0.3 * angle.sin() + 0.4 * (2.0 * angle).sin()
    };
    let project =
        Project::default().file("art/scale.wav", wav(44_100, 1, Encoding::Integer(2), value));
    let compiled = project.compile(&scene("", r#"<sound name="scale" src="scale"/>"#, ""));
    let mut buzzer = Buzzer(Studio::of(compiled), TonePlayer::new());
    buzzer.0.play("scale");
    for hertz in pitches.into_iter().chain([0.0]) {
        assert_near(buzzer.after(6), hertz, 0.005);
        buzzer.after(6);
    }
}

#[test]
fn a_module_gives_its_melody_rather_than_its_bass() {
    let song = module(Kind::LinearXm, "C-2 i1|C-4 i1;;|E-4;;|G-4;;|off;;;");
    let compiled = Project::default().file("art/song.xm", song).compile(&scene(
        "music='song'",
        r#"<music name="song" src="song"/>"#,
        "",
    ));
    let mut buzzer = Buzzer(Studio::of(compiled), TonePlayer::new());
    // The instrument's cycle is 16 values, at 8,363 a second for C-4.
    for (ticks, semitones) in [(7, 0.0), (14, 4.0), (14, 7.0), (14, -24.0_f64)] {
        assert_near(buzzer.after(ticks), 8363.0 / 16.0 * (semitones / 12.0).exp2(), 0.003);
    }
}
