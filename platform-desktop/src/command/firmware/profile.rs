//! Where an emulated board's cycles went, by function.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{Emulator, Failure, Firmware};

#[derive(Clone, Copy, Default)]
struct Cycles {
    all: u64,
    /// The part that was spent waiting for flash, whether for code or for data.
    waiting: u64,
}

/// The cycles of both cores while profiling was on. A core that is asleep counts none.
pub struct Profile<'a> {
    firmware: &'a Firmware,
    /// By index into the firmware's functions.
    functions: BTreeMap<usize, Cycles>,
    /// The most bytes that each core's stack has held.
    stack_bytes: [u64; 2],
    /// The share of the first core's cycles that went on sound's interrupt.
    sound_share: f64,
}

impl<'a> Profile<'a> {
    pub fn take(emulator: &mut Emulator, firmware: &'a Firmware) -> Result<Self, Failure> {
        let mut answer = emulator.ask("profile")?;
        let entries: Vec<[u64; 3]> =
            serde_json::from_value(answer["profile"].take()).unwrap_or_default();
        let mut functions = BTreeMap::<usize, Cycles>::new();
        for [address, all, waiting] in entries {
            let cycles = functions.entry(firmware.function_at(address)).or_default();
            (cycles.all, cycles.waiting) = (cycles.all + all, cycles.waiting + waiting);
        }
        let number = |name| answer[name].as_u64().unwrap_or(0);
        let first = firmware.address_of("_stack_start")?.saturating_sub(number("deepestStack"));
        let sound_share = number("soundCycles") as f64 / number("firstCoreCycles").max(1) as f64;
        let stack_bytes = [first, number("secondStackBytes")];
        Ok(Self { firmware, functions, stack_bytes, sound_share })
    }

    /// Adds its figures to a report.
    pub fn add_figures(&self, report: &mut Value) {
        let in_flash = self.functions.iter().filter(|(function, _)| self.is_in_flash(**function));
        let waiting = self.functions.values().map(|it| it.waiting).sum();
        report["percent_run_from_flash"] = self.percent(in_flash.map(|it| it.1.all).sum()).into();
        report["percent_waiting_for_flash"] = self.percent(waiting).into();
        if self.sound_share > 0.0 {
            report["percent_on_sound"] = ((self.sound_share * 1e4).round() / 100.0).into();
        }
        report["stack_bytes"] = self.stack_bytes[0].into();
        report["second_stack_bytes"] = self.stack_bytes[1].into();
    }

    /// A line for each function, dearest first.
    pub fn table(&self) -> String {
        let mut functions: Vec<_> = self.functions.iter().collect();
        functions.sort_by_key(|(_, cycles)| std::cmp::Reverse(cycles.all));
        let mut table = String::from(" cycles  waiting for flash   bytes  place  function\n");
        for (&function, cycles) in functions {
            let (range, name) = &self.firmware.functions[function];
            let [all, waiting] = [cycles.all, cycles.waiting].map(|it| self.percent(it));
            let place = if self.is_in_flash(function) { "flash" } else { "RAM" };
            let (bytes, name) = (range.end - range.start, rustc_demangle::demangle(name));
            if all > 0.0 {
                table +=
                    &format!("{all:>6.2}% {waiting:>17.2}% {bytes:>7}  {place:<5}  {name:#}\n");
            }
        }
        table
    }

    fn is_in_flash(&self, function: usize) -> bool {
        self.firmware.functions[function].0.start >> 28 == 1
    }

    fn percent(&self, cycles: u64) -> f64 {
        let all: u64 = self.functions.values().map(|it| it.all).sum();
        (cycles as f64 / all.max(1) as f64 * 1e4).round() / 100.0
    }
}
