//! The tileset of the Tiled map: textured boxes, drawn as Tiled shows them on a cell of 64 by 32.
//!
//! `content/maps/seawall.tsx` gives the tiles their classes, in this order.

use isolume_assets::{Image, Rgba};

use crate::palette::*;
use crate::tiles::{door, stones, window};

/// The side of a cell, in units. Every texture here repeats at this.
const CELL: i32 = 32;
/// The side of a tile's picture, which leaves a cell's height free above the diamond.
const TILE: u32 = 64;
const COLUMNS: usize = 6;

/// The colour at a place on a top, or along and down from the upper edge of a side.
type Texture = fn(i32, i32) -> Rgba;

/// A box in a cell.
#[derive(Clone, Copy)]
struct Block {
    min: [i32; 3],
    max: [i32; 3],
    top: Texture,
    /// The sides that face -x and +y.
    sides: [Texture; 2],
}

pub fn all() -> Pictures {
    let boxed = |min, max, top, side| vec![Block { min, max, top, sides: [side; 2] }];
    let block = |height, top, side| boxed([0; 3], [CELL, CELL, height], top, side);
    let fronted = |sides| vec![Block { sides, ..block(32, slates, masonry)[0] }];
    let step = |n: i32| boxed([8 * n, 0, 0], [CELL, CELL, 4 * n + 4], tread, riser);
    let tiles: [Vec<Block>; 18] = [
        block(16, cobbles, rock),
        block(16, grass, turf),
        block(16, planks, beams),
        block(16, paving, masonry),
        block(32, paving, masonry),
        block(32, mossy_paving, ivy),
        fronted([masonry; 2]),
        fronted([ivy; 2]),
        fronted([glazed; 2]),
        fronted([masonry, doorway]),
        (0..4).flat_map(step).collect(),
        vec![Block { top: paving, ..fronted([rails, masonry])[0] }],
        boxed([0; 3], [CELL, 8, 8], coping, masonry),
        boxed([8, 0, 0], [24, 8, 10], coping, masonry),
        boxed([24, 0, 0], [CELL, CELL, 8], coping, masonry),
        boxed([24, 8, 0], [CELL, 24, 10], coping, masonry),
        boxed([0, 28, 0], [CELL, CELL, 4], coping, riser),
        boxed([0; 3], [4, CELL, 4], coping, riser),
    ];
    let (width, height) = (COLUMNS as u32 * TILE, (tiles.len() / COLUMNS) as u32 * TILE);
    let sheet = Image::from_fn(width, height, |x, y| {
        let tile = &tiles[(y / TILE) as usize * COLUMNS + (x / TILE) as usize];
        let hits = tile.iter().filter_map(|it| it.seen_at(x % TILE, y % TILE));
        hits.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(Image::CLEAR, |it| it.1)
    });
    let lift = Block { min: [2, 2, 0], max: [30, 30, 4], top: planks, sides: [beams; 2] };
    let lift =
        Image::from_fn(TILE, 40, |x, y| lift.seen_at(x, y + 24).map_or(Image::CLEAR, |it| it.1));
    vec![("Seawall", sheet), ("Lift", lift)]
}

impl Block {
    /// The height and colour of what a pixel of its tile shows of it. Higher is nearer.
    fn seen_at(&self, column: u32, row: u32) -> Option<(f32, Rgba)> {
        // The ray through the pixel is at `x - z` and `y + z` when it is at the height `z`.
        let (across, down) = ((column as f32 + 0.5) / 2.0, row as f32 + 0.5 - 48.0);
        let (x, y) = (across - down, across + down);
        let [min, max] = [self.min, self.max].map(|it| it.map(|it| it as f32));
        let z = (x - min[0]).min(max[1] - y).min(max[2]);
        let depth = (max[2] - z) as i32;
        let colour = match () {
            _ if z == max[2] => (self.top)((x - z) as i32, (y + z) as i32),
            _ if z == x - min[0] => self.sides[0]((y + z) as i32, depth),
            _ => self.sides[1]((x - z) as i32, depth),
        };
        (z >= (x - max[0]).max(min[1] - y).max(min[2])).then_some((z, colour))
    }
}

fn cobbles(x: i32, y: i32) -> Rgba {
    stones(x, y, [4, 4], [8.0; 2], SAND)
}

fn rock(x: i32, y: i32) -> Rgba {
    let weed = 12.0 + 3.0 * random(x / 2, 5);
    match y {
        0 => rgba(SAND[3]),
        _ => stones(x, y, [3, 3], [32.0 / 3.0, 6.0], if y as f32 > weed { LEAF } else { STONE }),
    }
}

fn grass(x: i32, y: i32) -> Rgba {
    // A blade runs up the screen, which is along +x and -y.
    let blade = random((x + y) % CELL, (y - x).rem_euclid(CELL) / 4);
    match (random(x, y), blade) {
        (0.993.., _) => rgba(STRAW[4]),
        (_, 0.9..) => rgba(LEAF[4]),
        (_, ..0.16) => rgba(LEAF[2]),
        _ => rgba(LEAF[3]),
    }
}

/// Grass that hangs over rock.
fn turf(x: i32, y: i32) -> Rgba {
    match y - (4.0 * random(x / 2, 3)) as i32 {
        ..1 => rgba(LEAF[3]),
        1 => rgba(LEAF[1]),
        _ => rock(x, y),
    }
}

fn planks(x: i32, y: i32) -> Rgba {
    rgba(match (x % 8, y) {
        (0, _) => WOOD[1],
        (4, 4 | 27) => STEEL[1],
        (1, _) => WOOD[4],
        _ => WOOD[if random(x, y / 6) < 0.22 { 2 } else { 3 }],
    })
}

fn beams(x: i32, y: i32) -> Rgba {
    rgba(match (x % 16, y) {
        (6..10, 1..3) => STEEL[2],
        (_, 0) => WOOD[4],
        (_, 1..3) | (6..8, 5..) => WOOD[3],
        (_, 3) | (8..10, 5..) => WOOD[2],
        _ => NIGHT[0],
    })
}

/// As [`bricks`], with the same tones in every cell.
fn courses(along: i32, down: i32, size: [f32; 2]) -> f32 {
    let stagger = (down as f32 / size[1]).floor() * size[0] / 2.0;
    bricks((along as f32 + stagger) % CELL as f32 - stagger, down as f32, size, 1.0)
}

fn paving(x: i32, y: i32) -> Rgba {
    let speck = if random(x / 2, y) > 0.95 { -0.6 } else { 0.0 };
    shade(STONE, 3.5 + speck + 1.6 * courses(x, y, [16.0; 2]))
}

fn mossy_paving(x: i32, y: i32) -> Rgba {
    let is_joint = courses(x, y, [16.0; 2]) == -1.0;
    let moss = noise(x as f32 / 6.0, y as f32 / 6.0);
    if is_joint && moss > 0.4 { shade(LEAF, 1.4 + 2.4 * moss) } else { paving(x, y) }
}

fn slates(x: i32, y: i32) -> Rgba {
    shade(STONE, 2.6 + 1.2 * courses(x, y, [8.0; 2]))
}

fn coping(x: i32, y: i32) -> Rgba {
    shade(SAND, if x % 16 == 0 || y % 16 == 15 { 2.0 } else { 3.5 + 0.6 * random(x / 3, y / 2) })
}

fn masonry(x: i32, y: i32) -> Rgba {
    match y {
        0 => rgba(SAND[4]),
        _ => shade(SAND, 2.7 + 1.5 * courses(x, y, [16.0, 8.0])),
    }
}

fn ivy(x: i32, y: i32) -> Rgba {
    let length = 36.0 * noise(x as f32 / 5.0, 0.5) * (1.0 - ((x - 16) as f32 / 16.0).powi(2));
    match (y as f32) < length && random(x / 2, y / 2) > 0.12 {
        true => shade(LEAF, 1.3 + 3.0 * random(x / 2 + 7, (y + x % 2) / 2)),
        false => masonry(x, y),
    }
}

fn glazed(x: i32, y: i32) -> Rgba {
    let is_in_arch = (x as f32 - 15.5).hypot((10 - y).max(0) as f32 * 0.9) < 8.0;
    if is_in_arch && (2..30).contains(&y) { window(x - 8, y - 2) } else { masonry(x, y) }
}

fn doorway(x: i32, y: i32) -> Rgba {
    match (x as f32 - 15.5).hypot((12 - y).max(0) as f32 * 1.2) {
        ..11.0 => door(x - 4, y),
        ..12.0 => rgba(STONE[0]),
        ..15.0 => rgba(SAND[if y % 6 == 0 { 1 } else { 4 }]),
        _ => masonry(x, y),
    }
}

/// What the lift runs on, and its chain.
fn rails(x: i32, y: i32) -> Rgba {
    match (x, y % 4) {
        (3 | 25, _) => rgba(WOOD[4]),
        (4 | 5 | 26 | 27, _) => rgba(if y % 16 == 8 { STEEL[1] } else { WOOD[3] }),
        (6 | 28, _) => rgba(WOOD[1]),
        (15 | 17, 0 | 1) => rgba(STEEL[1]),
        (16, 2 | 3) => rgba(STEEL[0]),
        _ => masonry(x, y),
    }
}

fn tread(x: i32, y: i32) -> Rgba {
    shade(SAND, 3.1 + random(x / 4, y / 8))
}

fn riser(x: i32, y: i32) -> Rgba {
    shade(SAND, if y % 4 == 3 { 1.0 } else { 2.0 + 1.2 * random(x / 8, y / 4) })
}
