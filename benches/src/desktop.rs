//! What is timed on this machine. Unless a table says otherwise it is the benchmark room at
//! 240x240, with everything moving, on one thread, through to 32-bit colour.

use std::time::Duration;

use isolume_core::Pool;
use isolume_core::bench::Motion;
use isolume_core::{Vectors, limit_vectors};
use isolume_desktop::Stages;

use crate::Result;
use crate::race::{Setup, race, take_turns};
use crate::scenes::Scene;
use crate::table::Table;

const USUAL: Setup = Setup::USUAL;

pub fn measure(report: &mut impl FnMut(Table)) -> Result<()> {
    let hall = &Scene::hall();
    #[cfg(feature = "sdl2")]
    for (title, setup, scene) in [
        ("Peers at 240x240", USUAL, hall),
        ("Peers at 960x540", Setup::sized(960, 540), hall),
        ("Peers at 960x540, zoom 3", Setup::sized(960, 540), &Scene::with_attribute("zoom", "3")),
    ] {
        report(race(title, [setup.contender("Isolume", scene), sdl(setup, scene)])?);
    }
    #[cfg(feature = "sdl2")]
    if limit_vectors(Vectors::Avx512) == Vectors::Avx512 {
        let setup = Setup { vectors: Vectors::Avx2, ..USUAL };
        let title = "Peers at 240x240, without AVX-512";
        report(race(title, [setup.contender("Isolume", hall), sdl(setup, hall)])?);
    }
    report(stages(hall)?);

    let sets = [
        ("AVX-512", Vectors::Avx512),
        ("AVX2", Vectors::Avx2),
        (if cfg!(target_arch = "aarch64") { "NEON" } else { "SSE2" }, Vectors::Baseline),
        ("none", Vectors::None),
    ];
    let here = sets.into_iter().filter(|&(_, vectors)| limit_vectors(vectors) == vectors);
    let each = here.map(|(name, vectors)| Setup { vectors, ..USUAL }.contender(name, hall));
    report(race("Vector instructions", each)?);
    let each = Motion::EVERY.map(|motion| Setup { motion, ..USUAL }.contender(motion, hall));
    report(race("What moves", each)?);

    let each = [1, 2, 4, 8, 16].map(|n| USUAL.contender(n, &Scene::with_lights(n)));
    report(race("Lights", each)?);
    let each = [1, 8, 32, 125, 500].map(|n| USUAL.contender(n, &Scene::with_characters(n)));
    report(race("Characters", each)?);
    let each = [[240, 240], [320, 240], [640, 360], [960, 540], [1920, 1080]]
        .map(|[x, y]| Setup::sized(x, y).contender(format!("{x}x{y}"), hall));
    report(race("Resolution", each)?);

    let each = [1, 3, 10].map(|n| USUAL.contender(n * n, &Scene::with_rooms(n)));
    report(race("Rooms in the world, same view", each)?);
    let scrolling = Setup { motion: Motion::Scroll, ..USUAL };
    let each = [3, 63].map(|n| scrolling.contender(n * n, &Scene::with_things_out_of_sight(n)));
    report(race("Objects and lights out of sight", each)?);
    let each = ["dungeon", "village", "terraces", "crypt"]
        .map(|name| scrolling.contender(name, &Scene::world(name)?));
    report(race("Ordinary worlds, scrolling", each)?);
    let each = [8, 16, 32, 64].map(|n| USUAL.contender(n, &Scene::with_cell_size(n)));
    report(race("Cell size", each)?);
    let each = ["body", "silhouette", "blob", "none"]
        .map(|kind| USUAL.contender(kind, &Scene::with_shadows(kind)));
    report(race("Characters' shadows", each)?);

    let caches = [
        ("on", USUAL),
        ("emptied every frame", Setup { clears_cache: true, ..USUAL }),
        ("off", Setup { capacities: USUAL.capacities.with(Pool::CacheEntries, 0), ..USUAL }),
    ];
    report(race("Cell cache", caches.map(|(name, setup)| setup.contender(name, hall)))?);
    threads("Threads at 1920x1080", hall, report)?;
    threads("Threads at 1920x1080, zoom 4", &Scene::with_attribute("zoom", "4"), report)
}

fn threads(title: &str, scene: &Scene, report: &mut impl FnMut(Table)) -> Result<()> {
    let on = |threads| Setup { threads, ..Setup::sized(1920, 1080) };
    let [two, one] = [2, 1].map(|threads| on(threads).contender(threads, scene));
    report(race(title, [two, one, on(1).side_by_side("2, sharing nothing", scene)])?);
    // As in a game, this is long enough for the other thread to fall asleep.
    let pause = Duration::from_millis(1);
    let each = [2, 1].map(|threads| Setup { pause, ..on(threads) }.contender(threads, scene));
    report(race(&format!("{title}, with pauses"), each)?);
    Ok(())
}

fn stages(scene: &Scene) -> Result<Table> {
    // Frames that another program interrupted are left out.
    let all = take_turns(&mut [USUAL.by_stage(scene)?]).concat().into_iter();
    let frames: Vec<_> = all.filter(|(it, busy)| it.total() <= *busy).map(|it| it.0).collect();
    if frames.is_empty() {
        return Err("the machine is too busy to time a frame".into());
    }
    let row = |name: &str, part: fn(&Stages) -> Duration| {
        (name.into(), frames.iter().map(part).collect())
    };
    let rows = [
        row("whole frame", Stages::total),
        row("find changes", |it| it.changes),
        row("plan", |it| it.plan),
        row("draw", |it| it.draw),
        row("expand to 32 bits", |it| it.expand),
    ];
    Ok(Table::of_times("Stages", rows))
}

#[cfg(feature = "sdl2")]
fn sdl(setup: Setup, scene: &Scene) -> Result<(String, crate::race::Contender)> {
    let mut world = setup.world(scene)?;
    let mut blitter = crate::sdl::Blitter::new(&world);
    let draw = move |frame| {
        setup.motion.pose(&mut world, frame);
        crate::clock::timed(|| _ = std::hint::black_box(blitter.draw(&world))).1
    };
    Ok(("SDL2: floor, no shadows".into(), Box::new(draw)))
}
