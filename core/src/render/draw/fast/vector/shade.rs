//! Shades four cells at a time, and blends them into the band under their cover.

use super::groups::{Batch, Columns, Group, LINE};
use super::lanes::Lanes;
use super::rows::{Row, Rows};
use super::{Baseline, Half};
use crate::pack::format::packed_light_map_index;
use crate::render::draw::shade::{Cells, Cursor};
use crate::render::draw::texture::Texels;
use crate::render::packed_light::saturated;
use bytemuck::cast;
use core::mem::MaybeUninit;

/// As [`Cells::shade`], except that the cells left for details get nonsense until then.
#[inline(always)]
pub(super) fn shade<L: Lanes>(cells: &mut Cells<'_>) {
    // Groups keep their places in 32 bits, and in a narrower band their two lines would overlap.
    let sizes = cells.out.stride | cells.out.pixels.len() | cells.texture.cells.len();
    if sizes >> 26 != 0 || cells.out.stride < LINE {
        return cells.shade();
    }
    // A shuffle looks up 16 bytes of a row at once, which pays for up to 64 colours.
    let [first, last] = cells.colours;
    match last.saturating_sub(first) {
        _ if L::splat(0).looked_up([[0; 16]; 4]).is_none() => shade_by::<L, 0>(cells),
        0..16 => shade_by::<L, 1>(cells),
        16..32 => shade_by::<L, 2>(cells),
        32..64 => shade_by::<L, 4>(cells),
        _ => shade_by::<L, 0>(cells),
    }
}

#[inline(always)]
fn shade_by<L: Lanes, const SIXTEENS: usize>(cells: &mut Cells<'_>) {
    let rows = Rows::<SIXTEENS>::new(cells.shades, cells.colours[0]);
    let unlit_row = |strip: usize, phase: usize| {
        let dithered = saturated(cells.global).wrapping_sub(cells.thresholds[strip][phase]);
        // SAFETY: that is where in the light map it is.
        unsafe { rows.at(packed_light_map_index(dithered), phase) }
    };
    let unlit = [[unlit_row(0, 0), unlit_row(0, 1)], [unlit_row(1, 0), unlit_row(1, 1)]];
    let (mut columns, mut memory) = (Columns::<L>::of(cells), MaybeUninit::uninit());
    let batch = Batch::within(&mut memory);
    while !columns.is_empty() {
        batch.take(&mut columns, cells);
        let mut brush = Brush::<L, SIXTEENS>::new(cells, &rows);
        for (group, strip) in batch.unlit() {
            // SAFETY: an unlit group is not tight.
            unsafe { brush.draw(&group, |_, phase| unlit[strip % 2][phase]) };
        }
        loop {
            let mut brush = Brush::<L, SIXTEENS>::new(cells, &rows);
            // SAFETY: the places are in the light map, and these groups are not tight.
            unsafe {
                for (group, places) in batch.lit(false) {
                    brush.draw(&group, |cell, phase| rows.at(places.of(cell, phase), phase));
                }
                for (group, places) in batch.lit(true) {
                    brush.draw_tight(&group, |cell, phase| rows.at(places.of(cell, phase), phase));
                }
            }
            if !batch.keep_brighter::<L>(cells) {
                break;
            }
        }
    }
}

/// Takes groups from a texture to a band.
struct Brush<'a, L, const SIXTEENS: usize> {
    texture: &'a [Texels],
    rows: &'a Rows<'a, SIXTEENS>,
    orders: [L; 2],
    pixels: &'a mut [u8],
    stride: usize,
}

impl<'a, L: Lanes, const SIXTEENS: usize> Brush<'a, L, SIXTEENS> {
    #[inline(always)]
    fn new(cells: &'a mut Cells<'_>, rows: &'a Rows<'a, SIXTEENS>) -> Self {
        let (texture, Cursor { pixels, stride, .. }) = (cells.texture.cells, &mut cells.out);
        Self { texture, rows, orders: L::orders(), pixels, stride: *stride }
    }

    /// `row` is as for [`Rows::shaded`].
    ///
    /// # Safety
    /// Four cells must fit at the group's place in the texture, and in the band.
    #[inline(always)]
    unsafe fn draw(&mut self, group: &Group, row: impl Fn(usize, usize) -> Row) {
        // SAFETY: the caller's promise.
        unsafe {
            let texels =
                self.texture.as_ptr().add(group.texel as usize).cast::<L>().read_unaligned();
            let lines = self.rows.shaded(texels, row).lines(self.orders);
            let upper = self.pixels.as_mut_ptr().offset(group.out as isize).cast::<Half>();
            let lower = upper.byte_add(self.stride);
            let under = L::of_halves(upper.read_unaligned(), lower.read_unaligned());
            let [first, second] =
                L::lines_of_mask(group.cover, self.orders).choose(lines, under).halves();
            upper.write_unaligned(first);
            lower.write_unaligned(second);
        }
    }

    /// The same, for any group.
    #[inline(always)]
    fn draw_tight(&mut self, group: &Group, row: impl Fn(usize, usize) -> Row) {
        let texels = cast(four_at_most(self.texture, group.texel as usize));
        let lines = self.rows.shaded::<L>(texels, row).lines(self.orders);
        let (at, mask) = (group.out as usize, L::lines_of_mask(group.cover, self.orders));
        put_at_an_end(self.pixels, [at, at.wrapping_add(self.stride)], cast(lines), cast(mask));
    }
}

#[cold]
fn four_at_most(cells: &[Texels], from: usize) -> [Texels; 4] {
    core::array::from_fn(|cell| cells.get(from + cell).copied().unwrap_or_default())
}

/// The first and last cells of a band can stick out of its memory.
#[cold]
fn put_at_an_end(
    pixels: &mut [u8],
    places: [usize; 2],
    lines: [[u8; LINE]; 2],
    mask: [[u8; LINE]; 2],
) {
    for line in (0..2).filter(|&line| mask[line] != [0; LINE]) {
        if let Some(own) = pixels.get_mut(places[line]..).and_then(<[u8]>::first_chunk_mut::<LINE>)
        {
            let twice = |bytes: [u8; LINE]| cast::<_, Baseline>([bytes; 2]);
            *own = cast(twice(mask[line]).choose(twice(lines[line]), twice(*own)).halves()[0]);
            continue;
        }
        for column in (0..LINE).filter(|&it| mask[line][it] != 0) {
            if let Some(own) = pixels.get_mut(places[line].wrapping_add(column)) {
                *own = lines[line][column];
            }
        }
    }
}
