//! Screens that are memory.

use crate::display::{ColourTable, Display, rgb565};
use core::convert::Infallible;
use core::sync::atomic::{Ordering, fence};
use isolume_core::{Rect, Rgb, Size};

/// Rows of pixels, `stride` apart.
struct Rows<'a, P> {
    pixels: &'a mut [P],
    size: Size,
    stride: usize,
}

impl<'a, P> Rows<'a, P> {
    fn new(pixels: &'a mut [P], size: Size, stride: usize) -> Option<Self> {
        let width = size.width as usize;
        let last_row = (size.height as usize).checked_sub(1)?.checked_mul(stride)?;
        let fits = (1..=stride).contains(&width) && last_row.checked_add(width)? <= pixels.len();
        fits.then_some(Self { pixels, size, stride })
    }

    fn write(&mut self, area: Rect, indices: &[u8], copy: impl Fn(&[u8], &mut [P])) {
        let shown = area.intersection(&Rect::of(self.size));
        if shown.is_empty() {
            return;
        }
        let (left, width) = (shown.left() as usize, shown.width() as usize);
        let cut_left = shown.left().abs_diff(area.left()) as usize;
        let cut_top = shown.top().abs_diff(area.top()) as usize;
        let sources = indices.chunks_exact(area.width() as usize).skip(cut_top);
        let rows = self.pixels.chunks_mut(self.stride).skip(shown.top() as usize);
        for (source, row) in sources.zip(rows).take(shown.height() as usize) {
            copy(&source[cut_left..][..width], &mut row[left..][..width]);
        }
        // The reader is hardware, which the compiler and the CPU's write buffer know nothing of.
        fence(Ordering::Release);
    }
}

/// Memory that holds a colour for each pixel.
///
/// The constructors take the pixels, the screen's size, and the stride: how many pixels lie between
/// the starts of two rows. They give `None` if those rows are empty, overlap or do not fit.
///
/// ```
/// use isolume_core::{Rect, Rgb, Size};
/// use isolume_embedded::{Display, Framebuffer};
///
/// let mut memory = [0; 6];
/// let mut screen = Framebuffer::xrgb8888(&mut memory, Size::new(2, 2), 3).unwrap();
/// screen.set_palette([Rgb::hex(0x102030), Rgb::WHITE].into_iter())?;
/// screen.send(Rect::new(1, 0, 1, 2), &[0, 1])?;
/// assert_eq!(memory, [0, 0x102030, 0, 0, 0xffffff, 0]);
/// # Ok::<(), core::convert::Infallible>(())
/// ```
pub struct Framebuffer<'a, P> {
    rows: Rows<'a, P>,
    colours: ColourTable<P>,
    encode: fn(Rgb) -> P,
}

impl<'a, P: Copy> Framebuffer<'a, P> {
    /// Pixels in any format, which `encode` makes.
    pub fn new(
        pixels: &'a mut [P],
        size: Size,
        stride: usize,
        encode: fn(Rgb) -> P,
    ) -> Option<Self> {
        let colours = ColourTable([encode(Rgb::BLACK); 256]);
        Some(Self { rows: Rows::new(pixels, size, stride)?, colours, encode })
    }
}

impl<'a> Framebuffer<'a, u16> {
    /// Pixels as [`rgb565`] makes them.
    pub fn rgb565(pixels: &'a mut [u16], size: Size, stride: usize) -> Option<Self> {
        Self::new(pixels, size, stride, rgb565)
    }
}

impl<'a> Framebuffer<'a, u32> {
    /// Pixels of the form `0x00RRGGBB`.
    pub fn xrgb8888(pixels: &'a mut [u32], size: Size, stride: usize) -> Option<Self> {
        Self::new(pixels, size, stride, Rgb::to_hex)
    }
}

impl<P: Copy> Display for Framebuffer<'_, P> {
    type Error = Infallible;

    fn size(&self) -> Size {
        self.rows.size
    }

    fn set_palette(&mut self, colours: impl Iterator<Item = Rgb>) -> Result<(), Infallible> {
        self.colours.load(colours.map(self.encode));
        Ok(())
    }

    fn send(&mut self, area: Rect, indices: &[u8]) -> Result<(), Infallible> {
        self.rows.write(area, indices, |source, row| self.colours.expand(source, row));
        Ok(())
    }
}

/// Memory that holds an index for each pixel, on hardware with a palette of its own.
/// Fades and colour cycles cost it no drawing.
pub struct IndexedFramebuffer<'a, F> {
    rows: Rows<'a, u8>,
    set_colour: F,
}

impl<'a, F: FnMut(u8, Rgb)> IndexedFramebuffer<'a, F> {
    /// As [`Framebuffer::new`]; `set_colour` writes one entry of the hardware's palette.
    pub fn new(pixels: &'a mut [u8], size: Size, stride: usize, set_colour: F) -> Option<Self> {
        Some(Self { rows: Rows::new(pixels, size, stride)?, set_colour })
    }
}

impl<F: FnMut(u8, Rgb)> Display for IndexedFramebuffer<'_, F> {
    type Error = Infallible;
    const HAS_PALETTE: bool = true;

    fn size(&self) -> Size {
        self.rows.size
    }

    fn set_palette(&mut self, colours: impl Iterator<Item = Rgb>) -> Result<(), Infallible> {
        (0..=u8::MAX).zip(colours).for_each(|(index, colour)| (self.set_colour)(index, colour));
        Ok(())
    }

    fn send(&mut self, area: Rect, indices: &[u8]) -> Result<(), Infallible> {
        self.rows.write(area, indices, |source, row| row.copy_from_slice(source));
        Ok(())
    }
}
