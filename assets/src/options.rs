//! How to compile, and telling the caller how far it has got.

use crate::surface::Procedurals;

#[derive(Default)]
pub(crate) struct Options {
    pub zoom: Option<f64>,
    pub placeholders: bool,
    /// Scripts to compile with no scenes.
    pub scripts: Vec<std::path::PathBuf>,
    pub procedurals: Procedurals,
    pub progress: Option<Box<Listener>>,
}

pub(crate) type Listener = dyn Fn(Progress<'_>) + Send + Sync;

/// The step that a compile is about to take.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// What it is doing, such as "reading".
    pub stage: &'a str,
    /// The name of the scene that it is doing it to.
    pub scene: &'a str,
    /// Steps finished so far.
    pub done: usize,
    /// Steps in all.
    pub total: usize,
}

/// What is done to every scene, in order.
#[derive(Clone, Copy)]
pub(crate) enum Stage {
    Reading,
    Surfaces,
    Palette,
}

impl Options {
    /// Tells the listener that `stage` is starting on scene number `index` of `count`.
    pub fn announce(&self, stage: Stage, scene: &str, index: usize, count: usize) {
        let stages = ["reading", "building surfaces", "fitting the palette"];
        let (done, total) = (stage as usize * count + index, stages.len() * count);
        if let Some(listener) = &self.progress {
            listener(Progress { stage: stages[stage as usize], scene, done, total });
        }
    }
}
