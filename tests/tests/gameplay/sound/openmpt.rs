//! Modules against `openmpt123`, by spectrogram.

use super::modules::{Kind, module};
use super::signal::{duration, likeness, loudness, spectrogram};
use super::*;
use std::process::Command;

/// What each effect is tried on, in both formats.
const SHARED: &[(&str, &str)] = &[
    ("notes", "C-4 i1|G-3 i3;;E-4;;G-4 i2|C-5 i1;;B-5 i1;;C-3 i2;;|C00"),
    ("0 arpeggio", "C-4 i1 047 | F0C;047;0C3;0C3;;037;;"),
    ("1 and 2 portamento", "C-4 i1;108;108;100;;210;210;200;;"),
    ("3 tone portamento", "C-4 i1;;G-4 30A;300;300;300;C-4 i1 320;300;;"),
    ("4 vibrato", "C-5 i1 44F;400;400;400;480;400;404;400;;"),
    ("5 and 6 with a volume slide", "C-4 i1;C-5 306;504;504;48F;640;640;;"),
    ("7 tremolo", "C-4 i1 C20;74C;700;700;700;780;700;;"),
    ("instrument with no note", "C-4 i1;;i3;;i1;;"),
    ("8 panning", "C-4 i1 800;;880;;8FF;;E84;;"),
    ("9 offset", "C-4 i2 908;;C-4 i2 900;;C-4 i2 904;;;"),
    ("A volume slide", "C-4 i1 A04;A04;A00;;A30;A30;A0F;;"),
    ("B jump", "C-4 i1;;B02/G-4 i1;;;/E-5 i1;;;"),
    ("C volume", "C-4 i1 C10;;C30;;C00;;i1;;"),
    ("D break", "C-4 i1 F7D;;D03/G-4 i1;;;E-5 i1;;;"),
    ("E1 and E2 fine portamento", "C-5 i1;E1F;E1F;E10;;E2F;E2F;E2F;;"),
    ("E3 glissando", "C-4 i1 E31;C-5 304;300;300;300;300;300;300;;"),
    ("E4 vibrato shape", "C-5 i1 E42;44F;400;400;400;E41;C-5 44F;400;400;400;"),
    ("E5 finetune", "C-5 i1 E57;;;C-5 i1 E59;;;"),
    ("E6 loop", "C-4 i1;E-4 E60;G-4;C-5 E62;C-3 i2;;|C00"),
    ("E7 tremolo shape", "C-4 i1 C20;E72;746;700;700;700;700;"),
    ("E9 retrigger", "C-4 i2 E93;E92;;C-4 i2 E94;;;"),
    ("EA and EB fine volume", "C-4 i1;EBF;EBF;EB0;;EAF;EA8;;"),
    ("EC cut", "C-4 i1 EC3;;E-4 i1 EC1;;G-4 i1 EC9;;"),
    ("ED delay", "C-4 i2;G-4 i2 ED4;;C-5 i2 ED2;;"),
    ("EE row delay", "C-4 i2 EE3;E-4 i1 A02|EE2;G-4 i2;;"),
    ("F speed and tempo", "C-4 i1 F03;E-4;G-4 F0A;C-5;C-4 F60;E-4;G-4 FC8;C-5;"),
];

const XM_ONLY: &[(&str, &str)] = &[
    ("envelopes and fade", "C-4 i3;;;;off;;;;;;;E-4 i3;off;;;"),
    ("ping-pong in 16 bits", "C-4 i4;;;;;G-4 i4;;;;"),
    ("auto-vibrato", "C-6 i5;;;;;;;;;"),
    ("keymap", "C-4 i6;;;C-5 i6;;;"),
    ("key off with no envelope", "C-4 i1;;off;;C20;;"),
    ("volume column: volumes", "C-4 i1 v20;v73;v73;v64;v64;v9F;v9F;v8F;;"),
    ("volume column: panning", "C-4 i1 vC0;;vEF;vEF;vEF;vDF;vC8;;"),
    ("volume column: pitch", "C-5 i1 vA4;vBF;vB0;vB0;G-5 vF1;vF0;vF0;;"),
    ("G and H global volume", "C-4 i1 G20|E-4 i1;;H30;H00;H08;H00;G40;;"),
    ("K key off", "C-4 i3;;;K03;;;;;"),
    ("L envelope position", "C-4 i3;;;L00;;;L04;;"),
    ("P panning slide", "C-4 i1;PF0;P00;;P0F;P00;P00;P00;;"),
    ("R retrigger", "C-4 i2 R42;R00;R00;;C-4 i2 R73;R00;;"),
    ("T tremor", "C-4 i1 T32;T00;T00;T00;;E-4 i1;"),
    ("X extra fine portamento", "C-6 i1;X1F;X1F;X10;X10;X2F;X20;;"),
];

struct Agreement {
    /// Of the whole spectrograms, and of their least alike seconds.
    likeness: f64,
    worst_second: f64,
    decibels: f64,
    /// Seconds from where the reference falls silent to where the engine does.
    overrun: f64,
}

fn reference(file: &[u8], repeats: usize) -> Vec<f32> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("song");
    std::fs::write(&path, file).unwrap();
    let options = "--batch --quiet --stdout --samplerate 22050 --channels 1 --float --filter 2 --ramping 0 --subsong 0";
    let mut command = Command::new("openmpt123");
    command.args(options.split(' ')).args(["--repeat", &repeats.to_string()]).arg(path);
    let output = command.output().expect("openmpt123, which `tests/run tools` installs");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let mut samples: Vec<_> =
        output.stdout.as_chunks().0.iter().map(|it| f32::from_le_bytes(*it)).collect();
    // It adds a tenth of a second in which the last notes fade.
    samples.truncate(samples.len() - RATE / 10);
    samples
}

fn compare(studio: &mut Studio, file: &[u8], repeats: usize) -> Agreement {
    let wanted = reference(file, repeats);
    let made = studio.record(wanted.len() * 60 / RATE + 30);
    let overrun = if repeats > 0 { 0.0 } else { duration(&made) - duration(&wanted) };
    let made = &made[..wanted.len()];
    let (ours, theirs) = (spectrogram(made), spectrogram(&wanted));
    let energy = |part: &[Vec<f32>]| {
        part.iter().flatten().map(|it| it * it).sum::<f32>() / part.len() as f32
    };
    let quiet = energy(&theirs) / 1000.0;
    let seconds =
        ours.chunks(43).zip(theirs.chunks(43)).filter(|it| energy(it.0).max(energy(it.1)) > quiet);
    Agreement {
        likeness: likeness(&ours, &theirs),
        worst_second: seconds.map(|(a, b)| likeness(a, b)).fold(1.0, f64::min),
        decibels: 20.0 * (loudness(made) / loudness(&wanted)).log10(),
        overrun,
    }
}

/// Prints each module's figures, and fails if any is less alike than `least`.
fn assert_agree(modules: impl Iterator<Item = (String, Vec<u8>)>, repeats: usize, least: f64) {
    let mut failed = Vec::new();
    let (modules, mut project, mut head): (Vec<_>, _, _) =
        (modules.collect(), Project::default(), String::new());
    for (index, (_, file)) in modules.iter().enumerate() {
        project = project.file(&format!("art/{index}.mod"), file);
        head += &format!(r#"<music name="{index}" src="{index}" loop="{}"/>"#, repeats > 0);
    }
    let mut studio = Studio::of(project.compile(&scene("", &head, "")));
    for (index, (name, file)) in modules.iter().enumerate() {
        studio.mixer = Mixer::new();
        studio.world.play_music(MusicId::named(&index.to_string()));
        let Agreement { likeness, worst_second, decibels, overrun } =
            compare(&mut studio, file, repeats);
        let line = format!(
            "{likeness:.4} alike, {worst_second:.3} at worst, {decibels:+.2} dB, {overrun:+.3} s: {name}"
        );
        println!("{line}");
        if !(likeness >= least && decibels.abs() < 0.5 && overrun < 0.05) {
            failed.push(line);
        }
    }
    assert!(failed.is_empty(), "{failed:#?}");
}

fn made(kind: Kind, songs: &[(&str, &str)]) -> impl Iterator<Item = (String, Vec<u8>)> {
    songs.iter().map(move |(name, song)| (format!("{kind:?} {name}"), module(kind, song)))
}

#[test]
fn every_effect_of_a_mod_agrees() {
    assert_agree(made(Kind::Mod, SHARED), 0, 0.98);
}

#[test]
fn every_effect_of_an_xm_agrees() {
    let amiga = made(Kind::AmigaXm, &SHARED[..6]);
    assert_agree(
        made(Kind::LinearXm, SHARED).chain(made(Kind::LinearXm, XM_ONLY)).chain(amiga),
        0,
        0.98,
    );
}

#[test]
fn a_song_that_jumps_back_repeats_with_its_notes_ringing_on() {
    let song = [("loop", "C-5 i1;;;/;;E-4 i1;|G-4 i2;;/C-4 i1;;;G-4|C-4 i2 B01")];
    assert_agree(made(Kind::Mod, &song).chain(made(Kind::LinearXm, &song)), 3, 0.99);
}

/// `ISOLUME_MODULES` names a folder of real modules to compare too.
#[test]
fn whole_songs_agree() {
    let song = SHARED.iter().filter(|it| !it.0.starts_with(['B', 'D'])).map(|it| it.1);
    let song = song.collect::<Vec<_>>().join("/");
    let folder = std::env::var_os("ISOLUME_MODULES").map(|it| std::fs::read_dir(it).unwrap());
    let paths = folder.into_iter().flatten().map(|it| it.unwrap().path());
    let real = paths.map(|it| (it.display().to_string(), std::fs::read(it).unwrap()));
    let songs = [("medley", &*song)];
    assert_agree(made(Kind::Mod, &songs).chain(made(Kind::LinearXm, &songs)).chain(real), 0, 0.97);
}

#[test]
fn the_comparison_notices_a_semitone_and_a_tick() {
    let heard = |song| spectrogram(&reference(&module(Kind::Mod, song), 0));
    let right = heard("C-4 i2;E-4;G-4;C-5;;");
    assert!(likeness(&right, &heard("C-4 i2;F-4;G-4;C-5;;")) < 0.95);
    assert!(likeness(&right, &heard("C-4 i2;E-4 ED1;G-4 ED1;C-5 ED1;;")) < 0.97);
}
