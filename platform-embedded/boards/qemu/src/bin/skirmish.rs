//! Plays a replay of the skirmish, times each tick, and fails unless it ends as it was recorded.
//!
//! The job's pack is followed by the replay's length, as a word, and the replay.
#![no_std]
#![no_main]

use isolume_core::{Game, Input, Pack, Replay, SceneId, Skirmish, World};
use isolume_embedded::bench::{Job, Message, kind};
use isolume_qemu::cpu::{stopwatch_start, stopwatch_stop, stopwatch_take};
use isolume_qemu::{calibration, memory};
use semihosting::io::{self, Write};

unsafe extern "C" {
    /// Where the host puts the job, and the rest after it.
    static _job: Job;
}

fn or_fail<T>(result: Result<T, impl core::fmt::Display>) -> T {
    result.unwrap_or_else(|error| {
        semihosting::eprintln!("{error}");
        semihosting::process::exit(1)
    })
}

/// The profiler knows a tick by this name.
#[inline(never)]
fn timed_tick(game: &mut Skirmish, world: &mut World<'_>, input: Input) {
    or_fail(game.tick(world, input));
    world.advance();
}

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    memory::paint_stack();
    // SAFETY: this runs once, and the host has loaded what the top of this file says.
    let (pack, replay, spare) = unsafe {
        let pack = (&raw const _job).wrapping_add(1).cast::<u8>();
        let length = pack.wrapping_add(_job.pack_bytes as usize).cast::<u32>();
        let replay = core::slice::from_raw_parts(length.wrapping_add(1).cast(), *length as usize);
        (core::slice::from_raw_parts(pack, _job.pack_bytes as usize), replay, memory::spare())
    };
    let mut out = or_fail(io::stdout());
    let mut tell = |message: Message| or_fail(out.write_all(bytemuck::bytes_of(&message)));
    tell(calibration());

    let pack = or_fail(Pack::open(pack));
    let replay = or_fail(Replay::open(replay, &pack));
    let mut world = or_fail(World::new(pack, &Skirmish::CAPACITIES, spare));
    or_fail(world.show(SceneId::named("skirmish")));
    let mut game = or_fail(Skirmish::start(&mut world));
    for input in replay.inputs() {
        stopwatch_start();
        timed_tick(&mut game, &mut world, input);
        stopwatch_stop();
        let clock = stopwatch_take();
        tell([kind::FRAME, clock as u32, (clock >> 32) as u32, 0, 0]);
    }
    or_fail(replay.verify(&world));
    tell([kind::MEMORY, memory::deepest_stack() as u32, 0, 0, 0]);
    semihosting::process::exit(0)
}
