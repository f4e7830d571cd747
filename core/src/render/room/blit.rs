//! Sprites scaled about their anchors, so that feet stay put and nothing thin is lost.
//!
//! Every opaque run gets at least one pixel. A row that is too thin to get a row of pixels is
//! drawn under the row that took its place, so it still shows wherever that one is clear.

use super::{ShadeRow, moved};
use crate::math::{Fx, Point, Rect};
use crate::pack::format::{Sprite, Tables};
use crate::render::draw::SpriteImage;

const SCALE_BITS: u32 = 10;
/// The scale of 1.
pub(super) const ONE: i32 = 1 << SCALE_BITS;
const TEXEL: i32 = 1 << 16;

/// Pixels of one row, and the texels that they show.
pub(crate) struct TexelSpan<'a> {
    pub(crate) at: Point,
    pub(crate) len: usize,
    texels: &'a [u8],
    /// Where the first pixel's middle is among the texels, and the step to the next, in 65536ths.
    place: i32,
    step: i32,
}

impl<'a> TexelSpan<'a> {
    pub(super) fn plain(at: Point, len: u32, texels: &'a [u8]) -> Self {
        Self { at, len: len as usize, texels, place: 0, step: TEXEL }
    }

    /// The texels from its first pixel on, if it is at a scale of 1.
    #[inline(always)]
    pub(super) fn unscaled_texels(&self) -> &'a [u8] {
        self.texels.get((self.place >> 16) as usize..).unwrap_or(&[])
    }

    #[inline(always)]
    pub(crate) fn shade(&self, pixels: &mut [u8], row: &ShadeRow) {
        if self.step == TEXEL {
            shade_plain(pixels, self.unscaled_texels(), row);
        } else {
            self.shade_scaled(pixels, row);
        }
    }

    /// Gives each pixel, and its palette index.
    pub(crate) fn each_pixel(&self, row: &ShadeRow, visit: &mut dyn FnMut(Point, u8)) {
        for n in 0..self.len as i32 {
            let (place, mut index) = (self.place.wrapping_add(n.wrapping_mul(self.step)), [0]);
            Self { place, ..*self }.shade_scaled(&mut index, row);
            visit(self.at + Point::new(n, 0), index[0]);
        }
    }

    /// Rounding, or a run thinner than a pixel, can put a pixel's middle just beyond its texels.
    #[cold]
    #[inline(never)]
    fn end(&self, place: i32) -> u8 {
        if place < 0 { self.texels.first() } else { self.texels.last() }.copied().unwrap_or(0)
    }

    #[inline(never)]
    fn shade_scaled(&self, pixels: &mut [u8], row: &ShadeRow) {
        let (texels, step, mut place) = (self.texels, self.step, self.place);
        for pixel in pixels {
            let texel = match texels.get((place >> 16) as usize) {
                Some(&texel) => texel,
                None => self.end(place),
            };
            *pixel = row[usize::from(texel)];
            place = place.wrapping_add(step);
        }
    }
}

#[inline(never)]
pub(super) fn shade_plain(pixels: &mut [u8], texels: &[u8], row: &ShadeRow) {
    let Some(texels) = texels.get(..pixels.len()) else { return };
    let ((blocks, rest), (from, from_rest)) =
        (pixels.as_chunks_mut::<8>(), texels.as_chunks::<8>());
    for (pixels, texels) in blocks.iter_mut().zip(from) {
        macro_rules! unrolled {
            ($($n:literal)*) => { $(pixels[$n] = row[usize::from(texels[$n])];)* };
        }
        unrolled!(0 1 2 3 4 5 6 7);
    }
    rest.iter_mut().zip(from_rest).for_each(|(pixel, &texel)| *pixel = row[usize::from(texel)]);
}

/// How sprites are laid on the map.
pub(crate) struct ScaledBlit {
    anchor: Point,
    /// Pixels to a texel, in units of [`ONE`]; from 1 to 16 of those.
    scale: i32,
    /// Texels to a pixel, in 65536ths.
    step: i32,
    /// What is thinner than a pixel is kept within this.
    bounds: Rect,
}

impl ScaledBlit {
    /// A size as a scale: at least the smallest that there is.
    pub(crate) fn scale_of(size: Fx) -> i32 {
        ((size.to_bits() + (1 << 15) / ONE) / ((1 << 16) / ONE)).max(1)
    }

    pub(crate) fn new(anchor: Point, scale: i32, bounds: Rect) -> Self {
        let step =
            if scale == ONE { TEXEL } else { ((TEXEL * ONE) as u32 / scale.max(1) as u32) as i32 };
        Self { anchor, scale, step, bounds }
    }

    pub(super) fn shrinks(&self) -> bool {
        self.scale < ONE
    }

    /// The pixels that a sprite covers: at least one.
    #[inline(never)]
    pub(crate) fn rect_of(sprite: &Sprite, anchor: Point, scale: i32) -> Rect {
        let [left, top] = sprite.anchor.map(|it| -i32::from(it));
        let right = edge(left + i32::from(sprite.width), scale);
        let bottom = edge(top + i32::from(sprite.height), scale);
        let (left, top) = (edge(left, scale).min(right - 1), edge(top, scale).min(bottom - 1));
        moved(&Rect { left, top, right, bottom }, anchor)
    }

    /// The pixels along one axis for `count` texels from `first`, and whether they earn any.
    #[inline(always)]
    fn span(
        &self,
        first: i32,
        count: i32,
        anchor: i32,
        [least, most]: [i32; 2],
    ) -> (i32, i32, bool) {
        let (start, end) = (edge(first, self.scale), edge(first + count, self.scale));
        if start < end {
            return (anchor + start, anchor + end, true);
        }
        let middle = (2 * first + count).wrapping_mul(self.scale) >> (SCALE_BITS + 1);
        let pixel = (anchor + middle).min(most - 1).max(least);
        (pixel, pixel + 1, false)
    }

    /// Visits the part of one of the pack's sprites that lies in `area`.
    #[inline(never)]
    pub(crate) fn each_run(
        &self,
        all: &Tables<'_>,
        sprite: u32,
        area: &Rect,
        visit: &mut dyn FnMut(&TexelSpan<'_>),
    ) {
        let Some(sprite) = all.sprites.get(sprite as usize) else { return };
        let rect = Self::rect_of(sprite, self.anchor, self.scale);
        if rect.left > area.right
            || rect.right < area.left
            || rect.top > area.bottom
            || rect.bottom < area.top
        {
            return;
        }
        let ([left, top], data) = (sprite.anchor.map(i32::from), sprite.data.of(all.bytes));
        // A thin row may be moved by a pixel, so look that much further each way.
        let row_at =
            |y: i32| (((y - self.anchor.y).wrapping_mul(self.step >> 4) >> 12) + top).max(0);
        let margin = 2 + (area.top - self.anchor.y).abs() / 2048;
        let rows =
            row_at(area.top - margin)..(row_at(area.bottom + margin) + 1).min(sprite.height.into());
        for earned in [false, true] {
            for row in rows.clone().filter(|_| earned || self.shrinks()) {
                let bounds = [self.bounds.top, self.bounds.bottom];
                let (start, end, earns) = self.span(row - top, 1, self.anchor.y, bounds);
                if earns != earned {
                    continue;
                }
                for y in start.max(area.top)..end.min(area.bottom) {
                    for (column, texels) in
                        SpriteImage::runs_of(data, row as usize).into_iter().flatten()
                    {
                        self.place(column as i32 - left, texels, y, area, visit);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn place(
        &self,
        first: i32,
        texels: &[u8],
        y: i32,
        area: &Rect,
        visit: &mut dyn FnMut(&TexelSpan<'_>),
    ) {
        let bounds = [self.bounds.left, self.bounds.right];
        let (start, end, _) = self.span(first, texels.len() as i32, self.anchor.x, bounds);
        let (start, end) = (start.max(area.left), end.min(area.right));
        if start < end && !texels.is_empty() {
            let middle =
                (start - self.anchor.x).wrapping_mul(self.step).wrapping_add(self.step / 2);
            let place = middle.wrapping_sub(first.wrapping_mul(TEXEL));
            let (at, len) = (Point::new(start, y), (end - start) as usize);
            visit(&TexelSpan { at, len, texels, place, step: self.step });
        }
    }
}

/// The corner of a pixel nearest to the corner of a texel, both counted from the anchor.
#[inline(always)]
fn edge(texels: i32, scale: i32) -> i32 {
    (texels.wrapping_mul(scale).wrapping_add(ONE / 2)) >> SCALE_BITS
}
