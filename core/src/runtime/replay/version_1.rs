//! Verifying a replay of simulation version 1.
//!
//! Its header has the pack's checksum, which changes whenever the compiler does and so is ignored.
//! Its outcome is a hash of the records as they were laid out then, which is rebuilt here.

use crate::math::{Fnv, Fx};
use crate::runtime::World;
use crate::world::{Actor, ActorId, ActorState, BodyFlags};
use bytemuck::bytes_of;

pub(super) fn hash(world: &World<'_>) -> u64 {
    let (state, mut hash) = (&world.state, Fnv::default());
    let add = &mut |bytes: &[u8]| hash.add(bytes.iter().copied());
    add(&state.clock.to_bytes());
    add(bytes_of(&[state.ticks, state.scene().map_or(0, |it| it.0)]));
    for (handle, actor) in state.actors.iter() {
        // An entity's velocity was in its own record.
        let is_entity = world.entity(ActorId(handle)).is_some();
        add(bytes_of(&actor.position));
        add(bytes_of(&[actor.scale, if is_entity { Fx::ZERO } else { actor.body.velocity.z }]));
        add(bytes_of(&[actor.id, actor.placement, actor.animation, actor.clock]));
        add(bytes_of(&[actor.definition, actor.body.heading.to_bits(), flags(actor)]));
        add(&[actor.shadows, actor.scene]);
    }
    state.lights.iter().for_each(|(_, light)| add(bytes_of(light)));
    let gate_words = state.gates.bits.iter().rposition(|&it| it != 0).map_or(0, |it| it + 1);
    add(bytemuck::cast_slice(&state.gates.bits[..gate_words]));
    world.entities.version_1_bytes(state, add);
    hash.0
}

/// The pack's flags, the body's and the animation's shared one word.
fn flags(actor: &Actor) -> u16 {
    let bits = [
        (10, actor.body.flags.contains(BodyFlags::DRIVEN)),
        (11, actor.state.contains(ActorState::DISTANCE_DRIVEN)),
        (12, actor.body.flags.contains(BodyFlags::FALLS)),
        (13, actor.body.flags.contains(BodyFlags::AIRBORNE)),
        (15, actor.state.contains(ActorState::POSED)),
    ];
    bits.into_iter()
        .fold(actor.flags.bits(), |flags, (bit, is_set)| flags | u16::from(is_set) << bit)
}
