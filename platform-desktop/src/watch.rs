//! Compiling again, on another thread, when a file is saved.
//!
//! The files are polled. That works alike on every file system and with every editor's way of
//! saving, and sees files that do not exist yet.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant, SystemTime};

use isolume_assets::{Compiler, Severity};

use crate::stderr::tell;

/// The least time between looks at the files.
const POLL: Duration = Duration::from_millis(30);

/// A pack, or the errors to show in its place.
pub(crate) type Outcome = Result<Vec<u32>, String>;

/// One attempt at making the pack.
pub(crate) struct Build {
    pub(crate) outcome: Outcome,
    pub(crate) warnings: Vec<String>,
    /// The files and folders that could change the outcome.
    pub(crate) inputs: Vec<PathBuf>,
    #[cfg_attr(not(feature = "command"), expect(dead_code, reason = "only `check` reports them"))]
    pub(crate) sizes: Vec<isolume_assets::AssetSize>,
    #[cfg_attr(not(feature = "command"), expect(dead_code, reason = "only `check` reports them"))]
    pub(crate) reductions: Vec<isolume_assets::ColourReduction>,
}

impl Build {
    pub(crate) fn of(compiler: &Compiler) -> Self {
        match compiler.compile() {
            Ok(compiled) => Self {
                outcome: Ok(bytemuck::cast_slice(compiled.bytes()).to_vec()),
                warnings: compiled.warnings().iter().map(ToString::to_string).collect(),
                inputs: compiled.inputs().to_vec(),
                sizes: compiled.sizes().to_vec(),
                reductions: compiled.colour_reductions().to_vec(),
            },
            Err(error) => {
                let (errors, warnings): (Vec<_>, Vec<_>) =
                    error.diagnostics().iter().partition(|it| it.severity() == Severity::Error);
                let errors: Vec<_> = errors.iter().map(ToString::to_string).collect();
                Self {
                    outcome: Err(errors.join("\n\n")),
                    warnings: warnings.iter().map(ToString::to_string).collect(),
                    inputs: error.inputs().to_vec(),
                    sizes: Vec::new(),
                    reductions: Vec::new(),
                }
            }
        }
    }

    pub(crate) fn print_warnings(&self) {
        self.warnings.iter().for_each(|warning| tell(format_args!("{warning}\n")));
    }
}

/// When a file was last changed and how long it is, if it exists.
type FileVersion = Option<(SystemTime, u64)>;

fn version(path: &Path) -> FileVersion {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

fn versions(paths: impl IntoIterator<Item = PathBuf>) -> BTreeMap<PathBuf, FileVersion> {
    paths.into_iter().map(|path| (path.clone(), version(&path))).collect()
}

/// Gives each outcome that differs from the one before. Its thread ends when it is dropped.
pub(crate) struct Watcher {
    outcomes: Receiver<Outcome>,
    _alive: Sender<Infallible>,
}

impl Watcher {
    /// `pack` is what is running now. It is built once more straight away, to learn its inputs.
    pub(crate) fn new(pack: &[u8], build: impl Fn() -> Build + Send + 'static) -> Self {
        let ((sender, outcomes), (_alive, owner)) = (mpsc::channel(), mpsc::channel());
        let running = Ok(bytemuck::cast_slice(pack).to_vec());
        std::thread::spawn(move || watch(running, &build, &sender, &owner));
        Self { outcomes, _alive }
    }

    pub(crate) fn next(&self) -> Option<Outcome> {
        self.outcomes.try_iter().last()
    }
}

fn watch(
    mut last: Outcome,
    build: &dyn Fn() -> Build,
    sender: &Sender<Outcome>,
    owner: &Receiver<Infallible>,
) -> Option<()> {
    let (mut before, mut warned) = (BTreeMap::new(), None);
    loop {
        let started = SystemTime::now();
        let built = build();
        if warned.replace(built.warnings.clone()).is_some_and(|it| it != built.warnings) {
            built.print_warnings();
        }
        if built.outcome != last {
            last = built.outcome;
            sender.send(last.clone()).ok()?;
        }
        // What was read may already be out of date. File times can lag the clock a little.
        let during = started - POLL..=SystemTime::now();
        let mut read = versions(built.inputs);
        for (path, now) in &mut read {
            let untouched = now.filter(|(modified, _)| !during.contains(modified));
            *now = before.get(path).copied().unwrap_or(untouched);
        }
        before = settled_change(&read, owner)?;
    }
}

/// Waits until the files differ from `read` and have stopped changing, so that a save in several
/// writes is not seen half done.
fn settled_change(
    read: &BTreeMap<PathBuf, FileVersion>,
    owner: &Receiver<Infallible>,
) -> Option<BTreeMap<PathBuf, FileVersion>> {
    let (mut previous, mut pause) = (read.clone(), POLL);
    let mut unsettled = 0;
    while owner.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
        let start = Instant::now();
        let now = versions(read.keys().cloned());
        // Thousands of files are looked at less often, to keep to a tenth of a core.
        pause = POLL.max(start.elapsed() * 9);
        unsettled += u32::from(now != *read);
        // A folder that something else keeps writing to would never settle.
        if now != *read && (now == previous || unsettled > 5) {
            return Some(now);
        }
        previous = now;
    }
    None
}
