//! Numbers, pools, cameras and scenes, through the public API.

use fastrand::Rng;
use isolume_core::{
    Angle, Capacities, DefinitionId, ElementId, Error, Fx, Light, Point, Pool, Rgb, SceneId, Vec3,
    World,
};
use isolume_tests::{Project, Rig, compile, fx, vec3};
use std::f64::consts::TAU;

const WALKER: DefinitionId = DefinitionId::named("Walker");

fn float(value: Fx) -> f64 {
    f64::from(value.to_bits()) / 65_536.0
}

#[test]
fn vectors_and_angles_are_right_across_the_largest_scene() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..20_000 {
        let reach = 16_384.0 / f64::from(1 << rng.u32(..20));
        let vector = vec3([0; 3].map(|_| (2.0 * rng.f64() - 1.0) * reach));
        let [x, y, z] = <[Fx; 3]>::from(vector).map(float);
        let length = x.hypot(y).hypot(z);
        assert!((float(vector.length()) - length).abs() < 2e-5, "{vector:?}");
        let off = vector.heading()
            - Angle::from_bits((y.atan2(x) / TAU * 65_536.0).round() as i32 as u16);
        assert!((off.to_bits() as i16).abs() <= 1, "{vector:?}");
        if length > 1.0 {
            assert!((float(vector.with_length(Fx::ONE).dot(vector)) / length - 1.0).abs() < 1e-3);
        }
    }
    for bits in 0..=u16::MAX {
        let (angle, radians) = (Angle::from_bits(bits), f64::from(bits) / 65_536.0 * TAU);
        assert!((float(angle.sin()) - radians.sin()).abs() <= 1.0 / 65_536.0, "{bits}");
        assert!((float(angle.cos()) - radians.cos()).abs() <= 1.0 / 65_536.0, "{bits}");
    }
}

#[test]
fn arithmetic_saturates() {
    let results =
        [Fx::MAX + Fx::ONE, -Fx::MIN, Fx::MIN * Fx::MIN, Fx::ONE / Fx::ZERO, Fx::MIN / -1];
    assert_eq!(results, [Fx::MAX; 5]);
    assert_eq!(Vec3::new(Fx::MIN, Fx::MIN, Fx::MIN).length(), Fx::MAX);
}

#[test]
fn each_pool_fills_then_names_itself() {
    let compiled = compile("", r#"<floor width="64" height="64"/>"#);
    let small =
        Capacities::SMALL.with(Pool::Actors, 3).with(Pool::Lights, 3).with(Pool::Cameras, 4);
    let mut world = Rig::with(&compiled, [8, 8], &small).world;
    let light = Light::new(Vec3::ZERO, Fx::ONE, Rgb::WHITE);
    let mut add = || {
        [
            world.spawn(WALKER, Vec3::ZERO).err(),
            world.add_light(light).err(),
            world.add_camera(Vec3::ZERO).err(),
        ]
    };
    assert_eq!([add(), add(), add()], [[None; 3]; 3]);
    let full = |pool| Some(Error::Full { pool, capacity: small.of(pool) });
    assert_eq!(add(), [Pool::Actors, Pool::Lights, Pool::Cameras].map(full));
    assert!(full(Pool::Lights).unwrap().to_string().contains("lights is full at 3"));

    let (old, _) = world.actors().next().unwrap();
    assert!(world.remove_actor(old) && !world.remove_actor(old));
    let new = world.spawn(WALKER, Vec3::ZERO).unwrap();
    assert!(world.actor(old).is_none() && world.actor(new).is_some());
}

#[test]
fn scenes_keep_their_state_and_load_whole_or_not_at_all() {
    let scene = |characters: usize| {
        let body = r#"<character definition="Walker" x="9"/>"#.repeat(characters);
        format!(
            r#"<scene><head><definitions src="kit.xml"/></head><body><light id="lamp"/>{body}</body></scene>"#
        )
    };
    let project = Project::default();
    let compiled = project
        .compiler(&[("a", &scene(1)), ("b", &scene(1)), ("crowd", &scene(2))])
        .compile()
        .unwrap();
    let mut world = Rig::with(&compiled, [8, 8], &Capacities::SMALL.with(Pool::Actors, 3)).world;
    let [a, b, crowd] = ["a", "b", "crowd"].map(SceneId::named);
    let lamp = world.find_light(ElementId::named("lamp")).unwrap();
    world.light_mut(lamp).unwrap().set_on(false);
    world.show(b).unwrap();
    assert_eq!(world.show(crowd), Err(Error::Full { pool: Pool::Actors, capacity: 3 }));
    assert_eq!((world.scene(), world.peak(Pool::Lights)), (Some(b), Some(2)));

    world.show(a).unwrap();
    assert_eq!(
        world.lights().map(|(id, light)| (id, light.is_on())).collect::<Vec<_>>(),
        [(lamp, false)]
    );
    world.unload(b);
    assert_eq!(world.show(crowd), Ok(()));
}

fn on_screen(world: &World<'_>, id: &str) -> Point {
    let actor = world.find_actor(ElementId::named(id)).unwrap();
    world.to_screen(world.actor(actor).unwrap().position()).unwrap()
}

#[test]
fn cameras_switch_and_a_followed_sprite_never_jitters() {
    let compiled = Project::default().compile(
        r#"<scene><head><definitions src="kit.xml"/></head><body>
        <camera id="chase" x="103.3" y="98.1" z="11.7" follow="hero"/><camera id="fixed" x="100" y="100"/>
        <character id="hero" definition="Walker" x="100" y="100"/></body></scene>"#,
    );
    let mut world = Rig::new(&compiled, [240, 240]).world;
    let (hero, start) =
        (world.find_actor(ElementId::named("hero")).unwrap(), on_screen(&world, "hero"));
    for step in 0..300 {
        let place = vec3([100.0 + f64::from(step) * 0.137, 100.0 + f64::from(step) * 0.053, 0.0]);
        world.actor_mut(hero).unwrap().set_position(place);
        assert_eq!(on_screen(&world, "hero"), start);
    }
    let (chase, fixed) =
        (world.current_camera().unwrap(), world.find_camera(ElementId::named("fixed")).unwrap());
    assert!(!world.remove_camera(chase));
    world.switch_camera(fixed).unwrap();
    assert!(world.remove_camera(chase) && on_screen(&world, "hero").x > start.x + 30);

    let camera = world.camera_mut(fixed).unwrap();
    camera.set_elasticity(3);
    camera.follow(hero, Vec3::ZERO);
    let gap = |world: &World<'_>| {
        world.camera_position(fixed).unwrap().distance(world.actor(hero).unwrap().position())
    };
    let before = gap(&world);
    world.advance();
    assert!((gap(&world) - before * fx(0.75)).abs() < fx(0.01));
    (0..100).for_each(|_| world.advance());
    assert_eq!(gap(&world), Fx::ZERO);
}

#[test]
fn nothing_that_a_game_can_ask_for_makes_drawing_panic() {
    let compiled = isolume_tests::gallery();
    let mut rig = Rig::with(&compiled, [61, 47], &Capacities::SMALL);
    let mut rng = Rng::with_seed(2);
    let mut wild = move |usual: i32| match rng.u8(..8) {
        0 => [Fx::MIN, Fx::MAX, Fx::ZERO, Fx::EPSILON][rng.usize(..4)],
        1 => Fx::from_bits(rng.i32(..)),
        2 => Fx::from_int(rng.i32(0..usual.max(16)) & !15),
        _ => Fx::from_bits(rng.i32(0..usual << 16)),
    };
    let actors: Vec<_> = rig.world.actors().map(|(id, _)| id).collect();
    let lights: Vec<_> = rig.world.lights().map(|(id, _)| id).collect();
    for round in 0..1500 {
        let actor = rig.world.actor_mut(actors[round % actors.len()]).unwrap();
        actor.set_position(Vec3::new(wild(200), wild(200), wild(20)));
        actor.set_scale(wild(2));
        let light = rig.world.light_mut(lights[round % lights.len()]).unwrap();
        light.set_position(Vec3::new(wild(200), wild(200), wild(60)));
        light.set_size(wild(200));
        light.set_decay(wild(1));
        rig.world.look_at(Vec3::new(wild(200), wild(200), wild(1)));
        rig.picture();
    }
    assert_eq!(rig.renderer.stats().dropped(), 0);
}
