//! From the sound that the world asks for to the commands that a mixer takes.

use crate::audio::{Command, LOOPS, NORMAL_PITCH, Note, SoundCommand};
use crate::math::{Fx, Vec3};
use crate::pack::format::HAS_SOUND;
use crate::pack::format::{FULL_VOLUME, Hum, SILENCE};
use crate::pack::{MusicId, SoundBank, SoundId};
use crate::sim::Query;
use crate::world::{ActorId, Sound, SoundFlags, WorldState};
use bytemuck::Zeroable;

/// The share of its volume that a sound keeps behind a wall.
const BEHIND_A_WALL: Fx = Fx::lit("0.35");
/// The ticks between looks at the loops and hums, and over which their volumes glide.
const UPDATE_TICKS: u16 = 4;
const SLOTS: usize = if HAS_SOUND { LOOPS } else { 0 };

/// What the mixer has been told. It is a cache: a new one states everything again.
pub(super) struct Soundscape {
    levels: Option<(u16, u16)>,
    slots: [Slot; SLOTS],
    updated_at: u32,
    /// The slot that is next to look for walls. They take turns, as a ray is slow on a board.
    next_ray: u8,
}

/// One of the mixer's loops.
#[derive(Clone, Copy)]
struct Slot {
    source: Source,
    note: Note,
    is_behind_wall: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    /// The mixer may have anything in the slot.
    Unknown,
    Nothing,
    Loop(SoundId),
    Hum(ActorId),
}

/// A loop or a hum within range, with the volume that distance leaves it.
#[derive(Clone, Copy)]
struct Audible {
    source: Source,
    effect: u16,
    sound: Sound,
}

impl Soundscape {
    pub(super) fn new() -> Self {
        let slot = Slot { source: Source::Unknown, note: Note::SILENT, is_behind_wall: false };
        Self { levels: None, slots: [slot; SLOTS], updated_at: 0, next_ray: 0 }
    }

    /// Sends whatever has changed. [`clear_requests`] must follow.
    pub(super) fn emit(
        &mut self,
        bank: &SoundBank<'_>,
        query: Query<'_, '_>,
        send: &mut dyn FnMut(SoundCommand),
    ) {
        let (world, send) = (query.world, &mut |command| send(SoundCommand(command)));
        let level = |volume: Fx| (volume * i32::from(FULL_VOLUME)).round() as u16;
        let (music, effects) =
            (level(world.sounds.music_volume), level(world.sounds.effects_volume));
        if self.levels.replace((music, effects)) != self.levels {
            send(Command::Levels { music, effects });
        }
        if let Some(change) = world.sounds.music_change {
            let tune = bank.find_tune(MusicId(world.sounds.state.music)).map_or(SILENCE, |it| it.0);
            let (restart, fade_out, fade_in) = (change.restart, change.fade_out, change.fade_in);
            send(Command::Music { tune, restart, fade_out, fade_in });
        }
        if world.sounds.have_loops_changed
            || world.ticks.wrapping_sub(self.updated_at) >= u32::from(UPDATE_TICKS)
        {
            self.updated_at = world.ticks;
            self.update_loops(bank, query, send);
        }
        for sound in world.sounds.requests.iter().take_while(|it| it.id != 0) {
            let Some((effect, _)) = bank.find_effect(SoundId(sound.id)) else { continue };
            send(if sound.flags.contains(SoundFlags::STOP) {
                Command::Stop { effect, fade: sound.fade }
            } else {
                let note = note(effect, sound, is_behind_wall(query, sound));
                Command::Play { note, priority: sound.priority, fade: sound.fade }
            });
        }
    }

    fn update_loops(
        &mut self,
        bank: &SoundBank<'_>,
        query: Query<'_, '_>,
        send: &mut dyn FnMut(Command),
    ) {
        let mut waiting = most_audible(bank, query.world);
        // Those that are sounding already keep their slots.
        let mut kept = self.slots.map(|slot| {
            let is_same =
                |it: &mut Audible| it.source == slot.source && it.effect == slot.note.effect;
            waiting.iter_mut().find_map(|it| it.take_if(is_same))
        });
        let mut turns = (0..LOOPS).map(|it| (it + usize::from(self.next_ray)) % LOOPS);
        let turn = turns.find(|&it| kept.get(it).is_some_and(Option::is_some));
        self.next_ray = turn.map_or(0, |it| it as u8 + 1);

        for (index, (slot, kept)) in self.slots.iter_mut().zip(&mut kept).enumerate() {
            let (old, is_new) = (*slot, kept.is_none());
            let mut fade = UPDATE_TICKS;
            if let Some(it) = kept.take().or_else(|| waiting.iter_mut().find_map(Option::take)) {
                if is_new || turn == Some(index) {
                    slot.is_behind_wall = is_behind_wall(query, &it.sound);
                }
                (slot.source, slot.note) =
                    (it.source, note(it.effect, &it.sound, slot.is_behind_wall));
                fade = if is_new { it.sound.fade } else { fade };
            } else {
                (slot.source, slot.note) = (Source::Nothing, Note::SILENT);
                if let Source::Loop(_) = old.source {
                    fade = query.world.sounds.loop_fade_out;
                }
            }
            if slot.note != old.note || old.source == Source::Unknown {
                send(Command::Loop { slot: index as u8, note: slot.note, fade });
            }
        }
    }
}

/// Has the world forget what [`Soundscape::emit`] has sent.
pub(super) fn clear_requests(world: &mut WorldState<'_>) {
    let sounds = &mut world.sounds;
    sounds.requests.iter_mut().for_each(|it| it.id = 0);
    (sounds.music_change, sounds.have_loops_changed) = (None, false);
}

/// The loops and hums of the highest priority, and of those the loudest.
fn most_audible(bank: &SoundBank<'_>, world: &WorldState<'_>) -> [Option<Audible>; LOOPS] {
    let mut found = [None; LOOPS];
    let mut offer = |source, effect, range, sound: Sound| {
        let sound = Sound { volume: world.volume_at_listener(&sound, range)?, ..sound };
        let rank = |it: &Option<Audible>| it.map_or(0, |it| it.sound.rank());
        let least =
            found.iter_mut().min_by_key(|it| rank(it)).filter(|it| rank(it) < sound.rank())?;
        least.replace(Audible { source, effect, sound })
    };
    for sound in world.sounds.state.loops.iter().filter(|it| it.id != 0) {
        if let Some((index, effect)) = bank.find_effect(SoundId(sound.id)) {
            offer(Source::Loop(SoundId(sound.id)), index, effect.range, *sound);
        }
    }
    let hums = bank.hums();
    let hum_of = |owner| hums.get(hums.binary_search_by_key(&owner, |it| it.owner).ok()?);
    for (id, actor) in world.actors().take_while(|_| !hums.is_empty()) {
        if let Some(hum) = hum_of(actor.placement)
            .or_else(|| hum_of(Hum::DEFINITION | u32::from(actor.definition)))
            && let Some(effect) = bank.effects().get(hum.effect as usize)
            && !actor.is_hidden()
        {
            let sound = Sound {
                pitch: NORMAL_PITCH,
                fade: UPDATE_TICKS,
                volume: u8::MAX,
                priority: effect.priority,
                scene: actor.scene,
                ..Zeroable::zeroed()
            };
            offer(Source::Hum(id), hum.effect as u16, effect.range, sound.at(world.centre_of(id)));
        }
    }
    found
}

fn is_behind_wall(query: Query<'_, '_>, sound: &Sound) -> bool {
    // A line along the floor would graze the sill of a doorway.
    let lifted = |point: Vec3| Vec3 { z: point.z + Fx::ONE, ..point };
    let is_here = sound.flags.contains(SoundFlags::PLACED) && query.world.is_shown(sound.scene);
    let listener = is_here.then(|| query.world.listening_point()).flatten();
    listener.is_some_and(|it| query.is_plane_between(lifted(it), lifted(sound.position)))
}

fn note(effect: u16, sound: &Sound, is_behind_wall: bool) -> Note {
    let full = if is_behind_wall { BEHIND_A_WALL } else { Fx::ONE } * i32::from(FULL_VOLUME);
    let volume = full.round() as u32 * u32::from(sound.volume) / u32::from(u8::MAX);
    Note { effect, volume: volume as u16, pitch: sound.pitch }
}
