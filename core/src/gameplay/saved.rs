//! Saving and loading entities, messages and shots.
//!
//! Tasks, parts and messages are saved as their bytes, so their kinds and layouts are part of the
//! format of saves. They hold names and handles, and never an index into the pack.

use super::Entities;
use super::lifecycle::{find_prototype, prototype_of};
use super::message::QueuedMessage;
use super::part_pool::{Part, PartValue};
use super::parts::{CarriedLight, Parent};
use super::store::{self, EntityFlags};
use crate::error::Error;
use crate::math::Fx;
use crate::memory::{Handle, Pool};
use crate::pack::format::{Prototype, Setting, Tables};
use crate::save::{Fields, Record, saved_as};
use crate::sim::ContactCache;
use crate::world::{Actor, ActorId, WorldState};
use bytemuck::{Zeroable, bytes_of, cast};

saved_as!(EntityFlags, |it: EntityFlags| it.bits(), EntityFlags::from_bits_retain);

/// The tags of an entity's record.
mod tag {
    pub(super) const SLOT: u32 = 1;
    /// Only for an entity whose actor has been removed.
    pub(super) const ACTOR: u32 = 2;
    pub(super) const PROTOTYPE: u32 = 3;
    pub(super) const SPIN: u32 = 4;
    pub(super) const HP: u32 = 5;
    pub(super) const WAITED: u32 = 6;
    pub(super) const FLAGS: u32 = 7;
    pub(super) const TASK: u32 = 8;
    pub(super) const PART: u32 = 9;
    pub(super) const CONTACTS: u32 = 10;
}

/// The tags of the system's own record, other than its plain fields.
mod system {
    pub(super) const REMOVED_ENTITY: u32 = 16;
    pub(super) const MESSAGE: u32 = 17;
    pub(super) const SHOT: u32 = 18;
    pub(super) const SEARCH: u32 = 19;
}

/// The prototype that an actor is expected to have. A placed one may have changed its look since.
fn usual_prototype(all: &Tables<'_>, actor: Option<&Actor>) -> u16 {
    let found = actor.and_then(|actor| {
        let placed = all.placements.get(actor.placement as usize).map(|it| it.definition as u16);
        prototype_of(all, &Actor { definition: placed.unwrap_or(actor.definition), ..*actor })
    });
    found.and_then(|it| it.try_into().ok()).unwrap_or(u16::MAX)
}

impl store::Record {
    /// Saves or loads all but its actor and its chains.
    fn changes(&mut self, all: &Tables<'_>, actor: Option<&Actor>, fields: &mut Fields<'_>) {
        let usual = usual_prototype(all, actor);
        if fields.is_loading() || self.prototype != usual {
            // Any other prototype is a definition's, and goes by its name.
            let owner = all.prototypes.get(usize::from(self.prototype)).map(|it| it.owner as usize);
            let name = owner.and_then(|it| all.definitions.get(it)).map_or(0, |it| it.name.hash);
            if let Some(name) = fields.word(tag::PROTOTYPE, name) {
                let definition = all.definitions.iter().position(|it| it.name.hash == name);
                let found = definition.and_then(|it| find_prototype(all, it as u32));
                self.prototype = found.and_then(|it| it.try_into().ok()).unwrap_or(u16::MAX);
            }
        }
        let prototype =
            all.prototypes.get(usize::from(self.prototype)).unwrap_or(&Prototype::PLAIN);
        let full = prototype.settings[Setting::Hp as usize];
        if fields.is_loading() {
            self.hp = full;
        }
        fields.changed(tag::SPIN, &mut self.spin, Fx::ZERO);
        fields.changed(tag::HP, &mut self.hp, full);
        fields.changed(tag::WAITED, &mut self.waited, 0);
        fields.changed(tag::FLAGS, &mut self.flags, EntityFlags::empty());
    }
}

impl<'a> Entities<'a> {
    /// How much of a pool is in use, and its capacity; `None` for other systems' pools.
    pub(crate) fn usage(&self, pool: Pool) -> Option<[usize; 2]> {
        let used = self.records[..self.peak].iter().filter(|it| it.actor != Handle::default());
        Some(match pool {
            Pool::Entities => [used.count(), self.records.len()],
            Pool::Parts => [self.parts.used(), self.parts.capacity()],
            Pool::Messages => [self.messages.pending(), self.messages.capacity()],
            Pool::Shots => self.shots.usage(),
            _ => return None,
        })
    }

    /// Adds up what the record of an entity will take.
    pub(crate) fn count_entity(saved: Record<'_>, need: &mut dyn FnMut(Pool, usize)) {
        need(Pool::Entities, 1);
        need(Pool::Parts, saved.records(tag::TASK).chain(saved.records(tag::PART)).count());
    }

    /// Adds up what the system's own record will take.
    pub(crate) fn count_system(saved: Record<'_>, need: &mut dyn FnMut(Pool, usize)) {
        saved.records(system::REMOVED_ENTITY).for_each(|it| Self::count_entity(it, need));
        need(Pool::Messages, saved.records(system::MESSAGE).count());
        need(Pool::Shots, saved.records(system::SHOT).count());
    }

    /// Adds up what the entities of a scene take, with the messages on their way to them.
    pub(crate) fn count_in_scene(
        &self,
        world: &WorldState<'_>,
        scene: u8,
        add: &mut dyn FnMut(Pool, usize),
    ) {
        for record in &self.records[..self.peak] {
            if world.actors.get(record.actor).is_some_and(|it| it.scene == scene) {
                add(Pool::Entities, 1);
                add(
                    Pool::Parts,
                    self.parts.chain(record.tasks).chain(self.parts.chain(record.parts)).count(),
                );
            }
        }
        add(
            Pool::Messages,
            self.messages.waiting().iter().filter(|it| it.is_for_scene(world, scene)).count(),
        );
    }

    /// Whether a saved entity has a parent.
    pub(crate) fn is_attached(saved: Record<'_>) -> bool {
        saved.get(tag::FLAGS, EntityFlags::empty()).contains(EntityFlags::ATTACHED)
    }

    /// With `is_exact`, it will come back in the same slot and with the same cache.
    pub(crate) fn save_entity(
        &self,
        world: &WorldState<'_>,
        slot: usize,
        is_exact: bool,
        fields: &mut Fields<'_>,
    ) {
        let mut record = self.records[slot];
        record.changes(&world.pack.tables, world.actors.get(record.actor), fields);
        for (tag, head) in [(tag::TASK, record.tasks), (tag::PART, record.parts)] {
            self.parts.chain(head).for_each(|it| _ = fields.trimmed(tag, it.content()));
        }
        if is_exact {
            fields.put(tag::SLOT, slot);
            fields.trimmed(tag::CONTACTS, bytes_of(&self.contacts[slot]));
        }
    }

    /// Adds a saved entity. Its actor need not be in the world yet; see [`Self::replace_handle`].
    pub(crate) fn restore_entity(
        &mut self,
        world: &WorldState<'_>,
        (handle, actor): (Handle, Option<&Actor>),
        saved: Record<'_>,
        keeps_caches: bool,
    ) -> Result<(), Error> {
        let is_free =
            |&slot: &usize| self.records.get(slot).is_some_and(|it| it.actor == Handle::default());
        let slot = [saved.get(tag::SLOT, 0)].into_iter().chain(0..self.records.len()).find(is_free);
        let slot =
            slot.ok_or(Error::Full { pool: Pool::Entities, capacity: self.records.len() })?;
        let all = &world.pack.tables;
        let prototype = usual_prototype(all, actor);
        let record = &mut self.records[slot];
        *record = store::Record { actor: handle, prototype, ..Default::default() };
        record.changes(all, actor, &mut Fields::loading(saved, Some(all)));
        record.waited = record.waited.min(u8::MAX / 2);
        for (tag, head) in [(tag::TASK, &mut record.tasks), (tag::PART, &mut record.parts)] {
            for part in saved.records(tag).map(Part::from_content) {
                self.has_graph |= tag == tag::PART && part.is_joint();
                self.parts.push(head, part)?;
            }
        }
        let contacts = saved.record(tag::CONTACTS).filter(|_| keeps_caches);
        self.contacts[slot] = contacts.map_or_else(ContactCache::default, Record::to_pod);
        if world.actors.get(handle).is_some() {
            self.by_actor[handle.index()] = slot as u16;
        }
        self.peak = self.peak.max(slot + 1);
        self.paths.has_requests = true;
        Ok(())
    }

    /// Saves all that belongs to no living entity. Loading it empties the pools first.
    pub(crate) fn fields(&mut self, world: &WorldState<'_>, fields: &mut Fields<'_>) {
        if fields.is_loading() {
            self.clear();
        }
        fields.tagged(1, &mut self.now);
        fields.tagged(2, &mut self.far);
        // One made during a tick has its turn in that tick only if its slot has been used before.
        fields.tagged(3, &mut self.peak);
        fields.tagged(4, &mut self.paths.next_slot);
        fields.tagged(5, &mut self.paths.steps_per_tick);
        fields.tagged(6, &mut self.messages.sent);
        fields.tagged(7, &mut self.shots);
        self.peak = self.peak.min(self.records.len());
        self.paths.next_slot = self.paths.next_slot.min(self.peak as u16);
        // A search that cannot go on starts again, as its task still wants a path.
        if fields.keeps_caches && (fields.is_loading() || self.paths.searcher != Handle::default())
        {
            fields.group(system::SEARCH, &mut |fields| {
                fields.tagged(1, &mut self.paths.searcher);
                if !self.paths.finder.save_search(ActorId(self.paths.searcher), fields) {
                    self.paths.searcher = Handle::default();
                }
            });
        }
        if fields.is_loading() {
            return;
        }
        for (slot, record) in self.records[..self.peak].iter().enumerate() {
            if record.actor != Handle::default() && world.actors.get(record.actor).is_none() {
                fields.group(system::REMOVED_ENTITY, &mut |fields| {
                    fields.put(tag::ACTOR, record.actor);
                    self.save_entity(world, slot, true, fields);
                });
            }
        }
        self.messages
            .waiting()
            .iter()
            .for_each(|it| _ = fields.trimmed(system::MESSAGE, bytes_of(it)));
        for (mut handle, &(mut shot)) in self.shots.iter() {
            fields.group(system::SHOT, &mut |fields| _ = shot.fields(&mut handle, fields));
        }
    }

    /// Loads the rest of what [`Self::fields`] saved, once the scenes have been restored.
    pub(crate) fn restore_system(
        &mut self,
        world: &WorldState<'_>,
        saved: Record<'_>,
    ) -> Result<(), Error> {
        for it in saved.records(system::REMOVED_ENTITY) {
            self.restore_entity(world, (it.get(tag::ACTOR, Handle::default()), None), it, false)?;
            self.removals_seen = world.removals.wrapping_sub(1);
        }
        saved.records(system::MESSAGE).try_for_each(|it| self.restore_message(it))?;
        for it in saved.records(system::SHOT) {
            let (mut handle, mut shot) = (Handle::default(), super::combat::Shot::zeroed());
            if shot.fields(&mut handle, &mut Fields::loading(it, Some(&world.pack.tables)))
                && !self.shots.revive(handle, shot)
            {
                self.shots.insert(shot)?;
            }
        }
        Ok(())
    }

    fn clear(&mut self) {
        self.records[..self.peak].fill(store::Record::default());
        self.contacts[..self.peak].fill(ContactCache::default());
        self.parts.clear();
        self.shots.clear();
        self.messages.retain(|_| false);
        (self.peak, self.first_free, self.has_graph) = (0, 0, false);
        self.paths.searcher = Handle::default();
    }

    /// Saves the messages on their way to the entities of a scene.
    pub(crate) fn save_messages_to(
        &self,
        world: &WorldState<'_>,
        scene: u8,
        tag: u32,
        fields: &mut Fields<'_>,
    ) {
        for message in self.messages.waiting().iter().filter(|it| it.is_for_scene(world, scene)) {
            fields.trimmed(tag, bytes_of(message));
        }
    }

    /// Takes those messages off the queue.
    pub(crate) fn remove_messages_to(&mut self, world: &WorldState<'_>, scene: u8) {
        self.messages.retain(|it| !it.is_for_scene(world, scene));
    }

    pub(crate) fn restore_message(&mut self, saved: Record<'_>) -> Result<(), Error> {
        self.messages.insert(saved.to_pod::<QueuedMessage>())
    }

    /// Points what refers to an actor or a light at its new handle.
    pub(crate) fn replace_handle(&mut self, pool: Pool, old: Handle, new: Handle) {
        for (slot, record) in self.records[..self.peak].iter_mut().enumerate() {
            let replace = |part: &mut Part| {
                if cast::<_, Handle>(part.data[0]) == old {
                    part.data[0] = cast(new);
                }
            };
            if pool == Pool::Actors {
                if record.actor == old {
                    (record.actor, self.by_actor[new.index()]) = (new, slot as u16);
                }
                self.parts.for_each_mut(record.tasks, Part::is_chase, replace);
                self.parts.for_each_mut(record.parts, Part::is::<Parent>, replace);
            } else if pool == Pool::Lights {
                self.parts.for_each_mut(record.parts, Part::is::<CarriedLight>, replace);
            }
        }
        if pool == Pool::Actors {
            self.messages.replace_handle(old, new);
        }
    }
}

impl Part {
    fn from_content(saved: Record<'_>) -> Self {
        let mut part = Self::default();
        part.content_mut().iter_mut().zip(saved.0).for_each(|(to, from)| *to = *from);
        part
    }

    fn is_joint(&self) -> bool {
        [Parent::KIND, CarriedLight::KIND].contains(&self.kind)
    }
}
