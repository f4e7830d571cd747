//! Plays the demo with scripted input.

use isolume_assets::Image;
use isolume_core::{Button, Controls, ElementId, Engine, Game, Pack, Rgb, Vec3};
use isolume_demo::{Main, PACK, ids, tour};
use isolume_desktop::Painter;
use isolume_tests::assert_golden;

struct Player {
    engine: Engine<'static, Main>,
    controls: Controls,
    painter: Painter,
}

impl Player {
    fn new() -> Self {
        let memory = vec![0; Main::CAPACITIES.words()].leak();
        let engine = Engine::start(Pack::open(PACK).unwrap(), &Main::CAPACITIES, memory).unwrap();
        Self { engine, controls: Controls::default(), painter: Painter::new(1) }
    }

    fn tick(&mut self) {
        self.engine.tick(self.controls.take()).unwrap();
    }

    fn hold(&mut self, ticks: u32, buttons: &[Button]) {
        buttons.iter().for_each(|&button| self.controls.set(button, true));
        (0..ticks).for_each(|_| self.tick());
        buttons.iter().for_each(|&button| self.controls.set(button, false));
    }

    fn put_hero(&mut self, x: i32, y: i32, z: i32) {
        let world = self.engine.world_mut();
        world.teleport(world.find_actor(ids::HERO).unwrap(), Vec3::from_ints(x, y, z), |_| {});
    }

    fn position(&self, id: ElementId) -> [i32; 3] {
        let world = self.engine.world();
        let at = world.actor(world.find_actor(id).unwrap()).unwrap().position();
        [at.x.round(), at.y.round(), at.z.round()]
    }

    fn room(&self) -> &'static str {
        match self.position(ids::HERO) {
            [..324, ..276, _] => "shrine",
            [_, ..276, _] => "cistern",
            [..324, _, _] => "courtyard",
            _ => "store",
        }
    }

    fn is_door_open(&self) -> bool {
        let world = self.engine.world();
        world.is_open(world.find_hole(ids::DOOR).unwrap())
    }

    fn picture(&mut self) -> Image {
        Image::from_png(&self.painter.paint_game(&mut self.engine).to_png(1)).unwrap()
    }

    fn colour_at(&mut self, point: Vec3) -> Rgb {
        let pixel = self.engine.world().to_screen(point).unwrap();
        let [red, green, blue, _] = self.picture().get(pixel.x as u32, pixel.y as u32);
        Rgb::new(red, green, blue)
    }
}

#[test]
fn the_tour_passes_through_every_room() {
    let mut player = Player::new();
    let mut rooms = Vec::new();
    let mut shots = Vec::new();
    for tick in 0..tour::ticks() {
        tour::steer(tick, &mut player.controls);
        player.tick();
        rooms.push(player.room());
        if [100, 225, 310, 520].contains(&tick) {
            shots.push(player.picture());
        }
    }
    rooms.dedup();
    assert_eq!(rooms, ["courtyard", "shrine", "cistern", "store", "courtyard"]);
    assert_eq!(player.position(ids::SHRINE_CRATE), [312, 220, 8], "the crate is against the wall");

    let side = Main::SCREEN.width;
    let shot_at = |x, y| shots[(y / side * 2 + x / side) as usize].get(x % side, y % side);
    assert_golden("demo", &Image::from_fn(2 * side, 2 * side, shot_at));
}

#[test]
fn the_door_stops_the_hero_and_the_light_until_it_is_opened() {
    let mut player = Player::new();
    player.hold(1, &[Button::A]);
    assert!(!player.is_door_open(), "it is out of reach");

    player.hold(17, &[Button::Down, Button::Left]);
    player.hold(90, &[Button::Up, Button::Left]);
    assert_eq!(player.position(ids::HERO), [260, 285, 8]);

    let flagstone = Vec3::from_ints(244, 318, 8);
    let blue = |colour: Rgb| colour.to_hex() & 0xff;
    let shut = blue(player.colour_at(flagstone));
    player.hold(1, &[Button::A]);
    let open = blue(player.colour_at(flagstone));
    assert!(open > shut + 30, "violet light spills out: blue went from {shut} to {open}");

    player.hold(5, &[Button::Up, Button::Left]);
    player.hold(1, &[Button::A]);
    assert!(player.is_door_open(), "it does not shut on the hero");
    player.hold(15, &[Button::Up, Button::Left]);
    player.hold(1, &[Button::A]);
    assert_eq!((player.room(), player.is_door_open()), ("shrine", false));
}

#[test]
fn the_hero_can_wade_out_of_the_cistern_but_cannot_leave_the_keep() {
    let mut player = Player::new();
    player.put_hero(400, 224, 0);
    player.hold(40, &[Button::Down, Button::Right]);
    assert_eq!(player.position(ids::HERO)[2], 8);

    // Run and jump every way from the top of the walls.
    let across = [Button::Left, Button::Right];
    for way in across.into_iter().flat_map(|x| [[x, Button::Up], [x, Button::Down]]) {
        player.put_hero(324, 276, 56);
        for _ in 0..8 {
            player.hold(40, &[way[0], way[1], Button::B]);
        }
        let at = player.position(ids::HERO);
        assert!(matches!(at, [192..456, 160..416, 8..=80]), "{way:?} led to {at:?}");
    }
}
