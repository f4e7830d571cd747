//! Play after a load is tick for tick what it would have been.

use std::sync::LazyLock;

use fastrand::Rng;
use isolume_assets::Compiled;
use isolume_core::prelude::*;
use isolume_core::{Controls, Engine, MemoryStorage, Recorder, Replay, Runner, Saves};

use super::{BUSY, at, compile, find, open, position, save};

pub(super) static ARENA: LazyLock<Compiled> = LazyLock::new(|| {
    let fighters: String = (0..12)
        .map(|n| {
            let (side, x, y) = (["Red", "Blue"][n % 2], 20 + n % 2 * 110, 20 + n * 10);
            format!(r#"<character definition="{side}" x="{x}" y="{y}"/>"#)
        })
        .collect();
    let body = format!(
        r#"<wall src="White" x="80" y="30" size="90" height="40" direction="vertical"/>
<box src="White" x="40" y="60" sizex="16" sizey="16" sizez="30"/>
<object definition="Chest" x="60" y="140" pushable="true"/><object definition="Chest" x="100" y="20" pushable="true"/>
<platform id="lift" definition="Chest" x="20" y="146" speed="30" wait="9"><point x="44"/><point z="20"/></platform>
<light id="lamp" x="30" y="30" z="30" size="90" flicker="20"/><light x="130" y="30" z="30" size="60"/>{fighters}"#
    );
    let hero = r#"<character id="hero" definition="Walker" x="100" y="140"><entity hp="30000" side="blue"><child light="lamp" z="30"/></entity></character>"#;
    compile(&[("east", format!("{hero}{body}")), ("west", body)])
});

/// Does a little of everything, as the world's random numbers decide.
pub(super) fn meddle(world: &mut World<'_>, seed: u64) -> Result<Vec<EntityEvent>, Error> {
    struct Log(Vec<EntityEvent>);
    impl Aspect for Log {
        fn event(&mut self, _: EntityMut<'_, '_>, event: EntityEvent) -> Result<(), Error> {
            self.0.push(event);
            Ok(())
        }
    }
    let mut rng = Rng::with_seed(seed << 32 | u64::from(world.random().bits()));
    let mut log = Log(Vec::new());
    world.tick_entities(&mut [&mut log])?;
    let hero = world.find_actor(ElementId::named("hero"))?;
    let all: Vec<_> =
        world.entities().filter(|it| it.parent().is_none()).map(|it| it.id()).collect();
    let [one, other] = [(); 2].map(|()| rng.choice(&all).copied().unwrap_or(hero));
    let (point, is_crowded) = (at(rng.i32(10..130), rng.i32(10..130)), all.len() > 16);
    match rng.u32(..60) {
        0..6 => world.wake(one)?.order(Task::GoTo(point))?,
        6..10 if one != other => world.wake(one)?.order(Task::Attack(other))?,
        10..12 => world.wake(one)?.queue(Task::Follow(hero, Fx::from_int(9)))?,
        12..15 => world.send(Address::Entity(one), Message::new(MessageId::STOP), rng.u32(..40))?,
        15 | 16 if !is_crowded => _ = world.spawn_entity(DefinitionId::named("Red"), point)?,
        17 if one != hero => _ = world.remove_actor(one),
        18 => world.wake(one)?.set(VariableId::MAX_SPEED, Fx::from_int(rng.i32(30..90)))?,
        19 => world.set_open(world.find_hole(ElementId::named("trap"))?, rng.bool())?,
        20 => world.flash(Rgb::WHITE, Fx::ONE, 30),
        21 => world.clock_mut().set_scale(Fx::ratio(rng.i32(3..6), 4)),
        22 if rng.bool() => {
            world.travel(hero, SceneId::named(["east", "west"][rng.usize(..2)]), point)?
        }
        23 => world.set_material(ElementId::named("ground"), MaterialId::named("Wood"))?,
        24 => world.actor_mut(one).into_iter().for_each(|it| it.set_position(point)),
        25 if world.carried_by(hero).is_some() => _ = world.put_down(hero),
        25 => {
            let chest = world.actors().find(|it| it.1.is_pushable()).map(|it| it.0);
            chest.into_iter().for_each(|it| _ = world.pick_up(hero, it));
        }
        _ => {}
    }
    world.advance();
    Ok(log.0)
}

/// The first world is never loaded. The second is loaded from it every so often, over whatever it
/// held, and has other capacities.
#[test]
fn a_loaded_world_plays_on_as_the_saved_one_does() {
    for seed in isolume_tests::seeds(0..6) {
        let (mut first, mut unsaved) = (open(&ARENA, &BUSY), open(&ARENA, &BUSY));
        let mut second = open(&ARENA, &BUSY.with(Pool::Actors, 200).with(Pool::Parts, 500));
        for tick in 0..900 {
            if tick % 23 == 0 {
                meddle(&mut second, seed + 100).unwrap();
                let bytes = save(&mut first, &mut ());
                assert_eq!(second.load_from(&bytes, &mut ()).unwrap().skipped(), 0);
                assert_eq!(second.hash(), first.hash(), "seed {seed}, on loading at {tick}");
            }
            let [expected, events, _] =
                [&mut first, &mut second, &mut unsaved].map(|it| meddle(it, seed).unwrap());
            assert_eq!(events, expected, "seed {seed}, tick {tick}");
            assert_eq!(
                [second.hash(), unsaved.hash()],
                [first.hash(); 2],
                "seed {seed}, tick {tick}"
            );
        }
    }
}

#[test]
fn a_save_that_does_not_fit_is_refused_and_changes_nothing() {
    let mut world = open(&ARENA, &BUSY);
    (0..200).for_each(|_| _ = meddle(&mut world, 1).unwrap());
    let bytes = save(&mut world, &mut ());
    assert_eq!(world.save_to(&mut vec![0; bytes.len() - 1], &mut ()), Err(SaveError::TooLarge));
    assert_eq!(world.save_to(&mut vec![0; bytes.len()], &mut ()), Ok(&bytes[..]));

    let mut small = open(&ARENA, &BUSY.with(Pool::Entities, 2));
    let before = small.hash();
    let refusal = SaveError::Full { pool: Pool::Entities, capacity: 2 };
    assert_eq!((small.load_from(&bytes, &mut ()), small.hash()), (Err(refusal), before));
}

/// Continues from slot 0 if it can, and saves there when A is pressed and on quitting.
struct Stroll {
    hero: ActorId,
    steps: u32,
}

impl Game for Stroll {
    const CAPACITIES: Capacities = BUSY;

    fn start(world: &mut World<'_>) -> Result<Self, Error> {
        let mut game = Self { hero: find(world, "hero"), steps: 0 };
        if world.saves().contents(0)? != SlotContents::Empty {
            world.load_game(0, &mut game)?;
        }
        Ok(game)
    }

    fn tick(&mut self, world: &mut World<'_>, input: Input) -> Result<(), Error> {
        self.steps += 1;
        world.walk(self.hero, input.direction() * 20);
        world.tick_entities(&mut [])
    }

    fn fields(&mut self, fields: &mut Fields<'_>) {
        fields.field("hero", &mut self.hero);
        fields.field("steps", &mut self.steps);
    }

    fn quit(&mut self, world: &mut World<'_>) -> Result<(), Error> {
        Ok(world.save_game(0, self)?)
    }
}

fn run(storage: &mut MemoryStorage<Vec<u8>>, play: impl FnOnce(Runner<'_, Stroll>)) {
    let (memory, buffer) = (&mut vec![0; BUSY.words()], &mut vec![0; Stroll::SAVE_BYTES]);
    let saves = Saves::new(storage, buffer);
    play(Runner::new(Engine::start_with_saves(ARENA.pack(), &BUSY, memory, saves).unwrap(), 0));
}

#[test]
fn a_game_saves_as_it_quits_and_a_replay_carries_the_save_that_it_started_from() {
    let (mut storage, mut controls) = (MemoryStorage::new(vec![0; 1 << 16]), Controls::default());
    controls.set(Button::Up, true);
    let mut left_at = Vec3::ZERO;
    run(&mut storage, |mut runner| {
        (0..30).for_each(|_| runner.tick(controls.take()).unwrap());
        left_at = position(runner.engine().world(), runner.engine().game().hero);
        runner.quit().unwrap();
        let contents = runner.engine_mut().world_mut().saves().contents(0).unwrap();
        let east = Some(SceneId::named("east"));
        assert!(matches!(contents, SlotContents::Game { scene, ticks: 30, .. } if scene == east));
    });

    let (mut recorder, mut replay) =
        (Recorder::with_saves(vec![0; 1 << 16], storage.contents()).unwrap(), vec![]);
    run(&mut storage, |mut runner| {
        let engine = runner.engine_mut();
        assert_eq!(
            (engine.game().steps, position(engine.world(), engine.game().hero)),
            (30, left_at)
        );
        for input in [controls.take(); 20] {
            recorder.record(input).unwrap();
            engine.tick(input).unwrap();
        }
        replay = recorder.finish(engine.world()).unwrap().to_vec();
    });

    let replay = Replay::open(&replay, &ARENA.pack()).unwrap();
    for (saves, is_same) in [(replay.saves(), true), (&[][..], false)] {
        run(&mut MemoryStorage::holding(vec![0; 1 << 16], saves).unwrap(), |mut runner| {
            replay.inputs().for_each(|it| runner.tick(it).unwrap());
            assert_eq!(replay.verify(runner.engine().world()).is_ok(), is_same);
        });
    }
}

#[test]
fn with_no_storage_or_from_an_aspect_the_error_says_why() {
    struct Loader(Vec<u8>);
    impl Aspect for Loader {
        fn update(&mut self, me: EntityMut<'_, '_>, _: u32) -> Result<(), Error> {
            Ok(me.into_world().load_from(&self.0, &mut ()).map(drop)?)
        }
    }
    let mut world = open(&ARENA, &BUSY);
    world.set_far_distance(Fx::ZERO);
    assert!(world.save_game(0, &mut ()).unwrap_err().to_string().contains("SAVE_NAME"));
    let mut loader = Loader(save(&mut world, &mut ()));
    assert_eq!(world.tick_entities(&mut [&mut loader]), Err(SaveError::InEntityTick.into()));
}
