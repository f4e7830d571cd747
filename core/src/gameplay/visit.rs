//! The entities' part of the one walk over the state. See [`WorldState::visit`].

use super::Entities;
use super::combat::Shot;
use super::message::QueuedMessage;
use super::part_pool::Part;
use super::store::Record;
use crate::math::Fx;
use crate::world::{ActorId, WorldState};

/// One record of the entities' state. An entity's tasks and parts follow it.
#[derive(Clone, Copy)]
pub(crate) enum EntityItem<'s> {
    Schedule {
        now: u32,
        far: Fx,
    },
    /// The search under way is given by whom it is for and how many nodes it has used.
    PathSearch {
        searcher: ActorId,
        nodes_used: u16,
        next_slot: u16,
        steps_per_tick: u16,
    },
    /// `slot` decides the order of updates, and the ticks in which a rare one is due.
    Entity {
        slot: u16,
        record: &'s Record,
    },
    Task(&'s Part),
    Part(&'s Part),
    Message(&'s QueuedMessage),
    Shot(&'s Shot),
}

impl Record {
    /// All of it but where its chains are in the pool of parts.
    pub(crate) fn content(&self) -> Self {
        Self { tasks: 0, parts: 0, ..*self }
    }
}

impl Entities<'_> {
    pub(crate) fn visit(&self, world: &WorldState<'_>, visit: &mut dyn FnMut(EntityItem<'_>)) {
        visit(EntityItem::Schedule { now: self.now, far: self.far });
        let (searcher, paths) = (ActorId(self.paths.searcher), &self.paths);
        let nodes_used = world.actor(searcher).map_or(0, |_| paths.finder.nodes_used() as u16);
        let (next_slot, steps_per_tick) = (paths.next_slot, paths.steps_per_tick);
        visit(EntityItem::PathSearch { searcher, nodes_used, next_slot, steps_per_tick });
        for (slot, record) in (0..).zip(&self.records[..self.peak]) {
            if world.actors.get(record.actor).is_some() {
                visit(EntityItem::Entity { slot, record });
                self.parts.chain(record.tasks).for_each(|it| visit(EntityItem::Task(it)));
                self.parts.chain(record.parts).for_each(|it| visit(EntityItem::Part(it)));
            }
        }
        self.messages.waiting().iter().for_each(|it| visit(EntityItem::Message(it)));
        self.shots.iter().for_each(|(_, it)| visit(EntityItem::Shot(it)));
    }
}
