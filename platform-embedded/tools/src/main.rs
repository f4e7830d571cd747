//! What the scripts in `platform-embedded/` run.

use clap::Parser;
use isolume_boards::{budgets, emulate, firmware, measure, replay, skirmish};
use isolume_desktop::command::{self, Failure};
use std::{ffi::OsString, process::ExitCode};

#[derive(Parser)]
enum Command {
    /// Runs a scene's benchmark on an emulated CPU, and ends with a line of JSON
    #[command(bin_name = "emulate")]
    Emulate(emulate::Options),
    /// Builds a game for a board, and prints the path of the file to put on it
    #[command(bin_name = "firmware")]
    Firmware(firmware::Options),
    /// Plays a game's replay on an emulated CPU, and fails unless it ends with the recorded hash
    #[command(bin_name = "replay")]
    Replay(replay::Options),
    /// Times a game's frames under a replay on an emulated RP2040, and ends with a line of JSON
    #[command(bin_name = "measure")]
    Measure(measure::Options),
    /// Measures what budgets.txt lists, and fails if a limit is broken
    #[command(bin_name = "budgets")]
    Budgets(budgets::Options),
    /// Replays 64 entities on an emulated CPU, and ends with a line of JSON
    Skirmish(skirmish::Options),
    /// Runs the `isolume` command, which the tests compare emulators with
    Isolume {
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Emulate(options) => emulate::run(&options),
        Command::Firmware(options) => firmware::run(&options),
        Command::Replay(options) => replay::run(&options),
        Command::Measure(options) => measure::run(&options),
        Command::Budgets(options) => {
            std::env::current_exe().map_err(Into::into).and_then(|it| budgets::run(&options, &it))
        }
        Command::Skirmish(options) => skirmish::run(&options),
        Command::Isolume { arguments } => {
            return command::run(["isolume".into()].into_iter().chain(arguments));
        }
    };
    match result.map_err(|error| error.downcast::<Failure>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Ok(failure)) => failure.report(),
        Err(Err(error)) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
