//! Running the benchmark firmware under QEMU, and being its display.

use crate::Firmware;
use crate::{Result, toolchain};
use isolume_core::Rgb;
use isolume_core::bench::Hash;
use isolume_embedded::bench::{Job, Message, kind};
use std::io::{BufRead, BufReader, Read};
use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;

/// Firmware that finishes no frame in this long is stuck.
const PATIENCE: Duration = Duration::from_secs(300);

pub struct Machine {
    pub triple: &'static str,
    /// For the `qemu` script.
    arguments: &'static str,
    /// Each instruction takes 2 to this power nanoseconds. SysTick must tick faster than that.
    time_shift: u32,
}

/// Unlike the MPS2 boards, the micro:bit faults on unaligned access as an RP2040 does.
pub const M0: Machine = Machine {
    triple: "thumbv6m-none-eabi",
    arguments: "arm -M microbit -global nrf51-soc.sram-size=4194304 \
                -global nrf51-soc.flash-size=34603008",
    time_shift: 7,
};
pub const M4: Machine =
    Machine { triple: "thumbv7em-none-eabi", arguments: "arm -M mps2-an386", time_shift: 7 };
pub const RISCV: Machine = Machine {
    triple: "riscv32imac-unknown-none-elf",
    arguments: "riscv32 -M virt -bios none",
    time_shift: 0,
};

/// What the firmware sent.
#[derive(Default)]
pub struct Report {
    pub hash: Hash,
    pub frames: Vec<FrameCost>,
    pub stack_bytes: u32,
    pub pool_bytes: u32,
    pub band_bytes: u32,
}

pub struct FrameCost {
    pub instructions: f64,
    pub pixels_sent: usize,
}

/// Takes the lines of QEMU's log of every block of instructions that runs.
pub type Tracer<'a> = &'a mut (dyn FnMut(&str) + Send);

impl Machine {
    pub fn build(&self) -> Result<Firmware> {
        self.build_binary("bench")
    }

    pub fn build_binary(&self, name: &str) -> Result<Firmware> {
        let manifest = toolchain::embedded("boards/qemu/Cargo.toml");
        toolchain::build(&manifest, self.triple, &["--bin", name])
    }

    /// Runs a job. With a tracer, the report's counts of instructions mean nothing.
    pub fn run(
        &self,
        firmware: &Firmware,
        job: &Job,
        pack: &[u8],
        tracer: Option<Tracer<'_>>,
    ) -> Result<Report> {
        let folder = tempfile::tempdir()?;
        let job_file = folder.path().join("job");
        std::fs::write(&job_file, [bytemuck::bytes_of(job), pack].concat())?;
        // In QEMU's options, a comma in a file's name is written twice.
        let job_file = job_file.to_string_lossy().replace(',', ",,");
        let address = firmware.address_of("_job")?;
        let counting = match tracer {
            Some(_) => ["-d".into(), "in_asm,exec,nochain".into()],
            None => ["-icount".into(), format!("shift={}", self.time_shift)],
        };
        let mut qemu = toolchain::script("qemu")
            .args(self.arguments.split_whitespace())
            .args(["-nodefaults", "-display", "none", "-semihosting", "-device"])
            .arg(format!("loader,file={job_file},addr={address},force-raw=on"))
            .args(counting)
            .arg("-kernel")
            .arg(&firmware.path)
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        let (messages, log) = qemu.stdout.take().zip(qemu.stderr.take()).ok_or("no pipes")?;

        let (progress, watchdog) = mpsc::channel();
        let (report, log_tail) = std::thread::scope(|threads| {
            let report = threads.spawn(move || watch(BufReader::new(messages), job, &progress));
            let log_tail = threads.spawn(move || read_log(log, tracer));
            while watchdog.recv_timeout(PATIENCE).is_ok() {}
            // It has finished, failed or stuck; in each case there is no more to hear.
            let _ = qemu.kill();
            (report.join(), log_tail.join())
        });
        qemu.wait()?;
        report.ok().flatten().ok_or_else(|| {
            format!("the firmware stopped before it had finished\n{}", log_tail.unwrap_or_default())
                .into()
        })
    }
}

/// Feeds the tracer, and gives the last few lines for an error message.
fn read_log(log: impl Read, mut tracer: Option<Tracer<'_>>) -> String {
    let (mut log, mut line) = (BufReader::with_capacity(1 << 16, log), String::new());
    let mut last_lines = std::collections::VecDeque::new();
    while log.read_line(&mut line).is_ok_and(|length| length > 0) {
        if let Some(tracer) = &mut tracer {
            tracer(line.trim_end());
        }
        if !line.starts_with("Trace") {
            last_lines.push_back(line.clone());
            last_lines.drain(..last_lines.len().saturating_sub(12));
        }
        line.clear();
    }
    last_lines.into_iter().collect()
}

/// Keeps the picture as a panel would. `None` if the messages end early or make no sense.
fn watch(mut messages: impl Read, job: &Job, progress: &mpsc::Sender<()>) -> Option<Report> {
    let [width, height] = job.size.map(|it| it as usize);
    let (mut picture, mut palette) = (vec![0; width * height], Vec::new());
    let (mut report, mut pixels_sent, mut instructions_per_tick) = (Report::default(), 0, 0.0);
    loop {
        let mut message: Message = Default::default();
        messages.read_exact(bytemuck::bytes_of_mut(&mut message)).ok()?;
        let [what, a, b, c, d] = message;
        let clock = |low: u32, high: u32| f64::from(low) + f64::from(high) * 2_f64.powi(32);
        match what {
            kind::CALIBRATION => instructions_per_tick = f64::from(a) / clock(b, c),
            kind::COLOUR => {
                palette.truncate(a as usize);
                palette.push(Rgb::hex(b));
            }
            kind::BAND => {
                let [left, top, across, down] = [a, b, c, d].map(|it| it as usize);
                for y in top..top + down {
                    let row = picture.chunks_mut(width).nth(y)?;
                    messages.read_exact(row.get_mut(left..left + across)?).ok()?;
                }
                pixels_sent += across * down;
            }
            kind::FRAME => {
                report.hash.add_picture(palette.iter().copied(), &picture);
                let instructions = clock(a, b) * instructions_per_tick;
                let pixels_sent = std::mem::take(&mut pixels_sent);
                report.frames.push(FrameCost { instructions, pixels_sent });
                progress.send(()).ok()?;
            }
            kind::MEMORY => {
                return Some(Report { stack_bytes: a, pool_bytes: b, band_bytes: c, ..report });
            }
            _ => return None,
        }
    }
}
