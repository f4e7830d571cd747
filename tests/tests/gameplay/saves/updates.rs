//! A save loads after its game's content has changed.

use isolume_core::prelude::*;

use super::{BUSY, at, compile, find, is_open, light, open, position, save, set_open, tick};

const HERO: &str = r#"<character id="hero" definition="Blue" x="20" y="20"><entity><child light="torch" z="30"/></entity></character><light id="torch" z="30" size="50"/>"#;
const GUARD: &str = r#"<character id="guard" definition="Red" x="60" y="60"/>"#;
const COINS: [&str; 2] = [
    r#"<object definition="Spark" x="90" y="20"/>"#,
    r#"<object definition="Spark" x="100" y="20"/>"#,
];
const LAMP: &str = r#"<light id="lamp" x="30" y="30" z="30" size="90"/>"#;
const STATUE: &str = r#"<object id="statue" definition="Chest" x="20" y="120"/>"#;
const DOOR: &str = r#"<wall src="White" size="64" height="32"><hole id="door" u="16" width="16" height="24" src="White"/></wall>"#;
const NEW: &str = r#"<object id="new" definition="Chest" x="120" y="100"/><light id="added" z="9" size="9"/>
<wall src="White" y="100" size="32" height="32"><hole id="hatch" u="8" width="16" height="24" src="White"/></wall>"#;

struct Handles {
    hero: ActorId,
    guard: ActorId,
    door: HoleId,
}

impl Saved for Handles {
    fn fields(&mut self, fields: &mut Fields<'_>) {
        fields.field("hero", &mut self.hero);
        fields.field("guard", &mut self.guard);
        fields.field("door", &mut self.door);
    }
}

/// The hero has been through the yard and the hall, changed the same things in each, and is in the hall.
fn old_save() -> Vec<u8> {
    let body = [GUARD, COINS[0], COINS[1], LAMP, STATUE, DOOR].concat();
    let compiled = compile(&[("yard", format!("{HERO}{body}")), ("hall", body)]);
    let mut world = open(&compiled, &BUSY);
    let hero = find(&world, "hero");
    for scene in ["yard", "hall"] {
        world.travel(hero, SceneId::named(scene), at(40, 90)).unwrap();
        tick(&mut world, 1);
        let mut guard = world.wake(find(&world, "guard")).unwrap();
        guard.set_position(at(70, 70));
        guard.hit(Fx::from_int(5), DamageId::PLAIN);
        let coin = world.actors().find(|it| it.1.position() == at(90, 20)).unwrap().0;
        world.remove_actor(coin);
        world.actor_mut(find(&world, "statue")).unwrap().set_hidden(true);
        light(&mut world, "lamp").set_on(false);
        set_open(&mut world, "door");
    }
    world.wake(hero).unwrap().set(VariableId::named("gold"), Fx::from_int(12)).unwrap();
    let door = world.find_hole(ElementId::named("door")).unwrap();
    let guard = find(&world, "guard");
    save(&mut world, &mut Handles { hero, guard, door })
}

fn load(world: &mut World<'_>) -> (Handles, String) {
    let (any, door) = (world.actors().next().unwrap().0, world.holes().next().unwrap());
    let mut handles = Handles { hero: any, guard: any, door };
    let report = world.load_from(&old_save(), &mut handles).unwrap();
    tick(world, 1);
    let gold = world.entity(handles.hero).unwrap().get(VariableId::named("gold"));
    assert_eq!((find(world, "hero"), gold), (handles.hero, Some(Fx::from_int(12))));
    assert_eq!(light(world, "torch").position().level(), position(world, handles.hero));
    (handles, report.to_string())
}

fn assert_changed(world: &mut World<'_>) {
    let guard = world.entity(find(world, "guard")).unwrap();
    assert_eq!((guard.position(), guard.hp()), (at(70, 70), Fx::from_int(25)));
    let coins = world
        .actors()
        .map(|it| it.1.position())
        .filter(|it| it.y == Fx::from_int(20) && it.x > Fx::from_int(80));
    assert_eq!(coins.collect::<Vec<_>>(), [at(100, 20)]);
    assert!(!light(world, "lamp").is_on() && is_open(world, "door"));
}

#[test]
fn things_can_be_added_removed_reordered_and_edited() {
    let body = [NEW, DOOR, &LAMP.replace("90", "70"), COINS[1], COINS[0], GUARD].concat();
    let compiled = compile(&[
        ("cellar", STATUE.into()),
        ("hall", body.clone()),
        ("yard", format!("{body}{HERO}")),
    ]);
    let mut world = open(&compiled, &BUSY);
    let (handles, report) = load(&mut world);
    assert_eq!(report, "skipped what no longer exists: actor `statue` in `hall`, actor in `yard`");
    assert_eq!(
        (find(&world, "guard"), world.find_hole(ElementId::named("door"))),
        (handles.guard, Ok(handles.door))
    );
    for scene in ["hall", "yard"] {
        world.travel(handles.hero, SceneId::named(scene), at(40, 90)).unwrap();
        tick(&mut world, 1);
        assert_changed(&mut world);
        assert_eq!((world.actors().count(), world.lights().count()), (5, 3));
        assert_eq!(
            (position(&world, find(&world, "new")), is_open(&world, "hatch")),
            (at(120, 100), false)
        );
        assert_eq!(light(&mut world, "lamp").size(), Fx::from_int(70));
    }
}

#[test]
fn if_the_scene_being_played_has_gone_the_hero_goes_home() {
    let body = [HERO, GUARD, COINS[0], COINS[1], LAMP, STATUE, DOOR].concat();
    let compiled = compile(&[("cellar", STATUE), ("yard", &body)]);
    let mut world = open(&compiled, &BUSY);
    let (handles, report) = load(&mut world);
    assert_eq!(report, "skipped what no longer exists: scene `hall`");
    assert_eq!(
        (world.scene(), position(&world, handles.hero)),
        (Some(SceneId::named("yard")), at(20, 20))
    );
    assert_changed(&mut world);
    assert_eq!((world.actors().count(), world.actor(handles.guard)), (5, None));
}
