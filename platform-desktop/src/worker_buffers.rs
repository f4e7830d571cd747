//! The memory that one thread draws with.

use std::mem::take;
use std::time::{Duration, Instant};

use isolume_core::{Band, Frame, Plan, Scratch, SharedFrame};

use crate::aligned::Aligned;
use crate::colours::Colours;
use crate::strip::Strip;

/// The pixels in a band: few enough to be in the CPU's cache still when they are expanded.
const BAND_PIXELS: usize = 64 * 1024;

/// One thread's scratch memory and band buffer, and the time that it has spent on each stage.
pub(crate) struct WorkerBuffers {
    scratch: Scratch,
    band: Aligned<u8>,
    planning: Duration,
    drawing: Duration,
    expanding: Duration,
}

impl WorkerBuffers {
    pub(crate) fn new() -> Self {
        let [planning, drawing, expanding] = [Duration::ZERO; 3];
        Self {
            scratch: Scratch::new(),
            band: Aligned::filled(0, BAND_PIXELS),
            planning,
            drawing,
            expanding,
        }
    }

    /// Plans and draws all of a strip.
    pub(crate) fn draw_alone(
        &mut self,
        frame: &mut Frame<'_>,
        mut strip: Strip<'_>,
        colours: &Colours,
    ) {
        self.planning(|buffers| {
            frame.plans(strip.area, |plan| buffers.draw(plan, &mut strip, colours))
        });
    }

    /// Does some work, and counts all of it but the drawing as planning.
    pub(crate) fn planning(&mut self, work: impl FnOnce(&mut Self)) {
        let start = Instant::now();
        self.drawing = Duration::ZERO;
        work(self);
        self.planning += start.elapsed().saturating_sub(self.drawing);
    }

    /// Draws the part of a strip that a plan covers.
    pub(crate) fn draw(&mut self, plan: &Plan<'_>, strip: &mut Strip<'_>, colours: &Colours) {
        let Some(mut rest) = strip.part(plan.rect()) else { return };
        let (start, area) = (Instant::now(), rest.area);
        if (area.width() * area.height()) as usize <= BAND_PIXELS {
            self.draw_band(plan, rest, colours);
        } else {
            let tile = SharedFrame::MOST_TILE_ROWS * plan.rect().width() as usize;
            for band in plan.bands(((BAND_PIXELS / tile).max(1) * tile).min(BAND_PIXELS)) {
                self.draw_band(plan, rest.take_above(band.bottom()), colours);
            }
        }
        self.drawing += start.elapsed();
    }

    fn draw_band(&mut self, plan: &Plan<'_>, mut rows: Strip<'_>, colours: &Colours) {
        let Some(mut band) = Band::new(rows.area, rows.area.width() as usize, &mut self.band)
        else {
            return assert!(rows.area.is_empty(), "the rows fit in a band");
        };
        plan.draw(&mut self.scratch, &mut band);
        let start = Instant::now();
        rows.update(&self.band, colours);
        self.expanding += start.elapsed();
    }

    /// The time spent planning and expanding since it was last asked.
    pub(crate) fn take_times(&mut self) -> (Duration, Duration) {
        (take(&mut self.planning), take(&mut self.expanding))
    }
}
