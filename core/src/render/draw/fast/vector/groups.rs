//! Sorts a tile's patches into groups of four, by what each needs, a column of groups at a time.
//!
//! A loop along each strip would spend half its time on mispredicted branches. Here each kind of
//! group is a bit set, and one loop with no branches draws all the groups of a kind.

use super::Half;
use super::lanes::{BLOCK_STRIPS, Lanes, ROW_BLOCKS, each_bit, row_blocks_of};
use super::packed_light::{exposed, light_map_indices};
use crate::render::draw::fast::TextureCursor;
use crate::render::draw::mask::{Mask, PATCHES, STRIPS};
use crate::render::draw::shade::{Destination, ShadeJob};
use crate::render::draw::sums::Strip;
use bytemuck::{Pod, Zeroable, cast};
use core::mem::{MaybeUninit, offset_of};
use core::ops::Range;

// A group at the end of a strip reads up to three patches past each array. These check that what
// follows each array is another field, and not uninitialised padding.
const _: () = assert!(offset_of!(Strip, extent) == offset_of!(Strip, extra_pixels) + PATCHES);
const _: () = assert!(offset_of!(Strip, padding) == offset_of!(Strip, extent) + 2);
const _: () = assert!(offset_of!(Strip, sums) == 0);
const _: () = assert!(offset_of!(Mask, padding) + 3 <= size_of::<Mask>());

/// The pixels in one line of a group.
pub(super) const LINE: usize = 16;
/// The columns in a batch, which has a bit for each group.
const COLUMNS: usize = u64::BITS as usize / BLOCK_STRIPS;

/// For each colour of the checkerboard, the 16-bit indices into the light map of four patches.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct LightMapIndices([u64; 2]);

impl LightMapIndices {
    #[inline(always)]
    pub(super) fn of(&self, patch: usize, phase: usize) -> usize {
        usize::from((self.0[phase] >> (16 * patch)) as u16)
    }
}

/// Some pixels of up to four patches, within which the texture does not wrap.
pub(super) struct Group {
    /// The index of its first patch in the texture.
    pub(super) texel: u32,
    /// The index of its first pixel in the band. It is negative if the group starts before the band.
    pub(super) out: i32,
    /// The coverage mask of its four patches.
    pub(super) cover: u32,
}

/// The columns of a tile that are still to be sorted. Each is one block high.
pub(super) struct Columns<'a, L> {
    cursor: TextureCursor<'a>,
    patches: Range<usize>,
    /// The row blocks that remain of the column at `patches.start`.
    blocks: Range<usize>,
    all_blocks: Range<usize>,
    offsets: [StripOffsets<L>; ROW_BLOCKS],
    /// The last indices in the texture and in the band at which a whole group fits.
    last_texel: L,
    last_out: L,
}

/// A lane for each strip of a row block.
#[derive(Clone, Copy)]
struct StripOffsets<L> {
    /// How many patches further on in the texture the strip is than the tile's first.
    texel: L,
    /// The index in the band of the strip's patch 0.
    out: L,
    /// All ones if the strip is in the tile.
    within: L,
}

/// The groups of one column, with a lane for each strip of a row block.
struct Column<L> {
    block: usize,
    first_patch: usize,
    texel: L,
    out: L,
    cover: L,
    /// It is not 0 for a covered group that sticks out of the texture or the band.
    clipped: L,
}

/// Up to 64 groups, numbered down each column in turn.
#[repr(C, align(32))]
pub(super) struct Batch {
    texels: [MaybeUninit<[u32; BLOCK_STRIPS]>; COLUMNS],
    outs: [MaybeUninit<[u32; BLOCK_STRIPS]>; COLUMNS],
    covers: [MaybeUninit<[u32; BLOCK_STRIPS]>; COLUMNS],
    /// These are initialised only for the columns that have a lit group.
    places: [MaybeUninit<[LightMapIndices; BLOCK_STRIPS]>; COLUMNS],
    /// Each column's first patch in the masks.
    first_patches: [u16; COLUMNS],
    /// Sets of groups. `lit` is the part of `covered` that has more than the global light, and
    /// `uneven` is the part of `lit` that has an uneven patch.
    covered: u64,
    lit: u64,
    uneven: u64,
    /// The covered groups that stick out of the texture or the band. They count as lit.
    clipped: u64,
}

impl<'a, L: Lanes> Columns<'a, L> {
    #[inline(always)]
    pub(super) fn of(job: &ShadeJob<'a>) -> Self {
        let (cursor, strips) = (job.texture, job.tile.strips());
        let Destination { pixels, at, stride } = &job.out;
        let zero = L::splat(0);
        let mut offsets = [StripOffsets { texel: zero, out: zero, within: zero }; ROW_BLOCKS];
        for (block, offsets) in offsets.iter_mut().enumerate() {
            let each = L::splat((BLOCK_STRIPS * block) as u32).add(cast([0, 1, 2, 3, 4, 5, 6, 7]));
            let before = |strip: usize| L::splat(strip as u32).cmp_gt(each);
            let within = before(strips.start).andnot(before(strips.end));
            let from_top = each.sub(L::splat(strips.start as u32)).and(within);
            let mut texel = from_top.mul(L::splat(cursor.width() as u32));
            // This loop runs only for a texture that is shorter than the tile.
            while L::splat(cursor.patches().len() as u32).cmp_gt(texel).movemask() != 0xff {
                texel = wrapped(texel, &cursor);
            }
            let out = each.mul(L::splat(2 * *stride as u32)).add(L::splat(*at as u32));
            *offsets = StripOffsets { texel, out, within };
        }
        let last = |len: usize, needed: usize| L::splat(len.wrapping_sub(needed) as u32);
        Self {
            cursor,
            patches: job.tile.patches(),
            blocks: row_blocks_of(job.tile),
            all_blocks: row_blocks_of(job.tile),
            offsets,
            last_texel: last(cursor.patches().len(), 4),
            last_out: last(pixels.len(), stride + LINE),
        }
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.patches.is_empty()
    }

    /// Takes the next column, of which there must be one. It is four patches wide, unless the
    /// texture wraps or the tile ends sooner.
    #[inline(always)]
    fn take(&mut self, cover: &Mask) -> Column<L> {
        let (first_patch, block) = (self.patches.start % PATCHES, self.blocks.start % ROW_BLOCKS);
        let (cursor, offsets) = (&mut self.cursor, &self.offsets[block]);
        let width =
            (cursor.width() - cursor.column()).clamp(1, 4).min(self.patches.end - first_patch);
        let top_texel = L::splat((cursor.row() + cursor.column()) as u32);
        let texel = wrapped(top_texel.add(offsets.texel), cursor);
        let out = offsets.out.add(L::splat(4 * first_patch as u32));
        let own_patches = offsets.within.and(L::splat(u32::MAX >> (32 - 8 * width)));
        let cover = covers_at::<L>(cover, block, first_patch).and(own_patches);
        let sticks_out =
            texel.cmp_gt(self.last_texel).or(out.cmp_gt(self.last_out)).or(out.sar(31));

        // Move down a block, or else to the top of the next column, without a branch.
        let is_lowest = block + 1 >= self.blocks.end;
        self.blocks.start = if is_lowest { self.all_blocks.start } else { block + 1 };
        cursor.skip(width * usize::from(is_lowest));
        self.patches.start += width * usize::from(is_lowest);
        Column { block, first_patch, texel, out, cover, clipped: sticks_out.and(cover) }
    }
}

impl Batch {
    #[inline(always)]
    pub(super) fn within(memory: &mut MaybeUninit<Self>) -> &mut Self {
        let batch = memory.as_mut_ptr();
        // SAFETY: this initialises every field that is not itself `MaybeUninit`.
        unsafe {
            (&raw mut (*batch).first_patches).write([0; COLUMNS]);
            ((*batch).covered, (*batch).lit, (*batch).uneven, (*batch).clipped) = (0, 0, 0, 0);
            memory.assume_init_mut()
        }
    }

    /// Replaces its groups with those of the next columns.
    #[inline(always)]
    pub(super) fn take<L: Lanes>(&mut self, columns: &mut Columns<'_, L>, job: &ShadeJob<'_>) {
        let (mut covered, mut lit, mut uneven, mut clipped) = (0, 0, 0, 0);
        for nth in 0..COLUMNS {
            if columns.is_empty() {
                break;
            }
            let column = columns.take(job.cover);
            self.texels[nth].write(cast(column.texel));
            self.outs[nth].write(cast(column.out));
            self.covers[nth].write(cast(column.cover));
            self.first_patches[nth] =
                (BLOCK_STRIPS * PATCHES * column.block + column.first_patch) as u16;

            let sums = sums_at::<L>(job, column.block, column.first_patch);
            let differences = differences_from(job.global, sums, column.cover);
            let groups = |lanes: L| u64::from(lanes.nonzero_words()) << (BLOCK_STRIPS * nth);
            let lit_here = groups(differences.or(column.clipped));
            covered |= groups(column.cover);
            lit |= lit_here;
            uneven |= groups(differences.and(L::splat(0x8080_8080)));
            clipped |= groups(column.clipped);
            if lit_here != 0 {
                self.places[nth].write(places_in_column(sums, job));
            }
        }
        (self.covered, self.lit, self.uneven, self.clipped) = (covered, lit, uneven, clipped);
    }

    /// The groups that have only the global light, each with its strip.
    #[inline(always)]
    pub(super) fn unlit(&self) -> impl Iterator<Item = (Group, usize)> {
        // SAFETY: they are covered.
        each_bit(self.covered & !self.lit)
            .map(|nth| (unsafe { self.group(nth) }, nth % BLOCK_STRIPS))
    }

    /// The lit groups that are clipped, or else those that are not. An uneven patch is given the
    /// light of the pixels that have no extra.
    #[inline(always)]
    pub(super) fn lit(&self, clipped: bool) -> impl Iterator<Item = (Group, LightMapIndices)> {
        // SAFETY: `take` initialised the indices of every lit group. The reads are volatile to keep
        // them 64 bits wide, since a CPU can do more shifts than loads in a cycle.
        each_bit(self.lit & if clipped { self.clipped } else { !self.clipped }).map(|nth| unsafe {
            let places = entry(&self.places, nth).cast::<u64>();
            (
                self.group(nth),
                LightMapIndices([places.read_volatile(), places.add(1).read_volatile()]),
            )
        })
    }

    /// Leaves as its lit groups only the pixels that have an extra light, to be drawn over the rest.
    /// Says whether there are any.
    #[inline(always)]
    pub(super) fn keep_extras<L: Lanes>(&mut self, job: &ShadeJob<'_>) -> bool {
        (self.covered, self.lit, self.uneven) = (self.uneven, self.uneven, 0);
        for nth in each_bit(self.lit) {
            let (column, index) = (nth / BLOCK_STRIPS, nth % BLOCK_STRIPS);
            let first = usize::from(self.first_patches[column]);
            let (strip, patch) = ((first / PATCHES + index) % STRIPS, first % PATCHES);
            let strip = (&raw const job.sums.strips[strip]).cast::<u8>();
            // SAFETY: the group is lit; see the assertions above for the rest.
            unsafe {
                let twice = |start: usize| {
                    let four = read::<Half>(strip, start + 4 * patch);
                    L::from_halves(four, four)
                };
                let (sums, extras) = (twice(0), twice(offset_of!(Strip, extras)));
                let [larger, smaller] = job.thresholds[index % 2];
                let light = exposed(sums.add(sums.sar(31).and(extras)), smaller);
                let gaps = L::from_halves(cast([larger - smaller; 4]), cast([0; 4]));
                let places = light_map_indices(light.sub(gaps));
                let places: [u64; 4] = cast(places.pack_i32(places));
                self.places[column].assume_init_mut()[index] =
                    LightMapIndices([places[0], places[2]]);
                self.covers[column].assume_init_mut()[index] &=
                    read::<u32>(strip, offset_of!(Strip, extra_pixels) + patch);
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
fn entry<T>(all: &[MaybeUninit<[T; BLOCK_STRIPS]>; COLUMNS], nth: usize) -> *const T {
    all.as_ptr().cast::<T>().wrapping_add(nth)
}

/// Returns a byte for each patch of a column, in the order of `cover`. It is 0 if the patch is
/// uncovered or has only the `global` light, and its top bit is set if the patch is uneven.
#[inline(always)]
fn differences_from<L: Lanes>(global: u32, [a, b, c, d]: [L; 4], cover: L) -> L {
    let differs = |sums: L| sums.xor(L::splat(global));
    let bytes = differs(a).pack_i32(differs(b)).pack_i16(differs(c).pack_i32(differs(d)));
    cover.cmp_eq_u8(L::splat(0)).andnot(bytes)
}

/// Subtracts the texture's length from the indices that are past its end.
#[inline(always)]
fn wrapped<L: Lanes>(texels: L, cursor: &TextureCursor<'_>) -> L {
    let len = L::splat(cursor.patches().len() as u32);
    texels.sub(len.cmp_gt(texels).andnot(len))
}

/// Reads the coverage of four patches from each strip of a row block.
#[inline(always)]
fn covers_at<L: Lanes>(cover: &Mask, block: usize, patch: usize) -> L {
    let start =
        (&raw const *cover).cast::<u8>().wrapping_add(block % ROW_BLOCKS * BLOCK_STRIPS * PATCHES);
    // SAFETY: see the assertions above.
    let of = |strip: usize| unsafe { read::<u32>(start, strip * PATCHES + patch % PATCHES) };
    cast([of(0), of(1), of(2), of(3), of(4), of(5), of(6), of(7)])
}

/// Reads the sums of four patches from each strip of a row block. Vector `n` holds strips `n` and
/// `n + 4`, which is the order that packing needs.
#[inline(always)]
fn sums_at<L: Lanes>(job: &ShadeJob<'_>, block: usize, patch: usize) -> [L; 4] {
    let strips = &job.sums.strips.as_chunks::<BLOCK_STRIPS>().0[block];
    // SAFETY: see the assertions above.
    let of =
        |strip: usize| unsafe { read((&raw const strips[strip]).cast(), 4 * (patch % PATCHES)) };
    let pair = |strip: usize| L::from_halves(of(strip), of(strip + 4));
    [pair(0), pair(1), pair(2), pair(3)]
}

#[inline(always)]
fn places_in_column<L: Lanes>(sums: [L; 4], job: &ShadeJob<'_>) -> [LightMapIndices; BLOCK_STRIPS] {
    let mut places = [LightMapIndices([0; 2]); BLOCK_STRIPS];
    for (strip, sums) in sums.into_iter().enumerate() {
        let [larger, smaller] = job.thresholds[strip % 2];
        let odd = exposed(sums, smaller);
        let even = light_map_indices(odd.sub(L::splat(larger - smaller)));
        [places[strip], places[strip + 4]] = cast(even.pack_i32(light_map_indices(odd)).halves());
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
