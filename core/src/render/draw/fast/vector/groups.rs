//! Sorts a tile's cells into groups of four, by what each needs, a column of groups at a time.
//!
//! Loops along each strip would spend half their time on wrongly guessed branches. Here a kind of
//! group is a set of bits, and one loop draws them all.

use super::Half;
use super::lanes::{Lanes, TIER, TIERS, each_bit, tiers_of};
use super::level::{places_of, saturated};
use crate::render::draw::mask::{CELLS, Mask, STRIPS};
use crate::render::draw::shade::{Cells, Cursor};
use crate::render::draw::sums::Strip;
use crate::render::draw::texture::TextureWalk;
use crate::render::packed_light::OVERFLOW;
use bytemuck::{Pod, Zeroable, cast};
use core::mem::{MaybeUninit, offset_of};
use core::ops::Range;

// A group may stick out of its strip by three cells, into what follows, which is not padding.
const _: () = assert!(offset_of!(Strip, extent) == offset_of!(Strip, brighter) + CELLS);
const _: () = assert!(offset_of!(Strip, index) == offset_of!(Strip, extent) + 2);
const _: () = assert!(offset_of!(Strip, sums) == 0);
const _: () = assert!(offset_of!(Mask, 1) + 3 <= size_of::<Mask>());

/// The pixels in one line of a group.
pub(super) const LINE: usize = 16;
/// The columns in a batch, which has a bit for each group.
const COLUMNS: usize = u64::BITS as usize / TIER;

/// For each colour of the checkerboard, where four cells are in the light map.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Places([u64; 2]);

impl Places {
    #[inline(always)]
    pub(super) fn of(&self, cell: usize, phase: usize) -> usize {
        usize::from((self.0[phase] >> (16 * cell)) as u16)
    }
}

/// Some pixels of up to four cells, within which the texture does not wrap.
pub(super) struct Group {
    /// Its first cell in the texture.
    pub(super) texel: u32,
    /// Its first pixel in the band, which may be before the band's own.
    pub(super) out: i32,
    pub(super) cover: u32,
}

/// The columns of a tile that are still to be sorted. Each is one tier high.
pub(super) struct Columns<'a, L> {
    walk: TextureWalk<'a>,
    cells: Range<usize>,
    /// Those of the first of the cells.
    tiers: Range<usize>,
    all_tiers: Range<usize>,
    /// For each strip: how far on in the texture it is, the same in the band, and ones if it is in the tile.
    down: [[L; 3]; TIERS],
    /// The last places in the texture and in the band at which a whole group fits.
    limits: [L; 2],
}

/// Groups, numbered down each column in turn.
#[repr(C, align(32))]
pub(super) struct Batch {
    texels: [MaybeUninit<[u32; TIER]>; COLUMNS],
    outs: [MaybeUninit<[u32; TIER]>; COLUMNS],
    covers: [MaybeUninit<[u32; TIER]>; COLUMNS],
    /// Set only for columns with a lit group.
    places: [MaybeUninit<[Places; TIER]>; COLUMNS],
    /// Each column's first cell in the masks.
    first_cells: [u16; COLUMNS],
    /// The groups that are covered. The lit are among those, and the uneven among the lit.
    covered: u64,
    lit: u64,
    uneven: u64,
    /// The covered groups that stick out of the texture or the band. They count as lit.
    tight: u64,
}

impl<'a, L: Lanes> Columns<'a, L> {
    #[inline(always)]
    pub(super) fn of(cells: &Cells<'a>) -> Self {
        let (walk, strips) = (cells.texture, cells.tile.strips());
        let (Cursor { pixels, at, stride }, mut down) = (&cells.out, [[L::splat(0); 3]; TIERS]);
        for (tier, down) in down.iter_mut().enumerate() {
            let each = L::splat((TIER * tier) as u32).add(cast([0, 1, 2, 3, 4, 5, 6, 7]));
            let before = |strip: usize| L::splat(strip as u32).exceeds(each);
            let within = before(strips.start).and_not_from(before(strips.end));
            let from_top = each.sub(L::splat(strips.start as u32)).and(within);
            let mut texels = from_top.times(L::splat(walk.width as u32));
            // Only a texture that is lower than the tile goes round.
            while L::splat(walk.cells.len() as u32).exceeds(texels).signs() != 0xff {
                texels = wrapped(texels, &walk);
            }
            let outs = each.times(L::splat(2 * *stride as u32)).add(L::splat(*at as u32));
            *down = [texels, outs, within];
        }
        let last = |len: usize, needed: usize| L::splat(len.wrapping_sub(needed) as u32);
        let limits = [last(walk.cells.len(), 4), last(pixels.len(), stride + LINE)];
        let (tiers, all_tiers) = (tiers_of(cells.tile), tiers_of(cells.tile));
        Self { walk, cells: cells.tile.cells(), tiers, all_tiers, down, limits }
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }
}

impl Batch {
    #[inline(always)]
    pub(super) fn within(memory: &mut MaybeUninit<Self>) -> &mut Self {
        let batch = memory.as_mut_ptr();
        // SAFETY: the other fields need not be set.
        unsafe {
            (&raw mut (*batch).first_cells).write([0; COLUMNS]);
            ((*batch).covered, (*batch).lit, (*batch).uneven, (*batch).tight) = (0, 0, 0, 0);
            memory.assume_init_mut()
        }
    }

    /// Replaces its groups with those of the next columns.
    #[inline(always)]
    pub(super) fn take<L: Lanes>(&mut self, columns: &mut Columns<'_, L>, cells: &Cells<'_>) {
        let Columns { walk, cells: rest, tiers, all_tiers, down, limits } = columns;
        let mut sets = [0; 4];
        for column in 0..COLUMNS {
            if rest.start >= rest.end {
                break;
            }
            let (cell, tier) = (rest.start % CELLS, tiers.start % TIERS);
            let [texels, outs, within] = &down[tier];
            let count = (walk.width - walk.column).clamp(1, 4).min(rest.end - cell);
            let texel = wrapped(L::splat((walk.row + walk.column) as u32).add(*texels), walk);
            let out = outs.add(L::splat(4 * cell as u32));
            let tight =
                texel.exceeds(limits[0]).or(out.exceeds(limits[1])).or(out.right_signed(31));
            let cover = covers_at::<L>(cells.cover, tier, cell).and(*within);
            let cover = cover.and(L::splat(u32::MAX >> (32 - 8 * count)));
            self.texels[column].write(cast(texel));
            self.outs[column].write(cast(out));
            self.covers[column].write(cast(cover));
            self.first_cells[column] = (TIER * CELLS * tier + cell) as u16;
            let is_last = tier + 1 >= tiers.end;
            tiers.start = if is_last { all_tiers.start } else { tier + 1 };
            walk.skip(count * usize::from(is_last));
            rest.start += count * usize::from(is_last);

            let sums = sums_at::<L>(cells, tier, cell);
            let [a, b, c, d] = sums;
            let added = |sums: L| sums.xor(L::splat(cells.global));
            let added = added(a).packed(added(b)).packed_shorts(added(c).packed(added(d)));
            let added = cover.bytes_equal(L::splat(0)).and_not_from(added);
            let (tight, uneven) = (tight.and(cover), added.and(L::splat(0x8080_8080)));
            let kinds = [cover, added.or(tight), uneven, tight];
            for (set, kind) in sets.iter_mut().zip(kinds) {
                *set |= u64::from(kind.set_words()) << (TIER * column);
            }
            if kinds[1].set_words() != 0 {
                self.places[column].write(places_in_column(sums, cells));
            }
        }
        [self.covered, self.lit, self.uneven, self.tight] = sets;
    }

    /// The groups that have only the global light, each with its strip.
    #[inline(always)]
    pub(super) fn unlit(&self) -> impl Iterator<Item = (Group, usize)> {
        // SAFETY: they are covered.
        each_bit(self.covered & !self.lit).map(|nth| (unsafe { self.group(nth) }, nth % TIER))
    }

    /// The other groups, either those that are tight or the rest. Uneven cells are lit as their dimmer pixels.
    #[inline(always)]
    pub(super) fn lit(&self, tight: bool) -> impl Iterator<Item = (Group, Places)> {
        // SAFETY: they are lit. Loads are scarcer than shifts, so four places are read at once.
        each_bit(self.lit & if tight { self.tight } else { !self.tight }).map(|nth| unsafe {
            let places = entry(&self.places, nth).cast::<u64>();
            (self.group(nth), Places([places.read_volatile(), places.add(1).read_volatile()]))
        })
    }

    /// Leaves as its lit groups only the brighter pixels of uneven cells, to be drawn over the rest.
    /// Says whether there are any.
    #[inline(always)]
    pub(super) fn keep_brighter<L: Lanes>(&mut self, cells: &Cells<'_>) -> bool {
        (self.covered, self.lit, self.uneven) = (self.uneven, self.uneven, 0);
        for nth in each_bit(self.lit) {
            let (column, index) = (nth / TIER, nth % TIER);
            let first = usize::from(self.first_cells[column]);
            let (strip, cell) = ((first / CELLS + index) % STRIPS, first % CELLS);
            let strip = (&raw const cells.sums.strips[strip]).cast::<u8>();
            // SAFETY: the group is lit; see the assertions above for the rest.
            unsafe {
                let twice = |start: usize| {
                    let four = read::<Half>(strip, start + 4 * cell);
                    L::of_halves(four, four)
                };
                let (sums, extras) = (twice(0), twice(offset_of!(Strip, extras)));
                let light = saturated(saturated(sums).add(sums.right_signed(31).and(extras)));
                let [even, odd] = cells.thresholds[index % 2];
                let thresholds = L::of_halves(cast([even; 4]), cast([odd; 4]));
                let places = places_of(light.sub(thresholds));
                let places: [u64; 4] = cast(places.packed(places));
                self.places[column].assume_init_mut()[index] = Places([places[0], places[2]]);
                self.covers[column].assume_init_mut()[index] &=
                    read::<u32>(strip, offset_of!(Strip, brighter) + cell);
            }
        }
        self.lit != 0
    }

    /// # Safety
    /// The group must be covered.
    #[inline(always)]
    unsafe fn group(&self, nth: usize) -> Group {
        // SAFETY: its column has been taken.
        let of = |all| unsafe { *entry(all, nth) };
        Group { texel: of(&self.texels), out: of(&self.outs) as i32, cover: of(&self.covers) }
    }
}

#[inline(always)]
fn entry<T>(all: &[MaybeUninit<[T; TIER]>; COLUMNS], nth: usize) -> *const T {
    all.as_ptr().cast::<T>().wrapping_add(nth)
}

/// Takes a whole texture from the places that are past its end.
#[inline(always)]
fn wrapped<L: Lanes>(texels: L, walk: &TextureWalk<'_>) -> L {
    let len = L::splat(walk.cells.len() as u32);
    texels.sub(len.exceeds(texels).and_not_from(len))
}

/// Four cells of each strip of a tier.
#[inline(always)]
fn covers_at<L: Lanes>(cover: &Mask, tier: usize, cell: usize) -> L {
    let start = (&raw const *cover).cast::<u8>().wrapping_add(tier % TIERS * TIER * CELLS);
    // SAFETY: see the assertions above.
    let of = |strip: usize| unsafe { read::<u32>(start, strip * CELLS + cell % CELLS) };
    cast([of(0), of(1), of(2), of(3), of(4), of(5), of(6), of(7)])
}

/// Four cells of each of a tier's first four strips, and beside them those of the strip four below.
#[inline(always)]
fn sums_at<L: Lanes>(cells: &Cells<'_>, tier: usize, cell: usize) -> [L; 4] {
    let strips = &cells.sums.strips.as_chunks::<TIER>().0[tier];
    // SAFETY: see the assertions above.
    let of = |strip: usize| unsafe { read((&raw const strips[strip]).cast(), 4 * (cell % CELLS)) };
    let pair = |strip: usize| L::of_halves(of(strip), of(strip + 4));
    [pair(0), pair(1), pair(2), pair(3)]
}

#[inline(always)]
fn places_in_column<L: Lanes>(mut sums: [L; 4], cells: &Cells<'_>) -> [Places; TIER] {
    if sums[0].or(sums[1]).or(sums[2]).or(sums[3]).and(L::splat(OVERFLOW)).set_words() != 0 {
        for sums in &mut sums {
            *sums = saturated(*sums);
        }
    }
    let mut places = [Places([0; 2]); TIER];
    for (strip, sums) in sums.into_iter().enumerate() {
        let of = |phase: usize| places_of(sums.sub(L::splat(cells.thresholds[strip % 2][phase])));
        [places[strip], places[strip + 4]] = cast(of(0).packed(of(1)).halves());
    }
    places
}

/// # Safety
/// All of its bytes must be within the value that `start` points into, and none be padding.
#[inline(always)]
unsafe fn read<T>(start: *const u8, offset: usize) -> T {
    // SAFETY: the caller's promise.
    unsafe { start.add(offset).cast::<T>().read_unaligned() }
}
