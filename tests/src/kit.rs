//! The art that every test can use, drawn by code.

use isolume_assets::{Image, Rgba};

const TILES: [&str; 6] = ["Stone", "Brick", "Wood", "Grass", "Plaster", "White"];

pub(crate) fn definitions() -> String {
    let tile = |name| {
        format!(
            r#"<materialDefinition name="{name}" type="tile"><diffuse>{name}</diffuse></materialDefinition>"#
        )
    };
    let object = |(name, body)| {
        format!(
            r#"<objectDefinition name="{name}"><displayModel><sprite angle="0" src="{name}"/></displayModel>
<collisionModel>{body}</collisionModel></objectDefinition>"#
        )
    };
    let bodies = [
        ("Walker", r#"<cylinder radius="4" height="26"/>"#),
        ("Chest", r#"<box width="12" depth="12" height="12"/>"#),
    ];
    format!(
        r#"<definitions><media src="art"/>{}{}</definitions>"#,
        TILES.map(tile).concat(),
        bodies.map(object).concat()
    )
}

pub(crate) fn images() -> [(&'static str, Image); 8] {
    [
        ("Stone", blocks([16, 16], 0, [0x8d8f9c, 0xb9bac2, 0xc6c6cb, 0xdadadd])),
        ("Brick", blocks([16, 8], 8, [0x7d5a50, 0xc07a5c, 0xcf8c68, 0xe2a884])),
        ("Wood", blocks([8, 32], 0, [0x54381f, 0x8a6236, 0x9a7040, 0xb48a52])),
        ("Grass", speckled([0x4f8a3c, 0x62a048, 0x86bd5c])),
        ("Plaster", speckled([0xd9cfb8, 0xe8dfc8, 0xf2ecda])),
        ("White", Image::filled(4, 4, opaque(0xffffff))),
        ("Walker", Image::from_fn(12, 28, walker)),
        (
            "Chest",
            Image::from_fn(24, 20, |x, y| {
                opaque(if x % 23 == 0 || y % 19 == 0 { 0x54381f } else { 0xd8b040 })
            }),
        ),
    ]
}

fn opaque(rgb: u32) -> Rgba {
    (rgb << 8 | 0xff).to_be_bytes()
}

fn scatter(x: u32, y: u32) -> u32 {
    let mixed = (x * 131 + y * 977 + 5).wrapping_mul(0x9e37_79b1);
    (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 24
}

/// Courses of blocks in two tones, with joints and a lit upper edge.
fn blocks([width, height]: [u32; 2], stagger: u32, [joint, dark, light, edge]: [u32; 4]) -> Image {
    Image::from_fn(32, 32, |x, y| {
        let x = (x + y / height * stagger) % 32;
        opaque(match (x % width, y % height) {
            (across, down) if across == width - 1 || down == height - 1 => joint,
            (_, 0) => edge,
            _ if scatter(x / width, y / height) < 128 => dark,
            _ => light,
        })
    })
}

fn speckled([dark, usual, light]: [u32; 3]) -> Image {
    Image::from_fn(32, 32, |x, y| {
        opaque(match scatter(x, y) {
            ..24 => dark,
            240.. => light,
            _ => usual,
        })
    })
}

fn walker(x: u32, y: u32) -> Rgba {
    match (x, y) {
        (3..9, 0..7) => opaque(0xf0c8a0),
        (_, 7..19) => opaque(0x4070d0),
        (2..5 | 7..10, 19..) => opaque(0x404058),
        _ => Image::CLEAR,
    }
}
