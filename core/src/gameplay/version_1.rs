//! The entities' part of the hash in a replay of simulation version 1.

use super::Entities;
use super::part_pool::Part;
use super::parts::Following;
use super::task::TaskFlags;
use crate::sim::ContactCache;
use crate::world::WorldState;
use bytemuck::bytes_of;

impl Entities<'_> {
    /// The bytes that the hash in a replay of simulation version 1 took from the entities. Its
    /// records held a velocity and a contact cache, and free slots and parts counted.
    pub(crate) fn version_1_bytes(&self, world: &WorldState<'_>, add: &mut dyn FnMut(&[u8])) {
        let (records, contacts): (_, &[ContactCache]) = (&self.records[..self.peak], self.contacts);
        for (record, contacts) in records.iter().zip(contacts) {
            let (actor, rest) = bytes_of(record).split_at(size_of_val(&record.actor));
            let velocity = world.actors.get(record.actor).map(|it| it.body.velocity);
            [actor, bytes_of(&velocity.unwrap_or_default()), bytes_of(contacts), rest]
                .into_iter()
                .for_each(&mut *add);
        }
        self.parts.ever_used().iter().for_each(|&it| add(bytes_of(&as_it_was(it))));
        add(bytemuck::cast_slice(self.messages.waiting()));
        self.shots.iter().for_each(|(_, shot)| add(bytes_of(shot)));
        add(bytes_of(&[self.now, bytemuck::cast(self.far)]));
    }
}

/// A route was of one waypoint and knew nothing of other walkers, and nor did a task.
fn as_it_was(mut part: Part) -> Part {
    part.extra &= !TaskFlags::AVOIDS_CHARACTERS.bits();
    if let Some(Following(mut route)) = part.value() {
        route.rebase(1);
        part.write(route);
        part.data[2] = 0;
    }
    part
}
