//! An actor's body: how it is moving, and its shape.

use crate::math::{Angle, Bounds, Fx, Vec3};
use bytemuck::{Pod, Zeroable};

/// The one record of an actor's motion. Walking, jumping, simulating, tasks and forces all act on
/// it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Body {
    /// In units a second.
    pub(crate) velocity: Vec3,
    pub(crate) heading: Angle,
    pub(crate) flags: BodyFlags,
    /// Ticks for which the game has already integrated it. If it is an entity, its own physics
    /// skips as many, so that each tick is integrated once whichever of the two runs first.
    pub(crate) ticks_ahead: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct BodyFlags(u8);

bitflags::bitflags! {
    impl BodyFlags: u8 {
        /// Its last move left nothing under it.
        const AIRBORNE = 1;
        /// Its last move was under gravity, so it rides on whatever is beneath it.
        const FALLS = 1 << 1;
        /// The game or its entity integrates it, so it is not a passive body.
        const DRIVEN = 1 << 2;
        /// It has been told to jump, and has not moved since.
        const JUMPING = 1 << 3;
        /// The game gave it its velocity for one move, so it stops when the game stops moving it.
        const TRANSIENT_VELOCITY = 1 << 4;
        /// The game has moved it in this tick.
        const MOVED = 1 << 5;
        /// It has followed a route lately, so its actor's priority still holds.
        const ON_ROUTE = 1 << 6;
        /// Its next move goes round a corner of a room's floor, by legs that are known to be clear.
        const ROUNDS_CORNER = 1 << 7;
    }
}

impl Body {
    /// Sets the horizontal part of its velocity, leaving it to rise or fall as it was.
    pub(crate) fn set_horizontal_velocity(&mut self, velocity: Vec3) {
        (self.velocity.x, self.velocity.y) = (velocity.x, velocity.y);
    }

    /// Ends a [transient velocity](BodyFlags::TRANSIENT_VELOCITY). A fall or a jump goes on.
    pub(crate) fn end_transient_velocity(&mut self) {
        let keeps_z = self.flags.intersects(BodyFlags::FALLS | BodyFlags::JUMPING);
        self.velocity = Vec3 { z: if keeps_z { self.velocity.z } else { Fx::ZERO }, ..Vec3::ZERO };
        self.flags.remove(BodyFlags::TRANSIENT_VELOCITY);
    }
}

/// An upright cylinder or box.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BodyShape {
    pub(crate) base: Vec3,
    /// For a cylinder, both this and `half_depth` are its radius.
    pub(crate) half_width: Fx,
    pub(crate) half_depth: Fx,
    pub(crate) height: Fx,
    /// How far a box is turned; `None` for a cylinder.
    pub(crate) turn: Option<Angle>,
}

impl BodyShape {
    pub(crate) fn bounds(&self) -> Bounds {
        let (width, depth) = (self.half_width, self.half_depth);
        let (x, y) = match self.turn {
            None | Some(Angle::ZERO) => (width, depth),
            Some(turn) => {
                let (cos, sin) = (turn.cos().abs(), turn.sin().abs());
                (width * cos + depth * sin, width * sin + depth * cos)
            }
        };
        Bounds {
            min: self.base - Vec3::new(x, y, Fx::ZERO),
            max: self.base + Vec3::new(x, y, self.height),
        }
    }
}
