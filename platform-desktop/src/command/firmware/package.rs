//! The package that joins a game to a board's crate. It is written among the game's build output.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use isolume_embedded::boards::Board;
use serde_json::Value;

use super::{Failure, Firmware};
use crate::command::engine::{Engine, quoted};
use crate::command::output::replace;

const PROFILE: &str = include_str!("profile.toml");
const BUILD_SCRIPT: &str = r#"fn main() {
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rerun-if-changed=build.rs");
}
"#;

/// A game's package.
pub struct Game {
    pub name: String,
    pub engine: Engine,
    /// Where its build output goes.
    pub target_folder: PathBuf,
    /// The versions of other crates to start from.
    pub lock_file: PathBuf,
    folder: PathBuf,
}

/// What to make of a game.
pub struct Program {
    /// Follows the game's name.
    pub suffix: String,
    /// The keys of the dependency on the board's crate, in TOML.
    pub board: String,
    /// That crate's macro, up to where it is given the game.
    pub call: String,
}

impl Game {
    pub fn find(folder: &Path) -> Result<Self, Failure> {
        let not_a_game = || {
            let remedy =
                "give the folder that holds the game's Cargo.toml, or start one with `isolume new`";
            Failure::file(folder, "this is not a Cargo package that uses isolume-core", remedy)
        };
        let manifest = folder.join("Cargo.toml").canonicalize().map_err(|_| not_a_game())?;
        let mut cargo = Command::new("cargo");
        cargo.args(["metadata", "--no-deps", "--format-version=1", "--manifest-path"]);
        let all: Value = serde_json::from_slice(&output(cargo.arg(&manifest))?.unwrap_or_default())
            .map_err(|_| not_a_game())?;
        let find = |list: &Value, key: &str, wanted: Option<&str>| {
            list.as_array()?.iter().find(|it| it[key].as_str() == wanted).cloned()
        };
        let read = || {
            let package = find(&all["packages"], "manifest_path", manifest.to_str())?;
            let core = find(&package["dependencies"], "name", Some("isolume-core"))?;
            Some(Self {
                name: package["name"].as_str()?.to_owned(),
                engine: Engine::of_dependency(&core)?,
                target_folder: all["target_directory"].as_str()?.into(),
                lock_file: Path::new(all["workspace_root"].as_str()?).join("Cargo.lock"),
                folder: manifest.parent()?.to_owned(),
            })
        };
        read().ok_or_else(not_a_game)
    }

    /// The program that one of `isolume-pico`'s macros makes.
    pub fn on(&self, board: &Board, made_by: &str, second_core: bool) -> Program {
        let (cores, features) =
            if second_core { ("-two-cores", "\"second-core\"") } else { ("", "") };
        let source = self.engine.source_of("pico");
        let constant = board.name.to_uppercase().replace(['-', '.'], "_");
        Program {
            suffix: format!("{}{cores}-{made_by}", board.name.replace('.', "-")),
            board: format!("package = \"isolume-pico\", {source}, features = [{features}]"),
            call: format!("{made_by}!(board::{constant}, "),
        }
    }

    /// `cargo` is a command that builds for the right target, given the rest of its arguments.
    pub fn build(&self, program: &Program, cargo: &mut Command) -> Result<Firmware, Failure> {
        let name = format!("{}-{}", self.name, program.suffix);
        let folder = self.target_folder.join("boards/games").join(&name);
        self.write(&folder, &name, program).map_err(|error| {
            Failure::file(&folder, format!("cannot write there: {error}"), "set CARGO_TARGET_DIR")
        })?;
        // Cargo reads the game's own settings from there.
        let built = compile(cargo.current_dir(&self.folder), &folder.join("Cargo.toml"))?;
        built.ok_or(Failure::input(
            "the firmware did not build; see the messages above",
            "the game's library must be no_std without its default features, and export `Main` and \
             `PACK`; if RAM overflowed, lower its `CAPACITIES`",
        ))
    }

    fn write(&self, folder: &Path, name: &str, program: &Program) -> std::io::Result<()> {
        let manifest = format!(
            "[workspace]\n\n[package]\nname = {}\nedition = \"2024\"\n\n[dependencies]\n\
             board = {{ {} }}\ngame = {{ package = {}, path = {}, default-features = false }}\n{}\n{PROFILE}",
            quoted(name),
            program.board,
            quoted(&self.name),
            quoted(&self.folder),
            self.engine.patches(&["core", "assets", "embedded"]),
        );
        let main =
            format!("#![no_std]\n#![no_main]\n\nboard::{}game::Main, game::PACK);\n", program.call);
        std::fs::create_dir_all(folder.join("src"))?;
        let files =
            [("Cargo.toml", &*manifest), ("src/main.rs", &main), ("build.rs", BUILD_SCRIPT)];
        for (file, text) in files {
            // A file written again would be compiled again.
            if !std::fs::read_to_string(folder.join(file)).is_ok_and(|old| old == text) {
                replace(&folder.join(file), text.as_bytes())?;
            }
        }
        let modified = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
        let lock_file = folder.join("Cargo.lock");
        if modified(&lock_file) < modified(&self.lock_file) {
            replace(&lock_file, &std::fs::read(&self.lock_file)?)?;
        }
        Ok(())
    }
}

/// Builds a package's binary, or gives `None` once Cargo has said why not on standard error.
pub fn compile(cargo: &mut Command, manifest: &Path) -> Result<Option<Firmware>, Failure> {
    cargo.args(["--message-format=json-render-diagnostics", "--manifest-path"]).arg(manifest);
    let program = |line: &str| {
        Some(PathBuf::from(serde_json::from_str::<Value>(line).ok()?["executable"].as_str()?))
    };
    let messages = output(cargo)?.unwrap_or_default();
    let built = String::from_utf8_lossy(&messages).lines().rev().find_map(program);
    built.map(|path| Firmware::read(&path)).transpose()
}

/// What a command prints, if it succeeds.
pub(super) fn output(command: &mut Command) -> Result<Option<Vec<u8>>, Failure> {
    let output = command.stderr(Stdio::inherit()).output().map_err(|error| {
        let cause = format!("cannot run {}: {error}", command.get_program().display());
        Failure::input(cause, "install Rust with rustup, and put it on your PATH")
    })?;
    Ok(output.status.success().then_some(output.stdout))
}
