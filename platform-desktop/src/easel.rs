//! What one thread draws with.

use std::mem::take;
use std::time::{Duration, Instant};

use isolume_core::{Band, Frame, Plan, Scratch};

use crate::colours::Colours;
use crate::strip::Strip;

/// The pixels in a band: few enough to be in the CPU's cache still when they are expanded.
const BAND_PIXELS: usize = 64 * 1024;
/// The renderer draws this many rows at a time.
const TILE_ROWS: usize = 32;

/// Working memory and a band to draw in, and where their time has gone.
pub(crate) struct Easel {
    scratch: Scratch,
    band: Vec<u8>,
    planning: Duration,
    drawing: Duration,
    expanding: Duration,
}

impl Easel {
    pub(crate) fn new() -> Self {
        let [planning, drawing, expanding] = [Duration::ZERO; 3];
        Self { scratch: Scratch::new(), band: vec![0; BAND_PIXELS], planning, drawing, expanding }
    }

    /// Plans and draws all of a strip.
    pub(crate) fn draw_alone(
        &mut self,
        frame: &mut Frame<'_>,
        mut strip: Strip<'_>,
        colours: &Colours,
    ) {
        self.planning(|easel| {
            frame.plans(strip.area, |plan| _ = easel.draw(plan, &mut strip, colours))
        });
    }

    /// Does some work, and counts all of it but the drawing as planning.
    pub(crate) fn planning(&mut self, work: impl FnOnce(&mut Self)) {
        let start = Instant::now();
        self.drawing = Duration::ZERO;
        work(self);
        self.planning += start.elapsed().saturating_sub(self.drawing);
    }

    /// Draws the part of a strip that a plan covers, and gives how long that took.
    pub(crate) fn draw(
        &mut self,
        plan: &Plan<'_>,
        strip: &mut Strip<'_>,
        colours: &Colours,
    ) -> Duration {
        let (start, tile) = (Instant::now(), TILE_ROWS * plan.rect().width() as usize);
        let mut end = start;
        let Some(mut part) = strip.part(plan.rect()) else { return Duration::ZERO };
        let (area, pixels) = (part.area, ((BAND_PIXELS / tile).max(1) * tile).min(BAND_PIXELS));
        let mut draw_band = |mut rows: Strip<'_>| {
            let width = rows.area.width() as usize;
            let band = &mut Band::new(rows.area, width, &mut self.band).expect("it fits in a band");
            plan.draw(&mut self.scratch, band);
            let drawn = Instant::now();
            rows.update(&self.band, colours);
            end = Instant::now();
            self.expanding += end - drawn;
        };
        if (area.width() * area.height()) as usize <= BAND_PIXELS {
            draw_band(part);
        } else {
            let bands = plan.bands(pixels).map(|it| it.intersection(&area));
            bands.filter_map(|band| part.cut(band)).for_each(draw_band);
        }
        self.drawing += end - start;
        end - start
    }

    /// The time spent planning and expanding since it was last asked.
    pub(crate) fn take_times(&mut self) -> (Duration, Duration) {
        (take(&mut self.planning), take(&mut self.expanding))
    }
}
