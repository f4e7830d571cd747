//! Every way of moving acts on one body, which is integrated once a tick.

use crate::field::*;
use isolume_core::*;

const EAST: Vec3 = Vec3::from_ints(60, 0, 0);

fn hero(world: &World<'_>) -> ActorId {
    world.find_actor(ElementId::named("hero")).unwrap()
}

/// Something that a game does in each tick.
type Step = fn(&mut World<'_>, ActorId, &mut Motion);

const WALK: Step = |world, hero, _| world.walk(hero, EAST);
const SIMULATE: Step = |world, hero, motion| {
    motion.set_level_velocity(EAST);
    world.simulate(hero, motion, &Physics::WALKER, 1, |_| {});
};
const SET_VELOCITY: Step = |world, hero, _| {
    let mut hero = world.wake(hero).unwrap();
    hero.set_velocity(Vec3 { z: hero.velocity().z, ..EAST });
};
const TICK_ENTITIES: Step = |world, _, _| world.tick_entities(&mut []).unwrap();

/// The hero's position after each of 60 ticks, with a jump in the tenth.
fn leap(is_woken: bool, steps: &[Step]) -> Vec<Vec3> {
    let (world, mut motion) = (&mut field("", HERO), Motion::default());
    let hero = if is_woken { find(world, "hero") } else { hero(world) };
    let tick = |tick| {
        assert!(tick != 10 || world.jump(hero, n(165)));
        steps.iter().for_each(|step| step(world, hero, &mut motion));
        world.advance();
        at(world, hero)
    };
    (0..60).map(tick).collect()
}

#[test]
fn a_jump_has_one_arc_however_the_body_is_moved() {
    let plain = leap(false, &[WALK]);
    assert_eq!(plain.iter().map(|it| it.z.round()).max(), Some(23));
    assert_eq!(plain.last(), Some(&v(80, 20, 0)));
    assert_eq!(leap(false, &[SIMULATE]), plain);
    for step in [WALK, SIMULATE, SET_VELOCITY] {
        assert_eq!(leap(true, &[step, TICK_ENTITIES]), plain);
    }
    // With the entities first, they meet the jump a tick before the game's own move does.
    for step in [WALK, SIMULATE] {
        assert_eq!(leap(true, &[TICK_ENTITIES, step]), plain);
    }
}

#[test]
fn an_entity_that_is_no_longer_walked_stops_and_still_lands() {
    let world = &mut field("", HERO);
    let hero = find(world, "hero");
    world.jump(hero, n(165));
    world.walk(hero, EAST);
    assert_eq!(world.entity(hero).unwrap().velocity().x, n(60));
    run(world, 60);
    assert_eq!(
        (at(world, hero), world.actor(hero).unwrap().velocity()),
        (v(21, 20, 0), Vec3::ZERO)
    );
}

#[test]
fn walking_at_zero_leaves_a_task_to_move_the_entity() {
    let world = &mut field("", HERO);
    let hero = find(world, "hero");
    world.wake(hero).unwrap().order(Task::Walk(v(50, 20, 0))).unwrap();
    for _ in 0..60 {
        world.walk(hero, Vec3::ZERO);
        run(world, 1);
    }
    assert_eq!(at(world, hero), v(50, 20, 0));
}

#[test]
fn a_paused_clock_stops_every_move_but_not_a_fade() {
    let world = &mut field("", HERO);
    let (hero, mut route) = (hero(world), Route::new(1));
    let mut bullet = Bullet::fire(world, v(40, 40, 9), EAST);
    world.clock_mut().set_paused(true);
    world.fade(Rgb::BLACK, Fx::ONE, 10);
    for _ in 0..10 {
        assert!(world.is_fading() && !world.jump(hero, n(165)));
        [WALK, SIMULATE].iter().for_each(|step| step(world, hero, &mut Motion::default()));
        assert_eq!(
            world.walk_route(hero, &mut route, &[v(90, 20, 0)], n(60)),
            RouteProgress::Moving
        );
        bullet.fly(world, 1, |_| {});
        run(world, 1);
    }
    assert_eq!((at(world, hero), bullet.position()), (v(20, 20, 0), v(40, 40, 9)));
    assert!(!world.is_fading() && world.ticks() == 0);
}

#[test]
fn walking_keeps_to_a_scaled_clock() {
    for (scale, distance) in [("0.25", 15), ("1.5", 90), ("3", 180)] {
        for is_woken in [false, true] {
            let world = &mut field("", HERO);
            let hero = if is_woken { find(world, "hero") } else { hero(world) };
            world.clock_mut().set_scale(scale.parse().unwrap());
            for _ in 0..60 {
                world.walk(hero, EAST);
                run(world, 1);
            }
            assert_eq!(at(world, hero), v(20 + distance, 20, 0), "{scale}, {is_woken}");
        }
    }
}

#[test]
fn an_entity_put_to_sleep_is_a_plain_actor_until_it_is_woken() {
    let guard =
        r#"<entity hp="7"><patrol x="200" y="20"/><child definition="Chest" z="40"/></entity>"#;
    let body = r#"<character id="guard" definition="Guard" x="20" y="20"/>"#;
    let world = &mut field(&kind("Guard", guard), body);
    run(world, 30);
    let guard = find(world, "guard");
    world.wake(guard).unwrap().hit(n(2), DamageId::PLAIN);
    assert!(world.sleep(guard) && !world.sleep(guard));
    let asleep = at(world, guard);
    run(world, 30);
    assert!(world.entity(guard).is_none() && at(world, guard) == asleep);

    world.walk(guard, EAST);
    run(world, 1);
    let child = world.entities().next().unwrap();
    assert_eq!((child.parent(), child.position()), (Some(guard), asleep + v(1, 0, 40)));

    assert_eq!(world.wake(guard).unwrap().hp(), n(7));
    run(world, 30);
    assert!(at(world, guard).x > asleep.x + n(20) && world.entities().count() == 2);
}

#[test]
fn a_pushable_thing_falls_before_anything_else_has_moved() {
    let world =
        &mut field("", r#"<character id="hero" definition="Walker" x="20" y="20" z="30"/>"#);
    let hero = hero(world);
    world.actor_mut(hero).unwrap().set_pushable(true);
    (0..60).for_each(|_| world.advance());
    assert_eq!(at(world, hero), v(20, 20, 0));
}

#[test]
fn a_resting_crate_jumps_at_once_and_a_ghost_neither_jumps_nor_freezes() {
    let world = &mut field("", HERO);
    let hero = hero(world);
    world.actor_mut(hero).unwrap().set_pushable(true);
    (0..3).for_each(|_| world.advance());
    assert!(world.jump(hero, n(165)));
    world.advance();
    assert!(at(world, hero).z > Fx::ZERO);

    let ghost = world.spawn(WALKER, v(60, 60, 9)).unwrap();
    world.actor_mut(ghost).unwrap().set_solid(false);
    assert!(!world.jump(ghost, n(165)));
    let mut route = Route::new(1);
    (0..40).for_each(|_| _ = world.walk_route(ghost, &mut route, &[v(90, 60, 9)], n(60)));
    assert_eq!(at(world, ghost), v(90, 60, 9));
}
