//! Saves that are not as they were written.

use fastrand::Rng;
use isolume_core::format::checksum;
use isolume_core::prelude::*;

use super::exact::{ARENA, meddle};
use super::{BUSY, open, save};

fn busy_save() -> Vec<u8> {
    let mut world = open(&ARENA, &BUSY);
    (0..400).for_each(|_| _ = meddle(&mut world, 2).unwrap());
    save(&mut world, &mut 7_u32)
}

#[test]
fn any_damage_is_refused_and_leaves_the_world_and_the_game_untouched() {
    let (whole, mut world, mut game) = (busy_save(), open(&ARENA, &BUSY), 0_u32);
    let before = world.hash();
    for index in 0..whole.len() {
        let mut flipped = whole.clone();
        flipped[index] ^= 1 << (index % 8);
        let error = world.load_from(&flipped, &mut game).unwrap_err();
        assert!(error == SaveError::Damaged || (8..12).contains(&index), "{error} at {index}");
        assert_eq!(world.load_from(&whole[..index], &mut game), Err(SaveError::Damaged));
    }
    let (mut later, longer) = (whole.clone(), [&whole[..], &[0; 4]].concat());
    later[8] = 2;
    assert_eq!(world.load_from(&later, &mut game), Err(SaveError::Version(2)));
    assert_eq!(world.load_from(&longer, &mut game), Err(SaveError::Damaged));
    assert_eq!((world.hash(), game), (before, 0));
    assert_eq!((world.load_from(&whole, &mut game).is_ok(), game), (true, 7));
}

/// `ISOLUME_SEEDS=0..100000` tries more.
#[test]
fn wrong_bytes_under_a_right_checksum_cause_no_panic() {
    let whole = busy_save();
    let panics = |&seed: &u64| {
        let (mut rng, mut bytes) = (Rng::with_seed(seed), whole.clone());
        for _ in 0..rng.usize(1..4) {
            let wrong = [rng.u8(..), rng.u8(..8), 0x7f, 0xff];
            bytes[rng.usize(20..whole.len())] = wrong[rng.usize(..wrong.len())];
        }
        let sum = checksum(&bytes[20..]);
        bytes[16..20].copy_from_slice(&sum.to_le_bytes());
        let play = || {
            let memory = &mut vec![0; BUSY.world_words()];
            let mut world = World::new(ARENA.pack(), &BUSY, memory).unwrap();
            if world.load_from(&bytes, &mut 0_u32).is_ok() {
                (0..6).for_each(|_| _ = meddle(&mut world, seed));
                ["east", "west"].into_iter().for_each(|it| _ = world.show(SceneId::named(it)));
                save(&mut world, &mut ());
            }
        };
        std::panic::catch_unwind(play).is_err()
    };
    let panicked: Vec<_> = isolume_tests::seeds(0..300).filter(panics).collect();
    assert_eq!(panicked, [0; 0], "these seeds panic");
}
