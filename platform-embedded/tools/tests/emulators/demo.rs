//! The demo, on the smallest chip.

use crate::boards::to_565;
use crate::{OnDesktop, boot, glass, printed, run, text};
use isolume_demo::{Main as Demo, PACK};

#[test]
fn it_leaves_32_kb_of_ram_fits_1_5_mb_of_flash_and_shows_the_desktops_picture() {
    let output = run(&["firmware", "picosystem"]);
    let (report, uf2) = (text(&output.stderr), printed(output));
    for (memory, limit) in [("bytes of RAM", (264 - 32) << 10), ("bytes of flash", 1536 << 10)] {
        let line = report.lines().find(|it| it.contains(memory)).unwrap();
        assert!(
            line.split_whitespace().next().unwrap().parse::<u32>().unwrap() <= limit,
            "{report}"
        );
    }
    let mut board = boot("picosystem", uf2.trim_end().as_ref());
    board.ask("pixels 57600").unwrap();
    assert!(glass(&mut board) == to_565(OnDesktop::<Demo>::with(PACK).colours()));
}
