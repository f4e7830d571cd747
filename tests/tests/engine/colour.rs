//! How near the final picture comes to texel times light. `docs/art.md` quotes these figures.

use isolume_assets::Image;
use isolume_core::{Light, Rgb};
use isolume_tests::{Project, Rig, fx, vec3};

const SIDE: u32 = 240;
const GLOBAL_PERCENT: f64 = 10.0;
/// Where the three lights hang over a floor whose middle is at 200, 200.
const PLACES: [[f64; 3]; 3] = [[160.0, 175.0, 30.0], [240.0, 185.0, 30.0], [195.0, 245.0, 30.0]];
const REACH: f64 = 170.0;
const PRIMARIES: [[u8; 3]; 3] = [[255, 0, 0], [0, 255, 0], [0, 0, 255]];
const LAMPS: [[u8; 3]; 3] = [[204, 154, 90], [51, 112, 204], [81, 191, 81]];
const NEON: [[u8; 3]; 3] = [[255, 40, 200], [0, 230, 230], [255, 60, 0]];

fn plain(level: u8) -> Image {
    Image::filled(4, 4, [level, level, level, 255])
}

/// Squares in `count` colours from all over the cube.
fn patchwork(count: u32) -> Image {
    Image::from_fn(64, 64, |x, y| {
        let square = (x / 4 + y / 4 * 16) % count + 1;
        (square.wrapping_mul(2_654_435_761) | 0xff).to_be_bytes()
    })
}

fn stone() -> Image {
    Image::from_png(include_bytes!("../../../benches/scenes/hall/Stone.png")).unwrap()
}

/// A floor of `tile`, with some lights in its file and some made at run time.
fn picture(tile: &Image, global: f64, declared: &[[u8; 3]], made: &[[u8; 3]]) -> Image {
    let light = |([r, g, b], [x, y, z]): (&[u8; 3], [f64; 3])| {
        format!(
            r##"<light x="{x}" y="{y}" z="{z}" size="{REACH}" intensity="100" color="#{r:02x}{g:02x}{b:02x}"/>"##
        )
    };
    let lights: String = declared.iter().zip(PLACES).map(light).collect();
    let compiled = Project::default().image("Tile", tile).compile(&format!(
        r#"<scene gridsize="1" projection="pixel">
  <head>
    <media src="art"/><light intensity="{global}"/>
    <materialDefinition name="Tile" type="tile"><diffuse>Tile</diffuse></materialDefinition>
  </head>
  <body><camera x="200" y="200"/><floor src="Tile" width="400" height="400"/>{lights}</body>
</scene>"#
    ));
    let mut rig = Rig::new(&compiled, [SIDE; 2]);
    if !made.is_empty() {
        for id in rig.world.lights().map(|(id, _)| id).collect::<Vec<_>>() {
            rig.world.remove_light(id);
        }
    }
    for (&colour, place) in made.iter().zip(PLACES) {
        rig.world.add_light(Light::new(vec3(place), fx(REACH), Rgb::from(colour))).unwrap();
    }
    rig.picture()
}

/// One channel of the light on the floor at the centre of a pixel, from 0 to 1.
fn true_light(lights: &[[u8; 3]], x: u32, y: u32, channel: usize) -> f64 {
    let [across, down] = [x, y].map(|at| f64::from(at) + 0.5 - f64::from(SIDE / 2));
    let at = [200.0 + across / 2.0 - down, 200.0 + across / 2.0 + down, 0.0];
    let sums = [0, 1, 2].map(|channel| {
        let parts = lights.iter().zip(PLACES).map(|(colour, place)| {
            let distance = (0..3).map(|axis| (at[axis] - place[axis]).powi(2)).sum::<f64>().sqrt();
            f64::from(colour[channel]) / 255.0 * (1.0 - distance / REACH).max(0.0)
        });
        GLOBAL_PERCENT / 100.0 + parts.sum::<f64>()
    });
    // Light that is more than a level past full is scaled down to that, which keeps its hue.
    let top = 15.0 / 14.0;
    (sums[channel] * top / sums.into_iter().fold(top, f64::max)).min(1.0)
}

/// Checks the mean error in 255ths, over pixels and over the means of 4x4 blocks.
#[track_caller]
fn assert_within(
    limits: [f64; 2],
    name: &str,
    tile: &Image,
    declared: &[[u8; 3]],
    made: &[[u8; 3]],
) {
    let texels = picture(tile, 100.0, &[], &[]);
    let shown = picture(tile, GLOBAL_PERCENT, declared, made);
    let lights = if made.is_empty() { declared } else { made };
    let error = |x, y, channel: usize| {
        let wanted = f64::from(texels.get(x, y)[channel]) * true_light(lights, x, y, channel);
        f64::from(shown.get(x, y)[channel]) - wanted
    };
    let errors = [1, 4].map(|block: u32| {
        let blocks = SIDE / block;
        let block_error = |n: u32| {
            let (left, top, channel) = (n / 3 % blocks * block, n / 3 / blocks * block, n % 3);
            let pixels = (0..block * block).map(|at| (left + at % block, top + at / block));
            pixels.map(|(x, y)| error(x, y, channel as usize)).sum::<f64>().abs()
        };
        (0..blocks * blocks * 3).map(block_error).sum::<f64>() / f64::from(SIDE * SIDE * 3)
    });
    println!("{name}: {errors:.1?}");
    if errors[0] > limits[0] || errors[1] > limits[1] {
        let evidence = isolume_tests::save_evidence(name, &shown);
        panic!("{name}: {errors:.2?} is past {limits:?}; see {}", evidence.display());
    }
}

#[test]
fn a_plain_floor_under_three_lights_is_near_texel_times_light() {
    assert_within([8.0, 4.0], "grey-lamps", &plain(200), &LAMPS, &[]);
    assert_within([8.0, 4.0], "white-primaries", &plain(255), &PRIMARIES, &[]);
}

#[test]
fn so_is_a_textured_floor() {
    assert_within([8.0, 4.0], "stone-lamps", &stone(), &LAMPS, &[]);
}

/// These need more shades than 256 entries can hold. The limits keep them from getting worse.
#[test]
fn harder_cases_come_close() {
    assert_within([8.5, 4.5], "stone-primaries", &stone(), &PRIMARIES, &[]);
    assert_within([9.5, 5.5], "patchwork-lamps", &patchwork(255), &LAMPS, &[]);
    assert_within([12.5, 8.8], "stone-undeclared", &stone(), &LAMPS, &NEON);
}

#[test]
fn full_light_shows_the_art_and_no_light_is_black() {
    let tile = patchwork(100);
    let lit = picture(&tile, 100.0, &[[204; 3]; 3], &[]);
    assert!(lit.pixels().iter().all(|pixel| tile.pixels().contains(pixel)));
    assert_eq!(picture(&tile, 0.0, &[], &[]), Image::filled(SIDE, SIDE, [0, 0, 0, 255]));
}

#[test]
fn the_global_light_alone_is_not_dithered() {
    for percent in [3, 19, 50, 97] {
        let level = ((255 * percent + 50) / 100) as u8;
        let shown = picture(&plain(255), percent.into(), &[], &[]);
        assert!(shown == Image::filled(SIDE, SIDE, [level, level, level, 255]), "{percent}%");
    }
}
