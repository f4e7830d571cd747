//! Diamond and cube tiles as materials, with no map.

use isolume_tests::{Rig, assert_same};

use super::*;

const CELL: [u32; 2] = [32, 16];

/// A picture of a scene whose material `It` has these attributes, seen from above 32,32.
fn picture(project: &Project, material: &str, body: &str) -> Image {
    let compiled = project.compile(&format!(
        r#"<scene gridsize="16" levelsize="16" projection="pixel">
             <head><media src="art"/><light intensity="100"/><materialDefinition name="It" {material}/></head>
             <body>{body}<camera x="32" y="32"/></body>
           </scene>"#
    ));
    assert_eq!(compiled.warnings(), []);
    Rig::new(&compiled, [160, 160]).picture()
}

fn in_tiled(project: &Project, layers: &str) -> Image {
    Rig::new(&compile(project, &map(CELL, 4, layers)), [160, 160]).picture()
}

#[test]
fn a_diamond_covers_a_floor_as_it_does_in_a_map() {
    let project = project(CELL, "").image("Sand", &tile(SAND, CELL).cropped(0, 32, 32, 16));
    let wanted = in_tiled(&project, &layer("", 4, |_, _| SAND));
    for material in [
        r#"type="diamond" diffuse="Sand""#,
        r#"type="tile" diffuse="Sand""#,
        r#"type="diamond" diffuse="tiles" sheet="32x48" spacing="2" margin="2" frame="1""#,
    ] {
        assert_same(
            "diamond",
            &wanted,
            &picture(&project, material, r#"<floor src="It" width="64" height="64"/>"#),
        );
    }
}

#[test]
fn a_cube_covers_a_box_as_a_stack_of_them_does_in_a_map() {
    let project = project(CELL, "").image("Cube", &tile(CUBE, CELL));
    let layers = ["", r#"offsety="-16""#]
        .map(|it| layer(it, 4, |x, y| if x > 0 && y < 2 { CUBE } else { 0 }));
    let body = r#"<box src="It" x="32" y="16" sizex="32" sizey="48" sizez="32"/>"#;
    for material in [r#"type="cube" diffuse="Cube""#, r#"type="tile" diffuse="Cube""#] {
        assert_same(
            "cube",
            &in_tiled(&project, &layers.concat()),
            &picture(&project, material, body),
        );
    }
}

#[test]
fn a_tile_of_another_shape_or_size_is_resized_to_fit() {
    let big = tile(CUBE, [111, 64]);
    let faces = Image::from_fn(111, 192, |x, y| {
        match (big.get(x, y)[3], x.abs_diff(55) * 64 / 111 + y < 128) {
            (0, _) => Image::CLEAR,
            (_, true) => [0, 255, 0, 255],
            _ => {
                if x < 55 {
                    [255, 0, 0, 255]
                } else {
                    [0, 0, 255, 255]
                }
            }
        }
    });
    let project = Project::default().image("Cube", &faces);
    let body = r#"<box src="It" x="16" y="16" sizex="32" sizey="32" sizez="32"/>"#;
    let picture = picture(&project, r#"type="cube" diffuse="Cube" size="32""#, body);
    for (channel, area) in [(0, 1024), (1, 1024), (2, 1024)] {
        let count = picture.pixels().iter().filter(|it| it[channel] == 255).count();
        assert!(count.abs_diff(area) < 64, "{count} pixels of channel {channel}");
    }
}
