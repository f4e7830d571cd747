//! Saves as files: the console's, a game's, and those that a replay carries.

use isolume_core::{SaveError, Saves};
use isolume_desktop::FileStorage;

use crate::support::{Folder, yard};

const HERO: &str = r#"<character id="hero" definition="Any" x="40" y="140"/>"#;

/// What the console prints, and its errors.
fn console(folder: &Folder, script: &str) -> [String; 2] {
    folder.write("script", script);
    let script = std::fs::File::open(folder.path("script")).unwrap();
    let ran = folder.isolume("console yard.xml --placeholders").stdin(script).output().unwrap();
    assert_eq!(ran.status.success(), !String::from_utf8_lossy(&ran.stderr).contains("error"));
    [ran.stdout, ran.stderr].map(|it| String::from_utf8(it).unwrap())
}

#[test]
fn the_console_saves_and_loads_and_loses_nothing_when_it_cannot() {
    let folder = Folder::new();
    let statue = r#"<object id="statue" definition="Any" x="200" y="40"/>"#;
    folder.write("yard.xml", yard("#ff0000", &[HERO, statue].concat()));
    let rest = "tick 50\nget hero position\nget door open\nget /sys/servers/game hash\n";
    let [played, _] = console(
        &folder,
        &format!("open door\nwalk hero 200 200\ntick 20\nsave \"my game.sav\"\n{rest}"),
    );
    assert_eq!(console(&folder, &format!("rm hero\nload \"my game.sav\"\n{rest}"))[0], played);

    let (whole, scene) = (folder.read("my game.sav"), folder.read("yard.xml"));
    folder.write("cut.sav", &whole[..whole.len() - 4]);
    let hash = "get /sys/servers/game hash\n";
    let [hashes, errors] = console(
        &folder,
        &format!(
            "{hash}load cut.sav\nload yard.xml\nload none\nsave yard.xml\nsave no/where\n{hash}"
        ),
    );
    assert_eq!(hashes.lines().next(), hashes.lines().last());
    assert!(
        errors.contains("cannot load cut.sav: the save is damaged")
            && errors.contains("5 commands failed"),
        "{errors}"
    );
    assert_eq!((folder.read("yard.xml"), folder.read("cut.sav").len()), (scene, whole.len() - 4));

    folder.write("yard.xml", yard("#ff0000", HERO));
    let [updated, _] = console(&folder, &format!("load \"my game.sav\"\n{rest}"));
    let lines: Vec<_> = updated.lines().collect();
    assert_eq!(lines[0], "skipped what no longer exists: actor `statue` in `yard`");
    assert_eq!(lines[1..3], played.lines().collect::<Vec<_>>()[..2]);
}

#[test]
fn a_damaged_file_is_refused_and_is_kept_when_its_slot_is_used_again() {
    let (folder, mut buffer, mut score) = (Folder::new(), [0; 64], 0_u32);
    let mut storage = FileStorage::new(folder.path("new/game"));
    let mut saves = Saves::new(&mut storage, &mut buffer);
    assert_eq!((saves.read_record(1, &mut score), saves.erase(1)), (Err(SaveError::Empty), Ok(())));
    for (attempt, damage) in [(1, &b"ISOSAVE\x1a"[..]), (2, b"rubbish")] {
        saves.write_record(1, &mut 5_u32).unwrap();
        folder.write("new/game/slot-1.save", damage);
        assert_eq!(saves.read_record(1, &mut score), Err(SaveError::Damaged));
        saves.write_record(1, &mut 6_u32).unwrap();
        assert_eq!(folder.read(&format!("new/game/slot-1.kept-{attempt}.save")), damage);
    }
    assert_eq!((saves.read_record(1, &mut score), score), (Ok(()), 6));
    assert_eq!(std::fs::read_dir(folder.path("new/game")).unwrap().count(), 3);
}

#[test]
fn check_counts_the_hero_who_comes_into_the_fullest_scene() {
    let folder = Folder::new();
    let check = |things: usize| {
        let thing = |n| format!(r#"<object definition="Any" x="{}" y="20"/>"#, 4 * n);
        folder.write("yard.xml", yard("#ff0000", HERO));
        folder.write("hall.xml", yard("#ff0000", &(0..things).map(thing).collect::<String>()));
        folder.succeed("pack yard.xml hall.xml --placeholders -o game.pack");
        folder.succeed("check game.pack --board picosystem")
    };
    assert!(check(31).contains("remembered in Capacities::SMALL"));
    let report = check(32);
    assert!(
        report.contains("SMALL.with(Pool::Actors, 33);") && report.contains("pool of 33 actors"),
        "{report}"
    );
}

#[cfg(target_os = "linux")]
mod window {
    use std::process::Command;

    use isolume_core::prelude::*;
    use isolume_desktop::Desktop;

    use crate::support::{Folder, compile, yard};
    use crate::x11::TestWindow;

    /// Counts presses of A in its own field and in a light's size, and saves only as it quits.
    struct Tally(i32);

    impl Game for Tally {
        const SCREEN: Size = Size::new(32, 32);
        const SAVE_NAME: Option<&'static str> = Some("../tally");

        fn start(world: &mut World<'_>) -> Result<Self, Error> {
            let mut game = Self(0);
            let _ = world.load_game(0, &mut game);
            println!("started at {}", game.0);
            Ok(game)
        }

        fn tick(&mut self, world: &mut World<'_>, input: Input) -> Result<(), Error> {
            if input.pressed(Button::A) {
                self.0 += 1;
                world.add_light(Light::new(Vec3::ZERO, Fx::from_int(self.0), Rgb::WHITE))?;
                println!("counted {}", self.0);
            }
            Ok(())
        }

        fn fields(&mut self, fields: &mut Fields<'_>) {
            fields.field("count", &mut self.0);
        }

        fn quit(&mut self, world: &mut World<'_>) -> Result<(), Error> {
            Ok(world.save_game(0, self)?)
        }
    }

    /// The calling test again, which this time plays the game and gets no further than here.
    fn tally(folder: &Folder) -> Command {
        let mut command = folder.command(std::env::current_exe().unwrap());
        let test = std::thread::current().name().unwrap().to_owned();
        command.args([&test, "--exact", "--nocapture"]).env("PLAY_TALLY", "1");
        command.env("XDG_DATA_HOME", folder.path("data")).env_remove("ISOLUME_SAVES");
        command
    }

    #[test]
    fn a_game_saves_as_its_window_closes_and_a_replay_leaves_the_players_saves_alone() {
        if std::env::var_os("PLAY_TALLY").is_some() {
            return Desktop::new("Tally", compile(&yard("#ff0000", "")).bytes())
                .run::<Tally>()
                .unwrap();
        }
        let folder = Folder::new();
        for count in 1..=2 {
            let window = TestWindow::open(&folder, tally(&folder), "Tally");
            window.xdotool("key z");
            window.expect_log(&format!("counted {count}"), 1);
            window.xdotool("key F8");
            window.expect_log(&format!("tally-{count}.replay"), 1);
            window.quit("ctrl+q");
        }
        let saved = folder.read("data/___tally/slot-0.save");
        let mut replaying = tally(&folder);
        replaying.env("ISOLUME_REPLAY", "tally-2.replay");
        let window = TestWindow::open(&folder, replaying, "Tally");
        window.expect_log("started at 1", 1);
        window.expect_log("The replay ended as it was recorded", 1);
        window.quit("ctrl+q");
        assert_eq!(folder.read("data/___tally/slot-0.save"), saved);
    }
}
