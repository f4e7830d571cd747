//! Planning one frame on several threads. Only the desktop crate uses this.

use super::{Changes, Frame, View};
use crate::math::Rect;
use crate::memory::{Arena, words_for};
use crate::render::Stats;
use crate::render::draw::TILE_ROWS;
use crate::render::plan::{Cache, Plan, PlanStore};
use crate::{Capacities, Pool, World};
use core::array::from_fn;

/// A [`Frame`] again, with a cache and plan pools of its own.
pub struct Twin<'t> {
    world: &'t World<'t>,
    view: Option<View<'t>>,
    capacities: &'t Capacities,
    cache: Cache<'t>,
    store: PlanStore<'t>,
    /// The frame's when this was made, and as they have gone on here.
    stats: [Stats; 2],
}

#[doc(hidden)]
impl<'f> Frame<'f> {
    /// The words that [`Frame::twin`] needs.
    pub fn twin_words(&self) -> usize {
        words_for::<u16>(Pool::ALL.len())
            + Cache::words(self.capacities)
            + PlanStore::words(self.capacities)
    }

    /// `None` if there is too little memory. The same memory, left alone, keeps the twin's cache
    /// for a later frame.
    pub fn twin<'t>(&self, memory: &'t mut [u32]) -> Option<Twin<'t>>
    where
        'f: 't,
    {
        let (capacities, arena) = (self.capacities, &mut Arena::reopened(memory));
        let layout: [u16; Pool::ALL.len()] = from_fn(|nth| capacities.of(Pool::ALL[nth]) as u16);
        let last_layout: &mut [u16] = arena.take(layout.len()).ok()?;
        if *last_layout != layout {
            *arena = Arena::new(arena.rest());
        }
        let cache = Cache::new(capacities, arena).ok()?;
        let store = PlanStore::new(capacities, arena).ok()?;
        last_layout.copy_from_slice(&layout);
        let (world, view, stats) = (self.world, self.view.clone(), [*self.stats; 2]);
        Some(Twin { world, view, capacities, cache, store, stats })
    }

    /// Counts a twin's work in the renderer's gauges.
    pub fn join(&mut self, twin: Twin<'_>) {
        self.stats.add(&twin.stats[1], &twin.stats[0]);
    }

    /// Cuts a rectangle, from the top, into the rows that are drawn at once.
    pub fn tiles(&self, rect: Rect) -> impl Iterator<Item = Rect> + use<> {
        let setting = self.view.as_ref().map(|it| it.setting);
        let rows = TILE_ROWS as i32 - 2 * setting.map_or(0, |it| it.softness().y);
        let odd = (rect.top + setting.map_or(0, |it| it.window.top)) & 1;
        (rect.top - odd..rect.bottom)
            .step_by(rows as usize)
            .map(move |top| Rect { top, bottom: top + rows, ..rect }.intersection(&rect))
            .filter(|it| !it.is_empty())
    }
}

impl Twin<'_> {
    /// As [`Frame::plans`].
    pub fn plans(&mut self, rect: Rect, visit: impl FnMut(&Plan<'_>)) {
        let mut frame = Frame {
            world: self.world,
            view: self.view.clone(),
            changes: Changes::none(Rect::of(self.world.screen())),
            capacities: self.capacities,
            cache: self.cache.reborrow(),
            store: self.store.reborrow(),
            cuts: &mut 0,
            stats: &mut self.stats[1],
        };
        frame.plans(rect, visit);
    }
}
