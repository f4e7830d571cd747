//! A path is found through every gap that the body clears by 2 units, whatever the grid.

use super::paths::{assert_walks_to, follow, search};
use super::yard::*;
use fastrand::Rng;
use isolume_core::*;
use isolume_tests::{Project, seeds};

fn yard_on_grid(grid: i32, body: &str) -> World<'static> {
    let xml = scene_xml(body).replace(r#"gridsize="16""#, &format!(r#"gridsize="{grid}""#));
    world_of(Project::default().compile(&xml), Capacities::SMALL.with(Pool::Actors, 400))
}

fn object(name: &str, x: f64, y: f64) -> String {
    format!(r#"<object definition="{name}" x="{x}" y="{y}"/>"#)
}

#[test]
fn a_gap_in_a_row_of_things_is_found_wherever_it_is() {
    for seed in seeds(0..60) {
        let random = &mut Rng::with_seed(seed);
        let grid = random.choice([2, 16, 64, 160]).unwrap();
        let (walker, width) =
            random.choice([("Walker", 8.0), ("Robot", 8.0), ("Giant", 24.0)]).unwrap();
        let (thing, size) = random.choice([("Robot", 8.0), ("Giant", 24.0)]).unwrap();
        let (x, y) = (f64::from(random.i32(120..200)), f64::from(random.i32(40..280)));
        let mut body = FLOOR.to_owned();
        // With several rows, the gap is a long, narrow passage.
        for (row, n) in (0..random.i32(1..4)).flat_map(|row| (0..40).map(move |n| (row, n))) {
            let aside = (width + 2.0 + size) / 2.0 + f64::from(n) * size;
            for y in
                [y - aside, y + aside].into_iter().filter(|it| (0.0..320.0 + size).contains(it))
            {
                body += &object(thing, x + f64::from(row) * size, y);
            }
        }
        let world = &mut yard_on_grid(grid, &body);
        let (id, goal) =
            (spawn(world, walker, v(30, random.i32(20..300), 0)), v(300, random.i32(20..300), 0));
        let path =
            search(world, id, Trip::to(goal)).unwrap_or_else(|it| panic!("seed {seed}: {it}"));
        let (progress, _) = follow(world, id, &path, fx(90.0), 1);
        assert_eq!((progress, place(world, id)), (RouteProgress::Arrived, goal), "seed {seed}");
    }
}

/// The whole units that a disc can flood to from `start`, among discs and squares of a half size.
fn flood(things: &[(bool, f64, [f64; 2])], radius: f64, start: [i32; 2]) -> Vec<[i32; 2]> {
    let fits = |at: [i32; 2]| {
        let is_clear = |&(is_round, half, centre): &(bool, f64, [f64; 2])| {
            let [x, y] = [0, 1].map(|axis| (f64::from(at[axis]) - centre[axis]).abs());
            let gap = if is_round {
                x.hypot(y) - half
            } else {
                (x - half).max(0.0).hypot((y - half).max(0.0))
            };
            gap >= radius
        };
        at.iter().all(|&it| (radius..=160.0 - radius).contains(&f64::from(it)))
            && things.iter().all(is_clear)
    };
    let (mut seen, mut open, mut reached) = (std::collections::HashSet::new(), vec![start], vec![]);
    while let Some(at @ [x, y]) = open.pop() {
        if seen.insert(at) && fits(at) {
            reached.push(at);
            open.extend([[x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]]);
        }
    }
    reached
}

#[test]
fn in_clutter_it_goes_wherever_a_body_2_units_wider_can_flood() {
    let mut tried = 0;
    for seed in seeds(0..24) {
        let random = &mut Rng::with_seed(seed);
        let (mut body, mut things) =
            (r#"<floor src="White" width="160" height="160"/>"#.to_owned(), vec![]);
        for _ in 0..36 {
            let kinds = [
                ("Walker", true, 4.0),
                ("Giant", true, 12.0),
                ("Crate", false, 6.0),
                ("Robot", false, 4.0),
            ];
            let (name, is_round, half) = random.choice(kinds).unwrap();
            let centre = [(); 2].map(|()| f64::from(random.i32(0..160)));
            body += &object(name, centre[0], centre[1]);
            things.push((is_round, half, centre));
        }
        let world = &mut yard_on_grid(random.choice([16, 32, 80]).unwrap(), &body);
        for _ in 0..4 {
            let start = [(); 2].map(|()| random.i32(0..160));
            let Some([x, y]) = random.choice(flood(&things, 5.0, start)) else { continue };
            let id = spawn(world, "Walker", v(start[0], start[1], 0));
            assert!(
                search(world, id, Trip::to(v(x, y, 0))).is_ok(),
                "seed {seed}: {start:?} to {x}, {y}"
            );
            world.remove_actor(id);
            tried += 1;
        }
    }
    assert!(tried > 20);
}

#[test]
fn a_near_gap_is_taken_rather_than_a_long_way_round() {
    let post = |n: i32| object("Crate", 150.0, f64::from(6 + 12 * n + 10 * i32::from(n > 3)));
    let world = &mut yard_on_grid(64, &(FLOOR.to_owned() + &(0..20).map(post).collect::<String>()));
    let id = spawn(world, "Walker", v(100, 20, 0));
    let path = search(world, id, Trip::to(v(200, 20, 0))).unwrap();
    assert!(path.iter().all(|it| it.y < fx(70.0)), "{path:?}");
}

#[test]
fn a_bridge_narrower_than_a_cell_is_found() {
    let banks = r#"<floor src="White" width="128" height="320"/><floor src="White" x="192" width="128" height="320"/>"#;
    let world = &mut yard_on_grid(
        64,
        &(banks.to_owned() + &object("Raft", 140.0, 130.0) + &object("Raft", 180.0, 130.0)),
    );
    let (id, goal) = (spawn(world, "Walker", v(30, 20, 0)), v(290, 20, 0));
    assert_walks_to(world, id, Trip::to(goal), goal);
}
