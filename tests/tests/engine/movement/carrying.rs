//! Picking up, carrying and putting down, and where a body fits.

use super::yard::*;
use isolume_core::*;

fn add_crate(world: &mut World<'_>, at: Vec3) -> ActorId {
    let id = spawn(world, "Crate", at);
    world.actor_mut(id).unwrap().set_pushable(true);
    id
}

#[test]
fn a_body_fits_exactly_where_it_overlaps_nothing() {
    let random = &mut fastrand::Rng::with_seed(5);
    for _ in 0..4 {
        let (xml, solids) = clutter(random);
        let xml = xml.replace("<object ", r#"<object solid="false" "#);
        let world = &mut yard(&xml);
        for (name, is_round) in [("Walker", true), ("Robot", false)] {
            let body = spawn(world, name, Vec3::ZERO);
            for _ in 0..500 {
                let [x, y] = [(); 2].map(|()| between(random, -5.0, 325.0));
                let at = Vec3::new(x, y, Fx::from_int(8 * random.i32(0..4)));
                let fits = world.fits(body, at);
                put(world, body, at);
                let own = world.actor_bounds(body).unwrap();
                let is_inside = [x, y].iter().all(|it| (4.0..=316.0).contains(&real(*it)));
                let depth =
                    solids.iter().map(|it| depth_in(&own, is_round, it)).fold(0.0, f64::max);
                assert_eq!(fits, is_inside && depth <= 0.0, "{name} at {at:?}");
            }
            world.remove_actor(body);
        }
    }
}

#[test]
fn a_crate_is_picked_up_carried_and_stacked() {
    let world = &mut yard("");
    let hero = spawn(world, "Walker", v(40, 40, 0));
    let [behind, ahead, base] =
        [v(29, 40, 0), v(53, 40, 0), v(112, 40, 0)].map(|it| add_crate(world, it));
    let within =
        |world: &World<'_>, reach| world.actor_ahead(hero, fx(reach), |_, it| it.is_pushable());
    assert_eq!([within(world, 2.0), within(world, 6.0)], [None, Some(ahead)]);
    assert_eq!([world.pick_up(hero, ahead), world.pick_up(hero, behind)], [Ok(true), Ok(false)]);
    for _ in 0..60 {
        world.walk(hero, v(60, 0, 0));
        world.advance();
        assert_eq!(place(world, ahead), place(world, hero) + v(0, 0, 26));
    }
    assert_eq!(world.put_down(hero), Some(ahead));
    (0..30).for_each(|_| world.advance());
    assert_eq!(reals(place(world, ahead)), [110.25, 40.0, 12.0]);
    assert!(world.actor(ahead).unwrap().is_solid() && world.carried_by(hero).is_none());
    assert!(!world.fits(behind, place(world, base)) && world.fits(base, place(world, base)));
}

#[test]
fn nothing_is_reached_or_put_through_a_wall() {
    let world = &mut yard(&wall_y(64, 0, 96, ""));
    let hero = spawn(world, "Walker", v(60, 40, 0));
    let (load, beyond) = (add_crate(world, v(20, 20, 0)), add_crate(world, v(70, 40, 0)));
    assert_eq!(world.actor_ahead(hero, fx(8.0), |_, _| true), None);
    world.remove_actor(beyond);
    world.pick_up(hero, load).unwrap();
    assert_eq!([world.put_down(hero), world.put_down_at(hero, v(62, 80, 0))], [None; 2]);
    assert_eq!(world.put_down_at(hero, v(40, 80, 0)), Some(load));
}

#[test]
fn a_load_falls_when_its_carrier_is_removed_and_a_full_pool_is_named() {
    let world = &mut yard("");
    let pairs =
        [40, 80, 120].map(|y| (spawn(world, "Walker", v(40, y, 0)), add_crate(world, v(80, y, 0))));
    let results = pairs.map(|(carrier, load)| world.pick_up(carrier, load));
    assert_eq!(results, [Ok(true), Ok(true), Err(Error::Full { pool: Pool::Loads, capacity: 2 })]);
    world.remove_actor(pairs[0].0);
    (0..40).for_each(|_| world.advance());
    assert_eq!(place(world, pairs[0].1), v(40, 40, 0));
    assert_eq!(world.pick_up(pairs[2].0, pairs[2].1), Ok(true));
}
