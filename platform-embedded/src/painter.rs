//! From a frame to a display, a band at a time.

use crate::display::{Display, pixels_in};
use isolume_core::{Band, Frame, Plan, Point, Rect, Scratch};

/// Another processor that can draw.
pub trait SecondCore {
    /// Runs `there` on the other core while `here` runs on this one, and waits for both.
    fn join(&mut self, here: &mut dyn FnMut(), there: &mut (dyn FnMut() + Send));
}

/// What one core needs to draw.
struct Easel<'a> {
    scratch: &'a mut Scratch,
    band: &'a mut [u8],
}

impl Easel<'_> {
    fn draw(&mut self, plan: &Plan<'_>, area: Rect) {
        if let Some(mut band) = Band::new(area, area.width() as usize, self.band) {
            plan.draw(self.scratch, &mut band);
        }
    }

    fn send<D: Display>(&self, area: Rect, display: &mut D) -> Result<(), D::Error> {
        self.band.get(..pixels_in(area)).map_or(Ok(()), |indices| display.send(area, indices))
    }
}

/// Draws what has changed in a frame, and sends it to a display.
pub struct Painter<'a> {
    easel: Easel<'a>,
    second: Option<(&'a mut dyn SecondCore, Easel<'a>)>,
}

impl<'a> Painter<'a> {
    /// Draws into `band`, a byte to a pixel. Any size works; 16 rows of the screen is a good one.
    pub fn new(scratch: &'a mut Scratch, band: &'a mut [u8]) -> Self {
        Self { easel: Easel { scratch, band }, second: None }
    }

    /// Has another core draw every other band, with memory of its own. The picture is the same.
    #[must_use]
    pub fn with_second_core(
        self,
        core: &'a mut dyn SecondCore,
        scratch: &'a mut Scratch,
        band: &'a mut [u8],
    ) -> Self {
        Self { second: Some((core, Easel { scratch, band })), ..self }
    }

    /// Brings the middle of `display` up to date. It must hold the frame before this one, and be
    /// no smaller.
    pub fn paint<D: Display>(
        &mut self,
        frame: &mut Frame<'_>,
        display: &mut D,
    ) -> Result<(), D::Error> {
        self.paint_at_least(Rect::default(), frame, display)
    }

    /// As [`paint`](Self::paint), but draws `area` even if it has not changed.
    pub(crate) fn paint_at_least<D: Display>(
        &mut self,
        area: Rect,
        frame: &mut Frame<'_>,
        display: &mut D,
    ) -> Result<(), D::Error> {
        let (mut changes, screen) = (frame.changed(), frame.world().screen());
        changes.add(area);
        if changes.palette() {
            display.set_palette(frame.world().palette().iter())?;
            if !D::HAS_PALETTE {
                changes.add(Rect::of(screen));
            }
        }
        if changes.rects().is_empty() {
            return Ok(());
        }
        let margin = Point::zero() + display.size().saturating_sub(screen) / 2;
        let mut result = display.begin_frame();
        for &rect in changes.rects() {
            frame.plans(rect, |plan| {
                if result.is_ok() {
                    result = self.paint_plan(plan, margin, display);
                }
            });
        }
        result.and_then(|()| display.end_frame())
    }

    fn paint_plan<D: Display>(
        &mut self,
        plan: &Plan<'_>,
        margin: Point,
        display: &mut D,
    ) -> Result<(), D::Error> {
        let Self { easel, second } = self;
        let second_room = second.as_ref().map_or(usize::MAX, |(_, it)| it.band.len());
        let mut areas = plan.bands(easel.band.len().min(second_room));
        while let Some(area) = areas.next() {
            let mut sent = Ok(());
            let mut here = || {
                easel.draw(plan, area);
                sent = easel.send(area.moved(margin), display);
            };
            match second.as_mut().and_then(|second| Some((second, areas.next()?))) {
                Some(((core, other), next)) => {
                    core.join(&mut here, &mut || other.draw(plan, next));
                    sent = sent.and_then(|()| other.send(next.moved(margin), display));
                }
                None => here(),
            }
            sent?;
        }
        Ok(())
    }
}
