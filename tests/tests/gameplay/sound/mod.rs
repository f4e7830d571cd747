//! Sound, from the files that people bring to the samples that come out. It is measured, not heard.

mod files;
mod mixing;
mod modules;
mod openmpt;
mod places;
mod signal;
mod tones;

use isolume_assets::Compiled;
use isolume_core::*;
use isolume_tests::{Project, Rig};

const RATE: usize = SAMPLE_RATE as usize;

/// A scene with a floor, a hero whom the camera follows at (20, 20), and the given extras.
fn scene(attributes: &str, head: &str, body: &str) -> String {
    format!(
        r#"<scene gridsize="1" levelsize="1" projection="pixel" {attributes}>
<head><definitions src="kit.xml"/><light intensity="100"/>{head}</head>
<body><floor src="White" width="640" height="64"/><character id="hero" definition="Walker" x="20" y="20"/>{body}</body>
</scene>"#
    )
}

/// A `<sound>` that holds one note as a sine wave for so many seconds.
fn sine(name: &str, note: &str, seconds: usize, attributes: &str) -> String {
    let held = "-".repeat(seconds - 1);
    format!(r#"<sound name="{name}" wave="sine" tempo="60" {attributes}>{note} {held}</sound>"#)
}

/// A world, and the mixer that it plays through.
struct Studio {
    world: World<'static>,
    bank: SoundBank<'static>,
    mixer: Mixer,
}

impl Studio {
    fn new(head: &str, body: &str) -> Self {
        Self::of(Project::default().compile(&scene("", head, body)))
    }

    fn of(compiled: Compiled) -> Self {
        let world = Rig::new(Box::leak(Box::new(compiled)), [240, 240]).world;
        Self { bank: world.pack().sound_bank().unwrap(), world, mixer: Mixer::new() }
    }

    fn play(&mut self, sound: &str) {
        self.world.play_sound(SoundId::named(sound));
    }

    /// What so many ticks sound like, from -1 to 1.
    fn record(&mut self, ticks: usize) -> Vec<f32> {
        let mut samples = Vec::new();
        for tick in 1..=ticks {
            self.world.advance();
            self.world.emit_sound(&mut |command| self.mixer.apply(&self.bank, command));
            let start = samples.len();
            samples.resize(tick * RATE / 60, 0);
            self.mixer.render(&self.bank, &mut samples[start..]);
        }
        samples.into_iter().map(|it| f32::from(it) / 32768.0).collect()
    }
}

#[track_caller]
fn assert_near(value: f64, wanted: f64, share: f64) {
    assert!((value - wanted).abs() <= wanted.abs() * share, "{value} is not {wanted}");
}
