//! Bringing a scene back from its record.
//!
//! It takes two passes. The first puts back each element whose slot is free, under its old handle.
//! The second finds slots for the rest, and mends what referred to them.

use super::scene_record::{Entry, SavedScene};
use super::tag;
use crate::error::Error;
use crate::gameplay::Entities;
use crate::memory::{Handle, Pool};
use crate::pack::format::Tables;
use crate::runtime::World;
use crate::world::{Actor, Camera, Element, Light, Skip, WorldState, each_saved_gate};

/// How much of each pool something will take. It is checked first, so that a refusal changes nothing.
#[derive(Default)]
pub(super) struct Needs([usize; Pool::ALL.len()]);

impl Needs {
    pub(super) fn add(&mut self, pool: Pool, count: usize) {
        self.0[pool as usize] += count;
    }

    pub(super) fn at_least(&mut self, pool: Pool, count: usize) {
        self.0[pool as usize] = self.0[pool as usize].max(count);
    }

    pub(super) fn of(&self, pool: Pool) -> usize {
        self.0[pool as usize]
    }

    /// Adds a scene, less what has arrived in it already if a `world` is given. `slots` gets the
    /// sizes of pool that would give each element its old slot.
    pub(super) fn add_scene<'a>(
        &mut self,
        all: &Tables<'a>,
        saved: &SavedScene<'_, 'a>,
        world: Option<&WorldState<'_>>,
        (slots, skip): (&mut Self, Skip<'_>),
    ) {
        let cameras = self.of(Pool::Cameras);
        self.add_elements::<Actor>(all, saved, world, (slots, skip));
        self.add_elements::<Light>(all, saved, world, (slots, skip));
        self.add_elements::<Camera>(all, saved, world, (slots, skip));
        if !saved.is_refuge {
            let gates = saved.scene.record.gates;
            self.at_least(Pool::Cameras, cameras + 1);
            self.at_least(
                Pool::Gates,
                gates.start.saturating_add(gates.len).saturating_sub(1) as usize,
            );
            self.add(Pool::Scenes, 1);
            self.add(Pool::Messages, saved.record.records(tag::MESSAGE).count());
            each_saved_gate(all, saved.scene, saved.record, skip, &mut |_, _, _| {});
        }
    }

    fn add_elements<'a, E: Element>(
        &mut self,
        all: &Tables<'a>,
        saved: &SavedScene<'_, 'a>,
        world: Option<&WorldState<'_>>,
        (slots, skip): (&mut Self, Skip<'_>),
    ) {
        saved.each::<E>(all, skip, &mut |entry| {
            if !world.is_some_and(|it| entry.has_arrived(it)) {
                self.add(E::POOL, 1);
                slots.at_least(E::POOL, entry.handle.index() + 1);
            }
            if let Some(entity) = entry.entity {
                Entities::count_entity(entity, &mut |pool, count| self.add(pool, count));
            }
        });
    }
}

impl<E: Element> Entry<'_, '_, E> {
    fn has_arrived(&self, world: &WorldState<'_>) -> bool {
        self.unmentioned.is_some_and(|it| E::has_arrived(world, it))
    }
}

impl<'a> World<'a> {
    /// Fails unless `needs` fits, once `freed` has been taken from what is in use.
    pub(super) fn ensure_space(&self, needs: &Needs, freed: Option<&Needs>) -> Result<(), Error> {
        Pool::ALL.iter().try_for_each(|&pool| {
            let Some([used, capacity]) = self.state.usage(pool).or(self.entities.usage(pool))
            else {
                return Ok(());
            };
            let kept = freed.map_or(0, |it| used.saturating_sub(it.of(pool)));
            if kept + needs.of(pool) <= capacity {
                Ok(())
            } else {
                Err(Error::Full { pool, capacity })
            }
        })
    }

    /// The first pass.
    pub(super) fn revive_scene(
        &mut self,
        saved: &SavedScene<'_, 'a>,
        keeps_caches: bool,
    ) -> Result<(), Error> {
        self.state.restore_scene(saved.scene, saved.record)?;
        self.each_entry::<Actor>(saved, &mut |world, it| world.revive_actor(&it, keeps_caches))?;
        self.each_entry::<Light>(saved, &mut |world, it| Ok(_ = world.revive(&it)))?;
        self.each_entry::<Camera>(saved, &mut |world, it| Ok(_ = world.revive(&it)))?;
        saved.record.records(tag::MESSAGE).try_for_each(|it| self.entities.restore_message(it))
    }

    /// The second pass. Cameras come first, as mending their targets would make them look unrevived.
    pub(super) fn finish_scene(&mut self, saved: &SavedScene<'_, 'a>) -> Result<(), Error> {
        self.each_entry::<Camera>(saved, &mut Self::add_unless_revived)?;
        self.each_entry::<Light>(saved, &mut Self::add_unless_revived)?;
        self.each_entry::<Actor>(saved, &mut Self::add_unless_revived)?;
        self.each_entry::<Camera>(saved, &mut |world, it| {
            Ok(_ = it.unmentioned.and_then(|it| world.state.aim_placed_camera(it)))
        })?;
        self.broad_phase.mark_all_dirty();
        self.entities.has_new_scene = true;
        self.state.choose_camera(saved.scene)
    }

    pub(super) fn each_entry<'b, E: Element>(
        &mut self,
        saved: &SavedScene<'b, 'a>,
        visit: Visit<'_, 'b, 'a, E>,
    ) -> Result<(), Error> {
        let (all, mut result) = (self.state.pack.tables, Ok(()));
        saved.each::<E>(&all, &mut |_, _| {}, &mut |it| {
            result = result.and_then(|()| visit(self, it))
        });
        result
    }

    pub(super) fn revive<E: Element>(&mut self, entry: &Entry<'_, 'a, E>) -> bool {
        !entry.has_arrived(&self.state)
            && E::pool_mut(&mut self.state).revive(entry.handle, entry.value)
    }

    pub(super) fn revive_actor(
        &mut self,
        entry: &Entry<'_, 'a, Actor>,
        keeps_caches: bool,
    ) -> Result<(), Error> {
        // A handle can come round again, after its slot has been reused thousands of times.
        let is_unique =
            self.state.actors.get(entry.handle).is_none() && entry.handle != Handle::default();
        self.revive(entry);
        entry.entity.filter(|_| is_unique).map_or(Ok(()), |entity| {
            let actor = (entry.handle, Some(&entry.value));
            self.entities.restore_entity(&self.state, actor, entity, keeps_caches)
        })
    }

    fn add_unless_revived<E: Element>(&mut self, entry: Entry<'_, 'a, E>) -> Result<(), Error> {
        let holder = E::pool(&self.state).get(entry.handle).copied();
        if holder == Some(entry.value) || entry.has_arrived(&self.state) {
            return Ok(());
        }
        let new = E::pool_mut(&mut self.state).insert(entry.value)?;
        if holder.is_none() && entry.handle != Handle::default() {
            self.state.replace_handle(E::POOL, entry.handle, new);
            self.entities.replace_handle(E::POOL, entry.handle, new);
        }
        Ok(())
    }
}

type Visit<'v, 'b, 'a, E> =
    &'v mut dyn FnMut(&mut World<'a>, Entry<'b, 'a, E>) -> Result<(), Error>;
