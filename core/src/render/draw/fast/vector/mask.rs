//! Traces outlines on all of a tile's rows at once, and changes whole strips of a mask.

use super::lanes::{BLOCK_STRIPS, Lanes, ROW_BLOCKS, each_bit};
use super::{Half, clip_hex};
use crate::math::Point;
use crate::render::draw::fast::Tile;
use crate::render::draw::mask::{Mask, MaskStrip, PATCHES, ScanBuffers};
use crate::render::plan::{Edge, Outline, OutlineKind};
use crate::render::shape::{Hex, Interval, PackedHex, shifted};
use bytemuck::cast;
use core::mem::MaybeUninit;
use core::ops::Range;

/// The rows of a block.
const ROWS: usize = 2 * BLOCK_STRIPS;
const EACH_ROW: [i16; ROWS] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
/// A vector of words for these rows packs, with another for four rows lower, into [`EACH_ROW`].
const FIRST_FOURS: [i32; 8] = [0, 1, 2, 3, 8, 9, 10, 11];

#[inline(always)]
fn words<L: Lanes>(value: i32) -> L {
    L::splat(value as u32)
}

#[inline(always)]
fn shorts<L: Lanes>(value: i32) -> L {
    cast([value as i16; ROWS])
}

/// A tile, prepared for clipping outlines to. Each field has a lane for each of a [`PackedHex`]'s
/// eight sides.
struct ClipWindow {
    /// What to subtract from a shape's sides so that they count from the masks' origin.
    origin: Half,
    /// The tile's own sides from there. Every end is negated, so that clipping is one maximum.
    sides: Half,
}

impl ClipWindow {
    #[inline(always)]
    fn of(tile: &Tile) -> Self {
        let (origin, area) = (tile.origin(), *tile.area());
        let (Point { x, y }, own) = (origin, Hex::of_rect(&shifted(&area, -origin)));
        let twice = |side: i32| (side as u32 & 0xffff) * 0x1_0001;
        let (p, q) = (x - 2 * y + PackedHex::OFFSET, x + 2 * y + PackedHex::OFFSET);
        let pair = |it: Interval| it.start as u32 & 0xffff | (-it.end as u32) << 16;
        let sides = [pair(own.x), pair(own.y), pair(own.p), pair(own.q)];
        Self { origin: cast([twice(x), twice(y), twice(p), twice(q)]), sides: cast(sides) }
    }

    /// Clips a shape, and returns its sides from the masks' origin and whether anything may be left.
    /// If nothing is, the sides are meaningless.
    #[inline(always)]
    fn crop(&self, hex: &PackedHex) -> ([i16; 8], bool) {
        clip_hex(cast(*hex), self.origin, self.sides)
    }
}

/// The rows of a block, from the masks' first.
#[inline(always)]
fn rows_of<L: Lanes>(block: usize) -> L {
    cast::<_, L>(EACH_ROW).add_i16(shorts((ROWS * block) as i32))
}

/// Where an outline starts and ends on each row of a block. `hex` is from [`ClipWindow::crop`].
#[inline(always)]
fn sides<L: Lanes>(hex: &[i16; 8], edges: &[Edge], origin: Point, block: usize) -> [L; 2] {
    let twice = rows_of::<L>(block).add_i16(rows_of(block));
    let side = |nth: usize| shorts::<L>(hex[nth].into());
    let (p, q) = (|nth| side(nth).add_i16(twice), |nth| side(nth).sub_i16(twice));
    let mut start = p(4).max_i16(q(6)).max_i16(side(0));
    let mut end = p(5).min_i16(q(7)).min_i16(side(1));
    let rows = rows_of::<L>(block).add_i16(shorts(origin.y));
    for edge in edges {
        let bottom = shorts::<L>(edge.bottom.into());
        let before = |row: L| row.cmp_gt_i16(rows);
        let cuts =
            before(shorts(edge.top.into())).andnot(before(bottom.and(shorts(i16::MAX.into()))));
        let down = origin.y + (ROWS * block) as i32 - i32::from(edge.top);
        let first = edge.x.wrapping_add(edge.slope.wrapping_mul(down)).wrapping_sub(origin.x << 16);
        let slope = words::<L>(edge.slope);
        let x = cast::<_, L>(FIRST_FOURS).mul(slope).add(words(first));
        let x = x.sar(16).pack_i32(x.add(slope.shl(2)).sar(16));
        const { assert!(Edge::ENDS == 1 << 15) };
        let ends = bottom.sar(31);
        // No span starts before column 0.
        start = start.max_i16(ends.andnot(cuts).and(x));
        end = ends.and(cuts).blend(end.min_i16(x), end);
    }
    [start, end]
}

/// The vector version of [`Tile::trace`].
#[inline(always)]
pub(super) fn trace<L: Lanes>(
    tile: &Tile,
    outline: &Outline,
    scan: &mut ScanBuffers<'_>,
) -> Range<usize> {
    let (hex, true) = ClipWindow::of(tile).crop(&outline.hex) else { return 0..0 };
    for (block, spans) in scan.spans.as_chunks_mut::<ROWS>().0.iter_mut().enumerate() {
        let sides = sides::<L>(&hex, outline.edges.of(scan.edges), tile.origin(), block);
        let [starts, ends]: [[i16; ROWS]; 2] = cast(sides);
        *spans = core::array::from_fn(|row| Interval::new(starts[row].into(), ends[row].into()));
    }
    hex[2] as usize..hex[3] as usize
}

/// The strips of a mask that are set from any column rightward, for an upper row and for a lower.
///
/// For each of a patch's four columns there is a line of `2 * PATCHES` bytes, whose bits are set from
/// that column of its middle patch on. Reading from further left in the line moves the edge right.
static SPAN_MASKS: [[u8; 8 * PATCHES]; 2] = {
    let mut table = [[0; 8 * PATCHES]; 2];
    let mut n = 0;
    while n < 4 * PATCHES {
        let (pixel, patch) = (n % 4, n / 4);
        let bits = if patch == 0 { 0x0f << pixel & 0x0f } else { 0x0f };
        let place = (2 * pixel + 1) * PATCHES + patch;
        (table[0][place], table[1][place]) = (bits, bits << 4);
        n += 1;
    }
    table
};

/// The most outlines that are traced before they are drawn.
const BATCH: usize = u32::BITS as usize / ROW_BLOCKS;

/// The offsets in [`SPAN_MASKS`] for the start of each row of a block, and for the end of each.
type SpanOffsets = [[[u16; 2]; BLOCK_STRIPS]; 2];

/// The vector version of [`Mask::draw_each`].
///
/// A value takes a long time to go from a vector to a branch or an address, so each step is done
/// for several outlines before the next needs it.
#[inline(always)]
pub(super) fn draw_outlines<L: Lanes>(
    mask: &mut Mask,
    tile: &Tile,
    outlines: &[Outline],
    scan: &mut ScanBuffers<'_>,
    set: bool,
) -> bool {
    let (window, mut others) = (ClipWindow::of(tile), false);
    for batch in outlines.chunks(BATCH) {
        let (mut hexes, mut near) = ([const { MaybeUninit::uninit() }; BATCH], 0);
        for (nth, (outline, hex)) in batch.iter().zip(&mut hexes).enumerate() {
            let (clip_hex, is_near) = window.crop(&outline.hex);
            hex.write(clip_hex);
            for block in 0..ROW_BLOCKS {
                let (top, bottom) = ((ROWS * block) as i16, (ROWS * block + ROWS) as i16);
                let in_tier = (clip_hex[2] < bottom) & (top < clip_hex[3]);
                near |= u64::from(is_near & in_tier & outline.is(OutlineKind::Plain))
                    << (ROW_BLOCKS * nth + block);
            }
            others |= is_near & !outline.is(OutlineKind::Plain);
        }
        // A part is one outline in one row block. `halves` has two bits for each part, which say
        // whether it may touch the left half of the strips and the right half.
        let (mut places, mut halves) = ([const { MaybeUninit::uninit() }; ROW_BLOCKS * BATCH], 0);
        for part in each_bit(near).map(|it| it % (ROW_BLOCKS * BATCH)) {
            let (nth, block) = (part / ROW_BLOCKS, part % ROW_BLOCKS);
            // SAFETY: `near` has bits only for the batch's outlines, each of whose hexes was written.
            let (hex, outline) =
                unsafe { (hexes[nth].assume_init_ref(), batch.get_unchecked(nth)) };
            places[part].write(span_offsets::<L>(
                hex,
                outline.edges.of(scan.edges),
                tile.origin(),
                block,
            ));
            const MIDDLE: i16 = 2 * PATCHES as i16;
            halves |= (u64::from(hex[0] < MIDDLE) | u64::from(hex[1] > MIDDLE) << 1) << (2 * part);
        }
        let blocks = mask.strips.as_chunks_mut::<BLOCK_STRIPS>().0;
        let jobs = each_bit(halves).map(|bit| {
            // SAFETY: `halves` has bits only for the parts whose offsets were written.
            (
                bit / 2 % ROW_BLOCKS,
                unsafe { places[bit / 2 % (ROW_BLOCKS * BATCH)].assume_init_ref() },
                bit % 2,
            )
        });
        if set {
            for (block, places, half) in jobs {
                change::<L>(&mut blocks[block], places, half, |bits, own| bits.or(own));
            }
        } else {
            for (block, places, half) in jobs {
                change::<L>(&mut blocks[block], places, half, |bits, own| bits.andnot(own));
            }
        }
    }
    others
}

#[inline(always)]
fn span_offsets<L: Lanes>(
    hex: &[i16; 8],
    edges: &[Edge],
    origin: Point,
    block: usize,
) -> SpanOffsets {
    let [start, end] = sides::<L>(hex, edges, origin, block);
    let before = |nth: usize| shorts::<L>(hex[nth].into()).cmp_gt_i16(rows_of(block));
    // RowLookup that are filled lie within the tile, and the rest go from column 0 to column 0.
    let filled = before(2).andnot(before(3)).and(end.cmp_gt_i16(start));
    let place = |side: L| {
        let column = side.and(filled).and(shorts(4 * PATCHES as i32 - 1));
        let line = column.and(shorts(3)).shl((2 * PATCHES).ilog2() as i32);
        line.add(shorts(PATCHES as i32)).sub(column.and(shorts(!3)).shr(2))
    };
    cast([place(start), place(end)])
}

#[inline(always)]
fn change<L: Lanes>(
    strips: &mut [MaskStrip; BLOCK_STRIPS],
    [starts, ends]: &SpanOffsets,
    half: usize,
    join: impl Fn(L, L) -> L,
) {
    // SAFETY: `span_offsets` gives at most `7 * PATCHES`, so either half's 32 bytes are in the table.
    let onward = |line: usize, place: u16| unsafe {
        let start = SPAN_MASKS[line].as_ptr().add(half % 2 * PATCHES / 2);
        start.add(place.into()).cast::<L>().read_unaligned()
    };
    for ((strip, start), end) in strips.iter_mut().zip(starts).zip(ends) {
        let row = |line: usize| onward(line, end[line]).andnot(onward(line, start[line]));
        let own = &mut strip.as_chunks_mut::<8>().0[half % 2];
        *own = cast(join(row(0).or(row(1)), cast(*own)));
    }
}

/// The vector version of [`slice::fill`].
#[inline(always)]
pub(super) fn fill<L: Lanes>(strips: &mut [MaskStrip], word: u32) {
    strips.fill(cast([L::splat(word); 2]));
}
