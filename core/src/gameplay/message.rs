//! Messages, and the queue that holds them: a heap ordered by time, and then by order of sending.

use super::Entities;
use crate::error::Error;
use crate::math::Fx;
use crate::memory::{Handle, Pool};
use crate::pack::{DamageId, MessageId, SideId};
use crate::sim::Solver;
use crate::world::{ActorId, WorldState};
use bytemuck::{Pod, Zeroable};
use core::ops::Range;

/// What one entity, or the game, tells another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Message {
    /// What it says.
    pub id: MessageId,
    /// Who sent it, who may be gone by now.
    pub sender: Option<ActorId>,
    /// A number that goes with it.
    pub value: Fx,
}

impl Message {
    /// From nobody, with a value of 0.
    pub const fn new(id: MessageId) -> Self {
        Self { id, sender: None, value: Fx::ZERO }
    }

    /// From this sender.
    #[must_use]
    pub const fn sent_by(self, sender: ActorId) -> Self {
        Self { sender: Some(sender), ..self }
    }

    /// With this value.
    #[must_use]
    pub const fn with_value(self, value: Fx) -> Self {
        Self { value, ..self }
    }
}

impl MessageId {
    /// `destroy`: every entity obeys it.
    pub const DESTROY: Self = Self::named("destroy");
    /// `stop`: every entity drops its tasks and stands still.
    pub const STOP: Self = Self::named("stop");
    /// `hit`: every entity takes a plain hit of the message's value.
    pub const HIT: Self = Self::named("hit");
}

/// Whom a message is for. Who is on a side, or alive, is settled when it is delivered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Address {
    /// One entity.
    Entity(ActorId),
    /// The members of a side.
    Side(SideId),
    /// The entities of every loaded scene.
    All,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct QueuedMessage {
    due: u32,
    serial: u32,
    id: u32,
    value: Fx,
    sender: Handle,
    /// With neither of these, it is for all.
    entity: Handle,
    side: u32,
}

impl QueuedMessage {
    /// Both counters wrap, so they are compared by their differences.
    fn is_before(&self, other: &Self) -> bool {
        let order = |a: u32, b: u32| a.wrapping_sub(b) as i32;
        (order(self.due, other.due), order(self.serial, other.serial)) < (0, 0)
    }

    /// Whether it is for one entity, which is in this scene.
    pub(super) fn is_for_scene(&self, world: &WorldState<'_>, scene: u8) -> bool {
        world.actors.get(self.entity).is_some_and(|it| it.scene == scene)
    }
}

pub(crate) struct MessageQueue<'a> {
    heap: &'a mut [QueuedMessage],
    len: u16,
    peak: u16,
    pub(crate) sent: u32,
    /// Once for each entity reached.
    pub(crate) delivered: u32,
    /// Messages that reached nobody.
    pub(crate) dropped: u32,
}

impl<'a> MessageQueue<'a> {
    pub(super) fn new(heap: &'a mut [QueuedMessage]) -> Self {
        Self { heap, len: 0, peak: 0, sent: 0, delivered: 0, dropped: 0 }
    }

    pub(super) fn peak(&self) -> usize {
        self.peak.into()
    }

    pub(crate) fn pending(&self) -> usize {
        self.len.into()
    }

    pub(super) fn waiting(&self) -> &[QueuedMessage] {
        &self.heap[..self.pending()]
    }

    /// Counts a message that has reached this many entities.
    pub(crate) fn count_delivery(&mut self, reached: u32) {
        self.delivered = self.delivered.wrapping_add(reached);
        self.dropped = self.dropped.wrapping_add((reached == 0).into());
    }

    pub(super) fn capacity(&self) -> usize {
        self.heap.len()
    }

    pub(super) fn retain(&mut self, keep: impl Fn(&QueuedMessage) -> bool) {
        for index in 0..core::mem::take(&mut self.len).into() {
            if keep(&self.heap[index]) {
                // The heap is built again in the part that has been read, so there is space.
                let _ = self.insert(self.heap[index]);
            }
        }
    }

    pub(super) fn replace_handle(&mut self, old: Handle, new: Handle) {
        for message in &mut self.heap[..self.len.into()] {
            message.sender.replace(old, new);
            message.entity.replace(old, new);
        }
    }

    fn push(&mut self, message: QueuedMessage) -> Result<(), Error> {
        self.insert(message).map(|()| self.sent = self.sent.wrapping_add(1))
    }

    /// Queues a message that has been sent before.
    #[inline]
    pub(super) fn insert(&mut self, message: QueuedMessage) -> Result<(), Error> {
        let (mut at, capacity) = (self.pending(), self.heap.len());
        if at == capacity {
            return Err(Error::Full { pool: Pool::Messages, capacity });
        }
        while at > 0 && message.is_before(&self.heap[(at - 1) / 2]) {
            self.heap[at] = self.heap[(at - 1) / 2];
            at = (at - 1) / 2;
        }
        self.heap[at] = message;
        self.len += 1;
        self.peak = self.peak.max(self.len);
        Ok(())
    }

    fn pop_due(&mut self, now: u32) -> Option<QueuedMessage> {
        let first = *self.waiting().first().filter(|it| it.due.wrapping_sub(now) as i32 <= 0)?;
        self.len -= 1;
        let (last, mut at) = (self.heap[self.pending()], 0);
        loop {
            let children = (2 * at + 1..2 * at + 3).filter(|&it| it < self.pending());
            let earlier =
                |a: usize, b: usize| if self.heap[a].is_before(&self.heap[b]) { a } else { b };
            let Some(child) = children.reduce(earlier).filter(|&it| self.heap[it].is_before(&last))
            else {
                self.heap[at] = last;
                return Some(first);
            };
            (self.heap[at], at) = (self.heap[child], child);
        }
    }
}

/// The longest delay, which keeps wrapping times in order: 207 days.
const MAX_DELAY: u32 = 1 << 30;

/// A message that has come due, and the slots of the entities that it may be for.
pub(crate) struct Delivery {
    pub(crate) message: Message,
    pub(crate) slots: Range<usize>,
    side: Option<SideId>,
}

impl<'a> Entities<'a> {
    pub(crate) fn send(&mut self, to: Address, message: Message, delay: u32) -> Result<(), Error> {
        self.messages.push(QueuedMessage {
            due: self.now.wrapping_add(delay.clamp(1, MAX_DELAY)),
            serial: self.messages.sent,
            id: message.id.0,
            value: message.value,
            sender: message.sender.map(|it| it.0).unwrap_or_default(),
            entity: if let Address::Entity(actor) = to { actor.0 } else { Handle::default() },
            side: if let Address::Side(side) = to { side.0 } else { 0 },
        })
    }

    /// Takes the next message that is due off the queue.
    pub(crate) fn next_delivery(&mut self, world: &WorldState<'_>) -> Option<Delivery> {
        let queued = self.messages.pop_due(self.now)?;
        let named = |it: Handle| (it != Handle::default()).then_some(ActorId(it));
        let message =
            Message { id: MessageId(queued.id), sender: named(queued.sender), value: queued.value };
        let slots = match named(queued.entity) {
            Some(actor) => self.slot_of(world, actor).map_or(0..0, |slot| slot..slot + 1),
            None => 0..self.peak,
        };
        Some(Delivery { message, slots, side: (queued.side != 0).then_some(SideId(queued.side)) })
    }

    /// If the entity in a slot is one that a message is for, has it obey, and gives its id.
    pub(crate) fn deliver(
        &mut self,
        solver: Solver<'_, 'a>,
        &Delivery { message, side, .. }: &Delivery,
        slot: usize,
    ) -> Option<ActorId> {
        self.at(solver.world, slot)
            .filter(|it| !it.is_dying() && (side.is_none() || it.side() == side))?;
        let mut entity = self.edit(solver, slot);
        match message.id {
            MessageId::DESTROY => entity.destroy(),
            MessageId::STOP => entity.stop(),
            MessageId::HIT => _ = entity.hit(message.value, DamageId::PLAIN),
            _ => {}
        }
        Some(entity.id())
    }
}
