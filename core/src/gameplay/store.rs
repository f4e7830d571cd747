//! The entities' pools.

use super::combat::Shot;
use super::message::{MessageQueue, QueuedMessage};
use super::part_pool::{Link, Part, PartPool};
use super::pathing::PathQueue;
use crate::error::Error;
use crate::math::Fx;
use crate::memory::{Arena, Capacities, Handle, Pool, Slots, words_for};
use crate::sim::{ContactCache, PathNode};
use bytemuck::{Pod, Zeroable};

/// What every entity has besides its actor. The slot is free if `actor` is zeroed.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Record {
    pub(super) actor: Handle,
    /// In degrees a second.
    pub(super) spin: Fx,
    pub(super) hp: Fx,
    pub(super) tasks: Link,
    pub(super) parts: Link,
    pub(super) prototype: u16,
    /// Ticks since its last update.
    pub(super) waited: u8,
    pub(super) flags: EntityFlags,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct EntityFlags(u8);

bitflags::bitflags! {
    impl EntityFlags: u8 {
        /// A number: the entity is updated once in 2 to this power ticks.
        const PERIOD = 7;
        /// It has been destroyed, and is on its way to being removed.
        const DESTROYED = 1 << 3;
        /// Its death animation has begun, and its aspects have been told.
        const DEATH_REPORTED = 1 << 4;
        /// Some of its settings differ from its prototype's.
        const OVERRIDDEN = 1 << 5;
        /// It has been given a force or a torque.
        const FORCED = 1 << 6;
        const ATTACHED = 1 << 7;
    }
}

/// The entity system's state.
pub(crate) struct Entities<'a> {
    pub(super) records: &'a mut [Record],
    /// For each record, the cache that its body moves with.
    pub(super) contacts: &'a mut [ContactCache],
    /// For each actor, the slot that it has if it is an entity.
    pub(super) by_actor: &'a mut [u16],
    /// No slot from this one on has ever been used.
    pub(crate) peak: usize,
    /// How many ticks the entities have had.
    pub(super) now: u32,
    /// How many units from the camera count as far. With 0, every entity is always updated.
    pub(crate) far: Fx,
    /// How many entities the last tick updated.
    pub(crate) updated: u32,
    pub(super) parts: PartPool<'a>,
    /// No slot before this one is free.
    pub(super) first_free: usize,
    /// The world's count of removals when the slots of removed actors were last freed.
    pub(super) removals_seen: u32,
    /// A scene has been loaded since placed entities were last woken.
    pub(crate) has_new_scene: bool,
    /// Something has been attached to something.
    pub(super) has_graph: bool,
    /// How many body events have been lost because the pool of parts was full.
    pub(crate) lost_events: u32,
    pub(crate) messages: MessageQueue<'a>,
    pub(super) shots: Slots<'a, Shot>,
    pub(crate) paths: PathQueue<'a>,
}

impl<'a> Entities<'a> {
    const fn mapped_actors(capacities: &Capacities) -> usize {
        if capacities.of(Pool::Entities) == 0 { 0 } else { capacities.of(Pool::Actors) }
    }

    pub(crate) const fn words(capacities: &Capacities) -> usize {
        words_for::<Record>(capacities.of(Pool::Entities))
            + words_for::<ContactCache>(capacities.of(Pool::Entities))
            + words_for::<u16>(Self::mapped_actors(capacities))
            + words_for::<Part>(capacities.of(Pool::Parts))
            + words_for::<QueuedMessage>(capacities.of(Pool::Messages))
            + Slots::<Shot>::words(capacities.of(Pool::Shots))
            + words_for::<PathNode>(capacities.of(Pool::PathNodes))
    }

    pub(crate) fn new(capacities: &Capacities, arena: &mut Arena<'a>) -> Result<Self, Error> {
        Ok(Self {
            records: arena.take(capacities.of(Pool::Entities))?,
            contacts: arena.take(capacities.of(Pool::Entities))?,
            by_actor: arena.take(Self::mapped_actors(capacities))?,
            peak: 0,
            now: 0,
            far: Fx::from_int(512),
            updated: 0,
            parts: PartPool::new(arena.take(capacities.of(Pool::Parts))?),
            first_free: 0,
            removals_seen: 0,
            has_new_scene: false,
            has_graph: false,
            lost_events: 0,
            messages: MessageQueue::new(arena.take(capacities.of(Pool::Messages))?),
            shots: Slots::new(Pool::Shots, capacities.of(Pool::Shots), arena)?,
            paths: PathQueue::new(arena.take(capacities.of(Pool::PathNodes))?),
        })
    }

    pub(crate) fn peak_of(&self, pool: Pool) -> Option<usize> {
        match pool {
            Pool::Entities => Some(self.peak),
            Pool::Parts => Some(self.parts.peak()),
            Pool::Messages => Some(self.messages.peak()),
            Pool::Shots => Some(self.shots.peak()),
            _ => None,
        }
    }

    pub(crate) fn parts_used(&self) -> usize {
        self.parts.used()
    }
}
