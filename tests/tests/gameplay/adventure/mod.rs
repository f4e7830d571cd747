//! The interface kit, and the adventure in `examples/corridor`.

mod kit;
mod player;
#[path = "../../../../platform-desktop/adventure/tests/play.rs"]
mod starter;

use game::{Main, PACK};
use isolume_assets::Image;
use isolume_core::prelude::*;
use isolume_core::{Pack, Recorder, Replay};
use isolume_tests::assert_golden;
use player::Player;

const REPLAY: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/corridor/playthrough.replay");
const REMEDY: &str =
    "if that is meant, run `RECORD=1 cargo test -p isolume-tests --test gameplay adventure::`";

fn start(width: u32, height: u32) -> Player<Main> {
    Player::new(Pack::open(PACK).unwrap(), Size::new(width, height))
}

impl Player<Main> {
    /// The pixel of a point of the room. It walks toward that until it is in view.
    fn find(&mut self, [x, y]: [i32; 2]) -> Point {
        for _ in 0..20 {
            let (view, pixel) = (
                self.world().viewport(),
                self.world().to_screen(Vec3::from_ints(x, y, 0)).unwrap(),
            );
            // The menu's button is in the top corner.
            if view.contains(pixel) && (pixel.y > 16 || pixel.x < view.right() - 16) {
                return pixel;
            }
            let corner = self.world().to_world(Point::zero(), Fx::ZERO).unwrap();
            let pixels = (0..view.width() as i32)
                .step_by(3)
                .flat_map(|x| (17..view.bottom()).step_by(3).map(move |y| Point::new(x, y)));
            let is_floor = |&it: &Point| {
                let point = corner + Vec3::from_ints(it.x, it.y, 0);
                self.world().is_walkable(point)
                    && self.world().hotspot_at(point).is_none()
                    && self.world().actor_at(it).is_none()
            };
            let nearest = pixels
                .filter(is_floor)
                .min_by_key(|it| (it.x - pixel.x).pow(2) + (it.y - pixel.y).pow(2));
            self.click(nearest.unwrap()).settle();
        }
        panic!("{x},{y} never comes into view");
    }

    fn act_on(&mut self, place: [i32; 2]) -> &mut Self {
        let pixel = self.find(place);
        self.click(pixel)
    }

    /// Picks an item from the inventory.
    fn hold(&mut self, item: &str) -> &mut Self {
        let index = self.world().inventory().position(|it| it.id() == ItemId::named(item)).unwrap();
        self.press(Button::X).press(Button::Left).press(Button::Left);
        (0..index).for_each(|_| _ = self.press(Button::Right));
        self.press(Button::A)
    }

    fn use_on(&mut self, item: &str, place: [i32; 2]) -> &mut Self {
        let pixel = self.find(place);
        self.hold(item).click(pixel)
    }

    /// Plays the whole game, the second half in Russian, and gives six pictures of it.
    fn win(&mut self) -> Vec<Image> {
        let mut pictures = Vec::new();
        pictures.push(self.wait(150).picture());
        self.read().act_on([140, 165]).read().choose(0).read();
        pictures.push(self.picture());
        self.choose(0).read().act_on([243, 126]).read();
        self.hold("candle").hold("lantern").read();
        let torch = self.find([352, 125]);
        pictures.push(self.hold("unlit").point_at(torch).picture());
        self.click(torch).read().act_on([380, 135]).read();
        assert_eq!(self.world().scene(), Some(SceneId::named("cellar")));
        pictures.push(self.act_on([168, 148]).picture());
        self.choose(1).read().press(Button::Y).press(Button::Up).press(Button::A);
        self.act_on([296, 161]).settle().wait(20);
        pictures.push(self.picture());
        self.read().act_on([36, 110]).read().act_on([280, 96]).read().act_on([373, 66]).read();
        self.act_on([280, 170]).read().act_on([105, 112]).read();
        self.use_on("clapper", [326, 110]).settle();
        while self
            .world()
            .dialogue_line()
            .is_none_or(|it| it.speaker_id() != Some(ElementId::named("anselm")))
        {
            self.wait(9).picture();
        }
        pictures.push(self.wait(100).picture());
        self.read();
        self.act_on([36, 120]).read().act_on([105, 170]).settle();
        assert_eq!(self.world().scene(), Some(SceneId::named("hall")));
        assert!(self.heard.last().unwrap().ends_with("КОНЕЦ"), "{:?}", self.heard);
        pictures
    }
}

fn in_rows(pictures: &[Image], columns: u32) -> Image {
    let (width, height) = (pictures[0].width(), pictures[0].height());
    Image::from_fn(width * columns, height * (pictures.len() as u32).div_ceil(columns), |x, y| {
        pictures[(y / height * columns + x / width) as usize].get(x % width, y % height)
    })
}

#[test]
fn the_stored_replay_wins_the_adventure() {
    if std::env::var_os("RECORD").is_some() {
        let (mut player, mut recorder) = (start(240, 240), Recorder::new(vec![0; 1 << 16]));
        player.win();
        player.inputs.iter().for_each(|&input| recorder.record(input).unwrap());
        std::fs::write(REPLAY, recorder.finish(player.world()).unwrap()).unwrap();
    }
    let (bytes, mut player) = (std::fs::read(REPLAY).unwrap(), start(240, 240));
    let replay = Replay::open(&bytes, player.world().pack()).expect(REMEDY);
    let mut last = String::new();
    for input in replay.inputs() {
        player.engine.tick(input).unwrap();
        last = player.world().dialogue_line().map_or(last, |it| it.to_string());
    }
    assert!(last.ends_with("КОНЕЦ"), "it ends at {last:?}; {REMEDY}");
    replay.verify(player.world()).expect(REMEDY);
}

#[test]
fn the_adventure_is_won_with_a_mouse_on_a_wide_screen() {
    assert_golden("adventure", &in_rows(&start(320, 240).win(), 3));
}

#[test]
fn the_adventure_is_won_with_a_d_pad_on_a_tiny_screen() {
    assert_golden("adventure-small", &in_rows(&start(128, 128).with_no_mouse().win(), 3));
}

#[test]
fn the_menu_saves_and_loads_and_a_skipped_cutscene_ends_as_a_watched_one() {
    let (mut player, mut watcher) = (start(240, 240), start(240, 240));
    let hero = |it: &Player<Main>| {
        it.world()
            .actor(it.world().find_actor(game::ids::WREN).unwrap())
            .map(|it| (it.position(), it.heading()))
    };
    assert_eq!(hero(player.wait(9).press(Button::Y)), hero(watcher.wait(9).read()));

    player.act_on([243, 126]).read().press(Button::Y).choose(1);
    let saved = hero(&player);
    player.act_on([380, 135]).read();
    player.engine.world_mut().take_item(ItemId::named("candle"), 1).unwrap();
    player.press(Button::Y).choose(2).wait(2);
    assert_eq!((hero(&player), player.world().scene()), (saved, Some(SceneId::named("hall"))));
    assert!(
        player.world().has_item(ItemId::named("candle")) && !player.world().is_dialogue_running()
    );
}

#[test]
fn the_adventure_takes_under_60_lines_of_rust() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/corridor/src");
    let files = std::fs::read_dir(folder)
        .unwrap()
        .map(|it| std::fs::read_to_string(it.unwrap().path()).unwrap());
    let lines: usize = files.map(|it| it.lines().count()).sum();
    let build = include_str!("../../../../examples/corridor/build.rs").lines().count();
    assert!(lines + build < 60, "{lines} and {build}");
}
