//! The `budgets` command: measures what `budgets.txt` lists, and checks or rewrites its limits.

use crate::{Result, firmware, toolchain};
use serde_json::Value;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::Path;
use std::process::Command;

/// What `--update` leaves to spare.
const MARGIN: f64 = 0.03;

#[derive(clap::Args)]
pub struct Options {
    /// Measure only the lines that have all of these words, such as `m0 dungeon`
    pub words: Vec<String>,
    /// Set each limit to the figure reached and 3% to spare, but not past a target that is met
    #[arg(long)]
    pub update: bool,
}

/// One line of the file.
struct Budget<'a> {
    /// The CPU, what it runs, and how.
    run: [&'a str; 3],
    figure: &'a str,
    /// Whether the limit is a minimum.
    is_floor: bool,
    limit: f64,
    target: Option<f64>,
}

impl<'a> Budget<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let words: Vec<_> = line.split_whitespace().collect();
        let &[cpu, subject, mode, figure, relation @ ("<=" | ">="), limit, ref rest @ ..] = &*words
        else {
            return None;
        };
        let target = match rest {
            [] => None,
            [target] => Some(target.parse().ok()?),
            _ => return None,
        };
        let (is_floor, limit) = (relation == ">=", limit.parse().ok()?);
        Some(Self { run: [cpu, subject, mode], figure, is_floor, limit, target })
    }

    fn is_within(&self, found: f64, limit: f64) -> bool {
        if self.is_floor { found >= limit } else { found <= limit }
    }

    fn updated(&self, found: f64) -> String {
        let spare = found * if self.is_floor { 1.0 - MARGIN } else { 1.0 + MARGIN };
        // Three significant digits are kept.
        let rounded: f64 = format!("{spare:.2e}").parse().unwrap_or(spare);
        let met =
            self.target.filter(|&it| self.is_within(found, it) && !self.is_within(rounded, it));
        let ([cpu, subject, mode], figure, limit) = (self.run, self.figure, met.unwrap_or(rounded));
        let relation = if self.is_floor { ">=" } else { "<=" };
        let target = self.target.map(|it| it.to_string()).unwrap_or_default();
        let line =
            format!("{cpu:<7} {subject:<10} {mode:<9} {figure:<31} {relation} {limit:<8} {target}");
        line.trim_end().to_owned()
    }
}

/// `tool` is the path of `isolume-boards`.
pub fn run(options: &Options, tool: &Path) -> Result<()> {
    let path = toolchain::embedded("budgets.txt");
    let text = std::fs::read_to_string(&path)?;
    let (mut reports, mut rewritten, mut broken) = (HashMap::new(), String::new(), Vec::new());
    for (number, line) in (1..).zip(text.lines()) {
        let has_word = |wanted: &String| line.split_whitespace().any(|it| it == wanted);
        if line.starts_with('#') || line.is_empty() || !options.words.iter().all(has_word) {
            rewritten += &format!("{line}\n");
            continue;
        }
        let place = format!("budgets.txt:{number}");
        let budget =
            Budget::parse(line).ok_or(format!("{place}: it does not follow the heading"))?;
        let report = match reports.entry(budget.run) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(measure(budget.run, tool)?),
        };
        let found = report[budget.figure].as_f64().ok_or(format!("{place}: no such figure"))?;
        let misses = budget.target.is_some_and(|it| !budget.is_within(found, it));
        println!("{line:<80} reached {found}{}", if misses { ", short of the target" } else { "" });
        if !budget.is_within(found, budget.limit) {
            broken.push(format!("{place}: {found} breaks `{line}`"));
        }
        rewritten += &format!("{}\n", budget.updated(found));
    }
    if reports.is_empty() {
        return Err("no line of budgets.txt has all of those words".into());
    }
    if options.update {
        return Ok(std::fs::write(path, rewritten)?);
    }
    if broken.is_empty() { Ok(()) } else { Err(broken.join("\n").into()) }
}

/// Gives a run's line of JSON. It fails if an emulated CPU's hash is not the desktop's.
fn measure([cpu, subject, mode]: [&str; 3], tool: &Path) -> Result<Value> {
    let report = |arguments: &[&str]| -> Result<Value> {
        let output = Command::new(tool).args(arguments).current_dir(toolchain::root()).output()?;
        let printed = String::from_utf8_lossy(&output.stdout);
        let last = printed.lines().last().filter(|_| output.status.success()).ok_or_else(|| {
            format!(
                "`{}` failed:\n{}",
                arguments.join(" "),
                String::from_utf8_lossy(&output.stderr)
            )
        })?;
        Ok(serde_json::from_str(last)?)
    };
    let (replay, scene) =
        ("examples/demo/playthrough.replay", format!("benches/scenes/{subject}.xml"));
    match (subject, mode) {
        ("skirmish", "replay") => report(&["skirmish", cpu]),
        ("wick", "replay") if cpu == "rp2040" => report(&["measure", replay, "--every", "120"]),
        ("wick", "redraw") if cpu == "rp2040" => {
            report(&["measure", replay, "--every", "120", "--redraw"])
        }
        ("starter", "firmware") if cpu == "rp2040" => firmware::sizes("tests/starter"),
        (_, "tearing") => {
            report(&["emulate", cpu, &scene, "--motion", "scroll", "--frames", "8", "--tearing"])
        }
        (_, "uncached") => {
            let all = ["emulate", cpu, &scene, "--frames", "16"];
            let [with, without] = [report(&all)?, report(&[&all[..], &["--no-cache"]].concat())?];
            let cost = |it: &Value| it["instructions_per_pixel"].as_f64().unwrap_or(f64::NAN);
            Ok(
                serde_json::json!({"times_as_slow": (cost(&without) / cost(&with) * 100.0).round() / 100.0}),
            )
        }
        (_, motion) => {
            let emulated = report(&["emulate", cpu, &scene, "--motion", motion])?;
            if emulated["hash"].is_string() {
                let desktop = report(&["isolume", "bench", &scene, "--motion", motion, "--json"])?;
                if emulated["hash"] != desktop["hash"] {
                    return Err(format!(
                        "{cpu} and the desktop draw {subject}, {motion} differently"
                    )
                    .into());
                }
            }
            Ok(emulated)
        }
    }
}
