//! Lines of sight and bullets.

use super::yard::*;
use embedded_graphics::{mock_display::MockDisplay, pixelcolor::BinaryColor};
use isolume_core::*;

/// Flies a bullet to its end.
fn flight(world: &mut World, mut bullet: Bullet) -> Vec<(Obstacle, Vec3, bool)> {
    let mut met = Vec::new();
    for _ in 0..20_000 {
        bullet.fly(world, 1, |it| met.push((it.obstacle, it.point, it.is_solid)));
        if !bullet.is_flying() {
            return met;
        }
    }
    panic!("{bullet:?} flies for ever");
}

fn rounded(point: Vec3) -> Vec3 {
    v(point.x.round(), point.y.round(), point.z.round())
}

#[test]
fn a_line_lists_what_it_crosses_in_order() {
    let world = &mut yard(&(wall_y(96, 0, 160, "") + &wall_y(288, 0, 160, "")));
    let [giant, plank] =
        [("Giant", 200), ("Plank", 50)].map(|(name, x)| spawn(world, name, v(x, 50, 0)));
    let found: Vec<_> = world
        .crossings(v(10, 50, 9), v(310, 50, 9))
        .map(|it| (it.obstacle, it.point.x.round()))
        .collect();
    let wall = Obstacle::Plane(None);
    assert_eq!(
        found,
        [(Obstacle::Actor(plank), 44), (wall, 96), (Obstacle::Actor(giant), 188), (wall, 288)]
    );
}

#[test]
fn sight_agrees_with_a_slow_walk_along_the_line() {
    let (mut clear, mut blocked) = (0, 0);
    for seed in 30..36 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (xml, solids) = clutter(random);
        let world = &mut yard(&xml);
        world
            .actors()
            .map(|it| it.0)
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|it| assert!(world.remove_actor(it)));
        for _ in 0..200 {
            let [from, to] = [(); 2]
                .map(|()| Vec3::from([320.0, 320.0, 70.0].map(|most| between(random, 1.0, most))));
            let at = |n: i32| from + (to - from) * Fx::ratio(n, 4096);
            let meets = |solid: &Bounds| {
                (0..4096).any(|n| solid.touches(&Bounds::between(at(n), at(n + 1))))
            };
            let holds = |solid: &Bounds, point| solid.touches(&Bounds::between(point, point));
            let is_blocked =
                solids.iter().any(|it| meets(it) && !(holds(it, from) && holds(it, to)));
            assert_eq!(
                world.line_of_sight(from, to),
                !is_blocked,
                "seed {seed}: {from:?} to {to:?}"
            );
            *if is_blocked { &mut blocked } else { &mut clear } += 1;
        }
    }
    assert!(clear > 200 && blocked > 200);
}

#[test]
fn no_bullet_leaves_a_sealed_room_even_by_its_corners() {
    let world = &mut yard(&block([96, 96, 32], [64, 64, 64]));
    let (room, random) =
        (Bounds::between(v(96, 96, 32), v(160, 160, 96)), &mut fastrand::Rng::with_seed(6));
    for case in 0..2000 {
        let most = 2_f64.powi(random.i32(6..16));
        let velocity: Vec3 = match case % 2 {
            0 => [(); 3].map(|()| between(random, -most, most)).into(),
            _ => v(random.i32(-1..2), random.i32(-1..2), 1) * (60 * random.i32(1..40)),
        };
        let met = flight(world, Bullet::fire(world, v(128, 128, 64), velocity));
        assert!(
            matches!(met[..], [(_, point, true)] if room.touches(&Bounds::between(point, point))),
            "{met:?}"
        );
    }
}

#[test]
fn a_bullet_passes_its_shooter_open_holes_and_what_is_not_solid() {
    let world = &mut yard(&wall_y(96, 0, 160, r#"<hole u="40" v="0" width="20" height="32"/>"#));
    let door = world.holes().next().unwrap();
    let [hero, bush, foe] = [20, 150, 250].map(|x| spawn(world, "Giant", v(x, 50, 0)));
    world.actor_mut(bush).unwrap().set_solid(false);
    for speed in [50, 60, 30_000] {
        let bullet = Bullet::fire(world, v(20, 50, 10), v(speed, 0, 0)).by(world, hero);
        assert_eq!(bullet.shooter(), Some(hero));
        world.set_open(door, false).unwrap();
        assert_eq!(flight(world, bullet), [(Obstacle::Door(door), v(96, 50, 10), true)]);
        world.set_open(door, true).unwrap();
        let met: Vec<_> = flight(world, bullet)
            .into_iter()
            .map(|(it, at, solid)| (it, rounded(at), solid))
            .collect();
        assert_eq!(
            met,
            [
                (Obstacle::Actor(bush), v(138, 50, 10), false),
                (Obstacle::Actor(foe), v(238, 50, 10), true)
            ]
        );
    }
    let point_blank = Bullet::fire(world, v(250, 50, 10), v(60, 0, 0));
    assert_eq!(flight(world, point_blank), [(Obstacle::Actor(foe), v(250, 50, 10), true)]);
}

#[test]
fn a_fence_stops_bodies_and_lets_sight_through_its_gaps() {
    let fence = r#"<materialDefinition name="Fence" type="fence"><base>White</base><width>4</width><gap>12</gap></materialDefinition></head>"#;
    let xml = scene_xml(&(wall_y(96, 0, 160, "").replace("White", "Fence") + FLOOR))
        .replace("</head>", fence);
    let world = &mut world_of(isolume_tests::Project::default().compile(&xml), Capacities::SMALL);
    let gaps = (32..96).filter(|&y| world.line_of_sight(v(50, y, 9), v(150, y, 9))).count();
    assert!((32..60).contains(&gaps), "{gaps}");
    let mouse = spawn(world, "Mouse", Vec3::ZERO);
    for y in 32..48 {
        put(world, mouse, v(80, y, 0));
        assert_eq!(stroll(world, mouse, v(60, 0, 0), 30).0, v(95, y, 0));
    }
}

#[test]
fn a_sprite_follows_its_bullet_and_goes_with_it() {
    let world = &mut yard("");
    let arrow = spawn(world, "Mouse", v(20, 20, 10));
    let mut bullet = Bullet::fire(world, v(20, 20, 10), v(0, 600, 0)).with_sprite(arrow);
    bullet.fly(world, 3, |it| panic!("{it:?}"));
    let sprite = world.actor(arrow).unwrap();
    assert_eq!((sprite.position(), sprite.heading()), (v(20, 50, 10), Angle::from_degrees(90)));
    assert_eq!((flight(world, bullet), world.actor(arrow)), (vec![], None));
    assert!(!Bullet::default().is_flying());
}

#[test]
fn dots_and_lines_are_drawn_unless_a_wall_hides_them() {
    let world = &mut yard(&wall_x(96, 160, 128, ""));
    world.set_screen(Size::new(64, 64));
    let mut pixels = |from: Vec3, look| {
        let mut bullet = Bullet::fire(world, from, v(1200, 0, 0));
        bullet.fly(world, 1, |_| {});
        world.look_at(bullet.position());
        let mut display = MockDisplay::new();
        bullet.draw(world, look, BinaryColor::On, &mut display).unwrap();
        let points = (0..64 * 64).map(|n| (n % 64, n / 64).into());
        points.filter(|&it| display.get_pixel(it).is_some()).count()
    };
    assert_eq!(pixels(v(140, 170, 10), BulletLook::Dot(3)), 9);
    assert_eq!(pixels(v(140, 170, 10), BulletLook::Line(1)), 21);
    assert_eq!(pixels(v(140, 150, 10), BulletLook::Dot(3)), 0);
    assert_eq!(pixels(v(140, 150, 10), BulletLook::Line(1)), 0);
    assert!(
        (9..=12).contains(&pixels(v(224, 150, 10), BulletLook::Line(1))),
        "half is past the wall's end"
    );
}
