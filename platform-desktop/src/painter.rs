//! Drawing frames into a [`Picture`], on as many threads as help.

use std::num::NonZero;
use std::time::{Duration, Instant};

use isolume_core::{Changes, Engine, Frame, Game, Palette, Rect, Renderer, Size, World};

use crate::Picture;
use crate::colours::Colours;
use crate::crew::{Alert, Crew};
use crate::easel::Easel;
use crate::sharing::Sharing;
use crate::strip::{Strip, rows_of};

/// An area with fewer pixels is drawn before other threads could wake.
const SHARED_PIXELS: u32 = 128 * 1024;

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
    /// One for each thread, the caller's first.
    easels: Vec<Easel>,
    crew: Crew,
    sharing: Sharing,
    was_shared: bool,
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
            easels: (0..threads.max(1)).map(|_| Easel::new()).collect(),
            crew: Crew::new(threads.saturating_sub(1)),
            sharing: Sharing::default(),
            was_shared: false,
        }
    }

    /// Draws what has changed since `renderer`'s last frame, which this painter must have drawn.
    /// To draw everything, call [`Renderer::redraw_all`] first.
    pub fn paint_scene(&mut self, renderer: &mut Renderer<'_>, world: &World<'_>) -> &Picture {
        let (start, alert) = (Instant::now(), self.alert_early());
        let mut frame = renderer.frame(world);
        self.begin(world.screen(), &world.palette(), &frame.changed(), start);
        self.draw_scene(&mut frame, alert);
        self.finish()
    }

    /// As [`Painter::paint_scene`], for a game and its overlay.
    pub fn paint_game<G: Game>(&mut self, engine: &mut Engine<'_, G>) -> &Picture {
        let (start, alert) = (Instant::now(), self.alert_early());
        let (size, palette) = (engine.world().screen(), engine.world().palette());
        let mut frame = engine.frame();
        self.begin(size, &palette, &frame.changed(), start);
        let (scene, overlay) = frame.layers();
        self.draw_scene(scene, alert);
        let start = Instant::now();
        for area in self.redrawn.iter().map(|&it| overlay.within(it)).filter(|it| !it.is_empty()) {
            if let Some(mut strip) = Strip::whole(&mut self.picture).cut(area) {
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

    fn begin(&mut self, size: Size, palette: &Palette<'_>, changed: &Changes, start: Instant) {
        let (picture, screen) = (&mut self.picture, Rect::of(size));
        self.redrawn.clear();
        let is_new = picture.size != size;
        if !is_new {
            let visible = changed.rects().iter().map(|area| area.intersection(&screen));
            self.redrawn.extend(visible.filter(|area| !area.is_empty()));
        } else {
            let pixels = size.width as usize * size.height as usize;
            (picture.size, picture.indices, picture.colours) =
                (size, vec![0; pixels], vec![self.colours.of(0); pixels]);
            self.redrawn.push(screen);
        }
        self.recoloured = (is_new || changed.palette_changed())
            && !palette.iter().eq(picture.palette.iter().copied());
        if self.recoloured {
            picture.palette = palette.iter().collect();
            self.colours =
                Colours::new(std::array::from_fn(|index| palette.colour(index as u8).to_hex()));
        }
        self.stages = Stages { changes: start.elapsed(), ..Stages::default() };
    }

    fn draw_scene(&mut self, frame: &mut Frame<'_>, mut alert: Option<Alert>) {
        let start = Instant::now();
        self.was_shared = false;
        for &area in &self.redrawn {
            let is_large = area.width() * area.height() >= SHARED_PIXELS;
            // Rows with nothing in them need no plan.
            let occupied = if is_large { frame.occupied() } else { area };
            let top = occupied.top().clamp(area.top(), area.bottom());
            let bottom = occupied.bottom().clamp(top, area.bottom());
            let mut rows = Strip::whole(&mut self.picture);
            let [above, middle, below] =
                [(area.top(), top), (top, bottom), (bottom, area.bottom())]
                    .map(|(top, bottom)| rows.cut(rows_of(area, top, bottom)));
            let (Some(above), Some(middle), Some(below)) = (above, middle, below) else { continue };
            if is_large && alert.is_none() {
                alert = self.crew.alert();
            }
            if let Some(alert) = alert.as_ref().filter(|_| is_large) {
                let (easels, bare) = (&mut self.easels, [above, below]);
                self.sharing.draw(frame, middle, bare, &self.colours, easels, alert);
                self.was_shared = true;
                continue;
            }
            self.easels[0].draw_alone(frame, middle, &self.colours);
            for mut bare in [above, below] {
                bare.clear(frame.background(), &self.colours);
            }
        }
        (self.stages.plan, self.stages.expand) = self.easels[0].take_times();
        self.stages.draw = start.elapsed().saturating_sub(self.stages.plan + self.stages.expand);
    }

    /// Other threads take a while to wake, so they are called early if the last frame needed them.
    fn alert_early(&mut self) -> Option<Alert> {
        if self.was_shared { self.crew.alert() } else { None }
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
