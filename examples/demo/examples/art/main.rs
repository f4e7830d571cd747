//! The sources of the art in `content/art/made`. `cargo run --example art` makes it again.
//!
//! Figures and props are [models](model) that are [baked](bake) into sheets in a few flat shades.
//! Everything takes its colours from one [palette].

mod bake;
mod cell;
mod model;
mod palette;
mod people;
mod props;
mod tiles;
mod tileset;
mod title;
mod vector;

use std::error::Error;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("content/art/made");
    let pictures = [people::all, props::all, tiles::all, tileset::all, title::all, cell::all];
    for (name, picture) in pictures.into_iter().flat_map(|all| all()) {
        std::fs::write(folder.join(name).with_extension("png"), picture.to_png()?)?;
    }
    Ok(())
}
