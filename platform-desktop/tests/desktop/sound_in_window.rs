//! The window's sound, through the real ALSA into a file.

use std::process::Command;

use isolume_core::{Error, Game, Input, Mixer, SAMPLE_RATE, World};

use crate::support::{Folder, compile, start, yard};
use crate::x11::{TestWindow, eventually};

const SECOND: usize = SAMPLE_RATE as usize;

struct Idle;

impl Game for Idle {
    fn start(_: &mut World<'_>) -> Result<Self, Error> {
        Ok(Self)
    }

    fn tick(&mut self, _: &mut World<'_>, _: Input) -> Result<(), Error> {
        Ok(())
    }
}

fn yard_with_music(lamp: &str) -> String {
    let music =
        r#"<music name="tune" tempo="400"><track wave="triangle">A4 C5 E5 G4 B4</track></music>"#;
    let xml = yard(lamp, "").replace("<head>", &format!("<head>{music}"));
    xml.replace("<scene ", r#"<scene music="tune" "#)
}

/// Makes ALSA's default device a file, or a command after `|`.
fn plug_in(folder: &Folder, file: &str) {
    let device = format!("pcm.!default {{ type file; slave.pcm {{ type null }}; file {file:?} }}");
    // ALSA knows a file by its inode and its time in whole seconds, so it can miss one that is rewritten.
    folder.write("new.conf", device);
    std::fs::rename(folder.path("new.conf"), folder.path("alsa.conf")).unwrap();
}

fn view(folder: &Folder) -> TestWindow<'_> {
    folder.write("yard.xml", yard_with_music("#ff0000"));
    folder.write("heard", "");
    TestWindow::open(folder, folder.isolume("view yard.xml"), "yard")
}

fn heard(folder: &Folder) -> Vec<i16> {
    folder.read("heard").as_chunks().0.iter().map(|&it| i16::from_le_bytes(it)).collect()
}

fn wait_for_samples(folder: &Folder, count: usize) {
    let goal = heard(folder).len() + count;
    eventually("samples", || heard(folder).len() >= goal);
}

/// So many samples of the music, from the first that is not silent.
fn music(count: usize) -> Vec<i16> {
    let (content, mut memory) = (compile(&yard_with_music("#ff0000")), Vec::new());
    let (bank, mut mixer) = (content.pack().sound_bank().unwrap(), <Mixer>::new());
    let mut engine = start::<Idle>(&content, &mut memory);
    engine.world_mut().emit_sound(&mut |command| mixer.apply(&bank, command));
    let mut samples = vec![0; count + SECOND];
    mixer.render(&bank, &mut samples);
    samples.into_iter().skip_while(|&it| it == 0).take(count).collect()
}

#[test]
fn the_device_gets_the_mixers_samples_through_a_reload_and_the_mute_key() {
    let folder = Folder::new();
    plug_in(&folder, "heard");
    let window = view(&folder);
    eventually("music", || heard(&folder).iter().any(|&it| it != 0));
    folder.write("yard.xml", yard_with_music("#00ff00"));
    window.expect_log("Reloaded", 1);
    for answer in ["Sound off", "Sound on"] {
        window.xdotool("key m");
        window.expect_log(answer, 1);
        wait_for_samples(&folder, SECOND / 2);
    }
    window.quit("Escape");

    let heard: Vec<_> = heard(&folder).into_iter().skip_while(|&it| it == 0).collect();
    let music = music(heard.len());
    let differs = |at: &usize| heard[*at] != music[*at];
    let muted = (0..heard.len()).find(differs).unwrap()..(0..heard.len()).rfind(differs).unwrap();
    assert!(muted.len() > SECOND / 4 && muted.end + SECOND / 4 < heard.len(), "{muted:?}");
    assert!(heard[muted].iter().all(|&it| it == 0));
}

#[test]
fn a_device_that_is_missing_or_lost_stops_nothing() {
    let folder = Folder::new();
    folder.write("alsa.conf", "");
    let window = view(&folder);
    window.expect_log("no sound device", 1);
    assert_eq!(window.log().lines().filter(|it| it.contains("ALSA")).count(), 0);

    // Each time that this is opened, it takes 1,000 samples and goes away.
    plug_in(&folder, "| head -c 2000 >> heard");
    eventually("the device to be opened twice", || heard(&folder).len() >= 2000);
    window.xdotool("key m");
    window.expect_log("Sound off", 1);
    window.quit("Escape");
}

#[test]
fn a_stuck_device_stops_nothing() {
    let folder = Folder::new();
    // Writing to a pipe that nothing has opened waits for ever.
    assert!(Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success());
    plug_in(&folder, "pipe");
    let window = view(&folder);
    folder.write("yard.xml", yard_with_music("#00ff00"));
    window.expect_log("Reloaded", 1);
    window.xdotool("key m");
    window.expect_log("Sound off", 1);
    window.quit("Escape");
}
