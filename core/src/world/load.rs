//! Which actors are carrying which.

use super::{ActorId, WorldState};
use crate::memory::Handle;
use bytemuck::{Pod, Zeroable};

/// One actor held over another's head. The zeroed record is free.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Load {
    pub(crate) carrier: Handle,
    pub(crate) actor: Handle,
    /// 1 if it is to be solid again when it is put down.
    pub(crate) was_solid: u32,
}

impl Load {
    pub(crate) fn is_free(&self) -> bool {
        self.actor == Handle::default()
    }
}

impl WorldState<'_> {
    pub(crate) fn carried_by(&self, carrier: ActorId) -> Option<ActorId> {
        let load = self.loads.iter().find(|it| it.carrier == carrier.0)?;
        self.actor(carrier).and(self.actors.get(load.actor)).map(|_| ActorId(load.actor))
    }
}
