//! Drawing frames into a [`Picture`], on as many threads as help.

use std::num::NonZero;
use std::time::{Duration, Instant};

use isolume_core::{Engine, Frame, Game, Palette, Rect, Renderer, SharedFrame, Size, World};

use crate::Picture;
use crate::aligned::Aligned;
use crate::colours::Colours;
use crate::scheduler::Scheduler;
use crate::strip::Strip;
use crate::worker_buffers::WorkerBuffers;

/// Where the time of one frame went, as the calling thread saw it.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Stages {
    /// Finding what changed since the last frame.
    pub changes: Duration,
    /// Working out what is visible, and its lights and shadows.
    pub plan: Duration,
    /// Drawing palette indices, the overlay's included.
    pub draw: Duration,
    /// Turning indices into 32-bit colour.
    pub expand: Duration,
}

impl Stages {
    /// The whole frame.
    pub fn total(&self) -> Duration {
        self.changes + self.plan + self.draw + self.expand
    }
}

/// Keeps a [`Picture`] up to date with a world, redrawing only what has changed.
///
/// The picture is the same on any number of threads.
pub struct Painter {
    picture: Picture,
    /// The picture's palette, as 32-bit colours.
    colours: Colours,
    redrawn: Vec<Rect>,
    recoloured: bool,
    stages: Stages,
    buffers: WorkerBuffers,
    scheduler: Scheduler,
    /// Whether other threads helped with the last frame.
    is_shared: bool,
}

impl Default for Painter {
    /// With a thread for each core, up to 8.
    fn default() -> Self {
        Self::new(std::thread::available_parallelism().map_or(1, NonZero::get).min(8))
    }
}

impl Painter {
    /// A painter that draws large pictures on this many threads, counting the caller's.
    pub fn new(threads: usize) -> Self {
        Self {
            picture: Picture::default(),
            colours: Colours::new([0; 256]),
            redrawn: Vec::new(),
            recoloured: false,
            stages: Stages::default(),
            buffers: WorkerBuffers::new(),
            scheduler: Scheduler::new(threads.saturating_sub(1)),
            is_shared: false,
        }
    }

    /// Draws what has changed since `renderer`'s last frame, which this painter must have drawn.
    /// To draw everything, call [`Renderer::redraw_all`] first.
    pub fn paint_scene(&mut self, renderer: &mut Renderer<'_>, world: &World<'_>) -> &Picture {
        let start = self.start();
        let mut frame = renderer.frame(world);
        self.begin(world.screen(), &world.palette(), frame.changed().rects(), start);
        self.draw_scene(&mut frame);
        self.finish()
    }

    /// As [`Painter::paint_scene`], for a game and its overlay.
    pub fn paint_game<G: Game>(&mut self, engine: &mut Engine<'_, G>) -> &Picture {
        let start = self.start();
        let (size, palette) = (engine.world().screen(), engine.world().palette());
        let mut frame = engine.frame();
        self.begin(size, &palette, frame.changed().rects(), start);
        let (scene, overlay) = frame.layers();
        self.draw_scene(scene);
        let start = Instant::now();
        for area in self.redrawn.iter().map(|&it| overlay.within(it)).filter(|it| !it.is_empty()) {
            if let Some(mut strip) = Strip::whole(&mut self.picture).part(area) {
                overlay.draw(&mut strip.band());
                strip.expand(&self.colours);
            }
        }
        self.stages.draw += start.elapsed();
        self.finish()
    }

    /// The last frame; one black pixel before the first.
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// The rectangles that the last frame drew.
    pub fn redrawn(&self) -> &[Rect] {
        &self.redrawn
    }

    /// How long the last frame took.
    pub fn stages(&self) -> Stages {
        self.stages
    }

    /// Whether the last frame may look different from the one before.
    pub(crate) fn has_changed(&self) -> bool {
        self.recoloured || !self.redrawn.is_empty()
    }

    fn begin(&mut self, size: Size, palette: &Palette<'_>, changed: &[Rect], start: Instant) {
        let (picture, screen) = (&mut self.picture, Rect::of(size));
        self.redrawn.clear();
        if picture.size == size {
            let visible = changed.iter().map(|area| area.intersection(&screen));
            self.redrawn.extend(visible.filter(|area| !area.is_empty()));
        } else {
            let pixels = size.width as usize * size.height as usize;
            (picture.size, picture.indices, picture.colours) =
                (size, Aligned::filled(0, pixels), Aligned::filled(self.colours.of(0), pixels));
            self.redrawn.push(screen);
        }
        self.recoloured = !palette.is(&picture.palette);
        if self.recoloured {
            picture.palette = palette.iter().collect();
            self.colours =
                Colours::new(std::array::from_fn(|index| palette.colour(index as u8).to_hex()));
        }
        self.stages = Stages { changes: start.elapsed(), ..Stages::default() };
    }

    fn draw_scene(&mut self, frame: &mut Frame<'_>) {
        let start = Instant::now();
        self.is_shared = false;
        let mut whole = Strip::whole(&mut self.picture);
        for &area in &self.redrawn {
            let Some(mut rest) = whole.part(area) else { continue };
            if area.width() * area.height() < SharedFrame::LEAST_PIXELS {
                self.buffers.draw_alone(frame, rest, &self.colours);
                continue;
            }
            // Rows with nothing in them need no plan.
            let occupied = frame.occupied();
            let [mut above, middle] =
                [occupied.top(), occupied.bottom()].map(|it| rest.take_above(it));
            if let workers @ 1.. = self.scheduler.pool.wake() {
                self.scheduler.draw(
                    workers,
                    frame,
                    [above, middle, rest],
                    &self.colours,
                    &mut self.buffers,
                );
                self.is_shared = true;
            } else {
                self.buffers.draw_alone(frame, middle, &self.colours);
                above.clear(frame.background(), &self.colours);
                rest.clear(frame.background(), &self.colours);
            }
        }
        self.scheduler.pool.sleep();
        (self.stages.plan, self.stages.expand) = self.buffers.take_times();
        self.stages.draw = start.elapsed().saturating_sub(self.stages.plan + self.stages.expand);
    }

    /// Other threads take a while to wake, so they are woken first if the last frame needed them.
    fn start(&mut self) -> Instant {
        let start = Instant::now();
        if self.is_shared {
            self.scheduler.pool.wake();
        }
        start
    }

    /// A new palette changes the colours of pixels that kept their indices, too.
    fn finish(&mut self) -> &Picture {
        if self.recoloured {
            let start = Instant::now();
            self.colours.expand(&self.picture.indices, &mut self.picture.colours);
            self.stages.expand += start.elapsed();
        }
        &self.picture
    }
}
