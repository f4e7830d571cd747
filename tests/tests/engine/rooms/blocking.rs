//! Actors and gates that stand in the way in a room.

use super::*;
use isolume_core::{BodyEvent, Obstacle, Physics, Route};

/// `Block`'s body is 16 wide.
fn guard(x: i32, y: i32, attributes: &str) -> String {
    format!(r#"<character definition="Block" x="{x}" y="{y}" {attributes}/>"#)
}

fn distance(one: [f64; 2], other: [f64; 2]) -> f64 {
    (one[0] - other[0]).hypot(one[1] - other[1])
}

fn press(world: &mut World<'_>, hero: ActorId, velocity: Vec3, ticks: u32) -> [f64; 2] {
    (0..ticks).for_each(|_| world.walk(hero, velocity));
    feet(world, hero)
}

#[test]
fn a_solid_actor_blocks_at_any_speed_and_at_the_size_that_it_is_drawn() {
    let half = r#"<scaling method="y" top="0" topScale="0.5" bottom="200" bottomScale="0.5"/>"#;
    for (scaling, attributes, end) in [
        ("", "", 184.0),
        (half, "", 192.0),
        ("", r#"solid="false""#, 320.0),
        ("", r#"z="50""#, 320.0),
    ] {
        let compiled = room(&format!("{scaling}{HERO}{}", guard(200, 180, attributes)));
        let (mut rig, hero) = open(&compiled);
        for speed in [60.0, 3000.0] {
            put(&mut rig.world, hero, 160.0, 180.0);
            assert_near(press(&mut rig.world, hero, at(speed, 0.0), 200)[0], end, 0.05);
        }
        let mut has_met = false;
        let note =
            |it| has_met |= matches!(it, BodyEvent::Collide { with: Obstacle::Actor(_), .. });
        rig.world.walk_with(hero, at(60.0, 0.0), &Physics::WALKER, note);
        assert_eq!(has_met, end < 320.0);
    }
}

#[test]
fn a_route_goes_round_solid_actors() {
    let row: String = (0..8).map(|n| guard(200, 195 - 18 * n, "")).collect();
    let compiled = room(&format!("{HERO}{row}"));
    let (mut rig, hero) = open(&compiled);
    let trail = walk(&mut rig.world, hero, [240.0, 180.0]);
    assert_eq!(trail.last(), Some(&[240.0, 180.0]));
    let is_clear =
        |&it: &[f64; 2]| (0..8).all(|n| distance(it, [200.0, f64::from(195 - 18 * n)]) >= 16.0);
    assert!(trail.iter().all(is_clear) && trail.len() < 320, "{}", trail.len());
    // A goal that is taken becomes the nearest point that is free.
    let end = *walk(&mut rig.world, hero, [200.0, 69.0]).last().unwrap();
    assert_near(distance(end, [200.0, 69.0]), 17.0, 1.0);
}

#[test]
fn walkers_who_meet_in_a_narrow_place_both_arrive() {
    let floor = r#"<walkbox points="0,60 140,60 140,98 180,98 180,60 320,60 320,140 180,140 180,102 140,102 140,140 0,140"/>"#;
    let compiled =
        room(&format!("{floor}{}{}", guard(40, 100, r#"id="hero""#), guard(280, 100, "")));
    let (mut rig, _) = open(&compiled);
    let world = &mut rig.world;
    let ids: Vec<_> = world.actors().map(|it| it.0).collect();
    let mut walkers = [(ids[0], at(260.0, 120.0)), (ids[1], at(60.0, 80.0))]
        .map(|it| (it, None::<Route>, [Vec3::ZERO; 8]));
    for _ in 0..900 {
        for ((id, goal), route, path) in &mut walkers {
            let current = route
                .get_or_insert_with(|| world.route_in_room(*id, *goal, Fx::ZERO, path).unwrap());
            if world.walk_route(*id, current, path, Fx::from_int(60)) == RouteProgress::Blocked {
                *route = None;
            }
        }
        world.advance();
        assert!(distance(feet(world, ids[0]), feet(world, ids[1])) > 15.9);
    }
    assert_eq!([feet(world, ids[0]), feet(world, ids[1])], [[260.0, 120.0], [60.0, 80.0]]);
}

#[test]
fn a_gate_that_closes_on_an_actor_neither_frees_it_from_the_floor_nor_traps_it() {
    let gate = r#"<obstacle id="gate" enabled="false" points="120,0 220,0 220,200 120,200"/>"#;
    let bridge = r#"<walkbox points="0,0 120,0 120,200 0,200"/><walkbox points="220,0 320,0 320,200 220,200"/>
<walkbox id="gate" points="120,0 220,0 220,200 120,200"/>"#;
    for (areas, is_on) in [(gate, true), (bridge, false)] {
        let compiled = room(&format!("{areas}{HERO}"));
        let (mut rig, hero) = open(&compiled);
        let world = &mut rig.world;
        world.set_area_enabled(ElementId::named("gate"), is_on).unwrap();
        for (across, end) in [(-42.0, 0.0), (42.0, 320.0)] {
            put(world, hero, 160.0, 180.0);
            assert_eq!(press(world, hero, at(across, 42.0), 300), [end, 200.0]);
            // Once it is out, the gate is shut to it as to anyone.
            assert_near(press(world, hero, at(-across, 0.0), 300)[0], 170.0 + across / 0.84, 0.1);
        }
        put(world, hero, 160.0, 180.0);
        assert_eq!(walk(world, hero, [20.0, 20.0]).last(), Some(&[20.0, 20.0]));
    }
}

#[test]
fn what_is_left_of_a_step_carries_round_each_corner() {
    let compiled =
        room(&format!(r#"<obstacle points="170.3,150.6 190.5,150.6 190.5,200 170.3,200"/>{HERO}"#));
    let (mut rig, hero) = open(&compiled);
    let trail = walk(&mut rig.world, hero, [200.0, 180.0]);
    let length = 10.3_f64.hypot(29.4) + 20.2 + 9.5_f64.hypot(29.4);
    // The last entry is of the tick that finds it has arrived.
    assert_near(trail.len() as f64 - 1.0, length.ceil(), 0.0);
    let steps = trail.windows(2).map(|it| distance(it[0], it[1])).take(trail.len() - 3);
    assert!(steps.clone().all(|it| (0.8..1.001).contains(&it)), "{:?}", steps.collect::<Vec<_>>());
}

#[test]
fn the_steepest_pivots_can_be_walked() {
    let pivots = r#"<scaling method="pivots"><pivot y="160" scale="0.01"/><pivot y="170" scale="1"/></scaling>"#;
    let compiled = room(&format!("{pivots}{HERO}"));
    let (mut rig, hero) = open(&compiled);
    let trail = walk(&mut rig.world, hero, [162.0, 155.0]);
    assert!(trail.last() == Some(&[162.0, 155.0]) && trail.len() < 2000, "{}", trail.len());
}

#[test]
fn a_shift_keeps_to_the_floor() {
    let compiled = room(&format!(r#"<walkbox points="0,0 200,0 200,200 0,200"/>{HERO}"#));
    let (mut rig, hero) = open(&compiled);
    assert_eq!(rig.world.shift(hero, at(100.0, 0.0), |_| {}), at(40.0, 0.0));
}
