//! Finding the row of the shade table for a light.

use crate::math::Rgb;
use crate::pack::format::{Shading, packed_light_map_index};
use crate::render::packed_light;
use crate::world::WorldState;

/// The palette index for each texel.
pub(crate) type ShadeRow = [u8; 256];

/// The shown scene's light map, and its table of nearest colours.
#[derive(Clone, Copy)]
pub(super) struct Shades<'a> {
    light_map: &'a [u8],
    table: &'a [u8],
    stride: usize,
}

impl<'a> Shades<'a> {
    pub(super) fn new(world: &'a WorldState<'_>, shading: &Shading) -> Self {
        let from = |start| world.shade_bytes(start).unwrap_or(&[]);
        let (light_map, table) = (from(shading.light_map), from(shading.tables[0]));
        Self { light_map, table, stride: shading.stride.into() }
    }

    /// `light` has no channel above 255, and its fractions are dropped.
    #[inline(always)]
    pub(super) fn row(&self, light: u32) -> &'a ShadeRow {
        let row = self.light_map.get(packed_light_map_index(light)).copied().unwrap_or(0);
        let shades = self.table.get(usize::from(row) * self.stride..);
        shades.and_then(<[u8]>::first_chunk).unwrap_or(&[0; 256])
    }
}

/// The row that shows one of the pack's sprites in its own colours, as nearly as the shown scene can.
pub(crate) fn unlit_row(world: &WorldState<'_>, sprite: u32) -> Option<ShadeRow> {
    let shading = &world.active.as_ref()?.record.shading;
    let white = packed_light::clipped(packed_light::of_global(shading, Rgb::WHITE));
    let light = packed_light::exposed(white, packed_light::NEAREST);
    let mut row = *Shades::new(world, shading).row(light);
    if let Some(remap) = world.remap(sprite) {
        world.fill_row(remap, light, &mut row);
    }
    Some(row)
}
