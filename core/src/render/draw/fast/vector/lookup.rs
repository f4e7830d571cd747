//! Looks four patches of texels up in their rows of the shade tables.

use super::lanes::Lanes;
use crate::pack::format::LIGHT_MAP_LEN;
use crate::render::draw::fast::ShadeTables;
use crate::render::draw::fast::Texels;
use bytemuck::cast;
use core::hint::black_box;

/// [`ShadeTables`] as one texture uses them.
///
/// The texture's colours lie among the `16 * SHUFFLES` from `first` on, and each byte shuffle looks
/// up 16 of those. If `SHUFFLES` is 0, texels are looked up one at a time.
pub(super) struct RowLookup<'a, const SHUFFLES: usize> {
    light_map: &'a [u8; LIGHT_MAP_LEN],
    stride: usize,
    tables: [*const u8; 2],
    /// It is low enough that every shuffle's 16 bytes end within a row.
    first: u8,
}

/// Points into a shade row, at the texture's first colour.
#[derive(Clone, Copy)]
pub(super) struct Row(*const u8);

impl<'a, const SHUFFLES: usize> RowLookup<'a, SHUFFLES> {
    #[inline(always)]
    pub(super) fn new(shades: &ShadeTables<'a>, least_colour: u8) -> Self {
        let first = least_colour.min((256 - 16 * SHUFFLES) as u8);
        let table = |phase: usize| shades.table(phase).as_ptr().wrapping_add(first.into());
        Self {
            light_map: shades.light_map(),
            stride: shades.stride(),
            tables: [table(0), table(1)],
            first,
        }
    }

    /// The row that an entry of the light map names, for one colour of the checkerboard.
    ///
    /// # Safety
    /// `place` must be less than [`LIGHT_MAP_LEN`].
    #[inline(always)]
    pub(super) unsafe fn at(&self, place: usize, phase: usize) -> Row {
        // SAFETY: the caller's promise.
        let row = unsafe { *self.light_map.get_unchecked(place) };
        Row(self.tables[phase].wrapping_add(usize::from(row) * self.stride))
    }

    /// Shades four patches. `row` returns the row for a patch and a colour of the checkerboard, and
    /// must take it from [`RowLookup::at`].
    #[inline(always)]
    pub(super) fn shaded<L: Lanes>(&self, texels: L, row: impl Fn(usize, usize) -> Row) -> L {
        if SHUFFLES == 0 {
            let (texels, mut pixels): ([Texels; 4], _) = (cast(texels), [0_u64; 4]);
            for (patch, texels) in black_box(&texels).iter().enumerate() {
                let rows = [row(patch, 0).0, row(patch, 1).0];
                for (pixel, &texel) in texels.iter().enumerate() {
                    // SAFETY: `ShadeTables` vouches for 256 bytes from the start of the row.
                    let index = unsafe { *rows[(pixel ^ pixel >> 2) & 1].add(texel.into()) };
                    pixels[patch] |= u64::from(index) << (8 * pixel);
                }
            }
            return cast(pixels);
        }
        let mut pixels = L::splat(0);
        for phase in 0..2 {
            let rows = [row(0, phase), row(1, phase), row(2, phase), row(3, phase)];
            // Adding these sets the top bit, which makes a shuffle give 0, for the pixels on the
            // checkerboard's other colour and for the texels outside the shuffle's 16 colours.
            let others = [0x70ff_70ff_ff70_ff70_u64, 0xff70_ff70_70ff_70ff];
            for sixteen in 0..SHUFFLES {
                let from_start = texels.sub_u8(cast([self.first + 16 * sixteen as u8; 32]));
                let places = from_start.saturating_add_u8(cast([others[phase]; 4]));
                // SAFETY: `ShadeTables` vouches for 256 bytes from the start of the row, and these are in them.
                let table =
                    |patch: usize| unsafe { *rows[patch].0.cast::<[u8; 16]>().add(sixteen) };
                let found = places.shuffle([table(0), table(1), table(2), table(3)]);
                pixels = pixels.or(found.unwrap_or(places));
            }
        }
        pixels
    }
}
