//! Compiles the scene and its art into the game.

fn main() {
    isolume_assets::build(["content/keep.xml"]);
}
