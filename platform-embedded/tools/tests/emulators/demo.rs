//! The demo, on the smallest chip.

use crate::boards::{Board, WHOLE_SCREEN, to_565};
use crate::{OnDesktop, boot, build, glass, printed, run, text};
use isolume_core::{Button, Engine, Game, MemoryStorage, Pack, Saves};
use isolume_demo::{Main as Demo, PACK};
use std::sync::LazyLock;

/// The report of its flash and RAM, and the path of its UF2.
static FIRMWARE: LazyLock<(String, String)> = LazyLock::new(|| {
    let output = run(&["firmware", "picosystem"]);
    (text(&output.stderr), printed(output))
});

#[test]
fn it_leaves_32_kb_of_ram_fits_2_mb_of_flash_with_its_saves_and_shows_the_desktops_picture() {
    let (report, uf2) = &*FIRMWARE;
    for (memory, limit) in [("bytes of RAM", (264 - 32) << 10), ("bytes of flash", 2 << 20)] {
        let line = report.lines().find(|it| it.contains(memory)).unwrap();
        assert!(
            line.split_whitespace().next().unwrap().parse::<u32>().unwrap() <= limit,
            "{report}"
        );
    }
    // It has just been built, so this only reads it.
    let (firmware, _) = build("picosystem", None, Default::default());
    let runner = firmware.functions.iter().filter(|(_, name)| name.contains("::dialogue::"));
    let runner_bytes: u64 = runner.map(|(code, _)| code.end - code.start).sum();
    assert!((1..=16 << 10).contains(&runner_bytes), "the script runner takes {runner_bytes}");
    let mut board = boot("picosystem", uf2.trim_end().as_ref());
    board.ask("pixels 57600").unwrap();
    assert!(glass(&mut board) == to_565(OnDesktop::<Demo>::with(PACK).colours()));
}

#[test]
fn it_continues_after_a_power_cut_and_a_new_copy_of_its_firmware() {
    let (_, uf2) = &*FIRMWARE;
    let mut board = Board(boot("picosystem", uf2.trim_end().as_ref()));
    let saved = board.ask("tearing off; hold A; writes 1; hold; pixels 1");
    assert_eq!(saved["sectorsErased"], 1);
    let title = board.glass_after(&format!("reset; tearing off; {WHOLE_SCREEN}"));
    let room = board.glass_after(&format!("hold B; run 40; hold; {WHOLE_SCREEN}; rest"));

    let (mut storage, mut buffer) = (MemoryStorage::new([0; 8192]), [0; Demo::SAVE_BYTES]);
    let (mut desktop, mut memory) =
        (OnDesktop::<Demo>::with(PACK), vec![0; Demo::CAPACITIES.words()]);
    assert!(title != to_565(desktop.colours()), "the title offers Continue");
    for button in [Button::A, Button::B] {
        let (pack, saves) = (Pack::open(PACK).unwrap(), Saves::new(&mut storage, &mut buffer));
        let mut engine =
            Engine::<Demo>::start_with_saves(pack, &Demo::CAPACITIES, &mut memory, saves).unwrap();
        let mut picture = |engine: &mut Engine<'_, Demo>| {
            to_565(desktop.painter.paint_game(engine).colours().to_vec())
        };
        assert_eq!(picture(&mut engine) == title, button == Button::B);
        desktop.controls.set(button, true);
        engine.tick(desktop.controls.take()).unwrap();
        desktop.controls.set(button, false);
        let shows_room = (0..20).any(|_| {
            let is_same = picture(&mut engine) == room;
            engine.tick(desktop.controls.take()).unwrap();
            is_same
        });
        assert!(shows_room || button == Button::A);
    }
}
