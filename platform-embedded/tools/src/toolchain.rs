//! The scripts that find or fetch compilers and emulators.

use crate::Result;
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// `platform-embedded/`, or a path within it.
pub fn embedded(path: &str) -> PathBuf {
    // Cargo says where the package is now, in case it has moved since it was built.
    let package =
        std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&package).with_file_name(path)
}

/// The top of the repository.
pub fn root() -> PathBuf {
    embedded("").ancestors().nth(1).map(Path::to_owned).unwrap_or_default()
}

/// As `scripts/common.sh` has it.
pub fn target_folder() -> PathBuf {
    std::env::var_os("CARGO_TARGET_DIR").map_or(root().join("target"), PathBuf::from)
}

pub fn script(name: &str) -> Command {
    Command::new(embedded("tools/scripts").join(name))
}

/// Builds a package's binary, and gives the ELF file's path. Cargo reports to standard error.
pub fn build(manifest: &Path, triple: &str, arguments: &[&str]) -> Result<PathBuf> {
    let output = script("cross")
        .args(["build", triple, "--quiet", "--message-format=json-render-diagnostics"])
        .args(arguments)
        .arg("--manifest-path")
        .arg(manifest)
        .stderr(Stdio::inherit())
        .output()?;
    let program = |line: &str| {
        Some(PathBuf::from(serde_json::from_str::<Value>(line).ok()?["executable"].as_str()?))
    };
    let built = String::from_utf8_lossy(&output.stdout).lines().rev().find_map(program);
    let built = built.filter(|_| output.status.success());
    Ok(built.ok_or(format!("the firmware for {triple} did not build; see the messages above"))?)
}
