//! `play` and `music`.

use super::commands::{Call, Outcome};
use super::error::mistake;
use super::words::Words;
use crate::pack::{MusicId, SoundId};

impl<'l> Call<'_, '_, 'l> {
    pub(super) fn play(&mut self) -> Outcome<'l> {
        let name = self.words.finally(Words::word)?;
        let (sound, bank) = (SoundId::named(name), self.world.pack().sound_bank());
        let unknown = mistake("there is no sound called", name, "give the name of a <sound>");
        bank.and_then(|it| it.find_effect(sound)).ok_or(unknown)?;
        self.world.play_sound(sound);
        Ok(())
    }

    pub(super) fn music(&mut self) -> Outcome<'l> {
        let name = self.words.finally(Words::word)?;
        let music = (name != "off").then(|| MusicId::named(name));
        if let Some(music) = music {
            let unknown =
                mistake("there is no music called", name, "give the name of a <music>, or `off`");
            self.world.pack().sound_bank().and_then(|it| it.find_tune(music)).ok_or(unknown)?;
        }
        self.world.fade_to_music(music, 0);
        Ok(())
    }
}
