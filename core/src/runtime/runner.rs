//! The game loop, less the waiting.

use super::pacer::Pacer;
use super::replay::Playback;
use super::{Console, Engine, Game, Recorder, Replay, ReplayError, World};
use crate::audio::SoundCommand;
use crate::error::Error;
use crate::input::{Controls, Input};
use core::fmt::Write;

/// Keeps an [`Engine`] in step with real time, plays and records replays, and takes the console's
/// input. It never blocks and touches no device, so each platform is a short loop round it.
///
/// ```
/// use isolume_core::{Controls, Engine, Error, Game, Runner};
///
/// fn play<G: Game>(engine: Engine<'_, G>, micros: fn() -> u32) -> Result<(), Error> {
///     let (mut runner, mut controls) = (Runner::new(engine, micros()), Controls::default());
///     loop {
///         // Read the buttons into `controls` here.
///         if runner.step(micros(), &mut controls)? > 0 {
///             let frame = runner.engine_mut().frame(); // Draw it.
///         }
///     }
/// }
/// ```
pub struct Runner<'a, G> {
    engine: Engine<'a, G>,
    pacer: Pacer,
    playback: Option<Playback<'a>>,
    /// The recorder, or why there is none.
    recorder: Result<Recorder<&'a mut [u8]>, ReplayError>,
    console: Console,
    has_failed: bool,
}

impl<'a, G: Game> Runner<'a, G> {
    /// Runs a game from the time `now`, in microseconds since any fixed moment. It may wrap.
    pub fn new(engine: Engine<'a, G>, now: u32) -> Self {
        let (pacer, recorder, console) =
            (Pacer::new(now), Err(ReplayError::NotRecording), Console::new());
        Self { engine, pacer, playback: None, recorder, console, has_failed: false }
    }

    /// Takes input from `replay` while it lasts, in place of the player's. Call it before the first
    /// tick.
    pub fn play_back(&mut self, replay: Replay<'a>) {
        self.playback = Some(Playback::new(replay));
    }

    /// Records the input in `buffer`, as a [`Recorder`] does. Call it before the first tick.
    pub fn record(&mut self, buffer: &'a mut [u8]) {
        self.recorder = Ok(Recorder::new(buffer));
    }

    /// As [`Runner::record`], for a game that started with these [saves](Recorder::with_saves).
    pub fn record_with_saves(&mut self, buffer: &'a mut [u8], saves: &[u8]) {
        self.recorder = Recorder::with_saves(buffer, saves);
    }

    /// Plays the ticks that have come due by `now`, and returns how many those were. Draw a frame
    /// if there were any.
    ///
    /// A slow frame lowers the frame rate and not the game's speed, up to a gap of a tenth of a
    /// second. A step also ends where a replay does, so that [`Runner::take_verdict`] can check it.
    pub fn step(&mut self, now: u32, controls: &mut Controls) -> Result<u32, Error> {
        let due = self.pacer.due(now);
        for played in 1..=due {
            self.tick(controls.take())?;
            if self.playback.is_some() && !self.is_playing_back() {
                return Ok(played);
            }
        }
        Ok(due)
    }

    /// Plays one tick, whatever the time. Once a tick has failed, later ones do nothing, so a
    /// platform can go on showing the world as it was left.
    pub fn tick(&mut self, player_input: Input) -> Result<(), Error> {
        if self.has_failed {
            return Ok(());
        }
        let replayed = self.playback.as_mut().and_then(Iterator::next);
        if replayed.is_none() {
            self.playback = None;
        }
        let input = replayed.unwrap_or(player_input);
        if let Ok(recorder) = &mut self.recorder
            && let Err(error) = recorder.record(input)
        {
            self.recorder = Err(error);
        }
        self.engine.tick(input).inspect_err(|_| (self.has_failed, self.playback) = (true, None))
    }

    /// Microseconds from the last [step](Runner::step) to the next tick, for a platform that sleeps.
    pub fn until_next_tick(&self) -> u32 {
        self.pacer.until_next()
    }

    /// Gives what has changed in the sound, as [`World::emit_sound`] does. Call it after each step.
    pub fn emit_sound(&mut self, send: &mut dyn FnMut(SoundCommand)) {
        self.engine.world_mut().emit_sound(send);
    }

    /// Whether a replay has input left.
    pub fn is_playing_back(&self) -> bool {
        self.playback.as_ref().is_some_and(|it| !it.has_ended())
    }

    /// If the last tick was a replay's last, whether that ended as it was recorded.
    pub fn take_verdict(&mut self) -> Option<Result<(), ReplayError>> {
        Some(self.playback.take_if(|it| it.has_ended())?.replay.verify(self.engine.world()))
    }

    /// A replay of every tick so far, if they have been [recorded](Runner::record).
    pub fn recording(&mut self) -> Result<&[u8], ReplayError> {
        self.recorder.as_mut().map_err(|error| *error)?.finish(self.engine.world())
    }

    /// Takes one byte typed at the [`Console`], and writes what that prints to `out`. A program that
    /// never calls this links no console. There are no files, so `save` and `load` take a slot.
    pub fn feed_console(&mut self, byte: u8, out: &mut dyn Write) {
        let before = self.hash_for_replays();
        let (game, world) = self.engine.game_and_world_mut();
        self.console.feed_and_reply(world, &mut [], byte, out, &mut |reply, world, out| {
            // A game that has no slots links none of the code for them.
            if G::SAVE_NAME.is_some() { reply.use_slot(world, game, out) } else { reply.refuse() }
        });
        self.check_unchanged(before);
    }

    /// Lends the world between ticks, as to a [`ConsolePanel`](super::ConsolePanel). If it is changed,
    /// input alone no longer explains it, so playing back and recording end.
    pub fn edit(&mut self, edit: impl FnOnce(&mut World<'a>)) {
        self.edit_game(|_, world| edit(world));
    }

    /// As [`Runner::edit`], and lends the game too.
    pub fn edit_game(&mut self, edit: impl FnOnce(&mut G, &mut World<'a>)) {
        let before = self.hash_for_replays();
        let (game, world) = self.engine.game_and_world_mut();
        edit(game, world);
        self.check_unchanged(before);
    }

    /// Tells the game that the program is about to end, unless a tick has failed. See [`Game::quit`].
    pub fn quit(&mut self) -> Result<(), Error> {
        if self.has_failed { Ok(()) } else { self.engine.quit() }
    }

    /// Carries on from `earlier`, as [`Engine::resume`] does. There is then no recording.
    pub fn resume(&mut self, earlier: Runner<'_, G>) {
        self.engine.resume(earlier.engine);
        (self.pacer, self.console) = (earlier.pacer, earlier.console);
        self.end_replays();
    }

    /// The game that it runs.
    pub fn engine(&self) -> &Engine<'a, G> {
        &self.engine
    }

    /// The game that it runs, to draw.
    pub fn engine_mut(&mut self) -> &mut Engine<'a, G> {
        &mut self.engine
    }

    fn hash_for_replays(&self) -> Option<u64> {
        (self.recorder.is_ok() || self.playback.is_some()).then(|| self.engine.world().hash())
    }

    fn check_unchanged(&mut self, before: Option<u64>) {
        if self.hash_for_replays() != before {
            self.end_replays();
        }
    }

    fn end_replays(&mut self) {
        (self.playback, self.recorder) = (None, Err(ReplayError::Edited));
    }
}
