//! For the grid cell that a light is in: the pieces it can reach, and what can shade each.
//!
//! The lists hold for every point of the cell and for every state of every door, so nothing ever
//! has to be invalidated. They only narrow the search: shadows are projected exactly each frame.
//! An entry also remembers which of its casters are behind walls from where its light last was.

use super::enclosure::move_occluded_to_end;
use crate::error::Error;
use crate::memory::{Arena, Capacities, Pool, words_for};
use crate::pack::format::{ViewBox, piece_flag, scaled};
use crate::render::Stats;
use crate::render::frame::{FrameKey, IsoView, LightInstance, SceneGeometry};
use crate::render::shape::{AxisPlane, PIXEL, same};
use bytemuck::{Pod, Zeroable};

#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
struct CacheKey {
    pack: u32,
    /// The scene's index, and above it whether shadows are soft.
    scene: u32,
    cell: ViewBox,
    /// Horizontally. The zeroed key, with no reach, matches nothing.
    reach: i32,
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct EntryHeader {
    key: CacheKey,
    /// The words in use, or `TOO_LONG`.
    len: u32,
    /// The lookup that last used it.
    used: u32,
    /// So many of its casters, the last ones, are hidden from a light at `seen_from`.
    hidden: u32,
    seen_from: [i32; 3],
}

const TOO_LONG: u32 = u32::MAX;
/// With fewer, looking for hidden ones costs more than it saves.
const MANY_CASTERS: u16 = 24;

pub(crate) struct Cache<'a> {
    headers: &'a mut [EntryHeader],
    /// An entry's worth for each header, then one to work in.
    words: &'a mut [u16],
    entry_size: usize,
}

/// A count, and that many casters within reach. Then, if there was room, [`BY_RECEIVER`] and for each
/// receiver its index, a count, and that many casters.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    words: &'a [u16],
    /// As [`EntryHeader::hidden`].
    hidden: usize,
}

const BY_RECEIVER: u16 = 0;

impl<'a> Entry<'a> {
    #[inline(never)]
    fn parts(self) -> (&'a [u16], &'a [u16]) {
        let parts =
            self.words.split_first().and_then(|(&count, it)| it.split_at_checked(count.into()));
        parts.unwrap_or_default()
    }

    /// The pieces that can shade anything within reach, and then those that the light cannot see.
    pub(super) fn casters(self) -> (&'a [u16], &'a [u16]) {
        let all = self.parts().0;
        all.split_at_checked(all.len().wrapping_sub(self.hidden)).unwrap_or((all, &[]))
    }

    /// Whether it has lists by receiver, and they are not mostly of hidden casters.
    pub(super) fn is_by_receiver(self) -> bool {
        let (casters, lists) = self.parts();
        !lists.is_empty() && 3 * self.hidden <= casters.len()
    }

    #[inline(never)]
    pub(super) fn casters_on(self, piece: u16) -> &'a [u16] {
        let mut words = self.parts().1.get(1..).unwrap_or_default();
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
        words_for::<EntryHeader>(capacities.of(Pool::CacheEntries))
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
        self.headers.fill(EntryHeader::default());
    }

    pub(crate) fn len(&self) -> usize {
        self.headers.iter().filter(|it| it.key.reach != 0).count()
    }

    /// The casters that can come between a light and a box, if they happen to be known.
    #[inline(never)]
    pub(crate) fn cached_casters(
        &self,
        geometry: &SceneGeometry<'_>,
        key: &FrameKey,
        light: &LightInstance,
        target: &ViewBox,
    ) -> Option<&[u16]> {
        let key = cache_key(geometry, key, light);
        let space = key.cell.grown([key.reach; 2]);
        let index = self
            .find(&key)
            .filter(|_| space.surrounds(target.min) && space.surrounds(target.max))?;
        let words = self.words.get(index * self.entry_size..)?;
        Some(Entry { words: words.get(..self.headers[index].len as usize)?, hidden: 0 }.parts().0)
    }

    #[inline(never)]
    fn find(&self, key: &CacheKey) -> Option<usize> {
        // Entries are used from the first on.
        let mut used = self.headers.iter().take_while(|it| it.key.reach != 0);
        used.position(|it| it.key.cell.min[0] == key.cell.min[0] && same(&it.key, key))
    }

    /// The first entry that is unused, or else the one that has been so for longest.
    #[cold]
    fn least_recently_used(&self, now: u32) -> Option<usize> {
        let mut least_recently_used = (None, 0);
        for (index, header) in self.headers.iter().enumerate() {
            // A twin's clock starts again from its frame's, so an entry can seem to be from later.
            let age = (now.wrapping_sub(header.used) as i32).max(0);
            if header.key.reach == 0 {
                return Some(index);
            } else if age >= least_recently_used.1 {
                least_recently_used = (Some(index), age);
            }
        }
        least_recently_used.0
    }

    /// The lists for a light, made now if need be. `None` if it must do without.
    #[inline(never)]
    pub(super) fn entry(
        &mut self,
        view: &IsoView<'_>,
        light: &LightInstance,
        stats: &mut Stats,
    ) -> Option<Entry<'_>> {
        if light.is_sun() {
            return None;
        }
        let key = cache_key(&view.geometry, &view.key, light);
        let now = stats.cache_hits.wrapping_add(stats.cache_misses).wrapping_add(1);
        let found = self.find(&key);
        let hit = found.is_some_and(|index| self.headers[index].len != TOO_LONG);
        let count = if hit { &mut stats.cache_hits } else { &mut stats.cache_misses };
        *count = count.wrapping_add(1);

        let index = found.or_else(|| self.least_recently_used(now))?;
        let (entries, work) = self.words.split_at_mut(self.headers.len() * self.entry_size);
        let (header, words) =
            (&mut self.headers[index], &mut entries[index * self.entry_size..][..self.entry_size]);
        if found.is_none() {
            header.len = fill(view, &key, work, words).map_or(TOO_LONG, |len| len as u32);
            (header.hidden, header.seen_from) = (0, [i32::MIN; 3]);
        }
        (header.key, header.used) = (key, now);
        let words = words.get_mut(..header.len as usize)?;
        // Waiting for a hit wastes nothing on entries that are pushed out before their second use.
        if found.is_some()
            && let [count @ (MANY_CASTERS..), rest @ ..] = words
            && let Some(casters) = rest.get_mut(..usize::from(*count))
            && !same(&header.seen_from, &light.position)
        {
            header.hidden = move_occluded_to_end(casters, &light.position, view) as u32;
            header.seen_from = light.position;
        }
        Some(Entry { words, hidden: header.hidden as usize })
    }
}

#[inline(never)]
fn cache_key(geometry: &SceneGeometry<'_>, key: &FrameKey, light: &LightInstance) -> CacheKey {
    // Cells of about the grid's size, as a power of two; a fine grid would hardly ever hit.
    let size = scaled(geometry.scene.cell.x, geometry.scene.projection.level).max(16 * PIXEL);
    let side = 1 << size.ilog2();
    let min = light.position.map(|it| it & -side);
    // A light that pulses in size keeps its entry.
    let reach = (light.reach[0].max(light.reach[1]) | (8 * PIXEL - 1)) + 1;
    let scene = u32::from(key.scene) | u32::from(key.lighting.soft_shadows()) << 8;
    CacheKey { pack: key.pack, scene, cell: ViewBox { min, max: min.map(|it| it + side) }, reach }
}

/// Writes an entry's words, and gives how many. `None` if they do not fit.
#[cold]
#[inline(never)]
fn fill(view: &IsoView<'_>, key: &CacheKey, work: &mut [u16], words: &mut [u16]) -> Option<usize> {
    let margin = if view.key.lighting.soft_shadows() { 12 * PIXEL } else { PIXEL };
    let reach = key.cell.grown([key.reach + (key.reach >> 8) + 4 * PIXEL + margin; 2]);

    // Casters fill `work` from its start, and receivers from its end.
    let (mut casters, mut receivers, mut fits) = (0, work.len(), true);
    view.geometry.each_possible(
        &reach,
        piece_flag::CASTS | piece_flag::DRAWN,
        &mut |index, piece| {
            fits &= casters + 2 <= receivers;
            if fits && piece.flags & piece_flag::CASTS != 0 {
                (work[casters], casters) = (index, casters + 1);
            }
            if fits
                && piece.flags & piece_flag::DRAWN != 0
                && AxisPlane::of(piece).gaps(&key.cell)[1] > 0
            {
                (work[receivers - 1], receivers) = (index, receivers - 1);
            }
        },
    );
    let (casters, receivers) = fits.then_some((&work[..casters], &work[receivers..]))?;
    let (all, rest) = words.split_at_mut_checked(1 + casters.len())?;
    all[0] = casters.len() as u16;
    all[1..].copy_from_slice(casters);
    Some(all.len() + fill_by_receiver(view, key, margin, [casters, receivers], rest).unwrap_or(0))
}

#[cold]
#[inline(never)]
fn fill_by_receiver(
    view: &IsoView<'_>,
    key: &CacheKey,
    margin: i32,
    [casters, receivers]: [&[u16]; 2],
    words: &mut [u16],
) -> Option<usize> {
    let (pieces, mut len) = (view.geometry.grid.pieces, 1);
    *words.first_mut()? = BY_RECEIVER;
    for &index in receivers {
        let receiver = &pieces[usize::from(index)];
        let mut between = receiver.view.grown([margin; 2]).union(&key.cell);
        AxisPlane::of(receiver).keep_beyond(&mut between);
        let mut end = len + 2;
        for &caster in casters {
            if pieces[usize::from(caster)].view.touches(&between) {
                (*words.get_mut(end)?, end) = (caster, end + 1);
            }
        }
        if end > len + 2 {
            (words[len], words[len + 1], len) = (index, (end - len - 2) as u16, end);
        }
    }
    Some(len)
}
