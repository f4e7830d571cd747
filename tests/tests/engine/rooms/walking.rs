//! Paths, and steps that keep to the floor.

use isolume_core::PathError;

use super::*;

/// A U, with a block in its left arm and a door across its foot.
const MAZE: &str = r#"<walkbox points="20,20 100,20 100,140 220,140 220,20 300,20 300,190 20,190"/>
<obstacle points="40,70 80,70 80,100 40,100"/>
<obstacle id="door" enabled="false" points="150,140 170,140 170,190 150,190"/>
<character id="hero" definition="Block" x="70" y="30"/>"#;

fn in_maze([x, y]: [f64; 2]) -> bool {
    let within = |[left, top, right, bottom]: [f64; 4], by: f64| {
        x >= left - by && x <= right + by && y >= top - by && y <= bottom + by
    };
    within([20.0, 20.0, 300.0, 190.0], 0.01)
        && !within([100.0, 0.0, 220.0, 140.0], -0.01)
        && !within([40.0, 70.0, 80.0, 100.0], 0.0)
}

fn length(trail: &[[f64; 2]]) -> f64 {
    trail.windows(2).map(|it| (it[1][0] - it[0][0]).hypot(it[1][1] - it[0][1])).sum()
}

#[test]
fn the_way_round_a_hole_and_a_concave_corner_is_the_shortest() {
    let compiled = room(MAZE);
    let (Rig { mut world, .. }, hero) = open(&compiled);
    let trail = [vec![[70.0, 30.0]], walk(&mut world, hero, [260.0, 30.0])].concat();
    let shortest =
        length(&[[70.0, 30.0], [80.0, 70.0], [100.0, 140.0], [220.0, 140.0], [260.0, 30.0]]);
    assert_near(length(&trail), shortest, 0.3);
    assert_eq!(trail.last(), Some(&[260.0, 30.0]));
    let short_of_room =
        PathFinder::new([]).find(&world, hero, Trip::to(at(30.0, 150.0)), &mut [Vec3::ZERO]);
    assert_eq!(short_of_room, Err(PathError::OutOfWaypoints { needed: 2 }));
}

#[test]
fn any_click_ends_at_the_nearest_point_and_no_step_leaves_the_floor() {
    let compiled = room(&format!(
        r#"{MAZE}<scaling method="y" top="0" topScale="0.5" topSpeedY="0.3" bottom="200" bottomScale="3"/>"#
    ));
    let (Rig { mut world, .. }, hero) = open(&compiled);
    let floor: Vec<_> = (0..320 * 200)
        .map(|n| [f64::from(n % 320), f64::from(n / 320)])
        .filter(|&it| in_maze(it))
        .collect();
    let mut dice = fastrand::Rng::with_seed(1);
    for _ in 0..100 {
        let goal = [dice.f64() * 360.0 - 20.0, dice.f64() * 240.0 - 20.0];
        let trail = walk(&mut world, hero, goal);
        assert!(trail.iter().all(|&it| in_maze(it)), "on the way to {goal:?}");
        let nearest = floor.iter().map(|&it| length(&[it, goal])).fold(f64::MAX, f64::min);
        assert!(length(&[feet(&world, hero), goal]) <= nearest + 0.1, "{goal:?}");
        let push = at(dice.f64() * 4000.0 - 2000.0, dice.f64() * 4000.0 - 2000.0);
        for _ in 0..10 {
            world.walk(hero, push);
            assert!(in_maze(feet(&world, hero)));
        }
    }
}

#[test]
fn a_shut_door_stops_a_walk_as_near_as_it_can_get() {
    let compiled = room(MAZE);
    let (Rig { mut world, .. }, hero) = open(&compiled);
    let door = ElementId::named("door");
    world.set_area_enabled(door, true).unwrap();
    walk(&mut world, hero, [260.0, 170.0]);
    assert_near(length(&[feet(&world, hero), [150.0, 170.0]]), 0.0, 0.1);
    world.set_open(world.find_hole(door).unwrap(), true).unwrap();
    assert_eq!(walk(&mut world, hero, [260.0, 170.0]).last(), Some(&[260.0, 170.0]));
}

#[test]
fn walkboxes_join_where_they_touch_or_overlap_and_switch_off() {
    let compiled = room(&format!(
        r#"<walkbox points="0,160 320,160 320,200 0,200"/><walkbox id="ramp" points="10,170 40,170 90,50 60,50"/>
           <walkbox points="60,20 300,20 300,50 60,50"/>{HERO}"#
    ));
    let (Rig { mut world, .. }, hero) = open(&compiled);
    assert_eq!(walk(&mut world, hero, [280.0, 30.0]).last(), Some(&[280.0, 30.0]));
    walk(&mut world, hero, [40.0, 140.0]);
    world.set_area_enabled(ElementId::named("ramp"), false).unwrap();
    assert_eq!(walk(&mut world, hero, [280.0, 30.0]).last(), Some(&[280.0, 160.0]));
}

#[test]
fn a_walk_keeps_to_the_paint_of_a_map() {
    let painted = |x: f64, y: f64| {
        (30.0..95.0).contains(&((x.floor() - 160.0) * 0.7).hypot(y.floor() - 100.0))
    };
    let image = map(|x, y| u32::from(painted(x.into(), y.into())) * 255);
    let body = format!(r#"<scaling method="map" src="Ring" min="0.5" max="2"/>{HERO}"#);
    let compiled = project()
        .image("Ring", &map(|x, y| u32::from(image.get(x, y)[3]) * (y + 50) / 255))
        .compile(&xml("", &body));
    let (Rig { mut world, .. }, hero) = open(&compiled);
    let mut dice = fastrand::Rng::with_seed(2);
    for _ in 0..40 {
        let goal = [dice.f64() * 320.0, dice.f64() * 200.0];
        assert!(walk(&mut world, hero, goal).iter().all(|&[x, y]| painted(x, y)));
        assert!(!painted(goal[0], goal[1]) || length(&[feet(&world, hero), goal]) < 1.5);
    }
}

#[test]
fn speed_follows_the_scale_each_way_and_a_diagonal_stays_straight() {
    let compiled = room(&format!(
        r#"{HERO}<scaling method="y" top="0" bottom="1" topScale="1" bottomScale="0.5" bottomSpeedY="0.25"/>"#
    ));
    let (Rig { mut world, .. }, hero) = open(&compiled);
    assert_near(walk(&mut world, hero, [100.0, 180.0]).len() as f64, 120.0, 1.0);
    assert_near(walk(&mut world, hero, [100.0, 120.0]).len() as f64, 240.0, 1.0);
    let diagonal = walk(&mut world, hero, [160.0, 180.0]);
    assert_near(diagonal.len() as f64, 120.0_f64.hypot(240.0), 2.0);
    diagonal.iter().for_each(|[x, y]| assert_near(y - x, 20.0, 0.05));
}

#[test]
fn the_walk_cycle_goes_by_distance_over_scale() {
    let compiled = room(
        r#"<character id="hero" definition="Strider"/>
           <scaling method="y" top="50" topScale="0.5" bottom="150" bottomScale="2" topSpeedX="0.25"/>"#,
    );
    let (mut rig, hero) = open(&compiled);
    for (y, size, speed) in [(50, 0.5, 90.0), (150, 2.0, 25.0)] {
        put(&mut rig.world, hero, 20.0, y.into());
        for _ in 0..70 {
            rig.world.walk(hero, at(speed, 0.0));
            rig.world.advance();
            let x = feet(&rig.world, hero)[0];
            let frames = (x - 20.0) / size / 10.0;
            if (frames - frames.round()).abs() > 0.02 {
                assert_eq!(rig.picture().get(x as u32, y - 1), [RED, YELLOW][frames as usize % 2]);
            }
        }
        rig.world.walk(hero, Vec3::ZERO);
        assert_eq!(rig.picture().get(feet(&rig.world, hero)[0] as u32, y - 1), [255; 4]);
    }
}

#[test]
fn a_mesh_of_walkboxes_turns_only_at_corners_that_stick_out() {
    // A grid of 20 by 16 boxes, with a slot cut down from its top.
    let cells = (0..20).flat_map(|x| (0..16).map(move |y| (x * 16, y * 12)));
    let boxes = cells.filter(|&(x, y)| x != 96 || y >= 156).map(|(x, y)| {
        format!(r#"<walkbox points="{x},{y} {0},{y} {0},{1} {x},{1}"/>"#, x + 16, y + 12)
    });
    let compiled = room(&(boxes.collect::<String>() + HERO));
    assert_eq!(compiled.pack().tables().layouts[0].turns.len, 2);
    let (mut rig, hero) = open(&compiled);
    put(&mut rig.world, hero, 80.0, 100.0);
    let trail = walk(&mut rig.world, hero, [130.0, 100.0]);
    assert_near(trail.iter().map(|it| it[1]).fold(0.0, f64::max), 156.0, 1.0);
    assert_eq!(trail.last(), Some(&[130.0, 100.0]));
}

#[test]
fn a_map_adds_no_turns_outside_the_walkboxes() {
    // A comb of paint along the top, and a walkbox with teeth of its own beneath it.
    let comb = map(|x, y| if y > 20 || x % 4 < 2 { 200 } else { 0 });
    let teeth: String = (0..120).map(|n| format!("{},{} ", 300 - n * 2, 190 + n % 2 * 4)).collect();
    let body =
        format!(r#"<walkbox points="10,100 300,100 {teeth}"/><scaling method="map" src="Comb"/>"#);
    let compiled = project().image("Comb", &comb).compile(&xml("", &body));
    assert_eq!(compiled.pack().tables().layouts[0].turns.len, 59);
}
