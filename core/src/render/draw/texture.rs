//! Finds the texels of each cell without dividing.

use crate::math::Point;
use crate::pack::format::{PATCH_PIXELS, Texture};
use crate::render::plan::Face;

pub(super) type Texels = [u8; PATCH_PIXELS];

/// Steps through a texture, or its bump map, from cell to cell along a strip.
///
/// `column` is always less than `width`, and `row` is a multiple of `width` less than the number
/// of `cells`, as is `shift`.
#[derive(Clone, Copy)]
pub(super) struct TextureWalk<'a> {
    pub(super) cells: &'a [Texels],
    pub(super) width: usize,
    pub(super) shift: usize,
    pub(super) column: usize,
    pub(super) row: usize,
    /// The plan-space cell that `column` and `row` are for.
    at: Point,
}

impl<'a> TextureWalk<'a> {
    /// Starts at the top left of a face. The texture's cells begin at `start` in `bytes`.
    #[inline]
    pub(super) fn new(face: &Face, texture: &Texture, bytes: &'a [u8], start: u32) -> Option<Self> {
        let (width, corner) = (usize::from(texture.width), face.hex.get().rect());
        let cells = bytes.get(start as usize..)?.as_chunks().0;
        Some(Self {
            cells: cells.get(..usize::from(texture.height) * width)?,
            width,
            shift: usize::from(texture.shift) * width,
            column: face.texture_patch[0].into(),
            row: usize::from(face.texture_patch[1]) * width,
            at: Point::new(corner.left >> 2, corner.top >> 1),
        })
    }

    /// Moves to the cell with this pixel, which is not above or left of where it is.
    #[inline(always)]
    pub(super) fn at(mut self, corner: Point) -> Self {
        let at = Point::new(corner.x >> 2, corner.y >> 1);
        self.row += (at.y - self.at.y).max(0) as usize * self.width;
        self.column += (at.x - self.at.x).max(0) as usize;
        while self.column >= self.width {
            (self.column, self.row) = (self.column - self.width, self.row + self.shift);
        }
        while self.row >= self.cells.len() {
            self.row -= self.cells.len();
        }
        Self { at, ..self }
    }

    #[inline(always)]
    pub(super) fn here(&self) -> Option<&'a Texels> {
        self.cells.get(self.row + self.column)
    }

    /// Takes the cells from here to the texture's right side, at most `most` of them.
    #[inline(always)]
    pub(super) fn run(&mut self, most: usize) -> &'a [Texels] {
        let count = most.min(self.width - self.column);
        let run = self.cells.get(self.row + self.column..).and_then(|it| it.get(..count));
        self.skip(count);
        run.unwrap_or_default()
    }

    /// Moves some cells along, as far as the texture's right side at most.
    #[inline(always)]
    pub(super) fn skip(&mut self, count: usize) {
        self.column += count;
        if self.column == self.width {
            (self.column, self.row) = (0, self.row + self.shift);
            if self.row >= self.cells.len() {
                self.row -= self.cells.len();
            }
        }
    }
}
