//! Compiles the scenes and their art into the game, which starts in the first.

fn main() {
    let scenes = "title jetty yard cellar cell court hall gallery library seawall roof ending";
    isolume_assets::build(scenes.split(' ').map(|name| format!("content/scenes/{name}.xml")));
}
