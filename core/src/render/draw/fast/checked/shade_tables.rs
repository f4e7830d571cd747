//! The tables that turn a light and a texel into a palette index.

use crate::pack::format::{LIGHT_MAP_LEN, packed_light_map_index};
use crate::render::frame::SceneGeometry;

/// The palette index for each art colour under one light.
pub(crate) type ShadeRow = [u8; 256];

/// A scene's light map, and its shade table for each colour of the dither's checkerboard.
///
/// Invariant: both tables have 256 bytes from the start of every row that the light map names.
#[derive(Clone, Copy)]
pub(crate) struct ShadeTables<'a> {
    light_map: &'a [u8; LIGHT_MAP_LEN],
    stride: usize,
    tables: [&'a [u8]; 2],
}

impl<'a> ShadeTables<'a> {
    /// The shown scene's tables for dithered pixels, or else those of nearest colours.
    ///
    /// This checks that the tables are long enough for the scene's number of rows. That the light
    /// map names no later row is the one fact that the kernels take from elsewhere: `Pack::open`
    /// checks it, since scanning the map here would cost as much as drawing 500 pixels.
    #[inline(always)]
    pub(crate) fn new(geometry: &SceneGeometry<'a>, dithered: bool) -> Option<Self> {
        let (shading, world) = (&geometry.scene.shading, geometry.world);
        let stride = usize::from(shading.stride);
        let len = usize::from(shading.rows.checked_sub(1)?) * stride + size_of::<ShadeRow>();
        let [nearest, even, odd] = shading.tables;
        let table = |start: u32| world.shade_bytes(start)?.get(..len);
        let tables = if dithered { [table(even)?, table(odd)?] } else { [table(nearest)?; 2] };
        Some(Self {
            light_map: world.shade_bytes(shading.light_map)?.first_chunk()?,
            stride,
            tables,
        })
    }

    #[allow(dead_code, reason = "only the fast paths need it")]
    #[inline(always)]
    pub(crate) fn light_map(&self) -> &'a [u8; LIGHT_MAP_LEN] {
        self.light_map
    }

    /// The bytes from one row to the next, which is at least the number of art colours.
    #[inline(always)]
    pub(crate) fn stride(&self) -> usize {
        self.stride
    }

    /// The table for one colour of the checkerboard.
    #[allow(dead_code, reason = "only the fast paths need it")]
    #[inline(always)]
    pub(crate) fn table(&self, phase: usize) -> &'a [u8] {
        self.tables[phase]
    }

    /// The row for a sum less a dither threshold, with no channel above 255.
    #[inline(always)]
    pub(crate) fn row(&self, dithered: u32, phase: usize) -> &'a ShadeRow {
        static BLACK: ShadeRow = [0; 256];
        let start = usize::from(self.light_map[packed_light_map_index(dithered)]) * self.stride;
        self.tables[phase].get(start..).and_then(<[u8]>::first_chunk).unwrap_or(&BLACK)
    }
}
