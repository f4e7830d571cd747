//! The cell cache: for the grid cell that a light is in, the pieces that can cast shadows from it.
//!
//! A list holds for every point of the cell and for every state of every door, so nothing ever has to
//! be invalidated. It only narrows the search: shadows are projected exactly each frame. Lists of any
//! length share one ring buffer, so the same memory serves many small lights or a few large ones.

use crate::error::Error;
use crate::memory::{Arena, Capacities, Pool, words_for};
use crate::pack::format::{PieceFlags, ViewBox, scaled};
use crate::render::Stats;
use crate::render::frame::{FrameKey, LightInstance, SceneGeometry};
use crate::render::shape::{PIXEL, same};
use bytemuck::{Pod, Zeroable};

/// What a list depends on, besides the scene.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct CacheKey {
    /// The least corner of the light's cell.
    cell: [i32; 3],
    /// How far beyond the cell casters are listed. It is 0 in an unused entry.
    reach: i32,
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Entry {
    key: CacheKey,
    /// Where its list starts in the ring.
    start: u32,
    /// The length of its list, or [`TOO_LONG`].
    len: u16,
    /// The slot of the light that it belongs to. A light that leaves its cell reuses its entry.
    light: u16,
}

const TOO_LONG: u16 = u16::MAX;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct State {
    /// The checksum of the pack, and the index of the scene, that the entries are for.
    scene: [u32; 2],
    /// The entry that a light without one takes next, and where the next list goes in the ring.
    next_entry: u32,
    next_word: u32,
}

pub(crate) struct Cache<'a> {
    state: &'a mut State,
    entries: &'a mut [Entry],
    ring: &'a mut [u16],
}

/// The pieces that can cast shadows within a box.
pub(crate) struct CachedCasters<'a> {
    pub(crate) pieces: &'a [u16],
    pub(crate) bounds: ViewBox,
}

impl<'a> Cache<'a> {
    const fn ring_len(capacities: &Capacities) -> usize {
        capacities.of(Pool::CacheEntries) * capacities.of(Pool::CacheEntrySize)
    }

    pub(crate) const fn words(capacities: &Capacities) -> usize {
        words_for::<State>(1)
            + words_for::<Entry>(capacities.of(Pool::CacheEntries))
            + words_for::<u16>(Self::ring_len(capacities))
    }

    pub(crate) fn new(capacities: &Capacities, arena: &mut Arena<'a>) -> Result<Self, Error> {
        Ok(Self {
            state: arena.take(1)?.first_mut().ok_or(Error::TooLittleMemory)?,
            entries: arena.take(capacities.of(Pool::CacheEntries))?,
            ring: arena.take(Self::ring_len(capacities))?,
        })
    }

    pub(crate) fn reborrow(&mut self) -> Cache<'_> {
        Cache { state: self.state, entries: self.entries, ring: self.ring }
    }

    #[cold]
    pub(crate) fn clear(&mut self) {
        self.entries.fill(Entry::default());
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.iter().filter(|it| it.key.reach != 0).count()
    }

    /// The casters for the light in a slot, which are listed now if need be. `None` for a sun, and
    /// for a light that reaches too many.
    #[inline(never)]
    pub(crate) fn casters(
        &mut self,
        (geometry, frame): (&SceneGeometry<'_>, &FrameKey),
        (slot, light): (u16, &LightInstance),
        stats: &mut Stats,
    ) -> Option<CachedCasters<'_>> {
        if light.is_sun() {
            return None;
        }
        let scene = [frame.pack, frame.scene.into()];
        if !same(&self.state.scene, &scene) {
            self.state.scene = scene;
            self.clear();
        }
        let (key, bounds) = key_and_bounds(geometry, frame, light);
        let own = self.entries.iter().position(|it| it.light == slot);
        let found = own.filter(|&index| same(&self.entries[index].key, &key));
        let is_hit = found.is_some_and(|index| self.entries[index].len != TOO_LONG);
        let count = if is_hit { &mut stats.cache_hits } else { &mut stats.cache_misses };
        *count = count.wrapping_add(1);

        let index = own.or_else(|| self.take_entry())?;
        if found.is_none() {
            let (start, len) = self.fill(geometry, &bounds);
            self.entries[index] = Entry { key, start, len, light: slot };
        }
        let entry = self.entries.get(index).filter(|it| it.len != TOO_LONG)?;
        let pieces = self.ring.get(entry.start as usize..)?.get(..entry.len.into())?;
        Some(CachedCasters { pieces, bounds })
    }

    /// Lights take the entries in turn, so the one taken is the one that was given out longest ago.
    fn take_entry(&mut self) -> Option<usize> {
        let next = self.state.next_entry as usize + 1;
        let index = if next < self.entries.len() { next } else { 0 };
        self.state.next_entry = index as u32;
        (index < self.entries.len()).then_some(index)
    }

    /// Lists the casters within `bounds` in the ring, and gives the list's start and length.
    #[inline(never)]
    fn fill(&mut self, geometry: &SceneGeometry<'_>, bounds: &ViewBox) -> (u32, u16) {
        // One light must not push out all of the others.
        let longest = (self.ring.len() / 4).min(usize::from(TOO_LONG) - 1);
        let next = self.state.next_word as usize;
        let start = if next <= self.ring.len() - longest { next } else { 0 };
        let (list, mut count) = (&mut self.ring[start..][..longest], 0);
        geometry.each_possible(bounds, PieceFlags::CASTS, &mut |index, _| {
            if let Some(word) = list.get_mut(count) {
                *word = index;
            }
            count += 1;
        });
        let (start, end) = (start as u32, (start + count.min(longest)) as u32);
        for entry in self.entries.iter_mut().filter(|it| it.len != TOO_LONG) {
            if entry.start < end && start < entry.start + u32::from(entry.len) {
                entry.key.reach = 0;
            }
        }
        self.state.next_word = end;
        (start, if count <= longest { count as u16 } else { TOO_LONG })
    }
}

/// A light's key, and the box within which its entry lists casters.
#[inline(always)]
fn key_and_bounds(
    geometry: &SceneGeometry<'_>,
    frame: &FrameKey,
    light: &LightInstance,
) -> (CacheKey, ViewBox) {
    // Cells are about the grid's size, as a power of two. A finer grid would hardly ever hit.
    let (size, mut side) =
        (scaled(geometry.scene.cell.x, geometry.scene.projection.horizontal), 16 * PIXEL);
    while 2 * side <= size {
        side *= 2;
    }
    let [u, v, w] = light.position;
    let cell = [u & -side, v & -side, w & -side];
    // Rounding up lets a light that pulses in size keep its entry.
    let reach = (light.reach[0].max(light.reach[1]) + 8 * PIXEL - 1) & (-8 * PIXEL);
    let margin = if frame.lighting.soft_shadows() { 16 * PIXEL } else { 5 * PIXEL };
    let reach = reach + (reach >> 8) + margin;
    let whole_cell = ViewBox { min: cell, max: [cell[0] + side, cell[1] + side, cell[2] + side] };
    (CacheKey { cell, reach }, whole_cell.grown([reach; 2]))
}
