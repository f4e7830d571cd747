//! What a game draws its overlay on.

use super::ButtonNames;
use super::colour_cache::ColourCache;
use super::digest::{Digest, mix};
use super::glyph_bitmap::{GlyphBitmap, ROWS, put};
use super::sprite::Sprite;
use super::text::Text;
use crate::input::Button;
use crate::math::{Point, Rect, Rgb, Size};
use crate::render::{Band, ScaledBlit, unlit_row};
use crate::world::{Palette, WorldState};
use core::convert::Infallible;
use embedded_graphics_core::Pixel;
use embedded_graphics_core::draw_target::DrawTarget;
use embedded_graphics_core::geometry::OriginDimensions;
use embedded_graphics_core::pixelcolor::{Rgb888, RgbColor};
use embedded_graphics_core::primitives::Rectangle;

/// The whole screen, to draw on in [`Game::overlay`](crate::Game::overlay).
///
/// Positions are screen pixels, and what falls off the screen is left out. A colour becomes the
/// nearest in the scene's palette. It is an `embedded-graphics` [`DrawTarget`] that cannot fail.
pub struct Canvas<'a> {
    world: &'a WorldState<'a>,
    screen: Size,
    /// The part of the screen that this pass is for.
    clip: Rect,
    palette: Palette<'a>,
    names: &'a ButtonNames,
    /// The colour last used, and when painting its index.
    last_colour: Option<(Rgb, u8)>,
    pass: Pass<'a>,
    /// What stands between each mark and the screen.
    filter: Option<Filter<'a>>,
}

/// Takes a mark, and gives the marks to make in its place.
type Filter<'a> = &'a dyn Fn(Rect, Rgb, &mut dyn FnMut(Rect, Rgb));

enum Pass<'a> {
    /// Once a frame, to learn what has changed and which colours are wanted.
    Digest { digest: &'a mut Digest, colours: &'a mut ColourCache },
    /// Once for each band. `pixels` starts at `corner`.
    Paint { pixels: &'a mut [u8], corner: Point, stride: usize, colours: &'a ColourCache },
}

impl<'a> Canvas<'a> {
    pub(super) fn for_digest(
        world: &'a WorldState<'a>,
        names: &'a ButtonNames,
        digest: &'a mut Digest,
        colours: &'a mut ColourCache,
    ) -> Self {
        Self::new(world, names, Rect::of(world.screen()), Pass::Digest { digest, colours })
    }

    /// Paints on the part of `band` inside `clip`.
    pub(super) fn for_band(
        world: &'a WorldState<'a>,
        names: &'a ButtonNames,
        band: &'a mut Band<'_>,
        clip: Rect,
        colours: &'a ColourCache,
    ) -> Self {
        let rect = band.rect();
        let corner = Point::new(rect.left, rect.top);
        let pass = Pass::Paint { stride: band.stride, pixels: band.pixels, corner, colours };
        Self::new(world, names, clip.intersection(&rect), pass)
    }

    fn new(world: &'a WorldState<'a>, names: &'a ButtonNames, clip: Rect, pass: Pass<'a>) -> Self {
        let (screen, palette) = (world.screen(), world.palette());
        Self {
            world,
            screen,
            clip: clip.intersection(&Rect::of(screen)),
            palette,
            names,
            last_colour: None,
            pass,
            filter: None,
        }
    }

    /// The part of the screen that this pass is for.
    pub(super) fn clip(&self) -> Rect {
        self.clip
    }

    /// A canvas that draws on this one, within `clip` and through `filter`.
    pub(super) fn filtered<'c>(&'c mut self, clip: Rect, filter: Filter<'c>) -> Canvas<'c> {
        let pass = match &mut self.pass {
            Pass::Digest { digest, colours } => Pass::Digest { digest, colours },
            Pass::Paint { pixels, corner, stride, colours } => {
                Pass::Paint { pixels, corner: *corner, stride: *stride, colours }
            }
        };
        let (world, screen, palette, names) = (self.world, self.screen, self.palette, self.names);
        let clip = clip.intersection(&self.clip);
        Canvas {
            world,
            screen,
            clip,
            palette,
            names,
            last_colour: None,
            pass,
            filter: Some(filter),
        }
    }

    /// What the player knows a button as, for a hint: its key in a window (`"Z"`), and otherwise
    /// its own name (`"A"`). Only the overlay can ask, so that play cannot come to depend on it.
    ///
    /// ```
    /// # use isolume_core::{Button, Canvas, Point};
    /// # fn overlay(canvas: &mut Canvas<'_>) {
    /// let key = canvas.button_name(Button::A);
    /// canvas.print(Point::new(4, 220), format_args!("{key}: open"));
    /// # }
    /// ```
    pub fn button_name(&self, button: Button) -> &'static str {
        self.names[button as usize]
    }

    /// Fills a rectangle.
    pub fn fill(&mut self, area: Rect, colour: Rgb) {
        let area = area.intersection(&self.clip);
        match self.filter {
            _ if area.is_empty() => {}
            Some(filter) => filter(area, colour, &mut |area, colour| self.mark(area, colour)),
            None => self.mark(area, colour),
        }
    }

    /// `area` is within the clip, and not empty.
    #[inline]
    fn mark(&mut self, area: Rect, colour: Rgb) {
        let index = self.index(colour);
        match &mut self.pass {
            Pass::Digest { digest, .. } => digest.add(area, colour.to_hex()),
            Pass::Paint { .. } => self.paint(area, index),
        }
    }

    /// Draws one of the pack's sprites, unlit. A definition that the pack lacks draws nothing.
    pub fn sprite(&mut self, sprite: Sprite) {
        let all = &self.world.pack.tables;
        let Some(sprite) = sprite.placed(all).filter(|it| it.rect.meets(&self.clip)) else {
            return;
        };
        let area = sprite.rect.intersection(&self.clip);
        if let (Pass::Digest { digest, .. }, None) = (&mut self.pass, self.filter) {
            let look = [sprite.anchor.x, sprite.anchor.y, sprite.scale].map(|it| it as u32);
            return digest.add(area, look.into_iter().fold(sprite.index, mix));
        }
        let Some(row) = unlit_row(self.world, sprite.index) else { return };
        let blit = ScaledBlit::new(sprite.anchor, sprite.scale, sprite.rect);
        blit.each_run(all, sprite.index, &area, &mut |run| match (&mut self.pass, self.filter) {
            (Pass::Paint { pixels, corner, stride, .. }, None) => {
                let start =
                    (run.at.y - corner.y) as usize * *stride + (run.at.x - corner.x) as usize;
                if let Some(pixels) = pixels.get_mut(start..start + run.len) {
                    run.shade(pixels, &row);
                }
            }
            // A filter takes colours, and not indices.
            _ => run.each_pixel(&row, &mut |at, index| {
                let colour = self.palette.colours.get(usize::from(index)).copied();
                self.fill(Rect::new(at.x, at.y, 1, 1), colour.unwrap_or_default());
            }),
        });
    }

    /// Draws text.
    pub fn text(&mut self, text: Text<'_>) {
        let (clip, border) = (self.clip, text.outline.unwrap_or(text.colour));
        if self.filter.is_some() {
            return text.each_run(clip, &mut |run, colour| self.fill(run, colour));
        }
        let indices = [text.colour, border].map(|colour| self.index(colour));
        match &mut self.pass {
            Pass::Digest { digest, .. } => text.each_line(clip, &mut |line, area| {
                let style = text.colour.to_hex() << 8 | text.scale << 1;
                let style = style | u32::from(text.outline.is_some());
                // Its corner is not that of the area in the digest when it is partly off the screen.
                let font = text.font.record().map_or(0, |it| it.name.hash);
                let look = [style, border.to_hex() ^ font, area.left as u32, area.top as u32];
                let look = line.bytes().map(u32::from).fold(look.into_iter().fold(0, mix), mix);
                digest.add(area.intersection(&clip), look);
            }),
            Pass::Paint { .. } if text.scale == 1 && text.font.record().is_none() => {
                text.each_bitmap(clip, &mut |bitmap| self.paint_glyph(bitmap, indices));
            }
            Pass::Paint { .. } => text.each_run(clip, &mut |run, colour| {
                self.paint(run.intersection(&clip), indices[usize::from(colour == border)]);
            }),
        }
    }

    /// Paints a glyph that touches the clip, at a scale of 1.
    fn paint_glyph(&mut self, bitmap: &GlyphBitmap, [letter, outline]: [u8; 2]) {
        let Pass::Paint { pixels, corner, stride, .. } = &mut self.pass else { return };
        let area = Rect::new(bitmap.corner.x, bitmap.corner.y, u16::BITS, ROWS as u32);
        let area = area.intersection(&self.clip);
        let (hidden, first) = (area.left - bitmap.corner.x, (area.top - bitmap.corner.y) as usize);
        let mut start = (area.top - corner.y) as usize * *stride + (area.left - corner.x) as usize;
        for row in first..first + area.height() as usize {
            let bits = [bitmap.letter[row], bitmap.outline[row]].map(|it| u32::from(it) >> hidden);
            if bits != [0, 0]
                && let Some(pixels) = pixels.get_mut(start..start + area.width() as usize)
            {
                put(pixels, bits[0], letter);
                put(pixels, bits[1], outline);
            }
            start += *stride;
        }
    }

    fn index(&mut self, colour: Rgb) -> u8 {
        if let Some((_, index)) = self.last_colour.filter(|(last, _)| *last == colour) {
            return index;
        }
        let index = match &mut self.pass {
            Pass::Digest { colours, .. } => {
                colours.learn(colour, &self.palette);
                0
            }
            Pass::Paint { colours, .. } => colours.index(colour, &self.palette),
        };
        self.last_colour = Some((colour, index));
        index
    }

    /// `area` is within the clip, or empty.
    #[inline]
    fn paint(&mut self, area: Rect, index: u8) {
        let Pass::Paint { pixels, corner, stride, .. } = &mut self.pass else { return };
        if area.is_empty() {
            return;
        }
        let mut start = (area.top - corner.y) as usize * *stride + (area.left - corner.x) as usize;
        for _ in area.top..area.bottom {
            match pixels.get_mut(start..start + area.width() as usize) {
                Some([pixel]) => *pixel = index,
                Some(row) => row.fill(index),
                None => {}
            }
            start += *stride;
        }
    }
}

impl OriginDimensions for Canvas<'_> {
    fn size(&self) -> Size {
        self.screen
    }
}

impl DrawTarget for Canvas<'_> {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<Rgb888>>,
    {
        for Pixel(at, colour) in pixels {
            if self.clip.contains(at) {
                self.fill(Rect::new(at.x, at.y, 1, 1), colour.into());
            }
        }
        Ok(())
    }

    fn fill_contiguous<I>(&mut self, area: &Rectangle, colours: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Rgb888>,
    {
        let area = Rect::from(*area);
        let shown = area.intersection(&self.clip);
        if shown.is_empty() {
            return Ok(());
        }
        let above = shown.top.abs_diff(area.top).saturating_mul(area.width());
        let points = (shown.top..shown.bottom)
            .flat_map(|y| (area.left..area.right).map(move |x| Point::new(x, y)));
        let pixels = points.zip(colours.into_iter().skip(above as usize));
        self.draw_iter(pixels.map(|(at, colour)| Pixel(at, colour)))
    }

    fn fill_solid(&mut self, area: &Rectangle, colour: Rgb888) -> Result<(), Infallible> {
        self.fill((*area).into(), colour.into());
        Ok(())
    }
}

impl From<Rgb888> for Rgb {
    fn from(colour: Rgb888) -> Self {
        Self::new(colour.r(), colour.g(), colour.b())
    }
}

impl From<Rgb> for Rgb888 {
    fn from(colour: Rgb) -> Self {
        Self::new(colour.r, colour.g, colour.b)
    }
}

impl From<Rectangle> for Rect {
    fn from(Rectangle { top_left, size }: Rectangle) -> Self {
        Self::new(top_left.x, top_left.y, size.width, size.height)
    }
}

impl From<Rect> for Rectangle {
    fn from(rect: Rect) -> Self {
        Self::new(Point::new(rect.left, rect.top), Size::new(rect.width(), rect.height()))
    }
}
