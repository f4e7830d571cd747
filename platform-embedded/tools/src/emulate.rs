//! The `emulate` command.

use crate::profile::Profile;
use crate::{Result, qemu};
use isolume_core::Vec3;
use isolume_core::bench::{FRAMES, Motion};
use isolume_embedded::bench::Job;
use serde_json::json;
use std::io::Write;

/// The largest flash of any board.
const LARGEST_PACK: usize = (16 << 20) - size_of::<Job>();

#[derive(Clone, Copy, clap::ValueEnum)]
enum Cpu {
    /// Cortex-M0, under QEMU
    M0,
    /// Cortex-M4, under QEMU
    M4,
    /// RV32IMAC, under QEMU
    Riscv,
}

#[derive(clap::Args)]
pub struct Options {
    cpu: Cpu,
    scene: std::path::PathBuf,
    /// What moves: all, walk or still
    #[arg(long, default_value_t)]
    motion: Motion,
    /// Draw only the motion's first N frames
    #[arg(long, value_name = "N", default_value_t = FRAMES,
          value_parser = clap::value_parser!(u32).range(2..=i64::from(FRAMES)))]
    frames: u32,
    /// First show where the instructions go: by function or, for the functions whose names hold
    /// NAME, by source line and by address
    #[arg(long, value_name = "NAME", num_args = 0..=1, require_equals = true, default_missing_value = "")]
    profile: Option<String>,
}

pub fn run(options: &Options) -> Result<()> {
    let compiled = isolume_assets::Compiler::new().scene(&options.scene).compile()?;
    let (pack, size, camera) = (compiled.bytes(), isolume_core::Size::new(240, 240), None::<Vec3>);
    if pack.len() > LARGEST_PACK {
        let help = "`isolume check` lists the largest assets";
        return Err(format!(
            "the pack is {} bytes, and flash ends at 16 MB\n  help: {help}",
            pack.len()
        )
        .into());
    }
    let job = Job {
        scene: 0,
        motion: options.motion as u32,
        frames: options.frames,
        size: size.into(),
        aimed: camera.is_some().into(),
        camera: camera.unwrap_or(Vec3::ZERO),
        pack_bytes: pack.len() as u32,
    };
    let machine = match options.cpu {
        Cpu::M0 => qemu::M0,
        Cpu::M4 => qemu::M4,
        Cpu::Riscv => qemu::RISCV,
    };
    let firmware = machine.build()?;
    let report = machine.run(&firmware, &job, pack, None)?;

    let mut out = std::io::stdout().lock();
    let pixels = f64::from(size.width * size.height);
    if let Some(name) = &options.profile {
        let mut profile = Profile::new(&firmware)?;
        machine.run(&firmware, &job, pack, Some(&mut |line| profile.take(line)))?;
        profile.print(name, pixels, &mut out)?;
    }

    // The first frame fills the caches and the whole screen, whatever the motion.
    let (first, later) = report.frames.split_first().ok_or("the firmware drew no frames")?;
    let per_pixel = |count: f64| (count / pixels * 100.0).round() / 100.0;
    let costs = || later.iter().map(|frame| frame.instructions);
    let sent: usize = later.iter().map(|frame| frame.pixels_sent).sum();
    let [stack, pools, band] =
        [report.stack_bytes, report.pool_bytes, report.band_bytes].map(u64::from);
    let line = json!({
        "hash": report.hash.to_string(),
        "instructions_per_pixel": per_pixel(costs().sum::<f64>() / later.len() as f64),
        "worst_instructions_per_pixel": per_pixel(costs().fold(0.0, f64::max)),
        "first_instructions_per_pixel": per_pixel(first.instructions),
        "pixels_sent_per_frame": sent.div_ceil(later.len()),
        "ram_bytes": firmware.static_bytes + stack + pools + band,
        "static_bytes": firmware.static_bytes,
        "stack_bytes": stack,
        "pool_bytes": pools,
        "band_bytes": band,
        "flash_bytes": firmware.flash_bytes + pack.len() as u64,
        "code_bytes": firmware.flash_bytes,
        "pack_bytes": pack.len(),
    });
    Ok(writeln!(out, "{line}")?)
}
