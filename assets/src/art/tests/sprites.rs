use super::*;
use crate::colour::{ArtColours, Histogram};
use crate::write::sprite::{EncodedSprite, encode_silhouette, encode_sprite};

fn encoded(image: &Image, anchor: (i32, i32)) -> (EncodedSprite, ArtColours) {
    let mut histogram = Histogram::default();
    histogram.add(image);
    let colours = ArtColours::at_most(&histogram, 256, &[].into());
    (encode_sprite(image, anchor, &|it| colours.index(it)).unwrap(), colours)
}

/// Draws the runs with their anchor on the origin of a blank image the size of `like`.
fn drawn(sprite: &EncodedSprite, colours: &ArtColours, like: &Image) -> Image {
    let mut image = Image::filled(like.width(), like.height(), Image::CLEAR);
    let [left, top] = sprite.record.anchor.map(|at| -at as u32);
    let offset = |row: u32| u32::from_le_bytes(sprite.data.as_chunks().0[row as usize]) as usize;
    for row in 0..sprite.record.height.into() {
        let (mut runs, mut x) = (&sprite.data[offset(row)..offset(row + 1)], left);
        while let [skip, length, rest @ ..] = runs {
            x += u32::from(*skip);
            for &texel in &rest[..usize::from(*length)] {
                let [red, green, blue] = colours.colours()[usize::from(texel)];
                image.set(x, top + row, [red, green, blue, 255]);
                x += 1;
            }
            runs = &rest[usize::from(*length)..];
        }
    }
    image
}

#[test]
fn a_sprite_is_trimmed_and_keeps_its_anchor() {
    let (sprite, _) = encoded(&picture(&[".....", ".k.r.", "....."]), (2, 3));
    assert_eq!((sprite.record.width, sprite.record.height, sprite.record.anchor), (3, 1, [1, 2]));
    assert_eq!(sprite.data, [8, 0, 0, 0, 14, 0, 0, 0, 0, 1, 0, 1, 1, 1]);
}

#[test]
fn a_silhouette_fills_its_square() {
    let silhouette = encode_silhouette(&picture(&[".r.", ".rr"]), (0, 0)).unwrap();
    assert_eq!(silhouette.rows[..], [[0xffff; 16], [u32::MAX; 16]].concat());
    assert_eq!((silhouette.width, silhouette.height, silhouette.anchor), (2, 2, [-1, 0]));
    assert!(encode_silhouette(&picture(&["r"]), (40_000, 0)).is_err());
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn runs_draw_the_picture_again(
        stretches in prop::collection::vec((0..3usize, prop_oneof![1..4usize, 250..600usize]), 0..12)
    ) {
        let paint = |&(kind, length)| std::iter::repeat_n([Image::CLEAR, BLACK, RED][kind], length);
        let mut pixels = stretches.iter().flat_map(paint);
        let image = Image::from_fn(700, 4, |_, _| pixels.next().unwrap_or(Image::CLEAR));
        let (sprite, colours) = encoded(&image, (0, 0));
        prop_assert!(drawn(&sprite, &colours, &image) == image);
    }
}
