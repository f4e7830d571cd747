//! The `skirmish` command: entities, recorded on the desktop and replayed on an emulated CPU.

use crate::replay::{Cpu, Profiling, Run, mean};
use crate::{Result, toolchain};
use isolume_core::{Engine, Game, Recorder};
use isolume_skirmish::Skirmish;
use serde_json::json;
use std::io::Write;

#[derive(clap::Args)]
pub struct Options {
    cpu: Cpu,
    /// The ticks in which the agents only drive about
    #[arg(long, value_name = "TICKS", default_value_t = 300)]
    peace: u16,
    /// The ticks of fighting that follow
    #[arg(long, value_name = "TICKS", default_value_t = 300)]
    war: u16,
    #[command(flatten)]
    profile: Profiling,
}

pub fn run(options: &Options) -> Result<()> {
    let scene = toolchain::root().join("benches/scenes/skirmish.xml");
    let compiled = isolume_assets::Compiler::new().scene(scene).placeholders(true).compile()?;
    let mut memory = vec![0; Skirmish::CAPACITIES.words()];
    let mut engine =
        Engine::<Skirmish>::start(compiled.pack(), &Skirmish::CAPACITIES, &mut memory)?;
    let (peace, mut recorder) = (options.peace.into(), Recorder::new(vec![0; 1 << 17]));
    for input in (0..peace + u32::from(options.war)).map(|it| Skirmish::script(it, peace)) {
        recorder.record(input)?;
        engine.tick(input)?;
    }

    let machine = options.cpu.machine();
    let firmware = &machine.build_binary("skirmish")?;
    let (pack, replay) = (compiled.bytes(), recorder.finish(engine.world())?);
    let run = Run { machine, firmware, pack, replay };
    let (costs, report) = run.play()?;
    run.profile(&options.profile, 64)?;
    let (peace, war) = costs.split_at_checked(options.peace.into()).ok_or("ticks are missing")?;
    let line = json!({
        "hash": format!("{:016x}", engine.world().hash()),
        "instructions_per_tick": mean(peace),
        "worst_instructions_per_tick": peace.iter().max(),
        "fighting_instructions_per_tick": mean(war),
        "worst_fighting_instructions_per_tick": war.iter().max(),
        "stack_bytes": report.stack_bytes,
        "code_bytes": firmware.flash_bytes,
    });
    Ok(writeln!(std::io::stdout(), "{line}")?)
}
