//! The picture depends on the world alone: not on the cache, the memory or how the screen is cut.

use fastrand::Rng;
use isolume_assets::Image;
use isolume_core::{
    Band, Capacities, DebugView, Fx, Light, Point, Pool, Rect, Rgb, Scratch, World,
};
use isolume_tests::reference::{Block, Ingredients, Scene, random_scene};
use isolume_tests::{Project, ROOMY, Rig, assert_same, hall, vec3};

fn scenes(salt: u64) -> impl Iterator<Item = (u64, Scene)> {
    let ingredients = Ingredients { lamps: 3, suns: 1, actors: 4 };
    (0..12).map(move |seed| (seed, random_scene(salt << 32 | seed, ingredients)))
}

/// Lights that are where the scene put them have no use for the cache, so this moves them a little.
fn unbake_lights(world: &mut World<'_>) {
    for id in world.lights().map(|(id, _)| id).collect::<Vec<_>>() {
        let light = world.light_mut(id).unwrap();
        light.set_position(light.position() + vec3([0.5; 3]));
    }
}

#[test]
fn cold_warm_and_tiny_caches_draw_alike() {
    let mut hits = 0;
    for (seed, scene) in scenes(10) {
        let compiled = scene.compile();
        let mut rig = Rig::new(&compiled, scene.screen);
        unbake_lights(&mut rig.world);
        let cold = rig.picture();
        assert_same(&format!("warm-{seed}"), &cold, &rig.picture());
        hits += rig.renderer.stats().cache_hits();
        for (pool, capacity) in
            [(Pool::CacheEntries, 1), (Pool::CacheEntrySize, 8), (Pool::LightTables, 1)]
        {
            let mut rig = Rig::with(&compiled, scene.screen, &ROOMY.with(pool, capacity));
            unbake_lights(&mut rig.world);
            for _ in 0..2 {
                assert_same(&format!("{pool:?}-{seed}"), &cold, &rig.picture());
            }
        }
    }
    assert!(hits > 0, "the cache was never used");
}

#[test]
fn a_shared_frame_plans_the_same_picture_in_memory_of_its_own_and_is_counted() {
    // It is not cleared, and goes from scene to scene and from one size of pools to another.
    let mut memory = vec![0x5a5a_5a5a; ROOMY.renderer_words()];
    for (seed, scene) in scenes(11) {
        let (compiled, capacities) =
            (scene.compile(), [ROOMY, Capacities::SMALL][seed as usize / 2 % 2]);
        let Rig { world, renderer } = &mut Rig::with(&compiled, scene.screen, &capacities);
        unbake_lights(world);
        let (screen, width) = (Rect::of(world.screen()), scene.screen[0] as usize);
        let [mut expected, mut found] = [1, 2].map(|it| vec![it; width * scene.screen[1] as usize]);
        let scratch = &mut Scratch::new();
        renderer.frame(world).draw(scratch, &mut Band::new(screen, width, &mut expected).unwrap());
        for is_cleared in [false, false, true] {
            if is_cleared {
                renderer.clear_cache();
            }
            let (before, mut plans) = (renderer.stats(), 0);
            let mut frame = renderer.frame(world);
            let (shared, band) =
                (frame.share(), &mut Band::new(screen, width, &mut found).unwrap());
            assert!(shared.plans(&mut memory[..8], screen, |_| panic!("it has no room")).is_err());
            let stats = shared.plans(&mut memory[..shared.words()], screen, |plan| {
                plan.draw(scratch, band);
                plans += 1;
            });
            frame.merge_stats(&shared, &stats.unwrap());
            assert!(found == expected, "seed {seed}");
            assert_eq!(renderer.stats().plans(), before.plans() + plans);
            assert!(!is_cleared || renderer.stats().cache_misses() > before.cache_misses());
        }
    }
}

#[test]
fn a_cache_with_no_room_at_all_takes_a_light_with_nothing_near_it() {
    let compiled = hall(&[]);
    let expected = Rig::new(&compiled, [64, 64]).picture();
    for pool in [Pool::CacheEntries, Pool::CacheEntrySize] {
        let mut rig = Rig::with(&compiled, [64, 64], &ROOMY.with(pool, 0));
        // On the line of sight through the middle of the screen.
        let place = vec3([175.0 - 900.0, 155.0 + 900.0, 900.0]);
        rig.world.add_light(Light::new(place, Fx::from_int(20), Rgb::WHITE)).unwrap();
        assert_same(&format!("no-{pool:?}"), &expected, &rig.picture());
    }
}

#[test]
fn any_number_of_lamps_that_saturate_leave_the_same_shadow_edge() {
    let picture = |lamps: usize| {
        let lamp = "<light x='40' y='60' z='40' size='900' decay='50' intensity='100'/>";
        let compiled = Project::default().compile(&format!(
            "<scene projection='pixel' gridsize='16' levelsize='8'><head><light intensity='45'/></head><body>
               <floor width='160' height='160'/><camera x='100' y='90'/>
               <box x='64' y='64' sizex='32' sizey='32' sizez='16'/>{}
             </body></scene>",
            lamp.repeat(lamps)
        ));
        Rig::new(&compiled, [160, 96]).debug(DebugView::Light)
    };
    let expected = picture(2);
    for lamps in 3..=10 {
        assert_same(&format!("lamps-{lamps}"), &expected, &picture(lamps));
    }
}

#[test]
fn a_band_of_one_row_may_have_any_stride() {
    let compiled = hall(&[]);
    let Rig { world, renderer } = &mut Rig::new(&compiled, [64, 64]);
    world.lighting_mut().unwrap().set_soft_shadows(true);
    let [expected, found] = [64, usize::MAX].map(|stride| {
        let mut row = [0; 64];
        let band = &mut Band::new(Rect::new(0, 30, 64, 1), stride, &mut row).unwrap();
        renderer.frame(world).draw(&mut Scratch::new(), band);
        row
    });
    assert_eq!(expected, found);
}

pub fn shattered(rect: Rect, depth: u32, rng: &mut Rng) -> Vec<Rect> {
    let (left, top, width, height) = (rect.left(), rect.top(), rect.width(), rect.height());
    if depth == 0 || width < 2 || height < 2 {
        return vec![rect];
    }
    let (x, y) = (rng.u32(1..width), rng.u32(1..height));
    let halves = match rng.bool() {
        true => {
            [Rect::new(left, top, x, height), Rect::new(left + x as i32, top, width - x, height)]
        }
        false => {
            [Rect::new(left, top, width, y), Rect::new(left, top + y as i32, width, height - y)]
        }
    };
    halves.into_iter().flat_map(|half| shattered(half, depth - 1, rng)).collect()
}

#[test]
fn any_bands_or_rectangles_draw_alike() {
    for (seed, scene) in scenes(11) {
        let compiled = scene.compile();
        let mut rig = Rig::new(&compiled, scene.screen);
        rig.world.lighting_mut().unwrap().set_soft_shadows(seed % 3 == 0);
        let (whole, screen, width) =
            (rig.picture(), Rect::of(rig.world.screen()), scene.screen[0] as usize);
        let mut rng = Rng::with_seed(seed);
        let mut parts = shattered(screen, 6, &mut rng);
        rng.shuffle(&mut parts);
        assert_same(&format!("rectangles-{seed}"), &whole, &rig.picture_in(&parts));
        for rows in [1, 3, 16] {
            let mut indices = vec![0; whole.pixels().len()];
            let mut frame = rig.renderer.frame(&rig.world);
            let drawn =
                frame.bands(screen, &mut Scratch::new(), &mut vec![0; rows * width], |band| {
                    let rect = band.rect();
                    for (y, row) in (rect.top() as usize..).zip(band.rows()) {
                        indices[y * width + rect.left() as usize..][..row.len()]
                            .copy_from_slice(row);
                    }
                    Ok::<(), ()>(())
                });
            drawn.unwrap();
            assert_same(&format!("bands-{rows}-{seed}"), &whole, &rig.coloured(&indices));
        }
    }
}

#[test]
fn a_busy_view_is_drawn_in_smaller_pieces() {
    for (seed, mut scene) in scenes(12).take(6) {
        let [x, y, z] = scene.camera.map(f64::floor);
        let pitch = (12.0 / scene.scales()[0]).ceil();
        for n in 0..64 {
            let [x, y] =
                [(x, n % 8), (y, n / 8)].map(|(middle, step)| middle + pitch * f64::from(step - 4));
            scene.blocks.push(Block::new([x, y, z], [x + 3.0, y + 3.0, z + pitch]));
        }
        let compiled = scene.compile();
        let whole = Rig::new(&compiled, scene.screen).picture();
        let cramped = Capacities::SMALL.with(Pool::PlanPieces, 16).with(Pool::PlanOutlines, 64);
        for capacities in [Capacities::SMALL, cramped] {
            let mut rig = Rig::with(&compiled, scene.screen, &capacities);
            assert_same(&format!("busy-{seed}"), &whole, &rig.picture());
            assert!(rig.renderer.stats().plans() > 1, "the view was not busy enough");
        }
    }
}

#[test]
fn panning_by_any_amount_only_shifts_the_picture() {
    for (seed, scene) in scenes(13) {
        let compiled = scene.compile();
        let mut rig = Rig::new(&compiled, scene.screen);
        let landmark = |rig: &Rig<'_>| rig.world.to_screen(vec3(scene.camera)).unwrap();
        let middle = |picture: Image, by: Point| {
            picture.cropped(
                (16 + by.x) as u32,
                (16 + by.y) as u32,
                picture.width() - 32,
                picture.height() - 32,
            )
        };
        let (start, still) = (landmark(&rig), middle(rig.picture(), Point::zero()));
        for step in 1..14 {
            let [x, y, z] = scene.camera;
            let by = f64::from(step) * 0.23 / scene.zoom;
            rig.world.look_at(vec3([x + by, y + by * 0.8, z + by * 0.9]));
            assert_same(
                &format!("pan-{seed}"),
                &still,
                &middle(rig.picture(), landmark(&rig) - start),
            );
        }
    }
}
