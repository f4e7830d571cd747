//! Holds the renderer's debug views against the ray caster.

use isolume_assets::{Image, Rgba};
use isolume_core::DebugView;

use super::{Caster, Scene, Seen};
use crate::{Rig, save_evidence};

/// How far a plane's edge may be out, and a shadow's, in quarters of a pixel.
const PLANE_EDGE: i32 = 4;
const SHADOW_EDGE: i32 = 8;
/// How far a channel of light may be out, of 255.
const LEVEL: f64 = 20.0;
const SPRITE: Rgba = [255; 4];

/// The pixels at which the `facing` or `light` view cannot be explained by the tolerances.
/// A sprite's tint is not checked.
pub fn disagreements(scene: &Scene, facing: &Image, light: &Image) -> Vec<[u32; 2]> {
    let caster = Caster::new(scene);
    let agrees = |&[x, y]: &[u32; 2]| {
        let (facing, light) = (facing.get(x, y), light.get(x, y));
        let middle = [x, y].map(|at| f64::from(at) + 0.5);
        let shown = |seen: &Seen| could_show(seen, facing);
        let around = |reach| {
            offsets(reach)
                .map(|by| caster.look([middle[0] + by[0], middle[1] + by[1]]))
                .filter(shown)
        };
        // A shadow's true edge may be out of sight, just behind a nearer plane.
        let hidden = offsets(SHADOW_EDGE).map(|by| caster.look_beside(middle, by)).filter(shown);
        // Edges of several shadows may each be out, so any level between those nearby will do.
        let (mut not_too_bright, mut not_too_dark) = ([false; 3], [false; 3]);
        let explains = |seen: Seen| {
            for channel in 0..3 {
                not_too_bright[channel] |=
                    f64::from(light[channel]) <= seen.brightest[channel] + LEVEL;
                not_too_dark[channel] |= f64::from(light[channel]) >= seen.light[channel] - LEVEL;
            }
            [not_too_bright, not_too_dark] == [[true; 3]; 2]
        };
        around(PLANE_EDGE).next().is_some()
            && (facing == SPRITE || around(SHADOW_EDGE).chain(hidden).any(explains))
    };
    let [width, height] = scene.screen;
    (0..height).flat_map(|y| (0..width).map(move |x| [x, y])).filter(|at| !agrees(at)).collect()
}

/// No offset, then every one in quarters of a pixel up to `reach` of them either way.
fn offsets(reach: i32) -> impl Iterator<Item = [f64; 2]> {
    let row = move |down| (-reach..=reach).map(move |across| [across, down]);
    [[0, 0]]
        .into_iter()
        .chain((-reach..=reach).flat_map(row))
        .map(|by| by.map(|it| f64::from(it) / 4.0))
}

fn could_show(seen: &Seen, pixel: Rgba) -> bool {
    match pixel {
        SPRITE => seen.sprite != Some(false),
        _ => seen.sprite != Some(true) && pixel == plane_colour(seen),
    }
}

fn plane_colour(seen: &Seen) -> Rgba {
    let [red, green, blue] = [0, 1, 2].map(|axis| if seen.facing == Some(axis) { 255 } else { 0 });
    [red, green, blue, 255]
}

/// Fails unless what `rig` shows agrees with `scene`. It then leaves a picture under `name`: the
/// renderer's views above the ray caster's, and on the right the pixels at fault.
#[track_caller]
pub fn assert_agrees(name: &str, scene: &Scene, rig: &mut Rig<'_>) {
    let (facing, light) = (rig.debug(DebugView::Facing), rig.debug(DebugView::Light));
    let wrong = disagreements(scene, &facing, &light);
    let Some(&[x, y]) = wrong.first() else { return };
    let ([width, height], caster) = (scene.screen, Caster::new(scene));
    let look = |x: u32, y: u32| caster.look([x, y].map(|at| f64::from(at) + 0.5));
    let mut evidence = Image::from_fn(3 * width, 2 * height, |across, down| {
        let (x, y) = (across % width, down % height);
        let seen = look(x, y);
        match (across / width, down / height) {
            (0, 0) => facing.get(x, y),
            (1, 0) => light.get(x, y),
            (0, _) if seen.sprite == Some(true) => SPRITE,
            (0, _) => plane_colour(&seen),
            (1, _) => [seen.light[0] as u8, seen.light[1] as u8, seen.light[2] as u8, 255],
            _ => [0, 0, 0, 255],
        }
    });
    for [x, y] in &wrong {
        evidence.set(2 * width + x, *y, [255, 0, 255, 255]);
    }
    panic!(
        "{name}: {} pixels disagree. ({x}, {y}) has facing {:?} and light {:?}, not {:.1?}. See {}\n{}",
        wrong.len(),
        &facing.get(x, y)[..3],
        &light.get(x, y)[..3],
        look(x, y),
        save_evidence(name, &evidence).display(),
        scene.xml()
    );
}
