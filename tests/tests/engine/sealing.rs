//! No light leaks through a joint, and no surface shades itself. Here no pixel may be wrong.

use fastrand::Rng;
use isolume_assets::Image;
use isolume_core::{DebugView, ElementId};
use isolume_tests::reference::{Block, Hole, Light, Plane, Point, Scene};
use isolume_tests::{Rig, assert_same, vec3};

const ROOM: Point = [48.0, 40.0, 24.0];
const BLACK: [u8; 4] = [0, 0, 0, 255];

/// Empty scenes with one sun, looking at a room with its corner at the point given.
fn settings() -> impl Iterator<Item = (Scene, Point)> {
    let views = [(true, 1.0), (false, 1.0), (true, 0.7), (false, 2.0)];
    views.into_iter().flat_map(|(pixel_projection, zoom)| {
        [[64.0, 64.0, 0.0], [16_001.0, 15_002.0, 903.0]].map(|corner| {
            let camera = inside(corner, [0.5; 3]);
            let sun = Light { at: camera, size: 0.0, decay: 0, intensity: 100, colour: [255; 3] };
            (
                Scene {
                    pixel_projection,
                    zoom,
                    camera,
                    global: 0,
                    lights: vec![sun],
                    ..Scene::default()
                },
                corner,
            )
        })
    })
}

fn inside(corner: Point, share: Point) -> Point {
    [0, 1, 2].map(|axis| corner[axis] + ROOM[axis] * share[axis])
}

fn ground(corner: Point) -> Plane {
    Plane::new(inside(corner, [-1.0, -1.0, 0.0]), inside(corner, [3.0, 3.0, 0.0]))
}

/// Sides of the room, each as two planes with a closed hole apiece, so that it is full of joints.
fn jointed(corner: Point, sides: [bool; 6]) -> Vec<Plane> {
    let room = Block { min: corner, max: inside(corner, [1.0; 3]), sides };
    let halves = room.planes().flat_map(|mut first| {
        first.holes.push(Hole { at: [3.3, 0.0], size: [9.1, 13.7], open: false });
        let (mut second, along) = (first.clone(), first.axes()[0]);
        first.max[along] = first.min[along] + 17.0;
        second.min[along] = first.max[along];
        [first, second]
    });
    halves.collect()
}

/// Calls `check` with the `facing` and `light` views, for the light at many shares of the room.
fn sweep(scene: &Scene, corner: Point, place: fn(Point) -> Point, check: impl Fn(&Image, &Image)) {
    let compiled = scene.compile();
    let (mut rig, mut rng) = (Rig::new(&compiled, scene.screen), Rng::with_seed(7));
    let light = rig.world.find_light(ElementId::named("light0")).unwrap();
    let facing = rig.debug(DebugView::Facing);
    for _ in 0..24 {
        let share =
            [(); 3].map(|()| [0.01, 0.99, 0.5, 0.01 + 0.98 * rng.f64()][rng.usize(..6).min(3)]);
        rig.world.light_mut(light).unwrap().set_position(vec3(inside(corner, place(share))));
        check(&facing, &rig.debug(DebugView::Light));
    }
}

fn blank(like: &Image) -> Image {
    Image::filled(like.width(), like.height(), BLACK)
}

#[test]
fn a_sealed_room_keeps_its_light_in() {
    for (mut scene, corner) in settings() {
        scene.planes =
            [vec![ground(corner)], jointed(corner, [true, true, true, true, true, false])].concat();
        sweep(
            &scene,
            corner,
            |share| share,
            |_, light| assert_same("sealed-room", &blank(light), light),
        );
    }
}

#[test]
fn a_box_keeps_its_light_in() {
    for (mut scene, corner) in settings() {
        scene.planes = vec![ground(corner)];
        scene.blocks = vec![Block::new(corner, inside(corner, [1.0; 3]))];
        sweep(
            &scene,
            corner,
            |share| share,
            |_, light| assert_same("sealed-box", &blank(light), light),
        );
    }
}

#[test]
fn light_from_behind_stays_out_of_a_corner() {
    for (mut scene, corner) in settings() {
        scene.planes = jointed(corner, [true, true, false, false, true, true]);
        // Beyond the far walls, and low enough not to reach the roof.
        let behind = |[x, y, z]: Point| [1.0 + 40.0 * x * x, -40.0 * y * y, z];
        sweep(&scene, corner, behind, |_, light| assert_same("corner", &blank(light), light));
    }
}

#[test]
fn what_faces_the_light_is_lit_to_its_very_edges() {
    for (mut scene, corner) in settings() {
        scene.planes = jointed(corner, [true, true, false, false, false, true]);
        let lit_throughout = |facing: &Image, light: &Image| {
            let wanted = |x, y| if facing.get(x, y) == BLACK { BLACK } else { [255; 4] };
            let nearly = |x, y| light.get(x, y).map(|level| if level >= 235 { 255 } else { level });
            let [width, height] = scene.screen;
            assert_same(
                "acne",
                &Image::from_fn(width, height, wanted),
                &Image::from_fn(width, height, nearly),
            );
        };
        sweep(&scene, corner, |share| share, lit_throughout);
        sweep(&scene, corner, |[x, y, z]| [1.0 - 300.0 * x, 300.0 * y, 900.0 * z], lit_throughout);
    }
}

#[test]
fn opening_a_door_lets_light_out_in_the_next_frame() {
    for (mut scene, corner) in settings() {
        scene.planes =
            [vec![ground(corner)], jointed(corner, [true, true, true, true, true, false])].concat();
        scene.lights[0].size = 150.0;
        let compiled = scene.compile();
        let mut rig = Rig::new(&compiled, scene.screen);
        let door = rig.world.find_hole(ElementId::named("hole6_0")).unwrap();
        for open in [false, true, false, true] {
            rig.world.set_open(door, open).unwrap();
            let lit =
                rig.debug(DebugView::Light).pixels().iter().filter(|&&it| it != BLACK).count();
            assert!(if open { lit > 100 } else { lit == 0 }, "{lit} pixels are lit");
        }
    }
}
