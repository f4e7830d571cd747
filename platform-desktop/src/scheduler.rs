//! Shares a large area among threads, each of which plans and draws its own rows.
//!
//! Rows are assigned by each thread's speed in the last frame, so a thread usually gets the same
//! ones, which are in its cache. Clearing the empty rows evens out the load, and a thread that is
//! still idle steals work from another.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use isolume_core::{Frame, Plan, Rect, SharedFrame, Stats};

use crate::colours::Colours;
use crate::strip::Strip;
use crate::worker_buffers::WorkerBuffers;
use crate::worker_pool::WorkerPool;

/// The empty rows that are cleared at once.
const EMPTY_ROWS: i32 = 32;

/// The most that a thread's share changes in a frame, so that one late start does not spoil the next.
const MAX_CHANGE: f32 = 0.015;

/// The other threads, and what is kept from one shared area to the next.
pub(crate) struct Scheduler {
    /// Each worker has its buffers, and memory to plan in.
    pub(crate) pool: WorkerPool<(WorkerBuffers, Vec<u32>)>,
    /// The part of the rows that each thread is assigned, the caller's first. They add up to 1.
    shares: Vec<f32>,
}

/// A function with the contract of [`Frame::plans`].
type Planner<'a> = dyn FnMut(Rect, &mut dyn FnMut(&Plan<'_>)) + 'a;

/// A mutex that is aligned to avoid false sharing.
#[repr(align(128))]
struct CachePadded<T>(Mutex<T>);

impl<T> CachePadded<T> {
    fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }

    fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One thread's rows, which it draws from the top.
struct Assignment<'a> {
    rest: Strip<'a>,
    is_begun: bool,
    /// The rows a second at which it drew its assigned rows.
    speed: f32,
    stats: Vec<Stats>,
}

/// All that is still to be drawn.
struct Work<'a> {
    assignments: Vec<CachePadded<Assignment<'a>>>,
    /// The empty rows above and below the assignments.
    empty: [CachePadded<Strip<'a>>; 2],
    shared: SharedFrame<'a>,
    background: u8,
    colours: &'a Colours,
    start: Instant,
}

impl Scheduler {
    /// Makes a scheduler with this many threads besides the caller's.
    pub(crate) fn new(workers: usize) -> Self {
        Self {
            pool: WorkerPool::new(workers, || (WorkerBuffers::new(), Vec::new())),
            shares: Vec::new(),
        }
    }

    /// Draws the middle strip and clears the others. The pool must have been woken, and have
    /// `workers` threads.
    pub(crate) fn draw(
        &mut self,
        workers: usize,
        frame: &mut Frame<'_>,
        [above, middle, below]: [Strip<'_>; 3],
        colours: &Colours,
        buffers: &mut WorkerBuffers,
    ) {
        self.shares.resize(workers + 1, 1.0 / (workers + 1) as f32);
        let (shared, background) = (frame.share(), frame.background());
        let (assignments, empty) =
            (self.assign(middle, &shared), [above, below].map(CachePadded::new));
        let work = &Work { assignments, empty, shared, background, colours, start: Instant::now() };
        let help = |nth: usize, (buffers, memory): &mut (WorkerBuffers, Vec<u32>)| {
            memory.resize(work.shared.words(), 0);
            work.do_share(nth, buffers, &mut |rect, visit| {
                let stats =
                    work.shared.plans(memory, rect, visit).expect("it has the words it asked for");
                work.assignments[nth].lock().stats.push(stats);
            });
        };
        self.pool
            .run(&help, || work.do_share(0, buffers, &mut |rect, visit| frame.plans(rect, visit)));

        let total: f32 = work.assignments.iter().map(|assignment| assignment.lock().speed).sum();
        // A thread that got nothing done still has some rows, or it could never win them back.
        let least = 0.25 / self.shares.len() as f32;
        for (share, assignment) in self.shares.iter_mut().zip(&work.assignments) {
            let assignment = assignment.lock();
            assignment.stats.iter().for_each(|stats| frame.merge_stats(&work.shared, stats));
            let change = (assignment.speed / total.max(1.0) - *share) / 2.0;
            *share = (*share + change.clamp(-MAX_CHANGE, MAX_CHANGE)).max(least);
        }
        let total: f32 = self.shares.iter().sum();
        self.shares.iter_mut().for_each(|share| *share /= total);
    }

    fn assign<'a>(
        &self,
        mut rows: Strip<'a>,
        shared: &SharedFrame<'_>,
    ) -> Vec<CachePadded<Assignment<'a>>> {
        let (area, mut before) = (rows.area, 0.0);
        let assignments = self.shares.iter().enumerate().map(|(nth, share)| {
            before += share;
            let bottom = match nth + 1 == self.shares.len() {
                true => area.bottom(),
                false => shared.cut_near(area.top() + (area.height() as f32 * before) as i32),
            };
            CachePadded::new(Assignment {
                rest: rows.take_above(bottom),
                is_begun: false,
                speed: 0.0,
                stats: Vec::new(),
            })
        });
        assignments.collect()
    }
}

impl<'a> Work<'a> {
    /// The nth thread's work. When it returns, every row has been drawn or begun by some thread.
    fn do_share(&self, nth: usize, buffers: &mut WorkerBuffers, planner: &mut Planner<'_>) {
        let rows = self.draw_assignment(nth, buffers, planner);
        self.assignments[nth].lock().speed =
            rows as f32 / self.start.elapsed().as_secs_f32().max(1e-6);
        let nearer = 2 * nth / self.assignments.len();
        for empty in [&self.empty[nearer], &self.empty[1 - nearer]] {
            let next = || {
                let mut rest = empty.lock();
                let bottom = rest.area.top() + EMPTY_ROWS;
                Some(rest.take_above(bottom)).filter(|it| !it.area.is_empty())
            };
            std::iter::from_fn(next).for_each(|mut it| it.clear(self.background, self.colours));
        }
        while let Some(stolen) = self.steal() {
            self.assignments[nth].lock().rest = stolen;
            self.draw_assignment(nth, buffers, planner);
        }
    }

    /// Draws an assignment until the rest has been stolen or there is none, and gives the rows drawn.
    fn draw_assignment(
        &self,
        nth: usize,
        buffers: &mut WorkerBuffers,
        planner: &mut Planner<'_>,
    ) -> u32 {
        let area = {
            let mut assignment = self.assignments[nth].lock();
            assignment.is_begun = true;
            assignment.rest.area
        };
        let next_tile = |plan: &Plan<'_>| {
            let rest = &mut self.assignments[nth].lock().rest;
            let top = rest.area.top();
            let bottom = self.shared.cut_near(top + self.shared.tile_rows());
            (top < plan.rect().bottom() && !rest.area.is_empty()).then(|| rest.take_above(bottom))
        };
        // A busy area has several plans, which may each cover part of a tile.
        let mut tiles: Vec<Strip<'_>> =
            Vec::with_capacity(area.height() as usize / self.shared.tile_rows() as usize + 2);
        buffers.planning(|buffers| {
            planner(area, &mut |plan| {
                tiles.iter_mut().for_each(|tile| buffers.draw(plan, tile, self.colours));
                while let Some(mut tile) = next_tile(plan) {
                    buffers.draw(plan, &mut tile, self.colours);
                    tiles.push(tile);
                }
            });
        });
        tiles.iter().map(|tile| tile.area.height()).sum()
    }

    /// Takes all of an assignment that has not been begun, or the lower half of one if that is worth a plan.
    fn steal(&self) -> Option<Strip<'a>> {
        self.assignments.iter().find_map(|assignment| {
            let Assignment { rest, is_begun, .. } = &mut *assignment.lock();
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
