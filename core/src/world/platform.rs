//! How far the shown scene's platforms have got along their paths.

use super::{Actor, WorldState};
use crate::error::Error;
use crate::memory::{Capacities, Handle, Pool};
use crate::pack::format::{ActorFlags, HAS_PLATFORMS, Scene};
use bytemuck::{Pod, Zeroable};

/// A platform that has none of these takes up its path from wherever it is. The record is free
/// unless its actor is in the shown scene.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct PlatformProgress {
    pub(crate) actor: Handle,
    /// The point of its path that it is heading for.
    pub(crate) next: u16,
    /// Ticks until it sets off.
    pub(crate) wait: u16,
}

impl PlatformProgress {
    pub(super) const fn capacity(capacities: &Capacities) -> usize {
        if HAS_PLATFORMS { capacities.of(Pool::Platforms) } else { 0 }
    }
}

impl Actor {
    /// Whether it is a `<platform>` that is following its path, or waiting at a point of it.
    pub fn is_running(&self) -> bool {
        self.flags & (ActorFlags::PLATFORM | ActorFlags::STOPPED) == ActorFlags::PLATFORM
    }

    /// Starts a `<platform>`, or stops it where it is. It does nothing to any other actor.
    pub fn set_running(&mut self, on: bool) {
        self.flags.set(ActorFlags::STOPPED, !on && self.flags.contains(ActorFlags::PLATFORM));
    }
}

impl WorldState<'_> {
    pub(crate) fn is_in_use(&self, progress: &PlatformProgress) -> bool {
        self.actors.get(progress.actor).is_some_and(|it| self.is_shown(it.scene))
    }

    pub(crate) fn ensure_space_for_platforms(&self, scene: &Scene) -> Result<(), Error> {
        let placed = scene.placements.of(self.pack.tables.placements).iter();
        let capacity = self.platforms.len();
        if HAS_PLATFORMS
            && placed.filter(|it| it.flags.contains(ActorFlags::PLATFORM)).count() > capacity
        {
            return Err(Error::Full { pool: Pool::Platforms, capacity });
        }
        Ok(())
    }
}
