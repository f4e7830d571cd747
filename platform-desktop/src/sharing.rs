//! Shares a large area among threads, each of which plans and draws its own rows.
//!
//! The rows are dealt out by how each thread got on in the last frame, so it usually has the same
//! ones, which are in its cache. Empty rows even out what is left, and a thread that is still idle
//! takes some of another's.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use isolume_core::{Frame, Plan, Rect, SharedFrame, Stats};

use crate::colours::Colours;
use crate::crew::Crew;
use crate::easel::Easel;
use crate::strip::Strip;

/// The empty rows that are cleared at once.
const BARE_ROWS: i32 = 32;

/// The most that a thread's share changes in a frame, so that one late start does not spoil the next.
const MOST_CHANGE: f32 = 0.015;

/// The other threads, and what is kept from one shared area to the next.
pub(crate) struct Sharing {
    /// Each has an easel, and memory to plan in.
    pub(crate) crew: Crew<(Easel, Vec<u32>)>,
    /// The part of the rows that each thread is dealt, the caller's first. They add up to 1.
    shares: Vec<f32>,
}

/// As [`Frame::plans`].
type Planner<'a> = dyn FnMut(Rect, &mut dyn FnMut(&Plan<'_>)) + 'a;

/// A lock in its own lines of the CPU's cache.
#[repr(align(128))]
struct Apart<T>(Mutex<T>);

impl<T> Apart<T> {
    fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }

    fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One thread's rows, which it draws from the top.
struct Hand<'a> {
    rest: Strip<'a>,
    is_begun: bool,
    /// The rows a second at which it drew what it was dealt.
    pace: f32,
    gauges: Vec<Stats>,
}

/// All that is still to be drawn.
struct Work<'a> {
    hands: Vec<Apart<Hand<'a>>>,
    /// Above the hands and below.
    bare: [Apart<Strip<'a>>; 2],
    shared: SharedFrame<'a>,
    background: u8,
    colours: &'a Colours,
    start: Instant,
}

impl Sharing {
    /// With this many threads besides the caller's.
    pub(crate) fn new(helpers: usize) -> Self {
        Self { crew: Crew::new(helpers, || (Easel::new(), Vec::new())), shares: Vec::new() }
    }

    /// Draws the middle strip and clears the others. The crew must have been alerted, and have
    /// `helpers` threads.
    pub(crate) fn draw(
        &mut self,
        helpers: usize,
        frame: &mut Frame<'_>,
        [above, middle, below]: [Strip<'_>; 3],
        colours: &Colours,
        easel: &mut Easel,
    ) {
        self.shares.resize(helpers + 1, 1.0 / (helpers + 1) as f32);
        let (shared, background) = (frame.share(), frame.background());
        let (hands, bare) = (self.dealt(middle, &shared), [above, below].map(Apart::new));
        let work = &Work { hands, bare, shared, background, colours, start: Instant::now() };
        let help = |nth: usize, (easel, memory): &mut (Easel, Vec<u32>)| {
            memory.resize(work.shared.words(), 0);
            work.do_share(nth, easel, &mut |rect, visit| {
                let stats =
                    work.shared.plans(memory, rect, visit).expect("it has the words it asked for");
                work.hands[nth].lock().gauges.push(stats);
            });
        };
        self.crew
            .share(&help, || work.do_share(0, easel, &mut |rect, visit| frame.plans(rect, visit)));

        let total: f32 = work.hands.iter().map(|hand| hand.lock().pace).sum();
        // A thread that got nothing done still has some rows, or it could never win them back.
        let least = 0.25 / self.shares.len() as f32;
        for (share, hand) in self.shares.iter_mut().zip(&work.hands) {
            let hand = hand.lock();
            hand.gauges.iter().for_each(|stats| frame.merge_stats(&work.shared, stats));
            let change = (hand.pace / total.max(1.0) - *share) / 2.0;
            *share = (*share + change.clamp(-MOST_CHANGE, MOST_CHANGE)).max(least);
        }
        let total: f32 = self.shares.iter().sum();
        self.shares.iter_mut().for_each(|share| *share /= total);
    }

    fn dealt<'a>(&self, mut rows: Strip<'a>, shared: &SharedFrame<'_>) -> Vec<Apart<Hand<'a>>> {
        let (area, mut before) = (rows.area, 0.0);
        let hands = self.shares.iter().enumerate().map(|(nth, share)| {
            before += share;
            let bottom = match nth + 1 == self.shares.len() {
                true => area.bottom(),
                false => shared.cut_near(area.top() + (area.height() as f32 * before) as i32),
            };
            Apart::new(Hand {
                rest: rows.take_above(bottom),
                is_begun: false,
                pace: 0.0,
                gauges: Vec::new(),
            })
        });
        hands.collect()
    }
}

impl<'a> Work<'a> {
    /// All that the nth thread does. It leaves nothing that another has not begun.
    fn do_share(&self, nth: usize, easel: &mut Easel, planner: &mut Planner<'_>) {
        let rows = self.draw_hand(nth, easel, planner);
        self.hands[nth].lock().pace = rows as f32 / self.start.elapsed().as_secs_f32().max(1e-6);
        let nearer = 2 * nth / self.hands.len();
        for bare in [&self.bare[nearer], &self.bare[1 - nearer]] {
            let next = || {
                let mut rest = bare.lock();
                let bottom = rest.area.top() + BARE_ROWS;
                Some(rest.take_above(bottom)).filter(|it| !it.area.is_empty())
            };
            std::iter::from_fn(next).for_each(|mut it| it.clear(self.background, self.colours));
        }
        while let Some(stolen) = self.steal() {
            self.hands[nth].lock().rest = stolen;
            self.draw_hand(nth, easel, planner);
        }
    }

    /// Draws a hand until the rest has been stolen or there is none, and gives the rows drawn.
    fn draw_hand(&self, nth: usize, easel: &mut Easel, planner: &mut Planner<'_>) -> u32 {
        let area = {
            let mut hand = self.hands[nth].lock();
            hand.is_begun = true;
            hand.rest.area
        };
        let next_tile = |plan: &Plan<'_>| {
            let rest = &mut self.hands[nth].lock().rest;
            let top = rest.area.top();
            let bottom = self.shared.cut_near(top + self.shared.tile_rows());
            (top < plan.rect().bottom() && !rest.area.is_empty()).then(|| rest.take_above(bottom))
        };
        // A busy area has several plans, which may each cover part of a tile.
        let mut tiles: Vec<Strip<'_>> =
            Vec::with_capacity(area.height() as usize / self.shared.tile_rows() as usize + 2);
        easel.planning(|easel| {
            planner(area, &mut |plan| {
                tiles.iter_mut().for_each(|tile| easel.draw(plan, tile, self.colours));
                while let Some(mut tile) = next_tile(plan) {
                    easel.draw(plan, &mut tile, self.colours);
                    tiles.push(tile);
                }
            });
        });
        tiles.iter().map(|tile| tile.area.height()).sum()
    }

    /// All of a hand that has not been begun, or the lower half of one if that is worth a plan.
    fn steal(&self) -> Option<Strip<'a>> {
        self.hands.iter().find_map(|hand| {
            let Hand { rest, is_begun, .. } = &mut *hand.lock();
            let (top, half) = (rest.area.top(), rest.area.height() as i32 / 2);
            let kept = match is_begun {
                false if !rest.area.is_empty() => rest.take_above(top),
                true if half >= self.shared.tile_rows() => {
                    rest.take_above(self.shared.cut_near(top + half))
                }
                _ => return None,
            };
            Some(std::mem::replace(rest, kept))
        })
    }
}
