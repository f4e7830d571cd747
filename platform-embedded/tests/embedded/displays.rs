use crate::{HALL, whole_picture};
use embedded_graphics::mock_display::MockDisplay;
use embedded_graphics::pixelcolor::{Rgb565, RgbColor};
use embedded_graphics::prelude::DrawTargetExt;
use isolume_core::bench::Motion;
use isolume_core::{Capacities, Fx, Input, Point, Rect, Renderer, Rgb, Scratch, Size, World};
use isolume_embedded::*;
use std::cell::RefCell;

const SIZE: Size = Size::new(101, 75);
const STRIDE: usize = 107;
const CAPACITIES: Capacities = Capacities::SMALL;

/// Paints a walk and a flash, and gives the last picture as it should be.
fn paint_some_frames(painter: &mut Painter<'_>, display: &mut impl Display) -> Vec<Rgb> {
    let (mut a, mut b) = (vec![0; CAPACITIES.world_words()], vec![0; CAPACITIES.renderer_words()]);
    let mut world = World::new(HALL.pack(), &CAPACITIES, &mut a).unwrap();
    let mut renderer = Renderer::new(&CAPACITIES, &mut b).unwrap();
    world.show(HALL.pack().scenes().next().unwrap().0).unwrap();
    world.set_screen(SIZE);
    for frame in 0..6 {
        Motion::Walk.pose(&mut world, frame);
        if frame == 3 {
            world.fade(Rgb::WHITE, Fx::lit("0.25"), 0);
        }
        assert!(painter.paint_scene(&mut renderer.frame(&world), display).is_ok());
    }
    whole_picture(&mut renderer.frame(&world))
}

fn paint_on_one_core(display: &mut impl Display) -> Vec<Rgb> {
    paint_some_frames(&mut Painter::new(&mut Scratch::new(), &mut [0; 1600]), display)
}

/// Memory whose last row has no padding.
fn memory<P: Clone>(fill: P) -> Vec<P> {
    vec![fill; STRIDE * (SIZE.height as usize - 1) + SIZE.width as usize]
}

fn visible<P: Copy + PartialEq>(memory: &[P], fill: P) -> impl Iterator<Item = P> {
    memory.chunks(STRIDE).flat_map(move |row| {
        let (shown, padding) = row.split_at(SIZE.width as usize);
        assert!(padding.iter().all(|&it| it == fill), "the padding was written to");
        shown.iter().copied()
    })
}

#[test]
fn framebuffers_of_each_depth_hold_the_picture_and_keep_their_padding() {
    let (mut wide, mut narrow, mut indexed) = (memory(7), memory(7), memory(7));
    let palette = RefCell::new([Rgb::BLACK; 256]);
    let set_colour = |index: u8, colour| palette.borrow_mut()[usize::from(index)] = colour;
    let picture = paint_on_one_core(&mut Framebuffer::xrgb8888(&mut wide, SIZE, STRIDE).unwrap());
    paint_on_one_core(&mut Framebuffer::rgb565(&mut narrow, SIZE, STRIDE).unwrap());
    paint_on_one_core(
        &mut IndexedFramebuffer::new(&mut indexed, SIZE, STRIDE, set_colour).unwrap(),
    );

    assert!(visible(&wide, 7).eq(picture.iter().map(|it| it.to_hex())));
    assert!(visible(&narrow, 7).eq(picture.iter().map(|&it| rgb565(it))));
    assert!(visible(&indexed, 7).map(|it| palette.borrow()[usize::from(it)]).eq(picture));
}

#[test]
fn a_framebuffer_refuses_rows_that_are_empty_overlap_or_do_not_fit() {
    let accepts = |length, [width, height]: [u32; 2], stride| {
        Framebuffer::rgb565(&mut vec![0; length], Size::new(width, height), stride).is_some()
    };
    assert!(accepts(9, [4, 2], 5));
    for (length, size, stride) in
        [(8, [4, 2], 5), (9, [4, 2], 3), (9, [0, 2], 0), (9, [4, 0], 4), (9, [4, 3], usize::MAX)]
    {
        assert!(!accepts(length, size, stride), "{length} {size:?} {stride}");
    }
}

struct Thread;

impl SecondCore for Thread {
    fn join(&mut self, here: &mut dyn FnMut(), there: &mut (dyn FnMut() + Send)) {
        std::thread::scope(|threads| {
            threads.spawn(there);
            here();
        });
    }
}

#[test]
fn a_second_core_and_any_size_of_band_give_the_same_picture() {
    // The last has too little memory for the second core to draw.
    let enough = |band| (band, Painter::second_core_bytes(&CAPACITIES, band));
    for (first, second) in [enough(1600), enough(37), enough(100_000), (1600, 1600)] {
        let (mut scratches, mut core) = ([Scratch::new(), Scratch::new()], Thread);
        let ([own, other], mut first, mut second) =
            (&mut scratches, vec![0; first], vec![0; second]);
        let mut painter =
            Painter::new(own, &mut first).with_second_core(&mut core, other, &mut second);
        let mut pixels = memory(0);
        let picture = paint_some_frames(
            &mut painter,
            &mut Framebuffer::xrgb8888(&mut pixels, SIZE, STRIDE).unwrap(),
        );
        assert!(visible(&pixels, 0).eq(picture.iter().map(|it| it.to_hex())));
    }
}

#[test]
fn a_draw_target_is_drawn_on_from_its_own_corner() {
    let mut mock = MockDisplay::<Rgb565>::new();
    let mut target = Target::new(mock.translated(Point::new(5, 5)));
    target.set_palette([0xff0000, 0x00ff00, 0x0000ff].map(Rgb::hex).into_iter()).unwrap();
    target.send(Rect::new(1, 1, 3, 2), &[0, 1, 2, 2, 9, 0]).unwrap();
    assert_eq!(mock.get_pixel(Point::new(2, 2)), Some(Rgb565::BLACK));
    mock.assert_pattern(&["    ", " RGB", " BKR"]);
}

#[test]
fn a_draw_target_is_flushed_at_the_end_of_a_frame() {
    let mut target = Target::new(MockDisplay::<Rgb565>::new()).with_flush(|mock| {
        mock.draw_pixel(Point::zero(), Rgb565::RED);
        Ok(())
    });
    target.begin_frame().unwrap();
    target.driver().assert_pattern(&[]);
    target.end_frame().unwrap();
    target.driver().assert_pattern(&["R"]);
}

fn drawn(size: Size, draw: impl FnOnce(&mut Framebuffer<'_, u32>)) -> Vec<u32> {
    let mut pixels = vec![1; (size.width * size.height) as usize];
    draw(&mut Framebuffer::xrgb8888(&mut pixels, size, size.width as usize).unwrap());
    assert!(!pixels.contains(&1), "some of the screen was left as it was");
    pixels
}

#[test]
fn the_test_card_has_a_border_one_pixel_wide_on_any_screen() {
    for size in [Size::new(240, 240), Size::new(1100, 135), Size::new(5, 5)] {
        let card = drawn(size, |it| show_test_card(it, "title", Input::default()).unwrap());
        let rows: Vec<_> = card.chunks(size.width as usize).collect();
        let last = size.width as usize - 1;
        assert!([rows[0], rows[rows.len() - 1]].concat().iter().all(|&it| it == 0xff_ffff));
        for row in &rows[1..rows.len() - 1] {
            assert_eq!([row[0], row[1], row[last - 1], row[last]], [0xff_ffff, 0, 0, 0xff_ffff]);
        }
    }
}

#[test]
fn a_long_message_wraps_and_loses_nothing() {
    let ink = |text: String| {
        let shown = drawn(Size::new(64, 64), |it| show_message(it, text).unwrap());
        shown.into_iter().filter(|&it| it == 0xff_ffff).count()
    };
    assert!(ink("M".into()) > 0);
    assert_eq!(ink("M".repeat(30) + "\nM"), 31 * ink("M".into()));
}
