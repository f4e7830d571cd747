//! The colours, as ramps from an outline up to a highlight, and ways of choosing among them.

use isolume_assets::{Image, Rgba};

pub type Ramp = &'static [u32];
/// Pictures, each with its file's name.
pub type Pictures = Vec<(&'static str, Image)>;

pub const INK: u32 = 0x241c30;
pub const STONE: Ramp = &[0x38344c, 0x666078, 0x9490a4, 0xb4b0bc, 0xccc8d0];
pub const SAND: Ramp = &[0x666078, 0xa89c9c, 0xc8bcb0, 0xe0d4c0, 0xeee8e2];
pub const WOOD: Ramp = &[INK, 0x50302f, 0x845038, 0xb47c4c, 0xd8a468];
pub const STRAW: Ramp = &[0x50302f, 0x845038, 0xb47c4c, 0xd8a468, 0xf4d094];
pub const RED: Ramp = &[INK, 0x682040, 0xac3048, 0xe85450, 0xff9478];
pub const BLUE: Ramp = &[INK, 0x303c78, 0x4868b0, 0x70a0e0, 0x70a0e0];
pub const PLUM: Ramp = &[INK, 0x482860, 0x7048a0, 0xa078d0, 0xa078d0];
pub const LEAF: Ramp = &[INK, 0x2c5450, 0x47825a, 0x74b060, 0xa8d878];
pub const SKIN: Ramp = &[0x50302f, 0xe09870, 0xffd4ac, 0xffd4ac, 0xffd4ac];
pub const STEEL: Ramp = &[INK, 0x585878, 0x8c94b0, 0xd0dcec, 0xeee8e2];
pub const IRON: Ramp = &[INK, 0x38344c, 0x585878, 0x8c94b0, 0x8c94b0];
pub const GOLD: Ramp = &[0x50302f, 0xb47c4c, 0xf0b840, 0xf0b840, 0xfff0a0];
/// `colours.xml` makes this and the next glow.
pub const FIRE: Ramp = &[0xdc3c18, 0xdc3c18, 0xff8820, 0xffd040, 0xfffad0];
pub const GLOW: Ramp = &[0x188c88, 0x188c88, 0x38dcb0, 0x38dcb0, 0xc0ffe8];
pub const NIGHT: Ramp =
    &[0x100c1c, 0x181838, 0x202858, 0x303c78, 0x4868b0, 0x70a0e0, 0xd0dcec, 0xeee8e2];

pub fn rgba(colour: u32) -> Rgba {
    (colour << 8 | 0xff).to_be_bytes()
}

/// The colour at a level, or at the nearer end of the ramp.
pub fn shade(ramp: Ramp, level: f32) -> Rgba {
    rgba(ramp[(level.max(0.0) as usize).min(ramp.len() - 1)])
}

/// As [`shade`], with a narrow band of ordered dither where one colour gives way to the next.
pub fn dithered(ramp: Ramp, level: f32, x: u32, y: u32) -> Rgba {
    const ORDER: [[f32; 2]; 2] = [[-0.21, 0.07], [0.21, -0.07]];
    shade(ramp, level + ORDER[y as usize % 2][x as usize % 2])
}

/// From 0 to 1, and always the same for the same pair.
pub fn random(a: i32, b: i32) -> f32 {
    let mixed = (a as u32).wrapping_mul(0x9e37_79b1) ^ (b as u32).wrapping_mul(0x85eb_ca6b);
    let mixed = (mixed ^ mixed >> 15).wrapping_add(77).wrapping_mul(0x2c1b_3c6d);
    ((mixed ^ mixed >> 13).wrapping_mul(0x297a_2d39) >> 16) as f32 / 65536.0
}

/// From 0 to 1, gliding between random values a unit apart.
pub fn noise(x: f32, y: f32) -> f32 {
    let blend = |a: f32, b: f32, t: f32| a + (b - a) * t * t * (3.0 - 2.0 * t);
    let (left, top) = (x.floor() as i32, y.floor() as i32);
    let row = |top| blend(random(left, top), random(left + 1, top), x - x.floor());
    blend(row(top), row(top + 1), y - y.floor())
}

/// Brickwork as a change of level: dark joints, a lit upper edge, and a tone for each brick.
pub fn bricks(along: f32, down: f32, [width, height]: [f32; 2], joint: f32) -> f32 {
    let row = (down / height).floor();
    let along = along + row * width / 2.0;
    match (along.rem_euclid(width), down.rem_euclid(height)) {
        (x, y) if x < joint || y < joint => -1.0,
        (_, y) => {
            let tone = random((along / width).floor() as i32, row as i32) - 0.5;
            tone * 0.8 + if y < 2.0 * joint { 0.45 } else { 0.0 }
        }
    }
}

/// Lays the opaque pixels of `top` over `image`.
pub fn paste(image: &mut Image, top: &Image, [left, upper]: [u32; 2]) {
    for (x, y) in (0..top.height()).flat_map(|y| (0..top.width()).map(move |x| (x, y))) {
        if Image::is_opaque(top.get(x, y)) {
            image.set(left + x, upper + y, top.get(x, y));
        }
    }
}
