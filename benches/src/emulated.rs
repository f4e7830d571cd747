//! What is counted on an emulated Cortex-M0.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::scenes::Scene;
use crate::table::{Row, Table};
use crate::{Result, in_project};

/// Leaves each scene's pack in `folder`, for `emulate` to run again.
pub fn measure(folder: &Path) -> Result<Table> {
    let mut rows = Vec::new();
    for (label, file, scene) in [
        ("Isolume", "hall.pack", Scene::hall()),
        ("with silhouettes", "silhouettes.pack", Scene::with_shadows("silhouette")),
        ("with 100 rooms", "hundred-rooms.pack", Scene::with_rooms(10)),
    ] {
        let pack = folder.join(file);
        std::fs::write(&pack, scene.compile()?.bytes())?;
        rows.push(row(label, Command::new(embedded("emulate")).arg("m0").arg(pack))?);
    }
    rows.push(row(
        "embedded-graphics: floor",
        &mut Command::new(in_project("benches").join("peer")),
    )?);
    Ok(Table {
        title: "Emulated Cortex-M0".into(),
        unit: "instructions a pixel",
        columns: ["mean", "worst"],
        rows,
    })
}

fn embedded(path: &str) -> PathBuf {
    in_project("platform-embedded").join(path)
}

/// Runs a command that prints its counts as flat JSON.
fn row(label: &str, command: &mut Command) -> Result<Row> {
    let output = command.stdin(Stdio::null()).stderr(Stdio::inherit()).output();
    let output = output.map_err(|error| format!("cannot run {command:?}: {error}"))?;
    let text = String::from_utf8_lossy(&output.stdout);
    let field = |name: &str| -> Option<f64> {
        text.split_once(&format!("\"{name}\":"))?.1.split([',', '}']).next()?.parse().ok()
    };
    let counts = field("instructions_per_pixel").zip(field("worst_instructions_per_pixel"));
    let (usual, high) =
        counts.ok_or(format!("{command:?} gave no counts; --desktop leaves it out"))?;
    Ok(Row { label: label.into(), usual, high })
}
