use std::process::Command;

use isolume_core::{Button, Canvas, ElementId, Error, Game, Input, Point, Rect, Rgb, Size, World};
use isolume_desktop::{Desktop, Key, Keys};

use crate::support::{Folder, colours, compile, play_gif, yard};
use crate::x11::{TestWindow, eventually};

/// Prints its input, and shows its presses of A as a green bar.
struct Echo {
    presses: u32,
}

impl Game for Echo {
    const SCREEN: Size = Size::new(160, 120);

    fn start(world: &mut World<'_>) -> Result<Self, Error> {
        world.find_light(ElementId::named("lamp")).map(|_| Self { presses: 0 })
    }

    fn tick(&mut self, world: &mut World<'_>, input: Input) -> Result<(), Error> {
        self.presses += u32::from(input.pressed(Button::A));
        for button in [Button::A, Button::B, Button::Y].into_iter().filter(|&it| input.pressed(it))
        {
            println!("pressed {button:?}");
        }
        if input.pressed(Button::Click) {
            println!("click {:?}", input.pointer().map(|it| (it.x, it.y)));
        }
        world.find_hole(ElementId::named("door")).map(drop)
    }

    fn overlay(&self, _: &World<'_>, canvas: &mut Canvas<'_>) {
        canvas.fill(Rect::new(0, 60, 10 * self.presses, 1), Rgb::hex(0xff00));
        canvas.print(Point::new(2, 2), format_args!("{} presses", self.presses));
    }

    fn resume(&mut self, _: &mut World<'_>, earlier: Self) {
        *self = earlier;
    }
}

/// A command that plays [`Echo`] in `folder`. It is the calling test again, which this time
/// gets no further than here.
fn echo(folder: &Folder) -> Command {
    if std::env::var_os("PLAY_ECHO").is_some() {
        // Exiting skips destructors.
        std::fs::remove_dir_all(folder.path("")).unwrap();
        let content = compile(&yard("#ff0000", ""));
        let keys = Keys::default().bind(Key::Escape, Button::Y);
        let desktop = Desktop::new("Echo!", content.bytes()).keys(keys).scale(2);
        desktop.reload(&["yard.xml"]).run::<Echo>().unwrap();
        std::process::exit(0);
    }
    let mut command = folder.command(std::env::current_exe().unwrap());
    let test = std::thread::current().name().unwrap().to_owned();
    command.args([&test, "--exact", "--nocapture"]).env("PLAY_ECHO", "1");
    command
}

fn green_bar(window: &TestWindow) -> usize {
    window.pixels([0, 120], [320, 1]).into_iter().filter(|&it| it == 0xff00).count() / 20
}

#[test]
fn every_tap_reaches_the_game_and_keys_can_be_changed() {
    let folder = Folder::new();
    let mut game = echo(&folder);
    game.env("ISOLUME_KEYS", "j=b");
    let window = TestWindow::open(&folder, game, "Echo");
    window.xdotool("key --delay 0 z z space z z j Escape");
    window.expect_log("pressed A", 5);
    window.expect_log("pressed B", 1);
    window.expect_log("pressed Y", 1);
    eventually("the overlay", || green_bar(&window) == 5);
    window.quit("ctrl+q");
}

#[test]
fn resizing_keeps_pixels_square_and_the_mouse_on_them() {
    let folder = Folder::new();
    let window = TestWindow::open(&folder, echo(&folder), "Echo");
    let click = |x, y, expected: &str| {
        window.xdotool(&format!("mousemove {x} {y} sleep 0.1 mousedown 1"));
        window.expect_log(&format!("click {expected}"), 1);
        window.xdotool("mouseup 1 sleep 0.3");
    };
    click(101, 51, "Some((50, 25))");
    window.xdotool("key F12 windowsize WINDOW 700 400");
    window.expect_log("echo-1.png", 1);
    let tripled = colours(&folder.image("echo-1.png").resized(480, 360));
    eventually("the larger picture", || window.pixels([110, 20], [480, 360]) == tripled);
    assert!(window.pixels([0, 0], [110, 300]).iter().all(|&it| it == 0));
    click(589, 20, "Some((159, 0))");
    click(109, 200, "None");
    window.xdotool("mousemove 110 20 sleep 0.1 click --repeat 9 --delay 0 1");
    window.expect_log("click Some((0, 0))", 9);

    window.xdotool("windowsize WINDOW 9 5 key F1 F2 F6 sleep 0.2 key F9 sleep 0.2 key F9");
    window.expect_log("echo-1.gif", 1);
    assert!(play_gif(&folder.read("echo-1.gif")).0[0] == colours(&folder.image("echo-1.png")));
    window.quit("ctrl+q");
}

#[test]
fn a_running_game_follows_edits_and_outlives_bad_ones() {
    let folder = Folder::new();
    let window = TestWindow::open(&folder, echo(&folder), "Echo");
    let is_lit = |channel: u32| {
        let colour = window.pixels([160, 180], [1, 1])[0];
        [0, 8, 16].into_iter().max_by_key(|shift| colour >> shift & 0xff) == Some(channel)
    };
    window.xdotool("key z z");
    eventually("red light", || is_lit(16) && green_bar(&window) == 2);
    folder.write("yard.xml", yard("#0000ff", "").replace("lamp", "lump"));
    window.expect_log("the game cannot start: no such light", 1);
    window.xdotool("key z");
    eventually("play to go on", || is_lit(16) && green_bar(&window) == 3);
    folder.write("yard.xml", yard("#0000ff", "").replace("door", "hatch"));
    window.expect_log("the game has stopped: no such hole", 1);
    folder.write("yard.xml", yard("#00c000", ""));
    window.expect_log("Reloaded", 2);
    window.xdotool("key z");
    eventually("green light", || is_lit(8) && green_bar(&window) == 4);
    window.quit("ctrl+q");
}

#[test]
fn a_session_is_saved_and_replayed_until_the_console_changes_the_world() {
    let folder = Folder::new();
    let window = TestWindow::open(&folder, echo(&folder), "Echo");
    window.xdotool("key z z z");
    window.expect_log("pressed A", 3);
    window.xdotool("key F8");
    window.expect_log("echo-1.replay", 1);
    window.quit("ctrl+q");

    let replaying = |file: &str| {
        let mut game = echo(&folder);
        game.env("ISOLUME_REPLAY", file);
        game
    };
    let window = TestWindow::open(&folder, replaying("echo-1.replay"), "Echo");
    window.expect_log("The replay ended as it was recorded", 1);
    eventually("the replay's presses", || green_bar(&window) == 3);
    window.xdotool("key F7 sleep 0.2 key s h o t space a period p n g Return");
    window.xdotool("key o p e n space d o o r Return sleep 0.2 key F7 F8");
    window.expect_log("the console or an edit has changed the world", 1);
    assert_eq!(folder.image("a.png").width(), 160);
    window.quit("ctrl+q");

    // With no display it is checked at once. The recorded hash starts at byte 16.
    let mut astray = folder.read("echo-1.replay");
    astray[16] ^= 1;
    folder.write("astray", astray);
    assert!(replaying("echo-1.replay").output().unwrap().status.success());
    for (file, cause) in [("astray", "ended differently"), ("absent", "cannot read absent")] {
        let output = replaying(file).output().unwrap();
        assert!(!output.status.success());
        assert!(String::from_utf8(output.stderr).unwrap().contains(cause), "{file}");
    }
}

#[test]
fn with_no_display_a_game_writes_a_picture_and_says_where() {
    let folder = Folder::new();
    let mut game = echo(&folder);
    folder.write("echo-1.png", "precious");
    let output = game.output().unwrap();
    assert!(output.status.success());
    assert!(String::from_utf8(output.stdout).unwrap().contains("/echo-2.png"));
    assert_eq!(
        (folder.image("echo-2.png").width(), folder.read("echo-1.png")),
        (320, b"precious".into())
    );
}

#[test]
fn view_keeps_its_camera_through_good_and_bad_edits() {
    let folder = Folder::new();
    let view = folder.isolume("view yard.xml --camera 128,128,0 --scale 2");
    let window = TestWindow::open(&folder, view, "yard");
    let screen = || window.pixels([0, 0], [480, 480]);
    let expect = |what: &str, camera: &str| {
        let picture = colours(&folder.render(&format!("yard.xml --scale 2 --camera {camera}")));
        eventually(what, || screen() == picture);
        picture
    };
    expect("the scene", "128,128,0");
    window.xdotool("mousemove 240 240 sleep 0.1 mousedown 1 sleep 0.5 mousemove 200 240");
    expect("the drag", "138,138,0");
    window.xdotool("mouseup 1");

    folder.write("draft", yard("#0000ff", r#"<camera x="0" y="0" z="0"/>"#));
    std::fs::rename(folder.path("draft"), folder.path("yard.xml")).unwrap();
    let blue = expect("the edit", "138,138,0");

    folder.write("yard.xml", yard("#00ff00", "<floor"));
    eventually("the error", || window.log().contains("--> yard.xml:"));
    let lower_half = 480 * 240..;
    eventually("the error over the old scene", || {
        let screen = screen();
        screen.contains(&0xff_7468) && screen[lower_half.clone()] == blue[lower_half.clone()]
    });
    std::fs::remove_file(folder.path("yard.xml")).unwrap();
    window.expect_log("--> yard.xml\n", 1);
    folder.write("yard.xml", yard("#00ff00", ""));
    expect("the repair", "138,138,0");
    window.quit("Escape");
}

#[test]
fn each_tool_key_shows_and_hides_something() {
    let folder = Folder::new();
    let picture = colours(&folder.render("HALL --scale 2"));
    let window = TestWindow::open(&folder, folder.isolume("view HALL --scale 2"), "hall");
    let is_plain = || window.pixels([0, 0], [480, 480]) == picture;
    eventually("the scene", is_plain);
    for key in 1..=6 {
        window.xdotool(&format!("key F{key}"));
        eventually("a tool to show", || !is_plain());
        window.xdotool(&format!("key F{key}"));
        eventually("a tool to go", is_plain);
    }
    window.quit("Escape");
}
