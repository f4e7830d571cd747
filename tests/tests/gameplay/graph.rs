//! Children, links, switches and scenes.

use crate::field::*;
use isolume_core::*;
use isolume_tests::Project;

const BEARER: &str = r#"<light id="flame" size="50"/><character id="hero" definition="Walker" x="20" y="20">
    <entity><child definition="Chest" x="10" z="5" orientation="90"/><child light="flame" y="4" z="20"/></entity></character>"#;

#[test]
fn children_and_lights_keep_their_place_and_go_with_their_parent() {
    let world = &mut field("", BEARER);
    let hero = find(world, "hero");
    let chest = world.entities().find(|it| it.parent() == Some(hero)).unwrap().id();
    let pet = spawn(world, "Walker", 0, 0);
    world.wake(pet).unwrap().attach(chest, v(3, 0, 0), Angle::ZERO).unwrap();
    assert_eq!(world.wake(hero).unwrap().attach(pet, Vec3::ZERO, Angle::ZERO), Err(Error::Cycle));

    assert_eq!(
        say(world, "set hero heading 90; set hero velocity 60 0 0; tick 60; get flame position"),
        "76 20 20"
    );
    assert_eq!([chest, pet].map(|it| at(world, it)), [v(80, 30, 5), v(77, 30, 5)]);
    assert_eq!(world.actor(pet).unwrap().heading(), Angle::from_degrees(180));

    world.wake(pet).unwrap().detach();
    say(world, "rm hero");
    assert_eq!(
        world.actors().map(|(id, it)| (id, it.is_solid())).collect::<Vec<_>>(),
        [(pet, true)]
    );
    assert_eq!(world.lights().count(), 0);
}

#[test]
fn a_family_that_never_ends_or_does_not_fit_leaves_nothing() {
    let head = kind("Doll", r#"<entity><child definition="Doll"/></entity>"#);
    for (room, error) in
        [(CAPACITIES, Error::Cycle), (CAPACITIES.with(Pool::Entities, 3), full(Pool::Entities, 3))]
    {
        let world = &mut field_with(&head, "", room);
        assert_eq!(world.spawn_entity(DefinitionId::named("Doll"), Vec3::ZERO).err(), Some(error));
        assert_eq!(world.actors().count(), 0);
    }
}

#[test]
fn a_switch_picks_one_entitys_visual() {
    let cart = r#"<entity broken="0"><switch variable="broken"><case definition="Cart"/><case definition="Chest"/></switch></entity>"#;
    let world = &mut field(&kind("Cart", cart), "");
    say(world, "new /lib/Cart a 20 20 0; new /lib/Cart b 60 20 0; set b broken 1");
    assert_eq!([say(world, "ls /node/Cart"), say(world, "ls /node/Chest")], ["a", "b"]);
    assert_eq!(say(world, "set b broken 0; ls /node/Cart"), "a\nb");
}

#[test]
fn a_camera_that_lags_starts_on_a_traveller() {
    let cellar = r#"<character id="hero" definition="Walker" x="20" y="20"/>
                    <camera follow="hero" elasticity="9" deadZone="40x40" bounds="none"/>"#;
    let scenes = [("yard", &*xml("", BEARER)), ("cellar", &*xml("", cellar))];
    let world = &mut open(Project::default().compiler(&scenes).compile().unwrap(), CAPACITIES);
    let hero = find(world, "hero");
    for (scene, place) in [("cellar", 200), ("yard", 50), ("cellar", 30)] {
        world.travel(hero, SceneId::named(scene), v(place, place, 0)).unwrap();
        let camera = world.camera_position(world.current_camera().unwrap());
        assert!(scene == "yard" || camera == Some(v(place, place, 0)), "{camera:?}");
        run(world, 5);
    }
}

#[test]
fn travelling_takes_the_family_along_and_leaves_the_scene_as_it_was() {
    let runner =
        r#"<character id="runner" definition="Walker" x="20" y="100"><entity/></character>"#;
    let scenes = [("yard", &*xml("", &format!("{BEARER}{runner}"))), ("cellar", &*xml("", ""))];
    let world = &mut open(Project::default().compiler(&scenes).compile().unwrap(), CAPACITIES);
    let [hero, runner] = ["hero", "runner"].map(|it| find(world, it));
    say(world, "set runner velocity 60 0 0; tick 10");
    world.travel(hero, SceneId::named("cellar"), v(100, 100, 0)).unwrap();
    assert_eq!((world.actors().count(), world.lights().count()), (2, 1));
    let camera = world.current_camera().unwrap();
    world.camera_mut(camera).unwrap().set_bounds(CameraBounds::None);
    assert_eq!(world.camera_position(camera), Some(v(100, 100, 13)));
    run(world, 50);
    world.travel(hero, SceneId::named("yard"), v(200, 200, 0)).unwrap();
    run(world, 10);
    assert_eq!(at(world, runner), v(40, 100, 0));
}
