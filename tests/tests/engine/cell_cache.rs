//! What the cell cache leaves out for a moving lamp changes no pixel.

use fastrand::Rng;
use isolume_core::{Capacities, DebugView, ElementId, Pool};
use isolume_tests::reference::{Actor, Block, Hole, Light, Plane, Scene, Shape};
use isolume_tests::{ROOMY, Rig, assert_same, seeds, vec3};

const ROOMS: u8 = 4;
const SIDE: f64 = 32.0;
const CORNER: f64 = 64.0;

/// Small rooms with doors, windows and missing walls, which are of one height or of several.
fn rooms(rng: &mut Rng) -> Scene {
    let (uneven, ground) = (rng.bool(), [0.0, 16.0][rng.usize(..2)]);
    let end = CORNER + SIDE * f64::from(ROOMS);
    let middle = [(CORNER + end) / 2.0, (CORNER + end) / 2.0, ground];
    let mut scene = Scene {
        pixel_projection: rng.bool(),
        zoom: [1.0, 1.0, 0.7, 1.5][rng.usize(..4)],
        camera: middle,
        planes: vec![Plane::new([0.0; 3], [end + CORNER, end + CORNER, 0.0])],
        lights: vec![Light { at: middle, size: 72.0, decay: 50, intensity: 100, colour: [255; 3] }],
        ..Scene::default()
    };
    for room in 0..ROOMS * ROOMS {
        let [x, y] = [room % ROOMS, room / ROOMS].map(|it| CORNER + SIDE * f64::from(it));
        for [to_x, to_y] in [[x + SIDE, y], [x, y + SIDE]] {
            let height = if uneven { f64::from(rng.u8(3..8) * 4) } else { 20.0 };
            let mut wall = Plane::new([x, y, ground], [to_x, to_y, ground + height]);
            if rng.u8(..3) != 0 {
                let at = [f64::from(rng.u8(..24)), [0.0, 0.0, 3.0][rng.usize(..3)]];
                wall.holes.push(Hole { at, size: [8.0, 8.0], open: rng.bool() });
            }
            [wall.casts, wall.receives_shadows] = [(); 2].map(|()| rng.u8(..12) != 0);
            scene.planes.extend((rng.u8(..8) != 0).then_some(wall));
        }
        let (at, height) = ([x + 12.0, y + 9.0, ground], f64::from(rng.u8(4..20)));
        match rng.u8(..5) {
            0 => scene.blocks.push(Block::new(at, [x + 18.0, y + 15.0, ground + height])),
            1 => scene.actors.push(Actor {
                at,
                shape: Shape::Cylinder(3.0),
                height,
                sprite: [8, 16],
            }),
            _ => {}
        }
    }
    scene
}

#[test]
fn a_lamp_among_small_rooms_draws_alike_with_and_without_the_cache() {
    for seed in seeds(0..24) {
        let rng = &mut Rng::with_seed(seed);
        let scene = rooms(rng);
        let compiled = scene.compile();
        let rig = |capacities: Capacities| Rig::with(&compiled, scene.screen, &capacities);
        let mut rigs = [rig(ROOMY.with(Pool::CacheEntries, 0)), rig(ROOMY)];
        let mut at = scene.camera;
        for step in 0..12 {
            // Some steps stay in one cell of the cache, and some end in line with walls and doors.
            let [x, y, z] = scene.camera;
            at = match rng.u8(..3) {
                0 => at.map(|it| it + rng.f64() * 3.0 - 1.0),
                1 => [x - 32.0, y - 32.0, z].map(|it| it + f64::from(rng.u8(..6) * 4)),
                _ => {
                    [x + rng.f64() * 64.0 - 32.0, y + rng.f64() * 64.0 - 32.0, z + rng.f64() * 24.0]
                }
            };
            let (toggled, soft) = (rng.u64(..), step == 11);
            let [plain, culled] = rigs.each_mut().map(|rig| {
                let light = rig.world.find_light(ElementId::named("light0")).unwrap();
                rig.world.light_mut(light).unwrap().set_position(vec3(at));
                rig.world.lighting_mut().unwrap().set_soft_shadows(soft);
                // Hidden pieces are looked for at an entry's second use, before the doors change.
                (0..2).for_each(|_| drop(rig.picture()));
                for (nth, hole) in rig.world.holes().collect::<Vec<_>>().into_iter().enumerate() {
                    rig.world.set_open(hole, toggled >> (nth % 64) & 1 != 0).ok();
                }
                rig.debug(DebugView::Light)
            });
            assert_same(&format!("cell-cache-{seed}-{step}"), &plain, &culled);
        }
    }
}
