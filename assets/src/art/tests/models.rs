use std::collections::BTreeSet;
use std::path::Path;

use super::*;
use crate::art::bake::{Baked, bake};
use crate::art::model::Model;
use crate::art::{ArtError, Bake};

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

fn baked(obj: impl AsRef<[u8]>, mtl: impl AsRef<[u8]>, how: Bake) -> Result<Baked, ArtError> {
    let mut read = |path: &Path| match path {
        _ if path == Path::new("art/paint.mtl") => Ok(mtl.as_ref().to_vec()),
        _ if path == Path::new("art/maps/sign.png") => picture(&["rg", "b."]).to_png(),
        _ => Err(ArtError::new("no such file", "add it").in_file(path)),
    };
    bake(&Model::parse(obj.as_ref(), Path::new("art"), &mut read)?, &how)
}

/// The initial of the hue at a place measured from the anchor, or `.` where it is clear.
fn hue(baked: &Baked, (x, y): (i32, i32)) -> char {
    let pixel = baked.image.get((baked.anchor.0 + x) as u32, (baked.anchor.1 + y) as u32);
    "rgb".chars().zip(pixel).find(|&(_, level)| level > 0).map_or('.', |(name, _)| name)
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
fn faults_are_named() {
    let cases = [
        (CUBE.replace("paint", "gone"), 1.0, "gone.mtl: no such file"),
        (CUBE.replace("v 4 0 4", "v nan 0 4"), 1.0, "finite"),
        (CUBE.replace("f 4 3", "f 9 3"), 1.0, "not a valid OBJ"),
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
            prop_assert!(baked.image.pixels().iter().any(|pixel| pixel[3] == 255));
        }
    }
}
