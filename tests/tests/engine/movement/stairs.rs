//! Stairs are a slope to bodies and paths, and steps to light, sight and bullets.

use super::yard::*;
use isolume_core::*;
use isolume_tests::{Rig, compile};

/// Each way up, and the corners of a flight 64 long round (160, 160) and of the landing beyond it.
const WAYS: [(&str, [i32; 2], [i32; 2]); 4] = [
    ("+x", [1, 0], [192, 128]),
    ("-x", [-1, 0], [64, 128]),
    ("+y", [0, 1], [128, 192]),
    ("-y", [0, -1], [128, 64]),
];

fn flight(up: &str, [x, y]: [i32; 2], height: i32) -> String {
    let size = format!(r#"sizex="64" sizey="64" sizez="{height}""#);
    let landing = block([x, y, 0], [64, 64, height]);
    format!(r#"<stairs id="flight" src="White" x="128" y="128" {size} up="{up}"/>{landing}"#)
}

#[test]
fn every_body_goes_up_and_down_at_an_even_rate_and_never_leaves_the_ground() {
    for ((up, [x, y], landing), height) in WAYS.into_iter().zip([32, 64, 16, 96]) {
        let world = &mut yard(&flight(up, landing, height));
        for name in ["Walker", "Giant", "Mouse", "Robot", "Plank", "Raft"] {
            let body = spawn(world, name, v(160 - 64 * x, 160 - 64 * y, 0));
            let mut motion = Motion::default();
            for (way, end) in [(1, height), (-1, 0)] {
                for _ in 0..128 {
                    let before = place(world, body);
                    motion.set_level_velocity(v(60 * x, 60 * y, 0) * way);
                    world.simulate(body, &mut motion, &Physics::WALKER, 1, |_| {});
                    let moved = place(world, body) - before;
                    assert_eq!(moved.level(), v(x, y, 0) * way, "{name} {up} at {before:?}");
                    let rise = real(moved.z * way);
                    assert!((0.0..=f64::from(height) / 63.9).contains(&rise), "{name} {up} {rise}");
                    assert!(world.actor(body).unwrap().is_grounded(), "{name} {up} at {before:?}");
                }
                assert_eq!(place(world, body).z, Fx::from_int(end), "{name} {up}");
            }
            world.remove_actor(body);
        }
    }
}

#[test]
fn their_side_is_a_wall_where_it_is_too_high_to_step_on() {
    let world = &mut yard(&flight("+x", [192, 128], 32));
    let (high, low) =
        (spawn(world, "Walker", v(170, 110, 0)), spawn(world, "Walker", v(134, 110, 0)));
    let (end, events) = stroll(world, high, v(0, 60, 0), 40);
    assert_eq!(end, v(170, 124, 0));
    assert_eq!(collisions(&events)[0], Obstacle::Plane(Some(ElementId::named("flight"))));
    assert_eq!(stroll(world, low, v(0, 60, 0), 40).0, v(134, 150, 5));
}

#[test]
fn a_body_lands_on_them_and_stops_under_a_low_ceiling() {
    let world = &mut yard(&(flight("+x", [192, 128], 32) + &block([112, 128, 48], [96, 32, 8])));
    let (jumper, walker) =
        (spawn(world, "Walker", v(156, 180, 90)), spawn(world, "Walker", v(100, 140, 0)));
    assert_eq!(stroll(world, jumper, Vec3::ZERO, 60).0, v(156, 180, 16));
    assert_eq!(stroll(world, walker, v(60, 0, 0), 120).0, v(168, 140, 22));
}

#[test]
fn a_body_that_is_placed_on_a_tread_or_turns_there_stays_on_the_stairs() {
    let world = &mut yard(&flight("+x", [192, 128], 64));
    let cart = spawn(world, "Cart", v(158, 160, 32));
    for (degrees, height) in [(90, 33), (0, 40), (90, 33)] {
        world.actor_mut(cart).unwrap().set_heading(Angle::from_degrees(degrees));
        assert_eq!(stroll(world, cart, Vec3::ZERO, 10).0, v(158, 160, height));
    }
}

#[test]
fn a_crate_is_pushed_up_two_flights_that_meet() {
    let stairs = |x, z| {
        format!(r#"<stairs x="{x}" y="96" z="{z}" sizex="32" sizey="32" sizez="8" up="+x"/>"#)
    };
    let landing = block([160, 96, 0], [96, 32, 16]) + &block([128, 96, 0], [32, 32, 8]);
    let world = &mut yard(&(stairs(96, 0) + &stairs(128, 8) + &landing));
    let (walker, load) =
        (spawn(world, "Walker", v(60, 112, 0)), spawn(world, "Crate", v(80, 112, 0)));
    world.actor_mut(load).unwrap().set_pushable(true);
    assert_eq!(stroll(world, walker, v(47, 0, 0), 170).0.z, fx(16.0));
    assert_eq!(place(world, load).z, fx(16.0));
}

#[track_caller]
fn assert_walks_to(world: &mut World<'_>, body: ActorId, goal: Vec3, what: &str) {
    let (mut finder, mut waypoints) =
        (PathFinder::new(vec![PathNode::EMPTY; 3000]), [Vec3::ZERO; 32]);
    let route = finder.find(world, body, Trip::to(goal), &mut waypoints);
    let mut route = route.unwrap_or_else(|error| panic!("{what}: {error}"));
    let mut walk = (0..2000).map(|_| world.walk_route(body, &mut route, &waypoints, fx(70.0)));
    let end = walk.find(|&it| it != RouteProgress::Moving);
    let what =
        format!("{what}: at {:?} with {:?} to go", place(world, body), route.remaining(&waypoints));
    assert_eq!(end, Some(RouteProgress::Arrived), "{what}");
    assert!(place(world, body).level().distance(goal.level()) < Fx::ONE, "{what}");
}

#[test]
fn paths_lead_up_to_a_landing_back_to_the_middle_of_the_flight_and_down() {
    for ((up, _, [x, y]), height) in WAYS.into_iter().zip([32, 64, 48, 64]) {
        let world = &mut yard(&flight(up, [x, y], height));
        for name in ["Walker", "Giant", "Crate", "Cart"] {
            let (body, what) = (spawn(world, name, v(30, 290, 0)), format!("{name} {up}"));
            assert_walks_to(world, body, v(x + 32, y + 32, height), &what);
            assert_eq!(place(world, body).z, Fx::from_int(height), "{what}");
            assert_walks_to(world, body, v(160, 160, height / 2), &what);
            assert_walks_to(world, body, v(290, 30, 0), &what);
            world.remove_actor(body);
        }
    }
}

#[test]
fn a_path_finds_stairs_that_are_narrower_than_its_grid() {
    let body = r#"<floor width="160" height="160"/><box x="100" sizex="60" sizey="160" sizez="40"/>
<stairs x="50" y="73" sizex="50" sizey="2" sizez="40" up="+x"/>"#;
    let world = &mut world_of(compile("", body), Capacities::SMALL);
    let walker = spawn(world, "Walker", v(20, 20, 0));
    assert_walks_to(world, walker, v(130, 20, 40), "up");
    assert_walks_to(world, walker, v(20, 140, 0), "down");
}

#[test]
fn they_are_drawn_lit_and_seen_past_as_a_box_for_each_step_is() {
    let rest = r#"<floor src="Stone" width="96" height="96"/>
<light x="70" y="10" z="30" size="140" intensity="90"/><light x="10" y="80" z="30" size="90" intensity="60"/>"#;
    let step = |n: i32| {
        let (x, height) = (24 + 8 * n, 4 * n + 4);
        format!(
            r#"<box src="Brick" src5="Wood" x="{x}" y="32" sizex="8" sizey="24" sizez="{height}"/>"#
        )
    };
    let stairs = r#"<stairs src="Brick" top="Wood" x="24" y="32" sizex="48" sizey="24" sizez="24" up="+x"/>"#;
    let [flight, boxes] = [stairs.to_owned(), (0..6).map(step).collect()]
        .map(|it| compile(r#"<light intensity="25"/>"#, &format!("{rest}{it}")));
    let [mut flight, mut boxes] = [&flight, &boxes].map(|it| Rig::new(it, [200, 130]));
    assert!(flight.picture() == boxes.picture());
    let points =
        |rig: &Rig<'_>| rig.world.crossings(v(0, 40, 10), v(90, 40, 10)).next().unwrap().point;
    assert_eq!([points(&flight), points(&boxes)], [v(40, 40, 10); 2]);
}
