//! Distance, walls, hums and footsteps.

use super::signal::{amplitude, loudness};
use super::*;

const A: SoundId = SoundId::named("a");
const WALL: &str = r#"<wall src="White" x="80" size="64" height="64" direction="vertical">
    <hole id="door" u="8" v="0" width="24" height="48"/></wall>"#;

/// Level with the middle of the hero, so far along the floor.
fn away(units: i32) -> Vec3 {
    Vec3::from_ints(20 + units, 20, 13)
}

fn set_door(studio: &mut Studio, is_open: bool) {
    let door = studio.world.find_hole(ElementId::named("door")).unwrap();
    studio.world.set_open(door, is_open).unwrap();
}

fn heard(studio: &mut Studio, sound: Sound) -> f64 {
    studio.world.play_sound(sound);
    loudness(&studio.record(64)[..RATE / 2])
}

#[test]
fn a_sound_fades_with_distance_up_to_its_range() {
    let mut studio =
        Studio::new(&(sine("a", "A4", 1, "") + &sine("b", "A4", 1, r#"range="100""#)), "");
    let full = heard(&mut studio, A.into());
    for (name, units, share) in [
        ("a", 0, 1.0),
        ("a", 120, 0.5625),
        ("a", 240, 0.25),
        ("a", 480, 0.0),
        ("b", 50, 0.25),
        ("b", 101, 0.0),
    ] {
        assert_near(
            heard(&mut studio, Sound::new(SoundId::named(name)).at(away(units))),
            full * share,
            0.02,
        );
    }
    let listener = studio.world.spawn(DefinitionId::named("Walker"), away(500).level()).unwrap();
    studio.world.set_listener(Some(listener));
    assert_near(heard(&mut studio, Sound::new(A).at(away(500))), full, 0.02);
}

#[test]
fn a_wall_or_a_closed_door_makes_it_quieter_and_a_body_does_not() {
    let mut studio = Studio::new(
        &sine("a", "A4", 1, ""),
        &format!(r#"{WALL}<object definition="Walker" x="50" y="20"/>"#),
    );
    let open_air = heard(&mut studio, A.into()) * 0.5625;
    for (is_open, place, share) in [
        (true, away(120), 1.0),
        (false, away(120), 0.35),
        (true, Vec3::from_ints(133, 60, 13), 0.35),
    ] {
        set_door(&mut studio, is_open);
        assert_near(heard(&mut studio, Sound::new(A).at(place)), open_air * share, 0.03);
    }
}

#[test]
fn a_hum_follows_its_object_and_the_door() {
    let head =
        sine("a", "A4", 9, "") + r#"<objectDefinition name="Fan" extends="Walker" hum="a"/>"#;
    let body = r#"<object id="fan" definition="Fan" x="140" y="20"/><object definition="Fan" hum="off" x="40" y="40"/>"#;
    let mut studio = Studio::new(&head, &format!("{WALL}{body}"));
    let fan = studio.world.find_actor(ElementId::named("fan")).unwrap();
    let level = |studio: &mut Studio| loudness(&studio.record(30)[RATE / 4..]);
    set_door(&mut studio, true);
    let open = level(&mut studio);
    set_door(&mut studio, false);
    assert_near(level(&mut studio), open * 0.35, 0.03);
    studio.world.actor_mut(fan).unwrap().set_position(away(0).level());
    assert_near(level(&mut studio), open / 0.5625, 0.03);
    studio.world.actor_mut(fan).unwrap().set_hidden(true);
    assert_eq!(level(&mut studio), 0.0);
}

#[test]
fn the_four_nearest_hums_are_heard_and_leave_voices_for_effects() {
    let notes = [
        ("C4", 261.63),
        ("E4", 329.63),
        ("G4", 392.0),
        ("B4", 493.88),
        ("D5", 587.33),
        ("A5", 880.0),
    ];
    let head: String =
        notes.iter().map(|(note, _)| sine(note, note, 1, r#"volume="40""#)).collect();
    let hum =
        |(x, (note, _))| format!(r#"<object definition="Chest" hum="{note}" x="{x}" y="20"/>"#);
    let mut studio = Studio::new(
        &head,
        &[60, 160, 100, 80, 120].into_iter().zip(notes).map(hum).collect::<String>(),
    );
    studio.record(10);
    studio.play("A5");
    let heard = studio.record(30);
    assert_eq!(
        notes.map(|it| amplitude(&heard, it.1) > 0.01),
        [true, false, true, true, true, true]
    );
}

#[test]
fn frames_of_an_animation_are_footsteps() {
    let head = r#"<sound name="step" wave="square" tempo="1000" steps="4">A5</sound>
        <objectDefinition name="Pacer" extends="Walker">
          <displayModel src="Strip" sheet="4x1"><animation name="idle" frames="0"/><animation name="walk" frames="0-3" ms="100"/></displayModel>
          <frameSound animation="walk" frames="0, 3" sound="step"/>
        </objectDefinition>"#;
    let strip = isolume_assets::Image::filled(16, 4, [200; 4]);
    let xml = scene("", head, r#"<character id="pacer" definition="Pacer" x="40" y="20"/>"#);
    let compiled = Project::default().image("Strip", &strip).compile(&xml);
    assert_eq!(compiled.warnings(), []);
    let mut studio = Studio::of(compiled);
    assert_eq!(loudness(&studio.record(30)), 0.0);
    let pacer = studio.world.find_actor(ElementId::named("pacer")).unwrap();
    studio.world.actor_mut(pacer).unwrap().play(AnimationId::named("walk"));
    let steps: Vec<_> = (0..50).filter(|_| loudness(&studio.record(1)) > 0.05).collect();
    assert_eq!(steps, [0, 18, 24, 42, 48]);
}

#[test]
fn reloading_keeps_the_games_music_and_loops_and_takes_up_an_edit() {
    struct Idle;
    impl Game for Idle {
        fn start(_: &mut World<'_>) -> Result<Self, Error> {
            Ok(Self)
        }
        fn tick(&mut self, _: &mut World<'_>, _: Input) -> Result<(), Error> {
            Ok(())
        }
    }
    let start = |tune: &str, note: &str| {
        let head = sine("a", note, 1, "")
            + r#"<music name="one">C2</music><music name="two">D2</music><music name="three">E2</music>"#;
        let compiled = Project::default().compile(&scene(&format!("music='{tune}'"), &head, ""));
        let memory = vec![0; Idle::CAPACITIES.words()].leak();
        Engine::<Idle>::start(Box::leak(Box::new(compiled)).pack(), &Idle::CAPACITIES, memory)
            .unwrap()
    };
    let (mut first, mut second, mut third) =
        (start("one", "A4"), start("one", "A5"), start("three", "A5"));
    first.world_mut().play_music(MusicId::named("two"));
    first.world_mut().play_sound(Sound::new(A).looping());
    second.resume(first);
    assert_eq!(second.world().music(), Some(MusicId::named("two")));
    let (bank, mut mixer, mut samples) =
        (second.world().pack().sound_bank().unwrap(), Mixer::<1>::new(), [0; 4000]);
    second.world_mut().emit_sound(&mut |command| mixer.apply(&bank, command));
    mixer.render(&bank, &mut samples);
    assert!(amplitude(&samples.map(|it| f32::from(it) / 32768.0), 880.0) > 0.25);
    third.resume(second);
    assert_eq!(third.world().music(), Some(MusicId::named("three")));
}

#[test]
fn the_console_plays_effects_and_music() {
    let mut studio =
        Studio::new(&(sine("a", "A4", 1, "") + r#"<music name="one" wave="sine">A5</music>"#), "");
    let mut run = |line: &str| {
        let reply = Console::new()
            .run(&mut studio.world, &mut [], line, &mut String::new())
            .map_err(|it| it.to_string());
        let heard = studio.record(15);
        reply.map(|_| [440.0, 880.0].map(|it| amplitude(&heard, it) > 0.05))
    };
    assert_eq!(
        ["play a", "music one", "music off"].map(&mut run),
        [Ok([true, false]), Ok([true, true]), Ok([true, false])]
    );
    assert!(run("play b").unwrap_err().starts_with("there is no sound called `b`"));
    assert!(run("music a").unwrap_err().starts_with("there is no music called `a`"));
}

#[test]
fn a_save_keeps_the_music_the_loops_and_the_listener() {
    let head = sine("a", "A5", 1, "")
        + r#"<music name="one">C2</music><music name="two" wave="sine">A4</music>"#;
    let compiled = Project::default().compile(&scene("music='one'", &head, ""));
    for music in [Some(MusicId::named("two")), None] {
        let (mut saved, mut loaded) = (Studio::of(compiled.clone()), Studio::of(compiled.clone()));
        let listener = saved.world.spawn(DefinitionId::named("Walker"), away(500).level()).unwrap();
        saved.world.set_listener(Some(listener));
        saved.world.fade_to_music(music, 0);
        saved.world.play_sound(Sound::new(A).at(away(500)).looping());
        loaded.record(5);
        loaded
            .world
            .load_from(saved.world.save_to(&mut [0; 4096], &mut ()).unwrap(), &mut ())
            .unwrap();
        assert_eq!((loaded.world.hash(), loaded.world.music()), (saved.world.hash(), music));
        let heard = loaded.record(20);
        assert_eq!([440.0, 880.0].map(|it| amplitude(&heard, it) > 0.1), [music.is_some(), true]);
    }
}
