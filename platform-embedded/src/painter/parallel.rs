//! Painting on two cores.
//!
//! The changed rectangles are cut into slices, and each core takes the next slice whenever it is
//! free, plans it and draws it. Only the first core may touch the game and the display, so the
//! second passes its finished bands back through a queue.

use super::{DrawBuffers, Output, SecondCore};
use crate::display::pixels_in;
use core::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use heapless::spsc::Queue;
use isolume_core::{Changes, Frame, Rect, Scratch, SharedFrame, Stats};

/// The most bands in a slice. Larger slices repeat less planning, and smaller ones share the work
/// more evenly and reach the display more nearly from top to bottom.
pub const SLICE_BANDS: usize = 3;
/// The renderer's gauges count this many of the second core's slices in a frame.
const COUNTED_SLICES: usize = 8;

/// The second core, and its memory.
pub(super) struct Worker<'a> {
    pub(super) core: &'a mut dyn SecondCore,
    pub(super) scratch: &'a mut Scratch,
    /// Holds its plans and its cache, and then its bands.
    pub(super) memory: &'a mut [u32],
}

/// Paints `changes` on both cores. It does nothing, and gives `None`, if the worker's memory is too
/// small.
pub(super) fn paint(
    worker: &mut Worker<'_>,
    own: &mut DrawBuffers<'_>,
    frame: &mut Frame<'_>,
    changes: &Changes,
    output: &mut Output<'_>,
) -> Option<()> {
    let (Worker { core, scratch, memory }, planner) = (worker, frame.share());
    let band_pixels = own.band.len();
    let (plan_memory, bands) = memory.split_at_mut_checked(planner.words())?;
    let bands: &mut [u8] = bytemuck::cast_slice_mut(bands);
    (1..=bands.len()).contains(&band_pixels).then_some(())?;

    // A queue holds one item fewer than its length.
    let mut empty = Queue::<&mut [u8], { SLICE_BANDS + 1 }>::new();
    let mut drawn = Queue::<(Rect, &mut [u8]), { SLICE_BANDS + 1 }>::new();
    let ((mut give_empty, mut take_empty), (mut give_drawn, mut take_drawn)) =
        (empty.split(), drawn.split());
    // There are no more bands than either queue can hold, so adding to one never fails.
    for band in bands.chunks_exact_mut(band_pixels).take(SLICE_BANDS) {
        let _ = give_empty.enqueue(band);
    }
    let (tickets, is_finished) = (Tickets::default(), AtomicBool::new(false));
    let claims = |core| Claims { tickets: &tickets, core, changes, band_pixels, planner: &planner };
    let mut gauges = heapless::Vec::<Stats, COUNTED_SLICES>::new();

    let mut on_second_core = || {
        claims(1).each_slice(&mut |slice| {
            let stats = planner.plans(plan_memory, slice, |plan| {
                for area in changes.bands(plan, band_pixels) {
                    let band = loop {
                        match take_empty.dequeue() {
                            Some(band) => break band,
                            None => core::hint::spin_loop(),
                        }
                    };
                    DrawBuffers { scratch, band }.draw(plan, area);
                    let _ = give_drawn.enqueue((area, band));
                }
            });
            let _ = stats.map(|it| gauges.push(it));
        });
        is_finished.store(true, SeqCst);
    };
    let mut forward = |output: &mut Output<'_>| {
        while let Some((area, band)) = take_drawn.dequeue() {
            output(area, band);
            let _ = give_empty.enqueue(band);
        }
    };
    let mut on_first_core = || {
        claims(0).each_slice(&mut |slice| {
            frame.plans(slice, |plan| {
                forward(output);
                for area in changes.bands(plan, band_pixels) {
                    own.draw(plan, area);
                    output(area, own.band);
                    forward(output);
                }
            });
        });
        while !is_finished.load(SeqCst) {
            forward(output);
        }
        forward(output);
    };
    core.join(&mut on_first_core, &mut on_second_core);
    gauges.iter().for_each(|stats| frame.merge_stats(&planner, stats));
    Some(())
}

/// One core's view of the slices that are to be shared.
struct Claims<'a> {
    tickets: &'a Tickets,
    core: usize,
    changes: &'a Changes,
    band_pixels: usize,
    planner: &'a SharedFrame<'a>,
}

impl Claims<'_> {
    /// Visits the slices that the other core does not take first. Both cores cut the same slices.
    ///
    /// The first slices are small so that sending starts early, and the last so that the cores
    /// finish together.
    #[inline(never)]
    fn each_slice(&self, visit: &mut dyn FnMut(Rect)) {
        let rects = self.changes.rects();
        let mut pixels_left: usize = rects.iter().map(|&it| pixels_in(it)).sum();
        let (mut index, mut claimed) = (0, self.tickets.take(self.core));
        for rect in rects {
            let mut top = rect.top();
            while top < rect.bottom() {
                let half_of_rest = pixels_left.div_ceil(2 * self.band_pixels);
                let bands = SLICE_BANDS.min(index + 1).min(half_of_rest);
                let rows = (bands * self.band_pixels / rect.width() as usize).max(2);
                let bottom = self.planner.cut_near(top + rows as i32);
                // A last row by itself is not worth a plan.
                let bottom = if bottom + 1 < rect.bottom() { bottom } else { rect.bottom() };
                let slice = Rect::new(rect.left(), top, rect.width(), (bottom - top) as u32);
                if index == claimed {
                    visit(slice);
                    claimed = self.tickets.take(self.core);
                }
                (index, top, pixels_left) = (index + 1, bottom, pixels_left - pixels_in(slice));
            }
        }
    }
}

/// A counter for two cores. A Cortex-M0 has no atomic addition, so this uses Peterson's lock.
#[derive(Default)]
struct Tickets {
    next: AtomicUsize,
    wants_lock: [AtomicBool; 2],
    /// The core that goes first if both want the lock.
    turn: AtomicUsize,
}

impl Tickets {
    fn take(&self, core: usize) -> usize {
        let other = 1 - core;
        self.wants_lock[core].store(true, SeqCst);
        self.turn.store(other, SeqCst);
        while self.wants_lock[other].load(SeqCst) && self.turn.load(SeqCst) == other {
            core::hint::spin_loop();
        }
        let ticket = self.next.load(SeqCst);
        self.next.store(ticket + 1, SeqCst);
        self.wants_lock[core].store(false, SeqCst);
        ticket
    }
}
