//! Pack records for Tiled maps: which tile each cell holds, and textures that change with time.
//!
//! A map's geometry is ordinary pieces. Opening a pack does not check these records, as whatever
//! reads them treats a number that is out of range as nothing.

#![allow(missing_docs, reason = "part of the hidden pack format")]

use super::format::{Span, Tables, records};
use crate::math::Vec3;

records! {
    /// A scene's layers are in drawing order.
    TileLayer {
        /// In `scenes`.
        scene: u32,
        /// In `text`.
        name: Span,
        /// The least corner of the first cell of its last row, at the layer's height.
        origin: Vec3,
        /// Columns for a unit of `y` and of `x`, with [`TileLayer::BITS`] fractional bits. They are
        /// also the rows up from the last for a unit of `x` and of `y`. The second is 0 for 2:1 cells.
        cells_per_unit: [i32; 2],
        /// What Tiled calls its first column and row.
        first_cell: [i32; 2],
        /// In columns and rows.
        size: [u32; 2],
        /// In `bytes`. Row by row, a `u16` for each cell: 0, or one more than an index into `kinds`.
        cells: Span,
        /// In `tile_kinds`.
        kinds: Span,
    }

    /// A tile of a tileset.
    TileKind {
        id: u32,
        /// This and `class` are in `text`.
        tileset: Span,
        class: Span,
        node: u32,
    }

    /// Textures of one shape that are drawn in turn. These are sorted by `texture`.
    TextureAnimation {
        /// In `texture_frames`.
        frames: Span,
        /// The texture that pieces name.
        texture: u16,
        scene: u8,
        /// 0 if an earlier animation of the scene changes at the same ticks.
        leads: u8,
    }

    TextureFrame {
        texture: u32,
        /// The tick of the animation at which the next frame takes over.
        end: u32,
    }
}

impl TileLayer {
    pub const BITS: u32 = 24;
}

impl TextureAnimation {
    /// The frame that shows at a tick of the world, and the tick at which it will end.
    #[inline(never)]
    fn frame_at(&self, all: &Tables<'_>, ticks: u32) -> Option<(u32, u32)> {
        let frames = self.frames.of(all.texture_frames);
        let phase = ticks.checked_rem(frames.last()?.end)?;
        let frame = frames.iter().find(|it| phase < it.end)?;
        Some((frame.texture, ticks.wrapping_add(frame.end - phase)))
    }
}

impl Tables<'_> {
    /// The texture that is drawn at a tick on a piece that names `texture`.
    #[inline(always)]
    pub(crate) fn texture_at(&self, texture: u16, ticks: u32) -> u16 {
        if !super::format::HAS_ANIMATED_TILES || self.texture_animations.is_empty() {
            return texture;
        }
        let index = self.texture_animations.partition_point(|it| it.texture < texture);
        let animation = self.texture_animations.get(index).filter(|it| it.texture == texture);
        animation.and_then(|it| it.frame_at(self, ticks)).map_or(texture, |it| it.0 as u16)
    }

    /// A number that changes whenever one of a scene's textures does.
    #[inline(always)]
    pub(crate) fn texture_state(&self, scene: u8, ticks: u32) -> u32 {
        if !super::format::HAS_ANIMATED_TILES {
            return 0;
        }
        let leading =
            self.texture_animations.iter().filter(|it| it.scene == scene && it.leads != 0);
        leading.filter_map(|it| it.frame_at(self, ticks)).fold(0, |sum, it| sum.wrapping_add(it.1))
    }
}
