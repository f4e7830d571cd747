//! Damage on touch, and the time of safety after it.

use crate::field::*;
use isolume_core::*;

fn hits(log: &Log, victim: ActorId) -> Vec<(u32, Fx)> {
    let hit = |&(tick, id, event): &(u32, ActorId, EntityEvent)| match event {
        EntityEvent::Hit { damage, .. } if id == victim => Some((tick, damage)),
        _ => None,
    };
    log.0.iter().filter_map(hit).collect()
}

#[test]
fn standing_in_two_hazards_hurts_once_in_each_time_of_safety() {
    let fire = r#"<object definition="Chest" solid="false" x="20" y="20"><entity><touch damage="10" type="fire"/></entity></object>"#;
    let hero = r#"<character id="hero" definition="Walker" x="20" y="20">
<entity hp="12" safe_ticks="25"><armour type="fire" factor="0.5"/></entity></character>"#;
    let world = &mut field("", &(fire.repeat(2) + hero));
    let hero = find(world, "hero");
    assert!(!world.entity(hero).unwrap().is_safe());
    assert_eq!(hits(&run(world, 30), hero), [(1, n(5)), (26, n(5))]);
    assert!(world.entity(hero).unwrap().is_safe());
    run(world, 30);
    assert_eq!(
        world.entities().map(|it| it.hp()).collect::<Vec<_>>(),
        [n(100); 2],
        "only the fires are left"
    );
}

#[test]
fn a_solid_foe_hurts_whom_it_walks_into_and_spares_its_friends() {
    let head = kind("Slime", r#"<entity side="bad"><touch damage="7"/></entity>"#)
        + &kind("Imp", r#"<entity side="bad"/>"#);
    let world = &mut field(&head, HERO);
    let (hero, slime, imp) =
        (find(world, "hero"), spawn(world, "Slime", 60, 20), spawn(world, "Imp", 68, 20));
    assert_eq!(run(world, 10).count(|it| matches!(it, EntityEvent::Hit { .. })), 0);
    world.entity_mut(slime).unwrap().set_velocity(v(-60, 0, 0));
    let log = run(world, 100);
    assert_eq!((hits(&log, hero), hits(&log, imp)), (vec![(42, n(7)), (102, n(7))], vec![]));
}
