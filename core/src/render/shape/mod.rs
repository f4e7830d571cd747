//! The geometry that every stage of the renderer shares.
//!
//! Three spaces are in use. *View* space is the world scaled to 256ths of a pixel (see the pack
//! format). The *map* is the endless picture of a scene, in whole pixels, of which the screen is a
//! window. *Plan* space is the map moved to a plan's corner, so that it fits in 16 bits.

mod bvh;
mod hex;
mod ratio;
mod shaft;
mod solid;

use crate::math::{Point, Rect};

pub use bvh::each_leaf;
pub(crate) use hex::PackedHex;
pub use hex::{Hex, Interval};
pub(crate) use ratio::{FAR, Ratio, excess_bits, square_root};
pub(crate) use shaft::{Shaft, ShaftOverlap, is_in_wedge};
pub(crate) use solid::{AxisPlane, PIXEL, each};

/// As [`Rect::moved`], for places on the map, which are too small to overflow.
#[inline(always)]
pub(crate) fn shifted(rect: &Rect, Point { x, y }: Point) -> Rect {
    let (left, right) = (rect.left.wrapping_add(x), rect.right.wrapping_add(x));
    Rect { left, top: rect.top.wrapping_add(y), right, bottom: rect.bottom.wrapping_add(y) }
}

/// Compares records of whole words. `==` calls `memcmp`, which on a Cortex-M0 goes byte by byte.
#[inline(always)]
pub(crate) fn same<T: bytemuck::Pod>(a: &T, b: &T) -> bool {
    #[inline(never)]
    fn same_words(a: &[u32], b: &[u32]) -> bool {
        a.iter().zip(b).all(|(a, b)| a == b)
    }
    const { assert!(align_of::<T>() == 4) };
    let words = |it| bytemuck::try_cast_slice(core::slice::from_ref(it)).unwrap_or_default();
    same_words(words(a), words(b))
}
