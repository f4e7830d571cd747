//! Tiles are stored once.

use super::*;

#[test]
fn a_floor_of_625_cells_from_24_tiles_packs_into_192_kb() {
    // Diamonds that just meet, that overlap by a pixel, and that have ragged edges.
    let outlines: [&dyn Fn(u32, u32) -> bool; 3] = [
        &|x, y| (2 * x + 1).abs_diff(64) + 2 * (2 * y + 1).abs_diff(32) <= 64,
        &|x, y| (2 * x + 1).abs_diff(64) + 2 * (2 * y + 1).abs_diff(32) <= 66,
        &|x, y| (2 * x + 1).abs_diff(64) + 2 * (2 * y + 1).abs_diff(32) <= 64 + x * 7 % 5,
    ];
    for is_inside in outlines {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut tile = |_| {
            let noise = |x, y| {
                if is_inside(x, y) {
                    [rng.u8(..), rng.u8(..) & 0xc0, 90, 255]
                } else {
                    Image::CLEAR
                }
            };
            Image::from_fn(64, 32, noise)
        };
        let tiles: Vec<_> = (0..24).map(&mut tile).collect();
        let tileset =
            r#"<tileset tilewidth="64" tileheight="32"><image source="art/set.png"/></tileset>"#;
        let project = Project::default().image("set", &sheet(&tiles, 0)).file("tiles.tsx", tileset);
        let compiled =
            compile(&project, &map([64, 32], 25, &layer("", 25, |_, _| rng.u32(1..=24))));
        assert!(compiled.bytes().len() <= 192_000, "{:?}", compiled.sizes());
    }
}

#[test]
fn an_area_of_one_tile_is_one_face_however_large() {
    let project = project([32, 16], "");
    let pieces = |side| {
        let compiled = compile(&project, &map([32, 16], side, &layer("", side, |_, _| CUBE)));
        compiled.pack().tables().pieces.len()
    };
    assert_eq!(pieces(128), pieces(2));
}

#[test]
fn tall_grass_and_the_sunken_water_beside_it_are_one_flat_floor() {
    let cell = [64, 32];
    let (flat, mut rng) = (tile(GRASS, cell), fastrand::Rng::with_seed(1));
    let mut grass = |_| {
        let blades: Vec<_> = (0..64).map(|_| rng.u32(3..9)).collect();
        let is_hit = |x, y| (y..=y + blades[x as usize]).any(|y| flat.get(x, y)[3] > 0);
        Image::from_fn(64, 96, |x, y| {
            if is_hit(x, y) { [40, rng.u8(90..150), 30, 255] } else { Image::CLEAR }
        })
    };
    let mut tiles: Vec<_> = (0..23).map(&mut grass).collect();
    tiles.push(Image::from_fn(64, 101, |x, y| flat.get(x, y.wrapping_sub(5))));
    let tiles: Vec<_> = tiles.iter().map(|it| it.cropped(0, 53, 64, 48)).collect();
    let tileset = r#"<tileset tilewidth="64" tileheight="48"><tileoffset y="5"/><image source="art/set.png"/></tileset>"#;
    let project = Project::default().image("set", &sheet(&tiles, 0)).file("tiles.tsx", tileset);
    let ground = layer("", 25, |x, y| if x > 19 && y > 19 { 24 } else { rng.u32(1..24) });
    let compiled = compile(&project, &map(cell, 25, &ground));
    let tables = *compiled.pack().tables();
    assert!(tables.placements.is_empty() && tables.pieces.iter().all(|it| it.view.max[2] == 0));
    assert!(compiled.bytes().len() <= 192_000, "{:?}", compiled.sizes());
}
