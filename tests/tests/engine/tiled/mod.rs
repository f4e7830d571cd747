//! Tiled maps, and the art and the files that these tests make them from.

mod errors;
mod materials;
mod rasterizer;
mod size;
mod world;

use isolume_assets::{Compiled, Compiler, Image, Rgba};
use isolume_tests::Project;

// The tiles of `tileset`, as a map whose first id is 1 numbers them.
const GRASS: u32 = 1;
const SAND: u32 = 2;
const CUBE: u32 = 3;
const SLAB: u32 = 4;
const WALL: u32 = 5;
const CORNER: u32 = 6;
const STAIRS: u32 = 7;
const TREE: u32 = 8;
const STAIN: u32 = 9;
/// A floor that is larger than its cell, with a ragged edge.
const TUFTS: u32 = 10;
const WATER: u32 = 11;

/// A box in a cell: from and to along `x` and `y` in cells, and along `z` in cell heights.
type Part = [[f64; 2]; 3];

/// One of three colours for `seed`, in a pattern that no flip or shift leaves the same.
fn speckle(seed: u32, x: u32, y: u32) -> Rgba {
    let shade = [0, 24, 48][((x / 3 + y / 2 * 2 + x * y / 7) % 3) as usize];
    let [red, green, blue] = [5, 3, 7].map(|step| (60 + seed * step * 13 % 140) as u8 + shade);
    [red, green, blue, 255]
}

/// Whether the line of sight through a point of a tile three cells tall meets a box.
fn shows(part: &Part, [width, height]: [u32; 2], [x, y]: [f64; 2]) -> bool {
    let (across, down) = (x / f64::from(width), y / f64::from(height) - 2.5);
    let (ground_x, ground_y) = (across - down, across + down);
    let [[x0, x1], [y0, y1], [z0, z1]] = *part;
    z0.max(ground_x - x1).max(y0 - ground_y) <= z1.min(ground_x - x0).min(y1 - ground_y)
}

/// The picture of one of the tiles above, a cell wide and three tall.
fn tile(id: u32, cell: [u32; 2]) -> Image {
    let (whole, flat) = ([0.0, 1.0], [0.0, 0.0]);
    let step = |n: u8| [[f64::from(n) / 4.0, 1.0], whole, [0.0, f64::from(n + 1) / 4.0]];
    let parts: Vec<Part> = match id {
        CUBE => vec![[whole; 3]],
        SLAB => vec![[whole, whole, [0.0, 0.5]]],
        WALL => vec![[whole, [0.0, 0.25], [0.0, 1.5]]],
        CORNER => vec![[whole, [0.0, 0.25], [0.0, 1.5]], [[0.75, 1.0], whole, [0.0, 1.5]]],
        STAIRS => (0..4).map(step).collect(),
        TREE => vec![[[0.4, 0.6], [0.4, 0.6], [0.0, 1.5]], [[0.2, 0.8], [0.2, 0.8], [1.2, 1.7]]],
        STAIN => vec![[[0.2, 0.7], [0.3, 0.8], flat]],
        _ => vec![[whole, whole, flat]],
    };
    Image::from_fn(cell[0], 3 * cell[1], |x, y| {
        let lift = if id == TUFTS { x * 7 % 4 } else { 0 };
        let is_hit =
            |y: u32| parts.iter().any(|it| shows(it, cell, [x, y].map(|it| f64::from(it) + 0.5)));
        if (y..=y + lift).any(is_hit) { speckle(id, x, y) } else { Image::CLEAR }
    })
}

/// Pictures of one size in a row, with `gap` pixels between them and round them.
fn sheet(tiles: &[Image], gap: u32) -> Image {
    let step = tiles[0].width() + gap;
    Image::from_fn(gap + step * tiles.len() as u32, tiles[0].height() + 2 * gap, |x, y| {
        let x = x.wrapping_sub(gap);
        tiles
            .get((x / step) as usize)
            .map_or(Image::CLEAR, |it| it.get(x % step, y.wrapping_sub(gap)))
    })
}

/// A project with the tileset `tiles.tsx`, which has `extra` inside it.
fn project(cell: [u32; 2], extra: &str) -> Project {
    let tiles: Vec<_> = (1..=12).map(|id| tile(id, cell)).collect();
    let (width, height) = (cell[0], 3 * cell[1]);
    let tileset = format!(
        r#"<tileset name="tiles" tilewidth="{width}" tileheight="{height}" spacing="2" margin="2">
             <image source="art/tiles.png"/>{extra}
           </tileset>"#
    );
    Project::default().image("tiles", &sheet(&tiles, 2)).file("tiles.tsx", tileset)
}

/// A square map that uses `tiles.tsx`.
fn map([width, height]: [u32; 2], side: u32, content: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="isometric" width="{side}" height="{side}" tilewidth="{width}" tileheight="{height}">
<tileset firstgid="1" source="tiles.tsx"/>
{content}
</map>"#
    )
}

fn csv(side: u32, mut id: impl FnMut(u32, u32) -> u32) -> String {
    let ids: Vec<_> = (0..side * side).map(|it| id(it % side, it / side).to_string()).collect();
    ids.join(",")
}

/// A layer whose ids come from each cell's column and row.
fn layer(attributes: &str, side: u32, id: impl FnMut(u32, u32) -> u32) -> String {
    let cells = csv(side, id);
    format!(
        r#"<layer {attributes} width="{side}" height="{side}"><data encoding="csv">{cells}</data></layer>"#
    )
}

/// A layer with a few tiles, each given as its column, row and id.
fn sparse(attributes: &str, side: u32, tiles: &[[u32; 3]]) -> String {
    layer(attributes, side, |x, y| tiles.iter().find(|it| it[..2] == [x, y]).map_or(0, |it| it[2]))
}

/// Writes `map.tmx`, and gives a compiler for it as a scene by itself.
fn compiler(project: &Project, map: &str) -> Compiler {
    std::fs::write(project.path("map.tmx"), map).unwrap();
    Compiler::new().scene(project.path("map.tmx"))
}

#[track_caller]
fn compile(project: &Project, map: &str) -> Compiled {
    let compiled = compiler(project, map).compile().unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(compiled.warnings(), []);
    compiled
}
