//! The one loop that every platform runs.

use crate::field::*;
use isolume_core::*;
use isolume_tests::Project;

/// Walks the hero, and fails when B is pressed.
struct Stroll(ActorId);

impl Game for Stroll {
    fn start(world: &mut World<'_>) -> Result<Self, Error> {
        world.find_actor(ElementId::named("hero")).map(Self)
    }

    fn tick(&mut self, world: &mut World<'_>, input: Input) -> Result<(), Error> {
        world.walk(self.0, input.direction() * 60);
        if input.pressed(Button::B) { Err(Error::Game("B")) } else { Ok(()) }
    }
}

fn runner() -> Runner<'static, Stroll> {
    let pack = Box::leak(Box::new(Project::default().compile(&xml("", HERO)))).pack();
    let memory = vec![0; Stroll::CAPACITIES.words()].leak();
    let mut runner = Runner::new(Engine::start(pack, &Stroll::CAPACITIES, memory).unwrap(), 0);
    runner.record(vec![0; 128].leak());
    runner
}

fn holding(button: Button) -> Controls {
    let mut controls = Controls::default();
    controls.set(button, true);
    controls
}

fn type_in(runner: &mut Runner<'_, Stroll>, line: &str) -> String {
    let mut out = String::new();
    line.bytes().chain([b'\n']).for_each(|byte| runner.feed_console(byte, &mut out));
    out
}

#[test]
fn a_recording_plays_back_at_any_frame_rate_and_then_the_player_takes_over() {
    let (mut first, mut right) = (runner(), holding(Button::Right));
    (1..=50).for_each(|frame| _ = first.step(frame * 10_500, &mut right).unwrap());
    let bytes = first.recording().unwrap().to_vec().leak();

    let (mut second, mut down) = (runner(), holding(Button::Down));
    second.play_back(Replay::open(bytes, second.engine().world().pack()).unwrap());
    let mut step = |frame: u32| (second.step(frame * 100_000, &mut down), second.take_verdict());
    assert!((1..=5).all(|frame| step(frame) == (Ok(6), None)));
    assert_eq!(step(6), (Ok(1), Some(Ok(()))));
    assert_eq!(step(7), (Ok(6), None));
    let [first, second] = [&first, &second].map(|it| at(it.engine().world(), it.engine().game().0));
    assert!(second.x < first.x && second.y > first.y);
}

#[test]
fn only_a_command_that_changes_the_world_ends_the_recording() {
    let mut runner = runner();
    assert_eq!(type_in(&mut runner, "get hero position"), "20 20 0\n");
    assert!(runner.recording().is_ok());
    type_in(&mut runner, "set hero position 30 20 0");
    assert_eq!(runner.recording(), Err(ReplayError::Edited));
}

#[test]
fn a_failed_game_stands_still_until_it_is_resumed() {
    let mut failed = runner();
    assert_eq!(failed.step(20_000, &mut holding(Button::Right)), Ok(1));
    assert_eq!(failed.step(40_000, &mut holding(Button::B)), Err(Error::Game("B")));
    assert_eq!(failed.step(90_000, &mut holding(Button::Right)), Ok(3));
    assert_eq!(failed.engine().world().ticks(), 1);

    let mut next = runner();
    next.resume(failed);
    assert_eq!(next.step(100_000, &mut Controls::default()), Ok(1));
    assert_eq!(next.engine().world().ticks(), 2);
    assert_eq!(next.recording(), Err(ReplayError::Edited));
}
