//! The package that joins a game to a board's crate. It is written among the game's build output.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use cargo_metadata::{Message, MetadataCommand};
use isolume_core::Pack;
use isolume_core::format::{OPTIONAL_PARTS, OptionalPart};
use isolume_embedded::boards::Board;

use super::{ChipSettings, Failure, Firmware};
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
    pub(super) folder: PathBuf,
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
        let mut cargo = MetadataCommand::new().no_deps().manifest_path(&manifest).cargo_command();
        let json = output(&mut cargo)?.unwrap_or_default();
        let all =
            MetadataCommand::parse(String::from_utf8_lossy(&json)).map_err(|_| not_a_game())?;
        let read = || {
            let package = all.packages.iter().find(|it| it.manifest_path == manifest)?;
            let core = package.dependencies.iter().find(|it| it.name == "isolume-core")?;
            Some(Self {
                name: package.name.to_string(),
                engine: Engine::of_dependency(core)?,
                target_folder: all.target_directory.clone().into(),
                lock_file: all.workspace_root.join("Cargo.lock").into(),
                folder: manifest.parent()?.to_owned(),
            })
        };
        read().ok_or_else(not_a_game)
    }

    /// The program that one of `isolume-pico`'s macros makes.
    pub fn on(
        &self,
        board: &Board,
        made_by: &str,
        chip: &ChipSettings,
    ) -> Result<Program, Failure> {
        let (megahertz, cores) = (chip.megahertz(board)?, chip.cores());
        let is_default = megahertz == board.chip.megahertz && !chip.one_core;
        let variant = if is_default { String::new() } else { format!("-{cores}x{megahertz}") };
        let constant = board.name.to_uppercase().replace(['-', '.'], "_");
        let settings = format!("megahertz: {megahertz}, cores: {cores}, console: {}", chip.console);
        let variant = if chip.console { variant + "-console" } else { variant };
        let (variant, sound) = match chip.sound_pin {
            Some(pin) => (format!("{variant}-sound{pin}"), format!(".with_sound_pin({pin})")),
            None => (variant, String::new()),
        };
        Ok(Program {
            suffix: format!("{}{variant}-{made_by}", board.name.replace('.', "-")),
            board: format!("package = \"isolume-pico\", {}", self.engine.source_of("pico")),
            call: format!("{made_by}!(board::Board {{ {settings}, ..board::{constant} }}{sound}, "),
        })
    }

    /// `cargo` is a command that builds for the right target, given the rest of its arguments.
    pub fn build(&self, program: &Program, cargo: &mut Command) -> Result<Firmware, Failure> {
        let name = format!("{}-{}", self.name, program.suffix);
        let folder = self.target_folder.join("boards/games").join(&name);
        // Only the firmware shows what is in the game's pack. So the last build's choice is tried,
        // and it is built once more if that turns out to be wrong.
        let manifest = std::fs::read_to_string(folder.join("Cargo.toml"));
        let tried = features_leaving_out(|part| {
            manifest.as_ref().map_or(true, |it| it.contains(&quoted(part.feature)))
        });
        // Cargo reads the game's own settings from its folder.
        cargo.current_dir(&self.folder);
        add_build_arguments(cargo, &folder.join("Cargo.toml"));
        let firmware = self.build_once(&folder, &name, program, &tried, cargo)?;
        let words = firmware.pack().unwrap_or_default();
        let pack = Pack::open(bytemuck::cast_slice(&words));
        let right = features_leaving_out(|part| pack.is_ok_and(|it| !(part.is_used)(it.tables())));
        if right == tried {
            Ok(firmware)
        } else {
            self.build_once(&folder, &name, program, &right, cargo)
        }
    }

    fn build_once(
        &self,
        folder: &Path,
        name: &str,
        program: &Program,
        features: &str,
        cargo: &mut Command,
    ) -> Result<Firmware, Failure> {
        self.write(folder, name, program, features).map_err(|error| {
            Failure::file(folder, format!("cannot write there: {error}"), "set CARGO_TARGET_DIR")
        })?;
        run_build(cargo)?.ok_or(Failure::input(
            "the firmware did not build; see the messages above",
            "the game's library must be no_std without its default features, and export `Main` and \
             `PACK`; if RAM overflowed, lower its `CAPACITIES`",
        ))
    }

    fn write(
        &self,
        folder: &Path,
        name: &str,
        program: &Program,
        features: &str,
    ) -> std::io::Result<()> {
        let manifest = format!(
            "[workspace]\n\n[package]\nname = {}\nedition = \"2024\"\n\n[dependencies]\n\
             board = {{ {} }}\nisolume-core = {{ {}, features = [{features}] }}\n\
             game = {{ package = {}, path = {}, default-features = false }}\n{}\n{PROFILE}",
            quoted(name),
            program.board,
            self.engine.source_of("core"),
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

/// The features of `isolume-core` that leave out the chosen parts, as the items of a TOML array.
fn features_leaving_out(is_chosen: impl Fn(&OptionalPart) -> bool) -> String {
    let chosen = OPTIONAL_PARTS.iter().filter(|part| is_chosen(part));
    chosen.map(|part| quoted(part.feature)).collect::<Vec<_>>().join(", ")
}

/// Builds a package's binary, or gives `None` once Cargo has said why not on standard error.
pub fn compile(cargo: &mut Command, manifest: &Path) -> Result<Option<Firmware>, Failure> {
    add_build_arguments(cargo, manifest);
    run_build(cargo)
}

fn add_build_arguments(cargo: &mut Command, manifest: &Path) {
    cargo.args(["--message-format=json-render-diagnostics", "--manifest-path"]).arg(manifest);
}

fn run_build(cargo: &mut Command) -> Result<Option<Firmware>, Failure> {
    let messages = output(cargo)?.unwrap_or_default();
    let programs = Message::parse_stream(&*messages).filter_map(|message| match message {
        Ok(Message::CompilerArtifact(artifact)) => artifact.executable,
        _ => None,
    });
    let built = programs.last();
    built.map(|path| Firmware::read(path.as_std_path())).transpose()
}

/// What a command prints, if it succeeds.
pub(super) fn output(command: &mut Command) -> Result<Option<Vec<u8>>, Failure> {
    let output = command.stderr(Stdio::inherit()).output().map_err(|error| {
        let cause = format!("cannot run {}: {error}", command.get_program().display());
        Failure::input(cause, "install Rust with rustup, and put it on your PATH")
    })?;
    Ok(output.status.success().then_some(output.stdout))
}
