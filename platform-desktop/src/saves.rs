//! Saves as files.

use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use etcetera::BaseStrategy;
use isolume_core::{Game, MemoryStorage, Replay, ReplayError, SaveError, Saved, Saves};
use isolume_core::{SlotContents, Storage, World};

use crate::Error;
use crate::files::replace;
use crate::picture::save_new;
use crate::stderr::tell;

/// The largest save. Pages of a buffer that are never written cost nothing.
const MAX_SAVE_BYTES: usize = 16 << 20;

/// A [`Storage`] with a file for each slot, `slot-N.save`, which is replaced atomically.
///
/// A file that is damaged, or is from a later engine, is never lost: before its slot is written or
/// erased, it is copied to `slot-N.kept-M.save`.
#[derive(Clone, Debug)]
pub struct FileStorage {
    folder: PathBuf,
}

impl FileStorage {
    /// In this folder, which is made when it is first written to.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    /// Where a game with this [`SAVE_NAME`](Game::SAVE_NAME) saves: in a folder of that name in the
    /// user's data folder, or in the one that `ISOLUME_SAVES` names. `None` if there is neither.
    pub fn for_game(name: &str) -> Option<Self> {
        if let Some(folder) = std::env::var_os("ISOLUME_SAVES").filter(|it| !it.is_empty()) {
            return Some(Self::new(folder));
        }
        let name = name.replace(|it: char| !it.is_alphanumeric() && !" -_".contains(it), "_");
        let data = etcetera::base_strategy::choose_native_strategy().ok()?.data_dir();
        Some(Self::new(data.join(if name.trim().is_empty() { "_" } else { name.trim() })))
    }

    /// The file of a slot.
    pub fn path(&self, slot: u8) -> PathBuf {
        self.folder.join(format!("slot-{slot}.save"))
    }

    fn keep_if_unusable(&self, slot: u8) -> io::Result<()> {
        let bytes = match fs::read(self.path(slot)) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            Ok(bytes) if SlotContents::of(&bytes).is_ok() => return Ok(()),
            bytes => bytes?,
        };
        let copy =
            |number| save_new(&self.folder.join(format!("slot-{slot}.kept-{number}.save")), &bytes);
        let is_taken = |it: &io::Result<()>| {
            it.as_ref().is_err_and(|it| it.kind() == ErrorKind::AlreadyExists)
        };
        (1_u32..).map(copy).find(|it| !is_taken(it)).unwrap_or(Ok(()))
    }

    /// A [`SaveError`] has no room for the path or the system's reason, so those are printed.
    fn write_failed(&self, slot: u8, error: io::Error) -> SaveError {
        let is_full = matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded);
        tell(format_args!("error: {}", Error::Write(self.path(slot), error)));
        if is_full { SaveError::StorageFull } else { SaveError::StorageFailed }
    }
}

impl Storage for FileStorage {
    fn read(&mut self, slot: u8, buffer: &mut [u8]) -> Result<usize, SaveError> {
        let bytes = read_at_most(&self.path(slot), buffer.len()).map_err(|error| {
            if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) {
                return SaveError::Empty;
            }
            tell(format_args!("error: {}", Error::Read(self.path(slot), error)));
            SaveError::StorageFailed
        })?;
        buffer.get_mut(..bytes.len()).ok_or(SaveError::TooLarge)?.copy_from_slice(&bytes);
        Ok(bytes.len())
    }

    fn write(&mut self, slot: u8, bytes: &[u8]) -> Result<(), SaveError> {
        fs::create_dir_all(&self.folder)
            .and_then(|()| self.keep_if_unusable(slot))
            .and_then(|()| replace_through_links(&self.path(slot), bytes))
            .map_err(|error| self.write_failed(slot, error))
    }

    fn erase(&mut self, slot: u8) -> Result<(), SaveError> {
        match self.keep_if_unusable(slot).and_then(|()| fs::remove_file(self.path(slot))) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                Err(self.write_failed(slot, error))
            }
            _ => Ok(()),
        }
    }
}

/// It gives one byte more than `limit` if the file is longer.
fn read_at_most(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn replace_through_links(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(&path.canonicalize().unwrap_or_else(|_| path.to_owned()), bytes)
}

/// A game's slots, which each reloaded version of it shares, and one version's buffer.
pub(crate) struct GameSaves {
    storage: SharedStorage,
    buffer: Vec<u8>,
}

#[derive(Clone)]
struct SharedStorage(Arc<Mutex<Box<dyn Storage + Send>>>);

impl SharedStorage {
    fn with<T>(&self, action: impl FnOnce(&mut Box<dyn Storage + Send>) -> T) -> T {
        action(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Storage for SharedStorage {
    fn read(&mut self, slot: u8, buffer: &mut [u8]) -> Result<usize, SaveError> {
        self.with(|it| it.read(slot, buffer))
    }

    fn write(&mut self, slot: u8, bytes: &[u8]) -> Result<(), SaveError> {
        self.with(|it| it.write(slot, bytes))
    }

    fn erase(&mut self, slot: u8) -> Result<(), SaveError> {
        self.with(|it| it.erase(slot))
    }
}

fn empty_memory() -> MemoryStorage<Vec<u8>> {
    MemoryStorage::new(vec![0; MAX_SAVE_BYTES])
}

impl GameSaves {
    /// Empty slots in memory.
    pub(crate) fn new() -> Self {
        Self::in_storage(SharedStorage(Arc::new(Mutex::new(Box::new(empty_memory())))))
    }

    /// Slots in memory that hold what a replay started from, so that it leaves the player's alone.
    pub(crate) fn of_replay(replay: &Replay<'_>) -> Result<Self, Error> {
        let memory =
            MemoryStorage::holding(vec![0; MAX_SAVE_BYTES + replay.saves().len()], replay.saves());
        let memory = memory.map_err(|_| Error::Replay(ReplayError::Damaged))?;
        Ok(Self::in_storage(SharedStorage(Arc::new(Mutex::new(Box::new(memory))))))
    }

    fn in_storage(storage: SharedStorage) -> Self {
        Self { storage, buffer: vec![0; MAX_SAVE_BYTES] }
    }

    /// The same slots, for another version of the game.
    pub(crate) fn share(&self) -> Self {
        Self::in_storage(self.storage.clone())
    }

    /// Changes to the player's own slots.
    pub(crate) fn use_files<G: Game>(&self) {
        match G::SAVE_NAME.map(FileStorage::for_game) {
            Some(Some(files)) => self.storage.with(|it| *it = Box::new(files)),
            Some(None) => {
                tell("warning: there is no data folder, so saves will not last; set ISOLUME_SAVES")
            }
            None => {}
        }
    }

    /// Every slot as it is now, for a replay to start from.
    pub(crate) fn snapshot<G: Game>(&mut self) -> Vec<u8> {
        let mut copy = empty_memory();
        for slot in (0..=u8::MAX).filter(|_| G::SAVE_NAME.is_some()) {
            if let Ok(length) = self.storage.read(slot, &mut self.buffer) {
                // If it does not fit, the replay will say that it ends differently.
                let _ = copy.write(slot, &self.buffer[..length]);
            }
        }
        copy.contents().to_vec()
    }

    /// As on a board, a game with no name has nowhere to save.
    pub(crate) fn lend<G: Game>(&mut self) -> Saves<'_> {
        G::SAVE_NAME
            .map_or_else(Saves::default, |_| Saves::new(&mut self.storage, &mut self.buffer))
    }
}

/// The console's `save`. It replaces no file but a save. The error is a cause and a remedy.
pub(crate) fn save_file(
    path: &Path,
    world: &mut World<'_>,
    game: &mut dyn Saved,
) -> Result<(), String> {
    let (name, mut buffer) = (path.display(), vec![0; MAX_SAVE_BYTES]);
    let bytes =
        world.save_to(&mut buffer, game).map_err(|error| format!("cannot save {name}: {error}"))?;
    if let Ok(old) = fs::metadata(path) {
        // A save cut short is still a save, as is an empty file.
        let is_save = |start: Vec<u8>| bytes.starts_with(&start);
        if !old.is_file()
            || old.permissions().readonly()
            || !read_at_most(path, 7).is_ok_and(is_save)
        {
            return Err(format!(
                "{name} is there already, and is read-only or no save; give another name"
            ));
        }
    }
    replace_through_links(path, bytes).map_err(|error| {
        format!("cannot write {name}: {error}; name a file in a folder that can be written to")
    })
}

/// The console's `load`. It gives what to print, or a cause and a remedy.
pub(crate) fn load_file(
    path: &Path,
    world: &mut World<'_>,
    game: &mut dyn Saved,
) -> Result<String, String> {
    let name = path.display();
    let bytes = read_at_most(path, MAX_SAVE_BYTES)
        .map_err(|error| format!("cannot read {name}: {error}; check its path"))?;
    let report =
        world.load_from(&bytes, game).map_err(|error| format!("cannot load {name}: {error}"))?;
    let mut printed = String::new();
    if report.skipped() > 0 {
        let _ = writeln!(printed, "{report}");
    }
    Ok(printed)
}
