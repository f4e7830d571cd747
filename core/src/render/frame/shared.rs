//! Planning one frame on several threads.

use super::{Changes, Frame, View};
use crate::error::Error;
use crate::math::Rect;
use crate::memory::{Arena, Capacities, Pool, words_for};
use crate::render::Stats;
use crate::render::draw::{TILE_ROWS, tile_margin};
use crate::render::plan::{Cache, Plan, PlanStore};
use crate::world::WorldState;
use core::array::from_fn;

/// A read-only view of a [`Frame`], with which several threads can each plan a part of the screen.
///
/// Get one from [`Frame::share`]. Each thread keeps [`SharedFrame::words`] words of memory and calls
/// [`SharedFrame::plans`] for its own rows. The picture is the same however the rows are divided.
/// To draw one plan on several cores, share the [`Plan`] instead, which needs no extra memory.
pub struct SharedFrame<'f> {
    world: &'f WorldState<'f>,
    view: Option<View<'f>>,
    capacities: &'f Capacities,
    /// The frame's counters when this was made.
    stats: Stats,
}

impl<'f> Frame<'f> {
    /// A view of this frame that other threads can plan from, while the frame itself stays usable.
    pub fn share(&self) -> SharedFrame<'f> {
        let Self { world, capacities, .. } = *self;
        SharedFrame { world, view: self.view.clone(), capacities, stats: *self.stats }
    }

    /// Adds the counters that [`SharedFrame::plans`] returned to the renderer's own.
    pub fn merge_stats(&mut self, shared: &SharedFrame<'_>, stats: &Stats) {
        self.stats.add(stats, &shared.stats);
    }
}

impl Capacities {
    /// The 32-bit words that [`SharedFrame::plans`] needs for a renderer with these capacities.
    pub const fn shared_frame_words(&self) -> usize {
        words_for::<u16>(Pool::ALL.len()) + 2 + Cache::words(self) + PlanStore::words(self)
    }
}

impl SharedFrame<'_> {
    /// An area with fewer pixels than this is not worth sharing: one thread draws it before others
    /// could wake.
    pub const LEAST_PIXELS: u32 = 128 * 1024;
    /// The most rows that are drawn at once.
    pub const MOST_TILE_ROWS: usize = TILE_ROWS;

    /// The 32-bit words of memory that each thread must lend to [`SharedFrame::plans`].
    pub fn words(&self) -> usize {
        self.capacities.shared_frame_words()
    }

    /// Plans `rect` as [`Frame::plans`] does, and returns counters for [`Frame::merge_stats`].
    /// A thread that lends the same memory each time, unchanged, keeps its cell cache.
    pub fn plans(
        &self,
        memory: &mut [u32],
        rect: Rect,
        visit: impl FnMut(&Plan<'_>),
    ) -> Result<Stats, Error> {
        let Self { world, capacities, mut stats, .. } = *self;
        let arena = &mut Arena::reopened(memory);
        let layout: [u16; Pool::ALL.len()] = from_fn(|nth| capacities.of(Pool::ALL[nth]) as u16);
        let last_layout: &mut [u16] = arena.take(layout.len())?;
        if *last_layout != layout {
            *arena = Arena::new(arena.rest());
        }
        let [clears, pixels_per_plan] = arena.take::<u32>(2)? else {
            return Err(Error::TooLittleMemory);
        };
        let (mut cache, store) =
            (Cache::new(capacities, arena)?, PlanStore::new(capacities, arena)?);
        if *clears != stats.clears {
            *clears = stats.clears;
            cache.clear();
        }
        last_layout.copy_from_slice(&layout);
        let (view, changes) = (self.view.clone(), Changes::none(Rect::of(world.screen())));
        Frame {
            world,
            view,
            changes,
            capacities,
            cache,
            store,
            pixels_per_plan,
            stats: &mut stats,
        }
        .plans(rect, visit);
        Ok(stats)
    }

    /// The rows of the screen that are drawn at once.
    pub fn tile_rows(&self) -> i32 {
        let margin = self.view.as_ref().and_then(View::iso).map_or(0, |it| tile_margin(it).y);
        TILE_ROWS as i32 - 2 * margin
    }

    /// The nearest row of the screen, not below `row`, above which a cut splits no lighting patch.
    pub fn cut_near(&self, row: i32) -> i32 {
        row - ((row + self.view.as_ref().map_or(0, |it| it.origin().y)) & 1)
    }
}
