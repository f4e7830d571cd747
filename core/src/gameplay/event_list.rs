//! The events of one update, kept until the game's aspects can be told of them.
//!
//! A few fit on the stack. Any more overflow into the pool of parts, at two parts each.

use super::part_pool::{Link, Part, PartPool};
use super::{Entities, EntityEvent};
use crate::error::Error;
use crate::pack::ElementId;
use crate::sim::{BodyEvent, Obstacle};
use crate::world::{ActorId, HoleId};
use bytemuck::cast;

/// What happened in one update.
pub(crate) struct UpdateEvents {
    /// With no aspects to hear of them, body events are not kept.
    is_wanted: bool,
    first: heapless::Deque<BodyEvent, 16>,
    overflow: Link,
    /// Why some body events could not be kept, and how many.
    lost: Option<(Error, u32)>,
    /// What became of its task, if that has ended.
    pub(crate) task: Option<EntityEvent>,
    /// It had been destroyed before the update began.
    pub(crate) is_dying: bool,
}

impl UpdateEvents {
    #[inline(always)]
    pub(crate) fn new(is_wanted: bool) -> Self {
        Self {
            is_wanted,
            first: heapless::Deque::new(),
            overflow: 0,
            lost: None,
            task: None,
            is_dying: false,
        }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, event: BodyEvent, pool: &mut PartPool<'_>) {
        if self.is_wanted && self.first.push_back(event).is_err() {
            self.push_overflow(event, pool);
        }
    }

    #[cold]
    fn push_overflow(&mut self, event: BodyEvent, pool: &mut PartPool<'_>) {
        let parts = encode(event);
        // A move through a pile meets each thing in it again at every substep.
        let is_repeat = matches!(event, BodyEvent::WalkOver { .. })
            && (self.first.iter().any(|&it| it == event)
                || pool
                    .chain(self.overflow)
                    .step_by(2)
                    .any(|it| it.content() == parts[0].content()));
        if !is_repeat
            && let Err(error) = pool.ensure_space(2).and_then(|()| {
                parts.into_iter().try_for_each(|it| pool.push(&mut self.overflow, it))
            })
        {
            self.lost.get_or_insert((error, 0)).1 += 1;
        }
    }
}

impl Entities<'_> {
    /// Takes the earliest body event that is left.
    pub(crate) fn next_body_event(&mut self, events: &mut UpdateEvents) -> Option<BodyEvent> {
        events.first.pop_front().or_else(|| {
            let mut next = || {
                let part = *self.parts.get(events.overflow)?;
                self.parts.remove_one(&mut events.overflow, |_| true);
                Some(part)
            };
            Some(decode(&next()?, &next()?))
        })
    }

    /// Frees the events that are left, and fails if the pool of parts could not hold them all.
    pub(crate) fn finish_events(&mut self, events: &mut UpdateEvents) -> Result<(), Error> {
        self.parts.remove(&mut events.overflow, |_| true);
        let Some((error, count)) = events.lost else { return Ok(()) };
        self.lost_events = self.lost_events.wrapping_add(count);
        Err(error)
    }
}

/// The first part has the kind of event, its actor and what it met, and the second its vector.
fn encode(event: BodyEvent) -> [Part; 2] {
    let obstacle = |obstacle| match obstacle {
        Obstacle::Plane(id) => [0, id.map_or(0, |ElementId(hash)| hash)],
        Obstacle::Door(hole) => [1, hole.0],
        Obstacle::Actor(actor) => [2, cast(actor.0)],
        Obstacle::Edge => [3, 0],
    };
    let (kind, [tag, id], vector): (_, _, [i32; 3]) = match event {
        BodyEvent::Collide { with, normal, .. } => (0, obstacle(with), cast(normal)),
        BodyEvent::WalkOver { over, .. } => (1, obstacle(over), [0; 3]),
        BodyEvent::Leave { region, .. } => (2, [0, region.0], [0; 3]),
        BodyEvent::NewCell { cell, .. } => (3, [0, 0], cell),
        BodyEvent::Enter { region, .. } => (4, [0, region.0], [0; 3]),
    };
    [Part::new(kind, [cast(event.actor().0), tag, id]), Part::new(kind, vector)]
}

fn decode(first: &Part, second: &Part) -> BodyEvent {
    let [actor, tag, id] = first.data;
    let (actor, region) = (ActorId(cast(actor)), ElementId(id));
    let obstacle = match tag {
        0 => Obstacle::Plane((id != 0).then_some(region)),
        1 => Obstacle::Door(HoleId(id)),
        2 => Obstacle::Actor(ActorId(cast(id))),
        _ => Obstacle::Edge,
    };
    match first.kind {
        0 => BodyEvent::Collide { actor, with: obstacle, normal: second.read() },
        1 => BodyEvent::WalkOver { actor, over: obstacle },
        2 => BodyEvent::Leave { actor, region },
        3 => BodyEvent::NewCell { actor, cell: second.read() },
        _ => BodyEvent::Enter { actor, region },
    }
}
