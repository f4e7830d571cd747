//! A walk through a ruined keep by torchlight: the same library on the desktop and on a board.
//!
//! The keep itself, with its lights and hints, is in `content/keep.xml`.
#![no_std]

mod hero;
mod hud;
pub mod tour;

mod content {
    include!(concat!(env!("OUT_DIR"), "/content.rs"));
}

use isolume_core::{
    ActorId, Angle, Button, Canvas, Error, Fx, Game, HoleId, Input, LightId, Vec3, World,
};

pub use content::{PACK, SOURCES, ids};
use hero::Hero;

/// The game that a board runs.
pub type Main = Keep;

/// How far the hero can stray before the view follows. A still view redraws only what has changed.
const LEASH: Fx = Fx::from_int(48);
/// How near the hero must be for the mushrooms to give light.
const GLOW_RANGE: Fx = Fx::from_int(190);

/// The state of the game.
pub struct Keep {
    hero: Hero,
    door: HoleId,
    moon: LightId,
    glow: LightId,
    crates: [ActorId; 2],
    /// The point at the centre of the screen.
    focus: Vec3,
}

impl Game for Keep {
    fn start(world: &mut World<'_>) -> Result<Self, Error> {
        let crates = [world.find_actor(ids::YARD_CRATE)?, world.find_actor(ids::SHRINE_CRATE)?];
        for id in crates {
            if let Some(actor) = world.actor_mut(id) {
                actor.set_pushable(true);
            }
        }
        let mut game = Self {
            hero: Hero::find(world)?,
            door: world.find_hole(ids::DOOR)?,
            moon: world.find_light(ids::MOON)?,
            glow: world.find_light(ids::GLOW)?,
            crates,
            focus: world.camera_position(world.current_camera()?).unwrap_or(Vec3::ZERO),
        };
        game.attend_to_hero(world);
        Ok(game)
    }

    fn tick(&mut self, world: &mut World<'_>, input: Input) -> Result<(), Error> {
        self.hero.tick(world, input);
        for id in self.crates {
            // Standing still lets a crate fall when it is pushed off an edge.
            world.walk(id, Vec3::ZERO);
        }
        if input.pressed(Button::A) && self.hero.region() == Some(ids::THRESHOLD) {
            self.work_door(world)?;
        }
        self.move_moon(world);
        self.attend_to_hero(world);
        Ok(())
    }

    fn overlay(&self, world: &World<'_>, canvas: &mut Canvas<'_>) {
        hud::draw(world, self.hero.region(), canvas);
    }

    fn resume(&mut self, _: &mut World<'_>, earlier: Self) {
        self.focus = earlier.focus;
    }
}

impl Keep {
    /// Opens the door, or shuts it if nothing is in the way.
    fn work_door(&self, world: &mut World<'_>) -> Result<(), Error> {
        let blocked = world.hole_bounds(self.door).is_some_and(|doorway| {
            let mut bodies = world.actors().filter_map(|(id, _)| world.actor_bounds(id));
            bodies.any(|body| body.touches(&doorway))
        });
        world.set_open(self.door, !world.is_open(self.door) || blocked)
    }

    /// Swings the moon across the sky and back, in a little over two minutes.
    fn move_moon(&self, world: &mut World<'_>) {
        let swing = Angle::from_bits(world.ticks().wrapping_mul(8) as u16).sin();
        let bearing = Angle::from_fx_degrees(Fx::from_int(215) - swing * 70);
        if let Some(moon) = world.light_mut(self.moon) {
            moon.set_position(bearing.direction() * 3000 + Vec3::from_ints(320, 300, 2600));
        }
    }

    fn attend_to_hero(&mut self, world: &mut World<'_>) {
        if let Some(head) = self.hero.head(world) {
            self.wake_mushrooms(world, head);
            self.follow(world, head);
        }
    }

    /// The mushrooms brighten as the hero nears. From afar they are one light fewer to draw.
    fn wake_mushrooms(&self, world: &mut World<'_>, head: Vec3) {
        if let Some(glow) = world.light_mut(self.glow) {
            let strength = (GLOW_RANGE - glow.position().distance(head)) / 60;
            glow.set_intensity(strength.min(Fx::lit("0.75")));
            glow.set_on(strength > Fx::ZERO);
        }
    }

    fn follow(&mut self, world: &mut World<'_>, head: Vec3) {
        if self.focus.distance(head) > LEASH {
            self.focus = head + (self.focus - head).with_length(LEASH);
        }
        world.look_at(self.focus);
    }
}
