//! Which tune is playing: the old one fades out before the new one starts.

use super::fade::Fade;
use crate::pack::format::{FULL_VOLUME, SILENCE};

#[derive(Clone, Copy, Debug)]
pub(super) struct Playlist {
    pub(super) tune: u16,
    pub(super) fade: Fade,
    /// The tune that is to follow, and its fade in.
    next: Option<(u16, u16)>,
}

impl Playlist {
    pub(super) const SILENT: Self = Self { tune: SILENCE, fade: Fade::steady(0), next: None };

    pub(super) fn change(&mut self, tune: u16, restart: bool, fade_out: u16, fade_in: u16) {
        if tune == self.tune && !restart {
            // Turning back in a doorway brings back the tune that was fading.
            if self.next.take().is_some() {
                self.fade.go_to(FULL_VOLUME, fade_out);
            }
        } else {
            self.fade.go_to(0, if self.tune == SILENCE { 0 } else { fade_out });
            self.next = Some((tune, fade_in));
        }
    }

    /// Moves on to the next tune if it is time to, and says whether it did.
    pub(super) fn start_next(&mut self) -> bool {
        let Some((tune, fade_in)) = self.next.take_if(|_| self.fade.has_faded_out()) else {
            return false;
        };
        (self.tune, self.fade) = (tune, Fade::rising(FULL_VOLUME, fade_in));
        true
    }
}
