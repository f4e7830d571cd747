//! Walkers who meet wait, give way and all arrive.

use crate::field::*;
use fastrand::Rng;
use isolume_core::*;
use isolume_tests::seeds;

const CROWD: Capacities = CAPACITIES
    .with(Pool::Actors, 128)
    .with(Pool::Entities, 128)
    .with(Pool::Parts, 2048)
    .with(Pool::PathNodes, 2048);

/// A wall across the field at `x`, with a doorway in its middle. A walker is 8 wide.
fn wall(x: i32, doorway: i32) -> String {
    format!(
        r#"<wall src="White" x="{x}" size="320" height="64" direction="vertical">
<hole u="{}" v="0" width="{doorway}" height="40" open="true"/></wall>"#,
        160 - doorway / 2
    )
}

/// A passage from x = 112 to 208, too narrow to pass in.
fn passage() -> String {
    let side = |y: i32| {
        let post = |n: i32| format!(r#"<object definition="Chest" x="{}" y="{y}"/>"#, 118 + 12 * n);
        (0..8).map(post).collect::<String>()
    };
    wall(112, 12) + &side(148) + &side(172)
}

/// Sends a walker from each start to its goal, and gives the ticks that they all took.
#[track_caller]
fn assert_all_arrive(world: &mut World<'_>, trips: &[(Vec3, Vec3)], context: &str) -> u32 {
    let send = |&(start, goal): &(Vec3, Vec3)| {
        let mut walker = world.spawn_entity(WALKER, start).unwrap();
        walker.order(Task::GoTo(goal)).unwrap();
        walker.id()
    };
    let (walkers, mut ticks): (Vec<_>, _) = (trips.iter().map(send).collect(), 0);
    while world.entities().any(|it| it.task().is_some()) && ticks < 12_000 {
        run(world, 10);
        ticks += 10;
        for (n, &one) in walkers.iter().enumerate() {
            let is_clear =
                |&other: &ActorId| at(world, one).distance(at(world, other)) > Fx::lit("7.9");
            assert!(walkers[..n].iter().all(is_clear), "{context}: two walkers overlap");
        }
    }
    let late = walkers
        .iter()
        .zip(trips)
        .filter(|(id, trip)| at(world, **id).distance(trip.1) > Fx::lit("0.1"));
    let late: Vec<_> =
        late.map(|(&id, _)| (at(world, id), world.entity(id).unwrap().task())).collect();
    assert!(late.is_empty(), "{context}: after {ticks} ticks, {} are late: {late:?}", late.len());
    ticks
}

/// From places 24 apart on the left to their mirror images, and for every `opposed`th the other way.
fn crossing(count: i32, opposed: i32, random: &mut Rng) -> Vec<(Vec3, Vec3)> {
    let trip = |n: i32| {
        let (x, y) =
            (12 + n / 13 * 18 + random.i32(0..2), 12 + (n * 5 % 13) * 24 + random.i32(0..4));
        let (left, right) = (v(x, y, 0), v(320 - x, 320 - y, 0));
        if n % opposed == opposed - 1 { (right, left) } else { (left, right) }
    };
    (0..count).map(trip).collect()
}

#[test]
fn two_who_meet_in_a_doorway_both_get_through() {
    for seed in seeds(0..40) {
        let random = &mut Rng::with_seed(seed);
        let world = &mut field("", &wall(160, random.i32(10..18)));
        let mut y = || 160 + random.i32(-60..=60) * (seed % 3) as i32;
        let trips = [(v(40, y(), 0), v(260, y(), 0)), (v(280, y(), 0), v(60, y(), 0))];
        let ticks = assert_all_arrive(world, &trips, &format!("seed {seed}"));
        assert!(ticks < 720, "seed {seed} took {ticks} ticks");
    }
}

#[test]
fn crowds_get_through_a_doorway_one_way_and_both_ways() {
    for seed in seeds(0..1) {
        for (count, opposed, doorway) in [(100, 999, 26), (100, 999, 12), (60, 2, 26), (30, 2, 12)]
        {
            let world = &mut field_with("", &wall(160, doorway), CROWD);
            let trips = crossing(count, opposed, &mut Rng::with_seed(seed));
            assert_all_arrive(world, &trips, &format!("seed {seed}, {count} by {doorway}"));
        }
    }
}

#[test]
fn those_who_meet_in_a_long_passage_take_turns() {
    for seed in seeds(0..3) {
        for count in [2, 5, 10] {
            let world = &mut field_with("", &passage(), CROWD);
            let trips = crossing(count, 2, &mut Rng::with_seed(seed));
            assert_all_arrive(world, &trips, &format!("seed {seed}, {count}"));
        }
    }
}

#[test]
fn one_who_is_in_a_dead_end_is_let_out_first() {
    let body = passage() + r#"<object definition="Chest" x="208" y="160"/>"#;
    let trips = [(v(90, 160, 0), v(196, 160, 0)), (v(180, 160, 0), v(40, 100, 0))];
    for trips in [trips, [trips[1], trips[0]]] {
        assert_all_arrive(&mut field("", &body), &trips, "the dead end");
    }
}

#[test]
fn a_walker_waits_a_while_for_someone_who_stands_in_the_doorway() {
    for (ticks, gets_through) in [(200, true), (900, false)] {
        let world = &mut field("", &wall(160, 12));
        let (guard, walker) = (spawn(world, "Walker", 160, 160), spawn(world, "Walker", 120, 160));
        world.wake(walker).unwrap().order(Task::GoTo(v(200, 160, 0))).unwrap();
        let failures = run(world, ticks).count(|it| matches!(it, EntityEvent::Failed(_)));
        assert_eq!((at(world, guard), failures), (v(160, 160, 0), usize::from(!gets_through)));
        world.remove_actor(guard);
        run(world, 300);
        assert_eq!(at(world, walker) == v(200, 160, 0), gets_through);
    }
}

#[test]
fn actors_that_the_game_walks_along_routes_give_way_too() {
    let world = &mut field("", &wall(160, 12));
    let mut walkers = [(40, 260), (280, 60)].map(|(from, to)| {
        (world.spawn(WALKER, v(from, 160, 0)).unwrap(), Route::new(1), [v(to, 160, 0)])
    });
    let mut finder = PathFinder::new([PathNode::EMPTY; 256]);
    let mut paths = walkers.map(|it| [it.2[0]; 8]);
    for _ in 0..900 {
        for ((id, route, [goal]), path) in walkers.iter_mut().zip(&mut paths) {
            if world.walk_route(*id, route, path, n(60)) == RouteProgress::Blocked {
                *route = finder.find(world, *id, Trip::to(*goal), path).unwrap();
            }
        }
        world.advance();
    }
    assert!(walkers.iter().all(|it| at(world, it.0).distance(it.2[0]) < Fx::lit("0.1")));
}

#[test]
fn an_aspect_hears_of_every_event_however_many_one_move_has() {
    let coins = r#"<object definition="Chest" x="22" y="20" solid="false"/>"#.repeat(40);
    for (parts, expected) in [(48, Ok(())), (46, Err(full(Pool::Parts, 46)))] {
        let world =
            &mut field_with("", &(coins.clone() + HERO), CAPACITIES.with(Pool::Parts, parts));
        let (hero, mut log) = (find(world, "hero"), Log::default());
        world.wake(hero).unwrap().set_velocity(v(60, 0, 0));
        assert_eq!(world.tick_entities(&mut [&mut log]), expected);
        let met = log.0.iter().filter_map(|it| match it.2 {
            EntityEvent::Body(BodyEvent::WalkOver { over: Obstacle::Actor(coin), .. }) => {
                Some(coin)
            }
            _ => None,
        });
        assert_eq!(
            met.collect::<std::collections::HashSet<_>>().len(),
            usize::from(16 + parts / 2)
        );
        assert_eq!(say(world, "get /sys/servers/game parts"), "0");
    }
}
