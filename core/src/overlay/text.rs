//! Laying out text in the built-in font.

use super::font::{Glyph, HEIGHT};
use crate::math::{Point, Rect, Rgb, Size};
use embedded_graphics_core::draw_target::DrawTarget;
use embedded_graphics_core::pixelcolor::Rgb888;
use embedded_graphics_core::{Drawable, primitives::Rectangle};

/// Which part of each line of a [`Text`] is at the text's position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Align {
    /// Its left end.
    #[default]
    Left,
    /// Its middle.
    Centre,
    /// Its right end.
    Right,
}

/// UTF-8 text in the built-in font, for [`Canvas::text`](super::Canvas::text).
///
/// The font has the letters of most languages written in Latin script. Any other character is
/// shown as a boxed question mark. Digits are all one width, so that counters hold still.
///
/// ```
/// use isolume_core::{Align, Point, Rgb, Text};
/// let speech = Text::new("¿Dónde está la llave?", Point::new(120, 8))
///     .align(Align::Centre)
///     .wrap(60)
///     .outline(Rgb::BLACK);
/// assert!(speech.lines().eq(["¿Dónde está", "la llave?"]));
/// assert_eq!(speech.size().height, 2 * Text::LINE_HEIGHT);
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Text<'a> {
    text: &'a str,
    position: Point,
    colour: Rgb,
    outline: Option<Rgb>,
    align: Align,
    width: u32,
    scale: u32,
}

/// One glyph, or its outline, in its place.
pub(super) struct Stamp {
    pub(super) glyph: Glyph,
    pub(super) is_outline: bool,
    pub(super) colour: Rgb,
    /// Holds every pixel of it.
    pub(super) area: Rect,
    pub(super) scale: u32,
}

impl Stamp {
    /// Gives its pixels on the rows that cross `clip`, as runs.
    #[inline]
    pub(super) fn runs(&self, clip: Rect, mut fill: impl FnMut(Rect)) {
        // The area has a margin of one font pixel all round, for the outline.
        let mut rows = [0_u32; HEIGHT + 2];
        for (index, bits) in self.glyph.rows().into_iter().map(u32::from).enumerate() {
            if self.is_outline {
                rows[index..index + 3]
                    .iter_mut()
                    .for_each(|row| *row |= bits | bits << 1 | bits << 2);
            } else {
                rows[index + 1] = bits << 1;
            }
        }
        let (step, mut top) = (self.scale as i32, self.area.top);
        for mut bits in rows {
            let (bottom, mut left) = (top + step, self.area.left);
            while bits != 0 && top < clip.bottom && bottom > clip.top {
                let mut right = left;
                while bits & 1 != 0 {
                    (right, bits) = (right + step, bits >> 1);
                }
                if right > left {
                    fill(Rect { left, top, right, bottom });
                }
                (left, bits) = (right + step, bits >> 1);
            }
            top = bottom;
        }
    }
}

impl<'a> Text<'a> {
    /// The pixels from one line to the next, at a scale of 1.
    pub const LINE_HEIGHT: u32 = HEIGHT as u32;

    /// White text whose first line has its top at `position`. `\n` starts a new line.
    pub const fn new(text: &'a str, position: Point) -> Self {
        let (colour, align) = (Rgb::WHITE, Align::Left);
        Self { text, position, colour, outline: None, align, width: u32::MAX, scale: 1 }
    }

    /// In this colour.
    pub const fn colour(self, colour: Rgb) -> Self {
        Self { colour, ..self }
    }

    /// With a border round each letter, so that it can be read on any background.
    pub const fn outline(self, colour: Rgb) -> Self {
        Self { outline: Some(colour), ..self }
    }

    /// With this part of each line at the position.
    pub const fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// In lines of at most `width` pixels, broken at spaces and after hyphens. A word too long for
    /// a line is cut.
    pub const fn wrap(self, width: u32) -> Self {
        Self { width, ..self }
    }

    /// Enlarged, from 1 to 16 times.
    pub fn scale(self, scale: u32) -> Self {
        Self { scale: scale.clamp(1, 16), ..self }
    }

    /// Its lines, as they are drawn.
    pub fn lines(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.measured_lines().map(|(line, _)| line)
    }

    /// The width of its longest line and the height of them all, in pixels, outline not counted.
    pub fn size(&self) -> Size {
        self.measured_lines().fold(Size::zero(), |size, (_, width)| {
            let height = size.height.saturating_add(Self::LINE_HEIGHT * self.scale);
            Size::new(size.width.max(width), height)
        })
    }

    /// Where it is on the screen, outline not counted.
    pub fn area(&self) -> Rect {
        let size = self.size();
        Rect::new(self.left_of(size.width), self.position.y, size.width, size.height)
    }

    fn left_of(&self, width: u32) -> i32 {
        self.position.x.saturating_sub_unsigned(match self.align {
            Align::Left => 0,
            Align::Centre => width / 2,
            Align::Right => width,
        })
    }

    fn measured_lines(&self) -> impl Iterator<Item = (&'a str, u32)> + use<'a> {
        let (mut rest, Self { width, scale, .. }) = (self.text, *self);
        core::iter::from_fn(move || (!rest.is_empty()).then(|| take_line(&mut rest, width, scale)))
    }

    /// Gives whatever may touch `clip`, in the order it is drawn: outlines, then letters.
    pub(super) fn stamps(&self, clip: Rect, stamp: &mut dyn FnMut(&Stamp)) {
        if let Some(colour) = self.outline {
            self.layer(colour, true, clip, stamp);
        }
        self.layer(self.colour, false, clip, stamp);
    }

    fn layer(&self, colour: Rgb, is_outline: bool, clip: Rect, stamp: &mut dyn FnMut(&Stamp)) {
        let (scale, mut lines) = (self.scale, self.measured_lines());
        let mut top = self.position.y.saturating_sub_unsigned(scale);
        let height = (Self::LINE_HEIGHT + 2) * scale;
        while top < clip.bottom
            && let Some((mut line, width)) = lines.next()
        {
            let mut left = self.left_of(width).saturating_sub_unsigned(scale);
            while top.saturating_add_unsigned(height) > clip.top
                && left < clip.right
                && let Some(glyph) = Glyph::take(&mut line)
            {
                let area = Rect::new(left, top, (glyph.width() + 2) * scale, height);
                if area.right > clip.left {
                    stamp(&Stamp { glyph, is_outline, colour, area, scale });
                }
                left = left.saturating_add_unsigned((glyph.width() + 1) * scale);
            }
            top = top.saturating_add_unsigned(Self::LINE_HEIGHT * scale);
        }
    }
}

/// Takes one line off `text`, and gives it with its width. It always takes something.
fn take_line<'a>(text: &mut &'a str, limit: u32, scale: u32) -> (&'a str, u32) {
    let whole = *text;
    let before = |rest: &str| &whole[..whole.len() - rest.len()];
    let (mut rest, mut pen) = (whole, 0_u32);
    // Each is a line, less any spaces at its end, and its width.
    let (mut so_far, mut at_last_break) = (("", 0), None);
    loop {
        let start = rest;
        let Some(glyph) = Glyph::take(&mut rest) else {
            *text = "";
            return so_far;
        };
        let taken = &start.as_bytes()[..start.len() - rest.len()];
        if taken.contains(&b'\n') {
            *text = rest;
            return so_far;
        }
        let right = pen.saturating_add(glyph.width() * scale);
        pen = right.saturating_add(scale);
        if matches!(taken, b" " | b"\t") {
            at_last_break = Some(so_far).filter(|(line, _)| !line.is_empty());
        } else if right > limit && !so_far.0.is_empty() {
            let (line, width) = at_last_break.unwrap_or(so_far);
            *text = whole[line.len()..].trim_start_matches([' ', '\t']);
            return (line, width);
        } else {
            // A hyphen inside a word is a place to break; a minus sign is not.
            let joins = taken == b"-" && before(start).ends_with(|it: char| it > '9');
            so_far = (before(rest), right);
            if joins {
                at_last_break = Some(so_far);
            }
        }
    }
}

/// Draws on any `embedded-graphics` target. On a canvas, [`Canvas::text`](super::Canvas::text) is
/// quicker.
impl Drawable for Text<'_> {
    type Color = Rgb888;
    type Output = ();

    fn draw<D: DrawTarget<Color = Rgb888>>(&self, target: &mut D) -> Result<(), D::Error> {
        let (clip, mut result) = (Rect::from(target.bounding_box()), Ok(()));
        self.stamps(clip, &mut |stamp| {
            stamp.runs(clip, |run| {
                if result.is_ok() {
                    result = target.fill_solid(&Rectangle::from(run), stamp.colour.into());
                }
            });
        });
        result
    }
}
