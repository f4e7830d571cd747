//! Effects and music.

use super::World;
use crate::audio::SoundCommand;
use crate::math::Fx;
use crate::pack::{MusicId, SoundId};
use crate::runtime::soundscape;
use crate::sim::Query;
use crate::world::{ActorId, MusicChange, Sound};

/// # Sound
///
/// None of these can fail. An id that the pack lacks is ignored, and when too much is sounding,
/// what has the lowest priority gives way.
impl World<'_> {
    /// Starts an effect: a [`SoundId`], or a [`Sound`] that gives it a place, a volume or a pitch.
    pub fn play_sound(&mut self, sound: impl Into<Sound>) {
        self.state.play_sound(sound.into());
    }

    /// Starts an effect where an actor is.
    pub fn play_sound_from(&mut self, actor: ActorId, sound: impl Into<Sound>) {
        if self.actor(actor).is_some_and(|it| self.state.is_shown(it.scene)) {
            self.state.play_sound(sound.into().at(self.state.centre_of(actor)));
        }
    }

    /// Stops an effect, wherever the game has started it. Hums go on.
    pub fn stop_sound(&mut self, sound: SoundId) {
        self.fade_out_sound(sound, 0);
    }

    /// Stops an effect gradually.
    pub fn fade_out_sound(&mut self, sound: SoundId, ticks: u16) {
        self.state.stop_sound(sound, ticks);
    }

    /// Changes the music at once, until a scene that names its own is shown. A looping tune that is
    /// playing already goes on, and one that does not loop starts again.
    pub fn play_music(&mut self, music: MusicId) {
        self.fade_to_music(Some(music), 0);
    }

    /// Stops the music at once.
    pub fn stop_music(&mut self) {
        self.fade_to_music(None, 0);
    }

    /// Fades the music out over so many ticks, and then any new tune in over as many.
    pub fn fade_to_music(&mut self, music: Option<MusicId>, ticks: u16) {
        self.state.set_music(music, MusicChange { restart: true, fade_out: ticks, fade_in: ticks });
    }

    /// The tune that was last started, even if it has reached its end.
    pub fn music(&self) -> Option<MusicId> {
        Some(self.state.sounds.state.music).filter(|&hash| hash != 0).map(MusicId)
    }

    /// The level of the music, from 0 to 1.
    pub fn music_volume(&self) -> Fx {
        self.state.sounds.music_volume
    }

    /// Sets the level of the music. It is a player's setting, so it is not hashed or saved.
    pub fn set_music_volume(&mut self, volume: Fx) {
        self.state.sounds.music_volume = volume.share();
    }

    /// The level of the effects, from 0 to 1.
    pub fn effects_volume(&self) -> Fx {
        self.state.sounds.effects_volume
    }

    /// Sets the level of the effects. It is a player's setting, so it is not hashed or saved.
    pub fn set_effects_volume(&mut self, volume: Fx) {
        self.state.sounds.effects_volume = volume.share();
    }

    /// Has sounds be heard from where an actor is, while it is in the shown scene. Otherwise they are
    /// heard by whom the camera follows, or else at the point that it looks at.
    pub fn set_listener(&mut self, actor: Option<ActorId>) {
        if self.pack().sound_bank().is_some() {
            self.state.sounds.state.listener = actor.map(|it| it.0).unwrap_or_default();
        }
    }

    /// For a platform: gives what has changed since the last call, for a [`Mixer`](crate::Mixer) or a
    /// [`TonePlayer`](crate::TonePlayer). Call it after each tick or frame, and pass on every
    /// command. It makes no difference to play, or to the [hash](World::hash).
    pub fn emit_sound(&mut self, send: &mut dyn FnMut(SoundCommand)) {
        if let Some(bank) = self.pack().sound_bank() {
            let query = Query { world: &self.state, broad_phase: &self.broad_phase };
            self.soundscape.emit(&bank, query, send);
            soundscape::clear_requests(&mut self.state);
        }
    }
}
