//! Random numbers are even, never change, and replay.

use isolume_core::*;
use isolume_tests::{Rig, compile};

#[test]
fn a_seed_always_gives_the_same_numbers() {
    let first = |seed| {
        let mut random = Random::seeded(seed);
        [(); 3].map(|()| random.bits())
    };
    assert_eq!(
        [first(0), first(1)],
        [[2926543089, 71125540, 2547806519], [2692512407, 1048479475, 242382369]],
        "saves and replays rely on these"
    );
}

#[test]
fn pairs_of_rolls_are_even_within_a_stream_and_across_neighbouring_seeds() {
    let mut stream = Random::seeded(0);
    let within = (0..36_000).map(|_| [(); 2].map(|()| stream.range(1..=6)));
    let across = (0..36_000).map(|n| [2 * n, 2 * n + 1].map(|it| Random::seeded(it).range(1..=6)));
    for pairs in [within.collect::<Vec<_>>(), across.collect()] {
        let mut counts = [0_i32; 36];
        pairs.iter().for_each(|[a, b]| counts[(6 * a + b - 7) as usize] += 1);
        let chi_squared: i32 = counts.iter().map(|it| (it - 1000).pow(2)).sum::<i32>() / 1000;
        assert!(chi_squared < 67, "one run in a thousand is this uneven: {chi_squared}");
    }
}

#[test]
fn empty_and_extreme_ranges_are_safe() {
    let (mut random, mut items) = (Random::seeded(3), [1, 2, 3, 4, 5, 6, 7, 8]);
    for _ in 0..100 {
        let end = random.range(0..=4);
        assert_eq!((random.below(0), random.range(5..=end), random.pick(&[0; 0])), (0, 5, None));
        assert!(random.chance(Fx::ONE) && !random.chance(Fx::ZERO));
        assert_ne!(random.between(Fx::MAX, Fx::MIN), random.between(Fx::MIN, Fx::MAX));
    }
    random.shuffle(&mut items);
    assert!(!items.is_sorted() && (1..=8).all(|it| items.contains(&it)));
}

#[test]
fn effects_change_neither_the_hash_nor_the_numbers_of_play() {
    let compiled = compile("", "<floor/>");
    let [mut plain, mut showy] = [(); 2].map(|()| Rig::new(&compiled, [8, 8]).world);
    let effect = showy.effects_random().bits();
    assert_eq!(plain.hash(), showy.hash());
    let roll = plain.random().bits();
    assert_ne!(plain.hash(), showy.hash());
    assert!(showy.random().bits() == roll && roll != effect);
    assert_eq!(plain.hash(), showy.hash());
}
