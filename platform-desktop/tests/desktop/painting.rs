use isolume_assets::Compiler;
use isolume_core::bench::Motion;
use isolume_core::{Band, Button, Error, Fx, Game, Input, Rect, Rgb, Scratch, Size, Vec3, World};
use isolume_core::{Capacities, Pool, Renderer};
use isolume_desktop::{Desktop, Painter};

use crate::support::{HALL, compile, play_gif, start, yard};

/// Fades to white once A is pressed.
struct Dazzle;

impl Game for Dazzle {
    fn start(_: &mut World<'_>) -> Result<Self, Error> {
        Ok(Self)
    }

    fn tick(&mut self, world: &mut World<'_>, input: Input) -> Result<(), Error> {
        if input.pressed(Button::A) {
            world.fade(Rgb::WHITE, Fx::ONE, 4);
        }
        Ok(())
    }
}

#[test]
fn changes_drawn_on_several_threads_match_a_fresh_picture_drawn_on_one() {
    let content = Compiler::new().scene(HALL).compile().unwrap();
    let (mut memory, mut painter) = (Vec::new(), Painter::new(3));
    let mut engine = start::<Dazzle>(&content, &mut memory);
    engine.world_mut().fade(Rgb::hex(0x4080ff), Fx::ONE.half(), 3);
    for frame in 0..8 {
        engine.world_mut().set_screen(if frame < 6 {
            Size::new(961, 541)
        } else {
            Size::new(7, 3)
        });
        Motion::Walk.pose(engine.world_mut(), frame);
        engine.tick(Input::default()).unwrap();
        let picture = painter.paint_game(&mut engine);
        assert!(picture == Painter::new(1).paint_game(&mut engine), "frame {frame}");
        let expanded =
            picture.indices().iter().map(|&it| picture.palette()[usize::from(it)].to_hex());
        assert!(expanded.eq(picture.colours().iter().copied()));
    }
}

#[test]
fn rows_that_a_scene_leaves_are_cleared_and_a_sprite_outside_it_is_drawn() {
    let content = Compiler::new().scene(HALL).compile().unwrap();
    let (mut memory, mut painters) = (Vec::new(), [1, 2].map(Painter::new));
    let mut engine = start::<Dazzle>(&content, &mut memory);
    let screen = Size::new(400, 900);
    engine.world_mut().set_screen(screen);
    for height in [0, 300, -200, 2000, 0] {
        let world = engine.world_mut();
        world.look_at(Vec3::from_ints(160, 160, height));
        let walker = world.actors().next().unwrap().0;
        world.actor_mut(walker).unwrap().set_position(Vec3::from_ints(160, 160, 400 - height / 8));
        let mut expected = vec![0; 400 * 900];
        let band = &mut Band::new(Rect::of(screen), 400, &mut expected).unwrap();
        engine.frame().draw(&mut Scratch::new(), band);
        for painter in &mut painters {
            engine.renderer_mut().redraw_all();
            let picture = painter.paint_game(&mut engine);
            assert!(picture.indices() == expected, "looking at height {height}");
            let colours = expected.iter().map(|&it| picture.palette()[usize::from(it)].to_hex());
            assert!(colours.eq(picture.colours().iter().copied()));
        }
    }
}

#[test]
fn threads_draw_the_same_pixels_whatever_the_pools_and_count_their_plans() {
    let gallery = HALL.replace("hall.xml", "gallery.xml");
    let tiny = Capacities::SMALL.with(Pool::PlanPieces, 12).with(Pool::PlanOutlines, 48);
    // The same threads go from one renderer's pools to another's.
    let mut painters = [1, 2, 5].map(Painter::new);
    for (scene, capacities, screen) in [
        (HALL, Capacities::LARGE, Size::new(4096, 131)),
        (&gallery, Capacities::SMALL, Size::new(401, 333)),
        (HALL, tiny, Size::new(500, 301)),
    ] {
        let content = Compiler::new().scene(scene).compile().unwrap();
        let mut memory =
            [capacities.world_words(), capacities.renderer_words()].map(|it| vec![0; it]);
        let [for_world, for_renderer] = &mut memory;
        let mut world = World::new(content.pack(), &capacities, for_world).unwrap();
        let mut renderer = Renderer::new(&capacities, for_renderer).unwrap();
        world.show(content.pack().scenes().next().unwrap().0).unwrap();
        world.set_screen(screen);
        for frame in 0..6 {
            Motion::All.pose(&mut world, frame);
            let mut expected = vec![0; (screen.width * screen.height) as usize];
            let band =
                &mut Band::new(Rect::of(screen), screen.width as usize, &mut expected).unwrap();
            renderer.frame(&world).draw(&mut Scratch::new(), band);
            for painter in &mut painters {
                renderer.redraw_all();
                let before = renderer.stats().plans();
                let picture = painter.paint_scene(&mut renderer, &world);
                assert!(picture.indices() == expected, "{screen:?}, frame {frame}");
                assert!(renderer.stats().plans() > before);
            }
        }
    }
}

#[test]
fn a_game_is_recorded_with_its_input_and_its_fades() {
    let content = compile(&yard("#ff0000", ""));
    let gif = Desktop::new("Dazzle", content.bytes())
        .record_gif::<Dazzle>(12, |tick, controls| controls.set(Button::A, tick == 4));
    let (frames, _) = play_gif(&gif.unwrap());
    assert!(frames.len() == 6 && frames[0] == frames[2] && frames[2] != frames[3]);
    assert!(frames[5].iter().all(|&colour| colour == 0xff_ffff));
}

#[test]
fn even_the_default_picture_can_be_saved() {
    let png = isolume_desktop::Picture::default().to_png(2);
    assert_eq!(isolume_assets::Image::from_png(&png).unwrap().pixels(), [[0, 0, 0, 255]; 4]);
}
