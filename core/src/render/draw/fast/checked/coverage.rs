//! The mask of the pixels that a face or a sprite shows.

use super::Tile;
use crate::render::draw::fast;
use crate::render::draw::mask::{Mask, ScanBuffers};
use crate::render::plan::{Outline, OutlineKind};
use crate::render::shape::PackedHex;
use core::ops::Deref;

/// A mask that is filled from one shape, and can afterwards only lose pixels.
///
/// Invariant: every set bit is a pixel of the tile that the shape was drawn in.
#[derive(Clone)]
pub(crate) struct Coverage {
    mask: Mask,
    tile: Tile,
}

impl Coverage {
    pub(crate) const EMPTY: Self = Self { mask: Mask::EMPTY, tile: Tile::EMPTY };

    /// Makes it the pixels of `tile` that lie in a shape.
    #[inline(always)]
    pub(crate) fn set(&mut self, tile: &Tile, hex: PackedHex, scan: &mut ScanBuffers<'_>) {
        self.tile = *tile;
        fast::fill(&mut self.mask.strips, 0);
        let outline = Outline::of_hex(hex, OutlineKind::Plain);
        fast::draw_outlines(&mut self.mask, tile, &[outline], scan, true);
    }

    /// The tile that holds all of its pixels.
    #[inline(always)]
    pub(crate) fn tile(&self) -> &Tile {
        &self.tile
    }

    /// Clears the pixels within each plain outline. Returns whether any outline of another kind
    /// may overlap the tile.
    #[inline(always)]
    pub(crate) fn remove_outlines(&mut self, all: &[Outline], scan: &mut ScanBuffers<'_>) -> bool {
        !all.is_empty() && fast::draw_outlines(&mut self.mask, &self.tile, all, scan, false)
    }

    /// Clears the pixels that are set in another mask.
    pub(crate) fn remove(&mut self, other: &Mask) {
        for strip in self.tile.strips() {
            for word in self.tile.words() {
                self.mask.strips[strip][word] &= !other.strips[strip][word];
            }
        }
    }

    /// For a kernel that writes to the mask. It must set no bit that was clear.
    #[allow(dead_code, reason = "only the Thumb kernel needs it")]
    #[inline(always)]
    pub(in crate::render::draw::fast) fn as_mut_ptr(&mut self) -> *mut u8 {
        self.mask.strips.as_mut_ptr().cast()
    }
}

impl Deref for Coverage {
    type Target = Mask;

    #[inline(always)]
    fn deref(&self) -> &Mask {
        &self.mask
    }
}
