//! Sprites sort against each other by their bodies.

use isolume_tests::Rig;
use isolume_tests::reference::{Actor, Point, Scene, Shape};

/// Which of two overlapping sprites is seen, whichever the scene lists first.
fn is_in_front(actor: Actor, other: Actor) -> bool {
    let seen = [[actor, other], [other, actor]].map(|actors| {
        let [x, y, z] = actor.at;
        let scene = Scene {
            global: 100,
            camera: [x, y, z + 2.0],
            actors: actors.into(),
            ..Scene::default()
        };
        let compiled = scene.compile();
        // The first actor is red and the second green.
        let [red, green, ..] = Rig::new(&compiled, scene.screen).picture().get(80, 64);
        assert!(red.abs_diff(green) > 200, "neither sprite is there");
        red > green
    });
    assert_ne!(seen[0], seen[1], "the order in the file decided");
    seen[0]
}

fn body(at: Point, footprint: [f64; 2]) -> Actor {
    Actor { at, shape: Shape::Box(footprint), height: 10.0, sprite: [100, 60] }
}

#[test]
fn what_stands_on_another_is_in_front_of_it_even_at_its_far_corner() {
    let table = body([50.0, 50.0, 0.0], [30.0, 30.0]);
    for [x, y] in [[50.0, 50.0], [62.0, 38.0], [62.0, 62.0], [38.0, 38.0]] {
        assert!(is_in_front(body([x, y, 10.0], [4.0, 4.0]), table));
    }
}

#[test]
fn a_long_body_sorts_by_its_side_and_not_its_middle() {
    let bench = body([50.0, 50.0, 0.0], [60.0, 6.0]);
    assert!(is_in_front(body([75.0, 56.0, 0.0], [4.0, 4.0]), bench));
    assert!(!is_in_front(body([43.0, 44.0, 4.0], [4.0, 4.0]), bench));
}
