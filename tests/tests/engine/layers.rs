//! The modules of `core` import only from the layers below them, as `docs/architecture.md` shows.

use std::path::{Path, PathBuf};

/// Lowest first. Modules on one line may not import one another.
const LAYERS: &[&[&str]] = &[
    // Layer 0, in the order that its modules build on one another.
    &["math", "capacities"],
    &["pack", "input"],
    &["save"],
    &["time", "grid", "error"],
    &["memory"],
    // Layers 1 to 4.
    &["world"],
    &["sim", "render", "audio"],
    &["gameplay", "ui"],
    &["runtime"],
    &["bench"],
];
/// These only declare and re-export.
const ROOTS: [&str; 3] = ["lib", "prelude", "example"];

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Each Rust file under `folder`, by its path from there, with its comments left out.
fn sources(folder: &str) -> Vec<(PathBuf, String)> {
    let root = repository().join(folder);
    let (mut folders, mut found) = (vec![root.clone()], Vec::new());
    while let Some(folder) = folders.pop() {
        for path in std::fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else if path.extension() == Some("rs".as_ref()) {
                let text = std::fs::read_to_string(&path).unwrap();
                let code: Vec<_> = text.lines().map(|it| it.split("//").next().unwrap()).collect();
                found.push((path.strip_prefix(&root).unwrap().into(), code.join("\n")));
            }
        }
    }
    found
}

/// What is wrong with the imports of one of core's files.
fn faults(path: &Path, code: &str) -> Vec<String> {
    let rank = |module: &str| LAYERS.iter().position(|it| it.contains(&module));
    let path = path.with_extension("");
    let own = path.iter().next().unwrap().to_str().unwrap();
    if ROOTS.contains(&own) {
        return Vec::new();
    } else if rank(own).is_none() {
        return vec![format!("`{own}` is in no layer")];
    }
    // `$crate` is for the macros that games expand. A test module is one `super` deeper.
    let code = code.replace("$crate", "");
    let (product, tests) = code.split_once("#[cfg(test)]\nmod tests {").unwrap_or((&code, ""));
    let to_root = "super::".repeat(path.iter().filter(|it| *it != "mod").count());
    let code = product.replace(&to_root, "crate::") + tests;
    let mut faults = Vec::new();
    for after in code.split("crate::").skip(1) {
        let name = after.split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap();
        match rank(name) {
            None => faults.push(format!("imports `{name}` through the crate's root")),
            used if name != own && used >= rank(own) => faults.push(format!("imports `{name}`")),
            _ => {}
        }
    }
    faults
}

#[test]
fn imports_point_down_only() {
    let sources = sources("core/src");
    assert!(sources.len() > 100);
    let mut all = Vec::new();
    for (path, code) in sources {
        all.extend(faults(&path, &code).iter().map(|it| format!("{}: {it}", path.display())));
    }
    assert!(all.is_empty(), "{}", all.join("\n"));
}

#[test]
fn the_check_sees_each_way_of_breaking_the_rule() {
    for (path, code, is_allowed) in [
        ("sim/a.rs", "use crate::world::Actor; use super::Query; use crate::sim::B;", true),
        ("sim/a.rs", "use crate::render::Hex;", false),
        ("world/a.rs", "fn f() { crate::sim::g() }", false),
        ("world/a.rs", "use crate::Error;", false),
        ("world/a.rs", "use crate::{error::Error, sim};", false),
        ("world/mod.rs", "use super::sim::Query;", false),
        ("world/a.rs", "use super::super::sim::Query;", false),
        ("runtime/a.rs", "use crate::bench::Motion;", false),
        ("network/mod.rs", "", false),
    ] {
        assert_eq!(faults(path.as_ref(), code).is_empty(), is_allowed, "{path}: {code}");
    }
}

#[test]
fn only_benchmarks_use_the_benchmark_module() {
    let folders = [
        "assets/src",
        "platform-desktop/src",
        "platform-embedded/src",
        "platform-embedded/pico/src",
    ];
    for (path, code) in folders.into_iter().flat_map(sources) {
        let uses_it = code.contains("bench::") && !code.contains("mod bench;")
            || code.contains("isolume_core::bench");
        // `render --motion` pictures a benchmark, and `timing` runs one on a board.
        let is_benchmark =
            ["bench", "render", "timing"].map(AsRef::as_ref).contains(&path.file_stem().unwrap());
        assert!(!uses_it || is_benchmark, "{} uses `bench`", path.display());
    }
}
