//! The broad phase, and more neighbours than a body can list.

use super::yard::*;
use isolume_core::*;

#[test]
fn every_actor_is_found_however_it_came_to_be_where_it_is() {
    // So few as 32 are not filed.
    [32, 100].into_iter().for_each(every_actor_is_found_among);
}

#[test]
fn a_few_actors_and_no_entities_take_no_memory_but_their_own() {
    let bytes = |actors| 4 * Capacities::SMALL.with(Pool::Actors, actors).world_words();
    assert_eq!(bytes(32) - bytes(0), 32 * (size_of::<Actor>() + 2));
}

fn every_actor_is_found_among(most: u16) {
    let random = &mut fastrand::Rng::with_seed(5);
    let world = &mut world_of(scene(FLOOR), Capacities::SMALL.with(Pool::Actors, most));
    let mut ids: Vec<ActorId> = Vec::new();
    for _ in 0..4000 {
        let at = Vec3::new(between(random, -50.0, 400.0), between(random, -50.0, 400.0), Fx::ZERO);
        match (random.u8(..6), random.choice(ids.clone())) {
            (0, Some(id)) => put(world, id, at),
            (1, Some(id)) => world.actor_mut(id).unwrap().set_scale(between(random, 0.5, 4.0)),
            (2, Some(id)) => world.walk(id, at - v(175, 175, 0)),
            (3, Some(id)) if ids.len() > usize::from(most / 2) => {
                world.remove_actor(id);
                ids.retain(|&it| it != id);
            }
            _ if ids.len() < usize::from(most) => {
                ids.push(spawn(world, random.choice(["Walker", "Giant", "Tower"]).unwrap(), at))
            }
            _ => {}
        }
        let mut found: Vec<_> =
            world.crossings(at + v(0, 0, 999), at + v(0, 0, 1)).map(|it| it.obstacle).collect();
        for &id in &ids {
            let radius = world.actor_bounds(id).unwrap().max.x - place(world, id).x;
            let is_over = (place(world, id) - at).level().length() <= radius;
            let index = found.iter().position(|&it| it == Obstacle::Actor(id));
            assert_eq!(index.map(|it| found.remove(it)).is_some(), is_over);
        }
        assert_eq!(found, []);
    }
}

#[test]
fn pools_of_no_actors_and_of_one_work() {
    let world = &mut world_of(scene(FLOOR), Capacities::SMALL.with(Pool::Actors, 0));
    assert!(world.line_of_sight(v(0, 0, 5), v(300, 300, 5)));
    let world = &mut world_of(scene(FLOOR), Capacities::SMALL.with(Pool::Actors, 1));
    let hero = spawn(world, "Walker", v(20, 20, 0));
    assert!(world.spawn(DefinitionId::named("Walker"), v(50, 20, 0)).is_err());
    assert_eq!(stroll(world, hero, v(60, 0, 0), 60).0, v(80, 20, 0));
}

#[test]
fn a_reloaded_scene_s_objects_block_again() {
    let world = &mut yard(r#"<object definition="Giant" x="100" y="50"/>"#);
    for _ in 0..2 {
        let hero = spawn(world, "Walker", v(20, 50, 0));
        assert_eq!(stroll(world, hero, v(6000, 0, 0), 1).0.x.round(), 84);
        world.unload(SceneId::named("test"));
        world.show(SceneId::named("test")).unwrap();
    }
}

#[test]
fn a_wall_blocks_among_any_number_of_neighbours() {
    let world = &mut yard(&wall_y(96, 0, 160, ""));
    let hero = spawn(world, "Walker", v(0, 0, 0));
    for coins in 0..40 {
        put(world, hero, v(92, 50, 0));
        let (end, events) = stroll(world, hero, v(60, 60, 0), 1);
        let over = events.iter().filter(|it| matches!(it, BodyEvent::WalkOver { .. }));
        assert_eq!((end, over.count()), (v(92, 51, 0), coins));
        let coin = spawn(world, "Mouse", v(92, 50, 0));
        world.actor_mut(coin).unwrap().set_solid(false);
    }
}

#[test]
fn a_platform_carries_every_walker_on_it() {
    for count in [0, 16, 17] {
        let world = &mut yard("");
        let raft = spawn(world, "Raft", v(100, 100, 0));
        let places = (0..count).map(|n| v(90 + n % 5 * 5, 90 + n / 5 * 6, 4));
        let riders: Vec<_> = places.map(|at| (spawn(world, "Mouse", at), at)).collect();
        riders.iter().for_each(|it| world.walk(it.0, Vec3::ZERO));
        assert_eq!(world.shift(raft, v(1, 0, 0), |_| {}), v(1, 0, 0));
        let carried = riders.iter().filter(|(id, at)| place(world, *id) == *at + v(1, 0, 0));
        assert_eq!(carried.count() as i32, count);
    }
}

#[test]
fn filing_the_actors_never_changes_a_move() {
    let ends = [32, 100].map(|room| {
        let random = &mut fastrand::Rng::with_seed(9);
        let world = &mut world_of(scene(FLOOR), Capacities::SMALL.with(Pool::Actors, room));
        let mut bodies: Vec<_> = (0..30)
            .map(|n| {
                let name = ["Walker", "Giant", "Crate"][n as usize % 3];
                let id = spawn(world, name, v(20 + n % 6 * 26, 20 + n / 6 * 26, 0));
                world.actor_mut(id).unwrap().set_pushable(name == "Crate");
                (id, Motion::default())
            })
            .collect();
        for _ in 0..300 {
            for (id, motion) in &mut bodies {
                let [x, y] = [(); 2].map(|()| between(random, -900.0, 600.0));
                motion.accelerate(Vec3::new(x, y, Fx::ZERO), 1);
                world.simulate(*id, motion, &Physics::WALKER, 1, |_| {});
            }
        }
        world.hash()
    });
    assert_eq!(ends[0], ends[1]);
}
