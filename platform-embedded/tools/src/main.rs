//! The host's side of bare metal: builds firmware, and runs it under emulators.

mod elf;
mod emulate;
mod profile;
mod qemu;
mod toolchain;

use clap::Parser;
use std::process::ExitCode;

/// A failure is shown as it is, so it says what went wrong and what to do.
type Result<T, E = Box<dyn std::error::Error + Send + Sync>> = std::result::Result<T, E>;

#[derive(Parser)]
enum Command {
    /// Runs a scene's benchmark on an emulated CPU, and ends with a line of JSON
    #[command(bin_name = "emulate")]
    Emulate(emulate::Options),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Emulate(options) => emulate::run(&options),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let text = error.to_string();
            let labelled = text.starts_with("error") || text.starts_with("warning");
            eprintln!("{}{text}", if labelled { "" } else { "error: " });
            ExitCode::FAILURE
        }
    }
}
