//! The benchmark room, with edits that switch on one feature or another.

use isolume_assets::{Compiled, Compiler};
use std::path::PathBuf;

/// A path under `benches/scenes/`.
pub fn bench_scene(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "..", "benches", "scenes", name].iter().collect()
}

/// Compiles the benchmark room with each first text replaced by its second throughout.
#[track_caller]
pub fn hall(edits: &[(&str, &str)]) -> Compiled {
    let path = bench_scene("hall.xml");
    let mut xml = std::fs::read_to_string(&path).expect("the benchmark room");
    for (old, new) in edits {
        assert!(xml.contains(old), "the benchmark room has no `{old}`");
        xml = xml.replace(old, new);
    }
    Compiler::new().scene_xml(path, &xml).compile().unwrap_or_else(|error| panic!("{error}"))
}

/// Compiles the room that uses every feature of the renderer at once.
pub fn gallery() -> Compiled {
    let compiled = Compiler::new().scene(bench_scene("gallery.xml")).compile();
    compiled.unwrap_or_else(|error| panic!("{error}"))
}
