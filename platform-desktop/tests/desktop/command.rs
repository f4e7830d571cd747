use std::collections::BTreeSet;

use crate::support::{Folder, colours, play_gif, yard};

const INDEXED: u8 = 3;
const RGB: u8 = 2;
/// Where a PNG file gives its colour type.
const COLOUR_TYPE: usize = 25;

#[test]
fn render_writes_an_indexed_picture_of_the_size_asked_for() {
    let folder = Folder::new();
    let image = folder.render("HALL");
    assert_eq!(
        (image.width(), image.height(), folder.read("out.png")[COLOUR_TYPE]),
        (240, 240, INDEXED)
    );
    assert!(colours(&image).into_iter().collect::<BTreeSet<_>>().len() > 50);
    let large = folder.render("HALL --size 33x17 --scale 3");
    assert_eq!((large.width(), large.height()), (99, 51));
}

#[test]
fn the_debug_views_show_facings_and_light() {
    let folder = Folder::new();
    let facings: BTreeSet<_> =
        colours(&folder.render("HALL --view facing --size 900x600")).into_iter().collect();
    assert_eq!(facings, [0, 0xff, 0xff00, 0xff_0000, 0xff_ffff].into());
    assert_eq!(folder.read("out.png")[COLOUR_TYPE], RGB);

    // 40 below a red lamp of size 150, in a global light of 30%.
    let [r, g, b, _] =
        folder.render("yard.xml --view light --camera 128,128,0 --size 1x1").pixels()[0];
    assert!(r > 245 && g.abs_diff(77) < 10 && b == g, "{r} {g} {b}");
}

#[test]
fn camera_and_zoom_move_and_scale_the_picture() {
    let folder = Folder::new();
    let covered = |options: &str| {
        let image = folder.render(&format!("yard.xml --view facing --size 600x600 {options}"));
        colours(&image).into_iter().filter(|&it| it != 0).count()
    };
    assert_eq!(covered("--camera -2000,-2000.5,0"), 0);
    assert!(covered("").abs_diff(4 * covered("--zoom 0.5")) < 1000);
}

#[test]
fn a_pack_is_repeatable_and_draws_as_its_scenes_do() {
    let folder = Folder::new();
    folder.succeed("pack yard.xml HALL -o one.pack");
    folder.succeed("pack yard.xml HALL -o two");
    assert_eq!(folder.read("one.pack"), folder.read("two"));
    let light = |scene: &str| colours(&folder.render(&format!("{scene} --view light")));
    assert_eq!(light("two"), light("yard.xml"));
    assert_eq!(light("two --scene hall"), light("HALL"));
    let unknown = folder.run("check one.pack --scene attic");
    assert!(unknown.status == 1 && unknown.err.contains(r#"choose from "yard", "hall""#));
}

#[test]
fn check_reports_counts_and_the_size_of_the_pack() {
    let folder = Folder::new();
    folder.succeed("pack yard.xml -o yard.pack");
    let report = folder.succeed("check yard.xml");
    assert!(report.starts_with("yard: 2 planes, 1 hole, 0 actors, 1 light,"), "{report}");
    assert!(report.contains(&format!(" {} bytes of pack", folder.read("yard.pack").len())));
}

#[test]
fn a_gif_holds_a_motion_or_some_ticks() {
    let folder = Folder::new();
    folder.succeed("render HALL -o all.GIF --size 64x64");
    let (frames, _) = play_gif(&folder.read("all.GIF"));
    assert_eq!(frames.iter().collect::<BTreeSet<_>>().len(), 64);

    folder.write("fire.xml", yard("#ff8000", "").replace(r#"id="lamp""#, r#"flicker="60""#));
    folder.succeed("render fire.xml -o fire.gif --ticks 60 --scale 2");
    let (frames, delay) = play_gif(&folder.read("fire.gif"));
    assert_eq!((frames.len(), delay), (30, 100));
    assert!(frames[0] != frames[29]);
    assert!(frames[29] == colours(&folder.render("fire.xml --ticks 58 --scale 2")));
}

#[test]
fn bench_gives_a_hash_for_each_motion_and_draws_only_what_moves() {
    let folder = Folder::new();
    let bench = |options: &str| -> serde_json::Value {
        serde_json::from_str(&folder.succeed(&format!("bench HALL --json {options}"))).unwrap()
    };
    let [all, again, walk, still] =
        ["", "--motion all", "--motion walk", "--motion still"].map(bench);
    assert_eq!(all["hash"], again["hash"]);
    assert_eq!(
        BTreeSet::from([&all, &walk, &still].map(|it| it["hash"].as_str().unwrap())).len(),
        3
    );
    assert_eq!([&all["pixels_drawn"], &still["pixels_drawn"]], [240 * 240, 0]);
    for key in ["median_us", "p99_us", "cache_hit_rate", "ram_bytes"] {
        assert!(all[key].as_f64().unwrap() > 0.0, "{key}");
    }
    assert!(all["stages"]["draw"]["median_us"].is_f64());
    assert!(folder.succeed("bench HALL").contains(all["hash"].as_str().unwrap()));
}

#[test]
fn a_scene_too_big_for_the_default_pools_opens_and_needs_more_ram() {
    let folder = Folder::new();
    let crowd: String = (0..300)
        .map(|n| format!(r#"<object definition="Pot" x="{}" y="{}"/>"#, n % 20 * 12, n / 20 * 12))
        .collect();
    folder.write("crowd.xml", yard("#ffffff", &crowd));
    assert_eq!(folder.run("check crowd.xml").status, 1);
    assert!(colours(&folder.render("crowd.xml --placeholders --view facing")).contains(&0xff_ffff));
    let ram = |scene: &str| -> u32 {
        let report = folder.succeed(&format!("check {scene} --placeholders"));
        report.split_once(" bytes of RAM").unwrap().0.rsplit(' ').next().unwrap().parse().unwrap()
    };
    assert!(ram("crowd.xml") > ram("yard.xml") + 268 * 32);
}

#[test]
fn bad_input_is_status_1_and_leaves_every_file_alone() {
    let folder = Folder::new();
    folder.write("bad.xml", yard("#ffffff", r#"<floor width="wide" height="32"/>"#));
    folder.succeed("pack yard.xml -o yard.pack");
    folder.write("cut.bin", &folder.read("yard.pack")[..1000]);
    folder.write("empty.pack", "");
    folder.write("kept", "precious");
    let listing = || {
        let paths = std::fs::read_dir(folder.path("")).unwrap().map(|it| it.unwrap().path());
        paths.map(|path| (std::fs::read(&path).unwrap(), path)).collect::<BTreeSet<_>>()
    };
    let before = listing();
    for (arguments, mention) in [
        ("render bad.xml -o kept", "bad.xml:9:"),
        ("pack yard.xml bad.xml -o kept", "bad.xml:9:"),
        ("check bad.xml", "bad.xml:9:"),
        ("view bad.xml", "bad.xml:9:"),
        ("bench missing.xml --json", "missing.xml"),
        ("check .", "-->"),
        ("render cut.bin -o kept", "cut short"),
        ("check empty.pack", "not a pack"),
        ("render yard.xml -o ./yard.xml", "own files"),
        ("render yard.xml -o nowhere/out.png", "nowhere/out.png"),
        #[cfg(target_os = "linux")]
        ("view yard.xml", "no display"),
    ] {
        let ran = folder.run(arguments);
        assert_eq!((ran.status, ran.out.as_str()), (1, ""), "{arguments}");
        assert!(
            ran.err.contains(mention) && ran.err.contains("help: "),
            "{arguments}: {}",
            ran.err
        );
    }
    assert!(listing() == before);
}

#[test]
fn bad_usage_is_status_2() {
    let folder = Folder::new();
    folder.succeed("pack yard.xml -o yard.pack");
    for arguments in [
        "",
        "draw yard.xml",
        "render yard.xml",
        "pack -o out",
        "check yard.xml --size 0x10",
        "check yard.xml --size 5000x10",
        "check yard.xml --zoom NaN",
        "check yard.xml --zoom -1",
        "check yard.xml --camera 1,2",
        "check yard.pack --zoom 2",
        "pack yard.pack yard.xml -o out",
        "bench yard.xml --motion run",
        "render yard.xml -o out --view depth",
        "render yard.xml -o out.gif --view light",
        "render yard.xml -o out.png --motion walk",
        "render yard.xml -o out.jpg",
        "pack yard.xml -o out.png",
        "render yard.xml -o out.png --size 4096x4096 --scale 16",
        "view yard.xml --size 4096x4096 --scale 16",
        "render yard.xml -o out.gif --size 4096x1 --scale 16",
    ] {
        let ran = folder.run(arguments);
        assert!(ran.status == 2 && !ran.err.is_empty(), "{arguments}: {}", ran.err);
    }
}

#[test]
fn every_command_has_help_with_an_example() {
    let folder = Folder::new();
    let with_a_scene = ["view", "render", "check", "pack", "bench", "console"];
    let others = [("new", "mygame"), ("firmware", "picosystem")];
    for (name, argument) in with_a_scene.map(|it| (it, "hall.xml")).into_iter().chain(others) {
        let help = folder.succeed(&format!("{name} --help"));
        assert!(help.contains(&format!("\n  isolume {name} {argument}")), "{help}");
        let summary = help.lines().next().unwrap();
        assert!(folder.succeed("--help").contains(summary) && !summary.starts_with("Usage"));
    }
}

#[test]
fn the_console_runs_every_line_and_fails_if_any_did() {
    let folder = Folder::new();
    let hero = r#"<character id="hero" definition="Any" x="40" y="40" z="30"/>"#;
    // A stand-in is too tall for the usual door.
    folder.write("yard.xml", yard("#ff0000", hero).replace(r#"height="48""#, r#"height="60""#));
    let script = "tick 60\r\nwalk hero 40 200\nopen /usr/scene/door\nwalk /usr/scene/hero 40 200\n\
                  tick 600\nshot out.png\nget /usr/scene/hero position";
    folder.write("script", script);
    let mut command = folder.isolume("console yard.xml --placeholders --size 50x40");
    let ran = command.stdin(std::fs::File::open(folder.path("script")).unwrap()).output().unwrap();
    let errors = String::from_utf8(ran.stderr).unwrap();
    assert_eq!((ran.status.code(), &ran.stdout[..]), (Some(1), &b"40 200 0\n"[..]), "{errors}");
    assert!(errors.contains("no path") && errors.contains("standard input:2:"), "{errors}");
    assert_eq!(folder.image("out.png").width(), 50);
    assert_eq!(folder.succeed("console HALL"), "");
}

#[test]
fn the_console_writes_what_its_ticks_sounded_and_check_lists_the_sounds() {
    let folder = Folder::new();
    let head = r#"<light intensity="50"/><sound name="beep" tempo="240">A4</sound><music name="tune">C4</music>"#;
    folder.write("quiet.xml", format!("<scene><head>{head}</head><body/></scene>"));
    folder.write("script", "tick 30\nplay beep\ntick 31");
    let script = std::fs::File::open(folder.path("script")).unwrap();
    let ran = folder.isolume("console quiet.xml --audio out.wav").stdin(script).output().unwrap();
    assert!(ran.status.success(), "{ran:?}");
    let file = std::fs::read(folder.path("out.wav")).unwrap();
    assert_eq!(
        file[8..40],
        *b"WAVEfmt \x10\0\0\0\x01\0\x01\0\x22\x56\0\0\x44\xac\0\0\x02\0\x10\0data"
    );
    let samples = file[44..].as_chunks::<2>().0;
    let is_heard = |it: &[u8; 2]| *it != [0, 0];
    let heard = [samples.iter().position(is_heard), samples.iter().rposition(is_heard)];
    assert_eq!(samples.len(), 61 * 22_050 / 60);
    assert!(matches!(heard, [Some(11_025..11_030), Some(16_200..16_540)]), "{heard:?}");

    let report = folder.succeed("check quiet.xml");
    for line in ["bytes of sound, in flash\n", "   music tune, 1 channel\n", "   sound beep\n"] {
        assert!(report.contains(line), "{report}");
    }
}

#[test]
fn messages_that_nobody_reads_do_not_change_what_a_command_does() {
    let folder = Folder::new();
    folder.write("dark.xml", "<scene><body/></scene>");
    let pack = |output: &str| {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = folder.command(env!("CARGO_BIN_EXE_isolume"));
        command.args(["pack", "dark.xml", "-o", output]).stderr(writer).status().unwrap().code()
    };
    assert!(pack("dark.pack") == Some(0) && folder.path("dark.pack").exists());
    assert_eq!(pack("no/dark.pack"), Some(1));
}

#[test]
fn an_output_never_replaces_a_file_of_another_kind() {
    let folder = Folder::new();
    folder.succeed("render yard.xml -o picture --size 8x8");
    let files = [
        ("cellar.xml", b"<scene/>".to_vec()),
        ("lib.rs", b"fn main() {}".to_vec()),
        ("Makefile", b"all:".to_vec()),
        ("scene.pack", b"\n<scene/>".to_vec()),
        ("picture.pack", folder.read("picture")),
    ];
    for (name, bytes) in files {
        folder.write(name, &bytes);
        let ran = folder.run(&format!("pack yard.xml -o {name}"));
        assert!(ran.status == 1 && ran.err.contains("would replace"), "{name}: {}", ran.err);
        assert_eq!(folder.read(name), bytes);
    }
    folder.write("damaged.pack", "ISOL");
    folder.succeed("pack yard.xml -o damaged.pack");
    folder.succeed("render damaged.pack -o picture --size 8x8");
}

#[test]
#[cfg(unix)]
fn an_output_respects_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new();
    folder.write("cellar.xml", "<scene/>");
    symlink("cellar.xml", folder.path("cellar.pack")).unwrap();
    assert_eq!(folder.run("pack yard.xml -o cellar.pack").status, 1);
    assert_eq!(folder.read("cellar.xml"), b"<scene/>");

    symlink("real.pack", folder.path("link.pack")).unwrap();
    folder.succeed("pack yard.xml -o link.pack");
    let mode = |name| folder.path(name).metadata().unwrap().permissions().mode() & 0o777;
    assert!(folder.path("link.pack").is_symlink() && mode("real.pack") == mode("cellar.xml"));
    for (bits, status) in [(0o444, 1), (0o604, 0)] {
        std::fs::set_permissions(folder.path("real.pack"), PermissionsExt::from_mode(bits))
            .unwrap();
        assert_eq!(folder.run("pack yard.xml -o link.pack").status, status);
        assert_eq!(mode("real.pack"), bits);
    }
}

#[test]
fn the_console_reads_marked_utf16_and_names_a_line_that_is_not_utf8() {
    let folder = Folder::new();
    let run = |script: &[u8]| {
        folder.write("script", script);
        let script = std::fs::File::open(folder.path("script")).unwrap();
        folder.isolume("console yard.xml").stdin(script).output().unwrap()
    };
    let marked = "\u{feff}ls /usr/scene\r\n";
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let plain = run(b"ls /usr/scene");
    assert!(plain.status.success() && run(&utf16) == plain && run(marked.as_bytes()) == plain);
    let errors = String::from_utf8(run(b"tick 1\nshot caf\xe9.png").stderr).unwrap();
    assert!(errors.contains("UTF-8") && errors.contains("standard input:2:"), "{errors}");
}
