//! Textures for floors and walls, at a pixel a unit.

use std::f32::consts::TAU;

use isolume_assets::{Image, Rgba};

use crate::palette::*;

pub fn all() -> Pictures {
    let drawn = |width, height, pixel: fn(i32, i32) -> Rgba| {
        Image::from_fn(width, height, |x, y| pixel(x as i32, y as i32))
    };
    vec![
        ("Rock", drawn(64, 32, |x, y| stones(x, y, [4, 4], [16.0, 8.0], STONE))),
        ("Cobbles", drawn(64, 64, |x, y| stones(x, y, [7, 7], [64.0 / 7.0; 2], SAND))),
        ("Vault", drawn(48, 48, vault)),
        ("Portal", drawn(40, 48, portal)),
        ("Door", drawn(24, 32, door)),
        ("Grate", drawn(24, 32, grate)),
        ("Window", drawn(16, 28, window)),
        ("Shelves", drawn(32, 40, shelves)),
        ("Carpet", drawn(32, 32, carpet)),
        ("Dial", drawn(160, 160, dial)),
        ("Glow", drawn(2, 32, |x, y| dithered(FIRE, 2.4 + y as f32 / 15.0, x as u32, y as u32))),
        ("Sea", drawn(64, 64, sea)),
    ]
}

/// Rounded stones, on a shaken grid of `count` cells of `size` that wraps.
pub fn stones(x: i32, y: i32, count: [i32; 2], size: [f32; 2], ramp: Ramp) -> Rgba {
    let at = [x as f32 / size[0], y as f32 / size[1]];
    let mut near: Vec<[f32; 3]> = (0..9)
        .map(|n| {
            let cell = [at[0] as i32 + n % 3 - 1, at[1] as i32 + n / 3 - 1];
            let seed = cell[0].rem_euclid(count[0]) * 31 + cell[1].rem_euclid(count[1]);
            let [across, down] =
                [0, 1].map(|i| at[i] - cell[i] as f32 - 0.2 - 0.6 * random(seed, i as i32));
            [across.hypot(down), down - across * 0.4, random(seed, 2)]
        })
        .collect();
    near.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let ([distance, down, tone], gap) = (near[0], near[1][0] - near[0][0]);
    let rim = if gap < 0.3 && distance > 0.25 { -down.signum() * 0.7 } else { 0.0 };
    shade(ramp, if gap < 0.12 { 1.0 } else { (2.8 + tone * 0.9 + rim).max(2.0) })
}

/// Small bricks, mossy at the foot.
fn vault(x: i32, y: i32) -> Rgba {
    let level = 2.9 + 1.4 * bricks((x % 48) as f32, y as f32, [12.0, 6.0], 1.0);
    let moss = (x as f32 / 48.0 * TAU * 2.0).sin() * 3.0 + random(x / 2, y / 2) * 7.0;
    shade(if y as f32 + moss > 45.0 { LEAF } else { STONE }, level)
}

/// The dressed stone round a door, with a flame carved above it.
fn portal(x: i32, y: i32) -> Rgba {
    let (across, up) = (x as f32 - 19.5, 15.5 - y as f32);
    let (out, turn) = (across.hypot(up * 1.25), up.atan2(across));
    let is_flame = across.abs() < (9.0 - up) * 0.45 && up > 3.0 || across.hypot(up - 3.5) < 2.6;
    match (x, y) {
        (0 | 39, _) | (_, 0) => rgba(STONE[1]),
        (7 | 32, 16..) => rgba(STONE[0]),
        (_, 16..) => shade(SAND, [1.0, 4.0, 3.0, 3.0, 3.0, 3.0, 3.0, 2.0][y as usize % 8]),
        _ if is_flame => rgba(GOLD[2]),
        _ if out < 12.5 => rgba(BLUE[if out > 11.0 { 1 } else { 2 }]),
        _ if out < 19.0 => rgba(SAND[if (turn * 7.0 / TAU * 2.0).fract() < 0.14 { 1 } else { 4 }]),
        _ => rgba(STONE[if out < 20.3 { 1 } else { 2 }]),
    }
}

pub fn door(x: i32, y: i32) -> Rgba {
    let handle = ((x - 18) as f32).hypot((y - 17) as f32);
    rgba(match (x % 6, y) {
        _ if (1.2..2.6).contains(&handle) => GOLD[2],
        (3, 6 | 25) => STEEL[3],
        (_, 5..=7 | 24..=26) => STEEL[if y == 7 || y == 26 { 1 } else { 2 }],
        (0, _) | (_, 0) => WOOD[1],
        (1, _) => WOOD[4],
        _ => WOOD[if random(x, y / 5) < 0.25 { 2 } else { 3 }],
    })
}

fn grate(x: i32, y: i32) -> Rgba {
    rgba(match (x % 5, y % 8) {
        (1, _) => STEEL[3],
        (2, _) | (_, 3) => STEEL[2],
        (_, 4) => STEEL[1],
        _ => NIGHT[0],
    })
}

/// Leaded glass, in the crystal's glowing colours.
pub fn window(x: i32, y: i32) -> Rgba {
    let out = (x as f32 - 7.5).hypot((8 - y).max(0) as f32 * 0.9);
    let is_lead = (x + y) % 6 == 0 || (x - y).rem_euclid(6) == 3;
    rgba(match y {
        27 => STONE[1],
        25.. => SAND[4],
        _ if out > 7.0 => SAND[2],
        _ if out > 5.0 || y == 24 => STONE[1],
        _ if is_lead => 0x6828b0,
        _ => [0xb044e8, 0xf080fc, 0xb044e8][(x + y) as usize / 6 % 3],
    })
}

fn shelves(x: i32, y: i32) -> Rgba {
    let (shelf, down, book) = (y / 12, y % 12, (x + y / 12) / 3);
    let cover = [RED, BLUE, LEAF, STRAW, PLUM][(random(book, shelf) * 5.0) as usize];
    let top = 3 + (random(shelf, book) * 3.9) as i32;
    rgba(match (x, down) {
        (0 | 31, _) | (_, 1) => WOOD[2],
        (1 | 30, _) | (_, 0) => WOOD[4],
        _ if shelf == 3 => WOOD[2],
        _ if down < top => INK,
        _ if down == top + 2 => GOLD[2],
        _ => cover[3 - (x + shelf) as usize % 3 / 2 * 2],
    })
}

fn carpet(x: i32, y: i32) -> Rgba {
    let diamond = (x % 16 - 8).abs() + (y - 16).abs();
    rgba(match y.min(31 - y) {
        0 | 1 => RED[1],
        2 | 3 => GOLD[2],
        _ if diamond < 2 => GOLD[2],
        _ if diamond == 6 || diamond == 7 => RED[3],
        _ => RED[2],
    })
}

/// The sundial court's floor: rings of paving round the tower, and a gilded line for each hour.
fn dial(x: i32, y: i32) -> Rgba {
    let (east, south) = (x as f32 - 51.5, y as f32 - 59.5);
    let (out, turn) = (east.hypot(south), south.atan2(east) / TAU + 0.5);
    let band = (out / 12.0).floor();
    let paver = turn * (band * 5.0 + 3.0);
    let from_hour = ((turn * 16.0 + 0.5).fract() - 0.5).abs() * out * TAU / 16.0;
    let is_joint = out % 12.0 < 1.0 || paver.fract() * out * TAU / (band * 5.0 + 3.0) < 1.0;
    let tone = random(paver as i32, band as i32);
    match band as i32 {
        6 if from_hour < 2.0 && !is_joint => rgba(GOLD[2]),
        6 => rgba(BLUE[if out % 12.0 < 1.5 { 1 } else { 3 }]),
        _ if is_joint && noise(east / 9.0, south / 9.0) > 0.62 => rgba(LEAF[3]),
        _ if is_joint => rgba(SAND[1]),
        2 => shade(STRAW, 3.3 + tone),
        _ => shade(SAND, 2.6 + tone * 1.7),
    }
}

/// Ripples that lie level on the screen.
fn sea(x: i32, y: i32) -> Rgba {
    let (row, along) = ((y - x).rem_euclid(64) / 2, (2 * x + (y - x).rem_euclid(64)) % 128);
    let along = (along + (random(row, 9) * 128.0) as i32) % 128;
    let (dash, part) = (random(along / 16, row), along % 16);
    rgba(match dash {
        0.96.. if (4..9).contains(&part) => 0xd0dcec,
        0.86.. if part < 12 => 0x60b8f8,
        ..0.22 => 0x2878d0,
        _ => 0x3890e0,
    })
}
