//! Where the timed instructions go, from QEMU's log of every block that it translates and runs.
//!
//! Nothing is sampled: the figures add up to `instructions_per_pixel`.

use crate::Firmware;
use crate::Result;
use addr2line::Loader;
use std::collections::{BTreeMap, HashMap};
use std::io::Write;

/// Shares below this many instructions a pixel are left out of the tables.
const SMALLEST_SHOWN: f64 = 0.02;

pub struct Profile<'a> {
    firmware: &'a Firmware,
    stopwatch: [u64; 2],
    /// Each frame's timed part starts by entering this function.
    frame_start: u64,
    frames: u32,
    timing: bool,
    /// The instructions of the block being listed.
    listed: Vec<(u64, String)>,
    /// By the address of their first instruction.
    blocks: HashMap<u64, Block>,
    last_block: u64,
    /// How often a block starting a function was entered from each other block.
    calls: HashMap<(u64, u64), u64>,
}

#[derive(Default)]
struct Block {
    instructions: Vec<(u64, String)>,
    starts_function: bool,
    runs: u64,
}

/// Counts by name, to be listed largest first.
#[derive(Default)]
struct Tally(HashMap<String, u64>);

impl Tally {
    fn add(&mut self, name: impl Into<String>, count: u64) {
        *self.0.entry(name.into()).or_default() += count;
    }

    fn ranked(&self) -> Vec<(u64, &str)> {
        let mut all: Vec<_> = self.0.iter().map(|(name, &count)| (count, &**name)).collect();
        all.sort_by(|a, b| b.cmp(a));
        all
    }
}

/// One function's share.
#[derive(Default)]
struct Share<'a> {
    total: u64,
    instructions: BTreeMap<u64, (u64, &'a str)>,
    callers: Tally,
}

impl<'a> Profile<'a> {
    pub fn new(firmware: &'a Firmware) -> Result<Self> {
        let is_frame = |name: &str| name.contains("Benchmark::draw") || name.contains("timed_tick");
        let draw = firmware.functions.iter().find(|(_, name)| is_frame(name));
        Ok(Self {
            firmware,
            stopwatch: [
                firmware.address_of("stopwatch_start")?,
                firmware.address_of("stopwatch_stop")?,
            ],
            frame_start: draw.ok_or("the firmware has no `Benchmark::draw`")?.0.start,
            frames: 0,
            timing: false,
            listed: Vec::new(),
            blocks: HashMap::new(),
            last_block: 0,
            calls: HashMap::new(),
        })
    }

    /// Takes one line of the log. A block is listed just before it first runs.
    pub fn take(&mut self, line: &str) {
        let hex = |digits: &str| u64::from_str_radix(digits, 16).ok();
        if line.starts_with("Trace") {
            if let Some(address) = line.split('/').nth(1).and_then(hex) {
                self.run_block(address);
            }
        } else if let Some((address, text)) =
            line.strip_prefix("0x").and_then(|it| it.split_once(':'))
        {
            // The instruction's bytes come first, set off by two spaces.
            let text = text.trim().split_once("  ").map_or(text, |(_, text)| text.trim());
            self.listed.extend(hex(address).map(|address| (address, text.to_owned())));
        }
    }

    fn run_block(&mut self, address: u64) {
        let block = self.blocks.entry(address).or_default();
        if !self.listed.is_empty() {
            block.instructions = std::mem::take(&mut self.listed);
            let function = &self.firmware.functions[self.firmware.function_at(address)];
            block.starts_function = function.0.start == address;
        }
        self.frames += u32::from(address == self.frame_start);
        if self.stopwatch.contains(&address) {
            self.timing = address == self.stopwatch[0];
        } else if self.timing && self.frames > 1 {
            block.runs += 1;
            if block.starts_function {
                *self.calls.entry((address, self.last_block)).or_default() += 1;
            }
        }
        self.last_block = address;
    }

    fn shares(&self) -> Vec<(&str, Share<'_>)> {
        let mut shares: HashMap<usize, Share<'_>> = HashMap::new();
        let name = |function: usize| &*self.firmware.functions[function].1;
        for block in self.blocks.values().filter(|block| block.runs > 0) {
            for (address, text) in &block.instructions {
                let share = shares.entry(self.firmware.function_at(*address)).or_default();
                share.total += block.runs;
                share.instructions.entry(*address).or_insert((0, text)).0 += block.runs;
            }
        }
        for (&(callee, caller), &calls) in &self.calls {
            let share = shares.entry(self.firmware.function_at(callee)).or_default();
            share.callers.add(short(name(self.firmware.function_at(caller))), calls);
        }
        let mut shares: Vec<_> = shares.into_iter().map(|(it, share)| (name(it), share)).collect();
        shares.sort_by_key(|(name, share)| (std::cmp::Reverse(share.total), *name));
        shares
    }

    /// Lists every function, or in detail those whose names hold `wanted`.
    pub fn print(&self, wanted: &str, pixels: f64, out: &mut impl Write) -> Result<()> {
        let source = Loader::new(&self.firmware.path).map_err(|error| error.to_string())?;
        let frames = f64::from(self.frames.saturating_sub(1).max(1));
        let per_pixel = |count: u64| count as f64 / frames / pixels;
        let shown = |&(count, _): &(u64, &str)| per_pixel(count) >= SMALLEST_SHOWN;
        let mut shares = self.shares();
        shares.retain(|(name, _)| name.contains(wanted));
        if shares.is_empty() {
            let help =
                "plain --profile lists those that did; an inlined one needs #[inline(never)]";
            return Err(format!("no function named like `{wanted}` ran\n  help: {help}").into());
        }
        let total = per_pixel(shares.iter().map(|(_, share)| share.total).sum());
        writeln!(out, "{total:7.2}  instructions a pixel, in frames 2 to {}", self.frames)?;
        for (name, share) in
            shares.iter().filter(|(name, it)| shown(&(it.total, name)) || !wanted.is_empty())
        {
            let callers = share.callers.ranked();
            let calls = callers.iter().map(|(calls, _)| calls).sum::<u64>() as f64;
            let (cost, each) = (per_pixel(share.total), share.total as f64 / calls.max(1.0));
            let name = short(name);
            writeln!(
                out,
                "{cost:7.2}  {name}: {:.0} calls a frame, {each:.0} each",
                calls / frames
            )?;
            for (calls, caller) in callers.iter().take(5).filter(|_| callers.len() > 1) {
                writeln!(out, "{:17}{:.0} from {caller}", "", *calls as f64 / frames)?;
            }
            let mut parts = Tally::default();
            for (&address, &(runs, _)) in &share.instructions {
                let (function, line) = origin(&source, address);
                parts.add(
                    if wanted.is_empty() { function } else { format!("{line} {function}") },
                    runs,
                );
            }
            let parts = parts.ranked();
            for (count, part) in parts.iter().copied().filter(shown).filter(|_| parts.len() > 1) {
                writeln!(out, "{:8}{:7.2}  {part}", "", per_pixel(count))?;
            }
            if !wanted.is_empty() {
                writeln!(out, "\n  address  runs a frame")?;
                for (&address, &(runs, text)) in &share.instructions {
                    let (runs, line) = (runs as f64 / frames, origin(&source, address).1);
                    writeln!(out, " {address:8x} {runs:9.1}  {text:36} {line}")?;
                }
            }
        }
        Ok(())
    }
}

/// The innermost of the project's own functions that an instruction came from, and its line.
fn origin(source: &Loader, address: u64) -> (String, String) {
    let mut found = Default::default();
    let Ok(mut frames) = source.find_frames(address) else { return found };
    while let Ok(Some(frame)) = frames.next() {
        let name = frame.function.as_ref().and_then(|it| it.demangle().ok()).unwrap_or_default();
        // Those that the linker dropped still claim the first addresses, where assembly may be.
        if name.starts_with("compiler_builtins::") {
            return Default::default();
        }
        let (file, line) = frame.location.map_or((None, None), |it| (it.file, it.line));
        let file = file.unwrap_or_default();
        let shown = file.rsplit_once("src/").map_or(file, |(_, within)| within);
        found = (short(&name), format!("{shown}:{}", line.unwrap_or(0)));
        if !["/library/", "/registry/"].iter().any(|foreign| file.contains(foreign)) {
            break;
        }
    }
    found
}

fn short(name: &str) -> String {
    name.replace("isolume_core::", "")
}
