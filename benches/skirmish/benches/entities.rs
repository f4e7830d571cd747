//! How long a tick of the skirmish takes as the crowd grows.

use isolume_core::{Error, Game, Input, Pack, SceneId, World};
use isolume_skirmish::Skirmish;
use std::time::{Duration, Instant};

const TICKS: usize = 600;

fn median_tick(pack: Pack<'_>, agents: u16) -> Result<Duration, Error> {
    let capacities = Skirmish::capacities(agents);
    let mut memory = vec![0; capacities.world_words()];
    let mut world = World::new(pack, &capacities, &mut memory)?;
    world.show(SceneId::named("skirmish"))?;
    let (mut game, mut times) = (Skirmish::with_agents(&mut world, agents.into())?, Vec::new());
    for _ in 0..TICKS {
        let start = Instant::now();
        game.tick(&mut world, Input::default())?;
        world.advance();
        times.push(start.elapsed());
    }
    times.sort();
    Ok(times[TICKS / 2])
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../scenes/skirmish.xml");
    let compiled = isolume_assets::Compiler::new().scene(path).placeholders(true).compile()?;
    for agents in [100, 1000, 2500, 5000, 10_000] {
        let tick = median_tick(compiled.pack(), agents)?;
        println!("{agents:6} entities: {tick:8.2?} a tick, {:.0?} each", tick / agents.into());
    }
    Ok(())
}
