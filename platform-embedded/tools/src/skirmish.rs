//! The `skirmish` command: entities, recorded on the desktop and replayed on an emulated CPU.

use crate::profile::Profile;
use crate::{Result, qemu, toolchain};
use isolume_core::{Game, Recorder, SceneId, Skirmish, World};
use isolume_embedded::bench::Job;
use serde_json::json;
use std::io::Write;

/// The ticks in which the agents only drive about. As many again of fighting follow.
const PEACE: u32 = 300;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Cpu {
    M0,
    M4,
    Riscv,
}

#[derive(clap::Args)]
pub struct Options {
    cpu: Cpu,
    /// Only show where the instructions go in the first N ticks, for each entity
    #[arg(long, value_name = "N")]
    profile: Option<u32>,
}

pub fn run(options: &Options) -> Result<()> {
    let scene = toolchain::root().join("benches/scenes/skirmish.xml");
    let compiled = isolume_assets::Compiler::new().scene(scene).placeholders(true).compile()?;
    let mut memory = vec![0; Skirmish::CAPACITIES.world_words()];
    let mut world = World::new(compiled.pack(), &Skirmish::CAPACITIES, &mut memory)?;
    world.show(SceneId::named("skirmish"))?;
    let (mut game, mut recorder) = (Skirmish::start(&mut world)?, Recorder::new([0; 4096]));
    for input in (0..options.profile.unwrap_or(2 * PEACE)).map(|it| Skirmish::script(it, PEACE)) {
        recorder.record(input)?;
        game.tick(&mut world, input)?;
        world.advance();
    }
    let (pack, replay) = (compiled.bytes(), recorder.finish(&world)?);
    let job = Job { pack_bytes: pack.len() as u32, ..bytemuck::Zeroable::zeroed() };
    let load = [pack, &(replay.len() as u32).to_le_bytes(), replay].concat();

    let machine = &[qemu::M0, qemu::M4, qemu::RISCV][options.cpu as usize];
    let (firmware, out) = (machine.build_binary("skirmish")?, &mut std::io::stdout());
    if options.profile.is_some() {
        let mut profile = Profile::new(&firmware)?;
        machine.run(&firmware, &job, &load, Some(&mut |line| profile.take(line)))?;
        return profile.print("", 64.0, out);
    }
    // The firmware finishes only if its world ends with the same hash.
    let report = machine.run(&firmware, &job, &load, None)?;
    let costs: Vec<_> = report.frames.iter().map(|it| it.instructions as u64).collect();
    let (peace, war) = costs.split_at_checked(PEACE as usize).ok_or("ticks are missing")?;
    let mean = |costs: &[u64]| costs.iter().sum::<u64>() / u64::from(PEACE);
    let line = json!({
        "hash": format!("{:016x}", world.hash()),
        "instructions_per_tick": mean(peace),
        "worst_instructions_per_tick": peace.iter().max(),
        "fighting_instructions_per_tick": mean(war),
        "worst_fighting_instructions_per_tick": war.iter().max(),
        "stack_bytes": report.stack_bytes,
        "code_bytes": firmware.flash_bytes,
    });
    Ok(writeln!(out, "{line}")?)
}
