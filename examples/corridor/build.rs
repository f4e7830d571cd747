//! Compiles the room, the garden beyond it and their art into the game.

fn main() {
    isolume_assets::build(["content/hall.xml", "content/garden.xml"]);
}
