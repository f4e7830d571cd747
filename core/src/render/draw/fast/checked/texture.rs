//! Finds the texels of each patch without dividing.

use crate::math::Point;
use crate::pack::format::{PATCH_PIXELS, Texture};
use crate::render::plan::Face;

/// One patch of a texture: its four upper texels, then its four lower.
pub(crate) type Texels = [u8; PATCH_PIXELS];

/// A position in a texture or its bump map, which steps from patch to patch along a strip.
///
/// Invariant: `column` is less than `width`. The number of `patches` is a multiple of `width`, and
/// `row` and `shift` are smaller multiples.
#[derive(Clone, Copy)]
pub(crate) struct TextureCursor<'a> {
    patches: &'a [Texels],
    width: usize,
    shift: usize,
    column: usize,
    row: usize,
    /// The patch of plan space that `column` and `row` are for.
    at: Point,
}

impl<'a> TextureCursor<'a> {
    /// Starts at the top left of a face. The texture's patches begin at `start` in `bytes`.
    #[inline]
    pub(crate) fn new(face: &Face, texture: &Texture, bytes: &'a [u8], start: u32) -> Option<Self> {
        let [column, row] = face.texture_patch;
        if column >= texture.width || row >= texture.height || texture.shift >= texture.height {
            return None;
        }
        let (width, corner) = (usize::from(texture.width), face.hex.get().rect());
        let patches = bytes.get(start as usize..)?.as_chunks().0;
        Some(Self {
            patches: patches.get(..usize::from(texture.height) * width)?,
            width,
            shift: usize::from(texture.shift) * width,
            column: column.into(),
            row: usize::from(row) * width,
            at: Point::new(corner.left >> 2, corner.top >> 1),
        })
    }

    /// The whole texture, row by row.
    #[inline(always)]
    pub(crate) fn patches(&self) -> &'a [Texels] {
        self.patches
    }

    /// Moves to the patch that holds this pixel, which must not be above or left of the cursor.
    #[inline(always)]
    pub(crate) fn at(mut self, corner: Point) -> Self {
        let at = Point::new(corner.x >> 2, corner.y >> 1);
        self.row += (at.y - self.at.y).max(0) as usize * self.width;
        self.column += (at.x - self.at.x).max(0) as usize;
        while self.column >= self.width {
            (self.column, self.row) = (self.column - self.width, self.row + self.shift);
        }
        while self.row >= self.patches.len() {
            self.row -= self.patches.len();
        }
        Self { at, ..self }
    }

    /// Moves any number of patches along a strip. [`TextureCursor::at`] must not be used afterwards.
    #[inline(always)]
    pub(crate) fn advance(&mut self, count: usize) {
        self.column = self.column.wrapping_add(count);
        while self.column >= self.width {
            (self.column, self.row) = (self.column - self.width, self.row + self.shift);
            if self.row >= self.patches.len() {
                self.row -= self.patches.len();
            }
        }
    }

    /// The patch under the cursor.
    #[inline(always)]
    pub(crate) fn here(&self) -> Option<&'a Texels> {
        self.patches().get(self.row + self.column)
    }

    /// Takes up to `most` patches, stopping at the texture's right side.
    #[inline(always)]
    pub(crate) fn run(&mut self, most: usize) -> &'a [Texels] {
        let count = most.min(self.width - self.column);
        let run = self.patches.get(self.row + self.column..).and_then(|it| it.get(..count));
        self.skip(count);
        run.unwrap_or_default()
    }

    /// Moves `count` patches along, or as far as the texture's right side, where it wraps.
    #[inline(always)]
    pub(crate) fn skip(&mut self, count: usize) {
        if count < self.width - self.column {
            self.column += count;
            return;
        }
        (self.column, self.row) = (0, self.row + self.shift);
        if self.row >= self.patches.len() {
            self.row -= self.patches.len();
        }
    }
}

/// What a kernel needs to step through the texture by itself. All are counted in patches.
#[allow(dead_code, reason = "each fast path needs only some of them")]
impl TextureCursor<'_> {
    #[inline(always)]
    pub(crate) fn width(&self) -> usize {
        self.width
    }

    /// What is added to [`TextureCursor::row`] on running off the right side.
    #[inline(always)]
    pub(crate) fn shift(&self) -> usize {
        self.shift
    }

    #[inline(always)]
    pub(crate) fn column(&self) -> usize {
        self.column
    }

    /// The index of the first patch in the cursor's row.
    #[inline(always)]
    pub(crate) fn row(&self) -> usize {
        self.row
    }
}
