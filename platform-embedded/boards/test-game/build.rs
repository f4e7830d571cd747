//! Compiles the benchmark's room.

fn main() {
    isolume_assets::build(["../../../benches/scenes/hall.xml"]);
}
