//! Looks four cells of texels up in their rows of the shade tables.

use super::lanes::Lanes;
use crate::pack::format::LIGHT_MAP_LEN;
use crate::render::draw::shade::Shades;
use crate::render::draw::texture::Texels;
use bytemuck::cast;
use core::hint::black_box;

/// [`Shades`] for a texture whose colours are within `SIXTEENS` sixteens from a first one, which
/// end within a row. A shuffle looks up each sixteen. With none, texels are looked up one by one.
pub(super) struct Rows<'a, const SIXTEENS: usize> {
    light_map: &'a [u8; LIGHT_MAP_LEN],
    stride: usize,
    tables: [*const u8; 2],
    first: u8,
}

/// A row, from the texture's first colour.
#[derive(Clone, Copy)]
pub(super) struct Row(*const u8);

impl<'a, const SIXTEENS: usize> Rows<'a, SIXTEENS> {
    #[inline(always)]
    pub(super) fn new(shades: &Shades<'a>, least_colour: u8) -> Self {
        let first = least_colour.min((256 - 16 * SIXTEENS) as u8);
        let table = |phase: usize| shades.tables[phase].as_ptr().wrapping_add(first.into());
        Self {
            light_map: shades.light_map,
            stride: shades.stride,
            tables: [table(0), table(1)],
            first,
        }
    }

    /// For one colour of the checkerboard.
    ///
    /// # Safety
    /// The place must be in the light map.
    #[inline(always)]
    pub(super) unsafe fn at(&self, place: usize, phase: usize) -> Row {
        // SAFETY: the caller's promise.
        let row = unsafe { *self.light_map.get_unchecked(place) };
        Row(self.tables[phase].wrapping_add(usize::from(row) * self.stride))
    }

    /// `row` gives one of its own rows for a cell and a colour of the checkerboard.
    #[inline(always)]
    pub(super) fn shaded<L: Lanes>(&self, texels: L, row: impl Fn(usize, usize) -> Row) -> L {
        if SIXTEENS == 0 {
            let (texels, mut pixels): ([Texels; 4], _) = (cast(texels), [0_u64; 4]);
            for (cell, texels) in black_box(&texels).iter().enumerate() {
                let rows = [row(cell, 0).0, row(cell, 1).0];
                for (pixel, &texel) in texels.iter().enumerate() {
                    // SAFETY: `Shades` vouches for 256 bytes from the start of the row.
                    let index = unsafe { *rows[(pixel ^ pixel >> 2) & 1].add(texel.into()) };
                    pixels[cell] |= u64::from(index) << (8 * pixel);
                }
            }
            return cast(pixels);
        }
        let mut pixels = L::splat(0);
        for phase in 0..2 {
            let rows = [row(0, phase), row(1, phase), row(2, phase), row(3, phase)];
            // Pixels on the checkerboard's other colour get 0, as do texels outside the sixteen.
            let others = [0x70ff_70ff_ff70_ff70_u64, 0xff70_ff70_70ff_70ff];
            for sixteen in 0..SIXTEENS {
                let from_start = texels.sub_bytes(cast([self.first + 16 * sixteen as u8; 32]));
                let places = from_start.add_bytes_saturating(cast([others[phase]; 4]));
                // SAFETY: `Shades` vouches for 256 bytes from the start of the row, and these are in them.
                let table = |cell: usize| unsafe { *rows[cell].0.cast::<[u8; 16]>().add(sixteen) };
                let found = places.looked_up([table(0), table(1), table(2), table(3)]);
                pixels = pixels.or(found.unwrap_or(places));
            }
        }
        pixels
    }
}
