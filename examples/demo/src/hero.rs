//! The player's character, and the torch that goes with them.

use isolume_core::{
    ActorId, BodyEvent, Button, ElementId, Error, Fx, Input, LightId, Physics, Vec3, World,
};

use crate::content::{animations, ids};

/// Units a second.
const WALK_SPEED: i32 = 56;
/// Units a second upward: enough to land on a crate.
const JUMP_SPEED: Fx = Fx::from_int(165);
/// One step is the height of the cistern's edge.
const PHYSICS: Physics = Physics::WALKER.with_step(Fx::from_int(8));
/// From the feet. It is inside the body, which therefore casts no shadow from the torch.
const HEAD: Vec3 = Vec3::from_ints(0, 0, 27);

pub(crate) struct Hero {
    actor: ActorId,
    torch: LightId,
    region: Option<ElementId>,
}

impl Hero {
    pub(crate) fn find(world: &World<'_>) -> Result<Self, Error> {
        let (actor, torch) = (world.find_actor(ids::HERO)?, world.find_light(ids::TORCH)?);
        Ok(Self { actor, torch, region: None })
    }

    /// The `<event>` region that the hero is in.
    pub(crate) fn region(&self) -> Option<ElementId> {
        self.region
    }

    pub(crate) fn head(&self, world: &World<'_>) -> Option<Vec3> {
        Some(world.actor(self.actor)?.position() + HEAD)
    }

    pub(crate) fn tick(&mut self, world: &mut World<'_>, input: Input) {
        if input.pressed(Button::B) {
            world.jump(self.actor, JUMP_SPEED);
        }
        let velocity = input.direction() * WALK_SPEED;
        world.walk_with(self.actor, velocity, &PHYSICS, |event| match event {
            BodyEvent::Enter { actor, region } if actor == self.actor => self.region = Some(region),
            BodyEvent::Leave { actor, .. } if actor == self.actor => self.region = None,
            _ => {}
        });

        if let Some(actor) = world.actor_mut(self.actor) {
            actor.play(match (actor.is_grounded(), velocity == Vec3::ZERO) {
                (false, _) => animations::JUMP,
                (true, true) => animations::IDLE,
                (true, false) => animations::WALK,
            });
        }
        if let (Some(head), Some(torch)) = (self.head(world), world.light_mut(self.torch)) {
            torch.set_position(head);
        }
    }
}
