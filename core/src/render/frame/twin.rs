//! Planning one frame on several threads. Only the desktop crate uses this.

use super::{Changes, Frame, View};
use crate::math::Rect;
use crate::memory::{Arena, words_for};
use crate::render::Stats;
use crate::render::draw::TILE_ROWS;
use crate::render::plan::{Cache, Plan, PlanStore};
use crate::{Capacities, Error, Pool, World};
use core::array::from_fn;

/// What other threads need of a [`Frame`], to plan parts of it in memory of their own.
pub struct Twin<'f> {
    world: &'f World<'f>,
    view: Option<View<'f>>,
    capacities: &'f Capacities,
    /// The frame's when this was made. The cache tells the time by them.
    stats: Stats,
}

#[doc(hidden)]
impl<'f> Frame<'f> {
    /// A twin, which may be used while the frame is.
    pub fn twin(&self) -> Twin<'f> {
        let Self { world, capacities, .. } = *self;
        Twin { world, view: self.view.clone(), capacities, stats: *self.stats }
    }

    /// Counts what [`Twin::plans`] gave in the renderer's gauges.
    pub fn count(&mut self, twin: &Twin<'_>, stats: &Stats) {
        self.stats.add(stats, &twin.stats);
    }
}

impl Twin<'_> {
    /// An area with fewer pixels is drawn before other threads could wake.
    pub const LEAST_PIXELS: u32 = 128 * 1024;
    /// The most rows that are drawn at once.
    pub const MOST_TILE_ROWS: usize = TILE_ROWS;

    /// The words that [`Twin::plans`] needs.
    pub fn words(&self) -> usize {
        words_for::<u16>(Pool::ALL.len())
            + words_for::<u32>(1)
            + Cache::words(self.capacities)
            + PlanStore::words(self.capacities)
    }

    /// As [`Frame::plans`]. The same memory, left alone, keeps its cache from one call to the next.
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
        let clears: &mut [u32] = arena.take(1)?;
        let (mut cache, store) =
            (Cache::new(capacities, arena)?, PlanStore::new(capacities, arena)?);
        if *clears != [stats.clears] {
            clears.fill(stats.clears);
            cache.clear();
        }
        last_layout.copy_from_slice(&layout);
        let (view, changes) = (self.view.clone(), Changes::none(Rect::of(world.screen())));
        Frame { world, view, changes, capacities, cache, store, cuts: &mut 0, stats: &mut stats }
            .plans(rect, visit);
        Ok(stats)
    }

    /// The rows of the screen that are drawn at once.
    pub fn tile_rows(&self) -> i32 {
        TILE_ROWS as i32 - 2 * self.view.as_ref().map_or(0, |it| it.setting.softness().y)
    }

    /// The nearest row of the screen, not below `row`, above which a cut splits no cell.
    pub fn cut_near(&self, row: i32) -> i32 {
        row - ((row + self.view.as_ref().map_or(0, |it| it.setting.window.top)) & 1)
    }
}
