//! Turns a world into bands of palette indices, in three steps.
//!
//! 1. [`frame`] looks at the world once: lights, sprites and their order, and what has changed.
//! 2. [`plan`] takes a rectangle and works out what hides and shades each piece in it.
//! 3. [`draw`] reads a plan and fills any part of its rectangle, on any core.
//!
//! A pixel depends only on the world and its place on the map: never on earlier frames, the cache
//! or how the screen was cut. So everything that culls must be conservative, and everything that is
//! stepped must give the same value wherever it starts.

mod band;
mod draw;
mod frame;
mod packed_light;
pub(crate) mod particles;
mod pick;
mod plan;
mod room;
mod shape;

pub use band::Band;
pub use draw::{DebugView, Scratch, Vectors, limit_vectors, vectors};
pub use frame::{Changes, Frame, SharedFrame};
pub use pick::{Pick, Picked};
pub use plan::{Plan, offline};

pub(crate) use room::{ScaledBlit, unlit_row};
pub(crate) use shape::Hex;

use crate::error::Error;
use crate::memory::{Arena, Capacities, Pool};
use crate::world::WorldState;
use frame::Extractor;
use particles::ParticleRenderer;
use plan::{Cache, PlanStore};

/// The memory that drawing needs from frame to frame.
pub struct Renderer<'a> {
    capacities: Capacities,
    extractor: Extractor<'a>,
    cache: Cache<'a>,
    store: PlanStore<'a>,
    /// See [`ParticleRenderer::words`].
    last_particles: &'a mut [u32],
    /// How large a plan can be without overflowing, judging by recent ones; 0 until that is known.
    pixels_per_plan: u32,
    stats: Stats,
}

impl Capacities {
    /// The 32-bit words that [`Renderer::new`] needs.
    pub const fn renderer_words(&self) -> usize {
        Extractor::words(self)
            + Cache::words(self)
            + PlanStore::words(self)
            + ParticleRenderer::words(self)
    }
}

impl<'a> Renderer<'a> {
    /// A renderer living in `memory`, for worlds made with the same capacities.
    pub fn new(capacities: &Capacities, memory: &'a mut [u32]) -> Result<Self, Error> {
        let arena = &mut Arena::new(memory);
        Ok(Self {
            capacities: *capacities,
            extractor: Extractor::new(capacities, arena)?,
            cache: Cache::new(capacities, arena)?,
            store: PlanStore::new(capacities, arena)?,
            last_particles: arena.take(ParticleRenderer::words(capacities))?,
            pixels_per_plan: 0,
            stats: Stats::default(),
        })
    }

    /// The work of [`Renderer::frame`].
    #[inline(never)] // Its temporaries must be off the stack before drawing starts.
    pub(crate) fn extract<'f>(
        &'f mut self,
        world: &'f WorldState<'_>,
        particles: Option<&'static ParticleRenderer>,
    ) -> Frame<'f> {
        let spare = self.store.spare_words();
        let (mut changes, mut view) =
            self.extractor.update(world, &mut self.cache, spare, &mut self.stats);
        if let (Some(particles), Some(view)) = (particles, &mut view) {
            particles.extract(world, view, self.last_particles, &mut changes);
        }
        let (cache, store) = (self.cache.reborrow(), self.store.reborrow());
        let (capacities, pixels_per_plan, stats) =
            (&self.capacities, &mut self.pixels_per_plan, &mut self.stats);
        Frame { world, view, changes, capacities, cache, store, pixels_per_plan, stats }
    }

    /// Makes the next frame count the whole screen and the palette as changed.
    pub fn redraw_all(&mut self) {
        self.extractor.redraw_all();
    }

    /// Empties the cache of what each light can reach. That costs time and changes no pixel.
    pub fn clear_cache(&mut self) {
        self.cache.clear();
        self.stats.clears = self.stats.clears.wrapping_add(1);
    }

    /// Gauges, counting from when the renderer was made.
    pub fn stats(&self) -> Stats {
        Stats { cache_entries: self.cache.len() as u32, ..self.stats }
    }
}

/// How hard the renderer has been working. Counts wrap round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    cache_hits: u32,
    cache_misses: u32,
    cache_entries: u32,
    plans: u32,
    dropped: u32,
    peak_pieces: u16,
    peak_outlines: u16,
    /// Times that the cache has been cleared, by which shared frames know to clear theirs.
    clears: u32,
}

impl Stats {
    /// Adds what another set has counted since it was `before`.
    fn add(&mut self, other: &Self, before: &Self) {
        let add = |own: &mut u32, of: fn(&Self) -> u32| {
            *own = own.wrapping_add(of(other).wrapping_sub(of(before)));
        };
        add(&mut self.cache_hits, Self::cache_hits);
        add(&mut self.cache_misses, Self::cache_misses);
        add(&mut self.plans, Self::plans);
        add(&mut self.dropped, Self::dropped);
        self.peak_pieces = self.peak_pieces.max(other.peak_pieces);
        self.peak_outlines = self.peak_outlines.max(other.peak_outlines);
    }

    /// Times that a light found its cell in the cache.
    pub fn cache_hits(&self) -> u32 {
        self.cache_hits
    }

    /// Times that it did not, or reached too much for an entry. Suns do not ask.
    pub fn cache_misses(&self) -> u32 {
        self.cache_misses
    }

    /// Entries of the cache now in use. Other threads that plan have caches of their own.
    pub fn cache_entries(&self) -> u32 {
        self.cache_entries
    }

    /// Plans drawn. More than one for a rectangle means that it was too busy for the plan pools.
    pub fn plans(&self) -> u32 {
        self.plans
    }

    /// Times that a single pixel had more soft, fading, blob or silhouette shadows and see-through
    /// layers than a plan can hold, so that the rest were left out. Nothing else is ever left out.
    pub fn dropped(&self) -> u32 {
        self.dropped
    }

    /// The most that one of the renderer's pools has held at once; `None` for other pools.
    pub fn peak(&self, pool: Pool) -> Option<usize> {
        match pool {
            Pool::PlanPieces => Some(self.peak_pieces.into()),
            Pool::PlanOutlines => Some(self.peak_outlines.into()),
            Pool::CacheEntries => Some(self.cache_entries as usize),
            _ => None,
        }
    }
}
