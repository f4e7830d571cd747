//! What the compiler bakes, and what the renderer culls, changes no pixel.

use fastrand::Rng;
use isolume_assets::{Compiled, Compiler, Image};
use isolume_core::format::PieceFlags;
use isolume_core::format::{BakedScene, Header, Record, Section, checksum};
use isolume_core::{
    Capacities, DebugView, DefinitionId, Fx, Light, Pack, Pool, Rgb, Shadows, World,
};
use isolume_tests::reference::{Block, Ingredients, Plane, Scene, assert_agrees, random_scene};
use isolume_tests::{ROOMY, Rig, assert_same, bench_scene, fx, gallery, hall, seeds, vec3};

/// The same pack with its baked data under a tag that the engine ignores.
fn unbaked(compiled: &Compiled) -> Pack<'static> {
    let words = vec![0_u32; compiled.bytes().len() / 4].leak();
    let bytes: &mut [u8] = bytemuck::cast_slice_mut(words);
    bytes.copy_from_slice(compiled.bytes());
    let (header, body) = bytes.split_at_mut(size_of::<Header>());
    let header: &mut Header = bytemuck::from_bytes_mut(header);
    let directory = &mut body[..header.sections as usize * size_of::<Section>()];
    let mut sections = bytemuck::cast_slice_mut::<u8, Section>(directory).iter_mut();
    sections.find(|it| it.tag == BakedScene::TAG).expect("baked data").tag = *b"NONE";
    header.checksum = checksum(body);
    Pack::open(bytes).unwrap()
}

/// Changes a few lights, doors and actors, in the same way for the same seed.
fn meddle(world: &mut World<'_>, seed: u64) {
    let rng = &mut Rng::with_seed(seed);
    let nudge = |rng: &mut Rng| vec3([(); 3].map(|()| rng.f64() * 12.0 - 6.0));
    for id in world.lights().map(|(id, _)| id).collect::<Vec<_>>() {
        let light = world.light_mut(id).unwrap();
        match rng.u8(..12) {
            0 => light.set_on(!light.is_on()),
            1 => light.set_colour(Rgb::hex(rng.u32(..))),
            2 => light.set_decay(fx(rng.f64())),
            3 => light.set_size(light.size() * fx(0.5 + rng.f64())),
            4 => light.set_flicker(fx(rng.f64())),
            5 => light.set_position(light.position() + nudge(rng)),
            _ => {}
        }
    }
    for hole in world.holes().collect::<Vec<_>>() {
        world.set_open(hole, rng.bool()).ok();
    }
    for id in world.actors().map(|(id, _)| id).collect::<Vec<_>>() {
        let actor = world.actor_mut(id).unwrap();
        match rng.u8(..8) {
            0 => actor.set_shadows(rng.choice([Shadows::Blob, Shadows::Silhouette])),
            1 => actor.set_see_through(rng.bool()),
            2 | 3 => actor.set_position(actor.position() + nudge(rng).level()),
            _ => {}
        }
    }
    if rng.u8(..8) == 0 {
        let lighting = world.lighting_mut().unwrap();
        lighting.set_soft_shadows(!lighting.soft_shadows());
    }
    world.advance();
}

/// Compares the two packs as the scene starts, and after each of a few changes.
fn check(name: &str, compiled: &Compiled, size: [u32; 2], seed: u64) {
    assert!(!compiled.pack().tables().fragments.is_empty(), "{name} was not baked");
    let roomy = ROOMY.with(Pool::Lights, 128);
    let small = Capacities::SMALL.with(Pool::Lights, 128).with(Pool::Actors, 128);
    let mut rigs = [Rig::with(compiled, size, &small), Rig::of(unbaked(compiled), size, &roomy)];
    for step in 0..4 {
        let [baked, live] = rigs.each_mut().map(|rig| {
            let pictures = [rig.picture(), rig.debug(DebugView::Light)];
            meddle(&mut rig.world, seed * 4 + step);
            pictures
        });
        for (baked, live) in baked.iter().zip(&live) {
            assert_same(&format!("baking-{name}-{step}"), live, baked);
        }
    }
}

#[test]
fn random_scenes_draw_alike_baked_and_unbaked() {
    for seed in seeds(0..24) {
        let scene = random_scene(30 << 32 | seed, Ingredients { lamps: 4, suns: 1, actors: 4 });
        check(&seed.to_string(), &scene.compile(), scene.screen, seed);
    }
}

/// Blocks of a few heights side by side, as a tile editor makes them, with a rug on some.
fn tiled_scene(seed: u64) -> Scene {
    let mut scene = random_scene(32 << 32 | seed, Ingredients { lamps: 3, suns: 1, actors: 4 });
    let (rng, [x, y, z]) = (&mut Rng::with_seed(seed), scene.camera.map(f64::floor));
    let side = (16.0 / scene.scales()[0]).ceil();
    let (low, step) = (scene.planes[0].min[2], (side / 4.0).ceil());
    for nth in 0..36 {
        let [x, y] =
            [(x, nth % 6), (y, nth / 6)].map(|(middle, n)| middle + side * f64::from(n - 3));
        let top = z.min(low + step) + step * f64::from(rng.u8(1..3));
        scene.blocks.push(Block::new([x, y, low], [x + side, y + side, top]));
        if rng.u8(..12) == 0 {
            scene.planes.push(Plane::new([x, y, top], [x + step, y + side, top]));
        }
    }
    scene
}

#[test]
fn tiles_that_are_merged_draw_as_they_do_apart() {
    let mut merged = 0;
    for seed in seeds(0..12) {
        let scene = tiled_scene(seed);
        let compiled = scene.compile();
        let pack = compiled.pack();
        let (fragments, pieces) = (pack.tables().fragments, pack.tables().pieces);
        merged += fragments
            .iter()
            .filter(|it| !pieces[usize::from(it.piece)].flags.contains(PieceFlags::DRAWN))
            .count();
        // The ray caster is slow with so many blocks.
        if seed % 12 == 0 {
            assert_agrees(&format!("tiles-{seed}"), &scene, &mut Rig::new(&compiled, scene.screen));
        }
        check(&format!("tiles-{seed}"), &compiled, scene.screen, seed);
    }
    assert!(merged > 20, "only {merged} fragments stand for several pieces");
}

#[test]
fn the_benchmark_worlds_draw_alike_baked_and_unbaked() {
    check("gallery", &gallery(), [240, 240], 0);
    for name in ["dungeon", "village", "terraces", "crypt"] {
        let compiled = Compiler::new().scene(bench_scene(&format!("{name}.xml"))).compile();
        check(name, &compiled.unwrap(), [240, 240], 1);
    }
}

#[test]
fn an_actor_that_grows_or_a_light_that_swells_far_off_comes_into_view() {
    let compiled = hall(&[]);
    let changes: [fn(&mut World<'_>); 2] = [
        |world| {
            let giant = world.spawn(DefinitionId::named("Walker"), vec3([95.0, 235.0, 0.0]));
            world.actor_mut(giant.unwrap()).unwrap().set_scale(fx(4.0));
        },
        |world| {
            let far = Light::new(vec3([400.0, 900.0, 1500.0]), fx(4000.0), Rgb::WHITE);
            world.add_light(far).unwrap();
        },
    ];
    for (nth, change) in changes.into_iter().enumerate() {
        let [large, small] = [[480, 480], [32, 24]].map(|size| {
            let mut rig = Rig::new(&compiled, size);
            let middle = |it: Image| it.cropped(size[0] / 2 - 16, size[1] / 2 - 12, 32, 24);
            let before = middle(rig.picture());
            change(&mut rig.world);
            let after = middle(rig.picture());
            assert!(after.pixels() != before.pixels(), "change {nth} does not show");
            after
        });
        assert_same(&format!("far-off-{nth}"), &large, &small);
    }
}

#[test]
fn a_small_screen_shows_the_lights_and_shadows_that_come_from_outside_it() {
    for seed in seeds(0..24) {
        let scene = random_scene(31 << 32 | seed, Ingredients { lamps: 3, suns: 1, actors: 8 });
        let compiled = scene.compile();
        let [large, small] = [[320, 256], [32, 24]].map(|size| {
            let mut rig = Rig::new(&compiled, size);
            let low = vec3(scene.camera) + vec3([-40.0, 10.0, -2.0]);
            rig.world.add_light(Light::new(low, Fx::from_int(150), Rgb::hex(0x60_6060))).unwrap();
            meddle(&mut rig.world, seed);
            let picture = rig.picture();
            picture.cropped(size[0] / 2 - 16, size[1] / 2 - 12, 32, 24)
        });
        assert_same(&format!("culling-{seed}"), &large, &small);
    }
}
