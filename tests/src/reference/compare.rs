//! Holds the renderer's debug views against the ray caster.

use isolume_assets::{Image, Rgba};
use isolume_core::DebugView;

use super::{Caster, Scene, Seen};
use crate::{Rig, save_evidence};

/// How far a plane's edge may be out, and a shadow's, in pixels.
const PLANE_EDGE: f64 = 1.0;
const SHADOW_EDGE: f64 = 2.0;
/// How far a channel of light may be out, of 255.
const LEVEL: f64 = 20.0;
/// Rays cast round a pixel before it is called wrong; enough to find a hairline of light or shade.
const RAYS: u32 = 4096;
/// Each wrong pixel costs all those rays, so a failure lists only this many.
const MOST_LISTED: usize = 200;
const SPRITE: Rgba = [255; 4];

/// The pixels at which the `facing` or `light` view cannot be explained by the tolerances.
/// A sprite's tint is not checked.
pub fn disagreements(
    scene: &Scene,
    facing: &Image,
    light: &Image,
) -> impl Iterator<Item = [u32; 2]> {
    let (caster, [width, height]) = (Caster::new(scene), scene.screen);
    let pixels = (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]));
    pixels.filter(move |&[x, y]| {
        !agrees(&caster, [x, y].map(|at| f64::from(at) + 0.5), facing.get(x, y), light.get(x, y))
    })
}

fn agrees(caster: &Caster<'_>, middle: [f64; 2], facing: Rgba, light: Rgba) -> bool {
    let around = |reach| {
        let seen = scattered(middle, reach).map(|place| (place, caster.look(place)));
        seen.filter(|(_, seen)| could_show(seen, facing))
    };
    let Some((place, nearest)) = around(PLANE_EDGE).next() else { return false };
    // A shadow's true edge may be out of sight, behind a nearer plane or past the end of this one.
    let hidden = scattered(middle, SHADOW_EDGE)
        .map(|lit| caster.look_beside(place, [lit[0] - place[0], lit[1] - place[1]]));
    let mut nearby = [nearest].into_iter().chain(around(SHADOW_EDGE).map(|it| it.1)).chain(hidden);
    // Edges of several shadows may each be out, so any level between those nearby will do.
    let (mut not_too_bright, mut not_too_dark) = ([false; 3], [false; 3]);
    let explains = |seen: Seen| {
        for channel in 0..3 {
            not_too_bright[channel] |= f64::from(light[channel]) <= seen.brightest[channel] + LEVEL;
            not_too_dark[channel] |= f64::from(light[channel]) >= seen.light[channel] - LEVEL;
        }
        [not_too_bright, not_too_dark] == [[true; 3]; 2]
    };
    facing == SPRITE || nearby.any(explains)
}

/// `middle`, then places spread evenly within `reach` of it. A lattice could miss every edge that
/// runs the way it does, so the steps are irrational.
fn scattered(middle: [f64; 2], reach: f64) -> impl Iterator<Item = [f64; 2]> {
    const STEPS: [f64; 2] = [0.754_877_666_246_692_7, 0.569_840_290_998_053_2];
    (0..RAYS).map(move |n| {
        [0, 1].map(|axis| {
            middle[axis] + reach * (2.0 * (0.5 + f64::from(n) * STEPS[axis]).fract() - 1.0)
        })
    })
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
    let wrong: Vec<_> = disagreements(scene, &facing, &light).take(MOST_LISTED).collect();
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
        "{name}: at least {} pixels disagree. ({x}, {y}) has facing {:?} and light {:?}, not {:.1?}. See {}\n{}",
        wrong.len(),
        &facing.get(x, y)[..3],
        &light.get(x, y)[..3],
        look(x, y),
        save_evidence(name, &evidence).display(),
        scene.xml()
    );
}
