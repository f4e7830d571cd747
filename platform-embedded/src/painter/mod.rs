//! From a frame to a display, a band at a time.

mod parallel;

pub use parallel::SLICE_BANDS;

use crate::display::{Display, pixels_in};
use isolume_core::{Band, Capacities, Changes, Frame, Game, GameFrame, Plan, Point, Rect};
use isolume_core::{Scratch, Size};
use parallel::Worker;

/// Another processor that can draw.
pub trait SecondCore {
    /// Runs `there` on the other core while `here` runs on this one, and waits for both.
    /// They wait for each other, so they must really run at the same time.
    fn join(&mut self, here: &mut dyn FnMut(), there: &mut (dyn FnMut() + Send));
}

/// What one core needs to draw.
struct DrawBuffers<'a> {
    scratch: &'a mut Scratch,
    band: &'a mut [u8],
}

impl DrawBuffers<'_> {
    fn draw(&mut self, plan: &Plan<'_>, area: Rect) {
        if let Some(mut band) = Band::new(area, area.width() as usize, self.band) {
            plan.draw(self.scratch, &mut band);
        }
    }
}

/// Takes a finished band of the scene. Only the first core calls it, so a game need not be `Sync`.
type Output<'a> = dyn FnMut(Rect, &mut [u8]) + 'a;

/// The type of [`parallel::paint`]. A painter holds it by pointer, so that a port with one core
/// does not link it.
type PaintOnBothCores = fn(
    &mut Worker<'_>,
    &mut DrawBuffers<'_>,
    &mut Frame<'_>,
    &Changes,
    &mut Output<'_>,
) -> Option<()>;

/// Draws what has changed in a frame, and sends it to a display.
pub struct Painter<'a> {
    buffers: DrawBuffers<'a>,
    second: Option<(Worker<'a>, PaintOnBothCores)>,
}

impl<'a> Painter<'a> {
    /// Draws into `band`, a byte to a pixel. Any size works; 16 rows of the screen is a good one.
    pub fn new(scratch: &'a mut Scratch, band: &'a mut [u8]) -> Self {
        Self { buffers: DrawBuffers { scratch, band }, second: None }
    }

    /// Has another core plan and draw about half of each frame. The picture is the same.
    ///
    /// Give `memory` [`second_core_bytes`](Self::second_core_bytes), aligned to 4. With too little
    /// for that core's plans and one band, the first core draws alone.
    #[must_use]
    pub fn with_second_core(
        self,
        core: &'a mut dyn SecondCore,
        scratch: &'a mut Scratch,
        memory: &'a mut [u8],
    ) -> Self {
        memory.fill(0);
        let (_, memory, _) = bytemuck::pod_align_to_mut(memory);
        Self { second: Some((Worker { core, scratch, memory }, parallel::paint)), ..self }
    }

    /// The memory that a second core needs for a game with these capacities, if the first core's
    /// band has `band_pixels`.
    pub const fn second_core_bytes(capacities: &Capacities, band_pixels: usize) -> usize {
        size_of::<u32>() * capacities.shared_frame_words()
            + (SLICE_BANDS * band_pixels).next_multiple_of(4)
    }

    /// Brings the middle of `display` up to date. It must hold the frame before this one, and be
    /// no smaller.
    pub fn paint_game<G: Game, D: Display>(
        &mut self,
        frame: &mut GameFrame<'_, G>,
        display: &mut D,
    ) -> Result<(), D::Error> {
        let changes = frame.changed();
        let (scene, overlay) = frame.layers();
        self.paint_changes(changes, scene, &|band| overlay.draw(band), display)
    }

    /// As [`paint_game`](Self::paint_game), for a world that has no [`Game`].
    pub fn paint_scene<D: Display>(
        &mut self,
        frame: &mut Frame<'_>,
        display: &mut D,
    ) -> Result<(), D::Error> {
        self.paint_changes(frame.changed(), frame, &|_| {}, display)
    }

    /// It is never inlined, so that a linker script can put it in RAM and leave the game in flash.
    #[inline(never)]
    pub(crate) fn paint_changes<D: Display>(
        &mut self,
        mut changes: Changes,
        frame: &mut Frame<'_>,
        overlay: &dyn Fn(&mut Band<'_>),
        display: &mut D,
    ) -> Result<(), D::Error> {
        if changes.palette_changed() {
            display.set_palette(frame.palette().iter())?;
            if !D::HAS_PALETTE {
                changes.add(frame.rect());
            }
        }
        if changes.rects().is_empty() {
            return Ok(());
        }
        let screen = Size::new(frame.rect().width(), frame.rect().height());
        let margin = Point::zero() + display.size().saturating_sub(screen) / 2;
        display.begin_frame()?;
        let mut result = Ok(());
        self.draw(frame, &changes, &mut |area, pixels| {
            if let (Ok(()), Some(mut band)) =
                (&result, Band::new(area, area.width() as usize, pixels))
            {
                overlay(&mut band);
                result = display.send(area.moved(margin), &pixels[..pixels_in(area)]);
            }
        });
        result.and_then(|()| display.end_frame())
    }

    fn draw(&mut self, frame: &mut Frame<'_>, changes: &Changes, output: &mut Output<'_>) {
        let Self { buffers, second } = self;
        if let Some((worker, paint)) = second
            && paint(worker, buffers, frame, changes, output).is_some()
        {
            return;
        }
        for &rect in changes.rects() {
            frame.plans(rect, |plan| {
                for area in changes.bands(plan, buffers.band.len()) {
                    buffers.draw(plan, area);
                    output(area, buffers.band);
                }
            });
        }
    }
}
