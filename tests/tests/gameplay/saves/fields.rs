//! Records, slots, and a game's own fields.

use isolume_core::prelude::*;
use isolume_core::{MemoryStorage, Saves, Storage};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Level {
    #[default]
    Easy,
    Hard,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Everything {
    numbers: (i64, u64),
    place: Option<Vec3>,
    none: Option<SceneId>,
    turn: (Angle, Rgb),
    many: [[i16; 30]; 3],
    level: Level,
    is_on: bool,
    names: heapless::Vec<heapless::String<8>, 3>,
}

impl Saved for Everything {
    fn fields(&mut self, fields: &mut Fields<'_>) {
        fields.field("numbers", &mut self.numbers);
        fields.field("place", &mut self.place);
        fields.field("none", &mut self.none);
        fields.field("turn", &mut self.turn);
        fields.field("many", &mut self.many);
        fields.choice("level", &mut self.level, &[("easy", Level::Easy), ("hard", Level::Hard)]);
        fields.field("is_on", &mut self.is_on);
        fields.field("names", &mut self.names);
    }
}

/// A later version of [`Everything`].
#[derive(Debug, PartialEq)]
struct Later {
    added: u8,
    level: Level,
    numbers: (i8, u64),
    place: Fx,
    many: [[i32; 2]; 1],
}

impl Saved for Later {
    fn fields(&mut self, fields: &mut Fields<'_>) {
        fields.choice("level", &mut self.level, &[("hard", Level::Hard), ("easy", Level::Easy)]);
        fields.field("added", &mut self.added);
        fields.field("many", &mut self.many);
        fields.field("place", &mut self.place);
        fields.field("numbers", &mut self.numbers);
    }
}

#[test]
fn fields_come_back_by_name_whatever_has_been_added_dropped_or_reordered() {
    let (mut storage, mut buffer) = (MemoryStorage::new([0; 1024]), [0; 1024]);
    let mut saves = Saves::new(&mut storage, &mut buffer);
    let mut all = Everything {
        numbers: (i64::MIN, u64::MAX),
        place: Some(Vec3::new(Fx::MIN, Fx::MAX, -Fx::EPSILON)),
        none: None,
        turn: (Angle::from_degrees(270), Rgb::hex(0xfedcba)),
        many: [[i16::MIN; 30]; 3],
        level: Level::Hard,
        is_on: true,
        names: ["Zoë", ""].into_iter().map(|it| it.try_into().unwrap()).collect(),
    };
    saves.write_record(255, &mut all).unwrap();
    let mut read = Everything { none: Some(SceneId::named("old")), ..Everything::default() };
    saves.read_record(255, &mut read).unwrap();
    assert_eq!(read, all);

    let mut later =
        Later { added: 9, level: Level::Easy, numbers: (1, 1), place: Fx::ONE, many: [[0; 2]] };
    saves.read_record(255, &mut later).unwrap();
    let many = [[i16::MIN.into(); 2]];
    assert_eq!(
        later,
        Later { added: 9, level: Level::Hard, numbers: (1, u64::MAX), place: Fx::ONE, many }
    );
}

#[test]
fn a_slot_says_what_it_holds_and_keeps_it_when_a_write_fails() {
    let (mut storage, mut buffer) = (MemoryStorage::new([0; 100]), [0; 200]);
    storage.write(2, b"rubbish!").unwrap();
    let mut saves = Saves::new(&mut storage, &mut buffer);
    saves.write_record(0, &mut 5_u8).unwrap();
    saves.write_record(1, &mut 6_u8).unwrap();
    saves.write_record(0, &mut 7_u8).unwrap();
    assert_eq!(saves.write_record(1, &mut [1_u8; 30]), Err(SaveError::StorageFull));
    assert_eq!(saves.write_record(1, &mut [1_u8; 300]), Err(SaveError::TooLarge));

    let read = |slot| {
        let mut value = 0_u8;
        saves.read_record(slot, &mut value).map(|()| value)
    };
    assert_eq!(
        [0, 1, 2, 3].map(read),
        [Ok(7), Ok(6), Err(SaveError::Damaged), Err(SaveError::Empty)]
    );
    saves.erase(0).unwrap();
    let contents = [Ok(SlotContents::Empty), Ok(SlotContents::Record), Err(SaveError::Damaged)];
    assert_eq!([0, 1, 2].map(|it| saves.contents(it)), contents);
}
