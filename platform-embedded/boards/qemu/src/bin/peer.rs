//! The benchmark's peer: `embedded-graphics` drawing a scrolling isometric floor into its own
//! frame buffer, a byte a pixel. It draws no walls, characters, light or shadows.
//!
//! The library has no transparency, so the floor is cut into opaque rectangles rather than
//! diamonds. That is its best case: each pixel is drawn once, by a plain `Image`.
#![no_std]
#![no_main]

use core::hint::black_box;
use embedded_graphics::framebuffer::{Framebuffer, buffer_size};
use embedded_graphics::image::{Image, ImageRaw};
use embedded_graphics::pixelcolor::Gray8;
use embedded_graphics::pixelcolor::raw::{LittleEndian, RawU8};
use embedded_graphics::prelude::*;
use isolume_qemu::cpu::{stopwatch_start, stopwatch_stop, stopwatch_take};

const SIDE: usize = 240;
const TILE: Point = Point::new(64, 32);
const FRAMES: i32 = 8;

type Screen =
    Framebuffer<Gray8, RawU8, LittleEndian, SIDE, SIDE, { buffer_size::<Gray8>(SIDE, SIDE) }>;

static mut SCREEN: Screen = Screen::new();
static TEXELS: [u8; (TILE.x * TILE.y) as usize] = [1; _];

fn timed(work: impl FnOnce()) -> f32 {
    stopwatch_take();
    stopwatch_start();
    work();
    stopwatch_stop();
    stopwatch_take() as f32
}

#[inline(never)]
fn draw_floor(screen: &mut Screen, scroll: Point) {
    let tile = ImageRaw::<Gray8>::new(black_box(&TEXELS), TILE.x as u32);
    for y in (-scroll.y..SIDE as i32).step_by(TILE.y as usize) {
        for x in (-scroll.x..SIDE as i32).step_by(TILE.x as usize) {
            // Tiles at the edges are cut to what shows, so that no pixel is visited in vain.
            let place = tile.bounding_box().translate(Point::new(x, y));
            let shown = place.intersection(&screen.bounding_box());
            let part = tile.sub_image(&shown.translate(-place.top_left));
            let Ok(()) = Image::new(&part, shown.top_left).draw(screen);
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    let screen = &raw mut SCREEN;
    // SAFETY: this runs once.
    let screen = unsafe { &mut *screen };
    let [_, instructions, ticks, ..] = isolume_qemu::calibration();
    let per_tick = instructions as f32 / ticks as f32;
    let (mut total, mut worst) = (0.0, 0_f32);
    for frame in 0..FRAMES {
        let ticks = timed(|| draw_floor(black_box(screen), TILE * frame / FRAMES));
        let per_pixel = ticks * per_tick / (SIDE * SIDE) as f32;
        (total, worst) = (total + per_pixel, worst.max(per_pixel));
    }
    assert!(screen.data().iter().all(|&it| it == 1), "the floor covers the screen");
    let mean = total / FRAMES as f32;
    semihosting::println!(
        r#"{{"instructions_per_pixel":{mean:.2},"worst_instructions_per_pixel":{worst:.2}}}"#
    );
    semihosting::process::exit(0)
}
