//! The way from scene to scene. Each doorway is a checkpoint, and there is no going back.

use isolume_core::prelude::*;

use crate::content::{ids, scenes, variables};
use crate::{guard, switches};

const FADE_TICKS: u16 = 16;

#[derive(Clone, Copy)]
struct Checkpoint {
    scene: SceneId,
    arrival: Vec3,
    coins: Fx,
}

pub(crate) struct Journey {
    hero: ActorId,
    checkpoint: Checkpoint,
    ticks: u32,
    ticks_here: u32,
    retries: u32,
}

impl Journey {
    pub(crate) fn start(world: &mut World<'_>) -> Result<Self, Error> {
        let hero = new_hero(world)?;
        let arrival = world.wake(hero)?.position();
        let checkpoint = Checkpoint { scene: scenes::TITLE, arrival, coins: Fx::ZERO };
        Ok(Self { hero, checkpoint, ticks: 0, ticks_here: 0, retries: 0 })
    }

    pub(crate) fn hero(&self) -> ActorId {
        self.hero
    }

    /// Where the hero came into this scene.
    pub(crate) fn arrival(&self) -> Vec3 {
        self.checkpoint.arrival
    }

    /// Ticks of play in this scene.
    pub(crate) fn ticks_here(&self) -> u32 {
        self.ticks_here
    }

    /// Seconds of play in all.
    pub(crate) fn seconds(&self) -> u32 {
        self.ticks / TICKS_PER_SECOND
    }

    pub(crate) fn retries(&self) -> u32 {
        self.retries
    }

    /// Takes the hero through the `<exit>` that they stand in, unless the alarm is up.
    pub(crate) fn tick(&mut self, world: &mut World<'_>) -> Result<(), Error> {
        self.ticks += u32::from(self.checkpoint.scene != scenes::TITLE);
        self.ticks_here += 1;
        let feet = world.wake(self.hero)?.position();
        match world.hotspot_at(feet) {
            Some(exit) if !guard::is_alarm_up(world) => self.leave_by(world, exit),
            _ => Ok(()),
        }
    }

    /// Leaves the title screen without walking to its exit.
    pub(crate) fn set_out(&mut self, world: &mut World<'_>) -> Result<(), Error> {
        self.leave_by(world, world.find_area(ids::BEGIN)?)
    }

    /// Starts the scene afresh, with full hearts and the coins that were brought into it.
    pub(crate) fn try_again(&mut self, world: &mut World<'_>) -> Result<(), Error> {
        self.retries += 1;
        self.hero = new_hero(world)?;
        self.enter(world, self.checkpoint)
    }

    /// After the content is reloaded, goes back to the start of the scene that was being played.
    pub(crate) fn resume(&mut self, world: &mut World<'_>, earlier: &Self) -> Result<(), Error> {
        self.hero = new_hero(world)?;
        self.enter(world, earlier.checkpoint)
    }

    fn leave_by(&mut self, world: &mut World<'_>, exit: Area<'_>) -> Result<(), Error> {
        let Some((scene, arrival)) = exit.destination() else { return Ok(()) };
        let coins = world.wake(self.hero)?.get(variables::COINS).unwrap_or_default();
        self.enter(world, Checkpoint { scene, arrival, coins })
    }

    fn enter(&mut self, world: &mut World<'_>, checkpoint: Checkpoint) -> Result<(), Error> {
        let left = world.scene();
        world.travel(self.hero, checkpoint.scene, checkpoint.arrival)?;
        if let Some(left) = left.filter(|&it| it != checkpoint.scene) {
            world.unload(left);
        }
        (self.checkpoint, self.ticks_here) = (checkpoint, 0);
        world.wake(self.hero)?.set(variables::COINS, checkpoint.coins)?;
        let on_entry = world.scene_data().and_then(|it| it.get("set"));
        switches::set(world, self.hero, on_entry.unwrap_or_default())?;
        crate::hero::dress(&mut world.wake(self.hero)?)?;
        world.fade(Rgb::BLACK, Fx::ZERO, 0);
        world.flash(Rgb::BLACK, Fx::ONE, FADE_TICKS);
        Ok(())
    }
}

/// The hero and the torch are placed in the title scene, so loading that afresh makes new ones.
fn new_hero(world: &mut World<'_>) -> Result<ActorId, Error> {
    for (scene, _) in world.pack().scenes() {
        world.unload(scene);
    }
    world.set_leaving(Leaving::KeepLoaded);
    world.show(scenes::TITLE)?;
    let mut hero = world.wake(world.find_actor(ids::HERO)?)?;
    crate::hero::dress(&mut hero)?;
    Ok(hero.id())
}
