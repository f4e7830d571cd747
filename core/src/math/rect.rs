//! Positions and areas on the screen, in pixels. `y` grows downward.

use bytemuck::{Pod, Zeroable};
#[doc(no_inline)]
pub use embedded_graphics_core::geometry::{Point, Size};

/// A rectangle of pixels. It may be empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Rect {
    pub(crate) left: i32,
    pub(crate) top: i32,
    pub(crate) right: i32,
    pub(crate) bottom: i32,
}

impl Rect {
    /// The rectangle whose top left pixel is `(left, top)`.
    pub const fn new(left: i32, top: i32, width: u32, height: u32) -> Self {
        let right = left.saturating_add_unsigned(width);
        Self { left, top, right, bottom: top.saturating_add_unsigned(height) }
    }

    /// A whole screen of this size.
    pub const fn of(size: Size) -> Self {
        Self::new(0, 0, size.width, size.height)
    }

    /// The first column.
    pub const fn left(&self) -> i32 {
        self.left
    }

    /// The first row.
    pub const fn top(&self) -> i32 {
        self.top
    }

    /// The column just past the last.
    pub const fn right(&self) -> i32 {
        self.right
    }

    /// The row just past the last.
    pub const fn bottom(&self) -> i32 {
        self.bottom
    }

    /// The number of columns.
    pub const fn width(&self) -> u32 {
        if self.right > self.left { self.right.abs_diff(self.left) } else { 0 }
    }

    /// The number of rows.
    pub const fn height(&self) -> u32 {
        if self.bottom > self.top { self.bottom.abs_diff(self.top) } else { 0 }
    }

    /// Whether it has no pixels.
    #[inline]
    pub const fn is_empty(&self) -> bool {
        self.right <= self.left || self.bottom <= self.top
    }

    /// Whether it holds this pixel.
    pub const fn contains(&self, pixel: Point) -> bool {
        self.left <= pixel.x && pixel.x < self.right && self.top <= pixel.y && pixel.y < self.bottom
    }

    /// The pixels in both.
    #[must_use]
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn intersection(&self, other: &Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// Whether they share a pixel.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(crate) fn meets(&self, other: &Self) -> bool {
        self.left.max(other.left) < self.right.min(other.right)
            && self.top.max(other.top) < self.bottom.min(other.bottom)
    }

    /// The smallest rectangle that holds the pixels of both.
    #[must_use]
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn union(&self, other: &Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { *other } else { *self };
        }
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The rectangle moved by `offset`.
    #[must_use]
    pub const fn moved(&self, offset: Point) -> Self {
        Self {
            left: self.left.saturating_add(offset.x),
            top: self.top.saturating_add(offset.y),
            right: self.right.saturating_add(offset.x),
            bottom: self.bottom.saturating_add(offset.y),
        }
    }
}
