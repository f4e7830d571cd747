//! Times Isolume and its peers, prints a table and draws a chart. `docs/performance.md` says how.

mod chart;
mod clock;
mod desktop;
mod emulated;
mod race;
mod scenes;
#[cfg(feature = "sdl2")]
#[allow(unsafe_code)]
mod sdl;
mod table;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use table::Table;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "\
usage: cargo run --release -p isolume-benches [--features sdl2] -- [--desktop] [CHART.svg]

  --desktop  Leaves out the emulated processors, which need QEMU
  CHART.svg  Where the chart goes [default: target/benches/performance.svg]";

/// A path in the repository.
fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path)
}

fn run() -> Result<()> {
    let folder = in_project("target").join("benches");
    let (mut chart, mut emulate) = (folder.join("performance.svg"), true);
    for argument in std::env::args().skip(1) {
        match argument.as_str() {
            "--desktop" => emulate = false,
            path if path.ends_with(".svg") => chart = path.into(),
            _ => return Err(USAGE.into()),
        }
    }
    if cfg!(debug_assertions) {
        return Err(format!("times mean nothing without --release\n{USAGE}").into());
    }
    std::fs::create_dir_all(&folder)?;

    let mut tables = Vec::new();
    let mut report = |table: Table| {
        println!("{table}");
        tables.push(table);
    };
    desktop::measure(&mut report)?;
    let emulated = if emulate { emulated::measure(&folder, &mut report) } else { Ok(()) };
    std::fs::write(&chart, chart::draw(&tables))
        .map_err(|error| format!("cannot write {}: {error}", chart.display()))?;
    println!("The chart is in {}", chart.display());
    emulated
}

fn main() -> ExitCode {
    run()
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
