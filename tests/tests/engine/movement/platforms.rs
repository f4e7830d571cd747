//! Platforms follow their paths, carry their riders and crush nobody.

use super::yard::*;
use isolume_core::*;
use isolume_tests::Project;

fn raft(attributes: &str, points: &str) -> String {
    format!(
        r#"<platform id="raft" definition="Raft" x="100" y="100" speed="60" {attributes}>{points}</platform>"#
    )
}

fn the_raft(world: &World<'_>) -> ActorId {
    world.find_actor(ElementId::named("raft")).unwrap()
}

/// Has a walker stand still as some ticks pass, and gives where the raft ends.
fn wait(world: &mut World<'_>, walker: Option<ActorId>, ticks: u32) -> Vec3 {
    for _ in 0..ticks {
        walker.into_iter().for_each(|it| world.walk(it, Vec3::ZERO));
        world.advance();
    }
    place(world, the_raft(world))
}

#[test]
fn each_mode_visits_its_points_on_time() {
    let points = r#"<point x="130" wait="5"/><point z="40"/>"#;
    let (start, corner, end) = (v(100, 100, 0), v(130, 100, 0), v(130, 100, 40));
    let out = [(10, start), (30, corner), (5, corner), (40, end)];
    for (mode, rest) in [
        ("pingpong", vec![(10, end), (40, corner), (35, start), (11, v(101, 100, 0))]),
        ("loop", vec![(10, end), (51, start)]),
    ] {
        let world = &mut yard(&raft(&format!(r#"wait="10" mode="{mode}""#), points));
        for (ticks, expected) in out.into_iter().chain(rest) {
            assert_eq!(wait(world, None, ticks), expected, "{mode}");
        }
    }
    let world = &mut yard(&raft(r#"mode="once" running="false""#, points));
    assert_eq!(wait(world, None, 50), start);
    for expected in [end, start] {
        world.actor_mut(the_raft(world)).unwrap().set_running(true);
        assert_eq!(wait(world, None, 200), expected);
        assert!(!world.actor(the_raft(world)).unwrap().is_running());
    }
}

#[test]
fn riders_keep_their_places_on_every_leg() {
    let points = r#"<point x="170" y="133" z="51"/><point z="7"/><point x="60" z="30"/>"#;
    let world = &mut yard(&raft(r#"mode="loop""#, points));
    let (walker, load) =
        (spawn(world, "Walker", v(90, 90, 4)), spawn(world, "Crate", v(108, 108, 4)));
    world.actor_mut(load).unwrap().set_pushable(true);
    for tick in 0..700 {
        let deck = wait(world, Some(walker), 1) + v(0, 0, 4);
        let offsets = [walker, load].map(|it| place(world, it) - deck);
        assert_eq!(offsets, [v(-10, -10, 0), v(8, 8, 0)], "tick {tick}");
        assert!(world.actor(walker).unwrap().is_grounded());
    }
}

#[test]
fn it_waits_for_whoever_is_under_it_or_against_a_ceiling() {
    let world = &mut yard(&raft(r#"z="60""#, r#"<point z="0"/>"#));
    let walker = spawn(world, "Walker", v(100, 100, 0));
    assert_eq!(wait(world, Some(walker), 100), v(100, 100, 26));
    put(world, walker, v(200, 200, 0));
    assert_eq!(wait(world, None, 26), v(100, 100, 0));

    let world = &mut yard(&(raft("", r#"<point z="90"/>"#) + &block([96, 96, 64], [32, 32, 8])));
    let walker = spawn(world, "Walker", v(100, 100, 4));
    assert_eq!(wait(world, Some(walker), 100), v(100, 100, 34));
    assert_eq!(place(world, walker), v(100, 100, 38));
}

#[test]
fn it_pushes_a_walker_as_far_as_a_wall_and_goes_through_the_wall_itself() {
    let world = &mut yard(&(raft(r#"z="10""#, r#"<point x="260"/>"#) + &wall_y(192, 64, 96, "")));
    let walker = spawn(world, "Walker", v(140, 100, 0));
    assert_eq!(wait(world, Some(walker), 100), v(164, 100, 10));
    assert_eq!(place(world, walker), v(188, 100, 0));
    world.remove_actor(walker);
    assert_eq!(wait(world, None, 96), v(260, 100, 10));
}

#[test]
fn a_save_holds_its_progress_a_load_and_a_cameras_limits() {
    let [mut world, mut loaded] =
        [(); 2].map(|()| yard(&raft(r#"wait="20""#, r#"<point z="30"/>"#)));
    let (hero, load) =
        (spawn(&mut world, "Walker", v(100, 100, 4)), spawn(&mut world, "Crate", v(9, 9, 0)));
    world.pick_up(hero, load).unwrap();
    world.camera_mut(world.current_camera().unwrap()).unwrap().set_dead_zone(Size::new(30, 20));
    wait(&mut world, Some(hero), 55);
    let mut buffer = [0; 2048];
    loaded.load_from(world.save_to(&mut buffer, &mut ()).unwrap(), &mut ()).unwrap();
    assert_eq!([&mut world, &mut loaded].map(|it| wait(it, Some(hero), 25)), [v(100, 100, 20); 2]);
    assert_eq!((loaded.hash(), loaded.carried_by(hero)), (world.hash(), Some(load)));
}

#[test]
fn a_load_travels_and_a_platform_that_is_left_goes_on_the_way_it_was_going() {
    let xml = [raft("", r#"<point z="30"/>"#), String::new()]
        .map(|it| scene_xml(&format!("{FLOOR}{it}")));
    let compiled = Project::default().compiler(&[("test", &xml[0]), ("other", &xml[1])]).compile();
    let world = &mut world_of(compiled.unwrap(), Capacities::SMALL);
    let (hero, load) = (spawn(world, "Walker", v(20, 20, 0)), spawn(world, "Crate", v(50, 50, 0)));
    world.pick_up(hero, load).unwrap();
    assert_eq!(wait(world, None, 40), v(100, 100, 20));
    for scene in ["other", "test"] {
        world.travel(hero, SceneId::named(scene), v(30, 30, 0)).unwrap();
        world.advance();
        assert_eq!(place(world, load), v(30, 30, 26));
    }
    assert_eq!(wait(world, None, 4), v(100, 100, 15));
}

#[test]
fn a_scene_with_too_many_names_the_pool() {
    let compiled = scene(&raft("", r#"<point z="9"/>"#).replace(r#"id="raft""#, "").repeat(9));
    let mut memory = vec![0; Capacities::SMALL.world_words()];
    let mut world = World::new(compiled.pack(), &Capacities::SMALL, &mut memory).unwrap();
    assert_eq!(
        world.show(SceneId::named("test")),
        Err(Error::Full { pool: Pool::Platforms, capacity: 8 })
    );
}
