use std::collections::BTreeSet;

use super::*;
use crate::art::bake::Baked;
use crate::art::{ArtError, Bake, Media};

/// A cube of side 8 on the origin: red in front, green on its left, blue elsewhere.
const CUBE: &str = "mtllib paint.mtl
v -4 0 -4\nv 4 0 -4\nv 4 0 4\nv -4 0 4\nv -4 8 -4\nv 4 8 -4\nv 4 8 4\nv -4 8 4
usemtl red\nf 4 3 7 8\nusemtl green\nf 3 2 6 7\nusemtl blue\nf 2 1 5 6\nf 1 4 8 5\nf -4 -1 -2 -3\n";
/// An upright textured square.
const SIGN: &str = "mtllib paint.mtl\nv -8 0 0\nv 8 0 0\nv 8 16 0\nv -8 16 0
vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nvn 0 0 1\nusemtl sign\nf 1/1/1 2/2/1 3/3/1 4/4/1\n";
const PAINT: &str = "newmtl red\nKd 1 0 0\nnewmtl green\nKd 0 1 0\nnewmtl blue\nKd 0 0 1
newmtl sign\nKd 0.8 0.8 0.8\nmap_Kd -s 1 1 1 maps\\sign.png\n";
const PLAIN: Bake = Bake { angle: 0.0, across: 1.0, up: 1.0, scale: 1.0, outline: false };

/// The picture, and the warnings.
fn attempt(obj: &[u8], mtl: &[u8], how: Bake) -> Result<(Baked, Vec<String>), ArtError> {
    let sign = picture(&["rg", "b."]).to_png().unwrap();
    let root = media::folder(&[
        ("art/M.obj", obj),
        ("art/paint.mtl", mtl),
        ("art/my sign.png", &sign),
        ("art/more paint.mtl", b""),
    ]);
    std::fs::create_dir(root.path().join("art/maps")).unwrap();
    std::fs::write(root.path().join("art/maps/sign.png"), sign).unwrap();
    let mut media = Media::default();
    media.add(&root.path().join("art/M.obj"))?;
    let (baked, warnings) = media.bake("M", &how)?;
    Ok((baked, warnings.iter().map(ArtError::to_string).collect()))
}

fn baked(obj: impl AsRef<[u8]>, mtl: impl AsRef<[u8]>, how: Bake) -> Result<Baked, ArtError> {
    attempt(obj.as_ref(), mtl.as_ref(), how).map(|(baked, _)| baked)
}

/// The initial of the hue at a place measured from the anchor, or `.` where it is clear.
fn hue(baked: &Baked, (x, y): (i32, i32)) -> char {
    let pixel = baked.image.get((baked.anchor.0 + x) as u32, (baked.anchor.1 + y) as u32);
    "rgb".chars().zip(pixel).find(|&(_, value)| value > 0).map_or('.', |(name, _)| name)
}

#[test]
fn a_model_faces_its_angle_and_is_not_mirrored() {
    // At 90 it faces down and right, and at 180 down and left, showing its own left side.
    for (angle, expected) in [(0.0, "bb"), (90.0, "br"), (180.0, "rg"), (270.0, "gb")] {
        let cube = baked(CUBE, PAINT, Bake { angle, ..PLAIN }).unwrap();
        assert_eq!(String::from_iter([(-4, -2), (4, -2)].map(|at| hue(&cube, at))), expected);
    }
}

#[test]
fn a_cube_fills_its_projection_in_three_flat_shades() {
    for (across, up, scale) in [(1.0, 1.0, 1.0), (0.75, 0.875, 4.0)] {
        let cube = baked(CUBE, PAINT, Bake { across, up, scale, ..PLAIN }).unwrap();
        let opaque: Vec<_> = cube.image.pixels().iter().filter(|pixel| pixel[3] > 0).collect();
        assert_eq!(opaque.len() as f64, 64.0 * scale * scale * across * (across + 2.0 * up));
        assert_eq!(BTreeSet::from_iter(opaque).len(), 3);
    }
}

#[test]
fn a_texture_is_the_right_way_up_and_may_have_holes() {
    let sign = baked(SIGN, PAINT, Bake { angle: 135.0, ..PLAIN }).unwrap();
    let quarters = [(-4, -12), (4, -12), (-4, -4), (4, -4)];
    assert_eq!(String::from_iter(quarters.map(|at| hue(&sign, at))), "rgb.");
}

#[test]
fn an_outline_rings_the_model_and_leaves_it_alone() {
    let [plain, ringed] =
        [false, true].map(|outline| baked(CUBE, PAINT, Bake { outline, ..PLAIN }).unwrap());
    let mut pairs = plain.image.pixels().iter().zip(ringed.image.pixels());
    assert!(pairs.all(|(plain, ringed)| plain[3] == 0 || plain == ringed));
    for at in [(-9, -4), (8, -4), (0, 4), (0, -13)] {
        assert_eq!((hue(&plain, at), hue(&ringed, at)), ('.', 'b'), "{at:?}");
    }
}

#[test]
fn a_colour_is_one_number_or_three() {
    let with_blue = |colour| baked(CUBE, PAINT.replace("Kd 0 0 1", colour), PLAIN);
    assert_eq!(with_blue("Kd 0.5\nKs 1").unwrap(), with_blue("Kd 0.5 0.5 0.5").unwrap());
    assert!(with_blue("Kd 0 1").unwrap_err().to_string().contains("paint.mtl:6:"));
}

#[test]
fn every_exporters_spelling_gives_the_same_picture() {
    let facing = Bake { angle: 135.0, ..PLAIN };
    let both = format!("{SIGN}usemtl red\nv 9 0 0\nv 15 0 0\nv 15 6 0\nf -3 -2 -1\n");
    let clean = attempt(both.as_bytes(), PAINT.as_bytes(), facing).unwrap();
    for (from, to) in [
        ("\n", "\r\n"),
        (" ", "\t"),
        ("mtllib paint.mtl", "mtllib more paint.mtl paint.mtl"),
        ("mtllib paint.mtl", "mtllib /home/artist/Paint.mtl # exported"),
        ("usemtl sign", "usemtl \nusemtl (null)\nusemtl sign"),
        ("v 8 0 0", "v 8 0 \\\n 0 1"),
        ("v -8 0 0", "v -8 0 0 0.5 0.5 0.5 1"),
        (
            "red\nv 9 0 0\nv 15 0 0\nv 15 6 0",
            "blue\nv 9 0 0 255 0 0\nv 15 0 0 255 0 0\nv 15 6 0 255 0 0",
        ),
        (" red", " Material #2"),
        ("maps\\sign.png", "my sign.png"),
        ("maps\\sign.png", "-bm 0.5 -o 1 -clamp off -mm 0 1 \"my sign.png\""),
        ("maps\\sign.png", "C:\\Users\\artist\\maps\\SIGN.png"),
        ("maps\\sign.png", "maps/sign"),
        ("newmtl green", "newmtl unused\nmap_Kd gone.jpg\nnewmtl green"),
    ] {
        let [obj, mtl] = [&both, PAINT].map(|text| text.replace(from, to));
        assert_eq!(attempt(obj.as_bytes(), mtl.as_bytes(), facing).as_ref(), Ok(&clean), "{to}");
    }
}

#[test]
fn a_textures_scale_and_offset_apply() {
    let moved = PAINT.replace("-s 1 1 1", "-s 0.5 1 1 -o 0.5 0 0");
    let sign = baked(SIGN, moved, Bake { angle: 135.0, ..PLAIN }).unwrap();
    let quarters = [(-4, -12), (4, -12), (-4, -4), (4, -4)];
    assert_eq!(String::from_iter(quarters.map(|at| hue(&sign, at))), "gg..");
}

#[test]
fn blenders_colours_are_linear() {
    let top = |mtl: &str| {
        baked(CUBE, mtl, PLAIN).map(|it| it.image.get(it.anchor.0 as u32, it.anchor.1 as u32 - 8))
    };
    let brown = PAINT.replace("Kd 0 0 1", "Kd 0.215861 0.051269 0.014444");
    assert_eq!(top(&format!("# Blender 4.2.0 MTL File\n{brown}")), Ok([128, 64, 32, 255]));
    assert_eq!(top(&format!("#\u{a0}Blender\tMTL File\n{brown}")), Ok([128, 64, 32, 255]));
    assert_eq!(top(&brown), Ok([55, 13, 4, 255]));
}

#[test]
fn a_translucent_material_is_dithered() {
    let covered = |opacity: &str| {
        let mtl = format!("newmtl sign\nKd 1 0 0\nd {opacity}");
        let sign = baked(SIGN, mtl, Bake { angle: 90.0, ..PLAIN }).unwrap();
        sign.image.pixels().iter().filter(|pixel| pixel[3] > 0).count()
    };
    assert_eq!(["1.0", "0.5", "0.25", "0.001", "0"].map(covered), [256, 128, 64, 16, 256]);
}

#[test]
fn a_concave_face_covers_what_its_convex_parts_do() {
    let corners =
        [[0, 0], [12, 0], [12, 12], [8, 12], [8, 4], [4, 4], [4, 12], [0, 12], [0, 4], [12, 4]];
    for lay in
        [|[a, b]: [i32; 2]| [a, b, 0], |[a, b]: [i32; 2]| [a, 0, b], |[a, b]: [i32; 2]| [0, a, b]]
    {
        let vertices = corners.map(lay).map(|[x, y, z]| format!("v {x} {y} {z}\n")).concat();
        let drawn = |faces: &str| baked(format!("{vertices}{faces}"), "", PLAIN).unwrap();
        let parts = drawn("f 1 2 10 9\nf 5 10 3 4\nf 9 6 7 8");
        assert!(drawn("f 1 2 3 4 5 6 7 8") == parts && drawn("f 3 2 1 8 7 6 5 4") == parts);
    }
}

#[test]
fn a_flat_model_seen_edge_on_is_a_line() {
    for angle in [45.0, 225.0] {
        let card = baked(SIGN.replace("usemtl sign", "usemtl red"), PAINT, Bake { angle, ..PLAIN })
            .unwrap();
        let width = |y| (-2..2).filter(|&x| hue(&card, (x, y)) == 'r').count();
        assert!((-20..4).all(|y| width(y) == 1), "{angle}");
    }
}

#[test]
fn an_unknown_material_and_a_missing_texture_are_named() {
    let (_, warnings) =
        attempt(CUBE.replace("green", "Moss").as_bytes(), PAINT.as_bytes(), PLAIN).unwrap();
    assert!(
        warnings.len() == 1 && warnings[0].contains("M.obj:12: no material library defines `Moss`")
    );
    let message =
        baked(SIGN, PAINT.replace("maps\\sign", "D:/gone"), PLAIN).unwrap_err().to_string();
    assert!(message.contains("paint.mtl:9: the texture `D:/gone.png` does not exist"), "{message}");
}

#[test]
fn faults_are_named() {
    let cases = [
        (
            CUBE.replace("paint", "gone"),
            1.0,
            "M.obj:1: the material library `gone.mtl` does not exist",
        ),
        (CUBE.replace("v 4 0 4", "v nan 0 4"), 1.0, "finite"),
        (CUBE.replace("f 4 3", "f 9 3"), 1.0, "M.obj:11: the corner `9`"),
        ("v 0 0 0".into(), 1.0, "no faces"),
        (CUBE.into(), 100.0, "more than 512 pixels"),
        (CUBE.into(), 0.01, "too small"),
    ];
    for (obj, scale, expected) in cases {
        let message = baked(obj, PAINT, Bake { scale, ..PLAIN }).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_damaged_model_is_refused_or_drawn(
        (obj, mtl) in prop_oneof![
            (prop_oneof![mutated(CUBE.into()), mutated(SIGN.into())], Just(Vec::from(PAINT))),
            (Just(Vec::from(SIGN)), mutated(PAINT.into())),
        ]
    ) {
        if let Ok(baked) = baked(obj, mtl, PLAIN) {
            prop_assert!(baked.image.pixels().iter().all(|pixel| matches!(pixel[3], 0 | 255)));
        }
    }
}
