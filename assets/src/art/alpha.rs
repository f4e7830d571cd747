//! Turning partly clear pixels into opaque and clear ones, since the engine does not blend.

use super::{Image, Rgb, Rgba};

/// The order in which the pixels of a translucent area appear as its alpha rises.
const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
/// The order for thin lines. Its rows, columns and main diagonals all have the same sum, where a
/// line could fall wholly on the Bayer matrix's high entries and vanish.
const MAGIC_SQUARE: [[u8; 4]; 4] = [[0, 14, 3, 13], [11, 5, 8, 6], [12, 2, 15, 1], [7, 9, 4, 10]];
/// From this alpha up, a pixel is opaque wherever it is.
const SOLID: u8 = 240;
/// How far an anti-aliased edge reaches from the opaque pixels inside it and the clear ones outside.
const EDGE_WIDTH: i32 = 2;

/// Whether a pixel of a translucent area is drawn.
pub(super) fn passes_dither(alpha: u8, x: u32, y: u32) -> bool {
    passes(&BAYER, alpha, x, y)
}

fn passes(matrix: &[[u8; 4]; 4], alpha: u8, x: u32, y: u32) -> bool {
    alpha >= SOLID || alpha >= matrix[y as usize % 4][x as usize % 4] * 16 + 8
}

fn is_partial(alpha: u8) -> bool {
    (1..SOLID).contains(&alpha)
}

impl Image {
    /// The image with every pixel of one colour made clear.
    pub(crate) fn keyed(&self, key: Rgb) -> Self {
        self.mapped(|pixel, _, _| if pixel[..3] == key { Self::CLEAR } else { pixel })
    }

    /// The image at a size, with no partly clear pixels. Anti-aliased edges become hard, and what
    /// is really translucent, such as mist or glass, is dithered.
    pub(crate) fn dithered_at(&self, width: u32, height: u32) -> Self {
        let resized = self.with_hard_edges().resized(width, height);
        resized.mapped(|pixel @ [.., alpha], x, y| {
            let is_thin = || resized.alphas_around(x, y, 1).filter(|&it| it > 0).count() <= 3;
            let matrix = if is_partial(alpha) && is_thin() { &MAGIC_SQUARE } else { &BAYER };
            solid_if(passes(matrix, alpha, x, y), pixel)
        })
    }

    /// The image as it looks over black.
    pub(crate) fn over_black(&self) -> Self {
        self.mapped(|[red, green, blue, alpha], _, _| {
            let dim = |channel: u8| ((u32::from(channel) * u32::from(alpha) + 127) / 255) as u8;
            [dim(red), dim(green), dim(blue), 255]
        })
    }

    /// Whether any pixel is partly clear, other than on an anti-aliased edge.
    pub(crate) fn is_translucent(&self) -> bool {
        self.with_hard_edges().pixels().iter().any(|pixel| is_partial(pixel[3]))
    }

    /// Whether every pixel is wholly clear.
    pub(crate) fn is_blank(&self) -> bool {
        self.pixels().iter().all(|pixel| pixel[3] == 0)
    }

    fn with_hard_edges(&self) -> Self {
        self.mapped(|pixel @ [.., alpha], x, y| {
            let near = || self.alphas_around(x, y, EDGE_WIDTH);
            let is_edge = || near().any(|it| it >= SOLID) && near().any(|it| it == 0);
            // An area of one alpha, such as a shadow under the feet, was painted that way.
            let is_even = || self.alphas_around(x, y, 1).filter(|&it| it == alpha).count() > 3;
            match is_partial(alpha) && is_edge() && !is_even() {
                true => solid_if(Self::is_opaque(pixel), pixel),
                false => pixel,
            }
        })
    }

    /// The alphas in the square that reaches `reach` pixels from a pixel, with that pixel's own.
    fn alphas_around(&self, x: u32, y: u32, reach: i32) -> impl Iterator<Item = u8> {
        let offsets = (-reach..=reach).flat_map(move |dy| (-reach..=reach).map(move |dx| (dx, dy)));
        offsets
            .map(move |(dx, dy)| self.get(x.wrapping_add_signed(dx), y.wrapping_add_signed(dy))[3])
    }

    fn mapped(&self, change: impl Fn(Rgba, u32, u32) -> Rgba) -> Self {
        Self::from_fn(self.width(), self.height(), |x, y| change(self.get(x, y), x, y))
    }
}

fn solid_if(is_drawn: bool, [red, green, blue, _]: Rgba) -> Rgba {
    if is_drawn { [red, green, blue, 255] } else { Image::CLEAR }
}
