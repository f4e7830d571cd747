//! Prototypes, variables, physics and pools.

use crate::field::*;
use isolume_core::*;
use isolume_tests::Project;

const GOLD: VariableId = VariableId::named("gold");

#[test]
fn a_placement_overrides_its_definition_which_overrides_what_it_extends() {
    let head = kind("Guard", r#"<entity hp="30" gold="3" max_speed="40" side="red"/>"#)
        + r#"<objectDefinition name="Chief" extends="guard" solid="false"><entity hp="50"/></objectDefinition>"#;
    let world =
        &mut field(&head, r#"<character id="a" definition="Chief"><entity gold="9"/></character>"#);
    run(world, 1);
    let placed = world.entities().next().unwrap().id();
    let (chief, guard) = (spawn(world, "Chief", 50, 50), spawn(world, "Guard", 90, 50));
    let values = |world: &World<'_>, id| {
        [VariableId::HP, GOLD, VariableId::MAX_SPEED]
            .map(|it| world.entity(id).unwrap().get(it).unwrap().floor())
    };
    assert_eq!(
        [placed, chief, guard].map(|it| values(world, it)),
        [[50, 9, 40], [50, 3, 40], [30, 3, 40]]
    );
    assert_eq!([chief, guard].map(|it| world.actor(it).unwrap().is_solid()), [false, true]);

    world.wake(chief).unwrap().set(GOLD, n(7)).unwrap();
    assert_eq!([chief, guard].map(|it| values(world, it)[1]), [7, 3]);
    assert_eq!(world.entity(guard).unwrap().get(VariableId::named("silver")), None);
}

#[test]
fn mistakes_in_prototypes_are_reported_with_their_place() {
    let looped =
        r#"<objectDefinition name="A" extends="B"/><objectDefinition name="B" extends="A"/>"#;
    for (head, cause) in [
        (looped.to_owned(), "extends itself"),
        (r#"<objectDefinition name="A" extends="Walkr"/>"#.into(), "Walker"),
        (kind("A", r#"<entity hp="-1"/>"#), "is negative"),
        (kind("A", r#"<entity mood="sour"/>"#), "`mood` is not a number"),
        (kind("A", r#"<entity heading="3"/>"#), "cannot set `heading`"),
        (kind("A", r#"<entity projectile="Arow"/>"#), "no definition called `Arow`"),
        (kind("A", r#"<entity death="fall"/>"#), "no animation called `fall`"),
        (kind("A", r#"<entity><switch variable="gold"/></entity>"#), "no variable called `gold`"),
    ] {
        let xml = xml(&head, r#"<character definition="A"/>"#);
        let error =
            Project::default().compiler(&[("test", &xml)]).compile().err().unwrap().to_string();
        assert!(error.contains(cause) && error.contains("test.xml:2"), "{error}");
    }
}

#[test]
fn force_and_torque_act_through_mass() {
    let world = &mut field(&kind("Heavy", r#"<entity mass="2"/>"#), "");
    let id = spawn(world, "Heavy", 20, 20);
    let mut entity = world.wake(id).unwrap();
    entity.set_force(v(120, 0, 0)).unwrap();
    entity.set(VariableId::TORQUE, n(120)).unwrap();
    run(world, 60);
    let entity = world.entity(id).unwrap();
    assert_eq!(
        (entity.velocity(), entity.get(VariableId::ANGULAR_VELOCITY)),
        (v(60, 0, 0), Some(n(60)))
    );
    assert_eq!((entity.position().x.floor(), entity.actor().heading().degrees().floor()), (50, 30));
}

#[test]
fn aspects_hear_of_collisions() {
    let world = &mut field("", &format!("{HERO}{WALL}"));
    let hero = find(world, "hero");
    world.wake(hero).unwrap().set_velocity(v(60, 0, 0));
    let log = run(world, 90);
    assert_eq!(log.count(|it| matches!(it, EntityEvent::Body(BodyEvent::Collide { .. }))), 1);
    assert_eq!(at(world, hero), v(76, 20, 0));
}

#[test]
fn each_pool_is_tried_empty_full_and_one_over() {
    type Use = fn(&mut World<'_>, i32) -> Result<(), Error>;
    let uses: [(Pool, Use); 4] = [
        (Pool::Entities, |world, x| world.spawn_entity(WALKER, v(x, 50, 0)).map(drop)),
        (Pool::Parts, |world, x| world.spawn_entity(WALKER, v(x, 50, 0))?.queue(Task::Wait(9))),
        (Pool::Messages, |world, _| world.send(Address::All, Message::new(MessageId::STOP), 0)),
        (Pool::Shots, |world, x| {
            world.spawn_entity(WALKER, v(x, 50, 0))?.fire(v(x, 300, 0)).map(drop)
        }),
    ];
    for (pool, take) in uses {
        for capacity in [0, 3] {
            let world = &mut field_with("", "", CAPACITIES.with(pool, capacity));
            (0..capacity).for_each(|it| take(world, 20 + 20 * i32::from(it)).unwrap());
            assert_eq!(take(world, 200), Err(full(pool, capacity)));
            assert_eq!(world.peak(pool), Some(capacity.into()));
            assert_eq!(world.actors().count(), world.entities().count());
            run(world, 2);
        }
    }
}

#[test]
fn a_removed_actor_gives_its_room_to_the_next_at_once() {
    let world = &mut field_with("", "", CAPACITIES.with(Pool::Entities, 1).with(Pool::Parts, 1));
    for _ in 0..5 {
        let id = spawn(world, "Walker", 20, 20);
        assert_eq!(world.entity(id).unwrap().task(), None);
        world.wake(id).unwrap().queue(Task::Wait(1)).unwrap();
        world.remove_actor(id);
        assert!(world.entity(id).is_none());
    }
}

#[test]
fn an_entity_with_a_task_takes_at_most_128_bytes_with_its_actor() {
    let bytes = |count| {
        let pools = [Pool::Actors, Pool::Entities, Pool::Parts];
        4 * pools.into_iter().fold(Capacities::SMALL, |room, it| room.with(it, count)).world_words()
    };
    assert!(bytes(128) - bytes(64) <= 64 * 128);
}
