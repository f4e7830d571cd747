//! For the grid cell that a light is in: the pieces it can reach, and what can shade each.
//!
//! The lists hold for every point of the cell and for every state of every door, so nothing ever
//! has to be invalidated. They only narrow the search: shadows are projected exactly each frame.

use crate::memory::{Arena, words_for};
use crate::pack::format::{ViewBox, piece_flag};
use crate::render::Stats;
use crate::render::frame::{Lamp, View};
use crate::render::shape::{PIXEL, Sheet};
use crate::{Capacities, Error, Pool};
use bytemuck::{Pod, Zeroable};

#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
struct Key {
    pack: u32,
    /// The scene's index, and above it whether shadows are soft.
    scene: u32,
    cell: ViewBox,
    /// On the level. The zeroed key, with no reach, matches nothing.
    reach: i32,
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Header {
    key: Key,
    /// The words in use, or `TOO_LONG`.
    len: u32,
    /// The lookup that last used it.
    used: u32,
}

const TOO_LONG: u32 = u32::MAX;

pub(crate) struct Cache<'a> {
    headers: &'a mut [Header],
    /// An entry's worth for each header, then one to work in.
    words: &'a mut [u16],
    entry_size: usize,
}

/// For each receiver: its index, a count, and that many casters.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a>(&'a [u16]);

impl<'a> Entry<'a> {
    #[inline]
    pub(super) fn casters_on(self, piece: u16) -> &'a [u16] {
        let mut words = self.0;
        while let [receiver, count, rest @ ..] = words {
            let (casters, rest) = rest.split_at_checked(usize::from(*count)).unwrap_or_default();
            if *receiver == piece {
                return casters;
            }
            words = rest;
        }
        &[]
    }
}

impl<'a> Cache<'a> {
    const fn word_count(capacities: &Capacities) -> usize {
        (capacities.of(Pool::CacheEntries) + 1) * capacities.of(Pool::CacheEntrySize)
    }

    pub(crate) const fn words(capacities: &Capacities) -> usize {
        words_for::<Header>(capacities.of(Pool::CacheEntries))
            + words_for::<u16>(Self::word_count(capacities))
    }

    pub(crate) fn new(capacities: &Capacities, arena: &mut Arena<'a>) -> Result<Self, Error> {
        let headers = arena.take(capacities.of(Pool::CacheEntries))?;
        Ok(Self {
            headers,
            words: arena.take(Self::word_count(capacities))?,
            entry_size: capacities.of(Pool::CacheEntrySize),
        })
    }

    pub(crate) fn reborrow(&mut self) -> Cache<'_> {
        Cache { headers: self.headers, words: self.words, entry_size: self.entry_size }
    }

    pub(crate) fn clear(&mut self) {
        self.headers.fill(Header::default());
    }

    pub(crate) fn len(&self) -> usize {
        self.headers.iter().filter(|it| it.key.reach != 0).count()
    }

    /// The lists for a lamp, made now if need be. `None` if it must do without.
    pub(super) fn entry(
        &mut self,
        view: &View<'_>,
        lamp: &Lamp,
        stats: &mut Stats,
    ) -> Option<Entry<'_>> {
        if lamp.is_sun() {
            return None;
        }
        let key = key(view, lamp);
        let now = stats.cache_hits.wrapping_add(stats.cache_misses).wrapping_add(1);
        let found = self
            .headers
            .iter()
            .position(|it| it.key.cell.min[0] == key.cell.min[0] && it.key == key);
        let hit = found.is_some_and(|index| self.headers[index].len != TOO_LONG);
        let count = if hit { &mut stats.cache_hits } else { &mut stats.cache_misses };
        *count = count.wrapping_add(1);

        let age = |index: &usize| now.wrapping_sub(self.headers[*index].used);
        let index = found.or_else(|| (0..self.headers.len()).max_by_key(age))?;
        let (entries, work) = self.words.split_at_mut(self.headers.len() * self.entry_size);
        let (header, words) =
            (&mut self.headers[index], &mut entries[index * self.entry_size..][..self.entry_size]);
        if found.is_none() {
            header.len = fill(view, &key, work, words).map_or(TOO_LONG, |len| len as u32);
        }
        (header.key, header.used) = (key, now);
        words.get(..header.len as usize).map(Entry)
    }
}

fn key(view: &View<'_>, lamp: &Lamp) -> Key {
    // Cells of about the grid's size, as a power of two; a fine grid would hardly ever hit.
    let size = view.scenery.scene.projection.view(view.scenery.scene.cell)[0].max(16 * PIXEL);
    let side = 1 << size.ilog2();
    let min = lamp.position.map(|it| it & -side);
    // A light that pulses in size keeps its entry.
    let reach = (lamp.reach[0].max(lamp.reach[1]) | (8 * PIXEL - 1)) + 1;
    let scene =
        u32::from(view.setting.scene) | u32::from(view.setting.lighting.soft_shadows()) << 8;
    Key {
        pack: view.setting.pack,
        scene,
        cell: ViewBox { min, max: min.map(|it| it + side) },
        reach,
    }
}

/// Writes an entry's words, and gives how many. `None` if they do not fit.
fn fill(view: &View<'_>, key: &Key, work: &mut [u16], words: &mut [u16]) -> Option<usize> {
    let margin = if view.setting.lighting.soft_shadows() { 12 * PIXEL } else { PIXEL };
    let reach = key.cell.grown([key.reach + (key.reach >> 8) + 4 * PIXEL + margin; 2]);
    let pieces = view.scenery.grid.pieces;

    // Casters fill `work` from its start, and receivers from its end.
    let (mut casters, mut receivers, mut fits) = (0, work.len(), true);
    view.scenery.each_possible(
        &reach,
        piece_flag::CASTS | piece_flag::DRAWN,
        &mut |index, piece| {
            fits &= casters + 2 <= receivers;
            if fits && piece.flags & piece_flag::CASTS != 0 {
                (work[casters], casters) = (index, casters + 1);
            }
            if fits
                && piece.flags & piece_flag::DRAWN != 0
                && Sheet::of(piece).gaps(&key.cell)[1] > 0
            {
                (work[receivers - 1], receivers) = (index, receivers - 1);
            }
        },
    );
    let mut len = 0;
    for &index in fits.then_some(&work[receivers..])? {
        let receiver = &pieces[usize::from(index)];
        let (sheet, between) =
            (Sheet::of(receiver), receiver.view.grown([margin; 2]).union(&key.cell));
        let mut end = len + 2;
        for &caster in &work[..casters] {
            let solid = &pieces[usize::from(caster)].view;
            if solid.touches(&between) && sheet.gaps(solid)[1] > 0 {
                (*words.get_mut(end)?, end) = (caster, end + 1);
            }
        }
        if end > len + 2 {
            (words[len], words[len + 1], len) = (index, (end - len - 2) as u16, end);
        }
    }
    Some(len)
}
