//! A pack's effects and tunes, and what in its scenes plays them.

use std::collections::HashMap;

use isolume_core::format::{FrameSound, Hum, SceneMusic};

use crate::audio::{Recording, Score, Sequence};
use crate::diagnostic::Location;

#[derive(Default)]
pub(crate) struct Audio {
    pub sounds: Vec<Sound>,
    pub tunes: Vec<Tune>,
    /// What each element that has been read says, by its kind and name, so that scenes can share it.
    pub declared: HashMap<(&'static str, String), String>,
    pub hums: Vec<Hum>,
    pub frame_sounds: Vec<FrameSound>,
    pub scene_music: Vec<SceneMusic>,
}

/// A `<sound>`.
pub(crate) struct Sound {
    pub name: String,
    pub recording: Recording,
    /// Its one-voice form.
    pub tones: Sequence,
    /// From 0 to 1.
    pub volume: f64,
    pub priority: u8,
    pub looping: bool,
    pub range: Option<f64>,
    pub at: Location,
}

/// A `<music>`.
pub(crate) struct Tune {
    pub name: String,
    pub score: Score,
    /// Its one-voice form.
    pub tones: Sequence,
    /// From 0 to 1.
    pub volume: f64,
    pub at: Location,
}
