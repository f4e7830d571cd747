//! The console and the namespace.

use crate::field::*;
use isolume_core::*;

fn house() -> World<'static> {
    let rest = r#"<object id="chest" definition="Chest" x="20" y="200"/><light id="lamp" x="9" size="50"/>
        <camera id="eye" x="1" y="2" z="3"/><wall id="front" src="White" x="160" size="320" height="64" direction="vertical">
        <hole id="door" u="144" v="0" width="32" height="48"/></wall>"#;
    field(&kind("Guard", r#"<entity side="red" gold="3"/>"#), &format!("{HERO}{rest}"))
}

#[test]
fn commands_print_what_the_manual_says() {
    let world = &mut house();
    for (commands, printed) in [
        ("ls /", "lib node side sys usr"),
        ("ls /sys/servers/", "console game message time"),
        ("ls /usr/scene", "hero chest lamp eye front door"),
        ("; # a remark; get /usr/scene/hero position", "20 20 0"),
        ("set hero heading 30; get hero heading; set hero heading -90; get hero heading", "30 270"),
        ("set hero scale 0.5; get hero scale; set hero scale 1; get hero hp", "0.5 100"),
        ("set hero max_speed 10; set hero velocity 90 0 0; tick 60; get hero position", "110 20 0"),
        (
            "send hero stop; send hero hit=2.5 3; tick 2; get hero hp; tick 1; get hero hp",
            "100 97.5",
        ),
        ("new /lib/Guard \"a very long näme\" 50 50 0; ls /side/red", "a very long näme"),
        ("get \"/side/red/a very long näme\" gold; get /lib/Guard gold", "3 3"),
        ("send /side/red destroy; tick 1; get /side/red count", "0"),
        ("set lamp colour 1 2 3; get lamp colour; set lamp on off; get lamp on", "1 2 3 0"),
        ("get eye position; get /sys/servers/time ticks", "1 2 3 64"),
        (
            "open door; get door open; set hero max_speed 60; walk hero 300 20; tick 600; get hero position",
            "1 300 20 0",
        ),
        ("close door; rm chest; rm lamp; ls /usr/scene", "hero eye front door"),
    ] {
        assert_eq!(say(world, commands).replace('\n', " "), printed, "{commands}");
    }
}

#[test]
fn every_listed_variable_can_be_read() {
    let world = &mut house();
    let servers = ["time", "message", "game", "console"].map(|it| format!("/sys/servers/{it}"));
    for path in servers.iter().map(String::as_str).chain([
        "hero",
        "chest",
        "lamp",
        "eye",
        "door",
        "/lib/Guard",
    ]) {
        for variable in say(world, &format!("ls {path}")).split('\n') {
            assert_eq!(say(world, &format!("get {path} {variable}")).lines().count(), 1);
        }
    }
}

#[test]
fn a_bad_command_says_why_and_changes_nothing() {
    let world = &mut house();
    say(world, "get hero hp; get chest hp; tick 1");
    for (line, cause) in [
        ("jump hero", "no command `jump`"),
        ("get /usr/scene/nobody hp", "nothing at `/usr/scene/nobody`"),
        ("set hero mana 1", "no variable `mana`"),
        ("set hero position 1 2", "missing"),
        ("set hero position 1 2 3 4", "no use for `4`"),
        ("set hero hp 99999", "no number `99999`"),
        ("set /sys/servers/time ticks 4", "cannot change `ticks`"),
        ("new /lib/Guard lamp 1 2 3", "already a `lamp`"),
        ("new /lib/Guard a/b 1 2 3", "cannot use the id"),
        ("walk hero 300 20", "no path"),
        ("steer chest 1 2 3", "an object cannot move"),
        ("open hero", "no hole"),
        ("rm /lib", "cannot remove"),
        ("tick -1", "cannot count"),
    ] {
        let (before, out) = (world.hash(), &mut String::new());
        let error = Console::new().run(world, &mut [], line, out).unwrap_err().to_string();
        assert!(
            error.contains(cause) && out.is_empty() && world.hash() == before,
            "{line}: {error}"
        );
    }
}

#[test]
fn typed_bytes_are_edited_into_lines() {
    let (world, mut console, mut out) = (&mut house(), Console::new(), String::new());
    let typed = [
        b"get hero h\xc3\xa4\x7fp\r\n",
        &[b'x'; 200][..],
        b"\n\xff\nshot a\nget /sys/servers/console commands\n",
    ];
    typed.concat().into_iter().for_each(|byte| console.feed(world, &mut [], byte, &mut out));
    let starts =
        ["100", "error: the line is too long", "error: the line is not", "error: `shot`", "3"];
    assert!(
        out.lines().count() == 5 && out.lines().zip(starts).all(|(line, it)| line.starts_with(it)),
        "{out}"
    );
}

#[test]
fn no_mixture_of_commands_and_extreme_values_panics() {
    let numbers = ["0", "1", "-1", "0.0001", "32767", "-32767", "100", "7.5"];
    for seed in 0..12 {
        let (world, mut random) = (&mut house(), fastrand::Rng::with_seed(seed));
        let variables = say(world, "ls hero");
        for _ in 0..150 {
            let [x, y, z] = [(); 3].map(|()| random.choice(numbers).unwrap());
            let variable = random.choice(variables.lines().collect::<Vec<_>>()).unwrap();
            let who = random.choice(["hero", "chest", "new"]).unwrap();
            let lines = [
                format!("set {who} {variable} {x}"),
                format!(
                    "set {who} {} {x} {y} {z}",
                    random.choice(["position", "velocity", "force"]).unwrap()
                ),
                format!("{} {who} {x} {y} {z}", random.choice(["walk", "steer"]).unwrap()),
                format!("new /lib/Guard new {x} {y} {z}"),
            ];
            let _ = Console::new().run(
                world,
                &mut [],
                &random.choice(lines).unwrap(),
                &mut String::new(),
            );
            say(world, "tick 1");
        }
        assert_eq!(world.ticks(), 150);
    }
}
