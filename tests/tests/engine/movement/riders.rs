//! A moving body carries all of its load, however tall or wide that is.

use super::yard::*;
use isolume_core::*;

/// A raft at (100, 100) with crates at these offsets from the middle of its deck.
fn loaded(crates: &str, offsets: impl Iterator<Item = Vec3>) -> (World<'static>, Vec<ActorId>) {
    let mut world = yard("");
    let mut all = vec![spawn(&mut world, "Raft", v(100, 100, 0))];
    for offset in offsets {
        all.push(spawn(&mut world, crates, v(100, 100, 4) + offset));
        world.actor_mut(*all.last().unwrap()).unwrap().set_pushable(true);
    }
    (world, all)
}

#[track_caller]
fn assert_moves_as_one(world: &mut World<'_>, all: &[ActorId]) {
    for offset in [v(30, 0, 0), v(-7, -20, 0), v(0, 0, 25), v(5, 5, -25)] {
        let before: Vec<_> = all.iter().map(|&it| place(world, it)).collect();
        world.shift(all[0], offset, |_| {});
        for (n, (&id, before)) in all.iter().zip(before).enumerate() {
            assert_eq!(place(world, id), before + offset, "body {n}, moved by {offset:?}");
        }
    }
}

#[test]
fn a_tall_stack_a_wide_load_and_a_brick_wall_are_carried_whole() {
    let (mut world, all) = loaded("Crate", (0..30).map(|n| v(0, 0, 12 * n)));
    assert_moves_as_one(&mut world, &all);
    let (mut world, all) = loaded("Robot", (0..25).map(|n| v(n % 5 * 8 - 16, n / 5 * 8 - 16, 0)));
    assert_moves_as_one(&mut world, &all);
    let brick = |n: i32| v(n % 3 * 12 - 15 + n / 3 % 2 * 6, 0, n / 3 * 12);
    let (mut world, all) = loaded("Crate", (0..30).map(brick));
    assert_moves_as_one(&mut world, &all);
}

#[test]
fn a_stack_that_a_walker_pushes_stays_whole() {
    let world = &mut yard("");
    let stack: Vec<_> = (0..9).map(|n| spawn(world, "Crate", v(60, 60, 12 * n))).collect();
    stack.iter().for_each(|&it| world.actor_mut(it).unwrap().set_pushable(true));
    let mouse = spawn(world, "Mouse", v(40, 60, 0));
    stroll(world, mouse, v(60, 0, 0), 60);
    let x = place(world, stack[0]).x;
    assert!(x > fx(100.0) && stack.iter().all(|&it| place(world, it).x == x));
}

#[test]
fn what_a_beam_holds_back_keeps_its_own_load() {
    let world = &mut yard(&block([128, 80, 64], [16, 48, 8]));
    let stack: Vec<_> = (0..9).map(|n| spawn(world, "Crate", v(118, 100, 12 * n))).collect();
    stack.iter().for_each(|&it| world.actor_mut(it).unwrap().set_pushable(true));
    world.shift(stack[0], v(8, 0, 0), |_| {});
    let across: Vec<_> = stack.iter().map(|&it| place(world, it).x.round()).collect();
    assert_eq!(across, [126, 126, 126, 126, 126, 122, 122, 122, 122]);
}
