//! Compiles the rooms, their scripts and their art into the game. It starts in the first.

fn main() {
    isolume_assets::build(["content/hall.xml", "content/cellar.xml", "content/terrace.xml"]);
}
