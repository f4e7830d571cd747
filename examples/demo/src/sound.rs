//! What the scenes cannot say about sound for themselves.

use isolume_core::prelude::*;

use crate::content::music;
use crate::guard;

const FADE_TICKS: u16 = 10;

/// The hero listens, and the alarm has its own tune for as long as it is up.
pub(crate) fn update(world: &mut World<'_>, hero: ActorId) {
    world.set_listener(Some(hero));
    if guard::is_alarm_up(world) {
        world.fade_to_music(Some(music::ALARM), FADE_TICKS);
    } else if matches!(world.music(), Some(music::ALARM | music::FALLEN)) {
        let named = world.scene_data().and_then(|it| it.get("music"));
        world.fade_to_music(named.map(MusicId::named), 3 * FADE_TICKS);
    }
}
