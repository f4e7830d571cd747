//! `isolume firmware`: from a game's folder to a file for a board.

#![allow(missing_docs, reason = "public only for the project's emulators")]

mod elf;
mod package;
pub mod uf2;

pub use super::engine::{Engine, quoted};
pub use super::output::write;
pub use elf::Firmware;
pub use package::{Game, Program, compile};

use std::path::{Path, PathBuf};
use std::process::Command;

use isolume_embedded::boards::Board;

use super::fit::Fit;
use super::{Failure, options, print};
use crate::stderr::tell;

/// Builds a game for a board, and prints the path of the UF2 file to copy to it
#[derive(clap::Args)]
#[command(after_help = "\
Plug the board in while holding BOOTSEL (X on a PicoSystem), and copy the file to the drive that appears.

Examples:
  isolume firmware picosystem
  isolume firmware pico-lcd-1.3 path/to/game -o game.uf2")]
pub(super) struct Build {
    /// picosystem, pico-lcd-1.3 or pico2-lcd-1.3
    #[arg(value_parser = options::board)]
    board: &'static Board,
    /// The folder of a game whose library exports `Main` and `PACK`
    #[arg(default_value = ".")]
    game: PathBuf,
    /// Where to write it [default: target/GAME-BOARD.uf2]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Draws every other band on the second core
    #[arg(long)]
    second_core: bool,
}

impl Build {
    pub(super) fn run(self) -> Result<(), Failure> {
        let (game, triple) = (Game::find(&self.game)?, self.board.chip.triple);
        install_target(triple)?;
        let mut cargo = Command::new("cargo");
        cargo.args(["build", "--release", "--target", triple, "--target-dir"]);
        cargo.arg(game.target_folder.join("boards"));
        // Flags meant for the desktop, such as a target CPU, would break firmware.
        cargo.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS");
        let firmware =
            game.build(&game.on(self.board, "firmware", self.second_core), &mut cargo)?;
        let name = format!("{}-{}.uf2", game.name, self.board.name);
        let path = self.output.unwrap_or(game.target_folder.join(name));
        write_uf2(&game, &firmware, self.board, &path)?;
        print(&format!("{}\n", path.display()))
    }
}

/// If rustup cannot, Cargo's error says what is missing.
fn install_target(triple: &str) -> Result<(), Failure> {
    let mut rustc = Command::new("rustc");
    let folder = package::output(rustc.args(["--print", "target-libdir", "--target", triple]))?;
    if !Path::new(String::from_utf8_lossy(&folder.unwrap_or_default()).trim_end()).is_dir() {
        let _ = Command::new("rustup")
            .args(["target", "add", triple])
            .stdout(std::io::stderr())
            .status();
    }
    Ok(())
}

/// If the firmware fits, writes it, and lists its flash and RAM on standard error.
pub fn write_uf2(
    game: &Game,
    firmware: &Firmware,
    board: &Board,
    path: &Path,
) -> Result<(), Failure> {
    let fit = Fit::of_firmware(firmware, board);
    fit.check(&game.name)?;
    write(path, &uf2::encode(board.chip.uf2_family, firmware.runs()))?;
    tell(fit.report().trim_end());
    Ok(())
}
