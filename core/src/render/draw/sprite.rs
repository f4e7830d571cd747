//! Reads a sprite's opaque runs, at any scale.

use super::fast::{self, ShadeRow};
use super::shade::shade_run;
use crate::math::{Point, Rect};
use crate::pack::format::Tables;
use crate::render::frame::SpriteInstance;
use crate::render::shape::shifted;
use core::ops::Range;

/// A sprite stretched over a rectangle.
pub(crate) struct SpriteImage<'a> {
    /// In the pack's sprites.
    pub(super) index: u32,
    data: &'a [u8],
    rect: Rect,
    /// Texels per pixel each way, in 65536ths.
    step: [u32; 2],
}

const ONE: u32 = 1 << 16;

impl<'a> SpriteImage<'a> {
    /// An instance's sprite, in a space whose origin is this pixel of the map.
    #[inline(always)]
    pub(crate) fn new(instance: &SpriteInstance, all: &Tables<'a>, origin: Point) -> Option<Self> {
        let index = all.steps.get(instance.step as usize)?.sprite;
        let (sprite, rect) = (all.sprites.get(index as usize)?, shifted(&instance.rect, -origin));
        let step = |texels: u16, pixels: u32| {
            if u32::from(texels) == pixels {
                ONE
            } else {
                (u32::from(texels) << 16) / pixels.max(1)
            }
        };
        Some(Self {
            index,
            data: sprite.data.of(all.bytes),
            rect,
            step: [step(sprite.width, rect.width()), step(sprite.height, rect.height())],
        })
    }

    /// Shades the pixels in `area`, which must lie within the image. `pixels` starts with the area's top left one,
    /// and only the first `colours` of the row are used.
    #[inline(never)]
    pub(super) fn shade(
        &self,
        area: &Rect,
        (row, colours): (&ShadeRow, usize),
        pixels: &mut [u8],
        stride: usize,
    ) {
        if self.step[0] != ONE || self.step[1] != ONE {
            return self.shade_stretched(area, row, pixels, stride);
        }
        fast::shade_sprite(&mut SpriteJob { image: self, area, row, colours, pixels, stride });
    }

    #[inline(never)]
    fn shade_stretched(&self, area: &Rect, shades: &ShadeRow, pixels: &mut [u8], stride: usize) {
        self.each_run(area, &mut |at, texels| {
            let start = (at.y - area.top) as usize * stride + (at.x - area.left) as usize;
            shade_run(pixels.get_mut(start..).unwrap_or_default(), texels, shades);
        });
    }

    /// Visits the opaque pixels in `area` as runs of texels, each with its first pixel.
    #[inline(never)]
    pub(crate) fn each_run(&self, area: &Rect, visit: &mut dyn FnMut(Point, &[u8])) {
        let area = area.intersection(&self.rect);
        for y in (area.top..area.bottom).filter(|_| !area.is_empty()) {
            let runs = self
                .row((self.texel_at(y - self.rect.top, 1) >> 16) as usize)
                .unwrap_or(Runs { bytes: &[], column: 0 });
            if self.step[0] != ONE {
                self.resample(runs, Rect { top: y, ..area }, visit);
                continue;
            }
            for (column, texels) in runs {
                let left = self.rect.left + column as i32;
                let (start, end) =
                    (left.max(area.left), (left + texels.len() as i32).min(area.right));
                if start < end {
                    visit(
                        Point::new(start, y),
                        &texels[(start - left) as usize..(end - left) as usize],
                    );
                }
            }
        }
    }

    /// The texel under the middle of the nth pixel along an axis, in 65536ths.
    #[inline(always)]
    fn texel_at(&self, n: i32, axis: usize) -> u32 {
        (n as u32).wrapping_mul(self.step[axis]).wrapping_add(self.step[axis] / 2)
    }

    #[inline(always)]
    fn row(&self, row: usize) -> Option<Runs<'a>> {
        Self::runs_of(self.data, row)
    }

    /// The runs of one row of a sprite's data.
    #[inline(always)]
    pub(crate) fn runs_of(data: &'a [u8], row: usize) -> Option<Runs<'a>> {
        let offsets = data.as_chunks::<4>().0;
        let offset = |row: usize| Some(u32::from_le_bytes(*offsets.get(row)?) as usize);
        Some(Runs { bytes: data.get(offset(row)?..offset(row + 1)?)?, column: 0 })
    }

    /// Visits the top row of `area`, for a sprite that is not its own width.
    #[inline(never)]
    fn resample(&self, runs: Runs<'_>, area: Rect, visit: &mut dyn FnMut(Point, &[u8])) {
        let (mut x, mut place) = (area.left, self.texel_at(area.left - self.rect.left, 0));
        let mut buffer = [0; 32];
        for (column, texels) in runs {
            while x < area.right && ((place >> 16) as usize) < column {
                (x, place) = (x + 1, place.wrapping_add(self.step[0]));
            }
            loop {
                let mut len = 0;
                for out in buffer.iter_mut().take((area.right - x) as usize) {
                    let Some(&texel) = texels.get(((place >> 16) as usize).wrapping_sub(column))
                    else {
                        break;
                    };
                    (*out, len, place) = (texel, len + 1, place.wrapping_add(self.step[0]));
                }
                if len == 0 {
                    break;
                }
                visit(Point::new(x, area.top), &buffer[..len]);
                x += len as i32;
            }
        }
    }
}

/// Part of a sprite at its own size, ready to be shaded. See [`SpriteImage::shade`].
pub(super) struct SpriteJob<'a> {
    image: &'a SpriteImage<'a>,
    area: &'a Rect,
    pub(super) row: &'a ShadeRow,
    #[allow(dead_code, reason = "only the vector loops need it")]
    pub(super) colours: usize,
    pixels: &'a mut [u8],
    stride: usize,
}

impl SpriteJob<'_> {
    /// This is the portable version of [`fast::shade_sprite`].
    #[inline(always)]
    pub(super) fn shade(&mut self) {
        let (width, row) = ((self.area.right - self.area.left) as usize, self.row);
        let (data, left) = (self.image.data, self.left());
        self.each_row(|pixels, runs| {
            if let (Some(out), Some(runs)) = (pixels.get_mut(..width), data.get(runs)) {
                shade_row(out, runs, left, row);
            }
        });
    }

    /// Visits each run in the area. `visit` gets the band from the run's first pixel on, the sprite's
    /// data from its first texel on, and its length, so that it may work past the run's end.
    #[allow(dead_code, reason = "only the vector loops need it")]
    #[inline(always)]
    pub(super) fn each_run(&mut self, visit: impl Fn(&mut [u8], &[u8], usize)) {
        let (data, left, width) = (self.image.data, self.left(), self.area.right - self.area.left);
        self.each_row(|pixels, Range { start: mut at, end }| {
            let mut x = left;
            while at < end
                && x < width
                && let Some([skip, len, texels @ ..]) = data.get(at..)
            {
                let start = x + i32::from(*skip);
                (x, at) = (start + i32::from(*len), at + 2 + usize::from(*len));
                let (first, last) = (start.max(0), x.min(width));
                if first < last
                    && at <= end
                    && let Some(out) = pixels.get_mut(first as usize..)
                    && let Some(texels) = texels.get((first - start) as usize..)
                {
                    visit(out, texels, (last - first) as usize);
                }
            }
        });
    }

    /// The column of the area at which the sprite's rows start. It is never positive.
    #[inline(always)]
    fn left(&self) -> i32 {
        self.image.rect.left - self.area.left
    }

    /// Visits each row with the band from its first pixel on, and the range of its runs in the data.
    #[inline(always)]
    fn each_row(&mut self, mut visit: impl FnMut(&mut [u8], Range<usize>)) {
        let (SpriteImage { data, rect, .. }, area) = (self.image, self.area);
        let offsets: &[u32] = bytemuck::try_cast_slice(data.as_chunks::<4>().0).unwrap_or(&[]);
        let rows = (area.top - rect.top) as usize..(area.bottom - rect.top + 1) as usize;
        let (mut offsets, mut pixels) = (offsets.get(rows).unwrap_or(&[]), &mut *self.pixels);
        while let [start, end, ..] = offsets {
            visit(pixels, *start as usize..*end as usize);
            (offsets, pixels) = (&offsets[1..], pixels.get_mut(self.stride..).unwrap_or_default());
        }
    }
}

/// Shades a row of runs that starts at `x` in `out`, and may stick out of either end.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
fn shade_row(out: &mut [u8], mut runs: &[u8], mut x: i32, shades: &ShadeRow) {
    while let [skip, len, rest @ ..] = runs {
        let Some((mut texels, rest)) = rest.split_at_checked(usize::from(*len)) else { return };
        let mut start = x.wrapping_add(i32::from(*skip));
        (runs, x) = (rest, start.wrapping_add(i32::from(*len)));
        if start < 0 {
            (texels, start) = (texels.get(start.unsigned_abs() as usize..).unwrap_or(&[]), 0);
        }
        let Some(out) = out.get_mut(start as usize..) else { return };
        shade_run(out, texels, shades);
    }
}

/// The runs of one row, each with the column it starts at.
pub(crate) struct Runs<'a> {
    bytes: &'a [u8],
    column: usize,
}

impl<'a> Iterator for Runs<'a> {
    type Item = (usize, &'a [u8]);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let [skip, len, rest @ ..] = self.bytes else { return None };
        let (texels, rest) = rest.split_at_checked(usize::from(*len))?;
        let start = (self.column + usize::from(*skip)).min(u16::MAX.into());
        (self.bytes, self.column) = (rest, start + texels.len());
        Some((start, texels))
    }
}
