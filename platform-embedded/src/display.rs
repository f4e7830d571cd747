//! What the engine asks of a screen.

use isolume_core::{Rect, Rgb, Size};

/// A screen that takes rectangles of palette indices, and keeps showing them.
pub trait Display {
    /// Why sending can fail.
    type Error;

    /// Whether a new palette recolours what is already shown. If not, everything is sent again.
    const HAS_PALETTE: bool = false;

    /// Its size in pixels.
    fn size(&self) -> Size;

    /// Takes the colours of the indices from 0 up; there are at most 256.
    fn set_palette(&mut self, colours: impl Iterator<Item = Rgb>) -> Result<(), Self::Error>;

    /// Comes before a frame's first [`send`](Self::send). A frame with no changes is not begun.
    fn begin_frame(&mut self) -> Result<(), Self::Error> {
        Ok(())
    }

    /// Shows `indices`, in reading order with no gaps, in an `area` that lies on the screen and
    /// is not empty. It may return before they have arrived.
    fn send(&mut self, area: Rect, indices: &[u8]) -> Result<(), Self::Error>;

    /// Comes after a frame's last [`send`](Self::send).
    fn end_frame(&mut self) -> Result<(), Self::Error> {
        Ok(())
    }
}

/// The top 5 bits of red, 6 of green and 5 of blue, with red highest.
///
/// ```
/// use isolume_core::Rgb;
/// assert_eq!(isolume_embedded::rgb565(Rgb::hex(0xff8000)), 0b11111_100000_00000);
/// ```
pub const fn rgb565(colour: Rgb) -> u16 {
    (colour.r as u16 >> 3) << 11 | (colour.g as u16 >> 2) << 5 | colour.b as u16 >> 3
}

/// The pixel for each palette index.
pub(crate) struct ColourTable<P>(pub(crate) [P; 256]);

impl<P: Copy> ColourTable<P> {
    pub(crate) fn load(&mut self, pixels: impl Iterator<Item = P>) {
        self.0.iter_mut().zip(pixels).for_each(|(entry, pixel)| *entry = pixel);
    }

    /// Every pixel passes here, so it is unrolled, and not inlined in order to have all the registers.
    #[inline(never)]
    pub(crate) fn expand(&self, indices: &[u8], pixels: &mut [P]) {
        let length = indices.len().min(pixels.len());
        let (runs, rest) = indices[..length].as_chunks::<16>();
        let (pixel_runs, pixel_rest) = pixels[..length].as_chunks_mut::<16>();
        for (run, pixel_run) in runs.iter().zip(pixel_runs) {
            // This is unrolled by hand, because a build for size unrolls nothing.
            macro_rules! each {
                ($($n:literal)*) => { $(pixel_run[$n] = self.0[usize::from(run[$n])];)* };
            }
            each!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
        }
        for (&index, pixel) in rest.iter().zip(pixel_rest) {
            *pixel = self.0[usize::from(index)];
        }
    }
}

/// Cuts `area` into bands of whole rows, each of at most `pixels`. Rows too long for that are cut
/// as well.
pub(crate) fn bands(area: Rect, pixels: usize) -> impl Iterator<Item = Rect> {
    let width = (area.width() as usize).min(pixels).max(1);
    let height = (pixels / width).max(1);
    (area.top()..area.bottom()).step_by(height).flat_map(move |top| {
        let band = move |left| Rect::new(left, top, width as u32, height as u32);
        (area.left()..area.right()).step_by(width).map(move |it| band(it).intersection(&area))
    })
}

pub(crate) fn pixels_in(area: Rect) -> usize {
    area.width() as usize * area.height() as usize
}
