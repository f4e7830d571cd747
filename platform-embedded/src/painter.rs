//! From a frame to a display, a band at a time.

use crate::display::{Display, pixels_in};
use isolume_core::{Band, Changes, Frame, Game, GameFrame, Plan, Point, Rect, Scratch, Size};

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

    /// Adds the overlay, and sends the band to its place on the display.
    fn send<D: Display>(&mut self, area: Rect, to: &mut Outlet<'_, D>) -> Result<(), D::Error> {
        let Some(mut band) = Band::new(area, area.width() as usize, self.band) else {
            return Ok(());
        };
        (to.overlay)(&mut band);
        to.display.send(area.moved(to.margin), &self.band[..pixels_in(area)])
    }
}

/// Where finished bands go. Only the first core uses it, so a game need not be `Sync`.
struct Outlet<'a, D> {
    overlay: &'a dyn Fn(&mut Band<'_>),
    display: &'a mut D,
    margin: Point,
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

    /// Never inlined, so that a linker script can put it in RAM and leave the game in flash.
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
        let margin = Point::zero()
            + display.size().saturating_sub(Size::new(frame.rect().width(), frame.rect().height()))
                / 2;
        let mut result = display.begin_frame();
        let outlet = &mut Outlet { overlay, display, margin };
        for &rect in changes.rects() {
            frame.plans(rect, |plan| {
                if result.is_ok() {
                    result = self.paint_plan(plan, &changes, outlet);
                }
            });
        }
        result.and_then(|()| display.end_frame())
    }

    fn paint_plan<D: Display>(
        &mut self,
        plan: &Plan<'_>,
        changes: &Changes,
        outlet: &mut Outlet<'_, D>,
    ) -> Result<(), D::Error> {
        let Self { easel, second } = self;
        let second_room = second.as_ref().map_or(usize::MAX, |(_, it)| it.band.len());
        let mut areas = changes.bands(plan, easel.band.len().min(second_room));
        while let Some(area) = areas.next() {
            let mut sent = Ok(());
            let mut here = || {
                easel.draw(plan, area);
                sent = easel.send(area, outlet);
            };
            match second.as_mut().and_then(|second| Some((second, areas.next()?))) {
                Some(((core, other), next)) => {
                    core.join(&mut here, &mut || other.draw(plan, next));
                    sent = sent.and_then(|()| other.send(next, outlet));
                }
                None => here(),
            }
            sent?;
        }
        Ok(())
    }
}
