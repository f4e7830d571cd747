//! Finding the palette index for a colour, without searching the palette every time.

use crate::math::Rgb;
use crate::world::Palette;

/// The colours whose nearest palette entry is known.
#[derive(Default)]
pub(super) struct ColourCache(heapless::Vec<(Rgb, u8), 32>);

impl ColourCache {
    pub(super) fn index(&self, colour: Rgb, palette: &Palette<'_>) -> u8 {
        self.known(colour).unwrap_or_else(|| nearest(colour, palette))
    }

    /// Looks a colour up now, if there is space to keep the answer.
    pub(super) fn learn(&mut self, colour: Rgb, palette: &Palette<'_>) {
        if !self.0.is_full() && self.known(colour).is_none() {
            self.0.extend([(colour, nearest(colour, palette))]);
        }
    }

    /// Starts afresh once full, so that colours no longer drawn give way to those that are.
    pub(super) fn clear_if_full(&mut self) {
        if self.0.is_full() {
            self.0.clear();
        }
    }

    fn known(&self, colour: Rgb) -> Option<u8> {
        self.0.iter().find(|(known, _)| *known == colour).map(|&(_, index)| index)
    }
}

/// Entries that cycle are passed over, as they would not stay the colour that was asked for.
fn nearest(colour: Rgb, palette: &Palette<'_>) -> u8 {
    let square = |a: u8, b: u8| u32::from(a.abs_diff(b)).pow(2);
    let (mut best, mut least) = (0, u32::MAX);
    for (index, entry) in (0..=u8::MAX).zip(palette.colours) {
        let distance = 3 * square(entry.r, colour.r)
            + 4 * square(entry.g, colour.g)
            + 2 * square(entry.b, colour.b);
        if distance < least
            && palette.cycles.iter().all(|it| index.wrapping_sub(it.first) >= it.count)
        {
            (best, least) = (index, distance);
            if distance == 0 {
                break;
            }
        }
    }
    best
}
