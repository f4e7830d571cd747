use std::collections::HashSet;

use proptest::prelude::*;

use super::*;
use crate::model::{Layer, Noise};

fn facings() -> impl Strategy<Value = Facing> {
    prop::sample::select(&FACINGS[..])
}

fn views() -> impl Strategy<Value = View> {
    let projections = prop::sample::select(&[Projection::Pixel, Projection::Ffilmation][..]);
    let zooms = prop::sample::select(&[0.3, 0.5, 1.0, 1.37, 2.0][..]);
    (projections, zooms).prop_map(|(projection, zoom)| View { projection, zoom })
}

fn tile_sides() -> impl Strategy<Value = u32> {
    prop_oneof![prop::sample::select(&[16, 32, 64, 128, 256][..]), 9..200_u32]
}

fn noise_layers(fixture: &mut Fixture, base: MaterialId, size: f64, seed: u32) -> MaterialId {
    let noise = Noise { seed, base: [size; 2], octaves: 3, fractal: true };
    let layers = vec![Layer { material: fixture.paint(200), noise }];
    fixture.material(MaterialKind::Perlin { base, layers })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn tiles_of_any_size_map_one_to_one(facing in facings(), art in [1..40_u32, 1..40_u32], origin in [0..16_000, 0..16_000, 0..16_000]) {
        let mut fixture = Fixture::default();
        let tile = fixture.tile(numbered(art));
        let pixels = fixture.build(PIXEL, vec![plane(facing, origin, [50, 44], tile)]).pixels();
        prop_assert_eq!(pixels.len(), 50 * 44);
        for (_, [x, y, z], texel) in pixels {
            let on_art = match facing {
                // A floor is sampled half a pixel to the left of the centre, and a quarter up.
                Facing::Floor => [x, y - 0.5],
                Facing::WallX => [x, -z],
                Facing::WallY => [y, -z],
            };
            let wanted = [0, 1].map(|axis| on_art[axis].rem_euclid(art[axis].into()) as u8);
            prop_assert_eq!([texel[0], texel[1]], wanted);
        }
    }

    #[test]
    fn two_neighbours_look_like_one_plane(facing in facings(), view in views(), art in [1..70_u32, 1..70_u32], origin in [0..16_000, 0..16_000, 0..900], cut in 1..40, axis in 0..2_usize) {
        let mut fixture = Fixture::default();
        let tile = fixture.tile(numbered(art));
        let whole = plane(facing, origin, [40, 40], tile);
        let (mut first, mut second) = (whole.clone(), whole.clone());
        first.size[axis] = cut;
        second.size[axis] -= cut;
        second.origin[facing.axes()[axis]] += cut;
        prop_assert!(fixture.build(view, vec![first, second]).pixels() == fixture.build(view, vec![whole]).pixels());
    }

    #[test]
    fn tiles_stay_on_the_grid_however_far_out(facing in facings(), view in views(), art in [tile_sides(), tile_sides()], origin in [0..16_000, 0..16_000, 0..16_000], kind in 0..3) {
        let mut fixture = Fixture::default();
        let tile = fixture.tile(numbered(art));
        // Noise whose layer is the tile too leaves only the tile to see, and a clip makes it one picture.
        let clip = fixture.clip(Image::filled(2, 2, [0, 0, 200, 255]));
        let noise = Noise { seed: 1, base: [64.0; 2], octaves: 1, fractal: true };
        let layer = |material| Layer { material, noise };
        let material = match kind {
            0 => tile,
            1 => fixture.material(MaterialKind::Perlin { base: tile, layers: vec![layer(tile)] }),
            _ => fixture.material(MaterialKind::Perlin { base: tile, layers: vec![layer(clip)] }),
        };
        let records = fixture.build(view, vec![plane(facing, origin, [70, 70], material)]);
        let projection = crate::units::projection(view);
        for (_, point, texel) in records.pixels().into_iter().filter(|it| it.2[2] != 200) {
            for (side, axis) in facing.axes().into_iter().enumerate() {
                let scale = if axis == 2 { projection.vertical } else { projection.horizontal };
                let (scale, tile) = (f64::from(scale.to_bits()) / 65_536.0, f64::from(art[side]));
                let units = if axis == 2 { -point[axis] } else { point[axis] } / scale;
                let past = (units - f64::from(texel[side]) - 0.5 + tile / 2.0).rem_euclid(tile);
                // Beyond what sampling any picture at this size would put a texel out by.
                let error = (past - tile / 2.0).abs() * scale - 0.5 * scale - 1.0;
                prop_assert!(error <= 2.5, "{error} pixels out on axis {axis}");
            }
        }
    }

    #[test]
    fn clips_stretch_from_edge_to_edge(facing in facings(), view in views(), art in [1..60_u32, 1..60_u32], origin in [0..16_000, 0..16_000, 0..900], size in [4..90, 4..90]) {
        let mut fixture = Fixture::default();
        let clip = fixture.clip(numbered(art));
        let records = fixture.build(view, vec![plane(facing, origin, size, clip)]);
        let view = records.pieces[0].view;
        for (_, point, texel) in records.pixels() {
            for (side, axis) in facing.axes().into_iter().enumerate() {
                let [min, max] = [view.min[axis], view.max[axis]].map(|at| f64::from(at) / 256.0);
                let along = if axis == 2 { max - point[axis] } else { point[axis] - min };
                let texel_size = (max - min) / f64::from(art[side]);
                let error = (along - (f64::from(texel[side]) + 0.5) * texel_size).abs();
                prop_assert!(error <= texel_size / 2.0 + 2.0, "{error} pixels out on axis {axis}");
            }
        }
    }
}

#[test]
fn a_floor_shows_every_pixel_of_its_tile() {
    let mut fixture = Fixture::default();
    let tile = fixture.tile(numbered([32, 32]));
    let records = fixture.build(PIXEL, vec![plane(Facing::Floor, [0; 3], [64, 64], tile)]);
    assert_eq!(records.pixels().iter().map(|it| it.2).collect::<HashSet<_>>().len(), 32 * 32);
    assert_eq!((records.textures[0].record.width, records.textures[0].record.height), (16, 16));
}

#[test]
fn every_cell_of_the_longest_floor_holds_one_tile_under_the_default_projection() {
    let mut fixture = Fixture::default();
    let tile = fixture.tile(numbered([64, 64]));
    let view = View { projection: Projection::Ffilmation, zoom: 1.0 };
    let records = fixture.build(view, vec![plane(Facing::Floor, [0; 3], [16_384, 8], tile)]);
    let cell = 64.0 * f64::from(crate::units::projection(view).horizontal.to_bits()) / 65_536.0;
    let starts =
        records.pixels().into_iter().filter(|it| it.2[0] == 0).map(|it| (it.1[0] - 0.5) / cell);
    let cells: HashSet<i64> = starts
        .inspect(|at| assert!((at - at.round()).abs() * cell <= 2.0, "a tile starts at {at}"))
        .map(|at| at.round() as i64)
        .collect();
    assert!((0..256).all(|cell| cells.contains(&cell)));
    assert_eq!(records.with(PieceFlags::SOLID).count(), 1);
    assert!(records.texel_count() <= 2 * 136 * 136);
}

#[test]
fn a_tile_too_awkward_to_repeat_is_still_one_to_one() {
    let mut fixture = Fixture::default();
    let tile = fixture.tile(numbered([251, 241]));
    let records = fixture.build(PIXEL, vec![plane(Facing::Floor, [230, 230, 3], [40, 40], tile)]);
    for (_, [x, y, _], texel) in records.pixels().into_iter().filter(|it| it.1[1] > 231.0) {
        assert_eq!([texel[0], texel[1]], [(x % 251.0) as u8, ((y - 0.5) % 241.0) as u8]);
    }
}

#[test]
fn planes_share_textures() {
    let mut fixture = Fixture::default();
    let tile = fixture.tile(numbered([32, 32]));
    let planes = || {
        (0..300)
            .map(|n| plane(FACINGS[n as usize % 3], [n * 16, n * 48, n * 8], [16 + n, 40], tile))
    };
    assert_eq!(fixture.build(PIXEL, planes().collect()).textures.len(), 3);
    let view = View { projection: Projection::Ffilmation, zoom: 1.0 };
    assert!(fixture.build(view, planes().collect()).textures.len() <= 12);
}

#[test]
fn perlin_is_seeded_seamless_and_small_on_the_largest_floor() {
    let mut fixture = Fixture::default();
    let base = fixture.tile(Image::filled(24, 24, [0, 0, 0, 255]));
    let [first, second] = [1, 2].map(|seed| noise_layers(&mut fixture, base, 90.0, seed));
    let floor =
        |material| fixture.build(PIXEL, vec![plane(Facing::Floor, [0; 3], [16_384; 2], material)]);
    let records = floor(first);
    assert!(records.texel_count() <= 512 * 512);
    assert!(records.textures[0].has_same_content(&floor(first).textures[0]));
    assert!(!records.textures[0].has_same_content(&floor(second).textures[0]));

    // Along each line of constant x, count where the next line differs: a seam would stand out.
    let is_layer =
        |x: i32, y: i32| records.texel(&records.pieces[0], [x + y + 1, (y - x) >> 1])[2] == 200;
    let changes = |x| (0..1100).filter(|&y| is_layer(x, y) != is_layer(x + 1, y)).count();
    assert!((0..1100).all(|x| changes(x) < 160));
    let covered = (0..500 * 500).filter(|n| is_layer(n % 500, n / 500)).count();
    assert!((75_000..175_000).contains(&covered), "{covered}");
}

#[test]
fn perlin_over_a_clip_joins_across_floors() {
    let mut fixture = Fixture::default();
    let base = fixture.clip(Image::filled(2, 2, [0, 0, 0, 255]));
    let perlin = noise_layers(&mut fixture, base, 20.0, 5);
    let floor = |x, width| plane(Facing::Floor, [x, 0, 0], [width, 64], perlin);
    let whole = fixture.build(PIXEL, vec![floor(0, 96)]).pixels();
    assert!(whole == fixture.build(PIXEL, vec![floor(0, 32), floor(32, 64)]).pixels());
    assert_eq!(whole.iter().map(|it| it.2).collect::<HashSet<_>>().len(), 2);
}

#[test]
fn normals_lean_downhill() {
    for (facing, wanted) in [(Facing::Floor, 0xef), (Facing::WallX, 0x2f), (Facing::WallY, 0x2f)] {
        let mut fixture = Fixture::default();
        let diffuse = fixture.image(numbered([8, 8]));
        let rising = Image::from_fn(8, 8, |x, y| {
            let grey = (8 * x + 16 * y) as u8;
            [grey, grey, grey, 255]
        });
        let bump = Some(fixture.image(rising));
        let tile = fixture.material(MaterialKind::Tile { diffuse, bump });
        let records = fixture.build(PIXEL, vec![plane(facing, [0; 3], [8, 8], tile)]);
        let texture = &records.textures[0];
        let middle = texture.texels.iter().position(|texel| texel[..2] == [4, 4]).unwrap();
        assert_eq!(texture.bump.as_ref().unwrap()[middle], wanted);
    }
}

#[test]
fn too_much_texture_is_refused() {
    let mut fixture = Fixture::default();
    let clip = fixture.clip(numbered([8, 8]));
    let (records, said) =
        fixture.attempt(PIXEL, vec![plane(Facing::Floor, [0; 3], [16_384; 2], clip)]);
    assert!(said[0].contains("24 MB"), "{said:?}");
    assert_eq!(records.texel_count(), 0);

    let planes = (0..10_000).map(|n| plane(Facing::WallX, [0; 3], [1000 + n, 1000], clip));
    let (records, said) = fixture.attempt(PIXEL, planes.collect());
    assert!(said.len() == 1 && said[0].contains("24 MB"), "{said:?}");
    assert!(records.texel_count() <= 24 << 20);
}
