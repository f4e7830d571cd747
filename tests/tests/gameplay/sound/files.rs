//! WAV files, jsfxr's JSON, and files that are wrong.

use super::modules::{Kind, module};
use super::signal::{amplitude, duration, frequency, loudness};
use super::*;
use std::f64::consts::TAU;

/// With the bytes of a sample.
#[derive(Clone, Copy, Debug)]
pub enum Encoding {
    Integer(usize),
    Float(usize),
}

/// A second of sound, with a chunk of odd length before it. Over two channels use the extensible header.
pub fn wav(rate: u32, channels: usize, encoding: Encoding, value: impl Fn(f64) -> f64) -> Vec<u8> {
    let sample = |value: f64| match encoding {
        Encoding::Integer(1) => vec![(value * 128.0 + 128.5) as u8],
        Encoding::Integer(width) => {
            ((value * -f64::from(i32::MIN)) as i32).to_le_bytes()[4 - width..].to_vec()
        }
        Encoding::Float(4) => (value as f32).to_le_bytes().to_vec(),
        Encoding::Float(_) => value.to_le_bytes().to_vec(),
    };
    let data: Vec<u8> = (0..rate)
        .flat_map(|it| sample(value(f64::from(it) / f64::from(rate))).repeat(channels))
        .collect();
    let (tag, width) = match encoding {
        Encoding::Integer(width) => (1, width as u32),
        Encoding::Float(width) => (3, width as u32),
    };
    let (frame, pair) = (width * channels as u32, |low: u32, high: u32| low | high << 16);
    let mut format = vec![
        pair(if channels > 2 { 0xfffe } else { tag }, channels as u32),
        rate,
        rate * frame,
        pair(frame, 8 * width),
    ];
    if channels > 2 {
        format.extend([pair(22, 8 * width), 0, tag, 0, 0, 0]);
    }
    let chunk = |name: &[u8], content: &[u8]| {
        [name, &(content.len() as u32).to_le_bytes(), content, &[0][..content.len() % 2]].concat()
    };
    let chunks = [
        b"WAVE".to_vec(),
        chunk(b"fmt ", bytemuck::cast_slice(&format)),
        chunk(b"note", b"odd"),
        chunk(b"data", &data),
    ];
    chunk(b"RIFF", &chunks.concat())
}

fn tone(time: f64) -> f64 {
    0.5 * (TAU * 440.0 * time).sin()
}

fn played(name: &str, file: impl AsRef<[u8]>) -> Vec<f32> {
    let compiled = Project::default().file(&format!("art/{name}"), file).compile(&scene(
        "",
        r#"<sound name="it" src="it"/>"#,
        "",
    ));
    assert_eq!(compiled.warnings(), []);
    let mut studio = Studio::of(compiled);
    studio.play("it");
    studio.record(70)
}

/// Every warning and error, with its remedy.
fn complaints(project: &Project, attributes: &str, head: &str) -> String {
    match project.compiler(&[("test", &scene(attributes, head, ""))]).compile() {
        Ok(compiled) => compiled.warnings().iter().map(ToString::to_string).collect(),
        Err(error) => error.to_string(),
    }
}

#[test]
fn any_rate_depth_and_count_of_channels_sounds_the_same() {
    use Encoding::*;
    for (rate, channels, encoding) in [
        (8000, 1, Integer(1)),
        (22_050, 1, Integer(2)),
        (44_100, 2, Integer(2)),
        (48_000, 6, Integer(3)),
        (96_000, 2, Integer(4)),
        (32_000, 3, Float(4)),
        (11_025, 1, Float(8)),
    ] {
        let heard = played("It.WAV", wav(rate, channels, encoding, tone));
        assert_near(frequency(&heard[..RATE - 100]), 440.0, 0.0005);
        assert_near(amplitude(&heard[..RATE], 440.0), 0.5, 0.015);
        assert_near(duration(&heard), 1.0, 0.001);
    }
}

#[test]
fn what_is_too_high_for_the_mixer_is_filtered_out_and_not_folded_down() {
    let both = |time: f64| tone(time) + 0.4 * (TAU * 15_000.0 * time).sin();
    let heard = played("it.wav", wav(48_000, 1, Encoding::Integer(2), both));
    assert!(amplitude(&heard[..RATE], 22_050.0 - 15_000.0) < 0.002);
}

#[test]
fn a_wav_from_a_pipe_has_no_length_and_a_wav_can_be_music() {
    let mut file = wav(22_050, 1, Encoding::Integer(2), tone);
    file[52..56].fill(255);
    let project = Project::default().file("art/it.wav", file);
    let heard =
        Studio::of(project.compile(&scene("music='it'", r#"<music name="it" src="it"/>"#, "")))
            .record(200);
    assert_near(amplitude(&heard, 440.0), 0.5, 0.015);
}

const RECIPE: &str = r#"{"oldParams": true, "wave_type": 0, "p_env_attack": 0, "p_env_sustain": 0.3,
  "p_env_decay": 0.4, "p_base_freq": 0.4, "p_arp_mod": 0.6, "p_arp_speed": 0.5, "p_lpf_freq": 1, "sound_vol": 0.25}"#;

#[test]
fn a_jsfxr_recipe_has_the_pitches_length_and_loudness_that_jsfxr_gives_it() {
    let heard = played("it.json", format!("\u{feff}{}", RECIPE.replace('\n', "\r\n")));
    // The periods are 621 and 419 eighths of a sample at 44,100 Hz.
    assert_near(frequency(&heard[..2400]), 352_800.0 / 621.0, 0.002);
    assert_near(frequency(&heard[2700..8000]), 352_800.0 / 419.0, 0.002);
    assert_near(duration(&heard), 25_000.0 / 44_100.0, 0.01);
    assert_near(loudness(&heard[..4000]), 0.25_f64.exp_m1(), 0.03);
}

#[test]
fn a_sound_and_a_picture_can_share_a_name() {
    let project = Project::default()
        .file("art/Stone.json", RECIPE)
        .file("art/Walker.json", "{}")
        .file("art/Walker.wav", wav(8000, 1, Encoding::Integer(1), tone));
    assert_eq!(
        complaints(&project, "", r#"<sound name="a" src="Stone"/><sound name="b" src="walker"/>"#),
        ""
    );
}

#[test]
fn a_bad_file_is_refused_with_its_name_and_the_cause() {
    let good = wav(8000, 1, Encoding::Integer(2), tone);
    let with = |file: &[u8], at: usize, bytes: &[u8]| {
        [&file[..at], bytes, &file[at + bytes.len()..]].concat()
    };
    let (song, xm) = (module(Kind::Mod, "C-4 i1;"), module(Kind::LinearXm, "C-4 i1;"));
    for (name, file, cause) in [
        ("it.wav", vec![], "the file is empty"),
        ("it.wav", good[..5000].to_vec(), "cut short: 11056 bytes are missing"),
        ("it.wav", good[..40].to_vec(), "it has no `data` chunk"),
        ("it.wav", with(&good, 20, &[0x11]), "compressed as ADPCM"),
        ("it.wav", with(&good, 22, &[0]), "it has no channels"),
        ("it.wav", with(&good, 24, &[0, 0]), "its rate of 0 Hz"),
        ("it.wav", wav(8000, 1, Encoding::Float(4), |_| f64::NAN), "not numbers"),
        ("it.wav", b"ID3 and so on".to_vec(), "an MP3 file"),
        ("it.ogg", b"OggS".to_vec(), "an Ogg file"),
        ("it.json", b"{\n\"wave_type\": 1,,}".to_vec(), ":2: this is not valid JSON"),
        ("it.json", b"{\"frames\": []}".to_vec(), "not a jsfxr sound"),
        ("it.json", RECIPE.replace("0.3", "\"long\"").into(), "`p_env_sustain` is \"long\""),
        ("it.json", RECIPE.replace("type\": 0", "type\": 7").into(), "`wave_type`"),
        ("it.mod", song[..1500].to_vec(), "cut short in its patterns"),
        ("it.mod", song[..3000].to_vec(), "cut short in its samples"),
        ("it.mod", vec![b'x'; 2000], "not a MOD file"),
        ("it.xm", xm[..400].to_vec(), "cut short in its instruments"),
        ("it.xm", with(&xm, 68, &[200]), "has 200 channels"),
    ] {
        let said = complaints(
            &Project::default().file(&format!("art/{name}"), file),
            "",
            r#"<music name="it" src="it"/>"#,
        );
        assert!(
            said.starts_with("error")
                && said.contains(name)
                && said.contains(cause)
                && said.contains("test.xml:2"),
            "{cause}: {said}"
        );
    }
}

#[test]
fn mistakes_in_the_xml_are_explained() {
    let project = Project::default()
        .file("art/jump.json", RECIPE)
        .file("art/odd.xm", module(Kind::LinearXm, "C-4 i1/;;|Z10;EF3"));
    let beep = r#"<sound name="beep">C4</sound>"#;
    let definition = |inside: &str| {
        format!(r#"{beep}<objectDefinition name="It" extends="Walker" {inside}</objectDefinition>"#)
    };
    for (attributes, head, wanted) in [
        ("", r#"<sound name="a" src="jupm"/>"#, "did you mean `jump`"),
        ("", r#"<sound name="a" src="art/jump.json"/>"#, "write just `jump`"),
        ("", r#"<sound name="a" src="odd"/>"#, "a module cannot be an effect"),
        ("", r#"<sound name="a" src="jump" volme="3"/>"#, "did you mean `volume`"),
        ("", r#"<music name="a" src="odd"/>"#, "Z10 is not played: pattern 1, row 2, channel 2"),
        ("", r#"<music name="a" src="odd"/>"#, "EF3 is not played: pattern 1, row 3, channel 1"),
        ("", r#"<music name="a">C4 H4</music>"#, "`H4`, word 2 of the notes, is not a note"),
        ("", r#"<music name="a"/>"#, "there are no notes"),
        ("", r#"<music name="a" tempo="10" repeat="1000">C4</music>"#, "the limit is 600 seconds"),
        ("music='tume'", r#"<music name="tune">C4</music>"#, "did you mean `tune`"),
        ("music='tune'", "", "warning: `music` is only data for the game"),
        ("", &definition("hum='bep'>"), "there is no sound called `bep`"),
        (
            "",
            &definition("><frameSound animation='run' sound='beep'/>"),
            "no animation called `run`",
        ),
    ] {
        let said = complaints(&project, attributes, head);
        assert!(said.contains(wanted), "{wanted}: {said}");
    }
    let scenes = ["C4", "D4"].map(|note| scene("", &beep.replace("C4", note), ""));
    let error = project.compiler(&[("a", &scenes[0]), ("b", &scenes[1])]).compile().unwrap_err();
    assert!(error.to_string().contains("another scene has a different <sound> called `beep`"));
}

#[test]
fn a_sounds_file_is_watched_and_its_size_is_listed() {
    let project = Project::default().file("art/it.wav", wav(44_100, 2, Encoding::Integer(2), tone));
    let compiled = project.compile(&scene("", r#"<sound name="it" src="it"/>"#, ""));
    assert!(compiled.inputs().iter().any(|it| it.ends_with("art/it.wav")));
    let size = compiled.sizes().iter().find(|it| it.kind == "sound").unwrap();
    assert!(size.name == "it" && (RATE..RATE + 200).contains(&size.bytes), "{size:?}");
    assert_eq!(compiled.sizes().iter().map(|it| it.bytes).sum::<usize>(), compiled.bytes().len());
}

#[test]
fn damaged_files_cause_no_panic() {
    let song = "C-4 i3 E61|E-5 i4 R42;C-3 i2 v65 905|C-5 i5 3FF;off|i6 E93/C-4 i1 1FF;G-4 ED1";
    let short = wav(1000, 3, Encoding::Float(4), tone);
    let files = [
        ("xm", module(Kind::AmigaXm, song)),
        ("mod", module(Kind::Mod, &song.replace("R42", "").replace("off", ""))),
        ("wav", short),
    ];
    let xml = r#"<scene><head><media src="."/><music name="it" src="it"/></head><body/></scene>"#;
    for seed in isolume_tests::seeds(0..45) {
        let (mut random, folder) = (fastrand::Rng::with_seed(seed), tempfile::tempdir().unwrap());
        let (extension, mut file) = files[seed as usize % 3].clone();
        for _ in 0..random.usize(1..12) {
            let reach = [80, 700, 1200, file.len()][random.usize(..4)];
            file[random.usize(..reach)] = [random.u8(..), 0, 255][random.usize(..3)];
        }
        std::fs::write(folder.path().join(format!("it.{extension}")), file).unwrap();
        let compiler =
            isolume_assets::Compiler::new().scene_xml(folder.path().join("test.xml"), xml);
        let compile = std::panic::AssertUnwindSafe(|| drop(compiler.compile()));
        assert!(std::panic::catch_unwind(compile).is_ok(), "seed {seed}");
    }
}
