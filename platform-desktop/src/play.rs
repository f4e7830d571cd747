//! The loop that plays a game in a window.

use std::time::{Duration, Instant};

use isolume_core::{
    Controls, Engine, Game, Pack, Replay, ReplayError, Reply, Runner, Saved, Saves, World,
};

use crate::audio::Audio;
use crate::gif::{Gif, TICKS_PER_FRAME};
use crate::inspect::Inspector;
use crate::picture::{save_new, save_numbered};
use crate::saves::{GameSaves, load_file, save_file};
use crate::stderr::tell;
use crate::window::Window;
use crate::{Action, Error, Painter};

/// How often input is read between ticks.
const POLL: Duration = Duration::from_millis(2);
/// Six hours of input that changes in every tick. Pages that are never written cost nothing.
const RECORDER_BYTES: usize = 16 << 20;

/// Starts a game in `memory`, which is sized to suit.
pub(crate) fn start<'a, G: Game>(
    pack: Pack<'a>,
    memory: &'a mut Vec<u32>,
    saves: &'a mut GameSaves,
) -> Result<Engine<'a, G>, isolume_core::Error> {
    start_with(pack, |_| G::CAPACITIES, memory, saves.lend::<G>())
}

/// Gives the capacities to play a pack with.
type Sizing = fn(&Pack<'_>) -> isolume_core::Capacities;

pub(crate) fn start_with<'a, G: Game>(
    pack: Pack<'a>,
    sizing: Sizing,
    memory: &'a mut Vec<u32>,
    saves: Saves<'a>,
) -> Result<Engine<'a, G>, isolume_core::Error> {
    let capacities = sizing(&pack);
    memory.resize(capacities.words(), 0);
    Engine::start_with_saves(pack, &capacities, memory, saves)
}

/// What a reloaded game borrows.
struct GameStorage {
    pack: Vec<u32>,
    memory: Vec<u32>,
    saves: GameSaves,
}

impl GameStorage {
    fn start<G: Game>(
        &mut self,
        sizing: Option<Sizing>,
    ) -> Result<Engine<'_, G>, isolume_core::Error> {
        let pack = Pack::open(bytemuck::cast_slice(&self.pack))?;
        start_with(
            pack,
            sizing.unwrap_or(|_| G::CAPACITIES),
            &mut self.memory,
            self.saves.lend::<G>(),
        )
    }
}

pub(crate) struct Player<'a> {
    title: &'a str,
    window: Window,
    painter: Painter,
    audio: Audio,
    controls: Controls,
    inspector: Inspector,
    /// The moment that the runner's time is counted from.
    epoch: Instant,
    replay: Option<Replay<'a>>,
    saves: GameSaves,
    /// What the slots held before the game started, for a replay to carry; `None` once they have
    /// been changed for others.
    first_saves: Option<Vec<u8>>,
    /// The player's own slots take the place of the replay's when that ends.
    hands_over_saves: bool,
    /// The GIF being recorded, and the ticks played since its last frame.
    recording: Option<(Gif, u32)>,
    /// Once content has been edited, the next edit may mend whatever makes a tick fail.
    edited: bool,
    /// For edited content, in place of the game's own capacities.
    sizing: Option<Sizing>,
    #[cfg(feature = "reload")]
    watcher: Option<crate::watch::Watcher>,
}

impl<'a> Player<'a> {
    pub(crate) fn new(title: &'a str, window: Window) -> Self {
        Self {
            title,
            window,
            painter: Painter::default(),
            audio: Audio::default(),
            controls: Controls::default(),
            inspector: Inspector::default(),
            epoch: Instant::now(),
            replay: None,
            saves: GameSaves::new(),
            first_saves: Some(Vec::new()),
            hands_over_saves: false,
            recording: None,
            edited: false,
            sizing: None,
            #[cfg(feature = "reload")]
            watcher: None,
        }
    }

    pub(crate) fn playing_back(self, replay: Option<Replay<'a>>) -> Self {
        Self { replay, ..self }
    }

    /// For a game that has been started with `saves`, which held `first_saves`.
    pub(crate) fn saving(
        self,
        saves: GameSaves,
        first_saves: Vec<u8>,
        hands_over_saves: bool,
    ) -> Self {
        Self { saves, first_saves: Some(first_saves), hands_over_saves, ..self }
    }

    #[cfg(feature = "reload")]
    pub(crate) fn watching(self, watcher: crate::watch::Watcher) -> Self {
        Self { watcher: Some(watcher), ..self }
    }

    #[cfg(feature = "command")]
    pub(crate) fn sizing(self, sizing: Sizing) -> Self {
        Self { sizing: Some(sizing), ..self }
    }

    /// Starts with one of the inspector's layers shown, if there is one.
    #[cfg(feature = "command")]
    pub(crate) fn showing(mut self, layer: Option<Action>) -> Self {
        layer.into_iter().for_each(|layer| self.inspector.toggle(layer));
        self
    }

    /// Plays until the player quits.
    pub(crate) fn play<G: Game>(mut self, engine: Engine<'_, G>) -> Result<(), Error> {
        let result = self.play_every_version(engine);
        self.save_recording();
        result
    }

    /// A reloaded game takes over from the last while both exist, so two sets of storage take turns.
    fn play_every_version<G: Game>(&mut self, first: Engine<'_, G>) -> Result<(), Error> {
        let [mut even, mut odd] = [(); 2].map(|()| GameStorage {
            pack: Vec::new(),
            memory: Vec::new(),
            saves: self.saves.share(),
        });
        let (mut recording, mut first) = (vec![0; RECORDER_BYTES], Runner::new(first, self.now()));
        first.record_with_saves(&mut recording, self.first_saves.as_deref().unwrap_or_default());
        self.replay.into_iter().for_each(|it| first.play_back(it));
        let mut runner = self.play_version(first, &mut even)?;
        while let Some(current) = runner {
            let Some(next) = self.play_version(current, &mut odd)? else { break };
            runner = self.play_version(next, &mut even)?;
        }
        Ok(())
    }

    /// Plays until the player quits, or until there is new content to carry on with in `storage`.
    fn play_version<'h, G: Game>(
        &mut self,
        mut runner: Runner<'_, G>,
        storage: &'h mut GameStorage,
    ) -> Result<Option<Runner<'h, G>>, Error> {
        let engine = runner.engine_mut();
        self.window.keys().button_names().for_each(|(it, name)| engine.set_button_name(it, name));
        self.audio.load(engine.world().pack());
        while !self.take_edit::<G>(storage) {
            for action in self.window.poll(&mut self.controls) {
                match action {
                    Action::Quit => return Ok(runner.quit().map(|()| None)?),
                    Action::Screenshot => self.save("png", &self.painter.picture().to_png(1)),
                    Action::Replay if self.first_saves.is_none() => self.say("error: there is no replay, as the game has changed to your own saves; start it with none"),
                    Action::Replay => match runner.recording() {
                        Ok(replay) => self.save("replay", replay),
                        Err(ReplayError::Full) => self.say(
                            "error: the game has run too long to save a replay; start it again",
                        ),
                        Err(error) => self.say(&format!("error: {error}")),
                    },
                    Action::Record if self.recording.is_some() => self.save_recording(),
                    Action::Record => {
                        self.recording =
                            Some((Gif::new(self.painter.picture(), 1, TICKS_PER_FRAME), 0));
                        self.inspector.announce("Recording");
                    }
                    Action::Mute => {
                        self.say(if self.audio.toggle_mute() { "Sound off" } else { "Sound on" });
                    }
                    action => self.inspector.toggle(action),
                }
            }
            for byte in self.window.typed().bytes() {
                runner.edit_game(|game, world| self.type_in(game, world, byte));
            }
            let start = Instant::now();
            match self.step(&mut runner)? {
                0 => std::thread::sleep(
                    Duration::from_micros(runner.until_next_tick().into()).min(POLL),
                ),
                ticks => self.present(runner.engine_mut(), ticks, start.elapsed())?,
            }
        }
        let mut next = Runner::new(storage.start::<G>(self.sizing)?, self.now());
        next.resume(runner);
        self.edited = true;
        self.inspector.set_error(None);
        self.say("Reloaded");
        Ok(Some(next))
    }

    fn type_in(&mut self, game: &mut dyn Saved, world: &mut World<'_>, byte: u8) {
        self.inspector.console.feed_with_files(world, &mut [], byte, |reply, world, out| {
            let printed = match reply {
                Reply::Shot(file) => save_new(file.as_ref(), &self.painter.picture().to_png(1))
                    .map(|()| String::new())
                    .map_err(|error| {
                        format!("{}; give another name", Error::Write(file.into(), error))
                    }),
                Reply::Save(file) => save_file(file.as_ref(), world, game).map(|()| String::new()),
                Reply::Load(file) => load_file(file.as_ref(), world, game),
                _ => return,
            };
            let _ = out.write_str(&printed.unwrap_or_else(|error| format!("error: {error}\n")));
        });
    }

    /// In microseconds. The runner expects it to wrap.
    fn now(&self) -> u32 {
        self.epoch.elapsed().as_micros() as u32
    }

    /// Plays the ticks that are due, and returns their number.
    fn step<G: Game>(&mut self, runner: &mut Runner<'_, G>) -> Result<u32, Error> {
        let ticks = match runner.step(self.now(), &mut self.controls) {
            Err(error) if self.edited => {
                self.fail(format!("error: the game has stopped: {error}"));
                0
            }
            result => result?,
        };
        if ticks > 0 {
            self.audio.play(runner);
        }
        let verdict = runner.take_verdict();
        if !runner.is_playing_back()
            && std::mem::take(&mut self.hands_over_saves)
            && G::SAVE_NAME.is_some()
        {
            self.saves.use_files::<G>();
            self.first_saves = None;
        }
        match verdict {
            Some(Ok(())) => self.say("The replay ended as it was recorded"),
            Some(Err(error)) => self.say(&format!("error: {error}")),
            None => {}
        }
        Ok(ticks)
    }

    /// Draws and shows a frame, after `ticks` that took `ticking` to play.
    fn present<G: Game>(
        &mut self,
        engine: &mut Engine<'_, G>,
        ticks: u32,
        ticking: Duration,
    ) -> Result<(), Error> {
        let picture = self.painter.paint_game(engine);
        if let Some((gif, waiting)) = &mut self.recording {
            *waiting += ticks;
            (0..*waiting / TICKS_PER_FRAME).for_each(|_| gif.add(picture));
            *waiting %= TICKS_PER_FRAME;
        }
        self.inspector.note(ticking, self.painter.stages(), engine.renderer().stats());
        let (inspector, painter) = (&self.inspector, &self.painter);
        let changed = painter.has_changed() || inspector.is_showing();
        self.window.present(painter.picture(), changed, |surface, keys| {
            inspector.draw(surface, engine.world(), painter.redrawn(), keys);
        })
    }

    /// Whether `storage` now holds new content that the game is able to start on.
    fn take_edit<G: Game>(&mut self, storage: &mut GameStorage) -> bool {
        let Some(pack) = self.edited_pack() else { return false };
        storage.pack = pack;
        let trial = storage.start::<G>(self.sizing).map(drop);
        trial.map_err(|error| self.fail(format!("error: the game cannot start: {error}"))).is_ok()
    }

    #[cfg(feature = "reload")]
    fn edited_pack(&mut self) -> Option<Vec<u32>> {
        self.watcher.as_ref()?.next()?.map_err(|errors| self.fail(errors)).ok()
    }

    #[cfg(not(feature = "reload"))]
    fn edited_pack(&mut self) -> Option<Vec<u32>> {
        None
    }

    fn fail(&mut self, message: String) {
        tell(&message);
        self.inspector.set_error(Some(message));
    }

    fn save_recording(&mut self) {
        if let Some((gif, _)) = self.recording.take() {
            self.save("gif", &gif.finish());
        }
    }

    /// A full disk is no reason to end the game.
    fn save(&mut self, extension: &str, bytes: &[u8]) {
        let message = match save_numbered(self.title, extension, bytes) {
            Ok(path) => format!("Saved {}", path.display()),
            Err(error) => format!("error: {error}"),
        };
        self.say(&message);
    }

    fn say(&mut self, message: &str) {
        tell(message);
        self.inspector.announce(message);
    }
}
