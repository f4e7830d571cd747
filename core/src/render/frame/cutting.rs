//! Cuts a rectangle of the screen into parts that each fit in one plan.
//!
//! A plan that overflows is wasted work, and each extra plan repeats the lighting of the faces that
//! it shares with the next. So the renderer remembers how many pixels have lately fitted in a plan,
//! and cuts a larger rectangle into strips of that size before it tries.

use super::{Frame, View};
use crate::math::{Point, Rect};
use crate::render::plan::Plan;
use crate::render::shape::{Ratio, shifted};

/// How full a plan should be, in 256ths. The rest absorbs changes from one frame to the next.
const TARGET_FULLNESS: u32 = 228;
/// Plans grow only toward this. A taller strip takes in other things, and may overflow.
const GROWN_FULLNESS: u32 = 208;
/// Strips are a multiple of this high, so that they are made of whole bands.
const BAND_ROWS: i32 = 16;

impl Frame<'_> {
    pub(super) fn each_plan(&mut self, rect: Rect, visit: &mut dyn FnMut(&Plan<'_>)) {
        let (rect, mut fitting) = (rect.intersection(&self.rect()), u32::MAX);
        if !rect.is_empty() {
            self.plan_in_parts(rect, &mut fitting, visit);
        }
        if fitting != u32::MAX {
            *self.pixels_per_plan = fitting;
        }
    }

    /// Lowers `fitting` to the number of pixels that would suit the busiest large plan.
    fn plan_in_parts(
        &mut self,
        mut rect: Rect,
        fitting: &mut u32,
        visit: &mut dyn FnMut(&Plan<'_>),
    ) {
        loop {
            let [first, rest] = match self.cut_at_cutaway(rect).or_else(|| self.cut_strip(rect)) {
                Some(parts) => parts,
                None if self.try_plan(rect, fitting, visit) => return,
                None => halves(rect),
            };
            self.plan_in_parts(first, fitting, visit);
            rect = rest;
        }
    }

    fn try_plan(
        &mut self,
        rect: Rect,
        fitting: &mut u32,
        visit: &mut dyn FnMut(&Plan<'_>),
    ) -> bool {
        let (cache, store, pixels) =
            (&mut self.cache, &mut self.store, rect.width() * rect.height());
        let fullness = Plan::lend(self.view.as_ref(), rect, cache, store, self.stats, visit);
        match fullness {
            // A small plan is full out of proportion to its size, so it says little about large ones.
            Some(_) if pixels <= *self.pixels_per_plan / 2 => {}
            Some(fullness) => {
                let at = |target: u32| Ratio::new(target, fullness).of_size(pixels);
                *fitting = at(TARGET_FULLNESS)
                    .min(at(GROWN_FULLNESS).max(*self.pixels_per_plan).max(pixels))
                    .min(*fitting);
            }
            None => {
                *self.pixels_per_plan = pixels - pixels / 4;
                *fitting = (*fitting).min(*self.pixels_per_plan);
            }
        }
        fullness.is_some()
    }

    /// The top strip of a rectangle that is too large for a plan, and the rest of it.
    fn cut_strip(&self, rect: Rect) -> Option<[Rect; 2]> {
        let most = Some(*self.pixels_per_plan)
            .filter(|&it| it != 0 && it < rect.width() * rect.height())?;
        let rows = (Ratio::new(most, rect.width()).of(1) & -BAND_ROWS).max(BAND_ROWS);
        // A patch that is cut is drawn twice, so the cut goes on an even row of the map.
        let row = rect.top + rows - ((rect.top + self.origin().y) & 1);
        (row + 1 < rect.bottom).then(|| cut_at_row(rect, row))
    }

    /// Cuts along one side of the area where baked visibility does not hold, to keep that area small.
    fn cut_at_cutaway(&self, rect: Rect) -> Option<[Rect; 2]> {
        let live = shifted(&self.view.as_ref()?.iso()?.live_area, -self.origin());
        if !live.meets(&rect) {
            return None;
        }
        let inside = |sides: [i32; 2], start: i32, end: i32| {
            sides.into_iter().find(|&side| start < side && side < end)
        };
        match inside([live.top, live.bottom], rect.top, rect.bottom) {
            Some(row) => Some(cut_at_row(rect, row)),
            None => {
                Some(cut_at_column(rect, inside([live.left, live.right], rect.left, rect.right)?))
            }
        }
    }

    fn origin(&self) -> Point {
        self.view.as_ref().map_or(Point::zero(), View::origin)
    }
}

/// Prefers to cut between rows, since wide bands draw fastest.
fn halves(rect: Rect) -> [Rect; 2] {
    if rect.height() > BAND_ROWS as u32 || rect.height() > rect.width() {
        cut_at_row(rect, rect.top + rect.height() as i32 / 2)
    } else {
        cut_at_column(rect, rect.left + rect.width() as i32 / 2)
    }
}

#[inline(always)]
fn cut_at_row(rect: Rect, row: i32) -> [Rect; 2] {
    [Rect { bottom: row, ..rect }, Rect { top: row, ..rect }]
}

#[inline(always)]
fn cut_at_column(rect: Rect, column: i32) -> [Rect; 2] {
    [Rect { right: column, ..rect }, Rect { left: column, ..rect }]
}
