//! `isolume render`.

use std::path::PathBuf;

use isolume_core::bench::{FRAMES, Motion};
use isolume_core::{DebugView, Input, Renderer, Rgb, Scratch, World};

use super::source::has_extension;
use super::view::Viewer;
use super::{Failure, SceneArgs, options};
use crate::Painter;
use crate::desktop::record;
use crate::gif::{Gif, TICKS_PER_FRAME};
use crate::picture::png;

/// The side of the largest square picture that is written, which bounds the memory needed.
const MAX_SIDE: u32 = 16_384;
/// The most ticks that may pass, which is ten minutes.
const MAX_TICKS: i64 = 36_000;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum View {
    /// The finished picture, in the scene's palette
    Final,
    /// Floors blue, walls along x green, walls along y red, sprites white
    Facing,
    /// The light arriving at each pixel, after shadows
    Light,
}

/// Draws one frame as a PNG, or an animation as a GIF
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  isolume render hall.xml -o hall.png
  isolume render hall.xml -o light.png --view light --camera 128,128,0
  isolume render hall.xml -o hall.gif --motion all --scale 2
  isolume render game.pack --scene cellar -o cellar.gif --ticks 120")]
pub(super) struct Render {
    /// The file to write, ending in .png or .gif
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// What to draw
    #[arg(long, value_name = "V", default_value = "final", ignore_case = true)]
    view: View,
    /// Enlarges each pixel this many times
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = options::scale())]
    scale: u32,
    /// What moves in a GIF: all (the default), scroll, walk or still
    #[arg(long, value_name = "M", conflicts_with = "ticks")]
    motion: Option<Motion>,
    /// Lets time pass, at 60 ticks a second: before a PNG, or during a GIF
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=MAX_TICKS))]
    ticks: Option<u32>,
    #[command(flatten)]
    scene: SceneArgs,
}

impl Render {
    pub(super) fn run(self) -> Result<(), Failure> {
        let animated = has_extension(&self.output, "gif");
        if animated && self.view != View::Final {
            return Err(Failure::usage(
                "a GIF shows only the final view",
                "end the output in .png",
            ));
        }
        if !animated && self.motion.is_some() {
            return Err(Failure::usage("a PNG cannot show a motion", "end the output in .gif"));
        }
        let (loaded, mut memory) = (self.scene.load()?, Vec::new());
        let [width, height] = [loaded.size.width, loaded.size.height].map(|it| it * self.scale);
        if u64::from(width) * u64::from(height) > u64::from(MAX_SIDE).pow(2)
            || width.max(height) > u32::from(u16::MAX)
        {
            return Err(Failure::usage(
                format!("the picture would be {width}x{height} pixels, which is too large"),
                format!(
                    "lower --size or --scale, to {MAX_SIDE}x{MAX_SIDE} pixels or fewer in all and {} a side",
                    u16::MAX
                ),
            ));
        }
        let file = if let Some(ticks) = self.ticks.filter(|_| animated) {
            record(
                &mut Viewer::open(&loaded, &mut memory)?,
                ticks,
                self.scale,
                TICKS_PER_FRAME,
                |_| Input::default(),
            )?
        } else {
            let (world, renderer) = &mut loaded.open(&mut memory)?;
            (0..self.ticks.unwrap_or(0)).for_each(|_| world.advance());
            match self.view {
                View::Final if animated => self.motion(world, renderer),
                View::Final => Painter::default().paint_scene(renderer, world).to_png(self.scale),
                View::Facing => self.debug(DebugView::Facing, world, renderer),
                View::Light => self.debug(DebugView::Light, world, renderer),
            }
        };
        loaded.content.write(&self.output, &file)
    }

    fn motion(&self, world: &mut World<'_>, renderer: &mut Renderer<'_>) -> Vec<u8> {
        let (motion, mut painter) = (self.motion.unwrap_or_default(), Painter::default());
        motion.pose(world, 0);
        let mut gif = Gif::new(painter.paint_scene(renderer, world), self.scale, TICKS_PER_FRAME);
        for frame in 1..FRAMES {
            motion.pose(world, frame);
            gif.add(painter.paint_scene(renderer, world));
        }
        gif.finish()
    }

    fn debug(&self, view: DebugView, world: &World<'_>, renderer: &mut Renderer<'_>) -> Vec<u8> {
        let size = world.screen();
        let mut pixels = vec![Rgb::BLACK; size.width as usize * size.height as usize];
        renderer.frame(world).debug(view, &mut Scratch::new(), |at, colour| {
            pixels[at.y as usize * size.width as usize + at.x as usize] = colour;
        });
        png(size, self.scale, &pixels, None)
    }
}
