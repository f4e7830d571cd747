//! What has been released stays readable: the scenes, packs, replays and saves in `tests/fixtures/`.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use fastrand::Rng;
use isolume_assets::{Compiled, Image};
use isolume_core::format::{Header, Section, VERSION, checksum};
use isolume_core::prelude::*;
use isolume_core::{
    Band, Controls, DebugView, Engine, Pack, Recorder, Replay, ReplayError, SAVE_VERSION,
    SIMULATION_VERSION, Scratch,
};
use isolume_tests::{Project, ROOMY, Rig, assert_same};

/// The files of these versions, and of earlier ones, are never written again.
const RELEASED_PACK: u32 = 1;
const RELEASED_SIMULATION: u32 = 1;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures")
}

/// The stored scenes, with more elements in the yard.
fn compile_scenes(additions: &str) -> Compiled {
    let read = |name: &str| std::fs::read_to_string(folder().join(name)).unwrap();
    let stride = |x: u32, y: u32| match (x % 12, y) {
        (3..9, 4) => [20, 20, 20, 255],
        (2..10, ..20) => [64, 112, 208, 255],
        (column, 20..) if column / 3 == 1 + x / 12 => [64, 64, 88, 255],
        _ => Image::CLEAR,
    };
    let hall = |x: u32, y: u32| [120 + (x / 32 * 20) as u8, 90 + (y / 40 * 30) as u8, 80, 255];
    let ramp = |x: u32, y: u32| [0, 0, 0, if x < 64 && y > 80 { 1 + 3 * x as u8 } else { 0 }];
    let project = Project::default()
        .file("cast.xml", read("cast.xml"))
        .file("story.yarn", read("story.yarn"))
        .file("pond.tmx", read("pond.tmx"))
        .image("Stride", &Image::from_fn(24, 28, stride))
        .image("Hall", &Image::from_fn(128, 96, hall))
        .image("Ramp", &Image::from_fn(128, 96, ramp));
    let yard = read("yard.xml").replace("</body>", &format!("{additions}</body>"));
    let scenes = [("yard", &*yard), ("hall", &*read("hall.xml"))];
    project.compiler(&scenes).compile().unwrap()
}

/// With what would change how the released yard looks and plays, and so cannot be put in it.
static EXTENDED: LazyLock<Compiled> =
    LazyLock::new(|| compile_scenes(include_str!("../../fixtures/yard-additions.xml")));

/// The stored scenes, as today's compiler makes them.
pub static FRESH: LazyLock<Compiled> = LazyLock::new(|| {
    let compiled = compile_scenes("");
    if std::env::var_os("ISOLUME_WRITE_FIXTURES").is_some() {
        let replay = replay_path(VERSION, SIMULATION_VERSION);
        if VERSION > RELEASED_PACK {
            std::fs::write(pack_path(VERSION), compiled.bytes()).unwrap();
        }
        if VERSION > RELEASED_PACK || SIMULATION_VERSION > RELEASED_SIMULATION {
            let words = read_pack(VERSION);
            let pack = Pack::open(bytemuck::cast_slice(&words)).unwrap();
            std::fs::write(replay, record(pack)).unwrap();
        }
    }
    compiled
});

fn pack_path(version: u32) -> PathBuf {
    folder().join(format!("pack-{version}.pack"))
}

fn replay_path(pack_version: u32, version: u32) -> PathBuf {
    folder().join(format!("simulation-{version}-of-pack-{pack_version}.replay"))
}

fn stored_pack(version: u32) -> Vec<u32> {
    LazyLock::force(&FRESH);
    read_pack(version)
}

fn read_pack(version: u32) -> Vec<u32> {
    let bytes = std::fs::read(pack_path(version)).expect("run tests/fixtures/update");
    bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}

/// Walks, pushes, fights, opens a door, and goes through it to point and click.
struct Tour {
    hero: ActorId,
}

impl Game for Tour {
    const CAPACITIES: Capacities = Capacities::SMALL
        .with(Pool::Entities, 16)
        .with(Pool::Parts, 64)
        .with(Pool::Messages, 8)
        .with(Pool::Shots, 8)
        .with(Pool::Particles, 32)
        .with(Pool::PathNodes, 256);
    const SCREEN: Size = Size::new(96, 64);

    fn start(world: &mut World<'_>) -> Result<Self, Error> {
        let hero = world.find_actor(ElementId::named("hero"))?;
        world.wake(world.find_actor(ElementId::named("guard"))?)?.order(Task::Attack(hero))?;
        Ok(Self { hero })
    }

    fn tick(&mut self, world: &mut World<'_>, input: Input) -> Result<(), Error> {
        let pointed = input.pointer().and_then(|it| world.to_world(it, Fx::ZERO));
        let mut hero = world.wake(self.hero)?;
        if let Some(goal) = pointed.filter(|_| input.pressed(Button::Click)) {
            hero.order(Task::Walk(goal))?;
        } else if input.pressed(Button::A) {
            hero.order(Task::Walk(Vec3::from_ints(64, 5, 0)))?;
            world.set_open(world.find_hole(ElementId::named("door"))?, true)?;
            world.set_material(ElementId::named("ground"), MaterialId::named("Wood"))?;
        } else if input.direction() != Vec3::ZERO {
            hero.set_velocity(input.direction() * 60);
        }
        world.tick_entities(&mut [])?;
        world.take_exit(self.hero).map(drop)
    }

    fn fields(&mut self, fields: &mut Fields<'_>) {
        fields.field("hero", &mut self.hero);
    }
}

fn start<'a>(pack: Pack<'a>, memory: &'a mut Vec<u32>) -> Result<Engine<'a, Tour>, Error> {
    memory.resize(Tour::CAPACITIES.words(), 0);
    Engine::start(pack, &Tour::CAPACITIES, memory)
}

fn record(pack: Pack<'_>) -> Vec<u8> {
    let (mut memory, mut controls) = (Vec::new(), Controls::default());
    let (mut engine, mut recorder) = (start(pack, &mut memory).unwrap(), Recorder::new([0; 256]));
    for tick in 0..480 {
        controls.set(Button::Right, tick < 40);
        controls.set(Button::A, tick == 40);
        controls.set(Button::Click, tick == 300);
        controls.set_pointer((tick >= 300).then_some(Point::new(90, 20)));
        let input = controls.take();
        recorder.record(input).unwrap();
        engine.tick(input).unwrap();
    }
    recorder.finish(engine.world()).unwrap().to_vec()
}

#[test]
fn the_stored_scenes_compile_cleanly_and_fill_every_section() {
    assert_eq!([FRESH.warnings(), EXTENDED.warnings()], [&[]; 2]);
    for (tag, content) in EXTENDED.pack().tables().sections() {
        assert!(!content.is_empty(), "no stored scene uses {}", tag.escape_ascii());
    }
}

#[test]
fn a_pack_of_every_version_is_read_whole() {
    for version in 1..=VERSION {
        let words = stored_pack(version);
        let bytes: &[u8] = bytemuck::cast_slice(&words);
        let pack = Pack::open(bytes).unwrap();
        let (header, body) = bytes.split_at(size_of::<Header>());
        let count = bytemuck::from_bytes::<Header>(header).sections as usize;
        for section in bytemuck::cast_slice::<_, Section>(&body[..count * size_of::<Section>()]) {
            let stored = &bytes[section.offset as usize..][..section.length as usize];
            let is_read = pack.tables().sections().any(|it| it == (section.tag, stored));
            assert!(is_read, "version {version}: {} is not read", section.tag.escape_ascii());
        }
        let world = Rig::of(pack, [8, 8], &ROOMY).world;
        let bag = world.data(ElementId::named("hero")).and_then(|it| it.child("bag")).unwrap();
        assert_eq!((bag.text(), bag.get("lang")), ("rope", Some("en")));
        assert_eq!(world.scene_data().unwrap().get("title"), Some("Cour d'été"));
    }
}

/// Only the palette may differ, as the compiler may get better at fitting it.
#[test]
fn a_pack_of_every_version_looks_as_its_scenes_do() {
    for version in 1..=VERSION {
        let words = stored_pack(version);
        let packs = [FRESH.pack(), Pack::open(bytemuck::cast_slice(&words)).unwrap()];
        let mut rigs = packs.map(|pack| Rig::of(pack, [256, 176], &ROOMY));
        for (scene, name) in FRESH.pack().scenes() {
            rigs.iter_mut().for_each(|it| it.world.show(scene).unwrap());
            for view in [DebugView::Facing, DebugView::Light] {
                let [fresh, stored] = rigs.each_mut().map(|it| it.debug(view));
                assert_same(&format!("fixture-{name}"), &fresh, &stored);
            }
            let [fresh, stored] = rigs.each_mut().map(|it| it.picture().pixels().concat());
            let error: usize = fresh.iter().zip(stored).map(|(a, b)| a.abs_diff(b) as usize).sum();
            assert!(error < 2 * fresh.len(), "version {version} of {name} has other colours");
        }
    }
}

/// A change that fails this needs a new `SIMULATION_VERSION`.
#[test]
fn a_replay_of_every_version_plays_and_the_current_one_ends_as_it_did() {
    for version in 1..=SIMULATION_VERSION {
        let mut found = 0;
        for pack_version in 1..=VERSION {
            let words = stored_pack(pack_version);
            let Ok(bytes) = std::fs::read(replay_path(pack_version, version)) else { continue };
            let (pack, mut memory) = (Pack::open(bytemuck::cast_slice(&words)).unwrap(), vec![]);
            let replay = Replay::open(&bytes, &pack).unwrap();
            let mut engine = start(pack, &mut memory).unwrap();
            replay.inputs().try_for_each(|input| engine.tick(input)).unwrap();
            let world = engine.world();
            assert_eq!((world.ticks(), world.scene()), (480, Some(SceneId::named("hall"))));
            assert!(world.entity(engine.game().hero).unwrap().hp() < Fx::from_int(500));
            // The tour ends by walking round a table, which version 1 did in shorter steps.
            let expected = if version == 1 { Err(ReplayError::Version(1)) } else { Ok(()) };
            assert_eq!(replay.verify(world), expected);
            found += 1;
        }
        assert!(found > 0, "no replay has version {version}; run tests/fixtures/update");
    }
}

#[test]
fn a_released_replay_plays_on_its_scenes_compiled_again_and_says_if_it_ends_differently() {
    let (bytes, mut memory) =
        (std::fs::read(folder().join("simulation-1-short.replay")).unwrap(), vec![]);
    let words = stored_pack(1);
    for pack in [Pack::open(bytemuck::cast_slice(&words)).unwrap(), FRESH.pack()] {
        let replay = Replay::open(&bytes, &pack).unwrap();
        let mut engine = start(pack, &mut memory).unwrap();
        replay.inputs().try_for_each(|input| engine.tick(input)).unwrap();
        assert_eq!(replay.verify(engine.world()), Ok(()));
        engine.tick(Input::default()).unwrap();
        assert!(
            replay.verify(engine.world()).unwrap_err().to_string().contains("ended differently")
        );
    }
}

/// The save of a version is written once, at the end of the tour, and must load ever after.
#[test]
fn a_save_of_every_version_loads_on_its_scenes_compiled_again() {
    let path = |version| folder().join(format!("save-{version}.save"));
    let (pack, mut memory) = (FRESH.pack(), vec![]);
    if std::env::var_os("ISOLUME_WRITE_FIXTURES").is_some() && !path(SAVE_VERSION).exists() {
        let (replay, mut engine) = (record(pack), start(pack, &mut memory).unwrap());
        Replay::open(&replay, &pack).unwrap().inputs().for_each(|it| engine.tick(it).unwrap());
        let (game, world) = engine.game_and_world_mut();
        std::fs::write(path(SAVE_VERSION), world.save_to(&mut [0; 4096], game).unwrap()).unwrap();
    }
    for version in 1..=SAVE_VERSION {
        let mut engine = start(pack, &mut memory).unwrap();
        let (game, world) = engine.game_and_world_mut();
        let report = world.load_from(&std::fs::read(path(version)).unwrap(), game).unwrap();
        assert_eq!(report.skipped(), 0, "{report}");
        assert_eq!((world.ticks(), world.scene()), (480, Some(SceneId::named("hall"))));
        assert!((1..500).contains(&world.entity(game.hero).unwrap().hp().round()));

        world.travel(game.hero, SceneId::named("yard"), Vec3::from_ints(64, 24, 0)).unwrap();
        assert!(world.is_open(world.find_hole(ElementId::named("door")).unwrap()));
        let guard = world.find_actor(ElementId::named("guard")).unwrap();
        assert_eq!(world.entity(guard).unwrap().task(), Some(Task::Attack(game.hero)));
        (0..60).for_each(|_| engine.tick(Input::default()).unwrap());
    }
}

/// Plays and draws what it can of a pack. Refusing is fine; only a panic is not.
fn exercise(pack: Pack<'_>) -> Result<(), Error> {
    let (mut memory, mut controls, mut pixels) = (Vec::new(), Controls::default(), [0; 96 * 64]);
    let mut engine = start(pack, &mut memory)?;
    engine.world().tiles_at(Vec3::from_ints(20, 52, 0)).for_each(|it| drop(format!("{it:?}")));
    controls.set_pointer(Some(Point::new(90, 20)));
    for button in [Button::Right, Button::A, Button::Click] {
        if button == Button::Click {
            let hero = engine.game().hero;
            engine.world_mut().travel(hero, SceneId::named("hall"), Vec3::from_ints(20, 80, 0))?;
        }
        controls.set(button, true);
        (0..8).try_for_each(|_| engine.tick(controls.take()))?;
        controls.set(button, false);
        let mut frame = engine.frame();
        frame.draw(&mut Scratch::new(), &mut Band::new(frame.rect(), 96, &mut pixels).unwrap());
        frame.layers().0.pick(Point::new(48, 32), drop);
        assert!(engine.world().palette().iter().count() > 0);
    }
    Ok(())
}

/// `ISOLUME_SEEDS=0..100000` tries more.
#[test]
fn wrong_records_in_any_section_cause_no_panic() {
    exercise(EXTENDED.pack()).unwrap();
    let offset = |part: &[u8]| (part.as_ptr().addr() - EXTENDED.bytes().as_ptr().addr()) / 4;
    let pack = EXTENDED.pack();
    let sections = pack.tables().sections().map(|(_, it)| offset(it)..offset(it) + it.len() / 4);
    let sections: Vec<_> = sections.collect();
    let mut panicked = Vec::new();
    for seed in isolume_tests::seeds(0..400) {
        let mut rng = Rng::with_seed(seed);
        let mut words: Vec<u32> = bytemuck::cast_slice(EXTENDED.bytes()).to_vec();
        for _ in 0..rng.usize(1..5) {
            let section = sections[rng.usize(..sections.len())].clone();
            let extremes = [0, u32::MAX, 1 << 31, i32::MAX as u32, 1 << 16, 0xffff];
            let wrong = [rng.u32(..), rng.u32(..300), extremes[rng.usize(..extremes.len())]];
            words[rng.usize(section)] = wrong[rng.usize(..wrong.len())];
        }
        let (header, body) = bytemuck::cast_slice_mut(&mut words).split_at_mut(size_of::<Header>());
        bytemuck::from_bytes_mut::<Header>(header).checksum = checksum(body);
        let play = || Pack::open(bytemuck::cast_slice(&words)).map(exercise);
        panicked.extend(std::panic::catch_unwind(play).is_err().then_some(seed));
    }
    assert_eq!(panicked, [0; 0], "these seeds panic");
}

#[test]
fn the_stored_scenes_sound_the_same_on_every_cpu() {
    let mut world = Rig::of(FRESH.pack(), [96, 64], &ROOMY).world;
    world.show(SceneId::named("hall")).unwrap();
    let (bank, mut samples) = (world.pack().sound_bank().unwrap(), vec![0; 20_000]);
    let mut mixer = isolume_core::Mixer::<2>::new();
    world.emit_sound(&mut |command| mixer.apply(&bank, command));
    mixer.render(&bank, &mut samples);
    assert!(samples.iter().any(|&it| it > 4000));
    assert_eq!(checksum(bytemuck::cast_slice(&samples)), 455_061_978);
}
