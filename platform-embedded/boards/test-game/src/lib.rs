//! A game that goes wrong on request: A panics, B overflows the stack, and X fills a pool.
#![no_std]

use core::hint::black_box;
use isolume_core::{Button, Error, Game, Input, Vec3, World};

mod content {
    include!(concat!(env!("OUT_DIR"), "/content.rs"));
}
pub use content::PACK;

pub struct Main;

impl Game for Main {
    fn start(_: &mut World<'_>) -> Result<Self, Error> {
        Ok(Self)
    }

    fn tick(&mut self, world: &mut World<'_>, input: Input) -> Result<(), Error> {
        world.walk(world.find_actor(content::ids::WALKER1)?, input.direction() * 60);
        assert!(!input.held(Button::A), "A was pressed");
        if input.held(Button::B) {
            descend(&[0; 100]);
        }
        if input.held(Button::X) {
            loop {
                world.add_camera(Vec3::ZERO)?;
            }
        }
        Ok(())
    }
}

fn descend(above: &[u32; 100]) {
    let here = black_box(*above);
    if black_box(true) {
        descend(&here);
    }
    black_box(here);
}
