//! Pack records for the visibility and the shadows that the compiler works out ahead of time.
//!
//! The view never rotates, so what hides a piece, and which pieces shade it from a light that has
//! not moved, are properties of the map. These records hold the outlines that planning would find,
//! less those that change no pixel. They hold no colours or intensities, so lights can still flicker,
//! switch and change colour. A scene without them draws the same picture, more slowly.
//!
//! Fragments, their lights, their outlines and their edges are each stored in the order of the
//! fragment tree, so a plan reads each section forward. Opening a pack does not check these records:
//! the renderer clips every shape as it draws, so wrong numbers give only a wrong picture.

#![allow(missing_docs, reason = "part of the hidden pack format")]

use super::format::{Span, records};
use crate::math::{Point, Rect};

records! {
    /// The baked data of the scene that has the same index.
    BakedScene {
        /// In `bvh_nodes`. Its leaves are the pieces that are drawn or hide others.
        piece_tree: Span,
        /// In `bvh_nodes`. Its leaves are the pieces that cast shadows, and the floors, and its
        /// rectangles are ranges of `u` and `v` in view space.
        ground_tree: Span,
        /// In `bvh_nodes`. Its leaves index `fragments`. It is empty if the scene was too complex.
        fragment_tree: Span,
        /// In `baked_lights`, sorted, and with no two alike.
        lights: Span,
        /// How many columns and rows the shadows are known for beyond the pixels that they fall on.
        softness: [i32; 2],
    }

    /// A node of a bounding volume hierarchy on the map. A node's descendants follow it directly.
    BvhNode {
        bounds: Rect,
        /// [`BvhNode::LEAF`] plus what a leaf stands for, or else the number of its descendants.
        link: u32,
    }

    /// The place and size for which a light's shadows were baked.
    BakedLight {
        /// Its position in view space, then its horizontal and vertical reach, which are 0 for a sun.
        key: [i32; 5],
    }

    /// The visible part of a drawn piece, or of one rectangle of a large piece.
    Fragment {
        /// On the map: the start and end of `x`, `y`, `x - 2y` and `x + 2y`.
        hex: [i32; 8],
        /// In `baked_outlines`.
        occluders: Span,
        /// In `fragment_lights`. A baked light that is not listed does not reach it.
        lights: Span,
        /// The union of [`Fragment::light_bit`] for those, with which most lights pass it by.
        light_bits: u32,
        /// It may stand for several neighbours that look like one. Such a piece comes after the
        /// scene's own, is in no cell or tree, and has only the flags that say how it is lit.
        piece: u16,
        /// 0 if `lights` was left empty, so that every light must be planned.
        has_baked_lights: u16,
    }

    /// One baked light on one fragment.
    FragmentLight {
        /// The part of the fragment that it may reach, packed as [`BakedOutline::hex`] is.
        hex: [u32; 4],
        /// The three parts of the distance to the light, as the renderer steps them, at the middle
        /// of the pixel at [`Fragment::origin`].
        across: i32,
        down: i32,
        height_squared: u32,
        /// It has `shadows` of `baked_outlines` from here.
        first_shadow: u32,
        shadows: u16,
        /// Among the scene's baked lights.
        light: u16,
    }

    /// A convex shape that hides or shades part of a fragment, measured from [`Fragment::origin`].
    BakedOutline {
        /// The starts and ends of `x`, `y`, `x - 2y` and `x + 2y`, as the low and high halves of
        /// each word. The last two have 32,768 added.
        hex: [u32; 4],
        /// It is cut by `edges` of the pack's `edges` from here.
        first_edge: u32,
        edges: u16,
        /// The piece whose gates decide whether it exists, or [`BakedOutline::UNGATED`].
        piece: u16,
    }

    /// One slanted side of an outline. On rows outside its own it cuts nothing.
    Edge {
        /// On its first row, in 65536ths of a pixel; rounded down, it is where the row starts or ends.
        x: i32,
        slope: i32,
        top: u16,
        /// The row past its last, plus [`Edge::ENDS`] if rows end at it rather than start.
        bottom: u16,
    }
}

impl BvhNode {
    pub const LEAF: u32 = 1 << 31;
}

impl Fragment {
    /// The greatest width and height, in pixels, of a fragment that has outlines or baked lights.
    pub const MAX_SIZE: i32 = 1024;
    /// How far a fragment's outlines may reach beyond it, in pixels.
    pub const MARGIN: i32 = 8;

    /// The bit of [`Fragment::light_bits`] for one of the scene's baked lights.
    #[inline(always)]
    pub fn light_bit(light: u16) -> u32 {
        1 << (light % 32)
    }

    /// The map pixel that its lights and outlines are measured from.
    #[inline(always)]
    pub fn origin(&self) -> Point {
        Point::new(self.hex[0].wrapping_sub(Self::MARGIN), self.hex[2].wrapping_sub(Self::MARGIN))
    }
}

impl FragmentLight {
    /// Its shadows, in `baked_outlines`.
    #[inline(always)]
    pub fn shadows(&self) -> Span {
        Span { start: self.first_shadow, len: self.shadows.into() }
    }
}

impl BakedOutline {
    pub const UNGATED: u16 = u16::MAX;
}

impl Edge {
    pub const ENDS: u16 = 1 << 15;
}
