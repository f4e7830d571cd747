//! `isolume bench`.

use std::time::Duration;

use isolume_core::Stats;
use isolume_core::bench::{FRAMES, Hash, Motion};

use super::check::ram_bytes;
use super::{Failure, Loaded, SceneArgs, print};
use crate::{Painter, Stages};

/// Times the 64 frames of a motion, stage by stage
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  isolume bench hall.xml
  isolume bench hall.xml --motion walk --json
  isolume bench hall.xml --size 1920x1080 --threads 2")]
pub(super) struct Bench {
    /// What moves: all, scroll (a hero with a torch), walk (the first character) or still
    #[arg(long, value_name = "M", default_value_t)]
    motion: Motion,
    /// Prints one line of JSON
    #[arg(long)]
    json: bool,
    /// How many threads draw large pictures
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    threads: u8,
    #[command(flatten)]
    scene: SceneArgs,
}

/// The median and the 99th percentile, in microseconds.
fn spread(frames: &[Stages], part: fn(&Stages) -> Duration) -> [f64; 2] {
    let mut times: Vec<_> = frames.iter().map(part).collect();
    times.sort();
    [50, 99].map(|percent| times[(times.len() * percent).div_ceil(100) - 1].as_secs_f64() * 1e6)
}

impl Bench {
    /// Draws the motion from a fresh start, and shows `visit` each frame.
    fn play(&self, loaded: &Loaded, mut visit: impl FnMut(&Painter)) -> Result<Stats, Failure> {
        let (mut memory, mut painter) = (Vec::new(), Painter::new(self.threads.into()));
        let (mut world, mut renderer) = loaded.open(&mut memory)?;
        for frame in 0..FRAMES {
            self.motion.pose(&mut world, frame);
            if self.motion.redraws_everything() {
                renderer.redraw_all();
            }
            painter.paint_scene(&mut renderer, &world);
            visit(&painter);
        }
        Ok(renderer.stats())
    }

    pub(super) fn run(self) -> Result<(), Failure> {
        let (loaded, motion, threads) = (self.scene.load()?, self.motion, self.threads);
        let (mut frames, mut areas, mut hash) = (Vec::new(), Vec::new(), Hash::default());
        let stats = self.play(&loaded, |painter| frames.push(painter.stages()))?;
        // Hashing can take ten times as long as a frame and empties the CPU's cache, so it has its own run.
        self.play(&loaded, |painter| {
            let picture = painter.picture();
            hash.add_picture(picture.palette().iter().copied(), picture.indices());
            areas.push(painter.redrawn().iter().map(|it| it.width() * it.height()).sum::<u32>());
        })?;
        let drawn: u32 = areas[1..].iter().sum();
        // The first frame fills the caches and draws everything, whatever the motion.
        let (first, rest) = (frames[0].total().as_secs_f64() * 1e6, &frames[1..]);
        let [median, p99] = spread(rest, Stages::total);
        let stages = [
            ("changes", spread(rest, |it| it.changes)),
            ("plan", spread(rest, |it| it.plan)),
            ("draw", spread(rest, |it| it.draw)),
            ("expand", spread(rest, |it| it.expand)),
        ];
        let (hits, misses) = (f64::from(stats.cache_hits()), f64::from(stats.cache_misses()));
        let hit_rate = if misses == 0.0 { 1.0 } else { hits / (hits + misses) };
        let (width, height) = (loaded.size.width, loaded.size.height);
        let (pixels, ram) = (drawn / (FRAMES - 1), ram_bytes(&loaded.pack()));

        if self.json {
            let stages = stages.map(|(name, [median, p99])| {
                format!(r#""{name}":{{"median_us":{median:.2},"p99_us":{p99:.2}}}"#)
            });
            let fields = [
                format!(r#""hash":"{hash}","median_us":{median:.2},"p99_us":{p99:.2}"#),
                format!(
                    r#""cache_hit_rate":{hit_rate:.4},"ram_bytes":{ram},"first_us":{first:.2}"#
                ),
                format!(
                    r#""motion":"{motion}","frames":{FRAMES},"width":{width},"height":{height}"#
                ),
                format!(r#""threads":{threads},"pixels_drawn":{pixels}"#),
                format!(r#""stages":{{{}}}"#, stages.join(",")),
            ];
            return print(&format!("{{{}}}\n", fields.join(",")));
        }
        let name = loaded.name.escape_debug();
        let mut report =
            format!("{name}, {width}x{height}, motion {motion}, threads {threads}\n\n");
        report += "stage      median µs     p99 µs\n";
        for (name, [median, p99]) in stages.into_iter().chain([("frame", [median, p99])]) {
            report += &format!("{name:<9} {median:>10.1} {p99:>10.1}\n");
        }
        report += &format!("\nfirst frame     {first:.1} µs\npixels drawn    {pixels} a frame\n");
        report += &format!("cache hit rate  {:.1}%\n", hit_rate * 100.0);
        print(&format!("{report}RAM on a board  {ram} bytes\nhash            {hash}\n"))
    }
}
