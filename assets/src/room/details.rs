//! The thin lines inside a sprite, such as eyes and belts. The engine draws them again over a
//! shrunken sprite, each at least a pixel wide.

use crate::art::{Image, Rgba};

/// Two colours contrast, or match, if the differences of their red, green and blue add up to these.
const UNLIKE: u32 = 120;
const ALIKE: u32 = 60;

/// The pixels that stand out from a plain field on both sides, unless there are none or so many
/// that they are a texture.
pub(crate) fn details(image: &Image) -> Option<Image> {
    let at = |x: i32, y: i32| {
        let inside = (x as u32) < image.width() && (y as u32) < image.height();
        inside.then(|| image.get(x as u32, y as u32)).filter(|&it| Image::is_opaque(it))
    };
    let gap = |a: Rgba, b: Rgba| (0..3).map(|c| u32::from(a[c].abs_diff(b[c]))).sum::<u32>();
    let thin = |x: i32, y: i32, [dx, dy]: [i32; 2]| {
        let [own, before, after] = [0, -1, 1].map(|n| at(x + n * dx, y + n * dy));
        let (own, before, after) = (own?, before?, after?);
        let repeats = [-2, 2]
            .iter()
            .all(|n| at(x + n * dx, y + n * dy).is_some_and(|it| gap(it, own) <= ALIKE));
        (gap(own, before).min(gap(own, after)) >= UNLIKE && gap(before, after) <= ALIKE && !repeats)
            .then_some(own)
    };
    let lines = Image::from_fn(image.width(), image.height(), |x, y| {
        [[1, 0], [0, 1]]
            .into_iter()
            .find_map(|way| thin(x as i32, y as i32, way))
            .unwrap_or(Image::CLEAR)
    });
    let count = |image: &Image| image.pixels().iter().filter(|&&it| Image::is_opaque(it)).count();
    (1..=count(image) / 5).contains(&count(&lines)).then_some(lines)
}
