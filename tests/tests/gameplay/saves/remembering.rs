//! A scene that is left frees its pools, and is as it was left on the next visit.

use std::sync::LazyLock;

use isolume_assets::Compiled;
use isolume_core::Engine;
use isolume_core::prelude::*;

use super::{BUSY, at, compile, find, is_open, light, open, position, save, set_open, tick};

const GOLD: VariableId = VariableId::named("gold");

/// Every room places a hero, as copies of one room do, and fills most of the small pools.
fn chain(rooms: usize) -> Compiled {
    let clutter: String = (0..26)
        .map(|n| format!(r#"<object definition="Spark" x="{}" y="8"/>"#, 8 + 4 * n))
        .collect();
    let lights: String =
        (0..9).map(|n| format!(r#"<light x="{}" y="8" z="9" size="20"/>"#, 8 + 9 * n)).collect();
    let room = |n: usize| {
        let (back, on) = (n.saturating_sub(1), (n + 1) % rooms);
        let body = format!(
            r#"<character id="hero" definition="Walker" x="80" y="80"/>{clutter}{lights}
<object id="crate" definition="Chest" x="60" y="120" pushable="true"/><object id="coin" definition="Spark" x="90" y="120"/>
<light id="lamp" x="30" y="30" z="30" size="90"/>
<exit id="back" points="0,60 8,60 8,100 0,100" to="room{back}" at="140,80"/>
<exit id="on" points="152,60 160,60 160,100 152,100" to="room{on}" at="20,80"/>"#
        );
        (format!("room{n}"), body)
    };
    compile(&(0..rooms).map(room).collect::<Vec<_>>())
}

fn walk_out(world: &mut World<'_>, hero: ActorId, x: i32) {
    world.actor_mut(hero).unwrap().set_position(at(x, 80));
    assert!(world.take_exit(hero).unwrap().is_some());
    (0..10).for_each(|_| world.advance());
}

#[test]
fn a_chain_of_a_hundred_rooms_runs_in_the_small_capacities_and_survives_a_save() {
    let compiled = chain(100);
    let mut world = open(&compiled, &Capacities::SMALL);
    let (hero, mut handles) = (find(&world, "hero"), Vec::new());
    let place = |n: usize| at(20 + n as i32, 110) + Vec3::new(Fx::EPSILON, Fx::EPSILON, Fx::ZERO);
    for n in 0..100 {
        let (chest, coin) = (find(&world, "crate"), find(&world, "coin"));
        world.actor_mut(chest).unwrap().set_position(place(n));
        world.remove_actor(coin);
        light(&mut world, "lamp").set_on(n % 2 == 0);
        set_open(&mut world, "trap");
        world.take_hole_changes(|_, _| {});
        handles.push((
            chest,
            coin,
            world.actors().last().unwrap().0,
            world.lights().next().unwrap().0,
        ));
        walk_out(&mut world, hero, 156);
        assert!(world.actor(chest).is_none());
    }
    assert_eq!(world.peak(Pool::Scenes), Some(1));
    walk_out(&mut world, hero, 156);

    let bytes = save(&mut world, &mut ());
    let mut world = open(&compiled, &Capacities::SMALL);
    world.load_from(&bytes, &mut ()).unwrap();
    for n in (1..100).chain([0]) {
        let (chest, coin, untouched, lamp) = handles[n];
        assert_eq!(world.scene(), Some(SceneId::named(&format!("room{n}"))));
        assert_eq!((world.actors().count(), world.lights().count()), (28, 10));
        assert_eq!((find(&world, "hero"), find(&world, "crate")), (hero, chest));
        assert_eq!((position(&world, chest), world.actor(coin)), (place(n), None));
        assert!(world.actor(untouched).is_some() && world.light(lamp).is_some());
        assert_eq!(
            (is_open(&world, "trap"), light(&mut world, "lamp").is_on()),
            (true, n % 2 == 0)
        );
        let camera = world.current_camera().unwrap();
        world.camera_mut(camera).unwrap().set_bounds(CameraBounds::None);
        assert_eq!(world.camera_position(camera).unwrap().level(), position(&world, hero));
        world.camera_mut(camera).unwrap().set_bounds(CameraBounds::Scene);
        walk_out(&mut world, hero, 156);
    }
}

static PAIR: LazyLock<Compiled> = LazyLock::new(|| {
    let home = r#"<character id="hero" definition="Walker" x="20" y="20"><entity><child light="torch" z="30"/><child definition="Spark" z="30"/></entity></character>
<character id="guard" definition="Red" x="60" y="60"/><character id="dog" definition="Blue" x="120" y="60"/><character id="rat" definition="Blue" x="120" y="120"/>
<light id="torch" z="30" size="90"/><camera id="near" x="30" y="20" follow="hero" bounds="none"/><camera id="far" x="80" y="80"/>"#;
    compile(&[
        ("home", home),
        ("away", r#"<character id="friend" definition="Walker" x="60" y="60"/>"#),
    ])
});

fn go(world: &mut World<'_>, hero: ActorId, scene: &str) {
    world.travel(hero, SceneId::named(scene), at(20, 100)).unwrap();
}

#[test]
fn entities_keep_their_variables_tasks_children_and_messages() {
    let mut world = open(&PAIR, &BUSY);
    let [hero, guard, dog, rat] = ["hero", "guard", "dog", "rat"].map(|it| find(&world, it));
    tick(&mut world, 1);
    world.wake(guard).unwrap().set(GOLD, Fx::from_int(9)).unwrap();
    world.wake(dog).unwrap().order(Task::Follow(guard, Fx::from_int(12))).unwrap();
    world.wake(rat).unwrap().destroy();
    let made = world.spawn(DefinitionId::named("Chest"), at(100, 20)).unwrap();
    world
        .send(Address::Entity(guard), Message::new(MessageId::HIT).with_value(Fx::ONE), 20)
        .unwrap();
    world.lighting_mut().unwrap().set_colour(Rgb::hex(0x102030));
    tick(&mut world, 5);
    let (count, dog_was) = (world.actors().count(), position(&world, dog));

    go(&mut world, hero, "away");
    assert_eq!((world.entities().count(), world.lights().count()), (2, 1));
    // What comes back with the hero has taken the slots of those who stayed.
    for _ in 0..3 {
        let mut gift = world.spawn_entity(DefinitionId::named("Spark"), Vec3::ZERO).unwrap();
        gift.attach(hero, Vec3::ZERO, Angle::ZERO).unwrap();
    }
    tick(&mut world, 60);
    go(&mut world, hero, "home");

    let [guard, dog] = ["guard", "dog"].map(|it| find(&world, it));
    assert_eq!((world.actors().count(), world.lights().count()), (count + 3, 1));
    assert_eq!((position(&world, dog), position(&world, made)), (dog_was, at(100, 20)));
    assert_eq!(world.lighting().unwrap().colour(), Rgb::hex(0x102030));
    assert!(world.find_actor(ElementId::named("rat")).is_err());
    let camera = world.camera_position(world.current_camera().unwrap());
    assert_eq!(camera, Some(at(30, 100)));
    tick(&mut world, 2);
    let entity = |actor| world.entity(actor).unwrap();
    assert_eq!(
        (entity(guard).get(GOLD), entity(guard).hp()),
        (Some(Fx::from_int(9)), Fx::from_int(29))
    );
    assert_eq!(entity(dog).task(), Some(Task::Follow(guard, Fx::from_int(12))));
    assert_eq!(world.entities().filter(|it| it.parent() == Some(guard)).count(), 1);
}

#[test]
fn a_scene_can_start_afresh_or_stay_loaded() {
    for way in 0..3 {
        let mut world = open(&PAIR, &BUSY);
        let [hero, dog] = ["hero", "dog"].map(|it| find(&world, it));
        tick(&mut world, 1);
        world.actor_mut(dog).unwrap().set_position(at(90, 90));
        world.set_leaving([Leaving::Forget, Leaving::Remember, Leaving::KeepLoaded][way]);
        go(&mut world, hero, "away");
        if way == 1 {
            world.unload(SceneId::named("home"));
        }
        assert_eq!(world.actor(dog).is_some(), way == 2);
        go(&mut world, hero, "home");
        tick(&mut world, 1);
        assert_eq!(
            position(&world, find(&world, "dog")),
            if way == 2 { at(90, 90) } else { at(120, 60) }
        );
        assert_eq!(
            (world.actors().count(), world.lights().count()),
            (6, 1),
            "one hero, and one torch"
        );
    }
}

#[test]
fn a_journey_that_does_not_fit_is_refused_and_changes_nothing() {
    let mut world = open(&PAIR, &BUSY.with(Pool::SceneMemory, 16));
    tick(&mut world, 1);
    let (hero, before) = (find(&world, "hero"), world.hash());
    let full = Err(Error::Full { pool: Pool::SceneMemory, capacity: 16 });
    assert_eq!(
        (world.travel(hero, SceneId::named("away"), Vec3::ZERO), world.hash()),
        (full, before)
    );

    let mut world = open(&PAIR, &BUSY.with(Pool::Actors, 6));
    tick(&mut world, 1);
    go(&mut world, hero, "away");
    world.wake(find(&world, "friend")).unwrap().attach(hero, Vec3::ZERO, Angle::ZERO).unwrap();
    let (before, full) = (world.hash(), Err(Error::Full { pool: Pool::Actors, capacity: 6 }));
    assert_eq!(
        (world.travel(hero, SceneId::named("home"), Vec3::ZERO), world.hash()),
        (full, before)
    );
}

#[test]
fn a_rider_leaves_its_mount_behind() {
    let mut world = open(&PAIR, &BUSY);
    tick(&mut world, 1);
    let [hero, dog] = ["hero", "dog"].map(|it| find(&world, it));
    world.wake(hero).unwrap().attach(dog, Vec3::ZERO, Angle::ZERO).unwrap();
    go(&mut world, hero, "away");
    tick(&mut world, 1);
    assert_eq!((position(&world, hero), world.actor(dog)), (at(20, 100), None));
}

#[test]
fn a_reloaded_game_still_remembers() {
    struct Idle;
    impl Game for Idle {
        fn start(_: &mut World<'_>) -> Result<Self, Error> {
            Ok(Self)
        }

        fn tick(&mut self, _: &mut World<'_>, _: Input) -> Result<(), Error> {
            Ok(())
        }
    }
    let compiled = chain(12);
    let start =
        || Engine::<Idle>::start(compiled.pack(), &BUSY, vec![0; BUSY.words()].leak()).unwrap();
    let (mut earlier, mut later) = (start(), start());
    let hero = find(earlier.world(), "hero");
    for _ in 0..11 {
        set_open(earlier.world_mut(), "trap");
        walk_out(earlier.world_mut(), hero, 156);
    }
    later.resume(earlier);
    for _ in 0..11 {
        assert_eq!(later.world().actors().count(), 29);
        walk_out(later.world_mut(), hero, 4);
        assert!(is_open(later.world(), "trap"));
    }
}
