//! Times contenders in turns, so that whatever else the machine is doing falls on all alike.

use std::sync::mpsc::{TryRecvError, channel};
use std::time::Duration;

use isolume_core::bench::{FRAMES, Motion};
use isolume_core::{Capacities, Renderer, Size, World};
use isolume_core::{Vectors, limit_vectors};
use isolume_desktop::{Painter, Stages};

use crate::Result;
use crate::clock::timed;
use crate::scenes::Scene;
use crate::table::Table;

/// Each contender goes through the motion this many times, after once to warm up.
const LAPS: u32 = 8;
/// The frames in a turn.
const TURN: u32 = 8;

/// Draws the frame with this number, and gives how long that took.
pub type Contender<T = Duration> = Box<dyn FnMut(u32) -> T>;

/// How Isolume is to be run.
#[derive(Clone, Copy)]
pub struct Setup {
    pub size: Size,
    pub motion: Motion,
    pub threads: usize,
    pub vectors: Vectors,
    pub capacities: Capacities,
    pub clears_cache: bool,
    /// Slept before each frame, and not timed.
    pub pause: Duration,
}

impl Setup {
    pub const USUAL: Self = Self {
        size: Size::new(240, 240),
        motion: Motion::All,
        threads: 1,
        vectors: Vectors::Avx512,
        capacities: Capacities::LARGE,
        clears_cache: false,
        pause: Duration::ZERO,
    };

    pub fn sized(width: u32, height: u32) -> Self {
        Self { size: Size::new(width, height), ..Self::USUAL }
    }

    /// A world showing the scene. Its memory is kept until the program ends.
    pub fn world(&self, scene: &Scene) -> Result<World<'static>> {
        let pack = Box::leak(Box::new(scene.compile()?)).pack();
        let memory = vec![0; self.capacities.world_words()].leak();
        let mut world = World::new(pack, &self.capacities, memory)?;
        world.show(pack.scenes().next().ok_or("the pack has no scene")?.0)?;
        world.set_screen(self.size);
        Ok(world)
    }

    /// Gives the stages by the wall clock, and the whole frame in CPU time.
    pub fn by_stage(self, scene: &Scene) -> Result<Contender<(Stages, Duration)>> {
        let (mut world, mut painter) = (self.world(scene)?, Painter::new(self.threads));
        let memory = vec![0; self.capacities.renderer_words()].leak();
        let mut renderer = Renderer::new(&self.capacities, memory)?;
        Ok(Box::new(move |frame| {
            if frame % TURN == 0 {
                limit_vectors(self.vectors);
            }
            std::thread::sleep(self.pause);
            if self.motion == Motion::Scroll && frame % FRAMES == 0 {
                restart(&mut world);
            }
            // A scroll does not come back to its start, so each lap begins afresh.
            let step = if self.motion == Motion::Scroll { frame % FRAMES } else { frame };
            self.motion.pose(&mut world, step);
            if self.motion.redraws_everything() {
                renderer.redraw_all();
            }
            if self.clears_cache {
                renderer.clear_cache();
            }
            let (_, busy) = timed(|| painter.paint_scene(&mut renderer, &world));
            (painter.stages(), busy)
        }))
    }

    pub fn contender(self, label: impl ToString, scene: &Scene) -> Result<(String, Contender)> {
        let mut stages = self.by_stage(scene)?;
        let time = move |frame| match stages(frame) {
            (_, busy) if self.threads == 1 => busy,
            (stages, _) => stages.total(),
        };
        Ok((label.to_string(), Box::new(time)))
    }

    /// The most that this machine's second core could give. Two threads each draw whole frames of
    /// their own at once, and the time is that of one frame at their joint pace.
    pub fn side_by_side(self, label: &str, scene: &Scene) -> Result<(String, Contender)> {
        let ((send_frame, frames), (send_time, times)) = (channel(), channel());
        let (mut own, scene) = (self.by_stage(scene)?, scene.clone());
        std::thread::spawn(move || {
            let mut other = self.by_stage(&scene).expect("it has compiled once");
            for first in frames {
                (first..first + TURN).for_each(|frame| _ = send_time.send(other(frame).0.total()));
            }
        });
        let time = move |frame| {
            if frame % TURN == 0 {
                send_frame.send(frame).expect("the other thread goes on");
            }
            let own = own(frame).0.total();
            // Sleeping would leave the other thread the machine to itself.
            let other = loop {
                match times.try_recv() {
                    Err(TryRecvError::Empty) => std::thread::yield_now(),
                    time => break time.expect("the other thread goes on"),
                }
            };
            own.mul_f64(other.div_duration_f64(own + other))
        };
        Ok((label.into(), Box::new(time)))
    }
}

/// Puts everything in the shown scene back where it began.
fn restart(world: &mut World<'_>) {
    let scene = world.scene().expect("a scene is shown");
    world.unload(scene);
    world.show(scene).expect("it has been shown before");
}

/// Each contender's results.
///
/// They are spread round the motion. If one drew the frames that another had just drawn with the
/// same code, the CPU would remember their branches, and it would seem a twentieth faster.
pub fn take_turns<T>(contenders: &mut [Contender<T>]) -> Vec<Vec<T>> {
    let count = contenders.len() as u32;
    let start = |nth: u32| FRAMES + nth * (FRAMES / TURN) / count * TURN;
    for (nth, contender) in (0..).zip(contenders.iter_mut()) {
        (0..start(nth)).map(contender).for_each(drop);
    }
    let mut results: Vec<Vec<T>> = contenders.iter().map(|_| Vec::new()).collect();
    for done in (0..LAPS * FRAMES).step_by(TURN as usize) {
        for ((nth, contender), results) in (0..).zip(contenders.iter_mut()).zip(&mut results) {
            let first = start(nth) + done;
            results.extend((first..first + TURN).map(contender));
        }
    }
    results
}

pub fn race(
    title: &str,
    contenders: impl IntoIterator<Item = Result<(String, Contender)>>,
) -> Result<Table> {
    let (labels, mut contenders): (Vec<_>, Vec<_>) =
        contenders.into_iter().collect::<Result<_>>()?;
    Ok(Table::of_times(title, labels.into_iter().zip(take_turns(&mut contenders))))
}
