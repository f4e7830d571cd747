//! What is counted on emulated Cortex-M0 and Cortex-M4 processors.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::scenes::Scene;
use crate::table::{Row, Table};
use crate::{Result, in_project};

/// Leaves each scene's pack in `folder`, for `emulate` to run again.
pub fn measure(folder: &Path, report: &mut impl FnMut(Table)) -> Result<()> {
    let emulate = |label: &str, cpu: &str, file: &str, scene: Scene| {
        let pack = folder.join(file);
        std::fs::write(&pack, scene.compile()?.bytes())?;
        rows(&[label], Command::new(embedded("emulate")).arg(cpu).arg(pack))
    };
    let peer = |name: &str, labels: &[&str]| {
        rows(labels, Command::new(in_project("benches").join("peer")).arg(name))
    };
    let m0 = [
        emulate("Isolume", "m0", "hall.pack", Scene::hall())?,
        emulate("with silhouettes", "m0", "silhouettes.pack", Scene::with_shadows("silhouette"))?,
        emulate("with 100 rooms", "m0", "hundred-rooms.pack", Scene::with_rooms(10))?,
        peer("embedded-graphics", &["embedded-graphics: floor"])?,
    ];
    report(table("Emulated Cortex-M0", m0));
    let m4 = [
        emulate("Isolume", "m4", "hall.pack", Scene::hall())?,
        peer("embedded-3dgfx", &["embedded-3dgfx: textured", "embedded-3dgfx: plain"])?,
    ];
    report(table("Emulated Cortex-M4", m4));
    Ok(())
}

fn table(title: &str, rows: impl IntoIterator<Item = Vec<Row>>) -> Table {
    let rows = rows.into_iter().flatten().collect();
    Table { title: title.into(), unit: "instructions a pixel", columns: ["mean", "worst"], rows }
}

fn embedded(path: &str) -> PathBuf {
    in_project("platform-embedded").join(path)
}

/// Runs a command that prints a line of JSON for each label.
fn rows(labels: &[&str], command: &mut Command) -> Result<Vec<Row>> {
    let output = command.stdin(Stdio::null()).stderr(Stdio::inherit()).output();
    let output = output.map_err(|error| format!("cannot run {command:?}: {error}"))?;
    let mut lines = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let row = |label: &&str| {
        let line = lines.next()?.ok()?;
        let usual = line["instructions_per_pixel"].as_f64()?;
        let high = line["worst_instructions_per_pixel"].as_f64()?;
        Some(Row { label: (*label).into(), usual, high })
    };
    let rows: Option<_> = labels.iter().map(row).collect();
    Ok(rows.ok_or(format!("{command:?} gave no counts; --desktop leaves it out"))?)
}
