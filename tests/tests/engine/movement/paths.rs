//! Searching for paths and walking them.

use super::yard::*;
use isolume_core::*;

pub fn search(world: &World, id: ActorId, trip: Trip) -> Result<Vec<Vec3>, PathError> {
    let mut waypoints = [Vec3::ZERO; 64];
    let route =
        PathFinder::new(vec![PathNode::EMPTY; 4000]).find(world, id, trip, &mut waypoints)?;
    Ok(route.remaining(&waypoints).to_vec())
}

/// Follows waypoints to the end, and says how that went and how often it hit something's side.
pub fn follow(
    world: &mut World,
    id: ActorId,
    waypoints: &[Vec3],
    speed: Fx,
    ticks: u32,
) -> (RouteProgress, u32) {
    let (mut route, mut motion, mut bumps) = (Route::new(waypoints.len()), Motion::default(), 0);
    for _ in 0..20_000 {
        match route.follow(world, id, &mut motion, waypoints, speed, ticks) {
            RouteProgress::Moving => {
                world.simulate(id, &mut motion, &Physics::WALKER, ticks, |event| {
                    bumps += u32::from(
                        matches!(event, BodyEvent::Collide { normal, .. } if normal.z == Fx::ZERO),
                    );
                })
            }
            end => return (end, bumps),
        }
    }
    panic!("it walks for ever");
}

#[track_caller]
pub fn assert_walks_to(world: &mut World, id: ActorId, trip: Trip, end: Vec3) {
    let waypoints = search(world, id, trip).unwrap();
    assert_eq!(
        (follow(world, id, &waypoints, fx(90.0), 1), place(world, id)),
        ((RouteProgress::Arrived, 0), end)
    );
}

#[test]
fn every_path_can_be_walked() {
    let (mut found, mut with_corners, mut climbing) = (0, 0, 0);
    for seed in 100..130 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (xml, solids) = clutter(random);
        let world = &mut yard(&xml);
        for (case, name) in
            ["Walker", "Cart", "Robot", "Giant", "Mouse", "Plank"].repeat(4).into_iter().enumerate()
        {
            let id = spawn(world, name, Vec3::ZERO);
            put_somewhere(world, id, if random.bool() { 0 } else { 70 }, &solids, random);
            stroll(world, id, Vec3::ZERO, 40);
            let (start, goal) = (
                place(world, id),
                Vec3::new(between(random, 0.0, 320.0), between(random, 0.0, 320.0), Fx::ZERO),
            );
            let trip =
                Trip::to(goal).at_any_height().dropping(fx(if case % 4 == 0 { 64.0 } else { 0.0 }));
            match search(world, id, trip) {
                Ok(waypoints) => {
                    let (speed, ticks) =
                        (between(random, 20.0, 500.0), random.choice([1, 1, 4]).unwrap());
                    let (progress, _) = follow(world, id, &waypoints, speed, ticks);
                    let end = place(world, id);
                    let context = format!(
                        "seed {seed} case {case}: {name} from {start:?} by {waypoints:?} is at {end:?}"
                    );
                    assert_eq!(progress, RouteProgress::Arrived, "{context}");
                    // A turning box is planned for as the cylinder round it, which may graze a step.
                    let slack = fx(if name == "Cart" { 8.0 } else { 0.0 });
                    assert!((end.z - waypoints.last().unwrap().z).abs() <= slack, "{context}");
                    assert!(end.level().distance(goal) < fx(0.01), "{context}");
                    found += 1;
                    with_corners += i32::from(waypoints.len() > 1);
                    climbing += i32::from(waypoints.iter().any(|it| it.z != start.z));
                }
                Err(error) => assert_eq!(error, PathError::NoPath),
            }
            world.remove_actor(id);
        }
    }
    assert!(
        found > 400 && with_corners > 200 && climbing > 40,
        "{found}, {with_corners}, {climbing}"
    );
}

#[test]
fn a_maze_has_a_path_exactly_when_a_flood_fill_finds_one_and_no_corner_is_cut() {
    for seed in 0..8 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let cells = || (0..20).flat_map(|x| (0..20).map(move |y| (x, y)));
        let filled: Vec<_> =
            cells().filter(|&it| it != (10, 10) && random.u8(..100) < 33).collect();
        let xml: String =
            filled.iter().map(|(x, y)| block([16 * x, 16 * y, 0], [16, 16, 32])).collect();
        let (mut reached, mut next) = (vec![(10, 10)], 0);
        while let Some(&(x, y)) = reached.get(next) {
            let is_new = |it: &(i32, i32)| {
                (it.0 - x).abs() + (it.1 - y).abs() == 1
                    && !filled.contains(it)
                    && !reached.contains(it)
            };
            let more: Vec<_> = cells().filter(is_new).collect();
            reached.extend(more);
            next += 1;
        }
        let world = &mut yard(&xml);
        let id = spawn(world, "Walker", Vec3::ZERO);
        for _ in 0..20 {
            let (x, y) = (random.i32(0..20), random.i32(0..20));
            let goal = v(16 * x + 8, 16 * y + 8, 0);
            put(world, id, v(168, 168, 0));
            let path = search(world, id, Trip::to(goal));
            assert_eq!(path.is_ok(), reached.contains(&(x, y)), "seed {seed}: {goal:?}");
            let corners: Vec<_> =
                [v(168, 168, 0)].into_iter().chain(path.unwrap_or_default()).collect();
            for (leg, n) in corners.windows(2).flat_map(|leg| (0..200).map(move |n| (leg, n))) {
                put(world, id, leg[0] + (leg[1] - leg[0]) * Fx::ratio(n, 200));
                for &(x, y) in &filled {
                    let solid =
                        Bounds::between(v(16 * x, 16 * y, 0), v(16 * x + 16, 16 * y + 16, 32));
                    assert!(
                        depth_in(&world.actor_bounds(id).unwrap(), true, &solid) < 0.02,
                        "seed {seed}: {leg:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn open_ground_is_one_straight_line_and_a_wall_adds_few_corners() {
    let world = &mut yard(&wall_y(160, 0, 160, ""));
    let id = spawn(world, "Walker", v(20, 20, 0));
    assert_eq!(search(world, id, Trip::to(v(20, 20, 0))), Ok(vec![]));
    assert_eq!(search(world, id, Trip::to(v(133, 301, 0))), Ok(vec![v(133, 301, 0)]));
    assert!((2..=3).contains(&search(world, id, Trip::to(v(300, 20, 0))).unwrap().len()));
    assert_eq!(search(world, id, Trip::to(v(400, 20, 0))), Err(PathError::NoPath));
}

#[test]
fn a_doorway_off_the_grid_is_used_if_it_is_open_and_the_body_fits() {
    for (width, height, name, fits) in [
        (8, 26, "Walker", true),
        (7, 40, "Walker", false),
        (20, 25, "Walker", false),
        (25, 48, "Giant", true),
        (23, 48, "Giant", false),
        (9, 30, "Robot", true),
    ] {
        let hole = format!(r#"<hole u="93" v="0" width="{width}" height="{height}"/>"#);
        let world = &mut yard(&wall_x(0, 96, 320, &hole));
        let (id, goal) = (spawn(world, name, v(250, 40, 0)), v(250, 200, 0));
        assert_eq!(search(world, id, Trip::to(goal)), Err(PathError::NoPath));
        world.set_open(world.holes().next().unwrap(), true).unwrap();
        match fits {
            true => assert_walks_to(world, id, Trip::to(goal), goal),
            false => assert_eq!(search(world, id, Trip::to(goal)), Err(PathError::NoPath)),
        }
    }
}

#[test]
fn a_wide_body_finds_the_middle_of_a_gap_two_cells_wide() {
    let world = &mut yard(&(wall_x(0, 96, 96, "") + &wall_x(128, 96, 192, "")));
    let id = spawn(world, "Giant", v(250, 40, 0));
    assert_walks_to(world, id, Trip::to(v(250, 200, 0)), v(250, 200, 0));
}

#[test]
fn stairs_lead_to_the_storey_above_and_a_ledge_is_dropped_from_only_on_request() {
    let stairs: String = (0..4).map(|n| block([96 + 16 * n, 0, 0], [16, 32, 8 + 8 * n])).collect();
    let loft = r#"<floor src="White" x="160" z="32" width="160" height="160"/>"#;
    let world = &mut yard(&(stairs + loft));
    let id = spawn(world, "Walker", v(250, 100, 0));
    let stiff = Trip::to(v(250, 100, 32)).with_physics(Physics::WALKER.with_step(fx(7.0)));
    assert_eq!(search(world, id, stiff), Err(PathError::NoPath));
    assert_walks_to(world, id, Trip::to(v(250, 100, 32)), v(250, 100, 32));
    assert!(search(world, id, Trip::to(v(250, 200, 0))).unwrap().len() > 2);
    let leap = Trip::to(v(250, 200, 0)).dropping(fx(32.0));
    assert_eq!(search(world, id, leap), Ok(vec![v(250, 200, 0)]));
    assert_walks_to(world, id, leap, v(250, 200, 0));
}

#[test]
fn an_open_pit_is_gone_round() {
    let floor = r#"<floor src="White" width="160" height="160"><hole u="60" v="0" width="30" height="100" open="true"/></floor>"#;
    let world = &mut world_of(scene(floor), Capacities::SMALL);
    let id = spawn(world, "Walker", v(20, 20, 0));
    assert!(search(world, id, Trip::to(v(140, 20, 0))).unwrap().iter().any(|it| it.y >= fx(100.0)));
}

#[test]
fn characters_are_gone_round_unless_ignored_and_can_be_approached() {
    let world = &mut yard("");
    let [id, _] = [20, 100].map(|x| spawn(world, "Giant", v(x, 100, 0)));
    let straight = search(world, id, Trip::to(v(200, 100, 0)).ignoring_characters()).unwrap();
    assert_eq!(straight, [v(200, 100, 0)]);
    assert_eq!(
        follow(world, id, &straight, fx(60.0), 1).0,
        RouteProgress::Arrived,
        "it slips past"
    );
    assert_walks_to(world, id, Trip::to(v(20, 100, 0)), v(20, 100, 0));
    assert_eq!(search(world, id, Trip::to(v(100, 100, 0))), Err(PathError::NoPath));
    let near = search(world, id, Trip::to(v(100, 100, 0)).within(fx(30.0))).unwrap();
    assert_eq!(near.iter().map(|it| it.x.round()).collect::<Vec<_>>(), [70]);
}

#[test]
fn a_door_that_closes_on_the_way_blocks_the_route() {
    let world = &mut yard(&wall_x(
        0,
        96,
        320,
        r#"<hole u="96" v="0" width="32" height="40" open="true"/>"#,
    ));
    let id = spawn(world, "Walker", v(250, 40, 0));
    let waypoints = search(world, id, Trip::to(v(250, 200, 0))).unwrap();
    world.set_open(world.holes().next().unwrap(), false).unwrap();
    assert_eq!(follow(world, id, &waypoints, fx(60.0), 1).0, RouteProgress::Blocked);
}

#[test]
fn a_game_s_costs_bend_the_path_and_survive_smoothing() {
    let world = &mut yard("");
    let id = spawn(world, "Walker", v(24, 24, 0));
    let in_marsh = |at: Vec3| (96..192).contains(&at.x.floor()) && at.y < fx(128.0);
    for (cost, goes_round) in [(Some(1), false), (Some(9), true), (None, true)] {
        let (mut finder, mut waypoints) =
            (PathFinder::new([PathNode::EMPTY; 400]), [Vec3::ZERO; 16]);
        finder.start(id, Trip::to(v(280, 24, 0)));
        let costs = |at| if in_marsh(at) { cost } else { Some(1) };
        let mut route =
            finder.advance_with_costs(world, u32::MAX, &mut waypoints, costs).unwrap().unwrap();
        let way = route.remaining(&waypoints);
        assert!(way.len() <= if goes_round { 5 } else { 1 }, "{cost:?}: {way:?}");
        let mut wet = 0;
        while world.walk_route(id, &mut route, &waypoints, fx(60.0)) == RouteProgress::Moving {
            wet += i32::from(in_marsh(place(world, id)));
        }
        assert_eq!(wet <= 4, goes_round, "{cost:?}: {wet}");
        put(world, id, v(24, 24, 0));
    }
}

#[test]
fn a_search_spread_over_ticks_gives_the_same_path() {
    let world = &mut yard(&wall_y(160, 0, 160, ""));
    let (id, trip) = (spawn(world, "Walker", v(20, 20, 0)), Trip::to(v(300, 20, 0)));
    let mut nodes = [PathNode::EMPTY; 400];
    let (mut finder, mut waypoints) = (PathFinder::new(&mut nodes[..]), [Vec3::ZERO; 8]);
    finder.start(id, trip);
    let calls =
        (1..).find(|_| finder.advance(world, 4, &mut waypoints).unwrap().is_some()).unwrap();
    let route = finder.advance(world, 0, &mut waypoints).unwrap().unwrap();
    assert!(calls > 10);
    assert_eq!(route.remaining(&waypoints), search(world, id, trip).unwrap());
}

#[test]
fn running_out_of_nodes_is_not_no_path() {
    let world = &mut yard(&wall_y(160, 0, 160, ""));
    let (id, trip) = (spawn(world, "Walker", v(20, 20, 0)), Trip::to(v(300, 20, 0)));
    let attempt = |nodes, waypoints| {
        let mut finder = PathFinder::new(vec![PathNode::EMPTY; nodes]);
        (
            finder.find(world, id, trip, &mut vec![Vec3::ZERO; waypoints]).map(drop),
            finder.nodes_used(),
        )
    };
    let (nodes, needed) = (attempt(1000, 9).1, search(world, id, trip).unwrap().len());
    assert_eq!(attempt(nodes, needed).0, Ok(()));
    // With too few to follow outlines as well, the grid alone still finds this path.
    let least = (0..nodes).rev().take_while(|&it| attempt(it, needed).0.is_ok()).last().unwrap();
    for capacity in [0, 1, least - 1] {
        assert_eq!(attempt(capacity, needed).0, Err(PathError::OutOfNodes { capacity }));
    }
    for waypoints in [0, needed - 1] {
        assert_eq!(attempt(nodes, waypoints).0, Err(PathError::OutOfWaypoints { needed }));
    }
}

#[test]
fn a_vehicle_drives_wherever_it_could_walk() {
    let pools =
        [(Pool::Actors, 40), (Pool::Entities, 2), (Pool::Parts, 64), (Pool::PathNodes, 4000)];
    let capacities = pools.into_iter().fold(Capacities::SMALL, |all, it| all.with(it.0, it.1));
    let mut with_corners = 0;
    for seed in 200..220 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (xml, solids) = clutter(random);
        let world = &mut world_of(scene(&format!("{FLOOR}{xml}")), capacities);
        for (case, name) in ["Walker", "Cart", "Robot", "Giant"].repeat(3).into_iter().enumerate() {
            let id = spawn(world, name, Vec3::ZERO);
            put_somewhere(world, id, 0, &solids, random);
            let goal = v(random.i32(0..320), random.i32(0..320), 0);
            if let Ok(way) = search(world, id, Trip::to(goal).at_any_height()) {
                with_corners += u32::from(way.len() > 1);
                let mut vehicle = world.wake(id).unwrap();
                vehicle.set(VariableId::VEHICLE, Fx::ONE).unwrap();
                vehicle.set(VariableId::MAX_SPEED, between(random, 30.0, 200.0)).unwrap();
                vehicle.set(VariableId::HEADING, between(random, 0.0, 360.0)).unwrap();
                vehicle.order(Task::GoTo(goal)).unwrap();
                (0..3600).for_each(|_| world.tick_entities(&mut []).unwrap());
                let (end, task) = (place(world, id), world.entity(id).unwrap().task());
                assert!(
                    task.is_none() && (end - goal).level().length() <= fx(2.0),
                    "seed {seed} case {case}: {name} by {way:?} is at {end:?}, doing {task:?}"
                );
            }
            world.remove_actor(id);
        }
    }
    assert!(with_corners > 50, "{with_corners}");
}
