//! Traces outlines on all of a tile's rows at once, and changes whole strips of a mask.

use super::lanes::{Lanes, TIER, TIERS, each_bit};
use super::{Half, cropped};
use crate::math::Point;
use crate::render::draw::mask::{Block, CELLS, Mask, Pen, Tile};
use crate::render::plan::{Edge, Outline, OutlineKind};
use crate::render::shape::{Hex, Interval, PackedHex, shifted};
use bytemuck::cast;
use core::mem::MaybeUninit;
use core::ops::Range;

/// The rows of a tier.
const ROWS: usize = 2 * TIER;
const EACH_ROW: [i16; ROWS] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
/// The rows of a vector of words that packs, with another four rows down, into [`EACH_ROW`].
const FIRST_FOURS: [i32; 8] = [0, 1, 2, 3, 8, 9, 10, 11];

#[inline(always)]
fn words<L: Lanes>(value: i32) -> L {
    L::splat(value as u32)
}

#[inline(always)]
fn shorts<L: Lanes>(value: i32) -> L {
    cast([value as i16; ROWS])
}

/// A tile, in the form that outlines are cropped by. Each holds a [`PackedHex`]'s eight sides.
struct Window {
    /// What to take from them to count from the masks' origin.
    origin: Half,
    /// The tile's own from there, with every end negated so that cropping is taking the greater.
    sides: Half,
}

impl Window {
    #[inline(always)]
    fn of(&Tile { origin, area }: &Tile) -> Self {
        let (Point { x, y }, own) = (origin, Hex::of_rect(&shifted(&area, -origin)));
        let twice = |side: i32| (side as u32 & 0xffff) * 0x1_0001;
        let (p, q) = (x - 2 * y + PackedHex::OFFSET, x + 2 * y + PackedHex::OFFSET);
        let pair = |it: Interval| it.start as u32 & 0xffff | (-it.end as u32) << 16;
        let sides = [pair(own.x), pair(own.y), pair(own.p), pair(own.q)];
        Self { origin: cast([twice(x), twice(y), twice(p), twice(q)]), sides: cast(sides) }
    }

    /// The sides of a shape within it, from the masks' origin. They are nonsense with `false`,
    /// when it is plainly outside.
    #[inline(always)]
    fn crop(&self, hex: &PackedHex) -> ([i16; 8], bool) {
        cropped(cast(*hex), self.origin, self.sides)
    }
}

/// The rows of a tier, from the masks' first.
#[inline(always)]
fn rows_of<L: Lanes>(tier: usize) -> L {
    cast::<_, L>(EACH_ROW).add_shorts(shorts((ROWS * tier) as i32))
}

/// Where an outline starts and ends on each row of a tier. `hex` is from [`Window::crop`].
#[inline(always)]
fn sides<L: Lanes>(hex: &[i16; 8], edges: &[Edge], origin: Point, tier: usize) -> [L; 2] {
    let twice = rows_of::<L>(tier).add_shorts(rows_of(tier));
    let side = |nth: usize| shorts::<L>(hex[nth].into());
    let (p, q) = (|nth| side(nth).add_shorts(twice), |nth| side(nth).sub_shorts(twice));
    let mut start = p(4).greater_shorts(q(6)).greater_shorts(side(0));
    let mut end = p(5).lesser_shorts(q(7)).lesser_shorts(side(1));
    let rows = rows_of::<L>(tier).add_shorts(shorts(origin.y));
    for edge in edges {
        let bottom = shorts::<L>(edge.bottom.into());
        let before = |row: L| row.shorts_exceed(rows);
        let cuts = before(shorts(edge.top.into()))
            .and_not_from(before(bottom.and(shorts(i16::MAX.into()))));
        let down = origin.y + (ROWS * tier) as i32 - i32::from(edge.top);
        let first = edge.x.wrapping_add(edge.slope.wrapping_mul(down)).wrapping_sub(origin.x << 16);
        let slope = words::<L>(edge.slope);
        let x = cast::<_, L>(FIRST_FOURS).times(slope).add(words(first));
        let x = x.right_signed(16).packed(x.add(slope.left(2)).right_signed(16));
        const { assert!(Edge::ENDS == 1 << 15) };
        let ends = bottom.right_signed(31);
        // No span starts before column 0.
        start = start.greater_shorts(ends.and_not_from(cuts).and(x));
        end = ends.and(cuts).choose(end.lesser_shorts(x), end);
    }
    [start, end]
}

/// As [`Tile::trace`].
#[inline(always)]
pub(super) fn trace<L: Lanes>(tile: &Tile, outline: &Outline, pen: &mut Pen<'_>) -> Range<usize> {
    let (hex, true) = Window::of(tile).crop(&outline.hex) else { return 0..0 };
    for (tier, spans) in pen.spans.as_chunks_mut::<ROWS>().0.iter_mut().enumerate() {
        let sides = sides::<L>(&hex, outline.edges.of(pen.edges), tile.origin, tier);
        let [starts, ends]: [[i16; ROWS]; 2] = cast(sides);
        *spans = core::array::from_fn(|row| Interval::new(starts[row].into(), ends[row].into()));
    }
    hex[2] as usize..hex[3] as usize
}

/// For an upper row and a lower, and each pixel of a cell, a line of `2 * CELLS` bytes: the bits from
/// that pixel on, with the cell in the middle. Sliding along the line moves the cell.
static ONWARD: [[u8; 8 * CELLS]; 2] = {
    let mut table = [[0; 8 * CELLS]; 2];
    let mut n = 0;
    while n < 4 * CELLS {
        let (pixel, cell) = (n % 4, n / 4);
        let bits = if cell == 0 { 0x0f << pixel & 0x0f } else { 0x0f };
        let place = (2 * pixel + 1) * CELLS + cell;
        (table[0][place], table[1][place]) = (bits, bits << 4);
        n += 1;
    }
    table
};

/// The most outlines that are traced before they are drawn.
const BATCH: usize = u32::BITS as usize / TIERS;

/// The places in [`ONWARD`] of the start of each row of a tier, and of the end of each.
type Places = [[[u16; 2]; TIER]; 2];

/// As [`Mask::draw_each`].
///
/// A value takes a long time to go from a vector to a branch or an address, so each step is done
/// for several outlines before the next needs it.
#[inline(always)]
pub(super) fn draw_outlines<L: Lanes>(
    mask: &mut Mask,
    tile: &Tile,
    outlines: &[Outline],
    pen: &mut Pen<'_>,
    set: bool,
) -> bool {
    let (window, mut others) = (Window::of(tile), false);
    for batch in outlines.chunks(BATCH) {
        let (mut hexes, mut near) = ([const { MaybeUninit::uninit() }; BATCH], 0);
        for (nth, (outline, hex)) in batch.iter().zip(&mut hexes).enumerate() {
            let (cropped, is_near) = window.crop(&outline.hex);
            hex.write(cropped);
            for tier in 0..TIERS {
                let (top, bottom) = ((ROWS * tier) as i16, (ROWS * tier + ROWS) as i16);
                let in_tier = (cropped[2] < bottom) & (top < cropped[3]);
                near |= u64::from(is_near & in_tier & outline.is(OutlineKind::Plain))
                    << (TIERS * nth + tier);
            }
            others |= is_near & !outline.is(OutlineKind::Plain);
        }
        // An outline in a tier is a part. It has a bit for each half of the strips that it may touch.
        let (mut places, mut halves) = ([const { MaybeUninit::uninit() }; TIERS * BATCH], 0);
        for part in each_bit(near).map(|it| it % (TIERS * BATCH)) {
            let (nth, tier) = (part / TIERS, part % TIERS);
            // SAFETY: there is one for each of the batch.
            let (hex, outline) =
                unsafe { (hexes[nth].assume_init_ref(), batch.get_unchecked(nth)) };
            places[part].write(places_of::<L>(hex, outline.edges.of(pen.edges), tile.origin, tier));
            const MIDDLE: i16 = 2 * CELLS as i16;
            halves |= (u64::from(hex[0] < MIDDLE) | u64::from(hex[1] > MIDDLE) << 1) << (2 * part);
        }
        let tiers = mask.0.as_chunks_mut::<TIER>().0;
        let jobs = each_bit(halves).map(|bit| {
            // SAFETY: a part with a half has places.
            (
                bit / 2 % TIERS,
                unsafe { places[bit / 2 % (TIERS * BATCH)].assume_init_ref() },
                bit % 2,
            )
        });
        if set {
            for (tier, places, half) in jobs {
                change::<L>(&mut tiers[tier], places, half, |bits, own| bits.or(own));
            }
        } else {
            for (tier, places, half) in jobs {
                change::<L>(&mut tiers[tier], places, half, |bits, own| bits.and_not_from(own));
            }
        }
    }
    others
}

#[inline(always)]
fn places_of<L: Lanes>(hex: &[i16; 8], edges: &[Edge], origin: Point, tier: usize) -> Places {
    let [start, end] = sides::<L>(hex, edges, origin, tier);
    let before = |nth: usize| shorts::<L>(hex[nth].into()).shorts_exceed(rows_of(tier));
    // Rows that are filled lie within the tile, and the rest go from column 0 to column 0.
    let filled = before(2).and_not_from(before(3)).and(end.shorts_exceed(start));
    let place = |side: L| {
        let column = side.and(filled).and(shorts(4 * CELLS as i32 - 1));
        let line = column.and(shorts(3)).left((2 * CELLS).ilog2() as i32);
        line.add(shorts(CELLS as i32)).sub(column.and(shorts(!3)).right(2))
    };
    cast([place(start), place(end)])
}

#[inline(always)]
fn change<L: Lanes>(
    strips: &mut [Block; TIER],
    [starts, ends]: &Places,
    half: usize,
    join: impl Fn(L, L) -> L,
) {
    // SAFETY: a place is at most `7 * CELLS`, and there are two halves.
    let onward = |line: usize, place: u16| unsafe {
        let start = ONWARD[line].as_ptr().add(half % 2 * CELLS / 2);
        start.add(place.into()).cast::<L>().read_unaligned()
    };
    for ((strip, start), end) in strips.iter_mut().zip(starts).zip(ends) {
        let row = |line: usize| onward(line, end[line]).and_not_from(onward(line, start[line]));
        let own = &mut strip.as_chunks_mut::<8>().0[half % 2];
        *own = cast(join(row(0).or(row(1)), cast(*own)));
    }
}

/// As [`slice::fill`].
#[inline(always)]
pub(super) fn fill<L: Lanes>(blocks: &mut [Block], word: u32) {
    blocks.fill(cast([L::splat(word); 2]));
}
