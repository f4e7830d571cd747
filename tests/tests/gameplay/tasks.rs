//! The AI's queue.

use crate::field::*;
use isolume_core::*;

fn ended(log: &Log) -> Vec<EntityEvent> {
    log.0
        .iter()
        .map(|it| it.2)
        .filter(|it| matches!(it, EntityEvent::Done(_) | EntityEvent::Failed(_)))
        .collect()
}

#[test]
fn tasks_run_one_at_a_time_in_order() {
    let world = &mut field("", &format!("{HERO}{WALL}"));
    let hero = find(world, "hero");
    let tasks = [Task::Wait(30), Task::GoTo(v(140, 20, 0)), Task::Steer(v(200, 200, 0))];
    tasks.iter().for_each(|&it| world.wake(hero).unwrap().queue(it).unwrap());
    assert_eq!(ended(&run(world, 29)), []);
    assert_eq!(at(world, hero), v(20, 20, 0));
    let log = run(world, 900);
    assert_eq!(
        (log.0[0].0, &ended(&log)[1..]),
        (30, &[EntityEvent::Done(tasks[1]), EntityEvent::Done(tasks[2])][..])
    );
    assert!(at(world, hero).distance(v(200, 200, 0)) <= n(2));
    assert_eq!(say(world, "get hero velocity; get /sys/servers/game parts"), "0 0 0\n0");
}

#[test]
fn a_patrol_goes_round_and_round() {
    let body = r#"<character definition="Walker" x="20" y="20"><entity friction="900">
        <patrol x="140" y="20"/><patrol x="20" y="20"/></entity></character>"#;
    let stops = ended(&run(&mut field("", &format!("{body}{WALL}")), 1200));
    let round = [v(140, 20, 0), v(20, 20, 0)].map(|it| EntityEvent::Done(Task::Patrol(it)));
    assert_eq!(stops[..4], [round, round].concat());
}

#[test]
fn many_walkers_share_the_finder() {
    let world = &mut field("", WALL);
    let goals: Vec<_> = (0..4)
        .map(|it| (spawn(world, "Walker", 20, 20 + 40 * it), v(200, 20 + 40 * it, 0)))
        .collect();
    goals.iter().for_each(|&(id, goal)| world.wake(id).unwrap().order(Task::GoTo(goal)).unwrap());
    run(world, 900);
    goals.iter().for_each(|&(id, goal)| assert!(at(world, id).distance(goal) < Fx::ratio(1, 128)));
}

#[test]
fn a_task_with_no_way_or_too_few_nodes_fails_and_the_next_runs() {
    for (nodes, goal) in [(512, v(900, 20, 0)), (3, v(140, 20, 0)), (0, v(140, 20, 0))] {
        let world =
            &mut field_with("", &format!("{HERO}{WALL}"), CAPACITIES.with(Pool::PathNodes, nodes));
        let hero = find(world, "hero");
        [Task::GoTo(goal), Task::Wait(1)]
            .into_iter()
            .for_each(|it| world.wake(hero).unwrap().queue(it).unwrap());
        assert_eq!(
            ended(&run(world, 900)),
            [EntityEvent::Failed(Task::GoTo(goal)), EntityEvent::Done(Task::Wait(1))]
        );
    }
}

#[test]
fn a_walker_finds_a_new_way_round_what_has_come_since() {
    let world = &mut field("", HERO);
    let hero = find(world, "hero");
    world.wake(hero).unwrap().walk_to(Trip::to(v(200, 20, 0))).unwrap();
    [4, 16, 28, 40].into_iter().for_each(|y| _ = spawn(world, "Chest", 100, y + 2));
    run(world, 900);
    assert_eq!(at(world, hero), v(200, 20, 0));
}

#[test]
fn walkers_and_vehicles_follow_until_their_leader_is_gone() {
    for (vehicle, wall) in [("false", WALL), ("true", ""), ("true", WALL)] {
        let world = &mut field(
            &kind("Dog", &format!(r#"<entity vehicle="{vehicle}"/>"#)),
            &format!("{HERO}{wall}"),
        );
        let (hero, dog) = (find(world, "hero"), spawn(world, "Dog", 200, 20));
        world.wake(hero).unwrap().order(Task::GoTo(v(20, 250, 0))).unwrap();
        world.wake(dog).unwrap().order(Task::Follow(hero, n(20))).unwrap();
        run(world, 900);
        assert!(at(world, dog).distance(at(world, hero)) <= n(21), "{vehicle}");
        assert_eq!(world.entity(dog).unwrap().velocity(), Vec3::ZERO);
        world.remove_actor(hero);
        assert_eq!(ended(&run(world, 1)), [EntityEvent::Done(Task::Follow(hero, n(20)))]);
    }
}

#[test]
fn a_vehicle_drives_round_a_wall_and_gives_up_when_a_door_shuts_its_way() {
    let hole = r#"<hole id="door" u="150" v="0" width="20" height="48" open="true"/>"#;
    let wall = format!(
        r#"<wall src="White" x="160" size="320" height="64" direction="vertical">{hole}</wall>"#
    );
    let world = &mut field(&kind("Cart", r#"<entity vehicle="true"/>"#), &wall);
    let (cart, there, back) = (spawn(world, "Cart", 100, 20), v(220, 20, 0), v(100, 20, 0));
    world.wake(cart).unwrap().order(Task::GoTo(there)).unwrap();
    let log = run(world, 900);
    assert_eq!(ended(&log), [EntityEvent::Done(Task::GoTo(there))]);
    assert_eq!(log.count(|it| matches!(it, EntityEvent::Body(BodyEvent::Collide { .. }))), 0);
    assert!(at(world, cart).distance(there) <= n(2));

    world.wake(cart).unwrap().order(Task::GoTo(back)).unwrap();
    run(world, 90);
    say(world, "close door");
    assert_eq!(ended(&run(world, 900)), [EntityEvent::Failed(Task::GoTo(back))]);
    assert_eq!(say(world, "get /sys/servers/game parts"), "0");
}

#[test]
fn with_no_gravity_steering_flies() {
    let world = &mut field(&kind("Bird", r#"<entity gravity="0"/>"#), "");
    let bird = spawn(world, "Bird", 100, 100);
    world.wake(bird).unwrap().order(Task::Steer(v(200, 150, 60))).unwrap();
    run(world, 600);
    assert!(at(world, bird).distance(v(200, 150, 60)) <= n(2));
}

#[test]
fn an_interrupted_walker_stands_still_and_then_carries_on() {
    let world = &mut field("", &format!("{HERO}{WALL}"));
    let (hero, goal) = (find(world, "hero"), v(140, 20, 0));
    world.wake(hero).unwrap().order(Task::GoTo(goal)).unwrap();
    run(world, 60);
    let paused = at(world, hero);
    assert!(paused != v(20, 20, 0) && paused != goal);
    world.wake(hero).unwrap().interrupt(Task::Wait(30)).unwrap();
    run(world, 29);
    assert_eq!(at(world, hero), paused);
    assert_eq!(ended(&run(world, 900))[1..], [EntityEvent::Done(Task::GoTo(goal))]);
    assert_eq!(say(world, "get /sys/servers/game parts"), "0");
}
