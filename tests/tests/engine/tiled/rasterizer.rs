//! Under full light a map looks as Tiled's own `tmxrasterizer` draws it.

use std::io::Write;
use std::process::Command;

use base64::Engine;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use isolume_tests::{Rig, assert_same, save_evidence};

use super::*;

const CELL: [u32; 2] = [32, 16];
const SIDE: u32 = 14;

/// What Tiled draws for `map.tmx`, over black.
fn rasterized(project: &Project, options: &[&str]) -> Image {
    let output = Command::new("tmxrasterizer")
        .env("QT_QPA_PLATFORM", "offscreen")
        .arg("--no-smoothing")
        .args(options)
        .args([project.path("map.tmx"), project.path("tiled.png")])
        .output()
        .expect("tmxrasterizer, from the package `tiled`");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let image = Image::from_png(&std::fs::read(project.path("tiled.png")).unwrap()).unwrap();
    Image::from_fn(image.width(), image.height(), |x, y| {
        let pixel = image.get(x, y).map(u32::from);
        let [red, green, blue, _] = pixel.map(|it| ((it * pixel[3] + 127) / 255) as u8);
        [red, green, blue, 255]
    })
}

fn trimmed(image: &Image) -> Image {
    let all = (0..image.height()).flat_map(|y| (0..image.width()).map(move |x| [x, y]));
    let drawn: Vec<_> = all.filter(|&[x, y]| image.get(x, y)[..3] != [0; 3]).collect();
    let [left, top] = [0, 1].map(|n| drawn.iter().map(|it| it[n]).min().unwrap());
    let [right, bottom] = [0, 1].map(|n| drawn.iter().map(|it| it[n]).max().unwrap());
    image.cropped(left, top, right + 1 - left, bottom + 1 - top)
}

/// Every channel of every pixel must be within `tolerance`.
#[track_caller]
fn assert_as_in_tiled(name: &str, project: &Project, map: &str, tolerance: u8) {
    let compiled = compile(project, map);
    let theirs = rasterized(project, &[]);
    let ours = Rig::new(&compiled, [theirs.width() + 64, theirs.height() + 64]).picture();
    let (theirs, ours) = (trimmed(&theirs), trimmed(&ours));
    let pixels = theirs.pixels().iter().zip(ours.pixels());
    let wrong = pixels.filter(|(a, b)| (0..3).any(|n| a[n].abs_diff(b[n]) > tolerance)).count();
    if wrong > 0 || (theirs.width(), theirs.height()) != (ours.width(), ours.height()) {
        save_evidence(&format!("tiled-{name}-theirs"), &theirs);
        save_evidence(&format!("tiled-{name}-ours"), &ours);
        panic!("{name}: {wrong} pixels differ");
    }
}

/// Random tiles on one cell in `rarity`, clear of the edges, where Tiled would crop them.
fn scatter(seed: u64, ids: &[u32], rarity: u32) -> impl FnMut(u32, u32) -> u32 {
    let mut rng = fastrand::Rng::with_seed(seed);
    move |x, y| {
        let is_inside = [x, y].iter().all(|it| (4..SIDE - 2).contains(it));
        if is_inside && rng.u32(..rarity) == 0 { ids[rng.usize(..ids.len())] } else { 0 }
    }
}

fn everything() -> Vec<u32> {
    (1..=WATER).collect()
}

#[test]
fn a_map_by_itself_is_seen_from_its_middle() {
    let project = project(CELL, "");
    let compiled = compile(&project, &map(CELL, 6, &layer("", 6, |x, y| 1 + (x * y + x) % 2)));
    let theirs = rasterized(&project, &[]);
    assert_same("tiled-middle", &theirs, &Rig::new(&compiled, [192, 96]).picture());
}

#[test]
fn any_tiles_on_any_layers_in_cells_of_any_shape() {
    for (seed, cell) in
        (0..).zip([[32, 16], [64, 32], [32, 24], [44, 20], [38, 21], [16, 16], [30, 14]])
    {
        let layers = [
            layer("", SIDE, scatter(seed, &[GRASS, SAND, TUFTS], 1)),
            layer("", SIDE, scatter(seed + 10, &everything(), 3)),
            layer("", SIDE, scatter(seed + 20, &everything(), 6)),
        ];
        let name = format!("cell-{}x{}", cell[0], cell[1]);
        assert_as_in_tiled(&name, &project(cell, ""), &map(cell, SIDE, &layers.concat()), 0);
    }
}

#[test]
fn whatever_the_classes_say() {
    let classes = ["floor", "wall", "block", "stairs", "sprite", "decal"];
    for turn in 0..3 {
        let tile =
            |id: usize| format!(r#"<tile id="{id}" type="{}"/>"#, classes[(id + 2 * turn) % 6]);
        let project = project(CELL, &(0..11).map(tile).collect::<String>());
        let layers = [1, 3].map(|it| layer("", SIDE, scatter(it.into(), &everything(), it)));
        assert_as_in_tiled("classes", &project, &map(CELL, SIDE, &layers.concat()), 0);
    }
}

#[test]
fn flips_groups_offsets_and_hidden_layers() {
    let flipped: Vec<_> =
        everything().iter().flat_map(|id| (0..8).map(move |it| id | it << 29)).collect();
    let content = format!(
        r#"{}<group offsetx="5" offsety="-16">{}<group offsety="7">{}</group></group>
           <group visible="0">{}</group>{}"#,
        layer("", SIDE, scatter(1, &[GRASS, GRASS | 1 << 31, CUBE | 1 << 31], 1)),
        layer("", SIDE, scatter(2, &flipped, 3)),
        layer(r#"offsetx="-12" offsety="20""#, SIDE, scatter(3, &flipped, 5)),
        layer("", SIDE, |_, _| CUBE),
        layer(r#"visible="0""#, SIDE, |_, _| TREE),
    );
    let project = project(CELL, r#"<tileoffset x="-3" y="6"/>"#);
    assert_as_in_tiled("flips", &project, &map(CELL, SIDE, &content), 0);
}

#[test]
fn opacity_tints_and_image_layers() {
    let content = [
        r#"<imagelayer offsetx="150" offsety="50"><image source="art/Brick.png"/></imagelayer>"#,
        &layer(r##"tintcolor="#ff8040""##, SIDE, scatter(1, &[GRASS, CUBE], 1)),
        &layer(r#"opacity="0.5""#, SIDE, scatter(2, &[SAND], 2)),
        r#"<imagelayer offsetx="210" offsety="120"><image source="art/Chest.png"/></imagelayer>"#,
    ];
    assert_as_in_tiled("opacity", &project(CELL, ""), &map(CELL, SIDE, &content.concat()), 3);
}

#[test]
fn every_encoding_of_finite_and_infinite_maps() {
    let project = project(CELL, "");
    let all = everything();
    let mut id = scatter(5, &all, 1);
    let ids: Vec<_> = (0..16 * 16).map(|it| id(it % 16, it / 16)).collect();
    let bytes: Vec<_> = ids.iter().flat_map(|it| it.to_le_bytes()).collect();
    let (mut gzip, mut zlib) = (
        GzEncoder::new(vec![], Compression::fast()),
        ZlibEncoder::new(vec![], Compression::fast()),
    );
    gzip.write_all(&bytes).and(zlib.write_all(&bytes)).unwrap();
    let zstd =
        ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest);
    let base64 = |bytes: &[u8]| base64::engine::general_purpose::STANDARD.encode(bytes);
    let encodings = [
        (r#"encoding="csv""#, csv(16, |x, y| ids[(16 * y + x) as usize])),
        ("", ids.iter().map(|it| format!(r#"<tile gid="{it}"/>"#)).collect()),
        (r#"encoding="base64""#, base64(&bytes)),
        (r#"encoding="base64" compression="gzip""#, base64(&gzip.finish().unwrap())),
        (r#"encoding="base64" compression="zlib""#, base64(&zlib.finish().unwrap())),
        (r#"encoding="base64" compression="zstd""#, base64(&zstd)),
    ];
    let mut packs = Vec::new();
    for (encoding, data) in encodings {
        let layer = |data: &str| {
            format!(r#"<layer width="16" height="16"><data {encoding}>{data}</data></layer>"#)
        };
        let chunks = [[-16, -16], [0, -16], [-16, 0]].map(|[x, y]| {
            format!(r#"<chunk x="{x}" y="{y}" width="16" height="16">{data}</chunk>"#)
        });
        // `tmxrasterizer` crops an infinite map that says that it has any rows.
        let infinite =
            map(CELL, 0, &layer(&chunks.concat())).replace("<map ", r#"<map infinite="1" "#);
        let both = [map(CELL, 16, &layer(&data)), infinite];
        if packs.is_empty() {
            both.iter().for_each(|it| assert_as_in_tiled("encoding", &project, it, 0));
        }
        packs.push(both.map(|it| compile(&project, &it).pack().checksum()));
    }
    assert!(packs.iter().all(|it| *it == packs[0]));
}

#[test]
fn collections_json_tilesets_templates_and_tile_objects() {
    let keyed =
        Image::from_fn(
            20,
            30,
            |x, y| if x + y > 35 { [255, 0, 255, 255] } else { speckle(2, x, y) },
        );
    let project = project(CELL, "")
        .image("big", &tile(CUBE, [64, 32]))
        .image("keyed", &keyed)
        .file("keyed.json", r##"{"type": "tileset", "name": "keyed", "tilewidth": 20, "tileheight": 30,
            "image": "art/keyed.png", "transparentcolor": "#ff00ff", "tileoffset": {"x": 4, "y": 0}}"##)
        .file("tree.tx", r#"<template><tileset firstgid="1" source="tiles.tsx"/>
            <object gid="8" width="32" height="48"/></template>"#);
    let content = format!(
        r#"<tileset firstgid="20" name="things" tilewidth="64" tileheight="96" objectalignment="topleft">
             <tile id="0"><image source="art/big.png"/></tile><tile id="7"><image source="art/Walker.png"/></tile>
           </tileset>
           <tileset firstgid="40" source="keyed.json"/>
           {}{}
           <objectgroup offsety="-4">
             <object id="1" gid="3" x="150" y="130" width="32" height="48"/>
             <object id="2" gid="2147483656" x="140" y="124" width="64" height="96"/>
             <object id="3" gid="8" width="32" height="48" x="90" y="160"/>
             <object id="4" gid="27" x="100" y="100" width="12" height="28" rotation="90"/>
             <object id="5" gid="3" x="120" y="170" width="32" height="48" visible="0"/>
           </objectgroup>"#,
        layer("", SIDE, scatter(1, &[GRASS], 1)),
        layer("", SIDE, scatter(2, &[20, 27, 40, CUBE], 6)),
    );
    let plain = map(CELL, SIDE, &content);
    assert_as_in_tiled("collections", &project, &plain, 0);
    // `tmxrasterizer` does not read templates.
    let templated = plain.replace(r#"gid="8" width="32" height="48""#, r#"template="tree.tx""#);
    assert_ne!(plain, templated);
    assert_eq!(compile(&project, &plain).bytes(), compile(&project, &templated).bytes());
}

#[test]
fn animated_tiles_at_each_moment() {
    let animation = |id: u32, frames: [u32; 2], millis: u32| {
        let frames =
            frames.map(|it| format!(r#"<frame tileid="{}" duration="{millis}"/>"#, it - 1));
        format!(r#"<tile id="{}"><animation>{}</animation></tile>"#, id - 1, frames.concat())
    };
    let animations = [
        animation(WATER, [WATER, SAND], 200),
        animation(STAIN, [STAIN, TUFTS], 300),
        animation(TREE, [TREE, WALL], 200),
    ];
    let project = project(CELL, &animations.concat());
    let layers = [
        layer("", SIDE, scatter(1, &[GRASS, WATER], 1)),
        layer("", SIDE, scatter(2, &[STAIN], 3)),
        sparse("", SIDE, &[[6, 6, TREE]]),
    ];
    let compiled = compile(&project, &map(CELL, SIDE, &layers.concat()));
    let mut rig = Rig::new(&compiled, [SIDE * 32, SIDE * 16]);
    for millis in (50..700).step_by(100) {
        let theirs = rasterized(&project, &["--advance-animations", &millis.to_string()]);
        (0..if millis == 50 { 3 } else { 6 }).for_each(|_| rig.world.advance());
        assert_same("tiled-animated", &theirs, &rig.picture());
    }
}

#[test]
fn a_large_map_of_tiles_that_overhang_is_close_unless_it_is_to_be_exact() {
    let (project, mut rng) = (project(CELL, ""), fastrand::Rng::with_seed(1));
    let mut id =
        |x, y| if x * y == 0 { 0 } else { [GRASS, SAND, TUFTS, TUFTS | 1 << 31][rng.usize(..4)] };
    let ground = layer("", 28, &mut id);
    let close = compile(&project, &map(CELL, 28, &ground));
    let (theirs, ours) =
        (rasterized(&project, &[]), Rig::new(&close, [28 * 32, 28 * 16]).picture());
    let channels = [&theirs, &ours].map(|it| it.pixels().as_flattened());
    let error: usize =
        channels[0].iter().zip(channels[1]).map(|(a, b)| usize::from(a.abs_diff(*b))).sum();
    // The map fills half of the picture.
    assert!(error < 4 * 3 * theirs.pixels().len() / 2, "{error}");
    let exact = r#"<properties><property name="exact" type="bool" value="true"/></properties>"#;
    assert_as_in_tiled("exact", &project, &map(CELL, 28, &format!("{exact}{ground}")), 0);
}
