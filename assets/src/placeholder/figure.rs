//! Stand-in sprites.

use super::{hash, mentions, ramp};
use crate::art::{Image, Rgba};

/// An upright solid: its top and bottom as fractions of the figure's height, its half-width at
/// each as a fraction of the figure's, and its tones.
type Part = ([f64; 2], [f64; 2], [Rgba; 4]);

/// A sprite of the given size in pixels for what is called `name`, standing on its bottom centre.
pub(crate) fn figure(name: &str, is_character: bool, width: f64, height: f64) -> Image {
    let own = ramp(f64::from(hash(name) % 360), 0.62, 0.86);
    let (skin, leather) = (ramp(26.0, 0.36, 0.9), ramp(22.0, 0.55, 0.46));
    let (parts, width): (Vec<Part>, f64) = if is_character {
        let parts = vec![
            ([0.0, 0.09], [0.4, 0.5], leather),
            ([0.09, 0.14], [0.95, 0.95], leather),
            ([0.14, 0.3], [0.52, 0.44], skin),
            ([0.3, 0.72], [0.6, 1.0], own),
            ([0.72, 1.0], [0.56, 0.46], ramp(222.0, 0.4, 0.48)),
        ];
        (parts, width)
    } else if mentions(name, "tree pine bush plant") {
        let leaves = ramp(100.0 + f64::from(hash(name) % 50), 0.6, 0.62);
        let parts = vec![
            ([0.0, 0.3], [0.05, 0.58], leaves),
            ([0.3, 0.55], [0.34, 0.8], leaves),
            ([0.55, 0.8], [0.52, 1.0], leaves),
            ([0.8, 1.0], [0.18, 0.24], leather),
        ];
        (parts, width * 2.0)
    } else {
        let parts = vec![
            ([0.0, 0.12], [0.9, 1.0], own),
            ([0.12, 0.88], [0.7, 0.7], own),
            ([0.88, 1.0], [0.9, 1.0], own),
        ];
        (parts, width)
    };
    let width = (width / 2.0).round().clamp(2.0, 256.0) * 2.0;
    let height = height.round().clamp(6.0, 512.0);
    Image::from_fn(width as u32, height as u32, |x, y| {
        let across = (f64::from(x) + 0.5) / width * 2.0 - 1.0;
        let down = (f64::from(y) + 0.5) / height;
        let part = parts.iter().find(|([_, bottom], ..)| down < *bottom);
        let Some(&([top, bottom], [upper, lower], tones)) = part else { return Image::CLEAR };
        let half = (upper + (lower - upper) * (down - top) / (bottom - top)).max(1.5 / width);
        let is_lowest_row = down + 1.0 / height >= bottom && (bottom - top) * height > 4.0;
        match across / half {
            side if side.abs() > 1.0 => Image::CLEAR,
            side if side > 0.72 || is_lowest_row => tones[0],
            side if side > 0.25 => tones[1],
            side if side > -0.4 => tones[2],
            _ => tones[3],
        }
    })
}
